//! Grappling, clinging on, webs, swallowing and engulfing.

use serde_json::{Value, json};

use super::aim::size_limit;
use super::conditions::{MOVING, shove};
use super::{Clause, Does, HELD, ITSELF, Lasting, Rule, Whom, end};
use crate::srd5e::prose::{Found, phrase};

pub const CLAUSES: &[Clause] = &[
    (
        r"(?:is (?:also )?grappled|has the grappled condition) \(escape dc (?<dc>[0-9]{1,3})\)(?: from one of (?<limbs><n>) [a-z]+)?",
        |rule, found| {
            if found.says("also") {
                rule.on_failure()?;
            }
            let grapple = rule.apply("grappled", 0.1)?;
            grapple.capacity = found.group("limbs").and_then(|limbs| limbs.number());
            grapple.ends_by("d20_grapple", json!({"dc": found.group("dc")?.number()?}))
        },
    ),
    (
        r"instead of dealing damage, @ can grapple the target \(escape dc (?<dc>[0-9]{1,3})\)",
        |rule, found| {
            rule.grapples_instead = Some(found.group("dc")?.number()?);
            rule.hit.as_ref().map(drop)
        },
    ),
    (
        "@ can't (?:[a-z]+|use its [a-z]+ on|make [a-z]+ attacks against) (?:another target|other targets)\
         |@ can [a-z]+ only the grappled creature",
        |rule, _| {
            let limb = rule.hit.clone()?;
            let (template, arguments) = rule.lasting()?.ending.as_mut()?;
            arguments["limb"] = limb.into();
            (std::mem::replace(template, "d20_sole_grapple") == "d20_grapple").then_some(())
        },
    ),
    (
        "if @ isn't already [a-z]+ing a creature|@ doesn't have (?<most><n>) other creatures grappled\
         |@ has (?<limbs><n>) [a-z]+, each of which can grapple (?:only )?one target\
         |(?:@|an? [a-z]+) can have only one (?:creature|target) (?:swallowed|engulfed|charmed) at a time",
        |rule, found| {
            let most = found.group("most").or(found.group("limbs"));
            rule.lasting()?.capacity = most.map_or(Some(1), |most| most.number());
            Some(())
        },
    ),
    (
        "@ can grapple one large creature or up to (?<most><n>) medium or smaller creatures at one time\
         |@ can have no more than one humanoid and up to <n> beasts charmed at a time",
        |rule, found| {
            rule.lasting()?.capacity = found.group("most").map_or(Some(1), |most| most.number());
            rule.approximate("how many it can hold does not depend on their size or kind")
        },
    ),
    (
        "if it charms another, the effect on the previous target ends|@ can't use the same [a-z]+ on another target",
        |rule, _| rule.lasting().map(drop),
    ),
    (
        "(?:@ can (?:make this attack only against the target and|attack no other creature except the target but) )?\
         has advantage on (?:attack rolls to do so|the attack roll|its attack rolls)",
        |rule, _| {
            let when = format!("$other.is($source) and $check.has_tag({})", rule.hit.as_ref()?);
            let reaction = json!({"against": "self", "passive": true, "when": when, "ops": {"op": "adjust", "boon": 1}});
            rule.lasting()?.push(&["on_reaction", "BeforeRoll"], reaction)
        },
    ),
    ("@ can automatically hit the target with its [a-z]+", |rule, _| {
        rule.lasting()?.is_sure_target = true;
        rule.hit.as_ref().map(drop)
    }),
    (
        "unable to breathe(?: unless it can breathe water| while @ is attached(?: in this way)?)?|at risk of suffocating|can't breathe",
        |rule, _| {
            rule.harmless.push("a held breath outlasts a fight");
            Some(())
        },
    ),
    // Throwing and pulling the held.
    ("@ pulls each creature grappled by it up to <feet> straight toward it", |rule, found| {
        (rule.aim.at, rule.aim.spares_friends) = (Whom::Area, true);
        rule.aim.limits.push(HELD.into());
        shove(rule, "pulled", found)
    }),
    (
        "one <size> or smaller object held or creature grappled by @ is thrown up to <feet> in a random direction",
        |rule, found| {
            rule.aim.limits.extend([HELD.to_owned()].into_iter().chain(size_limit(found)));
            rule.add_op(json!({"op": "dispel", "category": "grappled"}), 0.0)?;
            shove(rule, "flung", found)
        },
    ),
    (
        "if a thrown target strikes (?:a solid surface|an object, such as a wall or floor), the target takes <damage> for every <feet> it was thrown",
        |rule, found| {
            let step = rule.steps.last_mut()?;
            let thrown = step.outcomes.iter().find_map(|outcome| match &outcome.does {
                Does::Op(op, _) => op["values"]["squares"].as_u64(),
                Does::Apply(_) | Does::Summon { .. } => None,
            });
            let times = thrown? / u64::from(found.squares()?);
            let fall = found.damage().pop()?.part();
            rule.scope.in_step = true;
            rule.add_op(json!({"op": "deal_damage", "amount": dice_times(&fall["amount"], times)?, "type": fall["type"]}), 0.0)?;
            rule.approximate(
                "one who is thrown goes the whole way and strikes a wall, never a creature",
            )
        },
    ),
    (
        "if the target is thrown at another creature, that creature must succeed on a <save> or take the same damage and be knocked prone",
        |rule, _| {
            rule.approximate(
                "one who is thrown goes the whole way and strikes a wall, never a creature",
            )
        },
    ),
    // The trait adds its grapple to the attack.
    ("if @ is in object form, the target is subjected to its adhesive trait", |_, _| Some(())),
    // Clinging on.
    ("@ attaches to (?:it|the target)", |rule, _| {
        rule.apply("attached", 0.1)?.ends_by("d20_hold", json!({"escape": sure()}))
    }),
    (
        "if (?:the target is <size> or smaller and )?@ has advantage (?:against the target|on the attack roll), \
         (?:@ attaches to the target's head|it attaches by engulfing the target's head), and the target is (?:also )?blinded",
        |rule, found| {
            let leader = rule.subject()?;
            let at_advantage = "($target.has_tag(exposed) or $actor.has_tag(unseen))".to_owned();
            rule.scope.gates.extend(size_limit(found).into_iter().chain([at_advantage]));
            rule.scope.in_step = true;
            rule.add(Does::Apply(rule.lastings.len()))?;
            rule.lastings.push(Lasting::of("blinded", Some(leader)));
            rule.approximate("it covers the head only of one who is exposed, or does not see it")
        },
    ),
    ("@ doesn't attack", |rule, _| {
        let spent = json!({"op": "apply_affect", "target": "source", "affect": "d20_has_attacked"});
        rule.lasting()?.at_source_turn.push(spent);
        Some(())
    }),
    (
        "at the start of each of @'s turns, the target loses (?<dice><dice>) hit points due to blood loss",
        |rule, found| {
            let (dice, lasting) = (found.group("dice")?.dice()?, rule.lasting()?);
            lasting.harm += dice.mean;
            lasting.at_source_turn.extend([
                json!({"op": "read", "value": dice.to_json()}),
                json!({"op": "modify_resource", "resource": "hp", "amount": "0 - $value"}),
            ]);
            Some(())
        },
    ),
    (
        "it does so after it drains (?<fill><n>) hit points of blood from the target or the target dies",
        |rule, found| {
            let is_full =
                format!("$source.stacks(d20_blood_drunk) >= {}", found.group("fill")?.number()?);
            let lasting = rule.lasting().filter(|lasting| lasting.harm > 0.0)?;
            lasting.at_source_turn.extend([
            json!({"op": "apply_affect", "target": "source", "affect": "d20_blood_drunk", "stacks": "$value"}),
            json!({"op": "if", "when": is_full, "then": end()}),
        ]);
            lasting.push(
                &["on_expire"],
                json!({"op": "remove_affect", "target": "source", "affect": "d20_blood_drunk"}),
            )
        },
    ),
    (
        "(?:on its turn, )?@ can detach itself (?:from the target )?by (?:spending|using) <feet> of (?:its )?movement\
         |@'s speed also becomes 0, it can't benefit from any bonus to its speed, and it moves with the target\
         |(?:when|if) @ moves, <who> moves with it",
        |rule, _| rule.lasting().map(drop),
    ),
    // Getting free.
    (
        "a creature(?:, including the target,)? can (?:(?:take|use) its action to )?detach @\
         (?: by (?:succeeding on|making) a (?:successful )?dc [0-9]{1,3} strength check(?: as an action)?)?",
        |rule, found| {
            let (_, arguments) = rule.lasting()?.ending.as_mut()?;
            arguments["escape"] = check(found).unwrap_or_else(sure);
            Some(())
        },
    ),
    ("is restrained by webbing", |rule, _| {
        *rule.apply("webbed", 0.0)? = Lasting { potency: 2.2, ..Lasting::of("restrained", None) };
        Some(())
    }),
    (
        "as an action, <who> can make a dc [0-9]{1,3} strength check, (?:bursting|escaping from) the webbing on a success\
         |<who> can try to escape by taking an action to make a dc [0-9]{1,3} strength check",
        |rule, found| {
            let template = if found.says("webbing") { "d20_escapable" } else { "d20_hold" };
            rule.lasting()?
                .ends_by(template, json!({"escape": check(found)?, "worth_escaping": true}))
        },
    ),
    (
        r"the webbing can also be attacked and destroyed \([^)]*\)|the effect ends if the webbing is destroyed|the webbing has ac [^.]*",
        |rule, _| rule.approximate("the webbing can be burst, but not attacked"),
    ),
    (
        "on a success, the creature escapes and enters a space of its choice within <feet> of @\
         |a creature within <feet> of @ can pull a creature or object out of it by taking an action [^.]*",
        |rule, _| rule.lasting().map(drop),
    ),
    // Swallowing.
    (
        "@ makes one (?<attack><words>) attack against an? <size> or smaller (?:target|creature) it is grappling",
        |rule, found| {
            rule.aim.limits.extend([HELD.to_owned()].into_iter().chain(size_limit(found)));
            rule.attack = Some(found.group("attack")?.text);
            rule.hit.is_none().then_some(())
        },
    ),
    ("if the attack hits|takes the [a-z]+'s damage", |rule, _| rule.attack.as_ref().map(drop)),
    ("(?:is|be) (?:also )?swallowed(?: by @)?(?:, and the grapple ends)?", |rule, _| {
        rule.apply("swallowed", 0.8)?.ends_by("d20_swallowed", json!({}))
    }),
    (
        "is blinded and restrained, it has total cover against attacks and other effects outside @\
         |if @ dies, a swallowed creature is no longer restrained by it and can escape from the corpse \
         (?:by )?using <feet> of movement, exiting prone",
        |rule, _| rule.lasting()?.template().starts_with("d20_swallowed").then_some(()),
    ),
    (
        "if @ takes (?<damage>[0-9]{1,6}) damage or more on a single turn from (?:a creature inside it|the swallowed creature), \
         @ must succeed on a dc [0-9]{1,3} constitution saving throw at the end of that turn or regurgitate \
         (?:all swallowed creatures|the creature), which falls? prone in a space within <feet> of @",
        |rule, found| {
            let arguments =
                json!({"damage": found.group("damage")?.number()?, "dc": found.save()?.dc});
            let (before, _) = rule.lasting()?.ending.replace(("d20_swallowed_alive", arguments))?;
            (before == "d20_swallowed").then_some(())
        },
    ),
    // Engulfing.
    ("while doing so, it can enter <size> or smaller creatures' spaces", |rule, found| {
        // The move that came before is only the way there.
        rule.steps.clear();
        rule.approximations.retain(|how| *how != MOVING);
        rule.aim.limits.extend(size_limit(found).into_iter().chain([format!("not {HELD}")]));
        (rule.aim.at, rule.aim.spares_friends, rule.aim.size) = (Whom::Area, true, Some(3));
        rule.approximate(
            "it passes over every enemy within 15 feet, and holds four whatever their size",
        )
    }),
    ("whenever @ enters a creature's space|@ enters the creature's space", |rule, _| {
        (rule.aim.at == Whom::Area).then_some(())
    }),
    ("is engulfed", |rule, _| {
        rule.apply("engulfed", 0.1)?.capacity = Some(4);
        Some(())
    }),
    (
        "on a successful save, the creature can choose to be pushed <feet> back or to the side of @\
         |a creature that chooses not to be pushed suffers the consequences of a failed saving throw\
         |if the saving throw is successful, the target is pushed out of @'s space\
         |if no unoccupied space is within range, the creature instead falls prone in @'s space",
        |rule, _| rule.approximate("one who saves is not pushed aside, since d20 moves nobody"),
    ),
];

