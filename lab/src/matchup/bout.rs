//! Driving one fight from its opening attacks to its end.

use fracas_ir::Turns;
use fracas_runtime::command::Attack;
use fracas_runtime::probe::Probe;
use fracas_runtime::{Command, Handle, Time, Zone};

use super::{Lineup, Matchup, MatchupError};

/// The most rounds that pass in one command, so that events never pile up.
const STRIDE: u64 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    /// 0 for side A and 1 for side B. It is a draw when time runs out, or nobody is left.
    pub winner: Option<usize>,
    /// The round in which it ended.
    pub rounds: u32,
    pub pulses: u64,
}

/// The seed of the zone in which fight `index` is played; for fight 0, `seed` itself.
///
/// The step is odd, so a seed's fights are all different, and large, so nearby seeds share none.
pub fn fight_seed(seed: u64, index: u64) -> u64 {
    seed.wrapping_add(index.wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

impl Matchup {
    /// Plays fight `index` in `zone`, which must be new; see [`fight_seed`].
    ///
    /// `witness` is called after each command that was carried out, and may drain the events.
    pub fn fight(
        &self,
        index: u64,
        zone: &mut Zone,
        mut witness: impl FnMut(&mut Zone, Command),
    ) -> Result<Ending, MatchupError> {
        let lineup = Lineup::new(self, self.first.in_fight(index));
        let fighters = lineup.spawn(zone, &mut witness)?;
        let witness = |zone: &mut Zone, command: &dyn Fn() -> Command| witness(zone, command());
        Ok(Bout { lineup, zone, fighters: &fighters, fell: &mut Vec::new(), witness }.play())
    }
}

/// A fight whose fighters have spawned.
pub(crate) struct Bout<'a, W> {
    pub lineup: Lineup<'a>,
    pub zone: &'a mut Zone,
    /// By seat.
    pub fighters: &'a [Handle],
    /// By seat, the pulse in which each died. [`play`](Self::play) fills it.
    pub fell: &'a mut Vec<Option<u64>>,
    pub witness: W,
}

impl<W: FnMut(&mut Zone, &dyn Fn() -> Command)> Bout<'_, W> {
    pub fn play(mut self) -> Ending {
        let Lineup { matchup, leader, .. } = self.lineup;
        let rules = &matchup.pack().rules;
        let deadline = rules.round.saturating_mul(matchup.max_rounds.into());
        self.fell.clear();
        self.fell.resize(self.fighters.len(), None);
        self.open();

        let mut turn_is_open = false;
        let winner = loop {
            match self.standing() {
                [true, true] => {}
                [true, false] => break Some(leader),
                [false, true] => break Some(1 - leader),
                [false, false] => break None,
            }
            let Some(time_left) = deadline.checked_sub(self.zone.now()) else { break None };
            let went_on = if std::mem::take(&mut turn_is_open) {
                // It is refused if the fighter has died or left since its turn began.
                self.send(|| Command::Auto);
                true
            } else if rules.turns == Turns::Manual && self.zone.is_fighting() {
                let has_time = time_left >= rules.round || !self.zone.round_is_spent();
                turn_is_open = has_time && self.send(|| Command::NextTurn);
                turn_is_open
            } else {
                // Where everyone has disengaged, the clock still runs: a poison may yet decide it.
                let stride = if rules.turns == Turns::Manual { 1 } else { STRIDE };
                time_left > 0 && self.advance(time_left.min(rules.round.saturating_mul(stride)))
            };
            if !went_on {
                break None;
            }
        };
        let pulses = self.zone.now();
        Ending { winner, rounds: pulses.div_ceil(rules.round) as u32, pulses }
    }

    /// Each fighter opens on the other side's members in turn.
    fn open(&mut self) {
        for side in [self.lineup.leader, 1 - self.lineup.leader] {
            let foes = self.lineup.seats(1 - side).cycle();
            for (seat, foe) in self.lineup.seats(side).zip(foes) {
                let (actor, target) = (self.fighters[seat], self.fighters[foe]);
                if !self.send(|| Attack::new(actor, target).into()) {
                    // A handler has killed one of the two already.
                    let foes = &self.fighters[self.lineup.seats(1 - side)];
                    foes.iter().any(|&foe| self.send(|| Attack::new(actor, foe).into()));
                }
            }
        }
    }

    /// Whether the side in the lead, and then the other, has anyone alive.
    fn standing(&mut self) -> [bool; 2] {
        let (mut standing, leading) = ([false; 2], self.lineup.leading);
        for (seat, (fell, &fighter)) in self.fell.iter_mut().zip(self.fighters).enumerate() {
            if fell.is_none() && !self.zone.is_alive(fighter) {
                *fell = Some(self.zone.now());
            }
            standing[usize::from(seat >= leading)] |= fell.is_none();
        }
        standing
    }

    fn send(&mut self, command: impl Fn() -> Command) -> bool {
        let carried_out = self.zone.send(command()).is_ok();
        if carried_out {
            (self.witness)(self.zone, &command);
        }
        carried_out
    }

    /// Whether any time passed.
    fn advance(&mut self, most: u64) -> bool {
        let start = self.zone.now();
        self.zone.advance_to_a_death(most);
        let passed = self.zone.now() - start;
        (self.witness)(self.zone, &|| Command::Advance(Time::Pulses(passed as f64)));
        passed > 0
    }
}
