//! A formula's range and mean, at once, for an editor.

use fracas_ir::{Binary, Dice, Die, Formula, Instr, Unary};

use super::OddsError;
use super::die::{landing_count, landings};
use super::effort::Effort;
use super::formula::Folder;
use super::term::fill_binomial;

/// Near the least that a float holds: values rarer than this may be missing from a distribution.
const VANISHING_CHANCE: f64 = 1e-250;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sketch {
    pub least: f64,
    pub most: f64,
    pub mean: f64,
    /// If not, values too rare to count may lie outside the range.
    pub is_whole_range: bool,
}

impl Sketch {
    /// Sums and products of dice need no distribution. For anything else it gives up early.
    pub fn of(formula: &Formula) -> Result<Self, OddsError> {
        if let Some(sketch) = Self::of_arithmetic(&formula.code) {
            return Ok(sketch);
        }
        let odds = Folder::new(Effort::slight()).odds(formula)?;
        let ends = odds.distribution.iter().next().zip(odds.distribution.iter().next_back());
        let (least, most) = ends.ok_or(OddsError::NotAlone)?;
        let is_whole_range = least.1.min(most.1) >= VANISHING_CHANCE;
        Ok(Self { least: least.0, most: most.0, mean: odds.mean, is_whole_range })
    }

    fn new(least: f64, most: f64, mean: f64) -> Self {
        Self { least, most, mean, is_whole_range: true }
    }

    fn of_arithmetic(code: &[Instr]) -> Option<Self> {
        let (mut stack, mut effort) = (Vec::new(), Effort::slight());
        for instr in code {
            let sketch = match *instr {
                Instr::Const(value) => Self::new(value, value, value),
                Instr::Dice(dice) => Self::of_dice(&dice, &mut effort)?,
                Instr::Unary(Unary::Neg) => {
                    Self::new(0.0, 0.0, 0.0).with(Binary::Sub, stack.pop()?)?
                }
                Instr::Binary(op) => {
                    let right = stack.pop()?;
                    stack.pop()?.with(op, right)?
                }
                _ => return None,
            };
            stack.push(sketch);
        }
        stack.pop()
    }

    /// The two are independent, so even a product's mean is that of their means.
    fn with(self, op: Binary, other: Self) -> Option<Self> {
        let is_linear = matches!(op, Binary::Add | Binary::Sub | Binary::Mul)
            || op == Binary::Div && other.least == other.most;
        let ends =
            [self.least, self.most].map(|a| [other.least, other.most].map(|b| op.apply(a, b)));
        let ends = ends.into_iter().flatten();
        (is_linear && ends.clone().all(f64::is_finite)).then(|| {
            let least = ends.clone().fold(f64::MAX, f64::min);
            Self::new(least, ends.fold(f64::MIN, f64::max), op.apply(self.mean, other.mean))
        })
    }

    fn of_dice(dice: &Dice, effort: &mut Effort) -> Option<Self> {
        let count = dice
            .count
            .filter(|_| dice.die != Die::Computed && !(dice.adds_dice && dice.keep.is_some()))?;
        let ranks = dice.keep.map_or(0..count, |keep| keep.ranks(count));
        let kept = ranks.len() as u32;
        let steps_each = if kept == count { 20 } else { 20 + 10 * u64::from(count) };
        effort.spend(landing_count(dice) * steps_each).ok()?;
        let mut landings = landings(dice);
        if ranks.start > 0 {
            landings.reverse();
        }

        // Going from the most wanted landing, how many dice are kept by then, on average.
        let (mut so_far, mut kept_before, mut mean, mut binomial) = (0.0, 0.0, 0.0, Vec::new());
        for landing in &landings {
            so_far = f64::min(so_far + landing.chance, 1.0);
            let kept_by_now = if kept == count {
                so_far * f64::from(count)
            } else {
                fill_binomial(&mut binomial, count, so_far, 1.0 - so_far);
                (0..).zip(&binomial).map(|(dice, chance)| f64::from(kept.min(dice)) * chance).sum()
            };
            mean += landing.score as f64 * (kept_by_now - kept_before);
            kept_before = kept_by_now;
        }
        // Every die may land alike.
        let totals = landings.iter().map(|landing| landing.score * i64::from(kept));
        Some(Self::new(totals.clone().min()? as f64, totals.max()? as f64, mean))
    }
}
