//! Everything that one `sim` found, as JSON or as a page.

mod charts;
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
    match share * 100.0 {
        percent if percent > 0.0 && percent < 0.05 => "<0.1%".into(),
        percent if (99.95..100.0).contains(&percent) => ">99.9%".into(),
        percent => format!("{percent:.1}%"),
    }
}
