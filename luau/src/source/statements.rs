//! Blocks and statements.

use super::RESERVED;
use super::expressions::Shape;
use super::rewriter::{Body, Parsed, Rewriter};
use super::tokens::{Kind, Token};

const COMPOUND: [&str; 8] = ["+=", "-=", "*=", "/=", "//=", "%=", "^=", "..="];

impl<'a> Rewriter<'a> {
    pub fn block(&mut self) -> Parsed {
        let mut separated = true;
        while !self.at_block_end() {
            // A hook's `)` before this `(` would read as a call.
            if self.at("(") && !separated {
                self.close(";");
            }
            let is_last = self.nested(Self::statement)?;
            separated = self.take(";");
            if is_last {
                break;
            }
        }
        Ok(())
    }

    fn at_block_end(&self) -> bool {
        matches!(self.peek().text, "" | "end" | "else" | "elseif" | "until")
    }

    /// Tells whether it must be the last of its block.
    fn statement(&mut self) -> Parsed<bool> {
        let (first, second) = (self.peek(), self.ahead(1));
        // `continue`, `const` and `type` are names too, unless nothing could go on from a name.
        let is_keyword = !(matches!(second.text, "=" | "," | "." | ":" | "[" | "(" | "{")
            || second.kind == Kind::String
            || COMPOUND.contains(&second.text));
        match first.text {
            "return" => return self.return_values().map(|()| true),
            "break" => return self.leave_loop().map(|()| true),
            "continue" if is_keyword => return self.leave_loop().map(|()| true),
            "if" => self.branches(),
            "while" => self.while_loop(),
            "for" => self.for_loop(),
            "repeat" => self.repeat_loop(),
            "do" => self.do_block().map(drop),
            "function" => self.function_statement(),
            "local" => self.local(),
            "const" if is_keyword => self.local(),
            "type" | "export" if is_keyword => self.type_alias(),
            _ if first.kind == Kind::Name || first.text == "(" => self.assignment_or_call(),
            _ => Err(self.expected("a statement")),
        }?;
        Ok(false)
    }

    fn return_values(&mut self) -> Parsed {
        self.advance();
        if self.at_block_end() || self.at(";") {
            return Ok(());
        }
        let start = self.peek().start;
        // `return 1, f()` is how a list of values grows from one call to the next.
        if let (2.., Shape::Call) = self.expressions()? {
            self.hook(start, "spread");
        }
        Ok(())
    }

    fn leave_loop(&mut self) -> Parsed {
        if !self.body.in_loop {
            return Err(self.error(format!("`{}` is outside any loop", self.peek().text)));
        }
        self.advance();
        Ok(())
    }

    fn branches(&mut self) -> Parsed {
        while self.take("if") || self.take("elseif") {
            self.link()?;
            self.expression()?;
            self.expect("then")?;
            self.block()?;
            if !self.at("elseif") {
                break;
            }
        }
        if self.take("else") {
            self.block()?;
        }
        self.expect("end").map(drop)
    }

    /// Returns where the block starts.
    fn do_block(&mut self) -> Parsed<usize> {
        let start = self.expect("do")?.end();
        self.block()?;
        self.expect("end")?;
        Ok(start)
    }

    fn while_loop(&mut self) -> Parsed {
        self.advance();
        let before = self.body.work;
        self.expression()?;
        // The test runs once for each turn, and once more.
        let mut body = self.body.inner_loop();
        body.work.operations = self.body.work.operations - before.operations;
        body.work.comparisons = self.body.work.comparisons - before.comparisons;
        body.work.conversions = self.body.work.conversions - before.conversions;
        self.paying(body, Self::do_block)
    }

    fn repeat_loop(&mut self) -> Parsed {
        let start = self.advance().end();
        self.paying(self.body.inner_loop(), |this| {
            this.block()?;
            this.expect("until")?;
            this.expression()?;
            Ok(start)
        })
    }

    fn for_loop(&mut self) -> Parsed {
        self.advance();
        self.bindings()?;
        if self.take("=") {
            self.body.work.conversions += self.expressions()?.0 as u32;
            return self.paying(self.body.inner_loop(), Self::do_block);
        }
        self.expect("in")?;
        let start = self.peek().start;
        self.expressions()?;
        self.hook(start, "iterate");
        // Each turn may be a call to a library function.
        let mut body = self.body.inner_loop();
        (body.work.operations, body.work.conversions) = (1, 1);
        self.paying(body, Self::do_block)
    }

