//! Everything that a script can name, as one table.
//!
//! The runtime registers it, the compiler checks scripts against it, and editors get it as type
//! definitions.

mod definitions;
mod methods;
mod roll;
mod standard;

pub use definitions::type_definitions;
pub use methods::{ENTITY_METHODS, HOST_FUNCTIONS, RX_METHODS};
pub use roll::Roll;
pub use standard::{BASE_FUNCTIONS, LIBRARIES, Library};

use fracas_ir::Checkpoint;

/// Where a script stands, which decides what it is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    Event,
    Reaction(Checkpoint),
    Op,
}

/// A kind of definition that a script names with a string.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Attribute,
    Pool,
    Affect,
    DamageType,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Type {
    Number,
    Text,
    Boolean,
    Entity,
    /// A set of tags.
    Tags,
    Name(Section),
    /// Text that [`Roll`] reads.
    Roll,
    /// One of a checkpoint's [`Allowed::modify`].
    Modifiable,
    /// A table with these keys.
    Options(&'static [Field]),
    /// A table from names to numbers.
    Values,
}

/// An argument, a key of a table of options, or a field of `ev` or `ctx`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Field {
    pub name: &'static str,
    pub holds: Type,
    pub optional: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Function {
    pub name: &'static str,
    pub arguments: &'static [Field],
    pub returns: Option<Type>,
    pub summary: &'static str,
}

/// What `rx` heeds at a checkpoint. `consume_resource` works at all of them.
#[derive(Clone, Copy, Debug)]
pub struct Allowed {
    pub modify: &'static [&'static str],
    pub cancel: bool,
    pub replace_target: bool,
}

const fn field(name: &'static str, holds: Type) -> Field {
    Field { name, holds, optional: false }
}

const fn optional(name: &'static str, holds: Type) -> Field {
    Field { name, holds, optional: true }
}

const AFFECT_SOURCE: Field = optional("affect_source", Type::Entity);
const TAGS: Field = field("tags", Type::Tags);

const EVENT: &[Field] =
    &[optional("other", Type::Entity), field("magnitude", Type::Number), AFFECT_SOURCE];
const TO_HIT: &[Field] = &[field("attacker", Type::Entity), AFFECT_SOURCE];
const AFTER_ROLL: &[Field] = &[
    field("roller", Type::Entity),
    field("total", Type::Number),
    field("dc", Type::Number),
    optional("label", Type::Text),
    TAGS,
    AFFECT_SOURCE,
];
const ON_DAMAGE_TAKEN: &[Field] = &[
    optional("source", Type::Entity),
    field("amount", Type::Number),
    optional("type", Type::Text),
    field("resource", Type::Text),
    TAGS,
    AFFECT_SOURCE,
];
const BEFORE_CAST_COMMIT: &[Field] = &[
    field("caster", Type::Entity),
    field("ability", Type::Text),
    optional("target", Type::Entity),
    TAGS,
    AFFECT_SOURCE,
];
const CONTEXT: &[Field] = &[
    field("actor", Type::Entity),
    optional("target", Type::Entity),
    optional("source", Type::Entity),
    optional("value", Type::Number),
];

impl Site {
    pub const ALL: [Self; 6] = [
        Self::Event,
        Self::Reaction(Checkpoint::ToHit),
        Self::Reaction(Checkpoint::AfterRoll),
        Self::Reaction(Checkpoint::OnDamageTaken),
        Self::Reaction(Checkpoint::BeforeCastCommit),
        Self::Op,
    ];

    /// The globals that depend on the run.
    pub fn globals(self) -> &'static [&'static str] {
        match self {
            Self::Event => &["self", "state", "ev"],
            Self::Reaction(_) => &["self", "state", "ev", "rx"],
            Self::Op => &["self", "state", "ctx"],
        }
    }

    /// The global that holds [`Self::fields`].
    pub fn record(self) -> &'static str {
        if self == Self::Op { "ctx" } else { "ev" }
    }

    pub fn fields(self) -> &'static [Field] {
        match self {
            Self::Event => EVENT,
            Self::Reaction(Checkpoint::ToHit) => TO_HIT,
            Self::Reaction(Checkpoint::AfterRoll) => AFTER_ROLL,
            Self::Reaction(Checkpoint::OnDamageTaken) => ON_DAMAGE_TAKEN,
            Self::Reaction(Checkpoint::BeforeCastCommit) => BEFORE_CAST_COMMIT,
            Self::Op => CONTEXT,
        }
    }

    /// Every global that a script standing here can read.
    pub fn all_globals(self) -> impl Iterator<Item = &'static str> {
        (self.globals().iter().chain(BASE_FUNCTIONS).copied())
            .chain(HOST_FUNCTIONS.iter().map(|function| function.name))
            .chain(LIBRARIES.iter().map(|library| library.name))
    }
}

impl Allowed {
    /// At `AfterRoll`, `total` is only for the roller and `ac` only for the other party.
    pub fn at(checkpoint: Checkpoint) -> Self {
        let (modify, cancel, replace_target): (&[_], _, _) = match checkpoint {
            Checkpoint::ToHit => (&["ac"], false, false),
            Checkpoint::AfterRoll => (&["total", "ac"], false, false),
            Checkpoint::OnDamageTaken => (&["amount"], true, true),
            Checkpoint::BeforeCastCommit => (&[], true, false),
        };
        Self { modify, cancel, replace_target }
    }
}

impl Section {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Attribute => "attribute",
            Self::Pool => "pool",
            Self::Affect => "affect",
            Self::DamageType => "damage type",
        }
    }
}
