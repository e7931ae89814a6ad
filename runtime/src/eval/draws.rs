//! The one seam that all randomness goes through.
//!
//! The mapping from stream to draw is fixed for ever, since replays rest on it; docs/engine.md gives it.

use fracas_ir::{Dice, limits};
use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};
use smallvec::SmallVec;

use super::{Oracle, Term};
use crate::link::EVERY_FACE;

pub(crate) struct Draws {
    stream: ChaCha8Rng,
    pub oracle: Option<Box<dyn Oracle>>,
    /// The kept faces of the checks being rolled, innermost last.
    pub kept: Vec<i32>,
    /// By [`die`](Self::die), so that rerolls and explosions can be paid for.
    pub dice_drawn: u64,
}

/// A place in the random stream.
#[derive(Clone, Copy, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct StreamPosition {
    seed: u64,
    word: u64,
}

impl Draws {
    pub fn new(seed: u64) -> Self {
        Self { stream: stream(seed), oracle: None, kept: Vec::new(), dice_drawn: 0 }
    }

    pub fn reseed(&mut self, seed: u64) {
        self.stream = stream(seed);
    }

    /// Goes to where another's stream is.
    pub fn follow(&mut self, other: &Self) {
        self.stream.clone_from(&other.stream);
    }

    pub fn position(&self) -> StreamPosition {
        let [a, b, c, d, e, f, g, h, ..] = self.stream.get_seed();
        StreamPosition {
            seed: u64::from_le_bytes([a, b, c, d, e, f, g, h]),
            word: self.stream.get_word_pos() as u64,
        }
    }

    pub fn seek(&mut self, position: StreamPosition) {
        self.reseed(position.seed);
        self.stream.set_word_pos(position.word.into());
    }

    /// From 0 up to but not including `bound`, without bias: the high half of a word times the bound,
    /// drawn again if the low half falls in the part that would favour some results.
    #[inline(always)]
    fn below(&mut self, bound: u32) -> u32 {
        let mut product = u64::from(self.stream.next_u32()) * u64::from(bound);
        if (product as u32) < bound {
            product = self.unbiased(product, bound);
        }
        (product >> 32) as u32
    }

    #[cold]
    #[inline(never)]
    fn unbiased(&mut self, mut product: u64, bound: u32) -> u64 {
        while (product as u32) < bound.wrapping_neg() % bound {
            product = u64::from(self.stream.next_u32()) * u64::from(bound);
        }
        product
    }

    /// The same, on two words with the low one first.
    fn below_wide(&mut self, bound: u64) -> u64 {
        loop {
            let word = u64::from(self.stream.next_u32()) | u64::from(self.stream.next_u32()) << 32;
            let product = u128::from(word) * u128::from(bound);
            if product as u64 >= bound.wrapping_neg() % bound {
                return (product >> 64) as u64;
            }
        }
    }

