//! All that a monster can do, and what each use is worth.

use serde_json::{Value, json};

use super::attack::{Attack, Manner};
use super::deed::title;
use super::predicate::{count, formula};
use super::rule::{Appeal, HELD, Whom};
use crate::section::Section;
use crate::shape::one_or_list;
use crate::srd5e::Monster;
use crate::srd5e::entry::bare_name;
use crate::srd5e::spells::Spell;
use crate::srd5e::usage::Usage;

/// The chance that a monster's most accurate attack is taken to have.
const HITS: f64 = 0.65;
/// A shot counts for less, since a foe is usually near enough to spoil it.
const SHOT: f64 = 0.8;

pub struct Move {
    pub name: String,
    /// The entry that it is an option of.
    pub family: String,
    pub making: Making,
    pub usage: Usage,
    pub at: Whom,
    pub crowd: Option<Crowd>,
    /// What the rules ask of its target, and of its user.
    pub needs: Vec<String>,
    pub reach: Option<String>,
    pub requires: Vec<String>,
    pub harm: f64,
    /// That the target is not immune to that.
    pub hurts: Option<String>,
    pub appeal: Appeal,
    pub accuracy: f64,
}

pub enum Making {
    /// It has no ability until one is needed.
    Attack {
        index: usize,
        manner: Manner,
        ranged: bool,
        ability: Option<String>,
        uses: Option<u32>,
    },
    Deed {
        ability: String,
        uses: Option<u32>,
    },
    Spell {
        ops: Vec<Value>,
        level: u32,
    },
}

pub struct Crowd {
    pub within: Option<String>,
    pub hurts_friends: bool,
}

/// A use of a move, in the circumstances that make it worth this much against one target.
#[derive(Clone, PartialEq)]
pub struct Play {
    pub of: usize,
    pub worth: f64,
    /// What must hold of the target, and of the user.
    pub at: Vec<String>,
    pub when: Vec<String>,
}

#[derive(Default)]
pub struct Repertoire {
    pub moves: Vec<Move>,
    /// The plain damage of a turn, which potency is measured in.
    pub turn: f64,
}

impl Play {
    pub fn is_always_open(&self) -> bool {
        self.at.is_empty() && self.when.is_empty()
    }

    pub fn terms(&self) -> Vec<String> {
        [self.when.clone(), self.at.clone()].concat()
    }
}

impl Move {
    pub fn is_attack(&self) -> bool {
        matches!(self.making, Making::Attack { .. })
    }

    pub fn is_spell(&self) -> bool {
        matches!(self.making, Making::Spell { .. })
    }

    fn plain(name: &str, making: Making, harm: f64) -> Self {
        Self {
            name: name.to_owned(),
            family: name.to_owned(),
            making,
            usage: Usage::AtWill,
            at: Whom::Enemy,
            crowd: None,
            needs: Vec::new(),
            reach: None,
            requires: Vec::new(),
            harm,
            hurts: None,
            appeal: Appeal::default(),
            accuracy: 1.0,
        }
    }
}

impl Repertoire {
    pub fn of_attacks(attacks: &[Attack]) -> Self {
        let bonus = |attack: &Attack| attack.body["hit_bonus"].as_f64().unwrap_or(0.0);
        let best = attacks.iter().map(bonus).fold(f64::MIN, f64::max);
        let as_move = |(index, attack): (usize, &Attack)| {
            let Attack { manner, ranged, .. } = *attack;
            let making = Making::Attack { index, manner, ranged, ability: None, uses: None };
            let chance = (HITS - 0.05 * (best - bonus(attack))).max(0.05);
            Move {
                usage: attack.usage,
                needs: attack.needs.clone(),
                reach: attack.body["reach"]
                    .as_u64()
                    .map(|it| format!("$target.distance($actor) <= {it}")),
                appeal: attack.appeal.clone(),
                accuracy: if ranged { chance * SHOT } else { chance },
                ..Move::plain(&attack.name, making, attack.mean)
            }
        };
        Self { moves: attacks.iter().enumerate().map(as_move).collect(), turn: 0.0 }
    }

