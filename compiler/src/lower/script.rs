//! Collects Lua scripts, and has each checked.

use fracas_ir::ScriptId;
use fracas_ir::limits::SCRIPT_BYTES;
use fracas_luau::api::{self, Site};

use super::{Lowerer, WordRole};
use crate::codes::Code;
use crate::lua;
use crate::model::{Script, Section, ShortOrLong, Text};
use crate::span::Span;

impl Lowerer<'_> {
    fn check_script(&mut self, text: &Text, site: Site) {
        let offsets = self.offsets(text);
        self.notes.scripts.push(lua::line_starts(text).map(|at| offsets.span(at..at)).collect());
        let names = &self.names;
        let defines = |section, name: &str| {
            names[in_pack(section) as usize].contains_key(&*fracas_ir::composed(name))
        };
        let (problems, mentions, tags) =
            lua::check(text, site, &offsets, &defines, &mut self.report.speller);
        problems.into_iter().for_each(|problem| self.add(problem));
        for (tag, bytes) in tags {
            self.want(&tag, offsets.span(bytes), WordRole::HasTag);
        }
        for lua::Mention { section, name, bytes } in mentions {
            self.resolve(&[in_pack(section)], &name, offsets.span(bytes));
        }
    }

    /// One that cannot be read, or is too large, is left empty.
    pub(super) fn script(&mut self, script: &Script, site: Site) -> ScriptId {
        let (named_at, text) = match script {
            ShortOrLong::Short(text) => (text.span, Some(text.clone())),
            ShortOrLong::Long(script) => {
                let read = |&file: &u32| {
                    let text = self.loaded.files.get(file).text();
                    Text::new(text.to_owned(), Span::new(file, 0..text.len()))
                };
                (script.file.span, self.loaded.script_files.get(&script.file.span).map(read))
            }
        };
        if text.as_ref().is_some_and(|text| text.len() > SCRIPT_BYTES) {
            let message = format!("this script passes the limit of {} KiB", SCRIPT_BYTES >> 10);
            self.complain(
                Code::OverLimit,
                named_at,
                message,
                "split it, or move its data to attributes",
            );
        }
        let mut text = text.filter(|text| text.len() <= SCRIPT_BYTES).unwrap_or_else(|| {
            self.spoil();
            Text::new(String::new(), named_at)
        });
        // As YAML does for a script in place, so that a checkout's line ends leave no trace.
        text.value = text.replace("\r\n", "\n");
        let owner = self.owner.map(|owner| {
            format!("{}.{}", owner.def.section.key(), self.loaded.model.name(owner.def).value)
        });
        self.check_script(&text, site);
        // Faults count lines from the first character, since a blank line has no place of its own.
        let source = text.trim_ascii_start().to_owned();
        self.pack.scripts.push(fracas_ir::Script { source, owner: owner.unwrap_or_default() });
        ScriptId::from(self.pack.scripts.len() - 1)
    }
}

fn in_pack(section: api::Section) -> Section {
    match section {
        api::Section::Attribute => Section::Attribute,
        api::Section::Pool => Section::Pool,
        api::Section::Affect => Section::Affect,
        api::Section::DamageType => Section::DamageType,
    }
}
