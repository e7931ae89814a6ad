use serde_json::json;

use super::editor::{Editor, covered, file, framed};
use crate::support::{ARENA, Folder};

const TYPO: &str = "attribute_defs: {power: mihgt * 2}\n";
const MENDED: &str = "attribute_defs: {power: might * 2}\n";
const NOTHING: [&str; 0] = [];

fn arena() -> Editor {
    Editor::new(Folder::new().with("arena/pack.yaml", ARENA))
}

#[test]
fn a_mistake_in_a_file_never_saved_is_told_unasked_and_cleared_when_fixed() {
    let mut editor = arena();
    editor.edit("arena/new folder/élan 🎲 #1.yaml", TYPO);
    let told = editor.next()["params"].take();
    assert_eq!(told["uri"], editor.uri("arena/new folder/élan 🎲 #1.yaml"));
    assert_eq!(told["version"], 1);
    let mistake = &told["diagnostics"][0];
    assert_eq!((&mistake["code"], &mistake["severity"]), (&json!("E0302"), &json!(1)));
    assert_eq!(mistake["message"], "unknown attribute or pool `mihgt`\ndid you mean `might`?");

    editor.edit("arena/new folder/élan 🎲 #1.yaml", MENDED);
    assert_eq!(editor.next()["params"]["diagnostics"], json!([]));
}

#[test]
fn an_edit_reaches_the_closed_files_of_its_pack_until_it_is_thrown_away() {
    let mut editor = arena();
    editor.folder.write("arena/más stats.yaml", MENDED);
    editor.edit("arena/pack.yaml", &ARENA.replace("might", "brawn"));
    assert_eq!(editor.underlined("arena/más stats.yaml"), ["might"]);
    editor.close("arena/pack.yaml");
    assert_eq!(editor.underlined("arena/más stats.yaml"), NOTHING);
}

#[test]
fn a_mistake_stays_while_its_file_is_opened_and_closed() {
    let mut editor = arena();
    editor.folder.write("arena/stats.yaml", TYPO);
    editor.edit("arena/pack.yaml", ARENA);
    assert_eq!(editor.underlined("arena/stats.yaml"), ["mihgt"]);
    editor.edit("arena/stats.yaml", TYPO);
    assert_eq!(editor.underlined("arena/stats.yaml"), ["mihgt"]);
    editor.close("arena/stats.yaml");
    assert_eq!(editor.underlined("arena/stats.yaml"), ["mihgt"]);
}

#[test]
fn a_change_on_disk_is_seen_when_the_editor_tells_of_it() {
    let mut editor = arena();
    editor.edit("arena/stats.yaml", TYPO);
    assert_eq!(editor.underlined("arena/stats.yaml"), ["mihgt"]);
    editor.folder.write("arena/more.yaml", "attribute_defs: {mihgt: 1}");
    editor.notify("workspace/didChangeWatchedFiles", json!({"changes": []}));
    assert_eq!(editor.underlined("arena/stats.yaml"), NOTHING);
}

#[test]
fn an_edit_to_a_dependency_reaches_the_lone_file_that_builds_on_it() {
    let mut editor = arena();
    editor.edit("game.yaml", &format!("pack: game\ndepends: [./arena]\n{MENDED}"));
    editor.edit("arena/pack.yaml", ARENA);
    assert_eq!(editor.underlined("game.yaml"), NOTHING);
    editor.edit("arena/pack.yaml", &ARENA.replace("might: 0", "brawn: 0"));
    assert_eq!(editor.underlined("game.yaml"), ["might"]);
    assert_eq!(
        editor.underlined("arena/pack.yaml"),
        ["might"],
        "both packs find it; it is told once"
    );
}

#[cfg(unix)]
#[test]
fn a_buffer_opened_through_a_link_is_the_same_file() {
    let mut editor = arena();
    std::os::unix::fs::symlink("arena", editor.folder.path("link")).unwrap();
    editor.edit("link/stats.yaml", TYPO);
    assert_eq!(editor.underlined("link/stats.yaml"), ["mihgt"]);
}

#[test]
fn a_script_in_its_own_file_is_checked_as_it_is_typed() {
    let mut editor = arena();
    let uses_it = "creature_defs: {imp: {on_event_lua: {OnHit: {file: lua/hit.lua}}}}";
    editor.folder.write("arena/imp.yaml", uses_it);
    editor.folder.write("arena/lua/hit.lua", "");
    editor.edit("arena/lua/hit.lua", "-- 🎲\r\nlocal x = '🎲é' .. self:attr('mihgt')\r\n");
    assert_eq!(editor.underlined("arena/lua/hit.lua"), ["mihgt"]);
    editor.edit("arena/lua/hit.lua", "local x = self:attr('might')");
    assert_eq!(editor.underlined("arena/lua/hit.lua"), NOTHING);
}