    pub fn add_spells(&mut self, spells: &[Spell]) {
        for Spell { name, level, ops, when, worth } in spells {
            let making = Making::Spell { ops: ops.clone(), level: *level };
            let requires =
                when.iter().map(|when| format!("({})", when.replace("$actor.", ""))).collect();
            self.moves.push(Move { requires, ..Move::plain(name, making, *worth) });
        }
    }

    /// The actions that a text means by such as "its claws", "stinger" or "the breath".
    pub fn named(&self, words: &str, is_thrown: bool) -> Vec<usize> {
        let singular = |name: &str| bare_name(name).trim_end_matches(['s', '.']).to_owned();
        let words = words.strip_prefix("its ").or(words.strip_prefix("the ")).unwrap_or(words);
        let wanted = singular(words);
        let ends_so = |name: &str| singular(name).ends_with(&format!(" {wanted}"));
        let tests: [&dyn Fn(&Move) -> bool; 3] =
            [&|it| singular(&it.name) == wanted, &|it| singular(&it.family) == wanted, &|it| {
                ends_so(&it.name)
            }];
        let found = tests
            .iter()
            .map(|test| self.those(|it| !it.is_spell() && test(it)))
            .find(|all| !all.is_empty());
        let (thrown, held): (Vec<_>, Vec<_>) = found.into_iter().flatten().partition(|it| {
            matches!(self.moves[*it].making, Making::Attack { manner: Manner::Thrown, .. })
        });
        if is_thrown && !thrown.is_empty() { thrown } else { held }
    }

    pub fn those(&self, test: impl Fn(&Move) -> bool) -> Vec<usize> {
        (0..self.moves.len()).filter(|index| test(&self.moves[*index])).collect()
    }

    /// The attacks that are always at hand: in melee, at range, or with `None` either.
    pub fn attacks(&self, at_range: Option<bool>) -> Vec<usize> {
        self.those(|it| match it.making {
            Making::Attack { ranged, manner, .. } if it.usage == Usage::AtWill => {
                at_range.map_or(manner != Manner::Thrown, |wanted| wanted == ranged)
            }
            Making::Attack { .. } | Making::Deed { .. } | Making::Spell { .. } => false,
        })
    }

    /// The ways to use a move, best first.
    pub fn plays(&self, of: usize) -> Vec<Play> {
        let it = &self.moves[of];
        let mut extra = it.appeal.harm + it.appeal.potency * self.turn;
        if it.appeal.holds && it.harm == 0.0 {
            // A grapple is worth most of what it opens the way to.
            let opened = self.moves.iter().filter(|other| {
                other.needs.iter().any(|need| need.contains(HELD) && !need.starts_with("not"))
            });
            extra += 0.6 * opened.map(|other| other.harm + other.appeal.harm).fold(0.0, f64::max);
        }
        let plain = Play {
            of,
            worth: it.accuracy * it.harm,
            at: it.needs.iter().chain(&it.hurts).cloned().collect(),
            when: it.requires.clone(),
        };
        let mut full = Play { worth: plain.worth + it.accuracy * extra, ..plain.clone() };
        if !it.is_attack() && it.harm > 0.0 && !it.appeal.swallows {
            // Its damage is reason enough, whoever the rest is wasted on.
            return vec![full];
        }
        full.at.extend(it.appeal.at.iter().cloned());
        full.when.extend(it.appeal.when.iter().cloned());
        match it.is_attack() {
            true if extra == 0.0 => vec![plain],
            true if full.terms() != plain.terms() => vec![full, plain],
            _ => vec![full],
        }
    }

