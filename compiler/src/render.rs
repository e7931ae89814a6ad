//! Draws a diagnostic with its source lines.

use std::fmt::Display;

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents,
    SourceCode, SourceSpan, SpanContents, ThemeCharacters, ThemeStyles,
};

use crate::{Diagnostic, Label, Severity};

/// A longer line is cut to this many bytes on each side of its label.
const BYTES_AROUND: usize = 100;
/// Labels this many lines apart are drawn together.
const NEAR_LINES: u32 = 3;
const WIDTH: usize = 100;

pub(crate) fn render(diagnostic: &Diagnostic, colour: bool) -> String {
    let styles = if colour { ThemeStyles::ansi() } else { ThemeStyles::none() };
    let mut characters = ThemeCharacters::unicode();
    let heading = |severity| format!("{severity}[{}]:", diagnostic.code);
    (characters.error, characters.warning) = (heading("error"), heading("warning"));
    characters.advice = "note:".to_owned();
    let handler = GraphicalReportHandler::new_themed(GraphicalTheme { characters, styles })
        .with_width(WIDTH)
        .with_wrap_lines(false);

    let home = &diagnostic.label.location;
    let is_near = |label: &&Label| {
        let lines = [home, &label.location]
            .map(|place| place.file.line(place.line()).map_or(0, |line| line.len()));
        label.location.file.path() == home.file.path()
            && label.location.line().abs_diff(home.line()) <= NEAR_LINES
            && lines.iter().all(|&bytes| bytes <= 2 * BYTES_AROUND)
    };
    let (near, far): (Vec<_>, Vec<_>) = diagnostic.related.iter().partition(is_near);
    let severity = match diagnostic.severity {
        Severity::Error => miette::Severity::Error,
        Severity::Warning => miette::Severity::Warning,
    };
    let mut parts = vec![Part::new(severity, &diagnostic.message, &diagnostic.label, &near)];
    parts.extend(far.iter().map(|label| {
        Part::new(
            miette::Severity::Advice,
            &label.text,
            &Label { text: String::new(), ..(*label).clone() },
            &[],
        )
    }));
    if let Some(last) = parts.last_mut() {
        last.help = diagnostic.help.as_deref().map(harmless);
    }
    let mut text = String::new();
    for part in &parts {
        // Writing to a string cannot fail.
        let _ = handler.render_report(&mut text, part);
    }
    text
}

/// Text in which nothing can steer a terminal or reorder what is shown.
fn harmless(text: &str) -> String {
    let is_steering =
        |c: char| c.is_control() || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    text.chars().map(|c| if c != '\t' && is_steering(c) { '\u{FFFD}' } else { c }).collect()
}

/// A message with one excerpt. Only the excerpt is given to miette, so drawing costs the same in a
/// file of any size.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
struct Part {
    severity: miette::Severity,
    message: String,
    help: Option<String>,
    labels: Vec<LabeledSpan>,
    path: String,
    excerpt: String,
    /// Of the excerpt's start, from 0.
    first_line: usize,
    /// Of the first label, from 0.
    place: (usize, usize),
}

impl Part {
    fn new(severity: miette::Severity, message: &str, main: &Label, others: &[&Label]) -> Self {
        let file = &main.location.file;
        let labels = || [main].into_iter().chain(others.iter().copied());
        let lines = labels().map(|label| label.location.line());
        let (first, last) = (lines.clone().min().unwrap_or(1), lines.max().unwrap_or(1));
        let (mut excerpt, mut spans) = (String::new(), Vec::new());
        let shown = first.saturating_sub(1).max(1)..=last;
        for number in shown.clone() {
            let line = file.line(number).unwrap_or_default();
            let here = labels().enumerate().filter(|(_, label)| label.location.line() == number);
            let text = file.text();
            let line = line.start..line.start + text[line].trim_end_matches(['\n', '\r']).len();
            let focus = here
                .clone()
                .next()
                .map_or(line.start, |(_, label)| label.location.bytes.start.min(line.end));
            let (from, to) = match line.len() <= 2 * BYTES_AROUND {
                true => (line.start, line.end),
                false => (
                    text.floor_char_boundary(focus.saturating_sub(BYTES_AROUND).max(line.start)),
                    text.floor_char_boundary((focus + BYTES_AROUND).min(line.end)),
                ),
            };
            excerpt += if from > line.start { "…" } else { "" };
            let offset = |at: usize| {
                excerpt.len()
                    + harmless(&text[from..text.floor_char_boundary(at.clamp(from, to))]).len()
            };
            for (index, label) in here {
                let bytes = offset(label.location.bytes.start)..offset(label.location.bytes.end);
                let text = Some(harmless(&label.text)).filter(|text| !text.is_empty());
                spans.push(match index {
                    0 => LabeledSpan::new_primary_with_span(text, bytes),
                    _ => LabeledSpan::new_with_span(text, bytes),
                });
            }
            excerpt += &harmless(&text[from..to]);
            excerpt += if to < line.end { "…\n" } else { "\n" };
        }
        Self {
            severity,
            message: harmless(message),
            help: None,
            labels: if file.text().is_empty() { Vec::new() } else { spans },
            path: harmless(&file.path().to_string_lossy()),
            excerpt,
            first_line: *shown.start() as usize - 1,
            place: (main.location.line() as usize - 1, main.location.column() as usize - 1),
        }
    }
}

impl miette::Diagnostic for Part {
    fn severity(&self) -> Option<miette::Severity> {
        Some(self.severity)
    }

    fn help(&self) -> Option<Box<dyn Display + '_>> {
        self.help.as_ref().map(|help| Box::new(help) as _)
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.labels.iter().cloned()))
    }
}

impl SourceCode for Part {
    /// miette asks with no context for the place to put in the heading, and otherwise for the lines.
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        before: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let (line, column) = if before == 0 { self.place } else { (self.first_line, 0) };
        let (bytes, lines) = (self.excerpt.as_bytes(), self.excerpt.lines().count());
        Ok(Box::new(MietteSpanContents::new_named(
            self.path.clone(),
            bytes,
            (0..bytes.len()).into(),
            line,
            column,
            lines,
        )))
    }
}
