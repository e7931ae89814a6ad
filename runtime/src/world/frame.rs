//! What one run knows: its parties, its scale, and the facts that formulas may read.

use std::num::NonZero;

use fracas_ir::{AffectId, CheckId, DamageTypeId};

use crate::{
    link::{Cause, CauseWord, Marks},
    world::{MatterId, NOBODY, Seal, Slot, TagChain, World},
};

/// Those that begin as 0 are together, so that a few wide stores make one.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Frame {
    /// Whom bare names read.
    pub bare: Slot,
    pub actor: Slot,
    /// Who is gated and credited: the source in an affect's own hooks, else the actor.
    pub agent: Slot,
    /// Whose blow it is if it strikes the actor: the source in an affect's handlers too, and the
    /// attacker in `on_depleted`.
    pub agent_at_actor: Slot,
    pub target: Slot,
    pub source: Slot,
    pub cause: CauseWord,
    /// The serial of its beginning.
    pub began: u64,
    /// Where its values start in [`Stage::values`].
    pub values: u32,
    /// The stacks that `magnitude` has been multiplied by.
    pub stacks: u32,
    pub magnitude: f64,
    pub crit: Crit,

    pub other: Slot,
    /// What `$source` reads once `remembered` is dead or gone, if that is the source.
    pub memory: Slot,
    pub remembered: Slot,
    /// In an affect's modifiers and `on_expire`, what its own `stacks(...)` reads.
    pub own_stacks: Option<NonZero<u32>>,
    pub depletion: DepletionFacts,
    pub check: CheckFacts,
    pub blow: BlowTags,
    /// The marks and tags that its blows carry.
    pub marks: Marks,
    pub tags: TagChain,
    pub swing: SwingFacts,
    /// It is the agent's own doing, so trying to harm ends the agent's spawn protection.
    pub deliberate: bool,
    /// A save has been rolled since an `either` cleared this.
    pub saw_a_save: bool,
    /// What it is a reaction to.
    pub matter: MatterId,
    /// Its ability was aimed at [`Stage::point`](crate::world::Stage::point).
    pub has_a_point: bool,
    /// Its `attack` ops start no fight.
    pub starts_no_fight: bool,
}

/// What a critical does to damage. It is set, never stacked.
#[derive(Clone, Copy)]
pub(crate) struct Crit {
    pub dice: u32,
    pub mult: f64,
}

impl CheckFacts {
    /// For its total, its margin or its face.
    #[inline]
    pub fn unseal(&self, world: &World) -> &Self {
        if self.seal.is_some() {
            world.stage.broken_seal.set(self.seal);
        }
        self
    }
}

impl Crit {
    pub const NONE: Self = Self { dice: 1, mult: 1.0 };
}

#[derive(Clone, Copy, Default)]
pub(crate) struct CheckFacts {
    pub total: f64,
    pub margin: f64,
    pub success: bool,
    /// It is the roll that the run is reacting to.
    pub is_undecided: bool,
    /// Where its label is in the check's list.
    pub band: u32,
    /// Only where the pack reads it.
    pub face: i32,
    /// An oracle wants to know if the total or the margin is read.
    pub seal: Option<Seal>,
    /// Its tags are its own, and these of the run that rolled it.
    pub id: Option<CheckId>,
    pub tags: TagChain,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct BlowTags {
    pub damage_type: Option<DamageTypeId>,
    pub chain: TagChain,
    pub marks: Marks,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct SwingFacts {
    pub index: u8,
    pub crit: bool,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct DepletionFacts {
    pub amount: i64,
    pub applied: i64,
}

impl Frame {
    /// Copied whole and then changed, it takes a few wide stores; field by field, it takes twice as many.
    const ZERO: Self = Self {
        bare: NOBODY,
        actor: NOBODY,
        agent: NOBODY,
        agent_at_actor: NOBODY,
        target: NOBODY,
        source: NOBODY,
        cause: CauseWord(0),
        began: 0,
        values: 0,
        stacks: 0,
        magnitude: 0.0,
        crit: Crit { dice: 0, mult: 0.0 },
        other: NOBODY,
        memory: NOBODY,
        remembered: NOBODY,
        own_stacks: None,
        depletion: DepletionFacts { amount: 0, applied: 0 },
        check: CheckFacts {
            total: 0.0,
            margin: 0.0,
            success: false,
            is_undecided: false,
            band: 0,
            face: 0,
            seal: None,
            id: None,
            tags: TagChain::EMPTY,
        },
        blow: BlowTags { damage_type: None, chain: TagChain::EMPTY, marks: Marks::NONE },
        swing: SwingFacts { index: 0, crit: false },
        marks: Marks::NONE,
        deliberate: false,
        saw_a_save: false,
        matter: MatterId(0),
        has_a_point: false,
        starts_no_fight: false,
        tags: TagChain::EMPTY,
    };

    /// A frame to read formulas in. One that runs ops comes from [`Exec::frame`].
    #[inline(always)]
    pub fn new(world: &World, actor: Slot, target: Slot) -> Self {
        let mut frame = Self::ZERO;
        (frame.bare, frame.actor, frame.source) = (actor, actor, actor);
        (frame.agent, frame.agent_at_actor, frame.target) = (actor, actor, target);
        (frame.values, frame.began) = (world.stage.next_run(), world.serial);
        (frame.magnitude, frame.stacks, frame.crit) = (1.0, 1, Crit::NONE);
        frame.cause = CauseWord::OTHER;
        frame
    }

    /// Where an affect's own formulas and hooks run: the bearer acts, and the source has the credit.
    #[inline(always)]
    pub fn of_a_hook(
        world: &World,
        bearer: Slot,
        affect: AffectId,
        [source, memory]: [Slot; 2],
        magnitude: f64,
    ) -> Self {
        let mut frame = Self::new(world, bearer, bearer);
        (frame.agent, frame.agent_at_actor, frame.source) = (source, source, source);
        (frame.remembered, frame.memory) = (source, memory);
        (frame.magnitude, frame.cause) = (magnitude, Cause::Affect(affect).into());
        frame
    }

    /// The tags of a blow of the swing that this is.
    #[inline(always)]
    pub fn swing_tags(&self, damage_type: Option<DamageTypeId>) -> BlowTags {
        BlowTags { damage_type, chain: self.tags, marks: self.marks.with(Marks::SWING) }
    }

    /// The memory that it has of this entity, if any.
    pub fn memory_of(&self, slot: Slot) -> Slot {
        if slot == self.remembered { self.memory } else { NOBODY }
    }

    pub fn with_own_stacks(&self, stacks: u32) -> Self {
        Self { own_stacks: NonZero::new(stacks), ..*self }
    }

    #[inline(always)]
    pub fn is_critical(&self) -> bool {
        self.marks.any_of(Marks::CRIT) || (self.crit.dice, self.crit.mult) != (1, 1.0)
    }

    /// Keeps any critical from reaching what comes next.
    #[inline]
    pub fn drop_critical(&mut self) {
        (self.crit, self.marks) = (Crit::NONE, self.marks.without(Marks::CRIT));
    }

    /// What `$swing` reads in the handlers of a blow that this run dealt.
    #[inline]
    pub fn swing_of(&self, blow: BlowTags) -> SwingFacts {
        if blow.marks.any_of(Marks::SWING) { self.swing } else { SwingFacts::default() }
    }
}
