//! The operators of formulas, loosest first.

use std::cell::Cell;

use fracas_ir::limits::FORMULA_NESTING;
use fracas_ir::{Binary, Unary};
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::char;
use nom::combinator::{not, value};
use nom::sequence::terminated;

use super::atom::keyword;
use super::error::{Parsed, Stop, SyntaxError};
use super::{Expr, ExprKind, Operator};
use crate::codes::Code;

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
    pub text: &'a str,
    depth: Cell<usize>,
}

type Rule<'a> = fn(&Grammar<'a>, &'a str) -> Parsed<'a, Expr<'a>>;

impl<'a> Grammar<'a> {
    pub(super) fn offset(&self, rest: &str) -> usize {
        self.text.len() - rest.len()
    }

    pub(super) fn or(&self, input: &'a str) -> Parsed<'a, Expr<'a>> {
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
    pub(super) fn deeper<T>(
        &self,
        at: &str,
        inner: impl FnOnce() -> Parsed<'a, T>,
    ) -> Parsed<'a, T> {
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
