//! The verifier: everything that the runtime takes for granted about a [`Pack`].
//!
//! It never recurses, and visits a shared formula, check or ability once however often it is named.

mod attributes;
mod code;
mod definitions;
mod graph;
mod modules;
mod nesting;
mod reactions;
#[cfg(test)]
mod tests;

use crate::{
    Pack, Table,
    walk::{Visitor, walk},
};

/// Why a pack may not be run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct VerifyError(String);

type Verdict<T = ()> = Result<T, VerifyError>;

macro_rules! require {
    ($holds:expr, $($otherwise:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            return Err($crate::verify::VerifyError(format!($($otherwise)+)));
        }
    };
}
use require;

pub fn verify(pack: &Pack) -> Result<(), VerifyError> {
    // First, since the rest index freely.
    indices(pack)?;
    let formulas = code::verify(pack)?;
    definitions::verify(pack, &formulas)?;
    attributes::verify(pack, &formulas)?;
    modules::verify(pack)?;
    let nesting = nesting::verify(pack)?;
    reactions::verify(pack, &formulas, &nesting)
}

fn indices(pack: &Pack) -> Verdict {
    struct Ranges<'a> {
        pack: &'a Pack,
        verdict: Verdict,
    }

    impl Visitor for Ranges<'_> {
        fn index(&mut self, table: Table, index: u32) {
            let length = table.len(self.pack);
            if index as usize >= length && self.verdict.is_ok() {
                let name = table.name();
                let reason = format!("index {index} is past the end of `{name}`, of {length}");
                self.verdict = Err(VerifyError(reason));
            }
        }
    }

    let mut ranges = Ranges { pack, verdict: Ok(()) };
    walk(pack, &mut ranges);
    ranges.verdict
}
