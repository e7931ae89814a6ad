//! The sections of a pack, and its definitions once they are read.

use super::*;

macro_rules! sections {
    ($($(#[$about:meta])* $section:ident $key:ident $noun:literal $body:ty as $written:ty,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Section {
            $($section,)*
        }

        impl Section {
            pub const ALL: [Self; Self::KEYS.len()] = [$(Self::$section,)*];
            pub const KEYS: &[&str] = &[$(stringify!($key),)*];

            pub fn noun(self) -> &'static str {
                match self {
                    $(Self::$section => $noun,)*
                }
            }
        }

        /// The sections as they stand in a file. Only the schema is made from this.
        #[derive(Default, schemars::JsonSchema)]
        #[schemars(default)]
        pub struct Sections {
            $($(#[$about])* $key: Map<Name, Option<$written>>,)*
        }

        /// Every definition with its layers and `extends` merged, in name order.
        #[derive(Default)]
        pub struct Model {
            $(pub $key: Vec<Def<$body>>,)*
        }

        impl Model {
            pub fn decode(merged: &crate::load::Merged, decoder: &crate::decode::Decoder) -> Self {
                Self { $($key: merged.decode(Section::$section, decoder),)* }
            }

            pub fn names(&self, section: Section) -> Vec<&Text> {
                match section {
                    $(Section::$section => self.$key.iter().map(|def| &def.name).collect(),)*
                }
            }

            pub fn name(&self, def: DefId) -> &Text {
                match def.section {
                    $(Section::$section => &self.$key[def.index as usize].name,)*
                }
            }

            pub fn retain(&mut self, keep: impl Fn(DefId) -> bool) {
                $(
                    let mut ids = (0..).map(|index| DefId { section: Section::$section, index });
                    self.$key.retain(|_| ids.next().is_some_and(&keep));
                )*
            }
        }
    };
}

sections! {
    /// Numbers that every entity has, each a formula or `{base, min, max}`.
    Attribute attribute_defs "attribute" Attribute as ShortOrLong<Formula, Headed<Attribute>>,
    /// What is spent and refilled: health, mana, wards.
    Pool pool_defs "pool" Pool as Headed<Pool>,
    /// Kinds of damage, and who resists them.
    DamageType damage_type_defs "damage type" DamageType as Headed<DamageType>,
    /// Rolls that profiles, ops and the engine may name.
    Check check_defs "check" Check as Headed<Check>,
    /// How a creature swings and defends.
    Profile combat_profile_defs "combat profile" Profile as Headed<Profile>,
    /// What lasts on an entity: buffs, conditions, poisons.
    Affect affect_defs "affect" Affect as Headed<Affect>,
    /// Spells, skills and other actions.
    Ability ability_defs "ability" Ability as Headed<Ability>,
    /// What is carried and worn.
    Item item_defs "item" Item as Headed<Item>,
    /// What the dead drop, each a list of entries or `{entries}`.
    LootTable loot_table_defs "loot table" LootTable
        as ShortOrLong<Vec<Spanned<LootEntry>>, Headed<LootTable>>,
    /// What can be spawned.
    Creature creature_defs "creature" Creature as Headed<Creature>,
    /// Formulas that others call, each a formula or `{params, value}`.
    Formula formula_defs "formula" NamedFormula as ShortOrLong<Formula, Headed<NamedFormula>>,
    /// Luau modules that scripts `require`, each its code or `{file}`.
    Module script_defs "module" Module as ShortOrLong<Text, Headed<Module>>,
    /// Tests of the rules, each under a name in free text.
    Scenario scenario_defs "scenario" Scenario as Headed<Scenario>,
}

impl Section {
    pub fn key(self) -> &'static str {
        Self::KEYS[self as usize]
    }

    pub fn with_key(key: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|section| section.key() == key)
    }
}

/// A definition, by its place in name order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DefId {
    pub section: Section,
    pub index: u32,
}

/// A definition as it is written: the keys that all have, among those of its section.
pub type Headed<T> = Both<Header, T>;

pub struct Def<T> {
    pub name: Text,
    pub header: Header,
    pub body: T,
    /// How many mistakes were met in reading it.
    pub faults: u32,
    /// What it `extends` is not there, so a key that it lacks may be no mistake.
    pub orphan: bool,
}
