//! The ops that put affects on and take them off. There, each sees only the actor's own instance.

use serde_json::{Value, json};

use super::Importer;
use super::catalogue::{Affect, Stacking};
use super::ops::{NO_TARGET, Translated, guarded};
use super::scene::{Scene, Target};
use super::values::first_text;
use crate::fields::Fields;
use crate::section::Section;
use crate::shape::{number, together, without_blanks};

const UNKNOWN: Translated = Translated::Idle("it names no affect that the world defines");

impl<'a> Importer<'a> {
    fn affect_of(&self, op: &Fields) -> Option<&'a Affect<'a>> {
        self.catalogue.affect(first_text(op, &["has_affect", "affect", "id"])?)
    }

    pub(super) fn affect_name(&mut self, affect: &Affect) -> String {
        self.name(Section::Affect, affect.reference)
    }

    /// Such as `$target.stacks(poison, $actor)`.
    pub(super) fn query(&mut self, scene: &Scene, query: &str, affect: &Affect) -> String {
        let from = if affect.per_source { format!(", {}", scene.actor()) } else { String::new() };
        format!("$target.{query}({}{from})", self.affect_name(affect))
    }

    /// The ability that puts an affect on its user's room.
    pub(super) fn laying(&mut self, affect: &Affect) -> String {
        let wanted = format!("lay_{}", self.affect_name(affect));
        self.names.supplied(Section::Ability, &wanted)
    }

    pub(super) fn apply_affect(&mut self, scene: &Scene, op: &Fields) -> Translated {
        let Some(affect) = self.affect_of(op) else { return UNKNOWN };
        let name = self.affect_name(affect);
        let says_harmful = op.get("harmful") == Some(&Value::Bool(true));
        if affect.on_room {
            if scene.in_tick && affect.ticks {
                return Translated::Lost("a tick here cannot lay a field that ticks at once");
            }
            return json!({"op": "call", "ability": self.laying(affect)}).into();
        } else if scene.target == Target::Nobody {
            return Translated::Idle(NO_TARGET);
        }
        self.harmful_affects.extend(says_harmful.then(|| name.clone()));
        let duration = affect.duration.and_then(|_| self.count(op, "duration"));
        let magnitude = (affect.rungs == 0).then(|| self.scalar(op, "magnitude")).flatten();
        let magnitude = magnitude.filter(|magnitude| *magnitude > 0.0);
        if magnitude.is_some() && affect.stacking == Stacking::Extend {
            let part = format!("that extending {name} changes its magnitude");
            self.leave_out(&part, "here it keeps the first");
        }
        let mut body = without_blanks(json!({
            "op": "apply_affect",
            "affect": name,
            "duration": duration.map(number),
            "magnitude": magnitude.map(number),
        }));
        if affect.rungs > 0 {
            body = self.keeping_its_rung(scene, affect, body);
        }
        // There a source keeps up one instance, and here all that one cast applied.
        if affect.concentration
            && (std::mem::replace(&mut self.current.concentrates, true) || scene.in_area)
        {
            let actor = if scene.in_tick { "source" } else { "self" };
            let stop = json!({"op": "interrupt", "target": actor, "what": "concentration"});
            body = together(vec![stop, body]);
        }
        body.into()
    }

    /// Applying a ladder again climbs no rung.
    fn keeping_its_rung(&mut self, scene: &Scene, affect: &Affect, apply: Value) -> Value {
        let stacks = self.query(scene, "stacks", affect);
        if affect.duration.is_none() || affect.stacking == Stacking::Ignore {
            return guarded(&format!("{stacks} == 0"), apply);
        }
        let when = format!("{stacks} > 0 and {stacks} < {}", affect.rungs);
        let step_back = self.removal(affect, Some(1.0));
        json!({"op": "if", "when": when, "then": [apply, step_back], "else": apply})
    }

    pub(super) fn removal(&mut self, affect: &Affect, stacks: Option<f64>) -> Value {
        without_blanks(json!({
            "op": "remove_affect",
            "affect": self.affect_name(affect),
            "stacks": stacks.map(number),
            "own": affect.per_source.then_some(true),
        }))
    }

    /// `remove_affect`, `increment_rung` or `decrement_rung`.
    pub(super) fn change_affect(&mut self, scene: &Scene, kind: &str, op: &Fields) -> Translated {
        let Some(affect) = self.affect_of(op) else { return UNKNOWN };
        if affect.on_room {
            return Translated::Lost("no op here takes off what a field gives");
        } else if kind == "remove_affect" {
            return self.removal(affect, None).into();
        } else if affect.rungs == 0 {
            return Translated::Idle("its affect has no rungs");
        }
        let rungs = self.count(op, "amount");
        if kind == "decrement_rung" {
            return self.removal(affect, rungs.or(Some(1.0))).into();
        }
        // Climbing leaves the time as it is.
        let duration = affect.duration.map(|pulses| {
            let [has, left] = ["has_affect", "remaining"].map(|of| self.query(scene, of, affect));
            format!("if({has}, {left}, {pulses})")
        });
        let name = self.affect_name(affect);
        json!({"op": "apply_affect", "affect": name, "stacks": rungs.map(number), "duration": duration})
            .into()
    }
}
