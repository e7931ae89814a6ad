//! What a matrix came to.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::trials::Conditions;

/// Each grid has a list for each row, and is of how the row did against each column.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    pub win_rates: Vec<Vec<f64>>,
    pub draw_rates: Vec<Vec<f64>>,
    /// Where the columns cannot die.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub damage_per_second: Option<Vec<Vec<f64>>>,
    /// The rows, best first.
    pub ranking: Vec<Rank>,
    /// In each cell.
    pub fights: u64,
    /// Whom a row meets after its column.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub then: Vec<String>,
    /// By side, with the creatures' display names.
    pub titles: BTreeMap<String, String>,
    #[serde(flatten)]
    pub conditions: Conditions,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rank {
    pub name: String,
    /// Of its row of [`Table::figures`].
    pub mean: f64,
}

impl Table {
    /// The grid that it goes by.
    pub fn figures(&self) -> &[Vec<f64>] {
        self.damage_per_second.as_ref().unwrap_or(&self.win_rates)
    }

    /// The share of all its fights that nobody won, if there are any and wins are the measure.
    pub fn draws(&self) -> Option<f64> {
        let sum: f64 = self.draw_rates.iter().flatten().sum();
        let cells = self.rows.len() * self.columns.len();
        (sum > 0.0 && self.damage_per_second.is_none()).then(|| sum / cells as f64)
    }

    /// With the next rows of the same matrix under its own.
    pub fn stack(mut self, below: Self) -> Self {
        self.rows.extend(below.rows);
        self.win_rates.extend(below.win_rates);
        self.draw_rates.extend(below.draw_rates);
        if let Some(damage) = &mut self.damage_per_second {
            damage.extend(below.damage_per_second.into_iter().flatten());
        }
        self.conditions.faults += below.conditions.faults;
        self.ranked()
    }

    pub(super) fn ranked(mut self) -> Self {
        let rank = |(name, row): (&String, &Vec<f64>)| Rank {
            name: name.clone(),
            mean: row.iter().sum::<f64>() / row.len() as f64,
        };
        self.ranking = self.rows.iter().zip(self.figures()).map(rank).collect();
        self.ranking.sort_by(|a, b| b.mean.total_cmp(&a.mean));
        self
    }

    /// [`figures`](Self::figures), under the columns' names and beside the rows'.
    pub fn to_csv(&self) -> String {
        let header = self.columns.iter().map(|name| format!(",{}", as_text(name)));
        let mut csv = header.collect::<String>() + "\n";
        for (name, row) in self.rows.iter().zip(self.figures()) {
            csv += &as_text(name);
            csv.extend(row.iter().map(|figure| format!(",{figure}")));
            csv.push('\n');
        }
        csv
    }
}

/// A spreadsheet would run a cell that starts as a formula does, and a compiled file's names can be anything.
fn as_text(name: &str) -> String {
    let is_inert = name.starts_with(|first: char| first.is_alphanumeric() || first == '_');
    let name = format!("{}{name}", if is_inert { "" } else { "'" });
    let needs_quotes = name.contains(|letter: char| letter.is_control() || ",;\"".contains(letter));
    if needs_quotes { format!("\"{}\"", name.replace('"', "\"\"")) } else { name }
}

#[cfg(test)]
mod tests {
    use super::as_text;

    #[test]
    fn a_name_stays_one_cell_of_text() {
        let names = ["orc", "knight,3xorc", "=1+1", "@x", "-\"1\""];
        assert_eq!(
            names.map(as_text),
            ["orc", "\"knight,3xorc\"", "'=1+1", "'@x", "\"'-\"\"1\"\"\""]
        );
    }
}
