//! What has happened that makes more of a zone's state matter than usually does.
//!
//! Exact odds leave such state out of a [`Likeness`](super::Likeness), and begin again with it put back if
//! any way through the fight gives one of these notices. Nothing in play reads them.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Notices(u16);

impl Notices {
    /// A formula has read `$round`.
    pub const ROUND: Self = Self(1);
    /// A script has read `now()`.
    pub const CLOCK: Self = Self(1 << 1);
    /// Someone has waited for regeneration, which beats by the zone's clock.
    pub const REGENERATION: Self = Self(1 << 2);
    /// Someone has joined a fight, or a living one's `combat_order` has been worked out again.
    pub const INITIATIVE: Self = Self(1 << 3);
    /// The memory of a dead source has been read.
    pub const MEMORY: Self = Self(1 << 4);
    /// A script has read a summon's id, which counts the summons before it.
    pub const SUMMONS_ID: Self = Self(1 << 5);
    /// A formula has read `threat`.
    pub const THREAT_READ: Self = Self(1 << 6);
    /// Someone has chosen a foe by threat.
    pub const THREAT_WEIGHED: Self = Self(1 << 7);
    /// Threat has done more than grow by the blows of the foes that there were at first.
    pub const THREAT_UPSET: Self = Self(1 << 8);
    /// A turn has used up its work or its handlers, so its swings depend on what the earlier ones used.
    pub const ALLOWANCE: Self = Self(1 << 9);

    /// A formula or a script has read `combat_order`.
    pub const INITIATIVE_READ: Self = Self(1 << 10);

    #[must_use]
    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[must_use]
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// All of them.
    pub const fn has(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// Whether amounts of threat matter, and not only by how much one foe leads another.
    pub const fn need_whole_threat(self) -> bool {
        self.has(Self::THREAT_READ) || self.has(Self::THREAT_WEIGHED.with(Self::THREAT_UPSET))
    }

    /// Whether values of `combat_order` matter, and not only the order that they give.
    pub const fn need_whole_initiative(self) -> bool {
        self.has(Self::INITIATIVE) || self.has(Self::INITIATIVE_READ)
    }

    /// Without those that change no likeness.
    #[must_use]
    pub const fn in_effect(self) -> Self {
        let threat = Self::THREAT_READ.with(Self::THREAT_WEIGHED).with(Self::THREAT_UPSET);
        if self.need_whole_threat() { self.with(threat) } else { self.without(Self::THREAT_UPSET) }
    }
}
