//! Checks, with each band's tests in the form that is quickest to try.

use fracas_ir::{Band, Check, Faces, FormulaId, Pack};

use super::price::{self, FormulaPrices};
use crate::Name;

pub(crate) struct CheckLink {
    pub name: Option<Name>,
    pub label: Name,
    /// Beside its bands.
    pub tests: Vec<BandTest>,
    /// With no bands, `fail` and `success`.
    pub band_labels: Vec<Name>,
    pub tested_faces: Vec<i32>,
    pub price: u32,
}

/// Most bands have one test, or none.
#[derive(Clone, Copy)]
pub(crate) enum BandTest {
    Always,
    Shows(i32),
    MarginAtLeast(f64),
    TotalAtLeast(FormulaId),
    TotalAtMost(FormulaId),
    Several,
}

impl CheckLink {
    pub(super) fn new(pack: &Pack, prices: &FormulaPrices, check: &Check) -> Self {
        let mut tested_faces: Vec<i32> =
            check.bands.iter().filter_map(|band| Some(band.faces?.face)).collect();
        tested_faces.sort_unstable();
        tested_faces.dedup();
        let band_labels = match check.bands.as_slice() {
            [] => vec!["fail".into(), "success".into()],
            bands => bands.iter().map(|band| Name::from(&band.label)).collect(),
        };
        let tests = check.bands.iter().map(|band| BandTest::of(pack, band)).collect();
        let lists = price::each(1 + check.bands.len() + check.tags.len());
        let price = prices.of(check.formulas()).saturating_add(lists);
        Self {
            name: check.template.as_ref().map(Name::from),
            label: Name::from(&check.label),
            tests,
            band_labels,
            tested_faces,
            price,
        }
    }
}

impl BandTest {
    pub(super) fn of(pack: &Pack, band: &Band) -> Self {
        let number =
            |formula: FormulaId| pack[formula].as_constant().filter(|value| value.is_finite());
        match (band.tests().count(), band) {
            (0, Band { faces: None, .. }) => Self::Always,
            (0, Band { faces: Some(Faces { face, count: 1 }), .. }) => Self::Shows(*face),
            (1, Band { faces: None, min: Some(min), .. }) => Self::TotalAtLeast(*min),
            (1, Band { faces: None, max: Some(max), .. }) => Self::TotalAtMost(*max),
            (1, Band { faces: None, margin_min: Some(min), .. }) => {
                number(*min).map_or(Self::Several, Self::MarginAtLeast)
            }
            _ => Self::Several,
        }
    }
}
