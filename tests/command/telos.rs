use crate::support::Folder;

const KEEP: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/import/tests/fixtures/keep");

#[test]
fn an_imported_world_plays_as_it_does_in_telosmud() {
    let folder = Folder::new();
    for file in ["world/pack.yaml", "world/zone.yaml", "scenarios/rules.yaml", "scenarios/lua.yaml"]
    {
        folder.write(file, std::fs::read(format!("{KEEP}/{file}")).unwrap());
    }
    folder.run("import telos world -o pack").exits(0);
    for file in ["rules.yaml", "lua.yaml"] {
        folder.write(&format!("pack/{file}"), folder.read(&format!("scenarios/{file}")));
    }
    folder.run("test pack").exits(0).prints("35 passed");
}
