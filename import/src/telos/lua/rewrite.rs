//! One script: what it is told, and the globals that it may use.

use std::collections::BTreeSet;

use super::survey::{Edits, Span, Survey, parsed};
use super::{Attempt, Place, order};
use crate::pattern;
use crate::section::Section;
use crate::telos::Importer;
use crate::telos::ops::MOST_KILL_WORTH;

/// What both engines' scripts have.
const SHARED_GLOBALS: [&str; 16] = [
    "self", "math", "string", "table", "assert", "error", "ipairs", "next", "pairs", "pcall",
    "print", "select", "tonumber", "tostring", "type", "unpack",
];

/// Its uses are all calls, which are rewritten.
const CALLED_GLOBALS: [&str; 3] = ["mud", "signal_world", "signal_region"];

/// A script being rewritten.
pub struct Rewriting<'s> {
    pub source: &'s str,
    pub place: Place<'s>,
    pub edits: Edits,
    /// It calls the module that stands in for the rest of telosMUD's interface.
    pub needs_module: bool,
}

impl Importer<'_> {
    pub(super) fn rewrite(&mut self, source: &str, place: Place) -> Attempt<String> {
        let survey = parsed(source, Survey::of)?;
        let mut script = Rewriting { source, place, edits: Edits::default(), needs_module: false };
        for call in &survey.calls {
            self.rewrite_call(&mut script, call)?;
        }
        let own_globals = globals(&survey, place)?;
        check_handles(source, &survey)?;
        order::check(source, &survey)?;

        let mut lines = Vec::new();
        lines.extend(self.told(&mut script, &survey));
        if script.needs_module {
            let module = self.supply(Section::Script, "telos", include_str!("telos.luau").into());
            lines.insert(0, format!("local telos = require(\"{module}\")"));
        }
        // Each run has globals of its own there.
        lines
            .extend((!own_globals.is_empty()).then(|| format!("local {}", own_globals.join(", "))));
        lines.push(script.edits.apply(source, 0..source.len()).trim().to_owned());
        Ok(lines.join("\n") + "\n")
    }

    /// The line that gives the script its `ev` or `ctx` in the shape that it has there.
    fn told(&mut self, script: &mut Rewriting, survey: &Survey) -> Option<String> {
        let (other, size) = match script.place.checkpoint() {
            Some("ToHit") => ("ev.attacker", "1"),
            Some("BeforeCastCommit") => ("ev.caster", "1"),
            Some(_) => ("ev.source", "ev.amount"),
            None => ("ev.other", "ev.magnitude"),
        };
        let (record, fields) = match script.place {
            Place::Hook => return None,
            Place::Ability { has_target } => {
                let has_room = script.source.contains(".room");
                script.needs_module |= has_room;
                let target = if has_target { ", target = ctx.target" } else { "" };
                let room = if has_room { ", room = telos.room(self)" } else { "" };
                ("ctx", format!("actor = self{target}{room}, mag = 1"))
            }
            Place::Trigger("spawn") => ("ev", String::new()),
            Place::Trigger("death") => ("ev", format!("actor = {other}")),
            Place::Trigger(_) => ("ev", format!("actor = {other}, mag = {size}")),
            Place::Event("OnKill") => {
                ("ev", format!("other = {other}, mag = {}", self.worth_of(other)))
            }
            Place::Event(_) | Place::Reaction { .. } => {
                ("ev", format!("other = {other}, mag = {size}"))
            }
        };
        survey.uses(record).then(|| format!("local {record} = {{{fields}}}"))
    }

    fn worth_of(&mut self, victim: &str) -> String {
        let mut worth = self.catalogue.primary_pool.map_or("1".to_owned(), |pool| {
            let pool = self.name(Section::Pool, pool);
            format!("math.clamp({victim}:resource_max(\"{pool}\"), 1, {MOST_KILL_WORTH})")
        });
        if self.defines(Section::Attribute, "xp_value") {
            let value = format!("{victim}:attr(\"{}\")", self.attribute_name("xp_value"));
            worth = format!("if {value} > 0 then {value} else {worth}");
        }
        worth
    }
}

/// Gives those that the script sets for itself, and objects to any that fracas lacks.
fn globals(survey: &Survey, place: Place) -> Attempt<Vec<String>> {
    let declared: BTreeSet<_> = survey.declared.iter().chain(&survey.assigned).collect();
    if declared.iter().any(|name| *name == "telos") {
        return Err("it has a variable called telos, which is needed here".to_owned());
    }
    for (name, span) in survey.variables.iter().filter(|(name, _)| !declared.contains(name)) {
        let is_given = match name.as_str() {
            "state" => matches!(place, Place::Trigger(_)),
            "ctx" => matches!(place, Place::Ability { .. }),
            "ev" => !matches!(place, Place::Ability { .. } | Place::Hook),
            "rx" => place.checkpoint().is_some(),
            _ if CALLED_GLOBALS.contains(&name.as_str()) => {
                survey.calls.iter().any(|call| call.callee_span.start == span.start)
            }
            _ => SHARED_GLOBALS.contains(&name.as_str()),
        };
        if !is_given {
            return Err(format!("it uses the global {name}, which cannot be given to it"));
        }
    }
    let own = survey.assigned.iter().filter(|name| !survey.declared.contains(name));
    Ok(own.cloned().collect::<BTreeSet<_>>().into_iter().collect())
}

fn check_handles(source: &str, survey: &Survey) -> Attempt<()> {
    let handle = pattern!(r"^(self|(ev|ctx)\.(actor|other|target))$");
    let is_handle = |span: &Span| handle.is_match(&source[span.clone()]);
    let is_nil = |span: &Span| &source[span.clone()] == "nil";
    if survey.compared.iter().any(|sides| sides.iter().any(is_handle) && !sides.iter().any(is_nil))
    {
        return Err("it compares two entities, which are never equal there".to_owned());
    }
    if survey.stored.iter().any(|(table, value)| table == "state" && is_handle(value)) {
        return Err("it keeps an entity between runs, which `state` cannot hold here".to_owned());
    }
    Ok(())
}
