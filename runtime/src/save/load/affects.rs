//! Saved affects, held to what the pack now says of them.

use fracas_ir::{Affect, AffectId, Stacking, limits::AFFECTS_ON_AN_ENTITY};

use super::{Loader, names::Table};
use crate::{
    eval::Frame,
    save::{find_renamed, report::Subject},
    world::{
        Entries, Instance, Life, ModifierValues, NEVER, NOBODY, Origin, Phase, SavedAffect, Slot,
        Turns, WHOLE_ROOM, stack_limit,
    },
};

impl Loader<'_, '_> {
    /// Puts on saved affects, with the innate and worn ones as the pack now lists them. Leaves in `entries`
    /// those that have no place.
    pub(super) fn bear_all(&mut self, slot: Slot, entries: &mut Entries, is_fighting: bool) {
        let program = self.exec.program;
        let table = Table { key: "affects", section: "affect_defs", defs: &program.pack.affects };
        let applied = entries.affects.iter().filter(|saved| !saved.is_given());
        let names = applied.map(|saved| &saved.affect);
        let places = self.find_all(slot, table, names, &mut entries.superseded);
        let (mut owed, wears_inert) = (self.owed(slot), entries.items.iter().any(|item| item.worn));

        for mut saved in std::mem::take(&mut entries.affects) {
            self.allow_work();
            let subject = self.subject(slot, "affect_defs", &saved.affect);
            let place = if saved.is_given() {
                (saved.remaining, saved.turns) = (None, None);
                if saved.from_aura {
                    self.place_for_held(slot, &saved)
                } else {
                    self.take_owed(&mut owed, &saved)
                }
            } else {
                places.get(&saved.affect).map(|&affect| (affect.into(), Origin::Applied))
            };
            let has_room = self.exec.world[slot].affects().len() < AFFECTS_ON_AN_ENTITY;
            if let Some((affect, origin)) = place.filter(|_| has_room) {
                let is_borne = self.bear(slot, affect, origin, saved, is_fighting);
                self.report.compare_flags(&subject, "borne", [true, is_borne]);
                continue;
            }
            if place.is_some() || saved.is_given() {
                self.report.compare_flags(&subject, "borne", [true, false]);
            }
            // What an inert item gave waits with it.
            if !saved.is_given() || saved.worn_in.is_some() && wears_inert {
                saved.lost_source |= saved.source.is_some();
                saved.leave_zone();
                entries.affects.push(saved);
            }
        }
        for (affect, origin) in owed {
            if self.exec.world[slot].is_present() {
                let before = self.exec.world[slot].affects().len();
                self.exec.attach_innate(slot, affect, origin);
                let is_borne = self.exec.world[slot].affects().len() > before;
                let name = &program.names.affects[affect.index()];
                let subject = self.subject(slot, "affect_defs", name);
                self.report.compare_flags(&subject, "borne", [false, is_borne]);
            }
        }
    }

    /// What its gear and its creature give it.
    fn owed(&self, slot: Slot) -> Vec<(AffectId, Origin)> {
        let (pack, entity) = (&self.exec.program.pack, &self.exec.world[slot]);
        let worn = entity.gear.iter().filter(|worn| worn.working).flat_map(|worn| {
            pack[worn.item].equip_affects.iter().map(|&affect| (affect, Origin::Worn(worn.slot)))
        });
        let innate = pack[entity.creature()].affects.iter().map(|&affect| (affect, Origin::Innate));
        worn.chain(innate).collect()
    }

    /// Whether an aura still gives it is settled once the whole zone is there.
    fn place_for_held(&self, slot: Slot, saved: &SavedAffect) -> Option<(AffectId, Origin)> {
        let (program, entity) = (self.exec.program, &self.exec.world[slot]);
        let affect: AffectId =
            find_renamed(program, "affect_defs", &program.pack.affects, &saved.affect)?;
        let fits = entity.life != Life::Dead
            && program.pack[affect].aura.is_none()
            && entity.instances(affect).all(|instance| instance.origin != Origin::Aura);
        fits.then_some((affect, Origin::Aura))
    }

