//! What one run knows: its parties, its scale, and the facts that formulas may read.

use std::{cell::Cell, cmp::Reverse, collections::BinaryHeap, num::NonZero};

use fracas_ir::{AttrId, DamageTypeId, Word};

use super::{Exec, View};
use crate::{
    probe::{Cause, Seal},
    program::Role,
    world::{Allowance, NOBODY, Slot, World},
};

#[derive(Clone, Copy)]
pub(crate) struct Frame {
    /// Whom bare names read.
    pub bare: Slot,
    pub actor: Slot,
    pub target: Slot,
    pub other: Slot,
    pub source: Slot,
    /// What `$source` reads once `remembered` is dead or gone, if that is the source.
    pub memory: Slot,
    pub remembered: Slot,
    /// Who is gated and credited: the source in an affect's own hooks, else the actor.
    pub agent: Slot,
    /// Whose blow it is if it strikes the actor: the source in an affect's handlers too, and the
    /// attacker in `on_depleted`.
    pub agent_at_actor: Slot,
    /// Where its values start in [`Stage::values`].
    pub values: u32,
    /// The serial of its beginning.
    pub began: u64,
    pub magnitude: f64,
    /// The stacks that `magnitude` has been multiplied by.
    pub stacks: u32,
    /// In an affect's modifiers, what its own `stacks(...)` reads.
    pub own_stacks: Option<NonZero<u32>>,
    pub crit: Crit,
    /// The tags and marks that its blows carry.
    pub tags: TagChain,
    pub marks: Marks,
    pub cause: Cause,
    /// It is the agent's own doing, so trying to harm ends the agent's spawn protection.
    pub deliberate: bool,
    /// A save has been rolled since an `either` cleared this.
    pub saw_a_save: bool,

    pub check: CheckFacts,
    pub blow: BlowTags,
    pub swing: SwingFacts,
    pub depletion: DepletionFacts,
}

/// What a critical does to damage. It is set, never stacked.
#[derive(Clone, Copy)]
pub(crate) struct Crit {
    pub dice: u32,
    pub mult: f64,
}

impl Crit {
    pub const NONE: Self = Self { dice: 1, mult: 1.0 };
}

#[derive(Clone, Copy, Default)]
pub(crate) struct CheckFacts {
    pub total: f64,
    pub margin: f64,
    pub success: bool,
    /// An oracle wants to know if the total or the margin is read.
    pub seal: Option<Seal>,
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

/// The tags that the engine itself puts on a blow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Marks(u8);

impl Marks {
    pub const NAMES: [&str; 4] = ["swing", "tick", "proc", "crit"];
    pub const SWING: Self = Self(1);
    pub const TICK: Self = Self(2);
    pub const PROC: Self = Self(4);
    pub const CRIT: Self = Self(8);

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn only(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn any_of(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The mark that a tag names, if any. `words` runs beside [`NAMES`](Self::NAMES).
    pub fn named(words: [Option<Word>; 4], tag: Word) -> Self {
        Self(words.iter().position(|&word| word == Some(tag)).map_or(0, |bit| 1 << bit))
    }

    /// Of four things that run beside [`NAMES`](Self::NAMES), those that are marked.
    #[cfg(feature = "lua")]
    pub fn choose<T>(self, each: [T; 4]) -> impl Iterator<Item = T> {
        each.into_iter().zip(0..).filter(move |(_, bit)| self.0 >> bit & 1 == 1).map(|(one, _)| one)
    }
}

/// A list of tags in the [`Stage`] that shares its tail with the list it extends. 0 is empty.
#[derive(Clone, Copy, Default)]
pub(crate) struct TagChain(u32);

/// Working memory of the runs in progress, reused so that play allocates nothing.
#[derive(Default)]
pub(crate) struct Stage {
    /// Stored values, innermost run last.
    values: Vec<(Word, f64)>,
    links: Vec<(Word, TagChain)>,
    /// Attributes to work out again, by rank.
    pub dirty: BinaryHeap<Reverse<(u32, AttrId)>>,
    /// Who is being put together, and so has no pools to reconcile and nothing to tell.
    pub arriving: Slot,
    /// Those whom the areas in progress reach, innermost last.
    pub reached: Vec<Slot>,
    /// Those whose `on_depleted` is running, innermost last, each with its attacker.
    pub depleting: Vec<(Slot, Slot)>,
    /// Those who have taken a blow, while a harmful ability resolves.
    pub struck: Vec<Slot>,
    pub notes_struck: bool,
    pub allowance: Allowance,
    /// A scenario's cast.
    pub cast: Vec<Slot>,
    pub broken_seal: Cell<Option<Seal>>,
}

/// A copy of a world has no run in progress.
impl Clone for Stage {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {}
}

impl Stage {
    /// Whose kill it is if `agent` kills `victim`. What an `on_depleted` kills is its attacker's.
    pub fn killer(&self, agent: Slot, victim: Slot) -> Slot {
        match self.depleting.iter().rfind(|&&(depleted, _)| depleted == agent) {
            Some(&(_, attacker)) if victim == agent || ![victim, NOBODY].contains(&attacker) => {
                attacker
            }
            _ => agent,
        }
    }

    /// No run may be in progress.
    #[inline]
    pub fn clear(&mut self) {
        self.values.clear();
        self.links.clear();
    }

    pub fn value(&self, frame: &Frame, name: Word) -> Option<f64> {
        let own = self.values.get(frame.values as usize..)?;
        own.iter().find(|entry| entry.0 == name).map(|entry| entry.1)
    }

    pub fn store(&mut self, frame: &Frame, name: Word, value: f64) {
        match self.values.iter_mut().skip(frame.values as usize).find(|entry| entry.0 == name) {
            Some(entry) => entry.1 = value,
            None => self.values.push((name, value)),
        }
    }

    /// A check's facts, for its total or its margin.
    #[inline]
    pub fn unseal<'a>(&self, check: &'a CheckFacts) -> &'a CheckFacts {
        if check.seal.is_some() {
            self.broken_seal.set(check.seal);
        }
        check
    }

