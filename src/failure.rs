//! The ways a command can fail, and what each means for the exit status.

use std::fmt::Display;
use std::path::Path;

use fracas_compiler::Diagnostic;

pub type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub enum Failure {
    /// The command line is wrong, or names something that is not there.
    Usage(String),
    /// The content or the file system is at fault.
    Content(String),
    /// What the compiler found, not yet shown.
    Diagnostics(Vec<Diagnostic>),
    /// The command has already said what is wrong.
    Reported,
}

impl Failure {
    pub fn usage(message: impl Display) -> Self {
        Self::Usage(message.to_string())
    }

    pub fn content(message: impl Display) -> Self {
        Self::Content(message.to_string())
    }

    pub fn file(path: &Path, reason: impl Display) -> Self {
        Self::content(format!("{}: {reason}", path.display()))
    }

    /// For a name on the command line that is none of `known`.
    pub fn unknown<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        const MOST_LISTED: usize = 12;
        let known: Vec<_> = known.into_iter().collect();
        let typed = name.to_lowercase();
        let distances = known.iter().map(|k| (strsim::osa_distance(&typed, &k.to_lowercase()), k));
        let hint = match distances.min() {
            Some((distance, near)) if distance <= name.chars().count().div_ceil(3) => {
                format!("; did you mean `{near}`?")
            }
            Some(_) if known.len() <= MOST_LISTED => format!("; try {}", known.join(", ")),
            _ => String::new(),
        };
        Self::Usage(format!("there is no {kind} `{name}`{hint}"))
    }

    pub fn status(&self) -> u8 {
        match self {
            Self::Usage(_) => 2,
            Self::Content(_) | Self::Diagnostics(_) | Self::Reported => 1,
        }
    }
}
