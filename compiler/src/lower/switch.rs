//! The `switch` op and its cases.

use fracas_ir::{self as ir, Instr};

use super::{FormulaNote, Lowerer, Need};
use crate::codes::Code;
use crate::model::{Case, Formula, Ops, Text};
use crate::report::Problem;
use crate::span::Span;
use crate::wording::quote;

impl<'a> Lowerer<'a> {
    pub(super) fn switch(
        &mut self,
        span: Span,
        value: &Option<Formula>,
        cases: &'a [Case],
        otherwise: &'a Option<Ops>,
    ) -> ir::OpKind {
        let value = self.maybe(value).unwrap_or_else(|| {
            let word = self.intern("value");
            let note = FormulaNote { needs: vec![(Need::Value(word), span)], ..self.note_at(span) };
            self.store(vec![Instr::Value(word)], note)
        });
        let mut ranges = Vec::new();
        let mut lowered = Vec::new();
        for case in cases {
            let range = self.case_range(&case.range);
            ranges.extend(range.map(|(lowest, highest)| (lowest, highest, case.range.span)));
            let (lowest, highest) = range.unwrap_or_default();
            lowered.push(ir::Case { lowest, highest, ops: self.ops(&case.ops) });
        }
        let gaps_matter = otherwise.is_none() && ranges.len() == cases.len();
        self.check_coverage(ranges, gaps_matter);
        ir::OpKind::Switch { value, cases: lowered, otherwise: self.branch(otherwise) }
    }

    fn case_range(&mut self, written: &Text) -> Option<(i64, i64)> {
        let message = match parse_range(written.sound()?) {
            Some((lowest, highest)) if lowest <= highest => return Some((lowest, highest)),
            Some(_) => format!("the range {} runs backwards", quote(written)),
            None => format!("{} is not a whole number or a range of them", quote(written)),
        };
        self.complain(
            Code::BadValue,
            written.span,
            message,
            "`match` is written `3`, `0-5`, `16+` or `-3--1`",
        );
        None
    }

    fn check_coverage(&mut self, mut ranges: Vec<(i64, i64, Span)>, gaps_matter: bool) {
        ranges.sort_unstable();
        let Some(&(_, mut reached, mut furthest)) = ranges.first() else { return };
        for &(lowest, highest, span) in &ranges[1..] {
            if lowest <= reached {
                self.add(
                    Problem::new(
                        Code::OverlappingCases,
                        span.max(furthest),
                        format!("these `switch` cases overlap: both match {lowest}"),
                    )
                    .related(span.min(furthest), "the other case")
                    .help("both ends of a range are included: narrow one of the two"),
                );
            } else if gaps_matter && lowest - 1 > reached {
                let gap = match lowest - 1 == reached + 1 {
                    true => (reached + 1).to_string(),
                    false => format!("{} to {}", reached + 1, lowest - 1),
                };
                self.add(
                    Problem::new(
                        Code::GapBetweenCases,
                        span,
                        format!("there is a gap between `switch` cases: none matches {gap}"),
                    )
                    .related(furthest, "the case below the gap")
                    .help("widen a case, or add an `else`"),
                );
            }
            if highest > reached {
                (reached, furthest) = (highest, span);
            }
        }
    }
}

fn parse_range(text: &str) -> Option<(i64, i64)> {
    let whole = |text: &str| text.trim().parse().ok();
    if let Some(lowest) = text.strip_suffix('+') {
        return Some((whole(lowest)?, i64::MAX));
    }
    // A dash at the start is a minus sign.
    match text.char_indices().skip(1).find(|&(_, character)| character == '-') {
        Some((dash, _)) => whole(&text[..dash]).zip(whole(&text[dash + 1..])),
        None => whole(text).zip(whole(text)),
    }
}
