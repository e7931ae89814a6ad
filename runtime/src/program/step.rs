//! Ops, with what running one would otherwise have to look up.

use fracas_ir::{Aim, Context, Op, OpKind, Pack, Word};

use super::{Form, names::Known, reads::values_read};
use crate::rules::Marks;

pub(crate) struct Step {
    pub aim: Aim,
    pub kind: OpKind,
    /// The values that must be set for it to run.
    pub values_read: Box<[Word]>,
    pub test: Test,
}

/// The predicate of an `if`, where it is one of those that open most handlers.
#[derive(Clone, Copy)]
#[repr(u8)]
pub(crate) enum Test {
    Chance(f64),
    /// With the mark that the tag names, if any.
    BlowHasTag(Word, Marks),
    Formula,
}

impl Step {
    pub(super) fn new(pack: &Pack, op: &Op, forms: &[Form], known: &Known) -> Self {
        let predicate = match op.kind {
            OpKind::If { when, .. } => forms[when.index()],
            _ => Form::Code,
        };
        let test = match predicate {
            Form::FixedChance(probability) => Test::Chance(probability),
            Form::Context(Context::BlowHasTag(tag)) => {
                Test::BlowHasTag(tag, Marks::named(known.marks, tag))
            }
            _ => Test::Formula,
        };
        let values_read = values_read(pack, &op.formulas(pack));
        Self { aim: op.aim, kind: op.kind.clone(), values_read, test }
    }
}
