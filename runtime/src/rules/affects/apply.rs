//! Putting affects on.

use fracas_ir::{Affect, AffectId, BusEvent, Class, Modifier, Stacking, limits, math};

use crate::{
    EventKind, EventMask, Refusal,
    eval::{Frame, View},
    link::{Barred, price},
    rules::Exec,
    world::{
        Instance, ModifierValues, NEVER, NOBODY, Origin, Phase, Slot, Turns, WHOLE_ROOM, points,
    },
};

/// What an op or a command says of an affect, over what its definition does.
#[derive(Clone, Copy)]
pub(crate) struct Application {
    pub affect: AffectId,
    pub duration: Option<f64>,
    pub turns: Option<f64>,
    pub magnitude: f64,
    /// At least 1.
    pub stacks: u32,
}

impl Application {
    /// One that says nothing.
    pub fn of(affect: AffectId) -> Self {
        Self { affect, duration: None, turns: None, magnitude: 1.0, stacks: 1 }
    }

    /// Whether it leaves an instance that is already on as it is.
    fn yields_to(&self, def: &Affect, instance: &Instance) -> bool {
        match def.stacking {
            Stacking::Ignore => true,
            Stacking::Strongest => !math::at_least(self.magnitude, instance.magnitude),
            Stacking::Refresh | Stacking::Stack | Stacking::Extend => false,
        }
    }
}

impl View<'_> {
    pub fn is_harmful(&self, affect: AffectId, magnitude: f64) -> bool {
        self.program.pack[affect].class == Class::Harmful || magnitude < 0.0
    }

    pub fn is_immune(&self, bearer: Slot, affect: AffectId) -> bool {
        let (pack, link) = (&self.program.pack, &self.program.affects[affect.index()]);
        let mut wards = self.world[bearer].affects().iter().map(|instance| &pack[instance.affect]);
        link.can_be_warded
            && wards.any(|ward| {
                let listed = ward.immune_to_affects.len() + ward.immune_to_categories.len();
                self.world.stage.allowance.spend(price::scan(listed));
                ward.immune_to_affects.contains(&affect)
                    || pack[affect]
                        .category
                        .is_some_and(|category| ward.immune_to_categories.contains(&category))
            })
    }

    /// Where the instance is that applying this again would act on.
    fn reapplied(&self, bearer: Slot, affect: AffectId, source: Slot) -> Option<usize> {
        let per_source = self.program.pack[affect].per_source;
        self.world[bearer].affects().iter().position(|instance| {
            instance.affect == affect
                && instance.origin == Origin::Applied
                && (!per_source || instance.source == source)
        })
    }
}

impl<'a> Exec<'a> {
    /// Applies an affect from the run's agent to its target.
    #[inline(never)]
    pub fn apply_affect(&mut self, frame: &Frame, application: Application) -> bool {
        let (affect, source, bearer) = (application.affect, frame.agent, frame.target);
        let def = &self.program.pack[affect];
        let harms = self.view().is_harmful(affect, application.magnitude);
        if !self.gate_if(harms, frame) || self.view().is_immune(bearer, affect) {
            return false;
        }
        // One's own cast ends before the new one is applied, and so is no longer there to ignore it.
        let is_ignored = |index: usize| {
            let instance = &self.world[bearer].affects()[index];
            application.yields_to(def, instance)
                && (!def.concentration || instance.source != source)
        };
        if matches!(def.stacking, Stacking::Ignore | Stacking::Strongest)
            && self.view().reapplied(bearer, affect, source).is_some_and(is_ignored)
        {
            return false;
        }
        if def.concentration && !self.begin_cast(frame) {
            return false;
        }
        let memory = frame.memory_of(source);
        let mut hook = self.hook_frame(bearer, affect, source, memory, application.magnitude);

        let again = self.view().reapplied(bearer, affect, source);
        let index = match again {
            Some(index) if application.yields_to(def, &self.world[bearer].affects()[index]) => {
                return false;
            }
            Some(index) => self.renew(index, def, application, &mut hook),
            None => match self.attach(application, Origin::Applied, &hook) {
                Some(index) => index,
                None => return false,
            },
        };
        if def.concentration {
            self.keep_up(bearer, index);
        }
        let instance = &self.world[bearer].affects()[index];
        let (stacks, magnitude, expires) = (instance.stacks, instance.magnitude, instance.expires);
        (hook.magnitude, hook.stacks) = (instance.scale(), stacks);
        self.tell(EventMask::AFFECT_APPLIED, source, bearer, move |view| {
            EventKind::AffectApplied {
                affect: view.program.names.affects[affect.index()].clone(),
                stacks,
                magnitude,
                duration: (expires != NEVER).then(|| view.world.until(expires)),
            }
        });
        self.affects_changed(bearer, affect);
        self.heed_prevention(bearer);

        if again.is_none() {
            self.run_hook(&def.on_apply, &mut hook);
        }
        if !self.world[bearer].died_since(hook.began) {
            self.fire(BusEvent::OnApplyAffect, bearer, source, |_| {});
        }
        true
    }

