use fracas_ir::Class::{self, Benign, Harmful, Neutral};

use crate::support::{build, program};

fn class_of(affect: &str) -> Class {
    let sections = format!(
        "attribute_defs: {{grace: {{min: 0}}, dizzy: 0, clumsy: dizzy * 2}}
check_defs: {{climb: {{dice: 1d20, bane: clumsy}}}}
ability_defs: {{hurt: {{on_resolve: {{op: deal_damage, amount: 1}}}}}}
affect_defs:
  a: {affect}
  stun: {{prevents: [act]}}
  glow:
  sore: {{on_apply: {{op: call, ability: hurt}}}}
  vouched: {{harmful: false, on_apply: {{op: call, ability: hurt}}}}"
    );
    program(build(&sections)).affects[0].class
}

#[test]
fn what_cannot_be_proved_counts_against_an_affect() {
    for (affect, class) in [
        ("{modifiers: [{attr: might, value: 1d4 - 1}]}", Benign),
        ("{modifiers: [{attr: might, value: 1d4 - 2}]}", Harmful),
        ("{modifiers: [{attr: might, value: $source.grace / 2}]}", Benign),
        ("{modifiers: [{attr: might, value: $source.might}]}", Harmful),
        ("{modifiers: [{attr: might, op: mul, value: 'if(might, 1, 2)'}]}", Benign),
        ("{modifiers: [{attr: might, op: mul, value: 'max(1, 1 / grace)'}]}", Harmful),
        ("{modifiers: [{attr: dizzy, value: 1}]}", Harmful),
        ("{modifiers: [{attr: dizzy, value: -1}]}", Benign),
        ("{damage_taken_mult: {all: 0.5}, category: curse}", Neutral),
        ("{prevents: [move], harmful: false}", Benign),
        ("{on_apply: {op: sequence, ops: {op: heal, amount: 1}}}", Benign),
        ("{on_apply: {op: deal_damage, area: enemies, amount: 1}}", Neutral),
        ("{on_apply: {op: combined, area: enemies, ops: {op: kill, target: self}}}", Harmful),
        ("{on_expire: {op: apply_affect, affect: stun}}", Harmful),
        ("{on_apply: {op: remove_affect, affect: stun}}", Neutral),
        ("{on_apply: {op: remove_affect, affect: glow}}", Harmful),
        ("{on_apply: {op: call, ability: hurt}}", Harmful),
        ("{on_apply: {op: call, ability: hurt, target: source}}", Neutral),
        ("{on_apply: {op: apply_affect, affect: sore}}", Harmful),
        ("{on_apply: {op: apply_affect, affect: vouched}}", Neutral),
        ("{on_event_lua: {OnTurn: 'return'}}", Harmful),
        ("{absorbs: 5}", Benign),
        ("{aura: {affect: glow, reaches: all}}", Neutral),
        ("{aura: {affect: stun, reaches: enemies}}", Neutral),
        ("{aura: {affect: stun, reaches: all}}", Harmful),
        ("{on_apply: {op: field, affect: stun, reaches: enemies}}", Neutral),
        ("{on_apply: {op: field, target: source, affect: stun, reaches: allies}}", Harmful),
    ] {
        assert_eq!(class_of(affect), class, "{affect}");
    }
}

#[test]
fn a_reaction_is_harmful_if_its_bearer_may_lose_by_it() {
    for (checkpoint, party, op, class) in [
        ("BeforeRoll", "by: self", "adjust, total: 1d4", Neutral),
        ("BeforeRoll", "by: self", "adjust, bane: 1", Harmful),
        ("BeforeRoll", "against: self", "adjust, dc: 2", Neutral),
        ("BeforeRoll", "against: self", "adjust, boon: 1", Harmful),
        ("AfterRoll", "by: self", "reroll", Neutral),
        ("AfterRoll", "by: self", "reroll, keep: lower", Harmful),
        ("AfterRoll", "against: self", "reroll, keep: lower", Neutral),
        ("BeforeDamage", "by: self", "add_damage, amount: 2d6", Neutral),
        ("BeforeDamage", "against: self", "add_damage, amount: 2d6", Harmful),
        ("BeforeDamage", "by: self", "adjust, mult: 0.5", Harmful),
        ("OnDamageTaken", "against: self", "adjust, amount: -might", Neutral),
        ("OnDamageTaken", "against: ally", "redirect", Harmful),
        ("BeforeCastCommit", "by: self", "cancel", Harmful),
        ("BeforeCastCommit", "by: enemy", "cancel", Neutral),
        ("AfterDamage", "by: self", "call, ability: hurt", Neutral),
        ("AfterDamage", "against: self", "call, ability: hurt", Harmful),
        ("AfterDamage", "against: self", "call, ability: hurt, target: other", Neutral),
        ("AfterTurn", "by: self", "call, ability: hurt, target: other", Harmful),
    ] {
        let affect = format!("{{on_reaction: {{{checkpoint}: {{{party}, ops: {{op: {op}}}}}}}}}");
        assert_eq!(class_of(&affect), class, "{affect}");
    }
}
