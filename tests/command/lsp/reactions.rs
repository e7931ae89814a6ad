use super::editor::Editor;
use crate::support::{ARENA, Folder};

const SHARED: &str = "\
script_defs: {lore: return 1}
affect_defs: {glow: {modifiers: [{attr: max_hp, value: 1, group: luck}]}}
";
const REACTION: &str = "creature_defs:\n  imp:\n    on_reaction:\n      ";

fn editor() -> Editor {
    Editor::new(Folder::new().with("p/pack.yaml", ARENA).with("p/shared.yaml", SHARED))
}

#[test]
fn a_reaction_is_offered_what_its_checkpoint_has() {
    let mut editor = editor();
    for (text, offered, withheld) in [
        ("¦", "BeforeRoll", "ToHit"),
        ("AfterRoll:\n        by: ¦", "anyone", "enemies"),
        ("AfterRoll:\n        by: self\n        when: ¦", "$check.face", "$blow.amount"),
        ("BeforeCastCommit:\n        by: enemy\n        when: ¦", "$cast.has_tag", "$blow.has_tag"),
        ("AfterDamage:\n        by: self\n        when: ¦", "$blow.amount", "$blow.raw"),
        ("AfterRoll:\n        by: self\n        when: $check.is(¦", "fail", "glow"),
        ("AfterTurn:\n        by: self\n        when: stacks(glow, ¦", "$other", "glow"),
        ("AfterRoll:\n        ops:\n          op: lua\n          code: print(ev.¦", "dc", "amount"),
        (
            "AfterTurn:\n        ops:\n          op: lua\n          code: require(\"¦",
            "lore",
            "glow",
        ),
        ("AfterTurn:\n        ops:\n          op: field\n          group: ¦", "luck", "allies"),
    ] {
        let items = editor.ask("completion", "p/new.yaml", &format!("{REACTION}{text}"));
        let has = |label| items.as_array().into_iter().flatten().any(|item| item["label"] == label);
        assert!(has(offered) && !has(withheld), "{text}: {items}");
    }
}

#[test]
fn modules_and_held_affects_lead_to_their_definitions() {
    let mut editor = editor();
    for (text, line) in [
        ("script_defs:\n  more: return require(\"lo¦re\")", 0),
        ("affect_defs:\n  halo: {aura: {affect: gl¦ow, reaches: all}}", 1),
    ] {
        let place = &editor.ask("definition", "p/new.yaml", text)[0];
        assert!(place["uri"].as_str().unwrap().ends_with("p/shared.yaml"), "{place}");
        assert_eq!(place["range"]["start"]["line"], line);
    }
}
