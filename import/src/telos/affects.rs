//! Affects, on creatures and on rooms.

use serde_json::{Map, Value, json};

use super::Importer;
use super::catalogue::{Affect, Stacking};
use super::lua::{self, Place};
use super::ops::guarded;
use super::scene::{Scale, Scene};
use super::values::positive;
use super::words::{means_more, tag};
use crate::fields::Fields;
use crate::section::Section;
use crate::shape::{number, one_or_list, together, without_blanks};
use crate::{Result, names};

/// telosMUD keeps these behind its harm gate, whatever they do.
const HARMFUL_CATEGORIES: [&str; 5] = ["debuff", "affliction", "curse", "poison", "disease"];

impl Importer<'_> {
    pub(super) fn affect(&mut self, reference: &str, entry: &Fields) -> Result<Value> {
        let catalogue = self.catalogue;
        let affect = catalogue.affect(reference).ok_or_else(|| entry.error("it was not read"))?;
        let mut body = json!({
            "name": entry.text("name")?,
            "category": affect.category.map(names::legal),
        });
        if !affect.on_room {
            self.lifetime(affect, &mut body);
        }
        let mut landing = Vec::new();
        if let Some(inner) = entry.child("body")? {
            body["modifiers"] = self.affect_modifiers(affect, &inner)?;
            let prevented = self.prevented(affect, &inner)?;
            body["prevents"] = self.prevents(affect, &prevented).into();
            // One on a room is put on those in it only for the sake of these two.
            let is_borne =
                !affect.on_room || body["modifiers"] != json!([]) || !prevented.is_empty();
            if let Some(tick) = inner.child("tick")? {
                self.tick(affect, &tick, affect.on_room && is_borne, &mut body)?;
                if affect.on_room {
                    let under_critical = self.has_criticals();
                    let scene = Scene {
                        harmful: true,
                        scale: Scale::Fixed,
                        under_critical,
                        ..Scene::default()
                    };
                    landing = self.ops(&scene, &tick, "on_tick", None)?;
                }
            }
            if is_borne {
                self.defences(affect, &inner, &mut body)?;
                self.hooks(affect, &inner, prevented.contains(&"act"), &mut body)?;
            }
        }
        if affect.on_room {
            self.define_laying(affect, landing);
        }
        body["harmful"] = harmfulness(affect, &body).into();
        Ok(body)
    }

    fn lifetime(&mut self, affect: &Affect, body: &mut Value) {
        body["dispellable"] = (!affect.dispellable).then_some(false).into();
        body["stacking"] = match affect.stacking {
            _ if affect.stacks_up() => Some("stack"),
            Stacking::Extend => Some("extend"),
            Stacking::Ignore => Some("ignore"),
            Stacking::Refresh | Stacking::Stack | Stacking::Highest => None,
        }
        .into();
        let most = if affect.rungs > 0 { affect.rungs as f64 } else { affect.max_stacks };
        body["max_stacks"] = affect.stacks_up().then(|| number(most)).into();
        body["stack_scope"] = affect.per_source.then_some("source").into();
        body["duration"] = affect.duration.map(number).into();
        body["concentration"] = affect.concentration.then_some(true).into();
        let builds_up = affect.max_stacks > 1.0 || affect.stacking == Stacking::Extend;
        if affect.rungs > 0 && builds_up {
            self.leave_out("its stacking", "its rungs are its stacks here, and it is refreshed");
        }
        if affect.concentration && (builds_up || affect.rungs > 0) {
            self.leave_out("that it builds up", "here a new cast ends the old one first");
        }
    }

    /// Of a ladder, the tags that every rung prevents.
    fn prevented<'f>(&mut self, affect: &Affect, inner: &Fields<'f>) -> Result<Vec<&'f str>> {
        if inner.texts("prevents_source")?.contains(&"attack") {
            self.leave_out("that it stops swings at its source", "here it stops only abilities");
        }
        if affect.rungs == 0 {
            return inner.texts("prevents");
        }
        let rungs = inner.children("rungs")?;
        let rungs = rungs.iter().map(|rung| rung.texts("prevents")).collect::<Result<Vec<_>>>()?;
        let is_on_all = |tag: &&str| rungs.iter().all(|tags| tags.contains(tag));
        for tag in rungs.iter().flatten().filter(|tag| !is_on_all(tag)) {
            let reason = "an affect here prevents the same at any number of stacks";
            self.leave_out(&format!("that some rungs prevent {tag}"), reason);
        }
        Ok(rungs.iter().take(1).flatten().copied().filter(is_on_all).collect())
    }

    /// There, `act` stops only swings, and whoever bears `suspends_death` can do nothing.
    fn prevents(&self, affect: &Affect, prevented: &[&str]) -> Vec<String> {
        let matters =
            |word: &&&str| !means_more(word) || self.catalogue.ability_tags.contains(**word);
        let mut tags: Vec<_> = prevented.iter().filter(matters).map(|word| tag(word)).collect();
        if affect.suspends_death {
            tags.push("act".to_owned());
        } else if prevented.contains(&"act") {
            tags.push("attack".to_owned());
        }
        tags
    }

    fn defences(&mut self, affect: &Affect, inner: &Fields, body: &mut Value) -> Result<()> {
        body["suspends_death"] = affect.suspends_death.then_some(true).into();
        body["grants_immunity"] = self.immunities(affect).into();
        let Some(written) = inner.child("damage_taken_mult")? else { return Ok(()) };
        let mut factors = Map::new();
        for kind in written.keys() {
            let factor = written.number(kind)?.unwrap_or(0.0).clamp(0.0, 1000.0);
            let factor = match affect.stacking {
                // Between them, the instances make the factor once.
                Stacking::Highest if affect.per_source && affect.rungs == 0 && factor > 0.0 => {
                    format!("{factor} ^ (1 / stacks({}))", self.affect_name(affect)).into()
                }
                _ => number(factor),
            };
            factors.insert(self.name(Section::DamageType, kind), factor);
        }
        body["damage_taken_mult"] = factors.into();
        Ok(())
    }

    /// A word covers refs, categories and tags there, but no affect that grants it too.
    fn immunities(&mut self, affect: &Affect) -> Vec<String> {
        let mut immunities = Vec::new();
        for &word in &affect.grants_immunity {
            let (exempt, covered): (Vec<&Affect>, Vec<_>) = (self.catalogue.covered_by(word))
                .partition(|other| other.grants_immunity.contains(&word));
            let is_in_category = |other: &&Affect| other.category == Some(word);
            let by_category =
                covered.iter().any(is_in_category) && !exempt.iter().any(is_in_category);
            immunities.extend(by_category.then(|| names::legal(word)));
            for other in covered.iter().filter(|other| !(by_category && is_in_category(other))) {
                immunities.push(self.affect_name(other));
            }
        }
        let mut seen = std::collections::HashSet::new();
        immunities.retain(|name| seen.insert(name.clone()));
        immunities
    }

    /// With `twice`, both the room's instance and the occupant's copy tick there.
    fn tick(
        &mut self,
        affect: &Affect,
        tick: &Fields,
        twice: bool,
        body: &mut Value,
    ) -> Result<()> {
        let Some(interval) = positive(tick, "interval")? else {
            if affect.ticks && !affect.on_room {
                self.list("on_tick", "with no interval, telosMUD never runs it");
            }
            return Ok(());
        };
        let scale = match affect.max_stacks > 1.0 && affect.rungs == 0 && !affect.on_room {
            true => Scale::By(self.own_stacks(affect)),
            false => Scale::Fixed,
        };
        let scene = Scene { in_tick: true, harmful: true, scale, ..Scene::default() };
        let mut ops = self.ops(&scene, tick, "on_tick", None)?;
        if twice && !ops.is_empty() {
            ops = vec![json!({"op": "repeat", "times": 2, "ops": one_or_list(ops)})];
        }
        if !ops.is_empty() {
            body["tick_every"] = number(interval);
            body["on_tick"] = self.while_applier_acts(affect, ops);
        }
        Ok(())
    }

    /// A tick grows with these there, and not with the magnitude.
    fn own_stacks(&mut self, affect: &Affect) -> String {
        let body = json!({
            "description": "In a tick, the stacks of its own instance. Where nobody applied it, $magnitude has them.",
            "params": ["affect"],
            "value": "if(has_affect(affect, $source), stacks(affect, $source), $magnitude)",
        });
        let query = match affect.per_source {
            true => self.supply(Section::Formula, "own_stacks", body),
            false => "stacks".to_owned(),
        };
        format!("{query}({})", self.affect_name(affect))
    }

    /// A tick is the applier's act there, so it does nothing from a dead mob or from an item.
    fn while_applier_acts(&mut self, affect: &Affect, ops: Vec<Value>) -> Value {
        let mut when = "not $source.is_dead()".to_owned();
        if self.catalogue.worn.contains(affect.reference) {
            let body = json!({
                "description": "Whether the bearer has an affect from itself and for good, as it has from an item.",
                "params": ["affect"],
                "value": "has_affect(affect, $actor) and remaining(affect, $source) == 0",
            });
            let is_worn = self.supply(Section::Formula, "is_worn", body);
            when += &format!(" and not {is_worn}({})", self.affect_name(affect));
            self.list("its ticks while an item gives it", "telosMUD skips them too");
        }
        guarded(&when, one_or_list(ops))
    }

    fn hooks(
        &mut self,
        affect: &Affect,
        inner: &Fields,
        stuns: bool,
        body: &mut Value,
    ) -> Result<()> {
        for (hook, key) in [("on_apply", "on_apply_lua"), ("on_expire", "on_expire_lua")] {
            let mut ops = Vec::new();
            if stuns && hook == "on_apply" && self.catalogue.has_concentration {
                ops.push(json!({"op": "interrupt", "what": "concentration"}));
            }
            match inner.text(key)? {
                Some(_) if affect.on_room => {
                    self.leave_out(key, "what a field gives runs no hooks")
                }
                Some(source) => {
                    let script = self.script(key, source, Place::Hook).map(lua::op);
                    if script.is_some() && hook == "on_apply" {
                        let part = "that on_apply_lua runs again when it is renewed";
                        self.leave_out(part, "here it runs only the first time");
                    }
                    ops.extend(script);
                }
                None => {}
            }
            body[hook] = one_or_list(ops);
        }
        body["on_event"] = self.handlers(inner)?.into();
        self.scripted_handlers(inner, Some(affect.reference), body)
    }

    /// An affect on a room is a field, which ticks once as it is laid.
    fn define_laying(&mut self, affect: &Affect, landing: Vec<Value>) {
        let mut ops = vec![without_blanks(json!({
            "op": "field",
            "affect": self.affect_name(affect),
            "reaches": "all",
            "duration": affect.duration.map(number),
        }))];
        if !landing.is_empty() {
            let landing = json!({"op": "combined", "area": "all", "ops": together(landing)});
            ops.push(landing);
            self.leave_out(
                "its tick at one who walks in",
                "here the first comes an interval later",
            );
        }
        if affect.stacking != Stacking::Refresh {
            self.leave_out("its stacking", "a field that is laid again replaces the old one");
        }
        if affect.concentration {
            self.leave_out("concentration", "a field lasts whatever becomes of its owner");
        }
        let name = self.laying(affect);
        self.draft.define(Section::Ability, &name, json!({"on_resolve": one_or_list(ops)}));
    }
}

/// Where the compiler would not come to telosMUD's answer by itself.
fn harmfulness(affect: &Affect, body: &Value) -> Option<bool> {
    if affect.category.is_some_and(|category| HARMFUL_CATEGORIES.contains(&category)) {
        return Some(true);
    }
    let has = |key: &str| body[key].as_array().is_some_and(|list| !list.is_empty());
    let factors = body["damage_taken_mult"].as_object().into_iter().flat_map(Map::values);
    let weakens = factors.into_iter().any(|factor| factor.as_f64().is_none_or(|it| it > 1.0));
    let only_by_script = !has("modifiers") && !has("prevents") && !weakens;
    (only_by_script && lua::without_scripts(body).is_some()).then_some(false)
}
