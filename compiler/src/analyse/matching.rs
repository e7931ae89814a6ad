//! Which of a check's bands its rolls can match.

use fracas_ir::math::TOLERANCE;
use fracas_ir::{Band, Binary, Check, Die, Faces, FormulaId, Instr, Pack, Roll, Unary, Versus};

use super::bounds::{ANY, Bounds, Interval, between};

/// How many earlier bands are held against each one, which keeps a huge table linear.
const BANDS_COMPARED: usize = 256;

/// What a check's total and DC can be.
#[derive(Clone, Copy)]
pub struct Results {
    pub total: Interval,
    pub dc: Interval,
    /// Both are whole numbers.
    pub whole: bool,
}

impl Results {
    fn margin(self) -> Interval {
        self.total.apply(Binary::Sub, self.dc)
    }
}

fn alternatives(roll: &Roll) -> impl Iterator<Item = Option<FormulaId>> {
    [roll.dice]
        .into_iter()
        .chain([roll.boon_dice, roll.bane_dice].into_iter().filter(Option::is_some))
}

pub fn results(pack: &Pack, bounds: &Bounds, check: &Check) -> Results {
    let total = |roll: &Roll| {
        let dice = alternatives(roll).map(|dice| bounds.or_zero(dice)).reduce(Interval::or);
        dice.unwrap_or(ANY).apply(Binary::Add, bounds.or_zero(roll.bonus))
    };
    let dc = match &check.versus {
        Versus::Nothing => Interval::exactly(0.0),
        Versus::Dc(dc) => bounds.of(*dc),
        Versus::Contest(roll) => total(roll),
    };
    let (written_dc, contest) = match check.versus {
        Versus::Nothing => (None, Roll::default()),
        Versus::Dc(dc) => (Some(dc), Roll::default()),
        Versus::Contest(roll) => (None, roll),
    };
    let summed = |roll| alternatives(roll).chain([roll.bonus]);
    let mut parts = summed(&check.roll).chain(summed(&contest)).chain([written_dc]).flatten();
    let whole = parts.all(|formula| pack[formula].code.iter().all(keeps_whole));
    Results { total: total(&check.roll), dc, whole }
}

fn keeps_whole(instr: &Instr) -> bool {
    use Binary::{Add, Max, Min, Mul, Sub};
    match instr {
        Instr::Const(value) => value.fract() == 0.0,
        Instr::Dice(_) | Instr::Range | Instr::Chance => true,
        _ => matches!(instr, Instr::Unary(Unary::Neg) | Instr::Binary(Add | Sub | Mul | Min | Max)),
    }
}

/// The part of `range` that may pass two bounds.
fn passing(
    bounds: &Bounds,
    mut range: Interval,
    min: Option<FormulaId>,
    max: Option<FormulaId>,
) -> Interval {
    range.low = min.map_or(range.low, |min| range.low.max(bounds.of(min).low));
    range.high = max.map_or(range.high, |max| range.high.min(bounds.of(max).high));
    // A band's tests forgive rounding noise.
    if range.low > range.high && range.low <= range.high + TOLERANCE {
        range.low = range.high;
    }
    range
}

/// The values that pass two bounds whatever these turn out to be.
fn surely_passing(bounds: &Bounds, min: Option<FormulaId>, max: Option<FormulaId>) -> Interval {
    let low = min.map_or(ANY.low, |min| bounds.of(min).high - TOLERANCE);
    between(low, max.map_or(ANY.high, |max| bounds.of(max).low + TOLERANCE))
}

/// The totals and the margins with which a band may match.
fn window(bounds: &Bounds, band: &Band, results: Results) -> (Interval, Interval) {
    let totals = passing(bounds, results.total, band.min, band.max);
    let margins = passing(
        bounds,
        Results { total: totals, ..results }.margin(),
        band.margin_min,
        band.margin_max,
    );
    (totals, margins)
}

