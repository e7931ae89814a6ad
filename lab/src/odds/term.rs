//! The exact distribution of a dice term, by convolution and order statistics.

mod added;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use fracas_ir::{Dice, Faces};

use super::die::{Landing, faces, landing_count, landings};
use super::effort::{Effort, TooLarge, within_values};
use super::weights::Weights;

/// For each watched face, how many kept dice show it, counted no further than its band asks.
pub type Shown = Vec<u32>;

/// Watches for the highest face that a kept die shows. Its place in a [`Shown`] holds that face plus
/// [`BELOW_EVERY_FACE`], or 0.
pub const HIGHEST: Faces = Faces { face: i32::MIN, count: 0 };
pub const BELOW_EVERY_FACE: i32 = 2;

/// The chance of each total, apart for each way that the watched faces can show.
pub type Joint = BTreeMap<Shown, Weights>;

/// What finding a row of a [`Joint`] costs, in multiply-adds.
const LOOKUP: u64 = 150;
/// What a total costs in [`Weights::add_run`], in multiply-adds.
const RUN: u64 = 5;

/// Solves each term once.
#[derive(Default)]
pub struct Terms {
    solved: HashMap<(Dice, Vec<Faces>), Arc<Joint>>,
    pub effort: Effort,
}

impl Terms {
    pub fn new(effort: Effort) -> Self {
        Self { effort, ..Self::default() }
    }

    /// The count and the size must already be worked out.
    pub fn solve(&mut self, dice: Dice, watched: &[Faces]) -> Result<Arc<Joint>, TooLarge> {
        let key = (dice, watched.to_vec());
        if let Some(joint) = self.solved.get(&key) {
            return Ok(Arc::clone(joint));
        }
        let joint = Arc::new(solve(&dice, watched, &mut self.effort)?);
        self.solved.insert(key, Arc::clone(&joint));
        Ok(joint)
    }
}

fn solve(dice: &Dice, watched: &[Faces], effort: &mut Effort) -> Result<Joint, TooLarge> {
    let count = dice.count.unwrap_or(0);
    let ranks = dice.keep.map_or(0..count, |keep| keep.ranks(count));
    let kept = ranks.len() as u32;
    if dice.most_kept(count) == 0 || landing_count(dice) == 0 {
        return Ok(nothing_rolled(watched));
    }
    within_values(landing_count(dice))?;
    effort.spend(landing_count(dice) * 50)?;
    let mut landings = landings(dice);
    let scores = || landings.iter().map(|landing| landing.score);
    let spread = (scores().max().unwrap_or(0) - scores().min().unwrap_or(0)) as u64;
    within_values(u64::from(kept) * spread + 1)?;

    let (lowest, top) = faces(dice);
    let mut solver = Solver { watched, effort, spread, top };
    if let Some(keep) = dice.keep.filter(|_| dice.adds_dice && top > lowest) {
        return solver.keep_among_added(dice, count, keep);
    }
    if kept == count {
        return solver.sum(&landings, count);
    }
    if ranks.start > 0 {
        landings.reverse();
    }
    solver.keep_first(&landings, count, kept)
}

fn nothing_rolled(watched: &[Faces]) -> Joint {
    Joint::from([(vec![0; watched.len()], Weights::certain(0))])
}

struct Solver<'a> {
    watched: &'a [Faces],
    effort: &'a mut Effort,
    /// From one die's lowest score to its highest.
    spread: u64,
    /// The highest face.
    top: i32,
}

/// Landings that are equally likely and have consecutive scores.
struct Run {
    first: Landing,
    length: usize,
}

