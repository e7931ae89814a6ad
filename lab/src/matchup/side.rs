//! A side as a command line gives it: `knight,3xgoblin`.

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

pub(crate) fn invalid(why: impl Into<String>) -> MatchupError {
    MatchupError::Invalid(why.into())
}
