//! What an action's text says, read clause by clause.
//!
//! A sentence counts only if all of it is understood. The tables of clauses are in the files
//! beside this one, and `write` turns the result into ops and affects.

mod affects;
mod aim;
mod conditions;
mod harmless;
mod holds;
mod injuries;
mod powers;
mod saves;
mod worth;
mod write;

use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Value, json};

use crate::pattern;
use crate::srd5e::prose::{Found, Prose, compile, phrase};
use crate::srd5e::saves::{Damage, Save};
pub use harmless::why_harmless;
pub use worth::Appeal;
pub use write::Effect;

/// A pattern, and what it adds to the rule. `None` means that it makes no sense where it stands.
type Clause = (&'static str, Reading);
type Reading = fn(&mut Rule, &Found) -> Option<()>;

/// Stands in a `Lasting`'s ops for the name that its affect will have.
const ITSELF: &str = "<self>";
pub const HELD: &str = "$target.has_affect(d20_held, $actor)";
const MOST_SENTENCES: usize = 60;
const LONGEST_SENTENCE: usize = 1000;

/// In every predicate here, each name has `$target` or `$actor` before it.
#[derive(Clone, Default)]
pub struct Rule {
    /// The tag of the attack whose hit this rides on.
    pub hit: Option<String>,
    pub aim: Aim,
    pub steps: Vec<Step>,
    lastings: Vec<Lasting>,
    /// What must hold of the user.
    pub requires: Vec<String>,
    /// What should.
    advice: Vec<String>,
    pub magical: bool,
    /// The attack that it opens with. The steps follow a hit.
    pub attack: Option<String>,
    /// How many times the steps are run.
    pub times: Option<u32>,
    /// The steps befall whoever starts a turn in the area, for this long.
    pub lingers: Option<String>,
    /// The options of its action come one after another.
    pub in_order: bool,
    pub once_a_round: bool,
    /// The attack may grapple at this DC, and deal no damage.
    pub grapples_instead: Option<u32>,
    pub triple_critical: bool,
    immunity: Option<Immunity>,
    /// The attack's damage drops nobody for good: whether only its poison's does that.
    fells: Option<bool>,
    approximations: Vec<&'static str>,
    pub harmless: Vec<&'static str>,
    scope: Scope,
}

#[derive(Clone, Default)]
pub struct Aim {
    pub at: Whom,
    /// Squares to the target, or to the point.
    pub range: Option<u32>,
    /// Squares that an area covers.
    pub size: Option<u32>,
    pub spares_friends: bool,
    pub round_a_point: bool,
    /// What must hold of a target.
    pub limits: Vec<String>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Whom {
    #[default]
    Enemy,
    Area,
    Itself,
    Friend,
}

/// What a save, or nothing, stands in the way of.
#[derive(Clone, Default)]
pub struct Step {
    gates: Vec<String>,
    pub save: Option<Save>,
    /// A second score that the target may save with.
    or_score: Option<&'static str>,
    against: Vec<String>,
    pub damage: Vec<Damage>,
    outcomes: Vec<Outcome>,
    /// It reads how much damage the hit did.
    reads_blow: bool,
}

#[derive(Clone)]
struct Outcome {
    gates: Vec<String>,
    does: Does,
}

#[derive(Clone)]
enum Does {
    /// With its potency: see `Appeal`.
    Op(Value, f64),
    Apply(usize),
    /// Calls the first of these creatures that the file has.
    Summon {
        creatures: Vec<String>,
        count: String,
        after: Option<String>,
    },
}

/// An affect in the making.
#[derive(Clone, Default)]
struct Lasting {
    name: String,
    condition: Option<String>,
    /// The template of `d20` that ends it, and the arguments.
    ending: Option<(&'static str, Value)>,
    /// It ends with that one.
    leader: Option<usize>,
    keys: Value,
    /// What goes under `add`.
    lists: Value,
    /// Ops on the bearer, as each turn of the source begins.
    at_source_turn: Vec<Value>,
    /// How many may bear it from one source.
    capacity: Option<u32>,
    /// Each hit on a bearer applies it again, with no save.
    deepens: bool,
    /// The attack cannot miss a bearer.
    is_sure_target: bool,
    bonus_attack: Option<String>,
    /// Mean damage each round.
    harm: f64,
    potency: f64,
}

#[derive(Clone, Copy)]
struct Immunity {
    /// It also begins when the effect ends.
    afterwards: bool,
    to_every_source: bool,
}

/// What the sentence so far has set up.
#[derive(Clone, Default)]
struct Scope {
    gates: Vec<String>,
    /// Outcomes go to the last step.
    in_step: bool,
    /// A save has been named, and not yet what failing it does.
    awaits_failure: bool,
    /// The affect that is being described.
    within: Option<usize>,
}

fn clauses() -> &'static [(Regex, Reading)] {
    static CLAUSES: LazyLock<Vec<(Regex, Reading)>> = LazyLock::new(|| {
        const JOINTS: &[Clause] = &[("and|also|in addition|instead|<who>", |_, _| Some(()))];
        let tables = [
            aim::CLAUSES,
            saves::CLAUSES,
            conditions::CLAUSES,
            holds::CLAUSES,
            injuries::CLAUSES,
            powers::CLAUSES,
            harmless::CLAUSES,
            JOINTS,
        ];
        let ready = |(pattern, reading): Clause| (compile(pattern, "^", "(?:$|[ ,;:])"), reading);
        tables.concat().into_iter().map(ready).collect()
    });
    &CLAUSES
}

impl Rule {
    pub fn on_hit(tag: &str) -> Self {
        Self { hit: Some(tag.to_owned()), ..Self::default() }
    }

    /// Takes out of the text each sentence that it understands.
    pub fn read(&mut self, text: &mut Prose) {
        if text.sentences.len() > MOST_SENTENCES {
            return;
        }
        let mut is_in_doubt = false;
        text.sentences.retain(|sentence| {
            let mut rule = self.clone();
            let is_read = rule.read_sentence(&sentence.plain).is_some();
            // What follows a condition that was not understood may hang on it.
            if is_read && !(is_in_doubt && rule.extent() > self.extent()) {
                *self = rule;
                return false;
            }
            let terms = phrase!("if|when|whenever|while|unless|provided|only|must|saving throw");
            is_in_doubt |= Found::of(&sentence.plain).find(terms).is_some();
            true
        });
    }

    fn extent(&self) -> usize {
        self.steps.iter().map(|step| 1 + step.damage.len() + step.outcomes.len()).sum()
    }

    /// The longest clause wins, and of equals the first.
    pub fn read_sentence(&mut self, sentence: &str) -> Option<()> {
        let gaps = [' ', ',', ';', ':'];
        let sentence = neuter(Some(sentence).filter(|text| text.len() <= LONGEST_SENTENCE)?);
        let mut rest = sentence.trim_start_matches(gaps);
        self.scope = Scope::default();
        self.magical |= Found::of(rest).find(phrase!("magically|this magic|a magical")).is_some();
        while !rest.is_empty() {
            let matching = clauses().iter().rev().filter(|(pattern, _)| pattern.is_match(rest));
            let (found, reading) = matching
                .filter_map(|(pattern, reading)| Some((Found::search(rest, pattern)?, reading)))
                .max_by_key(|(found, _)| found.text.len())?;
            reading(self, &found)?;
            rest = rest[found.text.len()..].trim_start_matches(gaps);
        }
        (self.scope.gates.is_empty() || self.scope.in_step).then_some(())
    }

    pub fn does_nothing(&self) -> bool {
        self.attack.is_none()
            && self.steps.iter().all(|step| step.damage.is_empty() && step.outcomes.is_empty())
    }

    /// The save and the damage, if it does nothing but deal one kind, halved by that save.
    pub fn only_halved_damage(&self) -> Option<(Save, &Damage)> {
        let is_plain = self.requires.is_empty() && !self.magical && self.immunity.is_none();
        match self.steps.as_slice() {
            [Step { save: Some(save), or_score: None, damage, gates, outcomes, .. }]
                if is_plain
                    && save.halves
                    && damage.len() == 1
                    && gates.is_empty()
                    && outcomes.is_empty() =>
            {
                Some((*save, &damage[0]))
            }
            _ => None,
        }
    }

    pub fn open_step(&mut self, save: Option<Save>) -> &mut Step {
        let gates = std::mem::take(&mut self.scope.gates);
        self.scope.in_step = save.is_none();
        self.scope.awaits_failure = save.is_some();
        self.steps.push(Step { gates, save, ..Step::default() });
        self.steps.last_mut().expect("one was just added")
    }

    /// The step that an outcome belongs to.
    fn step(&mut self) -> Option<&mut Step> {
        match self.scope {
            Scope { in_step: true, .. } => self.steps.last_mut(),
            Scope { awaits_failure: true, .. } => None,
            _ => Some(self.open_step(None)),
        }
    }

    /// What follows is the result of failing the last save.
    fn on_failure(&mut self) -> Option<()> {
        self.steps.last()?.save?;
        self.scope.in_step = true;
        Some(())
    }

    fn last_save(&self) -> Option<Save> {
        self.steps.iter().rev().find_map(|step| step.save)
    }

    fn add(&mut self, does: Does) -> Option<()> {
        self.step()?;
        let gates = self.scope.gates.clone();
        self.steps.last_mut()?.outcomes.push(Outcome { gates, does });
        Some(())
    }

    fn add_op(&mut self, op: Value, potency: f64) -> Option<()> {
        self.add(Does::Op(op, potency))
    }

    /// Starts an affect, which the rest of the sentence describes.
    fn apply(&mut self, name: &str, potency: f64) -> Option<&mut Lasting> {
        self.add(Does::Apply(self.lastings.len()))?;
        self.scope.within = Some(self.lastings.len());
        self.lastings.push(Lasting { name: name.to_owned(), potency, ..Lasting::default() });
        self.lastings.last_mut()
    }

    /// The affect that the sentence is about, else the last that follows no other.
    fn subject(&self) -> Option<usize> {
        self.scope.within.or_else(|| self.lastings.iter().rposition(|it| it.leader.is_none()))
    }

    fn lasting(&mut self) -> Option<&mut Lasting> {
        let index = self.subject()?;
        self.lastings.get_mut(index)
    }

    /// The same, but a save's failure, or the first thing that an action does, starts a new one.
    fn lasting_or(&mut self, name: &str, potency: f64) -> Option<&mut Lasting> {
        if self.scope.within.is_none() && (self.scope.in_step || self.lastings.is_empty()) {
            return self.apply(name, potency);
        }
        self.lasting()
    }

    fn approximate(&mut self, how: &'static str) -> Option<()> {
        self.approximations.push(how);
        Some(())
    }
}

impl Lasting {
    /// An affect has one way of ending besides its duration.
    fn ends_by(&mut self, template: &'static str, arguments: Value) -> Option<()> {
        self.ending.replace((template, arguments)).is_none().then_some(())
    }

    fn template(&self) -> &str {
        self.ending.as_ref().map_or("", |(template, _)| template)
    }

    fn set(&mut self, key: &str, value: impl Into<Value>) -> Option<()> {
        self.keys[key] = value.into();
        Some(())
    }

    fn push(&mut self, path: &[&str], entry: Value) -> Option<()> {
        let list = path.iter().fold(&mut self.lists, |map, key| &mut map[key]);
        match list.as_array_mut() {
            Some(list) if list.contains(&entry) => {}
            Some(list) => list.push(entry),
            None => *list = json!([entry]),
        }
        Some(())
    }

    /// Advantage or disadvantage on the bearer's own rolls.
    fn sways(&mut self, key: &str, when: &str) -> Option<()> {
        let ops = json!({"op": "adjust", key: 1});
        let reaction = json!({"by": "self", "passive": true, "when": when, "ops": ops});
        self.push(&["on_reaction", "BeforeRoll"], reaction)
    }
}

/// The op by which an affect ends itself.
fn end() -> Value {
    removal(ITSELF)
}

fn apply(affect: &str) -> Value {
    json!({"op": "apply_affect", "affect": affect})
}

fn removal(affect: &str) -> Value {
    json!({"op": "remove_affect", "affect": affect, "own": true})
}

/// "She" and "he" are "it".
pub fn neuter(sentence: &str) -> String {
    let pronouns = pattern!(r"(?-u:\b)(?:(her$|she|he|him)|(herself|himself)|her|his)(?-u:\b)");
    let neutral = |found: &regex::Captures| match (found.get(1), found.get(2)) {
        (Some(_), _) => "it",
        (_, Some(_)) => "itself",
        _ => "its",
    };
    pronouns.replace_all(sentence, neutral).into_owned()
}
