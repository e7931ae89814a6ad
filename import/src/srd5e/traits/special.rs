//! Traits that take more than one template, or that reach into the rest of the stat block.

use serde_json::{Value, json};

use super::Trait;
use super::rules::ONE_FORM;
use crate::fields::{as_text, inside};
use crate::pattern;
use crate::section::Section;
use crate::srd5e::Monster;
use crate::srd5e::dice::Dice;
use crate::srd5e::usage::Usage;

pub(super) fn legendary_resistance(monster: &mut Monster, found: &Trait) -> Option<()> {
    let Usage::Limited(times) = found.usage else { return None };
    monster.set("legendary_resistances", times.into());
    Some(())
}

pub(super) fn relentless(monster: &mut Monster, found: &Trait) -> Option<()> {
    let is_once = found.usage == Usage::Limited(1);
    is_once.then(|| monster.fill_in(found, "relentless", found.only(&["most"])))
}

pub(super) fn charge(monster: &mut Monster, found: &Trait) -> Option<()> {
    let attack = monster.attack_named(found.word("attack")?)?;
    let extra = Dice::from_json(&found.get("damage"))?.mean;
    let mut with = found.only(&["run", "damage", "type", "dc"]);
    if with["type"].is_null() {
        with["type"] = monster.attacks[attack].body["type"].as_str()?.into();
    }
    run_up(monster, found, "charge", with, attack, extra);
    Some(())
}

pub(super) fn pounce(monster: &mut Monster, found: &Trait) -> Option<()> {
    let attack = monster.attack_named(found.word("attack")?)?;
    let follow_up = monster.attack_named(found.word("follow_up")?)?;
    let mut with = found.only(&["run", "dc"]);
    with["follow_up"] = monster.attack_op(follow_up);
    run_up(monster, found, "pounce", with, attack, monster.attacks[follow_up].mean);
    Some(())
}

/// Gives the trait, and sees that the monster comes in with the attack that it goes with.
fn run_up(
    monster: &mut Monster,
    found: &Trait,
    template: &str,
    mut with: Value,
    attack: usize,
    extra: f64,
) {
    with["attack"] = monster.attacks[attack].tag().into();
    monster.fill_in(found, template, with);
    let mean = monster.attacks[attack].mean;
    let has_a_routine = inside(monster.fields.get("actions").unwrap_or_default())
        .iter()
        .any(|action| as_text(&action["name"]).to_lowercase().starts_with("multiattack"));
    if has_a_routine || monster.attacks.iter().all(|other| other.mean <= mean) {
        // Enough to win a tie.
        monster.attacks[attack].mean += 0.01;
        return;
    }
    let when = format!("d20_has_run({})", found.get("run"));
    lead_with(monster, found, attack, &when, extra);
}

/// Has the monster make one attack in place of its usual ones, which is worth `extra` damage more.
fn lead_with(monster: &mut Monster, found: &Trait, attack: usize, when: &str, extra: f64) {
    let (reach, op) = (monster.attacks[attack].body["reach"].clone(), monster.attack_op(attack));
    let body = json!({"name": found.title(), "target": "enemy", "kind": "melee", "range": reach, "on_resolve": op});
    let ability = monster.define_own(Section::Ability, found.title(), |_| body);
    let worth = 0.65 * (monster.attacks[attack].mean + extra);
    monster.add_tactic(worth, json!({"use": ability, "when": when}));
}

pub(super) fn rampage(monster: &mut Monster, found: &Trait) -> Option<()> {
    let attack = monster.attack_op(monster.attack_named(found.word("attack")?)?);
    monster.fill_in(found, "rampage", json!({"attack": attack}));
    Some(())
}

pub(super) fn adhesive(monster: &mut Monster, found: &Trait) -> Option<()> {
    let attack = monster.attack_named("pseudopod")?;
    let stuck = monster.define_own(Section::Affect, "adhesive", |name| {
        let with = json!({"self": name, "dc": found.get("dc")});
        json!({"name": "adhesive", "extends": "d20_grapple", "with": with, "add": {"tags": ["faltering"]}})
    });
    let stick = json!({"op": "if", "when": "$target.size <= 5", "then": {"op": "apply_affect", "affect": stuck}});
    let on_hit = &mut monster.attacks[attack].body["on_hit"];
    *on_hit = inside(on_hit).iter().filter(|op| !op.is_null()).cloned().chain([stick]).collect();
    lead_with(monster, found, attack, "$target.size <= 5 and not d20_holds()", 10.0);
    Some(())
}

fn burn_attackers(monster: &mut Monster, found: &Trait) {
    let with = json!({"damage": found.get("burn"), "radius": found.get("reach")});
    monster.fill_in(found, "heated_body", with);
}

pub(super) fn fire_aura(monster: &mut Monster, found: &Trait) -> Option<()> {
    monster.fill_in(found, "fire_aura", found.only(&["damage", "type", "radius"]));
    burn_attackers(monster, found);
    Some(())
}

