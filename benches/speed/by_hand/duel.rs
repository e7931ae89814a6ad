//! The chief against the wraith, of `duel.yaml`.

use std::hint::black_box;

use rand_chacha::ChaCha8Rng;

use super::{Score, die, play};

#[derive(Clone, Copy)]
struct Fighter {
    hp: i32,
    accuracy: i32,
    evasion: i32,
    dodge: i32,
    damage_bonus: i32,
    /// Against the other's weapon.
    resist: f64,
    soak: f64,
}

const CHIEF: Fighter = Fighter {
    hp: 105,
    accuracy: 4,
    evasion: 8,
    dodge: 10,
    damage_bonus: 5,
    resist: 1.0,
    soak: 0.0,
};
const WRAITH: Fighter = Fighter {
    hp: 75,
    accuracy: 5,
    evasion: 11,
    dodge: 14,
    damage_bonus: 2,
    resist: 0.9,
    soak: 1.0,
};

pub fn fights(seed: u64, count: u64) -> Score {
    play(seed, count, |stream, swings| {
        // A game's creatures are data, even where its rules are code.
        let (mut chief, mut wraith) = black_box((CHIEF, WRAITH));
        loop {
            *swings += 1;
            if swing(&chief, &mut wraith, stream) {
                return true;
            }
            *swings += 1;
            if swing(&wraith, &mut chief, stream) {
                return false;
            }
        }
    })
}

/// Whether it kills.
#[inline(always)]
fn swing(attacker: &Fighter, defender: &mut Fighter, stream: &mut ChaCha8Rng) -> bool {
    let face = die(stream, 20);
    let hits = face == 20 || (face != 1 && face + attacker.accuracy >= defender.evasion);
    if !hits || die(stream, 100) <= defender.dodge {
        return false;
    }
    let raw = (die(stream, 8) + attacker.damage_bonus) * if face == 20 { 2 } else { 1 };
    defender.hp -= ((f64::from(raw) * defender.resist - defender.soak + 1e-9) as i32).max(0);
    defender.hp <= 0
}
