//! The ways that a whole dice term can fall, as the runtime wants to be told them.

use std::collections::HashMap;
use std::sync::Arc;

use fracas_ir::{Dice, Die, Faces, Pack};
use fracas_runtime::probe::Term;

use super::effort::TooLarge;
use super::term::Terms;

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
        let watched: Vec<_> = key.1.iter().map(watch).collect();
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
            let showing = |(&face, &dice)| std::iter::repeat_n(face, dice as usize);
            let faces: Vec<_> = key.1.iter().zip(shown).flat_map(showing).collect();
            let throw = |(total, chance)| Throw { total, faces: faces.clone(), chance };
            throws.extend(totals.iter().map(throw));
        }
        Ok(Arc::clone(self.listed.entry(key).or_insert(throws.into())))
    }
}
