//! What fracas's own tools need of a zone, and engines do not. Nothing here is stable.

use std::any::Any;

use fracas_ir::{
    AbilityId, AffectId, AttackId, AttrId, CheckId, DamageTypeId, DebugInfo, FaceTest, FormulaId,
    Keep, OpId, Pack,
};

use crate::{
    Command, Handle, LoadError, Outcome, Program, Refusal, Time, Zone, command::Resolve,
    world::NOBODY,
};

/// Decides draws in place of the seeded stream, which takes any that it answers with `None`.
///
/// It is never asked about a draw that has one possible result.
pub trait Oracle: Any + Send {
    /// A whole dice term's value. Left undecided, the term is rolled die by die.
    ///
    /// Bands will count the kept dice that show a face in `tested`: push that face to `kept` once
    /// for each.
    fn term(&mut self, _term: &Term, _tested: &[i32], _kept: &mut Vec<i32>) -> Option<i64> {
        None
    }

    /// A die's face, a `range`, or a pick by weight: both ends are included.
    fn die(&mut self, lowest: i64, highest: i64) -> Option<i64>;

    fn chance(&mut self, probability: f64) -> Option<bool>;

    /// The draws from here to [`screen_falls`](Self::screen_falls) change nothing by themselves.
    fn screen_rises(&mut self) {}

    /// Unless this comes between the two.
    fn screen_is_breached(&mut self) {}

    /// A seal that it gives is put on the check's total; see [`Probe::broken_seal`].
    fn screen_falls(&mut self, _upshot: Upshot) -> Option<Seal> {
        None
    }
}

/// What came of the draws behind a screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Upshot {
    /// A check fell in this band. Its total may yet be read as `$check`, and is told in its event.
    Band(CheckId, usize),
    /// They gave an amount that goes into this attribute's base.
    Base(AttrId),
}

pub type Seal = std::num::NonZero<u16>;

/// A dice term with its count and size worked out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Term {
    /// At least 1.
    pub count: u32,
    /// 1, or -1 for Fate dice.
    pub lowest: i32,
    pub highest: i32,
    pub reroll: Option<FaceTest>,
    /// Never for a die with one face.
    pub explode: bool,
    /// Among dice of equal worth, the one drawn first ranks lower.
    pub keep: Option<Keep>,
    pub successes: Option<FaceTest>,
}

/// Counts what happens, for far less than events cost.
///
/// A `seat` is an entity's place in the order of spawning, from 0, in a zone whose entities all
/// spawned before anything else happened. A summon has the seat of whoever began its line.
pub trait Meter: Any + Send {
    fn swing(&mut self, seat: u32, outcome: Outcome);

    /// A blow that took something off a pool or a buffer. One with no source is its target's own.
    fn blow(&mut self, source: u32, target: u32, kind: BlowKind, lost: u64, pulse: u64);

    /// Both at once.
    fn hit(
        &mut self,
        [source, target]: [u32; 2],
        outcome: Outcome,
        kind: BlowKind,
        lost: u64,
        pulse: u64,
    ) {
        self.swing(source, outcome);
        self.blow(source, target, kind, lost, pulse);
    }

    /// The first instance of an affect came on, or the last went. Summons are left out.
    fn affect(&mut self, seat: u32, affect: AffectId, on: bool, pulse: u64);
}

/// A blow's cause and damage type in one word, which is quick to compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlowKind(u64);

impl BlowKind {
    #[inline(always)]
    pub(crate) fn new(cause: Cause, damage_type: Option<DamageTypeId>) -> Self {
        let damage_type = damage_type.map_or(0, |id| id.0 + 1);
        let (rules, index) = match cause {
            Cause::Attack(attack) => (0, attack.0),
            Cause::Ability(ability) => (1, ability.0),
            Cause::Affect(affect) => (2, affect.0),
            Cause::Unarmed => (3, 0),
            Cause::Other => (4, 0),
        };
        Self(u64::from(index) << 32 | u64::from(damage_type << 3 | rules))
    }

    pub fn cause(self) -> Cause {
        let index = (self.0 >> 32) as u32;
        match self.0 & 7 {
            0 => Cause::Attack(AttackId(index)),
            1 => Cause::Ability(AbilityId(index)),
            2 => Cause::Affect(AffectId(index)),
            3 => Cause::Unarmed,
            _ => Cause::Other,
        }
    }

    pub fn damage_type(self) -> Option<DamageTypeId> {
        (self.0 as u32 >> 3).checked_sub(1).map(DamageTypeId)
    }
}

/// Whose rules dealt a blow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Cause {
    /// A swing of a turn or a wind-up, or its `on_hit`.
    Attack(AttackId),
    Ability(AbilityId),
    /// Its hooks and handlers.
    Affect(AffectId),
    Unarmed,
    /// A creature's or a pool's handlers, or a command.
    Other,
}

/// Verifies and links a pack that never was a file.
pub fn link(pack: Pack, debug: DebugInfo) -> Result<Program, LoadError> {
    let hash = fracas_ir::hash(&pack);
    Program::link(pack, debug, hash)
}

pub fn pack(program: &Program) -> &Pack {
    &program.linked().pack
}

/// The tools' methods of a [`Zone`].
pub trait Probe {
    /// Becomes a copy of `template`, a zone of the same program that never changes, reusing its own memory. It keeps its
    /// own oracle, meter, subscription and script limits; events not yet drained are dropped.
    fn reset(&mut self, template: &Zone, seed: u64);

