//! The page of a `matrix`: a heat map, and the rows in order.

use std::collections::BTreeMap;

use minijinja::value::Serde;
use minijinja::{Value, context};

use super::{Drawn, page};
use crate::matrix::{Rank, Table};
use crate::trials::Measure;

/// With more, there is no room for figures, and the map is a picture in order of strength.
const MOST_COLUMNS: usize = 20;
const MOST_ROWS: usize = 400;
/// The most names down the picture's side, or along its top.
const MOST_LABELS: usize = 48;
/// The side of the picture's square.
const SIDE: f64 = 720.0;
/// On each side of the middle.
const SHADES: f64 = 10.0;

impl Table {
    pub fn to_html(&self) -> Drawn {
        let measure = self.conditions.measure;
        let scale = Scale::new(self);
        let rank = |Rank { name, mean }: &Rank| {
            context! { name, figure => measure.figure(*mean), share => mean / scale.top }
        };
        let is_small = self.columns.len() <= MOST_COLUMNS && self.rows.len() <= MOST_ROWS;
        let key = (0..=4).map(|quarter| scale.swatch(scale.top * f64::from(quarter) / 4.0));
        let facts = context! {
            // The grids are too large to copy into the template.
            table => context! {
                rows => Serde(&self.rows),
                columns => Serde(&self.columns),
                then => Serde(&self.then),
                titles => Serde(&self.titles),
                fights => self.fights,
            },
            terms => Serde(&self.conditions),
            measure => measure.name(),
            draws => self.draws(),
            key => key.collect::<Vec<_>>(),
            cells => is_small.then(|| self.cells(&scale)),
            picture => (!is_small).then(|| self.picture(&scale)),
            ranking => self.ranking.iter().map(rank).collect::<Vec<_>>(),
        };
        let title = format!("Who beats whom in {}", self.conditions.pack);
        page::render(&title, include_str!("heat_map.html"), facts)
    }

    fn cells(&self, scale: &Scale) -> Vec<Vec<Value>> {
        let row = |row: &Vec<f64>| row.iter().map(|&figure| scale.swatch(figure)).collect();
        self.figures().iter().map(row).collect()
    }

    /// One path for each shade, with a stroke for each run of cells.
    fn picture(&self, scale: &Scale) -> Value {
        let figures = self.figures();
        let rows = in_order(self.rows.len(), |row| -figures[row].iter().sum::<f64>());
        let columns = in_order(self.columns.len(), |at| figures.iter().map(|row| row[at]).sum());
        let mut paths = BTreeMap::<String, String>::new();
        for (y, &row) in rows.iter().enumerate() {
            let shades: Vec<f64> =
                columns.iter().map(|&at| scale.shade(figures[row][at])).collect();
            let mut x = 0;
            for run in shades.chunk_by(|a, b| a == b) {
                *paths.entry(colour(run[0])).or_default() += &format!("M{x} {y}.5h{}", run.len());
                x += run.len();
            }
        }
        let labels = |order: &[usize], names: &[String]| -> Vec<Value> {
            let label = |(place, &index): (usize, &usize)| {
                context! { name => &names[index], at => (place as f64 + 0.5) * SIDE / order.len() as f64 }
            };
            order
                .iter()
                .enumerate()
                .step_by(order.len().div_ceil(MOST_LABELS).max(1))
                .map(label)
                .collect()
        };
        context! {
            side => SIDE,
            paths => Serde(paths),
            rows => labels(&rows, &self.rows),
            columns => labels(&columns, &self.columns),
        }
    }
}

fn in_order(count: usize, key: impl Fn(usize) -> f64) -> Vec<usize> {
    let mut keyed: Vec<_> = (0..count).map(|index| (key(index), index)).collect();
    keyed.sort_by(|a, b| a.0.total_cmp(&b.0));
    keyed.into_iter().map(|keyed| keyed.1).collect()
}

struct Scale {
    measure: Measure,
    top: f64,
}

impl Scale {
    fn new(table: &Table) -> Self {
        let damage = table.damage_per_second.iter().flatten().flatten();
        let most = damage.copied().reduce(f64::max).filter(|&most| most > 0.0);
        Self { measure: table.conditions.measure, top: most.unwrap_or(1.0) }
    }

    /// From -1, for a row that never wins, to 1. Damage has no losing half.
    fn shade(&self, figure: f64) -> f64 {
        let depth = match self.measure {
            Measure::WinRate => 2.0 * figure - 1.0,
            Measure::Rounds | Measure::DamagePerSecond => figure / self.top,
        };
        (depth * SHADES).round() / SHADES
    }

    fn swatch(&self, figure: f64) -> Value {
        context! { figure => self.measure.figure(figure), colour => colour(self.shade(figure)) }
    }
}

/// The sides' orange and blue, pale enough for dark figures to be read on.
fn colour(shade: f64) -> String {
    let full = if shade < 0.0 { [236.0, 148.0, 66.0] } else { [96.0, 152.0, 228.0] };
    let [red, green, blue] = full.map(|full: f64| (248.0 + (full - 248.0) * shade.abs()) as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
