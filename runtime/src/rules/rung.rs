//! A plain check between two entities, boiled down to sets of faces for an [aim](super::aim).

use crate::{
    draws::Draws,
    program::{Operand, PlainBand, PlainCheck, PlainDice, PlainTest},
    world::Entity,
};

/// A check, as the faces that choose each band.
#[derive(Clone, Copy, Default)]
pub(crate) struct Rung {
    /// 0 for a chance, whose faces are 0 and 1.
    pub sides: u32,
    pub probability: f64,
    pub succeeds: FaceSet,
    pub is_critical: FaceSet,
    pub bonus: i32,
    pub dc: i32,
}

/// Faces from 0 to 127.
#[derive(Clone, Copy, Default)]
pub(crate) struct FaceSet([u64; 2]);

impl FaceSet {
    #[inline(always)]
    pub fn has(&self, face: u32) -> bool {
        self.0[face as usize / 64 % 2] >> (face % 64) & 1 == 1
    }
}

impl From<u128> for FaceSet {
    fn from(bits: u128) -> Self {
        Self([bits as u64, (bits >> 64) as u64])
    }
}

impl Rung {
    #[inline(always)]
    pub(super) fn roll(&self, draws: &mut Draws) -> u32 {
        match self.sides {
            0 => draws.seeded_chance(self.probability).into(),
            sides => draws.seeded_die(sides),
        }
    }

    /// The total and the margin.
    #[inline(always)]
    pub(super) fn facts(&self, face: u32) -> [f64; 2] {
        let total = f64::from(face) + f64::from(self.bonus);
        [total, total - f64::from(self.dc)]
    }

    /// `None` unless its numbers are whole, so that sets of faces say exactly what its tests would.
    #[inline]
    pub(super) fn new(check: &PlainCheck, roller: &Entity, target: &Entity) -> Option<Self> {
        let (sides, probability) = match check.dice {
            PlainDice::Die(sides) => (sides, 0.0),
            PlainDice::Chance(probability) => (0, probability.read(roller, target)),
        };
        let (mut succeeds, mut is_critical) = (0, 0);
        let [bonus, dc] = check.each_band(roller, target, |band, faces| {
            succeeds |= if band.success { faces } else { 0 };
            is_critical |= if band.critical { faces } else { 0 };
        })?;
        Some(Self {
            sides,
            probability,
            succeeds: succeeds.into(),
            is_critical: is_critical.into(),
            bonus,
            dc,
        })
    }
}

impl PlainCheck {
    /// Shares the faces out among the bands, a bit for each. Gives the bonus and the DC.
    #[inline]
    pub(super) fn each_band(
        &self,
        roller: &Entity,
        target: &Entity,
        mut share: impl FnMut(PlainBand, u128),
    ) -> Option<[i32; 2]> {
        let whole =
            |number: f64| (f64::from(number as i32) == number).then_some(i64::from(number as i32));
        let read = |operand: Operand| whole(operand.read(roller, target));
        let from = |face: i64| u128::MAX.checked_shl(face.clamp(0, 128) as u32).unwrap_or(0);
        let (bonus, dc, mut left) = (read(self.bonus)?, read(self.dc)?, u128::MAX);
        for &(test, band) in &self.tested {
            let faces = match test {
                PlainTest::Shows(face) => from(face.into()) & !from(i64::from(face) + 1),
                PlainTest::MarginAtLeast(min) => from(whole(min)? + dc - bonus),
                PlainTest::TotalAtLeast(min) => from(read(min)? - bonus),
                PlainTest::TotalAtMost(max) => !from(read(max)? - bonus + 1),
            };
            share(band, faces & left);
            left &= !faces;
        }
        share(self.otherwise, left);
        Some([bonus as i32, dc as i32])
    }
}

impl Operand {
    #[inline(always)]
    fn read(self, roller: &Entity, target: &Entity) -> f64 {
        match self {
            Self::Number(number) => number,
            Self::Rollers(attr) => roller.attr(attr),
            Self::Targets(attr) => target.attr(attr),
        }
    }
}