    /// Returns the one it had.
    fn swap_oracle(&mut self, oracle: Option<Box<dyn Oracle>>) -> Option<Box<dyn Oracle>>;

    fn oracle<T: Oracle>(&mut self) -> Option<&mut T>;

    /// The seal on a total that a formula has read since the last call, if any has.
    fn broken_seal(&mut self) -> Option<Seal>;

    fn set_meter(&mut self, meter: Box<dyn Meter>);

    fn meter<T: Meter>(&mut self) -> Option<&mut T>;

    /// Keeps an entity readable by [`evaluate`](Self::evaluate) after it is gone. Saves keep this.
    fn keep(&mut self, entity: Handle);

    /// Runs ops as a command would, and says whether they succeeded. The target defaults to the actor.
    fn run_ops(
        &mut self,
        actor: Handle,
        target: Option<Handle>,
        ops: &[OpId],
        cast: &[Option<Handle>],
    ) -> Result<bool, Refusal>;

    /// A formula's value, with `cast` as `Scope::Cast`. It may draw and fault; NaN comes back as NaN.
    fn evaluate(&mut self, formula: FormulaId, cast: &[Option<Handle>]) -> f64;

    /// Advances by up to `pulses`, but stops after a pulse in which someone died or left.
    fn advance_to_a_death(&mut self, pulses: u64);

    /// The `resolve` command, saying whether the ability's ops succeeded.
    fn resolve(&mut self, command: &Resolve) -> Result<bool, Refusal>;

    /// Under manual turns, whether `next_turn` would advance the clock and start a round.
    fn round_is_spent(&self) -> bool;

    /// Ops run in its whole life, resets included: a measure of work that needs no clock.
    fn ops_run(&self) -> u64;

    fn is_alive(&self, entity: Handle) -> bool;

    /// The value and the maximum of its primary pool.
    fn health(&self, entity: Handle) -> (i64, i64);
}

impl Probe for Zone {
    fn reset(&mut self, template: &Zone, seed: u64) {
        self.world.reset(&template.world);
        self.draws.reseed(seed);
        self.outbox.events.clear();
        self.recording = None;
    }

    fn swap_oracle(&mut self, oracle: Option<Box<dyn Oracle>>) -> Option<Box<dyn Oracle>> {
        std::mem::replace(&mut self.draws.oracle, oracle)
    }

    fn oracle<T: Oracle>(&mut self) -> Option<&mut T> {
        (self.draws.oracle.as_deref_mut()? as &mut dyn Any).downcast_mut()
    }

    fn broken_seal(&mut self) -> Option<Seal> {
        self.world.stage.broken_seal.take()
    }

    fn set_meter(&mut self, meter: Box<dyn Meter>) {
        self.outbox.meter = Some(meter);
    }

    fn meter<T: Meter>(&mut self) -> Option<&mut T> {
        (self.outbox.meter.as_deref_mut()? as &mut dyn Any).downcast_mut()
    }

    fn keep(&mut self, entity: Handle) {
        if let Some(slot) = self.world.slot_of(entity) {
            self.world[slot].kept = true;
        }
    }

    fn run_ops(
        &mut self,
        actor: Handle,
        target: Option<Handle>,
        ops: &[OpId],
        cast: &[Option<Handle>],
    ) -> Result<bool, Refusal> {
        let actor = self.view().actor(&actor.into())?;
        let target = match target {
            Some(target) => self.world.slot_of(target).ok_or(Refusal::TargetInvalid)?,
            None => actor,
        };
        self.seat_cast(cast);
        Ok(self.exec(|exec| {
            let mut frame = exec.command_frame(actor, target);
            exec.run(ops, &mut frame)
        }))
    }

    fn evaluate(&mut self, formula: FormulaId, cast: &[Option<Handle>]) -> f64 {
        self.seat_cast(cast);
        self.exec(|exec| {
            let frame = exec.frame(NOBODY, NOBODY);
            exec.value_or(formula, &frame, f64::NAN)
        })
    }

    fn advance_to_a_death(&mut self, pulses: u64) {
        let before = self.now();
        self.exec(|exec| exec.advance(pulses, true));
        if let Some(recording) = &mut self.recording {
            recording
                .note(&Command::Advance(Time::Pulses((self.world.now - before) as f64)), &Ok(()));
        }
    }

    fn resolve(&mut self, command: &Resolve) -> Result<bool, Refusal> {
        self.exec(|exec| exec.obey_resolve(command))
    }

    fn round_is_spent(&self) -> bool {
        let rounds = &self.world.rounds;
        let mut waiting = rounds.roster.order.iter().skip(rounds.cursor.unwrap_or(usize::MAX));
        !waiting.any(|fighter| fighter.holds(&self.world.entities))
    }

    fn ops_run(&self) -> u64 {
        self.outbox.work
    }

    fn is_alive(&self, entity: Handle) -> bool {
        self.world.slot_of(entity).is_some_and(|slot| self.world[slot].is_alive())
    }

    fn health(&self, entity: Handle) -> (i64, i64) {
        let found = self.world.slot_of(entity).zip(pack(&self.program).primary_pool);
        found.map_or((0, 0), |(slot, pool)| {
            let pool = self.world[slot].pool(pool);
            (pool.value, pool.max)
        })
    }
}

impl Zone {
    fn seat_cast(&mut self, cast: &[Option<Handle>]) {
        let slot = |member: &Option<Handle>| member.and_then(|handle| self.world.slot_of(handle));
        self.world.stage.cast = cast.iter().map(|member| slot(member).unwrap_or(NOBODY)).collect();
    }
}
