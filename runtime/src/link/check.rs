//! Checks, in the form that is rolled.

use fracas_ir::{Band, Check, CheckId, Faces, FormulaId, Instr, Pack, Roll, Versus, Word, math};

use super::{Formulas, Names, Number, price};
use crate::Name;

/// Stands among a check's tested faces for them all.
pub(crate) const EVERY_FACE: i32 = i32::MIN;

pub(crate) struct CheckLink {
    pub name: Option<Name>,
    pub label: Name,
    /// With no bands, `fail` and `success`.
    pub band_labels: Vec<Name>,
    /// Beside them, for `$check.is`.
    pub band_words: Vec<Option<Word>>,
    pub price: u32,
    /// With nothing folded, so that it serves anyone at any time.
    pub plan: CheckPlan,
}

pub(crate) struct CheckPlan {
    pub id: CheckId,
    pub target_rolls: bool,
    pub roll: RollPlan,
    pub hit_bonus: Keyed,
    pub dc: Dc,
    pub tested_faces: Box<[i32]>,
    pub notes_face: bool,
    pub bands: Bands,
}

/// A number with the key that it was folded from, for when a reaction has outdated it.
#[derive(Clone)]
pub(crate) struct Keyed {
    pub number: Number,
    pub formula: Option<FormulaId>,
}

impl Keyed {
    fn new(formula: Option<FormulaId>, number: &dyn Fn(FormulaId) -> Number) -> Self {
        Self { number: formula.map_or(Number::ZERO, number), formula }
    }
}

pub(crate) enum Dc {
    Number(Number),
    Contest(Box<RollPlan>),
}

pub(crate) struct RollPlan {
    pub dice: Keyed,
    /// Unless it is known which dice they call for.
    pub sway: Option<Box<Sway>>,
    pub bonus: Number,
}

pub(crate) struct Sway {
    pub boon: Number,
    pub bane: Number,
    pub boon_dice: Option<Keyed>,
    pub bane_dice: Option<Keyed>,
}

/// The tests of every band that may win, in one list.
pub(crate) struct Bands {
    pub tests: Box<[BandTest]>,
    pub otherwise: Winner,
}

pub(crate) struct BandTest {
    pub condition: Condition,
    /// If this is the last test of its band.
    pub wins: Option<Winner>,
    /// Where the next band's tests begin.
    pub next_band: usize,
}

#[repr(u8)]
pub(crate) enum Condition {
    TotalAtLeast(Number),
    TotalAtMost(Number),
    MarginAtLeast(Number),
    MarginAtMost(Number),
    Shows(Faces),
    When(Number),
    TotalIsTrue,
    /// Leads a band whose tests draw, which is passed over until reactions are done.
    IsFinal,
}

/// What it means that a band has won.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub(crate) struct Winner {
    /// Where its label is in the check's list.
    pub index: u32,
    pub success: bool,
    pub critical: bool,
    pub has_ops: bool,
    pub reduces: bool,
}

/// Whom the bare names of one of a check's formulas read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    Roller,
    /// The target, in a contest.
    Opponent,
}

impl CheckLink {
    pub(super) fn new(
        pack: &Pack,
        names: &Names,
        formulas: &Formulas,
        id: CheckId,
        reads_faces: bool,
    ) -> Self {
        let check = &pack[id];
        let band_labels: Vec<Name> = match check.bands.as_slice() {
            [] => vec!["fail".into(), "success".into()],
            bands => bands.iter().map(|band| Name::from(&band.label)).collect(),
        };
        let written = |formula| formulas.written(formula);
        let mut plan = CheckPlan::new(pack, id, None, reads_faces, &|formula, _| written(formula));
        // A reaction may add a boon or a bane to one that is constant.
        if check.roll.boon_dice.or(check.roll.bane_dice).is_some() {
            plan.roll = RollPlan::unsettled(&check.roll, &written);
        }
        let lists = price::each(1 + check.bands.len() + check.tags.len());
        Self {
            name: check.template.as_ref().map(Name::from),
            label: Name::from(&check.label),
            band_words: band_labels.iter().map(|label| names.word(label)).collect(),
            band_labels,
            price: formulas.price(check.formulas()).saturating_add(lists),
            plan,
        }
    }
}

