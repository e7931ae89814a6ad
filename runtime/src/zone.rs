//! A zone: commands in, events out.

use crate::{
    Change, Command, EntityView, Event, EventMask, Handle, Program, Refusal, ScriptLimits, Who,
    command::Use,
    eval::{Draws, View},
    rules::{Exec, Outbox, attack::Plans},
    save::Recording,
    world::World,
};

/// One independent simulation: entities, a clock and a random stream.
///
/// The same program, seed and commands give the same events on every platform. A zone does no I/O and
/// reads no clock, and may move between threads.
pub struct Zone {
    pub(crate) program: Program,
    pub(crate) world: World,
    pub(crate) draws: Draws,
    pub(crate) outbox: Outbox,
    pub(crate) plans: Plans,
    pub(crate) script_limits: ScriptLimits,
    pub(crate) recording: Option<Recording>,
    pub(crate) load_changes: Vec<Change>,
}

impl Zone {
    /// An empty zone at pulse 0, subscribed to every event.
    pub fn new(program: &Program, seed: u64) -> Self {
        Self {
            program: program.clone(),
            world: World::new(program.linked()),
            draws: Draws::new(seed),
            outbox: Outbox::default(),
            plans: Plans::default(),
            script_limits: ScriptLimits::default(),
            recording: None,
            load_changes: Vec::new(),
        }
    }

    /// Carries out a command, or says why not.
    ///
    /// A refusal changes nothing, except that trying to harm another ends the actor's own spawn
    /// protection.
    pub fn send(&mut self, command: impl Into<Command>) -> Result<(), Refusal> {
        self.obey(&command.into())
    }

    fn obey(&mut self, command: &Command) -> Result<(), Refusal> {
        let serial = self.world.serial;
        let result = self.exec(|exec| exec.obey(command));
        if result.is_err() {
            self.world.serial = serial;
        }
        if let Some(recording) = &mut self.recording {
            recording.note(command, &result);
        }
        result
    }

    /// Chooses which events are kept from now on. The others cost nothing.
    pub fn subscribe(&mut self, mask: EventMask) {
        self.outbox.mask = mask;
    }

    /// Changes what each run of a script may use. Replays record this, but snapshots do not.
    pub fn set_script_limits(&mut self, limits: ScriptLimits) {
        self.script_limits = limits;
        if let Some(recording) = &mut self.recording {
            recording.note_script_limits(limits);
        }
    }

    /// Takes the events told since the last call, oldest first.
    pub fn drain_events(&mut self) -> impl ExactSizeIterator<Item = Event> + '_ {
        self.outbox.events.drain(..)
    }

    /// The wind-up in pulses that this `use` would have, or why it would be refused. It changes
    /// nothing and draws nothing.
    pub fn preflight(&self, command: &Use) -> Result<u64, Refusal> {
        let view = self.view();
        view.preflight(view.intent(command)?).map(|cleared| cleared.duration)
    }

    /// The clock, in pulses.
    pub fn now(&self) -> u64 {
        self.world.now
    }

    /// The program that it plays.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// An entity to query, living or dead. `None` once it is gone.
    pub fn entity(&self, who: impl Into<Who>) -> Option<EntityView<'_>> {
        self.world.present(&who.into()).map(|slot| EntityView::new(self.view(), slot))
    }

    /// Every entity, corpses included, in spawn order.
    pub fn entities(&self) -> impl Iterator<Item = EntityView<'_>> {
        self.world.in_spawn_order().into_iter().map(|slot| EntityView::new(self.view(), slot))
    }

    /// Whether anyone is in a fight.
    pub fn is_fighting(&self) -> bool {
        self.world.rounds.fighters > 0
    }

    /// Under manual turns, the fighter whose turn is open.
    pub fn turn(&self) -> Option<Handle> {
        self.view().open_turn().map(|slot| self.world.handle(slot))
    }

    pub(crate) fn view(&self) -> View<'_> {
        self.world.stage.allowance.refill();
        View { program: self.program.linked(), world: &self.world }
    }

    /// Runs rules as one command.
    pub(crate) fn exec<T>(&mut self, rules: impl FnOnce(&mut Exec<'_>) -> T) -> T {
        let mut exec = Exec::new(self);
        let result = rules(&mut exec);
        self.world.sweep();
        self.world.sweep_rooms();
        result
    }

    /// Runs rules that tell the engine nothing, as loading a save does.
    pub(crate) fn in_silence<T>(&mut self, rules: impl FnOnce(&mut Exec<'_>) -> T) -> T {
        let mask = std::mem::replace(&mut self.outbox.mask, EventMask::NONE);
        let result = self.exec(rules);
        self.outbox.mask = mask;
        result
    }
}

impl std::fmt::Debug for Zone {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let pack = self.program.name();
        f.debug_struct("Zone")
            .field("pack", &pack)
            .field("now", &self.now())
            .finish_non_exhaustive()
    }
}
