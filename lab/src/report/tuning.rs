//! The page of a `tune`: the curve, and where it meets the target.

use minijinja::context;
use minijinja::value::Serde;

use super::plot::{Plot, SIDES, Upright};
use super::{Drawn, page};
use crate::trials::{Estimate, Measure};
use crate::tune::{Point, Tuning};

impl Tuning {
    pub fn to_html(&self) -> Drawn {
        let measure = self.conditions.measure;
        let [a, b] = &self.titles;
        let facts = context! {
            a, b,
            tuning => Serde(self),
            measure => measure.name(),
            target => measure.amount(self.target),
            amount => measure.amount(self.answer.reading.of(measure).mean),
            answer => Serde(self.row(&self.answer)),
            shortfall => self.shortfall(),
            caveats => Serde(self.caveats()),
            curve => self.curve(),
            rows => Serde(self.points.iter().map(|point| self.row(point)).collect::<Vec<_>>()),
        };
        page::render(&format!("Tuning {}", self.vary), include_str!("tuning.html"), facts)
    }

    /// The value, the measure, its interval and the fights.
    pub fn row(&self, point: &Point) -> [String; 4] {
        let measure = self.conditions.measure;
        let Estimate { mean, ci95 } = point.reading.of(measure);
        let interval = ci95.map(|bound| measure.figure(bound)).join(" to ");
        [
            point.value.to_string(),
            measure.figure(mean),
            interval,
            page::grouped(point.reading.fights),
        ]
    }

    fn curve(&self) -> String {
        let measure = self.conditions.measure;
        let placed = |point: &Point| {
            let Estimate { mean, ci95 } = point.reading.of(measure);
            (point.value, mean, ci95)
        };
        let points: Vec<_> = self.telling_points().iter().map(placed).collect();
        let highest = points.iter().fold(self.target.max(0.01), |most, point| most.max(point.1));
        let upright = match measure {
            Measure::WinRate => Upright::Share(1.0),
            Measure::Rounds | Measure::DamagePerSecond => Upright::Amount(highest * 1.1),
        };
        let ends = [points.first(), points.last()].map(|end| end.map_or(0.0, |point| point.0));
        let mut plot = Plot::around(ends, upright);
        plot.level(self.target, SIDES[1]);
        plot.estimates(&points, SIDES[0]);
        let (value, mean, _) = placed(&self.answer);
        plot.dot((value, mean), 5, SIDES[1]);
        plot.finish()
    }
}
