//! Aims and quiet blows against the general rules, in melees made up of whatever might outdate them.

use fracas_ir::AffectId;
use fracas_runtime::command::{Attack, Spawn};
use fracas_runtime::probe::{BlowKind, Probe, Scorekeeper};
use fracas_runtime::{Command, EventMask, Outcome, Time, Zone};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::json;

use crate::support::{drain, program};

const RULES: &str = "
pack: melee
rules: {default_profile: melee, round: 4, spawn_protection: 6, pvp: open}
attribute_defs:
  {might: 2, bite: might + 1, aim: 2, guard: 9, dodge: 10, attacks: 1, crit_mult: 2, crit_dice: 1, soak_cut: 0,
   crit_strikes: 1, max_hp: 60, max_nerve: 20}
pool_defs:
  {hp: {max_attr: max_hp, vital: true, primary: true, regen: 2}, nerve: {max_attr: max_nerve}, ward: {absorb: true}}
damage_type_defs: {cut: {resist: {all: 0.9}}, cold: {}, dread: {target_resource: nerve}}
combat_profile_defs:
  melee:
    to_hit:
      {dice: 1d20, bonus: aim, vs: $target.guard, bands: [{margin_min: 9, label: crit}, {margin_min: 0, label: hit}, {label: miss}]}
    avoidance: [{dice: 1d100, bands: [{max: dodge, label: dodge}, {label: fail}]}]
    damage_bonus: bite
affect_defs:
  weak: {duration: 9, stacking: stack, modifiers: [{attr: might, value: -1}]}
  armoured: {duration: 6, modifiers: [{attr: soak_cut, value: 3}, {attr: guard, value: 2}]}
  shrunk: {turns: 2, modifiers: [{attr: max_hp, op: mul, value: 0.5}, {attr: max_nerve, value: -20}]}
  frail: {duration: 5, damage_taken_mult: {all: 1.5}}
  stunned: {duration: 5, prevents: [act]}
  hasty: {duration: 7, modifiers: [{attr: attacks, value: 1}]}
  stubborn: {duration: 12, suspends_death: true}
  burning: {duration: 8, tick_every: 3, on_tick: {op: deal_damage, amount: 1d3, type: cut}}
  spiny: {duration: 9, on_event: {OnDamageTaken: {op: deal_damage, target: other, amount: 1, fixed: true}}}
  greedy: {duration: 9, on_event: {OnHit: {op: heal, amount: 0.5}}}
  wary: {duration: 6, on_reaction_lua: {OnDamageTaken: 'rx:modify(\"amount\", -1)'}}
  nimble: {duration: 6, on_reaction_lua: {ToHit: 'rx:modify(\"ac\", 3)'}}
  proud: {duration: 6, on_event: {OnCheck: {op: heal, amount: 1}}}
item_defs:
  pike: {slot: wield, durability: 3, weapon: {dice: 1d10, type: cold, reach: 2}}
creature_defs:
  imp: {attributes: {max_hp: 9}, weapon: {dice: 1d4, type: cut}}
";

/// Merely defining `invulnerability`, or regenerating in a fight, turns quiet blows off for a whole
/// pack, so most packs have neither.
const VARIANTS: [&str; 6] = [
    "",
    "rules: {damage_rounding: up, min_damage: 1}",
    "rules: {damage_rounding: nearest}",
    "rules: {damage_rounding: down_each_step}",
    "attribute_defs: {invulnerability: might - 1}",
    "pool_defs: {breath: {max_attr: max_nerve, start: 0, regen: hp / 20, regen_in_combat: true}}",
];
const CAST: [&str; 4] = ["ann", "bo", "cy", "di"];
const AFFECTS: [&str; 13] = [
    "weak", "armoured", "shrunk", "frail", "stunned", "hasty", "stubborn", "burning", "spiny",
    "greedy", "wary", "nimble", "proud",
];
const OPS: [&str; 14] = [
    "op: deal_damage, amount: 1d4, type: cold, fixed: true",
    "op: deal_damage, amount: 3, type: dread, fixed: true",
    "op: set_resource, resource: ward, amount: 1d6",
    "op: modify_attribute, attr: dodge, amount: 7",
    "op: modify_attribute, attr: might, amount: 0.5",
    "op: modify_attribute, attr: aim, amount: 0.5",
    "op: wear_item, slot: wield, amount: 2",
    "op: set_attribute, attr: crit_dice, amount: 2",
    "op: modify_attribute, attr: crit_strikes, amount: 0.6",
    "op: modify_attribute, attr: crit_mult, amount: 0.5",
    "op: add_threat, amount: 15",
    "op: summon, creature: imp, duration: 9",
    "op: dispel",
    "op: disengage",
];
const EVENTS: [&str; 7] =
    ["OnEnterCombat", "OnTurn", "OnTurnEnd", "OnHit", "OnDamageTaken", "OnKill", "OnApplyAffect"];

struct Author(TestRng);

