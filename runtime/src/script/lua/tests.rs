use std::collections::BTreeSet;

use fracas_ir::{
    Checkpoint, Creature, DamageType, DamageTypeId, Def, Pack, PoolId, Quantity, Script, ScriptId,
};
use fracas_luau::api::{ENTITY_METHODS, Function, LIBRARIES, RECORDS, RX_METHODS, Site};
use mlua::{LightUserData, Table, Value};

use super::{Vm, WARM, record::Field};
use crate::{
    Program, ScriptLimits, Zone,
    command::Spawn,
    eval::{Frame, View},
    script::{Call, Cue},
    world::{Matter, MatterId, NOBODY, Numbers, Portion, Subject},
};

fn names(table: &Table) -> BTreeSet<String> {
    assert!(table.is_readonly());
    table.pairs::<String, Value>().map(|entry| entry.unwrap().0).collect()
}

fn set<'a>(names: impl IntoIterator<Item = &'a str>) -> BTreeSet<String> {
    names.into_iter().map(String::from).collect()
}

#[test]
fn the_vm_has_exactly_the_api_table() {
    let mut vm = Vm::new().unwrap();
    let methods = |all: &[Function]| set(all.iter().map(|method| method.name));
    let others = Checkpoint::OF_DATA.map(Site::ReactionOp).into_iter().chain([Site::Module]);
    for site in Site::ALL.into_iter().chain(others) {
        let globals = &vm.environment.scope(&vm.lua, site).unwrap().globals;
        for record in RECORDS {
            for field in site.fields_of(record).unwrap_or_default() {
                Field::named([record, field.name]).unwrap();
            }
        }
        // `state` is made when it is first read.
        assert_eq!(names(globals), set(site.all_globals().filter(|name| *name != "state")));
        for library in LIBRARIES {
            let members = names(&globals.raw_get(library.name).unwrap());
            assert_eq!(members, set(library.members.iter().copied()));
        }
        if site.checkpoint().is_some() {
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
    assert!(WARM.with_borrow(Option::is_none));
}

#[test]
fn a_run_spends_the_same_steps_in_a_warm_vm_as_in_a_new_one() {
    // Each is repeated until a tick's difference would be a step's.
    let scripts = [
        "local _ = ev.tags.fire and ev.type == self:name() and ev.source:id() .. i",
        "local _ = next(ev.tags, (next(ev.tags))) for _ in ev do end",
        "local _ = next(math, 'abs') rx:modify('amount', -1) state[i % 7] = ev.amount",
        "setmetatable({}, ev.tags) pcall(self.attr, self, i)",
        "local _ = require('sums').half(#self:allies()) + ev.parts[1].amount + #ev.parts[1].type",
    ];
    let script = |body| Script {
        source: format!("for i = 1, 400 do {body} end"),
        owner: "orc".into(),
        requires: vec![fracas_ir::ModuleId(0)],
        ..Script::default()
    };
    let module = Script {
        source: "return {half = function(n) return n / 2 end}".into(),
        ..Script::default()
    };
    let pack = Pack {
        layers: vec![fracas_ir::Layer { name: "steps".into(), ..<_>::default() }],
        damage_types: vec![Def::<DamageType> { name: "fire".into(), ..Def::default() }],
        creatures: vec![Def::<Creature> { name: "orc".into(), ..Def::default() }],
        pools: vec![Def { name: "hp".into(), ..Def::default() }],
        scripts: scripts.map(script).into_iter().chain([module]).collect(),
        modules: vec![Def { name: "sums".into(), body: scripts.len().into(), ..Def::default() }],
        ..Pack::default()
    };
    let mut zone = Zone::new(&Program::load(&fracas_ir::encode(&pack, None)).unwrap(), 1);
    zone.send(Spawn::new("orc", "orc")).unwrap();
    let owner = zone.world().in_spawn_order()[0];
    let (checkpoint, matter) = (Checkpoint::OnDamageTaken, MatterId(1));
    zone.change(|exec| {
        let mut run = Frame::new(&exec.world, owner, owner);
        run.blow.damage_type = Some(DamageTypeId(0));
        let parts = [Portion { damage_type: run.blow.damage_type, amount: 500.0 }][..].into();
        exec.world.stage.matters.push(Matter {
            numbers: Numbers::default().with(Quantity::Amount, 500.0),
            subject: Subject::Blow { parts, pool: Some(PoolId(0)), passed: Default::default() },
            ..Matter::new(checkpoint, [owner; 2], &run)
        });
    });
    let mut steps = |script: usize| {
        let (script, remembered, cue) =
            (ScriptId::from(script), (NOBODY, NOBODY), Cue::Reaction(checkpoint));
        let call = Call { script, owner, affect_source: NOBODY, remembered, cue, matter };
        let limits = ScriptLimits::default().steps(1 << 30).memory(1 << 30);
        let ran = zone.change(|exec| {
            let view = View { program: exec.program, world: &exec.world };
            super::run(limits, &call, view, &mut exec.draws)
        });
        assert_eq!(ran.outcome.err().map(|fault| fault.message), None);
        ran.steps
    };
    let in_new_vms = [0, 1, 2, 3, 4].map(|script| {
        WARM.set(None);
        steps(script)
    });
    assert!(in_new_vms.iter().all(|steps| *steps > 400));
    for _ in 0..2 {
        assert_eq!([0, 1, 2, 3, 4].map(&mut steps), in_new_vms);
    }
}
