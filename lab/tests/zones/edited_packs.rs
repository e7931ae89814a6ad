//! What a load keeps, changes and reports when the pack is not the one that made the save.

use fracas_runtime::{EventMask, Zone};
use serde_json::{Value, json};

use crate::support::{as_version_1, assert_same_save, changes, drain, program, send, zone};

const PACK: &str = r#"
pack: realm
rules: {pulse: 1s, pvp: consent}
attribute_defs: {might: 0, luck: 0, cap: 5, max_hp: 50}
pool_defs:
  hp: {max_attr: max_hp, vital: true}
affect_defs:
  stun: {turns: 2, prevents: [act]}
  rage: {stacking: stack, max_stacks: 5, modifiers: [{attr: luck, value: 1}]}
  mood: {modifiers: [{attr: might, value: 1d1000000}, {attr: might, value: 7}]}
  venom: {tick_every: 5s, on_tick: {op: deal_damage, amount: 1}}
  glow: {modifiers: [{attr: luck, value: 1d999999}]}
  wary: {on_event_lua: {OnDamageTaken: 'state.seen = 1'}}
ability_defs:
  shout: {cooldown: 30s, shared_cooldowns: {voice: 10s}, on_resolve: {op: emit, name: loud}}
  zap: {cast_time: 2s, costs: [{charges: 1}], on_resolve: {op: emit, name: zapped}}
item_defs:
  arrow: {slot: quiver}
  belt: {slot: waist, durability: 9, equip_affects: [glow]}
  ring: {slot: hand, modifiers: [{attr: might, value: 1d1000}]}
  wand: {charges: 6, abilities: [zap]}
creature_defs:
  hero: {affects: [wary], abilities: [shout]}
"#;

fn edited(edits: &[(&str, &str)]) -> String {
    edits.iter().fold(PACK.to_owned(), |source, (from, to)| {
        assert!(source.contains(from), "{from}");
        source.replace(from, to)
    })
}

fn after(source: &str, commands: Value) -> Zone {
    let player = |name| json!({"spawn": {"as": name, "creature": "hero", "player": true}});
    let mut zone = zone(source, json!([player("ann"), player("bob")]));
    send(&mut zone, commands);
    drain(&mut zone);
    zone
}

/// Ann in a new zone under an edited pack, and what is missing there.
fn moved(from: &Zone, edits: &[(&str, &str)]) -> (Zone, Vec<String>) {
    let mut zone = Zone::new(&program(&edited(edits)), 2);
    let (_, missing) = zone.load_character(&from.save_character("ann").unwrap()).unwrap();
    (zone, missing.iter().map(|missing| format!("{}.{}", missing.section, missing.name)).collect())
}

fn affect(name: &str) -> Value {
    json!({"affect": {"target": "ann", "affect": name}})
}

fn item(command: &str, item: &str) -> Value {
    json!({command: {"actor": "ann", "item": item}})
}

fn give(item: &str, count: u32) -> Value {
    json!({"give": {"actor": "ann", "item": item, "count": count}})
}

fn attribute(zone: &Zone, name: &str) -> f64 {
    zone.entity("ann").unwrap().attribute(name).unwrap()
}

fn affects(zone: &Zone) -> Vec<String> {
    zone.entity("ann").unwrap().affects().map(|on| on.affect.to_string()).collect()
}

fn count(zone: &Zone, item: &str) -> u64 {
    let items = zone.entity("ann").unwrap().items();
    items.filter(|held| held.item == item).map(|held| held.count).sum()
}

