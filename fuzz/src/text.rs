//! Mutates text a word or a phrase at a time.

use std::ops::Range;

use fastrand::Rng;

/// What readers of text tend to trip on.
const ODDITIES: &str = "0 1 2 -1 0.5 1e308 1e-320 1000 1000001 4294967296 9007199254740993 \
    99999999999999999999 é 力 😀 \u{feff} \u{1b} \u{85} \u{2028} \r \r\n \n \t \0 \\ \" '";

pub struct Phrases {
    samples: Vec<String>,
    words: Vec<String>,
}

impl Phrases {
    /// Borrows from the samples, and from a vocabulary that is split at spaces.
    pub fn new(samples: Vec<String>, vocabulary: &str) -> Self {
        let words = vocabulary.split(' ').chain(ODDITIES.split(' ')).map(str::to_owned).collect();
        Self { samples, words }
    }

    pub fn mutate(&self, text: &mut String, rng: &mut Rng) {
        let place = phrase(text, rng);
        let new = match rng.u8(..16) {
            0 => String::new(),
            1 => text[place.clone()].repeat(1 << rng.u8(1..9)),
            2..=4 => text[phrase(text, rng)].to_owned(),
            5..=9 => self.words[rng.usize(..self.words.len())].clone(),
            _ => {
                let sample = &self.samples[rng.usize(..self.samples.len())];
                let is_whole = sample.len() < 300 && rng.bool();
                if is_whole { format!(" {sample} ") } else { sample[phrase(sample, rng)].into() }
            }
        };
        text.replace_range(if rng.bool() { place } else { place.end..place.end }, &new);
    }

    /// As a libFuzzer mutator, which leaves a share of the work to libFuzzer's own.
    pub fn mutator(&self, buffer: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
        let rng = &mut Rng::with_seed(seed.into());
        if rng.u8(..4) == 0 {
            return libfuzzer_sys::fuzzer_mutate(buffer, size, max_size);
        }
        let mut text = String::from_utf8_lossy(&buffer[..size]).into_owned();
        self.mutate(&mut text, rng);
        crate::deliver(text.as_bytes(), buffer, max_size)
    }
}

/// A few words and marks in a row, most often one.
fn phrase(text: &str, rng: &mut Rng) -> Range<usize> {
    let is_word = |c: char| c.is_alphabetic() || c == '_';
    let somewhere = text.floor_char_boundary(rng.usize(..=text.len()));
    let start = text[..somewhere].trim_end_matches(is_word).len();
    let mut rest = &text[start..];
    for _ in 0..if rng.bool() { 1 } else { rng.u8(..12) } {
        let after_word = rest.trim_start_matches(is_word);
        let is_mark = after_word.len() == rest.len();
        rest = if is_mark { &rest[rest.ceil_char_boundary(1)..] } else { after_word };
    }
    start..text.len() - rest.len()
}
