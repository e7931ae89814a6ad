//! The terminal. Results go to stdout and everything else to stderr.
//!
//! Text is escaped here, on its way out, so that no pack can send a control sequence.

use std::borrow::Cow;
use std::io::{self, BufWriter, Stdout, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use fracas_compiler::Diagnostic;
use serde::Serialize;
use serde_json::json;

use crate::{Failure, Outcome};

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const WARY: Style = AnsiColor::Yellow.on_default().bold();

pub struct Output {
    json: bool,
    /// Whether the JSON document has been written. A later failure goes to stderr alone.
    has_answered: bool,
    stdout: BufWriter<Box<dyn Write>>,
    stdout_colour: bool,
    /// The first write that failed. Nothing is written after it.
    broken: Option<io::Error>,
}

impl Output {
    pub fn new(json: bool) -> Self {
        let stdout_colour = AutoStream::<Stdout>::choice(&io::stdout()) != ColorChoice::Never;
        // This stream only makes colour work on Windows; what to colour is decided here.
        let stdout = BufWriter::new(Box::new(AutoStream::always(io::stdout())) as Box<dyn Write>);
        Self { json, has_answered: false, stdout, stdout_colour, broken: None }
    }

    /// Whether `--json` was given. If so, text for stdout is dropped.
    pub fn wants_json(&self) -> bool {
        self.json
    }

    /// Whether nobody is reading any more.
    pub fn is_closed(&self) -> bool {
        self.broken.is_some()
    }

    /// The result for `--json`, and nothing without it.
    pub fn json(&mut self, document: &impl Serialize) {
        if self.json && !std::mem::replace(&mut self.has_answered, true) {
            self.write(&pretty_json(document));
        }
    }

    /// Makes way for the document of the next run of a `--watch`.
    pub fn begin_again(&mut self) {
        self.has_answered = false;
    }

    pub fn text(&mut self, style: Style, text: impl AsRef<str>) {
        if self.json {
            return;
        }
        let text = printable(text.as_ref());
        if self.stdout_colour {
            self.write(&format!("{style}{text}{style:#}"));
        } else {
            self.write(&text);
        }
    }

    pub fn line(&mut self, style: Style, text: impl AsRef<str>) {
        self.text(style, text);
        self.text(PLAIN, "\n");
    }

    /// A line on stderr, such as `warning: ...`, of which `lead` is styled.
    pub fn note(&mut self, style: Style, lead: &str, text: impl AsRef<str>) {
        self.write_to_stderr(&format!("{style}{lead}{style:#} {}\n", printable(text.as_ref())));
    }

    pub fn diagnostics(&mut self, diagnostics: &[Diagnostic]) {
        let colour = AutoStream::choice(&io::stderr()) != ColorChoice::Never;
        for diagnostic in diagnostics {
            self.write_to_stderr(&diagnostic.render(colour));
        }
    }

    pub fn failure(&mut self, failure: &Failure) {
        self.complain(failure);
        match failure {
            Failure::Usage(message) | Failure::Content(message) => {
                self.json(&json!({"error": message}));
            }
            Failure::Diagnostics(diagnostics) => self.json(&json!({"diagnostics": diagnostics})),
            Failure::Reported => {}
        }
    }

    /// On stderr alone, for a failure that the command goes on after.
    pub fn complain(&mut self, failure: &Failure) {
        match failure {
            Failure::Usage(message) | Failure::Content(message) => {
                self.note(BAD, "error:", message)
            }
            Failure::Diagnostics(diagnostics) => {
                self.diagnostics(diagnostics);
                self.note(BAD, "error:", format!("the pack has {}", tally(diagnostics)));
            }
            Failure::Reported => {}
        }
    }

    pub fn flush(&mut self) {
        if self.broken.is_none() {
            self.broken = self.stdout.flush().err();
        }
    }

    /// Reports how the command ended, and gives its exit status.
    pub fn finish(mut self, outcome: Outcome) -> u8 {
        if let Err(failure) = &outcome {
            self.failure(failure);
        }
        self.flush();
        match self.broken.take() {
            Some(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                self.note(BAD, "error:", format!("cannot write the result: {error}"));
                1
            }
            _ => outcome.map_or_else(|failure| failure.status(), |()| 0),
        }
    }

    fn write(&mut self, text: &str) {
        if self.broken.is_none() {
            self.broken = self.stdout.write_all(text.as_bytes()).err();
        }
    }

    fn write_to_stderr(&mut self, text: &str) {
        // Where both go to one terminal, they stay in order.
        self.flush();
        _ = anstream::stderr().write_all(text.as_bytes());
    }
}

/// Such as `2 errors and 1 warning`.
pub fn tally(diagnostics: &[Diagnostic]) -> String {
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
    match (errors, diagnostics.len() - errors) {
        (0, 0) => "no problems".to_owned(),
        (errors, 0) => counted(errors, "error"),
        (0, warnings) => counted(warnings, "warning"),
        (errors, warnings) => {
            format!("{} and {}", counted(errors, "error"), counted(warnings, "warning"))
        }
    }
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// It ends with a line break.
pub fn pretty_json(document: &impl Serialize) -> String {
    let text = serde_json::to_string_pretty(document).expect("results have only text for keys");
    printable(&text).into_owned() + "\n"
}

/// Spells control characters as JSON does, so that JSON stays JSON.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_hidden = |letter: char| letter.is_control() && !matches!(letter, '\n' | '\t');
    if !text.contains(is_hidden) {
        return text.into();
    }
    let spell = |letter: char| match is_hidden(letter) {
        true => format!("\\u{:04x}", u32::from(letter)),
        false => letter.to_string(),
    };
    text.chars().map(spell).collect()
}
