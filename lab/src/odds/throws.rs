//! The ways that a whole dice term can fall, as the runtime wants to be told them.

use std::collections::HashMap;
use std::sync::Arc;

use fracas_ir::{Dice, Die, Faces, Pack};
use fracas_runtime::probe::Term;

use super::effort::TooLarge;
use super::term::{BELOW_EVERY_FACE, HIGHEST, Terms};

/// One way for a draw to fall.
#[derive(Clone)]
pub struct Throw {
    pub total: i64,
    /// The tested faces that kept dice show.
    pub faces: Vec<i32>,
    pub chance: f64,
}

impl Throw {
    pub fn plain(total: i64, chance: f64) -> Self {
        Self { total, faces: Vec::new(), chance }
    }
}

/// Lists each term's throws once.
#[derive(Default)]
pub struct Throws {
    /// The most dice with each face that any band asks for.
    face_counts: HashMap<i32, u32>,
    terms: Terms,
    listed: HashMap<(Term, Vec<i32>), Arc<[Throw]>>,
}

impl Throws {
    pub fn new(pack: &Pack) -> Self {
        let mut throws = Self::default();
        let bands = pack.checks.iter().flat_map(|check| &check.bands);
        for Faces { face, count } in bands.filter_map(|band| band.faces) {
            let most = throws.face_counts.entry(face).or_default();
            *most = count.max(*most);
        }
        throws
    }

    pub fn of(&mut self, term: &Term, tested: &[i32]) -> Result<Arc<[Throw]>, TooLarge> {
        let mut faces = tested.to_vec();
        faces.sort_unstable();
        faces.dedup();
        let key = (*term, faces);
        if let Some(throws) = self.listed.get(&key) {
            return Ok(Arc::clone(throws));
        }
        let watch = |&face| Faces { face, count: *self.face_counts.get(&face).unwrap_or(&1) };
        let mut watched: Vec<_> = key.1.iter().map(watch).collect();
        // Every face is asked for where `$check.face` is read, which needs only the highest.
        if key.1.iter().copied().eq(term.lowest..=term.highest) {
            watched.retain(|faces| self.face_counts.contains_key(&faces.face));
            watched.push(HIGHEST);
        }
        let Term {
            count,
            lowest,
            highest,
            reroll,
            keeps_rerolling,
            explode,
            adds_dice,
            hold,
            keep,
            successes,
        } = *term;
        let die = if lowest < 0 { Die::Fate } else { Die::Sides(highest as u32) };
        let count = Some(count);
        let dice =
            Dice { count, die, reroll, keeps_rerolling, explode, adds_dice, hold, keep, successes };

        let mut throws = Vec::new();
        for (shown, totals) in self.terms.solve(dice, &watched)?.iter() {
            let mut faces = Vec::new();
            for (watch, &seen) in watched.iter().zip(shown).filter(|(_, seen)| **seen > 0) {
                let highest = seen as i32 - BELOW_EVERY_FACE;
                if *watch != HIGHEST {
                    faces.extend(std::iter::repeat_n(watch.face, seen as usize));
                } else if !faces.contains(&highest) {
                    faces.push(highest);
                }
            }
            let throw = |(total, chance)| Throw { total, faces: faces.clone(), chance };
            throws.extend(totals.iter().map(throw));
        }
        Ok(Arc::clone(self.listed.entry(key).or_insert(throws.into())))
    }
}
