use fracas_compiler::Options;

use crate::support::{build_files, names, program};

#[test]
fn what_is_bad_is_left_out_with_whatever_needs_it() {
    let pack = "pack: p
attribute_defs: {might: 1, a: b, b: a, c: a + 1}
check_defs: {bad: {dice: nope}}
combat_profile_defs:
  clumsy: {to_hit: bad, avoidance: [{dise: 1}, {dice: 1d2 - 1}], damage_bonus: c, unarmed_dice: 1}
  wild: {multiattack: [{dice: 1d}]}
  lost: {unarmed_dice: c}
ability_defs: {zap: {on_resolve: {op: heal, amount: $value}}}
creature_defs: {imp: {combat_profile: clumsy}, mage: {abilities: [zap]}, rat: {combat_profile: lost}}
";
    let compilation = build_files(&[("p.yaml", pack)], Options::default().keep_going(true));
    assert!(compilation.has_errors());
    let pack = program(compilation);
    assert_eq!(names(&pack.attributes), ["might"]);
    assert_eq!(names(&pack.creatures), ["imp"]);
    assert_eq!(names(&pack.profiles), ["clumsy", "wild"]);
    let clumsy = &pack.profiles[0];
    assert_eq!((clumsy.to_hit, clumsy.avoidance.len(), clumsy.damage_bonus), (None, 1, None));
    assert!(!clumsy.broken && pack.profiles[1].broken);
}

#[test]
fn an_avoidance_that_is_no_list_costs_only_itself() {
    let pack = "pack: p\ncombat_profile_defs: {clumsy: {avoidance: {dice: 1d6}}}";
    let compilation = build_files(&[("p.yaml", pack)], Options::default().keep_going(true));
    assert!(compilation.has_errors());
    assert_eq!(names(&program(compilation).profiles), ["clumsy"]);
}