#[test]
fn an_affect_with_turns_stays_behind_with_the_fight() {
    let home = after(PACK, json!([affect("stun"), affect("rage")]));
    let (away, _) = moved(&home, &[]);
    assert_eq!((affects(&away), changes(&away).len()), (vec!["wary".into(), "rage".into()], 0));
    assert_eq!(affects(&home), ["wary", "stun", "rage"]);

    let (away, _) = moved(&home, &[("rage: {", "rage: {turns: 3, ")]);
    assert_eq!(changes(&away), ["ann's rage: borne went from 1 to 0"]);

    let old = as_version_1(&home.save_character("ann").unwrap(), |sheet| {
        sheet["entries"]["affects"][1]["turns"] = json!(2);
    });
    let mut away = Zone::new(home.program(), 0);
    away.load_character(&old).unwrap();
    assert_eq!(changes(&away), ["ann's rage: borne went from 1 to 0"]);
    assert_eq!(affects(&away), ["wary"]);
}

#[test]
fn an_inert_stun_does_not_come_back_once_the_fight_is_over() {
    let mut zone = after(PACK, json!([affect("stun")]));
    zone.reload(&program(&edited(&[("stun", "daze")]))).unwrap();
    zone.reload(&program(PACK)).unwrap();
    assert_eq!(changes(&zone), ["ann's stun: borne went from 1 to 0"]);
}

#[test]
fn no_count_is_cut_when_items_become_instances() {
    let durable = [("arrow: {", "arrow: {durability: 3, ")];
    for arrows in [3, 25_000, 4_000_000_000] {
        let home = after(PACK, json!([give("arrow", arrows), item("equip", "arrow")]));
        let (mut away, _) = moved(&home, &durable);
        assert_eq!(changes(&away), ["ann's arrow: durability went from none to 3"]);
        assert_eq!(count(&away, "arrow"), u64::from(arrows));
        let snapshot = away.snapshot();
        away.restore(&snapshot).unwrap();
        assert_same_save(&snapshot, &away.snapshot());
        let (back, _) = moved(&away, &[]);
        let items: Vec<_> =
            back.entity("ann").unwrap().items().map(|it| (it.count, it.worn)).collect();
        assert_eq!(items, [(arrows.into(), true)]);
    }
}

#[test]
fn one_of_a_pile_is_worn_or_spent_alone() {
    let home = after(PACK, json!([give("arrow", 10_005)]));
    let zap = json!({"use": {"actor": "ann", "ability": "zap"}});
    for (edit, commands) in [
        ("{slot: quiver, durability: 3}", json!([item("equip", "arrow")])),
        ("{charges: 3, abilities: [zap]}", json!([zap, {"advance": 2}])),
    ] {
        let (mut away, _) = moved(&home, &[("{slot: quiver}", edit)]);
        send(&mut away, json!([{"take": {"actor": "ann", "item": "arrow", "count": 10_000}}]));
        send(&mut away, commands);
        let items = away.entity("ann").unwrap().items();
        let items: Vec<_> = items.map(|it| (it.count, it.worn || it.charges == Some(2))).collect();
        assert_eq!(items, [(1, true), (4, false)]);
    }
}

#[test]
fn a_corpse_keeps_its_count_too() {
    let source = edited(&[("hero: {", "hero: {inventory: {arrow: 25000}, ")]);
    let mut zone = after(
        &source,
        json!([{"spawn": {"as": "orc", "creature": "hero"}}, {"damage": {"target": "orc", "amount": 99}}]),
    );
    zone.reload(&program(&edited(&[("arrow: {", "arrow: {charges: 3, ")]))).unwrap();
    send(&mut zone, json!([{"loot": {"actor": "ann", "corpse": "orc"}}]));
    assert_eq!(count(&zone, "arrow"), 50_000);
}

