//! The lead that one of two foes has over the other in a fighter's threat.
//!
//! It takes scores of values, and matters only by its sign, as that fighter chooses a foe. So it is kept out
//! of the states: each is played once for all leads, and holds a chance for each.

use fracas_runtime::Handle;
use fracas_runtime::probe::{Waypoint, WaypointKind};

use crate::matchup::Lineup;

#[derive(Clone, Copy)]
pub struct Rivalry {
    pub judge: Handle,
    rivals: [Handle; 2],
}

impl Rivalry {
    /// That of the first fighter who has just two foes.
    pub fn find(lineup: Lineup, fighters: &[Handle]) -> Option<Self> {
        [0, 1].into_iter().find_map(|side| {
            let rivals = fighters[lineup.seats(1 - side)].try_into().ok()?;
            Some(Self { judge: fighters[lineup.seats(side).start], rivals })
        })
    }

    /// `None` once any of the three has died.
    pub fn lead(self, waypoint: &mut Waypoint) -> Option<f64> {
        let is_on = self.rivals.iter().chain([&self.judge]).all(|&one| waypoint.is_alive(one));
        let [first, second] =
            self.rivals.map(|rival| waypoint.threat(self.judge, rival).map_or(0.0, |it| *it));
        is_on.then_some(first - second)
    }

    /// Whether the judge is to go by the lead: as this turn opens, or at once.
    pub fn is_to_be_judged(self, waypoint: &mut Waypoint) -> bool {
        [WaypointKind::Turn(self.judge), WaypointKind::Weighing(self.judge)]
            .contains(&waypoint.kind())
            && self.is_contested(waypoint)
    }

    /// Whether both are on the judge's list.
    pub fn is_contested(self, waypoint: &mut Waypoint) -> bool {
        self.rivals.iter().all(|&rival| waypoint.threat(self.judge, rival).is_some())
    }

    /// Both must be on the judge's list, and stay above 0.
    pub fn set_lead(self, waypoint: &mut Waypoint, sign: i64) {
        for (rival, amount) in self.rivals.into_iter().zip([2 + sign, 2]) {
            waypoint
                .threat(self.judge, rival)
                .into_iter()
                .for_each(|threat| *threat = amount as f64);
        }
    }
}
