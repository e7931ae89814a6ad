//! Draws that the author decides, in a scenario's `rolls` step or at the prompt.

use fracas_compiler::internal::scenario::ScriptedRoll;
use fracas_runtime::Zone;
use fracas_runtime::probe::{Oracle, Probe, Seal, Upshot};

/// A queue of draws. While it is empty, the seed decides.
#[derive(Default)]
pub struct Rolls {
    rolls: Vec<ScriptedRoll>,
    used: usize,
    misfit: Option<Misfit>,
    /// Since they were last taken: the draws that met a roll, and how many events were told.
    draws: Vec<Draw>,
    told: usize,
    /// For each upshot being drawn for, how many of `draws` came before it.
    upshot_starts: Vec<usize>,
}

/// A draw that met a queued roll.
pub(super) struct Draw {
    pub roll: ScriptedRoll,
    /// Such as `a d20`.
    pub asked: String,
    pub fitted: bool,
    /// What came of it, if it was drawn for an upshot.
    pub upshot: Option<Upshot>,
    /// How many events came before it, or before its upshot.
    pub told: usize,
}

/// A roll that did not fit its draw. It left the queue, with all that were behind it.
pub struct Misfit {
    /// As it was written.
    pub roll: String,
    /// What was asked for, in words.
    pub draw: String,
}

impl Rolls {
    /// The zone's queue, which starts empty.
    pub fn of(zone: &mut Zone) -> &mut Self {
        if zone.oracle::<Self>().is_none() {
            zone.swap_oracle(Some(Box::new(Self::default())));
        }
        zone.oracle().expect("it was just put there")
    }

    pub fn queue(&mut self, rolls: &[ScriptedRoll]) {
        self.rolls.extend(rolls);
    }

    pub fn used(&self) -> &[ScriptedRoll] {
        &self.rolls[..self.used]
    }

    pub fn waiting(&self) -> &[ScriptedRoll] {
        &self.rolls[self.used..]
    }

    pub fn take_misfit(&mut self) -> Option<Misfit> {
        self.misfit.take()
    }

    /// Call whenever the zone's events are drained, so that each draw has its place among them.
    pub(super) fn take_draws(&mut self) -> Vec<Draw> {
        self.told = 0;
        std::mem::take(&mut self.draws)
    }

    /// As a scenario has them, without the brackets.
    pub fn written(rolls: &[ScriptedRoll]) -> String {
        let words = rolls.iter().map(|roll| match roll {
            ScriptedRoll::Number(face) => face.to_string(),
            ScriptedRoll::Chance(true) => "yes".to_owned(),
            ScriptedRoll::Chance(false) => "no".to_owned(),
        });
        words.collect::<Vec<_>>().join(", ")
    }

    /// `words` gives the draw in brief, and in full.
    fn take<T>(
        &mut self,
        fit: impl FnOnce(ScriptedRoll) -> Option<T>,
        words: impl FnOnce() -> [String; 2],
    ) -> Option<T> {
        let roll = *self.waiting().first()?;
        let fitted = fit(roll);
        let [asked, draw] = words();
        let told = self.told;
        self.draws.push(Draw { roll, asked, fitted: fitted.is_some(), upshot: None, told });
        if fitted.is_some() {
            self.used += 1;
        } else {
            self.rolls.truncate(self.used);
            self.misfit = Some(Misfit { roll: Self::written(&[roll]), draw });
        }
        fitted
    }
}

impl Oracle for Rolls {
    fn die(&mut self, lowest: i64, highest: i64) -> Option<i64> {
        let fit = |roll| match roll {
            ScriptedRoll::Number(face) => (lowest..=highest).contains(&face).then_some(face),
            ScriptedRoll::Chance(_) => None,
        };
        self.take(fit, || {
            let in_full = format!("a number from {lowest} to {highest}");
            [if lowest == 1 { format!("a d{highest}") } else { in_full.clone() }, in_full]
        })
    }

    fn chance(&mut self, probability: f64) -> Option<bool> {
        let fit = |roll| match roll {
            ScriptedRoll::Chance(happens) => Some(happens),
            ScriptedRoll::Number(_) => None,
        };
        self.take(fit, || {
            let chance = format!("a chance of {probability}");
            [chance.clone(), format!("{chance}, which takes `yes` or `no`")]
        })
    }

    fn event_is_told(&mut self, _is_nested: bool) {
        self.told += 1;
    }

    fn draws_for_an_upshot_begin(&mut self) {
        self.upshot_starts.push(self.draws.len());
    }

    fn draws_came_to(&mut self, upshot: Upshot) -> Option<Seal> {
        let for_it = self.draws.iter_mut().skip(self.upshot_starts.pop()?);
        for draw in for_it.filter(|draw| draw.upshot.is_none()) {
            (draw.upshot, draw.told) = (Some(upshot), self.told);
        }
        None
    }
}
