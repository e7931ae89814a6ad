//! IMPORT.md: what did not come over, and what the importer had to decide.

use std::fmt::Write;

use crate::section::Section;
use crate::yaml::is_unseen;

/// One line of the report.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Note {
    /// Such as `creature goblin`.
    pub definition: String,
    pub part: String,
    pub reason: String,
}

#[derive(Default)]
pub struct Report {
    pub left_out: Vec<Note>,
    approximated: Vec<Note>,
    corrected: Vec<Note>,
    choices: Vec<Note>,
    passed_over: Vec<Note>,
}

impl Note {
    fn new(definition: &str, part: &str, reason: &str) -> Self {
        Self { definition: definition.into(), part: part.into(), reason: reason.into() }
    }
}

impl Report {
    pub fn leave_out(&mut self, definition: &str, part: &str, reason: &str) {
        self.left_out.push(Note::new(definition, part, reason));
    }

    pub fn approximate(&mut self, definition: &str, part: &str, how: &str) {
        self.approximated.push(Note::new(definition, part, how));
    }

    /// Where the source contradicts itself.
    pub fn correct(&mut self, definition: &str, part: &str, how: &str) {
        self.corrected.push(Note::new(definition, part, how));
    }

    /// For what has no bearing on a fight.
    pub fn pass_over(&mut self, definition: &str, part: &str, why: &str) {
        self.passed_over.push(Note::new(definition, part, why));
    }

    pub fn choose(&mut self, definition: &str, part: &str, choice: &str) {
        self.choices.push(Note::new(definition, part, choice));
    }

    /// Lists a name that differs from the source's by more than `_` for `-`.
    pub fn note_name(&mut self, section: Section, there: &str, here: &str) {
        if here != there.replace('-', "_") {
            self.choose(&section.label(here), there, "renamed, to be a legal name of its own");
        }
    }

    pub fn to_markdown(&self, origin: &str, summary: &str) -> String {
        let mut page = format!("# Imported from {}\n\n{summary}\n", plain(origin));
        write_table(&mut page, "Left out", "Why", &self.left_out);
        write_table(&mut page, "Approximated", "How it is played", &self.approximated);
        write_table(&mut page, "Text followed over data", "The difference", &self.corrected);
        write_table(&mut page, "Choices", "What was done", &self.choices);
        write_table(&mut page, "No bearing on a fight", "Why", &self.passed_over);
        page
    }
}

fn write_table(page: &mut String, title: &str, last_heading: &str, notes: &[Note]) {
    if notes.is_empty() {
        return;
    }
    _ = writeln!(page, "\n## {title}\n\n| Definition | Part | {last_heading} |\n|---|---|---|");
    for row in notes.chunk_by(|a, b| a.definition == b.definition && a.reason == b.reason) {
        let parts: Vec<_> = row.iter().map(|note| plain(&note.part)).collect();
        let (definition, reason) = (plain(&row[0].definition), plain(&row[0].reason));
        _ = writeln!(page, "| {definition} | {} | {reason} |", parts.join(", "));
    }
}

/// Keeps text from being read as Markdown or HTML.
fn plain(text: &str) -> String {
    let mut plain = String::new();
    for letter in text.chars() {
        match letter {
            '<' => plain.push_str("&lt;"),
            '&' => plain.push_str("&amp;"),
            '\\' | '|' | '[' | ']' | '*' | '`' => plain.extend(['\\', letter]),
            _ if is_unseen(letter) => plain.push(' '),
            _ => plain.push(letter),
        }
    }
    plain
}
