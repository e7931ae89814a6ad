//! What a rule is worth to the monster, and whom it would be wasted on.

use serde_json::Value;

use super::write::{Effect, Writer};
use super::{Does, Step};
use crate::fields::as_text;
use crate::srd5e::actions::predicate::all;
use crate::srd5e::prose::Found;
use crate::srd5e::saves::Damage;

/// What an action is worth beyond its plain damage, and when.
#[derive(Clone, Default)]
pub struct Appeal {
    pub harm: f64,
    /// In turns of the monster's own attacks: paralysing a foe is worth a little more than one.
    pub potency: f64,
    /// What must hold of the target, and of the user.
    pub at: Vec<String>,
    pub when: Vec<String>,
    pub holds: bool,
    pub swallows: bool,
}

impl Writer<'_> {
    /// Adds what the step is worth, and whom it is wasted on.
    pub(super) fn appraise(&self, step: &Step, effect: &mut Effect) {
        let (odds, harm) = match step.save {
            Some(save) => (0.5, Damage::mean(&step.damage) * if save.halves { 0.75 } else { 0.5 }),
            None => (1.0, Damage::mean(&step.damage)),
        };
        let (gates, appeal) = (self.gates(step), &mut effect.appeal);
        let before = appeal.harm + appeal.potency;
        *(if gates.is_empty() { &mut effect.harm } else { &mut appeal.harm }) += harm;
        effect.types.extend(step.damage.iter().filter_map(|part| part.kind.clone()));
        // A save that ends the matter for a day cannot be wasted twice.
        let keenness = if self.immunity.is_some() { 2.0 } else { 1.0 };
        for outcome in step.outcomes.iter().filter(|it| !all(&it.gates).contains("$check")) {
            match &outcome.does {
                Does::Op(op, potency) => {
                    appeal.potency += potency;
                    if let Some(mean) = heals(op) {
                        appeal.harm += mean;
                        appeal.at.push("$target.hp < $target.hp.max / 2".into());
                    } else if op["affect"] == "prone"
                        && self.rule.steps.len() + step.outcomes.len() == 2
                    {
                        appeal.at.push(is_open_to("prone"));
                    }
                }
                Does::Summon { .. } => appeal.potency += 1.5,
                Does::Apply(index) if self.rule.lastings[*index].leader.is_none() => {
                    let (lasting, name) = (&self.rule.lastings[*index], &self.names[*index]);
                    let brought = self.followers(*index).filter(|it| !self.is_applied_apart(*it));
                    let potency = brought
                        .map(|it| self.rule.lastings[it].potency)
                        .fold(lasting.potency, f64::max);
                    appeal.potency += keenness * potency;
                    appeal.harm += 2.0 * odds * lasting.harm;
                    appeal.holds |= lasting.template().ends_with("grapple");
                    appeal.swallows |= lasting.template().starts_with("d20_swallowed");
                    appeal.at.extend(outcome.gates.iter().cloned());
                    appeal.at.push(match (lasting.condition.as_deref(), lasting.template()) {
                        (Some(condition), _) => is_open_to(condition),
                        (_, "d20_turning_to_stone") => {
                            is_open_to("petrified") + " and not $target.has_tag(restrained)"
                        }
                        (_, "d20_grapple" | "d20_sole_grapple") => is_open_to("grappled"),
                        _ => format!("not $target.has_affect({name})"),
                    });
                    if lasting.condition.is_some() && lasting.harm == 0.0 {
                        appeal.at.push("not $target.prevented(act)".into());
                    }
                    appeal.when.extend(self.has_room(*index));
                    if lasting.is_sure_target {
                        effect.sure_of = Some(format!("$target.has_affect({name}, $actor)"));
                    }
                }
                Does::Apply(_) => {}
            }
        }
        if appeal.harm + appeal.potency > before {
            appeal.at.extend(gates);
        }
    }
}

fn is_open_to(condition: &str) -> String {
    format!("not ($target.has_tag({condition}) or $target.has_tag(never_{condition}))")
}

/// The mean of what an op heals by dice.
fn heals(op: &Value) -> Option<f64> {
    let dice = Found::of(&as_text(&op["amount"])).dice();
    dice.filter(|_| op["op"] == "heal").map(|dice| dice.mean)
}
