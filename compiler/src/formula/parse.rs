//! The grammar of formulas, loosest operators first.

use std::cell::Cell;

use fracas_ir::limits::FORMULA_NESTING;
use fracas_ir::{Binary, Unary};
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while};
use nom::character::complete::{char, digit1, one_of, satisfy, space0};
use nom::combinator::{not, opt, recognize, value, verify};
use nom::sequence::{preceded, terminated};

use super::dice::{Count, die_follows, reads_as_dice, whole};
use super::error::{Parsed, Stop, SyntaxError};
use super::{Expr, ExprKind, KEYWORDS, Operator, Path, Word, continues_name, starts_name};
use crate::codes::Code;
use crate::wording::quote;

pub fn parse(text: &str) -> Result<Expr<'_>, SyntaxError> {
    let expected = |what, rest| Err(SyntaxError::expected(what, text, rest));
    match (Grammar { text, depth: Cell::new(0) }).or(text) {
        Ok((rest, formula)) if rest.trim_start().is_empty() => Ok(formula),
        Ok((rest, _)) => expected("an operator", rest),
        Err(nom::Err::Failure(Stop(Some(error)))) => Err(*error),
        Err(_) => expected("a value", text),
    }
}

pub(super) struct Grammar<'a> {
    text: &'a str,
    depth: Cell<usize>,
}

type Rule<'a> = fn(&Grammar<'a>, &'a str) -> Parsed<'a, Expr<'a>>;

impl<'a> Grammar<'a> {
    pub(super) fn offset(&self, rest: &str) -> usize {
        self.text.len() - rest.len()
    }

    fn or(&self, input: &'a str) -> Parsed<'a, Expr<'a>> {
        self.chain(input, |input| value(Operator::Or, keyword("or")).parse(input), Self::and)
    }

    fn and(&self, input: &'a str) -> Parsed<'a, Expr<'a>> {
        self.chain(input, |input| value(Operator::And, keyword("and")).parse(input), Self::not)
    }

    fn not(&self, input: &'a str) -> Parsed<'a, Expr<'a>> {
        let input = input.trim_start();
        match keyword("not").parse(input) {
            Ok((rest, _)) => self.prefixed(Unary::Not, input, rest, Self::not),
            Err(_) => self.comparison(input),
        }
    }

    fn comparison(&self, input: &'a str) -> Parsed<'a, Expr<'a>> {
        let (rest, left) = self.sum(input)?;
        let Ok((rest, operator)) = comparator(rest.trim_start()) else { return Ok((rest, left)) };
        let (rest, right) = self.sum(rest)?;
        if let Ok((after, _)) = comparator(rest.trim_start()) {
            let bytes = self.offset(rest.trim_start())..self.offset(after);
            let help = "join two comparisons with `and`: `1 < x and x < 5`";
            return SyntaxError::new(bytes, "comparisons cannot be chained", help).stop();
        }
        Ok((rest, join(left, vec![(operator, right)])))
    }

    fn sum(&self, input: &'a str) -> Parsed<'a, Expr<'a>> {
        let sign = |input| alt((binary("+", Binary::Add), binary("-", Binary::Sub))).parse(input);
        self.chain(input, sign, Self::product)
    }

    fn product(&self, input: &'a str) -> Parsed<'a, Expr<'a>> {
        let times = terminated(binary("*", Binary::Mul), not(char('*')));
        let mut sign = alt((times, binary("/", Binary::Div)));
        self.chain(input, |input| sign.parse(input), Self::signed)
    }

    fn signed(&self, input: &'a str) -> Parsed<'a, Expr<'a>> {
        let input = input.trim_start();
        match input.split_at_checked(1) {
            Some(("-", rest)) => self.prefixed(Unary::Neg, input, rest, Self::signed),
            Some(("+", rest)) if input.len() == self.text.trim_start().len() => self.power(rest),
            _ => self.power(input),
        }
    }

    fn power(&self, input: &'a str) -> Parsed<'a, Expr<'a>> {
        let (rest, base) = self.atom(input.trim_start())?;
        let caret = rest.trim_start();
        let Ok((rest, operator)) = binary("^", Binary::Pow).parse(caret) else {
            return Ok((rest, base));
        };
        let (rest, exponent) = self.deeper(caret, || self.signed(rest))?;
        Ok((rest, join(base, vec![(operator, exponent)])))
    }

