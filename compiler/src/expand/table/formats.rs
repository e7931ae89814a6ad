//! Numbers that a spreadsheet has formatted, and that would be read as other numbers.

use crate::codes::Code;
use crate::report::Problem;
use crate::span::Span;
use crate::wording::quote;

const REFORMAT: &str = "in a spreadsheet, change the column's format and save it again";
const FAILURES: [&str; 8] =
    ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#SPILL!", "#VALUE!"];
const GAPS: [char; 3] = [' ', '\u{A0}', '\u{202F}'];
const MONTHS: [&str; 12] =
    ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

/// What a spreadsheet saves for a formula of its own that failed.
pub fn failed_cell(cell: &str, span: Span) -> Option<Problem> {
    FAILURES.contains(&cell).then(|| {
        let message = format!("{} is what a spreadsheet writes when a formula fails", quote(cell));
        Problem::new(Code::BadTable, span, message).help("mend it there, and save the table again")
    })
}

/// `1,5` is one and a half in some places, and `1,500` is not in others. Where semicolons part the
/// cells, `1.500` is likely fifteen hundred.
pub fn ambiguous_number(cell: &str, span: Span, separator: u8) -> Option<Problem> {
    let number = cell.trim_start_matches(['-', '+']).trim_end_matches(['%', 'm', 's', ' ']);
    if !number.split(['.', ',']).all(is_digits) {
        return None;
    }
    let has_thousands = number.split_once('.').is_some_and(|(whole, rest)| {
        !whole.starts_with('0') && whole.len() <= 3 && rest.len() == 3
    });
    let (complaint, help) = match number.contains(',') {
        true => (
            "has a decimal comma, or one between thousands",
            "write `1.5` and `1500`, or `[1, 5]` for a list".to_owned(),
        ),
        false if has_thousands && separator == b';' => (
            "may have a point between thousands",
            format!("write `{}`, or `{number}0` for a decimal", number.replace('.', "")),
        ),
        false => return None,
    };
    let problem = Problem::new(Code::BadTable, span, format!("{} {complaint}", quote(cell)));
    Some(problem.help(format!("{help}; {REFORMAT}")))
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
        // A spreadsheet turns `1-6` and `1/2` into these as they are typed.
        _ if cell
            .split_once('-')
            .is_some_and(|(a, b)| is_day_and_month(a, b) || is_day_and_month(b, a)) =>
        {
            ("looks like a date", "type it again in a column of text")
        }
        _ if cell.split_once(GAPS).is_some_and(|(first, rest)| {
            is_digits(first) && rest.split(GAPS).all(|group| group.len() == 3 && is_digits(group))
        }) =>
        {
            ("has a space between thousands", "write `1500`")
        }
        _ => return None,
    };
    let problem = Problem::new(Code::BadTable, span, format!("{} {complaint}", quote(cell)));
    Some(problem.help(format!("{help}; {REFORMAT}")))
}

fn is_day_and_month(day: &str, month: &str) -> bool {
    is_digits(day) && MONTHS.contains(&month)
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
