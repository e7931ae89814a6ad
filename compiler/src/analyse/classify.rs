//! Sorts affects into harmful, neutral and benign, and says why.

use std::collections::HashSet;

use fracas_ir::{
    Ability, Affect, AffectId, Aim, Class, Def, FormulaId, Group, Handler, Instr, OpId, OpKind,
    Pack, Reaches, Scope, Targeting, Versus,
};

use super::attributes::attributes_read;
use super::bounds::Bounds;
use super::graph::search;
use super::harm::{Bearers, Side, outright_risk, reactions, signs_of_harm};
use super::reach::Reach;
use crate::model::Model;

const ILL_CATEGORIES: [&str; 4] = ["curse", "poison", "disease", "debuff"];

/// `pack` must have no errors.
pub fn classify(model: &Model, pack: &mut Pack) {
    for attr in feeding_a_bane(pack) {
        pack.attributes[attr].higher_is_worse = true;
    }
    let says = |affect: usize| model.affect_defs[affect].body.harmful;
    let all_reasons = reasons_for_harm(pack, says);
    for (index, harm) in all_reasons.into_iter().enumerate() {
        let doubts = reasons_to_doubt(pack, &pack.affects[index]);
        let (class, mut reasons) = match (harm.is_empty(), doubts.is_empty()) {
            (false, _) => (Class::Harmful, harm),
            (true, false) => (Class::Neutral, doubts),
            (true, true) => (Class::Benign, vec!["nothing in it can harm its bearer".to_owned()]),
        };
        if says(index) == Some(false) {
            reasons.truncate(if class == Class::Benign { 0 } else { reasons.len() });
            reasons.insert(0, "it says `harmful: false`".to_owned());
        }
        let affect = &mut pack.affects[index];
        (affect.class, affect.class_reasons) = (class, reasons);
    }
}

/// The attributes that a roller's `bane` reads of that roller, and all that their bases read.
fn feeding_a_bane(pack: &Pack) -> Vec<usize> {
    let mut banes: Vec<(FormulaId, Scope)> = Vec::new();
    for check in &pack.checks {
        banes.extend(
            check
                .roll
                .bane
                .map(|bane| (bane, if check.target_rolls { Scope::Target } else { Scope::Actor })),
        );
        if let Versus::Contest(roll) = check.versus {
            banes.extend(roll.bane.map(|bane| (bane, Scope::Target)));
        }
    }
    let read = banes.into_iter().flat_map(|(bane, roller)| {
        pack[bane].code.iter().filter_map(move |instr| match *instr {
            Instr::Attr(scope, attr) if scope == Scope::Bare || scope == roller => {
                Some(attr.index())
            }
            _ => None,
        })
    });
    search(read, |attr| attributes_read(pack, pack.attributes[attr].base).collect()).order
}

