//! Legendary actions, which a monster takes after others' turns.

use serde_json::{Value, json};

use super::deed::title;
use super::predicate::{all, at_an_enemy, count};
use super::repertoire::{Making, Play, Repertoire};
use super::rule::{HELD, Whom};
use crate::Result;
use crate::section::Section;
use crate::shape::one_or_list;
use crate::srd5e::Monster;
use crate::srd5e::prose::{Found, Prose, phrase, sentence};

const EACH_ROUND: u32 = 3;

/// One legendary action.
struct Choice {
    name: String,
    cost: u32,
    moves: Vec<usize>,
    /// What it asks and does besides.
    when: Vec<String>,
    then: Vec<Value>,
}

impl Monster<'_> {
    pub(super) fn read_legendary_actions(&mut self, repertoire: &mut Repertoire) -> Result<()> {
        let mut choices = Vec::new();
        for entry in self.entries("legendary_actions")? {
            let (name, mut text) = (entry.required_text("name")?, self.prose(&entry)?);
            let cost = Found::of(&name.to_lowercase())
                .find(phrase!("costs <n> actions?"))
                .and_then(|it| it.number());
            let mut choice = Choice {
                name: title(name).to_owned(),
                cost: cost.unwrap_or(1),
                moves: Vec::new(),
                when: Vec::new(),
                then: Vec::new(),
            };
            if choice.refer(&mut text, repertoire).is_some() {
                if text
                    .take(sentence!(
                        "@ can't take this action again until the start of its next turn"
                    ))
                    .is_some()
                    && !choice.moves.is_empty()
                {
                    let rationing = self.once_a_round(name);
                    choice.when.extend(rationing.requires);
                    choice.then.push(
                        json!({"op": "apply_affect", "target": "self", "affect": rationing.affect}),
                    );
                }
                self.leave_out_rest(name, &text);
                if choice.moves.is_empty() {
                    self.leave_out(name, "the spell that it casts is not imported");
                }
            } else if self.fields.get("forms").is_some()
                && text.take(sentence!("@ makes one <words>")).is_some()
            {
                self.pass_over(name, "it has no such attack in this form");
                self.leave_out_rest(name, &text);
            } else {
                let first = repertoire.moves.len();
                repertoire.moves.extend(self.read_deeds(&entry, true)?);
                choice.moves.extend(first..repertoire.moves.len());
            }
            choices.push(choice);
        }

        let mut options = Vec::new();
        for (choice, play) in plan(&choices, repertoire) {
            options.push(self.write_option(choice, play, repertoire));
        }
        if !options.is_empty() {
            let body = json!({"name": "legendary actions", "extends": "d20_legendary", "with": {"options": options}});
            let affect = self.define_own(Section::Affect, "legendary actions", |_| body);
            self.give(&affect);
        }
        Ok(())
    }

    fn write_option(
        &mut self,
        choice: &Choice,
        mut play: Play,
        repertoire: &mut Repertoire,
    ) -> Value {
        let it = &mut repertoire.moves[play.of];
        let (mut ops, has_uses) = self.invoke(it);
        play.when.extend(choice.when.iter().cloned().chain(has_uses));
        if it.is_spell() {
            // Its terms may count others, so they are asked of one target: whoever has just acted.
            let of_other = |term: &String| {
                term.replace("d20_can_hurt(", "not $other.has_affect(").replace("$target", "$other")
            };
            play.when = play.when.iter().map(of_other).collect();
            play.when.insert(0, "count_of(enemies, is($other)) > 0".into());
            ops = vec![json!({"op": "combined", "target": "other", "ops": one_or_list(ops)})];
        } else if matches!(it.at, Whom::Itself | Whom::Friend) {
            play.when.extend(play.at.iter().map(|term| term.replace("$target.", "")));
            ops.iter_mut().for_each(|op| op["target"] = "self".into());
        } else {
            play.at.extend(it.reach.clone());
            if repertoire.moves.iter().any(|it| it.appeal.swallows) {
                play.at.push("not $target.has_tag(swallowed)".into());
            }
            if !play.at.is_empty() || play.when.is_empty() {
                play.when.push(format!("{} > 0", count("enemies", &play.at)));
            }
            ops = vec![at_an_enemy(&play.at, ops)];
        }
        ops.extend(choice.then.iter().cloned());
        let when = if play.when.is_empty() { true.into() } else { Value::from(all(&play.when)) };
        json!({"name": choice.name, "cost": choice.cost, "when": when, "ops": one_or_list(ops)})
    }
}