#[test]
fn files_that_are_no_pack_are_left_alone() {
    let mut editor = arena();
    for (path, text) in [("compose.yaml", "services: {web: 1}"), ("init.lua", "local = 3")] {
        editor.edit(path, text);
        assert_eq!(editor.underlined(path), NOTHING);
    }
}

#[test]
fn columns_count_utf16_units_whatever_the_line_ends_and_mark() {
    let line = "creature_defs: {ogre: {name: 🧌 e\u{301}é, attributes: {might: 1 + mihgt}}}";
    let mut editor = arena();
    for text in [line, &format!("\u{FEFF}{line}"), &format!("\u{FEFF}# 🎲\r\n\r\n{line}\r\n")] {
        editor.edit("arena/ogre.yaml", text);
        assert_eq!(editor.underlined("arena/ogre.yaml"), ["mihgt"], "{text:?}");
        let hover = editor.ask("hover", "arena/ogre.yaml", &text.replace("mihgt", "¦max_hp"));
        assert_eq!(covered(&text.replace("mihgt", "max_hp"), &hover["range"]), "max_hp");
    }
}

#[test]
fn a_change_may_be_to_a_range() {
    let mut editor = arena();
    let at = editor.edit("arena/ogre.yaml", "# 🎲\r\ncreature_defs: {ogre: {name: 🧌, ¦tags: []}}");
    let change = json!({"range": at["range"], "text": "x"});
    let document = json!({"uri": editor.uri("arena/ogre.yaml"), "version": 2});
    editor.notify(
        "textDocument/didChange",
        json!({"textDocument": document, "contentChanges": [change]}),
    );
    assert!(editor.diagnostics("arena/ogre.yaml")[0]["message"].to_string().contains("`xtags`"));
}

#[test]
fn a_second_definition_points_to_the_first() {
    let mut editor = arena();
    editor.edit("arena/twice.yaml", "creature_defs: {orc: {}}");
    let first = &editor.diagnostics("arena/twice.yaml")[0]["relatedInformation"][0]["location"];
    assert!(file(first["uri"].as_str().unwrap()).ends_with("arena/pack.yaml"));
    assert_eq!(covered(ARENA, &first["range"]), "orc");
}

#[test]
fn a_quick_fix_mends_the_mistake() {
    let mut editor = arena();
    let uri = editor.uri("arena/ogre.yaml");
    for mistake in [
        "creature_defs: {ogre: {name: 🧌, attributes: {might: \"1 + ma¦x_ph\"}}}",
        "creature_defs: {ogre: {name: 🧌, atri¦butes: {might: 1}}}",
        "creature_defs: {ogre: {combat_profile: 'bra¦wll'}}",
        "¦ability_defs: {jab: {on_resolve: {op: deal_damge, amount: 1}}}",
        "ability_defs: {jab: {on_resolve: {op: heal, amount: $targ¦t.might}}}",
    ] {
        let fixes = editor.ask("codeAction", "arena/ogre.yaml", mistake);
        assert_eq!(fixes[0]["kind"], "quickfix", "{mistake}");
        let (text, edit) = (mistake.replace('¦', ""), &fixes[0]["edit"]["changes"][&uri][0]);
        let fixed =
            text.replace(&covered(&text, &edit["range"]), edit["newText"].as_str().unwrap());
        editor.edit("arena/ogre.yaml", &fixed);
        assert_eq!(editor.underlined("arena/ogre.yaml"), NOTHING, "{fixed}");
    }
    assert_eq!(editor.ask("codeAction", "arena/ogre.yaml", &format!("#¦\n{TYPO}")), json!([]));
}

#[test]
fn a_burst_of_edits_is_compiled_together() {
    const EDITS: usize = 100;
    let mut editor = arena();
    editor.edit("arena/stats.yaml", MENDED);
    editor.next();
    let edits = (1..=EDITS).map(|number| {
        let document = json!({"uri": editor.uri("arena/stats.yaml"), "version": number + 1});
        let change = json!({"text": format!("attribute_defs: {{power: typo_{number}}}")});
        let params = json!({"textDocument": document, "contentChanges": [change]});
        framed(json!({"method": "textDocument/didChange", "params": params}))
    });
    editor.write(edits.collect::<String>());
    assert!(editor.diagnostics("arena/stats.yaml")[0]["message"].to_string().contains("typo_100"));
    // Once, unless a busy machine holds the burst up on its way.
    assert!(editor.told.len() < EDITS / 10, "{} compilations", editor.told.len());
}
