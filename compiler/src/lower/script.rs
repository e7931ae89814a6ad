//! Collects Lua scripts, each with the way back to where it was written.

use fracas_ir::ScriptId;
use fracas_ir::limits::SCRIPT_BYTES;

use super::{Lowerer, ScriptNote, ScriptSite};
use crate::codes::Code;
use crate::model::{Script, ShortOrLong, Text};
use crate::span::Span;

impl Lowerer<'_> {
    /// Checks the text of every script, once all are collected.
    pub fn check_scripts(&mut self) {}

    /// One that cannot be read, or is too large, is left empty.
    pub(super) fn script(&mut self, script: &Script, site: ScriptSite) -> ScriptId {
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
        let note = ScriptNote { origin: self.origin(named_at), site, offsets: self.offsets(&text) };
        self.notes.scripts.push(note);
        self.pack
            .scripts
            .push(fracas_ir::Script { source: text.value, owner: owner.unwrap_or_default() });
        ScriptId::from(self.pack.scripts.len() - 1)
    }
}
