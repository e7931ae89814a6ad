//! The duel of `duel.yaml`, written directly in Rust: the floor for an interpreter.
//!
//! It draws from the same streams in the same way, so it plays the very same fights, and the
//! benchmark checks that it does.

use std::hint::black_box;

use fracas_lab::matchup::fight_seed;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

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

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score {
    pub chief_wins: u64,
    pub swings: u64,
}

pub fn duels(seed: u64, count: u64) -> Score {
    let mut score = Score::default();
    for index in 0..count {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&fight_seed(seed, index).to_le_bytes());
        let mut stream = ChaCha8Rng::from_seed(key);
        // A game's creatures are data, even where its rules are code.
        let (mut chief, mut wraith) = black_box((CHIEF, WRAITH));
        loop {
            score.swings += 1;
            if swing(&chief, &mut wraith, &mut stream) {
                score.chief_wins += 1;
                break;
            }
            score.swings += 1;
            if swing(&wraith, &mut chief, &mut stream) {
                break;
            }
        }
    }
    score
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

#[inline(always)]
fn die(stream: &mut ChaCha8Rng, sides: u32) -> i32 {
    loop {
        let product = u64::from(stream.next_u32()) * u64::from(sides);
        if product as u32 >= sides.wrapping_neg() % sides {
            return (product >> 32) as i32 + 1;
        }
    }
}
