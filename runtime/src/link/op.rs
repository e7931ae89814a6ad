//! Ops, with what running one would otherwise have to look up.

use fracas_ir::{Aim, Context, Op, OpKind, Pack, Word};

use super::{
    Form, Known, Marks, Named, Text,
    price::{self, FormulaPrices},
    values_read,
};

pub(crate) struct OpLink {
    pub aim: Aim,
    pub kind: OpKind,
    /// The values that must be set for it to run.
    pub values_read: Box<[Word]>,
    pub test: Test,
    /// By the amount of a blow or a heal.
    pub named: Named,
    pub text: Text,
    pub price: u32,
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

impl OpLink {
    pub(super) fn new(
        pack: &Pack,
        op: &Op,
        forms: &[Form],
        known: &Known,
        prices: &FormulaPrices,
    ) -> Self {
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
        let (mut named, mut text) = Default::default();
        let lists = match &op.kind {
            OpKind::DealDamage { amount, tags, .. } => {
                named = Named::by(pack, *amount);
                price::each(tags.len())
            }
            OpKind::Heal { amount, .. } => {
                named = Named::by(pack, *amount);
                0
            }
            OpKind::Act { text: written, .. } | OpKind::Send { text: written } => {
                text = Text::new(written);
                price::text(written.len())
            }
            OpKind::Emit { name, values } => price::text(
                values.iter().map(|value| 32 + value.0.len()).sum::<usize>() + name.len(),
            ),
            OpKind::Switch { cases, .. } => price::scan(cases.len()),
            OpKind::Random(choices) => price::scan(choices.len()),
            OpKind::Check(check) => price::each(pack[*check].bands.len() + pack[*check].tags.len()),
            OpKind::Call(ability) => price::each(pack[*ability].tags.len()),
            OpKind::Tagged { tags, .. } => price::each(tags.len()),
            _ => 0,
        };
        let formulas = op.formulas(pack);
        let values_read = values_read(pack, &formulas);
        let price = prices.of(formulas).saturating_add(lists).saturating_add(price::OP);
        Self { aim: op.aim, kind: op.kind.clone(), values_read, test, named, text, price }
    }
}
