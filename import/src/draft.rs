//! A pack being put together, and the check that it compiles.

use std::collections::BTreeMap;
use std::path::Path;

use fracas_compiler::{Diagnostic, Options, Overlay, compile};
use serde_json::{Map, Value};

use crate::page::Page;
use crate::report::Report;
use crate::section::Section;
use crate::shape::without_blanks;
use crate::{Error, Imported, Result, yaml};

/// Where the compiler is told that the files are.
const FOLDER: &str = "imported";
const PACK_FILE: &str = "pack.yaml";
const REPORT_FILE: &str = "IMPORT.md";
const LICENCE_FILE: &str = "LICENSE-IMPORTED.txt";

/// Leaving a definition out can break those that name it, and so on, a pass for each link.
const MOST_PASSES: usize = 32;

#[derive(Default)]
pub struct Draft {
    /// The keys of pack.yaml.
    pub header: Map<String, Value>,
    pub report: Report,
    /// The licences and notices that must go wherever the source's content does.
    pub notices: Vec<String>,
    sections: BTreeMap<Section, Map<String, Value>>,
    /// What to try in place of a definition whose script does not compile.
    without_script: BTreeMap<(Section, String), Value>,
}

impl Draft {
    pub fn define(&mut self, section: Section, name: &str, body: Value) {
        self.sections.entry(section).or_default().insert(name.to_owned(), without_blanks(body));
    }

    pub fn definition(&mut self, section: Section, name: &str) -> Option<&mut Value> {
        self.sections.get_mut(&section)?.get_mut(name)
    }

    pub fn fall_back_to(&mut self, section: Section, name: &str, without_script: Value) {
        self.without_script.insert((section, name.to_owned()), without_blanks(without_script));
    }

    /// Compiles the pack, leaving out and listing whatever the compiler refuses, until it is clean.
    pub fn finish(mut self, source: &Path) -> Result<Imported> {
        for _ in 0..MOST_PASSES {
            let filled = self.sections.iter().filter(|(_, all)| !all.is_empty());
            let pages: Vec<_> = filled.map(|(&section, all)| Page::new(section, all)).collect();
            let header =
                self.header.iter().map(|(key, value)| yaml::entry(0, key, value)).collect();
            let mut files = vec![(PACK_FILE.to_owned(), header)];
            files.extend(pages.iter().map(|page| (page.section.file(), page.text.clone())));

            let folder = Path::new(FOLDER);
            let held = |all: Overlay, (name, text): &(String, String)| {
                all.with(folder.join(name), text.as_str())
            };
            let compiled =
                compile(&files.iter().fold(Overlay::new(), held), folder, Options::default());
            let mut errors =
                compiled.diagnostics().iter().filter(|found| found.is_error()).peekable();
            let Some(first) = errors.peek().copied() else {
                return Ok(self.into_imported(files, source));
            };
            // Collected backwards, so that a definition keeps its first error.
            let refused: BTreeMap<_, _> =
                errors.rev().filter_map(|error| Some((culprit(&pages, error)?, error))).collect();
            if refused.is_empty() {
                return Err(Error::in_file(source, format!("it makes no valid pack: {first}")));
            }
            for ((section, name), error) in refused {
                self.withdraw(section, name, &error.message);
            }
        }
        Err(Error::in_file(source, "too much of it depends on definitions that do not compile"))
    }

    fn withdraw(&mut self, section: Section, name: &str, error: &str) {
        let all = self.sections.entry(section).or_default();
        let fallback = self.without_script.remove(&(section, name.to_owned()));
        let part = if fallback.is_some() { "its script" } else { "all of it" };
        match fallback {
            Some(body) => all.insert(name.to_owned(), body),
            None => all.shift_remove(name),
        };
        self.report.leave_out(
            &section.label(name),
            part,
            &format!("it does not compile here: {error}"),
        );
    }

    fn into_imported(self, mut files: Vec<(String, String)>, source: &Path) -> Imported {
        let bodies = || self.sections.get(&Section::Creature).into_iter().flat_map(Map::values);
        let creatures = bodies().count();
        let whole_creatures =
            bodies().filter(|body| body["meta"]["not_imported"].is_null()).count();
        let is_inexact =
            |meta: &Value| meta["not_imported"].is_null() && meta["approximated"].is_array();
        let inexact = match bodies().filter(|body| is_inexact(&body["meta"])).count() {
            0 => String::new(),
            count => format!(", {count} of them with a rule approximated"),
        };
        let summary = format!(
            "Creatures: {creatures}, of which {whole_creatures} came over whole{inexact}. The others name what they lack \
             under `meta.not_imported`.\nParts left out: {}.",
            self.report.left_out.len()
        );
        let origin = source.file_name().unwrap_or(source.as_os_str()).to_string_lossy();
        files.push((REPORT_FILE.to_owned(), self.report.to_markdown(&origin, &summary)));
        if !self.notices.is_empty() {
            let notices: Vec<_> = self.notices.iter().map(|notice| notice.trim_end()).collect();
            files.push((LICENCE_FILE.to_owned(), notices.join("\n\n---\n\n") + "\n"));
        }
        Imported { files, creatures, whole_creatures, left_out: self.report.left_out }
    }
}

/// The definition that an error points into.
fn culprit<'a>(pages: &'a [Page], error: &Diagnostic) -> Option<(Section, &'a str)> {
    let location = &error.label.location;
    let path = |page: &Page| Path::new(FOLDER).join(page.section.file());
    let page = pages.iter().find(|page| location.file.path().ends_with(path(page)))?;
    Some((page.section, page.definition_at(location.line() as usize)?))
}