pub(super) fn fire_form(monster: &mut Monster, found: &Trait) -> Option<()> {
    let mut with = found.only(&["damage", "type"]);
    // One who is alight burns once, whether a touch or the trait lit it.
    let attacks: String = monster.attacks.iter().map(|attack| attack.body.to_string()).collect();
    let ablaze = pattern!(r"\w+_burning").find(&attacks)?.as_str();
    let burning = monster.draft.definition(Section::Affect, ablaze)?.to_string();
    burning.contains(&format!(r#""amount":{}"#, found.get("ablaze"))).then_some(())?;
    with["ablaze"] = ablaze.into();
    monster.fill_in(found, "fire_form", with);
    burn_attackers(monster, found);
    Some(())
}

pub(super) fn corrosive_form(monster: &mut Monster, found: &Trait) -> Option<()> {
    monster.fill_in(found, "heated_body", found.only(&["damage", "type", "radius"]));
    monster.fill_in(
        found,
        "corroding",
        json!({"eats": "$blow.has_tag(metal) or $blow.has_tag(wood)"}),
    );
    Some(())
}

pub(super) fn burst_with_no_half(monster: &mut Monster, found: &Trait) -> Option<()> {
    let mut with = Value::from(found.numbers.clone());
    with["half"] = false.into();
    monster.fill_in(found, "death_burst", with);
    Some(())
}

/// An affect that lasts the text's `minutes`, and has its own name as an argument.
fn lingering(
    monster: &mut Monster,
    found: &Trait,
    what: &str,
    template: &str,
    mut with: Value,
) -> Option<String> {
    let duration = format!("{} rounds", found.get("minutes").as_u64()? * 10);
    Some(monster.define_own(Section::Affect, what, |name| {
        with["self"] = name.into();
        json!({"name": what, "extends": template, "with": with, "duration": duration})
    }))
}

pub(super) fn blinding_burst(monster: &mut Monster, found: &Trait) -> Option<()> {
    let mut save = found.only(&["stat", "dc"]);
    save["condition"] = "blinded".into();
    let mut with = found.only(&["radius", "stat", "dc"]);
    with["affect"] = lingering(monster, found, "blinded", "d20_save_ends", save)?.into();
    with["against"] = json!(["blinded"]);
    monster.fill_in(found, "death_cloud", with);
    Some(())
}

pub(super) fn horrific_appearance(monster: &mut Monster, found: &Trait) -> Option<()> {
    let mut with = found.only(&["radius", "dc"]);
    with["fright"] =
        lingering(monster, found, "horror", "d20_horrified", found.only(&["dc"]))?.into();
    monster.fill_in(found, "horrific_appearance", with);
    Some(())
}

pub(super) fn petrifying_gaze(monster: &mut Monster, found: &Trait) -> Option<()> {
    let mut with = Value::from(found.numbers.clone());
    let stiffening = monster.define_own(
        Section::Affect,
        "stiffening",
        |name| json!({"extends": "d20_stiffening", "with": {"self": name, "dc": found.get("dc")}}),
    );
    with["stiffening"] = stiffening.into();
    monster.fill_in(found, "petrifying_gaze", with);
    Some(())
}

pub(super) fn regeneration(monster: &mut Monster, found: &Trait) -> Option<()> {
    let healing = found.get("healing").as_f64()?;
    match found.word("unless") {
        Some("sunlight") => monster.tags.push("vampiric".to_owned()),
        Some(_) => return None,
        None => {}
    }
    monster.set("regeneration", healing);
    monster.give(if found.word("only").is_some() { "troll_blood" } else { "regenerating" });
    if found.numbers.contains_key("types") {
        monster.fill_in(found, "seared_by", found.only(&["types"]));
    }
    Some(())
}

pub(super) fn absorption(monster: &mut Monster, found: &Trait) -> Option<()> {
    let types = found.get("types");
    (types[0] == types[1]).then(|| monster.fill_in(found, "absorption", json!({"type": types[0]})))
}

pub(super) fn multiple_heads(monster: &mut Monster, found: &Trait) -> Option<()> {
    monster.set("heads", found.get("heads").as_f64()?);
    monster.fill_in(found, "multiple_heads", found.only(&["damage", "healing"]));
    monster.fill_in(found, "seared_by", found.only(&["types"]));
    Some(())
}

pub(super) fn split(monster: &mut Monster, found: &Trait) -> Option<()> {
    let mut with = Value::from(found.numbers.clone());
    with["creature"] = monster.name.as_str().into();
    monster.fill_in(found, "split", with);
    Some(())
}

/// A creature whose forms fight differently has a stat block for each.
pub(super) fn shapechanger(monster: &mut Monster, found: &Trait) -> Option<()> {
    if monster.fields.get("forms").is_some() {
        monster.approximate(found.name, ONE_FORM);
    } else {
        monster.pass_over(found.name, "its shapes all fight alike");
    }
    Some(())
}

pub(super) fn mist_changer(monster: &mut Monster, _: &Trait) -> Option<()> {
    if as_text(&monster.body["name"]).to_lowercase().contains("mist form") {
        monster.give("mist_form");
    }
    Some(())
}
