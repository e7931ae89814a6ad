//! A Luau VM, and a run in it.

use mlua::{Function, Lua, LuaOptions, MultiValue, StdLib, Value};

use super::{
    compiled::{Compiled, Workshop},
    environment::Environment,
    errors,
    locale::CLocale,
    run::{self, Host, Run},
    state,
    stock::Stock,
};
use crate::{
    ScriptLimits,
    eval::{Draws, View},
    script::{Outcome, ScriptFault},
};

/// The collector runs only between scripts, once there is this much new to look at.
const GARBAGE: usize = 192 << 10;
/// The warm VM gives up at this share of the steps, so that little work is done twice.
const WARM_SHARE: u64 = 8;

pub struct Vm {
    pub(super) lua: Lua,
    pub(super) environment: Environment,
    stock: Stock,
    xpcall: Function,
    locate: Function,
    compiled: Compiled,
    /// Those of the last run.
    arguments: MultiValue,
    /// Its size before it had any script.
    empty: usize,
    collected: usize,
    memory_limit: usize,
}

#[derive(Clone, Copy)]
struct Attempt {
    steps: u64,
    is_warm: bool,
    /// It calls the script through `xpcall`, which shows what was raised and where.
    is_watched: bool,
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
        let empty = collect(&lua)?;
        Ok(Self {
            lua,
            environment,
            stock: Stock::new(),
            xpcall,
            locate,
            compiled: Compiled::default(),
            arguments: MultiValue::new(),
            empty,
            collected: empty,
            memory_limit: 0,
        })
    }

    /// Garbage and compiled scripts count against half the memory, so a run that fits here would fit in
    /// a new VM.
    #[inline]
    pub fn run_warm(
        &mut self,
        limits: ScriptLimits,
        run: &mut Run,
        view: View<'_>,
        draws: &mut Draws,
    ) -> Outcome {
        let _locale = CLocale::enter();
        let attempt = Attempt { steps: limits.steps, is_warm: true, is_watched: false };
        let outcome = self.tidy().and_then(|()| {
            self.limit_memory(self.empty + limits.memory / 2)?;
            self.attempt(attempt, run, view, draws)
        });
        heed_memory(outcome, run)
    }

    /// The script's modules count against its memory, and the script itself does not.
    pub fn run_new(
        &mut self,
        limits: ScriptLimits,
        run: &mut Run,
        view: View<'_>,
        draws: &mut Draws,
    ) -> Outcome {
        let _locale = CLocale::enter();
        let shop = &mut Workshop {
            lua: &self.lua,
            environment: &mut self.environment,
            program: view.program,
        };
        self.compiled.body(shop, run.call.script, run.call.cue.site(), None)?;
        self.limit_memory(self.lua.used_memory().saturating_add(limits.memory))?;
        let attempt = Attempt { steps: limits.steps, is_warm: false, is_watched: false };
        heed_memory(self.attempt(attempt, run, view, draws), run)
    }

    #[inline]
    fn tidy(&mut self) -> Outcome<()> {
        if self.lua.used_memory() > self.collected + GARBAGE {
            self.collected = collect(&self.lua).map_err(errors::fault)?;
        }
        Ok(())
    }

    #[inline]
    fn limit_memory(&mut self, bytes: usize) -> Outcome<()> {
        if std::mem::replace(&mut self.memory_limit, bytes) != bytes {
            self.lua.set_memory_limit(bytes).map_err(errors::fault)?;
        }
        Ok(())
    }

    fn attempt(
        &mut self,
        attempt: Attempt,
        run: &mut Run,
        view: View<'_>,
        draws: &mut Draws,
    ) -> Outcome {
        let Attempt { steps, is_warm, is_watched } = attempt;
        let (id, site, program) = (run.call.script, run.call.cue.site(), view.program);
        let script = match self.compiled.find(program, id, site) {
            Some(script) => script,
            None => {
                let shop =
                    &mut Workshop { lua: &self.lua, environment: &mut self.environment, program };
                self.compiled.prepare(shop, id, site, steps)?;
                self.compiled.find(program, id, site).ok_or_else(|| out_of_steps(run))?
            }
        };
        let share = if is_warm { steps / WARM_SHARE + script.steps_for_modules } else { steps };
        run.meter.begin(&script.body.meter, share.min(steps), script.steps_for_modules);
        if run.meter.stop().is_some() {
            return Err(out_of_steps(run));
        }
        let Self { lua, stock, arguments, xpcall, locate, .. } = self;
        let (mut host, function) =
            (Host { run, view, draws, stock, script }, &script.body.function);
        host.tell_fields(lua, arguments).map_err(errors::fault)?;
        let returned = if is_watched {
            watch(host, [xpcall, function, locate], arguments)?
        } else {
            match host.lend(|| function.call::<Value>(&*arguments)) {
                Ok(returned) => !matches!(returned, Value::Boolean(false)),
                Err(error) => return self.explain(error, attempt, run, view, draws),
            }
        };
        if let Some(state) = run.rare.as_mut().and_then(|rare| rare.state.take()) {
            run.reply().state = Some(state::keep(state, &mut run.meter).map_err(errors::fault)?);
        }
        Ok(returned)
    }

    /// Watching would slow every run, so one that fails is made again, with the same draws, and pays twice.
    #[cold]
    fn explain(
        &mut self,
        error: mlua::Error,
        attempt: Attempt,
        run: &mut Run,
        view: View<'_>,
        draws: &mut Draws,
    ) -> Outcome {
        let is_for_a_new_vm = attempt.is_warm && matches!(error, mlua::Error::MemoryError(_));
        if run.meter.stop().is_some() || is_for_a_new_vm {
            return Err(errors::fault(error));
        }
        let repeated_steps = run.meter.steps();
        run.begin_again();
        run.rare().repeated_steps = repeated_steps;
        self.tidy()?;
        self.attempt(Attempt { is_watched: true, ..attempt }, run, view, draws)
    }
}

#[cold]
fn watch(
    host: Host<'_>,
    [xpcall, script, locate]: [&Function; 3],
    arguments: &MultiValue,
) -> Outcome {
    let Host { run, view, draws, stock, script: compiled } = host;
    let host = Host { run, view, draws, stock, script: compiled };
    match host.lend(|| xpcall.call((script, locate, arguments))).map_err(errors::fault)? {
        (true, returned) => Ok(!matches!(returned, Value::Boolean(false))),
        (false, raised) => {
            Err(errors::located(&errors::of_raised(&raised), run.rare().stopped_on.clone()))
        }
    }
}

#[cold]
fn out_of_steps(run: &mut Run) -> Box<ScriptFault> {
    run.meter.charge(u64::MAX);
    ScriptFault::new(String::new(), None)
}

#[inline]
fn heed_memory(outcome: Outcome, run: &mut Run) -> Outcome {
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
