//! Keeping and dropping among dice that `x` has added to.
//!
//! Top faces rank above all others, so once their number is known, what is left is to keep some of
//! the dice that ended each chain. Those are of two sorts, since a first die may have been rerolled
//! and an added one was not.

use std::collections::BTreeMap;

use fracas_ir::limits::EXPLOSIONS;
use fracas_ir::{Dice, Keep};

use super::{Joint, LOOKUP, RUN, Solver, fill_binomial};
use crate::odds::die::{Landing, faces, first_faces};
use crate::odds::effort::{TooLarge, within_values};
use crate::odds::weights::Weights;

const REROLLED: usize = 0;
const FRESH: usize = 1;

/// Of each sort, how many dice are below the top face and have not been given one yet.
type Unplaced = [u32; 2];

/// What is kept so far, by the dice that are unplaced and how many of them are still to be kept.
type States = BTreeMap<(Unplaced, u32), Joint>;

impl Solver<'_> {
    pub(super) fn keep_among_added(
        &mut self,
        dice: &Dice,
        count: u32,
        keep: Keep,
    ) -> Result<Joint, TooLarge> {
        let mut lower: Vec<_> = first_faces(dice).collect();
        let (top, top_chance) = lower.pop().unwrap_or_default();
        let lower_chance = lower.iter().map(|(_, chance)| chance).sum();
        let top_score = Landing::new(dice, top, top, top_chance).score;

        let mut states = States::new();
        for (unplaced, tops) in self.chains(dice, count, lower_chance, top_chance)? {
            let below = unplaced[REROLLED] + unplaced[FRESH];
            for (tops, chance) in tops.iter() {
                self.effort.spend(2 * LOOKUP)?;
                let ranks = keep.ranks(below + tops as u32);
                let wanted = ranks.end.min(below).saturating_sub(ranks.start);
                let kept_tops = ranks.len() as u32 - wanted;
                let shown = self.showing(&vec![0; self.watched.len()], top, kept_tops);
                let row =
                    states.entry(state(unplaced, wanted)).or_default().entry(shown).or_default();
                row.add(&Weights::certain(0), top_score * i64::from(kept_tops), chance);
            }
        }

        // The faces are gone through from the end, where the most wanted stands.
        if matches!(keep, Keep::Lowest(_) | Keep::DropHighest(_)) {
            lower.reverse();
        }
        let before =
            lower.iter().scan(0.0, |sum, (_, chance)| Some(std::mem::replace(sum, *sum + chance)));
        let before: Vec<f64> = before.collect();
        for (others, (&(face, chance), later)) in lower.iter().zip(before).enumerate().rev() {
            let landing = Landing::new(dice, face, face, chance);
            if dice.reroll.is_some() && chance > 0.0 {
                states = self.place(states, REROLLED, landing, [chance, later])?;
            }
            states = self.place(states, FRESH, landing, [1.0, others as f64])?;
        }
        Ok(states.remove(&state([0, 0], 0)).unwrap_or_default())
    }

    /// The chance of each number of top faces, apart for each way that the chains can end.
    fn chains(
        &mut self,
        dice: &Dice,
        count: u32,
        lower_chance: f64,
        top_chance: f64,
    ) -> Result<BTreeMap<Unplaced, Weights>, TooLarge> {
        let (lowest, top) = faces(dice);
        let sides = f64::from(top - lowest + 1);
        let first = if dice.reroll.is_some() { REROLLED } else { FRESH };
        let mut endings = vec![(Some(first), 0, lower_chance)];
        let mut chance = top_chance;
        for tops in 1..=EXPLOSIONS {
            chance /= sides;
            endings.push((Some(FRESH), tops, chance * (sides - 1.0)));
        }
        endings.push((None, EXPLOSIONS + 1, chance));

        let mut chains = BTreeMap::from([([0, 0], Weights::certain(0))]);
        for _ in 0..count {
            let mut next = BTreeMap::<Unplaced, Weights>::new();
            for (unplaced, so_far) in &chains {
                for &(sort, tops, chance) in &endings {
                    self.effort.spend(so_far.width() + LOOKUP)?;
                    let mut unplaced = *unplaced;
                    sort.into_iter().for_each(|sort| unplaced[sort] += 1);
                    next.entry(unplaced).or_default().add(so_far, tops.into(), chance);
                }
            }
            next.values_mut().for_each(Weights::trim);
            next.retain(|_, tops| tops.width() > 0);
            within_values(next.values().map(Weights::width).sum())?;
            chains = next;
        }
        Ok(chains)
    }

    /// Asks how many unplaced dice of one sort land here, at these odds against a later face.
    fn place(
        &mut self,
        states: States,
        sort: usize,
        landing: Landing,
        [here, later]: [f64; 2],
    ) -> Result<States, TooLarge> {
        let (mut next, mut binomial) = (States::new(), Vec::new());
        for ((unplaced, wanted), joint) in states {
            self.effort.spend(u64::from(unplaced[sort]) * RUN * 2)?;
            fill_binomial(
                &mut binomial,
                unplaced[sort],
                here / (here + later),
                later / (here + later),
            );
            if let Some(enough) = binomial.get(wanted as usize..).map(|rest| rest.iter().sum()) {
                binomial.truncate(wanted as usize);
                binomial.push(enough);
            }
            for (dice, &chance) in (0..).zip(&binomial).filter(|&(_, &chance)| chance > 0.0) {
                let mut left = unplaced;
                left[sort] -= dice;
                let after = next.entry(state(left, wanted - dice)).or_default();
                for (shown, totals) in &joint {
                    self.effort.spend(totals.width() + 2 * LOOKUP)?;
                    let row = after.entry(self.showing(shown, landing.face, dice)).or_default();
                    row.add(totals, landing.score * i64::from(dice), chance);
                }
            }
        }
        next.values_mut().flat_map(Joint::values_mut).for_each(Weights::trim);
        within_values(next.values().flat_map(Joint::values).map(Weights::width).sum())?;
        Ok(next)
    }
}

/// Once enough dice are kept, the rest no longer matter.
fn state(unplaced: Unplaced, wanted: u32) -> (Unplaced, u32) {
    (if wanted == 0 { [0, 0] } else { unplaced }, wanted)
}
