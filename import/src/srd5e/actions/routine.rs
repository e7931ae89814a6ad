//! One way of making a Multiattack, as a combat profile or as ops.

use serde_json::{Value, json};

use super::deed::title;
use super::predicate::{all, at_an_enemy, guarded};
use super::repertoire::{Making, Play, Repertoire};
use super::rule::Rule;
use crate::shape::{one_or_list, without_blanks};
use crate::srd5e::Monster;
use crate::srd5e::dice::Dice;
use crate::srd5e::entry::bare_name;

#[derive(Clone)]
pub struct Routine {
    pub slots: Vec<Slot>,
    /// What befalls one who is hit by both of two attacks, and the move that follows.
    pub if_both_hit: Option<(Rule, usize)>,
}

/// One attack of a routine, or what may be done in its place.
#[derive(Clone, Default, PartialEq)]
pub struct Slot {
    pub options: Vec<usize>,
    /// For a count that is not a plain number.
    pub times: Option<Dice>,
    pub follows_a_hit: bool,
    pub is_at_another: bool,
}

impl Slot {
    pub fn of(options: Vec<usize>) -> Self {
        Self { options, ..Self::default() }
    }

    fn has_attack(&self, repertoire: &Repertoire) -> bool {
        self.options.iter().any(|it| repertoire.moves[*it].is_attack())
    }

    fn scaled(&self, worth: f64) -> f64 {
        worth * self.times.as_ref().map_or(1.0, |times| times.mean)
    }

    /// The plain damage that it can count on.
    fn floor(&self, repertoire: &Repertoire) -> f64 {
        let attacks =
            || self.options.iter().map(|it| &repertoire.moves[*it]).filter(|it| it.is_attack());
        let has_sure = attacks().any(|it| it.needs.is_empty());
        let open = attacks().filter(|it| it.needs.is_empty() || !has_sure);
        self.scaled(open.map(|it| it.harm * it.accuracy).fold(0.0, f64::max))
    }
}

impl Routine {
    pub fn floor(&self, repertoire: &Repertoire) -> f64 {
        self.slots.iter().map(|slot| slot.floor(repertoire)).sum()
    }

    /// What it is worth when all goes its way.
    pub fn peak(&self, repertoire: &Repertoire) -> f64 {
        let best =
            |slot: &Slot| Some(slot.scaled(repertoire.choices(&slot.options).first()?.worth));
        self.slots.iter().filter_map(best).sum()
    }

    /// The routines that there are if `new` may replace `count` of the attacks `old`, or any number of any.
    pub fn swapped(
        &self,
        old: Option<&[usize]>,
        count: Option<u32>,
        new: &[usize],
        repertoire: &Repertoire,
    ) -> Vec<Self> {
        let is_old = |slot: &Slot| {
            old.map_or(slot.has_attack(repertoire), |old| {
                slot.options.iter().any(|it| old.contains(it))
            })
        };
        let places: Vec<_> = (0..self.slots.len()).filter(|at| is_old(&self.slots[*at])).collect();
        let widened = |places: &[usize]| {
            let mut routine = self.clone();
            places.iter().for_each(|at| routine.slots[*at].options.extend(new));
            routine
        };
        match count.map(|count| count as usize) {
            _ if places.len() < count.unwrap_or(1) as usize => vec![self.clone()],
            None => vec![widened(&places)],
            Some(1) => {
                let is_last_of_kind =
                    |at: &&usize| !self.slots[**at + 1..].contains(&self.slots[**at]);
                places.iter().filter(is_last_of_kind).map(|at| widened(&[*at])).collect()
            }
            Some(count) => {
                let mut fewer = self.clone();
                places[..count].iter().rev().for_each(|at| _ = fewer.slots.remove(*at));
                fewer.slots.push(Slot::of(new.to_vec()));
                vec![self.clone(), fewer]
            }
        }
    }

    /// Whether it has room for just the attacks of one from the data.
    pub fn allows(&self, listed: &Self, repertoire: &Repertoire) -> bool {
        let mut wanted: Vec<_> = listed.slots.iter().collect();
        let mut slots: Vec<_> = self.slots.iter().collect();
        slots.sort_by_key(|slot| slot.options.len());
        let same_move = |a: &usize, b: &usize| {
            bare_name(&repertoire.moves[*a].name) == bare_name(&repertoire.moves[*b].name)
        };
        for slot in slots {
            let fits = |it: &&Slot| {
                it.times == slot.times
                    && it.options.iter().any(|a| slot.options.iter().any(|b| same_move(a, b)))
            };
            match wanted.iter().position(fits) {
                Some(at) => _ = wanted.remove(at),
                None if slot.has_attack(repertoire) => return false,
                None => {}
            }
        }
        !wanted.iter().any(|slot| slot.has_attack(repertoire))
    }

