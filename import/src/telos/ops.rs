//! Lists of ops: whom each is aimed at, the ones that branch, and the handlers that hold them.

use serde_json::{Map, Value, json};

use super::Importer;
use super::checks::Purpose;
use super::scene::{Scale, Scene, Target};
use super::values::first_text;
use super::words::{message, narration};
use crate::fields::Fields;
use crate::section::Section;
use crate::shape::{number, one_or_list, without_blanks};
use crate::{Error, Result};

/// The events that both engines have.
pub const SHARED_EVENTS: [&str; 9] = [
    "OnEnterCombat",
    "OnCheck",
    "OnHit",
    "OnDamageTaken",
    "OnKill",
    "OnLeaveRoom",
    "OnAbilityResolved",
    "OnApplyAffect",
    "OnAffectExpire",
];

/// The most that a kill is worth when the victim has no `xp_value`.
pub const MOST_KILL_WORTH: u32 = 100_000;

const TEXT_KEYS: [&str; 3] = ["text", "template", "message"];

pub enum Translated {
    Op(Value),
    /// It does nothing in telosMUD either, for this reason.
    Idle(&'static str),
    Lost(&'static str),
}

impl From<Value> for Translated {
    fn from(op: Value) -> Self {
        Self::Op(without_blanks(op))
    }
}

impl Importer<'_> {
    /// A whole list, which telosMUD cuts short at an op that it cannot read. `area` is for those with none.
    pub(super) fn ops(
        &mut self,
        scene: &Scene,
        holder: &Fields,
        key: &str,
        area: Option<&str>,
    ) -> Result<Vec<Value>> {
        let (mut ops, written) = (Vec::new(), holder.children(key)?);
        for (index, op) in written.iter().enumerate() {
            match self.aimed_op(scene, op, area) {
                Ok(op) => ops.extend(op),
                Err(Error::Source { problem, .. }) => {
                    written[index..].iter().for_each(Fields::skip_all);
                    let part = format!("{key}, from op {} on", index + 1);
                    self.list(&part, &format!("telosMUD cannot read it either: {problem}"));
                    break;
                }
                Err(other) => return Err(other),
            }
        }
        Ok(ops)
    }

    /// A list inside an op.
    pub(super) fn branch(&mut self, scene: &Scene, holder: &Fields, key: &str) -> Result<Value> {
        let mut ops = Vec::new();
        for op in holder.children(key)? {
            ops.extend(self.aimed_op(scene, &op, None)?);
        }
        Ok(one_or_list(ops))
    }

    /// Other events stay unread, and so are listed.
    pub(super) fn handlers(&mut self, holder: &Fields) -> Result<Map<String, Value>> {
        let mut handlers = Map::new();
        let Some(events) = holder.child("on_event")? else { return Ok(handlers) };
        for event in events.keys().filter(|event| SHARED_EVENTS.contains(event)) {
            let scale = match event {
                "OnHit" | "OnDamageTaken" => Scale::Blow,
                "OnKill" => Scale::By(format!("$other.{}()", self.kill_worth())),
                _ => Scale::One,
            };
            let scene = Scene { has_other: true, scale, ..Scene::default() };
            let ops = self.ops(&scene, &events, event, None)?;
            if !ops.is_empty() {
                handlers.insert(event.to_owned(), one_or_list(ops));
            }
        }
        Ok(handlers)
    }

    fn kill_worth(&mut self) -> String {
        let mut value = match self.catalogue.primary_pool {
            Some(pool) => {
                format!("clamp({}.max, 1, {MOST_KILL_WORTH})", self.name(Section::Pool, pool))
            }
            None => "1".to_owned(),
        };
        if self.defines(Section::Attribute, "xp_value") {
            value = format!("if({0} > 0, {0}, {value})", self.attribute_name("xp_value"));
        }
        let description =
            "What telosMUD multiplies the amounts of OnKill by, read from the victim.";
        self.supply(
            Section::Formula,
            "kill_worth",
            json!({"description": description, "value": value}),
        )
    }

    fn aimed_op(
        &mut self,
        scene: &Scene,
        op: &Fields,
        area: Option<&str>,
    ) -> Result<Option<Value>> {
        let kind = op.required_text("op")?;
        let mut scene = scene.clone();
        // Any word at all makes an area there, and an area outranks `target`.
        let area = first_text(op, &["area"]).or(area);
        let aim = match (area, first_text(op, &["target"])) {
            (Some(area), _) => {
                self.note_area(area);
                (scene.target, scene.in_area) = (Target::Someone, true);
                Some(("area", if scene.harmful { "everyone" } else { "all" }))
            }
            (None, Some("self")) if scene.in_tick => {
                scene.target = Target::Applier;
                Some(("target", "source"))
            }
            (None, Some("self")) => {
                scene.target = Target::Someone;
                Some(("target", "self"))
            }
            (None, Some("other")) if scene.has_other => Some(("target", "other")),
            (None, None | Some("target")) => None,
            (None, Some(word)) => {
                self.list(&format!("target: {word}"), "telosMUD ignores it here");
                None
            }
        };
        let translated = match area {
            Some(_) if scene.in_tick => {
                Translated::Lost("an area in a tick spares the applier there, and here the bearer")
            }
            _ => self.op(&scene, kind, op)?,
        };
        let part = format!("the op {kind}");
        match translated {
            Translated::Op(body) => return Ok(Some(aimed(body, aim))),
            Translated::Idle(reason) => _ = self.list(&part, reason),
            Translated::Lost(reason) => self.leave_out(&part, reason),
        }
        op.skip_all();
        Ok(None)
    }

    fn note_area(&mut self, area: &str) {
        match area {
            "room" => {}
            "room_and_adjacent" => {
                self.leave_out("its reach into other rooms", "an op here stays in one room");
            }
            _ => {
                let choice = "on an op, telosMUD takes any area for the whole room";
                self.draft.report.choose(&self.current.label, &format!("area: {area}"), choice);
            }
        }
    }

    fn op(&mut self, scene: &Scene, kind: &str, op: &Fields) -> Result<Translated> {
        let text = || first_text(op, &TEXT_KEYS);
        Ok(match kind {
            "act" => narration(scene, text().unwrap_or_default(), first_text(op, &["to"])).into(),
            "if" => self.conditional(scene, op)?,
            "chance" => {
                let chance = ["prob", "chance", "p"].iter().find_map(|key| self.scalar(op, key));
                let chance = number(chance.unwrap_or(0.0).clamp(0.0, 1.0));
                json!({"op": "chance", "p": chance, "then": self.branch(scene, op, "then")?}).into()
            }
            "check" => {
                let check = op.child("check")?.ok_or_else(|| op.error("`check` is missing"))?;
                json!({"op": "check", "check": self.check(scene, &check, Purpose::Other)?}).into()
            }
            "apply_affect" => self.apply_affect(scene, op),
            "consume_item" | "produce_item" | "augment_item" | "salvage_item" | "craft_recipe"
            | "list_recipes" | "learn_profession" => {
                Translated::Lost("crafting is the engine's work")
            }
            "grant_track" | "advance_track" | "grant_ability" | "revoke_ability"
            | "apply_bundle" => Translated::Lost("advancement is the engine's work"),
            "teleport" | "push" => Translated::Lost("the engine owns the map"),
            "set_flag" | "clear_flag" => Translated::Lost("flags are the engine's work"),
            _ if scene.target == Target::Nobody => Translated::Idle(NO_TARGET),
            "deal_damage" => self.deal_damage(scene, op)?,
            "heal" | "restore" | "modify_resource" | "set_resource" => {
                self.write_pool(scene, kind, op)?
            }
            "modify_attribute_base" => self.modify_base(op),
            "remove_affect" | "increment_rung" | "decrement_rung" => {
                self.change_affect(scene, kind, op)
            }
            "dispel" => self.dispel(scene, op, text())?,
            // It is sent as it is written, with no names put in.
            "send" => {
                let text = message(&text().unwrap_or_default().replace('$', "$$"));
                json!({"op": "send", "text": text}).into()
            }
            _ => Translated::Idle("telosMUD has no such op"),
        })
    }

    fn conditional(&mut self, scene: &Scene, op: &Fields) -> Result<Translated> {
        let mut tests = Vec::from_iter(self.comparison(scene, op)?);
        let named = first_text(op, &["has_affect", "affect", "id"]);
        if let Some(reference) = named.filter(|_| scene.target != Target::Nobody) {
            match self.catalogue.affect(reference) {
                Some(affect) => tests.push(self.query(scene, "has_affect", affect)),
                None => _ = self.existing(Section::Affect, reference),
            }
        }
        Ok(json!({
            "op": "if",
            "when": if tests.is_empty() { Value::Bool(false) } else { tests.join(" or ").into() },
            "then": self.branch(scene, op, "then")?,
            "else": self.branch(scene, op, "else")?,
        })
        .into())
    }

    /// The flat keys outrank those under `resource_min`, and a formula outranks a number.
    fn comparison(&mut self, scene: &Scene, op: &Fields) -> Result<Option<String>> {
        let scene = &Scene { reads_target: scene.target != Target::Nobody, ..scene.clone() };
        let mut pool = first_text(op, &["if_resource"]);
        let mut operator = first_text(op, &["cmp"]);
        let mut threshold = self.formula(Some(scene), op, "threshold")?;
        let mut least = self.scalar(op, "if_resource_min");
        if let Some(nested) = op.child("resource_min")? {
            pool = pool.or(first_text(&nested, &["resource"]));
            operator = operator.or(first_text(&nested, &["op"]));
            threshold = threshold.or(self.formula(Some(scene), &nested, "value")?);
            least = least.or(self.scalar(&nested, "min"));
        }
        let left = match (self.formula(Some(scene), op, "lhs")?, pool) {
            (Some(formula), _) => formula,
            (None, Some(pool)) => (self.existing(Section::Pool, pool))
                .map_or_else(|| "0".to_owned(), |pool| format!("$target.{pool}")),
            (None, None) if operator.is_none() && threshold.is_none() => return Ok(None),
            (None, None) => return Err(op.error("the comparison needs a resource or `lhs`")),
        };
        let operator = operator.unwrap_or(">=");
        if !matches!(operator, ">=" | "<=" | ">" | "<" | "==" | "!=") {
            return Err(op.error(format!("`{operator}` is no comparison")));
        }
        let right = threshold.unwrap_or_else(|| least.unwrap_or(0.0).to_string());
        Ok(Some(format!("{left} {operator} {right}")))
    }
}

pub const NO_TARGET: &str = "the ability has no target, so telosMUD skips it";

fn aimed(mut op: Value, aim: Option<(&str, &str)>) -> Value {
    if let Some(((key, whom), keys)) = aim.zip(op.as_object_mut()) {
        // It reads best straight after `op`.
        keys.shift_insert(1, key.into(), whom.into());
    }
    op
}

/// Ops that run only while a formula holds.
pub fn guarded(when: &str, ops: Value) -> Value {
    json!({"op": "if", "when": when, "then": ops})
}
