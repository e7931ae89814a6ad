use std::collections::BTreeSet;

use fracas_luau::api::{ENTITY_METHODS, Function, LIBRARIES, RX_METHODS, Site};
use mlua::{LightUserData, Table, Value};

use super::Vm;

fn names(table: &Table) -> BTreeSet<String> {
    assert!(table.is_readonly());
    table.pairs::<String, Value>().map(|entry| entry.unwrap().0).collect()
}

fn set<'a>(names: impl IntoIterator<Item = &'a str>) -> BTreeSet<String> {
    names.into_iter().map(String::from).collect()
}

#[test]
fn the_vm_has_exactly_the_api_table() {
    let vm = Vm::new().unwrap();
    let methods = |all: &[Function]| set(all.iter().map(|method| method.name));
    for (site, globals) in Site::ALL.into_iter().zip(&vm.environment.globals) {
        // `state` is made when it is first read.
        assert_eq!(names(globals), set(site.all_globals().filter(|name| *name != "state")));
        for library in LIBRARIES {
            let members = names(&globals.raw_get(library.name).unwrap());
            assert_eq!(members, set(library.members.iter().copied()));
        }
        if let Site::Reaction(_) = site {
            assert_eq!(names(&globals.raw_get("rx").unwrap()), methods(RX_METHODS));
        }
    }
    let of_handles = vm.lua.type_metatable::<LightUserData>().unwrap();
    assert_eq!(names(&of_handles.raw_get("__index").unwrap()), methods(ENTITY_METHODS));
}

#[test]
fn a_zone_with_no_scripts_starts_no_vm() {
    let pack = fracas_ir::Pack::default();
    let program = crate::Program::load(&fracas_ir::encode(&pack, None)).unwrap();
    let mut zone = crate::Zone::new(&program, 1);
    zone.send(serde_json::from_str::<crate::Command>(r#"{"advance": 100}"#).unwrap()).unwrap();
    assert!(super::WARM.with_borrow(Option::is_none));
}
