//! One run of a script, and how the VM's callbacks reach it.

use fracas_ir::ModuleId;
use mlua::{FromLuaMulti, Function, IntoLuaMulti, LightUserData, Lua, Table, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{compiled::Script, dice::Drawn, errors, meter::Meter, stock::Stock};
use crate::{
    eval::{Draws, View},
    link::Linked,
    script::{Call, Line, Reply},
    world::{NOBODY, Slot, World},
};

/// So many entities are found again by going through them.
const FEW: usize = 6;

pub struct Run {
    pub call: Call,
    pub meter: Meter,
    pub reply: Option<Box<Reply>>,
    pub rare: Option<Box<Rare>>,
    /// The entities that it has been handed, `self` first. A handle is an index here, so it needs no
    /// allocation, and neither its address nor a slot number can show in a result.
    met: SmallVec<[Slot; FEW]>,
}

/// What most runs have no need of.
#[derive(Default)]
pub struct Rare {
    /// The line that it was on when it first ran past a limit, or raised an error that nothing caught.
    pub stopped_on: Option<Line>,
    /// Those of an attempt that failed, and was made again to learn where.
    pub repeated_steps: u64,
    pub logs: Vec<String>,
    pub drawn: Drawn,
    /// `state`, once the script has named it.
    pub state: Option<Table>,
    /// Where the prelude keeps its place in each table that `next` is going through.
    pub walks: Option<Table>,
    /// What each module has returned.
    pub required: FxHashMap<ModuleId, Value>,
    /// Of those met after the first few.
    handles: FxHashMap<Slot, usize>,
}

/// What callbacks work with: a run, the zone that it reads, and what its VM keeps for it.
pub struct Host<'a> {
    pub run: &'a mut Run,
    pub view: View<'a>,
    pub draws: &'a mut Draws,
    pub stock: &'a mut Stock,
    pub script: &'a Script,
}

scoped_tls_hkt::scoped_thread_local!(
    static mut CURRENT: for<'a> (
        &'a mut Run, &'a Linked, &'a World, &'a mut Draws, &'a mut Stock, &'a Script
    )
);

impl Run {
    #[inline]
    pub fn new(call: Call) -> Self {
        let met = SmallVec::from_buf_and_len([call.owner; FEW], 1);
        Self { call, meter: Meter::default(), reply: None, rare: None, met }
    }

    /// It will get the draws that it got before.
    pub fn begin_again(&mut self) {
        let drawn = self.rare().drawn.rewound();
        *self = Self::new(self.call);
        self.rare().drawn = drawn;
    }

    pub fn reply(&mut self) -> &mut Reply {
        self.reply.get_or_insert_default()
    }

    pub fn rare(&mut self) -> &mut Rare {
        self.rare.get_or_insert_default()
    }

    #[inline(always)]
    pub fn handle(&mut self, slot: Slot) -> Value {
        if slot == NOBODY { Value::Nil } else { self.handle_of_any(slot) }
    }

    /// A source that the zone lacks, as after a character is loaded, still has a handle if it is remembered.
    pub fn source_handle(&mut self, source: Slot) -> Value {
        match self.call.remembered {
            (NOBODY, memory) if memory != NOBODY => self.handle_of_any(source),
            _ => self.handle(source),
        }
    }

    #[inline(always)]
    fn handle_of_any(&mut self, slot: Slot) -> Value {
        let known = self.met.iter().take(FEW).position(|met| *met == slot);
        handle(known.unwrap_or_else(|| self.meet(slot)))
    }

    #[inline(never)]
    fn meet(&mut self, slot: Slot) -> usize {
        let next = self.met.len();
        let index =
            if next < FEW { next } else { *self.rare().handles.entry(slot).or_insert(next) };
        if index == next {
            self.met.push(slot);
        }
        index
    }

    #[cold]
    fn note_line(&mut self, lua: &Lua) {
        let line = &mut self.rare().stopped_on;
        *line = line.take().or_else(|| errors::current_line(lua));
    }

    #[cold]
    #[inline(never)]
    fn stop_here(&mut self, lua: &Lua) -> mlua::Error {
        self.note_line(lua);
        stopped()
    }

    #[inline]
    pub fn slot(&self, value: &Value) -> Option<Slot> {
        self.met.get(value.as_light_userdata()?.0.addr()).copied()
    }

    /// Fails if it is past a limit.
    #[inline]
    pub fn heed_limits(&self) -> mlua::Result<()> {
        self.meter.stop().map_or(Ok(()), |_| Err(stopped()))
    }
}

impl Host<'_> {
    /// Lets callbacks reach it while `script` lasts.
    #[inline]
    pub fn lend<T>(self, work: impl FnOnce() -> T) -> T {
        let Self { run, view, draws, stock, script } = self;
        CURRENT.set((run, view.program, view.world, draws, stock, script), work)
    }
}

#[cold]
fn stopped() -> mlua::Error {
    mlua::Error::runtime("stopped")
}

pub fn handle(index: usize) -> Value {
    Value::LightUserData(LightUserData(std::ptr::without_provenance_mut(index)))
}

/// Does `work` for the run in progress, and fails from then on if the run is past a limit. `work` must
/// not run Lua code.
#[inline(always)]
pub fn with_host<T>(
    lua: &Lua,
    work: impl FnOnce(&mut Host<'_>) -> mlua::Result<T>,
) -> mlua::Result<T> {
    CURRENT.with(|(run, program, world, draws, stock, script)| {
        let result = work(&mut Host { run, view: View { program, world }, draws, stock, script });
        if run.meter.stop().is_some() { Err(run.stop_here(lua)) } else { result }
    })
}

/// A Lua function that works for the run in progress.
pub fn function<A: FromLuaMulti, R: IntoLuaMulti>(
    lua: &Lua,
    work: impl Fn(&Lua, &mut Host<'_>, A) -> mlua::Result<R> + Send + 'static,
) -> mlua::Result<Function> {
    lua.create_function(move |lua, arguments| with_host(lua, |host| work(lua, host, arguments)))
}

/// Luau calls this at each call, return, loop turn and step of a pattern.
pub fn interrupt(lua: &Lua) -> mlua::Result<mlua::VmState> {
    // Loading a script calls a function too.
    if CURRENT.is_set() {
        with_host(lua, |host| {
            host.run.meter.interrupt();
            Ok(())
        })?;
    }
    Ok(mlua::VmState::Continue)
}

/// Luau calls this with an error that is about to end the run, while the stack still shows where.
pub fn locate(lua: &Lua, raised: Value) -> mlua::Result<Value> {
    CURRENT.with(|(run, ..)| run.note_line(lua));
    Ok(raised)
}