#[test]
fn the_present_name_wins_and_the_former_is_kept() {
    let both = [
        ("luck: 0,", "luck: 0, wit: 0, vim: 0,"),
        ("  hp: {", "  aura: {absorb: true}\n  ward: {absorb: true}\n  hp: {"),
        (
            "  stun:",
            "  calm: {}\n  zen: {}\n  alert: {on_event_lua: {OnDamageTaken: 'state.seen = 2'}}\n  stun:",
        ),
        (
            "  zap: {cast",
            "  yell: {cooldown: 90s, on_resolve: {op: emit, name: loud}}\n  zap: {cast",
        ),
        ("  ring:", "  gem: {}\n  jewel: {}\n  ring:"),
        ("[shout]", "[shout, yell]"),
    ];
    let merged = [
        ("luck: 0,", "luck: 0, vim: {base: 0, renamed_from: [wit]},"),
        ("  hp: {", "  aura: {absorb: true, renamed_from: [ward]}\n  hp: {"),
        ("  stun:", "  calm: {renamed_from: [zen]}\n  stun:"),
        ("wary: {", "wary: {renamed_from: [alert], "),
        ("shout: {", "shout: {renamed_from: [yell], "),
        ("  ring:", "  jewel: {renamed_from: [gem]}\n  ring:"),
    ];
    let home = after(
        &edited(&both),
        json!([
            {"write": {"actor": "ann", "attributes": {"wit": 1, "vim": 2}}},
            affect("alert"), {"damage": {"target": "ann", "amount": 1}},
            {"remove_affect": {"target": "ann", "affect": "alert"}},
            {"write": {"actor": "ann", "pools": {"ward": 3, "aura": 4}}},
            affect("zen"), affect("calm"), give("gem", 5), give("jewel", 6),
            {"use": {"actor": "ann", "ability": "shout"}},
            {"use": {"actor": "ann", "ability": "yell"}},
        ]),
    );
    let (mut away, missing) = moved(&home, &merged);
    let former =
        "attribute_defs.wit pool_defs.ward item_defs.gem ability_defs.yell affect_defs.zen";
    assert_eq!(missing.join(" "), format!("{former} affect_defs.alert"));
    let ann = away.entity("ann").unwrap();
    assert_eq!(
        (ann.attribute("vim"), ann.pool("aura").unwrap().value, ann.cooldown("shout")),
        (Some(2.0), 4, Some(30))
    );
    assert_eq!((count(&away, "jewel"), affects(&away)), (6, vec!["wary".into(), "calm".into()]));
    let (back, missing) = moved(&away, &both);
    assert!(missing.is_empty());
    assert_same_save(&back.save_character("ann").unwrap(), &home.save_character("ann").unwrap());

    send(&mut away, json!([{"advance": "30s"}]));
    away.restore(&away.snapshot()).unwrap();
    assert_eq!(away.entity("ann").unwrap().cooldown("shout"), Some(0));
}

#[test]
fn a_roll_keeps_its_value_wherever_it_is_in_the_list() {
    let home = after(PACK, json!([affect("mood")]));
    let roll = attribute(&home, "might") - 7.0;
    let (rolled, seven) = ("{attr: might, value: 1d1000000}", "{attr: might, value: 7}");
    let old = as_version_1(&home.save_character("ann").unwrap(), |sheet| {
        sheet["entries"]["affects"][1]["modifiers"] = json!([["might", roll], ["might", 7.0]]);
    });
    for (list, rest) in [
        (format!("{seven}, {rolled}"), 7.0),
        (format!("{{attr: luck, value: 1}}, {rolled}, {seven}"), 7.0),
        (format!("{{attr: might, value: 2}}, {rolled}, {seven}"), 9.0),
        (format!("{rolled}, {{attr: might, value: 3}}"), 3.0),
        (rolled.to_owned(), 0.0),
    ] {
        let (mut away, _) = moved(&home, &[(&format!("{rolled}, {seven}"), &list)]);
        assert_eq!((attribute(&away, "might"), changes(&away).len()), (roll + rest, 0), "{list}");
        send(&mut away, json!([{"despawn": {"actor": "ann"}}]));
        away.load_character(&old).unwrap();
        assert_eq!(attribute(&away, "might"), roll + rest, "version 1: {list}");
    }

    let (away, _) = moved(&home, &[(rolled, &format!("{{attr: might, value: cap}}, {rolled}"))]);
    assert_eq!(attribute(&away, "might"), roll + 12.0);
    assert_eq!(changes(&away), ["ann's mood: modifiers.might went from none to 5"]);
    let (back, _) = moved(&away, &[]);
    assert_eq!(attribute(&back, "might"), roll + 7.0);
    assert_eq!(changes(&back), ["ann's mood: modifiers.might went from 5 to none"]);
}

