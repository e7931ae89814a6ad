//! Everything that one `sim` found, as JSON or as a page.

mod charts;
mod exact;
mod heat_map;
mod page;
mod plot;
mod pools;
#[cfg(test)]
mod schema;
mod tuning;
mod weights;

use std::collections::BTreeMap;

use minijinja::context;
use minijinja::value::Serde;
use serde::Serialize;

use crate::matchup::Matchup;
use crate::sim::{Comparison, Curve, Summary};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Report {
    #[serde(flatten)]
    pub summary: Summary,
    /// What each number that was set came to.
    pub set: BTreeMap<String, f64>,
    /// By creature, the rules that an importer left out.
    pub not_imported: BTreeMap<String, Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sweep: Option<Curve>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub baseline: Option<[Comparison; 2]>,
}

pub type Drawn = Result<String, minijinja::Error>;

impl Report {
    pub fn new(matchup: &Matchup, summary: Summary) -> Self {
        let set = matchup.settings();
        Self { summary, set, not_imported: matchup.not_imported(), sweep: None, baseline: None }
    }

    /// One page that needs no other file and runs no script.
    pub fn to_html(&self) -> Drawn {
        let [a, b] = &self.summary.sides;
        let facts = context! {
            report => Serde(self),
            lengths => charts::lengths(&self.summary),
            pools => Serde(pools::charts(&self.summary)),
            curve => self.sweep.as_ref().map(charts::curve),
        };
        page::render(
            &format!("{} against {}", a.title, b.title),
            include_str!("report.html"),
            facts,
        )
    }
}

/// To one place. Only none reads as 0, and only all as 100.
pub fn percent(share: f64) -> String {
    percent_to(1, share)
}

/// The same, to so many places. What falls short of all by no more than rounding is all.
pub fn percent_to(places: usize, share: f64) -> String {
    let step = 0.1f64.powi(places as i32);
    match share * 100.0 {
        percent if percent > 0.0 && percent < step / 2.0 => format!("<{step:.places$}%"),
        percent if (100.0 - step / 2.0..99.999_999_999).contains(&percent) => {
            format!(">{:.places$}%", 100.0 - step)
        }
        percent => format!("{percent:.places$}%"),
    }
}