/// For each affect, why it is harmful; nothing if it is not.
fn reasons_for_harm<'a>(pack: &'a Pack, says: impl Fn(usize) -> Option<bool>) -> Vec<Vec<String>> {
    let bounds = Bounds::new(pack);
    let is_open = |index| says(index) != Some(false);
    let open_ops = |(index, affect): (usize, &'a Def<Affect>)| {
        all_ops(pack, affect).filter(move |_| is_open(index))
    };
    let roots = pack.affects.iter().enumerate().map(open_ops);
    let bearers = Bearers::new(pack);
    let reach = Reach::new(pack, roots, |op, outer| bearers.are_reached_by(op, outer));
    let mut blame = Blame::new(pack, reach, is_open);
    let ops = blame.reach.ops.clone();
    for &(op, on_bearer) in &ops {
        if let Some(risk) = outright_risk(pack, &bounds, &pack[op].kind, on_bearer) {
            blame.holders_of(op, on_bearer, risk);
        }
    }
    let (inflicted, hindering) = (inflicted(pack), hindering(pack, &bounds));
    for (index, affect) in pack.affects.iter().enumerate().filter(|(index, _)| is_open(*index)) {
        let told = [
            (says(index) == Some(true), "it says `harmful: true`"),
            (affect.spares_source, "it keeps its bearer from harming its source"),
            (inflicted.contains(&index.into()), "a harmful ability puts it on its target"),
            (
                hindering.contains(&index),
                "a reaction may turn a roll, a blow or a cast against its bearer",
            ),
        ];
        blame.reasons[index].splice(..0, holding(told).chain(signs_of_harm(pack, &bounds, affect)));
    }
    blame.spread();

    // What is harmful so far is plainly so: removing any other affect may be a loss.
    let is_plain: Vec<_> = blame.reasons.iter().map(|reasons| !reasons.is_empty()).collect();
    let worth_keeping =
        pack.affects.iter().zip(&is_plain).filter(|(affect, plain)| affect.dispellable && !**plain);
    let costly_dispels: HashSet<_> =
        worth_keeping.flat_map(|(affect, _)| [affect.category, None]).collect();
    for (op, _) in ops.into_iter().filter(|&(_, on_bearer)| on_bearer) {
        let lost = match pack[op].kind {
            OpKind::RemoveAffect { affect, .. } if !is_plain[affect.index()] => {
                format!("`{}`, which", pack[affect].name)
            }
            OpKind::Dispel { category, .. } if costly_dispels.contains(&category) => {
                "an affect that".to_owned()
            }
            _ => continue,
        };
        blame.holders_of(op, true, &format!("may remove {lost} is not plainly harmful"));
    }
    blame.spread();
    blame.reasons
}

/// The affects whose reactions may change a result to their bearer's loss.
fn hindering(pack: &Pack, bounds: &Bounds) -> HashSet<usize> {
    let mut affects = HashSet::new();
    for side in [Side::Acting, Side::ActedAgainst] {
        let roots = pack.affects.iter().map(|affect| {
            let at_stake = reactions(pack, affect).filter(|&(at, it)| side.is_at_stake(at, it));
            at_stake.flat_map(|(_, reaction)| reaction.ops.iter().copied())
        });
        let mut reach = Reach::new(pack, roots, |_, _| true);
        for (op, _) in std::mem::take(&mut reach.ops) {
            if side.may_lose_by(bounds, &pack[op].kind) {
                affects.extend(reach.take_roots(op, true));
            }
        }
    }
    affects
}

/// Carries harm from ops to the affects whose hooks and handlers run them.
struct Blame<'a> {
    pack: &'a Pack,
    reach: Reach,
    /// For each affect, the ops that put it on the bearer of another.
    appliers: Vec<Vec<OpId>>,
    /// For each affect, those whose auras give it to their own bearers.
    radiators: Vec<Vec<usize>>,
    reasons: Vec<Vec<String>>,
}

impl<'a> Blame<'a> {
    fn new(pack: &'a Pack, reach: Reach, is_open: impl Fn(usize) -> bool) -> Self {
        let mut appliers = vec![Vec::new(); pack.affects.len()];
        for (op, affect) in applications(pack, &reach) {
            appliers[affect.index()].push(op);
        }
        let mut radiators = vec![Vec::new(); pack.affects.len()];
        for (index, affect) in pack.affects.iter().enumerate().filter(|(index, _)| is_open(*index))
        {
            if let Some(aura) = affect.aura.filter(|aura| aura.reaches != Reaches::Enemies) {
                radiators[aura.affect.index()].push(index);
            }
        }
        Self { pack, reach, appliers, radiators, reasons: vec![Vec::new(); pack.affects.len()] }
    }

    /// Gives those that had no reason until now.
    fn holders_of(&mut self, op: OpId, on_bearer: bool, risk: &str) -> Vec<usize> {
        let mut holders = self.reach.take_roots(op, on_bearer);
        holders.retain(|&holder| {
            let reasons = &mut self.reasons[holder];
            let is_new = reasons.is_empty();
            reasons.extend(is_new.then(|| format!("a hook or handler {risk}")));
            is_new
        });
        holders
    }

