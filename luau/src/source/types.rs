//! Finds where each type annotation ends, and drops it.

use super::rewriter::{Parsed, Rewriter};
use super::tokens::Kind;

impl Rewriter<'_> {
    /// A type after `:` or `::`, if that comes next.
    pub fn annotation(&mut self, mark: &str) -> Parsed {
        let start = self.peek().start;
        if self.take(mark) {
            self.whole_type()?;
            self.replace(start..self.end(), " ");
        }
        Ok(())
    }

    /// A function's `<T>`, if that comes next.
    pub fn generics(&mut self) -> Parsed {
        let start = self.peek().start;
        if self.at("<") {
            self.bracketed()?;
            self.replace(start..self.end(), " ");
        }
        Ok(())
    }

    /// The `<<T>>` of `f<<T>>(x)`, if that comes next.
    pub fn type_arguments(&mut self) -> Parsed<bool> {
        let is_there = self.at("<") && self.ahead(1).text == "<";
        if is_there {
            self.generics()?;
        }
        Ok(is_there)
    }

    pub fn type_alias(&mut self) -> Parsed {
        let start = self.peek().start;
        self.take("export");
        self.expect("type")?;
        self.name()?;
        if self.at("<") {
            self.bracketed()?;
        }
        self.expect("=")?;
        self.whole_type()?;
        self.replace(start..self.end(), " do end ");
        Ok(())
    }

    fn whole_type(&mut self) -> Parsed {
        self.nested(|this| {
            let _ = this.take("|") || this.take("&") || this.take("...");
            loop {
                this.simple_type()?;
                while this.take("?") {
                    this.link()?;
                }
                if this.take("->") {
                    return this.whole_type();
                }
                if !(this.take("|") || this.take("&")) {
                    return Ok(());
                }
                this.link()?;
            }
        })
    }

    fn simple_type(&mut self) -> Parsed {
        let token = self.peek();
        match (token.kind, token.text) {
            (_, "(" | "{") => self.bracketed()?,
            (_, "<") => {
                self.bracketed()?;
                self.bracketed()?;
            }
            (Kind::String, _) | (_, "nil" | "true" | "false") => drop(self.advance()),
            (Kind::Name, name) => {
                self.advance();
                if self.take(".") {
                    self.name()?;
                }
                if self.at("<") || name == "typeof" {
                    self.bracketed()?;
                }
                self.take("...");
            }
            _ => return Err(self.expected("a type")),
        }
        Ok(())
    }

    /// Skips from a bracket to its partner.
    fn bracketed(&mut self) -> Parsed {
        let closing = match self.peek().text {
            "(" => ")",
            "{" => "}",
            "[" => "]",
            "<" => ">",
            _ => return Err(self.expected("`(`")),
        };
        self.advance();
        self.nested(|this| {
            while !this.take(closing) {
                match this.peek().text {
                    "" => return Err(this.expected(&format!("`{closing}`"))),
                    "(" | "{" | "[" | "<" => this.bracketed()?,
                    _ => drop(this.advance()),
                }
                this.link()?;
            }
            Ok(())
        })
    }
}
