//! Dice as stat blocks write them.

use serde_json::Value;

use crate::fields::as_text;
use crate::pattern;

#[derive(Clone, Debug, PartialEq)]
pub struct Dice {
    /// Spaced as a pack would have it: `2d6 + 5`.
    pub text: String,
    pub mean: f64,
}

impl Dice {
    /// Dice and numbers, added and subtracted.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.to_lowercase().replace(['−', '–'], "-").replace('-', "+-");
        let mut dice = Self { text: String::new(), mean: 0.0 };
        for term in text.split('+') {
            let parts =
                pattern!(r"^\s*(-?)\s*(?:([0-9]{1,3})?\s*d\s*([1-9][0-9]{0,5})|([0-9]{1,9}))\s*$")
                    .captures(term)?;
            let part =
                |index| parts.get(index).and_then(|digits| digits.as_str().parse::<f64>().ok());
            let (text, mean) = match (part(2).unwrap_or(1.0), part(3), part(4)) {
                (count, Some(sides), _) => {
                    (format!("{count}d{sides}"), count * (sides + 1.0) / 2.0)
                }
                (_, _, flat) => (flat?.to_string(), flat?),
            };
            let negative = &parts[1] == "-";
            if !dice.text.is_empty() {
                dice.text += if negative { " - " } else { " + " };
            }
            dice.text += &text;
            dice.mean += if negative { -mean } else { mean };
        }
        Some(dice)
    }

    pub fn from_json(value: &Value) -> Option<Self> {
        Self::parse(&as_text(value))
    }

    pub fn to_json(&self) -> Value {
        self.text.parse::<u64>().map_or_else(|_| self.text.as_str().into(), Value::from)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spacing_and_case_do_not_matter() {
        let cases = [
            ("2d6+5", "2d6 + 5", 12.0),
            (" 2D6 +  5", "2d6 + 5", 12.0),
            ("d4−1", "1d4 - 1", 1.5),
            ("1", "1", 1.0),
        ];
        for (written, text, mean) in cases {
            assert_eq!(Dice::parse(written), Some(Dice { text: text.into(), mean }));
        }
    }

    #[test]
    fn anything_else_is_refused() {
        for written in ["", "2d", "2d6+", "-1", "2d0", "5000d6", "2d6 fire"] {
            assert_eq!(Dice::parse(written), None, "{written}");
        }
    }
}
