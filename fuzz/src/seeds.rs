//! First inputs, made from the repository's own packs, tests and docs.

use std::fs;
use std::path::{Path, PathBuf};

use ciborium::Value;

use crate::TABLE;

const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// Fills a target's corpus, unless it already has one.
pub fn sow<T: AsRef<[u8]>>(target: &str, seeds: impl FnOnce() -> Vec<T>) {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
    fs::create_dir_all(&corpus).expect("the corpus is writable");
    if files(&corpus).is_empty() {
        for (index, seed) in seeds().iter().enumerate() {
            fs::write(corpus.join(format!("seed-{index}")), seed).expect("the corpus is writable");
        }
    }
}

fn files(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(path) else { return vec![path.to_owned()] };
    let mut all: Vec<_> = entries.flatten().flat_map(|entry| files(&entry.path())).collect();
    all.sort();
    all
}

/// The text of a file of the repository, or of each file under a folder.
pub fn read(path: &str) -> Vec<String> {
    let files = files(&Path::new(REPOSITORY).join(path));
    let texts: Vec<_> = files.iter().flat_map(fs::read_to_string).collect();
    assert!(!texts.is_empty(), "{path} has moved");
    texts
}

/// Whole packs, each as one file, some with mistakes.
pub fn packs() -> Vec<String> {
    let built_in = fracas_packs::names().filter_map(fracas_packs::files).map(|files| {
        let text_of = |ending: &str| {
            let files = files.iter().filter(|(path, _)| path.ends_with(ending));
            files.map(|(_, bytes)| String::from_utf8_lossy(bytes)).collect::<Vec<_>>()
        };
        let table = text_of(".csv").first().map(|table| format!("{TABLE}{table}"));
        text_of(".yaml").join("---\n") + &table.unwrap_or_default()
    });
    let arena = read("lab/tests/rules/arena").concat();
    let rules = read("lab/tests/rules").into_iter().map(|text| {
        let own = text.lines().filter(|line| !line.starts_with("pack:"));
        let own: Vec<_> = own.filter(|line| !line.starts_with("depends:")).collect();
        format!("{arena}---\n{}\n", own.join("\n"))
    });
    let pages = [read("docs"), read("compiler/explain")].concat();
    let blocks = pages.iter().flat_map(|page| page.split("```yaml").skip(1));
    let examples = blocks.filter_map(|block| {
        let (fenced, after) = block.split_once("```")?;
        let (base, text) = fenced.split_once('\n')?;
        let table = after.split_once("```csv").and_then(|(_, rest)| rest.split_once('\n'));
        let table = table.and_then(|(_, rest)| rest.split("```").next());
        let text = table.map_or(text.to_owned(), |table| format!("{text}{TABLE}{table}"));
        let base = fracas_packs::names().find(|name| *name == base.trim()).unwrap_or_default();
        let is_whole = text.lines().any(|line| line.starts_with("pack:"));
        Some(if is_whole { text } else { format!("pack: p\ndepends: [{base}]\n{text}") })
    });
    built_in.chain(rules).chain(examples).chain(read("lab/tests/zones/packs")).collect()
}

pub fn documents(yaml: &str) -> Option<Vec<Value>> {
    // By way of JSON, since ciborium panics on a YAML tag.
    let read =
        |text| Value::serialized(&serde_yaml::from_str::<serde_json::Value>(text).ok()?).ok();
    yaml.split(TABLE).next()?.split("\n---\n").map(read).collect()
}

/// Every text that the packs hold under one of these keys.
pub fn texts_under(keys: &[&str]) -> Vec<String> {
    let mut texts = Vec::new();
    for document in packs().iter().filter_map(|pack| documents(pack)).flatten() {
        crate::tree::visit(&document, "", &mut |role, node| {
            texts.extend(node.as_text().filter(|_| keys.contains(&role)).map(str::to_owned));
        });
    }
    texts.sort();
    texts.dedup();
    texts
}
