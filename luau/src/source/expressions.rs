//! Expressions.

use super::rewriter::{Parsed, Rewriter};
use super::tokens::{Kind, Token};

/// How an expression ends, as far as a statement needs to know.
#[derive(Clone, Copy)]
pub enum Shape<'a> {
    Name(&'a str),
    Field {
        dot: Token<'a>,
        name: Token<'a>,
    },
    Index {
        open: Token<'a>,
        close: Token<'a>,
    },
    Call,
    /// A string literal or a concatenation.
    Text,
    Other,
}

const CONCATENATION: u8 = 4;
const UNARY: u8 = 7;
const POWER: u8 = 8;

fn precedence(operator: &str) -> u8 {
    match operator {
        "or" => 1,
        "and" => 2,
        "<" | "<=" | ">" | ">=" | "==" | "~=" => 3,
        ".." => CONCATENATION,
        "+" | "-" => 5,
        "*" | "/" | "//" | "%" => 6,
        "^" => POWER,
        _ => 0,
    }
}

impl<'a> Rewriter<'a> {
    /// Returns how many there were, and the shape of the last.
    pub fn expressions(&mut self) -> Parsed<(usize, Shape<'a>)> {
        let mut count = 0;
        loop {
            let last = self.expression()?;
            count += 1;
            if !self.take(",") {
                return Ok((count, last));
            }
            self.body.work.operations += 1;
        }
    }

