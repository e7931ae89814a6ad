//! Packs that multiply every bound that they can, each played for one round.

use std::process::Command;
use std::time::Instant;

use crate::measure::{at_most, figure, in_a_new_process, output};
use crate::{FRACAS, Outcome, sim};

const BASE: &str = "
pack: runaway
rules: {default_profile: plain}
attribute_defs: {max_hp: 1000000000, x: 0, attacks: 1, crit_dice: 1, crit_strikes: 1}
pool_defs:
  hp: {max_attr: max_hp, vital: true}
combat_profile_defs:
  plain: {unarmed_dice: 1}
  keen: {to_hit: {dice: 1, bands: [{label: crit}]}}
item_defs:
  wand: {charges: 1}
creature_defs:
  hoarder: {inventory: {wand: 10000}}
---
";

fn endless(op: &str) -> String {
    format!("{{op: repeat, times: 1000000000, ops: {op}}}")
}

/// The creature `c`, with these keys, runs an op without end in its turn.
fn in_its_turn(keys: &str, op: &str) -> String {
    format!("creature_defs:\n  c: {{on_event: {{OnTurn: {}}}, {keys}}}\n", endless(op))
}

fn joined(part: &str, times: usize, between: &str) -> String {
    vec![part; times].join(between)
}

fn packs() -> Vec<(&'static str, String)> {
    let lua = |code: &str| format!("{{op: lua, code: '{code}'}}");
    let amount = |formula: &str| format!("{{op: heal, amount: '{formula}'}}");
    let counts =
        "count_of(everyone, count_of(everyone, count_of(everyone, count_of(everyone, x))))";
    let long_name = format!("name: {}", "n".repeat(100_000));
    let many_dice = joined("1000d6", 10_000, " + ");
    let tactics = joined("{use: spin, free: true}", 1_000, ", ");
    let spin = lua("for i = 1, 90000 do end");
    let filtered = "{op: heal, amount: 1, area: everyone, where: 'count_of(everyone, hp > 0) < 0'}";
    let chain: String = (1..250).map(|n| format!("  a{n}: a{} + 1\n", n - 1)).collect();
    let pools: String = (0..1_000).map(|n| format!("  p{n}: {{max_attr: max_hp}}\n")).collect();
    let tags: String = (0..5_000).map(|n| format!("t{n}, ")).collect();
    let tag_test = joined("$check.has_tag(t0)", 20, " + ");
    let tag_tests = endless(&format!("{{op: check, check: {{dice: {tag_test}}}}}"));
    let blow = "{op: deal_damage, amount: 1}";
    // Every `d` has these reactions.
    let onlookers =
        |reactions: &str| format!("---\ncreature_defs:\n  d: {{on_reaction: {{{reactions}}}}}\n");
    let reactions =
        |times, keys: &str| format!("[{}]", joined(&format!("{{{keys}}}"), times, ", "));
    let never = "by: enemy, when: x > 0, ops: {op: fail}";
    let types: String = (0..2_000).map(|n| format!("  t{n}: {{}}\n")).collect();
    let added: String =
        (0..2_000).map(|n| format!("{{op: add_damage, amount: 1, type: t{n}}}, ")).collect();
    let parts: String = (0..32).map(|n| format!("{{amount: 1, type: t{n}}}, ")).collect();
    let blow_in_parts = format!("{{op: deal_damage, amount: 1, area: enemies, plus: [{parts}]}}");
    let wards: String = (0..250)
        .map(|n| format!("  w{n}: {{absorbs: 9, absorbs_when: $blow.has_tag(crit)}}\n"))
        .collect();
    let worn: String = (0..250).map(|n| format!("w{n}, ")).collect();
    vec![
        (
            "onlookers who never react",
            in_its_turn("", blow)
                + &onlookers(&format!("AfterDamage: {}", reactions(1_000, never))),
        ),
        (
            "onlookers with other reactions",
            in_its_turn("", blow)
                + &onlookers(&format!(
                    "AfterDamage: {{{never}}}, AfterDeath: {}",
                    reactions(10_000, never)
                )),
        ),
        (
            "onlookers who set each other off",
            in_its_turn("", blow)
                + &onlookers(&format!(
                    "AfterDamage: {}",
                    reactions(
                        10,
                        "by: anyone, when: not $blow.has_tag(swing), ops: {op: deal_damage, amount: 1, area: everyone}"
                    )
                )),
        ),
        (
            "blows of many types, redirected",
            in_its_turn(
                &format!("on_reaction: {{BeforeDamage: {{by: self, ops: [{added}]}}}}"),
                "{op: deal_damage, amount: 1, area: enemies}",
            ) + &format!("damage_type_defs:\n{types}")
                + &onlookers("OnDamageTaken: {against: ally, ops: {op: redirect}}"),
        ),
        (
            "parts that go by many wards",
            in_its_turn("", &blow_in_parts)
                + &format!("damage_type_defs:\n{types}affect_defs:\n{wards}")
                + &format!("---\ncreature_defs:\n  d: {{affects: [{worn}]}}\n"),
        ),
        ("ops that do nothing", in_its_turn("", "{op: fail}")),
        ("blows", in_its_turn("", "{op: deal_damage, amount: 1, area: everyone}")),
        ("scripts that loop", in_its_turn("", &spin)),
        ("scripts that print", in_its_turn("", &lua(r#"print(string.rep("x", 900))"#))),
        ("scripts that raise errors", in_its_turn("", &lua(r#"error("no")"#))),
        ("formulas that fault", in_its_turn("", &amount("1 / x"))),
        ("exploding dice", in_its_turn("", &amount("1000d2!kh500"))),
        ("a long formula", in_its_turn("", &amount(&joined("x", 100_000, " + ")))),
        ("nested counts", in_its_turn("", &amount(counts))),
        ("a count in an area's `where`", in_its_turn("", filtered)),
        ("long text", in_its_turn("", &format!("{{op: act, text: {}}}", "word ".repeat(20_000)))),
        (
            "text of long names",
            in_its_turn(&long_name, &format!("{{op: act, text: {}}}", "$n ".repeat(100_000))),
        ),
        (
            "summons that carry much",
            in_its_turn(
                "",
                "[{op: summon, creature: hoarder}, {op: kill, area: allies, where: $target.count(wand)}]",
            ),
        ),
        (
            "memories of one who carries much",
            in_its_turn(
                "inventory: {wand: 10000}",
                "{op: apply_affect, affect: hex, area: everyone}",
            ) + "affect_defs:\n  hex: {on_expire: {op: heal, amount: $source.x}}\n",
        ),
        (
            "a chain of attributes",
            in_its_turn("", "{op: modify_attribute, attr: a0, amount: 1}")
                + &format!("attribute_defs:\n  a0: 0\n{chain}"),
        ),
        (
            "the maximum of many pools",
            in_its_turn("", "{op: modify_attribute, attr: max_hp, amount: 1}")
                + &format!("pool_defs:\n{pools}"),
        ),
        (
            "tests of many tags",
            in_its_turn("", "{op: call, ability: a}")
                + &format!("ability_defs:\n  a: {{tags: [{tags}], on_resolve: {tag_tests}}}\n"),
        ),
        (
            "critical swings of many dice",
            format!(
                "creature_defs:\n  c: {{combat_profile: keen, weapon: {{dice: {many_dice}, mult: 0}}, \
                 attributes: {{attacks: 50, crit_dice: 50, crit_strikes: 50}}}}\n"
            ),
        ),
        (
            "free tactics",
            format!(
                "creature_defs:\n  c: {{abilities: [spin], tactics: [{tactics}]}}\n\
                 ability_defs:\n  spin: {{on_resolve: {{op: repeat, times: 20, ops: {spin}}}}}\n"
            ),
        ),
    ]
}

pub fn turns() -> Outcome {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("runaway.yaml").to_string_lossy().into_owned();
    let fight = ["fight", &path, "c", "100xd", "--max-rounds", "1"];
    let play = |pack: &str| -> Outcome<(f64, bool)> {
        let crowd = if pack.contains("\n  d: ") { "" } else { "creature_defs: {d: }\n---\n" };
        std::fs::write(&path, format!("{BASE}{crowd}{pack}"))?;
        let start = Instant::now();
        let told = output(Command::new(FRACAS).args(fight))?;
        Ok((start.elapsed().as_secs_f64(), told.contains("more work was asked for")))
    };
    figure("a round with no runaway", play("creature_defs: {c: }")?.0, "s");
    for (name, pack) in packs() {
        let (seconds, faulted) = play(&pack).map_err(|why| format!("{name}: {why}"))?;
        if !faulted {
            return Err(format!("{name}: it ended with no fault").into());
        }
        at_most(name, seconds, "s", 1.0);
        at_most(
            "  its peak memory",
            in_a_new_process(sim::CHILD, &[&["fracas"], &fight[..]].concat())? / 1_048_576.0,
            "MiB",
            1024.0,
        );
    }
    Ok(())
}
