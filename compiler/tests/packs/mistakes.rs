//! One mistake gives one diagnostic, on the characters at fault.

use fracas_compiler::Options;

use crate::support::{build, build_files, check, check_ops, findings, rendered};

#[test]
fn labels_land_through_quotes_escapes_folds_and_wide_characters() {
    for formula in [
        "might + lack",
        "'might  + lack'",
        r#""\x6dight +\t\u0020lack""#,
        "might +\n      lack",
        ">-\n      might +\n      lack",
        "|\r\n      might +\r\n        lack\r\n",
    ] {
        check(&format!("attribute_defs:\n  力: 1\n  força:\n    base: {formula}"), &["E0302 lack"]);
    }
}

#[test]
fn what_an_error_hides_is_not_blamed_again() {
    check("afect_defs: {hot: {}}\ncreature_defs: {imp: {affects: [hot]}}", &["E0202 afect_defs"]);
    check("pool_defs: {mana: {max_atr: might}}", &["E0202 max_atr"]);
    check("pool_defs: {soul: {max_attr: might, vital: true, primry: true}}", &["E0202 primry"]);
    check("pool_defs: {mana: {extends: hq}}", &["E0302 hq"]);
    check("creature_defs: {a: {tags: 3}, b: {extends: a}, c: {extends: b}}", &["E0201 3"]);
    check("depends: [gone]\ncreature_defs: {imp: {affects: [hot]}}", &["E0101 gone"]);
    check("affect_defs: {hot: {}}\ncreature_defs: {imp: {affects: [hto]}}", &["E0302 hto"]);
    check("attribute_defs: {max-mp: 1, half: max-mp / 2}", &["E0301 max-mp"]);
    check_ops("{op: kill, aera: enemies, radius: 1}", &["E0202 aera"]);
    check_ops("{op: check, check: {bands: [{label: a, then: }]}}", &["E0202 then"]);
    check_ops("{op: heal, amout: 1}", &["E0202 amout"]);
    check_ops("{op: raed, value: 1}, {op: heal, amount: $value}", &["E0204 raed"]);
    check_ops("{op: heal, amount: clamp(might, 1, 1)}", &["E0104 clamp(might, 1, 1)"]);
}

#[test]
fn a_syntax_error_hides_only_what_follows_it() {
    let pack =
        "pack: p\nattribute_defs:\n  a: nope\n  b: late\n  c: 1\n  e: {base: [}\n  late: 2\n";
    let found = findings(&build_files(&[("p.yaml", pack)], Options::default()));
    assert_eq!(found[0], "E0302 nope");
    assert!(found.len() == 2 && found[1].starts_with("E0102"), "{found:?}");
}

#[test]
fn a_colon_with_no_plain_space_after_it_is_named() {
    for pack in ["pack:\u{a0}p\nitem_defs:\n", "pack: p\nattribute_defs:\n  a:1\n  b: 2\n"] {
        let compilation = build_files(&[("p.yaml", pack)], Options::default());
        let report = rendered(&compilation);
        assert!(
            compilation.diagnostics().len() == 1 && report.contains("no plain space"),
            "{report}"
        );
    }
}

#[test]
fn a_value_is_there_wherever_it_may_have_been_set() {
    let (set, get) = ("{op: constant, value: 1}", "{op: heal, amount: $value}");
    check_ops(&format!("{{op: if, when: might, then: {set}}}, {get}"), &[]);
    check_ops(&format!("{{op: repeat, times: 2, ops: [{get}, {set}]}}"), &[]);
    check_ops(&format!("{get}, {set}"), &["E0406 $value"]);
    check_ops(&format!("{{op: if, when: might, then: {set}, else: {get}}}"), &["E0406 $value"]);
    check_ops("{op: deal_damage, amount: $damage}", &["E0406 $damage"]);
    check_ops("{op: check, check: {dice: 1d6}}, {op: heal, amount: $check.total}", &[]);
    check_ops("{op: check, check: {dice: $check.total}}", &["E0405 $check.total"]);
}

#[test]
fn what_a_called_ability_needs_must_be_bound_somewhere_it_is_run() {
    let thorn = "ability_defs:\n  thorn: {on_resolve: {op: heal, amount: $other.might}}\n";
    let call = "{op: call, ability: thorn}";
    let handler = format!("on_event: {{OnKill: {call}}}");
    check(thorn, &["E0405 $other"]);
    check(&format!("{thorn}creature_defs: {{imp: {{{handler}}}}}"), &[]);
    check(&format!("{thorn}creature_defs: {{imp: {{abilities: [thorn], {handler}}}}}"), &[]);
    check(&format!("{thorn}creature_defs: {{imp: {{abilities: [thorn]}}}}"), &["E0405 $other"]);
    check(&format!("{thorn}  prick: {{on_resolve: {call}}}"), &["E0405 thorn"]);
}

#[test]
fn a_creatures_own_bases_may_close_a_cycle() {
    let creature = "creature_defs: {imp: {attributes: {might: brawn}}}";
    check(&format!("attribute_defs: {{brawn: might * 2}}\n{creature}"), &["E0304 brawn"]);
}

