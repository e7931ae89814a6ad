//! Draws that the author decides, in a scenario's `rolls` step or at the prompt.

use fracas_compiler::internal::scenario::ScriptedRoll;
use fracas_runtime::Zone;
use fracas_runtime::probe::{Oracle, Probe};

/// A queue of draws. While it is empty, the seed decides.
#[derive(Default)]
pub struct Rolls {
    rolls: Vec<ScriptedRoll>,
    used: usize,
    misfit: Option<Misfit>,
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

    /// As a scenario has them, without the brackets.
    pub fn written(rolls: &[ScriptedRoll]) -> String {
        let words = rolls.iter().map(|roll| match roll {
            ScriptedRoll::Number(face) => face.to_string(),
            ScriptedRoll::Chance(true) => "yes".to_owned(),
            ScriptedRoll::Chance(false) => "no".to_owned(),
        });
        words.collect::<Vec<_>>().join(", ")
    }

    fn take<T>(
        &mut self,
        fit: impl FnOnce(ScriptedRoll) -> Option<T>,
        draw: impl FnOnce() -> String,
    ) -> Option<T> {
        let roll = *self.waiting().first()?;
        let fitted = fit(roll);
        if fitted.is_some() {
            self.used += 1;
        } else {
            self.rolls.truncate(self.used);
            self.misfit = Some(Misfit { roll: Self::written(&[roll]), draw: draw() });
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
        self.take(fit, || format!("a number from {lowest} to {highest}"))
    }

    fn chance(&mut self, probability: f64) -> Option<bool> {
        let fit = |roll| match roll {
            ScriptedRoll::Chance(happens) => Some(happens),
            ScriptedRoll::Number(_) => None,
        };
        self.take(fit, || format!("a chance of {probability}, which takes `yes` or `no`"))
    }
}
