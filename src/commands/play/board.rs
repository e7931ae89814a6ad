//! A line for each entity: its health, its wind-up and whom it fights. Then one for each field.

use anstyle::{AnsiColor, Style};
use fracas_runtime::probe::{self, Probe};
use fracas_runtime::{EntityView, FieldInfo, Zone};
use textwrap::core::display_width;

use crate::Output;
use crate::bars::{gauge, padded};
use crate::output::{FAINT, PLAIN, STRONG};

const HEALTH_CELLS: usize = 16;
const NAME_CELLS: usize = 10;
const WIND_UP_CELLS: usize = 8;

#[derive(PartialEq, Eq, Hash)]
pub struct Row(Vec<(Style, String)>);

pub fn rows(zone: &Zone) -> Vec<Row> {
    let mut rows = rows_of(&zone.entities().collect::<Vec<_>>(), zone);
    rows.extend(zone.fields().map(|field| field_row(&field, zone)));
    rows
}

fn field_row(field: &FieldInfo, zone: &Zone) -> Row {
    let is_elsewhere = field.room.as_str() != probe::pack(zone.program()).rules.start_room;
    let notes = [
        Some(format!("field of {}", field.owner.name)),
        is_elsewhere.then(|| format!("in {}", field.room)),
        field.radius.and(field.at).map(|[x, y]| format!("at {},{}", number(x), number(y))),
        field.radius.map(|radius| format!("radius {}", number(radius))),
        field.remaining.map(|left| format!("{} left", seconds(left, zone))),
    ];
    let notes = notes.into_iter().flatten().map(|note| (FAINT, note));
    Row(std::iter::once((STRONG, padded(&field.affect, NAME_CELLS))).chain(notes).collect())
}

pub fn rows_of(entities: &[EntityView], zone: &Zone) -> Vec<Row> {
    let widths = entities.iter().map(|entity| display_width(entity.name()));
    let width = widths.fold(NAME_CELLS, usize::max);
    entities.iter().map(|&entity| row(entity, width, zone)).collect()
}

pub fn row(entity: EntityView, width: usize, zone: &Zone) -> Row {
    let mut parts = vec![(STRONG, padded(entity.name(), width))];
    let (health, most) = zone.health(entity.handle());
    if most > 0 {
        let share = health as f64 / most as f64;
        let colour = match share {
            ..=0.25 => AnsiColor::Red,
            ..=0.5 => AnsiColor::Yellow,
            _ => AnsiColor::Green,
        };
        parts.push((colour.on_default(), gauge(share, HEALTH_CELLS)));
        parts.push((PLAIN, format!("{:>7}", format!("{health}/{most}"))));
    }
    if entity.is_dead() {
        parts.push((FAINT, "dead".to_owned()));
        return Row(parts);
    }
    if let Some(action) = entity.action() {
        let (name, state) = (action.ability.as_deref().unwrap_or("swing"), entity.action_state());
        // A channel's bar drains.
        let (doing, share) = match action.channel {
            true => ("channelling ", 1.0 - state.progress()),
            false => ("", state.progress()),
        };
        let at =
            action.at.map_or(String::new(), |[x, y]| format!(" at {},{}", number(x), number(y)));
        let (bar, left) = (gauge(share, WIND_UP_CELLS), state.remaining_ms());
        let text = format!("{doing}{name}{at} {bar} {}s", f64::from(left) / 1e3);
        parts.push((AnsiColor::Cyan.on_default(), text));
    }
    parts.extend(notes(entity, zone).into_iter().map(|note| (FAINT, note)));
    Row(parts)
}

/// Whatever is not as it would be at rest.
fn notes(entity: EntityView, zone: &Zone) -> Vec<String> {
    let pack = probe::pack(zone.program());
    let primary = pack.primary_pool.map(|pool| pack[pool].name.as_str());
    let mut notes = Vec::new();
    for ((name, pool), def) in entity.pools().zip(&pack.pools) {
        match def.max_attr {
            _ if Some(name) == primary => {}
            None if pool.value > 0 => notes.push(format!("{name} {}", pool.value)),
            Some(_) if pool.value != pool.max => {
                notes.push(format!("{name} {}/{}", pool.value, pool.max));
            }
            _ => {}
        }
    }
    notes.extend(entity.affects().filter(|on| !on.innate).map(|on| match on.absorbs {
        Some(left) => format!("{} {left}", on.affect),
        None => on.affect.to_string(),
    }));
    notes.extend(entity.target().map(|foe| format!("fighting {}", foe.name)));
    if entity.room().as_str() != pack.rules.start_room {
        notes.push(format!("in {}", entity.room()));
    }
    notes.extend(entity.at().map(|[x, y]| format!("at {},{}", number(x), number(y))));
    notes
}

pub fn show(rows: &[Row], out: &mut Output) {
    for Row(parts) in rows {
        parts.iter().for_each(|(style, text)| out.text(*style, format!("  {text}")));
        out.line(PLAIN, "");
    }
}

pub fn seconds(pulses: u64, zone: &Zone) -> String {
    number(zone.program().pulse().as_secs_f64() * pulses as f64) + "s"
}

pub fn number(value: f64) -> String {
    format!("{:.4}", value + 0.0).trim_end_matches('0').trim_end_matches('.').to_owned()
}
