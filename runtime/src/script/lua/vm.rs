//! A Luau VM, with the scripts that it has compiled.

use fracas_ir::ScriptId;
use fracas_luau::{api::Site, source::Chunk};
use mlua::{Function, Lua, LuaOptions, MultiValue, StdLib, Value, chunk::ChunkMode};

use super::{
    environment::{Environment, Scope},
    errors::{self, SCRIPT},
    locale::CLocale,
    meter::Meter,
    record::Record,
    run::{self, Host, Run},
    state,
    stock::Stock,
};
use crate::{
    ScriptLimits,
    eval::{Draws, View},
    script::ScriptFault,
};

/// The collector runs only between scripts, once there is this much new to look at.
const GARBAGE: usize = 192 << 10;

pub struct Vm {
    pub(super) lua: Lua,
    pub(super) environment: Environment,
    stock: Stock,
    xpcall: Function,
    locate: Function,
    /// By script number, which several programs may share.
    compiled: Vec<Vec<Compiled>>,
    /// Its size before it had any script.
    empty: usize,
    collected: usize,
    memory_limit: usize,
}

struct Compiled {
    source: String,
    site: Site,
    function: Function,
    record: Record,
    meter: Meter,
}

impl Vm {
    pub fn new() -> mlua::Result<Self> {
        let _locale = CLocale::enter();
        let libraries = StdLib::BIT | StdLib::MATH | StdLib::STRING | StdLib::TABLE | StdLib::UTF8;
        let lua = Lua::new_with(libraries, LuaOptions::new())?;
        lua.gc_stop();
        let environment = Environment::new(&lua)?;
        let (xpcall, locate) =
            (lua.globals().raw_get("xpcall")?, lua.create_function(run::locate)?);
        lua.set_interrupt(run::interrupt);
        let (compiled, empty) = (Vec::new(), collect(&lua)?);
        Ok(Self {
            lua,
            environment,
            stock: Stock::new(),
            xpcall,
            locate,
            compiled,
            empty,
            collected: empty,
            memory_limit: 0,
        })
    }

    /// Garbage and compiled scripts count against half the memory, so a run that fits here would fit in
    /// a new VM.
    pub fn run_warm(
        &mut self,
        limits: ScriptLimits,
        run: &mut Run,
        view: View<'_>,
        draws: &mut Draws,
    ) -> Result<(), ScriptFault> {
        let _locale = CLocale::enter();
        let outcome = self.tidy().map_err(|error| errors::fault(&error)).and_then(|()| {
            self.limit_memory(self.empty + limits.memory / 2)?;
            let script = self.compile(run, view)?;
            self.call(script, run, view, draws)
        });
        heed_memory(outcome, run)
    }

    pub fn run_new(
        &mut self,
        limits: ScriptLimits,
        run: &mut Run,
        view: View<'_>,
        draws: &mut Draws,
    ) -> Result<(), ScriptFault> {
        let _locale = CLocale::enter();
        let script = self.compile(run, view)?;
        self.limit_memory(self.lua.used_memory().saturating_add(limits.memory))?;
        heed_memory(self.call(script, run, view, draws), run)
    }

    fn tidy(&mut self) -> mlua::Result<()> {
        if self.lua.used_memory() > self.collected + GARBAGE {
            self.collected = collect(&self.lua)?;
        }
        Ok(())
    }

    fn limit_memory(&mut self, bytes: usize) -> Result<(), ScriptFault> {
        if std::mem::replace(&mut self.memory_limit, bytes) != bytes {
            self.lua.set_memory_limit(bytes).map_err(|error| errors::fault(&error))?;
        }
        Ok(())
    }

    /// Where in `compiled` the run's script is.
    fn compile(&mut self, run: &Run, view: View<'_>) -> Result<(ScriptId, usize), ScriptFault> {
        let (id, site) = (run.call.script, run.call.cue.site());
        let source = &view.program.pack[id].source;
        if self.compiled.len() <= id.index() {
            self.compiled.resize_with(id.index() + 1, Vec::new);
        }
        let known = &self.compiled[id.index()];
        let found = known.iter().position(|script| script.site == site && script.source == *source);
        let place = found.unwrap_or(known.len());
        if found.is_none() {
            let script = self.load(source, site)?;
            self.compiled[id.index()].push(script);
        }
        Ok((id, place))
    }

    #[cold]
    fn load(&self, source: &str, site: Site) -> Result<Compiled, ScriptFault> {
        let metered = fracas_luau::source::meter(source).map_err(|error| ScriptFault {
            line: Some(1 + source[..error.span.start].matches('\n').count() as u32),
            message: error.message,
        })?;
        let meter = Meter::of_source(&metered);
        let Environment { scopes, hooks } = &self.environment;
        let Scope { globals, fields: table } =
            &scopes[Site::ALL.iter().take_while(|other| **other != site).count()];
        let Chunk { text, fields: names } = metered.chunk(site);
        let record =
            Record::new(&self.lua, names, table.clone()).map_err(|error| errors::fault(&error))?;
        let chunk = self.lua.load(text).set_name(SCRIPT).set_mode(ChunkMode::Text);
        let function = (chunk.set_environment(globals.clone()))
            .call(
                hooks.iter().cloned().chain([Value::Table(table.clone())]).collect::<MultiValue>(),
            )
            .map_err(|error| errors::fault(&error))?;
        Ok(Compiled { source: source.to_owned(), site, function, record, meter })
    }

    fn call(
        &mut self,
        (id, place): (ScriptId, usize),
        run: &mut Run,
        view: View<'_>,
        draws: &mut Draws,
    ) -> Result<(), ScriptFault> {
        let script = &self.compiled[id.index()][place];
        run.meter = script.meter.within(&run.meter);
        let mut host = Host { run, view, draws, stock: &mut self.stock, record: &script.record };
        let [a, b, c, d, e, f] = &host.fields(&self.lua).map_err(|error| errors::fault(&error))?;
        let arguments = (&script.function, &self.locate, a, b, c, d, e, f);
        let called = host.lend(|| self.xpcall.call(arguments));
        let state = run.state.take();
        run.walks = None;
        match called.map_err(|error| errors::fault(&error))? {
            (true, returned) => {
                run.reply.returned_false = matches!(returned, Value::Boolean(false))
            }
            (false, raised) => {
                return Err(errors::located(&errors::of_raised(&raised), run.stopped_on));
            }
        }
        let kept = state.map(|state| state::keep(state, &mut run.meter)).transpose();
        run.reply.state = kept.map_err(|error| errors::fault(&error))?;
        Ok(())
    }
}

fn heed_memory(outcome: Result<(), ScriptFault>, run: &mut Run) -> Result<(), ScriptFault> {
    if outcome.as_ref().is_err_and(|fault| errors::is_out_of_memory(&fault.message)) {
        run.meter.run_out_of_memory();
    }
    outcome
}

/// Returns what is left.
fn collect(lua: &Lua) -> mlua::Result<usize> {
    lua.gc_collect()?;
    // A collection starts the collector again.
    lua.gc_stop();
    Ok(lua.used_memory())
}
