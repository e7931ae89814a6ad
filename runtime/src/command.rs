//! What an engine tells a zone.
//!
//! Each command is a struct: `new` takes what it needs, and a method sets each optional key.
//! In JSON a command is `{"attack": {"actor": "hero", "target": "orc"}}`, `{"advance": "16ms"}`,
//! or a bare `"next_turn"`.
//!
//! ```
//! use fracas_runtime::command::{Attack, Spawn};
//!
//! let spawn = Spawn::new("hero", "knight").player(true).at([3.0, 4.0]);
//! let attack = Attack::new("hero", "orc");
//! # assert_eq!(spawn.player, Some(true));
//! # assert_eq!(attack.target, "orc".into());
//! ```

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Name, Time, Who};

macro_rules! commands {
    ($(
        $(#[$doc:meta])*
        $command:ident($($(#[$attribute:meta])* $key:ident: $kind:ty),*)
        { $($(#[$option_attribute:meta])* $option:ident: $option_kind:ty),* }
    )*) => {
        /// A command is carried out, or refused with no change.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(rename_all = "snake_case")]
        #[non_exhaustive]
        pub enum Command {
            $($(#[$doc])* $command($command),)*
            /// Runs the clock. What is left of a pulse carries over to the next `advance`.
            Advance(Time),
            /// Under manual turns, ends the open turn and begins the next.
            NextTurn,
            /// Under manual turns, has the fighter whose turn it is use a tactic or swing.
            Auto,
        }

        $(
            $(#[$doc])*
            #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
            #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
            #[serde(deny_unknown_fields)]
            #[non_exhaustive]
            #[allow(missing_docs)]
            pub struct $command {
                $($(#[$attribute])* pub $key: $kind,)*
                $(
                    $(#[$option_attribute])*
                    #[serde(default, skip_serializing_if = "Option::is_none")]
                    pub $option: Option<$option_kind>,
                )*
            }

            impl $command {
                /// The command with no optional key.
                pub fn new($($key: impl Into<$kind>),*) -> Self {
                    Self { $($key: $key.into(),)* $($option: None,)* }
                }

                $(
                    #[doc = concat!("Sets [`", stringify!($option), "`](field@Self::", stringify!($option), ").")]
                    #[must_use]
                    pub fn $option(mut self, value: impl Into<$option_kind>) -> Self {
                        self.$option = Some(value.into());
                        self
                    }
                )*
            }

            impl From<$command> for Command {
                fn from(command: $command) -> Self {
                    Self::$command(command)
                }
            }
        )*
    };
}

commands! {
    /// Brings a creature into the zone.
    Spawn(
        /// What commands and events call it.
        #[serde(rename = "as")]
        name: Name,
        creature: Name
    ) {
        player: bool,
        /// What outlasts a logout: it orders players and owns loot. The default is the name.
        id: Name,
        /// The default is `players` or `mobs`.
        team: Name,
        /// Bases to replace.
        attributes: BTreeMap<Name, f64>,
        /// The default is the pack's start room.
        room: Name,
        at: [f64; 2]
    }
    /// Takes an entity out of the zone, alive or dead.
    Despawn(actor: Who) {}
    /// Brings back a dead player.
    Respawn(actor: Who) {}
    /// Leaves a fight.
    Disengage(actor: Who) {}
    /// Ends the pending action, if there is one.
    Cancel(actor: Who) {}
    /// Starts fighting, or changes target.
    Attack(actor: Who, target: Who) {}
    /// One swing now, with no fight and no timer.
    Swing(actor: Who, target: Who) {}
    /// An ability's effect now, with no preflight and no cost.
    Resolve(actor: Who, ability: Name) { target: Who }
    /// Begins an ability.
    Use(actor: Who, ability: Name) {
        target: Who,
        /// From 1 to 8.
        direction: u8
    }
    /// Rolls a named check.
    Check(actor: Who, check: Name) { target: Who }
    /// Sends one blow down the damage funnel.
    Damage(target: Who, amount: f64) {
        /// A trap has none.
        actor: Who,
        #[serde(rename = "type")]
        damage_type: Name,
        resource: Name
    }
    /// Sets bases, then pools, past every gate.
    Write(actor: Who) { pools: BTreeMap<Name, f64>, attributes: BTreeMap<Name, f64> }
    /// Applies an affect.
    Affect(target: Who, affect: Name) {
        /// Its source.
        actor: Who,
        duration: Time,
        magnitude: f64
    }
    /// Removes every applied instance of an affect.
    RemoveAffect(target: Who, affect: Name) {}
    /// Walks within a room or to another.
    Move(actor: Who) { room: Name, at: [f64; 2] }
    /// Leaves a fight and moves, giving foes their parting blows.
    Flee(actor: Who) { room: Name, at: [f64; 2] }
    /// Is moved by force.
    Teleport(actor: Who) { room: Name, at: [f64; 2] }
    /// Adds items to what the actor carries.
    Give(actor: Who, item: Name) { count: u32 }
    /// Removes items from what the actor carries or wears.
    Take(actor: Who, item: Name) { count: u32 }
    /// Puts on a carried item, taking off what was in its slot.
    Equip(actor: Who, item: Name) {
        /// Ignored: a slot holds one item.
        count: u32
    }
    /// Takes off a worn item.
    Unequip(actor: Who, item: Name) {
        /// Ignored: a slot holds one item.
        count: u32
    }
    /// Lets the actor use an ability.
    Grant(actor: Who, ability: Name) {}
    /// Takes away an ability that was granted or that the creature lists.
    Revoke(actor: Who, ability: Name) {}
    /// Takes the actor's share of a corpse.
    Loot(actor: Who, corpse: Who) {}
    /// Changes an entity's settings.
    Set(actor: Who) { pvp: bool, show_rolls: bool, team: Name, respawn_room: Name }
    /// Changes a room's settings.
    SetRoom(room: Name) { safe: bool, prevents: Vec<Name> }
}

impl From<&Command> for Command {
    fn from(command: &Command) -> Self {
        command.clone()
    }
}
