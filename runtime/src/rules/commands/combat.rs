//! The commands by which one entity acts on another.

use super::{
    Obeyed,
    arguments::{finite, named},
};
use crate::{
    Refusal, command,
    eval::{BlowTags, Frame},
    rules::{Exec, affects::Application, damage::Blow},
    time::pulse_nanos,
    world::{NOBODY, Origin},
};

impl Exec<'_> {
    /// The gate, as a command meets it.
    #[inline(always)]
    fn unless_protected(&mut self, frame: &Frame) -> Obeyed {
        if self.gate(frame, frame.target) { Ok(()) } else { Err(Refusal::Protected) }
    }

    pub(super) fn obey_attack(&mut self, attack: &command::Attack) -> Obeyed {
        let actor = self.view().actor(&attack.actor)?;
        let target = self.view().target(actor, &attack.target)?;
        if actor == target {
            return Err(Refusal::TargetInvalid);
        }
        let frame = Frame { deliberate: true, ..Frame::new(&self.world, actor, target) };
        let facts = self.view().particulars(attack.facts.as_ref(), None)?;
        self.unless_protected(&frame)?;
        self.set_standing_facts(actor, target, facts);
        self.start_fight(actor, target);
        if !self.world.rounds.timed.is_empty() {
            self.act_when_idle(actor, !self.world[actor].player);
        }
        Ok(())
    }

    pub(super) fn obey_swing(&mut self, swing: &command::Swing) -> Obeyed {
        let actor = self.view().actor(&swing.actor)?;
        let (target, arms) =
            (self.world.present(&swing.target).unwrap_or(NOBODY), self.view().first_arms(actor));
        let frame = Frame { cause: arms.cause(), ..self.command_frame(actor, target) };
        let given = self.view().particulars(swing.facts.as_ref(), None)?;
        self.as_commanded([actor, target], given, |exec| {
            exec.try_gates(&frame, arms)?;
            exec.swing(&frame, arms);
            Ok(())
        })
    }

    pub(super) fn obey_check(&mut self, check: &command::Check) -> Obeyed {
        let (view, checks) = (self.view(), &self.program.pack.named_checks);
        let actor = view.actor(&check.actor)?;
        let index: usize = named(checks, "check", &check.check)?;
        let target =
            check.target.as_ref().map_or(Ok(actor), |target| view.target(actor, target))?;
        let given = view.particulars(check.facts.as_ref(), None)?;
        let mut frame = self.command_frame(actor, target);
        self.as_commanded([actor, target], given, |exec| {
            exec.check(checks[index].body, &mut frame)
        });
        Ok(())
    }

    pub(super) fn obey_damage(&mut self, damage: &command::Damage) -> Obeyed {
        let (view, pack) = (self.view(), &self.program.pack);
        let actor = view.optional_actor(damage.actor.as_ref())?;
        let damage_type =
            damage.damage_type.as_ref().map(|name| named(&pack.damage_types, "damage type", name));
        let pool = damage.resource.as_ref().map(|name| named(&pack.pools, "pool", name));
        let tags = BlowTags { damage_type: damage_type.transpose()?, ..BlowTags::default() };
        let blow = Blow::new(finite(damage.amount)?, pool.transpose()?, tags);
        let frame = self.command_frame(actor, view.target(actor, &damage.target)?);
        self.unless_protected(&frame)?;
        self.deal(&frame, &blow);
        Ok(())
    }

    /// Says whether it was applied.
    pub(super) fn obey_affect(&mut self, command: &command::Affect) -> Result<bool, Refusal> {
        let (view, pack) = (self.view(), &self.program.pack);
        let source = view.optional_actor(command.actor.as_ref())?;
        let affect = named(&pack.affects, "affect", &command.affect)?;
        let magnitude = finite(command.magnitude.unwrap_or(1.0))?;
        let nanos = command.duration.map(|time| view.nanos(time)).transpose()?;
        let duration = nanos.map(|nanos| nanos.div_ceil(pulse_nanos(&pack.rules)) as f64);
        let harms = view.is_harmful(affect, magnitude);
        let frame = self.command_frame(source, view.target(source, &command.target)?);
        if harms {
            self.unless_protected(&frame)?;
        }
        Ok(self
            .apply_affect(&frame, Application { duration, magnitude, ..Application::of(affect) }))
    }

    pub(super) fn obey_remove_affect(&mut self, remove: &command::RemoveAffect) -> Obeyed {
        let bearer = self.view().target(NOBODY, &remove.target)?;
        let affect = named(&self.program.pack.affects, "affect", &remove.affect)?;
        for &serial in
            &self.serials(bearer, |on| on.affect == affect && on.origin == Origin::Applied)
        {
            self.expire(bearer, serial);
        }
        Ok(())
    }

    pub(super) fn obey_disengage(&mut self, disengage: &command::Disengage) -> Obeyed {
        let actor = self.view().actor(&disengage.actor)?;
        if !self.world[actor].is_fighting() {
            return Err(Refusal::NotFighting);
        }
        self.disengage(actor);
        Ok(())
    }
}
