//! Sorts a monster's actions into its routine and its abilities.

use serde_json::json;

use super::Monster;
use super::abilities::Special;
use super::dice::Dice;
use super::entry::{bare_name, options, prose};
use super::saves::{Damage, Save};
use super::stat_block::score;
use super::usage::Usage;
use crate::fields::Fields;
use crate::{Result, pattern};

/// The actions that are read and not yet written, but for the plain attacks.
pub struct Actions<'a> {
    specials: Vec<Special>,
    multiattack: Option<Fields<'a>>,
}

impl<'a> Monster<'a> {
    pub(super) fn read_actions(&mut self) -> Result<Actions<'a>> {
        let (mut attacks, mut specials, mut multiattack) = (Vec::new(), Vec::new(), None);
        for action in self.fields.children("actions")? {
            let name = action.required_text("name")?;
            let usage = Usage::read(name, &action)?;
            if action.get("spellcasting").is_some() {
                continue;
            }
            if bare_name(name) == "multiattack" && multiattack.is_none() {
                multiattack = Some(action);
            } else if let Some(bonus) =
                action.number("attack_bonus")?.filter(|_| !is_only_a_save(&action))
            {
                match self.read_attack(name, bonus, &action)? {
                    Some(attack) if usage == Usage::AtWill => attacks.push(attack),
                    Some(attack) => specials.push(Special::attack(&attack, usage)),
                    None => self.leave_out(name, "an attack with no damage of its own"),
                }
            } else if let Some(choice) = action.child("options")? {
                let text = prose(&action)?;
                for option in options(&choice)? {
                    let name = option.text("name")?.unwrap_or(name);
                    specials.extend(self.read_save_action(
                        name,
                        &option,
                        paragraph(&text, name),
                        usage,
                    )?);
                }
            } else {
                specials.extend(self.read_save_action(name, &action, &prose(&action)?, usage)?);
            }
        }
        self.attacks = attacks;
        Ok(Actions { specials, multiattack })
    }

    /// Gives the worth of a turn of attacks.
    pub(super) fn write_actions(&mut self, actions: Actions) -> Result<f64> {
        let (attacks, mut body) = (std::mem::take(&mut self.attacks), self.body.take());
        let routine = self.arm(&mut body, &attacks, actions.multiattack.as_ref())?;
        let worth = 0.65 * routine.mean;
        for special in actions.specials {
            // One that is always at hand would otherwise crowd out stronger attacks.
            let takes_turns = special.usage == Usage::AtWill && special.mean < routine.mean;
            if takes_turns {
                self.choose(&special.name, "it is used every other round");
            }
            let worth = special.mean.max(worth);
            let ability = self.define_ability(special, &body["weapon"]);
            let when = takes_turns.then_some("mod($round, 2) == 1");
            self.add_tactic(worth, json!({"use": ability, "when": when}));
        }
        for spare in attacks.iter().filter(|attack| !routine.attacks.contains(&attack.name)) {
            let ability =
                self.define_ability(Special::attack(spare, Usage::AtWill), &body["weapon"]);
            self.grant(&ability);
        }
        for entry in self.fields.children("legendary_actions")? {
            self.leave_out(entry.required_text("name")?, "legendary actions are not imported");
        }
        self.body = body;
        Ok(worth)
    }

    fn read_save_action(
        &mut self,
        name: &str,
        action: &Fields,
        text: &str,
        usage: Usage,
    ) -> Result<Option<Special>> {
        let (parts, saves): (Vec<_>, Vec<_>) = self.read_damage(name, action)?.into_iter().unzip();
        let save = Save::read(action)?.or(saves.into_iter().flatten().next());
        let in_data = save.filter(|_| !parts.is_empty()).map(|save| (save, parts));
        let Some((mut save, parts)) = in_data.or_else(|| self.read_save_in_prose(name, text))
        else {
            self.leave_out(name, "an action that is neither an attack nor a save against damage");
            return Ok(None);
        };
        if !save.halves && says_half(text) {
            save.halves = true;
            self.choose(name, "a save halves it, as its text says and its data does not");
        }
        let plain = pattern!(
            r"(Each creature|The target|One creature)[^.]* saving throw, taking [^.]* successful one\.?$"
        );
        if !text.is_empty() && !plain.is_match(text) {
            self.leave_out(
                &format!("{name} (in part)"),
                "its save and damage are imported, but not the rest of its text",
            );
        }
        let lower = format!("{name} {text}").to_lowercase();
        let area =
            pattern!("each creature|breath|cone|-foot line").is_match(&lower).then_some("enemies");
        let tags = lower.contains("magic").then_some(["magic"]);
        Ok(Some(Special {
            name: name.to_owned(),
            usage,
            mean: parts.iter().map(|part| part.dice.mean).sum(),
            body: json!({"name": name, "target": "enemy", "kind": "skill", "tags": tags}),
            ops: self.damage_with_save(&parts, save, area),
        }))
    }

    /// Only of all in an area: what befalls one target may hang on a grapple or a charm.
    fn read_save_in_prose(&mut self, name: &str, text: &str) -> Option<(Save, Vec<Damage>)> {
        let sentence = pattern!(
            r"(?x) Each\ creature\ [^.]* must\ make\ a\ DC\ (?<dc>[0-9]{1,3})\ (?<score>\w+)\ saving\ throw
            (?: ,\ taking | \.\ On\ a\ fail(?:ure|ed\ save),\ an?\ \w+\ takes )
            \ [0-9]+\ \((?<dice>[^)]*)\)\ (?<kind>\w+)\ damage"
        );
        let found = sentence.captures(text)?;
        let (score, dc) = (score(&found["score"])?, found["dc"].parse().ok()?);
        let save = Save { score, dc, halves: says_half(text) };
        let dice = Dice::parse(&found["dice"])?;
        self.choose(name, "its save and damage are read from its text, since its data lacks them");
        Some((save, vec![Damage { dice, kind: Some(self.damage_type(&found["kind"])) }]))
    }
}

fn says_half(text: &str) -> bool {
    pattern!(r"half (as much|the \w+) damage").is_match(text)
}

/// Some copies of the database give every action an `attack_bonus`, of 0 where there is no roll.
fn is_only_a_save(action: &Fields) -> bool {
    action.get("dc").is_some() && action.get("attack_bonus").is_some_and(|bonus| bonus == 0)
}

/// The part of a text about several breaths that follows `Fire Breath.`
fn paragraph<'a>(text: &'a str, name: &str) -> &'a str {
    let from_name = text.split_once(&format!("{name}. ")).map_or(text, |(_, rest)| rest);
    pattern!(r"\. \w+ Breath\. ")
        .find(from_name)
        .map_or(from_name, |next| &from_name[..=next.start()])
}
