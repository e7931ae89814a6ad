//! The oracle that takes a run to a state by its draws, and from there by one path to the next waypoint.

use fracas_ir::CheckId;
use fracas_runtime::probe::{Oracle, Seal, Term, Upshot, Waypoint, WaypointKind};

use super::sight::{Eye, Key};
use crate::odds::paths::Paths;

pub struct Guide {
    pub paths: Paths,
    pub eye: Eye,
    /// Under manual turns, `sim` looks at the fight only once a round.
    pub rests_after_each_pulse: bool,
    /// Otherwise only where something has been drawn, since until then there is nothing to merge.
    pub stops_before_each_turn: bool,
    pub leg: Leg,
}

/// One run. Its waypoints are counted from 0, which is before its command.
#[derive(Default)]
pub struct Leg {
    /// The waypoint that it sets out from. Until then it only retraces a way.
    from: u32,
    next: u32,
    pub departure: Mark,
    /// How many draws led there.
    pub retraced: usize,
    /// What it took the lead's sign to be.
    pub sign: Option<i8>,
    pub arrival: Option<Arrival>,
    /// Once the command is over: whether a turn is open.
    pub turn_is_open: Option<bool>,
    pub is_the_opening: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Mark {
    pub now: u64,
    pub lead: Option<f64>,
}

#[derive(Clone, Copy)]
pub struct Arrival {
    pub key: Key,
    pub mark: Mark,
    pub is_contested: bool,
    pub waypoint: u32,
    pub is_at_rest: bool,
}

impl Leg {
    pub fn setting_out_from(from: u32) -> Self {
        Self { from, ..Self::default() }
    }

    pub fn opening(from: u32) -> Self {
        Self { from, next: 1, is_the_opening: true, ..Self::default() }
    }
}

impl Guide {
    fn mark(&self, waypoint: &mut Waypoint) -> Mark {
        Mark { now: waypoint.now(), lead: self.eye.rivalry.and_then(|it| it.lead(waypoint)) }
    }

    fn arrive(&mut self, waypoint: &mut Waypoint, number: u32) {
        self.leg.arrival = Some(Arrival {
            key: self.eye.key(waypoint, self.leg.turn_is_open),
            mark: self.mark(waypoint),
            is_contested: self.eye.rivalry.is_some_and(|it| it.is_contested(waypoint)),
            waypoint: number,
            is_at_rest: waypoint.kind() == WaypointKind::Rest,
        });
        self.paths.end_run();
    }

    /// The sign is drawn as a die is, so that each is a path, and a way can be retraced.
    fn suppose_a_lead(&mut self, waypoint: &mut Waypoint) -> Option<i8> {
        let sign = self.paths.die(-1, 1)?;
        self.eye.rivalry?.set_lead(waypoint, sign);
        Some(sign as i8)
    }
}

impl Oracle for Guide {
    fn stops_at(&mut self, waypoint: &mut Waypoint) -> bool {
        let (kind, number) = (waypoint.kind(), self.leg.next);
        if kind == WaypointKind::Pulse {
            return self.rests_after_each_pulse || self.paths.has_stopped();
        }
        if kind == WaypointKind::Rest {
            self.eye.take_notices(waypoint, number == 0 || self.leg.is_the_opening);
        }
        if self.paths.has_stopped() {
            return true;
        }
        self.leg.next += 1;
        let is_weighing = matches!(kind, WaypointKind::Weighing(_));
        let is_judged = self.eye.rivalry.is_some_and(|it| it.is_to_be_judged(waypoint));
        let drawn = self.paths.draws().len();
        let is_worth_a_state = match kind {
            WaypointKind::Rest => true,
            _ if is_judged => is_weighing,
            WaypointKind::Turn(_) if self.stops_before_each_turn => true,
            _ => drawn > self.leg.retraced && self.eye.merges_at(kind),
        };
        if number > self.leg.from && is_worth_a_state {
            self.arrive(waypoint, number);
            return true;
        }
        let sign = (is_judged && is_weighing).then(|| self.suppose_a_lead(waypoint)).flatten();
        if number == self.leg.from {
            (self.leg.departure, self.leg.sign) = (self.mark(waypoint), sign);
            self.leg.retraced = drawn;
        }
        false
    }

    fn term(&mut self, term: &Term, tested: &[i32], kept: &mut Vec<i32>) -> Option<i64> {
        self.paths.term(term, tested, kept)
    }

    fn die(&mut self, lowest: i64, highest: i64) -> Option<i64> {
        self.paths.die(lowest, highest)
    }

    fn chance(&mut self, probability: f64) -> Option<bool> {
        self.paths.chance(probability)
    }

    fn draws_for_an_upshot_begin(&mut self) {
        self.paths.draws_for_an_upshot_begin();
    }

    fn draws_were_seen(&mut self) {
        self.paths.draws_were_seen();
    }

    fn bands_are_known(&mut self, check: CheckId, band: &dyn Fn(usize) -> Option<usize>) {
        self.paths.bands_are_known(check, band);
    }

    fn draws_came_to(&mut self, upshot: Upshot) -> Option<Seal> {
        self.paths.draws_came_to(upshot)
    }
}
