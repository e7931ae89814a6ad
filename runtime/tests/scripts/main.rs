//! Scripts in a zone: what they see, and what holds them.

#[cfg(feature = "lua")]
mod budgets;
#[cfg(feature = "lua")]
mod determinism;
#[cfg(feature = "lua")]
mod language;
#[cfg(all(feature = "lua", unix))]
mod locale;
#[cfg(feature = "lua")]
mod loops;
#[cfg(feature = "lua")]
mod modules;
#[cfg_attr(not(feature = "lua"), allow(dead_code))]
mod support;
#[cfg(feature = "lua")]
mod told;

#[cfg(not(feature = "lua"))]
#[test]
fn a_runtime_without_lua_refuses_only_packs_with_scripts() {
    use fracas_runtime::Program;
    let error = Program::load(&support::file(&[(support::WHEN_HURT, "print(1)")])).unwrap_err();
    assert!(error.to_string().contains("built without its `lua` feature"), "{error}");
    assert!(Program::load(&support::file(&[])).is_ok());
}
