//! A simulation's results in the terminal.

use fracas_lab::matchup::First;
use fracas_lab::report::{Report, percent};
use fracas_lab::sim::{Comparison, Curve, SideSummary, Summary};
use indicatif::HumanCount;
use textwrap::core::display_width;

use crate::bars::{bar, breakdown, padded};
use crate::output::{BAD, FAINT, GOOD, Output, PLAIN, STRONG};

pub fn print(report: &Report, out: &mut Output) {
    wins(&report.summary, out);
    for side in &report.summary.sides {
        breakdowns(side, out);
    }
    if let Some(curve) = &report.sweep {
        sweep(curve, &report.summary.sides[0].name, out);
    }
    if let Some(sides) = &report.baseline {
        out.line(STRONG, "\nAgainst the baseline");
        sides.iter().for_each(|side| comparison(side, out));
    }
}

fn interval(side: &SideSummary) -> String {
    format!("{} to {}", percent(side.ci95[0]), percent(side.ci95[1]))
}

fn wins(summary: &Summary, out: &mut Output) {
    let width = summary.sides.iter().map(|side| display_width(&side.name)).fold(5, usize::max);
    out.line(FAINT, format!("{:width$}  {:>6}  {:>16}", "", "wins", "95% interval"));
    for side in &summary.sides {
        out.text(STRONG, format!("{}  {:>6}", padded(&side.name, width), percent(side.win_rate)));
        out.text(PLAIN, format!("  {:>16}", interval(side)));
        bar(side.win_rate, out);
    }
    if summary.draws > 0 {
        let draws = summary.draws as f64 / summary.fights as f64;
        out.text(PLAIN, format!("{:width$}  {:>6}  {:16}", "draws", percent(draws), ""));
        bar(draws, out);
    }
    let Summary { fights, seed, rounds, seconds, .. } = summary;
    let fights = format!("{} fight{}", HumanCount(*fights), if *fights == 1 { "" } else { "s" });
    let length = format!("{:.1} rounds (sd {:.1}) or {seconds:.1} s", rounds.mean, rounds.sd);
    let first = match summary.first {
        First::A => " with side A first",
        First::B => " with side B first",
        First::Alternate => "",
    };
    out.line(PLAIN, format!("\n{fights} from seed {seed}{first}, lasting {length} on average"));
}

fn breakdowns(side: &SideSummary, out: &mut Output) {
    out.line(STRONG, format!("\n{}", side.name));
    let mut fact = |name: &str, text: Option<String>| {
        if let Some(text) = text {
            out.text(FAINT, format!("  {name:14}"));
            out.line(PLAIN, text);
        }
    };
    let outcome = |(name, share): &(String, f64)| format!("{} {name}", percent(*share));
    let outcomes: Vec<_> = side.outcomes.iter().map(outcome).collect();
    let rate = side.damage_per_second.map_or(String::new(), |rate| format!(", {rate:.2} a second"));
    let friendly = side.friendly_damage;
    fact("swings", (side.swings > 0).then(|| outcomes.join(", ")));
    fact("damage", Some(format!("{:.1} a fight{rate}", side.damage)));
    fact("to its own", (friendly > 0.0).then(|| format!("{friendly:.1} a fight")));
    fact("first impact", side.seconds_to_first_impact.map(|time| format!("after {time:.2} s")));
    fact("health left", side.health_left.map(|left| format!("{} when it wins", percent(left))));

    let points: fn(f64) -> String = |damage| format!("{damage:.1}");
    for (heading, parts, whole, figure) in [
        ("damage by source", &side.damage_by_source, side.damage, points),
        ("damage by type", &side.damage_by_type, side.damage, points),
        ("time under affects", &side.affect_uptime, 1.0, percent),
    ] {
        if !parts.is_empty() {
            out.line(FAINT, format!("  {heading}"));
            breakdown(parts, whole, figure, "    ", out);
        }
    }
}

fn sweep(curve: &Curve, first_side: &str, out: &mut Output) {
    let Curve { subject, points, .. } = curve;
    out.line(STRONG, format!("\nHow often {first_side} wins, by {subject}"));
    let width = points.iter().map(|point| point.value.to_string().len()).fold(5, usize::max);
    let heading = ["value", "wins", "95% interval", "draws", "rounds"];
    let row = |[value, wins, interval, draws, rounds]: [&str; 5]| {
        format!("{value:>width$}  {wins:>6}  {interval:>16}  {draws:>6}  {rounds:>6}")
    };
    out.line(FAINT, row(heading));
    for point in points {
        let Summary { sides: [side, _], draws, fights, rounds, .. } = &point.summary;
        let (value, rounds) = (point.value.to_string(), format!("{:.1}", rounds.mean));
        let draws = percent(*draws as f64 / *fights as f64);
        out.text(PLAIN, row([&value, &percent(side.win_rate), &interval(side), &draws, &rounds]));
        bar(side.win_rate, out);
    }
}

fn comparison(side: &Comparison, out: &mut Output) {
    out.text(
        PLAIN,
        format!("  {}: {} then, {} now, ", side.name, percent(side.was), percent(side.now)),
    );
    if side.moved { out.line(BAD, "more than chance") } else { out.line(GOOD, "within chance") }
}
