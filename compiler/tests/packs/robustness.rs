//! No text panics the compiler, and whatever it builds would load.

use fracas_compiler::Options;
use fracas_compiler::internal::compile_formula;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::build_files;

const FORMULA_PARTS: &[&str] = &[
    "1",
    "0",
    "99999999999",
    ".",
    "d",
    "D6",
    "dF",
    "d%",
    "(",
    ")",
    ",",
    " ",
    "+",
    "-",
    "*",
    "/",
    "^",
    "%",
    "!",
    "ro",
    "kh",
    ">=",
    "<",
    "=",
    "$",
    "é",
    "力",
    "s",
    "round",
    "not ",
    " and ",
    " or ",
    "if(",
    "min(",
    "range(",
    "lookup(",
    "\n",
];
const YAML_PARTS: &[&str] = &[
    "",
    "nope",
    "[]",
    "{}",
    "null",
    "[",
    "}",
    ": ",
    ",",
    "\t",
    "\n",
    "'",
    "\"\\",
    "&a ",
    "*a",
    "<<: ",
    "é",
    "$value",
    "-1",
    "1/0",
    "true",
    "hp",
    "extends",
    "{op: call}",
    "|\n",
    "---\n",
];

fn config(cases: u32) -> ProptestConfig {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(config(4000))]

    #[test]
    fn a_formula_compiles_to_good_code_or_to_errors(parts in prop::collection::vec(select(FORMULA_PARTS), 0..10), noise in ".{0,12}") {
        for text in [parts.concat(), noise] {
            match compile_formula(&text) {
                Ok((pack, _)) => prop_assert!(fracas_ir::verify(&pack).is_ok()),
                Err(errors) => prop_assert!(!errors[0].render(false).is_empty()),
            }
        }
    }
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn a_damaged_pack_still_gives_a_program_that_loads(
        name in select(fracas_packs::names().collect::<Vec<_>>()),
        edits in prop::collection::vec((any::<Index>(), any::<Index>(), select(YAML_PARTS)), 1..6),
    ) {
        let files = fracas_packs::files(name).unwrap_or_default().into_iter();
        let mut files: Vec<_> = files.map(|(path, bytes)| (format!("p/{path}"), String::from_utf8_lossy(bytes).into_owned())).collect();
        files.sort_by_key(|(path, _)| path != "p/pack.yaml");
        for (file, word, part) in edits {
            let text = &mut file.get_mut(&mut files).1;
            let mut words: Vec<_> = text.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_').collect();
            let word = word.get_mut(&mut words);
            let edited = format!("{part}{}", word.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_'));
            *word = &edited;
            *text = words.concat();
        }
        let files: Vec<_> = files.iter().map(|(path, text)| (path.as_str(), text.as_str())).collect();
        let compilation = build_files(&files, Options::default().keep_going(true));
        prop_assert!(compilation.to_bytes().is_some(), "{}", crate::support::rendered(&compilation));
        prop_assert!(compilation.diagnostics().iter().all(|found| found.render(true).contains(found.code)));
    }
}
