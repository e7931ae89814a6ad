//! The ways one die can land, after its rerolls and its explosions.

use fracas_ir::Dice;
use fracas_ir::limits::{EXPLOSIONS, REROLLS};

use super::weights::RAREST;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Landing {
    /// With its explosions, `min` and `max`: what keeps and drops go by.
    pub worth: i32,
    /// After rerolls and before the rest: what bands test.
    pub face: i32,
    /// Under `x`, how many dice showed the top face before this one did not add another.
    pub tops: u32,
    /// What it adds to the total if it is kept, with those dice.
    pub score: i64,
    pub chance: f64,
}

impl Landing {
    /// Of a die that shows `face` and comes to `sum` with its explosions.
    pub fn new(dice: &Dice, face: i32, sum: i32, chance: f64) -> Self {
        let worth = dice.hold.apply(sum);
        let score = dice.successes.map_or(i64::from(worth), |test| i64::from(test.passes(worth)));
        Self { worth, face, tops: 0, score, chance }
    }
}

/// The lowest and the highest face.
pub fn faces(dice: &Dice) -> (i32, i32) {
    dice.faces().unwrap_or((1, 0))
}

/// No fewer than [`landings`] gives, without listing them.
pub fn landing_count(dice: &Dice) -> u64 {
    let (lowest, top) = faces(dice);
    let chain = if dice.explode || dice.adds_dice { u64::from(EXPLOSIONS) + 1 } else { 1 };
    (top - lowest + 1) as u64 * chain
}

/// The chance that a die shows each face once its rerolls are over, lowest first.
pub fn first_faces(dice: &Dice) -> impl Iterator<Item = (i32, f64)> {
    let (lowest, top) = faces(dice);
    let sides = f64::from(top - lowest + 1);
    let rerolled = |face| dice.reroll.is_some_and(|test| test.passes(face));
    let reroll_chance = (lowest..=top).filter(|&face| rerolled(face)).count() as f64 / sides;
    // How many draws there are on average, and the chance of the last, which stands whatever it is.
    let (mut draws, mut last) = (1.0, 1.0);
    for _ in 0..if dice.keeps_rerolling { REROLLS } else { 1 } {
        last *= reroll_chance;
        draws += last;
    }
    (lowest..=top).map(move |face| (face, if rerolled(face) { last } else { draws } / sides))
}

/// Ascending by worth, and then by face; under `x`, by `tops` first.
pub fn landings(dice: &Dice) -> Vec<Landing> {
    let (lowest, top) = faces(dice);
    let sides = f64::from(top - lowest + 1);
    let mut landings = Vec::new();
    for (face, mut chance) in first_faces(dice).filter(|&(_, chance)| chance >= RAREST) {
        let first = Landing::new(dice, face, face, chance);
        if !((dice.explode || dice.adds_dice) && face == top && top > lowest) {
            landings.push(first);
            continue;
        }
        for tops in 1..=EXPLOSIONS {
            chance /= sides;
            let highest_last = if tops == EXPLOSIONS { top } else { top - 1 };
            landings.extend((lowest..=highest_last).map(|last| {
                if dice.explode {
                    return Landing::new(dice, top, top * tops as i32 + last, chance);
                }
                let added = Landing::new(dice, last, last, chance);
                Landing { tops, score: first.score * i64::from(tops) + added.score, ..added }
            }));
        }
    }
    landings.sort_by_key(|landing| (landing.tops, landing.worth, landing.face));
    landings
}
