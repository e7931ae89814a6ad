//! Wards, auras, fields, groups, parts and mitigation.

use fracas_ir::{OpKind, Reaches};

use crate::support::{build, check, check_ops, program};

#[track_caller]
fn check_affect(affect: &str, wanted: &[&str]) {
    let others = "glow: {}, halo: {aura: {affect: glow, reaches: allies}}";
    let user = "creature_defs: {imp: {affects: [a, halo]}}";
    check(&format!("affect_defs: {{{others}, a: {affect}}}\n{user}"), wanted);
}

#[test]
fn what_an_aura_or_a_field_gives_has_no_aura() {
    check_affect("{aura: {affect: glow, reaches: all, radius: $source.might}}", &[]);
    check_affect("{aura: {affect: halo, reaches: all}}", &["E0511 halo"]);
    check_affect("{aura: {affect: a, reaches: all}}", &["E0511 a"]);
    check_affect("{aura: {affect: glow}}", &["E0203 {affect: glow}"]);
    check_affect("{on_apply: {op: field, affect: halo, reaches: all}}", &["E0511 halo"]);
}

#[test]
fn a_field_has_a_radius_of_its_own_and_no_area() {
    let field =
        |keys| format!("{{on_apply: {{op: field, affect: glow, reaches: enemies, {keys}}}}}");
    check_affect(&field("area: allies"), &["E0206 allies"]);
    check_affect(&field("limit: 2"), &["E0203 2"]);
    check_affect(&field("radius: migth"), &["E0302 migth"]);
    let pack = program(build(&format!("affect_defs: {{glow: {}}}", field("radius: 3"))));
    let OpKind::Field { reaches: Reaches::Enemies, radius: Some(radius), .. } = pack.ops[0].kind
    else {
        panic!("{:?}", pack.ops[0]);
    };
    assert_eq!(pack[radius].as_constant(), Some(3.0));
}

#[test]
fn only_what_stacks_is_applied_in_stacks() {
    let applying =
        |keys| format!("{{{keys}, on_expire: {{op: apply_affect, affect: a, stacks: 2}}}}");
    check_affect(&applying("stacking: stack"), &[]);
    check_affect(&applying("stacking: strongest"), &["E0512 2"]);
    check_affect(&applying("stacking: stak"), &["E0204 stak"]);
    check_affect("{stacking: strongest, max_stacks: 3}", &["W0110 3"]);
}

#[test]
fn wards_choose_their_blows_without_a_draw() {
    check_affect(
        "{absorbs: 2d6 + absorbs(a), absorbs_when: $blow.has_tag(fire) or $source.might}",
        &[],
    );
    check_affect("{absorbs: 5, absorbs_when: chance(50%)}", &["E0404 chance(50%)"]);
    check_affect("{absorbs: 5, absorbs_when: $magnitude}", &["E0405 $magnitude"]);
    check_affect("{absorbs_when: might}", &["E0203 might"]);
    check_affect("{duration: absorbs(glow)}", &["W0110 glow"]);
    check("pool_defs: {ward: {absorb: true, absorbs_when: $blow.has_tag(fire)}}", &[]);
    check("pool_defs: {mana: {max_attr: might, absorbs_when: hp}}", &["E0206 hp"]);
}

#[test]
fn queries_of_affects_may_name_a_source() {
    check_affect("{duration: 'stacks(glow, $source) + $target.remaining(glow, $actor)'}", &[]);
    check_affect("{duration: 'has_affect(glow, $other)'}", &["E0405 $other"]);
    check_affect("{duration: 'has_affect(glow, imp)'}", &["E0402 imp"]);
    check_affect("{duration: 'stacks(glow, $actor, 1)'}", &["E0402 stacks(glow, $actor, 1)"]);
}

#[test]
fn groups_are_for_adds_and_muls_and_spelt_alike() {
    check_affect(
        "{modifiers: [{attr: might, op: at_least, value: 1, group: luck}]}",
        &["W0110 luck"],
    );
    let two =
        "{modifiers: [{attr: might, value: 1, group: luck}, {attr: might, value: 2, group: Luck}]}";
    check_affect(two, &["W0301 Luck"]);
}

#[test]
fn mitigation_reads_its_steps_and_never_itself() {
    let cold =
        |keys: &str, wanted| check(&format!("damage_type_defs: {{cold: {{{keys}}}}}"), wanted);
    cold("mitigate: ($blow.raw - $blow.soak) * $blow.resist * $blow.taken * resist(cold)", &[]);
    cold("mitigate: $blow.raw - 1d4", &["E0404 1d4"]);
    cold("mitigate: $blow.amount", &["E0405 $blow.amount"]);
    cold("resist: {all: $blow.raw}", &["E0405 $blow.raw"]);
    cold("resist: {all: 0.5}, mitigate: $blow.raw", &["W0110 $blow.raw"]);
    cold("resist: {all: resist(fire)}", &[]);
    cold("resist: {all: resist(cold)}", &["E0404 resist(cold)"]);
    cold(
        "resist: {all: 'count_of(allies, resist(cold))'}",
        &["E0404 'count_of(allies, resist(cold))'"],
    );
    check("attribute_defs: {hardy: resist(fire)}", &["E0404 resist(fire)"]);
}

#[test]
fn parts_are_checked_as_the_main_amount_is() {
    check_ops(
        "{op: attack, plus: [{amount: 1d6 + $swing.crit, type: fire, critical: false}]}",
        &[],
    );
    check_ops(
        "{op: deal_damage, amount: 1, plus: [{amount: $swing.crit}]}",
        &["E0405 $swing.crit"],
    );
    check_ops("{op: deal_damage, amount: 1, plus: [{amount: 1, type: fier}]}", &["E0302 fier"]);
    check_ops("{op: attack, plus: [{dice: 1d6}]}", &["E0202 dice"]);
    let many = format!("[{}]", ["{amount: 1}"; 33].join(", "));
    check_ops(&format!("{{op: attack, plus: {many}}}"), &[&format!("E0106 {many}")]);
    let scaled = "{on_event: {OnHit: {op: deal_damage, amount: 10%, plus: [{amount: 1d6}]}}}";
    check_affect(scaled, &["W0106 1d6"]);
}
