use serde_json::{Value, json};

use super::editor::{Editor, covered, file};
use crate::support::{ARENA, Folder};

const TEMPLATES: &str = "\
ability_defs:
  blast: {params: {dice: , times: 2}, on_resolve: {op: deal_damage, amount: <dice> * <times>}}
  spark: {extends: blast, with: {dice: 1d4}}
creature_defs:
  wild_<id>: {for_each: beasts.csv, attributes: {might: <might>}}
";
const BEASTS: &str = "id,might\nboar,3\nbear,5\n";

fn editor() -> Editor {
    let folder = Folder::new().with("p/pack.yaml", ARENA).with("p/templates.yaml", TEMPLATES);
    Editor::new(folder.with("p/beasts.csv", BEASTS))
}

fn offered(editor: &mut Editor, path: &str, text: &str) -> Vec<String> {
    let items = editor.ask("completion", path, text);
    let labels = items.as_array().into_iter().flatten().filter_map(|item| item["label"].as_str());
    labels.map(str::to_owned).collect()
}

fn hovered(editor: &mut Editor, text: &str) -> String {
    editor.ask("hover", "p/new.yaml", text)["contents"]["value"]
        .as_str()
        .unwrap_or_default()
        .to_owned()
}

#[test]
fn the_keys_of_with_and_placeholders_are_completed() {
    let mut editor = editor();
    for (text, wanted) in [
        ("ability_defs:\n  a:\n    extends: blast\n    with:\n      ¦", &["dice", "times"][..]),
        ("ability_defs:\n  a: {extends: blast, with: {dice: 1, ¦", &["times"]),
        (
            "ability_defs:\n  a: {on_resolve: [{op: call, ability: blast, with: {d¦}}]}",
            &["dice", "times"],
        ),
        (
            "item_defs:\n  <id>: {for_each: [{id: a, n: 1}], params: [size], name: a <¦}",
            &["id", "n", "size"],
        ),
    ] {
        assert_eq!(offered(&mut editor, "p/new.yaml", text), wanted, "{text}");
    }
    let patch = "pack: top\ndepends: [p]\nability_defs: {spark: {extends: spark, with: {¦}}}";
    assert_eq!(offered(&mut editor, "top.yaml", patch), ["dice", "times"]);
}

#[test]
fn a_template_is_offered_only_where_it_may_be_named() {
    let mut editor = editor();
    for (text, label, is_offered) in [
        ("ability_defs: {a: {extends: ¦}}", "blast", true),
        ("ability_defs: {a: {on_resolve: {op: call, ability: ¦}}}", "blast", true),
        ("creature_defs: {a: {abilities: [¦]}}", "blast", false),
        ("creature_defs: {a: {extends: ¦}}", "wild_bear", true),
        ("creature_defs: {a: {add: {abilities: [¦]}}}", "spark", true),
        ("item_defs: {a: {modifiers: [{¦}]}}", "for_each", true),
    ] {
        assert_eq!(
            offered(&mut editor, "p/new.yaml", text).contains(&label.to_owned()),
            is_offered,
            "{text}"
        );
    }
}

#[test]
fn hover_shows_parameters_and_where_a_definition_came_from() {
    let mut editor = editor();
    for (text, wanted) in [
        (
            "ability_defs: {a: {extends: bl¦ast, with: {dice: 1}}}",
            "- `dice`, which must be given\n- `times`, by default `2`",
        ),
        (
            "ability_defs: {a: {extends: blast, with: {dice: 1, ti¦mes: 3}}}",
            "`times`, by default `2`",
        ),
        ("creature_defs: {a: {abilities: [sp¦ark]}}", "From the template `blast`"),
        ("creature_defs: {a: {extends: wild_b¦ear}}", "Made from `wild_<id>` at `beasts.csv:3`"),
    ] {
        let shown = hovered(&mut editor, text);
        assert!(shown.contains(wanted), "{shown}");
    }
}

#[test]
fn a_generated_name_leads_to_its_row() {
    let found =
        editor().ask("definition", "p/new.yaml", "creature_defs: {a: {extends: wild_b¦ear}}");
    assert!(file(found[0]["uri"].as_str().unwrap()).ends_with("p/beasts.csv"));
    assert_eq!(
        (covered(BEASTS, &found[0]["range"]), &found[1]),
        ("bear,5".to_owned(), &Value::Null)
    );
}

#[test]
fn a_table_is_checked_again_when_it_changes_on_disk_or_in_a_buffer() {
    let mut editor = editor();
    editor.edit("p/templates.yaml", TEMPLATES);
    assert_eq!(editor.underlined("p/beasts.csv"), [""; 0]);
    editor.folder.write("p/beasts.csv", BEASTS.replace('5', "mihgt"));
    editor.notify("workspace/didChangeWatchedFiles", json!({"changes": []}));
    assert_eq!(editor.underlined("p/beasts.csv"), ["mihgt"]);
    editor.edit("p/beasts.csv", BEASTS);
    assert_eq!(editor.underlined("p/beasts.csv"), [""; 0]);
}