    /// One from an item follows it to another slot.
    fn take_owed(
        &self,
        owed: &mut Vec<(AffectId, Origin)>,
        saved: &SavedAffect,
    ) -> Option<(AffectId, Origin)> {
        let program = self.exec.program;
        let affect: AffectId =
            find_renamed(program, "affect_defs", &program.pack.affects, &saved.affect)?;
        let worn_in = saved.worn_in.as_ref().and_then(|place| program.names.word(place));
        let alike = (0..owed.len()).filter(|&index| {
            owed[index].0 == affect && (owed[index].1 == Origin::Innate) == saved.innate
        });
        let index = alike.min_by_key(|&index| Some(owed[index].1) != worn_in.map(Origin::Worn))?;
        Some(owed.remove(index))
    }

    /// Says whether it can still be borne.
    fn bear(
        &mut self,
        bearer: Slot,
        affect: AffectId,
        origin: Origin,
        mut saved: SavedAffect,
        is_fighting: bool,
    ) -> bool {
        let (def, present) =
            (&self.exec.program.pack[affect], self.exec.world[bearer].is_present());
        let source = self.source_in_zone(bearer, &saved).filter(|_| present);
        let had_source = saved.source.is_some() || saved.lost_source || saved.player.is_some();
        let is_kept_up = origin == Origin::Aura
            || source.is_some_and(|source| self.exec.world[source].is_alive());
        // Outside a fight, turns might never come.
        let counts_anew = match saved.turns {
            Some(_) => saved.left_zone,
            None => def.turns.is_some() && origin == Origin::Applied,
        };
        if present
            && (def.concentration && had_source && !is_kept_up || counts_anew && !is_fighting)
        {
            return false;
        }

        let subject = self.subject(bearer, "affect_defs", &saved.affect);
        let player = saved.player.as_ref().filter(|_| present);
        let source = source.or_else(|| Some(self.stand_in(bearer, player?))).unwrap_or(NOBODY);
        let memory = saved.memory.take().filter(|_| present).map(|it| self.remember(bearer, *it));
        self.report.compare_flags(&subject, "remembers_source", [true, memory != Some(NOBODY)]);
        let memory = memory.unwrap_or(NOBODY);
        let hook = self.exec.hook_frame(bearer, affect, source, memory, saved.magnitude);
        let stacks_saved = saved.stacks;
        if present {
            self.hold_to_stacks(&subject, def, &mut saved, &hook);
            self.hold_to_beat(&subject, def, &mut saved, &hook);
            if origin == Origin::Applied {
                self.give_lifetime(&subject, def, &mut saved, &hook);
            }
            self.give_ward_and_radius(&subject, affect, &mut saved, &hook);
        }

        let named = if present { source } else { self.source_in_memory(bearer, &saved) };
        let world = &mut self.exec.world;
        let due = |remaining: u64| world.after(remaining.max(present.into()));
        let instance = Instance {
            affect,
            serial: saved.serial,
            origin,
            listens: self.exec.program.affects[affect.index()].listening.once,
            source: named,
            memory,
            magnitude: saved.magnitude,
            stacks: saved.stacks,
            expires: saved.remaining.map_or(NEVER, due),
            turns: saved.turns.map(|left| Turns { left, from: saved.turns_from }),
            next_tick: saved.next_tick.map_or(NEVER, due),
            tick_every: saved.tick_every,
            ward: saved.ward.unwrap_or(0) as i64,
            radius: saved.radius.unwrap_or(WHOLE_ROOM),
            modifiers: ModifierValues::default(),
        };
        if present {
            world.timers.set(instance.expires, Phase::Expiry, instance.serial, bearer);
            world.timers.set(instance.next_tick, Phase::Tick, instance.serial, bearer);
        }
        world.pin(source);
        world.pin(memory);
        let index = world[bearer].affects().len();
        world[bearer].affects_mut().push(instance);
        // Version 1 worked modifiers out before it counted a new stack.
        let is_stale =
            saved.stacks != stacks_saved || saved.modifiers.iter().any(|it| it.2.is_none());
        let hook = hook.with_own_stacks(saved.stacks);
        let values = self.modifiers(&subject, &def.modifiers, saved.modifiers, &hook);
        self.exec.world[bearer].affects_mut()[index].modifiers.clone_from(&values);
        if is_stale && present {
            self.exec.follow_stacks(bearer, index);
            let now = &self.exec.world[bearer].affects()[index].modifiers;
            for ((modifier, &before), &after) in
                def.modifiers.iter().zip(values.iter()).zip(now.iter())
            {
                let what = format!("modifiers.{}", self.exec.program.pack[modifier.attr].name);
                self.report.compare(&subject, &what, [Some(before), Some(after)]);
            }
        }
        if def.concentration && origin == Origin::Applied {
            self.exec.keep_up(bearer, index);
        }
        self.exec.affects_changed(bearer, affect);
        true
    }

