//! Prefix lists into infix formulas.

use serde_json::Value;

use super::Importer;
use crate::Result;
use crate::fields::{Fields, as_number, as_text};
use crate::shape::number;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Sum,
    Product,
    Atom,
}

struct Infix {
    text: String,
    binding: Binding,
}

impl Infix {
    fn atom(text: String) -> Self {
        Self { text, binding: Binding::Atom }
    }

    fn grouped_if(self, needed: bool) -> String {
        if needed { format!("({})", self.text) } else { self.text }
    }
}

/// Whom a bare name reads where the formula stands, so that this scope need not be written.
#[derive(Clone, Copy, PartialEq)]
pub enum Bare {
    Actor,
    Target,
}

impl Importer<'_> {
    pub(super) fn formula(&mut self, fields: &Fields, key: &str) -> Result<Option<Value>> {
        self.formula_for(Bare::Actor, fields, key)
    }

    pub(super) fn formula_for(
        &mut self,
        bare: Bare,
        fields: &Fields,
        key: &str,
    ) -> Result<Option<Value>> {
        let Some(prefix) = fields.get(key) else { return Ok(None) };
        let infix = self
            .infix(bare, prefix)
            .map_err(|problem| fields.error(format!("`{key}` {problem}")))?;
        Ok(Some(as_value(infix.text)))
    }

    fn infix(&mut self, bare: Bare, prefix: &Value) -> std::result::Result<Infix, String> {
        if let Some(inner) = prefix.get("lit").or(prefix.get("expr")) {
            return self.infix(bare, inner);
        }
        if let Some(literal) = as_number(prefix) {
            return Ok(Infix::atom(literal.to_string()));
        }
        let Some([Value::String(head), arguments @ ..]) = prefix.as_array().map(Vec::as_slice)
        else {
            return Err("should be a number or a list such as [attr, strength]".to_owned());
        };
        if let ("attr", [Value::String(name)]) = (head.as_str(), arguments) {
            return Ok(Infix::atom(self.scoped(bare, name)));
        }
        let parts = arguments.iter().map(|argument| self.infix(bare, argument));
        let mut parts = parts.collect::<std::result::Result<Vec<_>, _>>()?;
        match (head.as_str(), parts.len()) {
            ("lit" | "+" | "*" | "min" | "max", 1) => Ok(parts.remove(0)),
            ("-", 1) => {
                let only = parts.remove(0);
                let needed = only.binding < Binding::Atom || only.text.starts_with('-');
                Ok(Infix::atom(format!("-{}", only.grouped_if(needed))))
            }
            ("+" | "-", 2..) => Ok(chain(parts, head, Binding::Sum)),
            ("*" | "/", 2..) => Ok(chain(parts, head, Binding::Product)),
            ("min" | "max", 2..)
            | ("floor" | "ceil" | "round", 1)
            | ("mod", 2)
            | ("clamp" | "if", 3) => {
                let texts: Vec<_> = parts.into_iter().map(|part| part.text).collect();
                Ok(Infix::atom(format!("{head}({})", texts.join(", "))))
            }
            (_, count) => {
                Err(format!("has `{head}` with {count} arguments, which is no telosMUD formula"))
            }
        }
    }

    fn scoped(&mut self, bare: Bare, reference: &str) -> String {
        match reference.split_once('.') {
            Some(("$actor", name)) if bare == Bare::Actor => self.attribute_name(name),
            Some((scope @ ("$actor" | "$target" | "$source" | "$other"), name)) => {
                format!("{scope}.{}", self.attribute_name(name))
            }
            // Such as `$swing.index`, which is spelt the same here.
            _ if reference.starts_with('$') => reference.to_owned(),
            _ => self.attribute_name(reference),
        }
    }

    /// The sum of `amount`, `dice`, `dice_num` and `dice_size`, and `bonus`.
    pub(super) fn amount(&mut self, fields: &Fields) -> Result<Value> {
        let count = self.formula(fields, "dice_count")?.or(self.formula(fields, "dice_num")?);
        let dice = self.formula(fields, "dice_size")?.map(|size| {
            let part = |value: Value| {
                if value.is_u64() { value.to_string() } else { format!("({})", as_text(&value)) }
            };
            Value::from(format!("{}d{}", part(count.unwrap_or(1.into())), part(size)))
        });
        let written = fields.get("dice").map(|dice| as_text(dice).into());
        let terms =
            [written.or(dice), self.formula(fields, "amount")?, self.formula(fields, "bonus")?];
        let terms: Vec<_> =
            terms.iter().flatten().map(as_text).filter(|term| term != "0").collect();
        Ok(if terms.is_empty() {
            0.into()
        } else {
            as_value(terms.join(" + ").replace("+ -", "- "))
        })
    }
}

/// Operators of one strength, from the left. A group on the right stays one, as floats demand.
fn chain(parts: Vec<Infix>, operator: &str, binding: Binding) -> Infix {
    let group = |(index, part): (usize, Infix)| {
        let needed = part.binding < binding || index > 0 && part.binding == binding;
        part.grouped_if(needed)
    };
    let texts: Vec<_> = parts.into_iter().enumerate().map(group).collect();
    Infix { text: texts.join(&format!(" {operator} ")), binding }
}

fn as_value(text: String) -> Value {
    let text = Value::from(text);
    as_number(&text).map_or(text, number)
}

/// There, 0 means none.
pub fn positive(holder: &Fields, key: &str) -> Result<Value> {
    Ok(holder.number(key)?.filter(|value| *value > 0.0).map(number).into())
}
