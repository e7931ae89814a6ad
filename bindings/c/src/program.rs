//! Loading a compiled pack.

use std::ffi::{c_char, c_void};

use fracas_runtime::Program;

use crate::arguments::{bytes, give, text};
use crate::handles::Handles;
use crate::reply::{FracasReply, FracasStatus, answer, confirm};

pub static PROGRAMS: Handles<Program> = Handles::new("program");

/// A compiled pack, which any number of zones may share. {0} is null.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct FracasProgram {
    pub id: u64,
}

/// Loads the bytes of a .frc file, which are not needed afterwards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fracas_program_load(
    file: *const c_void,
    size: usize,
    program: Option<&mut FracasProgram>,
    reply: Option<&mut FracasReply>,
) -> FracasStatus {
    confirm(reply, || {
        give("program", program, || {
            let loaded = Program::load(unsafe { bytes("file", file, size) }?)?;
            Ok(FracasProgram { id: PROGRAMS.add(loaded) })
        })
    })
}

/// Answers "program" or {"definitions": SECTION}, the queries that need no zone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fracas_program_query(
    program: FracasProgram,
    query: *const c_char,
    reply: Option<&mut FracasReply>,
) -> FracasStatus {
    answer(reply, || {
        let program = PROGRAMS.get(program.id)?;
        Ok(fracas_json::query_program(&program, unsafe { text("query", query) }?)?)
    })
}

/// Gives up the handle. Zones that play the program go on.
#[unsafe(no_mangle)]
pub extern "C" fn fracas_program_free(
    program: FracasProgram,
    reply: Option<&mut FracasReply>,
) -> FracasStatus {
    confirm(reply, || PROGRAMS.free(program.id))
}
