//! Sorts affects into harmful, neutral and benign, and says why.

use std::collections::HashSet;

use fracas_ir::{
    Affect, AffectId, Aim, Class, FormulaId, Group, Handler, Instr, OpId, OpKind, Pack, Scope,
    Versus,
};

use super::attributes::attributes_read;
use super::bounds::Bounds;
use super::graph::search;
use super::harm::{Risks, may_worsen, reachable, risks};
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
fn reasons_for_harm(pack: &Pack, says: impl Fn(usize) -> Option<bool>) -> Vec<Vec<String>> {
    let bounds = Bounds::new(pack);
    let risks: Vec<Risks> =
        pack.affects.iter().map(|affect| risks(pack, &bounds, all_ops(affect))).collect();
    let inflicted = inflicted(pack);
    let mut reasons = vec![Vec::new(); pack.affects.len()];
    let mut appliers = vec![Vec::new(); pack.affects.len()];
    let open: Vec<_> =
        (0..pack.affects.len()).filter(|&index| says(index) != Some(false)).collect();
    for &index in &open {
        let own = &mut reasons[index];
        own.extend((says(index) == Some(true)).then(|| "it says `harmful: true`".to_owned()));
        own.extend(
            inflicted
                .contains(&index.into())
                .then(|| "a harmful ability puts it on its target".to_owned()),
        );
        own.extend(signs_of_harm(pack, &bounds, &pack.affects[index]));
        own.extend(risks[index].outright.map(|risk| format!("a hook or handler {risk}")));
        risks[index].applies.iter().for_each(|applied| appliers[applied.index()].push(index));
    }
    spread(pack, &appliers, &mut reasons);

    // What is harmful so far is plainly so: removing any other affect may be a loss.
    let is_plain: Vec<_> = reasons.iter().map(|reasons| !reasons.is_empty()).collect();
    let worth_keeping =
        pack.affects.iter().zip(&is_plain).filter(|(affect, plain)| affect.dispellable && !**plain);
    let costly_dispels: HashSet<_> =
        worth_keeping.flat_map(|(affect, _)| [affect.category, None]).collect();
    for index in open.into_iter().filter(|&index| !is_plain[index]) {
        let removed = risks[index].removes.iter().find(|removed| !is_plain[removed.index()]);
        let dispels = risks[index].dispels.iter().any(|category| costly_dispels.contains(category));
        let lost = removed
            .map(|&affect| format!("`{}`, which", pack[affect].name))
            .or(dispels.then(|| "an affect that".to_owned()));
        reasons[index].extend(
            lost.map(|lost| format!("a hook or handler may remove {lost} is not plainly harmful")),
        );
    }
    spread(pack, &appliers, &mut reasons);
    reasons
}

/// An affect that applies a harmful one to its bearer is harmful too.
fn spread(pack: &Pack, appliers: &[Vec<usize>], reasons: &mut [Vec<String>]) {
    let mut harmful: Vec<_> =
        (0..reasons.len()).filter(|&index| !reasons[index].is_empty()).collect();
    while let Some(applied) = harmful.pop() {
        for &applier in &appliers[applied] {
            if reasons[applier].is_empty() {
                let name = &pack.affects[applied].name;
                reasons[applier]
                    .push(format!("a hook or handler may apply `{name}`, which is harmful"));
                harmful.push(applier);
            }
        }
    }
}

/// The affects that harmful abilities put on their targets.
fn inflicted(pack: &Pack) -> HashSet<AffectId> {
    let reaches_victim = |aim, outer| match aim {
        Aim::Target => outer,
        Aim::Area(area) => area.group != Group::Allies,
        Aim::Actor | Aim::Source | Aim::Other => false,
    };
    let harmful = pack.abilities.iter().filter(|ability| ability.harmful);
    let reached =
        reachable(pack, harmful.flat_map(|ability| ability.on_resolve.clone()), reaches_victim);
    let applied = |(op, on_victim): (OpId, bool)| match pack[op].kind {
        OpKind::ApplyAffect { affect, .. } if on_victim => Some(affect),
        _ => None,
    };
    reached.into_iter().filter_map(applied).collect()
}

fn signs_of_harm(pack: &Pack, bounds: &Bounds, affect: &Affect) -> Vec<String> {
    let mut signs: Vec<_> =
        affect.prevents.iter().map(|&tag| format!("it prevents `{}`", pack[tag])).collect();
    if affect.damage_taken_mult.iter().any(|taken| bounds.of(taken.factor).high > 1.0) {
        signs.push("a `damage_taken_mult` may be above 1".to_owned());
    }
    let worsening = affect
        .modifiers
        .iter()
        .filter(|each| may_worsen(pack, bounds, each.attr, Some(each.op), each.value));
    signs.extend(
        worsening.map(|modifier| format!("a modifier may worsen `{}`", pack[modifier.attr].name)),
    );
    if affect.handlers.iter().any(|handler| !matches!(handler, Handler::Ops(..))) {
        signs.push("it has Lua, which may do anything".to_owned());
    }
    signs
}

fn hooks(affect: &Affect) -> impl Iterator<Item = OpId> {
    [&affect.on_apply, &affect.on_tick, &affect.on_expire].into_iter().flatten().copied()
}

/// Of its hooks and its handlers.
pub fn all_ops(affect: &Affect) -> impl Iterator<Item = OpId> {
    let handlers = affect.handlers.iter().filter_map(|handler| match handler {
        Handler::Ops(_, ops) => Some(ops),
        _ => None,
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
        (affect.suspends_death, "it suspends death"),
        (
            !hooks(affect).all(|op| is_gentle(pack, op)),
            "its hooks hold more than `heal`, `act` and `send`",
        ),
    ];
    let others =
        others.into_iter().filter(|(holds, _)| *holds).map(|(_, reason)| reason.to_owned());
    category.map(|name| format!("its category is `{name}`")).into_iter().chain(others).collect()
}

fn is_gentle(pack: &Pack, op: OpId) -> bool {
    match &pack[op].kind {
        OpKind::Heal { .. } | OpKind::Act { .. } | OpKind::Send { .. } => true,
        OpKind::Sequence(ops) | OpKind::Combined(ops) => ops.iter().all(|&op| is_gentle(pack, op)),
        _ => false,
    }
}
