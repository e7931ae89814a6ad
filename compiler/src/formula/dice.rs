//! Dice terms.

use fracas_ir::limits::{DICE_COUNT, DICE_SIDES};
use fracas_ir::{Dice, Die, FaceTest, Keep};
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case};
use nom::character::complete::{char, digit1, one_of, space0};
use nom::combinator::{not, opt, value};
use nom::sequence::{preceded, terminated};

use super::error::{Parsed, SyntaxError};
use super::parse::Grammar;
use super::{Expr, ExprKind, continues_name};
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
    let covers_name = |(rest, _): (&str, _)| input.len() - rest.len() >= name;
    die_follows(input)
        && (name == 1 || (literal_die, suffixes).parse(&input[1..]).is_ok_and(covers_name))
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
        let (rest, dice) = suffixes(rest)?;
        let dice = Dice { count, die, ..dice };
        let bytes = start..self.offset(rest);
        let is_in_a_word = |c| continues_name(c) || c == '.';
        let misplaced_explosion = rest.starts_with('!') && !rest.starts_with("!=");
        let stray = rest.find(|c| !is_in_a_word(c)).unwrap_or(rest.len());
        let stray = stray.max(misplaced_explosion.into());
        let counts_badly = match dice.successes {
            Some(_) => rest.starts_with('.'),
            None => rest.starts_with(['<', '>']),
        };
        if counts_badly {
            let help = "count dice against a whole number, as in `3d6>=5`; to compare the sum, put a space before the operator";
            let bytes = start..bytes.end + stray.max(1);
            return SyntaxError::new(bytes, "a success count needs a whole number", help).stop();
        }
        if stray > 0 {
            let help = "dice take, in this order: `ro1` or `ro<=2`, `!`, `kh3` (or `kl`, `dh`, `dl`), `>=5`";
            let bytes = start..bytes.end + stray;
            return SyntaxError::new(bytes, "these dice have an unknown suffix", help).stop();
        }
        match impossibility(dice) {
            Some((message, help)) => {
                SyntaxError::new(bytes, message, help).with_code(Code::ImpossibleDice).stop()
            }
            None => Ok((rest, Expr { bytes, kind: ExprKind::Dice(dice, computed) })),
        }
    }
}

fn impossibility(dice: Dice) -> Option<(String, &'static str)> {
    Some(match dice.die {
        _ if dice.count.is_some_and(|count| count > DICE_COUNT) => (
            format!("too many dice: the limit is {DICE_COUNT}"),
            "roll fewer, and multiply the result",
        ),
        Die::Sides(sides) if sides > DICE_SIDES => (
            format!("too many sides: the limit is {DICE_SIDES}"),
            "roll a smaller die, and multiply the result",
        ),
        Die::Sides(0) => ("a die needs at least one side".to_owned(), "write `0` for no roll"),
        Die::Sides(1) if dice.explode => (
            "an exploding `d1` would explode every time".to_owned(),
            "remove the `!`, or roll a larger die",
        ),
        _ => return None,
    })
}

/// A number too large to hold is past every limit all the same.
pub fn whole(input: &str) -> Parsed<'_, u32> {
    digit1.map(|digits: &str| digits.parse().unwrap_or(u32::MAX)).parse(input)
}

fn literal_die(input: &str) -> Parsed<'_, Die> {
    alt((whole.map(Die::Sides), value(Die::Sides(100), char('%')), value(Die::Fate, one_of("fF"))))
        .parse(input)
}

/// Dice that have only their suffixes filled in.
fn suffixes(input: &str) -> Parsed<'_, Dice> {
    let reroll = preceded(tag_no_case("ro"), alt((face_test, face.map(FaceTest::Exactly))));
    // `2d6!= 7` compares, while `2d6!=6` explodes and counts the sixes.
    let explode = terminated(char('!'), not((char('='), not(one_of("=0123456789")))));
    (opt(reroll), opt(explode), opt(keep), opt(face_test))
        .map(|(reroll, explode, keep, successes)| Dice {
            reroll,
            explode: explode.is_some(),
            keep,
            successes,
            ..Dice::default()
        })
        .parse(input)
}

fn keep(input: &str) -> Parsed<'_, Keep> {
    let kind = |letters, keep: fn(u32) -> Keep| value(keep, tag_no_case(letters));
    let kinds = alt((
        kind("kh", Keep::Highest),
        kind("kl", Keep::Lowest),
        kind("dh", Keep::DropHighest),
        kind("dl", Keep::DropLowest),
    ));
    (kinds, opt(whole)).map(|(keep, count)| keep(count.unwrap_or(1))).parse(input)
}

fn face_test(input: &str) -> Parsed<'_, FaceTest> {
    let test =
        |operator, test: fn(i32) -> FaceTest| preceded((tag(operator), space0), face).map(test);
    alt((
        test(">=", FaceTest::AtLeast),
        test("<=", FaceTest::AtMost),
        test(">", |face| FaceTest::AtLeast(face.saturating_add(1))),
        test("<", |face| FaceTest::AtMost(face.saturating_sub(1))),
        test("=", FaceTest::Exactly),
    ))
    .parse(input)
}

fn face(input: &str) -> Parsed<'_, i32> {
    let signed = |(minus, size): (Option<char>, u32)| {
        i32::try_from(size).unwrap_or(i32::MAX) * if minus.is_some() { -1 } else { 1 }
    };
    (opt(char('-')), whole).map(signed).parse(input)
}