impl Author {
    fn pick<'a>(&mut self, among: &[&'a str]) -> &'a str {
        among[self.0.next_u32() as usize % among.len()]
    }

    /// One time in three, so that most fighters are plain enough for a shortcut.
    fn seldom(&mut self, write: impl FnOnce(&mut Self) -> String) -> String {
        if self.0.next_u32().is_multiple_of(3) { write(self) } else { String::new() }
    }

    fn op(&mut self, targets: &[&str]) -> String {
        let affect = format!("op: apply_affect, affect: {}", self.pick(&AFFECTS));
        let other = self.pick(&OPS);
        let (op, target) = (self.pick(&[&affect, other]), self.pick(targets));
        format!("{{op: chance, p: 40%, then: {{{op}, target: {target}}}}}")
    }

    fn creature(&mut self, name: &str) -> String {
        let dice = self.pick(&["1d8", "2d4 + 1", "1d6 - 4"]);
        let damage_type = self.pick(&["cut", "cut", "cold", "dread"]);
        let on_hit = self.seldom(|author| format!("on_hit: {}", author.op(&["target", "self"])));
        let handler = self.seldom(|author| {
            format!("{}: {}", author.pick(&EVENTS), author.op(&["other", "self"]))
        });
        let innate = self.seldom(|author| author.pick(&["spiny", "greedy", "armoured"]).into());
        format!(
            "  {name}: {{weapon: {{dice: {dice}, type: {damage_type}, {on_hit}}}, \
             on_event: {{{handler}}}, affects: [{innate}], inventory: {{pike: 1}}}}\n"
        )
    }

    /// What an engine may do in the middle of a fight. Some of it is refused.
    fn meddle(&mut self) -> Command {
        let (actor, target, affect) = (self.pick(&CAST), self.pick(&CAST), self.pick(&AFFECTS));
        let (room, bar) = (self.pick(&["start", "start", "yard"]), self.pick(&["attack", "move"]));
        let number = self.0.next_u32() % 4;
        let commands = [
            json!({"attack": {"actor": actor, "target": target}}),
            json!({"equip": {"actor": actor, "item": "pike"}}),
            json!({"unequip": {"actor": actor, "item": "pike"}}),
            json!({"move": {"actor": actor, "at": [number, 0]}}),
            json!({"teleport": {"actor": actor, "room": room}}),
            json!({"set_room": {"room": room, "safe": number == 0, "prevents": [bar]}}),
            json!({"set": {"actor": actor, "team": self.pick(&["a", "b"])}}),
            json!({"write": {"actor": actor, "attributes": {"guard": 7 + number}}}),
            json!({"write": {"actor": actor, "pools": {"hp": 20 * number}}}),
            json!({"affect": {"actor": actor, "target": target, "affect": affect}}),
            json!({"remove_affect": {"target": target, "affect": affect}}),
        ];
        let chosen = &commands[self.0.next_u32() as usize % commands.len()];
        serde_json::from_value(chosen.clone()).unwrap()
    }
}

/// All that the simulator would count.
#[derive(Default)]
struct Counted(Vec<String>);

impl Scorekeeper for Counted {
    fn swing(&mut self, seat: u32, outcome: Outcome) {
        self.0.push(format!("{seat} {outcome:?}"));
    }

    fn blow(&mut self, source: u32, target: u32, kind: BlowKind, lost: u64, pulse: u64) {
        self.0.push(format!("{source} {target} {kind:?} {lost} {pulse}"));
    }

    fn affect(&mut self, seat: u32, affect: AffectId, on: bool, pulse: u64) {
        self.0.push(format!("{seat} {affect:?} {on} {pulse}"));
    }
}

#[test]
fn a_zone_that_tells_less_plays_the_same_melee() {
    let seeds: u64 = std::env::var("FRACAS_SEEDS").map_or(60, |seeds| seeds.parse().unwrap());
    let mut author = Author(TestRng::from_seed(RngAlgorithm::ChaCha, &[1; 32]));
    for seed in 0..seeds {
        let creatures = CAST.map(|name| author.creature(name)).concat();
        let variant = author.pick(&VARIANTS);
        let program = program(&format!("{RULES}{creatures}---\n{variant}"));
        let masks = [EventMask::ALL, EventMask::ALL - EventMask::CHECK, EventMask::NONE];
        let mut zones = masks.map(|mask| {
            let mut zone = Zone::new(&program, seed);
            zone.subscribe(mask);
            zone.set_scorekeeper(Box::new(Counted::default()));
            zone
        });
        let spawns = CAST.iter().zip(["a", "b", "a", "b"]);
        let players = author.pick(&["", "", "ann", "bo", "ann bo"]);
        let spawns = spawns.map(|(name, team)| {
            Spawn::new(*name, *name).team(team).player(players.contains(name)).into()
        });
        let attacks = [("ann", "bo"), ("cy", "bo"), ("di", "ann")];
        let attacks = attacks.map(|(actor, target)| Attack::new(actor, target).into());
        let time = (0..16).flat_map(|_| [Command::Advance(Time::Pulses(6.0)), author.meddle()]);
        for command in spawns.chain(attacks).chain(time) {
            let [general, aimed, quiet] = zones.each_mut().map(|zone| {
                let result = zone.send(&command);
                let mut events = drain(zone);
                events.retain(|event| event.kind.name() != "check");
                let counted = std::mem::take(&mut zone.scorekeeper::<Counted>().unwrap().0);
                (events, (result, counted, zone.snapshot()))
            });
            assert!(general == aimed, "seed {seed}, by aims:\n{creatures}{variant}");
            assert!(general.1 == quiet.1, "seed {seed}:\n{creatures}{variant}");
        }
    }
}
