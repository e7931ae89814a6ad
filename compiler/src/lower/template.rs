//! Ops that run a template, and templates that are named where none can be.

use fracas_ir::{CheckId, OpKind as Lowered};

use super::{Lowerer, WordKind};
use crate::codes::Code;
use crate::model::{self, CheckRef, Filled, Section, ShortOrLong};
use crate::report::Problem;
use crate::span::Span;
use crate::wording::quote;

impl<'a> Lowerer<'a> {
    pub(super) fn filled_call(&mut self, ability: &'a Filled<model::Ability>) -> Lowered {
        let (tags, ops) = (
            self.given_words(&ability.0.own.tags, WordKind::AbilityTag),
            self.ops(&ability.0.own.on_resolve),
        );
        if tags.is_empty() { Lowered::Combined(ops) } else { Lowered::Tagged { tags, ops } }
    }

    pub(super) fn filled_check(
        &mut self,
        named: &CheckRef,
        filled: &'a Filled<model::Check>,
    ) -> Option<CheckId> {
        let ShortOrLong::Short(name) = &named.value else { return None };
        let id = self.check_in_place(&filled.0.own, name, filled.0.faults);
        self.pack.checks[id.index()].template = Some(name.value.clone());
        Some(id)
    }

    /// Says whether the name is a template's.
    pub(super) fn refuse_template(&mut self, sections: &[Section], name: &str, span: Span) -> bool {
        let merged = &self.loaded.merged;
        let find = |&section: &Section| Some((section, merged.find_template(section, name)?));
        let Some((section, index)) = sections.iter().find_map(find) else { return false };
        let message = format!("{} is a template, which cannot be named here", quote(name));
        let example = quote(&format!("my_{name}: {{extends: {name}, with: {{...}}}}"));
        self.add(
            Problem::new(Code::MisplacedTemplate, span, message)
                .related(merged.templates(section)[index].def.latest().span, "this has `params`")
                .help(format!("fill it in under a name of its own, and use that: {example}")),
        );
        true
    }
}
