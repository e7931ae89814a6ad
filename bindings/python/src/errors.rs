//! Rust's errors as the package's exceptions, each made from a message and a reason.

use fracas_compiler::Diagnostic;
use fracas_json::{Error, Kind, write};
use fracas_lab::matchup::MatchupError;
use fracas_lab::odds::OddsError;
use fracas_lab::sim::SimError;
use pyo3::exceptions::PyOSError;
use pyo3::{PyErr, import_exception};

import_exception!(fracas._errors, CompileError);
import_exception!(fracas._errors, InvalidInput);
import_exception!(fracas._errors, LoadError);
import_exception!(fracas._errors, NotFound);
import_exception!(fracas._errors, Refused);
import_exception!(fracas._errors, TooLarge);

pub fn raise(error: impl Into<Error>) -> PyErr {
    let Error { kind, reason, message } = error.into();
    match kind {
        Kind::Refused => Refused::new_err((message, reason)),
        Kind::BadJson => InvalidInput::new_err((message, "invalid")),
        Kind::NotFound => NotFound::new_err((message, reason)),
        Kind::NotLoaded => LoadError::new_err((message, reason)),
    }
}

pub fn of_diagnostics(diagnostics: &[Diagnostic]) -> PyErr {
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
    let message: String = errors.map(|error| error.render(false)).collect();
    CompileError::new_err((message.trim_end().to_owned(), "errors", write(&diagnostics)))
}

pub fn of_matchup(error: MatchupError) -> PyErr {
    let message = error.to_string();
    match error {
        MatchupError::Invalid(_) => InvalidInput::new_err((message, "invalid")),
        MatchupError::Unknown { .. } => NotFound::new_err((message, "unknown_name")),
        MatchupError::Spawn { refusal, .. } => Refused::new_err((message, refusal.reason())),
    }
}

pub fn of_odds(error: OddsError) -> PyErr {
    let message = error.to_string();
    match error {
        OddsError::Matchup(error) => of_matchup(error),
        OddsError::Refused(refusal) => raise(refusal),
        OddsError::TooLarge(_) => TooLarge::new_err((message, "too_large")),
        OddsError::NotAlone | OddsError::Stopped => InvalidInput::new_err((message, "invalid")),
    }
}

pub fn of_sim(error: SimError) -> PyErr {
    match error {
        SimError::Matchup(error) => of_matchup(error),
        SimError::Threads(_) => PyOSError::new_err(error.to_string()),
    }
}