#[test]
fn the_rolls_of_gear_last_through_a_new_slot_a_new_name_and_an_absence() {
    let gear = ["ring", "belt"].map(|name| [give(name, 1), item("equip", name)]);
    let home = after(PACK, json!(gear.concat()));
    let rolls = |zone: &Zone, might| (attribute(zone, might), attribute(zone, "luck"));
    let edits = [
        ("waist", "hip"),
        ("might: 0", "power: {base: 0, renamed_from: [might]}"),
        ("attr: might", "attr: power"),
        ("hand, modifiers: [", "hand, modifiers: [{attr: cap, value: 1}, "),
    ];
    assert_eq!(rolls(&moved(&home, &edits).0, "power"), rolls(&home, "might"));
    let (lacking, _) = moved(&home, &[("belt", "sash")]);
    assert_eq!(rolls(&moved(&lacking, &[]).0, "might"), rolls(&home, "might"));
}

#[test]
fn a_players_poison_is_still_gated_after_a_logout() {
    let consent = |name, pvp| json!({"set": {"actor": name, "pvp": pvp}});
    let poison = json!({"affect": {"actor": "bob", "target": "ann", "affect": "venom"}});
    let home = after(PACK, json!([consent("ann", true), consent("bob", true), poison]));
    let safe = json!({"set_room": {"room": "start", "safe": true}});
    for (commands, health) in
        [(json!([]), 48), (json!([safe]), 50), (json!([consent("ann", false)]), 50)]
    {
        let (lacking, _) = moved(&moved(&home, &[]).0, &[("venom", "toxin")]);
        let (mut away, _) = moved(&lacking, &[]);
        let snapshot = away.snapshot();
        away.restore(&snapshot).unwrap();
        assert_same_save(&snapshot, &away.snapshot());
        send(&mut away, commands);
        send(&mut away, json!([{"advance": "10s"}]));
        assert_eq!(away.entity("ann").unwrap().pool("hp").unwrap().value, health);
        assert_eq!(away.entities().count(), 1);
        send(&mut away, json!([{"spawn": {"as": "bob", "creature": "hero", "player": true}}]));
    }
}

#[test]
fn new_limits_take_hold_and_are_reported() {
    let home =
        after(PACK, json!([affect("rage"), affect("rage"), affect("rage"), affect("venom")]));
    for (edit, stacks) in [
        (("max_stacks: 5", "max_stacks: 2"), 2.0),
        (("max_stacks: 5", "max_stacks: cap - 3"), 2.0),
        (("stacking: stack, max_stacks: 5, ", ""), 1.0),
    ] {
        let (away, _) = moved(&home, &[edit]);
        assert_eq!(attribute(&away, "luck"), stacks);
        assert_eq!(changes(&away), [format!("ann's rage: stacks went from 3 to {stacks}")]);
    }

    let (mut away, _) =
        moved(&home, &[("rage: {", "rage: {duration: 4s, "), ("every: 5s", "every: 2s")]);
    assert_eq!(
        changes(&away),
        [
            "ann's rage: remaining went from none to 4",
            "ann's venom: tick_every went from 5 to 2",
            "ann's venom: next_tick went from 5 to 2"
        ]
    );
    send(&mut away, json!([{"advance": "4s"}]));
    assert_eq!(affects(&away), ["wary", "venom"]);
    assert_eq!(away.entity("ann").unwrap().pool("hp").unwrap().value, 48);
}

