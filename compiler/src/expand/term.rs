//! When an argument needs brackets to be one term of a formula.

use crate::formula::{ExprKind, continues_name, name_fault, parse};

/// A longer argument gets brackets without being parsed, since it is no lone term. Of a longer
/// word, only so much is looked at.
const LONGEST_PARSED: usize = 256;

/// `before` and `after` are the formula's text on each side of it.
pub fn needs_brackets(before: &str, argument: &str, after: &str) -> bool {
    if is_number(argument) || (is_signed(argument) && ends_in_a_value(before)) {
        return false;
    }
    if ends_in_d(before) || (starts_with_die(after) && !before.ends_with(continues_name)) {
        return true;
    }
    // `2<x>` with `1d6` must not come to `21d6`.
    let starts_with_digit = argument.starts_with(|first: char| first.is_ascii_digit());
    if starts_with_digit && is_number(last_word(before)) {
        return true;
    }
    if argument.strip_prefix('-').is_some_and(is_number) {
        return !starts_with_unit(after);
    }
    if argument.chars().all(|next| continues_name(next) || matches!(next, '.' | '$')) {
        return false;
    }
    let outside = [argument.split(['(', ')']).next(), argument.rsplit(['(', ')']).next()];
    if outside.into_iter().flatten().any(|text| text.contains(['+', '*', '/']))
        || argument.len() > LONGEST_PARSED
    {
        return true;
    }
    match parse(argument).map(|formula| formula.kind) {
        Ok(ExprKind::Path(_)) => false,
        Ok(ExprKind::Dice(..)) => !starts_with_suffix(after) && !ends_in_a_count(before),
        _ => true,
    }
}

pub fn is_signed(argument: &str) -> bool {
    argument.starts_with(['+', '-'])
}

/// Whether a sign that came next would add or subtract.
pub fn ends_in_a_value(before: &str) -> bool {
    let before = before.trim_end();
    before.ends_with(|last| continues_name(last) || matches!(last, ')' | '%' | '!'))
        && !ends_in_d(before)
        && !matches!(last_word(before), "and" | "or" | "not")
}

pub fn is_balanced(argument: &str) -> bool {
    let open = argument.bytes().try_fold(0usize, |open, byte| match byte {
        b'(' => Some(open + 1),
        b')' => open.checked_sub(1),
        _ => Some(open),
    });
    open == Some(0)
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
}

/// The `d` of dice, not the last letter of a name.
fn ends_in_d(before: &str) -> bool {
    before.strip_suffix(['d', 'D']).is_some_and(|count| {
        let rest = count.trim_end_matches(|last: char| last.is_ascii_digit());
        !rest.ends_with(|last| continues_name(last) || matches!(last, '.' | '$'))
    })
}

fn ends_in_a_count(before: &str) -> bool {
    before.ends_with(|last: char| last.is_ascii_digit() || last == ')')
}

/// A word that starts with a letter and is still no name can only be dice.
fn starts_with_die(after: &str) -> bool {
    let word = first_word(after);
    word.starts_with(['d', 'D']) && (word.len() == 1 || name_fault(word).is_some())
}

fn starts_with_suffix(after: &str) -> bool {
    let compares = after.starts_with("==") || after.starts_with("!=");
    !compares && after.starts_with(|first: char| first.is_alphabetic() || "!<>=".contains(first))
}

pub fn starts_with_unit(after: &str) -> bool {
    after.starts_with('%')
        || matches!(first_word(after.trim_start()), "s" | "ms" | "round" | "rounds")
}

fn first_word(text: &str) -> &str {
    let text = &text[..text.floor_char_boundary(LONGEST_PARSED)];
    text.split(|next| !continues_name(next)).next().unwrap_or_default()
}

fn last_word(text: &str) -> &str {
    let text = &text[text.ceil_char_boundary(text.len().saturating_sub(LONGEST_PARSED))..];
    text.rsplit(|last| !continues_name(last)).next().unwrap_or_default()
}
