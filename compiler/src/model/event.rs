//! The events that a scenario looks for.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::{Both, Map, ShortOrLong, Spanned, Text};

/// An event's name, or a map with `event` and some of its fields.
pub type EventPattern = Spanned<ShortOrLong<EventName, Both<EventKey, Map<Text, Spanned<Value>>>>>;

/// The key that names an event.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct EventKey {
    /// The event's name.
    pub event: Spanned<EventName>,
}

#[derive(Clone, Copy, Debug, Deserialize, serde::Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum EventName {
    FightStarted,
    FightEnded,
    Round,
    Turn,
    Check,
    Swing,
    Reaction,
    Question,
    Damage,
    PoolChanged,
    Hurt,
    Healed,
    Depleted,
    Downed,
    Died,
    Corpse,
    Loot,
    Transferred,
    Respawned,
    Summoned,
    Vanished,
    AffectApplied,
    AffectExpired,
    AuraEntered,
    AuraLeft,
    FieldLaid,
    FieldEnded,
    ActionBegan,
    ActionCommitted,
    ActionCancelled,
    StopMovement,
    Cooldown,
    Uses,
    Lag,
    Moved,
    Message,
    Custom,
    Log,
    Fault,
}

impl EventName {
    /// What a pattern may give besides `event`. A test holds these to the runtime's.
    pub fn fields(self) -> impl Iterator<Item = &'static str> + Clone {
        use EventName::*;
        let own = match self {
            FightStarted | FightEnded | Turn | Downed | Died | Corpse | Vanished | StopMovement => {
                ""
            }
            Round => "number",
            Check => "check label dice faces total dc opposed band success visibility",
            Swing => "outcome attack item defence",
            Reaction => "checkpoint definition name cancelled rerolled redirected_to",
            Question => {
                "checkpoint definition name by against costs check dice total dc visibility amount ability"
            }
            Damage => "type pool ability affect raw resisted soaked absorbed applied overflow",
            PoolChanged => "pool from to max",
            Hurt | Healed => "pool amount",
            Depleted => "pool",
            Loot | Transferred => "item count",
            Respawned => "from",
            Summoned => "creature",
            AffectApplied => "affect stacks magnitude duration",
            AffectExpired => "affect used_up",
            AuraEntered | AuraLeft => "affect",
            FieldLaid => "affect at radius duration",
            FieldEnded => "affect at",
            ActionBegan => "ability sequence kind duration direction at channel",
            ActionCommitted => "ability sequence direction at channel",
            ActionCancelled => "ability sequence reason",
            Cooldown => "ability group duration",
            Uses => "ability left max next",
            Lag => "duration",
            Moved => "from at",
            Message => "text to template about message values",
            Custom => "name values",
            Log => "text",
            Fault => "message file line",
        };
        ["pulse", "actor", "target", "room"].into_iter().chain(own.split_whitespace())
    }
}
