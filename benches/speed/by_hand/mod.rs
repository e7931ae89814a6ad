//! Fights written directly in Rust: the floor for an interpreter.
//!
//! They draw from the same streams in the same way, so they are the very same fights, and the
//! benchmark checks that they are.

pub mod duel;
pub mod tabletop;

use fracas_lab::matchup::fight_seed;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score {
    /// Of side A.
    pub wins: u64,
    pub swings: u64,
}

/// Plays so many fights, each of which counts its swings and says whether side A won.
#[inline(always)]
fn play(seed: u64, fights: u64, fight: impl Fn(&mut ChaCha8Rng, &mut u64) -> bool) -> Score {
    let mut score = Score::default();
    for index in 0..fights {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&fight_seed(seed, index).to_le_bytes());
        score.wins += u64::from(fight(&mut ChaCha8Rng::from_seed(key), &mut score.swings));
    }
    score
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