/// Why no roll passes its tests, if none does.
pub fn impossibility(
    pack: &Pack,
    bounds: &Bounds,
    check: &Check,
    band: &Band,
    results: Results,
) -> Option<String> {
    let (totals, margins) = window(bounds, band, results);
    let out_of = |what, range: Interval| match (range.low.is_finite(), range.high.is_finite()) {
        (true, true) => format!("the {what} is always from {} to {}", range.low, range.high),
        _ => format!("no {what} passes its bounds"),
    };
    if totals.low > totals.high {
        Some(out_of("total", results.total))
    } else if margins.low > margins.high {
        Some(out_of("margin", results.margin()))
    } else if band.when.is_some_and(|when| bounds.of(when) == Interval::exactly(0.0)) {
        Some("its `when` is never true".to_owned())
    } else {
        let faces = band.faces.filter(|&faces| {
            !alternatives(&check.roll).flatten().any(|dice| may_show(pack, dice, faces))
        })?;
        Some(format!(
            "the roll never keeps {} that show {}",
            if faces.count > 1 { "enough dice" } else { "dice" },
            faces.face
        ))
    }
}

fn may_show(pack: &Pack, roll: FormulaId, faces: Faces) -> bool {
    let code = &pack[roll].code;
    let branches = code.iter().any(|instr| matches!(instr, Instr::Skip(_)));
    let terms = code
        .iter()
        .filter_map(|instr| if let Instr::Dice(dice) = instr { Some(dice) } else { None });
    let is_placeholder = pack[roll].as_constant().is_some_and(f64::is_nan);
    let has_computed = terms.clone().any(|dice| dice.count.is_none() || dice.die == Die::Computed);
    is_placeholder
        || terms.take(if branches || has_computed { usize::MAX } else { 1 }).any(|dice| {
            let kept = dice.count.map(|count| dice.most_kept(count));
            let has_face = match dice.die {
                Die::Sides(sides) => (1..=sides as i32).contains(&faces.face),
                Die::Fate => (-1..=1).contains(&faces.face),
                Die::Computed => faces.face >= 1,
            };
            has_face && kept.is_none_or(|kept| kept >= faces.count)
        })
}

/// The earlier band after which nothing is left for `band`.
pub fn shadow(bounds: &Bounds, earlier: &[Band], band: &Band, results: Results) -> Option<usize> {
    let (mut totals, mut margins) = window(bounds, band, results);
    let faces_follow = |wanted: Faces| {
        band.faces.is_some_and(|shown| shown.face == wanted.face && shown.count >= wanted.count)
    };
    earlier.iter().take(BANDS_COMPARED).position(|first| {
        if !first.faces.is_none_or(faces_follow)
            || first.when.is_some_and(|when| bounds.of(when).holds(0.0))
        {
            return false;
        }
        let by_total = surely_passing(bounds, first.min, first.max);
        let by_margin = surely_passing(bounds, first.margin_min, first.margin_max);
        match (by_total.covers(totals), by_margin.covers(margins)) {
            (true, true) => return true,
            (false, true) => totals = without(totals, by_total, results.whole),
            (true, false) => margins = without(margins, by_margin, results.whole),
            (false, false) => {}
        }
        totals.low > totals.high || margins.low > margins.high
    })
}

/// What is left of `range` if `taken` bites off one of its ends.
fn without(mut range: Interval, taken: Interval, whole: bool) -> Interval {
    if taken.holds(range.low) {
        range.low = if whole { taken.high.floor() + 1.0 } else { taken.high };
    } else if taken.holds(range.high) {
        range.high = if whole { taken.low.ceil() - 1.0 } else { taken.low };
    }
    range
}

pub fn cannot_fail(pack: &Pack, bounds: &Bounds, check: &Check, results: Results) -> bool {
    if check.bands.is_empty() {
        return if check.versus == Versus::Nothing {
            !results.total.holds(0.0)
        } else {
            results.margin().low >= 0.0
        };
    }
    let can_match = |(at, band): &(usize, &Band)| {
        impossibility(pack, bounds, check, band, results).is_none()
            && shadow(bounds, &check.bands[..*at], band, results).is_none()
    };
    check.bands.iter().enumerate().filter(can_match).all(|(_, band)| band.success)
}
