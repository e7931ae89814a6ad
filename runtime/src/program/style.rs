//! A combat profile, in the form that a turn and a swing use.

use fracas_ir::{Pack, Profile};

use super::plain::PlainProfile;

pub(crate) struct Style {
    pub profile: Profile,
    pub plain: PlainProfile,
}

/// An index into the program's styles. 0 is that of a creature with no profile.
#[derive(Clone, Copy, Default)]
pub(crate) struct StyleId(pub u32);

impl Style {
    pub(super) fn all(pack: &Pack) -> Vec<Self> {
        let profiles = std::iter::once(Profile::default())
            .chain(pack.profiles.iter().map(|def| def.body.clone()));
        profiles.map(|profile| Self { plain: PlainProfile::new(pack, &profile), profile }).collect()
    }
}

impl From<Option<fracas_ir::ProfileId>> for StyleId {
    fn from(profile: Option<fracas_ir::ProfileId>) -> Self {
        Self(profile.map_or(0, |profile| profile.0 + 1))
    }
}