    /// Drops the values of a run that is over.
    #[inline]
    pub fn end(&mut self, frame: &Frame) {
        self.values.truncate(frame.values as usize);
    }

    #[inline]
    pub fn extend(&mut self, chain: TagChain, tags: &[Word]) -> TagChain {
        tags.iter().fold(chain, |chain, &tag| {
            self.links.push((tag, chain));
            TagChain(self.links.len() as u32)
        })
    }

    pub fn tags(&self, chain: TagChain) -> impl Iterator<Item = Word> {
        let link = |chain: TagChain| self.links.get((chain.0 as usize).checked_sub(1)?);
        let links = std::iter::successors(link(chain), move |previous| link(previous.1));
        links.map(|link| link.0)
    }
}

impl Frame {
    /// A frame to read formulas in. One that runs ops comes from [`Exec::frame`].
    #[inline(always)]
    pub fn new(world: &World, actor: Slot, target: Slot) -> Self {
        Self {
            bare: actor,
            actor,
            target,
            other: NOBODY,
            source: actor,
            memory: NOBODY,
            remembered: NOBODY,
            agent: actor,
            agent_at_actor: actor,
            values: world.stage.values.len() as u32,
            began: world.serial,
            magnitude: 1.0,
            stacks: 1,
            own_stacks: None,
            crit: Crit::NONE,
            tags: TagChain::default(),
            marks: Marks::default(),
            cause: Cause::Other,
            deliberate: false,
            saw_a_save: false,
            check: CheckFacts::default(),
            blow: BlowTags::default(),
            swing: SwingFacts::default(),
            depletion: DepletionFacts::default(),
        }
    }

    #[inline(always)]
    pub fn role(&self, role: Role) -> Slot {
        match role {
            Role::Bare => self.bare,
            Role::Actor => self.actor,
            Role::Target => self.target,
        }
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

impl Exec<'_> {
    /// Begins a run.
    #[inline(always)]
    pub fn frame(&mut self, actor: Slot, target: Slot) -> Frame {
        self.world.next_serial();
        Frame::new(self.world, actor, target)
    }

    /// Begins a run that the actor chose: a command, a commit or a turn's swing.
    #[inline(always)]
    pub fn command_frame(&mut self, actor: Slot, target: Slot) -> Frame {
        Frame { deliberate: true, ..self.frame(actor, target) }
    }

    /// Whether a run's actor has died in it, or its target.
    #[inline(always)]
    pub fn either_died(&self, frame: &Frame) -> bool {
        self.world.any_died_since([frame.actor, frame.target], frame.began)
    }
}

impl View<'_> {
    /// `mark` is the one that the tag names, if any.
    #[inline(always)]
    pub fn blow_has_tag(&self, blow: &BlowTags, tag: Word, mark: Marks) -> bool {
        blow.marks.any_of(mark)
            || blow
                .damage_type
                .is_some_and(|id| self.program.damage_types[id.index()].tag == Some(tag))
            || self.world.stage.tags(blow.chain).any(|has| has == tag)
    }
}
