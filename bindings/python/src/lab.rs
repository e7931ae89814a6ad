//! Exact odds and simulation.

use std::num::NonZero;
use std::time::{Duration, Instant};

use fracas_compiler::internal::compile_formula;
use fracas_json::{read, write};
use fracas_lab::matchup::{self, MatchupError};
use fracas_lab::odds::{Odds, Question};
use fracas_lab::sim::{Summary, Tally, simulate};
use pyo3::prelude::*;

use crate::errors::{of_diagnostics, of_matchup, of_odds, of_sim, raise};
use crate::program::Program;

/// A simulation goes in stretches of about this long, and listens for Ctrl-C between them.
const STRETCH: Duration = Duration::from_millis(200);

#[pyfunction]
pub fn formula_odds(py: Python<'_>, formula: &str) -> PyResult<String> {
    py.detach(|| {
        let (pack, formula) = compile_formula(formula).map_err(|errors| of_diagnostics(&errors))?;
        Ok(write(&Odds::of_formula(&pack[formula]).map_err(of_odds)?))
    })
}

#[pyfunction]
pub fn add_tallies(first: &str, second: &str) -> PyResult<String> {
    Ok(write(&[tally(first)?, tally(second)?].into_iter().sum::<Tally>()))
}

fn tally(json: &str) -> PyResult<Tally> {
    read("tally", json).map_err(raise)
}

#[pyclass(frozen, module = "fracas._native")]
pub struct Matchup(matchup::Matchup);

#[pymethods]
impl Matchup {
    #[new]
    fn new(
        program: &Program,
        sides: [String; 2],
        settings: Vec<String>,
        max_rounds: u32,
        first: &str,
    ) -> PyResult<Self> {
        let arrange = || {
            let mut matchup =
                matchup::Matchup::new(&program.0, [sides[0].parse()?, sides[1].parse()?])?;
            settings.iter().try_for_each(|setting| matchup.set(&setting.parse()?))?;
            matchup.set_max_rounds(max_rounds)?;
            matchup.set_first(first.parse()?);
            Ok::<_, MatchupError>(Self(matchup))
        };
        arrange().map_err(of_matchup)
    }

    fn not_imported(&self) -> String {
        write(&self.0.not_imported())
    }

    fn odds(
        &self,
        py: Python<'_>,
        ability: Option<String>,
        check: Option<String>,
    ) -> PyResult<String> {
        let question = ability.map(Question::Ability).or(check.map(Question::Check));
        let question = question.unwrap_or(Question::Swing);
        py.detach(|| Ok(write(&Odds::of_question(&self.0, &question).map_err(of_odds)?)))
    }

    fn sim(
        &self,
        py: Python<'_>,
        seed: u64,
        mut start: u64,
        stop: u64,
        threads: NonZero<usize>,
    ) -> PyResult<String> {
        let (mut total, mut stretch) = (Tally::default(), threads.get() as u64);
        while start < stop {
            let fights = start..start + stretch.min(stop - start);
            start = fights.end;
            let (tally, took) = py.detach(|| {
                let began = Instant::now();
                (simulate(&self.0, seed, fights, threads, |_| {}), began.elapsed())
            });
            total += tally.map_err(of_sim)?;
            py.check_signals()?;
            if took < STRETCH / 2 {
                stretch = stretch.saturating_mul(4);
            }
        }
        Ok(write(&total))
    }

    fn summary(&self, seed: u64, fights: &str) -> PyResult<String> {
        Ok(write(&Summary::new(&self.0, seed, &tally(fights)?)))
    }
}
