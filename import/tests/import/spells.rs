use fracas_import::srd5e_with_spells;
use serde_json::{Value, json};

use crate::{assert_holds, listing};

fn import(monsters: &Value, spells: Option<&Value>) -> Result<String, String> {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let write = |name: &str, value: &Value| {
        let path = folder.path().join(name);
        std::fs::write(&path, value.to_string()).expect("a temporary file");
        path
    };
    let spells = spells.map(|spells| write("spells", spells));
    let imported = srd5e_with_spells(&write("monsters", monsters), spells.as_deref());
    // On one line, so that a test need not know where the pack's lines break.
    let flat = |text: String| text.split_whitespace().collect::<Vec<_>>().join(" ");
    imported.map(|imported| flat(listing(&imported))).map_err(|error| error.to_string())
}

fn caster(text: &str, data: &Value) -> Value {
    json!({
        "name": "Witch", "hit_points": 30, "dexterity": 14, "wisdom": 16, "challenge_rating": 5,
        "senses": {"truesight": "30 ft."},
        "special_abilities": [{"name": "Spellcasting", "desc": text, "spellcasting": data}],
    })
}

fn spell(name: &str, level: u32, text: &str) -> Value {
    json!({
        "name": name, "level": level, "desc": [text], "range": "60 feet",
        "duration": "Instantaneous", "casting_time": "1 action",
    })
}

#[test]
fn slots_are_filled_with_higher_castings_and_the_text_beats_the_data() {
    let text = "The witch is a 7th-level spellcaster. Her spellcasting ability is Wisdom (spell save DC 14, +6 to hit \
                with spell attacks).\n- Cantrips (at will): light, fire bolt\n- 1st level (4 slots): mage armor, shield\n\
                - 3rd level (3 slots): fireball\n- 4th level (1 slot): stoneskin*\n* She casts it before combat.";
    let data = json!({"level": 7, "dc": 12, "slots": {"1": 4, "3": 2}, "spells": [{"name": "Harm", "level": 6}]});
    let pack = import(&caster(text, &data), None).unwrap();
    assert_holds(
        &pack,
        &[
            "1 came over whole",
            "caster_level: 7, spell_mod: 3, spell_dc: 14, spell_attack: 6, max_slots_1: 4, max_slots_3: 3, max_slots_4: 1",
            "tags: [sees_unseen]",
            "affects: [knows_shield]",
            "fireball_level_3: {extends: spell_fireball}",
            "fireball_level_4: extends: spell_fireball with: {slot: 4}",
            "d20_spares_friends(4)",
            "{op: call, ability: mage_armor_level_1}",
            "{op: call, ability: stoneskin_level_4}",
            "the spell save DC: the text says 14, and the data 12",
            "slots of level 3: the text says 3, and the data 2",
            "harm: the text says nothing of it",
        ],
    );
    assert!(!pack.contains("spell_harm"), "{pack}");
}

#[test]
fn a_dc_in_the_text_gives_the_attack_bonus() {
    let text = "Her spellcasting ability is Wisdom (spell save DC 14). At will: fire bolt";
    let pack = import(&caster(text, &json!({"dc": 14, "modifier": 3})), None).unwrap();
    assert_holds(&pack, &["spell_dc: 14, spell_attack: 6", "the text says 6, and the data 3"]);
}

#[test]
fn innate_spells_spend_uses_and_the_dc_follows_from_the_scores() {
    let text = "Her spellcasting ability is Wisdom. At will: thunderwave (3rd-level), fly 2/day each: sleep, shield";
    let pack = import(&caster(text, &json!({})), None).unwrap();
    assert_holds(
        &pack,
        &[
            "caster_level: 5, spell_mod: 3, spell_dc: 14, spell_attack: 6, max_slots_1: 2",
            "thunderwave_level_3_at_will:",
            "remove: costs: [{resource: slots_3}]",
            "sleep_2_a_day:",
            "uses: 2",
            "| fly | it only moves",
        ],
    );
}

#[test]
fn every_spell_of_the_book_compiles_with_its_tactics() {
    let book: Value =
        serde_json::from_str(include_str!("../../src/srd5e/spells/book.json")).unwrap();
    let spells: Vec<_> =
        book.as_object().unwrap().keys().map(|name| json!({"name": name})).collect();
    let slots: Value = (1..=9).map(|level| (level.to_string(), json!(1))).collect();
    let witch = caster("", &json!({"slots": slots, "spells": spells}));
    let pack = import(&json!([witch, {"name": "Earth Elemental", "hit_points": 9}]), None).unwrap();
    assert_holds(&pack, &["2 came over whole", "Parts left out: 0", "creature: earth_elemental"]);
}

#[test]
fn a_spell_that_d20_lacks_comes_from_the_file_or_is_listed() {
    let witch = caster(
        "1st level (2 slots): hail, nettle, hex, vigil\n3rd level (1 slot): fireball",
        &json!({}),
    );
    let without = import(&witch, None).unwrap();
    assert_holds(
        &without,
        &["not_imported: [hail, nettle, hex, vigil]", "give a file of spells with --spells"],
    );

    let sphere = |damage: &str| {
        format!(
            "All in a 10-foot-radius sphere make a Strength saving throw, and take {damage} damage, or half if they save."
        )
    };
    let mut hail = spell("Hail", 1, &sphere("2d6 cold"));
    hail["higher_level"] = json!(["The damage increases by 2d6 for each slot level above 1st."]);
    hail["damage"] = json!({"damage_at_slot_level": {"1": "3d6"}});
    let nettle = spell(
        "Nettle",
        1,
        "Make a ranged spell attack. A hit deals 1d6 acid damage, and it is blinded.",
    );
    let mut vigil = spell("Vigil", 1, "You keep watch.");
    vigil["casting_time"] = "10 minutes".into();
    let file = json!([
        hail,
        nettle,
        spell("Hex", 1, "Its luck turns."),
        vigil,
        spell("Fireball", 3, &sphere("3d4 fire"))
    ]);
    let with = import(&witch, Some(&file)).unwrap();
    assert_holds(
        &with,
        &[
            "not_imported: [nettle (in part), hex]",
            "value: 2d6 + 4d6",
            "with: {type: cold, stat: str}",
            "the damage: the text says 2d6, and the data 3d6",
            "value: 3d4",
            "| vigil | it takes a minute or more to cast",
        ],
    );
}

#[test]
fn a_file_that_holds_no_spells_is_refused() {
    let witch = caster("At will: sleep", &json!({}));
    let cases = [
        (json!([witch]), "it holds monsters, not spells"),
        (json!([]), "it holds no spells"),
        (json!([{"name": "Bard", "hit_die": 8}]), "it is no spell"),
    ];
    for (file, problem) in cases {
        assert_holds(&import(&witch, Some(&file)).unwrap_err(), &[problem]);
    }
}
