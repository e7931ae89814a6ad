//! How a monster spends its turn: its best routine, unless something else is worth more just then.

use serde_json::{Value, json};

use super::attack::Manner;
use super::predicate::{all, formula};
use super::repertoire::{Making, Play, Repertoire};
use super::routine::{Routine, Slot};
use super::rule::Whom;
use crate::Result;
use crate::fields::Fields;
use crate::section::Section;
use crate::shape::one_or_list;
use crate::srd5e::Monster;
use crate::srd5e::usage::Usage;

/// Sets a tactic just above another.
const HAIR: f64 = 1e-6;
const IS_OUTSIDE: &str = "not $target.has_tag(swallowed)";

impl Monster<'_> {
    /// Gives the worth of what it does when nothing else is worth more.
    pub(super) fn plan_turns(
        &mut self,
        repertoire: &mut Repertoire,
        routines: Vec<Routine>,
    ) -> f64 {
        for index in repertoire.those(|it| it.usage != Usage::AtWill) {
            self.ability_of(&mut repertoire.moves[index]);
        }
        let weapon = self.weapon();
        let alone = Routine {
            slots: weapon.map(|it| Slot::of(vec![it])).into_iter().collect(),
            if_both_hit: None,
        };
        let floors = routines.iter().chain([&alone]).map(|it| it.floor(repertoire));
        repertoire.turn = floors.fold(2.0, f64::max);

        let rank = |routine: &Routine| (routine.floor(repertoire), routine.peak(repertoire));
        let best = routines.iter().reduce(|best, it| if rank(it) > rank(best) { it } else { best });
        let mut main = best.unwrap_or(&alone).clone();
        if routines.len() > 1 {
            self.choose(
                "Multiattack",
                &format!("of its choices it takes {}", main.describe(repertoire)),
            );
        }
        let mut worth = main.floor(repertoire);
        let sequel = main.if_both_hit.as_ref().map(|(_, sequel)| *sequel);
        let used: Vec<_> =
            main.slots.iter().flat_map(|slot| slot.options.clone()).chain(sequel).collect();
        self.open_freely(&mut main, repertoire, worth);
        let made = self.write_routine(&mut main, repertoire, best.is_some(), worth);
        self.write_other_routines(&routines, repertoire, worth);

        let is_thrown =
            |making: &Making| matches!(making, Making::Attack { manner: Manner::Thrown, .. });
        let rest = repertoire.those(|it| !it.is_spell() && !is_thrown(&it.making));
        let plays =
            rest.iter().filter(|it| !used.contains(it)).flat_map(|it| repertoire.plays(*it));
        let plays = plays.filter_map(|play| repertoire.against_a_crowd(play, worth));
        let mut plays: Vec<_> = plays.filter(|play| play.worth > worth + HAIR).collect();
        plays.sort_by(|a, b| b.worth.total_cmp(&a.worth));
        if let Some(last) = plays
            .iter()
            .position(|it| it.is_always_open() && repertoire.moves[it.of].usage == Usage::AtWill)
        {
            plays.truncate(last + 1);
            worth = plays[last].worth;
        }
        self.write_plays(&plays, repertoire);
        // An engine may use the rest.
        for index in repertoire.those(|it| it.is_attack()) {
            if Some(index) != weapon && !made.contains(&index) {
                self.ability_of(&mut repertoire.moves[index]);
            }
        }
        worth
    }

    /// What a routine does besides attacking, and needs no attack for, is a free tactic before it.
    fn open_freely(&mut self, routine: &mut Routine, repertoire: &mut Repertoire, worth: f64) {
        let mut has_attacked = false;
        routine.slots.retain(|slot| {
            let is_deed = |it: &usize| matches!(repertoire.moves[*it].making, Making::Deed { .. });
            let is_rationed =
                slot.options.iter().all(|it| repertoire.moves[*it].usage != Usage::AtWill);
            let is_free = slot.options.len() == 1
                && slot.options.iter().all(is_deed)
                && (!has_attacked || is_rationed);
            has_attacked |= !is_free;
            for play in repertoire.choices(&slot.options).into_iter().filter(|_| is_free) {
                let mut tactic = self.tactic(&play, repertoire);
                tactic["free"] = true.into();
                self.add_tactic(worth + HAIR, tactic);
            }
            !is_free
        });
    }

    /// Gives the attacks that it makes with no ability.
    fn write_routine(
        &mut self,
        routine: &mut Routine,
        repertoire: &mut Repertoire,
        is_multiattack: bool,
        worth: f64,
    ) -> Vec<usize> {
        // One that cannot be aimed at the held goes before the grapple.
        let can_wait = |slot: &Slot| {
            !slot.options.iter().any(|it| all(&repertoire.moves[*it].needs).starts_with("not "))
        };
        routine.slots.sort_by_key(can_wait);
        routine.slots.retain(|slot| !slot.options.is_empty());
        if routine.slots.is_empty() {
            return Vec::new();
        }
        let swallows = repertoire.moves.iter().any(|it| it.appeal.swallows);
        let fixed = self.fixed_attacks(routine, repertoire).filter(|_| !swallows);
        match fixed.as_deref() {
            Some([(only, count)]) if Some(*only) == self.weapon() && count.is_u64() => {
                if count != 1 {
                    self.set("attacks", count.as_f64().unwrap_or(1.0));
                }
            }
            Some(attacks) => {
                let entry = |(index, count): &(usize, Value)| {
                    let mut entry = self.attacks[*index].body.clone();
                    if count != 1 {
                        entry["count"] = count.clone();
                    }
                    entry
                };
                let profile = json!({"extends": "standard", "multiattack": attacks.iter().map(entry).collect::<Vec<_>>()});
                self.body["combat_profile"] =
                    self.define_own(Section::Profile, "", |_| profile).into();
            }
            None => {
                let only = &mut repertoire.moves[routine.slots[0].options[0]];
                let is_choosy = !is_multiattack && !only.needs.is_empty();
                let ability = match is_multiattack {
                    true => self.define_routine("Multiattack", routine, repertoire),
                    false => self.ability_of(only).unwrap_or_default(),
                };
                let when = swallows.then_some(IS_OUTSIDE);
                self.add_tactic(worth, json!({"use": ability, "when": when}));
                if swallows || is_choosy {
                    self.add_tactic(
                        worth,
                        json!({"use": ability, "when": when, "target": "random_enemy"}),
                    );
                    self.add_tactic(worth, json!({"use": "d20_wait"}));
                }
            }
        }
        fixed.into_iter().flatten().map(|(index, _)| index).collect()
    }

    fn define_routine(
        &mut self,
        name: &str,
        routine: &Routine,
        repertoire: &mut Repertoire,
    ) -> String {
        let ops = one_or_list(self.routine_ops(routine, repertoire));
        let body = json!({"name": name, "target": "enemy", "kind": "melee", "tags": ["action"], "on_resolve": ops});
        self.define_own(Section::Ability, name, |_| body)
    }

    /// A routine with a spell in it is for when the spell is worth it, and one of shots is for an engine.
    fn write_other_routines(
        &mut self,
        routines: &[Routine],
        repertoire: &mut Repertoire,
        worth: f64,
    ) {
        for routine in
            routines.iter().filter(|it| it.floor(repertoire) < worth).cloned().collect::<Vec<_>>()
        {
            let mut options = routine
                .slots
                .iter()
                .flat_map(|slot| &slot.options)
                .map(|it| &repertoire.moves[*it]);
            let is_spells =
                |slot: &&Slot| slot.options.iter().all(|it| repertoire.moves[*it].is_spell());
            if let Some(slot) = routine.slots.iter().find(is_spells) {
                let floor = routine.floor(repertoire);
                let plays = repertoire
                    .choices(&slot.options)
                    .into_iter()
                    .filter(|play| floor + play.worth > worth);
                for play in plays.collect::<Vec<_>>() {
                    let slots = routine
                        .slots
                        .iter()
                        .map(|it| if it == slot { Slot::of(vec![play.of]) } else { it.clone() });
                    let name = format!("Multiattack with {}", repertoire.moves[play.of].name);
                    let ability = self.define_routine(
                        &name,
                        &Routine { slots: slots.collect(), if_both_hit: None },
                        repertoire,
                    );
                    self.add_tactic(
                        floor + play.worth,
                        json!({"use": ability, "when": formula(&play.terms())}),
                    );
                }
            } else if options.all(|it| matches!(it.making, Making::Attack { ranged: true, .. })) {
                let ability = self.define_routine("Multiattack at range", &routine, repertoire);
                self.grant(&ability);
            }
        }
    }

    /// The options of one action, such as a dragon's two breaths, are drawn by their worth.
    fn write_plays(&mut self, plays: &[Play], repertoire: &mut Repertoire) {
        for play in plays {
            let (moves, of) = (&repertoire.moves, play.of);
            let is_kin =
                |other: &&Play| other.of != of && moves[other.of].family == moves[of].family;
            let kin = plays.iter().filter(is_kin).map(|other| other.worth).reduce(f64::max);
            let is_drawn = kin.is_some() && matches!(moves[of].usage, Usage::Recharge(_));
            let weight = is_drawn.then(|| repertoire.plays(of)[0].worth.ceil() as u64);
            let mut tactic = self.tactic(play, repertoire);
            tactic["weight"] = weight.into();
            self.add_tactic(
                kin.filter(|_| is_drawn).map_or(play.worth, |kin| kin.max(play.worth)),
                tactic,
            );
        }
    }

    fn tactic(&mut self, play: &Play, repertoire: &mut Repertoire) -> Value {
        let it = &mut repertoire.moves[play.of];
        let ability = self.ability_of(it);
        // The ability tests the rest itself.
        let mut terms = play.terms();
        terms.retain(|term| !it.requires.contains(term) && !it.needs.contains(term));
        let target = match it.at {
            Whom::Friend => Some("weakest_ally"),
            Whom::Itself => Some("self"),
            Whom::Enemy if !it.needs.is_empty() || !it.is_attack() && !play.at.is_empty() => {
                Some("random_enemy")
            }
            Whom::Enemy | Whom::Area => None,
        };
        json!({"use": ability, "target": target, "when": formula(&terms)})
    }

    pub(super) fn read_bonus_action(
        &mut self,
        entry: &Fields,
        repertoire: &mut Repertoire,
    ) -> Result<()> {
        for deed in self.read_deeds(entry, false)? {
            repertoire.moves.push(deed);
            for play in repertoire
                .choices(&[repertoire.moves.len() - 1])
                .into_iter()
                .filter(|it| it.worth > 0.0)
            {
                let mut tactic = self.tactic(&play, repertoire);
                let ability = tactic["use"].as_str().unwrap_or_default();
                if let Some(ability) = self.draft.definition(Section::Ability, ability) {
                    ability["tags"] = ["bonus_action"]
                        .into_iter()
                        .chain(all_but_action(&ability["tags"]))
                        .collect();
                    ability["shared_cooldowns"] = json!({"bonus_action": "1 round"});
                }
                tactic["free"] = true.into();
                self.add_tactic(f64::INFINITY, tactic);
            }
        }
        Ok(())
    }
}

fn all_but_action(tags: &Value) -> impl Iterator<Item = &str> {
    crate::fields::inside(tags).iter().filter_map(Value::as_str).filter(|tag| *tag != "action")
}
