//! What can be typed. Parsing, completion and `help` all read this one table.

use Kind::*;
use Need::*;

use crate::{Failure, Outcome};

pub struct Verb {
    /// For an engine's command, the name that it has in JSON.
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub slots: &'static [Slot],
    pub about: &'static str,
}

#[derive(Clone, Copy)]
pub struct Slot {
    pub key: &'static str,
    pub kind: Kind,
    pub need: Need,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    Required,
    Optional,
    /// Only as `key=value`.
    Keyed,
    /// Any number of `name=number`, gathered under the slot's key.
    Gathered,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Entity,
    /// An entity, or `nobody`.
    Shooter,
    /// Entities with commas between them, or none.
    Entities,
    Fact,
    /// A section's key, and what it holds.
    Def(&'static str, &'static str),
    /// An attribute or a pool.
    Stat,
    /// One of any item's `values`.
    ItemValue,
    Topic,
    NewName,
    Room,
    Text,
    Tags,
    Amount,
    Whole,
    Time,
    Point,
    Switch,
    /// Any number of faces, and of `yes` or `no`.
    Rolls,
}

pub const ATTRIBUTES: Kind = Def("attribute_defs", "attribute");
pub const POOLS: Kind = Def("pool_defs", "pool");

const fn slot(need: Need, key: &'static str, kind: Kind) -> Slot {
    Slot { key, kind, need }
}

const ACTOR: Slot = slot(Required, "actor", Entity);
const TARGET: Slot = slot(Required, "target", Entity);
const AIM: Slot = slot(Optional, "target", Entity);
const SOURCE: Slot = slot(Keyed, "actor", Entity);
const ABILITY: Slot = slot(Required, "ability", Def("ability_defs", "ability"));
const AFFECT: Slot = slot(Required, "affect", Def("affect_defs", "affect"));
const ITEM: Slot = slot(Required, "item", Def("item_defs", "item"));
const COUNT: Slot = slot(Optional, "count", Whole);
const ID: Slot = slot(Keyed, "id", Whole);
const VALUES: Slot = slot(Gathered, "values", ItemValue);
const AT: Slot = slot(Optional, "at", Point);
const BASES: Slot = slot(Gathered, "attributes", ATTRIBUTES);
const FACTS: Slot = slot(Gathered, "facts", Fact);
const TARGETS: Slot = slot(Keyed, "targets", Entities);
const JOURNEY: &[Slot] = &[ACTOR, slot(Optional, "room", Room), AT];

const SPAWN: &[Slot] = &[
    slot(Required, "creature", Def("creature_defs", "creature")),
    slot(Optional, "as", NewName),
    AT,
    slot(Keyed, "player", Switch),
    slot(Keyed, "team", Text),
    slot(Keyed, "room", Room),
    slot(Keyed, "id", Text),
    BASES,
];
const SET: &[Slot] = &[
    ACTOR,
    slot(Keyed, "team", Text),
    slot(Keyed, "pvp", Switch),
    slot(Keyed, "show_rolls", Switch),
    slot(Keyed, "respawn_room", Room),
    slot(Keyed, "data", Text),
];
const SET_ROOM: &[Slot] =
    &[slot(Required, "room", Room), slot(Keyed, "safe", Switch), slot(Keyed, "prevents", Tags)];
const USE: &[Slot] =
    &[ACTOR, ABILITY, AIM, slot(Optional, "direction", Whole), AT, ID, TARGETS, FACTS];
const RESOLVE: &[Slot] = &[slot(Required, "actor", Shooter), ABILITY, AIM, AT, ID, TARGETS, FACTS];
const CHECK: &[Slot] = &[ACTOR, slot(Required, "check", Def("check_defs", "check")), AIM, FACTS];
const DAMAGE: &[Slot] = &[
    TARGET,
    slot(Required, "amount", Amount),
    slot(Optional, "type", Def("damage_type_defs", "damage type")),
    SOURCE,
    slot(Keyed, "resource", POOLS),
];
const APPLY: &[Slot] =
    &[TARGET, AFFECT, slot(Optional, "duration", Time), SOURCE, slot(Keyed, "magnitude", Amount)];
const WRITE: &[Slot] = &[ACTOR, slot(Gathered, "pools", POOLS), BASES];
const SAVE: &[Slot] = &[
    slot(Optional, "file", Text),
    slot(Optional, "title", Text),
    slot(Keyed, "overwrite", Switch),
];

const fn verb(name: &'static str, slots: &'static [Slot], about: &'static str) -> Verb {
    Verb { name, aliases: &[], slots, about }
}

impl Verb {
    const fn or(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }
}

