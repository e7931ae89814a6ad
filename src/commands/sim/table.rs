//! Columns of figures, each row with a name before them and perhaps a bar after.

use textwrap::core::display_width;

use crate::bars::{bar, padded};
use crate::output::{FAINT, Output, PLAIN};

pub struct Row {
    pub name: String,
    pub figures: Vec<String>,
    /// The share of a whole bar.
    pub bar: f64,
}

/// The first of `headings` is that of the names.
pub fn print(headings: &[&str], rows: &[Row], out: &mut Output) {
    let cells = |row: &Row| [std::slice::from_ref(&row.name), &row.figures].concat();
    let headings: Vec<String> = headings.iter().map(|&heading| heading.into()).collect();
    let mut widths = vec![0; headings.len()];
    for cells in rows.iter().map(cells).chain([headings.clone()]) {
        widths
            .iter_mut()
            .zip(cells)
            .for_each(|(most, cell)| *most = display_width(&cell).max(*most));
    }
    let line = |cells: &[String]| {
        let figures =
            cells.iter().zip(&widths).skip(1).map(|(cell, &width)| format!("  {cell:>width$}"));
        padded(&cells[0], widths[0]) + &figures.collect::<String>()
    };
    out.line(FAINT, line(&headings));
    for row in rows {
        out.text(PLAIN, line(&cells(row)));
        bar(row.bar, out);
    }
}
