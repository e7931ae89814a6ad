//! Formulas that are well formed, but do not mean what they seem to.

use fracas_ir::Binary;

use super::{Bytes, Expr, ExprKind, Operator};
use crate::codes::Code;

pub struct Misreading {
    pub code: Code,
    pub bytes: Bytes,
    pub message: String,
    /// What to write in place of `bytes`.
    pub meant: String,
}

/// `formula` was read from `text`. It `is_an_amount` if it gives damage or healing.
pub fn misreadings(text: &str, formula: &Expr, is_an_amount: bool) -> Vec<Misreading> {
    let mut found = Vec::new();
    let mut waiting = vec![formula];
    while let Some(part) = waiting.pop() {
        waiting.extend(part.parts());
        let ExprKind::Chain(first, links) = &part.kind else { continue };
        let is_whole = std::ptr::eq(part, formula) && links.len() == 1;
        found.extend(span(text, first, &links[0], is_whole, is_an_amount));
        for ((_, low), high) in links.iter().zip(&links[1..]) {
            // Only its spacing sets `level + 1-6` apart from the sum `level+1-6`.
            if text[..low.bytes.start].ends_with(char::is_whitespace) {
                found.extend(span(text, low, high, false, is_an_amount));
            }
        }
        found.extend(lone_count(text, first, links));
    }
    found
}

/// `1-6`, as games print a range.
fn span(
    text: &str,
    first: &Expr,
    (operator, second): &(Operator, Expr),
    is_whole: bool,
    is_an_amount: bool,
) -> Option<Misreading> {
    let whole_number = |part: &Expr| text[part.bytes.clone()].parse::<u32>().ok();
    let (low, high) = (whole_number(first)?, whole_number(second)?);
    let is_tight = first.bytes.end + 1 == second.bytes.start;
    let code = match (is_an_amount, is_tight, is_whole) {
        _ if *operator != Operator::Binary(Binary::Sub) || low > high => return None,
        // A template's `<n>-1` may come to `1-1`.
        (true, true, _) if low < high => Code::SpanForARange,
        (true, _, true) | (false, true, true) => Code::Misleading,
        _ => return None,
    };
    Some(Misreading {
        code,
        bytes: first.bytes.start..second.bytes.end,
        message: format!("this is a subtraction, and gives {}", i64::from(low) - i64::from(high)),
        meant: format!("range({low}, {high})"),
    })
}

/// `1d20>=15+2` adds 2 to a count of 0 or 1, where its author compares the die with 17.
fn lone_count(text: &str, first: &Expr, links: &[(Operator, Expr)]) -> Option<Misreading> {
    use Binary::{Add, Div, Mul, Sub};
    let operands: Vec<_> = [first].into_iter().chain(links.iter().map(|link| &link.1)).collect();
    let mut counts = (0..operands.len()).filter(|&at| is_a_count(operands[at]));
    // Counts that are added up are a pool of unlike dice.
    let (Some(at), None) = (counts.next(), counts.next()) else { return None };
    let written = |part: &Expr| &text[part.bytes.clone()];
    let ExprKind::Dice(dice, _) = &operands[at].kind else { return None };
    // `cs` leaves no doubt that a count is meant.
    let term = written(operands[at]).to_lowercase();
    if dice.count.map(|count| dice.most_kept(count)) != Some(1)
        || term.ends_with(')')
        || term.contains("cs")
    {
        return None;
    }
    let (code, first) = match (links[0].0, operands.get(at + 1)) {
        (Operator::Binary(Add | Sub), Some(_)) => (Code::MisreadCount, at),
        (Operator::Binary(Add | Sub), None) => (Code::Misleading, 0),
        (Operator::Binary(Mul | Div), Some(next))
            if operands[at].bytes.end + 1 == next.bytes.start =>
        {
            (Code::Misleading, at)
        }
        _ => return None,
    };
    let mut meant = String::new();
    for (index, operand) in operands.iter().enumerate().skip(first) {
        if index > first {
            meant +=
                &format!(" {} ", text[operands[index - 1].bytes.end..operand.bytes.start].trim());
        }
        meant +=
            &if index == at { as_comparison(written(operand)) } else { written(operand).into() };
    }
    Some(Misreading {
        code,
        bytes: operands[first].bytes.start..operands[links.len()].bytes.end,
        message: "this counts one die, as 0 or 1, before the rest is worked out".to_owned(),
        meant,
    })
}

fn is_a_count(part: &Expr) -> bool {
    matches!(&part.kind, ExprKind::Dice(dice, _) if dice.successes.is_some())
}

/// The text of a count of dice, such as `2d6>=7`, as a test of their sum: `2d6 >= 7`.
pub fn as_comparison(count: &str) -> String {
    let is_operator = |c| matches!(c, '<' | '>' | '=');
    let (test, face) = count.split_at(count.rfind(is_operator).map_or(0, |at| at + 1));
    let (dice, operator) = test.split_at(test.trim_end_matches(is_operator).len());
    let dice = dice.strip_suffix("cs").or(dice.strip_suffix("CS")).unwrap_or(dice);
    let (dice, operator) = match (operator, dice.strip_suffix('!')) {
        ("=", Some(dice)) => (dice, "!="),
        ("=", None) => (dice, "=="),
        _ => (dice, operator),
    };
    format!("{dice} {operator} {}", face.trim_start())
}
