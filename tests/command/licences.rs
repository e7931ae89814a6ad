//! What must travel with fracas, and with the packs that it writes.

use std::fs;
use std::path::Path;

use crate::support::Folder;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

const SRD_5_1: &str = "This work includes material taken from the System Reference Document 5.1 \
    (“SRD 5.1”) by Wizards of the Coast LLC and available at \
    https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is licensed under the \
    Creative Commons Attribution 4.0 International License available at \
    https://creativecommons.org/licenses/by/4.0/legalcode.";

fn read(path: &str) -> String {
    fs::read_to_string(Path::new(ROOT).join(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
}

fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn the_statement_of_the_srd_goes_wherever_d20_does() {
    for file in ["README.md", "NOTICE"] {
        assert!(on_one_line(&read(file)).contains(SRD_5_1), "{file}");
    }
    let folder = Folder::new();
    folder.run("new mine --from d20").exits(0);
    folder.run("build mine -o mine.frc --strip").exits(0);
    for pack in ["d20", "mine.frc"] {
        let layers = &folder.run(&format!("inspect {pack} --json")).exits(0).json()["layers"];
        assert_eq!(layers[0]["attribution"], SRD_5_1, "{pack}");
    }
}

#[test]
fn every_package_has_the_licence_and_luaus_notice() {
    assert!(read("NOTICE").contains("Roblox Corporation") && read("NOTICE").contains("PUC-Rio"));
    let manifest = read("Cargo.toml");
    let members = manifest.split_once("members = [").unwrap().1.split_once(']').unwrap().0;
    for member in members.split('"').skip(1).step_by(2) {
        for file in ["LICENSE", "NOTICE"] {
            assert_eq!(read(&format!("{member}/{file}")), read(file), "{member}");
        }
    }
}

#[test]
fn an_import_carries_the_terms_of_its_source() {
    let monster = |url| format!(r#"{{"index": "imp", "hit_points": 3, "url": "{url}"}}"#);
    let folder = Folder::new()
        .with("old.json", monster("/api/2014/monsters/imp"))
        .with("new.json", monster("/api/2024/monsters/imp"))
        .with("world/pack.yaml", "license: MIT\nattributes: [{ref: might}]")
        .with("world/License.md", "Copyright the world's makers");
    let terms = |source: &str, pack: &str| {
        folder.run(&format!("import {source} -o {pack}")).exits(0);
        let inspected = folder.run(&format!("inspect {pack} --json")).exits(0).json();
        let licence = inspected["layers"].as_array().unwrap().last().unwrap()["license"].clone();
        let text = String::from_utf8(folder.read(&format!("{pack}/LICENSE-IMPORTED.txt")));
        (licence, on_one_line(&text.unwrap()))
    };
    let (old, new) = (terms("srd5e old.json", "old"), terms("srd5e new.json", "new"));
    assert_eq!([&old.0, &new.0], ["OGL-1.0a", "CC-BY-4.0"]);
    for part in ["OPEN GAME LICENSE Version 1.0a", "Document 5.1 Copyright 2016", "END OF LICENSE"]
    {
        assert!(old.1.contains(part) && !new.1.contains(part), "{part}");
    }
    assert!(new.1.contains("includes material from the System Reference Document 5.2 (“SRD 5.2”)"));
    for (_, text) in [old, new] {
        assert!(text.contains("[Adrian Padua, Christopher Ward] Permission is hereby granted"));
    }
    assert_eq!(terms("telos world", "pack"), ("MIT".into(), "Copyright the world's makers".into()));
}
