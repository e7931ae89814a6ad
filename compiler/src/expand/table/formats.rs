//! Numbers that a spreadsheet has formatted, and that would be read as other numbers.

use crate::codes::Code;
use crate::report::Problem;
use crate::span::Span;
use crate::wording::quote;

const REFORMAT: &str = "in a spreadsheet, change the column's format and save it again";

/// `1,5` is one and a half in some places, and `1,500` is not in others. Where semicolons part the
/// cells, `1.500` is likely fifteen hundred.
pub fn ambiguous_number(cell: &str, span: Span, separator: u8) -> Option<Problem> {
    let number = cell.trim_start_matches(['-', '+']).trim_end_matches(['%', 'm', 's', ' ']);
    if !number.split(['.', ',']).all(is_digits) {
        return None;
    }
    let has_thousands = number.split_once('.').is_some_and(|(whole, rest)| {
        !whole.starts_with('0') && whole.len() <= 3 && rest.len() == 3 && rest.ends_with('0')
    });
    let complaint = match number.contains(',') {
        true => "has a decimal comma, or one between thousands",
        false if has_thousands && separator == b';' => "may have a point between thousands",
        false => return None,
    };
    let problem = Problem::new(Code::BadTable, span, format!("{} {complaint}", quote(cell)));
    Some(problem.help(format!("write `1.5` and `1500`, or `[1, 5]` for a list; {REFORMAT}")))
}

/// What is fine as text, but would be worked out if it were a formula.
pub fn misread_as_a_formula(cell: &str, span: Span) -> Option<Problem> {
    let is_date = |mark| {
        let parts: Vec<_> = cell.splitn(4, mark).collect();
        matches!(parts[..], [first, month, last] if parts.iter().all(|part| is_digits(part))
            && month.len() <= 2
            && matches!((first.len(), last.len()), (4, 1 | 2) | (1 | 2, 2 | 4)))
    };
    let in_brackets = cell.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let (complaint, help) = match in_brackets {
        Some(number) if number.split('.').all(is_digits) => {
            ("may be a negative number in an accountant's brackets", "write `-3`, or `3`")
        }
        _ if cell.starts_with(|first: char| first.is_ascii_digit())
            && (is_date('-') || is_date('/')) =>
        {
            ("looks like a date", "put spaces round the operators if it is a formula")
        }
        _ => return None,
    };
    let problem = Problem::new(Code::BadTable, span, format!("{} {complaint}", quote(cell)));
    Some(problem.help(format!("{help}; {REFORMAT}")))
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
