//! Probabilities of consecutive whole numbers.
//!
//! Nothing here subtracts, so a tail of 1e-200 is as accurate as the middle.

/// Rarer totals are dropped: subnormal numbers are slow, and soon round to 0 anyway.
pub const RAREST: f64 = 1e-300;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Weights {
    lowest: i64,
    chances: Vec<f64>,
}

impl Weights {
    pub fn certain(total: i64) -> Self {
        Self { lowest: total, chances: vec![1.0] }
    }

    pub fn new(lowest: i64, chances: Vec<f64>) -> Self {
        Self { lowest, chances }
    }

    pub fn width(&self) -> u64 {
        self.chances.len() as u64
    }

    /// The totals that can occur, ascending.
    pub fn iter(&self) -> impl Iterator<Item = (i64, f64)> {
        (self.lowest..).zip(self.chances.iter().copied()).filter(|&(_, chance)| chance > 0.0)
    }

    /// Adds in `other`, moved up by `shift` and scaled by `factor`.
    pub fn add(&mut self, other: &Self, shift: i64, factor: f64) {
        if other.chances.is_empty() || factor < RAREST {
            return;
        }
        let span = self.span(other.lowest + shift, other.chances.len());
        for (sum, chance) in span.iter_mut().zip(&other.chances) {
            *sum += chance * factor;
        }
    }

    /// As [`add`](Self::add) for each of `length` shifts from `shift` on, in time that does not
    /// depend on `length`.
    pub fn add_run(&mut self, other: &Self, shift: i64, length: usize, factor: f64) {
        if length <= 4 || other.chances.is_empty() {
            (0..length as i64).for_each(|step| self.add(other, shift + step, factor));
            return;
        }
        // Any window of `length` is the end of one block and the start of the next.
        let span = self.span(other.lowest + shift, other.chances.len() + length - 1);
        for (block, sums) in other.chances.chunks(length).zip((0..).step_by(length)) {
            let (starts, ends) = span[sums..].split_at_mut(length);
            let mut running = 0.0;
            for (at, sum) in starts.iter_mut().enumerate() {
                running += block.get(at).unwrap_or(&0.0);
                *sum += running * factor;
            }
            running = 0.0;
            for (sum, chance) in ends.iter_mut().zip(&block[1..]).rev() {
                running += chance;
                *sum += running * factor;
            }
        }
    }

    pub fn scale(&mut self, factor: f64) {
        self.chances.iter_mut().for_each(|chance| *chance *= factor);
        self.trim();
    }

    pub fn trim(&mut self) {
        let end = self.chances.iter().rposition(|&chance| chance >= RAREST).map_or(0, |at| at + 1);
        self.chances.truncate(end);
        let start = self.chances.iter().position(|&chance| chance >= RAREST).unwrap_or(0);
        self.chances.drain(..start);
        self.lowest += start as i64;
    }

    /// The chances of `length` totals from `lowest` on, growing to hold them.
    fn span(&mut self, lowest: i64, length: usize) -> &mut [f64] {
        if self.chances.is_empty() {
            self.lowest = lowest;
        } else if lowest < self.lowest {
            // Doubling keeps a long descent, one total at a time, from being quadratic.
            let room = ((self.lowest - lowest) as usize).max(self.chances.len());
            self.chances.splice(..0, std::iter::repeat_n(0.0, room));
            self.lowest -= room as i64;
        }
        let start = (lowest - self.lowest) as usize;
        if self.chances.len() < start + length {
            self.chances.resize(start + length, 0.0);
        }
        &mut self.chances[start..start + length]
    }
}
