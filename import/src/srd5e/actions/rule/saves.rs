//! Saving throws, their damage, and repeating them.

use serde_json::json;

use super::{Clause, Immunity, Rule, end};
use crate::srd5e::prose::Found;
use crate::srd5e::saves::Save;
use crate::srd5e::stat_block::score;

pub const CLAUSES: &[Clause] = &[
    (
        r"(?:must (?:succeed on|make on|make)|makes|that fails) an? dc [0-9]{1,3} <score>(?: or (?<other><score>))? saving throw(?: \(target's choice\))?(?: against (?:this magic|disease|poison|being magically petrified))?(?<or> or)?",
        |rule, found| {
            let step = rule.open_step(Some(found.save()?));
            step.or_score = found.group("other").and_then(|other| score(&other.text));
            step.against.extend(
                ["disease", "poison"].iter().filter(|it| found.says(it)).map(|it| it.to_string()),
            );
            if found.group("or").is_some() || found.says("that fails") {
                rule.on_failure()?;
            }
            Some(())
        },
    ),
    ("<score> saving throw: dc (?<dc>[0-9]{1,3})", |rule, found| {
        let dc = found.group("dc")?.number()?;
        rule.open_step(Some(Save { score: score(&found.text)?, dc, halves: false }));
        Some(())
    }),
    ("must make a saving throw|failure or success", |_, _| Some(())),
    ("on a fail(?:ure|ed save)|failure", |rule, _| rule.on_failure()),
    (
        "taking <damage> on a fail(?:ure|ed save)(?:,? (?:or|and) half as much(?: damage)? on a success(?:ful (?:one|save))?)?",
        |rule, found| {
            rule.on_failure()?;
            rule.steps.last_mut()?.save.as_mut()?.halves = found.says("half");
            hurt(rule, found)
        },
    ),
    ("(?:takes? (?:an extra )?)?<damage>", hurt),
    (
        "(?:on a success(?:ful save)?|if the saving throw is successful|success|otherwise)[,:]? (?:<who> takes )?\
         (?:only )?half (?:as much |the )?(?:[a-z]+ )?damage\
         (?:(?:,| and) isn't (?:flung away or )?(?:knocked prone|pushed|<condition>))?\
         (?:, and is pushed <feet> out of @'s space[^,]*)?",
        |rule, _| {
            let step = rule.steps.last_mut().filter(|step| !step.damage.is_empty())?;
            step.save.as_mut()?.halves = true;
            Some(())
        },
    ),
    (
        "if (?:(?:the saving throw|the save) fails|the target fails the saving throw) by (?<by>[0-9]{1,2}) or more",
        |rule, found| badly(rule, format!("$check.margin <= -{}", found.group("by")?.number()?)),
    ),
    ("if its saving throw result is (?<most>[0-9]{1,2}) or lower", |rule, found| {
        badly(rule, format!("$check.total <= {}", found.group("most")?.number()?))
    }),
    // Saving again.
    (
        "can (?:also )?repeat the saving throw at the end of each of its turns\
         (?<seen>, with disadvantage if @ is within line of sight)?\
         (?:, ending the (?:effect|<condition> condition)(?: on itself)? (?:on a success|with a successful save))?",
        |rule, found| {
            let Save { score, dc, .. } = rule.last_save()?;
            let lasting = rule.lasting()?;
            let mut arguments = json!({"stat": score, "dc": dc});
            if found.group("seen").is_some() {
                arguments["against"] = json!(["source_in_sight"]);
                let sees = "not (has_tag(blinded) or $source.is_dead() or $source.has_tag(unseen))";
                lasting.sways("bane", &format!("$check.has_tag(source_in_sight) and {sees}"))?;
            }
            lasting.ends_by("d20_save_ends", arguments)
        },
    ),
    (
        "(?:whenever <who> takes damage|if the target suffers any harm or receives a suicidal command\
         |each time @ or (?:its allies|@'s companions) do anything harmful to the target), \
         <who> can repeat the saving throw(?:, ending the effect(?: on itself)? on a success)?\
         |the target repeats the save whenever it takes damage[^,]*, ending the effect on itself on a success",
        |rule, _| save_when_hurt(rule, None),
    ),
    (
        "it doesn't avoid opportunity attacks, but [^.]* whenever it takes damage from a source other than @, \
         a target can repeat the saving throw",
        |rule, _| save_when_hurt(rule, Some("not $other.is($source)")),
    ),
    (
        "(?:on a success|if a creature's saving throw is successful), the effect ends(?: on (?:it|the target))?",
        |rule, _| rule.lasting().map(drop),
    ),
    (
        "(?:if (?:an? (?:creature|target)'s saving throw is successful|the target successfully saves against the effect)\
         (?<ends>,? or (?:if )?the effect (?:ends for it|on it ends))?, <who>\
         |a target that (?:succeeds on the saving throw|successfully saves)) \
         is immune to [^,]* for the next 24 hours",
        |rule, found| {
            rule.last_save()?;
            // A save that ends the effect is a successful save too.
            let is_repeated = rule.lastings.iter().any(|it| it.template() == "d20_save_ends");
            let afterwards = is_repeated || found.group("ends").is_some();
            rule.immunity = Some(Immunity { afterwards, to_every_source: found.says(" of all ") });
            Some(())
        },
    ),
];

fn hurt(rule: &mut Rule, found: &Found) -> Option<()> {
    rule.step()?;
    let step = rule.steps.last_mut().filter(|_| rule.scope.gates.is_empty())?;
    step.damage.extend(Some(found.damage()).filter(|parts| !parts.is_empty())?);
    Some(())
}

fn badly(rule: &mut Rule, test: String) -> Option<()> {
    rule.scope.gates.push(test);
    rule.on_failure()
}

fn save_when_hurt(rule: &mut Rule, when: Option<&str>) -> Option<()> {
    let save = rule.last_save()?;
    let magic = rule.magical.then(|| "magic".to_owned());
    let lasting = rule.lasting()?;
    let against: Vec<_> = lasting.condition.clone().into_iter().chain(magic).collect();
    let test = when.map(|when| json!({"op": "if", "when": when}));
    let ops: Vec<_> = test.into_iter().chain([save.op(&against), end()]).collect();
    lasting.push(&["on_event", "OnDamageTaken"], json!({"op": "sequence", "ops": ops}))
}
