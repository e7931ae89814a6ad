//! `require`.

use fracas_luau::api::Site;
use fracas_runtime::ScriptLimits;

use crate::support::{WHEN_HURT, hurt, zone};

/// It says the same in a new VM and in a warm one.
#[track_caller]
fn check(script: &str, modules: &[&str], expected: &str) {
    let modules = modules.iter().map(|module| (Site::Module, *module));
    let mut zone = zone(&[(WHEN_HURT, script)].into_iter().chain(modules).collect::<Vec<_>>());
    for _ in 0..2 {
        assert_eq!(hurt(&mut zone), expected, "{script}");
    }
}

#[test]
fn a_module_runs_once_in_each_run() {
    let script = "require('m0').n += 1 print(require('m0').n, require('m1'), require('m1'))";
    check(script, &["print('m0') return {n = 0}", "print('m1')"], "m0\nm1\n1 nil nil");
}

#[test]
fn a_module_has_self_and_nothing_else_of_the_run() {
    check("require('m0')", &["print(self, state, ev, rx, ctx)"], "hero nil nil nil nil");
}

#[test]
fn a_fault_is_on_the_modules_own_line() {
    check("require('m0')", &["\n\nerror('no')"], "103: no");
    check(
        "require('m0')",
        &["require('m1')()", "return function()\nself:attr('x') end"],
        "202: there is no attribute `x`",
    );
    check("require('m0')", &["\nerror({})"], "102: the script raised a table");
    check("require('m0')", &["\nwhile true do end"], "102: the script ran past its 100000 steps");
    check("require('m0')", &["\nlocal = 1"], "102: expected a name, found `=`");
    check("\nrequire('m0')()", &["return function() error('yours', 2) end"], "12: yours");
    check(
        "require('m0')(function()\nerror('mine') end)",
        &["return function(f) f() end"],
        "12: mine",
    );
    check(
        "print(pcall(require('m0')))",
        &["return function() error('no') end"],
        "false script_defs.m0:1: no",
    );
}

#[test]
fn a_file_that_lies_about_its_modules_faults() {
    check("require('m7')", &[], "11: there is no module `m7`");
    check("require('m0')", &["require('m0')"], "101: the script ran past its 100000 steps");
    let mut zone = zone(&[(Site::Module, "return 1"), (WHEN_HURT, "require('m0')")]);
    assert_eq!(hurt(&mut zone), "11: this script was not compiled to require `m0`");
}

#[test]
fn two_packs_with_one_script_keep_their_own_modules() {
    let script = (WHEN_HURT, "print(require('m0'))");
    let mut zones = ["return 1", "return 2"].map(|module| zone(&[script, (Site::Module, module)]));
    for _ in 0..2 {
        assert_eq!(zones.each_mut().map(hurt), ["1", "2"]);
    }
}

#[test]
fn every_run_pays_for_the_size_of_its_modules() {
    let module = format!("return 1 --{}", "-".repeat(4_000));
    let mut zone = zone(&[(WHEN_HURT, "print(require('m0'))"), (Site::Module, &module)]);
    let past = "11: the script ran past its 2000 steps";
    for (steps, said) in [(2_000, past), (2_100, "1"), (2_100, "1"), (2_000, past)] {
        zone.set_script_limits(ScriptLimits::default().steps(steps));
        assert_eq!(hurt(&mut zone), said);
    }
}
