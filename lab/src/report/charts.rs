//! The report's charts, as SVG. They hold only numbers; names are in the page around them.

use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;

use super::Drawn;
use crate::sim::{Curve, Point, Summary};

/// Blue and orange, which colour-blind readers can tell apart too.
pub const SIDES: [RGBColor; 2] = [RGBColor(37, 99, 190), RGBColor(217, 110, 20)];
const NEUTRAL: RGBColor = RGBColor(100, 116, 139);
const GRID: RGBColor = RGBColor(226, 232, 240);
const SIZE: (u32, u32) = (920, 230);
const MOST_BARS: u32 = 60;

type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
type Plotted = Result<(), DrawingAreaErrorKind<std::io::Error>>;

/// How many rounds the fights took.
pub fn lengths(summary: &Summary) -> Drawn {
    let counts = &summary.rounds.counts;
    let (first, last) = (counts.first().map_or(0, |c| c.0), counts.last().map_or(0, |c| c.0));
    let step = (last - first + 1).div_ceil(MOST_BARS);
    let mut shares = vec![0.0; ((last - first) / step + 1) as usize];
    for &(rounds, fights) in counts {
        shares[((rounds - first) / step) as usize] += fights as f64 / summary.fights as f64;
    }
    let (start, step) = (f64::from(first) - 0.5, f64::from(step));
    let edge = |bar: usize, inset: f64| start + (bar as f64 + inset) * step;
    // A few lengths should not make a few huge bars, or labels between whole rounds.
    let across = (edge(0, -1.0).max(-0.5), edge(shares.len() + 1, 0.0).max(edge(10, 0.0)));
    let tallest = shares.iter().copied().fold(0.01, f64::max);
    draw(across, (tallest * 1.1).min(1.0), |chart| {
        let bar = |(bar, &share)| {
            Rectangle::new([(edge(bar, 0.08), 0.0), (edge(bar, 0.92), share)], NEUTRAL.filled())
        };
        chart.draw_series(shares.iter().enumerate().filter(|bar| *bar.1 > 0.0).map(bar)).map(drop)
    })
}

/// Each side's win rate through a sweep, inside its interval.
pub fn curve(curve: &Curve) -> Drawn {
    let points = &curve.points;
    let (low, high) =
        (points.first().map_or(0.0, |p| p.value), points.last().map_or(0.0, |p| p.value));
    let margin = if high > low { (high - low) / 50.0 } else { low.abs().max(5.0) };
    draw((low - margin, high + margin), 1.0, |chart| {
        for (side, colour) in SIDES.iter().enumerate() {
            let bound = |end: usize| move |p: &Point| (p.value, p.summary.sides[side].ci95[end]);
            let band = points.iter().map(bound(0)).chain(points.iter().rev().map(bound(1)));
            chart.draw_series([Polygon::new(band.collect::<Vec<_>>(), colour.mix(0.2))])?;
            let rates = points.iter().map(|p| (p.value, p.summary.sides[side].win_rate));
            let radius = if points.len() <= 50 { 3 } else { 0 };
            let line = LineSeries::new(rates, colour.filled().stroke_width(2));
            chart.draw_series(line.point_size(radius))?;
        }
        Ok(())
    })
}

/// Axes with shares up the side, around whatever `plot` draws.
fn draw((left, right): (f64, f64), top: f64, plot: impl FnOnce(&mut Chart) -> Plotted) -> Drawn {
    let tidy = |value: f64| ((value * 1e6).round() / 1e6 + 0.0).to_string();
    let mut svg = String::new();
    {
        let area = SVGBackend::with_string(&mut svg, SIZE).into_drawing_area();
        let mut chart = ChartBuilder::on(&area)
            .margin(10)
            .x_label_area_size(22)
            .y_label_area_size(44)
            .build_cartesian_2d(left..right, 0.0..top)?;
        chart
            .configure_mesh()
            .disable_x_mesh()
            .max_light_lines(0)
            .bold_line_style(GRID)
            .axis_style(NEUTRAL)
            .label_style(("sans-serif", 16).into_font().color(&NEUTRAL))
            .x_labels(14)
            .y_labels(6)
            .x_label_formatter(&|&value| tidy(value))
            .y_label_formatter(&|share| format!("{}%", tidy(share * 100.0)))
            .draw()?;
        plot(&mut chart)?;
        area.present()?;
    }
    // Inside HTML the namespace is implied, and without it the page holds no address at all.
    Ok(svg.replace(r#" xmlns="http://www.w3.org/2000/svg""#, ""))
}
