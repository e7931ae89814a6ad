//! One run of a script, and how the VM's callbacks reach it.

use mlua::{FromLuaMulti, Function, IntoLuaMulti, LightUserData, Lua, Table, Value};
use smallvec::{SmallVec, smallvec};

use super::{dice::Drawn, errors, meter::Meter, record::Record, stock::Stock};
use crate::{
    eval::{Draws, View},
    link::Linked,
    script::{Call, Reply},
    world::{NOBODY, Slot, World},
};

pub struct Run {
    pub call: Call,
    pub meter: Meter,
    /// The line that it was on when it first ran past a limit, or raised an error that nothing caught.
    pub stopped_on: Option<u32>,
    pub reply: Reply,
    pub logs: Vec<String>,
    pub drawn: Drawn,
    /// `state`, once the script has named it.
    pub state: Option<Table>,
    /// Where the prelude keeps its place in each table that `next` is going through.
    pub walks: Option<Table>,
    /// The entities that it has been handed, `self` first. A handle is an index here, so it needs no
    /// allocation, and neither its address nor a slot number can show in a result.
    met: SmallVec<[Slot; 4]>,
}

/// What callbacks work with: a run, the zone that it reads, and what its VM keeps for it.
pub struct Host<'a> {
    pub run: &'a mut Run,
    pub view: View<'a>,
    pub draws: &'a mut Draws,
    pub stock: &'a mut Stock,
    pub record: &'a Record,
}

scoped_tls_hkt::scoped_thread_local!(
    static mut CURRENT: for<'a> (
        &'a mut Run, &'a Linked, &'a World, &'a mut Draws, &'a mut Stock, &'a Record
    )
);

impl Run {
    pub fn new(call: Call, steps: u64) -> Self {
        Self {
            call,
            meter: Meter::new(steps),
            stopped_on: None,
            reply: Reply::default(),
            logs: Vec::new(),
            drawn: Drawn::default(),
            state: None,
            walks: None,
            met: smallvec![call.owner],
        }
    }

    /// The same run from its start, which will get the draws that this one got.
    pub fn again(&mut self, steps: u64) -> Self {
        Self { drawn: self.drawn.rewound(), ..Self::new(self.call, steps) }
    }

    pub fn handle(&mut self, slot: Slot) -> Value {
        if slot == NOBODY {
            return Value::Nil;
        }
        let index = self.met.iter().position(|met| *met == slot).unwrap_or_else(|| {
            self.met.push(slot);
            self.met.len() - 1
        });
        handle(index)
    }

    pub fn slot(&self, value: &Value) -> Option<Slot> {
        self.met.get(value.as_light_userdata()?.0.addr()).copied()
    }

    /// Fails if it is past a limit.
    #[inline]
    pub fn heed_limits(&self) -> mlua::Result<()> {
        self.meter.stop().map_or(Ok(()), |_| Err(mlua::Error::runtime("stopped")))
    }
}

impl Host<'_> {
    /// Lets callbacks reach it while `script` lasts.
    pub fn lend<T>(self, script: impl FnOnce() -> T) -> T {
        let Self { run, view, draws, stock, record } = self;
        CURRENT.set((run, view.program, view.world, draws, stock, record), script)
    }
}

pub fn handle(index: usize) -> Value {
    Value::LightUserData(LightUserData(std::ptr::without_provenance_mut(index)))
}

/// Does `work` for the run in progress, and fails from then on if the run is past a limit. `work` must
/// not run Lua code.
#[inline]
pub fn with_host<T>(
    lua: &Lua,
    work: impl FnOnce(&mut Host<'_>) -> mlua::Result<T>,
) -> mlua::Result<T> {
    CURRENT.with(|(run, program, world, draws, stock, record)| {
        let result = work(&mut Host { run, view: View { program, world }, draws, stock, record });
        run.heed_limits().inspect_err(|_| {
            run.stopped_on = run.stopped_on.or_else(|| errors::current_line(lua));
        })?;
        result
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
    CURRENT.with(|(run, ..)| run.stopped_on = run.stopped_on.or_else(|| errors::current_line(lua)));
    Ok(raised)
}
