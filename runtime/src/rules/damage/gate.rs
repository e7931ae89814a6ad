//! The harm gate, and who is whose enemy.

use fracas_ir::{Group, Pvp, cold_path};

use crate::{
    eval::{Frame, View},
    link::{Barred, price},
    rules::Exec,
    world::{RoomId, Slot},
};

impl<'a> View<'a> {
    #[inline(always)]
    pub fn may_harm(&self, agent: Slot, target: Slot) -> bool {
        let victim = &self.world[target];
        if self.world.now < victim.protected_until || !victim.is_alive() {
            cold_path();
            return victim.is_alive() && agent == target;
        }
        let may_be_kept = victim.player || self.world[agent].barred.any_of(Barred::SOME_HARM);
        !may_be_kept || !self.is_kept_from(agent, target)
    }

    /// By the rules for players, or by an affect.
    #[cold]
    #[inline(never)]
    fn is_kept_from(self, agent: Slot, target: Slot) -> bool {
        let are_players = self.world[agent].player && self.world[target].player;
        agent != target
            && (are_players && !self.pvp_allows(agent, target) || self.spares(agent, target))
    }

    #[inline(always)]
    pub fn spares(&self, agent: Slot, target: Slot) -> bool {
        self.world[agent].barred.any_of(Barred::SOME_HARM) && self.is_bound_to(agent, target)
    }

    #[cold]
    fn is_bound_to(&self, bearer: Slot, source: Slot) -> bool {
        let affects = self.world[bearer].affects();
        self.world.stage.allowance.spend(price::scan(affects.len()));
        affects.iter().any(|it| it.source == source && self.program.pack[it.affect].spares_source)
    }

    #[cold]
    #[inline(never)]
    fn pvp_allows(self, agent: Slot, target: Slot) -> bool {
        let both = [agent, target];
        both.iter().all(|&player| !self.world.room_of(player).safe)
            && match self.program.pack.rules.pvp {
                Pvp::Open => true,
                Pvp::Consent => both.iter().all(|&player| self.world[player].pvp),
                Pvp::Never => false,
            }
    }

    #[inline]
    pub fn is_enemy(&self, actor: Slot, other: Slot) -> bool {
        actor != other
            && (self.world[actor].target == other
                || self.world[other].target == actor
                || self.is_enemy_in_peace(actor, other))
    }

    #[inline(never)]
    fn is_enemy_in_peace(self, actor: Slot, other: Slot) -> bool {
        let (this, that) = (&self.world[actor], &self.world[other]);
        this.team != that.team || this.player && that.player && self.pvp_allows(actor, other)
    }

    /// To reactions, a fight still counts at the death or the turn that ended it.
    #[inline]
    pub fn is_or_was_enemy(&self, actor: Slot, other: Slot) -> bool {
        self.is_enemy(actor, other) || self.was_enemy(actor, other)
    }

    #[inline]
    pub fn was_enemy(&self, actor: Slot, other: Slot) -> bool {
        let stage = &self.world.stage;
        !stage.late_foes.is_empty() && {
            stage.allowance.spend(price::scan(stage.late_foes.len()));
            stage.late_foes.iter().any(|&pair| pair == [actor, other] || pair == [other, actor])
        }
    }

    /// The living in the actor's room that belong to a group, in spawn order.
    pub fn group(&self, actor: Slot, group: Group) -> impl Iterator<Item = Slot> + use<'a> {
        self.group_in(self.world[actor].room, actor, group)
    }

    /// The same, in any room.
    #[inline]
    pub fn group_in(
        &self,
        room: RoomId,
        actor: Slot,
        group: Group,
    ) -> impl Iterator<Item = Slot> + use<'a> {
        let view = *self;
        let living = &self.world.room(room).living;
        self.world.stage.allowance.spend(price::scan(living.len()));
        living.slots().filter(move |&other| match group {
            Group::Enemies => view.is_enemy(actor, other),
            Group::Allies => !view.is_enemy(actor, other),
            Group::Everyone => other != actor,
            Group::All => true,
        })
    }

    /// Alive and in the actor's room.
    #[inline(always)]
    pub fn is_at_hand(&self, actor: Slot, target: Slot) -> bool {
        self.world[target].is_alive() && self.world[target].room == self.world[actor].room
    }
}

impl Exec<'_> {
    /// Whether a run may harm `target`.
    #[inline(always)]
    pub fn gate(&mut self, frame: &Frame, target: Slot) -> bool {
        if frame.deliberate {
            self.forfeit_protection(frame.agent, target);
        }
        self.view().may_harm(frame.agent, target)
    }

    /// The gate if `harms`; else only whether the run's target is alive.
    pub fn gate_if(&mut self, harms: bool, frame: &Frame) -> bool {
        if harms { self.gate(frame, frame.target) } else { self.world[frame.target].is_alive() }
    }

    /// Trying to harm another ends one's own spawn protection, whatever comes of it.
    #[inline(always)]
    pub fn forfeit_protection(&mut self, agent: Slot, target: Slot) {
        if self.world[agent].protected_until != 0 && agent != target {
            cold_path();
            self.world[agent].protected_until = 0;
        }
    }
}
