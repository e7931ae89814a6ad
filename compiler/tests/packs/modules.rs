//! `script_defs`, and `require`.

use fracas_compiler::Options;
use fracas_ir::ModuleId;
use fracas_ir::limits::MODULE_NESTING;

use crate::support::{build, build_files, check, names, program};

#[track_caller]
fn check_script(code: &str, wanted: &[&str]) {
    let user = format!("ability_defs: {{a: {{on_resolve: {{op: lua, code: '{code}'}}}}}}");
    check(&format!("script_defs: {{lore: return 1}}\n{user}"), wanted);
}

#[test]
fn require_takes_a_known_name_in_quotes() {
    check_script(r#"print(require("lore"), require "lore")"#, &[]);
    check_script(r#"require("lroe")"#, &["E0302 lroe"]);
    check_script(r#"require("lo" .. "re")"#, &["E0705 require"]);
    check_script(r#"pcall(require, "lore")"#, &["E0705 require"]);
    check_script("require()", &["E0705 require"]);
    check_script("local function require(n) return n end require(1)", &[]);
}

#[test]
fn a_module_is_checked_as_any_script_is() {
    let module = |written: &str, wanted| check(&format!("script_defs:\n  lore: {written}"), wanted);
    module(r#"return function() return self:attr("might") end"#, &[]);
    module(r#"return self:attr("migth")"#, &["E0302 migth"]);
    module("return )", &["E0701 )"]);
    module("return state.n", &["E0702 state"]);
    module("local lore = 1", &["W0110 local lore = 1"]);
    module("{description: nothing}", &["E0203 lore"]);
    module("{file: gone.lua}", &["E0101 gone.lua"]);
}

#[test]
fn modules_form_no_cycle_and_no_long_chain() {
    check(r#"script_defs: {a: return require("a")}"#, &["E0304 a"]);
    check(r#"script_defs: {a: return require("b"), b: return require("a")}"#, &["E0304 b"]);
    let chain = |length: usize| {
        let links = (1..length).map(|at| format!("  m{at}: return require('m{}')\n", at + 1));
        format!("script_defs:\n{}  m{length}: return 1", links.collect::<String>())
    };
    assert_eq!(program(build(&chain(MODULE_NESTING))).modules.len(), MODULE_NESTING);
    check(&chain(MODULE_NESTING + 1), &["E0106 m2"]);
}

#[test]
fn a_script_lists_the_modules_that_it_needs() {
    let pack = "pack: p
script_defs: {lore: {file: lore.lua}, base: return 2, knot: return require('knot')}
creature_defs:
  imp: {on_event_lua: {OnTurn: \"print(require('lore'), require('base'), require('lore'))\"}}
  tangled: {on_event_lua: {OnTurn: require('knot')}}";
    let files = [("p/pack.yaml", pack), ("p/lore.lua", "return require('base') + 1\r\n")];
    let pack = program(build_files(&files, Options::default().keep_going(true)));
    assert_eq!((names(&pack.modules), names(&pack.creatures)), (vec!["base", "lore"], vec!["imp"]));
    assert_eq!(pack.scripts[0].requires, [ModuleId(0), ModuleId(1)]);
    let lore = &pack[pack.modules[1].body];
    assert_eq!(
        (&*lore.source, &*lore.requires),
        ("return require('base') + 1\n", &[ModuleId(0)][..])
    );
}
