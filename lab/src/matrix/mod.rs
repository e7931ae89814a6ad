//! Each of some sides against each of some others. A cell is the `sim` of its row and its column.

mod pattern;
mod table;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

pub use pattern::expand;
pub use table::{Rank, Table};

use crate::matchup::side::invalid;
use crate::matchup::{Matchup, MatchupError, Setting, Side, Subject};
use crate::sim::{Arena, Played};
use crate::trials::{Conditions, Measure, Place, TrialError, Trials};

const MOST_CELLS: usize = 4_000_000;

pub struct Matrix {
    /// Its terms and constants are every cell's.
    model: Matchup,
    rows: Vec<Side>,
    columns: Vec<Side>,
    /// Each is made in the cells that have its fighter.
    settings: Vec<Setting>,
    set: BTreeMap<String, f64>,
    not_imported: BTreeMap<String, Vec<String>>,
}

#[derive(Clone, Copy, Default)]
struct Cell {
    wins: u64,
    draws: u64,
    damage: u64,
    pulses: u64,
}

impl Matrix {
    /// `model` is any matchup on the terms that are wanted, with nothing set.
    pub fn new(
        mut model: Matchup,
        [rows, columns]: [Vec<Side>; 2],
        settings: &[Setting],
    ) -> Result<Self, MatchupError> {
        if rows.len().saturating_mul(columns.len()) > MOST_CELLS {
            let size = format!("{} by {}", rows.len(), columns.len());
            return Err(invalid(format!(
                "a table has at most {MOST_CELLS} cells, and this is {size}"
            )));
        }
        let is_constant = |setting: &Setting| matches!(setting.subject, Subject::Constant(_));
        let (constants, settings): (Vec<_>, _) = settings.iter().cloned().partition(is_constant);
        model.set_all(&constants)?;
        let (set, not_imported) = (model.settings(), BTreeMap::new());
        let mut matrix = Self { model, rows, columns, settings, set, not_imported };
        // A side that cannot spawn should be found now, and not after most of the fights.
        let down = matrix.rows.iter().zip(matrix.columns.iter().take(1).cycle());
        for sides in down.chain(matrix.rows.iter().take(1).cycle().zip(&matrix.columns)) {
            let cell = matrix.cell(sides.into())?;
            Arena::new(&cell)?;
            matrix.not_imported.extend(cell.not_imported());
        }
        for Setting { subject, .. } in &matrix.settings {
            let value = matrix.first_cell_with(subject)?.value(subject)?;
            matrix.set.insert(subject.to_string(), value);
        }
        Ok(matrix)
    }

    pub fn rows(&self) -> &[Side] {
        &self.rows
    }

    pub fn columns(&self) -> &[Side] {
        &self.columns
    }

    /// By creature, the rules that an importer left out.
    pub fn not_imported(&self) -> &BTreeMap<String, Vec<String>> {
        &self.not_imported
    }

    /// The tables of neighbouring ranges of rows [stack](Table::stack) to that of the whole.
    pub fn play(&self, rows: Range<usize>, trials: &Trials) -> Result<Table, TrialError> {
        let outside = || invalid(format!("the table has {} rows", self.rows.len()));
        let (rows, width) = (self.rows.get(rows).ok_or_else(outside)?, self.columns.len());
        let mut cells = vec![Cell::default(); rows.len() * width];
        trials.watcher.expect(trials.fights.saturating_mul(cells.len() as u64));
        let measure = Measure::of(&self.model);
        let (set, not_imported) = (self.set.clone(), self.not_imported.clone());
        let mut conditions =
            Conditions { set, not_imported, ..trials.conditions(&self.model, measure) };

        let play = |index: usize, fights| {
            let sides = [&rows[index / width], &self.columns[index % width]];
            let place = || Place { sides: Some(sides.map(|side| side.name.clone())), set: None };
            let mut cell = Cell::default();
            let faults =
                trials.play(&self.cell(sides)?, fights, place, |one| cell.add(one.into()))?;
            Ok((cell, faults))
        };
        trials.spread(cells.len(), 0..trials.fights, play, |index, (share, faults)| {
            cells[index].add(share);
            conditions.faults += faults;
        })?;

        let grid = |figure: &dyn Fn(&Cell) -> f64| -> Vec<Vec<f64>> {
            cells.chunks(width.max(1)).map(|row| row.iter().map(figure).collect()).collect()
        };
        let (fights, pulse) = (trials.fights as f64, self.model.program().pulse().as_secs_f64());
        let damage = |cell: &Cell| cell.damage as f64 / (cell.pulses.max(1) as f64 * pulse);
        let names = |sides: &[Side]| sides.iter().map(|side| side.name.clone()).collect();
        let titled = |side: &Side| (side.name.clone(), self.model.title(side));
        let table = Table {
            rows: names(rows),
            columns: names(&self.columns),
            win_rates: grid(&|cell| cell.wins as f64 / fights),
            draw_rates: grid(&|cell| cell.draws as f64 / fights),
            damage_per_second: (measure == Measure::DamagePerSecond).then(|| grid(&damage)),
            ranking: Vec::new(),
            fights: trials.fights,
            then: self.model.all_sides().skip(2).map(|side| side.name.clone()).collect(),
            titles: self.rows.iter().chain(&self.columns).map(titled).collect(),
            conditions,
        };
        Ok(table.ranked())
    }

    fn cell(&self, sides: [&Side; 2]) -> Result<Matchup, MatchupError> {
        let mut cell = self.model.rematch(sides.map(Side::clone))?;
        let own: Vec<_> =
            self.settings.iter().filter(|one| cell.concerns(&one.subject)).cloned().collect();
        if !own.is_empty() {
            cell.set_all(&own)?;
        }
        Ok(cell)
    }

    fn first_cell_with(&self, subject: &Subject) -> Result<Matchup, MatchupError> {
        for sides in self.rows.iter().flat_map(|row| self.columns.iter().map(move |it| [row, it])) {
            if self.model.rematch(sides.map(Side::clone))?.concerns(subject) {
                return self.cell(sides);
            }
        }
        let (Subject::Stat { who: name, .. } | Subject::Constant(name)) = subject.clone();
        let sides = self.rows.iter().chain(&self.columns).chain(self.model.all_sides());
        let known: BTreeSet<_> = sides.flat_map(|side| side.creatures.clone()).collect();
        let (kind, known) = ("creature or fighter in the table named", Vec::from_iter(known));
        Err(MatchupError::Unknown { kind, name, known })
    }
}

impl From<Played> for Cell {
    fn from(Played { winner, pulses, damage: [damage, _], .. }: Played) -> Self {
        Self { wins: (winner == Some(0)).into(), draws: winner.is_none().into(), damage, pulses }
    }
}

impl Cell {
    fn add(&mut self, more: Self) {
        self.wins += more.wins;
        self.draws += more.draws;
        self.damage = self.damage.saturating_add(more.damage);
        self.pulses = self.pulses.saturating_add(more.pulses);
    }
}