/// It lasts as long as the grapple that it began in.
pub fn engulf(rule: &mut Rule) -> Option<()> {
    let is_free = format!("has_affect({ITSELF}) and not has_affect(d20_held, $source)");
    let lapse = json!({"op": "if", "when": is_free, "then": end()});
    rule.apply("engulfed", 0.1)?.push(&["on_event", "OnAffectExpire"], lapse)
}

impl Rule {
    /// All that a hit does is grapple.
    pub fn grapple(tag: &str, dc: u32) -> Self {
        let mut rule = Self::on_hit(tag);
        rule.apply("grappled", 0.1).and_then(|it| it.ends_by("d20_grapple", json!({"dc": dc})));
        rule
    }
}

/// An escape that needs no roll.
pub fn sure() -> Value {
    json!({"op": "if", "when": true})
}

/// The ability check in such as `a dc 12 strength check`.
pub fn check(found: &Found) -> Option<Value> {
    let roll = found.find(phrase!("dc [0-9]{1,3} <score>"))?.save()?;
    let arguments = json!({"bonus": format!("{}_mod", roll.score), "dc": roll.dc});
    Some(json!({"op": "check", "check": "d20_ability_check", "with": arguments}))
}

fn dice_times(dice: &Value, times: u64) -> Option<String> {
    let (count, sides) =
        dice.as_str()?.split_once('d').filter(|(_, sides)| !sides.contains(' '))?;
    Some(format!("{}d{sides}", count.parse::<u64>().ok()? * times))
}