    /// A whole number with both ends included, which are no further from 0 than 2^62.
    pub fn die(&mut self, lowest: i64, highest: i64) -> i64 {
        if highest <= lowest {
            return lowest;
        }
        self.dice_drawn += 1;
        if let Some(face) = self.oracle.as_mut().and_then(|oracle| oracle.die(lowest, highest)) {
            return face;
        }
        let faces = highest.abs_diff(lowest) + 1;
        match u32::try_from(faces) {
            Ok(faces) => lowest + i64::from(self.below(faces)),
            Err(_) => lowest + self.below_wide(faces) as i64,
        }
    }

    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        if probability <= 0.0 || probability >= 1.0 {
            return probability >= 1.0;
        }
        let decided = self.oracle.as_mut().and_then(|oracle| oracle.chance(probability));
        decided.unwrap_or_else(|| f64::from(self.stream.next_u32()) < probability * 4_294_967_296.0)
    }

    /// One of several by whole weights: one draw from 1 to their sum. `None` if that is 0.
    pub fn pick(&mut self, weights: &[u64]) -> Option<usize> {
        let sum = weights.iter().fold(0u64, |sum, weight| sum.saturating_add(*weight));
        let mut left = self.die(1, sum.min(1 << 62) as i64) as u64;
        weights.iter().position(|&weight| {
            left = left.saturating_sub(weight);
            left == 0
        })
    }

    /// Brings up to `count` to the front, each drawn as `range(1, n)` from those left, which keep their order.
    pub fn put_in_order<T>(&mut self, things: &mut [T], count: usize) {
        for next in 0..count.min(things.len()) {
            let drawn = self.die(1, (things.len() - next) as i64) as usize;
            things[next..next + drawn].rotate_right(1);
        }
    }

    /// At least one roll of `NdS`, with no suffix, one die or more and two sides or more. With `tested`, its faces go to `kept`.
    #[inline(always)]
    pub fn plain_term(
        &mut self,
        count: u32,
        sides: u32,
        times: u32,
        tested: Option<&[i32]>,
    ) -> i64 {
        if self.oracle.is_some() {
            return self.plain_term_by_oracle(count, sides, times, tested);
        }
        self.sum_of(count * times, sides, tested.is_some())
    }

    /// At least one die, from the stream.
    #[inline(always)]
    pub fn sum_of(&mut self, count: u32, sides: u32, keeps_faces: bool) -> i64 {
        let mut sum = self.throw(sides, keeps_faces);
        if count > 1 {
            sum += self.throw(sides, keeps_faces);
            if count > 2 {
                sum += self.sum_of_more(count - 2, sides, keeps_faces);
            }
        }
        sum
    }

    /// A loop in every caller would take their registers.
    #[cold]
    #[inline(never)]
    fn sum_of_more(&mut self, count: u32, sides: u32, keeps_faces: bool) -> i64 {
        (0..count).map(|_| self.throw(sides, keeps_faces)).sum()
    }

    #[inline(always)]
    fn throw(&mut self, sides: u32, keeps_faces: bool) -> i64 {
        let face = self.below(sides) + 1;
        if keeps_faces {
            self.kept.push(face as i32);
        }
        i64::from(face)
    }

    #[cold]
    fn plain_term_by_oracle(
        &mut self,
        count: u32,
        sides: u32,
        times: u32,
        tested: Option<&[i32]>,
    ) -> i64 {
        self.term_times(&Term::new(&Dice::default(), count, 1, sides as i32), times, tested)
    }

    /// What [`term`](Self::term) gives for a die that is kept from either end, where there is no oracle.
    #[inline]
    pub fn one_of(&mut self, count: u32, sides: u32, is_highest: bool) -> u32 {
        let first = self.below(sides);
        let faces = (1..count).map(|_| self.below(sides));
        1 + faces.fold(first, |kept, face| if is_highest { kept.max(face) } else { kept.min(face) })
    }

    /// Whether enough of the dice kept from `first` on show a face.
    #[inline(always)]
    pub fn shows(&self, first: usize, wanted: fracas_ir::Faces) -> bool {
        let (mut missing, mut next) = (wanted.count, first);
        // Stopping early also keeps this from being vectorised, which would slow it for the usual one die.
        while missing > 0 {
            let Some(&face) = self.kept.get(next) else { return false };
            missing -= u32::from(face == wanted.face);
            next += 1;
        }
        true
    }

    /// The highest of the faces kept from `first` on, or 0.
    pub fn highest_face(&self, first: usize) -> i32 {
        match *self.kept.get(first..).unwrap_or_default() {
            [only] => only,
            ref faces => highest(faces),
        }
    }

    /// The sum of so many rolls of a term.
    pub fn term_times(&mut self, term: &Term, times: u32, tested: Option<&[i32]>) -> i64 {
        // Where no die depends on another they are one larger term, which exact odds solve at once.
        let count = term.count * times;
        if term.keep.is_none() && count <= fracas_ir::limits::DICE_COUNT {
            return self.term(&Term { count, ..*term }, tested);
        }
        (0..times).map(|_| self.term(term, tested)).sum()
    }

    /// Any dice term. With `tested`, the faces of its kept dice go to `kept`.
    pub fn term(&mut self, term: &Term, tested: Option<&[i32]>) -> i64 {
        if let Some(oracle) = &mut self.oracle
            && term.highest > term.lowest
        {
            let before = self.kept.len();
            let every_face: Vec<i32>;
            let faces = match tested.unwrap_or_default() {
                [EVERY_FACE] => {
                    every_face = (term.lowest..=term.highest).collect();
                    &every_face
                }
                faces => faces,
            };
            if let Some(total) = oracle.term(term, faces, &mut self.kept) {
                if tested.is_none() {
                    self.kept.truncate(before);
                }
                return total;
            }
        }
        let (mut total, record) = (0, tested.is_some());
        let Some(keep) = term.keep else {
            for _ in 0..term.count {
                self.one_die(term, |draws, face, worth| {
                    total += draws.count_die(term, face, worth, record)
                });
            }
            return total;
        };
        let mut dice = SmallVec::<[Rolled; 16]>::new();
        for _ in 0..term.count {
            self.one_die(term, |_, face, worth| {
                dice.push(Rolled { face, worth, place: dice.len() as u32 })
            });
        }
        let is_bounded = !term.hold.is_open();
        dice.sort_unstable_by_key(|die| {
            (die.worth, if is_bounded { die.face } else { 0 }, die.place)
        });
        let ranks = keep.ranks(dice.len() as u32);
        let kept = &mut dice[ranks.start as usize..ranks.end as usize];
        kept.sort_unstable_by_key(|die| die.place);
        kept.iter().map(|die| self.count_die(term, die.face, die.worth, record)).sum()
    }

    /// Tells `landed` the face and the worth of one die, and then of each that it adds.
    #[inline]
    fn one_die(&mut self, term: &Term, mut landed: impl FnMut(&mut Self, i32, i32)) {
        let draw = |draws: &mut Self| draws.die(term.lowest.into(), term.highest.into()) as i32;
        let mut face = draw(self);
        let mut rerolls = if term.keeps_rerolling { limits::REROLLS } else { 1 };
        while rerolls > 0 && term.reroll.is_some_and(|test| test.passes(face)) {
            (face, rerolls) = (draw(self), rerolls - 1);
        }
        let (mut worth, mut last) = (face, face);
        for _ in 0..limits::EXPLOSIONS {
            if last != term.highest || !(term.explode || term.adds_dice) {
                break;
            }
            last = draw(self);
            if term.adds_dice {
                landed(self, face, term.hold.apply(worth));
                (face, worth) = (last, 0);
            }
            worth += last;
        }
        landed(self, face, term.hold.apply(worth));
    }

    fn count_die(&mut self, term: &Term, face: i32, worth: i32, record: bool) -> i64 {
        if record {
            self.kept.push(face);
        }
        term.successes.map_or(worth.into(), |test| test.passes(worth).into())
    }
}

