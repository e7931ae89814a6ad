use std::fs;
use std::path::Path;

use fracas_import::{Error, srd5e, telos};

use crate::fixture;

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).expect("a folder").flatten();
    let mut names: Vec<_> =
        entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
    names.sort();
    names
}

#[test]
fn a_folder_that_holds_files_needs_force_and_keeps_those_that_are_not_an_imports() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path().join("deep/pack");
    telos(&fixture("marsh")).unwrap().write(&folder, false).unwrap();
    assert_eq!(names_in(&scratch.path().join("deep")), ["pack"]);
    fs::write(folder.join("mine.yaml"), "").unwrap();
    let before = names_in(&folder);

    let monsters = srd5e(&fixture("monsters.json")).unwrap();
    assert!(matches!(monsters.write(&folder, false), Err(Error::Occupied(_))));
    assert_eq!(names_in(&folder), before);

    monsters.write(&folder, true).unwrap();
    let mut expected: Vec<_> = monsters
        .files
        .iter()
        .map(|(name, _)| name.as_str())
        .chain(["mine.yaml", ".fracas-import"])
        .collect();
    expected.sort();
    assert_eq!(names_in(&folder), expected);
}

#[test]
fn a_write_that_fails_changes_nothing() {
    let scratch = tempfile::tempdir().unwrap();
    let monsters = srd5e(&fixture("monsters.json")).unwrap();
    fs::write(scratch.path().join("file"), "mine").unwrap();
    fs::create_dir(scratch.path().join("creatures.yaml")).unwrap();

    assert!(matches!(monsters.write(&scratch.path().join("file"), true), Err(Error::Write { .. })));
    assert!(matches!(monsters.write(scratch.path(), true), Err(Error::InTheWay { .. })));
    assert_eq!(names_in(scratch.path()), ["creatures.yaml", "file"]);
    assert_eq!(fs::read_to_string(scratch.path().join("file")).unwrap(), "mine");
}

#[test]
fn force_replaces_only_what_an_import_wrote_and_nobody_has_edited() {
    let scratch = tempfile::tempdir().unwrap();
    let (folder, monsters) = (scratch.path(), srd5e(&fixture("monsters.json")).unwrap());
    let read = |name: &str| fs::read_to_string(folder.join(name)).unwrap();
    let contents = || names_in(folder).iter().map(|name| read(name)).collect::<Vec<_>>();
    let in_the_way = || {
        let before = contents();
        let Err(Error::InTheWay { names, .. }) = monsters.write(folder, true) else { panic!() };
        assert_eq!(contents(), before);
        names
    };
    fs::write(folder.join("pack.yaml"), "pack: mine").unwrap();
    fs::write(folder.join("creatures.yaml"), "# mine").unwrap();
    assert_eq!(in_the_way(), ["creatures.yaml", "pack.yaml"]);

    names_in(folder).iter().for_each(|name| fs::remove_file(folder.join(name)).unwrap());
    telos(&fixture("marsh")).unwrap().write(folder, false).unwrap();
    let (creatures, items) = (read("creatures.yaml"), read("items.yaml") + "# mine");
    fs::write(folder.join("creatures.yaml"), creatures.clone() + "# mine").unwrap();
    fs::write(folder.join("items.yaml"), &items).unwrap();
    assert_eq!(in_the_way(), ["creatures.yaml"]);

    // The monsters have no items and no loot tables.
    fs::write(folder.join("creatures.yaml"), creatures.replace('\n', "\r\n")).unwrap();
    assert!(folder.join("loot_tables.yaml").exists());
    monsters.write(folder, true).unwrap();
    assert!(read("creatures.yaml").contains("kiln_wyrm") && read("items.yaml") == items);
    assert!(!folder.join("loot_tables.yaml").exists());
}
