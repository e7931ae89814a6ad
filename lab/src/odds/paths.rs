//! Following every way the draws can fall, depth first.
//!
//! The runtime cannot pause at a draw, so each path is a fresh run: the choices made so far are
//! played back, and every draw past them takes its first option.
//!
//! The throws of a defence that lead to one band all go on alike. So each is first run only as far as
//! its band, and then one throw for each band is followed, with the chance of them all.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use fracas_ir::{Dice, Die, Faces, Pack};
use fracas_runtime::probe::{Oracle, Term};

use super::effort::{PATHS, TooLarge};
use super::term::Terms;

/// One way for a whole dice term to fall.
#[derive(Clone)]
struct Throw {
    total: i64,
    /// The tested faces that kept dice show.
    faces: Vec<i32>,
    chance: f64,
}

/// A draw on the current path.
struct Fork {
    options: u64,
    taken: u64,
    /// Empty unless it is a dice term.
    throws: Arc<[Throw]>,
    /// For each band, a throw that stands for those sorted into it so far.
    by_band: BTreeMap<usize, Throw>,
    /// Its throws are now those that stand for bands.
    merged: bool,
}

impl Fork {
    /// Turns to the next option, if there is one.
    fn advance(&mut self) -> bool {
        self.taken += 1;
        if self.taken == self.options && !self.by_band.is_empty() {
            self.throws = std::mem::take(&mut self.by_band).into_values().collect();
            (self.options, self.taken, self.merged) = (self.throws.len() as u64, 0, true);
        }
        self.taken < self.options
    }
}

#[derive(Default)]
pub struct Paths {
    forks: Vec<Fork>,
    /// How many draws this run has made.
    depth: usize,
    /// How many it had made when the latest defence began.
    depth_at_defence: usize,
    /// This run has found the band of a throw, and the rest of it counts for nothing.
    only_sorting: bool,
    /// Of the path so far.
    chance: f64,
    /// Paths followed or known to be waiting.
    found: u64,
    refusal: Option<TooLarge>,
    /// The most dice with each face that any band asks for.
    face_counts: HashMap<i32, u32>,
    terms: Terms,
    throws: HashMap<(Term, Vec<i32>), Arc<[Throw]>>,
    no_throws: Arc<[Throw]>,
}

impl Paths {
    pub fn new(pack: &Pack) -> Self {
        let mut paths = Self { chance: 1.0, found: 1, ..Self::default() };
        let bands = pack.checks.iter().flat_map(|check| &check.bands);
        for Faces { face, count } in bands.filter_map(|band| band.faces) {
            let most = paths.face_counts.entry(face).or_default();
            *most = count.max(*most);
        }
        paths
    }

    /// Gives the chance of the path just run and whether there is another, and turns to that one.
    pub fn finish_path(&mut self) -> Result<(f64, bool), TooLarge> {
        if let Some(refusal) = self.refusal {
            return Err(refusal);
        }
        self.depth = 0;
        while self.forks.pop_if(|fork| !fork.advance()).is_some() {}
        let chance = std::mem::replace(&mut self.chance, 1.0);
        let counts = !std::mem::take(&mut self.only_sorting);
        Ok((if counts { chance } else { 0.0 }, !self.forks.is_empty()))
    }

    fn has_stopped(&self) -> bool {
        self.only_sorting || self.refusal.is_some()
    }

    fn is_new_draw(&self) -> bool {
        self.depth == self.forks.len()
    }

    fn fork(&mut self, options: u64, throws: Arc<[Throw]>) {
        self.found = self.found.saturating_add(options - 1);
        if self.found > PATHS {
            self.refusal = Some(TooLarge::Paths);
        }
        self.forks.push(Fork {
            options,
            taken: 0,
            throws,
            by_band: BTreeMap::new(),
            merged: false,
        });
    }

    /// The option that this path takes at a draw that is not a dice term.
    fn choose(&mut self, options: u64) -> Option<u64> {
        if self.has_stopped() {
            return None;
        }
        if self.is_new_draw() {
            self.fork(options, Arc::clone(&self.no_throws));
        }
        self.depth += 1;
        Some(self.forks[self.depth - 1].taken)
    }

    fn throws(&mut self, term: &Term, tested: &[i32]) -> Result<Arc<[Throw]>, TooLarge> {
        let mut faces = tested.to_vec();
        faces.sort_unstable();
        faces.dedup();
        let key = (*term, faces);
        if let Some(throws) = self.throws.get(&key) {
            return Ok(Arc::clone(throws));
        }
        let watch = |&face| Faces { face, count: *self.face_counts.get(&face).unwrap_or(&1) };
        let watched: Vec<_> = key.1.iter().map(watch).collect();
        let Term { count, lowest, highest, reroll, explode, keep, successes } = *term;
        let die = if lowest < 0 { Die::Fate } else { Die::Sides(highest as u32) };
        let dice = Dice { count: Some(count), die, reroll, explode, keep, successes };

        let mut throws = Vec::new();
        for (shown, totals) in self.terms.solve(dice, &watched)?.iter() {
            let showing = |(&face, &dice)| std::iter::repeat_n(face, dice as usize);
            let faces: Vec<_> = key.1.iter().zip(shown).flat_map(showing).collect();
            let throw = |(total, chance)| Throw { total, faces: faces.clone(), chance };
            throws.extend(totals.iter().map(throw));
        }
        Ok(Arc::clone(self.throws.entry(key).or_insert(throws.into())))
    }
}

impl Oracle for Paths {
    fn term(&mut self, term: &Term, tested: &[i32], kept: &mut Vec<i32>) -> Option<i64> {
        // Exploding Fate dice can tie in worth with different faces, and then the order of drawing
        // decides which face is kept.
        let order_matters =
            term.lowest < 0 && term.explode && term.keep.is_some() && !tested.is_empty();
        if order_matters || self.has_stopped() {
            return None;
        }
        if self.is_new_draw() {
            let throws = self.throws(term, tested).map_err(|why| self.refusal = Some(why)).ok()?;
            self.fork(throws.len() as u64, throws);
        }
        let fork = &self.forks[self.depth];
        let throw = &fork.throws[fork.taken as usize];
        self.depth += 1;
        self.chance *= throw.chance;
        kept.extend(&throw.faces);
        Some(throw.total)
    }

    fn die(&mut self, lowest: i64, highest: i64) -> Option<i64> {
        let faces = highest.abs_diff(lowest) + 1;
        self.chance /= faces as f64;
        Some(lowest + self.choose(faces)? as i64)
    }

    fn chance(&mut self, probability: f64) -> Option<bool> {
        let happens = self.choose(2)? == 0;
        self.chance *= if happens { probability } else { 1.0 - probability };
        Some(happens)
    }

    fn defence_begins(&mut self) {
        self.depth_at_defence = self.depth;
    }

    fn only_band_matters(&mut self, band: usize) {
        if self.has_stopped() || self.depth != self.depth_at_defence + 1 {
            return;
        }
        let fork = &mut self.forks[self.depth_at_defence];
        if let Some(throw) = fork.throws.get(fork.taken as usize).filter(|_| !fork.merged) {
            let sorted = fork.by_band.entry(band).or_insert(Throw { chance: 0.0, ..throw.clone() });
            sorted.chance += throw.chance;
            self.only_sorting = true;
        }
    }
}
