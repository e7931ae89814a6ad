//! A cursor over the tokens, and the edits made so far.

use std::ops::Range;

use fracas_ir::limits::{SCRIPT_CHAIN, SCRIPT_NESTING};

use super::tokens::{Kind, Token};
use super::{Metered, RESERVED, SyntaxError, Uses, Work};

pub type Parsed<T = ()> = Result<T, SyntaxError>;

/// A span, its rank among those that start at the same place, and what takes its place.
pub type Edit = (Range<usize>, isize, String);

/// Moves and constants are much cheaper than an operation, but not free.
const TOKENS_IN_AN_OPERATION: usize = 8;

pub struct Rewriter<'a> {
    source: &'a str,
    tokens: Vec<Token<'a>>,
    next: usize,
    edits: Vec<Edit>,
    depth: usize,
    /// How tall the syntax tree is here. `a + b + c` grows it with no nesting.
    height: usize,
    pub body: Body,
    pub widest_table: u32,
    /// The name that each target of an assignment starts with.
    pub written: Vec<&'a str>,
}

/// The loop or function being read.
#[derive(Clone, Copy, Default)]
pub struct Body {
    pub work: Work,
    pub in_loop: bool,
    pub has_varargs: bool,
    tokens: usize,
}

impl Body {
    pub fn function(has_varargs: bool) -> Self {
        Self { has_varargs, ..Self::default() }
    }

    pub fn inner_loop(self) -> Self {
        Self { in_loop: true, ..Self::function(self.has_varargs) }
    }

    fn total(self) -> Work {
        let operations = self.work.operations + (self.tokens / TOKENS_IN_AN_OPERATION) as u32;
        Work { operations, ..self.work }
    }
}

/// Line breaks stay. An edit within the span of another is lost with that span.
pub fn apply<'a>(source: &str, edits: impl IntoIterator<Item = &'a Edit>) -> String {
    let mut edits: Vec<_> = edits.into_iter().collect();
    edits.sort_by_key(|(span, rank, _)| (span.start, *rank));
    let (mut edited, mut copied) = (String::new(), 0);
    for (span, _, text) in edits {
        let Some(before) = source.get(copied..span.start) else { continue };
        edited.extend([before, text]);
        edited.extend(source[span.clone()].matches('\n'));
        copied = span.end;
    }
    edited + &source[copied..]
}

impl<'a> Rewriter<'a> {
    pub fn new(source: &'a str, tokens: Vec<Token<'a>>) -> Self {
        let (edits, written, body) = (Vec::new(), Vec::new(), Body::function(true));
        Self { source, tokens, next: 0, edits, depth: 0, height: 0, body, widest_table: 0, written }
    }

    pub fn script(mut self) -> Parsed<Metered<'a>> {
        self.block()?;
        if self.peek().kind != Kind::End {
            return Err(self.expected("the end of the script"));
        }
        let uses = Uses::new(&self.tokens, self.written);
        let strings = self.tokens.iter().filter_map(Token::string).collect();
        Ok(Metered {
            source: self.source,
            edits: self.edits,
            uses,
            work: self.body.total(),
            widest_table: self.widest_table,
            strings,
        })
    }

    pub fn peek(&self) -> Token<'a> {
        self.ahead(0)
    }

    pub fn ahead(&self, by: usize) -> Token<'a> {
        self.tokens[(self.next + by).min(self.tokens.len() - 1)]
    }

    pub fn advance(&mut self) -> Token<'a> {
        let token = self.peek();
        self.next = (self.next + 1).min(self.tokens.len() - 1);
        self.body.tokens += 1;
        token
    }

    /// Where the last token read ends.
    pub fn end(&self) -> usize {
        self.next.checked_sub(1).map_or(0, |last| self.tokens[last].end())
    }

    pub fn was_at(&self, text: &str) -> bool {
        self.next.checked_sub(1).is_some_and(|last| self.tokens[last].text == text)
    }

    pub fn on_new_line(&self) -> bool {
        self.source[self.end()..self.peek().start].contains('\n')
    }

    pub fn at(&self, text: &str) -> bool {
        self.peek().text == text
    }

    pub fn take(&mut self, text: &str) -> bool {
        self.at(text).then(|| self.advance()).is_some()
    }

    pub fn expect(&mut self, text: &str) -> Parsed<Token<'a>> {
        if self.at(text) { Ok(self.advance()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    pub fn name(&mut self) -> Parsed<Token<'a>> {
        if self.peek().kind == Kind::Name {
            Ok(self.advance())
        } else {
            Err(self.expected("a name"))
        }
    }

    pub fn expected(&self, wanted: &str) -> SyntaxError {
        let found = match self.peek().kind {
            Kind::End => "the end of the script".into(),
            Kind::Name | Kind::Symbol | Kind::Number => format!("`{}`", self.peek().text),
            _ => "a string".into(),
        };
        self.error(format!("expected {wanted}, found {found}"))
    }

    /// About the next token, or the last when there are no more.
    pub fn error(&self, message: impl Into<String>) -> SyntaxError {
        let token = self.tokens[self.next.min(self.tokens.len().saturating_sub(2))];
        SyntaxError { message: message.into(), span: token.span(), past_limit: false }
    }

    /// Every parser that sees the script after this one recurses, so this one bounds the tree.
    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == SCRIPT_NESTING {
            let message = format!("a script nests at most {SCRIPT_NESTING} deep");
            return Err(SyntaxError { past_limit: true, ..self.error(message) });
        }
        self.depth += 1;
        let beside = std::mem::replace(&mut self.height, self.depth);
        let value = read(self)?;
        self.height = self.height.max(beside);
        self.depth -= 1;
        Ok(value)
    }

    /// Counts an operator, a suffix or an `elseif`.
    pub fn link(&mut self) -> Parsed {
        self.body.work.operations += 1;
        self.grow(1)
    }

    pub fn grow(&mut self, height: usize) -> Parsed {
        self.height += height;
        if self.height > SCRIPT_CHAIN {
            let message = format!("a script chains at most {SCRIPT_CHAIN} operators or branches");
            return Err(SyntaxError { past_limit: true, ..self.error(message) });
        }
        Ok(())
    }

    /// Reads a body, which pays at the place that `read` returns each time it starts.
    pub fn paying(&mut self, body: Body, read: impl FnOnce(&mut Self) -> Parsed<usize>) -> Parsed {
        let outer = std::mem::replace(&mut self.body, body);
        let start = self.nested(read)?;
        let Work { operations, comparisons, conversions, lookups } =
            std::mem::replace(&mut self.body, outer).total();
        self.open(
            start,
            format!(" {RESERVED}toll({operations},{comparisons},{conversions},{lookups});"),
        );
        Ok(())
    }

    /// Passes what was read since `start` through a hook.
    pub fn hook(&mut self, start: usize, hook: &str) {
        self.open(start, format!(" {RESERVED}{hook}("));
        self.close(")");
    }

    /// Inserts text before whatever has been inserted at `start` so far.
    pub fn open(&mut self, start: usize, text: impl Into<String>) {
        self.edits.push((start..start, -(self.edits.len() as isize), text.into()));
    }

    /// Inserts text after the last token read, and after whatever has been inserted there so far.
    pub fn close(&mut self, text: &str) {
        let rank = isize::MIN + self.edits.len() as isize;
        self.edits.push((self.end()..self.end(), rank, text.into()));
    }

    /// The span's line breaks stay.
    pub fn replace(&mut self, span: Range<usize>, text: impl Into<String>) {
        self.edits.push((span, isize::MAX, text.into()));
    }
}
