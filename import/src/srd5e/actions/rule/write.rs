//! Turns a rule into ops.

use serde_json::{Value, json};

use super::{Appeal, Does, Outcome, Rule, Step, Whom, apply};
use crate::section::Section;
use crate::shape::{one_or_list, without_blanks};
use crate::srd5e::Monster;
use crate::srd5e::actions::predicate::guarded;
use crate::srd5e::saves::{Damage, Save};

#[derive(Default)]
pub struct Effect {
    /// The damage rolls, which all targets share.
    pub rolls: Vec<Value>,
    /// For each target.
    pub ops: Vec<Value>,
    /// Damage to be expected of any target that is not immune to its `types`.
    pub harm: f64,
    pub types: Vec<String>,
    pub appeal: Appeal,
    /// Whom the attack cannot miss.
    pub sure_of: Option<String>,
}

/// A rule, with the names that its affects have been given.
pub(super) struct Writer<'r> {
    pub rule: &'r Rule,
    pub part: &'r str,
    pub names: Vec<String>,
    pub immunity: Option<String>,
}

impl Monster<'_> {
    /// `joins_blow` says that a hit has damage of its own, which a venom can be a part of.
    pub fn write_rule(
        &mut self,
        part: &str,
        rule: &Rule,
        joins_blow: bool,
        is_scarce: bool,
    ) -> Effect {
        let mut rule = rule.clone();
        for damage in rule.steps.iter_mut().flat_map(|step| &mut step.damage) {
            damage.kind = damage.kind.as_deref().map(|kind| self.damage_type(kind));
        }
        self.report_notes(part, &rule);
        let immunity = rule.immunity.map(|_| {
            let body = json!({"extends": "d20_proof", "with": {"against": part}});
            self.define_own(Section::Affect, &format!("{part} immunity"), |_| body)
        });
        let mut writer = Writer { rule: &rule, part, names: Vec::new(), immunity };
        writer.names =
            (0..rule.lastings.len()).map(|index| self.name_lasting(&writer, index)).collect();
        for index in (0..rule.lastings.len()).filter(|index| writer.shared_name(*index).is_none()) {
            let body = self.affect_of(&writer, index, is_scarce);
            self.draft.define(Section::Affect, &writer.names[index], body);
        }
        if let Some(only_poison) = rule.fells {
            let arguments = json!({"attack": rule.hit, "first": (!only_poison).then_some(0)});
            self.ride(&format!("{part} paralysis"), "d20_paralysing_poison", arguments);
        }
        let mut effect = Effect::default();
        effect.appeal.when.clone_from(&rule.advice);
        for step in &rule.steps {
            writer.appraise(step, &mut effect);
            self.write_step(&writer, step, joins_blow, &mut effect);
        }
        // What cannot be done every turn is the stronger, and an early option opens the way to the rest.
        if is_scarce && rule.hit.is_none() && rule.aim.at != Whom::Itself {
            effect.appeal.potency *= if rule.in_order { 3.0 } else { 1.6 };
        }
        effect
    }

    fn report_notes(&mut self, part: &str, rule: &Rule) {
        let first_of = |notes: &[&'static str]| -> Vec<&str> {
            let firsts = notes.iter().enumerate().filter(|(at, note)| !notes[..*at].contains(note));
            firsts.map(|(_, note)| *note).collect()
        };
        for how in first_of(&rule.approximations) {
            self.approximate(part, how);
        }
        for why in first_of(&rule.harmless) {
            self.pass_over(&format!("{part} (in part)"), why);
        }
    }

    /// Gives the monster an affect that rides on one of its attacks.
    fn ride(&mut self, what: &str, template: &str, arguments: Value) {
        let body = json!({"extends": template, "with": without_blanks(arguments)});
        let affect = self.define_own(Section::Affect, what, |_| body);
        self.give(&affect);
    }

    fn write_step(&mut self, writer: &Writer, step: &Step, joins_blow: bool, effect: &mut Effect) {
        let (part, attack) = (writer.part, &writer.rule.hit);
        let failed: Vec<_> =
            step.outcomes.iter().flat_map(|it| self.write_outcome(writer, it)).collect();
        let against = writer.against(step);
        let mut ops = match (step.save, step.damage.as_slice()) {
            (None, []) => failed,
            (None, damage) => [vec![Damage::blow(damage)], failed].concat(),
            (Some(save), [venom])
                if joins_blow && writer.gates(step).is_empty() && !step.reads_blow =>
            {
                let arguments = json!({
                    "attack": attack, "dc": save.dc, "dice": venom.dice.to_json(),
                    "type": venom.kind.as_ref().filter(|kind| *kind != "poison"),
                    "stat": Some(save.score).filter(|score| *score != "con"),
                    "share_on_save": (!save.halves).then_some(0), "on_fail": one_or_list(failed),
                });
                return self.ride(&format!("{part} venom"), "d20_venom", arguments);
            }
            (Some(save), damage) => {
                let names = (1..).map(|n| (n > 1).then(|| format!("value{n}")));
                let read = |(part, name): (&Damage, _)| {
                    without_blanks(json!({"op": "read", "value": part.dice.to_json(), "as": name}))
                };
                let rolls = damage.iter().zip(names).map(read);
                let mut ops = Vec::new();
                let is_shared = writer.rule.aim.at == Whom::Area && writer.rule.steps.len() == 1;
                if is_shared { &mut effect.rolls } else { &mut ops }.extend(rolls);
                let roll = |score| writer.save(Save { score, ..save }, step, &against, &failed);
                ops.push(step.or_score.map_or_else(|| roll(save.score), |other| {
                    let is_better = format!("$target.{}_save > $target.{other}_save", save.score);
                    json!({"op": "if", "when": is_better, "then": roll(save.score), "else": roll(other)})
                }));
                ops
            }
        };
        if let Some(wound) =
            writer.applied_by(step).find(|index| writer.rule.lastings[*index].deepens)
        {
            let name = &writer.names[wound];
            let when = format!("$target.has_affect({name})");
            ops = vec![
                json!({"op": "if", "when": when, "then": apply(name), "else": one_or_list(ops)}),
            ];
        }
        let ops = guarded(&writer.gates(step), ops);
        if step.reads_blow {
            let arguments = json!({"attack": attack, "ops": one_or_list(ops)});
            return self.ride(&format!("{part} drain"), "d20_after_hit", arguments);
        }
        effect.ops.extend(ops);
    }

    fn write_outcome(&mut self, writer: &Writer, outcome: &Outcome) -> Vec<Value> {
        let mut gates = outcome.gates.clone();
        let op = match &outcome.does {
            Does::Op(op, _) => op.clone(),
            Does::Apply(index) => {
                let leader = writer.rule.lastings[*index].leader.map(|it| &writer.names[it]);
                gates.extend(leader.map(|name| format!("$target.has_affect({name}, $actor)")));
                gates.extend(writer.has_room(*index));
                apply(&writer.names[*index])
            }
            Does::Summon { creatures, count, after } => {
                let Some(creature) = creatures.iter().find_map(|name| self.library.monster(name))
                else {
                    self.leave_out(writer.part, "the creatures that it calls are not in the file");
                    return Vec::new();
                };
                let arrive = json!({"op": "repeat", "times": count, "ops": {"op": "summon", "creature": creature}});
                after.as_ref().map_or(arrive.clone(), |after| {
                    let body = json!({"name": "awaiting help", "harmful": false, "dispellable": false, "duration": after, "on_expire": arrive});
                    apply(&self.define_own(Section::Affect, writer.part, |_| body))
                })
            }
        };
        guarded(&gates, vec![op])
    }
}

