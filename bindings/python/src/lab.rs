//! Exact odds and simulation.

use std::num::NonZero;
use std::str::FromStr;
use std::time::{Duration, Instant};

use fracas_compiler::internal::compile_formula;
use fracas_json::{read, write};
use fracas_lab::matchup::{self, MatchupError, Setting};
use fracas_lab::odds::{Odds, Question};
use fracas_lab::sim::{Summary, Tally, simulate};
use pyo3::prelude::*;

use crate::errors::{of_diagnostics, of_matchup, of_odds, of_sim, raise};
use crate::program::Program;
use crate::sources::Source;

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

/// In Python it is a dict.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Terms {
    settings: Vec<String>,
    max_rounds: u32,
    first: String,
    duration: Option<String>,
    then: Vec<String>,
    rest: Option<String>,
}

fn parsed<T: FromStr>(texts: &[String]) -> Result<Vec<T>, T::Err> {
    texts.iter().map(|text| text.parse()).collect()
}

#[pyclass(frozen, module = "fracas._native")]
pub struct Matchup(pub matchup::Matchup);

#[pymethods]
impl Matchup {
    #[new]
    fn new(
        py: Python<'_>,
        program: &Program,
        source: Option<&Source>,
        sides: [String; 2],
        terms: Terms,
    ) -> PyResult<Self> {
        let arrange = || {
            let mut matchup =
                matchup::Matchup::new(&program.0, [sides[0].parse()?, sides[1].parse()?])?;
            source.into_iter().for_each(|source| matchup.set_source(source.0.clone()));
            matchup.set_max_rounds(terms.max_rounds)?;
            matchup.set_first(terms.first.parse()?);
            matchup
                .set_gauntlet(parsed(&terms.then)?, terms.rest.map(|it| it.parse()).transpose()?)?;
            terms
                .duration
                .iter()
                .try_for_each(|duration| matchup.set_duration(duration.parse()?))?;
            matchup.set_all(&parsed::<Setting>(&terms.settings)?)?;
            Ok::<_, MatchupError>(Self(matchup))
        };
        py.detach(arrange).map_err(of_matchup)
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