    fn local(&mut self) -> Parsed {
        self.advance();
        if self.take("function") {
            self.name()?;
            return self.function_body();
        }
        self.bindings()?;
        if self.take("=") {
            self.expressions()?;
        }
        Ok(())
    }

    fn bindings(&mut self) -> Parsed {
        loop {
            self.name()?;
            self.annotation(":")?;
            if !self.take(",") {
                return Ok(());
            }
        }
    }

    fn function_statement(&mut self) -> Parsed {
        let start = self.advance().start;
        let name = self.name()?;
        self.written.push(name.text);
        if self.at(".") || self.at(":") {
            self.open(start, format!(" {RESERVED}stored(true);"));
        }
        while self.take(".") {
            self.body.work.lookups += 1;
            self.link()?;
            self.name()?;
        }
        if self.take(":") {
            self.name()?;
        }
        self.function_body()
    }

    pub fn function_body(&mut self) -> Parsed {
        self.body.work.operations += 1;
        self.paying(Body::function(false), |this| {
            this.generics()?;
            this.expect("(")?;
            let mut more = !this.at(")");
            while more {
                this.body.has_varargs = this.take("...");
                if !this.body.has_varargs {
                    this.name()?;
                }
                this.annotation(":")?;
                more = !this.body.has_varargs && this.take(",");
            }
            this.expect(")")?;
            this.annotation(":")?;
            let start = this.end();
            this.block()?;
            this.expect("end")?;
            Ok(start)
        })
    }

    fn assignment_or_call(&mut self) -> Parsed {
        let Token { start, text: first, .. } = self.peek();
        let mut target = self.suffixed()?;
        if matches!(target, Shape::Call) && !self.at("=") {
            return Ok(());
        }
        self.written.push(first);
        if COMPOUND.contains(&self.peek().text) {
            return self.compound_assignment(start, target);
        }
        let (mut targets, mut fields) = (1, 0);
        loop {
            match target {
                Shape::Name(_) => {}
                Shape::Field { .. } => fields += 1,
                Shape::Index { open, close } => {
                    fields += 1;
                    self.replace(open.span(), format!("[{RESERVED}key("));
                    self.replace(close.span(), ")]");
                }
                _ => return Err(self.error("only a name or a field can be assigned to")),
            }
            if !self.take(",") {
                break;
            }
            targets += 1;
            self.written.push(self.peek().text);
            target = self.nested(Self::suffixed)?;
        }
        if !self.take("=") {
            return Err(self.expected("`=` or a call"));
        }
        let values = self.peek().start;
        self.expressions()?;
        match (targets, fields) {
            (_, 0) => {}
            (1, _) => self.hook(values, "stored"),
            _ => {
                self.open(values, format!("{fields},"));
                self.hook(values, "stored_many");
            }
        }
        Ok(())
    }

    /// Spells `a += b` out, so that its result can pass through hooks.
    fn compound_assignment(&mut self, start: usize, target: Shape<'a>) -> Parsed {
        let (table, key) = (format!("{RESERVED}t"), format!("{RESERVED}k"));
        let old = match target {
            Shape::Name(name) => name.to_owned(),
            Shape::Field { dot, name } => {
                self.replace(dot.span(), ",");
                self.replace(name.span(), format!("'{}'", name.text));
                format!("{table}[{key}]")
            }
            Shape::Index { open, close } => {
                self.replace(open.span(), format!(",{RESERVED}key("));
                self.replace(close.span(), ")");
                format!("{table}[{key}]")
            }
            _ => return Err(self.error("only a name or a field can be assigned to")),
        };
        let operator = self.advance();
        let new = match operator.text.trim_end_matches('=') {
            ".." => format!("{RESERVED}made({RESERVED}spelt({old})..{RESERVED}spelt("),
            "^" => format!("{RESERVED}power({old},("),
            "%" => format!("{RESERVED}remainder({old},("),
            operator => format!("({old}{operator}("),
        };
        self.body.work.conversions += u32::from(operator.text != "..=");
        self.link()?;
        self.expression()?;
        if let Shape::Name(_) = target {
            self.replace(operator.span(), format!("={new}"));
            self.close("))");
        } else {
            self.open(start, format!(" do local {table},{key}="));
            self.replace(operator.span(), format!(";{old}={RESERVED}stored({new}"));
            self.close(")))end ");
        }
        Ok(())
    }
}
