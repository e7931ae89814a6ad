//! The fracas combat runtime as a C library. The comments on what is exported become the header's.

// Exporting a symbol and reading a caller's memory are unsafe. The one rule for callers, that a
// pointer is null or points at what its type says, needs no repeating in each function.
#![allow(unsafe_code, clippy::missing_safety_doc)]

mod arguments;
mod copies;
mod handles;
mod program;
mod reply;
mod saves;
#[cfg(test)]
mod tests;
mod zone;

/// The library's version, such as "0.1.0". It is never freed.
#[unsafe(no_mangle)]
pub extern "C" fn fracas_version() -> *const std::ffi::c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