    /// An affect that applies a harmful one to its bearer is harmful too.
    fn spread(&mut self) {
        let all = 0..self.reasons.len();
        let mut harmful: Vec<_> = all.filter(|&index| !self.reasons[index].is_empty()).collect();
        while let Some(applied) = harmful.pop() {
            let risk = format!("may apply `{}`, which is harmful", self.pack.affects[applied].name);
            for op in std::mem::take(&mut self.appliers[applied]) {
                harmful.extend(self.holders_of(op, true, &risk));
            }
            for owner in std::mem::take(&mut self.radiators[applied]) {
                if self.reasons[owner].is_empty() {
                    self.reasons[owner].push(format!("its aura {risk}"));
                    harmful.push(owner);
                }
            }
        }
    }
}

/// The `apply_affect` and `field` ops whose answer is true.
fn applications(pack: &Pack, reach: &Reach) -> impl Iterator<Item = (OpId, AffectId)> {
    reach.ops.iter().filter(|(_, answer)| *answer).filter_map(|&(op, _)| match pack[op].kind {
        OpKind::ApplyAffect { affect, .. } | OpKind::Field { affect, .. } => Some((op, affect)),
        _ => None,
    })
}

/// The affects that harmful abilities put on their targets.
fn inflicted(pack: &Pack) -> HashSet<AffectId> {
    let ops = |ability: &Ability| {
        let ticks = ability.channel.iter().flat_map(|channel| &channel.on_tick);
        ability.on_resolve.iter().chain(ticks).copied().collect::<Vec<_>>()
    };
    let harmful = || pack.abilities.iter().filter(|ability| ability.harmful);
    let at_points = harmful().filter(|ability| ability.target == Targeting::Point);
    let on_the_user: HashSet<_> = at_points.flat_map(|ability| ops(ability)).collect();
    let reaches_victim = |op: OpId, outer| match (&pack[op].kind, pack[op].aim) {
        (OpKind::Field { reaches, .. }, _) => *reaches != Reaches::Allies,
        (_, Aim::Target) => outer && !on_the_user.contains(&op),
        (_, Aim::Area(area)) => area.group != Group::Allies,
        (_, Aim::Actor | Aim::Source | Aim::Other) => false,
    };
    let reach = Reach::new(pack, harmful().map(|ability| ops(ability)), reaches_victim);
    applications(pack, &reach).map(|(_, affect)| affect).collect()
}

fn holding<const N: usize>(reasons: [(bool, &str); N]) -> impl Iterator<Item = String> {
    reasons.into_iter().filter(|(holds, _)| *holds).map(|(_, reason)| reason.to_owned())
}

fn hooks(affect: &Affect) -> impl Iterator<Item = OpId> {
    [&affect.on_apply, &affect.on_tick, &affect.on_expire].into_iter().flatten().copied()
}

/// Of its hooks, its handlers and its reactions.
pub fn all_ops<'a>(pack: &'a Pack, affect: &'a Affect) -> impl Iterator<Item = OpId> {
    let handlers = affect.handlers.iter().filter_map(|handler| match handler {
        Handler::Ops(_, ops) => Some(ops),
        Handler::ReactionOps(_, id) => Some(&pack[*id].ops),
        Handler::Script(..) | Handler::Reaction(..) => None,
    });
    hooks(affect).chain(handlers.flatten().copied())
}

/// Why an affect that is not harmful is not benign either.
fn reasons_to_doubt(pack: &Pack, affect: &Affect) -> Vec<String> {
    let category = affect
        .category
        .map(|word| pack[word].as_str())
        .filter(|name| ILL_CATEGORIES.contains(name));
    let others = [
        (!affect.handlers.is_empty(), "it has handlers"),
        (affect.aura.is_some(), "it has an aura"),
        (affect.suspends_death, "it suspends death"),
        (
            !hooks(affect).all(|op| is_gentle(pack, op)),
            "its hooks hold more than `heal`, `act` and `send`",
        ),
    ];
    category
        .map(|name| format!("its category is `{name}`"))
        .into_iter()
        .chain(holding(others))
        .collect()
}

fn is_gentle(pack: &Pack, op: OpId) -> bool {
    match &pack[op].kind {
        OpKind::Heal { .. } | OpKind::Act { .. } | OpKind::Send { .. } => true,
        OpKind::Sequence(ops) | OpKind::Combined(ops) => ops.iter().all(|&op| is_gentle(pack, op)),
        _ => false,
    }
}