    /// Such as `2 longsword + 1 bite or claw`.
    pub fn describe(&self, repertoire: &Repertoire) -> String {
        let run = |run: &[Slot]| {
            let mut names: Vec<_> =
                run[0].options.iter().map(|it| bare_name(&repertoire.moves[*it].name)).collect();
            names.dedup();
            let count =
                run[0].times.as_ref().map_or(run.len().to_string(), |times| times.text.clone());
            format!("{count} {}", names.join(" or "))
        };
        self.runs()
            .filter(|run| run[0].has_attack(repertoire))
            .map(run)
            .collect::<Vec<_>>()
            .join(" + ")
    }

    fn runs(&self) -> impl Iterator<Item = &[Slot]> {
        self.slots.chunk_by(|a, b| a == b && a.times.is_none())
    }
}

fn count_of(run: &[Slot]) -> Value {
    run[0].times.as_ref().map_or(run.len().into(), Dice::to_json)
}

impl Monster<'_> {
    /// The attacks of a routine that never varies, each with its count.
    pub(super) fn fixed_attacks(
        &self,
        routine: &Routine,
        repertoire: &Repertoire,
    ) -> Option<Vec<(usize, Value)>> {
        let mut attacks = Vec::<(usize, Value)>::new();
        for run in routine.runs() {
            let [play] = &*repertoire.choices(&run[0].options) else { return None };
            let Making::Attack { index, .. } = repertoire.moves[play.of].making else {
                return None;
            };
            let is_plain = !run[0].follows_a_hit
                && !run[0].is_at_another
                && self.attacks[index].sure_of.is_none();
            (is_plain && play.is_always_open() && routine.if_both_hit.is_none()).then_some(())?;
            match (attacks.last_mut(), count_of(run)) {
                (Some((last, so_far)), more)
                    if *last == index && so_far.is_u64() && more.is_u64() =>
                {
                    *so_far = (so_far.as_u64()? + more.as_u64()?).into();
                }
                (_, count) => attacks.push((index, count)),
            }
        }
        Some(attacks)
    }

    pub(super) fn routine_ops(
        &mut self,
        routine: &Routine,
        repertoire: &mut Repertoire,
    ) -> Vec<Value> {
        if let (Some((rule, sequel)), [first, second]) =
            (&routine.if_both_hit, routine.slots.as_slice())
        {
            let [first, second] =
                [first, second].map(|slot| one_or_list(self.slot_ops(slot, repertoire)));
            let mut then = self.write_rule("Multiattack", rule, false, false).ops;
            then.extend(self.slot_ops(&Slot::of(vec![*sequel]), repertoire));
            let again = json!({"op": "either", "if": second, "then": then});
            return vec![json!({"op": "either", "if": first, "then": again, "else": second})];
        }
        let mut ops = Vec::new();
        for run in routine.runs() {
            let (once, times) = (self.slot_ops(&run[0], repertoire), count_of(run));
            let all = match times == 1 || once.is_empty() {
                true => once,
                false => vec![json!({"op": "repeat", "times": times, "ops": one_or_list(once)})],
            };
            match ops.last_mut().filter(|_| run[0].follows_a_hit) {
                Some(before) => {
                    *before =
                        json!({"op": "either", "if": Value::take(before), "then": one_or_list(all)})
                }
                None => ops.extend(all),
            }
        }
        ops
    }

    /// Tries each choice on the target, and if none will do, the last on another enemy.
    fn slot_ops(&mut self, slot: &Slot, repertoire: &mut Repertoire) -> Vec<Value> {
        let mut ops = Vec::new();
        for mut play in repertoire.choices(&slot.options).into_iter().rev() {
            let made = self.play_ops(&mut play, repertoire);
            if ops.is_empty() && slot.is_at_another {
                play.at.push("not $actor.is_targeting($target)".into());
                return guarded(&play.when, vec![at_an_enemy(&play.at, made)]);
            }
            if ops.is_empty() && !play.at.is_empty() {
                ops = guarded(&play.when, vec![at_an_enemy(&play.at, made.clone())]);
            }
            if !play.is_always_open() {
                let (then, otherwise) = (one_or_list(made), one_or_list(ops));
                ops = vec![without_blanks(
                    json!({"op": "if", "when": all(&play.terms()), "then": then, "else": otherwise}),
                )];
            } else {
                ops = made;
            }
        }
        ops
    }

    fn play_ops(&mut self, play: &mut Play, repertoire: &mut Repertoire) -> Vec<Value> {
        let it = &mut repertoire.moves[play.of];
        let (mut ops, has_uses) = self.invoke(it);
        play.when.extend(has_uses);
        if !it.is_attack() {
            // Nothing else tells of an ability that is called.
            let text = format!("$n uses {}.", title(&it.name).replace('$', "$$"));
            ops.insert(0, json!({"op": "act", "text": text}));
        }
        ops
    }
}
