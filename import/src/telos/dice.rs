//! Dice, in the few forms that telosMUD reads.

use crate::fields::Fields;
use crate::{Result, pattern};

/// It holds both the count and the size to this.
pub const MOST_DICE: f64 = 500.0;

pub fn plain(count: f64, size: f64) -> Option<String> {
    (count >= 1.0 && size >= 1.0)
        .then(|| format!("{}d{}", count.min(MOST_DICE), size.min(MOST_DICE)))
}

fn written(holder: &Fields, key: &str) -> Result<String> {
    Ok(holder.required_text(key)?.to_lowercase())
}

fn whole(digits: &str) -> f64 {
    digits.parse().unwrap_or(1.0)
}

/// The count and size of the `dice` of an op or an attack.
pub fn count_and_size(holder: &Fields) -> Result<(f64, f64)> {
    let text = written(holder, "dice")?;
    let found = pattern!(r"^([0-9]*)d0*([1-9][0-9]*)$").captures(&text);
    let found =
        found.ok_or_else(|| holder.error("`dice` should be like 2d6, with nothing added"))?;
    Ok((whole(&found[1]), whole(&found[2])))
}

/// The roll of a check, which may also keep or count its dice.
pub fn of_check(check: &Fields, key: &str) -> Result<String> {
    let text = written(check, key)?;
    let forms = pattern!(r"^([0-9]*) *d *(?:f|0*([1-9][0-9]*) *(?:(k[hl]|>=?) *(-?[0-9]*))?)$");
    let wrong = || check.error(format!("`{key}` should be like 2d6, 2d20kh1, 5d10>=8 or 4dF"));
    let found = forms.captures(&text).ok_or_else(wrong)?;
    let count = whole(&found[1]).min(MOST_DICE);
    let size = found.get(2).map(|size| whole(size.as_str()));
    let Some(dice) = plain(count, size.unwrap_or(3.0)) else { return Ok("0".to_owned()) };
    Ok(match (size, found.get(3).map(|suffix| suffix.as_str())) {
        (None, _) => format!("{count}dF"),
        (_, None) => dice,
        (_, Some(keep @ ("kh" | "kl"))) => format!("{dice}{keep}{}", whole(&found[4]).min(count)),
        (_, Some(test)) => format!("{dice}{test}{}", found[4].parse::<u32>().map_err(|_| wrong())?),
    })
}