    fn atom(&self, input: &'a str) -> Parsed<'a, Expr<'a>> {
        let start = self.offset(input);
        if input.starts_with('(') {
            let (rest, inner) = self.parenthesized(input)?;
            return match die_follows(rest) {
                true => self.dice(start, Count::Computed(inner), rest),
                false => Ok((rest, Expr { bytes: start..self.offset(rest), ..inner })),
            };
        }
        if reads_as_dice(input) {
            return self.dice(start, Count::Literal(1), input);
        }
        if let Ok((rest, count)) = whole(input)
            && die_follows(rest)
        {
            return self.dice(start, Count::Literal(count), rest);
        }
        let truth = alt((value(1.0, keyword("true")), value(0.0, keyword("false"))));
        let (rest, kind) = match truth.map(ExprKind::Number).parse(input) {
            Ok(found) => found,
            Err(_) if decimal(input).is_ok() => self.quantity(input)?,
            Err(_) => self.path(input)?,
        };
        Ok((rest, Expr { bytes: start..self.offset(rest), kind }))
    }

    /// A number, a percentage or a time.
    fn quantity(&self, input: &'a str) -> Parsed<'a, ExprKind<'a>> {
        let (rest, digits) = decimal(input)?;
        let number: f64 = digits.parse().unwrap_or(f64::NAN);
        let start = self.offset(input);
        if !number.is_finite() {
            let bytes = start..self.offset(rest);
            return SyntaxError::new(bytes, "this number is too large", "write a smaller one")
                .stop();
        }
        // Whole nanoseconds, so that 1.1s is exactly 11 times 100ms.
        let micros = |each: f64| ExprKind::Micros((number * each * 1e3).round() / 1e3);
        Ok(match preceded(space0, name).parse(rest) {
            _ if rest.starts_with('%') => (&rest[1..], ExprKind::Number(number / 100.0)),
            Ok((rest, "ms")) => (rest, micros(1e3)),
            Ok((rest, "s")) => (rest, micros(1e6)),
            Ok((rest, "round" | "rounds")) => (rest, ExprKind::Rounds(number)),
            Ok((after, unit)) if !rest.starts_with([' ', '\t']) || is_a_time_unit(unit, after) => {
                let help =
                    "a time is written `500ms`, `1.5s` or `3 rounds`; to multiply, write `*`";
                let message = format!("unknown unit {}", quote(unit));
                return SyntaxError::new(start..self.offset(after), message, help).stop();
            }
            _ => (rest, ExprKind::Number(number)),
        })
    }

