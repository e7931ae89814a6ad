//! The names that events carry, and the few that the engine looks for.

use std::collections::HashMap;

use fracas_ir::{AttrId, Def, Pack, Word, by_name, find};

use crate::Name;

/// Each list runs beside the pack's table.
pub(crate) struct Names {
    pub pools: Vec<Name>,
    pub damage_types: Vec<Name>,
    pub affects: Vec<Name>,
    pub abilities: Vec<Name>,
    pub items: Vec<Name>,
    pub creatures: Vec<Name>,
    pub words: Vec<Name>,
    pub attacks: Vec<Option<Name>>,
    pub script_owners: Vec<Name>,
    pub files: Vec<Name>,
    pub players: Name,
    pub mobs: Name,
    word_index: HashMap<Name, Word>,
    /// From a section and a former name to the name now.
    renamed: HashMap<String, Name>,
}

impl Names {
    pub fn new(pack: &Pack, files: &[String]) -> Self {
        fn of<T>(defs: &[Def<T>]) -> Vec<Name> {
            defs.iter().map(|def| Name::from(&def.name)).collect()
        }
        fn former<'a, T>(
            section: &'a str,
            defs: &'a [Def<T>],
        ) -> impl Iterator<Item = (String, Name)> {
            defs.iter().flat_map(move |def| {
                // A name that is in use again means what it means now.
                let free = def
                    .renamed_from
                    .iter()
                    .filter(move |old| find::<_, usize>(defs, old).is_none());
                free.map(move |old| (format!("{section}.{old}"), Name::from(&def.name)))
            })
        }
        let renamed = former("attribute_defs", &pack.attributes)
            .chain(former("pool_defs", &pack.pools))
            .chain(former("check_defs", &pack.named_checks))
            .chain(former("combat_profile_defs", &pack.profiles))
            .chain(former("affect_defs", &pack.affects))
            .chain(former("ability_defs", &pack.abilities))
            .chain(former("item_defs", &pack.items))
            .chain(former("creature_defs", &pack.creatures));
        let words: Vec<Name> = pack.words.iter().map(Name::from).collect();
        Self {
            pools: of(&pack.pools),
            damage_types: of(&pack.damage_types),
            affects: of(&pack.affects),
            abilities: of(&pack.abilities),
            items: of(&pack.items),
            creatures: of(&pack.creatures),
            attacks: pack
                .attacks
                .iter()
                .map(|attack| attack.name.as_ref().map(Name::from))
                .collect(),
            script_owners: pack.scripts.iter().map(|script| Name::from(&script.owner)).collect(),
            files: files.iter().map(Name::from).collect(),
            players: "players".into(),
            mobs: "mobs".into(),
            word_index: words.iter().cloned().zip((0..).map(Word)).collect(),
            renamed: renamed.collect(),
            words,
        }
    }

    /// The present name of the definition whose `renamed_from` has this one.
    pub fn renamed(&self, section: &str, name: &str) -> Option<&Name> {
        by_name(&format!("{section}.{name}"), |key| self.renamed.get(key))
    }

    pub fn word(&self, text: &str) -> Option<Word> {
        by_name(text, |text| self.word_index.get(text).copied())
    }
}

/// The attributes and words that mean something to the engine, where the pack has them.
pub(crate) struct Known {
    pub attacks: Option<AttrId>,
    pub combat_order: Option<AttrId>,
    pub crit_mult: Option<AttrId>,
    pub crit_dice: Option<AttrId>,
    pub crit_strikes: Option<AttrId>,
    pub invulnerability: Option<AttrId>,
    pub wield: Option<Word>,
    pub value: Option<Word>,
    pub damage: Option<Word>,
}

impl Known {
    pub fn new(pack: &Pack, names: &Names) -> Self {
        let attr = |name| find(&pack.attributes, name);
        Self {
            attacks: attr("attacks"),
            combat_order: attr("combat_order"),
            crit_mult: attr("crit_mult"),
            crit_dice: attr("crit_dice"),
            crit_strikes: attr("crit_strikes"),
            invulnerability: attr("invulnerability"),
            wield: names.word("wield"),
            value: names.word("value"),
            damage: names.word("damage"),
        }
    }
}

/// A set of the prevented tags that the engine itself heeds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Barred(u8);

impl Barred {
    pub const ACT: Self = Self(1);
    pub const ATTACK: Self = Self(2);
    pub const REACT: Self = Self(4);
    pub const MOVE: Self = Self(8);
    pub const AIM: Self = Self(16);
    /// `--keep-going` met a bad `multiattack` in its profile, so it can neither swing nor be swung at.
    pub const BROKEN: Self = Self(32);
    pub const BEING_HEALED: Self = Self(64);
    /// It bears an affect with `spares_source`.
    pub const SOME_HARM: Self = Self(128);

    pub fn of<'a>(tags: impl IntoIterator<Item = &'a str>) -> Self {
        tags.into_iter().fold(Self::default(), |barred, tag| {
            barred.with(match tag {
                "act" => Self::ACT,
                "attack" => Self::ATTACK,
                "react" => Self::REACT,
                "move" => Self::MOVE,
                "aim" => Self::AIM,
                "being_healed" => Self::BEING_HEALED,
                _ => Self::default(),
            })
        })
    }

    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub fn any_of(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}