    pub fn expression(&mut self) -> Parsed<Shape<'a>> {
        self.tighter_than(0)
    }

    fn tighter_than(&mut self, limit: u8) -> Parsed<Shape<'a>> {
        self.nested(|this| {
            let start = this.peek().start;
            let mut shape = this.operand()?;
            while precedence(this.peek().text) > limit {
                shape = this.operation(start, shape)?;
            }
            Ok(shape)
        })
    }

    /// An operator and its right side. The left side began at `start`.
    fn operation(&mut self, start: usize, left: Shape<'a>) -> Parsed<Shape<'a>> {
        self.link()?;
        if self.at("..") {
            self.piece(start, left);
        }
        let operator = self.advance();
        self.body.work.comparisons += u32::from(operator.text.starts_with(['<', '>']));
        self.body.work.conversions += u32::from(precedence(operator.text) > CONCATENATION);
        match precedence(operator.text) {
            POWER => {
                self.tighter_than(POWER - 1)?;
                self.replace(operator.span(), ",");
                self.hook(start, "power");
            }
            CONCATENATION => {
                // Each piece is hooked, since `__concat` is handed the pieces to its right. That
                // takes Luau as many registers as two levels of nesting.
                let after = self.peek().start;
                let right = self.nested(|this| this.tighter_than(CONCATENATION - 1))?;
                self.piece(after, right);
                self.hook(start, "made");
                return Ok(Shape::Text);
            }
            precedence if operator.text == "%" => {
                // A chain of them becomes calls within calls, each of which takes Luau a register.
                self.grow(3)?;
                self.tighter_than(precedence)?;
                self.replace(operator.span(), ",");
                self.hook(start, "remainder");
            }
            precedence => drop(self.tighter_than(precedence)?),
        }
        Ok(Shape::Other)
    }

    /// A side of `..` that may be a number, which Luau would make a string of.
    fn piece(&mut self, start: usize, shape: Shape<'a>) {
        if !matches!(shape, Shape::Text) {
            self.hook(start, "spelt");
        }
    }

    fn operand(&mut self) -> Parsed<Shape<'a>> {
        let token = self.peek();
        let mut shape = Shape::Other;
        match (token.kind, token.text) {
            (Kind::Name, _) | (_, "(") => shape = self.suffixed()?,
            (Kind::String, _) => {
                self.advance();
                shape = Shape::Text;
            }
            (Kind::Number, _) | (_, "nil" | "true" | "false") => {
                self.advance();
            }
            (Kind::Opening, _) => {
                self.interpolated_string()?;
                self.hook(token.start, "made");
            }
            (_, "{") => self.table()?,
            (_, "if") => self.choice()?,
            (_, "not" | "-" | "#") => {
                self.link()?;
                self.body.work.conversions += u32::from(self.advance().text == "-");
                self.tighter_than(UNARY)?;
            }
            (_, "function") => {
                self.advance();
                self.function_body()?;
            }
            (_, "...") if self.body.has_varargs => {
                self.link()?;
                self.advance();
                self.hook(token.start, "spread");
            }
            (_, "...") => return Err(self.error("this function takes no `...`")),
            _ => return Err(self.expected("a value")),
        }
        let is_cast = self.was_at(">") || self.at("::");
        self.annotation("::")?;
        // With a cast or type arguments after it, a list of values is its first.
        if is_cast && (matches!(shape, Shape::Call) || token.text == "...") {
            self.open(token.start, "(");
            self.close(")");
            shape = Shape::Other;
        }
        Ok(shape)
    }

    /// A name or parentheses, and then any fields, indices and calls.
    pub fn suffixed(&mut self) -> Parsed<Shape<'a>> {
        let mut shape = if self.take("(") {
            self.expression()?;
            self.expect(")")?;
            Shape::Other
        } else {
            Shape::Name(self.name()?.text)
        };
        loop {
            let token = self.peek();
            shape = match token.text {
                "." => Shape::Field { dot: self.advance(), name: self.name()? },
                "[" => {
                    self.advance();
                    self.expression()?;
                    Shape::Index { open: token, close: self.expect("]")? }
                }
                ":" => {
                    self.advance();
                    self.name()?;
                    self.type_arguments()?;
                    self.arguments()?
                }
                // Luau never sees them, so a call is still a call.
                "<" if self.type_arguments()? => match shape {
                    Shape::Call => Shape::Call,
                    _ => Shape::Other,
                },
                "(" | "{" => self.arguments()?,
                _ if token.kind == Kind::String => self.arguments()?,
                _ => return Ok(shape),
            };
            self.body.work.lookups += 1;
            self.link()?;
        }
    }

    fn arguments(&mut self) -> Parsed<Shape<'a>> {
        match self.peek() {
            Token { kind: Kind::String, .. } => drop(self.advance()),
            Token { text: "{", .. } => self.table()?,
            Token { text: "(", .. } if self.on_new_line() => {
                return Err(self.error("this `(` would call the line before; put `;` between them"));
            }
            _ => {
                self.expect("(")?;
                if !self.at(")") {
                    self.body.work.conversions += self.expressions()?.0 as u32 - 1;
                }
                self.expect(")")?;
            }
        }
        self.body.work.conversions += 1;
        Ok(Shape::Call)
    }

    fn table(&mut self) -> Parsed {
        self.advance();
        let mut fields = 0;
        while !self.at("}") {
            fields += 1;
            if self.take("[") {
                let start = self.peek().start;
                self.expression()?;
                self.hook(start, "key");
                self.expect("]")?;
                self.expect("=")?;
                self.body.work.lookups += 1;
            } else if self.ahead(1).text == "=" {
                self.name()?;
                self.advance();
                self.body.work.lookups += 1;
            }
            self.expression()?;
            if !(self.take(",") || self.take(";")) {
                break;
            }
        }
        self.body.work.operations += 1 + fields;
        self.widest_table = self.widest_table.max(fields);
        self.expect("}").map(drop)
    }

    /// `if a then b else c`, as a value.
    fn choice(&mut self) -> Parsed {
        self.advance();
        loop {
            self.link()?;
            self.expression()?;
            self.expect("then")?;
            self.expression()?;
            if !self.take("elseif") {
                self.expect("else")?;
                return self.expression().map(drop);
            }
        }
    }

    /// Luau folds it to a constant, or calls `string.format`, which the sandbox has replaced.
    fn interpolated_string(&mut self) -> Parsed {
        while self.advance().kind != Kind::Closing {
            self.body.work.operations += 1;
            self.expression()?;
            if !matches!(self.peek().kind, Kind::Middle | Kind::Closing) {
                return Err(self.expected("`}`"));
            }
        }
        Ok(())
    }
}
