//! Conditions and other hindrances, and how long they last.

use serde_json::json;

use super::{Clause, Does, ITSELF, Lasting, Rule, apply, end, removal};
use crate::srd5e::prose::{Found, phrase};

pub const MOVING: &str = "the engine is told of the move by an event, since d20 moves nobody";
const STRENGTH_CHECK: &str = "$check.has_tag(ability_check) and athletics >= acrobatics";

pub const CLAUSES: &[Clause] = &[
    (
        "(?:(?:be|is|becomes?|falls?) )?(?:(?:also|instead|magically) )*<condition>(?: by @)?\
         |has the <condition> condition",
        condition,
    ),
    ("(?:be |is )?knocked prone|has the prone condition", |rule, _| {
        rule.step()?.against.push("prone".into());
        rule.add_op(apply("prone"), 0.15)
    }),
    (
        "(?:be|is) (?<how>pushed|pulled|flung) (?:up to |up )?<feet> (?:away from|toward) @(?: in a random direction)?",
        |rule, found| shove(rule, &found.group("how")?.text, found),
    ),
    (
        "must succeed on a strength contest against @ or be pulled up to <feet> toward @",
        |rule, found| {
            let roll = json!({"contested": {"dice": "1d20", "bonus": "$target.str_mod"}});
            let bands = json!([{"margin_min": 1, "label": "success"}, {"label": "fail"}]);
            let check = json!({"label": "Strength contest", "dice": "1d20", "bonus": "str_mod", "vs": roll, "bands": bands});
            let pull =
                json!({"op": "emit", "name": "pulled", "values": {"squares": found.squares()?}});
            rule.add_op(
                json!({"op": "either", "if": {"op": "check", "check": check}, "then": pull}),
                0.0,
            )?;
            rule.approximate(MOVING)
        },
    ),
    // Turning to stone.
    ("begins to turn to stone and is restrained", |rule, _| {
        let dc = rule.last_save()?.dc;
        rule.step()?.against.push("petrified".into());
        rule.apply("turning to stone", 1.2)?.ends_by("d20_turning_to_stone", json!({"dc": dc}))
    }),
    (
        "must repeat the saving throw at the end of its next turn\
         |on a failure, <who> is petrified (?:for <time>|until freed by [^,]*)",
        |rule, found| {
            let (template, arguments) = rule.lasting()?.ending.as_mut()?;
            if let Some(time) = found.duration() {
                arguments["stone"] =
                    json!({"op": "apply_affect", "affect": "petrified", "duration": time});
            }
            (*template == "d20_turning_to_stone").then_some(())
        },
    ),
    // What an affect does.
    (
        "while (?:<condition>(?: in this way| by @)?|swallowed|attached(?: to the target)?)\
         |until (?:this|the) (?:poison|curse|grapple) ends|until the disease is cured",
        |rule, _| {
            rule.scope.within = Some(rule.subject()?);
            Some(())
        },
    ),
    ("can't (?:use|take) reactions", |rule, _| {
        rule.lasting_or("slowed", 0.5)?.push(&["prevents"], "react".into())
    }),
    ("its speed is halved", |rule, _| {
        let halved = json!({"attr": "speed", "op": "mul", "value": 0.5, "group": "slowed"});
        rule.lasting_or("slowed", 0.1)?.push(&["modifiers"], halved)
    }),
    ("can't make more than one attack on its turn", |rule, _| {
        let lasting = rule.lasting_or("slowed", 0.5)?;
        lasting.set("stack_scope", "source")?;
        lasting.push(&["on_apply"], apply("d20_one_attack"))?;
        lasting.push(&["on_expire"], removal("d20_one_attack"))
    }),
    (
        "can (?:use|take) either an action or a bonus action on its turn, (?:but )?not both",
        |rule, _| rule.lasting_or("slowed", 0.1)?.push(&["prevents"], "bonus_action".into()),
    ),
    ("can't regain hit points", |rule, _| {
        rule.lasting_or("unable to heal", 0.05)?.push(&["prevents"], "being_healed".into())
    }),
    (
        "ha(?:s|ve) disadvantage on (?:(?:, |,? and )?(?:strength-based attack rolls|attack rolls|strength checks\
         |(?:all )?ability checks|<score> saving throws|saving throws to maintain concentration))+",
        |rule, found| {
            let lasting = rule.lasting_or("weakened", 0.4)?;
            let kinds = phrase!(
                "(?:strength-based )?attack rolls|(?:strength|ability) checks|<score> saving|concentration"
            );
            let tests: Vec<_> = found.all(kinds).iter().map(|kind| rolls(&kind.text)).collect();
            lasting.sways("bane", &tests.join(" or "))
        },
    ),
    // Charms.
    (
        "is under @'s control|obeys @'s verbal or telepathic commands\
         |acts as an ally to @ and is under its control while within <feet> of it",
        |rule, _| {
            let lasting = rule.lasting()?;
            lasting.potency = 1.5;
            ["attack", "spell", "action"]
                .iter()
                .try_for_each(|it| lasting.push(&["prevents"], json!(it)))?;
            rule.approximate("one who must obey stops fighting, and does not change sides")
        },
    ),
    (
        "regards @ as a trusted friend to be heeded and protected\
         |although the target isn't under @'s control, it takes @'s requests or actions in the most favorable way it can\
         |is a willing target for @'s bite? attack|ignores the songs of other [a-z]+\
         |@ and the target can communicate telepathically with each other over any distance",
        |rule, _| rule.lasting().map(drop),
    ),
    (
        "if the charmed target is more than <feet> away from @, the(?: target)? must move [^,]*",
        |rule, _| rule.approximate("the charmed are not drawn closer, since d20 moves nobody"),
    ),
    // How long.
    ("for <time>|these effects last for <time>", |rule, found| {
        rule.lasting()?.set("duration", found.duration()?)
    }),
    (
        "otherwise, the effect lasts <time> or until @ (?:dies|is destroyed)[^.]*\
         |until @ dies(?: or [a-z ]* different plane of existence from the target)?",
        |rule, found| {
            let lasting = rule.lasting()?;
            found.duration().and_then(|time| lasting.set("duration", time));
            lasting.ends_when("AfterDeath", "against", "$source.is_dead()")
        },
    ),
    ("(?:the song|this effect) ends if @ is incapacitated", |rule, _| {
        let lasting = rule.lasting()?;
        lasting.ends_when("AfterTurn", "by", "$source.is_dead() or $source.prevented(act)")?;
        lasting.ends_when("AfterDeath", "against", "$source.is_dead()")
    }),
    (
        "for the same duration|until the song ends|it can stop singing at any time\
         |@ must take a bonus action on its subsequent turns to continue singing\
         |until magic such as [^,]* removes the [a-z]+",
        |rule, _| rule.lasting().map(drop),
    ),
    ("until the end of @'s next turn", |rule, _| {
        let lasting = rule.lasting()?;
        lasting.potency /= 2.0;
        lasting.ends_by("d20_until_source_acts", json!({}))
    }),
    ("until the (?:end|start) of (?:its|the (?:creature|target)'s) next turn", |rule, found| {
        let lasting = rule.lasting()?;
        lasting.potency /= 2.0;
        if found.says("end") { lasting.set("turns", 1) } else { lasting.set("duration", "1 round") }
    }),
    (
        "(?:this effect ends for a creature if the creature|or until it|the target wakes up if it) takes damage \
         or (?:someone|(?:if )?another creature) (?:uses|takes) an action to (?:wake it|shake it awake)",
        |rule, _| rule.lastings.last_mut()?.push(&["on_event", "OnDamageTaken"], end()),
    ),
    ("another creature can use an action to shake the target awake", |rule, _| {
        rule.lasting().map(drop)
    }),
];

