//! What is known beforehand of how the two parties react to a roll. One that neither could answer is not
//! put to them.

use fracas_ir::{Checkpoint, Context, Handler, Parties, Reaction, Relation, Scope, math};

use crate::{
    eval::{Frame, View},
    link::{Basis, Prospect, Read, Sifting, checkpoint_bit, fold},
    world::Slot,
};

impl<'a> View<'a> {
    /// All that an entity may have at `AfterRoll` for as long as its stance lasts.
    fn after_roll_handlers(self, slot: Slot) -> impl Iterator<Item = &'a Handler> {
        let (program, entity) = (self.program, &self.world[slot]);
        let own = program.creatures[entity.creature().index()].handlers.iter();
        let of_affects =
            entity.affects().iter().flat_map(|on| &program.affects[on.affect.index()].handlers);
        let all = own.chain(&program.pool_handlers).chain(of_affects);
        all.filter(|entry| entry.0 == checkpoint_bit(Checkpoint::AfterRoll)).map(|entry| &entry.1)
    }

    /// Whether all that they may have there is data.
    pub(super) fn can_be_sifted(self, parties: [Slot; 2]) -> bool {
        let mut handlers = parties.into_iter().flat_map(|slot| self.after_roll_handlers(slot));
        handlers.all(|handler| matches!(handler, Handler::ReactionOps(..)))
    }

    /// For every roll like the frame's.
    #[cold]
    #[inline(never)]
    pub(super) fn prospect(
        self,
        sifting: Sifting,
        parties @ [by, against]: [Slot; 2],
        roll: &Frame,
    ) -> Prospect {
        let refund = self.world.stage.allowance.refund();
        let each = parties.into_iter().flat_map(|reactor| {
            let frame =
                Frame { other: by, check: roll.check, ..Frame::new(self.world, reactor, against) };
            self.after_roll_handlers(reactor).filter_map(move |handler| match *handler {
                Handler::ReactionOps(_, id) => {
                    self.prospect_of(sifting, &self.program.pack[id], &frame)
                }
                Handler::Ops(..) | Handler::Script(..) | Handler::Reaction(..) => {
                    Some(Prospect::Open)
                }
            })
        });
        let all = each.reduce(|so_far, next| if so_far == next { next } else { Prospect::Open });
        refund();
        all.unwrap_or(Prospect::AllFail)
    }

    /// None if it is for other parties.
    fn prospect_of(self, sifting: Sifting, def: &Reaction, frame: &Frame) -> Option<Prospect> {
        let may_be = |parties: Parties, party| {
            let is_oneself = party == frame.actor;
            parties.holds(Relation::Oneself) && is_oneself
                || !is_oneself && (parties.holds(Relation::Ally) || parties.holds(Relation::Enemy))
        };
        if !may_be(def.by, frame.other) || !may_be(def.against, frame.target) {
            return None;
        }
        // A range is worked out first, and may draw or fault.
        let is_idle =
            def.range.is_none_or(|range| self.program.formulas.get(range).as_constant().is_some());
        let when = def.when.map_or(Some(1.0), |when| {
            fold(&self.program.pack, when, |read| self.settled(sifting, read, frame)).as_constant()
        });
        Some(match when.map(math::truth) {
            Some(true) => Prospect::AllHold,
            Some(false) if is_idle => Prospect::AllFail,
            _ => Prospect::Open,
        })
    }

    /// What a read gives for every such roll, if that is one thing.
    fn settled(self, sifting: Sifting, read: Read, frame: &Frame) -> Option<f64> {
        use Context::{CheckIs, CheckMargin, CheckSuccess, CheckTotal};
        let is_a_party =
            |scope| matches!(scope, Scope::Bare | Scope::Actor | Scope::Target | Scope::Other);
        let is_settled = match read.basis() {
            Basis::Attribute(scope, attr) => {
                is_a_party(scope) && self.program.attributes[attr.index()].shapes_plans
            }
            Basis::Affects(scope) => is_a_party(scope),
            Basis::CheckTag(tag) => {
                sifting == Sifting::Wholly
                    || frame.check.id.is_some_and(|id| self.program.pack[id].tags.contains(&tag))
            }
            Basis::Weapon | Basis::BlowTag(_) | Basis::Fact(_) | Basis::Pools | Basis::Live => {
                matches!(read, Read::Context(CheckTotal | CheckMargin | CheckSuccess | CheckIs(_)))
            }
        };
        is_settled.then(|| self.read_once(&read, frame))
    }
}
