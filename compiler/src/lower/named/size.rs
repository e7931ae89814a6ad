//! How large a formula is with its calls written out, found without writing them out.

use super::Named;
use crate::codes::Code;
use crate::formula::{Bytes, Expr, ExprKind, Path};
use crate::lower::Lowerer;
use crate::report::Problem;
use crate::wording::quote;
use crate::yaml::OffsetMap;

/// A long name counts as one more term for each this many bytes, since it costs more to look up.
const BYTES_IN_A_TERM: usize = 32;

#[derive(Default)]
pub struct Size {
    /// Calls and parameters count too, and arguments for the formula's own parameters do not.
    pub terms: u64,
    /// How often each parameter is named.
    pub uses: Vec<u64>,
    /// It holds dice, `range` or `chance`.
    draws: bool,
    pub first_call: Option<Bytes>,
}

impl Lowerer<'_> {
    /// `own` is the named formula whose body this is. Reports each argument that would be drawn twice.
    pub(super) fn measure(
        &mut self,
        all: &[Named],
        own: Option<&Named>,
        formula: &Expr,
        offsets: &OffsetMap,
    ) -> Size {
        let uses = vec![0; own.map_or(0, |own| own.def.body.params.len())];
        let mut scales =
            Scales { lowerer: self, all, own, offsets, size: Size { uses, ..Size::default() } };
        let draws = scales.add(formula, 1);
        Size { draws, ..scales.size }
    }
}

struct Scales<'s, 'a> {
    lowerer: &'s mut Lowerer<'a>,
    all: &'s [Named<'s>],
    own: Option<&'s Named<'s>>,
    offsets: &'s OffsetMap,
    size: Size,
}

impl Scales<'_, '_> {
    /// Adds so many copies of a part, and says whether it draws.
    fn add(&mut self, part: &Expr, copies: u64) -> bool {
        self.count(1, copies);
        let mut draws = matches!(part.kind, ExprKind::Dice(..));
        if let ExprKind::Path(path) = &part.kind {
            let bytes: usize =
                path.scope.iter().chain(&path.names).map(|word| word.text.len()).sum();
            self.count((bytes / BYTES_IN_A_TERM) as u64, copies);
            if let Some(place) = self.own.and_then(|own| own.parameter(path)) {
                self.size.uses[place] = self.size.uses[place].saturating_add(copies);
            } else if let Some((callee, _, arguments)) = self.lowerer.callee(path) {
                self.size.first_call.get_or_insert_with(|| part.bytes.clone());
                return self.call(&self.all[callee], arguments, copies);
            }
            draws = is_a_draw(path);
        }
        part.parts().into_iter().fold(draws, |draws, inner| self.add(inner, copies) | draws)
    }

    fn count(&mut self, terms: u64, copies: u64) {
        self.size.terms = self.size.terms.saturating_add(terms.saturating_mul(copies));
    }

    /// A call that is wrong is not written out.
    fn call(&mut self, callee: &Named, arguments: &[Expr], copies: u64) -> bool {
        let fits = |size: &&Size| size.uses.len() == arguments.len();
        let Some(size) = callee.size.as_ref().filter(fits) else { return false };
        self.count(size.terms, copies);
        let mut draws = size.draws;
        for ((argument, &uses), name) in
            arguments.iter().zip(&size.uses).zip(&callee.def.body.params)
        {
            let is_drawn = uses > 0 && self.add(argument, copies.saturating_mul(uses));
            draws |= is_drawn;
            if is_drawn && uses > 1 {
                let (formula, parameter) = (quote(&callee.def.name), quote(name));
                let message = format!(
                    "this is random, and {formula} would draw it anew each time it names {parameter}"
                );
                self.lowerer.add(
                    Problem::new(
                        Code::DrawnTwice,
                        self.offsets.span(argument.bytes.clone()),
                        message,
                    )
                    .related(name.span, format!("named {uses} times"))
                    .help("roll it once with a `read` op, and pass `$value`"),
                );
            }
        }
        draws
    }
}

fn is_a_draw(path: &Path) -> bool {
    path.arguments.is_some()
        && matches!(&path.names[..], [name] if matches!(name.text, "range" | "chance"))
}
