use std::fs;

use fracas_runtime::Program;

use crate::support::{ARENA, Folder};

#[test]
fn the_same_sources_give_the_same_bytes_from_any_folder() {
    let folder = Folder::new().with("a/pack.yaml", ARENA).with("far/b/pack.yaml", ARENA);
    folder.run("build a -o a.frc").exits(0);
    folder.run(&format!("build {} -o out/b.frc", folder.path("far/b").display())).exits(0);
    assert_eq!(folder.read("a.frc"), folder.read("out/b.frc"));
}

#[test]
fn the_hash_ignores_debug_comments_scenarios_and_how_files_are_split() {
    let (rules, creatures) = ARENA.split_at(ARENA.find("creature_defs").unwrap());
    let scenario = "scenario_defs: {s: {cast: {a: orc}, steps: [expect: $a.hp == 20]}}";
    let folder = Folder::new()
        .with("whole.yaml", ARENA)
        .with("split/pack.yaml", format!("# A comment.\n{rules}"))
        .with("split/a.yaml", format!("{creatures}{scenario}"))
        .with("other.yaml", ARENA.replace("1d6", "1d8"));
    folder.run("build whole.yaml -o full.frc").exits(0);
    folder.run("build full.frc -o small.frc --strip").exits(0);
    assert!(folder.read("small.frc").len() < folder.read("full.frc").len());

    let hash = |pack| folder.run(&format!("inspect {pack} --json")).exits(0).json()["hash"].clone();
    assert_eq!(["full.frc", "small.frc", "split"].map(hash), ["whole.yaml"; 3].map(hash));
    assert_ne!(hash("other.yaml"), hash("whole.yaml"));
}

#[test]
fn a_failed_build_leaves_the_old_file_unless_told_to_keep_going() {
    let folder = Folder::new()
        .with("p.yaml", format!("{ARENA}  troll: {{loot_table: missing}}\n"))
        .with("p.frc", "old");
    folder.run("build p.yaml -o p.frc").exits(1).says("missing");
    assert_eq!(folder.read("p.frc"), b"old");

    folder.run("build p.yaml -o p.frc --keep-going").exits(1).says("missing");
    folder.run("fight p.frc orc goblin").exits(0);
    folder.run("fight p.frc orc troll").exits(2);
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2, "a draft was left behind");
}

#[test]
fn a_build_does_not_overwrite_its_source_or_a_folder() {
    let folder = Folder::new().with("arena/pack.yaml", ARENA);
    folder.run("build arena -o ./arena/pack.yaml").exits(2).says("part of the pack");
    folder.run("build diku -o arena").exits(1).says("cannot write arena");
    assert_eq!(folder.read("arena/pack.yaml"), ARENA.as_bytes());
}

#[test]
#[cfg(unix)]
fn a_replaced_file_keeps_its_permissions_and_its_links() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::new().with("real.frc", "old");
    fs::set_permissions(folder.path("real.frc"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real.frc", folder.path("link.frc")).unwrap();
    folder.run("build windup -o link.frc").exits(0);
    folder.run("check real.frc").exits(0);
    assert_eq!(fs::metadata(folder.path("real.frc")).unwrap().permissions().mode() & 0o777, 0o640);
}

/// Never rebuild this file: it stands for those that users already have.
#[test]
fn a_file_of_format_version_1_still_loads_with_its_hash_and_plays() {
    let folder = Folder::new().with("old.frc", include_bytes!("../frozen/version-1.frc"));
    let hash = "e9e14313d6a6c6e2b599217705e65ab34f51a2efb6e4a671e11e02a8e0da9bb6";
    folder.run("inspect old.frc").exits(0).prints(hash);
    assert_eq!(Program::load(&folder.read("old.frc")).unwrap().hash(), hash);
    folder
        .run("fight old.frc warrior troll --seed 1")
        .prints("Side B (troll) wins after 6 rounds (15s).");
}

#[test]
fn no_output_becomes_a_part_of_the_pack_or_replaces_a_source() {
    let folder = Folder::new()
        .with("arena/pack.yaml", ARENA)
        .with("top/pack.yaml", "pack: top\ndepends: [../arena]")
        .with("other.yaml", "mine")
        .with("alone.yaml", ARENA);
    for writer in ["build top -o", "fight top orc orc --record", "sim top orc orc -n 1 --html"] {
        for path in ["top/out.yaml", "top/new/out.YML", "top/new/../out.yaml", "arena/out.yaml"] {
            folder.run(&format!("{writer} {path}")).exits(2).says("would be read");
        }
        folder.run(&format!("{writer} other.yaml")).exits(2).says("source file");
        for path in ["top/out.frc", "top/.built/out.yaml"] {
            folder.run(&format!("{writer} {path}")).exits(0);
            fs::remove_file(folder.path(path)).unwrap();
        }
    }
    assert_eq!(folder.read("other.yaml"), b"mine");
    folder.run("check top").exits(0);
    folder.run("build alone.yaml -o beside.yaml").exits(0);
    folder.run("build d20 -o d20").exits(2).says("would be read");
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let folder = Folder::new().with("kept.frc", "old");
    let mut permissions = fs::metadata(folder.path("kept.frc")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("kept.frc"), permissions).unwrap();
    folder.run("build windup -o kept.frc").exits(1).says("read-only");
    assert_eq!(folder.read("kept.frc"), b"old");
}
