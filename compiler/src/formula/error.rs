//! What is wrong with the text of a formula.

use nom::error::{ErrorKind, ParseError};

use super::dice::reads_as_dice;
use super::{Bytes, continues_name};
use crate::codes::Code;
use crate::wording::quote;

#[derive(Debug)]
pub struct SyntaxError {
    pub code: Code,
    pub bytes: Bytes,
    pub message: String,
    pub help: &'static str,
    /// What to write in place of `bytes`.
    pub meant: Option<String>,
}

/// Nothing, while an alternative is left to try; the error, once none is.
#[derive(Debug)]
pub struct Stop(pub Option<Box<SyntaxError>>);

pub type Parsed<'a, T> = nom::IResult<&'a str, T, Stop>;

impl ParseError<&str> for Stop {
    fn from_error_kind(_: &str, _: ErrorKind) -> Self {
        Self(None)
    }

    fn append(_: &str, _: ErrorKind, other: Self) -> Self {
        other
    }
}

impl SyntaxError {
    pub fn new(bytes: Bytes, message: impl Into<String>, help: &'static str) -> Self {
        Self { code: Code::FormulaSyntax, bytes, message: message.into(), help, meant: None }
    }

    pub fn with_code(self, code: Code) -> Self {
        Self { code, ..self }
    }

    /// `rest` is what is left of `whole` where something else was wanted.
    pub fn expected(what: &str, whole: &str, rest: &str) -> Self {
        let rest = rest.trim_start();
        let token = first_token(rest);
        let start = whole.len() - rest.len();
        let help = match token {
            "&&" | "&" | "AND" => "write `and`",
            "||" | "|" | "OR" => "write `or`",
            "!" => "write `not`",
            "not" => "put `not` and what it negates in parentheses: `1 + (not x)`",
            "×" | "·" | "x" => "write `*` to multiply",
            "÷" => "write `/` to divide",
            "−" | "–" | "—" => "this only looks like a minus sign: write `-`",
            "“" | "”" | "‘" | "’" => "YAML knows only straight quotes: write `\"`, or none",
            "\u{200B}" | "\u{2060}" | "\u{FEFF}" | "\u{AD}" => {
                "this character is invisible: delete it, or type the formula again"
            }
            "=" => "write `==` to compare",
            "%" => "write `mod(a, b)` for a remainder; a percentage has no space before its `%`",
            "**" => "write `^` for a power",
            "?" | ":" => "write `if(condition, a, b)`",
            "\"" | "'" => "names have no quotes in a formula: `has_tag(undead)`",
            "round" | "rounds" if what.contains("operator") => {
                "only a number takes a unit: multiply, as in `1d4 * 1 round`"
            }
            "s" | "ms" if what.contains("operator") => {
                "only a number takes a unit: multiply, as in `1d4 * 1s`"
            }
            _ if reads_as_dice(token) => "put a computed count in parentheses: `(level)d6`",
            ")" if what.contains("operator") => "remove it, or add the `(` that it closes",
            "," if what.contains("operator") => "a decimal is written with a point: `1.5`",
            "[" if what.contains("operator") => {
                "a formula gives only a number: name the damage type under `type`"
            }
            "adv" | "advantage" => "roll two dice and keep the higher: `2d20kh1`",
            "dis" | "disadvantage" => "roll two dice and keep the lower: `2d20kl1`",
            _ if what.contains("operator") && token.starts_with(char::is_alphabetic) => {
                "join the parts with an operator, such as `+` or `*`; if this is a damage type, name it under `type`"
            }
            _ if what.contains("operator") => "join the parts with an operator, such as `+` or `*`",
            _ => "write a number, dice, a name or `(`, as in `2d6 + strength`",
        };
        if token.is_empty() {
            let end = whole.trim_end().len();
            let last = whole.floor_char_boundary(end.saturating_sub(1))..end;
            return Self::new(last, format!("expected {what}, but the formula ends"), help);
        }
        Self::new(
            start..start + token.len(),
            format!("expected {what}, found {}", quote(token)),
            help,
        )
    }

    pub fn stop<T>(self) -> Result<T, nom::Err<Stop>> {
        Err(nom::Err::Failure(Stop(Some(Box::new(self)))))
    }
}

fn first_token(text: &str) -> &str {
    let word = text.find(|c| !continues_name(c)).unwrap_or(text.len());
    let doubled = ["&&", "||", "**"].iter().any(|pair| text.starts_with(pair));
    &text[..word.max(text.ceil_char_boundary(if doubled { 2 } else { 1 }))]
}
