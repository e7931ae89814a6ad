//! Every kind of event, with its name in JSON and its bit in a mask.

use serde::{Serialize, Serializer};

use super::{Audience, Checkpoint, Faces, Question, Visibility};
use crate::{ActionKind, Cancellation, EventMask, Name, Outcome, Party};

macro_rules! events {
    ($(
        $(#[$doc:meta])*
        $variant:ident $mask:ident $name:literal { $($(#[$attribute:meta])* $field:ident: $kind:ty),* }
    )*) => {
        /// What an [`Event`](crate::Event) tells. Definitions go by name, and times are in pulses.
        #[derive(Clone, Debug, PartialEq, Serialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(tag = "event")]
        #[non_exhaustive]
        pub enum EventKind {$(
            $(#[$doc])*
            #[serde(rename = $name)]
            #[non_exhaustive]
            $variant { $($(#[$attribute])* $field: $kind),* },
        )*}

        impl EventKind {
            /// Its name in JSON, such as `pool_changed`.
            pub fn name(&self) -> &'static str {
                match self {
                    $(Self::$variant { .. } => $name,)*
                }
            }

            /// The mask of this kind alone.
            #[inline]
            pub fn mask(&self) -> EventMask {
                match self {
                    $(Self::$variant { .. } => EventMask::$mask,)*
                }
            }
        }

        enum Bit {
            $($variant,)*
        }

        impl EventMask {
            $($(#[$doc])* pub const $mask: Self = Self(1 << Bit::$variant as u32);)*

            /// The kind with this name in JSON.
            pub fn named(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$mask),)*
                    _ => None,
                }
            }
        }
    };
}

events! {
    /// The actor joined a fight against the target.
    FightStarted FIGHT_STARTED "fight_started" {}
    /// The actor stopped fighting; the target was its last opponent.
    FightEnded FIGHT_ENDED "fight_ended" {}
    /// A round began.
    Round ROUND "round" {
        /// From 1, since the zone was last at peace.
        number: u64
    }
    /// The actor's turn began.
    Turn TURN "turn" {}
    /// The actor rolled a check.
    Check CHECK "check" {
        /// Its name, unless it was written in place.
        check: Option<Name>,
        /// Its `label`, else its name.
        label: Name,
        /// What the dice gave, before any bonus.
        dice: f64,
        /// The kept dice of the first dice term.
        #[cfg_attr(feature = "schema", schemars(with = "Vec<i32>"))]
        faces: Faces,
        /// With the bonus and any reaction.
        total: f64,
        /// What the total was set against.
        dc: f64,
        /// Whether the DC came from a `vs`, rather than being 0 for want of one.
        opposed: bool,
        /// The label of the band that it fell in.
        band: Name,
        /// Whether that band is a success.
        success: bool,
        /// How much of it the roller may be shown.
        visibility: Visibility
    }
    /// The actor swung at the target.
    Swing SWING "swing" {
        /// How it ended.
        outcome: Outcome,
        /// The attack's `name`.
        attack: Option<Name>,
        /// The wielded item that it was made with.
        item: Option<Name>,
        /// The label of the avoidance band that negated or reduced it.
        defence: Option<Name>
    }
    /// The actor reacted at a checkpoint: by a reaction that is not passive, or by a script that did something.
    Reaction REACTION "reaction" {
        /// When it ran.
        checkpoint: Checkpoint,
        /// The definition that holds the reaction, such as `affect_defs.shield`.
        definition: Name,
        /// The reaction's `name`.
        #[serde(skip_serializing_if = "Option::is_none")]
        name: Option<Name>,
        /// Whether it cancelled the blow or the cast.
        cancelled: bool,
        /// Whether it had the dice rolled again, whichever were kept.
        rerolled: bool,
        /// Whom it sent the blow on to.
        #[cfg_attr(feature = "schema", schemars(with = "Option<String>"))]
        redirected_to: Option<Party>
    }
    /// The actor, a player, may react. The zone waits for an `answer`.
    Question QUESTION "question" {
        /// What there is to go by.
        #[serde(flatten)]
        asked: Box<Question>
    }
    /// A blow counted, even for 0. One in several parts is told once for each type.
    Damage DAMAGE "damage" {
        /// Its damage type.
        #[serde(rename = "type")]
        damage_type: Option<Name>,
        /// The pool that it was aimed at.
        pool: Name,
        /// The ability whose ops dealt it.
        ability: Option<Name>,
        /// The affect whose hook or handler dealt it.
        affect: Option<Name>,
        /// Its size before mitigation.
        raw: f64,
        /// All that mitigation took but soak; negative for a weakness.
        resisted: f64,
        /// What soak took.
        soaked: f64,
        /// What wards and absorb pools took.
        absorbed: i64,
        /// What came off the pool.
        applied: i64,
        /// What the pool had no points left for.
        overflow: i64
    }
    /// The value or the maximum of one of the target's pools changed.
    PoolChanged POOL_CHANGED "pool_changed" {
        /// Which pool.
        pool: Name,
        /// Its value before.
        from: i64,
        /// Its value now.
        to: i64,
        /// Its maximum now.
        max: i64
    }
    /// A blow lowered one of the target's pools, and all that it caused is over.
    Hurt HURT "hurt" {
        /// Which pool.
        pool: Name,
        /// How far it fell.
        amount: i64
    }
    /// A heal raised one of the target's pools.
    Healed HEALED "healed" {
        /// Which pool.
        pool: Name,
        /// How far it rose.
        amount: i64
    }
    /// One of the target's pools was left empty.
    Depleted DEPLETED "depleted" {
        /// Which pool.
        pool: Name
    }
    /// The target is held at 0.
    Downed DOWNED "downed" {}
    /// The target died.
    Died DIED "died" {}
    /// The target left a corpse.
    Corpse CORPSE "corpse" {}
    /// The actor took items from the target's corpse.
    Loot LOOT "loot" {
        /// Which item.
        item: Name,
        /// How many.
        count: u64
    }
    /// The actor handed items to the target.
    Transferred TRANSFERRED "transferred" {
        /// Which item.
        item: Name,
        /// How many.
        count: u64
    }
    /// A player came back to life.
    Respawned RESPAWNED "respawned" {
        /// The room that it lay in.
        from: Name,
        /// Where, as the event's own `room` says too.
        #[serde(skip)]
        room: Name
    }
    /// The actor summoned the target.
    Summoned SUMMONED "summoned" {
        /// What the target is.
        creature: Name
    }
    /// The target left the zone unasked: a corpse decayed or a summon ended.
    Vanished VANISHED "vanished" {}
    /// An affect was put on the target, or applied again.
    AffectApplied AFFECT_APPLIED "affect_applied" {
        /// Which affect.
        affect: Name,
        /// The stacks that it now has.
        stacks: u32,
        /// The magnitude that it now has.
        magnitude: f64,
        /// The time that it has left, if time ends it.
        duration: Option<u64>
    }
    /// An affect on the target ended or was removed.
    AffectExpired AFFECT_EXPIRED "affect_expired" {
        /// Which affect.
        affect: Name,
        /// Whether it was a ward with nothing left.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        used_up: bool
    }
    /// The target now holds an affect from an aura or a field of the actor's, maybe in place of another's.
    AuraEntered AURA_ENTERED "aura_entered" {
        /// What it holds.
        affect: Name
    }
    /// No aura or field gives the target an affect any more. The dead lose theirs untold.
    AuraLeft AURA_LEFT "aura_left" {
        /// What it held.
        affect: Name
    }
    /// The actor laid a field.
    FieldLaid FIELD_LAID "field_laid" {
        /// What it gives.
        affect: Name,
        /// Its centre, if it has coordinates.
        at: Option<[f64; 2]>,
        /// How far it reaches, unless that is the whole room.
        radius: Option<f64>,
        /// How long it lasts, if time ends it.
        duration: Option<u64>
    }
    /// A field of the actor's ran out or was replaced. An entity has one field of an affect at most.
    FieldEnded FIELD_ENDED "field_ended" {
        /// What it gave.
        affect: Name,
        /// Its centre, if it had coordinates.
        at: Option<[f64; 2]>
    }
    /// The actor began an action.
    ActionBegan ACTION_BEGAN "action_began" {
        /// A timed swing has none.
        ability: Option<Name>,
        /// The `sequence_id` of the actor's action state.
        sequence: u32,
        /// Which animation it plays.
        kind: ActionKind,
        /// Its wind-up, or how long it is channelled.
        duration: u64,
        /// From 1 to 8, if it is aimed in a direction.
        direction: Option<u8>,
        /// The point, if it is aimed at one.
        at: Option<[f64; 2]>,
        /// Whether it is the channel that follows the ability's commit.
        channel: bool
    }
    /// The action takes effect, or a channel has run to its end.
    ActionCommitted ACTION_COMMITTED "action_committed" {
        /// A timed swing has none.
        ability: Option<Name>,
        /// As when it began.
        sequence: u32,
        /// As when it began.
        direction: Option<u8>,
        /// As when it began.
        at: Option<[f64; 2]>,
        /// As when it began.
        channel: bool
    }
    /// The action ended with no effect, or a channel was cut short.
    ActionCancelled ACTION_CANCELLED "action_cancelled" {
        /// A timed swing has none.
        ability: Option<Name>,
        /// As when it began.
        sequence: u32,
        /// Why.
        #[cfg_attr(feature = "schema", schemars(with = "String"))]
        reason: Cancellation
    }
    /// The engine should end any run or path of the actor's.
    StopMovement STOP_MOVEMENT "stop_movement" {}
    /// One of the target's cooldowns was set.
    Cooldown COOLDOWN "cooldown" {
        /// The ability, if it is one's own cooldown.
        ability: Option<Name>,
        /// The group, if it is a shared one.
        group: Option<Name>,
        /// How long it lasts from now.
        duration: u64
    }
    /// The target spent a use of an ability, or an op set its uses. Their coming back is not told.
    Uses USES "uses" {
        /// Which ability.
        ability: Name,
        /// How many it now has.
        left: u64,
        /// The most that it can have.
        max: u64,
        /// The time until it has one more, if one is coming.
        next: Option<u64>
    }
    /// The target must recover before it acts again.
    Lag LAG "lag" {
        /// For how long.
        duration: u64
    }
    /// An entity changed room or coordinates.
    Moved MOVED "moved" {
        /// The room that it was in.
        from: Name,
        /// The room that it is in, which may be the same, as the event's own `room` says too.
        #[serde(skip)]
        room: Name,
        /// Its coordinates, if it has any.
        at: Option<[f64; 2]>
    }
    /// Text from an `act` or `send` op. Unless it is for the room, it is for the target.
    Message MESSAGE "message" {
        /// With the creatures' names filled in. It is empty if an `act` has only a `message`.
        text: String,
        /// Whom it is for.
        to: Audience,
        /// The text as it was written, if it has `$n` or `$N`.
        #[serde(skip_serializing_if = "Option::is_none")]
        template: Option<Name>,
        /// Who `$N` is, when it is for the actor and so has the actor for its target.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "schema", schemars(with = "Option<String>"))]
        about: Option<Box<Party>>,
        /// The pack's message that an `act` names.
        #[serde(skip_serializing_if = "Option::is_none")]
        message: Option<Name>,
        /// The numbers that it gives that message, by name.
        #[serde(serialize_with = "as_map", skip_serializing_if = "Vec::is_empty")]
        #[cfg_attr(feature = "schema", schemars(with = "std::collections::BTreeMap<String, f64>"))]
        values: Vec<(Name, f64)>
    }
    /// An `emit` op.
    Custom CUSTOM "custom" {
        /// What the pack calls it.
        name: Name,
        /// Its numbers, by name.
        #[serde(serialize_with = "as_map")]
        #[cfg_attr(feature = "schema", schemars(with = "std::collections::BTreeMap<String, f64>"))]
        values: Vec<(Name, f64)>
    }
    /// A script printed.
    Log LOG "log" {
        /// What it printed.
        text: String
    }
    /// A rule went wrong, and play went on.
    Fault FAULT "fault" {
        /// A sentence for the pack's author.
        message: String,
        /// The source file, unless the pack was stripped.
        file: Option<Name>,
        /// The line in it, from 1.
        line: Option<u32>
    }
}

impl EventMask {
    /// Whether this kind takes place where the actor is, when the target is somewhere else.
    #[inline(always)]
    pub(crate) fn is_at_the_actor(self) -> bool {
        const AT_THE_ACTOR: EventMask = EventMask::FIGHT_ENDED
            .with(EventMask::TURN)
            .with(EventMask::CHECK)
            .with(EventMask::REACTION)
            .with(EventMask::QUESTION)
            .with(EventMask::ACTION_BEGAN)
            .with(EventMask::ACTION_COMMITTED)
            .with(EventMask::ACTION_CANCELLED);
        self.intersects(AT_THE_ACTOR)
    }
}

fn as_map<S: Serializer>(values: &[(Name, f64)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(values.iter().map(|(name, value)| (name, value)))
}
