//! Creatures and their combat profiles, with what a turn would otherwise have to look up.

use std::sync::OnceLock;

use fracas_ir::{AttackId, AutoAttack, CheckId, Creature, Pack, Profile, ProfileId, Word};

use super::{
    Bit, CheckLink, Formulas, Handlers, Hearing, Kind, Listening, Routine, TacticLink, WordLink,
    with_bits,
};

pub(crate) struct CreatureLink {
    /// What it and the pools may listen for.
    pub listening: Listening,
    pub handlers: Handlers,
    pub hearing: Hearing,
    /// Sorted.
    pub tags: Vec<Word>,
    pub bits: Box<[Bit]>,
    pub tactics: Box<[TacticLink]>,
    pub(super) kind: OnceLock<Kind>,
}

impl CreatureLink {
    pub(super) fn new(
        pack: &Pack,
        formulas: &Formulas,
        words: &[WordLink],
        def: &Creature,
        of_pools: Listening,
    ) -> Self {
        let mut tags = def.tags.clone();
        tags.sort_unstable();
        let (listening, hearing) =
            (Listening::of(&def.handlers).with(of_pools), Hearing::of(pack, &def.handlers));
        let bits = tags.iter().filter_map(|tag| words[tag.index()].given).collect();
        Self {
            tactics: def
                .tactics
                .iter()
                .enumerate()
                .map(|tactic| TacticLink::new(pack, formulas, tactic))
                .collect(),
            listening,
            handlers: with_bits(&def.handlers),
            hearing,
            tags,
            bits,
            kind: OnceLock::new(),
        }
    }
}

pub(crate) struct ProfileLink {
    pub def: Profile,
    /// Its `multiattack`, if the counts are constant; empty if it has none, and swings its weapon.
    pub routine: Option<Box<[AttackId]>>,
    pub swings_in_its_turn: bool,
    pub is_timed: bool,
    /// Of its part in a swing that it makes, and in one that it meets.
    pub attack_price: u32,
    pub defence_price: u32,
}

/// An index into the program's profiles. 0 is that of a creature with none.
#[derive(Clone, Copy, Default)]
pub(crate) struct ProfileIndex(pub u32);

impl ProfileLink {
    pub(super) fn all(pack: &Pack, formulas: &Formulas, checks: &[CheckLink]) -> Vec<Self> {
        let link = |def: Profile| {
            let add = |sum: u32, check: &CheckId| sum.saturating_add(checks[check.index()].price);
            let own = formulas.price(def.damage_bonus.into_iter().chain(def.unarmed_dice));
            let attack_price = def.to_hit.iter().chain(&def.crit_check).fold(own, add);
            let routine = Routine::new(&def.multiattack, |count| formulas.get(count).as_constant());
            let routine = if def.multiattack.is_empty() {
                Some([].into())
            } else {
                routine.map(|routine| routine[..].into())
            };
            let swings_in_its_turn = !def.is_timed() && def.auto_attack == AutoAttack::Action;
            let defence_price = def.avoidance.iter().fold(0, add);
            Self {
                routine,
                swings_in_its_turn,
                attack_price,
                defence_price,
                is_timed: def.is_timed(),
                def,
            }
        };
        let profiles = pack.profiles.iter().map(|def| def.body.clone());
        std::iter::once(Profile::default()).chain(profiles).map(link).collect()
    }
}

impl From<Option<ProfileId>> for ProfileIndex {
    fn from(profile: Option<ProfileId>) -> Self {
        Self(profile.map_or(0, |profile| profile.0 + 1))
    }
}
