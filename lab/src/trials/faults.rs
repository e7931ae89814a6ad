//! The faults of fights under many conditions.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use crate::sim::{Faults, KINDS_OF_FAULT};

/// By where and what. As in a [`Tally`](crate::sim::Tally), the first few in order of text are kept.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FaultLog(pub BTreeMap<String, Fault>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    pub count: u64,
    #[serde(flatten)]
    pub place: Place,
    /// The index of the first fight there that had one.
    pub first_fight: u64,
}

/// One of the conditions under which a fault happened.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Place {
    /// A row and a column.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sides: Option<[String; 2]>,
    /// As `--set` takes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub set: Option<String>,
}

impl FaultLog {
    pub(super) fn new(faults: &BTreeMap<String, Faults>, place: impl Fn() -> Place) -> Self {
        let placed = |(text, &Faults { count, first_fight }): (&String, _)| {
            (text.clone(), Fault { count, place: place(), first_fight })
        };
        Self(faults.iter().map(placed).collect())
    }
}

impl AddAssign for FaultLog {
    fn add_assign(&mut self, other: Self) {
        for (text, more) in other.0 {
            let fault = self.0.entry(text).or_insert_with(|| Fault { count: 0, ..more.clone() });
            fault.count = fault.count.saturating_add(more.count);
            if (&more.place, more.first_fight) < (&fault.place, fault.first_fight) {
                *fault = Fault { count: fault.count, ..more };
            }
            if self.0.len() > KINDS_OF_FAULT {
                self.0.pop_last();
            }
        }
    }
}
