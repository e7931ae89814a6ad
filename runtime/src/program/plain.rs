//! Checks that are one die or chance against attributes and numbers, and do nothing but choose a band.
//!
//! Most attack rolls and avoidance ladders are such. While nothing listens to them they cannot change the
//! world, so a fighter's [aim](crate::rules) can hold them as sets of faces.

use fracas_ir::{AttrId, Band, Check, CheckId, FormulaId, Pack, Profile, Versus};

use super::{BandTest, Form, Role};

pub(crate) struct PlainCheck {
    pub id: CheckId,
    pub dice: PlainDice,
    pub bonus: Operand,
    pub dc: Operand,
    /// Tried in order.
    pub tested: Box<[(PlainTest, PlainBand)]>,
    pub otherwise: PlainBand,
}

#[derive(Clone, Copy)]
pub(crate) enum PlainDice {
    Die(u32),
    Chance(Operand),
}

#[derive(Clone, Copy)]
pub(crate) enum Operand {
    Number(f64),
    Rollers(AttrId),
    Targets(AttrId),
}

#[derive(Clone, Copy)]
pub(crate) enum PlainTest {
    Shows(i32),
    MarginAtLeast(f64),
    TotalAtLeast(Operand),
    TotalAtMost(Operand),
}

#[derive(Clone, Copy, Default)]
pub(crate) struct PlainBand {
    pub success: bool,
    pub critical: bool,
    /// Where its label is in the check's list.
    pub index: u16,
}

/// A profile's checks, where they are all plain.
#[derive(Default)]
pub(crate) struct PlainProfile {
    /// `None` if it has no `to_hit`, has a `crit_check`, or is not plain.
    pub to_hit: Option<PlainCheck>,
    pub avoidance: Option<Box<[PlainCheck]>>,
}

impl PlainProfile {
    pub(super) fn new(pack: &Pack, profile: &Profile) -> Self {
        let to_hit = profile
            .to_hit
            .filter(|&check| profile.crit_check.is_none() && pack[check].tags.is_empty());
        Self {
            to_hit: to_hit.and_then(|check| PlainCheck::new(pack, check)),
            avoidance: profile
                .avoidance
                .iter()
                .map(|&check| PlainCheck::new(pack, check))
                .collect(),
        }
    }
}

impl PlainCheck {
    fn new(pack: &Pack, id: CheckId) -> Option<Self> {
        let check: &Check = &pack[id];
        if check.target_rolls || check.roll.boon.is_some() || check.roll.bane.is_some() {
            return None;
        }
        let dice = match Form::of(&pack[check.roll.dice?]) {
            Form::Dice { count: 1, sides: sides @ ..128, plus: 0 } => PlainDice::Die(sides),
            Form::FixedChance(probability) => PlainDice::Chance(Operand::Number(probability)),
            Form::Chance(role, attr) => PlainDice::Chance(Operand::attr(role, attr)),
            _ => return None,
        };
        let dc = match check.versus {
            Versus::Nothing => None,
            Versus::Dc(dc) => Some(dc),
            Versus::Contest(_) => return None,
        };
        let result = |success: bool| PlainBand { success, critical: false, index: success.into() };
        let (tested, otherwise) = match check.bands.split_last() {
            Some((last, tested)) => {
                let link = |(index, band)| {
                    Some((PlainTest::new(pack, band, dice)?, PlainBand::new(index, band)?))
                };
                (
                    tested.iter().enumerate().map(link).collect::<Option<_>>()?,
                    PlainBand::new(tested.len(), last)?,
                )
            }
            None if dc.is_some() => {
                ([(PlainTest::MarginAtLeast(0.0), result(true))].into(), result(false))
            }
            // With no bonus the total is a face or a chance, which is true from 1.
            None if check.roll.bonus.is_none() => {
                ([(PlainTest::MarginAtLeast(1.0), result(true))].into(), result(false))
            }
            None => return None,
        };
        let [bonus, dc] = [check.roll.bonus, dc]
            .map(|key| key.map_or(Some(Operand::Number(0.0)), |key| Operand::new(pack, key)));
        Some(Self { id, dice, bonus: bonus?, dc: dc?, tested, otherwise })
    }
}

impl Operand {
    fn new(pack: &Pack, formula: FormulaId) -> Option<Self> {
        match Form::of(&pack[formula]) {
            Form::Const(number) => Some(Self::Number(number)),
            Form::Attr(role, attr) => Some(Self::attr(role, attr)),
            _ => None,
        }
    }

    fn attr(role: Role, attr: AttrId) -> Self {
        if role == Role::Target { Self::Targets(attr) } else { Self::Rollers(attr) }
    }
}

impl PlainTest {
    fn new(pack: &Pack, band: &Band, dice: PlainDice) -> Option<Self> {
        Some(match (BandTest::of(pack, band), dice) {
            (BandTest::Shows(face), PlainDice::Die(_)) => Self::Shows(face),
            (BandTest::MarginAtLeast(min), _) => Self::MarginAtLeast(min),
            (BandTest::TotalAtLeast(min), _) => Self::TotalAtLeast(Operand::new(pack, min)?),
            (BandTest::TotalAtMost(max), _) => Self::TotalAtMost(Operand::new(pack, max)?),
            _ => return None,
        })
    }
}

impl PlainBand {
    fn new(index: usize, band: &Band) -> Option<Self> {
        let index =
            index.try_into().ok().filter(|_| band.ops.is_empty() && band.reduce.is_none())?;
        Some(Self { success: band.success, critical: band.critical, index })
    }
}
