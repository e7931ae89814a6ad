//! What a scenario checks: formulas and patterns of events.

use fracas_ir::{Binary, FormulaId, math};
use serde_json::Value;

use super::coder::Coder;
use super::{Limits, Lowerer};
use crate::formula::{Expr, ExprKind, Operator, parse};
use crate::internal::scenario::{self as compiled, Expectation};
use crate::model::{EventPattern, Formula, Section, ShortOrLong, Spanned, Text};

impl Lowerer<'_> {
    pub(super) fn expectation(&mut self, written: &Formula) -> Expectation {
        use Binary::*;
        let formula = self.limited(written, Limits::Expectation);
        let sides = match parse(written).map(|formula| formula.kind) {
            _ if self.notes.formulas[formula.index()].broken => None,
            Ok(ExprKind::Chain(left, links)) => match &links[..] {
                [(Operator::Binary(Lt | Le | Gt | Ge | Eq | Ne), right)] => {
                    Some([&*left, right].map(|side| self.side(written, side)))
                }
                _ => None,
            },
            _ => None,
        };
        Expectation {
            location: self.loaded.files.locate(written.span),
            text: written.trim().to_owned(),
            formula,
            sides,
        }
    }

    fn side(&mut self, whole: &Formula, side: &Expr) -> (String, FormulaId) {
        let offsets = &self.offsets(whole);
        let note = self.note_at(offsets.span(side.bytes.clone()));
        let (limits, code) = (Limits::Expectation, Vec::new());
        let mut coder = Coder { lowerer: self, limits, code, note, offsets, counting: false };
        coder.expression(side);
        let Coder { code, note, .. } = coder;
        (whole[side.bytes.clone()].to_owned(), self.store(code, note))
    }

    pub(super) fn event(&mut self, pattern: &EventPattern) -> compiled::EventPattern {
        let (event, fields) = match &pattern.value {
            ShortOrLong::Short(event) => (*event, &[][..]),
            ShortOrLong::Long(map) => (map.shared.event.value, &map.own[..]),
        };
        let field = |(key, value): &(Text, _)| (key.value.clone(), self.event_field(key, value));
        compiled::EventPattern {
            fields: fields.iter().map(field).collect(),
            location: self.loaded.files.locate(pattern.span),
            event: super::command::spelling(event),
        }
    }

    /// Names must be defined, and times become the pulses that events tell.
    fn event_field(&mut self, key: &str, value: &Spanned<Value>) -> Value {
        let Some(text) = value.as_str() else { return value.value.clone() };
        let section = match key {
            "duration" | "pulse" => {
                let time = Formula(Text::new(text.to_owned(), value.span));
                return self.at_least_zero(&time).map(math::pulses).into();
            }
            "affect" => Section::Affect,
            "ability" => Section::Ability,
            "pool" => Section::Pool,
            "item" => Section::Item,
            _ => return text.into(),
        };
        self.resolve(&[section], text, value.span);
        text.into()
    }
}
