use fracas_import::srd5e;

use crate::{assert_holds, fixture, import, listing};

const RAT: &str = r#"{"name": "Rat King", "hit_points": 3, "speed": null, "actions": null}"#;

#[test]
fn monsters_become_a_pack_over_d20() {
    let imported = srd5e(&fixture("monsters.json")).unwrap();
    assert_eq!((imported.creatures, imported.whole_creatures), (2, 1));
    insta::assert_snapshot!(listing(&imported));
}

#[test]
fn every_form_of_the_file_reads_alike() {
    let plain = import(srd5e, format!("[{RAT}]")).unwrap();
    assert_holds(&plain, &["rat_king:", "max_hp: 3"]);
    for form in [
        RAT.to_owned(),
        format!("\u{feff}[\r\n{RAT}]"),
        format!(r#"{{"count": 1, "results": [{RAT}]}}"#),
    ] {
        assert_eq!(import(srd5e, form).unwrap(), plain);
    }
}

#[test]
fn names_that_collide_or_are_keywords_are_changed_and_reported() {
    let monsters = ["mud-man", "mud_man", "not", "d6", "null", "standard"]
        .map(|index| format!(r#"{{"index": "{index}", "hit_points": 1}}"#));
    let pack = import(srd5e, format!("[{}]", monsters.join(","))).unwrap();
    assert_holds(
        &pack,
        &[
            "Creatures: 6,",
            "  mud_man:",
            "  mud_man_2:",
            "  not_:",
            "  d6_:",
            "  \"null\":",
            "| creature d6_ | d6 | renamed",
        ],
    );
}

#[test]
fn an_attack_whose_damage_all_hangs_on_a_save_is_kept() {
    let monster = r#"{"index": "toad", "hit_points": 1, "actions": [{"name": "Spit", "attack_bonus": 3,
        "desc": "Hit: The target must make a DC 11 Constitution saving throw, taking 7 (2d6) acid damage on a failed save, or half as much damage on a successful one."}]}"#;
    let pack = import(srd5e, monster).unwrap();
    assert_holds(&pack, &["1 came over whole", "dice: 0", "value: 2d6", "stat: con, dc: 11"]);
}

#[test]
fn a_save_that_only_the_text_gives_is_read_from_it() {
    let cases = [
        (
            ", taking 7 (2d6) cold damage on a failed save, or half as much damage on a successful one.",
            true,
        ),
        (
            ". On a failure, a target takes 7 (2d6) cold damage. Otherwise it takes half the cold damage.",
            true,
        ),
        (". On a failed save, a creature takes 7 (2d6) cold damage.", false),
    ];
    for (ending, halves) in cases {
        let monster = format!(
            r#"{{"index": "gust", "hit_points": 1, "actions": [{{"name": "Squall (Recharge 6)",
            "desc": "Each creature within 10 feet of it must make a DC 12 Strength saving throw{ending}"}}]}}"#
        );
        let pack = import(srd5e, monster).unwrap();
        assert_holds(&pack, &["stat: str, dc: 12", "value: 2d6", "recharge_6", "area: everyone"]);
        assert_eq!(pack.contains("d20_half_on_save"), halves, "{ending}");
    }
}

#[test]
fn names_copied_from_a_page_are_understood() {
    let monster = r#"{"index": "wolf", "hit_points": 1, "damage_resistances": ["cold,\u00a0fire"],
        "special_abilities": [{"name": "Pack\u00a0Tactics"}, {"name": "Legendary  Resistance (2/Day)"}]}"#;
    let pack = import(srd5e, monster).unwrap();
    assert_holds(&pack, &["[resist_cold, resist_fire, pack_tactics]", "legendary_resistances: 2"]);
}

#[test]
fn text_stays_text() {
    let monster = r#"{"index": "imp", "name": "a: b\n#\u001b[2J", "hit_points": 1, "reactions": [{"name": "<b>|[x](y)"}]}"#;
    assert_holds(
        &import(srd5e, monster).unwrap(),
        &[r#"name: "a: b\n#\u001b[2J""#, r"| &lt;b>\|\[x\](y) |"],
    );
}

#[test]
fn a_refusal_names_the_file_and_the_entry() {
    let bad_dice = r#"{"index": "imp", "hit_points": 1, "actions": [{"name": "Jab", "attack_bonus": 1, "damage": [{"damage_dice": "2x"}]}]}"#;
    let cases = [
        ("[", "source: it is not JSON"),
        ("[]", "source: it holds no monsters"),
        ("[7]", "source: entry 1: expected a map, found a number"),
        (
            r#"{"results": [{"index": "imp", "url": "/imp"}]}"#,
            "source: entry 1 (imp): `hit_points` is missing",
        ),
        (
            r#"[{"name": "Imp", "hit_points": "few"}]"#,
            "source: entry 1 (Imp): `hit_points` should be a number, not text",
        ),
        (
            bad_dice,
            "source: entry 1 (imp): actions entry 1 (Jab): damage entry 1: `damage_dice` should be",
        ),
    ];
    for (contents, error) in cases {
        assert_holds(&import(srd5e, contents).unwrap_err(), &[error]);
    }
    assert_holds(&import(srd5e, b"[\xff]").unwrap_err(), &["source: it is not UTF-8"]);
}
