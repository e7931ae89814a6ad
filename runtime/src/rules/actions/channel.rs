//! Channels: the second action of an ability, which ticks until it ends or is cut short.

use fracas_ir::{AbilityId, Channel};

use super::Cleared;
use crate::{
    Refusal,
    eval::Frame,
    link::{Barred, price},
    rules::Exec,
    world::{Beat, NEVER, NOBODY, Pending, Phase, Slot, UsedFrom},
};

impl Exec<'_> {
    /// Follows a commit that began at the serial `began`, and that its actor lived through.
    #[inline(never)]
    pub(super) fn begin_channel(&mut self, action: &Cleared, channel: &Channel, began: u64) {
        let Cleared { actor, target, source, .. } = *action;
        let [duration, every] = self.channel_times(channel, actor, target);
        let beat = Beat { next: self.world.now.saturating_add(every), every };
        let source = if self.view().still_has(actor, source) { source } else { UsedFrom::Spent };
        let target = if self.world[target].died_since(began) { NOBODY } else { target };
        let pending = Pending { duration, source, channel: Some(beat), ..action.pending() };
        self.wind_up(actor, target, pending);
        if self.world[actor].barred.any_of(Barred::ACT) {
            self.cancel_action(actor, Refusal::Prevented.into());
        } else if duration == 0 {
            self.conclude(actor, target);
        }
    }

    /// Its duration, and the time between its ticks.
    fn channel_times(&mut self, channel: &Channel, actor: Slot, target: Slot) -> [u64; 2] {
        let keys = channel.every.into_iter().chain([channel.duration]);
        self.spend_work(self.program.formulas.price(keys).saturating_add(price::OP));
        let frame = self.frame(actor, target);
        let duration = self.value(channel.duration, &frame);
        let every = channel.every.map_or(NEVER, |every| self.pulses(every, &frame).max(1));
        [self.view().wind_up_pulses(duration), every]
    }

    /// A tick, the end, or both.
    #[inline(never)]
    pub(super) fn go_on_channelling(&mut self, action: &Cleared, mut pending: Pending, beat: Beat) {
        let (actor, now) = (action.actor, self.world.now);
        if beat.next <= now {
            if let Err(refusal) = self.view().may_tick(action) {
                self.cancel_action(actor, refusal.into());
                return;
            }
            pending.channel = Some(Beat { next: now.saturating_add(beat.every), ..beat });
            self.world[actor].rare_mut().pending = Some(pending);
            self.tick_channel(action.ability, actor, action.target, action.at);
        }
        if !self.world[actor].is_busy() {
            // The tick killed, stunned or interrupted the user, which has cancelled it already.
        } else if pending.due <= now {
            self.conclude(actor, self.view().captured(&pending));
        } else {
            self.world.timers.set(pending.next_pulse(), Phase::Commit, pending.serial, actor);
        }
    }

    fn tick_channel(
        &mut self,
        ability: AbilityId,
        actor: Slot,
        target: Slot,
        at: Option<[f64; 2]>,
    ) -> bool {
        let Some(channel) = &self.program.pack[ability].channel else { return false };
        let mut frame = self.command_frame(actor, target);
        self.take_effect(ability, &channel.on_tick, at, &mut frame)
    }

    /// For exact odds: every tick of the channel that would follow the run in `resolved`, with no time
    /// between. Says whether any succeeded, if there were any.
    pub fn hasten_channel(&mut self, ability: AbilityId, resolved: &Frame) -> Option<bool> {
        let (Frame { actor, target, began, .. }, mut any) = (*resolved, None);
        let channel = self.program.pack[ability].channel.as_ref()?;
        let at = self.world.stage.point;
        let [duration, every] = self.channel_times(channel, actor, target);
        // It is pending, so that whatever would cut it short does.
        let action = Cleared {
            actor,
            ability,
            target,
            direction: None,
            at,
            source: UsedFrom::Spent,
            duration,
        };
        self.wind_up(actor, target, action.pending());
        for _ in 0..duration / every {
            if self.world.any_died_since([actor, target], began)
                || !self.world[actor].is_busy()
                || self.view().is_barred_from(actor, &self.program.pack[ability])
                || !self.afford(price::OP, |_| None)
            {
                break;
            }
            self.with_own_handlers(|exec| {
                any = any.max(Some(exec.tick_channel(ability, actor, target, at)));
            });
        }
        self.conclude(actor, target);
        any
    }
}
