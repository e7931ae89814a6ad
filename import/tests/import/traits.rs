//! Traits, on monsters of our own in words of our own.

use fracas_import::srd5e;
use serde_json::{Value, json};

use super::{assert_holds, import};

/// The pack and its report, on one line, for a mossback with this trait.
fn with_trait(entry: Value) -> String {
    let attack = |name: &str, dice: &str| {
        json!({
            "name": name,
            "desc": format!("Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 ({dice}) piercing damage."),
            "attack_bonus": 4,
            "damage": [{"damage_type": "piercing", "damage_dice": dice}],
        })
    };
    let monster = json!({
        "name": "Mossback",
        "size": "Large",
        "hit_points": 30,
        "actions": [attack("Antler", "1d8"), attack("Kick", "2d6"), attack("Shortsword", "1d6")],
        "special_abilities": [entry],
    });
    let listing = import(srd5e, monster.to_string()).expect("it imports");
    listing.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn with_text(name: &str, text: &str) -> String {
    with_trait(json!({"name": name, "desc": text}))
}

#[test]
fn a_trait_takes_its_numbers_from_its_text() {
    let cases: [(&str, &str, &[&str]); 6] = [
        (
            "Charge",
            "If the mossback moves 25 ft. in a straight line and hits with an antler attack, it does an extra 9 (2d8) damage. \
             If a DC 17 Strength saving throw fails, the victim falls prone.",
            &[
                "extends: charge",
                "run: 5",
                "damage: 2d8",
                "dc: 17",
                "type: piercing",
                "attack: antler",
                "d20_has_run(5)",
            ],
        ),
        (
            "Stench",
            "Whoever starts a turn within 15 feet makes a DC 12 Constitution saving throw, or is poisoned until the start of \
             the next. A good saving throw leaves it immune for 24 hours.",
            &["extends: stench", "radius: 3", "dc: 12"],
        ),
        (
            "Death Burst",
            "When the mossback dies it explodes. Each foe within 10 ft. must succeed at a DC 9 Wisdom saving throw or take 5 (2d4) psychic damage.",
            &[
                "extends: death_burst",
                "radius: 2",
                "stat: wis",
                "damage: 2d4",
                "type: psychic",
                "half: false",
            ],
        ),
        (
            "Regeneration",
            "It regains 3 hit points at the start of a turn. If it takes cold or thunder damage, it doesn't at the start of the next.",
            &["regeneration: 3", "regenerating", "types: [cold, thunder]"],
        ),
        (
            "Cold Absorption",
            "Whenever it meets cold damage, it takes no damage, and regains hit points equal to that cold damage.",
            &["type: cold"],
        ),
        (
            "Legendary Resistance (2/Day)",
            "If it fails a saving throw, it may succeed anyway.",
            &["legendary_resistances: 2"],
        ),
    ];
    for (name, text, wanted) in cases {
        let pack = with_text(name, text);
        assert_holds(&pack, wanted);
        assert!(!pack.contains("not_imported: ["), "{name} is lost in:\n{pack}");
    }
}

#[test]
fn a_known_name_with_another_rule_is_left_out() {
    let brave = "It has advantage on saving throws against being frightened";
    assert_holds(&with_text("Brave", brave), &["affects: [brave]"]);
    assert_holds(&with_trait(json!({"name": "Brave"})), &["affects: [brave]"]);
    let others = [
        ("Brave", format!("{brave} or poisoned.")),
        ("Brave", format!("{brave} while it holds its banner.")),
        ("Brave", format!("{brave}. Its blows deal 1d6 more.")),
        ("Brave", brave.replace("advantage", "disadvantage")),
        ("Parry", String::new()),
        ("Brave (1/Day)", brave.to_owned()),
        ("Keen Smell", "It has advantage on Wisdom (Perception) checks, and on attack rolls against the bleeding.".to_owned()),
        ("Amphibious", "It can breathe water, and regains 5 hit points a round there.".to_owned()),
        ("Rampage", "When it drops one foe to 0 hit points with a melee attack, it howls.".to_owned()),
        ("Relentless", "If 99999999999999999999 damage or less would leave it at 0 hit points, it has 1 hit point.".to_owned()),
    ];
    for (name, text) in others {
        let pack = with_text(name, &text);
        assert_holds(&pack, &[&format!("not_imported: [{name}]")]);
        assert!(!pack.contains("affects: ["), "{text} gave something in:\n{pack}");
    }
}

#[test]
fn a_trait_that_names_a_missing_attack_is_left_out() {
    let text = "If it moves 20 feet straight and hits with a horn attack, that is an extra 3 (1d6) damage.";
    assert_holds(&with_text("Charge", text), &["not_imported: [Charge]", "needs an attack"]);
}

#[test]
fn the_text_wins_over_the_data() {
    let pack = with_trait(json!({
        "name": "Heated Body",
        "desc": "Whoever touches it, or hits it with a melee attack while within 5 ft., takes 7 (2d6) fire damage.",
        "damage": [{"damage_type": "fire", "damage_dice": "1d4"}],
    }));
    assert_holds(&pack, &["damage: 2d6", "the text says 2d6, and the data 1d4"]);
}

#[test]
fn a_harmless_trait_leaves_a_monster_whole_and_is_listed() {
    let pack = with_text("Hold Breath", "The mossback needs no breath for 2 hours.");
    assert_holds(&pack, &["| Hold Breath | breathing |", "metal"]);
    assert!(!pack.contains("not_imported: ["), "{pack}");
}
