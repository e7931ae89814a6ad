//! A monster's actions: its attacks, what else it can do, and how it spends its turns.

mod attack;
mod deed;
mod disagreement;
mod legendary;
mod multiattack;
mod predicate;
mod rationing;
mod repertoire;
mod routine;
mod rule;
mod tactics;

use serde_json::json;

pub use attack::Attack;
use repertoire::Repertoire;

use super::Monster;
use super::entry::{bare_name, prose};
use crate::fields::Fields;
use crate::{Result, pattern};

const MOST_ACTIONS: usize = 100;

/// The actions that are not attacks. They may name attacks, so they wait for traits to change those.
pub struct Actions<'a> {
    deeds: Vec<Fields<'a>>,
    multiattacks: Vec<Fields<'a>>,
}

impl<'a> Monster<'a> {
    pub(super) fn read_actions(&mut self) -> Result<Actions<'a>> {
        let mut actions = Actions { deeds: Vec::new(), multiattacks: Vec::new() };
        for action in self.entries("actions")? {
            let name = action.required_text("name")?;
            if action.get("spellcasting").is_some() {
                continue;
            } else if bare_name(name) == "multiattack" {
                actions.multiattacks.push(action);
            } else if is_an_attack(&action)? {
                self.read_attack(name, &action)?;
            } else {
                actions.deeds.push(action);
            }
        }
        Ok(actions)
    }

    /// Gives the worth of a turn of attacks.
    pub(super) fn write_actions(&mut self, actions: Actions) -> Result<f64> {
        self.choose_weapon();
        let mut repertoire = Repertoire::of_attacks(&self.attacks);
        for deed in &actions.deeds {
            repertoire.moves.extend(self.read_deeds(deed, false)?);
        }
        repertoire.add_spells(&self.spells);
        let mut routines = Vec::new();
        for multiattack in &actions.multiattacks {
            routines.extend(self.read_multiattack(multiattack, &repertoire)?);
        }
        let worth = self.plan_turns(&mut repertoire, routines);
        self.read_legendary_actions(&mut repertoire)?;
        for entry in self.entries("bonus_actions")? {
            self.read_bonus_action(&entry, &mut repertoire)?;
        }
        for entry in self.entries("lair_actions")? {
            self.leave_out(entry.required_text("name")?, "lair actions are not imported");
        }
        Ok(worth)
    }

    fn entries(&self, key: &str) -> Result<Vec<Fields<'a>>> {
        let entries = self.fields.children(key)?;
        if entries.len() > MOST_ACTIONS {
            return Err(self.fields.error(format!("`{key}` may hold at most {MOST_ACTIONS}")));
        }
        Ok(entries)
    }
}

/// Some actions that roll nothing to hit have an attack bonus of 0 in the data.
fn is_an_attack(action: &Fields) -> Result<bool> {
    let text = prose(action)?;
    let rolls = pattern!(r"(?i)^(melee|ranged)[a-z ]* attack( roll)?: *[+-]").is_match(&text);
    let may_hit = text.contains("Hit:")
        || action.get("dc").is_none() && action.get("damage").is_some_and(|it| it != &json!([]));
    Ok(rolls || may_hit && action.number("attack_bonus")?.is_some())
}
