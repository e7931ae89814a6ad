//! `roll` and `math.random`, which draw from the zone's stream.

use fracas_ir::{Dice, limits};
use fracas_luau::api::Roll;
use mlua::{Error, Lua, Result, Value};

use super::{arguments::number, run::Host};
use crate::eval::{Draws, Term};

const DIE: u64 = 30;
/// `math.random()` is a die of this many sides.
const FRACTIONS: i64 = 1_000_000;

/// The draws of a run. If it has to begin again it gets the same ones, and the stream moves once.
#[derive(Default)]
pub struct Drawn {
    results: Vec<i64>,
    used: usize,
}

impl Drawn {
    pub fn rewound(&mut self) -> Self {
        Self { results: std::mem::take(&mut self.results), used: 0 }
    }
}

impl Host<'_> {
    fn draw(&mut self, dice: u64, draw: impl FnOnce(&mut Draws) -> i64) -> Result<f64> {
        self.run.meter.charge(200 + dice * DIE);
        self.run.heed_limits()?;
        let drawn = &mut self.run.rare().drawn;
        if drawn.used == drawn.results.len() {
            drawn.results.push(draw(self.draws));
        }
        drawn.used += 1;
        Ok(drawn.results[drawn.used - 1] as f64)
    }

    /// A critical rolls the dice several times, and adds the constant once.
    pub fn roll(&mut self, text: &Value, times: u32) -> Result<f64> {
        let Roll { dice, constant } =
            self.text("the dice", text)?.parse().map_err(Error::runtime)?;
        let (lowest, highest) = dice.faces().unwrap_or_default();
        let count = dice.count.unwrap_or(1);
        if count == 0 {
            return Ok(constant);
        }
        let term = Term::new(&dice, count, lowest, highest);
        let rolls_a_die = match dice {
            Dice { keeps_rerolling: true, .. } => 25,
            Dice { reroll: None, explode: false, adds_dice: false, keep: None, .. } => 1,
            _ => 4,
        };
        let rolls = u64::from(count) * rolls_a_die * u64::from(times);
        Ok(self.draw(rolls, |draws| draws.term_times(&term, times, None))? + constant)
    }

    pub fn random(&mut self, lua: &Lua, first: &Value, second: &Value) -> Result<f64> {
        let bound = |value: &Value| {
            let value = lua.coerce_number(value.clone())?.map_or(value.clone(), Value::Number);
            let most = limits::WHOLE_NUMBER as f64;
            number("a bound of `math.random`", &value).map(|n| n.clamp(-most, most) as i64)
        };
        let (lowest, highest) = match (first, second) {
            (Value::Nil, Value::Nil) => {
                return Ok(
                    (self.draw(1, |draws| draws.die(1, FRACTIONS))? - 1.0) / FRACTIONS as f64
                );
            }
            (highest, Value::Nil) => (1, bound(highest)?),
            (lowest, highest) => (bound(lowest)?, bound(highest)?),
        };
        if highest < lowest {
            return Err(Error::runtime(format!("there is no number from {lowest} to {highest}")));
        }
        self.draw(1, |draws| draws.die(lowest, highest))
    }
}
