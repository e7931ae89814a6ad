//! Attributes, resources and damage types.

use serde_json::{Value, json};

use super::Importer;
use crate::Result;
use crate::fields::Fields;
use crate::section::Section;
use crate::shape::{number, one_or_list, without_blanks};

impl Importer<'_> {
    pub(super) fn attribute(&mut self, attribute: &Fields) -> Result<Value> {
        // Whatever its kind, telosMUD does not round a value.
        attribute.skip(&["value_kind"]);
        let base = self.formula(attribute, "default_base")?.unwrap_or(0.into());
        let body = without_blanks(json!({
            "name": display_name(attribute)?,
            "base": base,
            "min": attribute.number("min")?.map(number),
            "max": attribute.number("max")?.map(number),
        }));
        Ok(if body.as_object().is_some_and(|keys| keys.len() == 1) { base } else { body })
    }

    pub(super) fn pool(&mut self, reference: &str, pool: &Fields) -> Result<Value> {
        let regen = self.formula(pool, "regen")?.filter(|regen| *regen != 0);
        let mut body = json!({
            "name": display_name(pool)?,
            "max_attr": pool.text("max_attr")?.map(|name| self.attribute_name(name)),
            "vital": pool.flag("vital")?.filter(|vital| *vital),
            "primary": (self.primary_pool()? == Some(reference)).then_some(true),
            "regen": regen,
            "regen_every": regen.as_ref().map(|_| 1),
        });
        for key in ["regen_in_combat", "per_round", "absorb"] {
            body[key] = pool.flag(key)?.filter(|set| *set).into();
        }
        body["fronts"] = self.named(Section::Pool, pool, "fronts")?.into();
        body["on_depleted"] = one_or_list(self.ops(pool, "on_depleted")?);
        body["on_event"] = self.handlers(pool)?;
        Ok(body)
    }

    /// Of several vital pools, the one that says it is primary, or else the first by name.
    fn primary_pool(&self) -> Result<Option<&str>> {
        let mut vital = Vec::new();
        for (reference, pool) in
            self.world.entries.get(&Section::Pool).into_iter().flat_map(|pools| pools.iter())
        {
            let secondary = pool.flag("primary")? != Some(true);
            if pool.flag("vital")? == Some(true) {
                vital.push((secondary, reference));
            }
        }
        Ok(vital.iter().min().filter(|_| vital.len() > 1).map(|(_, reference)| *reference))
    }

    pub(super) fn damage_type(&mut self, reference: &str, kind: &Fields) -> Result<Value> {
        // Only the entry under the type's own name ever counts there.
        let factor =
            kind.child("resist")?.map(|resist| resist.number(reference)).transpose()?.flatten();
        Ok(json!({
            "name": display_name(kind)?,
            "resist": factor.filter(|factor| *factor != 1.0).map(|factor| json!({"all": number(factor)})),
            "target_resource": self.named(Section::Pool, kind, "target_resource")?,
        }))
    }
}

/// Left out where it only spells out the ref.
fn display_name<'a>(entry: &Fields<'a>) -> Result<Option<&'a str>> {
    let spelt_out = entry.required_text("ref")?.replace(['_', '-'], " ");
    Ok(entry.text("display_name")?.filter(|name| !name.eq_ignore_ascii_case(&spelt_out)))
}
