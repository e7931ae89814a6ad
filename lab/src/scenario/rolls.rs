//! The `rolls` step: draws that the author decides.

use std::collections::VecDeque;

use fracas_compiler::Location;
use fracas_compiler::internal::scenario::ScriptedRoll;
use fracas_runtime::probe::Oracle;

use super::{Verdict, fail, with_help};

#[derive(Default)]
pub(super) struct Rolls {
    /// Each with the step that queued it.
    queue: VecDeque<(ScriptedRoll, Location)>,
    /// What was asked for, when the roll at the front did not fit it.
    misfit: Option<String>,
}

impl Rolls {
    pub fn queue(&mut self, rolls: &[ScriptedRoll], step: &Location) {
        self.queue.extend(rolls.iter().map(|&roll| (roll, step.clone())));
    }

    pub fn all_fitted(&self, step: &Location) -> Verdict {
        let Some(((roll, queued), draw)) = self.queue.front().zip(self.misfit.as_ref()) else {
            return Ok(());
        };
        let roll = written(*roll);
        let message = format!("the queued roll `{roll}` does not fit its draw");
        let mut misfit = fail(step, message, format!("this drew {draw}"));
        misfit.related.push(fail(queued, "", format!("`{roll}` was next")).label);
        Err(misfit)
    }

    pub fn all_used(&self) -> Verdict {
        let Some((_, queued)) = self.queue.front() else { return Ok(()) };
        let left: Vec<_> = self.queue.iter().map(|(roll, _)| written(*roll)).collect();
        let unused =
            fail(queued, "queued rolls were never used", format!("left over: {}", left.join(", ")));
        Err(with_help(unused, "a die with one face, or a chance of 0 or 1, draws nothing"))
    }

    fn take<T>(
        &mut self,
        fit: impl FnOnce(ScriptedRoll) -> Option<T>,
        draw: impl FnOnce() -> String,
    ) -> Option<T> {
        let (roll, _) = self.queue.front().filter(|_| self.misfit.is_none())?;
        let fitted = fit(*roll);
        match fitted {
            Some(_) => drop(self.queue.pop_front()),
            None => self.misfit = Some(draw()),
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

fn written(roll: ScriptedRoll) -> String {
    match roll {
        ScriptedRoll::Number(face) => face.to_string(),
        ScriptedRoll::Chance(true) => "yes".to_owned(),
        ScriptedRoll::Chance(false) => "no".to_owned(),
    }
}
