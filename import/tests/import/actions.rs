use fracas_import::srd5e;
use serde_json::json;

use crate::{assert_holds, fixture, import, listing};

const HIT: &str =
    "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) slashing damage";

/// Imports a Mire Hound for each list of actions, which are each a name and a text.
fn hounds(all: &[Vec<(&str, &str)>]) -> String {
    let hound = |actions: &Vec<(&str, &str)>| {
        let actions: Vec<_> =
            actions.iter().map(|(name, desc)| json!({"name": name, "desc": desc})).collect();
        json!({"name": "Mire Hound", "hit_points": 9, "actions": actions})
    };
    import(srd5e, json!(all.iter().map(hound).collect::<Vec<_>>()).to_string()).unwrap()
}

#[test]
fn monsters_that_have_only_text_come_over_whole() {
    let imported = srd5e(&fixture("menagerie.json")).unwrap();
    assert_eq!((imported.creatures, imported.whole_creatures), (4, 4));
    insta::assert_snapshot!(listing(&imported));
}

#[test]
fn a_multiattack_has_the_count_of_its_text() {
    let cases = [
        ("The hound makes four claw attacks.", "attacks: 4"),
        ("The hound makes 1d4 Claw attacks.", "count: 1d4"),
        ("The hound makes five attacks: two with its claws and three with its tail.", "count: 3"),
        (
            "The hound makes two attacks with its claws. Alternatively, it can use Tail three times.",
            "takes 3 tail",
        ),
        ("The hound makes two ranged attacks.", "mire_hound_5 | Multiattack | it names no attack"),
        ("The hound makes two claw attacks. It then sulks.", "not understood: It then sulks."),
    ];
    let hit = format!("{HIT}.");
    let actions =
        |(text, _)| vec![("Multiattack", text), ("Claw", hit.as_str()), ("Tail", hit.as_str())];
    assert_holds(&hounds(&cases.map(actions)), &cases.map(|(_, wanted)| wanted));
}

#[test]
fn the_data_of_2024_adds_an_option_to_the_other_attacks() {
    let monster = json!({"name": "Tar Drake", "hit_points": 9, "actions": [
        {"name": "Multiattack", "actions": [{"action_name": "Rend", "count": 2}],
         "action_options": {"from": {"options": [{"action_name": "Rend", "count": 1}]}}},
        {"name": "Rend", "desc": "Melee Attack Roll: +7, reach 10 ft. Hit: 11 (2d6 + 4) Slashing damage plus 2 (1d4) Fire damage"},
        {"name": "Tar Breath (Recharge 6)", "desc": "Dexterity Saving Throw: DC 15, each creature in a 30-foot Cone. Failure: 35 (10d6) Fire damage. Success: Half damage."},
    ]});
    let pack = import(srd5e, monster.to_string()).unwrap();
    assert_holds(
        &pack,
        &[
            "1 came over whole",
            "attacks: 3",
            "dice: 10d6, type: fire, stat: dex, dc: 15, length: 6",
        ],
    );
}

#[test]
fn the_text_wins_over_the_data_and_the_report_says_so() {
    let monster = json!({"name": "Gust", "hit_points": 9, "actions": [{
        "name": "Squall (Recharge 6)", "usage": {"min_value": 4},
        "dc": {"dc_type": "con", "dc_value": 10, "success_type": "none"},
        "damage": [{"damage_type": "cold", "damage_dice": "1d6"}],
        "desc": "The gust exhales sleet in a 15-foot cone. Each creature in that area must make a DC 12 Strength saving throw, \
            taking 7 (2d6) cold damage on a failed save, or half as much damage on a successful one.",
    }]});
    let wanted = [
        "dice: 2d6, type: cold, stat: str, dc: 12, length: 3, recharge: recharge_6",
        "the uses: the text says recharge 6, and the data recharge 4",
        "the damage: the text says 2d6 cold, and the data 1d6 cold",
        "the save: the text says DC 12 STR for half, and the data DC 10 CON for none",
    ];
    assert_holds(&import(srd5e, monster.to_string()).unwrap(), &wanted);
}

#[test]
fn a_sentence_that_is_not_understood_is_quoted_and_none_of_it_is_played() {
    let cases = [
        "If the moon is full, the target is knocked prone.",
        "The target is knocked prone and turns into a newt.",
        "The target must succeed on a DC 10 Strength saving throw or sneeze. On a failure, it is knocked prone.",
        "Each creature within 10 feet of the hound is knocked prone.",
    ];
    let hits = cases.map(|rider| format!("{HIT}. {rider}"));
    let oily = format!("{HIT} plus 7 (2d6) fire damage if the target is oily.");
    let all: Vec<_> = hits.iter().chain([&oily]).map(|hit| vec![("Claw", hit.as_str())]).collect();
    let pack = hounds(&all);
    assert_holds(&pack, &["of which 0 came over whole", "dice: 1d6 + 2", "if the target is oily."]);
    for rider in cases {
        assert_holds(&pack, &[&format!("not understood: {rider}")]);
    }
    assert!(!pack.contains("affect: prone") && !pack.contains("amount: 2d6"), "{pack}");
}

#[test]
fn an_action_that_names_nothing_is_a_loss() {
    let lone = ["The hound makes one bite attack and casts one spell.", "It uses Spellcasting."];
    let pack = hounds(&lone.map(|text| vec![("Multiattack", text), ("Gulp", "The hound makes one bite attack against a Small or smaller target it is grappling.")]));
    assert_holds(&pack, &["of which 0 came over whole", "it names no attack of its own"]);
}

#[test]
fn a_fire_that_is_doused_does_not_burn_as_that_turn_ends() {
    let rider = "If the target is a creature or a flammable object, it ignites. Until a target takes an action to \
                 douse the fire, the target takes 3 (1d6) fire damage at the end of each of its turns.";
    let pack = hounds(&[vec![("Claw", format!("{HIT}. {rider}").as_str())]]);
    assert_holds(&pack, &["1 came over whole", "when: has_affect(mire_hound_burning)"]);
}

#[test]
fn an_approximation_is_listed_apart_from_a_loss() {
    let rider = "and the target must succeed on a DC 11 Strength saving throw or be pushed up to 10 feet away from the hound.";
    let pack = hounds(&[vec![("Claw", format!("{HIT}, {rider}").as_str())]]);
    assert_holds(
        &pack,
        &["1 came over whole", "## Approximated", "approximated: [Claw]", "values: {squares: 2}"],
    );
}

#[test]
fn another_file_of_the_database_is_told_what_it_is() {
    let cases = [
        (
            r#"[{"index": "zap", "casting_time": "1 action"}]"#,
            "it holds spells, not monsters; give spells with --spells",
        ),
        (r#"[{"index": "tinker", "hit_die": 8}]"#, "it holds classes, not monsters"),
        (
            r#"{"results": [{"index": "wand", "url": "/api/2014/magic-items/wand"}]}"#,
            "it holds magic items",
        ),
    ];
    for (contents, error) in cases {
        assert_holds(&import(srd5e, contents).unwrap_err(), &[error]);
    }
}
