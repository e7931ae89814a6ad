//! What a step in each stat is worth. Each fight is played as things are, and again with each step.

use std::collections::HashSet;
use std::ops::Range;
use std::str::FromStr;

use serde::Serialize;

use crate::matchup::side::invalid;
use crate::matchup::{Matchup, MatchupError, Setting, Subject};
use crate::trials::stat::{Stat, base_attributes, split_step};
use crate::trials::{
    Conditions, Estimate, FaultLog, Measure, Pairs, Place, Reading, Sample, TrialError, Trials,
};

/// `knight.ac`, or `knight.max_hp:10` with a step of its own.
#[derive(Clone, Debug, PartialEq)]
pub struct Nudge {
    subject: Subject,
    step: Option<f64>,
}

impl FromStr for Nudge {
    type Err = MatchupError;

    fn from_str(text: &str) -> Result<Self, MatchupError> {
        let (subject, step) = split_step(text)?;
        Ok(Self { subject: subject.parse()?, step })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Weights {
    /// The largest gain or loss first.
    pub weights: Vec<Weight>,
    /// With no step taken.
    #[serde(flatten)]
    pub reading: Reading,
    pub sides: [String; 2],
    #[serde(skip)]
    pub titles: [String; 2],
    #[serde(flatten)]
    pub conditions: Conditions,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Weight {
    pub stat: Subject,
    /// What the step is taken from.
    pub value: f64,
    pub step: f64,
    pub gain: f64,
    pub ci95: [f64; 2],
    /// The fights whose winner, or whose damage, the step changed.
    pub changed: u64,
}

struct Variant {
    stat: Subject,
    value: f64,
    step: f64,
    matchup: Matchup,
}

/// With no `nudges`, it takes each base attribute of side A.
pub fn weigh(matchup: &Matchup, nudges: &[Nudge], trials: &Trials) -> Result<Weights, TrialError> {
    let nudges = if nudges.is_empty() { &every_base(matchup)? } else { nudges };
    let variant = |Nudge { subject, step }: &Nudge| {
        let stat = Stat::new(matchup, subject)?;
        let step = step.unwrap_or(stat.step);
        let matchup = matchup.with(&Setting::by(subject.clone(), step))?;
        Ok(Variant { stat: subject.clone(), value: stat.value, step, matchup })
    };
    let variants = nudges.iter().map(variant).collect::<Result<Vec<_>, MatchupError>>()?;
    let measure = Measure::of(matchup);
    trials.watcher.expect(trials.fights.saturating_mul(1 + variants.len() as u64));

    let mut conditions = trials.conditions(matchup, measure);
    let (mut sample, mut pairs) = (Sample::default(), vec![Pairs::default(); variants.len()]);
    let play = |_, fights| play_share(matchup, &variants, fights, trials);
    trials.spread(1, 0..trials.fights, play, |_, share| {
        sample += &share.sample;
        pairs.iter_mut().zip(&share.pairs).for_each(|(pairs, more)| *pairs += more);
        conditions.faults += share.faults;
    })?;

    let weight = |(Variant { stat, value, step, matchup: changed }, pairs): (Variant, Pairs)| {
        let Estimate { mean: gain, ci95 } = pairs.gain(measure, matchup, &changed);
        Weight { stat, value, step, gain, ci95, changed: pairs.changed }
    };
    let mut weights: Vec<Weight> = variants.into_iter().zip(pairs).map(weight).collect();
    weights.sort_by(|a, b| b.gain.abs().total_cmp(&a.gain.abs()));
    let (sides, titles) = (matchup.names(), matchup.titles());
    Ok(Weights { weights, reading: sample.read(matchup), sides, titles, conditions })
}

struct Share {
    sample: Sample,
    /// By variant.
    pairs: Vec<Pairs>,
    faults: FaultLog,
}

fn play_share(
    matchup: &Matchup,
    variants: &[Variant],
    fights: Range<u64>,
    trials: &Trials,
) -> Result<Share, TrialError> {
    let mut unchanged = Vec::new();
    let faults = trials.play(matchup, fights.clone(), Place::default, |one| unchanged.push(one))?;
    let mut share = Share { sample: Sample::default(), pairs: Vec::new(), faults };
    unchanged.iter().for_each(|&fight| share.sample.count(fight));
    let measure = Measure::of(matchup);
    for Variant { stat, step, matchup, .. } in variants {
        let place = || Place { set: Some(format!("{stat}+={step}")), sides: None };
        let (mut pairs, mut twins) = (Pairs::default(), unchanged.iter());
        share.faults += trials.play(matchup, fights.clone(), place, |with| {
            twins.next().into_iter().for_each(|&without| pairs.count(measure, without, with));
        })?;
        share.pairs.push(pairs);
    }
    Ok(share)
}

/// A creature that is among the foes too would change with them, so its fighters go by their own names.
fn every_base(matchup: &Matchup) -> Result<Vec<Nudge>, MatchupError> {
    let (ours, foes) = matchup.spawns().split_at(matchup.sides()[0].creatures.len());
    let (mut nudges, mut seen) = (Vec::new(), HashSet::new());
    for fighter in ours {
        let is_shared = foes.iter().any(|foe| foe.creature == fighter.creature);
        let who = if is_shared { &fighter.name } else { &fighter.creature };
        // Any one of them stands for the rest.
        if seen.insert(&fighter.creature) {
            let stat = |name: &str| Subject::Stat { who: who.to_string(), name: name.to_owned() };
            let stats = base_attributes(matchup.pack(), &fighter.creature).map(stat);
            nudges.extend(stats.map(|subject| Nudge { subject, step: None }));
        }
    }
    if nudges.is_empty() {
        return Err(invalid("side A has no attribute whose base is a number; name the stats"));
    }
    Ok(nudges)
}

impl Weights {
    /// Those that changed some fight, and the names of the others.
    pub fn telling_and_idle(&self) -> (Vec<&Weight>, Vec<String>) {
        let (telling, idle): (Vec<_>, Vec<_>) = self.weights.iter().partition(|it| it.changed > 0);
        (telling, idle.into_iter().map(|weight| weight.stat.to_string()).collect())
    }
}
