//! The committed schema, and the tables in the manual, are what the source model gives.
//! `UPDATE=1 cargo test -p fracas-compiler generated` writes them again.

use std::fs;
use std::path::{Path, PathBuf};

use fracas_compiler::internal::{FUNCTIONS, codes, schema_as_filled_in};
use fracas_compiler::{explain, schema};
use serde_json::Value;

const OPEN: &str = "<!-- table: ";
const CLOSE: &str = "<!-- end -->";

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

fn assert_fresh(path: &Path, fresh: &str) {
    if std::env::var_os("UPDATE").is_some() {
        fs::write(path, fresh).expect("a writable file");
    }
    let committed = fs::read_to_string(path).unwrap_or_default().replace("\r\n", "\n");
    assert!(committed == fresh, "{} is stale: run this test with UPDATE=1", path.display());
}

#[test]
fn the_schema_is_fresh() {
    assert_fresh(&in_repository("schemas/pack.schema.json"), &format!("{:#}\n", schema()));
}

#[test]
fn the_tables_are_fresh() {
    let schema = schema_as_filled_in();
    let pages = fs::read_dir(in_repository("docs/reference")).expect("the reference").flatten();
    for path in pages.map(|page| page.path()).chain([in_repository("docs/diagnostics.md")]) {
        let page = fs::read_to_string(&path).expect("a page").replace("\r\n", "\n");
        let mut parts = page.split(OPEN);
        let mut fresh = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let (name, rest) = part.split_once(" -->").expect("a table's name");
            let (_, after) = rest.split_once(CLOSE).expect("a table's end");
            fresh += &format!("{OPEN}{name} -->\n{}{CLOSE}{after}", table(&schema, name));
        }
        assert_fresh(&path, &fresh);
    }
}

fn table(schema: &Value, name: &str) -> String {
    let defined = &schema["definitions"];
    let is_in = |def: &str, key: &str| defined[def]["properties"].get(key).is_some();
    let is_header = |key: &str| is_in("AttributeDef", key) && is_in("PoolDef", key);
    let (heading, rows): (_, Vec<_>) = match name {
        "codes" => ("Code | Problem", codes().map(code_row).collect()),
        "functions" | "queries" => {
            let functions = FUNCTIONS.iter().filter(|each| each.is_query() == (name == "queries"));
            (
                "Call | Gives",
                functions.map(|each| format!("`{}` | {}", each.usage(), each.about)).collect(),
            )
        }
        "events" => (
            "Event | The entity that it is about",
            choices(&defined["BusEvent"])
                .map(|(word, about)| format!("`{word}` | {about}"))
                .collect(),
        ),
        "checkpoints" => (
            "Checkpoint | When, by whom and against whom",
            choices(&defined["ReactionPoint"])
                .map(|(word, about)| format!("`{word}` | {about}"))
                .collect(),
        ),
        "ops" => ("Op | Does | Keys", op_rows(schema).collect()),
        "steps" => ("Step | Does | Keys", step_rows(schema).collect()),
        "file" => ("Key | Meaning", key_rows(schema, schema, |_| true)),
        "header" => ("Key | Meaning", key_rows(schema, &defined["PoolDef"], is_header)),
        _ => (
            "Key | Meaning",
            key_rows(schema, &defined[name], |key| {
                !name.ends_with("Def")
                    || defined[name]["properties"][key] != defined["PoolDef"]["properties"][key]
                    || !is_header(key)
            }),
        ),
    };
    assert!(!rows.is_empty(), "no table is called {name}");
    let rule = "|---".repeat(heading.split('|').count());
    rows.iter().fold(format!("| {heading} |\n{rule}|\n"), |all, row| format!("{all}| {row} |\n"))
}

fn code_row(code: &str) -> String {
    let page = explain(code).unwrap_or_default();
    let (_, title) = page.lines().next().and_then(|line| line.split_once(": ")).unwrap_or_default();
    format!("[{code}](../compiler/explain/{code}.md) | {title}")
}

fn about(schema: &Value) -> String {
    schema["description"].as_str().unwrap_or_default().replace('\n', " ")
}

/// What a schema stands for, past references and the choice of null.
fn inside<'a>(root: &'a Value, schema: &'a Value) -> &'a Value {
    let referred = schema["$ref"].as_str().and_then(|path| root.pointer(&path[1..]));
    let wrapped = ["anyOf", "allOf"].iter().find_map(|key| schema[key].get(0));
    referred.or(wrapped).map_or(schema, |next| inside(root, next))
}

fn choices(schema: &Value) -> impl Iterator<Item = (&str, String)> {
    let words = schema["oneOf"].as_array().into_iter().flatten();
    words.filter_map(|word| Some((word["const"].as_str()?, about(word))))
}

/// Each key, in bold if it is required, with its meaning and the words that it takes.
fn keys<'a>(root: &'a Value, map: &'a Value) -> impl Iterator<Item = (&'a str, String, String)> {
    let described =
        map["properties"].as_object().into_iter().flatten().filter(|(_, key)| key.is_object());
    described.map(move |(key, schema)| {
        let is_required =
            map["required"].as_array().is_some_and(|keys| keys.iter().any(|each| each == key));
        let shown = if is_required { format!("**`{key}`**") } else { format!("`{key}`") };
        let words =
            choices(inside(root, schema)).map(|(word, about)| format!("<br>`{word}`: {about}"));
        (key.as_str(), shown, about(schema) + &words.collect::<String>())
    })
}

fn key_rows(root: &Value, map: &Value, wanted: impl Fn(&str) -> bool) -> Vec<String> {
    let keys = keys(root, map).filter(|(key, ..)| *key != "op" || map.get("allOf").is_none());
    keys.filter(|(key, ..)| wanted(key))
        .map(|(_, key, meaning)| format!("{key} | {meaning}"))
        .collect()
}

fn op_rows(root: &Value) -> impl Iterator<Item = String> {
    let op = &root["definitions"]["Op"];
    choices(&op["properties"]["op"]).zip(op["allOf"].as_array().into_iter().flatten()).map(
        |((name, does), own)| {
            let keys: Vec<_> = keys(root, &own["then"])
                .map(|(_, key, meaning)| format!("{key}: {meaning}"))
                .collect();
            format!("`{name}` | {does} | {}", keys.join("<br>"))
        },
    )
}

fn step_rows(root: &Value) -> impl Iterator<Item = String> {
    root["definitions"]["Step"]["else"]["properties"].as_object().into_iter().flatten().map(
        |(name, step)| {
            let own = keys(root, inside(root, step)).filter(|(key, ..)| *key != "refused");
            format!(
                "`{name}` | {} | {}",
                about(step),
                own.map(|(_, key, _)| key).collect::<Vec<_>>().join(", ")
            )
        },
    )
}
