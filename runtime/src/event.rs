//! What a zone tells its engine.

use std::ops::{BitOr, Deref, Sub};

use serde::{Serialize, Serializer};
use smallvec::SmallVec;

use crate::{ActionKind, Cancellation, Name, Party};

/// One thing that happened. In JSON it is one flat object: `{"pulse": 10, "event": "died", ...}`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Event {
    /// The zone's clock.
    pub pulse: u64,
    /// Who acts: the roller of a check, the source of a blow or an affect, the killer.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<String>"))]
    pub actor: Option<Party>,
    /// Whom it happens to.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<String>"))]
    pub target: Option<Party>,
    /// What happened.
    #[serde(flatten)]
    pub kind: EventKind,
}

/// The kinds of event that a zone keeps. What is kept never changes what happens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EventMask(u64);

macro_rules! events {
    ($(
        $(#[$doc:meta])*
        $variant:ident $mask:ident $name:literal { $($(#[$attribute:meta])* $field:ident: $kind:ty),* }
    )*) => {
        /// What an [`Event`] tells. Definitions go by name, and times are in pulses.
        #[derive(Clone, Debug, PartialEq, Serialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(tag = "event")]
        #[non_exhaustive]
        #[allow(missing_docs)]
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
        label: Name,
        /// What the dice gave, before any bonus.
        dice: f64,
        /// The kept dice of the first dice term.
        #[cfg_attr(feature = "schema", schemars(with = "Vec<i32>"))]
        faces: Faces,
        total: f64,
        dc: f64,
        /// Whether the DC came from a `vs`, rather than being 0 for want of one.
        opposed: bool,
        band: Name,
        success: bool,
        /// How much of it the roller may be shown.
        visibility: Visibility
    }
    /// The actor swung at the target.
    Swing SWING "swing" {
        outcome: Outcome,
        /// The attack's `name`.
        attack: Option<Name>,
        /// The wielded item that it was made with.
        item: Option<Name>,
        /// The label of the avoidance band that negated or reduced it.
        defence: Option<Name>
    }
    /// A script of the actor's changed, spent or asked for something at a checkpoint.
    Reaction REACTION "reaction" {
        checkpoint: &'static str,
        /// The definition that holds the script, such as `affect_defs.shield`.
        definition: Name
    }
    /// A blow counted, even for 0.
    Damage DAMAGE "damage" {
        #[serde(rename = "type")]
        damage_type: Option<Name>,
        pool: Name,
        /// The ability whose ops dealt it.
        ability: Option<Name>,
        /// The affect whose hook or handler dealt it.
        affect: Option<Name>,
        raw: f64,
        /// All that mitigation took but soak; negative for a weakness.
        resisted: f64,
        soaked: f64,
        absorbed: i64,
        /// What came off the pool.
        applied: i64,
        /// What the pool had no points left for.
        overflow: i64
    }
    /// The value or the maximum of one of the target's pools changed.
    PoolChanged POOL_CHANGED "pool_changed" { pool: Name, from: i64, to: i64, max: i64 }
    /// A blow lowered one of the target's pools, and all that it caused is over.
    Hurt HURT "hurt" { pool: Name, amount: i64 }
    /// A heal raised one of the target's pools.
    Healed HEALED "healed" { pool: Name, amount: i64 }
    /// One of the target's pools was left empty.
    Depleted DEPLETED "depleted" { pool: Name }
    /// The target is held at 0.
    Downed DOWNED "downed" {}
    /// The target died.
    Died DIED "died" {}
    /// The target left a corpse.
    Corpse CORPSE "corpse" {}
    /// The actor took items from the target's corpse.
    Loot LOOT "loot" { item: Name, count: u64 }
    /// A player came back to life.
    Respawned RESPAWNED "respawned" { room: Name }
    /// The actor summoned the target.
    Summoned SUMMONED "summoned" { creature: Name }
    /// The target left the zone unasked: a corpse decayed or a summon ended.
    Vanished VANISHED "vanished" {}
    /// An affect was put on the target, or applied again.
    AffectApplied AFFECT_APPLIED "affect_applied" {
        affect: Name,
        stacks: u32,
        magnitude: f64,
        /// Absent if no time ends it.
        duration: Option<u64>
    }
    /// An affect on the target ended or was removed.
    AffectExpired AFFECT_EXPIRED "affect_expired" { affect: Name }
    /// The actor began an ability or, with no `ability`, a timed swing.
    ActionBegan ACTION_BEGAN "action_began" {
        ability: Option<Name>,
        sequence: u32,
        kind: ActionKind,
        duration: u64,
        direction: Option<u8>
    }
    /// The action takes effect.
    ActionCommitted ACTION_COMMITTED "action_committed" {
        ability: Option<Name>,
        sequence: u32,
        direction: Option<u8>
    }
    /// The action ended with no effect.
    ActionCancelled ACTION_CANCELLED "action_cancelled" {
        ability: Option<Name>,
        sequence: u32,
        #[cfg_attr(feature = "schema", schemars(with = "String"))]
        reason: Cancellation
    }
    /// The engine should end any run or path of the actor's.
    StopMovement STOP_MOVEMENT "stop_movement" {}
    /// The cooldown of an ability, or of a shared group, was set.
    Cooldown COOLDOWN "cooldown" { ability: Option<Name>, group: Option<Name>, duration: u64 }
    /// The target must recover before it acts again.
    Lag LAG "lag" { duration: u64 }
    /// An entity changed room or coordinates.
    Moved MOVED "moved" { from: Name, room: Name, at: Option<[f64; 2]> }
    /// Text from an `act` or `send` op. Unless it is for the room, it is for the target.
    Message MESSAGE "message" { text: String, to: Audience }
    /// An `emit` op.
    Custom CUSTOM "custom" {
        name: Name,
        #[serde(serialize_with = "as_map")]
        #[cfg_attr(feature = "schema", schemars(with = "std::collections::BTreeMap<String, f64>"))]
        values: Vec<(Name, f64)>
    }
    /// A script printed.
    Log LOG "log" { text: String }
    /// A rule went wrong, and play went on. A stripped pack has no positions.
    Fault FAULT "fault" { message: String, file: Option<Name>, line: Option<u32> }
}

fn as_map<S: Serializer>(values: &[(Name, f64)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(values.iter().map(|(name, value)| (name, value)))
}

impl EventMask {
    /// No event.
    pub const NONE: Self = Self(0);
    /// Every event, those of later releases too.
    pub const ALL: Self = Self(u64::MAX);

    pub(crate) const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether any kind is in both.
    #[inline]
    pub fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for EventMask {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.with(other)
    }
}

impl Sub for EventMask {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// The faces of a roll, in the order they were drawn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Faces(pub(crate) SmallVec<[i32; 8]>);

impl Deref for Faces {
    type Target = [i32];

    fn deref(&self) -> &[i32] {
        &self.0
    }
}

/// How a swing ended. One that a block only reduced is still a hit or a critical.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Outcome {
    Miss,
    Avoided,
    Hit,
    Crit,
}

/// How much of a check its roller may be shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Visibility {
    /// Nothing.
    Hide,
    /// The result.
    Summary,
    /// The numbers too.
    Show,
}

/// Whom a message is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Audience {
    Actor,
    Victim,
    Room,
}
