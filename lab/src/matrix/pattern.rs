//! Sides with a `*` in a name: `*`, `*dragon*` or `knight,3x*`.

use std::collections::HashSet;

use fracas_runtime::{Program, probe};

use crate::matchup::side::invalid;
use crate::matchup::{MatchupError, Side};

/// The rows and the columns, neither empty. No rows are every creature, and no columns are the rows.
pub fn expand(
    program: &Program,
    rows: &[Side],
    columns: &[Side],
) -> Result<[Vec<Side>; 2], MatchupError> {
    let rows = if rows.is_empty() { &["*".parse()?] } else { rows };
    let columns = if columns.is_empty() { rows } else { columns };
    Ok([expand_each(program, rows)?, expand_each(program, columns)?])
}

/// A side for each creature that a pattern fits, and no side twice.
fn expand_each(program: &Program, sides: &[Side]) -> Result<Vec<Side>, MatchupError> {
    let mut expanded = Vec::new();
    for side in sides {
        let mut patterns = side.creatures.iter().filter(|creature| creature.contains('*'));
        let Some(pattern) = patterns.next() else {
            expanded.push(side.clone());
            continue;
        };
        if patterns.any(|other| other != pattern) {
            return Err(invalid(format!("`{}` has two patterns; a side may have one", side.name)));
        }
        let creatures = probe::pack(program).creatures.iter().map(|creature| &creature.name);
        let before = expanded.len();
        for creature in creatures.filter(|creature| fits(pattern, creature)) {
            expanded.push(side.name.replace(pattern, creature).parse()?);
        }
        if expanded.len() == before {
            return Err(invalid(format!("no creature's name fits `{pattern}`")));
        }
    }
    let mut seen = HashSet::new();
    expanded.retain(|side| seen.insert(side.name.clone()));
    Ok(expanded)
}

fn fits(pattern: &str, name: &str) -> bool {
    let mut pieces = pattern.split('*');
    let inside = name.strip_prefix(pieces.next().unwrap_or(""));
    let inside = inside.and_then(|rest| rest.strip_suffix(pieces.next_back().unwrap_or("")));
    inside
        .and_then(|inside| pieces.try_fold(inside, |rest, piece| Some(rest.split_once(piece)?.1)))
        .is_some()
}

#[cfg(test)]
mod tests {
    use super::fits;

    #[test]
    fn a_star_is_any_run_of_letters() {
        assert!(["*", "red*", "*dragon", "*d_d*", "r*d*n"].iter().all(|it| fits(it, "red_dragon")));
        assert!(
            !["dragon*", "*red", "red_dragon*n", "*n*r*"].iter().any(|it| fits(it, "red_dragon"))
        );
    }
}