    /// Puts on a creature's or an item's affect, with no gate, hook or event.
    pub(crate) fn attach_innate(&mut self, bearer: Slot, affect: AffectId, origin: Origin) {
        let hook = self.hook_frame(bearer, affect, bearer, NOBODY, 1.0);
        if self.attach(Application::of(affect), origin, &hook).is_some() {
            self.affects_changed(bearer, affect);
        }
    }

    /// Begins a run of an affect's own formulas or hooks.
    pub(crate) fn hook_frame(
        &mut self,
        bearer: Slot,
        affect: AffectId,
        source: Slot,
        memory: Slot,
        magnitude: f64,
    ) -> Frame {
        self.world.next_serial();
        Frame::of_a_hook(&self.world, bearer, affect, [source, memory], magnitude)
    }

    /// Adds a new instance, and gives its index.
    pub fn attach(
        &mut self,
        application: Application,
        origin: Origin,
        hook: &Frame,
    ) -> Option<usize> {
        let (affect, bearer) = (application.affect, hook.actor);
        let def = &self.program.pack[affect];
        if self.world[bearer].affects().len() >= limits::AFFECTS_ON_AN_ENTITY {
            let message =
                format!("an entity has at most 256 affects, so {} was not applied", def.name);
            self.fault(None, &message);
            return None;
        }
        let (duration, turns) = if origin == Origin::Applied {
            self.lifetime(def, application, hook)
        } else {
            (None, None)
        };
        let stacks = match application.stacks {
            1 => 1,
            several => several.min(self.most_stacks(def, hook)).max(1),
        };
        let modifiers = self.affects_values(&def.modifiers, hook, stacks);
        let tick_every = def.tick_every.map_or(0, |every| self.pulses(every, hook).max(1));
        let ward = self.ward_size(affect, stacks, hook);
        let radius = self.aura_radius(affect, stacks, hook);
        let serial = self.world.next_serial();
        let instance = Instance {
            affect,
            serial,
            origin,
            listens: self.program.affects[affect.index()].listening.once,
            source: NOBODY,
            memory: NOBODY,
            magnitude: application.magnitude,
            stacks,
            expires: duration.map_or(NEVER, |duration| self.world.after(duration)),
            turns: turns.map(|left| Turns { left, from: serial }),
            next_tick: if tick_every == 0 { NEVER } else { self.world.after(tick_every) },
            tick_every,
            ward,
            radius,
            modifiers,
        };
        self.world.timers.set(instance.expires, Phase::Expiry, serial, bearer);
        self.world.timers.set(instance.next_tick, Phase::Tick, serial, bearer);
        self.score_affect(bearer, affect, true);
        let index = self.world[bearer].affects().len();
        self.world[bearer].affects_mut().push(instance);
        self.take_source(bearer, index, hook);
        Some(index)
    }