#[rustfmt::skip]
pub const GROUPS: &[(&str, &[Verb])] = &[
    ("Cast", &[
        verb("spawn", SPAWN, "bring a creature in"),
        verb("despawn", &[ACTOR], "take an entity out"),
        verb("respawn", &[ACTOR], "bring back a dead player"),
        verb("set", SET, "change an entity's settings"),
        verb("write", WRITE, "set pools and bases, past every gate"),
        verb("grant", &[ACTOR, ABILITY], "let it use an ability"),
        verb("revoke", &[ACTOR, ABILITY], "take an ability away"),
    ]),
    ("Fighting", &[
        verb("attack", &[ACTOR, TARGET, FACTS], "start fighting, or change target"),
        verb("use", USE, "begin an ability").or(&["cast"]),
        verb("cancel", &[ACTOR], "end the pending action"),
        verb("answer", &[slot(Required, "yes", Switch)], "whether a player reacts; or just `yes` or `no`"),
        verb("disengage", &[ACTOR], "leave a fight"),
        verb("swing", &[ACTOR, TARGET, FACTS], "one swing now, with no fight"),
        verb("resolve", RESOLVE, "an ability's effect now, at no cost"),
        verb("check", CHECK, "roll a named check"),
        verb("damage", DAMAGE, "deal one blow"),
        verb("affect", APPLY, "apply an affect"),
        verb("remove_affect", &[TARGET, AFFECT], "remove an affect"),
        verb("rolls", &[slot(Optional, "roll", Rolls)], "choose the next draws: 17 4 yes"),
        verb("reseed", &[slot(Required, "seed", Whole)], "start the dice again from a seed"),
    ]),
    ("Places", &[
        verb("move", JOURNEY, "walk"),
        verb("flee", JOURNEY, "leave a fight and move"),
        verb("teleport", JOURNEY, "move by force"),
        verb("set_room", SET_ROOM, "change a room's settings"),
    ]),
    ("Items", &[
        verb("give", &[ACTOR, ITEM, COUNT, VALUES], "add to what it carries"),
        verb("take", &[ACTOR, ITEM, COUNT, ID], "take items away"),
        verb("transfer", &[ACTOR, TARGET, ITEM, COUNT, ID], "hand items to another"),
        verb("equip", &[ACTOR, ITEM, ID], "put on a carried item"),
        verb("unequip", &[ACTOR, ITEM, ID], "take off a worn item"),
        verb("loot", &[ACTOR, slot(Required, "corpse", Entity)], "take its share of a corpse"),
    ]),
    ("Time", &[
        verb("step", &[slot(Optional, "time", Time)], "go to the next thing that happens"),
        verb("advance", &[slot(Required, "time", Time)], "run the clock: 4, 1.5s, 2 rounds").or(&["wait"]),
        verb("run", &[slot(Optional, "time", Time)], "play until the fighting is over"),
        verb("next_turn", &[], "under manual turns, open the next turn").or(&["turn"]),
        verb("auto", &[], "let tactics take the open turn"),
    ]),
    ("Looking", &[
        verb("status", &[], "everyone's bars"),
        verb("look", &[slot(Optional, "entity", Entity)], "all about one entity"),
        verb("explain", &[slot(Required, "entity", Entity), slot(Required, "stat", Stat)], "where a number comes from"),
        verb("describe", USE, "an ability's costs, times and ranges"),
        verb("show_rolls", &[slot(Optional, "on", Switch)], "tell every roll, or stop telling"),
    ]),
    ("Session", &[
        verb("undo", &[], "take back the last line"),
        verb("again", &[slot(Optional, "seed", Whole)], "replay every line under the present rules"),
        verb("reset", &[slot(Optional, "seed", Whole)], "start over with nobody"),
        verb("reload", &[], "read the pack again now"),
        verb("try_reload", &[slot(Required, "pack", Text)], "what a reload to another pack would change"),
        verb("save", SAVE, "write what was played as a scenario"),
        verb("help", &[slot(Optional, "command", Topic)], "this list, or one command's keys").or(&["?"]),
        verb("quit", &[], "leave, as Ctrl-D does").or(&["exit"]),
    ]),
];

fn all() -> impl Iterator<Item = &'static Verb> {
    GROUPS.iter().flat_map(|(_, verbs)| *verbs)
}

pub fn spellings() -> impl Iterator<Item = &'static str> {
    all().flat_map(|verb| verb.aliases.iter().copied().chain([verb.name]))
}

pub fn find(word: &str) -> Outcome<&'static Verb> {
    let typed = word.to_lowercase();
    let found = all().find(|verb| verb.name == typed || verb.aliases.contains(&typed.as_str()));
    found.ok_or_else(|| match Failure::unknown("command", word, spellings()) {
        Failure::Usage(text) if !text.ends_with('?') => {
            Failure::Usage(text + "; `help` lists them")
        }
        with_a_guess => with_a_guess,
    })
}

impl Slot {
    pub fn is_positional(&self) -> bool {
        matches!(self.need, Required | Optional)
    }
}