    fn path(&self, input: &'a str) -> Parsed<'a, ExprKind<'a>> {
        let word = |input: &'a str, skipped: usize, what| match name(&input[skipped..]) {
            Ok((rest, text)) if skipped > 0 || !KEYWORDS.contains(&text) => {
                Ok((rest, Word { text, bytes: self.offset(input)..self.offset(rest) }))
            }
            _ => SyntaxError::expected(what, self.text, &input[skipped..]).stop(),
        };
        let mut path = Path { scope: None, names: Vec::new(), arguments: None };
        let (mut rest, first) = match input.starts_with('$') {
            true => word(input, 1, "a name after `$`")?,
            false => word(input, 0, "a value")?,
        };
        if input.starts_with('$') {
            path.scope = Some(first)
        } else {
            path.names.push(first)
        }
        while rest.starts_with('.') {
            let (after, mut next) = word(rest, 1, "a name after `.`")?;
            next.bytes.start += 1;
            path.names.push(next);
            rest = after;
        }
        if rest.trim_start().starts_with('(') {
            let (after, arguments) = self.arguments(rest.trim_start())?;
            (rest, path.arguments) = (after, Some(arguments));
        }
        Ok((rest, ExprKind::Path(path)))
    }

    /// `input` is at the `(`.
    fn arguments(&self, input: &'a str) -> Parsed<'a, Vec<Expr<'a>>> {
        let mut arguments = Vec::new();
        let mut rest = input[1..].trim_start();
        let mut more = !rest.starts_with(')');
        while more {
            let (after, argument) = self.deeper(input, || self.or(rest))?;
            arguments.push(argument);
            let (after, comma) = opt(char::<_, Stop>(',')).parse(after.trim_start())?;
            (rest, more) = (after, comma.is_some());
        }
        self.close(input, rest, arguments)
    }

    /// `input` is at the `(`.
    pub(super) fn parenthesized(&self, input: &'a str) -> Parsed<'a, Expr<'a>> {
        let (rest, inner) = self.deeper(input, || self.or(&input[1..]))?;
        self.close(input, rest.trim_start(), inner)
    }

    fn close<T>(&self, opener: &str, rest: &'a str, inside: T) -> Parsed<'a, T> {
        let at = self.offset(opener);
        match rest.strip_prefix(')') {
            Some(rest) => Ok((rest, inside)),
            None if rest.is_empty() => {
                let help =
                    "add the `)`; inside `{...}` or `[...]`, quote a formula that holds a comma";
                SyntaxError::new(at..at + 1, "this parenthesis is never closed", help).stop()
            }
            None => SyntaxError::expected("an operator or `)`", self.text, rest).stop(),
        }
    }

    fn chain(
        &self,
        input: &'a str,
        mut operator: impl FnMut(&'a str) -> Parsed<'a, Operator>,
        operand: Rule<'a>,
    ) -> Parsed<'a, Expr<'a>> {
        let (mut rest, first) = operand(self, input)?;
        let mut links = Vec::new();
        while let Ok((after, found)) = operator(rest.trim_start()) {
            let (after, next) = operand(self, after)?;
            links.push((found, next));
            rest = after;
        }
        Ok((rest, join(first, links)))
    }

    fn prefixed(
        &self,
        op: Unary,
        at: &'a str,
        rest: &'a str,
        operand: Rule<'a>,
    ) -> Parsed<'a, Expr<'a>> {
        let (rest, inner) = self.deeper(at, || operand(self, rest))?;
        let bytes = self.offset(at)..inner.bytes.end;
        Ok((rest, Expr { bytes, kind: ExprKind::Unary(op, Box::new(inner)) }))
    }

    /// Every way back into the grammar passes here, which bounds the stack.
    fn deeper<T>(&self, at: &str, inner: impl FnOnce() -> Parsed<'a, T>) -> Parsed<'a, T> {
        if self.depth.get() == FORMULA_NESTING {
            let message = format!("formula nesting passes the limit of {FORMULA_NESTING}");
            let help = "move a part of it to an attribute, or store it with `read`";
            let bytes = self.offset(at)..self.offset(at) + 1;
            return SyntaxError::new(bytes, message, help).with_code(Code::OverLimit).stop();
        }
        self.depth.update(|depth| depth + 1);
        let parsed = inner();
        self.depth.update(|depth| depth - 1);
        parsed
    }
}

fn join<'a>(first: Expr<'a>, links: Vec<(Operator, Expr<'a>)>) -> Expr<'a> {
    match links.last() {
        Some((_, last)) => Expr {
            bytes: first.bytes.start..last.bytes.end,
            kind: ExprKind::Chain(Box::new(first), links),
        },
        None => first,
    }
}

fn name(input: &str) -> Parsed<'_, &str> {
    recognize((satisfy(starts_name), take_while(continues_name))).parse(input)
}

fn keyword<'a>(word: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = Stop> {
    verify(name, move |found: &str| found == word)
}

fn binary<'a>(
    sign: &'static str,
    op: Binary,
) -> impl Parser<&'a str, Output = Operator, Error = Stop> {
    value(Operator::Binary(op), tag(sign))
}

fn comparator(input: &str) -> Parsed<'_, Operator> {
    use Binary::*;
    alt((
        binary("<=", Le),
        binary(">=", Ge),
        binary("==", Eq),
        binary("!=", Ne),
        binary("<", Lt),
        binary(">", Gt),
    ))
    .parse(input)
}

/// Not `digit0`: where it reaches the end of the text, nom 8.0's `recognize` loses its digits.
fn decimal(input: &str) -> Parsed<'_, &str> {
    let digits =
        alt((recognize((digit1, opt((char('.'), opt(digit1))))), recognize((char('.'), digit1))));
    recognize((digits, opt((one_of("eE"), opt(one_of("+-")), digit1)))).parse(input)
}

/// Words that authors try as units.
fn is_a_time_unit(word: &str, after: &str) -> bool {
    let known = ["sec", "second", "min", "minute", "hour", "turn", "pulse", "tick"];
    known.contains(&word.trim_end_matches('s')) && !after.starts_with('(')
}
