//! Bands that can never match, and avoidance that can never fail.

use std::collections::HashSet;

use fracas_ir::{
    Band, Binary, Check, CheckId, Checkpoint, Die, Faces, FormulaId, Handler, Instr, Pack, Roll,
    Versus,
};

use super::Analysis;
use super::bounds::{ANY, Bounds, Interval};
use crate::codes::Code;
use crate::lower::SwingRole;
use crate::report::Problem;

/// How many earlier bands are held against each one, which keeps a huge table linear.
const BANDS_COMPARED: usize = 256;

/// What a check's total and DC can be.
#[derive(Clone, Copy)]
struct Reach {
    total: Interval,
    dc: Interval,
}

impl Reach {
    fn margin(self) -> Interval {
        self.total.apply(Binary::Sub, self.dc)
    }
}

impl Analysis<'_> {
    pub(super) fn bands(&mut self) {
        let (pack, notes) = (self.pack, self.notes);
        let bounds = Bounds::new(pack);
        let reacts_at = |wanted| {
            all_handlers(pack)
                .any(|handler| matches!(handler, Handler::Reaction(at, _) if *at == wanted))
        };
        let (after_roll, before_hit) =
            (reacts_at(Checkpoint::AfterRoll), reacts_at(Checkpoint::ToHit));
        let hit_bonus = pack
            .attacks
            .iter()
            .map(|attack| bounds.or_zero(attack.hit_bonus))
            .fold(Interval::exactly(0.0), Interval::or);
        let rolled_as =
            |wanted| notes.swing_checks.iter().filter(move |(_, role, _)| *role == wanted);
        let [to_hit, avoidance]: [HashSet<_>; 2] = [SwingRole::ToHit, SwingRole::Avoidance]
            .map(|role| rolled_as(role).map(|(check, ..)| check.index()).collect());

        let mut always_succeeds = vec![false; pack.checks.len()];
        for (index, check) in
            pack.checks.iter().enumerate().filter(|(index, _)| !notes.checks[*index].opaque)
        {
            let mut reach = reach(&bounds, check);
            always_succeeds[index] = cannot_fail(pack, &bounds, check, reach);
            if to_hit.contains(&index) {
                reach = Reach {
                    total: reach.total.apply(Binary::Add, hit_bonus),
                    dc: if before_hit { ANY } else { reach.dc },
                };
            }
            self.unreachable_bands(
                &bounds,
                index.into(),
                if after_roll { Reach { total: ANY, dc: ANY } } else { reach },
                always_succeeds[index] && avoidance.contains(&index),
            );
        }
        for (.., origin) in
            rolled_as(SwingRole::Avoidance).filter(|(check, ..)| always_succeeds[check.index()])
        {
            self.report.add(
                Problem::new(Code::CertainAvoidance, origin.span, "this avoidance check always succeeds")
                    .label("no swing gets past it untouched")
                    .help("give it a `vs`, or a band that fails: only the labels `miss`, `fumble`, `fail` and `failure` do, unless it says `success: false`"),
            );
        }
    }

    /// An avoidance check that `is_certain` is told as that, not as a last band left with nothing.
    fn unreachable_bands(&mut self, bounds: &Bounds, id: CheckId, reach: Reach, is_certain: bool) {
        let (check, spans) = (&self.pack[id], &self.notes.checks[id.index()].bands);
        let catch_all = check.bands.iter().position(|band| !band.has_test());
        for (at, band) in check.bands.iter().enumerate() {
            let problem =
                || Problem::new(Code::UnreachableBand, spans[at], "this band can never match");
            let compared = if band.has_test() || !is_certain { BANDS_COMPARED } else { 0 };
            let mut earlier = check.bands[..at].iter().take(compared);
            let shadow = catch_all
                .filter(|&first| first < at)
                .or_else(|| earlier.position(|first| covers(bounds, first, band, reach)));
            if let Some(reason) = impossibility(self.pack, bounds, check, band, reach) {
                self.report.add(problem().label(reason).help("change its tests, or remove it"));
            } else if let Some(first) = shadow {
                let help = "bands are tried in order: put the narrower one first";
                self.report.add(
                    problem().related(spans[first], "this one always matches before it").help(help),
                );
            }
        }
    }
}

