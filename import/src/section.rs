//! The sections of a pack that an importer writes.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    Attribute,
    Pool,
    DamageType,
    Check,
    Profile,
    Affect,
    Ability,
    Item,
    LootTable,
    Creature,
    Formula,
    Script,
}

impl Section {
    pub const ALL: [Self; 12] = [
        Self::Attribute,
        Self::Pool,
        Self::DamageType,
        Self::Check,
        Self::Profile,
        Self::Affect,
        Self::Ability,
        Self::Item,
        Self::LootTable,
        Self::Creature,
        Self::Formula,
        Self::Script,
    ];

    fn noun(self) -> &'static str {
        match self {
            Self::Attribute => "attribute",
            Self::Pool => "pool",
            Self::DamageType => "damage_type",
            Self::Check => "check",
            Self::Profile => "combat_profile",
            Self::Affect => "affect",
            Self::Ability => "ability",
            Self::Item => "item",
            Self::LootTable => "loot_table",
            Self::Creature => "creature",
            Self::Formula => "formula",
            Self::Script => "script",
        }
    }

    pub fn key(self) -> String {
        format!("{}_defs", self.noun())
    }

    pub fn file(self) -> String {
        match self {
            Self::Ability => "abilities.yaml".to_owned(),
            _ => format!("{}s.yaml", self.noun()),
        }
    }

    /// What the report calls a definition.
    pub fn label(self, name: &str) -> String {
        format!("{} {name}", self.noun().replace('_', " "))
    }
}
