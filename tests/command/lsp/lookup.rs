use serde_json::Value;

use super::editor::{Editor, covered, file};
use crate::support::{ARENA, Folder};

fn arena() -> Editor {
    Editor::new(Folder::new().with("la arena/pack.yaml", ARENA))
}

/// Each as `file:line`, counting from 1.
fn places(locations: &Value) -> Vec<String> {
    let place = |location: &Value| {
        let path = file(location["uri"].as_str().expect("a URI"));
        let line = location["range"]["start"]["line"].as_u64().expect("a line") + 1;
        format!("{}:{line}", path.file_name().unwrap_or_default().display())
    };
    locations.as_array().into_iter().flatten().map(place).collect()
}

#[test]
fn a_name_leads_to_its_definition() {
    let mut editor = arena();
    for (text, name) in [
        ("attribute_defs: {é: \"max(1, mi¦ght)\"}", "might"),
        ("creature_defs: {imp: {extends: goblin¦}}", "goblin"),
        (
            "creature_defs: {imp: {on_event_lua: {OnHit: 'local x = self:attr(\"¦might\")'}}}",
            "might",
        ),
    ] {
        let found = editor.ask("definition", "la arena/new.yaml", text);
        assert!(file(found[0]["uri"].as_str().unwrap()).ends_with("la arena/pack.yaml"));
        assert_eq!(covered(ARENA, &found[0]["range"]), name);
    }
    assert_eq!(editor.ask("definition", "la arena/new.yaml", "rules: {ro¦und: 3}"), Value::Null);
}

#[test]
fn a_built_in_definition_is_shown_in_a_copy_that_lasts_for_the_session() {
    let mut editor = arena();
    let text = "pack: game\ndepends: [d20]\ncreature_defs: {imp: {extends: gob¦lin}}";
    let found = editor.ask("definition", "game.yaml", text);
    let copy = file(found[0]["uri"].as_str().unwrap());
    assert_eq!(covered(&std::fs::read_to_string(&copy).unwrap(), &found[0]["range"]), "goblin");
    drop(editor);
    assert!(!copy.exists());
}

#[test]
fn references_span_the_open_packs() {
    let mut editor = arena();
    editor.edit("game.yaml", "pack: game\ndepends: [./la arena]\nattribute_defs: {a: might}");
    let mut at = editor.edit("la arena/pack.yaml", &ARENA.replace("might: 0", "mi¦ght: 0"));
    let found = editor.request("textDocument/references", at.clone());
    assert_eq!(places(&found["result"]), ["game.yaml:3", "pack.yaml:7"]);
    at["context"]["includeDeclaration"] = true.into();
    let found = editor.request("textDocument/references", at);
    assert_eq!(places(&found["result"]), ["game.yaml:3", "pack.yaml:3", "pack.yaml:7"]);
}

#[test]
fn hover() {
    let mut editor = arena();
    let amount = |formula| {
        format!("ability_defs:\n  jab:\n    on_resolve:\n      op: heal\n      amount: {formula}")
    };
    for (text, expected) in [
        (
            "creature_defs:\n  i¦mp: {extends: orc, tags: [small]}".into(),
            "creature `imp`, defined in `arena`\n\n```yaml\nimp:\n  name: the orc\n  tags:\n  - small\n```",
        ),
        (
            amount("1d4 + ¦max_hp"),
            "attribute `max_hp`, defined in `arena`\n\n```yaml\nmax_hp:\n  base: 20\n```",
        ),
        ("rules: {pu¦lse: [".into(), "`pulse`: The unit of time. Default `250ms`."),
        ("rules: {pvp: ne¦ver}".into(), "`never`: Not at all."),
        (amount("2d6 +¦ 3"), "`2d6 + 3`: 5 to 15, mean 10"),
        (amount("might+4d6k¦h3"), "`4d6kh3`: 3 to 18, mean 12.24"),
        (amount("1¦d4 * 2s"), "`1d4`: 1 to 4, mean 2.5"),
        (
            amount("fl¦oor(1d6 / 2)"),
            "`floor(x)`: Rounds down.\n\n`floor(1d6 / 2)`: 0 to 3, mean 1.5",
        ),
        (amount("¦$target.hp"), "`$target`: Whom it is aimed at."),
        (amount("$swing.cr¦it"), "`$swing.crit`: Whether the swing is critical."),
        (amount("1000d1¦000 + 1"), "`1000d1000 + 1`: 1001 to 1000001, mean 500501"),
        (amount("sqrt(1000d1¦000)"), "`1000d1000`: 1000 to 1000000, mean 500500"),
        (
            "creature_defs: {imp: {on_event_lua: {OnHit: 'self:he¦al(\"hp\", 1)'}}}".into(),
            "`heal(pool, amount)`: Asks to heal it.",
        ),
        (
            "creature_defs: {imp: {on_event_lua: {OnHit: 'req¦uire(\"lore\")'}}}".into(),
            "`require(module)`: What a module of `script_defs` returns.",
        ),
        ("creature_defs: {imp: {on_event_lua: {OnHit: 'local ro¦ll = 1'}}}".into(), ""),
        (amount("1¦2"), ""),
        ("creature_defs: {imp: {name: 2d¦6}}".into(), ""),
    ] {
        let hover = editor.ask("hover", "la arena/new.yaml", &text);
        assert_eq!(hover["contents"]["value"].as_str().unwrap_or_default(), expected, "{text}");
    }
}

#[test]
fn hover_does_not_pass_off_the_values_it_can_count_as_the_whole_range() {
    let hover = arena().ask("hover", "la arena/new.yaml", "ability_defs: {a: {lag: abs(50¦0d6)}}");
    assert!(hover["contents"]["value"].to_string().contains("in practice"), "{hover}");
}

#[test]
fn a_syntax_error_hides_no_more_than_its_own_entry() {
    for broken in [
        "  a: {tags: [x",
        "  a: {name: \"x",
        "  a:\n    name: x\n    wea\n    tags: []",
        "  a:\n    name: x\n   tags: []",
        "  a:\n    name: x\n      tags: []",
        "  a:\n    name: x: y",
        "  a:\n\tname: x",
        "  a:\n name: x",
        "  a: {name: x,\n    tags: [y}",
        "  a: ]",
        "  word",
        "word",
    ] {
        let mut editor = arena();
        let text =
            format!("creature_defs:\n  imp: &imp {{}}\n{broken}\n---\ncreature_defs:\n  b: {{}}");
        editor.folder.write("la arena/closed.yaml", text.replace("\n", "\r\n"));
        let text =
            format!("creature_defs:\n{}\n  z: {{extends: i¦mp}}", broken.replace("a:", "c:"));
        let found = editor.ask("definition", "la arena/new.yaml", &text);
        assert_eq!(places(&found), ["closed.yaml:2"], "{broken}");
        let hover = editor.ask("hover", "la arena/new.yaml", &text);
        assert_eq!(covered(&text.replace('¦', ""), &hover["range"]), "imp", "{broken}");
    }
    let found = arena().ask("definition", "la arena/new.yaml", "creature_defs: {a: {extends: o¦rc");
    assert_eq!(places(&found), ["pack.yaml:9"]);
}