#[test]
fn a_max_stacks_that_has_only_fallen_in_play_takes_nothing() {
    let source = edited(&[("max_stacks: 5", "max_stacks: cap")]);
    let lower = json!({"write": {"actor": "ann", "attributes": {"cap": 1}}});
    let mut zone = after(&source, json!([affect("rage"), affect("rage"), lower]));
    zone.restore(&zone.snapshot()).unwrap();
    assert_eq!(attribute(&zone, "luck"), 2.0);
}

#[test]
fn whatever_has_no_place_or_is_lowered_is_reported() {
    let home = after(
        PACK,
        json!([
            give("belt", 1), give("ring", 1), give("wand", 1), item("equip", "belt"), item("equip", "ring"),
            {"use": {"actor": "ann", "ability": "shout"}}, {"damage": {"target": "ann", "amount": 5}},
        ]),
    );
    let roll = attribute(&home, "might");
    for (edit, lacks, changed) in [
        (("voice", "throat"), "shared_cooldowns.voice", ""),
        (("durability: 9", "durability: 4"), "", "ann's belt: durability went from 9 to 4"),
        (("charges: 6", "charges: 2"), "", "ann's wand: charges went from 6 to 2"),
        (("slot: hand", "slot: waist"), "", "ann's ring: worn went from 1 to 0"),
        (("1d1000}", "3}"), "", &format!("ann's ring: modifiers.might went from {roll} to none")),
        (("affects: [wary], ", ""), "", "ann's wary: borne went from 1 to 0"),
        (
            ("wary", "alert"),
            "affect_defs.wary",
            "ann's wary: borne went from 1 to 0; ann's alert: borne went from 0 to 1",
        ),
        (
            ("max_hp: 50", "max_hp: 40"),
            "",
            "ann's hp: value went from 45 to 40; ann's hp: max went from 50 to 40",
        ),
    ] {
        let (away, missing) = moved(&home, &[edit]);
        assert_eq!((&*missing.join(" "), &*changes(&away).join("; ")), (lacks, changed));
    }
}

#[test]
fn an_action_goes_on_when_its_item_becomes_one_of_a_count() {
    let free = ("costs: [{charges: 1}], ", "");
    let mut zone = after(
        &edited(&[free, ("wand: {", "wand: {slot: hold, ")]),
        json!([give("wand", 2), item("equip", "wand"), {"use": {"actor": "ann", "ability": "zap"}}]),
    );
    zone.reload(&program(&edited(&[free, ("charges: 6", "slot: hold")]))).unwrap();
    assert!(zone.entity("ann").unwrap().action_state().kind().is_some());
    assert_eq!(count(&zone, "wand"), 2);
}

#[test]
fn a_reload_tells_each_pool_that_it_changes() {
    let mut zone = after(PACK, json!([{"despawn": {"actor": "bob"}}]));
    let reload = |zone: &mut Zone, edits: &[(&str, &str)]| -> Vec<String> {
        zone.reload(&program(&edited(edits))).unwrap();
        let keys = ["event", "target", "pool", "from", "to", "max"];
        let line = |event| keys.map(|key| json!(event)[key].to_string()).join(" ").replace('"', "");
        drain(zone).iter().map(line).collect()
    };
    let lower = ("max_hp: 50", "max_hp: 40");
    assert_eq!(reload(&mut zone, &[lower]), ["pool_changed ann hp 50 40 40"]);
    assert_eq!((reload(&mut zone, &[lower]).len(), changes(&zone).len()), (0, 0));
    assert_eq!(reload(&mut zone, &[]), ["pool_changed ann hp 40 50 50"]);
    let others = ("  hp: {", "  mana: {max_attr: cap}\n  life: {renamed_from: [hp], ");
    assert_eq!(reload(&mut zone, &[others]), ["pool_changed ann mana 0 5 5"]);
    zone.subscribe(EventMask::NONE);
    assert!(reload(&mut zone, &[others, lower]).is_empty());
}
