//! What a hit does besides damage. The database has only prose for it, but the common sentences
//! are always worded alike.

use serde_json::{Value, json};

use super::Monster;
use super::dice::Dice;
use super::saves::{Damage, Save};
use super::stat_block::score;
use crate::pattern;
use crate::section::Section;
use crate::shape::one_or_list;

pub struct Rider {
    pub ops: Vec<Value>,
    /// The damage of a failed save.
    pub mean: f64,
}

impl Monster<'_> {
    /// Takes the sentence that it understands off the front of `text`.
    pub(super) fn read_rider(&mut self, text: &mut &str, damage_is_known: bool) -> Option<Rider> {
        let sentence = pattern!(
            r"(?x) ^ (?: ,\ and\ the\ target | (?:\.\ )? The\ target
                | \.\ If\ the\ target\ is\ a\ creature (?:\ other\ than\ an?\ (?<spared>\w+(?:\ or\ \w+)?))? ,\ it )
            \ must\ (?:make|make\ on|succeed\ on)\ a\ DC\ (?<dc>[0-9]{1,3})\ (?<score>\w+)\ saving\ throw
            (?: (?:,\ taking|\ or\ take)\ [0-9]+\ \((?<dice>[^)]*)\)\ (?<kind>\w+)\ damage
                (?<half>\ on\ a\ failed\ save,\ or\ half\ as\ much\ damage\ on\ a\ successful\ one)?
              | \ or\ be\ knocked\ prone
              | \ or\ (?:be|become)\ (?<condition>poisoned|paralyzed)\ for\ 1\ minute\.
                \ The\ \w+\ can\ repeat\ the\ saving\ throw\ at\ the\ end\ of\ each\ of\ its\ turns,
                \ ending\ the\ effect\ on\ itself\ on\ a\ success
            ) \."
        );
        let found = sentence.captures(text)?;
        let score = score(&found["score"])?;
        let save =
            Save { score, dc: found["dc"].parse().ok()?, halves: found.name("half").is_some() };
        let mut rider = match found.name("dice") {
            Some(_) if damage_is_known => Rider { ops: Vec::new(), mean: 0.0 },
            Some(dice) => {
                let damage = Damage {
                    dice: Dice::parse(dice.as_str())?,
                    kind: Some(self.damage_type(&found["kind"])),
                };
                Rider { mean: damage.dice.mean, ops: self.damage_with_save(&[damage], save, None) }
            }
            None => {
                let affect = found
                    .name("condition")
                    .map_or("prone".to_owned(), |name| self.until_saved(name.as_str(), save));
                let op = json!({"op": "either", "if": self.saving_throw(save), "else": {"op": "apply_affect", "affect": affect}});
                Rider { ops: vec![op], mean: 0.0 }
            }
        };
        if let Some(spared) = found.name("spared") {
            let tests: Vec<_> = spared
                .as_str()
                .split(" or ")
                .map(|kind| format!("not $target.has_tag({kind})"))
                .collect();
            rider.ops = vec![
                json!({"op": "if", "when": tests.join(" and "), "then": one_or_list(rider.ops)}),
            ];
        }
        *text = &text[found[0].len()..];
        Some(rider)
    }

    /// The affect for a condition that lasts a minute, with a save at the end of each turn.
    fn until_saved(&mut self, condition: &str, save: Save) -> String {
        let name = format!("{condition}_{}_dc{}", save.score, save.dc);
        let shake_off = json!({"op": "either", "if": self.saving_throw(save), "then": {"op": "remove_affect", "affect": name}});
        let body = json!({"extends": condition, "name": condition, "duration": "10 rounds", "on_event": {"OnTurnEnd": shake_off}});
        self.draft.define(Section::Affect, &name, body);
        name
    }
}
