//! Tactics: the abilities that a fighter uses unasked.

use fracas_ir::{Group, Tactic, TacticTarget};

use super::Intent;
use crate::{
    eval::View,
    link::price,
    rules::Exec,
    world::{NOBODY, Slot},
};

impl View<'_> {
    fn tactic_target(&self, fighter: Slot, tactic: &Tactic) -> Slot {
        match tactic.target {
            TacticTarget::Current => self.world[fighter].target,
            TacticTarget::Oneself => fighter,
            TacticTarget::WeakestEnemy => self.weakest(fighter, Group::Enemies),
            TacticTarget::WeakestAlly => self.weakest(fighter, Group::Allies),
            TacticTarget::NearestEnemy | TacticTarget::RandomEnemy => todo!("rules"),
        }
    }

    /// By share of the primary pool; the first in spawn order on a tie.
    fn weakest(&self, fighter: Slot, group: Group) -> Slot {
        let share = |slot: Slot| {
            let pool = self.program.pack.primary_pool.map(|pool| self.world[slot].pool(pool));
            pool.filter(|pool| pool.max > 0).map_or(1.0, |pool| pool.value as f64 / pool.max as f64)
        };
        self.group(fighter, group)
            .min_by(|&first, &second| share(first).total_cmp(&share(second)))
            .unwrap_or(NOBODY)
    }
}

impl<'a> Exec<'a> {
    /// Goes down a fighter's tactics. Gives the one, if any, that leaves it no swing.
    #[inline(never)]
    pub fn use_tactics(&mut self, fighter: Slot) -> Option<&'a Tactic> {
        let fight = self.world[fighter].fight;
        for tactic in &self.program.pack[self.world[fighter].creature()].tactics {
            let when = self.program.formulas.price(tactic.when);
            if !self.afford_on_credit(
                when.saturating_add(price::scan(self.world[fighter].items.len() + 8)),
            ) {
                break;
            }
            let target = self.view().tactic_target(fighter, tactic);
            let frame = self.frame(fighter, target);
            if tactic.when.is_some_and(|when| !self.holds(when, &frame)) {
                continue;
            }
            // The map is the engine's, so a tactic knows no better direction than the first.
            let intent = Intent {
                actor: fighter,
                ability: Some(tactic.ability),
                target,
                direction: Some(1),
            };
            if let Ok(action) = self.view().preflight(intent) {
                self.begin(action);
                let entity = &self.world[fighter];
                if !tactic.free || entity.is_busy() || entity.fight != fight {
                    return Some(tactic);
                }
            }
        }
        None
    }
}
