//! The bounds that make a question too large to answer exactly.

/// The most values that one distribution may have.
pub const VALUES: u64 = 2_000_000;
/// Multiply-adds for one question: a second or two.
const STEPS: u64 = 4_000_000_000;
/// The most runs of the rules for one question.
pub const PATHS: u64 = 5_000_000;
/// One run may itself be long, as when it calls scripts, so the work of them all is bounded too. It
/// is counted in ops, and comes to some seconds.
pub const WORK: u64 = 120_000_000;

/// An exact answer would take too long.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TooLarge {
    #[error("the result can take more than {VALUES} values, too many to work out exactly")]
    Values,
    #[error("these dice take too long to work out exactly")]
    Dice,
    #[error("the draws can fall in too many ways to follow each one")]
    Paths,
    #[error("the fight can go too many ways to work out exactly")]
    States,
}

/// What is left of one question's allowance of arithmetic.
#[derive(Debug)]
pub struct Effort {
    steps_left: u64,
}

impl Default for Effort {
    fn default() -> Self {
        Self { steps_left: STEPS }
    }
}

impl Effort {
    /// For an answer that nobody should have to wait for.
    pub fn slight() -> Self {
        Self { steps_left: STEPS / 100 }
    }

    /// Refuses now what is sure to be refused later.
    pub fn foresee(&self, steps: u64) -> Result<(), TooLarge> {
        if steps > self.steps_left { Err(TooLarge::Dice) } else { Ok(()) }
    }

    pub fn spend(&mut self, steps: u64) -> Result<(), TooLarge> {
        self.foresee(steps)?;
        self.steps_left -= steps;
        Ok(())
    }
}

pub fn within_values(count: u64) -> Result<(), TooLarge> {
    if count > VALUES { Err(TooLarge::Values) } else { Ok(()) }
}
