//! Where lines come from: a line editor on a terminal, or else whatever is piped in.

use std::io::{self, BufRead, Read};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Context, Editor, ExternalPrinter};

use super::completion::complete;
use super::session::Session;
use super::{board, words};
use crate::output::{FAINT, STRONG, printable};
use crate::{Failure, Outcome, Output};

const LONGEST_LINE: usize = 64 * 1024;
/// How often the pack's files are looked at while the prompt waits.
const GLANCE: Duration = Duration::from_millis(200);

/// Each line is echoed, so that the output reads as a transcript.
pub fn read_piped(session: &mut Session, out: &mut Output) -> Outcome {
    let mut stdin = io::stdin().lock();
    while !session.is_over && !out.is_closed() {
        let mut bytes = Vec::new();
        let read = (&mut stdin).take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut bytes);
        match read.map_err(unreadable)? {
            0 => break,
            1..=LONGEST_LINE => {}
            _ => return Err(unreadable("a line is longer than 64 KiB")),
        }
        let text = String::from_utf8_lossy(&bytes);
        for line in text.trim_start_matches('\u{feff}').split('\r').map(str::trim) {
            if !line.is_empty() && !session.is_over {
                out.line(STRONG, format!("> {line}"));
                session.obey(line, out);
            }
        }
    }
    Ok(())
}

pub fn converse(session: Session, out: &mut Output) -> Outcome {
    let pack = session.zone.program().name();
    out.line(FAINT, format!("Playing {pack}. Try `spawn` and Tab, or `help`. Ctrl-D leaves."));
    out.flush();

    let shared = Shared(Arc::new(Mutex::new(session)));
    let config = Config::builder().auto_add_history(true).completion_type(CompletionType::List);
    let mut editor: Editor<Shared, DefaultHistory> =
        Editor::with_config(config.build()).map_err(unreadable)?;
    editor.set_helper(Some(shared.clone()));
    // Where there can be none, a change is still taken up before the next line.
    if let Ok(printer) = editor.create_external_printer() {
        let shared = shared.clone();
        thread::spawn(move || follow_the_pack(&shared, printer));
    }

    let mut repeatable = String::new();
    while !shared.lock().is_over {
        let prompt = prompt(&shared.lock());
        let line = match editor.readline(&prompt) {
            Ok(line) if line.trim().is_empty() => repeatable,
            Ok(line) => line,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => break,
            Err(error) => return Err(unreadable(error)),
        };
        // A paste may hold several.
        for line in line.lines().take_while(|_| !shared.lock().is_over) {
            shared.lock().obey(line, out);
        }
        repeatable = if passes_time(&line) { line } else { String::new() };
    }
    Ok(())
}

fn prompt(session: &Session) -> String {
    let zone = &session.zone;
    let turn = zone.turn().and_then(|fighter| zone.entity(fighter));
    let turn = turn.map(|fighter| format!(", {}'s turn", fighter.name())).unwrap_or_default();
    format!("{}{}> ", board::seconds(zone.now(), zone), printable(&turn))
}

fn passes_time(line: &str) -> bool {
    let verb = words::split(line).ok().and_then(|words| super::verbs::find(words.first()?).ok());
    verb.is_some_and(|verb| ["step", "advance", "next_turn"].contains(&verb.name))
}

fn follow_the_pack(shared: &Shared, mut printer: impl ExternalPrinter) {
    loop {
        thread::sleep(GLANCE);
        if shared.lock().source.has_changed() {
            // An editor saves in several steps.
            thread::sleep(GLANCE / 2);
            let news = shared.lock().catch_up();
            if let Some(news) = news {
                _ = printer.print(format!("{}\n", printable(&news)));
            }
        }
    }
}

fn unreadable(reason: impl std::fmt::Display) -> Failure {
    Failure::content(format!("cannot read the input: {reason}"))
}

/// The session, for the prompt, for Tab and for the thread that follows the pack.
#[derive(Clone)]
struct Shared(Arc<Mutex<Session>>);

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Session> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl rustyline::completion::Completer for Shared {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let (start, mut offers) = complete(&line[..cursor], &self.lock().zone);
        offers.retain(|offer| !offer.contains(char::is_control));
        Ok((start, offers))
    }
}

impl rustyline::hint::Hinter for Shared {
    type Hint = String;
}

impl rustyline::highlight::Highlighter for Shared {}
impl rustyline::validate::Validator for Shared {}
impl rustyline::Helper for Shared {}