impl Lasting {
    fn ends_when(&mut self, checkpoint: &str, party: &str, when: &str) -> Option<()> {
        let ops = json!({"op": "remove_affect", "target": "self", "affect": ITSELF, "own": true});
        let reaction = json!({party: "anyone", "passive": true, "when": when, "ops": ops});
        self.push(&["on_reaction", checkpoint], reaction)
    }
}

fn condition(rule: &mut Rule, found: &Found) -> Option<()> {
    let name = found.find(phrase!("<condition>"))?.text;
    if rule.scope.within.is_none() && !found.says("instead") {
        // A condition with no save of its own, or for a worse failure, goes with the one before.
        let is_worse = rule.scope.gates.iter().any(|gate| gate.starts_with("$check"));
        rule.scope.within = rule.subject().filter(|_| is_worse || !rule.scope.in_step);
        if is_worse && rule.scope.within.is_some() {
            rule.add(Does::Apply(rule.lastings.len()))?;
        }
    }
    match rule.scope.within {
        // Few are immune to this one, so it is the other that the save is against.
        Some(leader) if rule.lastings[leader].name == "deafened" => {
            rule.lastings[leader] = Lasting::of(&name, None);
            rule.lastings.push(Lasting::of("deafened", Some(leader)));
        }
        Some(leader) => rule.lastings.push(Lasting::of(&name, Some(leader))),
        None => *rule.apply(&name, 0.0)? = Lasting::of(&name, None),
    }
    Some(())
}

impl Lasting {
    pub(super) fn of(condition: &str, leader: Option<usize>) -> Self {
        let potency = match condition {
            "paralyzed" | "petrified" | "stunned" | "incapacitated" => 1.2,
            "unconscious" | "charmed" => 0.6,
            "deafened" => 0.0,
            _ => 0.4,
        };
        let name = condition.to_owned();
        Self { condition: Some(name.clone()), name, leader, potency, ..Self::default() }
    }
}

/// The engine does the moving.
pub fn shove(rule: &mut Rule, how: &str, found: &Found) -> Option<()> {
    rule.add_op(json!({"op": "emit", "name": how, "values": {"squares": found.squares()?}}), 0.0)?;
    rule.approximate(MOVING)
}

/// The test for a kind of roll. Where a roll may use either score, it is taken to use the better.
pub fn rolls(kind: &str) -> String {
    match kind {
        "strength-based attack rolls" => {
            "$check.has_tag(attack) and not ($check.has_tag(ranged) or $check.has_tag(spell)) and str_mod >= dex_mod".into()
        }
        "attack rolls" => "$check.has_tag(attack)".into(),
        "strength checks" => STRENGTH_CHECK.into(),
        "ability checks" => "$check.has_tag(ability_check)".into(),
        "concentration" => "$check.has_tag(concentration)".into(),
        score => format!("$check.has_tag({})", &score[..3]),
    }
}
