//! A combat profile, in the form that a turn and a swing use.

use fracas_ir::{CheckId, Pack, Profile};

use super::{CheckLink, price::FormulaPrices};

pub(crate) struct ProfileLink {
    pub profile: Profile,
    /// The price of its part in a swing that it makes, and in one that it meets.
    pub prices: [u32; 2],
}

/// An index into the program's styles. 0 is that of a creature with no profile.
#[derive(Clone, Copy, Default)]
pub(crate) struct ProfileIndex(pub u32);

impl ProfileLink {
    pub(super) fn all(pack: &Pack, prices: &FormulaPrices, checks: &[CheckLink]) -> Vec<Self> {
        let profiles = std::iter::once(Profile::default())
            .chain(pack.profiles.iter().map(|def| def.body.clone()));
        let style = |profile: Profile| {
            let add = |sum: u32, check: &CheckId| sum.saturating_add(checks[check.index()].price);
            let own = prices.of(profile.damage_bonus.into_iter().chain(profile.unarmed_dice));
            let attack = profile.to_hit.iter().chain(&profile.crit_check).fold(own, add);
            Self { prices: [attack, profile.avoidance.iter().fold(0, add)], profile }
        };
        profiles.map(style).collect()
    }
}

impl From<Option<fracas_ir::ProfileId>> for ProfileIndex {
    fn from(profile: Option<fracas_ir::ProfileId>) -> Self {
        Self(profile.map_or(0, |profile| profile.0 + 1))
    }
}
