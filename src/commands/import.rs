use std::path::{Path, PathBuf};

use serde_json::json;

use crate::files::resolved;
use crate::output::{GOOD, WARY, counted};
use crate::{Failure, Outcome, Output};

/// Write a readable pack from other people's content
#[derive(clap::Args)]
pub struct Args {
    /// What SOURCE is
    #[arg(ignore_case = true)]
    format: Format,
    /// The folder or file to read
    source: PathBuf,
    /// With srd5e, the database's file of spells, for those that d20 lacks [default: the one in SOURCE, if that is a folder]
    #[arg(long, value_name = "FILE")]
    spells: Option<PathBuf>,
    /// The folder to write the pack in
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Write there even if it holds files, replacing those that an import wrote and nobody has edited
    #[arg(long)]
    force: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// The folder of a telosMUD content pack
    Telos,
    /// Fifth-edition monsters, in the JSON of the 5e-bits database: the file, or its folder
    Srd5e,
}

pub fn run(args: Args, out: &mut Output) -> Outcome {
    for path in [&args.source].into_iter().chain(&args.spells) {
        if matches!(path.try_exists(), Ok(false)) {
            return Err(Failure::unknown("folder or file", &path.to_string_lossy(), []));
        }
    }
    let imported = match args.format {
        Format::Telos if args.spells.is_some() => {
            return Err(Failure::usage("--spells is only for srd5e"));
        }
        Format::Telos if overlap(&args.source, &args.output) => {
            return Err(Failure::usage(
                "the pack and the world that it comes from need folders of their own",
            ));
        }
        Format::Telos => fracas_import::telos(&args.source),
        Format::Srd5e if args.source.is_dir() => {
            let beside = Some(args.source.join("5e-SRD-Spells.json")).filter(|it| it.is_file());
            let monsters = args.source.join("5e-SRD-Monsters.json");
            fracas_import::srd5e_with_spells(&monsters, args.spells.or(beside).as_deref())
        }
        Format::Srd5e => fracas_import::srd5e_with_spells(&args.source, args.spells.as_deref()),
    };
    let imported = imported.map_err(Failure::content)?;
    imported.write(&args.output, args.force).map_err(Failure::content)?;

    out.json(&json!({
        "folder": args.output.to_string_lossy(),
        "creatures": imported.creatures,
        "whole_creatures": imported.whole_creatures,
        "left_out": imported.left_out,
    }));
    let (creatures, whole) = (counted(imported.creatures, "creature"), imported.whole_creatures);
    out.note(
        GOOD,
        "Imported",
        format!("{creatures} into {}, {whole} of them whole", args.output.display()),
    );
    if !imported.left_out.is_empty() {
        let (parts, report) =
            (counted(imported.left_out.len(), "part"), args.output.join("IMPORT.md"));
        out.note(WARY, "Left out", format!("{parts}, listed in {}", report.display()));
    }
    Ok(())
}

/// Both are folders of YAML, so each would read the other's files as its own.
fn overlap(source: &Path, output: &Path) -> bool {
    let (Ok(source), Ok(output)) = (resolved(source), resolved(output)) else { return false };
    source.starts_with(&output) || output.starts_with(&source)
}
