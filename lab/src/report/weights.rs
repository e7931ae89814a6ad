//! The page of a `weights`: a bar for each stat, with its interval.

use minijinja::context;
use minijinja::value::Serde;

use super::{Drawn, page};
use crate::trials::Measure;
use crate::weights::{Weight, Weights};

impl Weights {
    pub fn to_html(&self) -> Drawn {
        let (telling, idle) = self.telling_and_idle();
        let marks = telling.iter().flat_map(|weight| [weight.gain, weight.ci95[0], weight.ci95[1]]);
        let (low, high) = marks
            .filter(|mark| mark.is_finite())
            .fold((0.0, f64::EPSILON), |(low, high), mark| (mark.min(low), mark.max(high)));
        // As a percentage of the track.
        let place = |gain: f64| (100.0 * (gain - low) / (high - low)).clamp(0.0, 100.0);
        let span = |[from, to]: [f64; 2]| {
            let (left, right) = (place(from.min(to)), place(from.max(to)));
            format!("left: {left:.2}%; width: {:.2}%", right - left)
        };
        let bar = |weight: &&Weight| {
            context! {
                figures => Serde(self.row(weight)),
                is_a_loss => weight.gain < 0.0,
                bar => span([0.0, weight.gain]),
                whisker => span(weight.ci95),
            }
        };
        let ([a, b], measure) = (&self.titles, self.conditions.measure);
        let facts = context! {
            a, b,
            weights => Serde(self),
            unit => self.unit(),
            unchanged => measure.amount(self.reading.of(measure).mean),
            bars => telling.iter().map(bar).collect::<Vec<_>>(),
            zero => span([0.0; 2]),
            idle => Serde(idle),
        };
        page::render(&format!("What matters to {a}"), include_str!("weights.html"), facts)
    }

    /// What the gains in a [`row`](Self::row) are of.
    pub fn unit(&self) -> &'static str {
        match self.conditions.measure {
            Measure::WinRate => "points of win rate",
            other @ (Measure::Rounds | Measure::DamagePerSecond) => other.name(),
        }
    }

    /// The stat, its value, its step, the gain and its interval.
    pub fn row(&self, Weight { stat, value, step, gain, ci95, .. }: &Weight) -> [String; 5] {
        let change = |gain| self.conditions.measure.change(gain);
        let interval = ci95.map(change).join(" to ");
        [stat.to_string(), value.to_string(), format!("{step:+}"), change(*gain), interval]
    }
}
