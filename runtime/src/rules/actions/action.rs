//! Actions: one begins, winds up, is checked again, and commits or is cancelled, once.

use fracas_ir::{
    AbilityId, ActionKind, BusEvent, Checkpoint, Movement, OpId, limits::WIND_UP_MILLIS, math,
};

use super::{Cleared, Intent};
use crate::{
    Cancellation, EventKind, EventMask, Name, Refusal,
    command::Use,
    eval::{Frame, View},
    link::{Barred, Cause, price},
    rules::Exec,
    world::{Cooling, NOBODY, Pending, Phase, Slot, UsedFrom},
};

impl View<'_> {
    /// A wind-up in whole pulses, held to an hour.
    pub fn wind_up_pulses(&self, time: f64) -> u64 {
        let hour = u64::from(WIND_UP_MILLIS) * 1000 / self.program.pack.rules.pulse_micros;
        math::pulses(time).min(hour.max(1))
    }

    /// With no ability, it is a timed swing.
    pub fn action_kind(&self, ability: Option<AbilityId>) -> crate::ActionKind {
        ability.map_or(crate::ActionKind::Melee, |ability| {
            crate::ActionKind::of(self.program.pack[ability].kind)
        })
    }

    pub fn ability_name(&self, ability: Option<AbilityId>) -> Option<Name> {
        ability.map(|ability| self.program.names.abilities[ability.index()].clone())
    }

    /// Whom an action captured, unless that one has died or gone since.
    pub fn captured(&self, action: &Pending) -> Slot {
        let target = self.world.slot_of(action.target);
        target.filter(|&target| !self.world[target].died_since(action.serial)).unwrap_or(NOBODY)
    }
}

