//! Large and honest work is no runaway, and no long list makes a runaway cheap.

use fracas_runtime::{Event, EventMask, Zone};
use serde_json::{Value, json};

use crate::support::{drain, names, send, zone};

const RAID: &str = r#"
pack: raid
rules: {spawn_protection: 0}
attribute_defs: {max_hp: 100, max_mana: 100, tally: 0}
pool_defs:
  hp: {max_attr: max_hp, vital: true}
  mana: {max_attr: max_mana}
affect_defs:
  counting: {on_event: {OnDamageTaken: {op: modify_attribute, attr: tally, amount: 1}}}
  grunting: {on_event: {OnDamageTaken: {op: act, text: $n grunts.}}}
  mending: {on_event: {OnDamageTaken: {op: heal, amount: 1d1, fixed: true}}}
  draining: {on_event_lua: {OnDamageTaken: 'self:modify_resource("mana", -1)'}}
  hardened: {on_reaction_lua: {OnDamageTaken: 'rx:modify("amount", -2)'}}
  shielded: {on_reaction_lua: {OnDamageTaken: 'if rx:consume_resource("mana", 5) then rx:modify("amount", -3) end'}}
  watchful: {on_reaction_lua: {BeforeCastCommit: if ev.tags.curse then rx:cancel() end}}
ability_defs:
  breath: {harmful: true, on_resolve: {op: deal_damage, area: enemies, amount: 10}}
item_defs: {scale: }
loot_table_defs: {hoard: [{item: scale, count: 3d1}]}
creature_defs:
  dragon: {abilities: [breath], loot_table: hoard}
  hero: {affects: [counting, grunting, mending, draining, hardened, shielded, watchful]}
"#;

fn raid(players: usize) -> Zone {
    let hero = |n| json!({"spawn": {"as": format!("hero{n}"), "creature": "hero", "player": true}});
    let dragon = json!({"spawn": {"as": "dragon", "creature": "dragon"}});
    zone(RAID, (0..players).map(hero).chain([dragon]).collect())
}

fn count(events: &[Event], name: &str) -> usize {
    names(events).into_iter().filter(|&told| told == name).count()
}

#[test]
fn one_breath_on_a_thousand_players_runs_six_handlers_of_each() {
    let mut zone = raid(1_000);
    send(&mut zone, json!([{"use": {"actor": "dragon", "ability": "breath"}}]));
    let events = drain(&mut zone);
    assert_eq!(["fault", "message"].map(|name| count(&events, name)), [0, 1_000]);
    for hero in zone.entities().filter(|one| one.name() != "dragon") {
        let pools: Vec<_> = hero.pools().map(|(_, pool)| pool.value).collect();
        assert_eq!(pools, [100 - (10 - 2 - 3) + 1, 100 - 5 - 1]);
        assert_eq!(hero.attribute("tally"), Some(1.0));
        assert!(hero.target().is_some());
    }
}

#[test]
fn the_death_of_a_boss_frees_and_rewards_thousands() {
    let mut zone = raid(3_000);
    let strike = |n| {
        let actor = format!("hero{n}");
        let amount = if n == 2_999 { 1_000_000 } else { 1 };
        [
            json!({"attack": {"actor": actor, "target": "dragon"}}),
            json!({"damage": {"actor": actor, "target": "dragon", "amount": amount}}),
        ]
    };
    send(
        &mut zone,
        json!([{"write": {"actor": "dragon", "attributes": {"max_hp": 9_000}, "pools": {"hp": 9_000}}}]),
    );
    send(&mut zone, (0..3_000).flat_map(strike).collect::<Value>());
    let events = drain(&mut zone);
    assert_eq!(["fault", "died", "fight_ended"].map(|name| count(&events, name)), [0, 1, 3_001]);
    send(&mut zone, json!([{"loot": {"actor": "hero999", "corpse": "dragon"}}]));
    let scales: Vec<_> = zone.entity("hero999").unwrap().items().map(|held| held.count).collect();
    assert_eq!(scales, [3]);
}

/// Resolves ops in a pack with more definitions, and gives the `tally` and the faults.
fn resolved(ops: &str, more: &str) -> (f64, usize) {
    let pack = format!(
        "pack: work
attribute_defs: {{max_hp: 1000000, tally: 0}}
pool_defs: {{hp: {{max_attr: max_hp, vital: true}}}}
ability_defs: {{work: {{on_resolve: [{ops}]}}}}
creature_defs: {{imp: }}
---
{more}"
    );
    let mut zone = zone(&pack, json!([{"spawn": {"as": "imp", "creature": "imp"}}]));
    zone.subscribe(EventMask::FAULT);
    send(&mut zone, json!([{"resolve": {"actor": "imp", "ability": "work"}}]));
    (zone.entity("imp").unwrap().attribute("tally").unwrap(), drain(&mut zone).len())
}

fn counted(times: u32, op: &str) -> String {
    format!(
        "{{op: repeat, times: {times}, ops: [{op}, {{op: modify_attribute, attr: tally, amount: 1}}]}}"
    )
}

#[test]
fn the_allowance_holds_100_000_blows_or_256_long_scripts() {
    let blows = counted(1, "{op: repeat, times: 100000, ops: {op: deal_damage, amount: 1d4}}");
    assert_eq!(resolved(&blows, "{}"), (1.0, 0));
    let script = "{op: lua, code: 'for i = 1, 10000 do end'}";
    assert_eq!(resolved(&counted(256, script), "{}"), (256.0, 0));
}

#[test]
fn an_op_pays_for_each_long_list_that_it_goes_through() {
    let each = |entry: &str| {
        (0..1_000).map(|n| entry.replace('#', &n.to_string())).collect::<Vec<_>>().join(", ")
    };
    let many = |op| counted(30_000, op);
    let tagged = many("{op: check, check: {dice: $check.has_tag(t0)}}");
    for (ops, more) in [
        (
            each("{op: read, value: 1, as: v#}") + ", " + &many("{op: if, when: $v999}"),
            "{}".to_owned(),
        ),
        (
            "{op: call, ability: a}".to_owned(),
            format!("ability_defs: {{a: {{tags: [{}], on_resolve: {tagged}}}}}", each("t#")),
        ),
        (
            "{op: apply_affect, affect: ward}, ".to_owned()
                + &many("{op: apply_affect, affect: a999}"),
            format!(
                "affect_defs: {{ward: {{grants_immunity: [{}]}}, {}}}",
                each("a#"),
                each("a#: {}")
            ),
        ),
        (
            each("{op: set_cooldown, ability: a#, duration: 9}")
                + ", "
                + &many("{op: set_cooldown, ability: a0, duration: 9}"),
            format!("ability_defs: {{{}}}", each("a#: {}")),
        ),
        (
            counted(300, "{op: modify_attribute, attr: max_hp, amount: 1}"),
            format!("pool_defs: {{{}}}", each("p#: {max_attr: max_hp}")),
        ),
    ] {
        assert_eq!(resolved(&ops, &more).1, 1, "{ops:.60}");
    }
}
