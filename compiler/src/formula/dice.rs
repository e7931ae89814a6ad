//! Dice terms.

use fracas_ir::{Dice, Die, Unrollable};
use nom::Parser;
use nom::branch::alt;
use nom::character::complete::{char, digit1, one_of};
use nom::combinator::value;
use nom::sequence::preceded;

use super::error::{Parsed, SyntaxError};
use super::parse::Grammar;
use super::{Bytes, Expr, ExprKind, continues_name};
use crate::codes::Code;

/// What stands before the `d`.
pub enum Count<'a> {
    Literal(u32),
    Computed(Expr<'a>),
}

/// Whether a die comes next: `d6`, `d%`, `dF` or `d(`.
pub fn die_follows(input: &str) -> bool {
    preceded(one_of::<_, _, ()>("dD"), one_of("0123456789%fF(")).parse(input).is_ok()
}

/// Whether `input` starts with dice that have no count, rather than with a name like `d20_bonus`.
pub fn reads_as_dice(input: &str) -> bool {
    let name = input.find(|c| !continues_name(c)).unwrap_or(input.len());
    let covers_name = |(rest, _)| input.len() - Dice::default().with_suffixes(rest).1.len() >= name;
    die_follows(input) && (name == 1 || literal_die(&input[1..]).is_ok_and(covers_name))
}

impl<'a> Grammar<'a> {
    /// `input` is at the `d`, and the term began at `start`.
    pub(super) fn dice(
        &self,
        start: usize,
        count: Count<'a>,
        input: &'a str,
    ) -> Parsed<'a, Expr<'a>> {
        let (count, mut computed) = match count {
            Count::Literal(count) => (Some(count), Vec::new()),
            Count::Computed(formula) => (None, vec![formula]),
        };
        let (rest, die) = match &input[1..] {
            size if size.starts_with('(') => {
                let (rest, formula) = self.parenthesized(size)?;
                computed.push(formula);
                (rest, Die::Computed)
            }
            size => literal_die(size)?,
        };
        let (dice, after) = Dice { count, die, ..Dice::default() }.with_suffixes(rest);
        let bytes = start..self.offset(after);
        if let Some(error) = self.stray_suffix(&dice, &bytes, self.offset(rest)) {
            return error.stop();
        }
        match dice.check() {
            Ok(()) => Ok((after, Expr { bytes, kind: ExprKind::Dice(dice, computed) })),
            Err(why) => SyntaxError::new(bytes, why.to_string(), remedy(why))
                .with_code(Code::ImpossibleDice)
                .stop(),
        }
    }

    /// What is stuck to the end of the `term`, whose suffixes begin at `suffixes`.
    fn stray_suffix(&self, dice: &Dice, term: &Bytes, suffixes: usize) -> Option<SyntaxError> {
        let (written, rest) = (&self.text[term.clone()], &self.text[term.end..]);
        let word = &rest[..rest.find(|c| !continues_name(c) && c != '.').unwrap_or(rest.len())];
        let error = |length: usize, message, help| {
            SyntaxError::new(term.start..term.end + length.max(1), message, help)
        };
        let is_a_number = |text: &str| !text.is_empty() && text.bytes().all(|c| c.is_ascii_digit());
        let is_tested =
            rest.starts_with(['<', '>']) || rest.starts_with('=') && !rest.starts_with("==");
        if dice.adds_dice && dice.successes.is_none() && is_tested {
            let test =
                rest.trim_start_matches(['<', '>', '=']).trim_start_matches(char::is_numeric);
            let help = "only a top face adds a die; to count dice, write `cs` before the test, as in `5d10xcs>=8`, and to compare the sum, put a space before it";
            return Some(error(rest.len() - test.len(), "after `x`, a test needs `cs`", help));
        }
        if rest.starts_with(if dice.successes.is_some() { &['.'][..] } else { &['<', '>'] }) {
            let help = "count dice against a whole number, as in `3d6>=5`; to compare the sum, put a space before the operator";
            return Some(error(word.len(), "a success count needs a whole number", help));
        }
        if word.is_empty() && (!rest.starts_with('!') || rest.starts_with("!=")) {
            return None;
        }
        let of_two = |keep: &str| {
            let (_, die) = written.split_once(['d', 'D'])?;
            (suffixes == term.end && matches!(dice.count, Some(1 | 2)))
                .then(|| format!("2d{die}{keep}"))
        };
        let meant = match word.to_lowercase().as_str() {
            "adv" | "advantage" => of_two("kh1"),
            "dis" | "disadv" | "disadvantage" => of_two("kl1"),
            times if is_a_number(times) => {
                written.strip_suffix(['x', 'X']).map(|dice| format!("{dice} * {times}"))
            }
            other => (other.strip_prefix('d'))
                .filter(|&dropped| is_a_number(dropped) && dice.keep.is_none())
                .map(|dropped| format!("{written}dl{dropped}")),
        };
        let help = "dice take, in this order: `r1` or `ro<=2`; `!` or `x`; `min2` and `max5`; `kh3`, `kl`, `dh` or `dl`; `>=5` or `cs>=5`";
        let message = "these dice have a suffix that is unknown or out of order";
        Some(SyntaxError { meant, ..error(word.len(), message, help) })
    }
}

fn remedy(why: Unrollable) -> &'static str {
    match why {
        Unrollable::TooMany => "roll fewer, and multiply the result",
        Unrollable::TooLarge => "roll a smaller die, and multiply the result",
        Unrollable::NoSides => "write `0` for no roll",
        Unrollable::AlwaysExplodes => "remove the `!` or the `x`, or roll a larger die",
        Unrollable::ExplodesTwice => "keep one of the two",
        Unrollable::AlwaysRerolled => {
            "leave a face that stands, or write `ro` to roll again only once"
        }
        Unrollable::CrossedHold => "swap the two: `min` is the least that a die is worth",
        Unrollable::FarHold => "write the least or the most that one die is worth",
    }
}

/// A number too large to hold is past every limit all the same.
pub fn whole(input: &str) -> Parsed<'_, u32> {
    digit1.map(|digits: &str| digits.parse().unwrap_or(u32::MAX)).parse(input)
}

fn literal_die(input: &str) -> Parsed<'_, Die> {
    alt((whole.map(Die::Sides), value(Die::Sides(100), char('%')), value(Die::Fate, one_of("fF"))))
        .parse(input)
}
