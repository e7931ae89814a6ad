//! Carrying chance through the states, in the order of the clock.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::budget::Budget;
use super::field::Ending;
use super::graph::{Course, Destination, START, StateId, Way};
use super::scout::{Halt, Scout};
use crate::matchup::Matchup;
use crate::odds::TooLarge;

/// Less than this is left unresolved.
pub const TOLERANCE: f64 = 1e-12;
/// A smaller chance is let go, until half the tolerance has been.
const NEGLIGIBLE: f64 = 1e-19;
/// How many chances one moment's states may hold.
const MOST_CHANCES: usize = 40_000_000;
/// About so many are carried in the time of one op.
const CHANCES_IN_AN_OP: usize = 128;

#[derive(Default)]
pub struct Endings {
    /// The chance of each side's winning with so much left.
    pub health_left: [BTreeMap<u64, f64>; 2],
    pub draws: f64,
    pub rounds: BTreeMap<u64, f64>,
    pub unresolved: f64,
}

/// The chance of being in one state with each lead, from `lowest` up. With no rivalry the lead is 0.
#[derive(Default)]
struct Leads {
    lowest: i64,
    chances: Vec<f64>,
}

/// The states that the fight may be in at one moment, in the order that they were come to.
#[derive(Default)]
struct Front {
    states: Vec<(StateId, Leads)>,
    places: FxHashMap<StateId, usize>,
    size: usize,
}

pub fn follow(scout: &mut Scout, matchup: &Matchup, budget: &mut Budget) -> Result<Endings, Halt> {
    let (round, deadline) = (matchup.pack().rules.round, matchup.deadline());
    let (mut endings, mut fronts) = (Endings::default(), BTreeMap::<u64, Front>::new());
    fronts.entry(0).or_default().add(START, 0, &[1.0], 1.0);
    // A running difference, which is good only for knowing when to add up what is really left.
    budget.headway.unresolved = 1.0;
    while let Some((now, front)) = fronts.pop_first() {
        // Small chances are added to each other before they are added to large ones.
        let mut ended = BTreeMap::<(u64, Ending), f64>::new();
        for (id, leads) in front.states {
            let (lowest, chances) = leads.trimmed(&mut endings.unresolved);
            if chances.is_empty() {
                continue;
            }
            scout.explore(id, budget)?;
            let ways = scout.graph.ways(id).unwrap_or_default();
            budget.spend((ways.len() * (1 + chances.len() / CHANCES_IN_AN_OP)) as u64)?;
            for &Way { course: Course { pulses, to, sign, shift }, chance } in ways {
                let (lowest, chances) =
                    sign.map_or((lowest, chances), |it| of_sign(it, lowest, chances));
                let is_too_late = scout
                    .time_needed(id, pulses)
                    .is_some_and(|it| now.saturating_add(it) > deadline);
                let whole = || chances.iter().sum::<f64>();
                let mut end =
                    |at, ending| *ended.entry((at, ending)).or_default() += whole() * chance;
                match to {
                    _ if chances.is_empty() => {}
                    _ if is_too_late => end(now.max(deadline), Ending::Drawn),
                    Destination::End(ending) => end(now + pulses, ending),
                    Destination::State(to) => {
                        let front = fronts.entry(now + pulses).or_default();
                        match shift {
                            Some(shift) => {
                                front.add(to, lowest + i64::from(shift), chances, chance)
                            }
                            None => front.add(to, 0, &[whole()], chance),
                        }
                        if front.size > MOST_CHANCES {
                            return Err(TooLarge::States.into());
                        }
                    }
                }
            }
        }
        for ((at, ending), chance) in ended {
            endings.count(at.div_ceil(round), ending, chance);
            budget.headway.unresolved = (budget.headway.unresolved - chance).max(0.0);
        }
        if budget.headway.unresolved < 1e3 * TOLERANCE && !fronts.contains_key(&now) {
            let left = endings.unresolved + fronts.values().map(Front::chance).sum::<f64>();
            budget.headway.unresolved = left;
            if left < TOLERANCE {
                endings.unresolved = left;
                break;
            }
        }
    }
    Ok(endings)
}

/// The leads of one sign, from the lowest of them.
fn of_sign(sign: i8, lowest: i64, chances: &[f64]) -> (i64, &[f64]) {
    let place = |lead: i64| (lead - lowest).clamp(0, chances.len() as i64) as usize;
    let bounds = [0, place(0), place(1), chances.len()];
    let (start, end) = (bounds[(sign + 1) as usize], bounds[(sign + 2) as usize]);
    (lowest + start as i64, &chances[start..end])
}

impl Endings {
    fn count(&mut self, round: u64, ending: Ending, chance: f64) {
        *self.rounds.entry(round).or_default() += chance;
        match ending {
            Ending::Won { side, health_left } => {
                *self.health_left[usize::from(side)].entry(health_left).or_default() += chance;
            }
            Ending::Drawn => self.draws += chance,
        }
    }
}

impl Leads {
    /// Without the negligible chances at either end, which are added to `let_go`.
    fn trimmed(&self, let_go: &mut f64) -> (i64, &[f64]) {
        let mut goes = |&&chance: &&f64| {
            let goes = chance == 0.0 || chance < NEGLIGIBLE && *let_go < TOLERANCE / 2.0;
            *let_go += if goes { chance } else { 0.0 };
            goes
        };
        let start = self.chances.iter().take_while(&mut goes).count();
        let rest = &self.chances[start..];
        let length = rest.len() - rest.iter().rev().take_while(goes).count();
        (self.lowest + start as i64, &rest[..length])
    }
}

impl Front {
    fn add(&mut self, id: StateId, lowest: i64, chances: &[f64], times: f64) {
        let place = *self.places.entry(id).or_insert_with(|| {
            self.states.push((id, Leads { lowest, chances: Vec::new() }));
            self.states.len() - 1
        });
        let leads = &mut self.states[place].1;
        let length = leads.chances.len();
        if lowest < leads.lowest {
            leads.chances.splice(..0, std::iter::repeat_n(0.0, (leads.lowest - lowest) as usize));
            leads.lowest = lowest;
        }
        let start = (lowest - leads.lowest) as usize;
        if leads.chances.len() < start + chances.len() {
            leads.chances.resize(start + chances.len(), 0.0);
        }
        self.size += leads.chances.len() - length;
        for (sum, chance) in leads.chances[start..].iter_mut().zip(chances) {
            *sum += chance * times;
        }
    }

    fn chance(&self) -> f64 {
        self.states.iter().flat_map(|state| &state.1.chances).sum()
    }
}