    /// Applies an affect again to the instance at `index`, which keeps its place.
    fn renew(
        &mut self,
        index: usize,
        def: &Affect,
        application: Application,
        hook: &mut Frame,
    ) -> usize {
        let bearer = hook.actor;
        let (duration, turns) = self.lifetime(def, application, hook);
        let old = &self.world[bearer].affects()[index];
        let Instance { affect, serial, mut magnitude, mut stacks, mut next_tick, .. } = *old;
        let (before, (expires, turns)) = (
            (old.expires, next_tick),
            if def.stacking == Stacking::Extend {
                hook.magnitude = magnitude;
                let longer = |duration| self.world.after(self.world.until(old.expires) + duration);
                let more = |(old, more): (Turns, u32)| Turns {
                    left: old.left.saturating_add(more),
                    ..old
                };
                (
                    duration.filter(|_| old.expires != NEVER).map_or(NEVER, longer),
                    old.turns.zip(turns).map(more),
                )
            } else {
                magnitude = application.magnitude;
                let expires = duration.map_or(NEVER, |duration| self.world.after(duration));
                (expires, turns.map(|left| Turns { left, from: self.world.serial + 1 }))
            },
        );
        if def.reset_tick && old.tick_every != 0 {
            next_tick = self.world.after(old.tick_every);
        }
        self.world.next_serial();
        if def.stacking == Stacking::Stack {
            stacks = stacks
                .saturating_add(application.stacks)
                .min(self.most_stacks(def, hook).max(stacks));
        }
        let modifiers = self.affects_values(&def.modifiers, hook, stacks);
        let (ward, radius) =
            (self.ward_size(affect, stacks, hook), self.aura_radius(affect, stacks, hook));
        if expires != before.0 {
            self.world.timers.set(expires, Phase::Expiry, serial, bearer);
        }
        if next_tick != before.1 {
            self.world.timers.set(next_tick, Phase::Tick, serial, bearer);
        }
        let on = &mut self.world[bearer].affects_mut()[index];
        (on.magnitude, on.stacks, on.expires, on.turns) = (magnitude, stacks, expires, turns);
        (on.next_tick, on.ward, on.radius, on.modifiers) = (next_tick, ward, radius, modifiers);
        let (source, memory) = (on.source, on.memory);
        self.release_source(affect, serial, [source, memory]);
        self.take_source(bearer, index, hook);
        index
    }

    #[inline(always)]
    fn affects_values(
        &mut self,
        modifiers: &[Modifier],
        hook: &Frame,
        stacks: u32,
    ) -> ModifierValues {
        let mut values = ModifierValues::default();
        for modifier in modifiers {
            let number = self.program.formulas.get(modifier.value);
            values.push(
                number
                    .as_constant()
                    .unwrap_or_else(|| self.number(number, &hook.with_own_stacks(stacks))),
            );
        }
        values
    }

    #[inline(always)]
    fn most_stacks(&mut self, def: &Affect, hook: &Frame) -> u32 {
        math::small_count(self.key(def.max_stacks, hook, u32::MAX.into()))
    }

    /// What an affect's `absorbs` comes to, with its magnitude and stacks counted as in an `add`.
    #[inline]
    pub(crate) fn ward_size(&mut self, affect: AffectId, stacks: u32, hook: &Frame) -> i64 {
        let link = self.program.affects[affect.index()].ward;
        let Some((absorbs, link)) = self.program.pack[affect].absorbs.zip(link) else { return 0 };
        let size = self.value(absorbs, &hook.with_own_stacks(stacks));
        let (magnitude, stacks) = link.unnamed(hook.magnitude, stacks);
        points(size * magnitude * f64::from(stacks)).max(0)
    }

    #[inline]
    pub(crate) fn aura_radius(&mut self, affect: AffectId, stacks: u32, hook: &Frame) -> f64 {
        let radius = self.program.pack[affect].aura.and_then(|aura| aura.radius);
        radius.map_or(WHOLE_ROOM, |radius| self.value(radius, &hook.with_own_stacks(stacks)))
    }

    /// Its duration and its turns, each at least 1.
    #[inline(always)]
    fn lifetime(
        &mut self,
        def: &Affect,
        application: Application,
        hook: &Frame,
    ) -> (Option<u64>, Option<u32>) {
        let duration = application
            .duration
            .or_else(|| def.duration.map(|duration| self.value(duration, hook)));
        let turns = application.turns.or_else(|| def.turns.map(|turns| self.value(turns, hook)));
        (
            duration.map(|duration| math::pulses(duration).max(1)),
            turns.map(|turns| math::small_count(turns).max(1)),
        )
    }

