//! Reading what a caller points at.

use std::ffi::{CStr, c_char, c_void};

use crate::reply::{Failure, FracasStatus, Outcome};

/// `pointer` is null, or its text ends with a NUL and outlives the call.
pub unsafe fn text<'a>(name: &str, pointer: *const c_char) -> Outcome<&'a str> {
    if pointer.is_null() {
        return Err(bad(name, "is null"));
    }
    unsafe { CStr::from_ptr(pointer) }.to_str().map_err(|_| bad(name, "is not UTF-8"))
}

/// `pointer` is null, or has `size` bytes that outlive the call.
pub unsafe fn bytes<'a>(name: &str, pointer: *const c_void, size: usize) -> Outcome<&'a [u8]> {
    if pointer.is_null() {
        return Err(bad(name, "is null"));
    }
    // Such as the -1 of an `ftell` that failed.
    if isize::try_from(size).is_err() {
        return Err(bad(name, "has an impossible size"));
    }
    Ok(unsafe { std::slice::from_raw_parts(pointer.cast(), size) })
}

/// Writes the new handle, or on failure the null one.
pub fn give<T: Default>(
    name: &str,
    to: Option<&mut T>,
    make: impl FnOnce() -> Outcome<T>,
) -> Outcome {
    let to = to.ok_or_else(|| bad(name, "is null"))?;
    *to = T::default();
    *to = make()?;
    Ok(())
}

fn bad(name: &str, why: &str) -> Failure {
    Failure::new(FracasStatus::FracasBadArgument, "bad_argument", format!("`{name}` {why}"))
}
