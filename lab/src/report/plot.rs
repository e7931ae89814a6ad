//! Axes, lines and bars as SVG. It holds only numbers; names are in the page around it.

/// Blue and orange, which colour-blind readers can tell apart too.
pub const SIDES: [&str; 2] = ["#2563be", "#d96e14"];
pub const NEUTRAL: &str = "#64748b";
const GRID: &str = "#e2e8f0";
/// The edges of the area inside the axes.
const LEFT: f64 = 60.0;
const RIGHT: f64 = 896.0;
const TOP: f64 = 10.0;
const BOTTOM: f64 = 204.0;
/// A line with more points than this has no dots.
const MOST_DOTS: usize = 50;

/// What the upright axis shows, from 0 to this much.
#[derive(Clone, Copy)]
pub enum Upright {
    Share(f64),
    Amount(f64),
}

pub struct Plot {
    across: [f64; 2],
    top: f64,
    marks: String,
}

impl Plot {
    /// `across` must have some width, and `upright` some height.
    pub fn new(across: [f64; 2], upright: Upright) -> Self {
        let (top, scale, unit) = match upright {
            Upright::Share(top) => (top, 100.0, "%"),
            Upright::Amount(top) => (top, 1.0, ""),
        };
        let mut plot = Self { across, top, marks: String::new() };
        for (value, label) in ticks([0.0, top * scale], 5.0) {
            let y = plot.y(value / scale);
            plot.marks += &format!(
                r#"<path d="M{LEFT} {y:.1}H{RIGHT}" stroke="{GRID}"/><text x="{}" y="{y:.1}" dy="4" text-anchor="end">{label}{unit}</text>"#,
                LEFT - 8.0
            );
        }
        for (value, label) in ticks(across, 13.0) {
            let x = plot.x(value);
            plot.marks += &format!(
                r#"<path d="M{x:.1} {BOTTOM}v5" stroke="{NEUTRAL}"/><text x="{x:.1}" y="{}" text-anchor="middle">{label}</text>"#,
                BOTTOM + 20.0
            );
        }
        plot
    }

    /// With a margin on each side of these values.
    pub fn around([low, high]: [f64; 2], upright: Upright) -> Self {
        let margin = if high > low { (high - low) / 50.0 } else { low.abs().max(5.0) };
        Self::new([low - margin, high + margin], upright)
    }

    /// A line with no dots.
    pub fn trace(&mut self, points: &[(f64, f64)], colour: &str) {
        let path = self.path(points.iter().copied());
        self.marks +=
            &format!(r#"<path d="{path}" fill="none" stroke="{colour}" stroke-width="2"/>"#);
    }

    pub fn line(&mut self, points: &[(f64, f64)], colour: &str) {
        self.trace(points, colour);
        if points.len() <= MOST_DOTS {
            points.iter().for_each(|&point| self.dot(point, 3, colour));
        }
    }

    /// A line inside its intervals: each point is where, how much, and the interval.
    pub fn estimates(&mut self, points: &[(f64, f64, [f64; 2])], colour: &str) {
        let bound = |end: usize| move |point: &(f64, f64, [f64; 2])| (point.0, point.2[end]);
        let path = self.path(points.iter().map(bound(0)).chain(points.iter().rev().map(bound(1))));
        self.marks += &format!(r#"<path d="{path}" fill="{colour}" opacity="0.2"/>"#);
        self.line(&points.iter().map(|point| (point.0, point.1)).collect::<Vec<_>>(), colour);
    }

    /// A dashed line right across.
    pub fn level(&mut self, height: f64, colour: &str) {
        let path = self.path(self.across.map(|end| (end, height)));
        self.marks += &format!(r#"<path d="{path}" stroke="{colour}" stroke-dasharray="6 4"/>"#);
    }

    pub fn dot(&mut self, (x, y): (f64, f64), radius: u8, colour: &str) {
        let (x, y) = (self.x(x), self.y(y));
        self.marks += &format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" fill="{colour}"/>"#);
    }

    pub fn bar(&mut self, [left, right]: [f64; 2], height: f64, colour: &str) {
        let path = self.path([(left, 0.0), (left, height), (right, height), (right, 0.0)]);
        self.marks += &format!(r#"<path d="{path}" fill="{colour}"/>"#);
    }

    pub fn finish(self) -> String {
        let marks = self.marks;
        format!(
            r#"<svg viewBox="0 0 920 230" font-size="13" fill="{NEUTRAL}">{marks}<path d="M{LEFT} {TOP}V{BOTTOM}H{RIGHT}" fill="none" stroke="{NEUTRAL}"/></svg>"#
        )
    }

    fn path(&self, points: impl IntoIterator<Item = (f64, f64)>) -> String {
        let pens = std::iter::once('M').chain(std::iter::repeat('L'));
        let stroke = |(pen, (x, y))| format!("{pen}{:.1} {:.1}", self.x(x), self.y(y));
        pens.zip(points).map(stroke).collect()
    }

    fn x(&self, value: f64) -> f64 {
        let [left, right] = self.across;
        LEFT + (RIGHT - LEFT) * (value - left) / (right - left)
    }

    fn y(&self, value: f64) -> f64 {
        BOTTOM - (BOTTOM - TOP) * (value / self.top).clamp(0.0, 1.0)
    }
}

/// Round values with their labels, with no more than `gaps` between them.
fn ticks([low, high]: [f64; 2], gaps: f64) -> impl Iterator<Item = (f64, String)> {
    let least = (high - low) / gaps;
    let power = 10f64.powf(least.log10().floor());
    let steps = [1.0, 2.0, 5.0].map(|digit| digit * power);
    let step = steps.into_iter().find(|&step| step >= least).unwrap_or(10.0 * power);
    let places = (-step.log10()).ceil() as usize;
    let values = (0..=gaps as u32).map(move |tick| ((low / step).ceil() + f64::from(tick)) * step);
    let values = values.take_while(move |&value| value <= high + step / 1e6);
    values.map(move |value| (value, format!("{value:.places$}")))
}

#[cfg(test)]
mod tests {
    fn labels(range: [f64; 2], gaps: f64) -> String {
        super::ticks(range, gaps).map(|tick| tick.1).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn ticks_are_round_and_inside_the_range() {
        assert_eq!(labels([0.0, 100.0], 5.0), "0 20 40 60 80 100");
        assert_eq!(labels([-0.5, 3.5], 5.0), "0 1 2 3");
        assert_eq!(labels([0.08, 0.31], 5.0), "0.10 0.15 0.20 0.25 0.30");
        assert_eq!(labels([f64::MIN, f64::MAX], 5.0), "");
    }
}
