//! A scenario's commands, in the engine's JSON form, with names checked and numbers folded.

use fracas_ir::math;
use serde_json::{Value, json};

use super::Lowerer;
use crate::codes::Code;
use crate::internal::scenario::StepKind;
use crate::model::{self, Formula, Map, Name, Refusal, Section, Spanned, Step, Text};

/// How a word of the model is written.
pub fn spelling(word: impl serde::Serialize) -> String {
    json!(word).as_str().unwrap_or_default().to_owned()
}

/// `{name: keys}`, without the keys that are null.
fn command(name: &str, mut keys: Value) -> Value {
    if let Value::Object(keys) = &mut keys {
        keys.retain(|_, value| !value.is_null());
    }
    json!({ name: keys })
}

fn text(text: &Option<Text>) -> Option<&str> {
    text.as_ref().map(|text| text.as_str())
}

impl Lowerer<'_> {
    pub(super) fn command(&mut self, step: &Step) -> StepKind {
        macro_rules! keyed {
            ($name:literal, $written:ident => $keys:expr) => {{
                let (refused, $written) = ($written.shared.refused, &$written.own);
                (command($name, $keys), refused)
            }};
        }
        let bare = |name, keys: &Option<model::Refusable>| {
            (json!(name), keys.as_ref().and_then(|keys| keys.refused))
        };
        let (command, refused): (Value, Option<Refusal>) = match step {
            Step::Advance(time) => (json!({ "advance": self.advance(time) }), None),
            Step::NextTurn(keys) => bare("next_turn", keys),
            Step::Auto(keys) => bare("auto", keys),
            Step::Spawn(keys) => (self.spawn(&keys.shared.name, &keys.own), keys.shared.refused),
            Step::Despawn(keys) => keyed!("despawn", keys => self.alone(keys)),
            Step::Respawn(keys) => keyed!("respawn", keys => self.alone(keys)),
            Step::Disengage(keys) => keyed!("disengage", keys => self.alone(keys)),
            Step::Cancel(keys) => keyed!("cancel", keys => self.alone(keys)),
            Step::Attack(keys) => keyed!("attack", keys => self.pair(keys)),
            Step::Swing(keys) => keyed!("swing", keys => self.pair(keys)),
            Step::Move(keys) => keyed!("move", keys => self.journey(keys)),
            Step::Flee(keys) => keyed!("flee", keys => self.journey(keys)),
            Step::Teleport(keys) => keyed!("teleport", keys => self.journey(keys)),
            Step::Give(keys) => keyed!("give", keys => self.item_keys(keys)),
            Step::Take(keys) => keyed!("take", keys => self.item_keys(keys)),
            Step::Equip(keys) => keyed!("equip", keys => self.item_keys(keys)),
            Step::Unequip(keys) => keyed!("unequip", keys => self.item_keys(keys)),
            Step::Grant(keys) => {
                keyed!("grant", keys => self.ability_keys(&keys.actor, &keys.ability, &None))
            }
            Step::Revoke(keys) => {
                keyed!("revoke", keys => self.ability_keys(&keys.actor, &keys.ability, &None))
            }
            Step::Resolve(keys) => {
                keyed!("resolve", keys => self.ability_keys(&keys.actor, &keys.ability, &keys.target))
            }
            Step::Use(keys) => keyed!("use", keys => {
                let mut all = self.ability_keys(&keys.actor, &keys.ability, &keys.target);
                all["direction"] = json!(keys.direction);
                all
            }),
            Step::Check(keys) => keyed!("check", keys => json!({
                "actor": self.who(&keys.actor),
                "check": self.named(Section::Check, &keys.check),
                "target": self.maybe_who(&keys.target),
            })),
            Step::Damage(keys) => keyed!("damage", keys => json!({
                "actor": self.maybe_who(&keys.actor),
                "target": self.who(&keys.target),
                "amount": self.number(&keys.amount),
                "type": keys.damage_type.as_ref().map(|name| self.named(Section::DamageType, name)),
                "resource": keys.resource.as_ref().map(|name| self.named(Section::Pool, name)),
            })),
            Step::Write(keys) => keyed!("write", keys => json!({
                "actor": self.who(&keys.actor),
                "pools": self.numbers(Section::Pool, &keys.pools),
                "attributes": self.numbers(Section::Attribute, &keys.attributes),
            })),
            Step::Affect(keys) => keyed!("affect", keys => json!({
                "actor": self.maybe_who(&keys.actor),
                "target": self.who(&keys.target),
                "affect": self.named(Section::Affect, &keys.affect),
                "duration": keys.duration.as_ref().and_then(|time| self.at_least_zero(time)).map(math::pulses),
                "magnitude": keys.magnitude.as_ref().and_then(|magnitude| self.number(magnitude)),
            })),
            Step::RemoveAffect(keys) => keyed!("remove_affect", keys => json!({
                "target": self.who(&keys.target),
                "affect": self.named(Section::Affect, &keys.affect),
            })),
            Step::Loot(keys) => {
                keyed!("loot", keys => json!({ "actor": self.who(&keys.actor), "corpse": self.who(&keys.corpse) }))
            }
            Step::Set(keys) => keyed!("set", keys => json!({
                "actor": self.who(&keys.actor),
                "pvp": keys.pvp,
                "show_rolls": keys.show_rolls,
                "team": text(&keys.team),
                "respawn_room": text(&keys.respawn_room),
            })),
            Step::SetRoom(keys) => keyed!("set_room", keys => json!({
                "room": keys.room.value,
                "safe": keys.safe,
                "prevents": keys.prevents.as_ref().map(|tags| Value::from_iter(tags.iter().map(|tag| tag.as_str()))),
            })),
            Step::Rolls(_)
            | Step::Run(_)
            | Step::Expect(_)
            | Step::Events(_)
            | Step::NoEvents(_) => (Value::Null, None),
        };
        StepKind::Command { command, refused: refused.map(spelling) }
    }

    pub(super) fn spawn_plain(&mut self, name: &Text, creature: &Name) -> Value {
        command(
            "spawn",
            json!({ "as": name.value, "creature": self.named(Section::Creature, creature) }),
        )
    }

    pub(super) fn spawn(&mut self, name: &Text, entrant: &model::Entrant) -> Value {
        if entrant.creature.is_none() && name.faults == 0 && !self.orphan {
            self.complain(
                Code::MissingKey,
                name.span,
                "the key `creature` is missing",
                "add `creature: ...`",
            );
        }
        let keys = json!({
            "as": name.value,
            "creature": entrant.creature.as_ref().map(|name| self.named(Section::Creature, name)),
            "player": entrant.player,
            "id": text(&entrant.id),
            "team": text(&entrant.team),
            "attributes": self.numbers(Section::Attribute, &entrant.attributes),
            "room": text(&entrant.room),
            "at": self.coordinates(&entrant.at),
        });
        command("spawn", keys)
    }

    /// Whole pulses, or else milliseconds, whose rest carries over.
    fn advance(&mut self, time: &Formula) -> Value {
        let pulses = self.at_least_zero(time).unwrap_or_default();
        if (pulses - pulses.round()).abs() < math::TOLERANCE {
            return json!(math::pulses(pulses));
        }
        let nanos = (pulses * self.pack.rules.pulse_micros as f64 * 1e3).round();
        json!(format!("{}ms", nanos / 1e6))
    }

    fn alone(&mut self, keys: &model::Alone) -> Value {
        json!({ "actor": self.who(&keys.actor) })
    }

    fn pair(&mut self, keys: &model::Pair) -> Value {
        json!({ "actor": self.who(&keys.actor), "target": self.who(&keys.target) })
    }

    fn journey(&mut self, keys: &model::Journey) -> Value {
        json!({ "actor": self.who(&keys.actor), "room": text(&keys.room), "at": self.coordinates(&keys.at) })
    }

    fn item_keys(&mut self, keys: &model::ItemCommand) -> Value {
        json!({ "actor": self.who(&keys.actor), "item": self.named(Section::Item, &keys.item), "count": keys.count })
    }

    fn ability_keys(&mut self, actor: &Name, ability: &Name, target: &Option<Name>) -> Value {
        json!({ "actor": self.who(actor), "ability": self.named(Section::Ability, ability), "target": self.maybe_who(target) })
    }

    fn who(&mut self, name: &Name) -> String {
        self.member(name);
        name.value.clone()
    }

    fn maybe_who(&mut self, name: &Option<Name>) -> Option<String> {
        name.as_ref().map(|name| self.who(name))
    }

    fn named(&mut self, section: Section, name: &Name) -> String {
        self.lookup::<usize>(section, name);
        name.value.clone()
    }

    fn numbers(&mut self, section: Section, numbers: &Map<Name, Formula>) -> Option<Value> {
        let entries =
            numbers.iter().map(|(name, number)| (self.named(section, name), self.number(number)));
        (!numbers.is_empty()).then(|| entries.collect())
    }

    fn coordinates(&mut self, at: &Option<Spanned<Vec<Formula>>>) -> Option<Value> {
        let at = at.as_ref()?;
        if at.sound().is_some_and(|numbers| numbers.len() != 2) {
            self.complain(
                Code::WrongShape,
                at.span,
                "`at` takes two numbers",
                "write `at: [x, y]`",
            );
        }
        Some(at.iter().map(|number| self.number(number)).collect())
    }
}
