//! The text that a script's `roll` takes: one dice term and a constant.

use std::str::FromStr;

use fracas_ir::{Dice, Die};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Roll {
    pub dice: Dice,
    pub constant: f64,
}

impl FromStr for Roll {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let roll = read(text.trim())
            .ok_or("`roll` takes one dice term and a constant, such as \"2d6+1\"")?;
        roll.dice.check().map_err(|why| why.to_string())?;
        Ok(roll)
    }
}

fn read(text: &str) -> Option<Roll> {
    let (count, rest) = number(text);
    let size = rest.strip_prefix(['d', 'D'])?;
    let (die, rest) = match number(size) {
        (Some(sides), rest) => (Die::Sides(sides), rest),
        _ if size.starts_with('%') => (Die::Sides(100), &size[1..]),
        _ => (Die::Fate, size.strip_prefix(['f', 'F'])?),
    };
    let (dice, rest) =
        Dice { count: count.or(Some(1)), die, ..Dice::default() }.with_suffixes(rest);
    let (sign, constant) = match rest.trim_start().split_at_checked(1) {
        _ if rest.is_empty() => return Some(Roll { dice, constant: 0.0 }),
        Some(("+", constant)) => (1.0, constant),
        Some(("-", constant)) => (-1.0, constant),
        _ => return None,
    };
    // "1d6+" .. -2 is the natural way to add a modifier, so the constant may have its own sign.
    let constant: f64 = constant.trim_start().parse().ok()?;
    constant.is_finite().then_some(Roll { dice, constant: sign * constant })
}

/// The digits that `text` starts with, if any, and the rest.
fn number(text: &str) -> (Option<u32>, &str) {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &text[..text.len() - rest.len()];
    ((!digits.is_empty()).then(|| digits.parse().unwrap_or(u32::MAX)), rest)
}

#[cfg(test)]
mod tests {
    use fracas_ir::{FaceTest, Keep};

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
            ..Dice::default()
        };
        assert_eq!(" 4D6ro1!kh3>4 + -2".parse(), Ok(Roll { dice, constant: -2.0 }));
    }

    #[test]
    fn reads_dice_as_other_tables_write_them() {
        let roll: Roll = "4d6r<3xmin2max5k3cs>4-1".parse().unwrap();
        assert_eq!((&*roll.dice.suffixes(), roll.constant), ("r<=2xmin2max5kh3cs>=5", -1.0));
    }

    #[test]
    fn refuses_what_is_not_one_term_within_the_limits() {
        for text in [
            "", "6", "d", "1d6+1d4", "1d6+", "1d6+inf", "1001d6", "d0", "d1!", "2d6>", "d6r<7",
            "d6x>4",
        ] {
            assert!(text.parse::<Roll>().is_err(), "{text}");
        }
    }
}
