//! Slow turns: the input chooses loops, areas, handlers, reactions and costly ops to put inside each other.

#![no_main]

use std::time::{Duration, Instant};

use fracas_compiler::Options;
use fracas_fuzz::{compile_source, load};
use fracas_runtime::command::{Attack, Spawn};
use fracas_runtime::{Command, Time, Zone};
use libfuzzer_sys::{Corpus, fuzz_target};

/// The second that a turn may take, with room for the fuzzer's instrumentation.
const PATIENCE: Duration = Duration::from_secs(8);

const EVENTS: [&str; 8] = [
    "OnHit",
    "OnDamageTaken",
    "OnHealed",
    "OnApplyAffect",
    "OnAffectExpire",
    "OnKill",
    "OnDeath",
    "OnCheck",
];
/// Each checkpoint, with an op that it heeds.
const CHECKPOINTS: [(&str, &str); 6] = [
    ("BeforeRoll", "adjust, total: 1"),
    ("AfterRoll", "reroll"),
    ("BeforeDamage", "add_damage, amount: 1000d6"),
    ("OnDamageTaken", "redirect"),
    ("AfterDamage", "fail"),
    ("AfterDeath", "fail"),
];
const TERMS: [&str; 8] = [
    "x",
    "1000d6",
    "1000d2!kh9",
    "(1000d9)d9",
    "count(wand)",
    "has_tag(t)",
    "threat($target)",
    "1 / x",
];
const SCRIPTS: [&str; 5] = [
    "for i = 1, 90000 do end",
    "print(string.rep(\"x\", 900))",
    "error(\"no\")",
    "for i = 1, 5000 do self:damage{amount = 1} end",
    "state.text = string.rep(\"x\", 60000)",
];

struct Choices<'a>(std::slice::Iter<'a, u8>);

impl Choices<'_> {
    fn below(&mut self, bound: usize) -> usize {
        self.0.next().map_or(0, |&byte| usize::from(byte) % bound)
    }

    fn pick(&mut self, among: &[&'static str]) -> &'static str {
        among[self.below(among.len())]
    }

    fn size(&mut self, most_digits: usize) -> usize {
        10usize.pow(self.below(most_digits) as u32)
    }

    fn formula(&mut self, depth: u32) -> String {
        match self.below(3) {
            1 if depth > 0 => format!("count_of(everyone, {})", self.formula(depth - 1)),
            2 => vec![self.pick(&TERMS); self.size(4)].join(" + "),
            _ => self.pick(&TERMS).into(),
        }
    }

    fn op(&mut self, depth: u32) -> String {
        let aim = match self.below(4) {
            1 => "area: everyone, ".into(),
            2 => format!("area: everyone, where: '{}', ", self.formula(3)),
            _ => String::new(),
        };
        let inner = depth.saturating_sub(1);
        let keys = match self.below(if depth > 0 { 14 } else { 10 }) {
            0 => format!(
                "op: deal_damage, amount: 1, plus: [{}]",
                "{amount: 1}, ".repeat(self.below(33))
            ),
            1 => format!("op: heal, amount: '{}'", self.formula(3)),
            2 => format!("op: lua, code: '{}'", self.pick(&SCRIPTS)),
            3 => format!("op: act, text: {}", "$n ".repeat(self.size(5))),
            4 => "op: apply_affect, affect: hex".into(),
            5 => "op: dispel".into(),
            6 => "op: summon, creature: hoarder".into(),
            7 => "op: kill".into(),
            8 => "op: modify_attribute, attr: max_hp, amount: 1".into(),
            9 => format!("op: check, check: {{dice: '{}'}}", self.formula(2)),
            10 => format!("op: attack, on_hit: {}", self.op(inner)),
            11 => format!("op: combined, ops: [{}, {}]", self.op(inner), self.op(inner)),
            _ => format!("op: repeat, times: {}, ops: {}", self.size(10), self.op(inner)),
        };
        format!("{{{aim}{keys}}}")
    }

    /// An entry of `on_reaction`, which may be an empty list.
    fn reactions(&mut self) -> String {
        let (checkpoint, change) = CHECKPOINTS[self.below(CHECKPOINTS.len())];
        let (by, op) = (self.pick(&["self", "enemy", "anyone"]), self.op(1));
        let reaction = format!("{{by: {by}, ops: [{{op: {change}}}, {op}]}}, ");
        format!("{checkpoint}: [{}]", reaction.repeat(self.size(3) - 1))
    }

    fn pack(&mut self) -> String {
        let (turn, dice) = (self.op(5), self.formula(2));
        let (event, handler, applied, expired) =
            (self.pick(&EVENTS), self.op(2), self.op(2), self.op(2));
        let reactions = self.reactions();
        format!(
            "pack: turn
rules: {{turns: manual, default_profile: keen}}
attribute_defs: {{max_hp: 1000000, x: 0, attacks: 50, crit_dice: 50, crit_strikes: 50}}
pool_defs: {{hp: {{max_attr: max_hp, vital: true, on_event: {{{event}: {handler}}}, on_reaction: {{{reactions}}}}}}}
combat_profile_defs: {{keen: {{to_hit: {{dice: 1, bands: [{{label: crit}}]}}}}}}
affect_defs: {{hex: {{stack_scope: source, tags: [t], on_apply: {applied}, on_expire: {expired}}}}}
item_defs: {{wand: {{charges: 1}}}}
creature_defs:
  dummy:
  hoarder: {{inventory: {{wand: 10000}}}}
  hog: {{extends: hoarder, name: {}, weapon: {{dice: '{dice}'}}, on_event: {{OnTurn: {turn}}}}}",
            "n".repeat(self.size(5)),
        )
    }
}

fn test(input: &[u8]) {
    let source = Choices(input.iter()).pack();
    let Some(program) = load(&compile_source(source.as_str(), Options::default())) else { return };
    let mut zone = Zone::new(&program, 1);
    let dummies = (0..100).map(|number| Spawn::new(format!("d{number}"), "dummy").into());
    let fight = [Attack::new("hog", "d0").into(), Command::NextTurn, Command::Auto];
    let hog = [Spawn::new("hog", "hog").team("hogs").into()];
    for command in
        hog.into_iter().chain(dummies).chain(fight).chain([Command::Advance(Time::Pulses(1.0))])
    {
        let start = Instant::now();
        // A handler may have killed the hog or ended the fight.
        let _ = zone.send(&command);
        assert!(start.elapsed() < PATIENCE, "a turn was slow, at {command:?} in\n{source:.2000}");
        zone.drain_events().for_each(drop);
    }
}

fuzz_target!(|input: &[u8]| -> Corpus { fracas_fuzz::judge("turn", input, test) });
