//! The charts of a `sim`'s report.

use super::plot::{NEUTRAL, Plot, SIDES, Upright};
use crate::sim::{Curve, Point, Summary};

const MOST_BARS: u64 = 60;

/// How many rounds the fights took.
pub fn lengths(summary: &Summary) -> String {
    let share =
        |&(rounds, fights): &(u32, u64)| (rounds.into(), fights as f64 / summary.fights as f64);
    histogram(&summary.rounds.counts.iter().map(share).collect::<Vec<_>>(), NEUTRAL)
}

/// Whole numbers from the least up, each with its share.
pub fn histogram(values: &[(u64, f64)], colour: &str) -> String {
    let (first, last) = (values.first().map_or(0, |it| it.0), values.last().map_or(0, |it| it.0));
    let step = (last - first + 1).div_ceil(MOST_BARS);
    let mut shares = vec![0.0; ((last - first) / step + 1) as usize];
    for &(value, share) in values {
        shares[((value - first) / step) as usize] += share;
    }
    let (start, step) = (first as f64 - 0.5, step as f64);
    let edge = |bar: usize, inset: f64| start + (bar as f64 + inset) * step;
    // A few values should not make a few huge bars, or labels between whole numbers.
    let across = [edge(0, -1.0).max(-0.5), edge(shares.len() + 1, 0.0).max(edge(10, 0.0))];
    let tallest = shares.iter().copied().fold(0.01, f64::max);
    let mut plot = Plot::new(across, Upright::Share((tallest * 1.1).min(1.0)));
    for (bar, &share) in shares.iter().enumerate().filter(|bar| *bar.1 > 0.0) {
        plot.bar([edge(bar, 0.08), edge(bar, 0.92)], share, colour);
    }
    plot.finish()
}

/// Each side's score through a sweep, inside its interval.
pub fn curve(curve: &Curve) -> String {
    let points = &curve.points;
    let ends = [points.first(), points.last()].map(|end| end.map_or(0.0, |point| point.value));
    let scores = [0, 1].map(|side| {
        let score = |Point { value, summary }: &Point| {
            let (score, interval) = summary.score(side);
            (*value, score, interval)
        };
        points.iter().map(score).collect::<Vec<_>>()
    });
    let highest = scores.iter().flatten().map(|score| score.2[1]).fold(0.01, f64::max);
    let is_of_damage = points.iter().any(|point| point.summary.duration.is_some());
    let upright = if is_of_damage { Upright::Amount(highest * 1.1) } else { Upright::Share(1.0) };
    let mut plot = Plot::around(ends, upright);
    scores.iter().zip(SIDES).for_each(|(scores, colour)| plot.estimates(scores, colour));
    plot.finish()
}
