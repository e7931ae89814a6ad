//! Attributes, resources and damage types.

use serde_json::{Value, json};

use super::Importer;
use super::formula::as_value;
use super::ops::guarded;
use super::scene::Scene;
use super::values::{if_set, is_set, positive};
use crate::Result;
use crate::fields::Fields;
use crate::section::Section;
use crate::shape::{number, one_or_list, without_blanks};

/// The maximum of a pool that has none there.
const NO_LIMIT: u32 = 1_000_000_000;

impl Importer<'_> {
    pub(super) fn attribute(&mut self, attribute: &Fields) -> Result<Value> {
        // Whatever its kind, telosMUD does not round a value.
        attribute.skip(&["value_kind"]);
        let base = match attribute.get("default_base") {
            Some(Value::Object(keys)) => {
                let key = if keys.get("lit").is_none_or(Value::is_null) { "expr" } else { "lit" };
                let forms = attribute.child("default_base")?;
                forms.map(|forms| self.formula(None, &forms, key)).transpose()?.flatten()
            }
            _ => self.formula(None, attribute, "default_base")?,
        };
        let base = base.map_or(0.into(), as_value);
        let body = without_blanks(json!({
            "name": display_name(attribute)?,
            "base": base,
            "min": attribute.number("min")?.map(number),
            "max": attribute.number("max")?.map(number),
        }));
        Ok(if body.as_object().is_some_and(|keys| keys.len() == 1) { base } else { body })
    }

    pub(super) fn pool(&mut self, reference: &str, pool: &Fields) -> Result<Value> {
        let mut body = json!({"name": display_name(pool)?});
        let maximum = pool.text("max_attr")?.map(|name| self.attribute_name(name));
        if is_set(pool, "absorb")? {
            return self.buffer(pool, maximum, body);
        }
        let mut handlers = self.handlers(pool)?;
        if let Some(maximum) = maximum {
            body["max_attr"] = maximum.into();
            self.refilling(reference, pool, &mut body)?;
            body["on_depleted"] = self.on_depleted(pool)?;
            self.scripted_handlers(pool, None, &mut body)?;
        } else {
            body["max_attr"] = self.supply(Section::Attribute, "no_limit", NO_LIMIT.into()).into();
            body["start"] = 0.into();
            let holds_some = format!("{} > 0", self.name(Section::Pool, reference));
            for ops in handlers.values_mut() {
                *ops = guarded(&holds_some, ops.take());
                let reason =
                    "there they run once it has been written to, and here while it holds some";
                self.leave_out("its handlers while it is empty", reason);
            }
        }
        body["on_event"] = handlers.into();
        Ok(body)
    }

    fn refilling(&self, reference: &str, pool: &Fields, body: &mut Value) -> Result<()> {
        let is_primary = self.catalogue.primary_pool == Some(reference);
        let has_a_rival = || self.catalogue.pools.values().filter(|pool| pool.vital).count() > 1;
        body["vital"] = if_set(pool, "vital")?;
        body["primary"] = (is_primary && has_a_rival()).then_some(true).into();
        let in_combat = if_set(pool, "regen_in_combat")?;
        if let Some(regen) = positive(pool, "regen")? {
            body["regen"] = number(regen);
            body["regen_every"] = 1.into();
            body["regen_in_combat"] = in_combat;
        }
        body["per_round"] = if_set(pool, "per_round")?;
        Ok(())
    }

    fn buffer(&mut self, pool: &Fields, maximum: Option<String>, mut body: Value) -> Result<Value> {
        body["absorb"] = true.into();
        let fronted = pool.text("fronts")?;
        body["fronts"] = fronted.map(|pool| self.name(Section::Pool, pool)).into();
        let mut lost = vec!["on_event", "on_event_lua", "on_reaction_lua"];
        if let Some(maximum) = maximum {
            body["start"] = maximum.into();
            lost.extend(["max_attr", "regen", "per_round"]);
        }
        for key in lost.into_iter().filter(|key| pool.get(key).is_some()) {
            self.leave_out(key, "an absorb pool here only holds what is written to it");
        }
        Ok(body)
    }

    /// It is not run there for one who is already held at 0.
    fn on_depleted(&mut self, pool: &Fields) -> Result<Value> {
        let scene = Scene { has_other: true, in_depletion: true, ..Scene::default() };
        let ops = self.ops(&scene, pool, "on_depleted", None)?;
        let suspending = &self.catalogue.suspending;
        if ops.is_empty() || suspending.is_empty() {
            return Ok(one_or_list(ops));
        }
        let lacks =
            |affect: &&str| format!("not has_affect({})", self.name(Section::Affect, affect));
        let tests: Vec<_> = suspending.iter().map(lacks).collect();
        Ok(guarded(&tests.join(" and "), one_or_list(ops)))
    }

    pub(super) fn damage_type(&mut self, reference: &str, kind: &Fields) -> Result<Value> {
        // Only the entry under the type's own name ever counts there.
        let mut factor =
            kind.child("resist")?.map(|resist| resist.number(reference)).transpose()?.flatten();
        let mut pool = kind.text("target_resource")?;
        if pool.take_if(|pool| !self.takes_blows(pool)).is_some() {
            self.list(
                "target_resource",
                "it has no maximum, so no blow of this type does anything",
            );
            factor = Some(0.0);
        }
        let factor = factor.filter(|factor| *factor != 1.0);
        Ok(json!({
            "name": display_name(kind)?,
            "resist": factor.map(|factor| json!({"all": number(factor.max(0.0))})),
            "target_resource": pool.map(|pool| self.name(Section::Pool, pool)),
        }))
    }
}

/// Left out where it only spells out the ref.
fn display_name<'a>(entry: &Fields<'a>) -> Result<Option<&'a str>> {
    let spelt_out = entry.required_text("ref")?.replace(['_', '-'], " ");
    Ok(entry.text("display_name")?.filter(|name| !name.eq_ignore_ascii_case(&spelt_out)))
}
