//! The charts of pools over time: one for each pool that changes, with a line for each fighter.

use std::collections::BTreeMap;

use serde::Serialize;

use super::plot::{Plot, SIDES, Upright};
use crate::sim::{PoolSummary, Summary};

/// For the first fighters of each side. Any more lines would be a tangle.
const COLOURS: [[&str; 5]; 2] = [
    [SIDES[0], "#0d9488", "#7c3aed", "#38bdf8", "#1e293b"],
    [SIDES[1], "#b91c1c", "#eab308", "#78350f", "#f472b6"],
];

#[derive(Serialize)]
pub struct Chart<'a> {
    pool: &'a str,
    /// Each fighter with its colour.
    key: Vec<(&'a str, &'static str)>,
    svg: String,
}

pub fn charts(summary: &Summary) -> Vec<Chart<'_>> {
    let mut lines = BTreeMap::<&str, Vec<(&str, &str, &PoolSummary)>>::new();
    // A gauntlet's foes are each timed from their own arrival, so they share no axis with side A.
    let sides = if summary.encounters.is_empty() { 2 } else { 1 };
    for (side, colours) in summary.sides.iter().zip(COLOURS).take(sides) {
        for (fighter, colour) in side.fighters.iter().zip(colours) {
            for (name, pool) in fighter.pools.iter().filter(|(_, pool)| pool.changes()) {
                lines.entry(name).or_default().push((&fighter.name, colour, pool));
            }
        }
    }
    let end = summary.pool_seconds();
    let mut charts = Vec::new();
    for (pool, lines) in lines {
        let mut plot = Plot::new([0.0, end], Upright::Share(1.0));
        for &(_, colour, pool) in &lines {
            let mut points = pool.over_time.clone();
            points.extend(points.last().filter(|last| last.0 < end).map(|last| (end, last.1)));
            let peak = pool.peak();
            points.iter_mut().for_each(|point| point.1 /= peak);
            plot.trace(&points, colour);
        }
        let key = lines.iter().map(|&(name, colour, _)| (name, colour)).collect();
        charts.push(Chart { pool, key, svg: plot.finish() });
    }
    // What most of them have is health, most likely.
    charts.sort_by_key(|chart| std::cmp::Reverse(chart.key.len()));
    charts
}