    /// The plays of some moves, best first, down to the first that is always open. One on an area
    /// is left out unless enough enemies could make it better than that.
    pub fn choices(&self, moves: &[usize]) -> Vec<Play> {
        let is_area = |play: &Play| self.moves[play.of].crowd.is_some();
        let mut plays: Vec<_> = moves.iter().flat_map(|it| self.plays(*it)).collect();
        let is_sure = |play: &&Play| play.is_always_open() && !is_area(play);
        let floor = plays.iter().filter(is_sure).map(|play| play.worth).fold(0.0, f64::max);
        // A spell takes an attack's place only if it is far better.
        let has_attack = moves.iter().any(|it| self.moves[*it].is_attack());
        for play in &mut plays {
            if has_attack && self.moves[play.of].is_spell() && play.worth < 2.0 * floor {
                play.worth = 0.0;
            }
        }
        let mut plays: Vec<_> =
            plays.into_iter().filter_map(|play| self.against_a_crowd(play, floor)).collect();
        plays.sort_by(|a, b| b.worth.total_cmp(&a.worth));
        plays.truncate(
            plays.iter().position(Play::is_always_open).map_or(plays.len(), |last| last + 1),
        );
        // A move that is made anyway needs no test of whether it is at its best.
        while let [.., better, last] = plays.as_slice()
            && better.of == last.of
        {
            plays.remove(plays.len() - 2);
        }
        plays
    }

    /// Has a play on an area wait for enough enemies, net of friends, to be worth more than `floor`.
    pub fn against_a_crowd(&self, mut play: Play, floor: f64) -> Option<Play> {
        const LARGEST_CROWD: f64 = 6.0;
        let Some(crowd) = &self.moves[play.of].crowd else { return Some(play) };
        let needed = if floor > 0.0 { (floor / play.worth).floor() + 1.0 } else { 1.0 };
        if needed > LARGEST_CROWD {
            return None;
        }
        let tests: Vec<_> =
            crowd.within.iter().cloned().chain(std::mem::take(&mut play.at)).collect();
        let mut caught = count("enemies", &tests);
        if crowd.hurts_friends {
            let others: Vec<_> =
                ["not $target.is($actor)".to_owned()].into_iter().chain(tests).collect();
            caught += &format!(" - {}", count("allies", &others));
        }
        play.when.push(format!("{caught} >= {needed}"));
        if needed > 1.0 {
            // Such plays keep their order among themselves.
            play.worth = floor + play.worth / 1000.0;
        }
        Some(play)
    }
}

impl Monster<'_> {
    /// The ability that makes a move, defined and granted if it is not yet.
    pub(super) fn ability_of(&mut self, it: &mut Move) -> Option<String> {
        match &mut it.making {
            Making::Attack { index, ranged, ability: ability @ None, uses, .. } => {
                let rationing = self.ration(&it.name, it.usage, false);
                it.requires.extend(rationing.requires);
                let spend = rationing
                    .affect
                    .iter()
                    .map(|it| json!({"op": "apply_affect", "target": "self", "affect": it}));
                let attack = &self.attacks[*index];
                let what = if attack.manner == Manner::Plain {
                    bare_name(&it.name)
                } else {
                    it.name.clone()
                };
                let body = json!({
                    "name": if attack.manner == Manner::Plain { title(&it.name) } else { &it.name },
                    "target": "enemy",
                    "range": attack.body["reach"],
                    "kind": if *ranged { "ranged" } else { "melee" },
                    "tags": ["action"],
                    "uses": rationing.uses,
                    "requires": formula(&[it.requires.clone(), it.needs.clone()].concat()),
                    "on_resolve": one_or_list(spend.chain([self.attack_op(*index)]).collect()),
                });
                let name = self.define_own(Section::Ability, &what, |_| body);
                self.grant(&name);
                *uses = rationing.uses;
                Some(ability.insert(name).clone())
            }
            Making::Attack { ability, .. } => ability.clone(),
            Making::Deed { ability, .. } => Some(ability.clone()),
            Making::Spell { .. } => None,
        }
    }

    /// The ops that make a move as a part of another, and what must hold besides its play's terms.
    pub(super) fn invoke(&mut self, it: &mut Move) -> (Vec<Value>, Option<String>) {
        let ability = self.ability_of(it).unwrap_or_default();
        let call = json!({"op": "call", "ability": ability});
        match &it.making {
            Making::Spell { ops, .. } => (ops.clone(), None),
            Making::Attack { uses: None, .. } | Making::Deed { uses: None, .. } => {
                (vec![call], None)
            }
            Making::Attack { .. } | Making::Deed { .. } => {
                let left = format!("uses({ability})");
                let spend = json!({"op": "set_uses", "target": "self", "ability": ability, "amount": format!("{left} - 1")});
                (vec![spend, call], Some(format!("{left} > 0")))
            }
        }
    }
}
