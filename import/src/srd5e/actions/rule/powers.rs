//! What a monster does for itself and its friends, and actions of an unusual shape.

use serde_json::json;

use super::conditions::{MOVING, rolls};
use super::holds::check;
use super::{Clause, Does, Lasting, Rule, Whom, apply};
use crate::srd5e::prose::phrase;

pub const CLAUSES: &[Clause] = &[
    // Moving.
    ("@ magically teleports(?:, along with| itself and) [^.]*", |rule, found| {
        let squares = found.find(phrase!("up to <feet>")).and_then(|far| far.squares());
        let op = json!({"op": "emit", "name": "teleported", "values": {"squares": squares.or(found.says("1 mile").then_some(5280 / 5))?}});
        itself(rule)?.add_op(op, 0.0)?;
        rule.approximate(MOVING)
    }),
    (
        "@ moves up to (?:half )?its speed(?: without provoking opportunity attacks)?\
         |@ magically transforms into a whirlwind of sand, moves up to <feet>, and reverts to its normal form",
        |rule, found| {
            let speed = json!(if found.says("half") { "speed / 2" } else { "speed" });
            let squares = found.squares().map_or(speed, Into::into);
            itself(rule)?.add_op(
                json!({"op": "emit", "name": "moves", "values": {"squares": squares}}),
                0.0,
            )?;
            rule.approximate(MOVING)
        },
    ),
    (
        "@ can then fly up to half its flying speed|while in whirlwind form, @ is immune to all damage, [^.]*",
        |rule, _| {
            rule.harmless.push("it need not move, and moving is the engine's part");
            Some(())
        },
    ),
    ("before or after teleporting, @ can make one (?<attack><words>) attack", |rule, found| {
        rule.aim.at = Whom::Enemy;
        rule.attack = Some(found.group("attack")?.text);
        let Does::Op(jump, _) = &mut rule.steps.last_mut()?.outcomes.last_mut()?.does else {
            return None;
        };
        jump["target"] = "self".into();
        Some(())
    }),
    (
        "if @ jumps at least <feet> as part of its movement, it can then use this action to land on its feet \
         in a space that contains one or more other creatures",
        |rule, _| {
            (rule.aim.size, rule.aim.spares_friends) = (Some(1), true);
            rule.requires.push("$round == 0".into());
            rule.approximate("it has room to jump only in its first turn")
        },
    ),
    (
        "@ (?:and up to <n> willing creatures within <feet> of it )?(?:magically )?enters? the ethereal plane \
         from the material plane, or vice versa",
        |rule, found| {
            let back = json!({"op": "remove_affect", "affect": "d20_ethereal"});
            itself(rule)?
                .add_op(json!({"op": "either", "if": back, "else": apply("d20_ethereal")}), 0.0)?;
            if found.says("willing") {
                rule.approximate("it takes nobody with it")
            } else {
                Some(())
            }
        },
    ),
    // Hiding.
    (
        r"@ (?:and its light )?magically (?:turns|becomes?) invisible until it attacks[^.]* \(as if concentrating on a spell\)",
        |rule, _| {
            itself(rule)?.add_op(apply("d20_unseen_until_it_acts"), 0.0)?;
            rule.add_op(
                json!({"op": "apply_affect", "affect": "concentrating", "duration": "600 rounds"}),
                0.0,
            )
        },
    ),
    // Healing.
    ("@ touches another creature(?: with its [a-z]+)?", |rule, _| {
        (rule.aim.at, rule.aim.range) = (Whom::Friend, Some(1));
        rule.aim.limits.push("not $target.is($actor)".into());
        rule.hit.is_none().then_some(())
    }),
    ("(?:@|the target) (?:magically )?regains (?<dice><dice>) hit points", |rule, found| {
        if found.says("@") {
            itself(rule)?;
        }
        let op = json!({"op": "heal", "amount": found.group("dice")?.dice()?.to_json()});
        matches!(rule.aim.at, Whom::Itself | Whom::Friend).then_some(())?;
        rule.add_op(op, 0.0)
    }),
    (
        "is freed from any curse, disease, poison, blindness, or deafness\
         |the touch removes all diseases and neutralizes all poisons afflicting the target",
        |rule, found| {
            let ills = [
                ("curse", "curse"),
                ("disease", "disease"),
                ("poison", "poisoned"),
                ("blind", "blinded"),
                ("deaf", "deafened"),
            ];
            let mut cured = ills.into_iter().filter(|(word, _)| found.says(word));
            cured
                .try_for_each(|(_, ill)| rule.add_op(json!({"op": "dispel", "category": ill}), 0.0))
        },
    ),
    // Strengthening.
    (
        "@ creates a shimmering, magical field around itself or another creature it can see within <feet> of it",
        |rule, _| itself(rule)?.approximate("it shields only itself"),
    ),
    (
        r"(?:until the end of its next turn, @ magically )?gains a \+(?<bonus>[0-9]{1,2}) bonus to (?:its )?ac",
        |rule, found| {
            if found.says("@") {
                itself(rule)?.apply("hastened", 0.3)?.set("turns", 1)?;
            }
            (rule.aim.at == Whom::Itself).then_some(())?;
            let bonus = json!({"attr": "ac", "value": found.group("bonus")?.number()?});
            rule.lasting_or("shielded", 0.3)?.push(&["modifiers"], bonus)
        },
    ),
    ("has advantage on (?<score><score>) saving throws", |rule, found| {
        boon(rule)?.sways("boon", &rolls(&found.group("score")?.text))
    }),
    ("can use its (?<attack><words>) attack as a bonus action", |rule, found| {
        let lasting = boon(rule)?;
        (lasting.bonus_attack, lasting.potency) = (Some(found.group("attack")?.text), 1.1);
        Some(())
    }),
    (
        "for <time>, @ magically increases in size, along with anything it is wearing or carrying",
        |rule, found| {
            let enlarged = itself(rule)?.apply("enlarged", 1.1)?;
            enlarged.set("duration", found.duration()?)?;
            enlarged.push(&["tags"], "enlarged".into())
        },
    ),
    (
        r"while enlarged, @ is large, doubles its damage dice on strength-based weapon attacks \(included in the attacks\), and makes strength checks and strength saving throws with advantage",
        |rule, _| {
            let enlarged = boon(rule)?;
            enlarged.push(&["modifiers"], json!({"attr": "size", "op": "at_least", "value": 4}))?;
            enlarged
                .sways("boon", &format!("{} or {}", rolls("strength checks"), rolls("strength")))
        },
    ),
    (
        "for <time>, @ can utter a special command or warning whenever a nonhostile creature that it can see \
         within <feet> of it makes an attack roll or a saving throw",
        |rule, found| {
            rule.advice.push("count_of(allies, not has_affect(d20_well_led)) > 3".into());
            let leading = itself(rule)?.apply("leading", 1.1)?;
            leading.set("duration", found.duration()?)?;
            leading.set(
                "aura",
                json!({"affect": "d20_well_led", "reaches": "allies", "radius": found.squares()?}),
            )
        },
    ),
    (
        "the creature can add a d4 to its roll provided it can hear and understand @\
         |a creature can benefit from only one leadership die at a time",
        |rule, _| (boon(rule)?.name == "leading").then_some(()),
    ),
    // Calling others.
    (
        "@ magically calls (?<count><dice>) (?<first>[a-z]+(?: of [a-z]+)?)(?: or (?<second>[a-z]+))?(?:, provided that the sun isn't up)?",
        |rule, found| {
            let first = found.group("first")?.text.replacen("swarms", "swarm", 1);
            let second = found.group("second").map(|kind| format!("swarm of {}", kind.text));
            let creatures = [first].into_iter().chain(second).collect();
            let count = found.group("count")?.dice()?.text;
            itself(rule)?.add(Does::Summon { creatures, count, after: None })
        },
    ),
    (
        "the called creatures arrive in <time>, acting as allies of @ and obeying its spoken commands",
        |rule, found| {
            let Does::Summon { after, .. } = &mut rule.steps.last_mut()?.outcomes.last_mut()?.does
            else {
                return None;
            };
            *after = found.duration();
            Some(())
        },
    ),
    // Unusual shapes.
    (
        "@ magically creates (?<bolts><n>) bolts of [a-z]+, each of which can strike a target @ can see within <feet> of it",
        |rule, found| {
            (rule.times, rule.aim.range) = (found.group("bolts")?.number(), found.squares());
            rule.hit.is_none().then_some(())
        },
    ),
    ("it lasts for <time> or until a strong wind disperses it", |rule, found| {
        rule.lingers = found.duration();
        (rule.hit.is_none() && rule.steps.is_empty()).then_some(())
    }),
    ("that starts its turn in that area", |rule, _| rule.lingers.as_ref().map(drop)),
    (
        "each time it [a-z]+ before finishing a long rest, the [a-z]+ is louder and the effect is different, as detailed below",
        |rule, _| {
            rule.in_order = true;
            Some(())
        },
    ),
    ("@ can't take this action again until the start of its next turn", |rule, _| {
        rule.once_a_round = true;
        Some(())
    }),
    (
        "a <feet>-radius, <feet>-tall cylinder of swirling air magically forms on a point @ can see within (?<range><feet>) of it",
        |rule, found| {
            rule.aim.range = found.group("range")?.squares();
            rule.approximate(
                "the whirlwind forms on one enemy, catches no other, and needs no concentration",
            )
        },
    ),
    (
        "any creature but @ that enters the whirlwind must succeed on a <save> or be restrained by it",
        |rule, found| {
            rule.open_step(Some(found.save()?));
            rule.on_failure()?;
            *rule.apply("restrained", 0.0)? = Lasting::of("restrained", None);
            Some(())
        },
    ),
    (
        "a creature can use its action to free a creature restrained by the whirlwind, including itself, by succeeding on a dc [0-9]{1,3} strength check",
        |rule, found| {
            rule.lasting()?
                .ends_by("d20_hold", json!({"escape": check(found)?, "worth_escaping": true}))
        },
    ),
    (
        "the whirlwind (?:lasts as long as @ maintains concentration|ends if @ loses sight of it)[^.]*\
         |@ can move the whirlwind up to [^.]*|if the check succeeds, the creature is no longer restrained and moves [^.]*",
        |rule, _| (!rule.approximations.is_empty()).then_some(()),
    ),
];

/// Turns the action on its user.
fn itself(rule: &mut Rule) -> Option<&mut Rule> {
    let is_free = rule.aim.at == Whom::Itself || rule.hit.is_none() && rule.steps.is_empty();
    rule.aim.at = Whom::Itself;
    is_free.then_some(rule)
}

/// What the user has given itself.
fn boon(rule: &mut Rule) -> Option<&mut Lasting> {
    Some(rule).filter(|rule| rule.aim.at == Whom::Itself)?.lasting()
}
