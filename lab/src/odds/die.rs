//! The ways one die can land, after its reroll and its explosions.

use fracas_ir::limits::EXPLOSIONS;
use fracas_ir::{Dice, Die};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Landing {
    /// With its explosions: what keeps and drops go by.
    pub worth: i32,
    /// After any reroll and before explosions: what bands test.
    pub face: i32,
    /// What it adds to the total if it is kept.
    pub score: i64,
    pub chance: f64,
}

/// The lowest and the highest face.
fn faces(die: Die) -> (i32, i32) {
    match die {
        Die::Sides(sides) => (1, sides as i32),
        Die::Fate => (-1, 1),
        Die::Computed => (1, 0),
    }
}

/// No fewer than [`landings`] gives, without listing them.
pub fn landing_count(dice: &Dice) -> u64 {
    let (lowest, top) = faces(dice.die);
    let chain = if dice.explode { u64::from(EXPLOSIONS) + 1 } else { 1 };
    (top - lowest + 1) as u64 * chain
}

/// Ascending by worth.
pub fn landings(dice: &Dice) -> Vec<Landing> {
    let (lowest, top) = faces(dice.die);
    let sides = f64::from(top - lowest + 1);
    let rerolled = |face| dice.reroll.is_some_and(|test| test.passes(face));
    let reroll_chance = (lowest..=top).filter(|&face| rerolled(face)).count() as f64 / sides;

    let mut landings = Vec::new();
    let mut land = |worth, face, chance| {
        let score = dice.successes.map_or(i64::from(worth), |test| i64::from(test.passes(worth)));
        landings.push(Landing { worth, face, score, chance });
    };
    for face in lowest..=top {
        let mut chance = (reroll_chance + if rerolled(face) { 0.0 } else { 1.0 }) / sides;
        if !(dice.explode && face == top && top > lowest) {
            land(face, face, chance);
            continue;
        }
        for explosion in 1..=EXPLOSIONS as i32 {
            chance /= sides;
            let highest_last = if explosion == EXPLOSIONS as i32 { top } else { top - 1 };
            (lowest..=highest_last).for_each(|last| land(top * explosion + last, top, chance));
        }
    }
    landings.sort_by_key(|landing| (landing.worth, landing.face));
    landings
}