pub fn all_handlers(pack: &Pack) -> impl Iterator<Item = &Handler> {
    let of_pools = pack.pools.iter().flat_map(|pool| &pool.handlers);
    let of_affects = pack.affects.iter().flat_map(|affect| &affect.handlers);
    of_pools.chain(of_affects).chain(pack.creatures.iter().flat_map(|creature| &creature.handlers))
}

fn alternatives(roll: &Roll) -> impl Iterator<Item = Option<FormulaId>> {
    [roll.dice]
        .into_iter()
        .chain([roll.boon_dice, roll.bane_dice].into_iter().filter(Option::is_some))
}

fn reach(bounds: &Bounds, check: &Check) -> Reach {
    let total = |roll: &Roll| {
        let dice = alternatives(roll).map(|dice| bounds.or_zero(dice)).reduce(Interval::or);
        dice.unwrap_or(ANY).apply(Binary::Add, bounds.or_zero(roll.bonus))
    };
    let dc = match &check.versus {
        Versus::Nothing => Interval::exactly(0.0),
        Versus::Dc(dc) => bounds.of(*dc),
        Versus::Contest(roll) => total(roll),
    };
    Reach { total: total(&check.roll), dc }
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
    range
}

fn surely_passes(
    bounds: &Bounds,
    range: Interval,
    min: Option<FormulaId>,
    max: Option<FormulaId>,
) -> bool {
    min.is_none_or(|min| bounds.of(min).high <= range.low)
        && max.is_none_or(|max| range.high <= bounds.of(max).low)
}

/// The totals and the margins with which a band may match.
fn window(bounds: &Bounds, band: &Band, reach: Reach) -> (Interval, Interval) {
    let totals = passing(bounds, reach.total, band.min, band.max);
    let margins = passing(
        bounds,
        Reach { total: totals, ..reach }.margin(),
        band.margin_min,
        band.margin_max,
    );
    (totals, margins)
}

fn impossibility(
    pack: &Pack,
    bounds: &Bounds,
    check: &Check,
    band: &Band,
    reach: Reach,
) -> Option<String> {
    let (totals, margins) = window(bounds, band, reach);
    let out_of = |what, range: Interval| match (range.low.is_finite(), range.high.is_finite()) {
        (true, true) => format!("the {what} is always from {} to {}", range.low, range.high),
        _ => format!("no {what} passes its bounds"),
    };
    if totals.low > totals.high {
        Some(out_of("total", reach.total))
    } else if margins.low > margins.high {
        Some(out_of("margin", reach.margin()))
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
            let kept = dice
                .count
                .map(|count| dice.keep.map_or(count as usize, |keep| keep.ranks(count).len()));
            let has_face = match dice.die {
                Die::Sides(sides) => (1..=sides as i32).contains(&faces.face),
                Die::Fate => (-1..=1).contains(&faces.face),
                Die::Computed => faces.face >= 1,
            };
            has_face && kept.is_none_or(|kept| kept >= faces.count as usize)
        })
}

/// Whether `first` matches whenever `later` would.
fn covers(bounds: &Bounds, first: &Band, later: &Band, reach: Reach) -> bool {
    let (totals, margins) = window(bounds, later, reach);
    let faces_follow = |wanted: Faces| {
        later.faces.is_some_and(|shown| shown.face == wanted.face && shown.count >= wanted.count)
    };
    first.faces.is_none_or(faces_follow)
        && first.when.is_none_or(|when| !bounds.of(when).holds(0.0))
        && surely_passes(bounds, totals, first.min, first.max)
        && surely_passes(bounds, margins, first.margin_min, first.margin_max)
}

fn cannot_fail(pack: &Pack, bounds: &Bounds, check: &Check, reach: Reach) -> bool {
    if check.bands.is_empty() {
        return if check.versus == Versus::Nothing {
            !reach.total.holds(0.0)
        } else {
            reach.margin().low >= 0.0
        };
    }
    for band in
        check.bands.iter().filter(|band| impossibility(pack, bounds, check, band, reach).is_none())
    {
        if !band.success || covers(bounds, band, &Band::default(), reach) {
            return band.success;
        }
    }
    true
}
