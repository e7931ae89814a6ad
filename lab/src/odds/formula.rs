//! The distribution of a formula that stands alone.
//!
//! A formula names no result twice, so its operands are independent, and each step can be taken for
//! whole distributions at once. That is what lets `8d6+8d8+4d10` answer without following every
//! combination. Each step is still the runtime's own arithmetic.

use fracas_ir::{Binary, Dice, Die, Formula, Instr, limits, math};

use super::distribution::{Distribution, Gathering};
use super::effort::{Effort, TooLarge, within_values};
use super::term::Terms;
use super::weights::Weights;
use super::{Odds, OddsError};

pub struct Folder {
    terms: Terms,
    /// A computed count or size can pass its limit.
    clamped: bool,
}

impl Folder {
    pub fn new(effort: Effort) -> Self {
        Self { terms: Terms::new(effort), clamped: false }
    }

    pub fn odds(mut self, formula: &Formula) -> Result<Odds, OddsError> {
        let mut values = self.fold(&formula.code)?;
        let mut faults = Vec::new();
        if self.clamped {
            faults.push(
                "a computed count or size of dice can pass its limit, and is held there".into(),
            );
        }
        if values.chance_that(f64::is_nan) > 0.0 {
            faults.push("the result can be not a number, which counts as 0".into());
            let sane = |value: f64| if value.is_nan() { 0.0 } else { value };
            values = values.map(sane, &mut Effort::default())?;
        }
        Ok(Odds::new(values, faults))
    }

    fn fold(&mut self, mut code: &[Instr]) -> Result<Distribution, OddsError> {
        let mut stack = Vec::new();
        while let Some((instr, rest)) = code.split_first() {
            code = rest;
            let from = stack.len().checked_sub(instr.operands()).ok_or(OddsError::NotAlone)?;
            let operands = stack.split_off(from);
            stack.push(match (instr, &operands[..]) {
                (&Instr::SkipUnless(skip), [condition]) => {
                    let (branches, after) = branches(code, skip).ok_or(OddsError::NotAlone)?;
                    code = after;
                    self.branch(condition, branches)?
                }
                _ => self.step(instr, &operands)?,
            });
        }
        stack.pop().ok_or(OddsError::NotAlone)
    }

    fn branch(
        &mut self,
        condition: &Distribution,
        [then, otherwise]: [&[Instr]; 2],
    ) -> Result<Distribution, OddsError> {
        let mut results = Gathering::default();
        for (code, wanted) in [(then, true), (otherwise, false)] {
            let share = condition.chance_that(|value| math::truth(value) == wanted);
            if share > 0.0 {
                results.mix_in(&self.fold(code)?, share, &mut self.terms.effort)?;
            }
        }
        Ok(results.finish())
    }

    fn step(
        &mut self,
        instr: &Instr,
        operands: &[Distribution],
    ) -> Result<Distribution, OddsError> {
        let unused = Distribution::certain(0.0);
        Ok(match (instr, operands) {
            (&Instr::Const(value), []) => Distribution::certain(value),
            (Instr::Unary(op), [value]) => value.map(|x| op.apply(x), &mut self.terms.effort)?,
            (&Instr::Binary(op), [left, right]) => self.binary(op, left, right)?,
            (Instr::Clamp, [value, lowest, highest]) => {
                let raised = self.binary(Binary::Max, value, lowest)?;
                self.binary(Binary::Min, &raised, highest)?
            }
            (Instr::Lookup(_), [index, entries @ ..]) => self.lookup(index, entries)?,
            (Instr::Range, [lowest, highest]) => {
                self.mix(lowest, highest, |_, lowest, highest| range(lowest, highest))?
            }
            (Instr::Chance, [odds]) => self.mix(odds, &unused, |_, odds, _| chance(odds))?,
            (&Instr::Dice(dice), computed) => {
                let (count, size) = (computed.first(), computed.last());
                let count = count.filter(|_| dice.count.is_none()).unwrap_or(&unused);
                let size = size.filter(|_| dice.die == Die::Computed).unwrap_or(&unused);
                self.mix(count, size, |folder, count, size| folder.roll(dice, count, size))?
            }
            _ => return Err(OddsError::NotAlone),
        })
    }

