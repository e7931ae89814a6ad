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
    let mut expected: Vec<_> =
        monsters.files.iter().map(|(name, _)| name.as_str()).chain(["mine.yaml"]).collect();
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
    assert!(matches!(monsters.write(scratch.path(), true), Err(Error::Write { .. })));
    assert_eq!(names_in(scratch.path()), ["creatures.yaml", "file"]);
    assert_eq!(fs::read_to_string(scratch.path().join("file")).unwrap(), "mine");
}