    /// A `max_stacks` that is a formula may give less than it did when the stacks came, so it is asked
    /// again only if it has been edited.
    fn hold_to_stacks(
        &mut self,
        subject: &Option<Subject>,
        def: &Affect,
        saved: &mut SavedAffect,
        hook: &Frame,
    ) {
        let (pack, before) = (&self.exec.program.pack, saved.stacks);
        let is_edited = saved.max_stacks.as_ref().is_some_and(|was| *was != stack_limit(pack, def));
        let most = match def.max_stacks {
            _ if def.stacking != Stacking::Stack => 1,
            Some(most) if is_edited || pack[most].as_constant().is_some() => {
                self.exec.count(most, hook).max(1)
            }
            _ => u64::MAX,
        };
        saved.stacks = most.min(before.into()) as u32;
        self.report.compare_counts(subject, "stacks", [Some(before), Some(saved.stacks)]);
    }

    /// A `tick_every` that is a formula keeps what it came to.
    fn hold_to_beat(
        &mut self,
        subject: &Option<Subject>,
        def: &Affect,
        saved: &mut SavedAffect,
        hook: &Frame,
    ) {
        let was = Some(saved.tick_every).filter(|&every| every > 0);
        let every = def.tick_every.map(|every| {
            let kept = was.filter(|_| self.exec.program.pack[every].as_constant().is_none());
            kept.unwrap_or_else(|| self.exec.pulses(every, hook).max(1))
        });
        let next = every.map(|every| saved.next_tick.map_or(every, |next| next.min(every)));
        self.report.compare_counts(subject, "tick_every", [was, every]);
        self.report.compare_counts(subject, "next_tick", [saved.next_tick, next]);
        (saved.tick_every, saved.next_tick) = (every.unwrap_or(0), next);
    }

    /// A ward keeps what it has left, and a `radius` that is a formula what it came to.
    fn give_ward_and_radius(
        &mut self,
        subject: &Option<Subject>,
        affect: AffectId,
        saved: &mut SavedAffect,
        hook: &Frame,
    ) {
        let (pack, before) = (&self.exec.program.pack, (saved.ward, saved.radius));
        saved.ward = pack[affect].absorbs.map(|_| {
            before.0.unwrap_or_else(|| self.exec.ward_size(affect, saved.stacks, hook) as u64)
        });
        self.report.compare_counts(subject, "absorbs", [before.0, saved.ward]);
        let radius = pack[affect].aura.and_then(|aura| aura.radius);
        let is_formula = radius.is_some_and(|radius| pack[radius].as_constant().is_none());
        saved.radius = radius.map(|_| {
            let kept = before.1.filter(|_| is_formula);
            kept.unwrap_or_else(|| self.exec.aura_radius(affect, saved.stacks, hook))
        });
        if is_formula || before.1.is_some() {
            self.report.compare(subject, "radius", [before.1, saved.radius]);
        }
    }

    /// A `duration` or `turns` that the affect did not have begins now.
    fn give_lifetime(
        &mut self,
        subject: &Option<Subject>,
        def: &Affect,
        saved: &mut SavedAffect,
        hook: &Frame,
    ) {
        if let (None, Some(duration)) = (saved.remaining, def.duration) {
            saved.remaining = Some(self.exec.pulses(duration, hook).max(1));
            self.report.compare_counts(subject, "remaining", [None, saved.remaining]);
        }
        if let (None, Some(turns)) = (saved.turns, def.turns) {
            saved.turns = Some(self.exec.count(turns, hook).clamp(1, u32::MAX.into()) as u32);
            saved.turns_from = self.exec.world.serial;
            self.report.compare_counts(subject, "turns", [None, saved.turns]);
        }
    }
}
