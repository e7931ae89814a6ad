//! Affects.

use serde_json::{Value, json};

use super::Importer;
use super::formula::positive;
use crate::fields::Fields;
use crate::shape::{one_or_list, without_blanks};
use crate::{Result, names};

impl Importer<'_> {
    pub(super) fn affect(&mut self, affect: &Fields) -> Result<Option<Value>> {
        if affect.text("scope")? == Some("room") {
            self.leave_out("all of it", "it lies on a room, and affects here lie on creatures");
            return Ok(None);
        }
        let mut body = json!({
            "name": affect.text("name")?,
            "category": affect.text("category")?.map(names::legal),
            "dispellable": affect.flag("dispellable")?.filter(|dispellable| !dispellable),
            "stacking": affect.text("stacking")?.filter(|stacking| *stacking != "refresh"),
            "max_stacks": positive(affect, "max_stacks")?,
            "stack_scope": affect.text("stack_scope")?.filter(|scope| *scope != "target"),
        });
        let Some(inner) = affect.child("body")? else { return Ok(Some(body)) };
        body["duration"] = positive(&inner, "duration")?;
        body["modifiers"] = self.modifiers(&inner)?;
        body["prevents"] = tags(&inner, "prevents")?;
        if let Some(tick) = inner.child("tick")? {
            body["tick_every"] = positive(&tick, "interval")?;
            body["on_tick"] = one_or_list(self.ops(&tick, "on_tick")?);
        }
        for hook in ["on_apply", "on_expire"] {
            body[hook] = one_or_list(self.ops(&inner, hook)?);
        }
        body["on_event"] = self.handlers(&inner)?;
        Ok(Some(body))
    }

    pub(super) fn modifiers(&mut self, holder: &Fields) -> Result<Value> {
        let modifier = |modifier: &Fields| {
            Ok(without_blanks(json!({
                "attr": self.attribute_name(modifier.required_text("attr")?),
                "op": modifier.text("op")?.filter(|op| *op != "add"),
                "value": self.formula(modifier, "value")?.unwrap_or(0.into()),
            })))
        };
        holder.children("modifiers")?.iter().map(modifier).collect()
    }
}

pub fn tags(holder: &Fields, key: &str) -> Result<Value> {
    Ok(holder.texts(key)?.into_iter().map(names::legal).collect())
}
