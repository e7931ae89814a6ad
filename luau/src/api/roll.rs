//! The text that a script's `roll` takes: one dice term and a constant.

use std::str::FromStr;

use fracas_ir::limits::{DICE_COUNT, DICE_SIDES};
use fracas_ir::{Dice, Die, FaceTest, Keep};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Roll {
    pub dice: Dice,
    pub constant: f64,
}

impl FromStr for Roll {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let roll = Reader(&text.trim().to_ascii_lowercase())
            .roll()
            .ok_or("`roll` takes one dice term and a constant, such as \"2d6+1\"")?;
        match roll.dice {
            Dice { count: Some(count), .. } if count > DICE_COUNT => {
                Err(format!("a roll has at most {DICE_COUNT} dice"))
            }
            Dice { die: Die::Sides(sides), .. } if !(1..=DICE_SIDES).contains(&sides) => {
                Err(format!("a die has from 1 to {DICE_SIDES} sides"))
            }
            Dice { die: Die::Sides(1), explode: true, .. } => {
                Err("a d1 would always explode".into())
            }
            _ => Ok(roll),
        }
    }
}

struct Reader<'a>(&'a str);

impl Reader<'_> {
    fn roll(&mut self) -> Option<Roll> {
        let mut dice = Dice { count: Some(self.number().unwrap_or(1)), ..Dice::default() };
        self.take("d").then_some(())?;
        dice.die = match () {
            () if self.take("%") => Die::Sides(100),
            () if self.take("f") => Die::Fate,
            () => Die::Sides(self.number()?),
        };
        if self.take("ro") {
            dice.reroll = Some(self.face_test().or_else(|| self.face().map(FaceTest::Exactly))?);
        }
        dice.explode = self.take("!");
        dice.keep = self.keep();
        if self.0.starts_with(['<', '>', '=']) {
            dice.successes = Some(self.face_test()?);
        }
        self.0 = self.0.trim_start();
        let sign = match () {
            () if self.0.is_empty() => return Some(Roll { dice, constant: 0.0 }),
            () if self.take("+") => 1.0,
            () if self.take("-") => -1.0,
            () => return None,
        };
        // "1d6+" .. -2 is the natural way to add a modifier, so the constant may have its own sign.
        let constant: f64 = self.0.trim_start().parse().ok()?;
        constant.is_finite().then_some(Roll { dice, constant: sign * constant })
    }

    fn keep(&mut self) -> Option<Keep> {
        let keep = match () {
            () if self.take("kh") => Keep::Highest,
            () if self.take("kl") => Keep::Lowest,
            () if self.take("dh") => Keep::DropHighest,
            () if self.take("dl") => Keep::DropLowest,
            () => return None,
        };
        Some(keep(self.number().unwrap_or(1)))
    }

    fn face_test(&mut self) -> Option<FaceTest> {
        Some(match () {
            () if self.take(">=") => FaceTest::AtLeast(self.face()?),
            () if self.take("<=") => FaceTest::AtMost(self.face()?),
            () if self.take(">") => FaceTest::AtLeast(self.face()?.saturating_add(1)),
            () if self.take("<") => FaceTest::AtMost(self.face()? - 1),
            () if self.take("=") => FaceTest::Exactly(self.face()?),
            () => return None,
        })
    }

    fn face(&mut self) -> Option<i32> {
        self.number().map(|face| i32::try_from(face).unwrap_or(i32::MAX))
    }

    fn number(&mut self) -> Option<u32> {
        let rest = self.0.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &self.0[..self.0.len() - rest.len()];
        self.0 = rest;
        (!digits.is_empty()).then(|| digits.parse().unwrap_or(u32::MAX))
    }

    fn take(&mut self, text: &str) -> bool {
        self.0.strip_prefix(text).map(|rest| self.0 = rest).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_every_suffix_and_a_signed_constant() {
        let dice = Dice {
            count: Some(4),
            die: Die::Sides(6),
            reroll: Some(FaceTest::Exactly(1)),
            explode: true,
            keep: Some(Keep::Highest(3)),
            successes: Some(FaceTest::AtLeast(5)),
        };
        assert_eq!(" 4D6ro1!kh3>4 + -2".parse(), Ok(Roll { dice, constant: -2.0 }));
    }

    #[test]
    fn refuses_what_is_not_one_term_within_the_limits() {
        for text in ["", "6", "d", "1d6+1d4", "1d6+", "1d6+inf", "1001d6", "d0", "d1!", "2d6>"] {
            assert!(text.parse::<Roll>().is_err(), "{text}");
        }
    }
}
