//! When a monster casts what.

use std::collections::BTreeMap;

use serde_json::json;

use super::book::Page;
use super::{Prepared, Spell};
use crate::srd5e::Monster;

/// With so many foes in it, an area is worth that many times as much.
const CROWD: u32 = 3;

impl Page {
    fn worth_at(&self, slot: u32, caster_level: f64) -> f64 {
        if self.level == 0 && self.deals.is_some() {
            let steps = [5.0, 11.0, 17.0].into_iter().filter(|&step| caster_level >= step);
            return self.worth * (1 + steps.count()) as f64;
        }
        self.worth + self.more * f64::from(slot - self.level)
    }

    /// What must hold for it to be worth casting.
    fn terms(&self) -> Vec<String> {
        let mut terms =
            Vec::from_iter(self.kept_up.then(|| "not $actor.has_affect(concentrating)".to_owned()));
        terms.extend(self.deals.iter().map(|kind| format!("d20_can_hurt(immune_to_{kind})")));
        terms.extend(self.when.iter().cloned());
        terms.extend(self.sphere.map(|radius| format!("$actor.d20_spares_friends({radius})")));
        terms
    }

    fn crowd(&self) -> Option<String> {
        let sphere = self.sphere.map(|radius| format!("d20_foes_within({radius})"));
        let cone = self.cone.map(|length| format!("d20_foes_ahead({length})"));
        sphere.or(cone).map(|caught| format!("{caught} >= {CROWD}"))
    }
}

impl Monster<'_> {
    /// Grants a spell at one level, with its tactics, and offers it to legendary actions and Multiattacks.
    pub(super) fn play(&mut self, spell: &Prepared, slot: u32, caster_level: f64) {
        let (ability, page) = (self.spell_ability(spell, slot), &spell.page);
        if page.worth == 0.0 {
            return;
        }
        let (worth, terms) = (page.worth_at(slot, caster_level), page.terms());
        let all = |terms: &[String]| (!terms.is_empty()).then(|| terms.join(" and "));
        let tactic = |terms: &[String]| {
            let when = all(terms).map(|when| when.replace("$actor.", ""));
            json!({"use": ability, "target": page.on, "when": when, "free": page.free.then_some(true)})
        };
        self.add_tactic(worth, tactic(&terms));
        if let Some(crowd) = page.crowd() {
            self.add_tactic(
                worth * f64::from(CROWD),
                tactic(&[vec![crowd], terms.clone()].concat()),
            );
        }
        if let Some(follow_up) = &page.then {
            self.add_tactic(f64::INFINITY, json!({"use": follow_up, "free": true}));
        }
        if !page.free && matches!(page.on.as_deref(), None | Some("self")) {
            let (ops, payable) = self.casting_ops(spell, slot);
            let when = all(&payable.into_iter().chain(terms).collect::<Vec<_>>());
            self.spells.push(Spell {
                name: spell.known.name.clone(),
                level: page.level,
                ops,
                when,
                worth,
            });
        }
    }

    /// Gives each level of slot the lower spells that gain most from it: the best that heals, the best
    /// that harms, and the best of those that cannot catch a friend.
    pub(super) fn play_higher(
        &mut self,
        spells: &[Prepared],
        slots: &BTreeMap<u32, u32>,
        caster_level: f64,
    ) {
        let kinds: [fn(&Page) -> bool; 3] = [
            |page| page.deals.is_none(),
            |page| page.deals.is_some() && !page.kept_up,
            |page| page.deals.is_some() && page.sphere.is_none(),
        ];
        for &slot in slots.keys() {
            let grows = |spell: &Prepared| {
                spell.takes_a_slot()
                    && spell.page.more > 0.0
                    && spell.lowest_slot(slots).is_some_and(|own| own < slot)
            };
            let worth = |index: &usize| spells[*index].page.worth_at(slot, caster_level);
            let best = |is_of_kind: fn(&Page) -> bool| {
                let able = (0..spells.len())
                    .filter(|&it| grows(&spells[it]) && is_of_kind(&spells[it].page));
                able.max_by(|a, b| worth(a).total_cmp(&worth(b)))
            };
            let mut chosen: Vec<_> = kinds.into_iter().filter_map(best).collect();
            chosen.dedup();
            for index in chosen {
                self.play(&spells[index], slot, caster_level);
            }
        }
    }
}
