//! How every call ends: with a status, and an answer or an error.

use std::collections::BTreeMap;
use std::ffi::c_char;
use std::panic::{AssertUnwindSafe, catch_unwind};

use fracas_json::{Error, Kind, write};

/// How a call went. Unless it is FRACAS_OK, the reply is {"message": ..., "reason": ...}.
/// A later release may add statuses, all of them failures.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(clippy::enum_variant_names, reason = "C's enumerators share one namespace")]
pub enum FracasStatus {
    FracasOk = 0,
    /// The rules do not allow it now. This is ordinary play.
    FracasRefused = 1,
    /// It names an entity, a definition or an event that is not there.
    FracasNotFound = 2,
    /// The JSON is malformed, or is not what the call takes.
    FracasBadJson = 3,
    /// The handle is null, freed, or of another kind.
    FracasBadHandle = 4,
    /// A pointer is null, or text is not UTF-8.
    FracasBadArgument = 5,
    /// A program or a save is of the wrong kind, damaged or too new, or does not fit the pack.
    FracasNotLoaded = 6,
    /// A bug in fracas. The zone that met it can only be freed.
    FracasPanic = 7,
}

/// Where a call leaves its answer or its error, in place of what was there.
///
/// Start it as {0}, pass it to any number of calls on one thread at a time, and end with
/// fracas_reply_free. A call that is given NULL instead drops its answer.
#[repr(C)]
pub struct FracasReply {
    /// After a call it is never NULL. A NUL follows its last byte.
    pub data: *const c_char,
    /// Without that NUL.
    pub size: usize,
}

/// Frees a reply's bytes and leaves it as {0}.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fracas_reply_free(reply: Option<&mut FracasReply>) {
    if let Some(reply) = reply {
        *reply = FracasReply::EMPTY;
    }
}

impl FracasReply {
    pub(crate) const EMPTY: Self = Self { data: std::ptr::null(), size: 0 };

    fn new(mut bytes: Vec<u8>) -> Self {
        let size = bytes.len();
        bytes.push(0);
        Self { data: Box::into_raw(bytes.into_boxed_slice()).cast(), size }
    }
}

impl Drop for FracasReply {
    fn drop(&mut self) {
        if !self.data.is_null() {
            let bytes: *mut u8 = self.data.cast_mut().cast();
            // SAFETY: a reply that is not empty is as `new` made it.
            drop(unsafe {
                Box::from_raw(std::ptr::slice_from_raw_parts_mut(bytes, self.size + 1))
            });
        }
    }
}

pub type Outcome<T = ()> = Result<T, Failure>;

pub struct Failure {
    status: FracasStatus,
    reason: &'static str,
    message: String,
}

impl Failure {
    pub fn new(status: FracasStatus, reason: &'static str, message: impl Into<String>) -> Self {
        Self { status, reason, message: message.into() }
    }
}

impl<T: Into<Error>> From<T> for Failure {
    fn from(error: T) -> Self {
        let Error { kind, reason, message } = error.into();
        let status = match kind {
            Kind::Refused => FracasStatus::FracasRefused,
            Kind::NotFound => FracasStatus::FracasNotFound,
            Kind::BadJson => FracasStatus::FracasBadJson,
            Kind::NotLoaded => FracasStatus::FracasNotLoaded,
        };
        Self { status, reason, message }
    }
}

/// Runs the body of an exported function. No panic gets past it.
///
/// The reply is replaced last, so a call's input may lie in the reply that it is given.
pub fn answer<T: Into<Vec<u8>>>(
    reply: Option<&mut FracasReply>,
    call: impl FnOnce() -> Outcome<T>,
) -> FracasStatus {
    // A panic poisons its zone's lock, so nothing half done is ever seen.
    let outcome = catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|panic| {
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        let why = formatted.or(panic.downcast_ref().copied()).unwrap_or("it gave no reason");
        Err(Failure::new(FracasStatus::FracasPanic, "panic", format!("a bug in fracas: {why}")))
    });
    let (status, bytes) = match outcome {
        Ok(answer) => (FracasStatus::FracasOk, answer.into()),
        Err(Failure { status, reason, message }) => {
            (status, write(&BTreeMap::from([("reason", reason), ("message", &message)])).into())
        }
    };
    if let Some(reply) = reply {
        *reply = FracasReply::new(bytes);
    }
    status
}

/// [`answer`] for a call that has nothing to say.
pub fn confirm(reply: Option<&mut FracasReply>, call: impl FnOnce() -> Outcome) -> FracasStatus {
    answer(reply, || call().map(|()| ""))
}
