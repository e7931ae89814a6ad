//! Aims and quiet blows against the general rules, in melees made up of whatever might outdate them.

use fracas_runtime::command::{Attack, Spawn};
use fracas_runtime::{Command, EventMask, Time, Zone};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::support::{drain, program};

const RULES: &str = "
pack: melee
rules: {default_profile: melee, round: 4}
attribute_defs:
  {might: 2, bite: might + 1, aim: 2, guard: 9, dodge: 10, attacks: 1, crit_mult: 2, crit_dice: 1, soak_cut: 0,
   crit_strikes: 1, max_hp: 60, max_nerve: 20, invulnerability: 0}
pool_defs: {hp: {max_attr: max_hp, vital: true, primary: true}, nerve: {max_attr: max_nerve}, ward: {absorb: true}}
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
creature_defs:
  imp: {attributes: {max_hp: 9}, weapon: {dice: 1d4, type: cut}}
";

const AFFECTS: [&str; 10] = [
    "weak", "armoured", "shrunk", "frail", "stunned", "hasty", "stubborn", "burning", "spiny",
    "greedy",
];
const OPS: [&str; 14] = [
    "op: deal_damage, amount: 1d4, type: cold, fixed: true",
    "op: deal_damage, amount: 3, type: dread, fixed: true",
    "op: set_resource, resource: ward, amount: 1d6",
    "op: modify_attribute, attr: dodge, amount: 7",
    "op: modify_attribute, attr: might, amount: 0.5",
    "op: modify_attribute, attr: aim, amount: 0.5",
    "op: set_attribute, attr: invulnerability, amount: 1d6 - 1",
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
             on_event: {{{handler}}}, affects: [{innate}]}}\n"
        )
    }
}

#[test]
fn a_zone_that_tells_less_plays_the_same_melee() {
    let seeds: u64 = std::env::var("FRACAS_SEEDS").map_or(60, |seeds| seeds.parse().unwrap());
    let mut author = Author(TestRng::from_seed(RngAlgorithm::ChaCha, &[1; 32]));
    let cast = ["ann", "bo", "cy", "di"];
    for seed in 0..seeds {
        let creatures = cast.map(|name| author.creature(name)).concat();
        let program = program(&format!("{RULES}{creatures}"));
        let masks = [EventMask::ALL, EventMask::ALL - EventMask::CHECK, EventMask::NONE];
        let mut zones = masks.map(|mask| {
            let mut zone = Zone::new(&program, seed);
            zone.subscribe(mask);
            zone
        });
        let spawns = cast.iter().zip(["a", "b", "a", "b"]);
        let spawns = spawns.map(|(name, team)| Spawn::new(*name, *name).team(team).into());
        let attacks = [("ann", "bo"), ("cy", "bo"), ("di", "ann")];
        let attacks = attacks.map(|(actor, target)| Attack::new(actor, target).into());
        let time = std::iter::repeat_n(Command::Advance(Time::Pulses(10.0)), 10);
        for command in spawns.chain(attacks).chain(time) {
            let [general, aimed, quiet] = zones.each_mut().map(|zone| {
                let result = zone.send(&command);
                let mut events = drain(zone);
                events.retain(|event| event.kind.name() != "check");
                (result, events, zone.snapshot())
            });
            assert!(general == aimed, "seed {seed}, by aims:\n{creatures}");
            assert!((general.0, general.2) == (quiet.0, quiet.2), "seed {seed}:\n{creatures}");
        }
    }
}
