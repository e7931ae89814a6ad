//! Prefix lists into infix formulas.

use serde_json::{Value, json};

use super::Importer;
use super::scene::{Scene, Target};
use crate::Result;
use crate::fields::{Fields, as_number};
use crate::section::Section;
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

impl Importer<'_> {
    /// With no scene it is an attribute's, in which there are no scopes.
    pub(super) fn formula(
        &mut self,
        scene: Option<&Scene>,
        fields: &Fields,
        key: &str,
    ) -> Result<Option<String>> {
        let infix = fields.get(key).map(|prefix| self.infix(scene, prefix)).transpose();
        let infix = infix.map_err(|problem| fields.error(format!("`{key}` {problem}")))?;
        Ok(infix.map(|infix| infix.text))
    }

    /// The same, as it is written in a pack.
    pub(super) fn formula_value(&mut self, scene: &Scene, of: &Fields, key: &str) -> Result<Value> {
        Ok(self.formula(Some(scene), of, key)?.map(as_value).into())
    }

    fn infix(
        &mut self,
        scene: Option<&Scene>,
        prefix: &Value,
    ) -> std::result::Result<Infix, String> {
        if let Some(literal) = as_number(prefix) {
            return Ok(Infix::atom(literal.to_string()));
        }
        let Some([Value::String(head), arguments @ ..]) = prefix.as_array().map(Vec::as_slice)
        else {
            return Err("should be a number or a list such as [attr, strength]".to_owned());
        };
        if let ("attr", [Value::String(name)]) = (head.as_str(), arguments) {
            return Ok(Infix::atom(match scene {
                Some(scene) => self.read(scene, name),
                None => self.attribute_name(name),
            }));
        }
        let parts = arguments.iter().map(|argument| self.infix(scene, argument));
        let mut parts = parts.collect::<std::result::Result<Vec<_>, _>>()?;
        match (head.as_str(), parts.len()) {
            ("+" | "-", 0) => Ok(Infix::atom("0".to_owned())),
            ("*", 0) => Ok(Infix::atom("1".to_owned())),
            ("lit" | "+" | "*" | "min" | "max", 1) => Ok(parts.remove(0)),
            ("-", 1) => {
                let only = parts.remove(0);
                let needed = only.binding < Binding::Atom || only.text.starts_with('-');
                Ok(Infix::atom(format!("-{}", only.grouped_if(needed))))
            }
            ("+" | "-", 2..) => Ok(chain(parts, head, Binding::Sum)),
            ("*" | "/", 2..) => Ok(chain(parts, head, Binding::Product)),
            ("min" | "max", 2..) | ("floor" | "ceil" | "round", 1) | ("clamp" | "if", 3) => {
                Ok(call(head, parts))
            }
            ("mod", 2) => {
                let body = json!({
                    "description": "The remainder with the sign of the dividend, as telosMUD's mod gives it.",
                    "params": ["dividend", "divisor"],
                    "value": "mod(abs(dividend), abs(divisor)) * if(dividend < 0, -1, 1)",
                });
                Ok(call(&self.supply(Section::Formula, "remainder", body), parts))
            }
            (_, count) => {
                Err(format!("has `{head}` with {count} arguments, which is no telosMUD formula"))
            }
        }
    }

    /// The source is always the actor there, and a scope that it does not know reads as a bare name.
    fn read(&mut self, scene: &Scene, reference: &str) -> String {
        let scoped = reference.split_once('.').filter(|(scope, _)| scope.starts_with('$'));
        let (reads_target, name) = match scoped {
            Some(("$swing", "index")) if scene.in_swing => return reference.to_owned(),
            Some(("$depletion", "amount" | "applied" | "overflow")) if scene.in_depletion => {
                return reference.to_owned();
            }
            Some(("$affect", "level")) => return scene.affect_level.to_string(),
            Some(("$swing" | "$depletion" | "$affect", _)) => {
                self.list(reference, "telosMUD reads 0 for it here");
                return "0".to_owned();
            }
            Some(("$actor" | "$source", name)) => (false, name),
            Some(("$target", name)) => (true, name),
            Some((scope, name)) => {
                self.list(scope, "telosMUD has no such scope, and reads the name as a bare one");
                (scene.reads_target, name)
            }
            None => (scene.reads_target, reference),
        };
        match (reads_target, scene.target) {
            (true, Target::Nobody) => "0".to_owned(),
            (true, _) => format!("$target.{}", self.attribute_name(name)),
            (false, _) => scene.of_actor() + &self.attribute_name(name),
        }
    }
}

fn call(function: &str, parts: Vec<Infix>) -> Infix {
    let texts: Vec<_> = parts.into_iter().map(|part| part.text).collect();
    Infix::atom(format!("{function}({})", texts.join(", ")))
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

pub fn as_value(text: String) -> Value {
    let text = Value::from(text);
    as_number(&text).map_or(text, number)
}

pub fn product(formula: &str, factor: &str) -> String {
    if formula.contains(' ') {
        format!("({formula}) * {factor}")
    } else {
        format!("{formula} * {factor}")
    }
}
