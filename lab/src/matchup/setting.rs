//! Changing a base for an experiment: `goblin.strength=12`, `=110%`, `=+2`, `=*2` and `-=1`.

use std::collections::BTreeMap;
use std::str::FromStr;

use fracas_runtime::command::Spawn;
use fracas_runtime::{Name, Program, Zone};

use super::MatchupError;
use super::lineup::enter;
use super::side::invalid;

/// A change to one base of every fighter of a creature.
#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    pub creature: String,
    pub attribute: String,
    pub(crate) change: Change,
}

impl Setting {
    pub fn is_relative(&self) -> bool {
        self.change.factor != 0.0
    }
}

impl FromStr for Setting {
    type Err = MatchupError;

    fn from_str(text: &str) -> Result<Self, MatchupError> {
        let Written { creature, attribute, operator, rest } = Written::split(text)
            .ok_or_else(|| invalid("write creature.attribute=N, as in `goblin.strength=12`"))?;
        let (form, number) = Form::read(operator, rest)?;
        Ok(Self { creature, attribute, change: form.change(number) })
    }
}

/// A setting or a sweep, up to its `=`.
pub(crate) struct Written<'a> {
    pub creature: String,
    pub attribute: String,
    /// What comes right before the `=`.
    pub operator: Option<char>,
    pub rest: &'a str,
}

impl<'a> Written<'a> {
    pub fn split(text: &'a str) -> Option<Self> {
        let (subject, rest) = text.split_once('=')?;
        let (creature, attribute) = subject.trim().split_once('.')?;
        let operator = attribute.chars().last().filter(|&last| "+-*".contains(last));
        let attribute = operator.and_then(|last| attribute.strip_suffix(last)).unwrap_or(attribute);
        let (creature, attribute) = (creature.trim().to_owned(), attribute.trim().to_owned());
        Some(Self { creature, attribute, operator, rest })
    }
}

/// What a number is to do to a base.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Form {
    operator: Option<char>,
    pub is_percent: bool,
}

impl Form {
    /// With its number, in which `25%` is 0.25.
    pub fn read(operator: Option<char>, text: &str) -> Result<(Self, f64), MatchupError> {
        let text = text.trim();
        let (operator, digits) = match (operator, text.strip_prefix(['+', '*'])) {
            (None, Some(digits)) => (text.chars().next(), digits),
            _ => (operator, text),
        };
        let (number, is_percent) = number(digits)?;
        if let (None, true, Some(size)) = (operator, is_percent, text.strip_prefix('-')) {
            return Err(invalid(format!("to lower a base by {size}, write `-={size}`")));
        }
        Ok((Self { operator, is_percent }, number))
    }

    pub fn multiplies(self) -> bool {
        self.is_percent || self.operator == Some('*')
    }

    pub fn change(self, number: f64) -> Change {
        let signed = if self.operator == Some('-') { -number } else { number };
        let (factor, addend) = match (self.operator, self.is_percent) {
            (None, false) => (0.0, number),
            (None, true) | (Some('*'), _) => (number, 0.0),
            (_, false) => (1.0, signed),
            (_, true) => (1.0 + signed, 0.0),
        };
        Change { factor, addend }
    }
}

/// With whether it was a percentage.
pub(crate) fn number(text: &str) -> Result<(f64, bool), MatchupError> {
    let text = text.trim();
    let percent = text.strip_suffix('%');
    let value =
        percent.unwrap_or(text).trim().parse::<f64>().ok().filter(|value| value.is_finite());
    let value = value.ok_or_else(|| invalid(format!("`{text}` is not a number")))?;
    Ok(if percent.is_some() { (value / 100.0, true) } else { (value, false) })
}

/// The new base is the old times `factor`, plus `addend`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Change {
    factor: f64,
    addend: f64,
}

impl Change {
    pub fn then(self, next: Self) -> Self {
        Self { factor: self.factor * next.factor, addend: next.of(self.addend) }
    }

    fn of(self, base: f64) -> f64 {
        if self.factor == 0.0 {
            return self.addend;
        }
        // 115% of 100 should be 115, and not a hair under it.
        let value = base * self.factor + self.addend;
        format!("{value:.13e}").parse().map_or(value, |tidy: f64| tidy + 0.0)
    }
}

/// What one creature's settings come to. Each is relative to the base that it has under all the others.
pub(super) fn bases(
    program: &Program,
    creature: &str,
    settings: &[&Setting],
) -> Result<BTreeMap<Name, f64>, MatchupError> {
    let (relative, plain): (Vec<&Setting>, Vec<&Setting>) =
        settings.iter().copied().partition(|setting| setting.is_relative());
    let mut bases: BTreeMap<Name, f64> =
        plain.iter().map(|one| (one.attribute.as_str().into(), one.change.addend)).collect();
    // Attributes have no cycles, so each pass settles at least one more.
    for Setting { attribute, change, .. } in relative.iter().flat_map(|_| &relative).copied() {
        bases.remove(attribute.as_str());
        let (mut zone, mut spawn) = (Zone::new(program, 0), Spawn::new(creature, creature));
        spawn.attributes = Some(bases.clone());
        let sample = enter(&mut zone, &spawn)?;
        let explained = zone.entity(sample).and_then(|sample| sample.explain(attribute));
        bases.insert(attribute.as_str().into(), change.of(explained.map_or(0.0, |it| it.base)));
    }
    match bases.iter().find(|(_, base)| !base.is_finite()) {
        Some((name, _)) => Err(invalid(format!("that makes `{creature}.{name}` too large"))),
        None => Ok(bases),
    }
}