    /// Works out again the modifiers that name the stacks of the instance at `index`, which have changed.
    pub(crate) fn follow_stacks(&mut self, bearer: Slot, index: usize) {
        let Instance { affect, source, memory, magnitude, stacks, .. } =
            self.world[bearer].affects()[index];
        let hook =
            self.hook_frame(bearer, affect, source, memory, magnitude).with_own_stacks(stacks);
        let (def, link) = (&self.program.pack[affect], &self.program.affects[affect.index()]);
        for (at, modifier) in def.modifiers.iter().enumerate() {
            if link.modifiers[at].names_own_stacks {
                self.world[bearer].affects_mut()[index].modifiers[at] =
                    self.value(modifier.value, &hook);
            }
        }
    }

    /// Brings an entity into line after an affect came on, changed or went.
    pub(crate) fn affects_changed(&mut self, bearer: Slot, affect: AffectId) {
        let (def, link) = (&self.program.pack[affect], &self.program.affects[affect.index()]);
        self.spend_work(link.price);
        let entity = &self.world[bearer];
        if link.is_summarised
            || entity.counts_turns
            || entity.affects().iter().any(|on| on.turns.is_some())
        {
            self.summarise_affects(bearer);
        } else {
            self.spend_work(price::scan(entity.affects().len()));
        }
        self.mark_modified(bearer, &def.modifiers);
        if !def.tags.is_empty() {
            let kind = self.program.kind(self.world[bearer].creature());
            self.mark(bearer, kind.tag_readers.iter().copied());
        }
        self.recompute(bearer);
        if link.has_aura && self.world.stage.arriving != bearer {
            self.follow_auras(bearer);
        }
    }

    /// Works out what a swing needs to know of an entity's affects and its room.
    pub(crate) fn summarise_affects(&mut self, slot: Slot) {
        let program = self.program;
        let mut barred = self.world.room_of(slot).barred;
        let entity = &mut self.world[slot];
        if program.profile(entity.profile).broken {
            barred = barred.with(Barred::BROKEN);
        }
        let (creature, mut bits) =
            (&program.creatures[entity.creature().index()], std::mem::take(&mut entity.bits));
        let mut listening = creature.listening;
        let (mut factors, mut turns, mut suspends_death, mut work) = (false, false, false, 0);
        let mut wards = entity.undying;
        bits.clear();
        let own = &creature.bits;
        own.iter().for_each(|&bit| bits.insert(bit));
        work += own.len();
        for instance in entity.affects() {
            let link = &program.affects[instance.affect.index()];
            link.bits.iter().for_each(|&bit| bits.insert(bit));
            (listening, barred) = (listening.with(link.listening), barred.with(link.barred));
            factors |= !link.damage_factors.is_empty();
            wards |= link.ward.is_some();
            turns |= instance.turns.is_some();
            suspends_death |= link.suspends_death;
            work += 1 + link.bits.len();
        }
        (entity.listens, entity.listens_again) = (listening.once, listening.again);
        (entity.barred, entity.bits) = (barred, bits);
        (entity.has_damage_factors, entity.counts_turns) = (factors, turns);
        entity.cover.set_wards(wards);
        entity.downed &= suspends_death;
        self.spend_work(price::scan(work));
        self.note_reactions(slot);
    }

    /// Follows a change to an entity's affects or place, which may have kept it or others from acting.
    #[inline]
    pub fn heed_prevention(&mut self, slot: Slot) {
        self.halt_if_prevented(slot);
        self.heed_auras();
    }

    /// One who cannot act loses its pending action and its concentration.
    pub fn halt_if_prevented(&mut self, slot: Slot) {
        if self.world[slot].barred.any_of(Barred::ACT) {
            self.cancel_action(slot, Refusal::Prevented.into());
            self.end_concentration(slot);
        }
    }

    /// Call while no instance of the affect is on: before the first comes, or after the last went.
    pub fn score_affect(&mut self, bearer: Slot, affect: AffectId, on: bool) {
        if let Some((scorekeeper, view)) = self.scorekeeper()
            && view.world[bearer].master == bearer
            && !view.has_affect(bearer, affect)
        {
            scorekeeper.affect(view.world[bearer].seat(), affect, on, view.world.now);
        }
    }
}
