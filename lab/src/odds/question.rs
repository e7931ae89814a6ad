//! The odds of a swing, a check or an ability, from the runtime itself.

use std::collections::{BTreeMap, BTreeSet};

use fracas_ir::{AbilityId, CheckId, Pack, PoolId};
use fracas_runtime::command::{Check, Resolve, Swing};
use fracas_runtime::probe::{Notices, Probe};
use fracas_runtime::{Event, EventKind, EventMask, Handle, Outcome, Refusal, Zone};

use super::distribution::Gathering;
use super::effort::{TooLarge, WORK};
use super::idle::without_idle_rolls;
use super::paths::{Asides, Paths};
use super::upshots::Upshots;
use super::{Odds, OddsError};
use crate::matchup::{Lineup, Matchup, Stage, find};
use crate::sim::{OUTCOMES, describe_fault};

const PLAIN_LABELS: [&str; 2] = ["success", "fail"];
/// What a run costs besides its ops, in ops: for putting each fighter back, and for each event.
const FIGHTER_WORK: u64 = 4;
const EVENT_WORK: u64 = 4;

/// What the first fighter of side A does to the first of side B. The rest stand by.
#[derive(Clone, Debug)]
pub enum Question {
    Swing,
    /// It runs as by `resolve`, with no preflight or cost, and then its channel runs to the end.
    Ability(String),
    Check(String),
}

impl Question {
    /// Every label that the answer can have.
    fn labels<'a>(&self, pack: &'a Pack) -> Result<Vec<&'a str>, OddsError> {
        let labels = match self {
            Self::Swing => OUTCOMES.to_vec(),
            Self::Ability(name) => {
                find::<_, AbilityId>("ability", &pack.abilities, name)?;
                Vec::new()
            }
            Self::Check(name) => {
                let bands = &pack[named_check(pack, name)?].bands;
                bands.iter().map(|band| band.label.as_str()).collect()
            }
        };
        Ok(if labels.is_empty() { PLAIN_LABELS.to_vec() } else { labels })
    }

    /// Whether an ability succeeded; the others tell their outcomes in events.
    fn put(&self, zone: &mut Zone, actor: Handle, target: Handle) -> Result<bool, Refusal> {
        match self {
            Self::Swing => zone.send(Swing::new(actor, target)).map(|()| true),
            Self::Ability(name) => {
                // The fighters have no coordinates, so any point reaches them all.
                zone.resolve(&Resolve::new(actor, name).target(target).at([0.0, 0.0]))
            }
            Self::Check(name) => zone.send(Check::new(actor, name).target(target)).map(|()| true),
        }
    }

    fn events(&self) -> EventMask {
        match self {
            Self::Swing => EventMask::POOL_CHANGED | EventMask::SWING,
            Self::Ability(_) => EventMask::POOL_CHANGED,
            Self::Check(_) => EventMask::CHECK,
        }
    }
}

impl Odds {
    /// Runs the question once for each way that the draws can fall, those of spawning included.
    pub fn of_question(matchup: &Matchup, question: &Question) -> Result<Self, OddsError> {
        Self::of_question_within(matchup, question, WORK)
    }

    /// Refuses past this much work, so the answer is the same on any machine.
    pub fn of_question_within(
        matchup: &Matchup,
        question: &Question,
        most_work: u64,
    ) -> Result<Self, OddsError> {
        let matchup = &*without_idle_rolls(matchup);
        let (labels, lineup) = (question.labels(matchup.pack())?, Lineup::new(matchup, 0));
        let mut inquiry = Inquiry {
            question,
            labels,
            stage: Stage::new(lineup)?,
            zone: Zone::new(matchup.program(), 0),
            target_seat: lineup.seats(1).start,
            work_left: most_work,
            pack: matchup.pack(),
            has_wards: matchup.pack().affects.iter().any(|affect| affect.absorbs.is_some()),
        };
        let blows = if inquiry.has_wards { EventMask::DAMAGE } else { EventMask::NONE };
        inquiry.zone.subscribe(question.events() | blows | EventMask::FAULT);
        let mut upshots = Upshots::new(matchup.pack());
        if let Question::Check(name) = question {
            upshots.expose(named_check(matchup.pack(), name)?);
        }
        loop {
            match inquiry.follow(&upshots)? {
                Finding::Odds(odds) => return Ok(odds),
                Finding::TotalMatters(check) => upshots.expose(check),
                Finding::InitiativeMatters => upshots.expose_initiative(),
            }
        }
    }
}

struct Inquiry<'a> {
    question: &'a Question,
    labels: Vec<&'a str>,
    stage: Stage<'a>,
    zone: Zone,
    target_seat: usize,
    work_left: u64,
    pack: &'a Pack,
    has_wards: bool,
}

enum Finding {
    Odds(Odds),
    /// A check was followed by its bands, but a later formula read its total.
    TotalMatters(CheckId),
    InitiativeMatters,
}

