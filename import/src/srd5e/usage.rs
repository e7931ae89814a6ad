//! How often an action or a trait may be used.

use super::Monster;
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
    /// From a name such as `Fire Breath (Recharge 5-6)`, or else from `usage`.
    pub fn read(name: &str, action: &Fields) -> Result<Self> {
        Ok(Self::in_name(name).or(Self::in_data(action)?).unwrap_or(Self::AtWill))
    }

    fn in_name(name: &str) -> Option<Self> {
        let stated = |found: Option<regex::Captures>| found?[1].parse::<u8>().ok();
        let recharge = stated(pattern!(r"(?i)\(recharge ([1-6])").captures(name));
        let daily = stated(pattern!(r"(?i)\(([0-9]+)/day").captures(name));
        let after_rest = pattern!(r"(?i)\(recharges after").is_match(name).then_some(1);
        recharge.map(Self::Recharge).or(daily.or(after_rest).map(|it| Self::Limited(it.into())))
    }

    fn in_data(action: &Fields) -> Result<Option<Self>> {
        let Some(usage) = action.child("usage")? else { return Ok(None) };
        Ok(Some(match (usage.number("min_value")?, usage.number("times")?) {
            (Some(least), _) => Self::Recharge(least as u8),
            _ if usage.text("type")? == Some("at will") => Self::AtWill,
            (None, times) => Self::Limited(times.unwrap_or(1.0) as u32),
        }))
    }

    fn describe(self) -> String {
        match self {
            Self::AtWill => "at will".to_owned(),
            Self::Recharge(least) => format!("recharge {least}"),
            Self::Limited(times) => format!("{times} a day"),
        }
    }
}

impl Monster<'_> {
    /// Says so if the name and the data disagree.
    pub(super) fn usage(&mut self, name: &str, action: &Fields) -> Result<Usage> {
        let usage = Usage::read(name, action)?;
        let in_data = Usage::in_data(action)?.unwrap_or(usage);
        self.prefer_text(name, "the uses", &in_data.describe(), &usage.describe());
        Ok(usage)
    }
}
