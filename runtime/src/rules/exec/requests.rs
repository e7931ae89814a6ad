//! Carrying out what a script asked for, once it has returned.

use crate::{
    Checkpoint, EventKind, EventMask,
    eval::{BlowTags, Crit, Frame, View},
    link::{Marks, price},
    rules::{Exec, affects::Application, damage::Blow},
    script::{Ask, Call, Cue, Reply, Request, Verdict},
    world::NOBODY,
};

impl Exec<'_> {
    pub fn carry_out(&mut self, call: &Call, reply: Reply, frame: &Frame) {
        let (owner, definition) =
            (call.owner, &self.program.names.script_owners[call.script.index()]);
        let acted = !reply.spent.is_empty() || !reply.requests.is_empty();
        if acted || reply.state.is_some() {
            self.expose_draws();
        }
        let did_something = acted || reply.verdict != Verdict::default();
        if let Some(checkpoint) = checkpoint(call.cue).filter(|_| did_something) {
            let event = |view: View<'_>| EventKind::Reaction {
                checkpoint,
                definition: definition.clone(),
                cancelled: reply.verdict.cancel,
                redirected_to: reply.verdict.redirect.and_then(|victim| view.party(victim)),
            };
            self.tell(EventMask::REACTION, owner, frame.other, event);
        }
        if let Some(state) = reply.state {
            let states = &mut self.world[owner].rare_mut().states;
            match states.iter_mut().find(|entry| entry.0 == *definition) {
                Some(entry) => entry.1 = state,
                None => states.push((definition.clone(), state)),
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
            self.fulfil(
                ask,
                &Frame { target, magnitude: 1.0, stacks: 1, crit: Crit::NONE, marks, ..*frame },
            );
        }
    }

    fn fulfil(&mut self, ask: Ask, frame: &Frame) {
        let target = frame.target;
        if target == NOBODY
            || self.world[target].died_since(frame.began) && !matches!(ask, Ask::Emit { .. })
        {
            return;
        }
        match ask {
            Ask::Damage { amount, damage_type, pool } => {
                let tags = BlowTags { damage_type, chain: frame.tags, marks: frame.marks };
                self.deal(frame, target, &Blow { amount, pool, tags });
            }
            Ask::Heal { pool, amount } => _ = self.heal(frame, pool, amount),
            Ask::ModifyResource { pool, amount } => _ = self.modify_resource(frame, pool, amount),
            Ask::ApplyAffect { affect, duration, magnitude } => {
                let magnitude = magnitude.unwrap_or(1.0);
                self.apply_affect(
                    frame,
                    Application { duration, magnitude, ..Application::of(affect) },
                );
            }
            Ask::RemoveAffect { affect } => _ = self.remove_affect(frame, affect, u64::MAX),
            Ask::Attack => _ = self.attack_op(frame, None, None),
            Ask::Send { text } => _ = self.send_text(frame, &text),
            Ask::Emit { name, values } => {
                self.tell(EventMask::CUSTOM, frame.actor, target, |_| EventKind::Custom {
                    name,
                    values,
                });
            }
        }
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
        })
    }
}

fn checkpoint(cue: Cue) -> Option<Checkpoint> {
    match cue {
        Cue::Event { .. } | Cue::Op { .. } => None,
        Cue::ToHit { .. } => Some(Checkpoint::ToHit),
        Cue::AfterRoll { .. } => Some(Checkpoint::AfterRoll),
        Cue::DamageTaken { .. } => Some(Checkpoint::OnDamageTaken),
        Cue::BeforeCastCommit { .. } => Some(Checkpoint::BeforeCastCommit),
    }
}