impl Writer<'_> {
    pub(super) fn followers(&self, leader: usize) -> impl Iterator<Item = usize> {
        (0..self.rule.lastings.len())
            .filter(move |it| self.rule.lastings[*it].leader == Some(leader))
    }

    pub(super) fn applied_by<'s>(&self, step: &'s Step) -> impl Iterator<Item = usize> + use<'s> {
        step.outcomes.iter().filter_map(|outcome| match outcome.does {
            Does::Apply(index) => Some(index),
            Does::Op(..) | Does::Summon { .. } => None,
        })
    }

    /// A follower that only some of its leader's bearers get.
    pub(super) fn is_applied_apart(&self, follower: usize) -> bool {
        self.rule.steps.iter().any(|step| self.applied_by(step).any(|index| index == follower))
    }

    pub(super) fn has_room(&self, index: usize) -> Option<String> {
        let most = self.rule.lastings[index].capacity?;
        Some(format!("count_of(enemies, has_affect({}, $actor)) < {most}", self.names[index]))
    }

    pub(super) fn gates(&self, step: &Step) -> Vec<String> {
        let source =
            if self.rule.immunity.is_some_and(|it| it.to_every_source) { "" } else { ", $actor" };
        let is_open = |name| format!("not $target.has_affect({name}{source})");
        step.gates.iter().cloned().chain(self.immunity.as_ref().map(is_open)).collect()
    }

    /// What a save is tagged with, for those who are steady against it.
    fn against(&self, step: &Step) -> Vec<String> {
        let lastings =
            self.applied_by(step).flat_map(|it| [it].into_iter().chain(self.followers(it)));
        let mut tags = step.against.clone();
        for condition in lastings.filter_map(|index| self.rule.lastings[index].condition.clone()) {
            let cause = match condition.as_str() {
                "poisoned" => Some("poison"),
                "unconscious" if tags.is_empty() => Some("sleep"),
                _ => None,
            };
            tags.extend([condition].into_iter().chain(cause.map(str::to_owned)));
        }
        // An ability that is magical has the tag itself.
        tags.extend((self.rule.magical && self.rule.hit.is_some()).then(|| "magic".to_owned()));
        tags.sort();
        tags.dedup();
        tags
    }

    /// The op for a save whose damage has been rolled.
    fn save(&self, save: Save, step: &Step, against: &[String], failed: &[Value]) -> Value {
        if let ([part @ Damage { kind: Some(_), .. }], true, None) =
            (step.damage.as_slice(), save.halves, &self.immunity)
        {
            let arguments = json!({
                "type": part.kind, "stat": save.score, "dc": save.dc, "against": against,
                "on_fail": one_or_list(failed.to_vec()),
            });
            return json!({"op": "call", "ability": "d20_half_on_save", "with": without_blanks(arguments)});
        }
        let blow = |share: Option<&str>| {
            let amount = |index: usize| {
                let value =
                    if index == 0 { "$value".to_owned() } else { format!("$value{}", index + 1) };
                json!(share.map_or(value.clone(), |share| format!("floor({value} * {share})")))
            };
            (!step.damage.is_empty()).then(|| Damage::blow_of(&step.damage, amount))
        };
        let (on_save, on_failure) = match save.halves && save.score == "dex" {
            true => (
                "if($target.has_tag(evasion), 0, 0.5)",
                Some("if($target.has_tag(evasion), 0.5, 1)"),
            ),
            false => ("0.5", None),
        };
        let saved = blow(Some(on_save)).filter(|_| save.halves).into_iter();
        let saved = saved.chain(self.immunity.as_deref().map(apply)).collect();
        let failed = blow(on_failure).into_iter().chain(failed.iter().cloned()).collect();
        let types =
            step.damage.iter().filter_map(|part| part.kind.clone()).filter(|it| it == "poison");
        let against: Vec<_> = against.iter().cloned().chain(types).collect();
        without_blanks(
            json!({"op": "either", "if": save.op(&against), "then": one_or_list(saved), "else": one_or_list(failed)}),
        )
    }
}
