//! A message for each kind of event, or silence.

use fracas_ir::{AbilityId, PoolId, Targeting, Turns, find};
use fracas_messages::Kind;

use super::Tone::{Aside, Dramatic, Heading, Plain};
use super::teller::{Teller, Told};
use super::voice::{NONE, Noun, rounded, values};
use crate::{Cancellation, Event, EventKind, Name};

impl<'a> Teller<'a> {
    pub(super) fn sentence(&mut self, event: &'a Event) -> Told {
        use EventKind::*;
        if self.goes_without_saying(event) {
            return None;
        }
        let (voice, pack, rolls) = (self.voice, self.voice.pack, self.narrator.rolls);
        let an_affect = |key: &'a Name| Noun::Named(Kind::Affect, key);
        let an_ability = |key: &'a Option<Name>| Noun::maybe(Kind::Ability, key.as_deref());
        macro_rules! say {
            ($tone:expr, $id:expr $(, $($values:tt)*)?) => {
                self.say($tone, $id, event, values![$($($values)*)?])
            };
        }

        match &event.kind {
            Check { .. } => self.roll(event),
            Swing { .. } => self.swing(event),
            Reaction { .. } => self.reaction(event),
            Question { .. } => self.question(event),
            Damage { .. } => self.damage(event),
            PoolChanged { .. } => self.pool_change(event),
            Healed { .. } => self.heal(event, None),
            Message { .. } => self.message(event),

            FightStarted {} => {
                let strikes_back = |next: &Event| {
                    next.kind == event.kind
                        && (&next.actor, &next.target) == (&event.target, &event.actor)
                };
                self.take_if(strikes_back);
                say!(Plain, "fight_started")
            }
            FightEnded {} if self.actor(event).is_viewer() => say!(Plain, "fight_ended"),
            &Round { number } => say!(Heading, "round", number),
            Turn {} if pack.rules.turns == Turns::Manual => say!(Plain, "turn"),

            Depleted { pool }
                if !find::<_, PoolId>(&pack.pools, pool).is_some_and(|id| pack[id].vital) =>
            {
                say!(Plain, "depleted", pool = Noun::Named(Kind::Pool, pool))
            }
            Downed {} => say!(Dramatic, "downed"),
            Died {} if self.other(event).is_some() => say!(Dramatic, "killed"),
            Died {} => say!(Dramatic, "died"),
            Loot { item, count, .. } => {
                say!(Plain, "loot", item = Noun::Named(Kind::Item, item), count = *count)
            }
            Respawned { room, .. } => {
                say!(Plain, "respawned", room = Noun::Named(Kind::Room, room))
            }
            Transferred { item, count } => {
                say!(Plain, "transferred", item = Noun::Named(Kind::Item, item), count = *count)
            }
            Summoned { .. } => say!(Plain, "summoned"),
            Vanished {} => say!(Plain, "vanished"),

            &AffectApplied { ref affect, stacks, duration, .. } => {
                let notes = voice.notes([
                    (stacks > 1).then(|| voice.say("note_stacks", values![count = stacks])),
                    duration.map(|pulses| voice.duration(pulses)),
                ]);
                say!(Plain, "affect_applied", affect = an_affect(affect), stacks, notes)
            }
            AffectExpired { affect, used_up: true } => {
                say!(Plain, "ward_spent", affect = an_affect(affect))
            }
            AffectExpired { affect, .. } | AuraLeft { affect } => {
                say!(Plain, "affect_expired", affect = an_affect(affect))
            }
            AuraEntered { affect } => {
                let owner = self.other(event).unwrap_or(Noun::Absent);
                say!(Plain, "aura_entered", affect = an_affect(affect), owner)
            }
            FieldLaid { affect, at, radius, duration } => {
                let (x, y) = radius.and(*at).map(|[x, y]| (x, y)).unzip();
                let notes = voice.notes([
                    radius.map(|radius| voice.say("note_radius", values![radius])),
                    duration.map(|pulses| voice.duration(pulses)),
                ]);
                say!(Plain, "field_laid", affect = an_affect(affect), x, y, notes)
            }
            FieldEnded { affect, .. } => say!(Plain, "field_ended", affect = an_affect(affect)),

            &ActionBegan { ref ability, duration, direction, at, channel, .. }
                if channel || duration > 0 =>
            {
                let id = if channel { "channel_began" } else { "action_began" };
                let (aim, x, y) = self.aim(event, ability, direction, at);
                let (ability, time) = (an_ability(ability), voice.seconds(duration));
                say!(Plain, id, ability, aim, direction, x, y, time)
            }
            ActionCommitted { ability, channel: true, .. } => {
                say!(Plain, "channel_ended", ability = an_ability(ability))
            }
            &ActionCommitted { ref ability, direction, at, .. } if ability.is_some() => {
                let (aim, x, y) = self.aim(event, ability, direction, at);
                say!(Plain, "action_committed", ability = an_ability(ability), aim, direction, x, y)
            }
            ActionCancelled { ability, reason, .. } => {
                let why = match reason {
                    Cancellation::Refused(refusal) => Some(refusal.to_string()),
                    _ => None,
                };
                let (ability, reason) = (an_ability(ability), reason.reason());
                say!(Plain, "action_cancelled", ability, reason, why)
            }
            Cooldown { ability, group, duration } if rolls => {
                let group = group.as_deref().map(|group| Noun::Named(Kind::Group, group));
                let ability = group.unwrap_or(an_ability(ability));
                say!(Aside, "cooldown", ability, time = voice.duration(*duration))
            }
            &Uses { ref ability, left, max, .. } if rolls => {
                say!(
                    Aside,
                    "uses",
                    ability = Noun::Named(Kind::Ability, ability),
                    value = left,
                    max
                )
            }
            Lag { duration } if rolls => say!(Aside, "lag", time = voice.duration(*duration)),
            Moved { from, room, .. } if from != room => {
                let [from, room] = [from, room].map(|room| Noun::Named(Kind::Room, room));
                say!(Plain, "moved", from, room, seen = self.seen)
            }
            &Moved { at: Some([x, y]), .. } if rolls => say!(Aside, "moved_within", x, y),

            // These are for whoever wrote the pack, and not for those who play it.
            Custom { name, values } if self.to_author && rolls => {
                let note = |(key, value): &(Name, f64)| Some(format!("{key} {}", rounded(*value)));
                say!(Aside, "custom", text = &**name, notes = voice.notes(values.iter().map(note)))
            }
            Log { text } if self.to_author => say!(Aside, "log", text = &**text),
            Fault { message, file, line } if self.to_author => {
                let place = file.as_ref().zip(*line).map(|(file, line)| format!("{file}:{line}"));
                say!(super::Tone::Fault, "fault", text = &**message, notes = voice.notes([place]))
            }

            FightEnded {} | Turn {} | Hurt { .. } | Depleted { .. } | Corpse {} => None,
            ActionBegan { .. } | ActionCommitted { .. } | StopMovement {} | Moved { .. } => None,
            Cooldown { .. } | Uses { .. } | Lag { .. } => None,
            Custom { .. } | Log { .. } | Fault { .. } => None,
        }
    }

    /// `$aim`, `$x` and `$y`.
    fn aim(
        &self,
        event: &'a Event,
        ability: &Option<Name>,
        direction: Option<u8>,
        at: Option<[f64; 2]>,
    ) -> (&'static str, Option<f64>, Option<f64>) {
        let pack = self.voice.pack;
        let ability = ability.as_ref().and_then(|name| find::<_, AbilityId>(&pack.abilities, name));
        let aim = match (direction, at) {
            (Some(_), _) => "direction",
            (_, Some(_)) => "point",
            _ if self.other(event).is_none() => NONE,
            _ if ability.is_some_and(|id| pack[id].target == Targeting::Ally) => "ally",
            _ => "target",
        };
        (aim, at.map(|[x, _]| x), at.map(|[_, y]| y))
    }
}
