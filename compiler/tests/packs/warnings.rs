//! What is legal but seldom meant is warned of, and what is sound is not.

use crate::support::{build, check, check_ops, findings};

#[test]
fn a_reaction_that_would_raise_a_blow_is_warned_of() {
    let script = r#"rx:modify("amount", -4) rx:modify("amount", 5)"#;
    check(
        &format!("creature_defs: {{imp: {{on_reaction_lua: {{OnDamageTaken: '{script}'}}}}}}"),
        &["W0201 5"],
    );
}

#[test]
fn a_last_band_is_unreachable_when_one_before_it_takes_every_roll() {
    let climb = |min: u8| {
        format!(
            "check_defs: {{c: {{dice: 1d6, bands: [{{min: {min}, label: up}}, {{label: fail}}]}}}}"
        )
    };
    let found = findings(&build(&climb(1)));
    assert!(matches!(&found[..], [only] if only.ends_with("{label: fail}")), "{found:?}");
    check(&climb(2), &[]);
}

#[test]
fn earlier_bands_may_take_every_roll_between_them() {
    let halves = |keys: &str, low: &str, high: &str| {
        format!("check_defs: {{c: {{{keys}, bands: [{{{low}}}, {{{high}}}, {{label: rest}}]}}}}")
    };
    let dead = ["W0101 {label: rest}"];
    check(&halves("dice: d20", "max: 10", "min: 11"), &dead);
    check(&halves("dice: d20, vs: might", "margin_max: 0", "margin_min: 0"), &dead);
    check(&halves("dice: d20", "max: 9", "min: 11"), &[]);
    check(&halves("dice: d20 / 2", "max: 5", "min: 6"), &[]);
    check(&halves("dice: d20", "max: 10, when: might", "min: 11"), &[]);
    let ladder =
        "{dice: d6, bands: [{max: 3, label: dodge}, {min: 4, label: parry}, {label: fail}]}";
    check(
        &format!("combat_profile_defs: {{p: {{avoidance: [{ladder}]}}}}"),
        &[&format!("W0103 {ladder}")],
    );
}

#[test]
fn what_the_rules_never_act_on_is_pointed_out() {
    check_ops("{op: if, when: chance(25)}, {op: chance, p: 100%}", &["W0110 25"]);
    check_ops("{op: repeat, times: 5000, ops: []}", &[]);
    check("item_defs: {gem: }\nloot_table_defs: {t: [{item: gem, chance: 5}]}", &["W0110 5"]);
    check("item_defs: {ring: {modifiers: [{attr: might, value: 1}]}}", &["W0110 ring"]);
    check("affect_defs: {a: {max_stacks: 3}}\ncreature_defs: {c: {affects: [a]}}", &["W0110 3"]);
}

#[test]
fn a_distance_below_zero_is_pointed_out_wherever_it_stands() {
    let places = [
        "ability_defs: {a: {range: FAR}}",
        "ability_defs: {a: {on_resolve: {op: kill, area: enemies, radius: FAR}}}",
        "ability_defs: {a: {on_resolve: {op: attack, reach: FAR}}}",
        "item_defs: {pike: {slot: wield, weapon: {dice: d6, reach: FAR}}}",
        "affect_defs: {rain: }
ability_defs: {a: {on_resolve: {op: field, affect: rain, reaches: all, radius: FAR}}}",
        "affect_defs: {bold: , banner: {aura: {affect: bold, reaches: allies, radius: FAR}}}
creature_defs: {c: {affects: [banner]}}",
        "creature_defs: {c: {on_reaction: {OnDamageTaken: {against: ally, range: FAR, ops: {op: cancel}}}}}",
    ];
    for place in places {
        check(&place.replace("FAR", "-1"), &["W0110 -1"]);
        check(&place.replace("FAR", "0"), &[]);
        check(&place.replace("FAR", "might - 20"), &[]);
    }
}

#[test]
fn a_ward_of_no_size_and_a_beat_of_no_time_are_pointed_out() {
    let affect = |keys: &str| {
        format!("affect_defs: {{a: {{{keys}}}}}\ncreature_defs: {{c: {{affects: [a]}}}}")
    };
    check(&affect("absorbs: -3"), &["W0110 -3"]);
    check(&affect("absorbs: 0.5"), &[]);
    check(&affect("tick_every: 0, on_tick: {op: kill}"), &["W0110 0"]);
    check(&affect("tick_every: 0.5, on_tick: {op: kill}"), &[]);
    check(&affect("tick_every: mihgt, on_tick: {op: kill}"), &["E0302 mihgt"]);
    check(
        "ability_defs: {a: {channel: {duration: 2s, every: 0s, on_tick: {op: kill}}}}",
        &["W0110 0s"],
    );
}

#[test]
fn warnings_follow_calls() {
    let hold = |ops: &str| {
        format!(
            "ability_defs: {{a: {{on_resolve: {ops}}}}}
affect_defs: {{hold: {{suspends_death: true, on_event: {{OnHit: {{op: call, ability: a}}}}}}}}
creature_defs: {{c: {{affects: [hold]}}}}"
        )
    };
    check(&hold("{op: heal, amount: d4}"), &["W0106 d4", "W0108 true"]);
    check(&hold("{op: heal, amount: d4 + $magnitude / 2}"), &["W0108 true"]);
    check(&hold("{op: attack, on_hit: [{op: heal, amount: d4}, {op: kill}]}"), &[]);
}

#[test]
fn a_tactic_needs_its_ability_from_somewhere() {
    let imp = |keys: &str, more: &str| {
        format!(
            "ability_defs: {{zap: }}\ncreature_defs:\n  imp: {{tactics: [{{use: zap}}], {keys}}}\n{more}"
        )
    };
    check(&imp("", ""), &["W0110 zap"]);
    check(&imp("abilities: [zap]", ""), &[]);
    check(&imp("abilities: [zpa]", ""), &["E0302 zpa"]);
    check(&imp("", "  mage: {extends: imp, abilities: [zap]}"), &[]);
    check(&imp("", "item_defs: {wand: {abilities: [zap]}}"), &[]);
    let grant = "[{grant: {actor: a, ability: zap}}, {no_events: died}]";
    check(&imp("", &format!("scenario_defs: {{s: {{cast: {{a: imp}}, steps: {grant}}}}}")), &[]);
}

#[test]
fn a_soak_of_a_misspelt_type_is_pointed_out() {
    check("attribute_defs: {soak_fier: 1, soak_base: 1}", &["W0110 soak_fier"]);
    check("attribute_defs: {soak_fire: soak_fire_bonus, soak_fire_bonus: 1}", &[]);
}
