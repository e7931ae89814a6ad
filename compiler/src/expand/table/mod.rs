//! CSV and TSV files: their columns, and where each cell is.

mod formats;
mod header;
mod records;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::Expander;
use super::placeholder::all_placeholders;
use crate::codes::Code;
use crate::model::Text;
use crate::report::{Problem, Report};
use crate::span::Span;
use crate::yaml::Node;
pub use formats::{ambiguous_number, failed_cell, misread_as_a_formula};
use header::{column_name, find_title, separator};
pub use records::Cell;
use records::{Record, Records};

pub struct Table {
    file: u32,
    pub separator: u8,
    header: Vec<Column>,
    /// The first column of each name.
    columns: HashMap<String, usize>,
    rows: Vec<Record>,
    /// A row was refused.
    pub is_flawed: bool,
}

pub struct Column {
    pub name: String,
    pub span: Span,
    /// A later column of the same name.
    pub twin: Option<Span>,
}

impl Table {
    pub fn rows(&self) -> usize {
        self.rows.len()
    }

    pub fn row_span(&self, row: usize) -> Span {
        Span::new(self.file, self.rows[row].bytes.clone())
    }

    pub fn names(&self) -> Vec<&str> {
        self.header.iter().map(|column| &*column.name).filter(|name| !name.is_empty()).collect()
    }

    pub fn column(&self, name: &str) -> Option<usize> {
        self.columns.get(name).or_else(|| self.columns.get(&column_name(name))).copied()
    }

    pub fn heading(&self, column: usize) -> &Column {
        &self.header[column]
    }

    /// A row that stops short has blank cells at its end.
    pub fn cell(&self, row: usize, column: usize) -> (Span, bool) {
        let Record { bytes, cells } = &self.rows[row];
        match cells.get(column) {
            Some(Cell { start, end, is_quoted }) => {
                (Span { file: self.file, start: *start, end: *end }, *is_quoted)
            }
            None => (Span::new(self.file, bytes.end..bytes.end), false),
        }
    }

    /// `wanted` are the names of the placeholders that it is first read for.
    fn read(file: u32, text: &str, wanted: &HashSet<String>, report: &mut Report) -> Option<Self> {
        let (start, separator) = separator(text, wanted);
        let mut refuse = |bytes, message: &str, help: &str| {
            report.add(Problem::new(Code::BadTable, Span::new(file, bytes), message).help(help));
            None
        };
        let mut records = match Records::new(text, start, separator) {
            Ok(records) => records,
            Err(quote) => {
                let help = "end the cell with a `\"`, and write each `\"` inside it twice";
                return refuse(
                    quote..quote + 1,
                    "this quote is not closed at the end of a cell",
                    help,
                );
            }
        };
        let Some(first) = records.next() else {
            return refuse(0..0, "this table is empty", "name its columns in its first row");
        };
        let mut table = Self::with_header(file, separator, text, &first);
        if wanted.iter().all(|name| !table.columns.contains_key(name))
            && let Some(line) = find_title(text, first.bytes.end, wanted)
        {
            let help = format!("delete what stands above line {line}, which names the columns");
            return refuse(
                first.bytes,
                "this is a title row, but a table starts with its header",
                &help,
            );
        }
        let mut rows: Vec<_> = records.collect();
        if ends_in_totals(&rows, text)
            && let Some(totals) = rows.pop()
        {
            let problem = Problem::new(
                Code::BadTable,
                Span::new(file, totals.bytes),
                "this row holds the totals of the others",
            );
            report.add(problem.help("take it out: every row below the header is repeated for"));
        }
        let shortest = rows.iter().map(|row| row.cells.len()).min().unwrap_or(0);
        for row in rows {
            match table.overflow(&row, text, shortest) {
                Some(problem) => {
                    report.add(problem);
                    table.is_flawed = true;
                }
                None => table.rows.push(row),
            }
        }
        Some(table)
    }

    fn with_header(file: u32, separator: u8, text: &str, first: &Record) -> Self {
        let (mut header, mut columns) = (Vec::<Column>::new(), HashMap::new());
        for cell in &first.cells {
            let (name, span) = (column_name(&text[cell.bytes()]), Span::new(file, cell.bytes()));
            let earliest = *columns.entry(name.clone()).or_insert(header.len());
            if let Some(earlier) = header.get_mut(earliest) {
                earlier.twin.get_or_insert(span);
            }
            header.push(Column { name, span, twin: None });
        }
        Self { file, separator, header, columns, rows: Vec::new(), is_flawed: false }
    }

    /// Blank cells past the last column are harmless, unless they may have been pushed there by a
    /// number that was split at its comma.
    fn overflow(&self, row: &Record, text: &str, shortest: usize) -> Option<Problem> {
        let (count, width) = (row.cells.len(), self.header.len());
        let extra = row.cells.get(width..).filter(|extra| !extra.is_empty())?;
        let is_digits = |cell: &Cell| {
            !cell.is_blank() && text[cell.bytes()].bytes().all(|byte| byte.is_ascii_digit())
        };
        let is_split =
            |pair: &[Cell]| pair[0].end + 1 == pair[1].start && pair.iter().all(is_digits);
        let may_be_split =
            self.separator == b',' && count > shortest && row.cells.windows(2).any(is_split);
        let culprit = extra
            .iter()
            .find(|cell| !cell.is_blank())
            .or(extra.first().filter(|_| may_be_split))?;
        let help = match self.separator {
            b',' => "put a cell that holds a comma in quotes, and write a decimal with a point",
            _ => "put a cell that holds the separator in quotes, or name the column in the header",
        };
        let message = format!("this row has {count} cells, but the header has {width} columns");
        Some(
            Problem::new(Code::BadTable, Span::new(self.file, culprit.bytes()), message).help(help),
        )
    }
}

/// Whether the last row is called a total, and has the sum of some column.
fn ends_in_totals(rows: &[Record], text: &str) -> bool {
    let Some((last, above)) = rows.split_last() else { return false };
    let is_total = |cell: &Cell| {
        let label = text[cell.bytes()].trim_end_matches(':');
        ["total", "totals", "grand total", "sum"]
            .iter()
            .any(|word| label.eq_ignore_ascii_case(word))
    };
    if above.len() < 2 || !last.cells.iter().find(|cell| !cell.is_blank()).is_some_and(is_total) {
        return false;
    }
    let number = |cell: &Cell| text[cell.bytes()].parse::<f64>().ok();
    let mut sums = vec![0.0; last.cells.len()];
    for (column, cell) in above.iter().flat_map(|row| (0..last.cells.len()).zip(&row.cells)) {
        sums[column] += number(cell).unwrap_or(0.0);
    }
    let is_sum = |(cell, sum): (&Cell, f64)| {
        number(cell).is_some_and(|total| (total / sum - 1.0).abs() < 1e-3)
    };
    last.cells.iter().zip(sums).any(is_sum)
}

impl Expander<'_, '_> {
    /// The table at a path, for repeating `body`.
    pub(super) fn table(&mut self, path: &Node, body: &[&Node]) -> Option<Arc<Table>> {
        let file =
            self.reading.named_file(&Text::new(path.text()?.to_owned(), path.span), "table")?;
        let table = self.tables.entry(file).or_insert_with(|| {
            let mut wanted = HashSet::new();
            body.iter().for_each(|node| all_placeholders(node, &mut wanted));
            let wanted = wanted.into_iter().map(column_name).collect();
            let text = self.reading.files.get(file).text();
            Table::read(file, text, &wanted, self.reading.report).map(Arc::new)
        });
        table.clone()
    }
}
