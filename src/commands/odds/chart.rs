//! Odds as a bar chart in the terminal.

use fracas_lab::odds::{Distribution, Odds};
use fracas_lab::report::percent_to;

use crate::bars::{self, bar};
use crate::output::{FAINT, Output, PLAIN, STRONG};

const FEW_VALUES: usize = 40;
/// With more values than this, each row is a range. A `d100` just fits.
const MOST_ROWS: usize = 100;
/// How likely the rare values at one end may be, all together.
const TAIL: f64 = 1e-4;

struct Row {
    label: String,
    chance: f64,
}

pub fn draw(odds: &Odds, heading: &str, out: &mut Output) {
    for shares in [&odds.outcomes, &odds.defences].into_iter().filter(|shares| !shares.is_empty()) {
        bars::breakdown(shares, 1.0, percent, "", out);
        out.line(PLAIN, "");
    }
    values(&odds.distribution, FEW_VALUES, heading, out);
    out.line(STRONG, format!("\n{}", spread(odds.mean, odds.sd)));
}

pub fn spread(mean: f64, sd: f64) -> String {
    format!("mean {}, sd {}", number(mean), number(sd))
}

/// With more than `few`, the rare ones at each end share a row.
pub fn values(distribution: &Distribution, few: usize, heading: &str, out: &mut Output) {
    let values: Vec<_> = distribution.iter().collect();
    let rows = rows(&values, few);
    let width = rows.iter().map(|row| row.label.len()).fold(heading.len(), usize::max);
    let likeliest = rows.iter().map(|row| row.chance).fold(0.0, f64::max);
    out.line(FAINT, format!("{heading:>width$}  {:>8}  {:>8}", "chance", "at least"));
    for (at, Row { label, chance }) in rows.iter().enumerate() {
        let at_least = rows[at..].iter().map(|row| row.chance).sum();
        out.text(
            PLAIN,
            format!("{label:>width$}  {:>8}  {:>8}", percent(*chance), percent(at_least)),
        );
        bar(chance / likeliest, out);
    }
}

fn rows(values: &[(f64, f64)], few: usize) -> Vec<Row> {
    fn rare<'a>(values: impl Iterator<Item = &'a (f64, f64)>) -> usize {
        let sums = values.scan(0.0, |sum, (_, chance)| {
            *sum += chance;
            Some(*sum)
        });
        sums.take_while(|&sum| sum < TAIL).count()
    }
    let (low, high) =
        if values.len() <= few { (0, 0) } else { (rare(values.iter()), rare(values.iter().rev())) };
    let (below, rest) = values.split_at(low);
    let (middle, above) = rest.split_at(rest.len() - high);

    let mut groups = vec![below];
    match middle {
        [(lowest, _), .., (highest, _)] if middle.len() > MOST_ROWS => {
            let width = round_width(highest / FEW_VALUES as f64 - lowest / FEW_VALUES as f64);
            groups.extend(middle.chunk_by(|a, b| (a.0 / width).floor() == (b.0 / width).floor()));
        }
        _ => groups.extend(middle.chunks(1)),
    }
    groups.push(above);
    let row = |group: &[(f64, f64)]| {
        let (first, last) = (number(group.first()?.0), number(group.last()?.0));
        let label = if group.len() == 1 { first } else { format!("{first} to {last}") };
        Some(Row { label, chance: group.iter().map(|(_, chance)| chance).sum() })
    };
    groups.into_iter().filter_map(row).collect()
}

/// The least of 1, 2, 5, 10, 20 and so on, or their tenths, that is at least `width`.
fn round_width(width: f64) -> f64 {
    let power = 10f64.powf(width.log10().floor());
    [1.0, 2.0, 5.0].into_iter().find(|step| step * power >= width).unwrap_or(10.0) * power
}

/// To four places, without the zeros at the end.
fn number(value: f64) -> String {
    if value != 0.0 && !(1e-3..1e15).contains(&value.abs()) && value.abs() > 1e-12 {
        return format!("{value:.3e}");
    }
    ((value * 1e4).round() / 1e4 + 0.0).to_string()
}

fn percent(chance: f64) -> String {
    percent_to(3, chance)
}