impl Inquiry<'_> {
    fn follow(&mut self, upshots: &Upshots) -> Result<Finding, OddsError> {
        let Self { question, labels, stage, zone, work_left, pack, .. } = self;
        zone.swap_oracle(Some(Box::new(Paths::new(pack, upshots.clone()))));
        let (mut values, mut outcomes, mut defences) = <(Gathering, Vec<_>, Vec<_>)>::default();
        labels.iter().for_each(|label| add(&mut outcomes, label, 0.0));
        let (mut events, mut faults) = (Vec::new(), BTreeSet::new());
        loop {
            let ops_before = zone.ops_run();
            stage.set(zone, 0)?;
            let (actor, target) = (stage.fighters[0], stage.fighters[self.target_seat]);
            faults.extend(zone.drain_events().filter_map(|event| describe_fault(&event)));
            let Asides { nested, costs } = &mut paths_of(zone).asides;
            nested.clear();
            costs.clear();
            let wards = if self.has_wards { wards_of(zone, target) } else { Wards::new() };
            let succeeded = question.put(zone, actor, target).map_err(OddsError::Refused)?;
            events.clear();
            events.extend(zone.drain_events());
            faults.extend(events.iter().filter_map(describe_fault));
            let work = zone.ops_run() - ops_before
                + FIGHTER_WORK * stage.fighters.len() as u64
                + EVENT_WORK * events.len() as u64;
            *work_left = work_left.checked_sub(work).ok_or(TooLarge::Paths)?;

            if upshots.hides_initiative() && zone.notices().has(Notices::INITIATIVE_READ) {
                return Ok(Finding::InitiativeMatters);
            }
            let broken = zone.broken_seal();
            let wards_lost = wards_lost(&wards, zone, target);
            let paths = paths_of(zone);
            if let Some(seal) = broken {
                return Ok(Finding::TotalMatters(paths.check_under(seal)));
            }
            let (chance, more) = paths.finish_path()?;
            let Asides { nested, costs } = &paths.asides;
            let direct = events.iter().zip(nested).filter(|told| !told.1).map(|told| told.0);
            let lost = || lost(pack, &events, target, costs, wards_lost);
            let (value, outcome) = match question {
                Question::Swing => {
                    let (outcome, defence) = swing_result(direct);
                    if let Some(defence) = defence.filter(|_| chance > 0.0) {
                        add(&mut defences, defence, chance);
                    }
                    (lost(), OUTCOMES[outcome as usize])
                }
                Question::Ability(_) => (lost(), PLAIN_LABELS[usize::from(!succeeded)]),
                Question::Check(name) => check_result(direct, name),
            };
            values.add(value, chance)?;
            add(&mut outcomes, outcome, chance);
            if !more {
                let odds = Odds::new(values.finish(), faults.into_iter().collect());
                return Ok(Finding::Odds(Odds { outcomes, defences, ..odds }));
            }
        }
    }
}

fn named_check(pack: &Pack, name: &str) -> Result<CheckId, OddsError> {
    let named: usize = find("check", &pack.named_checks, name)?;
    Ok(pack.named_checks[named].body)
}

fn add(chances: &mut Vec<(String, f64)>, label: &str, chance: f64) {
    match chances.iter_mut().find(|(known, _)| known == label) {
        Some((_, sum)) => *sum += chance,
        None => chances.push((label.to_owned(), chance)),
    }
}

fn paths_of(zone: &mut Zone) -> &mut Paths {
    zone.oracle().expect("a reset keeps the oracle")
}

/// What is left of each affect that absorbs.
type Wards = BTreeMap<String, i64>;

fn wards_of(zone: &Zone, entity: Handle) -> Wards {
    let mut wards = Wards::new();
    for on in zone.entity(entity).into_iter().flat_map(|entity| entity.affects()) {
        if let Some(left) = on.absorbs {
            let all = wards.entry(on.affect.to_string()).or_default();
            *all = all.saturating_add(left);
        }
    }
    wards
}

/// Each by itself, as pools are, so that raising one does not hide what another took.
fn wards_lost(before: &Wards, zone: &Zone, entity: Handle) -> i64 {
    if before.is_empty() {
        return 0;
    }
    let after = wards_of(zone, entity);
    let falls = before.iter().map(|(affect, left)| left - after.get(affect).unwrap_or(&0));
    falls.map(|fall| fall.max(0)).fold(0, i64::saturating_add)
}

/// What the target's pools and its wards lost, each from before to after, but for the costs that it
/// paid. One that gained counts as 0.
fn lost(
    pack: &Pack,
    events: &[Event],
    target: Handle,
    costs: &[(Handle, PoolId, i64)],
    wards_lost: i64,
) -> f64 {
    let (mut falls, mut all_absorbed) = (Vec::<(&str, i64)>::new(), 0i64);
    let mut fall = |pool, by: i64| match falls.iter_mut().find(|(fallen, _)| *fallen == pool) {
        Some((_, fall)) => *fall += by,
        None => falls.push((pool, by)),
    };
    for event in events.iter().filter(|e| e.target.as_ref().is_some_and(|t| t.handle == target)) {
        if let EventKind::PoolChanged { pool, from, to, .. } = &event.kind {
            fall(pool.as_str(), from - to);
        } else if let EventKind::Damage { absorbed, .. } = event.kind {
            all_absorbed = all_absorbed.saturating_add(absorbed);
        }
    }
    for &(_, pool, amount) in costs.iter().filter(|cost| cost.0 == target) {
        fall(pack[pool].name.as_str(), -amount);
    }
    // A ward that goes with its bearer's life took no blow.
    let of_wards = wards_lost.min(all_absorbed) as f64;
    falls.iter().fold(of_wards, |sum, (_, fall)| sum + *fall.max(&0) as f64)
}

/// With the label of the defence that met it.
fn swing_result<'a>(mut events: impl Iterator<Item = &'a Event>) -> (Outcome, Option<&'a str>) {
    let result = events.find_map(|event| match &event.kind {
        EventKind::Swing { outcome, defence, .. } => Some((*outcome, defence.as_deref())),
        _ => None,
    });
    // A swing that a reaction cut short, by killing the attacker, did not land.
    result.unwrap_or((Outcome::Miss, None))
}

fn check_result<'a>(mut events: impl Iterator<Item = &'a Event>, name: &str) -> (f64, &'a str) {
    let result = events.find_map(|event| match &event.kind {
        EventKind::Check { check: Some(check), total, band, .. } if check == name => {
            Some((*total, band.as_str()))
        }
        _ => None,
    });
    result.unwrap_or((0.0, "fail"))
}