impl Choice {
    /// Reads a text that only names other actions, or spells.
    fn refer(&mut self, text: &mut Prose, repertoire: &Repertoire) -> Option<()> {
        let mut rest = text.clone();
        let spells = |test: &dyn Fn(&str, u32) -> bool| {
            repertoire.those(
                |it| matches!(it.making, Making::Spell { level, .. } if test(&it.name, level)),
            )
        };
        if let Some(found) = rest.take(sentence!("@ casts a (?:cantrip|spell from its list of prepared spells, using a spell slot as normal)")) {
            self.moves = spells(&|_, level| level == 0 || !found.says("cantrip"));
        } else if let Some(found) = rest.take(sentence!(
            r"@ uses spellcasting to cast (?<spell><words>)(?: \(level [0-9] version\))?(?: on itself)?(?:, and it can fly up to half its fly speed)?"
        )) {
            let spell = found.group("spell")?.text;
            self.moves = spells(&|name, _| name == spell);
        } else {
            let found = rest.take(sentence!(
                "(?:@|@ moves up to half its speed, and it|(?<holding>if @ has at least one creature charmed or grappled, it)) \
                 (?<what>(?:makes|uses) <words>)(?: and regains (?<heal><dice>) hit points)?"
            ))?;
            for words in found.group("what")?.text.split(" or ") {
                let name = Found::of(words).find(phrase!("^(?:makes (?:one|an?) (?:attack with )?|uses )?(?<name><words>)(?: attack)?$"))?;
                self.moves.extend(Some(repertoire.named(&name.group("name")?.text, false)).filter(|all| !all.is_empty())?);
            }
            let is_in_thrall = [format!("{HELD} or $target.has_affect(charmed, $actor)")];
            self.when.extend(found.group("holding").map(|_| format!("{} > 0", count("enemies", &is_in_thrall))));
            let heal = found.group("heal").and_then(|it| it.dice());
            self.then.extend(heal.map(|dice| json!({"op": "heal", "target": "self", "amount": dice.to_json()})));
        }
        *text = rest;
        Some(())
    }
}

/// The plays to try, in order. A costly one waits unless it beats the cheap ones that it displaces,
/// and with few others in the room there are not enough turns for those.
fn plan<'c>(choices: &'c [Choice], repertoire: &Repertoire) -> Vec<(&'c Choice, Play)> {
    let is_sure = |play: &Play| play.is_always_open() && repertoire.moves[play.of].crowd.is_none();
    let cheap = choices.iter().filter(|it| it.cost == 1 && it.when.is_empty());
    let cheap = cheap.flat_map(|it| it.moves.iter().flat_map(|it| repertoire.plays(*it)));
    let floor = cheap.filter(is_sure).map(|play| play.worth).fold(0.0, f64::max);
    let mut planned = Vec::new();
    for choice in choices.iter().filter(|it| (1..=EACH_ROUND).contains(&it.cost)) {
        let displaced = floor * f64::from(choice.cost);
        let is_area = |it: &&usize| repertoire.moves[**it].crowd.is_some();
        let (areas, single): (Vec<usize>, Vec<usize>) = choice.moves.iter().partition(is_area);
        let plays = repertoire
            .choices(&single)
            .into_iter()
            .chain(areas.iter().flat_map(|it| repertoire.plays(*it)));
        for play in plays.filter(|play| play.worth > 0.0) {
            let is_one = repertoire.moves[play.of].crowd.is_none();
            if choice.cost > 1 && play.worth > floor && play.worth < displaced {
                let mut spare = repertoire.against_a_crowd(play.clone(), 0.0);
                spare.iter_mut().for_each(|it| {
                    it.when.push(format!(
                        "count_of(everyone, true) <= {}",
                        EACH_ROUND + 1 - choice.cost
                    ))
                });
                planned.extend(
                    spare.map(|play| (choice, Play { worth: floor + play.worth / 1000.0, ..play })),
                );
            }
            let play = repertoire
                .against_a_crowd(play, displaced)
                .filter(|play| !is_one || play.worth >= displaced);
            planned.extend(play.map(|play| (choice, play)));
        }
    }
    planned.sort_by(|a, b| b.1.worth.total_cmp(&a.1.worth));
    let is_last = |(choice, play): &(&Choice, Play)| {
        choice.cost == 1 && choice.when.is_empty() && play.is_always_open()
    };
    planned.truncate(planned.iter().position(is_last).map_or(planned.len(), |last| last + 1));
    planned
}
