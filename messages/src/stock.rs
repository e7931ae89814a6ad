//! The messages that the narrator asks for, and what it gives each.

use std::sync::LazyLock;

use crate::{Entry, read};

pub const ENGLISH: &str = include_str!("en.ftl");
/// The file that places in it have.
pub const FILE: u32 = u32::MAX;

pub fn entries() -> &'static [Entry] {
    static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| read(FILE, ENGLISH).0);
    &ENTRIES
}

#[derive(Clone, Copy, Debug)]
pub struct Message {
    pub id: &'static str,
    variables: &'static str,
    pub about: &'static str,
    /// It tells an event, and so has the [`PARTIES`] too.
    pub is_sentence: bool,
}

pub const PARTIES: [&str; 2] = ["actor", "target"];
/// The forms that every name has, with no message to give them.
pub const FIXED_FORMS: [&str; 2] = ["person", "key"];
/// What a message that gives a form is given.
pub const OF_A_FORM: [&str; 4] = ["text", "bare", "article", "initial"];

impl Message {
    /// Besides the parties.
    pub fn own_variables(self) -> impl Iterator<Item = &'static str> + Clone {
        self.variables.split_whitespace()
    }

    pub fn variables(self) -> impl Iterator<Item = &'static str> + Clone {
        PARTIES.into_iter().filter(move |_| self.is_sentence).chain(self.own_variables())
    }
}

pub fn messages() -> impl Iterator<Item = Message> + Clone {
    let group = |rows: &'static [Row], is_sentence| {
        rows.iter().map(move |&(id, variables, about)| Message {
            id,
            variables,
            about,
            is_sentence,
        })
    };
    group(SENTENCES, true).chain(group(PHRASES, false))
}

pub fn message(id: &str) -> Option<Message> {
    messages().find(|message| message.id == id)
}

/// The variables that are names, and so have forms.
pub const NAMES: &[&str] = &[
    "ability",
    "actor",
    "affect",
    "attack",
    "band",
    "cause",
    "check",
    "damage_type",
    "defence",
    "from",
    "item",
    "name",
    "owner",
    "pool",
    "reaction",
    "room",
    "target",
    "victim",
];

type Row = (&'static str, &'static str, &'static str);

#[rustfmt::skip]
const SENTENCES: &[Row] = &[
    ("round", "number", "a round begins"),
    ("turn", "", "a turn begins, under manual turns"),
    ("fight_started", "", "the actor attacks"),
    ("fight_ended", "", "told only to the actor"),
    ("check", "check band dice faces sign bonus total dc", "a roll with its numbers. `$sign` is `plus`, `minus` or `none`"),
    ("check_summary", "check band", "a roll without them"),
    ("swing_missed", "attack subject", "a miss"),
    ("swing_avoided", "attack subject defence", "a dodge, a parry or the like"),
    ("swing_struck", "attack subject outcome notes", "a hit whose damage waits for a reaction"),
    ("swing_hit", "attack subject outcome harm amount share damage_type notes", "a hit, with its damage"),
    ("damage", "cause harm amount share damage_type notes", "any other blow. `$cause` is its affect, its ability or its actor"),
    ("question", "reaction amount total dc", "the actor is asked whether it reacts. Only it gets `$total` and `$dc`, and only of a roll that it may be shown"),
    ("reaction", "reaction", "the actor reacts"),
    ("reaction_guards", "reaction", "it takes a blow on itself"),
    ("reaction_passes", "reaction victim", "it sends a blow on"),
    ("reaction_stops", "reaction", "it cancels a blow"),
    ("reaction_rerolls", "reaction", "it has dice rolled again"),
    ("healed", "pool amount notes", "the target regains points"),
    ("healed_by", "pool amount notes", "another restores them"),
    ("pool_changed", "pool value max before", "only with rolls"),
    ("depleted", "pool", "a pool that is not vital is empty"),
    ("downed", "", "the target is held at 0"),
    ("died", "", "the target dies, by nobody else's hand"),
    ("killed", "", "the actor kills it"),
    ("loot", "item count", "the actor takes from the target's corpse"),
    ("transferred", "item count", "the actor gives to the target"),
    ("respawned", "room", "the target comes back"),
    ("summoned", "", "the actor summons the target"),
    ("vanished", "", "a corpse decays, or a summon ends"),
    ("affect_applied", "affect stacks notes", "the target gains an affect"),
    ("affect_expired", "affect", "it loses one, or leaves an aura"),
    ("ward_spent", "affect", "a ward ends with nothing left"),
    ("aura_entered", "affect owner", "it gains one from an aura or a field"),
    ("field_laid", "affect x y notes", "the actor lays a field"),
    ("field_ended", "affect", "the field ends"),
    ("action_began", "ability aim direction x y time", "a wind-up begins. A timed swing has no `$ability`"),
    ("action_committed", "ability aim direction x y", "an ability is used"),
    ("action_cancelled", "ability reason why", "an action ends with no effect. `$why` is a refusal in English"),
    ("channel_began", "ability aim direction x y time", "a channel begins"),
    ("channel_ended", "ability", "it runs to its end"),
    ("cooldown", "ability time", "only with rolls. `$ability` may be a group"),
    ("uses", "ability value max", "only with rolls"),
    ("lag", "time", "only with rolls"),
    ("moved", "from room seen", "the target changes room. `$seen` is `leaving` or `arriving` to others who hear one room, else `both`"),
    ("moved_within", "x y", "only with rolls"),
    ("told", "text", "for the author: a message that is for one entity"),
    ("custom", "text notes", "for the author: an `emit`"),
    ("log", "text", "for the author: a script prints"),
    ("fault", "text notes", "for the author: a rule goes wrong"),
];

#[rustfmt::skip]
const PHRASES: &[Row] = &[
    ("you", "", "the viewer's name, with its forms"),
    ("nobody", "", "the name of a party that is missing"),
    ("numbered", "name number", "the name of one of several alike"),
    ("harm", "parts", "a blow that did something"),
    ("harm_part", "amount damage_type", "one of its `$parts`"),
    ("harm_none", "damage_type", "a blow that did nothing"),
    ("list_comma", "first second", "two of a list, before its last"),
    ("list_and", "first second", "a list and its last"),
    ("notes", "list", "the `$notes` of a sentence, unless there are none"),
    ("note_lessened", "defence", "a defence took part of a blow"),
    ("note_resisted", "amount", "resistance took some"),
    ("note_extra", "amount", "a weakness added some"),
    ("note_soaked", "amount", "armour took some"),
    ("note_absorbed", "amount", "wards took some"),
    ("note_left", "pool value max", "what a blow left"),
    ("note_now", "pool value max", "what a heal made it"),
    ("note_stacks", "count", "an affect has several"),
    ("note_radius", "radius", "how far a field reaches"),
    ("seconds", "count", "a `$time`"),
    ("rounds", "count", "a `$time` of whole rounds"),
    ("decimal_mark", "", "`.` or `,`"),
    ("refusal", "reason", "why a player's command was refused"),
    ("encounter", "number foes", "`fracas fight` brings on the next side"),
    ("verdict", "ending side fighters count time", "it ends after `$count` rounds. `$ending` is `won`, `time_up` or `draw`"),
    ("survivor", "text value max", "one who is left, by name, and its health"),
    ("replay_matches", "", "`fracas replay` ends"),
];
