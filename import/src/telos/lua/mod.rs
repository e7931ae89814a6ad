//! Scripts, rewritten for fracas's Lua interface. One that would do something else here is left out.

mod calls;
mod order;
mod rewrite;
mod survey;
mod triggers;

use serde_json::{Value, json};

use super::Importer;
use super::ops::SHARED_EVENTS;
use crate::Result;
use crate::fields::Fields;

/// The checkpoints that telosMUD has.
const CHECKPOINTS: [&str; 3] = ["ToHit", "OnDamageTaken", "BeforeCastCommit"];

/// Why a script cannot come over.
type Objection = String;
type Attempt<T> = std::result::Result<T, Objection>;

/// Where a script stands there, which decides what it is told.
#[derive(Clone, Copy)]
pub enum Place<'a> {
    Ability {
        has_target: bool,
    },
    /// An affect's `on_apply_lua` or `on_expire_lua`.
    Hook,
    Event(&'a str),
    Reaction {
        checkpoint: &'a str,
        affect: Option<&'a str>,
    },
    /// What a mob gives to `on`.
    Trigger(&'a str),
}

impl<'a> Place<'a> {
    fn checkpoint(self) -> Option<&'a str> {
        match self {
            Self::Reaction { checkpoint, .. } => Some(checkpoint),
            Self::Trigger(event) => CHECKPOINTS.contains(&event).then_some(event),
            Self::Ability { .. } | Self::Hook | Self::Event(_) => None,
        }
    }
}

impl Importer<'_> {
    /// One that cannot come over is listed as `part`.
    pub(super) fn script(&mut self, part: &str, source: &str, place: Place) -> Option<String> {
        self.rewrite(source, place).inspect_err(|objection| self.leave_out(part, objection)).ok()
    }

    /// Those of a pool or an affect. Other events stay unread, and so are listed.
    pub(super) fn scripted_handlers(
        &mut self,
        holder: &Fields,
        affect: Option<&str>,
        body: &mut Value,
    ) -> Result<()> {
        for (key, known) in
            [("on_event_lua", &SHARED_EVENTS[..]), ("on_reaction_lua", &CHECKPOINTS)]
        {
            let Some(scripts) = holder.child(key)? else { continue };
            for event in scripts.keys().filter(|event| known.contains(event)) {
                let Some(source) = scripts.text(event)? else { continue };
                let place = match key {
                    "on_event_lua" => Place::Event(event),
                    _ => Place::Reaction { checkpoint: event, affect },
                };
                if let Some(code) = self.script(&format!("{key}.{event}"), source, place) {
                    body[key][event] = code.into();
                }
            }
        }
        Ok(())
    }
}

pub fn op(code: String) -> Value {
    json!({"op": "lua", "code": code})
}

/// What is left of a definition that has scripts, should the compiler refuse one.
pub fn without_scripts(body: &Value) -> Option<Value> {
    let is_script = |op: &Value| op["op"] == "lua";
    let mut rest = body.as_object()?.clone();
    rest.retain(|key, value| !key.ends_with("_lua") && !is_script(value));
    for ops in rest.values_mut().filter_map(Value::as_array_mut) {
        ops.retain(|op| !is_script(op));
    }
    Some(rest.into()).filter(|rest| rest != body)
}
