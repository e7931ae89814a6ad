//! What a command line says of a matchup: `knight,3xgoblin` and `goblin.strength=12`.

use std::str::FromStr;

use super::MatchupError;

const FIGHTERS_ON_A_SIDE: usize = 1_000;

/// Creatures joined by commas, with counts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Side {
    /// As it was written, less its spaces.
    pub name: String,
    /// One for each fighter; never empty.
    pub creatures: Vec<String>,
}

impl FromStr for Side {
    type Err = MatchupError;

    fn from_str(text: &str) -> Result<Self, MatchupError> {
        let (mut parts, mut creatures) = (Vec::new(), Vec::new());
        for part in text.split(',').map(str::trim).filter(|part| !part.is_empty()) {
            let (count, creature) = counted(part)?;
            if count > FIGHTERS_ON_A_SIDE - creatures.len() {
                return Err(invalid(format!("a side has at most {FIGHTERS_ON_A_SIDE} fighters")));
            }
            creatures.extend(std::iter::repeat_n(creature.to_owned(), count));
            parts.push(part.split_whitespace().collect::<String>());
        }
        if creatures.is_empty() {
            return Err(invalid("a side needs a creature, as in `knight` or `knight,3xgoblin`"));
        }
        Ok(Self { name: parts.join(","), creatures })
    }
}

/// No name starts with a digit, so digits in front are always a count.
fn counted(part: &str) -> Result<(usize, &str), MatchupError> {
    let rest = part.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let digits = &part[..part.len() - rest.len()];
    if digits.is_empty() {
        return Ok((1, part));
    }
    match (digits.parse(), rest.trim_start().strip_prefix(['x', 'X', '×']).map(str::trim_start)) {
        (_, None | Some("")) => {
            Err(invalid(format!("write `{part}` as a count such as `3xgoblin`")))
        }
        (Ok(0), _) => Err(invalid(format!("`{part}` is nobody; a count is at least 1"))),
        (count, Some(creature)) => Ok((count.unwrap_or(usize::MAX), creature)),
    }
}

/// `creature.attribute=N`: a base replaced in every fighter of that creature.
#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    pub creature: String,
    pub attribute: String,
    pub value: f64,
}

impl FromStr for Setting {
    type Err = MatchupError;

    fn from_str(text: &str) -> Result<Self, MatchupError> {
        let (creature, attribute, value) = split_setting(text)
            .ok_or_else(|| invalid("write creature.attribute=N, as in `goblin.strength=12`"))?;
        Ok(Self { creature, attribute, value: number(value)? })
    }
}

/// The creature, the attribute, and what follows the `=`.
pub(crate) fn split_setting(text: &str) -> Option<(String, String, &str)> {
    let (subject, value) = text.split_once('=')?;
    let (creature, attribute) = subject.split_once('.')?;
    Some((creature.trim().to_owned(), attribute.trim().to_owned(), value))
}

/// As a formula would read it, so `25%` is 0.25.
pub(crate) fn number(text: &str) -> Result<f64, MatchupError> {
    let text = text.trim();
    let (digits, divisor) = text.strip_suffix('%').map_or((text, 1.0), |digits| (digits, 100.0));
    let value = digits.parse::<f64>().ok().filter(|value| value.is_finite());
    Ok(value.ok_or_else(|| invalid(format!("`{text}` is not a number")))? / divisor)
}

pub(crate) fn invalid(why: impl Into<String>) -> MatchupError {
    MatchupError::Invalid(why.into())
}