#[derive(Clone, Copy)]
struct Rolled {
    /// After rerolls, before explosions, `min` and `max`.
    face: i32,
    worth: i32,
    place: u32,
}

#[inline(never)]
fn highest(faces: &[i32]) -> i32 {
    faces.iter().copied().max().unwrap_or(0)
}

fn stream(seed: u64) -> ChaCha8Rng {
    let mut key = [0; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    ChaCha8Rng::from_seed(key)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first words of ChaCha8 under an all-zero key and nonce, from its published test vectors.
    const WORDS: [u32; 4] = [0x2fef_003e, 0xd640_5f89, 0xe8b8_5b7f, 0xa1a5_091f];

    #[test]
    fn a_die_is_the_high_half_of_a_word_times_its_sides() {
        let mut draws = Draws::new(0);
        for word in WORDS {
            assert_eq!(draws.die(1, 1000), ((i64::from(word) * 1000) >> 32) + 1);
        }
    }

    #[test]
    fn a_chance_compares_one_word() {
        let mut draws = Draws::new(0);
        assert_eq!([0.19, 0.83, 0.91, 0.63].map(|p| draws.chance(p)), [true, false, true, false]);
    }

    #[test]
    fn what_is_certain_draws_nothing() {
        let mut draws = Draws::new(0);
        assert_eq!((draws.die(4, 4), draws.chance(0.0), draws.chance(1.0)), (4, false, true));
        assert_eq!((draws.pick(&[0, 1]), draws.pick(&[0, 0])), (Some(1), None));
        assert_eq!(draws.position().word, 0);
    }

    #[test]
    fn a_position_picks_the_stream_up_where_it_was() {
        let mut draws = Draws::new(7);
        for _ in 0..100 {
            draws.die(1, 1 << 40);
            let mut twin = Draws::new(0);
            twin.seek(draws.position());
            assert_eq!(twin.die(1, 1_000_000), draws.die(1, 1_000_000));
        }
    }
}
