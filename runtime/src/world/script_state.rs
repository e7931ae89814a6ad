//! A script's `state`, as the zone keeps it between runs.

use std::cmp::Ordering;

use fracas_ir::limits::{STATE_BYTES, STATE_NESTING};

/// Plain data. A table's entries are in [`Data::key_order`].
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Data {
    Bool(bool),
    Number(f64),
    Text(#[serde(serialize_with = "as_byte_string")] Vec<u8>),
    Table(Vec<(Data, Data)>),
}

fn as_byte_string<S: serde::Serializer>(text: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(text)
}

impl Data {
    /// Whether a script could have left this as its `state`. Saves are checked by it.
    pub fn is_state(&self) -> bool {
        matches!(self, Self::Table(_)) && self.bytes(0).is_some_and(|bytes| bytes <= STATE_BYTES)
    }

    /// What it counts for, without what is inside it.
    pub fn own_bytes(&self) -> usize {
        match self {
            Self::Bool(_) => 1,
            Self::Text(text) => text.len().max(1),
            Self::Number(_) | Self::Table(_) => 8,
        }
    }

    /// `None` if no script could have made it.
    pub fn bytes(&self, depth: usize) -> Option<usize> {
        match self {
            Self::Number(number) if number.is_nan() => None,
            Self::Table(entries) => {
                let is_sound = depth < STATE_NESTING
                    && entries.iter().all(|(key, _)| !matches!(key, Self::Table(_)))
                    && entries.is_sorted_by(|a, b| a.0.key_order(&b.0).is_lt());
                let mut inside = entries.iter().flat_map(|(key, value)| [key, value]);
                let add = |sum, data: &Self| Some(sum + data.bytes(depth + 1)?);
                is_sound.then(|| inside.try_fold(self.own_bytes(), add))?
            }
            _ => Some(self.own_bytes()),
        }
    }

    /// Numbers, then strings, then booleans, as `pairs` goes.
    pub fn key_order(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Number(first), Self::Number(second)) => first.total_cmp(second),
            (Self::Text(first), Self::Text(second)) => first.cmp(second),
            (Self::Bool(first), Self::Bool(second)) => first.cmp(second),
            (Self::Number(_), _) | (_, Self::Bool(_)) => Ordering::Less,
            _ => Ordering::Greater,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn holding(value: Data) -> Data {
        Data::Table(vec![(Data::Number(1.0), value)])
    }

    #[test]
    fn a_save_holds_only_what_a_script_could_have_left() {
        let nested = |depth| (0..depth).fold(Data::Text(vec![0xff]), |inner, _| holding(inner));
        assert!(nested(STATE_NESTING).is_state());
        let entry = (Data::Bool(true), Data::Bool(true));
        for unsound in [
            Data::Bool(true),
            nested(STATE_NESTING + 1),
            holding(Data::Number(f64::NAN)),
            holding(Data::Text(vec![0; STATE_BYTES])),
            Data::Table(vec![entry.clone(), entry]),
            Data::Table(vec![(nested(1), Data::Bool(true))]),
        ] {
            assert!(!unsound.is_state());
        }
    }
}