impl CheckPlan {
    pub fn new(
        pack: &Pack,
        id: CheckId,
        hit_bonus: Option<FormulaId>,
        notes_face: bool,
        number: &dyn Fn(FormulaId, Side) -> Number,
    ) -> Self {
        let (check, rollers) = (&pack[id], &|formula| number(formula, Side::Roller));
        let mut tested_faces: Vec<i32> =
            check.bands.iter().filter_map(|band| Some(band.faces?.face)).collect();
        tested_faces.sort_unstable();
        tested_faces.dedup();
        if notes_face {
            tested_faces = vec![EVERY_FACE];
        }
        Self {
            id,
            target_rolls: check.target_rolls,
            roll: RollPlan::new(&check.roll, rollers),
            hit_bonus: Keyed::new(hit_bonus, rollers),
            dc: match &check.versus {
                Versus::Nothing => Dc::Number(Number::ZERO),
                Versus::Dc(dc) => Dc::Number(rollers(*dc)),
                Versus::Contest(roll) => Dc::Contest(
                    RollPlan::new(roll, &|formula| number(formula, Side::Opponent)).into(),
                ),
            },
            tested_faces: tested_faces.into(),
            notes_face,
            bands: Bands::new(pack, check, rollers),
        }
    }
}

impl RollPlan {
    fn new(roll: &Roll, number: &dyn Fn(FormulaId) -> Number) -> Self {
        let mut plan = Self::unsettled(roll, number);
        if let Some(sway) = &plan.sway
            && let Some((boon, bane)) = sway.boon.as_constant().zip(sway.bane.as_constant())
        {
            plan.dice = sway.dice(boon, bane).unwrap_or(&plan.dice).clone();
            plan.sway = None;
        }
        plan
    }

    /// With its dice still to be chosen.
    fn unsettled(roll: &Roll, number: &dyn Fn(FormulaId) -> Number) -> Self {
        let [boon, bane, bonus] =
            [roll.boon, roll.bane, roll.bonus].map(|key| key.map_or(Number::ZERO, number));
        let [boon_dice, bane_dice] = [roll.boon_dice, roll.bane_dice]
            .map(|key| key.map(|key| Keyed::new(Some(key), number)));
        let sway = Some(Sway { boon, bane, boon_dice, bane_dice }.into());
        Self { dice: Keyed::new(roll.dice, number), sway, bonus }
    }
}

impl Sway {
    /// What is rolled in place of the plain dice, if anything. A side that is not a number sways nothing.
    pub fn dice(&self, boon: f64, bane: f64) -> Option<&Keyed> {
        if math::above(boon, 0.0) && math::at_least(0.0, bane) {
            self.boon_dice.as_ref()
        } else if math::above(bane, 0.0) && math::at_least(0.0, boon) {
            self.bane_dice.as_ref()
        } else {
            None
        }
    }
}

impl Bands {
    fn new(pack: &Pack, check: &Check, number: &dyn Fn(FormulaId) -> Number) -> Self {
        let mut tests = Vec::new();
        for (index, band) in (0..).zip(&check.bands) {
            let winner = Winner {
                index,
                success: band.success,
                critical: band.critical && !check.target_rolls,
                has_ops: !band.ops.is_empty(),
                reduces: band.reduce.is_some(),
            };
            let Some(conditions) = conditions(pack, band, number) else { continue };
            if conditions.is_empty() {
                return Self { tests: tests.into(), otherwise: winner };
            }
            let next_band = tests.len() + conditions.len();
            for condition in conditions {
                let wins = (tests.len() + 1 == next_band).then_some(winner);
                tests.push(BandTest { condition, wins, next_band });
            }
        }
        // The last band has no test, so there are no bands.
        let condition = match check.versus {
            Versus::Nothing => Condition::TotalIsTrue,
            Versus::Dc(_) | Versus::Contest(_) => Condition::MarginAtLeast(Number::ZERO),
        };
        let wins = Some(Winner { index: 1, success: true, ..Winner::default() });
        Self {
            tests: [BandTest { condition, wins, next_band: 1 }].into(),
            otherwise: Winner::default(),
        }
    }
}

/// In the order that they are tried. `None` if it cannot win, and trying it could neither draw nor fault.
fn conditions(
    pack: &Pack,
    band: &Band,
    number: &dyn Fn(FormulaId) -> Number,
) -> Option<Vec<Condition>> {
    let bounds = [band.min, band.max, band.margin_min, band.margin_max].map(|key| key.map(number));
    let is_idle = bounds.iter().flatten().all(|bound| bound.as_constant().is_some());
    let when = band.when.map(number);
    let is_known =
        |truth| when.as_ref().and_then(Number::as_constant).map(math::truth) == Some(truth);
    if is_idle && is_known(false) {
        return None;
    }
    let (is_certain, [min, max, margin_min, margin_max]) = (is_known(true), bounds);
    let tests = [band.min, band.max, band.margin_min, band.margin_max, band.when];
    let draws =
        tests.into_iter().flatten().any(|test| pack[test].code.iter().any(Instr::is_random));
    let all = [
        draws.then_some(Condition::IsFinal),
        min.map(Condition::TotalAtLeast),
        max.map(Condition::TotalAtMost),
        margin_min.map(Condition::MarginAtLeast),
        margin_max.map(Condition::MarginAtMost),
        band.faces.map(Condition::Shows),
        when.filter(|_| !is_certain).map(Condition::When),
    ];
    Some(all.into_iter().flatten().collect())
}
