//! Reading a command's keys: who and what it names, and its numbers.

use std::{collections::BTreeMap, sync::Arc};

use fracas_ir::{Def, find};

use crate::{
    Name, Refusal, Who,
    eval::View,
    world::{NOBODY, Particulars, Slot},
};

impl View<'_> {
    /// One who is in the zone, living or dead.
    pub(super) fn actor_or_corpse(&self, who: &Who) -> Result<Slot, Refusal> {
        self.world.present(who).ok_or(Refusal::Dead)
    }

    /// One who is alive to act.
    #[inline]
    pub fn actor(&self, who: &Who) -> Result<Slot, Refusal> {
        self.world.present(who).filter(|&slot| self.world[slot].is_alive()).ok_or(Refusal::Dead)
    }

    /// One who is alive and, if there is an actor, in its room.
    #[inline]
    pub(super) fn target(&self, actor: Slot, who: &Who) -> Result<Slot, Refusal> {
        let at_hand =
            |&target: &Slot| self.is_at_hand(if actor == NOBODY { target } else { actor }, target);
        self.world.present(who).filter(at_hand).ok_or(Refusal::TargetInvalid)
    }

    pub(super) fn optional_actor(&self, who: Option<&Who>) -> Result<Slot, Refusal> {
        who.filter(|who| !who.is_nobody()).map_or(Ok(NOBODY), |who| self.actor(who))
    }

    /// A command's `facts` and `targets`. One of those who is dead or elsewhere is only not reached.
    #[inline(always)]
    pub fn particulars(
        &self,
        facts: Option<&BTreeMap<Name, f64>>,
        targets: Option<&[Who]>,
    ) -> Result<Option<Arc<Particulars>>, Refusal> {
        if facts.is_none() && targets.is_none() {
            Ok(None)
        } else {
            self.read_particulars(facts, targets)
        }
    }

    #[inline(never)]
    fn read_particulars(
        &self,
        facts: Option<&BTreeMap<Name, f64>>,
        targets: Option<&[Who]>,
    ) -> Result<Option<Arc<Particulars>>, Refusal> {
        let fact = |(name, &value): (&Name, &f64)| {
            let fact = named(&self.program.pack.facts, "fact", name)?;
            let value = finite(value).map_err(|_| Refusal::FactNotFinite { name: name.clone() })?;
            Ok((fact, value))
        };
        let facts = facts.into_iter().flatten().map(fact).collect::<Result<_, Refusal>>()?;
        let handle = |who: &Who| {
            self.world
                .present(who)
                .map(|slot| self.world.handle(slot))
                .ok_or(Refusal::TargetInvalid)
        };
        let targets =
            targets.map(|targets| targets.iter().map(handle).collect::<Result<Vec<_>, _>>());
        Ok(Particulars::new(facts, targets.transpose()?))
    }
}

pub(crate) fn named<T, Id: From<usize>>(
    section: &[Def<T>],
    kind: &'static str,
    name: &Name,
) -> Result<Id, Refusal> {
    find(section, name).ok_or_else(|| Refusal::UnknownName { kind, name: name.clone() })
}

pub(super) fn finite(number: f64) -> Result<f64, Refusal> {
    if number.is_finite() {
        Ok(number)
    } else {
        Err(Refusal::Invalid { why: "a number must be finite" })
    }
}

pub(super) fn numbers<T, Id: From<usize>>(
    section: &[Def<T>],
    kind: &'static str,
    given: Option<&BTreeMap<Name, f64>>,
) -> Result<Vec<(Id, f64)>, Refusal> {
    given
        .into_iter()
        .flatten()
        .map(|(name, value)| Ok((named(section, kind, name)?, finite(*value)?)))
        .collect()
}

pub(crate) fn coordinates(at: Option<[f64; 2]>) -> Result<Option<[f64; 2]>, Refusal> {
    at.map(|[x, y]| Ok([finite(x)?, finite(y)?])).transpose()
}