#[test]
fn preflight_and_attributes_have_no_randomness() {
    check("ability_defs: {try: {requires: chance(50%)}}", &["E0404 chance(50%)"]);
    check("pool_defs: {mana: {max_attr: might, regen: 1 + d4}}", &["E0404 d4"]);
    check(
        "attribute_defs: {a: hp, b: $target.might, c: deaths(), e: has_tag(big)}",
        &["E0404 hp", "E0404 $target.might", "E0404 deaths()"],
    );
}

#[test]
fn no_control_character_reaches_the_terminal() {
    let text = rendered(&build("creature_defs: {\"\\e[2Jimp\": {}} # \u{202e}\u{9b}"));
    assert!(!text.is_empty() && !text.contains(['\u{1b}', '\u{202e}', '\u{9b}']), "{text:?}");
}

#[test]
fn uses_are_indexed_even_with_errors() {
    let compilation = build("attribute_defs: {brawn: might * nope}");
    let uses: Vec<_> = compilation.uses().map(|used| (used.name, used.location.line())).collect();
    assert_eq!(uses, [("might", 2), ("max_hp", 5)]);
}

#[test]
fn a_key_that_a_meta_schema_forbids_is_labelled() {
    let schema = "meta_schemas: {item_defs: {properties: {icon: {}}, additionalProperties: false}}";
    let found = findings(&build(&format!("{schema}\nitem_defs: {{a: {{meta: {{icn: 1}}}}}}")));
    assert!(matches!(&found[..], [only] if only.ends_with(" icn")), "{found:?}");
}

#[test]
fn a_file_that_is_no_map_is_told_only_that() {
    for (text, wanted) in [("- a\n- b", "E0201 - a\n- b"), ("hello", "E0201 hello"), ("", "E0203 ")]
    {
        assert_eq!(findings(&build_files(&[("p.yaml", text)], Options::default())), [wanted]);
    }
}

#[test]
fn a_formula_is_no_name() {
    check("pool_defs: {mana: {max_attr: 1}}", &["E0201 1"]);
    check("pool_defs: {mana: {max_attr: might * 2}}", &["E0201 might * 2"]);
    check("pool_defs: {mana: {max_attr: max-hp}}", &["E0302 max-hp"]);
    check("combat_profile_defs: {melee: {to_hit: d20}}", &["E0201 d20"]);
}

#[test]
fn a_bracket_that_is_never_closed_is_blamed_for_what_follows() {
    check("attribute_defs:\n  a: {base: 1\n  b: 2", &["E0102 {"]);
    check("item_defs:\n  a:\n    meta: [1, 2\n  b: {}", &["E0102 ["]);
}

#[test]
fn dice_that_are_nearly_right_are_labelled_whole() {
    for dice in ["2d", "2 d6", "1.5d6", "2d6kh1!", "2d6>=3.5"] {
        check_ops(&format!("{{op: heal, amount: 1 + {dice}}}"), &[&format!("E0401 {dice}")]);
    }
}

#[test]
fn what_was_meant_is_offered() {
    for (ops, meant) in [
        ("{op: damage, amount: 1}", "deal_damage"),
        ("{op: deal_damage, dice: 1d6}", "amount"),
        ("{op: kill, target: actor}", "self"),
        ("{op: kill, area: enemy}", "enemies"),
        ("{op: check, check: {dice: d20, dc: 9}}", "vs"),
        ("{op: heal, amount: $self.hp}", "$actor"),
        ("{op: heal, amount: self.hp}", "$actor"),
        ("{op: heal, amount: $might}", "might"),
        ("{op: read, value: 1, as: gift}, {op: heal, amount: gift}", "$gift"),
        ("{op: chance, p: 30}", "30%"),
    ] {
        let compilation = build(&format!("ability_defs: {{try: {{on_resolve: [{ops}]}}}}"));
        let offered: Vec<_> =
            compilation.diagnostics().iter().map(|found| found.replacement.as_deref()).collect();
        assert_eq!(offered, [Some(meant)], "{}", rendered(&compilation));
    }
}

#[test]
fn help_says_how_it_is_written_here() {
    for (sections, advice) in [
        ("ability_defs: {a: {cooldown: 1d4 rounds}}", "`1d4 * 1 round`"),
        ("ability_defs: {a: {cooldown: might s}}", "`1d4 * 1s`"),
        ("combat_profile_defs: {p: {to_hit: none}}", "`null`"),
        ("creature_defs:\n  imp:\n  tags: [small]", "indent it further"),
        ("creature_defs:\n  imp:\n    tags:\n      -small", "a space after each `-`"),
        ("creature_defs:\n\u{a0}\u{a0}imp:", "no-break space"),
        ("pool_defs: {mana: {max_attr: hp}}", "its maximum, `max_hp`"),
        ("creature_defs: {a: {on_event_lua: {OnTurn: \"self:attr('hp')\"}}}", ":resource("),
        ("creature_defs: {a: {on_event_lua: {OnTurn: \"self:resource('might')\"}}}", ":attr("),
        ("attribute_defs: {a: “1 + 2”}", "straight quotes"),
        ("attribute_defs: {a: 1\u{200b}}", "invisible"),
    ] {
        let text = rendered(&build(sections));
        assert!(text.contains(advice), "{text}");
    }
}
