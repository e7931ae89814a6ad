//! Finding the value of one number at which fights meet a target.

mod grid;
mod search;

use std::collections::BTreeMap;

use serde::Serialize;

pub use grid::Between;
use grid::Grid;
pub use search::Trend;
use search::{Curve, Search};

use crate::matchup::quantity::{Unit, quantity};
use crate::matchup::side::invalid;
use crate::matchup::{Matchup, MatchupError, Setting, Subject};
use crate::trials::stat::Stat;
use crate::trials::{
    Conditions, Estimate, FaultLog, Measure, Place, Reading, Sample, TrialError, Trials,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    measure: Measure,
    amount: f64,
}

impl Target {
    /// A win rate is `60%` or `0.6`.
    pub fn read(measure: Measure, text: &str) -> Result<Self, MatchupError> {
        match (measure, quantity(text)?) {
            (Measure::WinRate, (amount @ 0.0..=1.0, Unit::Plain | Unit::Percent))
            | (Measure::Rounds, (amount @ 0.0.., Unit::Plain | Unit::Rounds))
            | (Measure::DamagePerSecond, (amount @ 0.0.., Unit::Plain)) => {
                Ok(Self { measure, amount })
            }
            (Measure::WinRate, _) => {
                Err(invalid("a win rate is from 0% to 100%, as in `60%` or `0.6`"))
            }
            (Measure::Rounds | Measure::DamagePerSecond, _) => {
                Err(invalid(format!("give the {} as a plain number, from 0 up", measure.name())))
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Tuning {
    pub vary: Subject,
    /// The nearest to the target, even if that is out of reach.
    #[serde(flatten)]
    pub answer: Point,
    pub target: f64,
    pub reached: bool,
    /// The closest values around the answer that are on either side of the target, at 95%.
    pub bracket: Option<[f64; 2]>,
    /// The value before tuning.
    pub was: f64,
    pub step: f64,
    pub trend: Trend,
    pub monotonic: bool,
    /// Other values between which the target is met.
    pub also_between: Vec<[f64; 2]>,
    pub fights_in_all: u64,
    pub sides: [String; 2],
    #[serde(skip)]
    pub titles: [String; 2],
    #[serde(flatten)]
    pub conditions: Conditions,
    /// Every value that was tried, in order.
    pub points: Vec<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Point {
    pub value: f64,
    #[serde(flatten)]
    pub reading: Reading,
}

pub fn tune(
    matchup: &Matchup,
    vary: &Subject,
    Target { measure, amount: target }: Target,
    between: Option<&Between>,
    trials: &Trials,
) -> Result<Tuning, TrialError> {
    if measure == Measure::WinRate && Measure::of(matchup) != measure {
        let why = "side B cannot die in a fight of set length; aim at a damage a second instead";
        return Err(invalid(why).into());
    }
    let stat = Stat::new(matchup, vary)?;
    let grid = &Grid::new(matchup, &stat, between)?;
    let (tried, faults) = Default::default();
    let mut bench = Bench { matchup, vary, measure, grid, trials, tried, faults };
    let search = Search::new(&mut bench, target, trials.fights, grid.start, grid.ends);
    let found = if between.is_some() { search.across() } else { search.outwards() }?;

    let values = |ends: [i64; 2]| ends.map(|end| grid.value(end));
    Ok(Tuning {
        vary: vary.clone(),
        answer: bench.tried[&found.nearest].0,
        target,
        reached: found.is_reached,
        bracket: found.bracket.map(values),
        was: stat.value,
        step: grid.step(),
        trend: found.trend,
        monotonic: found.trend != Trend::Mixed,
        also_between: found.elsewhere.into_iter().map(values).collect(),
        fights_in_all: bench.fights(),
        sides: matchup.names(),
        titles: matchup.titles(),
        points: bench.tried.values().map(|tried| tried.0).collect(),
        conditions: Conditions { faults: bench.faults, ..trials.conditions(matchup, measure) },
    })
}

/// Plays the same fights, from the first on, at each value.
struct Bench<'a> {
    matchup: &'a Matchup,
    vary: &'a Subject,
    measure: Measure,
    grid: &'a Grid,
    trials: &'a Trials<'a>,
    tried: BTreeMap<i64, (Point, Sample)>,
    faults: FaultLog,
}

impl Bench<'_> {
    fn fights(&self) -> u64 {
        self.tried.values().map(|tried| tried.1.fights()).sum()
    }
}

impl Curve for Bench<'_> {
    fn play(&mut self, at: i64, fights: u64) -> Result<Estimate, TrialError> {
        let (value, vary, trials) = (self.grid.value(at), self.vary, self.trials);
        let matchup = self.matchup.with(&Setting::to(vary.clone(), value))?;
        let mut sample = self.tried.get(&at).map(|tried| tried.1.clone()).unwrap_or_default();
        // The two values around the answer will have all their fights, and the rest about as many.
        let known = self.fights() + fights - sample.fights();
        trials.watcher.expect(known.max(trials.fights.saturating_mul(3)));

        let place = || Place { set: Some(format!("{vary}={value}")), sides: None };
        let play = |_, fights| {
            let mut share = Sample::default();
            let faults = trials.play(&matchup, fights, place, |fight| share.count(fight))?;
            Ok((share, faults))
        };
        let mut faults = FaultLog::default();
        trials.spread(1, sample.fights()..fights, play, |_, share| {
            sample += &share.0;
            faults += share.1;
        })?;
        self.faults += faults;
        let reading = sample.read(&matchup);
        self.tried.insert(at, (Point { value, reading }, sample));
        Ok(reading.of(self.measure))
    }
}

impl Tuning {
    /// Such as `ogre.max_hp=120 gives a win rate of 60.2%`.
    pub fn outcome(&self) -> String {
        format!("{}={} gives {}", self.vary, self.answer.value, self.amount_at(&self.answer))
    }

    /// Why the answer is none, if so.
    pub fn shortfall(&self) -> Option<String> {
        let (first, last) = (self.points.first()?, self.points.last().filter(|_| !self.reached)?);
        let span = format!("from {} to {}", first.value, last.value);
        let why = match self.trend {
            Trend::Flat => {
                format!("{span}, {} makes no difference that these fights show", self.vary)
            }
            Trend::Rising | Trend::Falling | Trend::Mixed => {
                format!("the nearest {span} is that {}", self.outcome())
            }
        };
        Some(format!("{} is out of reach: {why}", self.conditions.measure.amount(self.target)))
    }

    /// What to know before taking the answer.
    pub fn caveats(&self) -> Vec<String> {
        let Self { vary, answer, target, conditions: Conditions { measure, .. }, .. } = self;
        let mut caveats = Vec::new();
        if self.trend == Trend::Mixed {
            let also = |[low, high]: &[f64; 2]| {
                format!("; the target is also met between {low} and {high}")
            };
            let also: String = self.also_between.iter().map(also).collect();
            caveats.push(format!(
                "the curve is not monotonic: it both rises and falls with {vary}{also}"
            ));
        }
        if self.trend == Trend::Flat && self.reached && self.points.len() > 1 {
            caveats.push(format!("{vary} makes no difference that these fights show"));
        }
        let is_missed = !answer.reading.of(*measure).allows(*target);
        let is_across = |point: &&Point| {
            point.value != answer.value && self.bracket.is_some_and(|it| it.contains(&point.value))
        };
        if let Some(other) = self.points.iter().find(is_across).filter(|_| is_missed) {
            let (value, amount) = (other.value, self.amount_at(other));
            let step = self.step;
            caveats.push(format!("no step of {step} lands on the target: {value} gives {amount}"));
        }
        caveats
    }

    /// Less the far values at which the curve has long been level.
    pub fn telling_points(&self) -> &[Point] {
        let measure = self.conditions.measure;
        let answer = self.answer.value;
        let level = |points: &mut dyn Iterator<Item = &Point>| {
            let Some(edge) = points.next().filter(|edge| edge.value != answer) else { return 0 };
            let is_level = |point: &&Point| {
                point.value != answer
                    && point.reading.of(measure).mean == edge.reading.of(measure).mean
            };
            points.take_while(is_level).count()
        };
        let (low, high) = (level(&mut self.points.iter()), level(&mut self.points.iter().rev()));
        &self.points[low..self.points.len() - high]
    }

    fn amount_at(&self, point: &Point) -> String {
        self.conditions.measure.amount(point.reading.of(self.conditions.measure).mean)
    }
}
