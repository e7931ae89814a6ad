//! Internal to fracas: its built-in packs, as the source files that an author would read and copy.

use include_dir::{Dir, include_dir};

static PACKS: [(&str, Dir<'static>); 8] = [
    ("d20", include_dir!("$CARGO_MANIFEST_DIR/d20")),
    ("diku", include_dir!("$CARGO_MANIFEST_DIR/diku")),
    ("elemental", include_dir!("$CARGO_MANIFEST_DIR/elemental")),
    ("percentile", include_dir!("$CARGO_MANIFEST_DIR/percentile")),
    ("platformer", include_dir!("$CARGO_MANIFEST_DIR/platformer")),
    ("raid", include_dir!("$CARGO_MANIFEST_DIR/raid")),
    ("skills", include_dir!("$CARGO_MANIFEST_DIR/skills")),
    ("windup", include_dir!("$CARGO_MANIFEST_DIR/windup")),
];

/// The names of the built-in packs, in alphabetical order.
pub fn names() -> impl Iterator<Item = &'static str> {
    PACKS.iter().map(|(name, _)| *name)
}

/// Each file of a built-in pack, sorted by its path, which is relative to the pack and has slashes.
pub fn files(name: &str) -> Option<Vec<(String, &'static [u8])>> {
    let (_, folder) = PACKS.iter().find(|(known, _)| *known == name)?;
    let mut files = Vec::new();
    collect(folder, &mut files);
    files.sort();
    Some(files)
}

fn collect(folder: &'static Dir<'static>, files: &mut Vec<(String, &'static [u8])>) {
    for file in folder.files() {
        files.push((file.path().to_string_lossy().replace('\\', "/"), file.contents()));
    }
    for inner in folder.dirs() {
        collect(inner, files);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pack_folder_is_built_in() {
        let entries = std::fs::read_dir(env!("CARGO_MANIFEST_DIR")).unwrap().flatten();
        let mut folders: Vec<_> = entries
            .filter(|entry| entry.path().join("pack.yaml").exists())
            .map(|entry| entry.file_name().into_string().unwrap())
            .collect();
        folders.sort();
        assert_eq!(names().collect::<Vec<_>>(), folders);
    }

    #[test]
    fn paths_are_relative_to_the_pack() {
        for name in names() {
            assert!(files(name).unwrap().iter().any(|(path, _)| path == "pack.yaml"), "{name}");
        }
        assert_eq!(files("chess"), None);
    }
}
