//! Carrying out what a script asked for, once it has returned.

use fracas_ir::AbilityId;

use crate::{
    EventKind, EventMask,
    eval::{BlowTags, Crit, Frame},
    link::{Marks, price},
    rules::{Exec, affects::Application, damage::Blow},
    script::{Ask, Call, Cue, Reply, Request, Verdict},
    world::{NOBODY, Portion},
};

impl Exec<'_> {
    #[inline(never)]
    pub fn carry_out(&mut self, call: &Call, reply: Reply, frame: &Frame) {
        let (owner, definition) =
            (call.owner, &self.program.names.script_owners[call.script.index()]);
        let acted = !reply.spent.is_empty() || !reply.requests.is_empty();
        if acted || reply.state.is_some() {
            self.expose_draws();
        }
        let has_a_verdict = reply.verdict != Verdict::default();
        if has_a_verdict {
            self.heed(call, &reply.verdict, &mut { *frame });
        }
        let is_told = matches!(call.cue, Cue::Reaction(_)) && (acted || has_a_verdict);
        let told = (is_told && self.wants(EventMask::REACTION)).then(|| {
            let calls = || reply.requests.iter().any(|it| matches!(it.ask, Ask::Call { .. }));
            self.tell_reaction(owner, definition, &None, calls)
        });
        if let Some(state) = reply.state.filter(|_| owner != NOBODY) {
            let states = &mut self.world[owner].rare_mut().states;
            match states.iter_mut().find(|entry| entry.0 == *definition) {
                Some(entry) => entry.1 = state.into(),
                None => states.push((definition.clone(), state.into())),
            }
        }
        for (pool, amount) in reply.spent {
            self.spend(owner, pool, amount);
        }
        for Request { target, ask } in reply.requests {
            if self.world[owner].died_since(frame.began)
                || !self.afford(ask.price(), |exec| exec.place_of_script(call.script))
            {
                break;
            }
            let marks = frame.marks.without(Marks::CRIT);
            let has_a_point = frame.has_a_point && target == frame.target;
            self.fulfil(
                call,
                ask,
                &Frame {
                    target,
                    magnitude: 1.0,
                    stacks: 1,
                    crit: Crit::NONE,
                    marks,
                    has_a_point,
                    ..*frame
                },
            );
        }
        told.flatten().inspect(|&told| self.tell_its_ending(told));
    }

    /// Makes the changes that the reaction ops would.
    fn heed(&mut self, call: &Call, verdict: &Verdict, frame: &mut Frame) {
        for &keep in &verdict.rerolls {
            if self.afford(price::OP, |exec| exec.place_of_script(call.script)) {
                self.reroll(keep, frame);
            }
        }
        for &(quantity, by) in &verdict.adjustments {
            self.adjust(quantity, by, frame);
        }
        for &Portion { damage_type, amount } in &verdict.parts {
            self.add_damage(damage_type, amount, frame);
        }
        if verdict.cancel {
            self.cancel(frame);
        }
        if let Some(victim) = verdict.redirect {
            self.redirect(victim, frame);
        }
    }

    fn fulfil(&mut self, call: &Call, ask: Ask, frame: &Frame) {
        let target = frame.target;
        if self.is_a_new_exchange(frame.actor, target) {
            return self
                .as_an_exchange(frame.actor, target, move |exec| exec.fulfil(call, ask, frame));
        }
        if target == NOBODY
            || self.world[target].died_since(frame.began)
                && !matches!(ask, Ask::Emit { .. } | Ask::Call { .. })
        {
            return;
        }
        match ask {
            Ask::Damage { amount, damage_type, pool } => {
                let tags = BlowTags { damage_type, chain: frame.tags, marks: frame.marks };
                self.deal(&Frame { target, ..*frame }, &Blow::new(amount, pool, tags));
            }
            Ask::Heal { pool, amount } => _ = self.heal(frame, pool, amount),
            Ask::ModifyResource { pool, amount } => {
                _ = self.modify_resource(frame, pool, amount, true)
            }
            Ask::ApplyAffect { affect, duration, magnitude } => {
                let magnitude = magnitude.unwrap_or(1.0);
                self.apply_affect(
                    frame,
                    Application { duration, magnitude, ..Application::of(affect) },
                );
            }
            Ask::RemoveAffect { affect } => _ = self.remove_affect(frame, affect, u64::MAX, false),
            Ask::Attack => _ = self.attack_op(frame, None, None),
            Ask::Call { ability } => self.call_for_a_script(call, ability, *frame),
            Ask::Send { text } => _ = self.send_text(frame, &text),
            Ask::Emit { name, values } => {
                self.tell(EventMask::CUSTOM, frame.actor, target, move |_| EventKind::Custom {
                    name,
                    values,
                });
            }
        }
    }

    /// No check of the pack can see this call, so it counts as a handler: the ability may run the script again.
    #[inline(never)]
    fn call_for_a_script(&mut self, call: &Call, ability: AbilityId, mut frame: Frame) {
        if let (Cue::Reaction(_), Some(matter)) = (call.cue, self.world.stage.matter(call.matter)) {
            matter.show_to(&mut frame);
        } else {
            self.follow_matter(&mut frame);
        }
        self.spend_work(price::each(self.program.pack[ability].tags.len()));
        let place = |exec: &Self| exec.place_of_script(call.script);
        self.nested(call.owner, place, |exec| exec.call(ability, &mut frame));
    }
}

impl Ask {
    fn price(&self) -> u32 {
        price::OP.saturating_add(match self {
            Self::Send { text } => price::text(text.len()),
            Self::Emit { name, values } => {
                price::custom_event(name, values.iter().map(|value| value.0.as_str()))
            }
            Self::Damage { .. } | Self::Heal { .. } | Self::ModifyResource { .. } => 0,
            Self::ApplyAffect { .. } | Self::RemoveAffect { .. } | Self::Attack => 0,
            Self::Call { .. } => 0,
        })
    }
}
