//! Which attacks a monster makes in its turn.

use serde_json::{Value, json};

use super::Monster;
use super::attack::Attack;
use super::dice::Dice;
use super::entry::{bare_name, options, prose};
use crate::fields::Fields;
use crate::section::Section;
use crate::{Result, pattern};

/// One line of a Multiattack.
struct Step<'a> {
    name: &'a str,
    count: Option<Dice>,
    /// None if it is some other kind of action.
    attack: Option<&'a Attack>,
}

/// The attacks that a monster makes unasked, and their mean damage if all hit.
#[derive(Default)]
pub struct Routine {
    pub attacks: Vec<String>,
    pub mean: f64,
}

impl Monster<'_> {
    /// Sets the weapon, which also makes opportunity attacks, and any Multiattack.
    pub(super) fn arm(
        &mut self,
        body: &mut Value,
        attacks: &[Attack],
        multiattack: Option<&Fields>,
    ) -> Result<Routine> {
        let Some(weapon) = best(attacks.iter(), |attack| (!attack.ranged, attack.mean)) else {
            if multiattack.is_some() {
                self.leave_out("Multiattack", "none of its attacks is imported");
            }
            // In place of the unarmed strike that others have.
            body["weapon"] = json!({"dice": 0});
            return Ok(Routine::default());
        };
        body["weapon"] = weapon.body.clone();
        let alone = Routine { attacks: vec![weapon.name.clone()], mean: weapon.mean };
        let Some(multiattack) = multiattack else { return Ok(alone) };

        let choices = self.choices(multiattack, attacks)?;
        if choices.len() > 1 {
            self.choose(
                "Multiattack",
                "of its choices, the one with the highest mean damage is used",
            );
        }
        let Some(steps) = best(choices.iter(), |steps| mean(steps))
            .filter(|steps| steps.iter().any(|step| step.attack.is_some()))
        else {
            self.leave_out("Multiattack", "it names no attack that is imported");
            return Ok(alone);
        };
        let mut routine = Routine { mean: mean(steps), ..alone };
        let mut entries = Vec::new();
        for step in steps {
            let Some(attack) = step.attack else {
                if !self.lacking.iter().any(|lacking| lacking == step.name) {
                    self.leave_out(
                        &format!("{} in Multiattack", step.name),
                        "a routine holds only attacks",
                    );
                }
                continue;
            };
            let mut entry = attack.body.clone();
            match &step.count {
                Some(count) if count.text == "1" => {}
                Some(count) => entry["count"] = count.to_json(),
                None => self.leave_out(
                    &format!("more than one {}", step.name),
                    "its count is not a number",
                ),
            }
            routine.attacks.push(attack.name.clone());
            entries.push(entry);
        }
        match entries.as_slice() {
            [only] if routine.attacks[1] == weapon.name && !only["count"].is_string() => {
                self.set("attacks", only["count"].as_f64().unwrap_or(1.0));
            }
            _ => {
                let profile = json!({"extends": "standard", "multiattack": entries});
                body["combat_profile"] = self.define_own(Section::Profile, "", |_| profile).into();
            }
        }
        Ok(routine)
    }

    fn choices<'a>(
        &mut self,
        multiattack: &Fields<'a>,
        attacks: &'a [Attack],
    ) -> Result<Vec<Vec<Step<'a>>>> {
        let mut lists = vec![multiattack.children("actions")?];
        for option in multiattack
            .child("action_options")?
            .map_or(Ok(Vec::new()), |choice| options(&choice))?
        {
            lists.push(if option.get("items").is_some() {
                option.children("items")?
            } else {
                vec![option]
            });
        }
        let mut choices = Vec::new();
        for list in lists.iter().filter(|list| !list.is_empty()) {
            let mut steps = Vec::new();
            for step in list {
                let name = step.required_text("action_name")?;
                let singular = |name: &str| bare_name(name).trim_end_matches('s').to_owned();
                let exact = attacks.iter().find(|attack| attack.name == name);
                let attack = exact.or_else(|| {
                    attacks.iter().find(|attack| singular(&attack.name) == singular(name))
                });
                let count = match step.get("count") {
                    Some(count) if count == "Number of Heads" => self.heads()?,
                    Some(count) => Dice::from_json(count),
                    None => Dice::parse("1"),
                };
                steps.push(Step { name, count, attack });
            }
            choices.push(steps);
        }
        Ok(choices)
    }

    /// As many as a trait says that it starts with.
    fn heads(&mut self) -> Result<Option<Dice>> {
        const NUMBERS: [&str; 9] =
            ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
        for entry in self.fields.children("special_abilities")? {
            let text = prose(&entry)?;
            let word = pattern!(r"has (\w+) heads").captures(&text);
            if let Some(index) =
                word.and_then(|word| NUMBERS.iter().position(|number| *number == &word[1]))
            {
                self.choose("Multiattack", "it keeps the number of heads that it starts with");
                return Ok(Dice::parse(&(index + 1).to_string()));
            }
        }
        Ok(None)
    }
}

fn mean(steps: &[Step]) -> f64 {
    let of_step =
        |step: &Step| Some(step.attack?.mean * step.count.as_ref().map_or(1.0, |count| count.mean));
    steps.iter().filter_map(of_step).sum()
}

/// The first of those with the highest score.
fn best<T, Score: PartialOrd>(
    items: impl Iterator<Item = T>,
    score: impl Fn(&T) -> Score,
) -> Option<T> {
    items.reduce(|best, item| if score(&item) > score(&best) { item } else { best })
}