impl Exec<'_> {
    /// The `use` command.
    pub fn obey_use(&mut self, command: &Use) -> Result<(), Refusal> {
        let view = self.view();
        let intent = view.intent(command)?;
        let given = view.particulars(command.facts.as_ref(), command.targets.as_deref())?;
        self.as_commanded(view.parties_of(intent), given, |exec| exec.use_ability(intent))
    }

    fn use_ability(&mut self, intent: Intent) -> Result<(), Refusal> {
        let cleared = self.view().preflight(intent);
        if matches!(cleared, Err(Refusal::Protected)) {
            self.forfeit_protection(intent.actor, intent.target);
        }
        self.begin(cleared?);
        Ok(())
    }

    #[inline(always)]
    pub fn begin(&mut self, action: Cleared) {
        self.using(action.actor, action.source, move |exec| exec.begin_action(action));
    }

    fn begin_action(&mut self, mut action: Cleared) {
        let (actor, def) = (action.actor, &self.program.pack[action.ability]);
        if self.is_a_new_exchange(actor, action.target) {
            return self
                .as_an_exchange(actor, action.target, move |exec| exec.begin_action(action));
        }
        if def.harmful {
            self.forfeit_protection(actor, action.target);
        }
        if action.direction.is_some() && self.world[actor].barred.any_of(Barred::AIM) {
            action.direction = Some(self.draws.die(1, 8) as u8);
        }
        let frame = self.frame(actor, action.target);
        let shared = def.shared_cooldowns.iter().map(|&(_, duration)| duration);
        self.spend_work(self.program.formulas.price(shared.chain(def.cooldown).chain(def.lag)));
        self.spend_work(price::OP.saturating_mul(price::each(1 + def.shared_cooldowns.len())));
        // Preflight read it in silence; only now may it fault.
        self.key(def.cast_time, &frame, 0.0);
        self.wind_up(actor, action.target, action.pending());
        if def.movement != Movement::Allowed {
            self.tell(EventMask::STOP_MOVEMENT, actor, actor, move |_| EventKind::StopMovement {});
        }
        if def.pay_at_begin {
            self.pay(&action, def, &frame);
            if !self.view().still_has(actor, action.source)
                && let Some(pending) = &mut self.world[actor].rare_mut().pending
            {
                pending.source = UsedFrom::Spent;
            }
        }
        for &(group, duration) in &def.shared_cooldowns {
            let duration = self.pulses(duration, &frame);
            if duration > 0 {
                self.set_cooldown(actor, actor, Cooling::Group(group), duration);
            }
        }
        if action.duration == 0 {
            let is_as_cleared = self.program.commits_as_cleared[action.ability.index()];
            self.with_own_handlers(|exec| exec.commit_or_cancel(&action, is_as_cleared));
        }
    }

    /// Makes an action pending, with its serial, its end and its target filled in.
    pub fn wind_up(&mut self, actor: Slot, target: Slot, mut action: Pending) {
        (action.serial, action.due, action.target) = (
            self.world.next_serial(),
            self.world.after(action.duration),
            self.world.handle(target),
        );
        let rare = self.world[actor].rare_mut();
        rare.action_sequence = rare.action_sequence.wrapping_add(1);
        rare.pending = Some(action);
        if self.world.has_particulars {
            self.set_action_particulars(actor, self.view().particulars_of(actor));
        }
        if action.duration > 0 {
            self.world.timers.set(action.next_pulse(), Phase::Commit, action.serial, actor);
        }
        self.tell(EventMask::ACTION_BEGAN, actor, target, move |view| EventKind::ActionBegan {
            ability: view.ability_name(action.ability),
            sequence: view.world[actor].rare().action_sequence,
            kind: view.action_kind(action.ability),
            duration: action.duration,
            direction: action.direction,
            at: action.at,
            channel: action.channel.is_some(),
        });
    }

    /// The pending action has fallen due, or a tick of it has.
    pub fn commit(&mut self, actor: Slot) {
        let Some(pending) = self.world[actor].rare().pending else { return };
        let target = self.view().captured(&pending);
        if self.is_a_new_exchange(actor, target) {
            let given = self.world[actor].action_particulars().cloned();
            return self.as_commanded([actor, target], given, |exec| exec.commit(actor));
        }
        let outcome = match pending.ability {
            Some(ability) => {
                let Pending { direction, at, source, duration, .. } = pending;
                let action = Cleared { actor, ability, target, direction, at, source, duration };
                return self.using(actor, source, |exec| match pending.channel {
                    Some(beat) => exec.go_on_channelling(&action, pending, beat),
                    None => exec.commit_or_cancel(&action, false),
                });
            }
            None => self.commit_swings(actor, target),
        };
        if let Err(reason) = outcome {
            self.cancel_action(actor, reason);
        }
    }

    /// One that `is_as_cleared` has just passed preflight, and nothing that preflight reads has changed.
    #[inline(never)]
    fn commit_or_cancel(&mut self, action: &Cleared, is_as_cleared: bool) {
        let still = if is_as_cleared { Ok(()) } else { self.view().may_commit(action) };
        if let Err(reason) = self
            .unless_rehearsing(still)
            .map_err(Into::into)
            .and_then(|()| self.commit_ability(action))
        {
            self.cancel_action(action.actor, reason);
        }
    }

    #[inline(always)]
    fn unless_rehearsing(&self, verdict: Result<(), Refusal>) -> Result<(), Refusal> {
        verdict.or_else(|refusal| if self.world.stage.is_rehearsal { Ok(()) } else { Err(refusal) })
    }

    fn commit_ability(&mut self, action: &Cleared) -> Result<(), Cancellation> {
        let (actor, target, def) =
            (action.actor, action.target, &self.program.pack[action.ability]);
        let mut frame = self.command_frame(actor, target);
        if self.is_heard(Checkpoint::BeforeCastCommit, [actor, target])
            && matches!(def.kind, ActionKind::Cast | ActionKind::Device)
        {
            if self.is_countered(action) {
                return Err(Cancellation::Countered);
            }
            if !self.world[actor].is_busy() {
                // A reaction killed, stunned or interrupted the user, which has cancelled it already.
                return Ok(());
            }
            self.unless_rehearsing(self.view().may_still_pay(action))?;
        }

        self.conclude(actor, target);
        if let Some((scorekeeper, view)) = self.scorekeeper() {
            scorekeeper.ability(view.world[actor].seat(), action.ability);
        }
        if !def.pay_at_begin {
            self.pay(action, def, &frame);
        }
        let [cooldown, lag] =
            [def.cooldown, def.lag].map(|key| key.map(|key| self.pulses(key, &frame)));
        if let Some(uses) = self.view().uses(actor, action.ability) {
            self.spend_a_use(&frame, uses, cooldown);
        } else if let Some(cooldown @ 1..) = cooldown {
            self.set_cooldown(actor, actor, Cooling::Ability(action.ability), cooldown);
        }
        self.lag(actor, actor, lag.unwrap_or(0));
        self.take_effect(action.ability, &def.on_resolve, action.at, &mut frame);
        if !self.world[actor].died_since(frame.began) {
            self.fire(BusEvent::OnAbilityResolved, actor, target, |_| {});
        }
        if let Some(channel) = &def.channel
            && !self.world[actor].died_since(frame.began)
        {
            self.begin_channel(action, channel, frame.began);
        }
        Ok(())
    }

    /// An ability's `on_resolve` or `on_tick`: the fight that it starts, the ops, then the wrath of those
    /// that they hurt.
    pub fn take_effect(
        &mut self,
        ability: AbilityId,
        ops: &[OpId],
        at: Option<[f64; 2]>,
        frame: &mut Frame,
    ) -> bool {
        let (actor, target, def) = (frame.actor, frame.target, &self.program.pack[ability]);
        let starts_no_fight = def.starts_no_fight || self.world.stage.landing.is_some();
        if def.harmful
            && actor != target
            && !self.either_died(frame)
            && self.gate(frame, target)
            && !starts_no_fight
        {
            self.draw_into_fight(actor, target);
        }
        (frame.cause, frame.starts_no_fight) = (Cause::Ability(ability).into(), starts_no_fight);
        (frame.has_a_point, self.world.stage.point) = (at.is_some(), at);
        frame.tags = self.world.stage.extend(frame.tags, &def.tags);
        self.world.stage.notes_struck = def.harmful && !starts_no_fight;
        let succeeded = self.run(ops, frame);
        self.world.stage.notes_struck = false;
        self.world.stage.end(frame.values);
        self.strike_back(actor, frame.began);
        succeeded
    }

    /// Ends the pending action as committed.
    pub fn conclude(&mut self, actor: Slot, target: Slot) {
        let rare = self.world[actor].rare_mut();
        let Some(Pending { ability, direction, at, ref channel, .. }) = rare.pending else {
            return;
        };
        let (sequence, channel) = (rare.action_sequence, channel.is_some());
        rare.pending = None;
        self.tell(EventMask::ACTION_COMMITTED, actor, target, move |view| {
            EventKind::ActionCommitted {
                ability: view.ability_name(ability),
                sequence,
                direction,
                at,
                channel,
            }
        });
    }

    /// Says whether there was one to cancel.
    pub(crate) fn cancel_action(&mut self, actor: Slot, reason: Cancellation) -> bool {
        let Some(action) = self.world[actor].rare().pending else { return false };
        self.world[actor].rare_mut().pending = None;
        let target =
            self.world.slot_of(action.target).filter(|&target| self.world[target].is_present());
        self.tell(EventMask::ACTION_CANCELLED, actor, target.unwrap_or(NOBODY), move |view| {
            EventKind::ActionCancelled {
                ability: view.ability_name(action.ability),
                sequence: view.world[actor].rare().action_sequence,
                reason,
            }
        });
        true
    }
}