impl Solver<'_> {
    /// Adds one die at a time.
    fn sum(&mut self, landings: &[Landing], count: u32) -> Result<Joint, TooLarge> {
        let runs = self.runs(landings);
        let dice = u64::from(count);
        // Trimmed tails may leave far less than the full width, so only a fraction is certain.
        self.effort.foresee(dice * (dice - 1) / 2 * self.spread * runs.len() as u64 / 4)?;
        let mut joint = nothing_rolled(self.watched);
        for _ in 0..count {
            let mut next = Joint::new();
            for (shown, totals) in &joint {
                for Run { first, length } in &runs {
                    self.effort.spend((totals.width() + *length as u64) * RUN + LOOKUP)?;
                    let mut shown = self.showing(shown, first.face, 1);
                    self.show(&mut shown, self.top, first.tops);
                    let row = next.entry(shown).or_default();
                    row.add_run(totals, first.score, *length, first.chance);
                }
            }
            next.values_mut().for_each(Weights::trim);
            within_values(next.values().map(Weights::width).sum())?;
            joint = next;
        }
        Ok(joint)
    }

    fn runs(&self, landings: &[Landing]) -> Vec<Run> {
        let is_watched =
            |face| self.watched.iter().any(|faces| faces.face == face || *faces == HIGHEST);
        let watch = |landing: &Landing| {
            (
                is_watched(landing.face).then_some(landing.face),
                is_watched(self.top).then_some(landing.tops),
            )
        };
        let mut merged: Vec<Landing> = Vec::new();
        for landing in landings {
            match merged.last_mut() {
                Some(last) if last.score == landing.score && watch(last) == watch(landing) => {
                    last.chance += landing.chance;
                }
                _ => merged.push(*landing),
            }
        }
        merged
            .chunk_by(|a, b| a.score + 1 == b.score && a.chance == b.chance && watch(a) == watch(b))
            .map(|run| Run { first: run[0], length: run.len() })
            .collect()
    }

    /// Goes through the landings from the most wanted, asking how many of the dice that are left
    /// land there. Once `kept` dice are placed, the rest no longer matter.
    fn keep_first(
        &mut self,
        landings: &[Landing],
        count: u32,
        kept: u32,
    ) -> Result<Joint, TooLarge> {
        let (steps, places) = (landings.len() as u64, u64::from(kept));
        let sums = (places.pow(3) - places) / 6 * self.spread / 4;
        self.effort.foresee(steps.saturating_mul(sums + u64::from(count) * RUN))?;

        let mut later = vec![0.0; landings.len() + 1];
        for (at, landing) in landings.iter().enumerate().rev() {
            later[at] = later[at + 1] + landing.chance;
        }
        let mut placed = vec![Joint::new(); kept as usize + 1];
        placed[0] = nothing_rolled(self.watched);
        let mut binomial = Vec::new();
        for (at, landing) in landings.iter().enumerate() {
            let (here, past) = (landing.chance / later[at], later[at + 1] / later[at]);
            for before in (0..kept).rev() {
                let wanted = (kept - before) as usize;
                self.effort.spend(u64::from(count - before) * RUN * 2)?;
                fill_binomial(&mut binomial, count - before, here, past);
                binomial[wanted] = binomial[wanted..].iter().sum();

                let (done, ahead) = placed.split_at_mut(before as usize + 1);
                for (shown, totals) in &mut done[before as usize] {
                    for (dice, after) in (1..).zip(ahead.iter_mut()) {
                        self.effort.spend(totals.width() + LOOKUP)?;
                        let row = after.entry(self.showing(shown, landing.face, dice)).or_default();
                        row.add(totals, landing.score * i64::from(dice), binomial[dice as usize]);
                    }
                    totals.scale(binomial[0]);
                }
            }
        }
        let mut joint = placed.pop().unwrap_or_default();
        joint.values_mut().for_each(Weights::trim);
        within_values(joint.values().map(Weights::width).sum())?;
        Ok(joint)
    }

    fn showing(&self, shown: &[u32], face: i32, dice: u32) -> Shown {
        let mut shown = shown.to_vec();
        self.show(&mut shown, face, dice);
        shown
    }

    fn show(&self, shown: &mut [u32], face: i32, dice: u32) {
        for (seen, faces) in shown.iter_mut().zip(self.watched).filter(|_| dice > 0) {
            if faces.face == face {
                *seen = (*seen + dice).min(faces.count);
            } else if *faces == HIGHEST {
                *seen = (*seen).max((face + BELOW_EVERY_FACE) as u32);
            }
        }
    }
}

/// The chance of each number of hits in `trials`. The largest coefficient, for 1,000, is 3e299.
pub fn fill_binomial(chances: &mut Vec<f64>, trials: u32, hit: f64, miss: f64) {
    chances.clear();
    let mut ways_and_hits = 1.0;
    for hits in 0..=trials {
        chances.push(ways_and_hits);
        ways_and_hits *= hit * f64::from(trials - hits) / f64::from(hits + 1);
    }
    let mut misses = 1.0;
    for chance in chances.iter_mut().rev() {
        *chance *= misses;
        misses *= miss;
    }
}

#[cfg(test)]
mod tests;
