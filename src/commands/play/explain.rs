//! `explain`: a number's base, modifiers and limits, then those of the numbers that it reads.

use std::collections::VecDeque;

use fracas_ir::{AttrId, CreatureId, Pack, PoolId, find, listing};
use fracas_runtime::{BaseOrigin, EntityView, Explanation, ModifierOp, Zone, probe};

use super::board::number;
use crate::Output;
use crate::output::{FAINT, PLAIN, STRONG};

/// A long chain is shown by its start; any link can be explained in turn.
const MOST_SHOWN: usize = 12;

pub fn show(entity: EntityView, stat: &str, zone: &Zone, out: &mut Output) {
    let pack = probe::pack(zone.program());
    let mut waiting = VecDeque::from_iter(find::<_, AttrId>(&pack.attributes, stat));
    if let Some((id, pool)) = find::<_, PoolId>(&pack.pools, stat).zip(entity.pool(stat)) {
        out.line(STRONG, format!("{stat} = {}", pool.value));
        let most = pack[id].max_attr.map(|attr| format!("  at most {}", pack[attr].name));
        out.line(PLAIN, most.unwrap_or("  it absorbs blows, and has no maximum".to_owned()));
        waiting.extend(pack[id].max_attr);
    }
    let mut shown = Vec::new();
    while let Some(attr) = waiting.pop_front().filter(|_| shown.len() < MOST_SHOWN) {
        let name = &pack[attr].name;
        let Some(explanation) = entity.explain(name).filter(|_| !shown.contains(&attr)) else {
            continue;
        };
        shown.push(attr);
        let (formula, origin) = base(entity, attr, &explanation, pack);
        out.line(STRONG, format!("{name} = {}", number(explanation.value)));
        let is_plain = formula.is_empty() || formula.parse::<f64>().is_ok();
        let worked_out = if is_plain { String::new() } else { format!(" = {formula}") };
        term(format!("base {}{worked_out}", number(explanation.base)), &origin, out);
        adjustments(&explanation, out);

        let words = formula.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        waiting.extend(words.filter_map(|word| find::<_, AttrId>(&pack.attributes, word)));
    }
}

/// The base's formula, if it has one, and where it was given.
fn base(entity: EntityView, attr: AttrId, of: &Explanation, pack: &Pack) -> (String, String) {
    if of.base_from == BaseOrigin::Written {
        return (String::new(), "written in play".to_owned());
    }
    let creature = find::<_, CreatureId>(&pack.creatures, entity.creature());
    match creature.and_then(|id| pack[id].attributes.iter().find(|(own, _)| *own == attr)) {
        Some(&(_, own)) => (listing::formula(pack, own), format!("creature {}", entity.creature())),
        None => (listing::formula(pack, pack[attr].base), "the default".to_owned()),
    }
}

fn adjustments(explanation: &Explanation, out: &mut Output) {
    for modifier in &explanation.modifiers {
        let value = number(modifier.value);
        let change = match modifier.op {
            ModifierOp::Add if modifier.value >= 0.0 => format!("+{value}"),
            ModifierOp::Mul => format!("x{value}"),
            ModifierOp::AtLeast => format!("at least {value}"),
            ModifierOp::AtMost => format!("at most {value}"),
            _ => value,
        };
        let item = modifier.item.as_ref().map(|item| format!("item {item}"));
        let affect = modifier.affect.as_ref().map(|affect| format!("affect {affect}"));
        let verdict = if modifier.lost { "outdone in" } else { "in" };
        let group = modifier.group.as_ref().map(|group| format!(", {verdict} group {group}"));
        term(change, &(item.or(affect).unwrap_or_default() + &group.unwrap_or_default()), out);
    }
    for (word, limit) in [("at least", explanation.min), ("at most", explanation.max)] {
        if let Some(limit) = limit {
            term(format!("{word} {}", number(limit)), "its limit", out);
        }
    }
}

fn term(text: String, origin: &str, out: &mut Output) {
    out.text(PLAIN, format!("  {text}"));
    out.line(FAINT, format!("  ({origin})"));
}
