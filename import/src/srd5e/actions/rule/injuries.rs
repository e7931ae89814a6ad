//! Damage that goes on, draining, diseases, curses, corrosion and sudden death.

use serde_json::{Value, json};

use super::holds::{check, sure};
use super::{Clause, ITSELF, Rule, apply, end};
use crate::srd5e::prose::Found;
use crate::srd5e::saves::Damage;

const SCORES: &str =
    "a lower score changes only the numbers that are worked out from it, not a stat block's own";

pub const CLAUSES: &[Clause] = &[
    (
        "takes <damage> at the (?:start|end) of each of (?:its|@'s) turns\
         |at the start of each of (?:the target's|@'s) turns, (?:the target|each target grappled by it) takes <damage>",
        |rule, found| each_round(rule, found, Damage::blow(&found.damage())),
    ),
    (
        "must succeed on a <save> at the start of each of @'s turns or take <damage>",
        |rule, found| {
            let blow = Damage::blow(&found.damage());
            each_round(
                rule,
                found,
                json!({"op": "either", "if": found.save()?.op(&[]), "else": blow}),
            )
        },
    ),
    ("ignites", |rule, _| {
        let burning = rule.apply("burning", 0.0)?;
        burning.set("stack_scope", "target")?;
        burning.ends_by("d20_escapable", json!({"escape": sure()}))
    }),
    ("until (?:a creature|a target|someone) takes an action to douse (?:the fire|@)", |rule, _| {
        rule.lasting().map(drop)
    }),
    // A wound that deepens.
    (
        "lose (?<dice><dice>) hit points at the start of each of its turns due to an? [a-z]+ wound",
        |rule, found| {
            let (dice, wound) = (found.group("dice")?.dice()?, rule.apply("wounded", 0.0)?);
            wound.harm = dice.mean;
            wound.set("stack_scope", "target")?;
            let loss = json!({"op": "modify_resource", "resource": "hp", "amount": format!("0 - ({})", dice.text)});
            wound.push(
                &["on_event", "OnTurn"],
                json!({"op": "repeat", "times": format!("stacks({ITSELF})"), "ops": loss}),
            )
        },
    ),
    (
        "each time @ hits the wounded target with this attack, the damage dealt by the wound increases by (?<dice><dice>)",
        |rule, found| {
            let wound = rule.lasting()?;
            wound.deepens = true;
            wound.set("stacking", "stack")?;
            (wound.harm == found.group("dice")?.dice()?.mean).then_some(())
        },
    ),
    (
        r"any creature can take an action to stanch the wound with a successful dc [0-9]{1,3} <score> \([a-z]+\) check",
        |rule, found| rule.lasting()?.ends_by("d20_escapable", json!({"escape": check(found)?})),
    ),
    ("the wound also closes if the target receives magical healing", |rule, _| {
        rule.lasting()?.push(&["on_event", "OnHealed"], end())?;
        rule.approximate("any healing closes the wound, magical or not")
    }),
    // Draining.
    (
        "(?:have its hit point maximum|(?:its|the target's) hit point maximum is) reduced by an amount equal to the (?:(?<type>[a-z]+) )?damage taken",
        |rule, found| {
            let amount = match (&rule.hit, found.group("type")) {
                (Some(_), Some(kind)) => format!("$blow.amount_of({})", kind.text),
                (Some(_), None) => "$blow.amount".to_owned(),
                (None, None) if !rule.does_nothing() => "$damage".to_owned(),
                (None, _) => return None,
            };
            rule.step()?.reads_blow = rule.hit.is_some();
            rule.add_op(json!({"op": "read", "value": amount}), 0.0)?;
            rule.add_op(json!({"op": "call", "ability": "d20_drain"}), 0.0)
        },
    ),
    (
        "@ regains hit points equal to (?:that amount|the damage the creature takes)",
        |rule, found| {
            let amount = if found.says("that amount") { "$value" } else { "$damage" };
            rule.scope.in_step.then_some(())?;
            rule.add_op(json!({"op": "heal", "target": "self", "amount": amount}), 0.2)
        },
    ),
    ("the target's strength score is reduced by (?<dice><dice>)", |rule, found| {
        rule.add_op(json!({"op": "read", "value": found.group("dice")?.dice()?.to_json()}), 0.0)?;
        let arguments = json!({"of": "$target.strength", "affect": "d20_sapped"});
        rule.add_op(json!({"op": "call", "ability": "d20_drain", "with": arguments}), 0.0)?;
        rule.approximate(SCORES)
    }),
    (
        "the target dies if this (?:(?:attack|effect) reduces its hit point maximum|reduces its strength) to 0",
        |rule, _| (!rule.does_nothing()).then_some(()),
    ),
    ("die", |rule, _| rule.add_op(json!({"op": "kill"}), 2.0)),
    ("drop to 0 hit points", |rule, _| {
        rule.add_op(json!({"op": "set_resource", "resource": "hp", "amount": 0}), 3.0)
    }),
    (
        "(?:if the poison damage reduces the target to 0 hit points, the target|a creature reduced to 0 hit points by an? <words>) \
         is stable but poisoned for 1 hour, even after regaining hit points, and (?:is )?paralyzed while poisoned in this way",
        |rule, found| {
            rule.fells = Some(found.says("poison damage"));
            rule.hit.as_ref().map(drop)
        },
    ),
    (
        "if @ scores a critical hit, it rolls damage dice three times, instead of twice",
        |rule, _| {
            rule.triple_critical = true;
            rule.hit.as_ref().map(drop)
        },
    ),
    // Diseases and curses.
    ("become diseased|contract a disease", |rule, _| {
        rule.step()?.against.push("disease".into());
        rule.apply("diseased", 0.0)?.set("category", "disease")
    }),
    (
        "(?:be|is) (?:magically )?cursed(?: with (?:<words> lycanthropy|[a-z]+ rot))?",
        |rule, found| {
            if found.says("lycanthropy") {
                rule.harmless.push("the curse is only marked, since it works by the moon");
            }
            rule.apply("cursed", 0.0)?.set("category", "curse")
        },
    ),
    (
        "the disease has no effect for <time> and can be removed by any magic that cures disease",
        |rule, _| rule.lasting().map(drop),
    ),
    (
        "after <time>, <who>'s skin becomes [a-z ]+, the creature can't regain hit points unless it is underwater, \
         and the disease can be removed only by [^,]*",
        |rule, found| {
            let disease = rule.lasting()?;
            disease.set("stacking", "ignore")?;
            disease.set("tick_every", found.duration()?)?;
            disease.push(&["on_tick"], apply("d20_festering"))
        },
    ),
    ("can't regain hit points except by magical means", |rule, _| {
        rule.lasting()?;
        rule.approximate("all healing is taken to be magical")
    }),
    // Corrosion.
    (
        "(?:nonmagical armor worn by the target|its armor) is partly (?:dissolved|corroded) \
         and takes a permanent and cumulative -1 penalty to the ac it offers",
        |rule, found| {
            if found.says("worn by") {
                rule.scope.gates.push("$target.has_tag(armoured)".into());
            }
            corrode(rule)
        },
    ),
    (
        "@ corrodes a nonmagical ferrous metal object it can see within <feet> of it",
        |rule, found| {
            rule.aim.range = found.squares();
            rule.aim.limits.push("$target.has_tag(metal_armoured)".into());
            rule.approximate("it goes for armour, never for a shield or a weapon")
        },
    ),
    (
        "if the object is being worn or carried by a creature, the creature can make a <save> to avoid @'s touch",
        |rule, found| {
            rule.open_step(Some(found.save()?));
            Some(())
        },
    ),
    (
        "if the object touched is either metal armor or a metal shield being worn or carried, \
         its? takes a permanent and cumulative -1 penalty to the ac it offers",
        |rule, _| rule.on_failure().and_then(|()| corrode(rule)),
    ),
    (
        "the armor is destroyed if the penalty reduces its ac to 10\
         |armor reduced to an ac of 10 or a shield that drops to a \\+0 bonus is destroyed\
         |if the object (?:isn't being worn or carried|touched is a held metal weapon), [^,]*",
        |rule, _| (!rule.approximations.is_empty()).then_some(()),
    ),
];

fn each_round(rule: &mut Rule, found: &Found, op: Value) -> Option<()> {
    let lasting = rule.lasting()?;
    lasting.harm += Damage::mean(&found.damage());
    if found.says("@'s turns") {
        lasting.at_source_turn.push(op);
        return Some(());
    }
    lasting.push(&["on_event", if found.says("the end of") { "OnTurnEnd" } else { "OnTurn" }], op)
}

fn corrode(rule: &mut Rule) -> Option<()> {
    rule.add_op(apply("d20_corroded"), 0.3)?;
    rule.approximate("corrosion caps armour class, at no less than it is with no armour")
}
