//! Uses, channels, points, tactics and timing.

use crate::support::{check, check_ops};

#[track_caller]
fn check_ability(keys: &str, wanted: &[&str]) {
    check(&format!("ability_defs: {{a: {{{keys}}}}}"), wanted);
}

#[test]
fn uses_read_only_what_an_attribute_may() {
    check_ability("uses: might / 5, on_resolve: {op: set_uses, ability: a, amount: uses(a)}", &[]);
    check_ability("uses: 1d4", &["E0404 1d4"]);
    check_ability("uses: uses(a)", &["E0404 uses(a)"]);
    check_ability("uses: hp", &["E0404 hp"]);
    check_ability("uses: 0", &["W0110 0"]);
    check_ability("requires: uses(a)", &["W0110 a"]);
    check_ability("on_resolve: {op: set_uses, ability: a, amount: 1}", &["W0110 a"]);
}

#[test]
fn a_channel_ticks_within_its_duration() {
    let channel = |keys: &str, wanted| check_ability(&format!("channel: {{{keys}}}"), wanted);
    channel("duration: 6, every: 6, on_tick: {op: heal, amount: $target.might}", &[]);
    channel("duration: 6", &[]);
    channel("duration: 6, every: 7, on_tick: {op: fail}", &["W0110 7"]);
    channel("duration: 6, on_tick: {op: fail}", &["E0203 {op: fail}"]);
    channel("duration: 3601s", &["E0106 3601s"]);
    channel("duration: 6, every: 2, on_tick: {op: heal, amount: $damage}", &["E0406 $damage"]);
}

#[test]
fn an_ability_aimed_at_a_point_strikes_an_area() {
    let blow = "{op: deal_damage, amount: 5}";
    check_ability(&format!("target: point, on_resolve: {blow}"), &[&format!("W0304 {blow}")]);
    check_ability(
        &format!("target: point, on_resolve: {{op: combined, area: enemies, ops: {blow}}}"),
        &[],
    );
    check_ability("target: point, starts_fight: true", &["W0110 true"]);
    check_ops("{op: kill, area: enemies, order: nearest, limit: 1}", &[]);
    check_ops("{op: kill, order: nearest}", &["E0203 nearest"]);
}

#[test]
fn mistakes_in_tactics() {
    let tactics = |list: &str, wanted| {
        let imp = format!("creature_defs: {{imp: {{abilities: [a], tactics: [{list}]}}}}");
        check(&format!("ability_defs: {{a: }}\n{imp}"), wanted);
    };
    tactics(
        "{use: a, weight: 1, max_in_a_row: 2}, {use: a, weight: might, target: random_enemy}",
        &[],
    );
    tactics("{use: a, weight: 30%}, {use: a}", &["W0110 30%"]);
    tactics("{use: a, weight: 1d4}", &["E0404 1d4"]);
    tactics("{use: a, repeat: true}", &["E0206 true"]);
    tactics("{use: a, repeat: true, free: true}", &[]);
    tactics("{use: a, max_in_a_row: 0}", &["E0205 0"]);
}

#[test]
fn a_timed_profile_says_when_it_swings() {
    let profile =
        |keys: &str, wanted| check(&format!("combat_profile_defs: {{p: {{{keys}}}}}"), wanted);
    profile("timed: true, auto_attack: never", &[]);
    profile("swing_time: 2s, auto_attack: background", &[]);
    profile("timed: true", &["E0203 true"]);
    profile("timed: true, auto_attack: background", &["E0203 background"]);
    profile("timed: true, auto_attack: nevr", &["E0204 nevr"]);
    profile("timed: false, swing_time: 2s", &["E0206 false"]);
}
