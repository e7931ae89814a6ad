//! The `expect` step.

use fracas_compiler::internal::scenario::Expectation;
use fracas_ir::{FormulaId, Instr, Pack, math};

use super::{Verdict, fail};

/// `evaluate` gives a formula's value now.
pub(super) fn holds(
    expectation: &Expectation,
    pack: &Pack,
    mut evaluate: impl FnMut(FormulaId) -> f64,
) -> Verdict {
    let Expectation { location, text, formula, sides } = expectation;
    let sides =
        sides.as_ref().map(|sides| sides.each_ref().map(|(text, id)| (text, evaluate(*id))));
    let value = match (sides, pack[*formula].code.last()) {
        // Evaluating the whole as well would roll its dice twice.
        (Some([(_, left), (_, right)]), Some(Instr::Binary(compare))) => compare.apply(left, right),
        _ => evaluate(*formula),
    };
    if math::truth(value) {
        return Ok(());
    }
    let is_plain = |side: &str, value: f64| side.parse() == Ok(value);
    let shown = sides.into_iter().flatten().filter(|(side, value)| !is_plain(side, *value));
    let shown: Vec<_> =
        shown.map(|(side, value)| format!("`{side}` is {}", spelt(value))).collect();
    let label = match value {
        _ if !shown.is_empty() => shown.join(", and "),
        0.0 => "this is false".to_owned(),
        _ => format!("this is {}", spelt(value)),
    };
    Err(fail(location, format!("expected `{text}`"), label))
}

fn spelt(value: f64) -> String {
    if value.is_nan() { "not a number".to_owned() } else { (value + 0.0).to_string() }
}
