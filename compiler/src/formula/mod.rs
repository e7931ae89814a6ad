//! The syntax of formulas.

mod atom;
mod dice;
mod error;
mod misread;
mod parse;

use std::ops::Range;

use fracas_ir::{Binary, Dice, Unary};

pub use error::SyntaxError;
pub use misread::{as_comparison, misreadings};
pub use parse::parse;

/// Bytes of the formula's text.
pub type Bytes = Range<usize>;

#[derive(Debug)]
pub struct Expr<'a> {
    pub bytes: Bytes,
    pub kind: ExprKind<'a>,
}

#[derive(Debug)]
pub enum ExprKind<'a> {
    Number(f64),
    Micros(f64),
    Rounds(f64),
    /// The formulas are its computed count, then its computed size.
    Dice(Dice, Vec<Expr<'a>>),
    Path(Path<'a>),
    Unary(Unary, Box<Expr<'a>>),
    /// Operators of one strength, from left to right. It is flat so that a long sum is not deep.
    Chain(Box<Expr<'a>>, Vec<(Operator, Expr<'a>)>),
}

impl Expr<'_> {
    /// The formulas one level down, from left to right.
    pub fn parts(&self) -> Vec<&Self> {
        match &self.kind {
            ExprKind::Number(_) | ExprKind::Micros(_) | ExprKind::Rounds(_) => Vec::new(),
            ExprKind::Dice(_, computed) => computed.iter().collect(),
            ExprKind::Path(path) => path.arguments.iter().flatten().collect(),
            ExprKind::Unary(_, operand) => vec![operand],
            ExprKind::Chain(first, links) => {
                [&**first].into_iter().chain(links.iter().map(|link| &link.1)).collect()
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Or,
    And,
    Binary(Binary),
}

/// `$scope.name.part(arguments)`, of which only the scope or one name must be there.
#[derive(Debug)]
pub struct Path<'a> {
    /// Its text is without the `$`, and its bytes are with it.
    pub scope: Option<Word<'a>>,
    pub names: Vec<Word<'a>>,
    pub arguments: Option<Vec<Expr<'a>>>,
}

#[derive(Clone, Debug)]
pub struct Word<'a> {
    pub text: &'a str,
    pub bytes: Bytes,
}

/// The words that cannot be names.
pub const KEYWORDS: [&str; 5] = ["and", "or", "not", "true", "false"];

pub fn starts_name(character: char) -> bool {
    character.is_alphabetic() || character == '_'
}

/// Combining marks count, since many scripts cannot spell a word without them.
pub fn continues_name(character: char) -> bool {
    character == '_' || character.is_alphanumeric() || unicode_ident::is_xid_continue(character)
}

/// Why `text` cannot be a name, if it cannot.
pub fn name_fault(text: &str) -> Option<&'static str> {
    if !text.starts_with(starts_name) {
        Some("it does not start with a letter or `_`")
    } else if !text.chars().all(continues_name) {
        Some("it holds more than letters, digits and `_`")
    } else if KEYWORDS.contains(&text) {
        Some("formulas have their own use for that word")
    } else if dice::reads_as_dice(text) {
        Some("it reads as dice")
    } else {
        None
    }
}
