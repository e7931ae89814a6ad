//! How often an action or a trait may be used.

use crate::fields::Fields;
use crate::{Result, pattern};

#[derive(Clone, Copy, PartialEq)]
pub enum Usage {
    AtWill,
    /// On a d6 of at least this.
    Recharge(u8),
    Limited(u32),
}

impl Usage {
    /// From `usage`, or a name such as `Fire Breath (Recharge 5-6)`.
    pub fn read(name: &str, action: &Fields) -> Result<Self> {
        let Some(usage) = action.child("usage")? else {
            let stated = |found: Option<regex::Captures>| found?[1].parse::<u8>().ok();
            let recharge =
                stated(pattern!(r"(?i)\(recharge ([1-6])").captures(name)).map(Self::Recharge);
            let daily = stated(pattern!(r"(?i)\(([0-9]+)/day").captures(name))
                .map(|times| Self::Limited(times.into()));
            return Ok(recharge.or(daily).unwrap_or(Self::AtWill));
        };
        Ok(match (usage.number("min_value")?, usage.number("times")?) {
            (Some(least), _) => Self::Recharge(least as u8),
            _ if usage.text("type")? == Some("at will") => Self::AtWill,
            (None, times) => Self::Limited(times.unwrap_or(1.0) as u32),
        })
    }
}
