//! Bars drawn with block characters.

use anstyle::{AnsiColor, Style};
use textwrap::core::display_width;

use crate::output::{Output, PLAIN};

const BAR: Style = AnsiColor::Cyan.on_default();
const COLUMNS: f64 = 36.0;
const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

/// Ends the line with a bar, `share` of the full length.
pub fn bar(share: f64, out: &mut Output) {
    let eighths = (share.clamp(0.0, 1.0) * COLUMNS * 8.0).round() as usize;
    if eighths > 0 {
        out.text(BAR, format!("  {}{}", "█".repeat(eighths / 8), EIGHTHS[eighths % 8]));
    }
    out.line(PLAIN, "");
}

/// A bar in a track of `cells`. It is empty or full only when `share` is.
pub fn gauge(share: f64, cells: usize) -> String {
    let filled = match share {
        ..=0.0 => 0,
        1.0.. => cells,
        _ => ((share * cells as f64).round() as usize).clamp(1, cells - 1),
    };
    "█".repeat(filled) + &"░".repeat(cells - filled)
}

/// A line for each part: its name, its figure, and a bar that would be full at `whole`.
pub fn breakdown(
    parts: &[(String, f64)],
    whole: f64,
    figure: impl Fn(f64) -> String,
    indent: &str,
    out: &mut Output,
) {
    let width = parts.iter().map(|(name, _)| display_width(name)).max().unwrap_or(0);
    for (name, part) in parts {
        out.text(PLAIN, format!("{indent}{}  {:>8}", padded(name, width), figure(*part)));
        bar(part / whole, out);
    }
}

/// A line for each row, with its cells lined up: the first `names` on the left, and figures on the right.
pub fn columns(names: usize, rows: impl Iterator<Item = impl AsRef<[String]>>) -> Vec<String> {
    let rows: Vec<_> = rows.collect();
    let width = |at: usize| {
        rows.iter().filter_map(|row| row.as_ref().get(at)).map(|cell| display_width(cell)).max()
    };
    let count = rows.first().map_or(0, |row| row.as_ref().len());
    let widths: Vec<usize> = (0..count).filter_map(width).collect();
    let cell = |(at, text): (usize, &String)| match at < names {
        true => padded(text, widths[at]),
        false => padded("", widths[at] - display_width(text)) + text,
    };
    let line = |row: &[String]| row.iter().enumerate().map(cell).collect::<Vec<_>>().join("  ");
    rows.iter().map(|row| line(row.as_ref())).collect()
}

pub fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(display_width(text))))
}
