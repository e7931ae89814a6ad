//! Whose rules see the engine's facts.
//!
//! Facts are of what one entity does to another: an [`Exchange`]. A rule that may begin one asks
//! [`is_a_new_exchange`](Exec::is_a_new_exchange), which is all that a zone pays until it is first given any.

use std::sync::Arc;

use crate::{
    eval::{Frame, View},
    link::Cause,
    rules::Exec,
    world::{Exchange, NOBODY, Particulars, Slot},
};

/// What an exchange has set aside until it is over.
struct Outer {
    exchange: Option<Exchange>,
    was_informed: bool,
}

impl View<'_> {
    /// What was said with this one's command, if that is being carried out.
    pub fn particulars_of(&self, actor: Slot) -> Option<Arc<Particulars>> {
        let exchange = self.world.stage.exchange.borrow();
        let (commander, given) = exchange.as_ref()?.command.as_ref()?;
        (*commander == actor).then(|| Arc::clone(given))
    }

    /// Drops those whom the command's `targets` leave out, if the area is of that command's ability.
    #[cold]
    pub fn narrow_to_targets(&self, frame: &Frame, reached: &mut smallvec::SmallVec<[Slot; 16]>) {
        if let Cause::Ability(_) = frame.cause.get()
            && let Some(given) = self.particulars_of(frame.actor)
            && let Some(targets) = given.targets()
        {
            reached.retain(|member| targets.binary_search(&self.world.handle(*member)).is_ok());
        }
    }

    /// Asks something of a command without carrying it out.
    pub fn as_if_commanded<T>(
        &self,
        parties: [Slot; 2],
        given: Option<Arc<Particulars>>,
        ask: impl FnOnce() -> T,
    ) -> T {
        let outer = self.world.stage.exchange.replace(Some(self.commanded(parties, given)));
        let answer = ask();
        self.world.stage.exchange.replace(outer);
        answer
    }

    fn commanded(&self, parties: [Slot; 2], given: Option<Arc<Particulars>>) -> Exchange {
        let [doer, target] = parties;
        let standing = self.world[doer].facts_toward(target).cloned();
        Exchange {
            parties,
            command: given.map(|given| (doer, given)),
            is_an_answer: false,
            standing,
        }
    }

    /// What one does to oneself is only a part of the exchange that set it off.
    fn exchange(&self, parties: [Slot; 2]) -> Exchange {
        let [doer, target] = parties;
        match self.world.stage.exchange.borrow().clone() {
            Some(outer) if doer == target => Exchange { parties, ..outer },
            Some(Exchange { command, .. }) => {
                let is_an_answer = command.as_ref().is_some_and(|command| command.0 != doer);
                Exchange { command, is_an_answer, ..self.commanded(parties, None) }
            }
            None => self.commanded(parties, None),
        }
    }

    #[cold]
    #[inline(never)]
    fn is_between_others(self, doer: Slot, target: Slot) -> bool {
        let exchange = self.world.stage.exchange.borrow();
        exchange.as_ref().is_none_or(|exchange| exchange.parties != [doer, target])
    }
}

impl Exec<'_> {
    /// If so, the rule calls itself again through [`as_an_exchange`](Self::as_an_exchange).
    #[inline(always)]
    pub fn is_a_new_exchange(&self, doer: Slot, target: Slot) -> bool {
        self.world.has_particulars && self.view().is_between_others(doer, target)
    }

    #[cold]
    #[inline(never)]
    pub fn as_an_exchange<T>(
        &mut self,
        doer: Slot,
        target: Slot,
        rules: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.within(self.view().exchange([doer, target]), rules)
    }

    /// Runs a command's rules, or those of the action that it began.
    pub fn as_commanded<T>(
        &mut self,
        parties: [Slot; 2],
        given: Option<Arc<Particulars>>,
        rules: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.world.has_particulars |= given.is_some();
        if !self.world.has_particulars {
            return rules(self);
        }
        self.within(self.view().commanded(parties, given), rules)
    }

    fn within<T>(&mut self, exchange: Exchange, rules: impl FnOnce(&mut Self) -> T) -> T {
        let doer = exchange.parties[0];
        let outer = self.open_exchange(exchange);
        let result = rules(self);
        self.close_exchange(doer, outer);
        result
    }

    #[inline(never)]
    fn open_exchange(&mut self, exchange: Exchange) -> Outer {
        let (doer, has_facts) =
            (exchange.parties[0], exchange.given().or(exchange.standing.as_ref()).is_some());
        let was_informed = doer != NOBODY && self.world[doer].set_informed(has_facts);
        Outer { exchange: self.world.stage.exchange.replace(Some(exchange)), was_informed }
    }

    #[inline(never)]
    fn close_exchange(&mut self, doer: Slot, outer: Outer) {
        self.world[doer].set_informed(outer.was_informed);
        self.world.stage.exchange.replace(outer.exchange);
    }

    /// Replaces what holds between a fighter and its foe.
    #[inline(always)]
    pub fn set_standing_facts(
        &mut self,
        fighter: Slot,
        foe: Slot,
        facts: Option<Arc<Particulars>>,
    ) {
        self.world.has_particulars |= facts.is_some();
        if facts.is_some() || self.world[fighter].rare().standing_facts.is_some() {
            self.world[fighter].rare_mut().standing_facts = facts.map(|facts| (foe, facts));
        }
    }

    /// Keeps something with the action that is pending.
    pub fn set_action_particulars(&mut self, actor: Slot, given: Option<Arc<Particulars>>) {
        self.world.has_particulars |= given.is_some();
        self.world[actor].rare_mut().action_particulars = given;
    }

    /// Call as a fighter turns to a foe, or to nobody.
    #[cold]
    #[inline(never)]
    pub fn drop_facts_of_other_foes(&mut self, fighter: Slot, foe: Slot) {
        if self.world[fighter].facts_toward(foe).is_none() {
            self.set_standing_facts(fighter, foe, None);
        }
    }
}
