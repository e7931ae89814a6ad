//! One section, laid out as a file.

use serde_json::{Map, Value};

use crate::section::Section;
use crate::yaml;

pub struct Page {
    pub section: Section,
    pub text: String,
    /// The line on which each definition starts.
    starts: Vec<(usize, String)>,
}

impl Page {
    /// A definition of several lines has a blank line on each side.
    pub fn new(section: Section, definitions: &Map<String, Value>) -> Self {
        let mut page = Self { section, text: format!("{}:\n", section.key()), starts: Vec::new() };
        let (mut line, mut after_block) = (2, false);
        for (name, body) in definitions {
            let text = yaml::spread_entry(2, name, body);
            let lines = text.lines().count();
            if (after_block || lines > 1) && !page.starts.is_empty() {
                page.text.push('\n');
                line += 1;
            }
            page.starts.push((line, name.clone()));
            page.text.push_str(&text);
            line += lines;
            after_block = lines > 1;
        }
        page
    }

    pub fn definition_at(&self, line: usize) -> Option<&str> {
        let before = self.starts.partition_point(|(start, _)| *start <= line);
        Some(&self.starts[before.checked_sub(1)?].1)
    }
}