    fn binary(
        &mut self,
        op: Binary,
        left: &Distribution,
        right: &Distribution,
    ) -> Result<Distribution, TooLarge> {
        let effort = &mut self.terms.effort;
        let sum = match op {
            Binary::Add => left.convolve(right, 1, effort)?,
            Binary::Sub => left.convolve(right, -1, effort)?,
            _ => None,
        };
        sum.map_or_else(|| left.combine(right, |a, b| op.apply(a, b), effort), Ok)
    }

    /// An entry that is not picked matters only if it is not a number, which spoils the result.
    fn lookup(
        &mut self,
        index: &Distribution,
        entries: &[Distribution],
    ) -> Result<Distribution, TooLarge> {
        let effort = &mut self.terms.effort;
        let places: Vec<_> = (0..entries.len()).map(|place| place as f64).collect();
        effort.spend(index.len() * places.len() as u64)?;
        let picks = index.map(|index| math::lookup(index, &places), effort)?;
        let spoilt: Vec<_> = entries.iter().map(|entry| entry.chance_that(f64::is_nan)).collect();
        let mut results = Gathering::default();
        for (place, mut share) in picks.iter() {
            if place.is_nan() {
                results.add(f64::NAN, share)?;
                continue;
            }
            for (other, spoils) in spoilt.iter().enumerate() {
                if other != place as usize && *spoils > 0.0 {
                    results.add(f64::NAN, share * spoils)?;
                    share *= entries[other].chance_that(f64::is_finite);
                }
            }
            results.mix_in(&entries[place as usize], share, effort)?;
        }
        Ok(results.finish())
    }

    /// A draw whose two operands may themselves be random.
    fn mix(
        &mut self,
        first: &Distribution,
        second: &Distribution,
        mut draw: impl FnMut(&mut Self, f64, f64) -> Result<Distribution, TooLarge>,
    ) -> Result<Distribution, TooLarge> {
        let mut results = Gathering::default();
        for (a, chance_a) in first.iter() {
            for (b, chance_b) in second.iter() {
                let spoilt = a.is_nan() || b.is_nan();
                let part = if spoilt { Distribution::certain(f64::NAN) } else { draw(self, a, b)? };
                results.mix_in(&part, chance_a * chance_b, &mut self.terms.effort)?;
            }
        }
        Ok(results.finish())
    }

    fn roll(&mut self, mut dice: Dice, count: f64, size: f64) -> Result<Distribution, TooLarge> {
        let mut whole = |value: f64, limit: u32| {
            self.clamped |= math::small_count(value) > limit;
            math::small_count(value).min(limit)
        };
        dice.count = dice.count.or_else(|| Some(whole(count, limits::DICE_COUNT)));
        if dice.die == Die::Computed {
            dice.die = Die::Sides(whole(size, limits::DICE_SIDES));
        }
        let joint = self.terms.solve(dice, &[])?;
        Ok(joint.values().next().map(Distribution::of_totals).unwrap_or_default())
    }
}

/// The two arms after a [`Instr::SkipUnless`], and the code after them.
fn branches(code: &[Instr], skip: u32) -> Option<([&[Instr]; 2], &[Instr])> {
    let ([then @ .., Instr::Skip(over)], rest) = code.split_at_checked(skip as usize)? else {
        return None;
    };
    let (otherwise, after) = rest.split_at_checked(*over as usize)?;
    Some(([then, otherwise], after))
}

fn range(lowest: f64, highest: f64) -> Result<Distribution, TooLarge> {
    let (lowest, highest) = (math::round_down(lowest), math::round_down(highest));
    if highest <= lowest {
        return Ok(Distribution::certain(lowest));
    }
    let count = highest - lowest + 1.0;
    within_values(count as u64)?;
    Ok(Distribution::of_totals(&Weights::new(lowest as i64, vec![1.0 / count; count as usize])))
}

fn chance(odds: f64) -> Result<Distribution, TooLarge> {
    let odds = odds.clamp(0.0, 1.0);
    Ok(Distribution::of_totals(&Weights::new(0, vec![1.0 - odds, odds])))
}
