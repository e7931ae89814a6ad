//! An entity's part of a likeness.

use fracas_ir::AttrId;

use super::{Series, Writer, bits, point, until};
use crate::world::{
    BackgroundSwing, Beat, Carried, Data, Entity, Instance, Life, NOBODY, Notices, Particulars,
    Pending, Pool, Rare, Recollection, Regard, Slot, Spent, Streak, Turns, UsedFrom, Worn,
};

impl Writer<'_> {
    pub(super) fn entity(&mut self, slot: Slot) {
        let entity = &self.world[slot];
        let Entity {
            fight,
            protected_until,
            invulnerable_until,
            target,
            room,
            master,
            life,
            downed,
            player,
            pvp,
            in_on_hit,
            regenerating,
            pools,
            at,
            deaths,
            id,
            team,
            bases,
            items,
            gear,
            seat,
            // Written by the functions below.
            rare: _,
            traits: _,
            threat: _,
            joined_round: _,
            // Its place in the cast. Whatever would compare with `died` is written as what it would find.
            serial: _,
            died: _,
            // Derived.
            profile: _,
            listens: _,
            hearing: _,
            listens_again: _,
            has_tactics: _,
            counts_turns: _,
            has_damage_factors: _,
            cover: _,
            barred: _,
            bits: _,
            attackers: _,
            threatens: _,
            pins: _,
            // Only a simulation sets it, and that compares no zones.
            undying: _,
            // Only engines and events go by these.
            show_rolls: _,
            kept: _,
            generation: _,
            name: _,
        } = entity;
        let (now, is_a_summon) = (self.world.now_for(slot), entity.rare().summoner != NOBODY);
        let flags = [*downed, *player, *pvp, *in_on_hit, *regenerating, is_a_summon, *fight != 0];
        self.put(flags.iter().fold(0u8, |all, &flag| all << 1 | u8::from(flag)));
        self.put((*life as u8, seat, team, deaths, point(*at)));
        if *player || is_a_summon && self.has(Notices::SUMMONS_ID) {
            self.put(id);
        }
        self.room(*room);
        self.put((until(*protected_until, now), until(*invulnerable_until, now)));
        pools.iter().for_each(|Pool { value, max }| self.put((value, max)));

        let (creature, weapon, own_values) = entity.parts();
        self.put((creature, weapon));
        self.values(own_values);
        self.values(bases.iter().copied());
        self.put((items.len(), gear.len(), entity.affects().len()));
        for Carried { item, count, charges, durability, values, serial: _, id: _ } in items {
            self.put((item, count, charges, durability));
            values.defined().for_each(|(_, value)| self.put(bits(value)));
        }
        for Worn { slot, item, carried, working, modifiers } in gear {
            self.put((slot, item, place_of(entity, *carried), working));
            modifiers.iter().for_each(|&value| self.put(bits(value)));
        }
        entity.affects().iter().for_each(|instance| self.instance(slot, instance, now));
        self.rare(entity, now);

        if *life != Life::Memory {
            self.put((self.number(*target), self.number(*master)));
            self.threat(slot);
            if *fight != 0 {
                let rounds = if self.has(Notices::ROUND) { self.rounds_fought(entity) } else { 0 };
                self.put((self.rank(Series::Fight, *fight), rounds));
            }
        }
    }

    pub(super) fn memory(&mut self, memory: Slot) {
        self.put(memory != NOBODY);
        if memory != NOBODY && self.has(Notices::MEMORY) {
            self.entity(memory);
        }
    }

    fn values(&mut self, values: impl Iterator<Item = (AttrId, f64)>) {
        let left_out =
            self.program.known.combat_order.filter(|_| !self.lens.notices.need_whole_initiative());
        for (attr, value) in values.filter(|entry| Some(entry.0) != left_out) {
            self.put((attr.0 + 1, bits(value)));
        }
        self.put(0u32);
    }

    /// Who is on its list always matters. Where threat only grows by blows, a foe is chosen by its lead over
    /// the others, so the least of theirs is taken off them all.
    fn threat(&mut self, slot: Slot) {
        let (world, entity) = (self.world, &self.world[slot]);
        let is_whole = self.lens.notices.need_whole_threat();
        let by_leads =
            self.has(Notices::THREAT_WEIGHED) && self.lens.threat_apart != Some(world.handle(slot));
        let is_a_foe = |other: Slot| world[other].is_alive() && world[other].team != entity.team;
        let least = if by_leads && !is_whole {
            let foes = self.cast.iter().filter(|&&other| is_a_foe(other));
            foes.map(|&foe| entity.threat_toward(foe)).fold(f64::MAX, f64::min)
        } else {
            0.0
        };
        for &(other, amount) in &entity.threat {
            let matters = is_whole || by_leads && is_a_foe(other);
            self.put((self.number(other) + 1, if matters { bits(amount - least) } else { 0 }));
        }
        self.put(0u32);
    }

    fn instance(&mut self, bearer: Slot, instance: &Instance, now: u64) {
        let Instance {
            affect,
            serial,
            origin,
            source,
            memory,
            magnitude,
            stacks,
            expires,
            turns,
            next_tick,
            tick_every,
            ward,
            radius,
            modifiers,
            // Derived.
            listens: _,
        } = instance;
        self.put((
            affect,
            origin,
            self.number(*source),
            bits(*magnitude),
            stacks,
            ward,
            bits(*radius),
        ));
        self.put((until(*expires, now), until(*next_tick, now), tick_every));
        modifiers.iter().for_each(|&value| self.put(bits(value)));
        let spares_this_turn =
            |from| bearer == self.progress.fighter && from >= self.progress.began;
        self.put(turns.map(|Turns { left, from }| (left, spares_this_turn(from))));
        if self.world[bearer].is_alive() {
            self.put(self.rank(Series::Affect, *serial));
            self.memory(*memory);
        } else {
            // A memory has no number.
            self.put(*source == bearer);
        }
    }

    fn rare(&mut self, entity: &Entity, now: u64) {
        let Rare {
            grants,
            cooldowns,
            spent,
            lag_until,
            idle_until,
            pending,
            used,
            summoner,
            vanishes,
            respawn_room,
            states,
            clock_lead,
            overruns,
            fractions,
            recollection,
            // Written as they stand in the present fight.
            background_swing: _,
            streak: _,
            standing_facts: _,
            action_particulars: _,
            // It only chooses a plan.
            is_informed: _,
            // Derived from the affects, the auras and the summoners.
            concentration: _,
            fields: _,
            summons: _,
            brood: _,
            // Only the run that it names compares with it.
            cast: _,
            // Only engines, events and saves go by these.
            action_sequence: _,
            corpse: _,
            deathbed: _,
            owned_until: _,
            inert: _,
            data: _,
        } = entity.rare();
        self.put((until(*lag_until, now), until(*idle_until, now), until(*vanishes, now)));
        self.put((grants, self.number(*summoner), respawn_room, clock_lead, overruns));
        for (cooling, over) in cooldowns.iter().filter(|entry| entry.1 > now) {
            self.put((until(*over, now) + 1, cooling));
        }
        self.put(0u64);
        for Spent { ability, count, next, every } in spent.iter().map(|spent| spent.at(now)) {
            if count > 0 {
                self.put((count, ability, until(next, now), every));
            }
        }
        self.put((0u64, fractions.len(), states.len(), pending.is_some()));
        fractions.iter().for_each(|&(pool, fraction)| self.put((pool, bits(fraction))));
        for (owner, state) in states {
            self.put(owner);
            self.data(state);
        }
        pending.iter().for_each(|action| self.action(entity, action));
        if let (Some(Pending { source: UsedFrom::Spent, .. }), Some((item, values))) =
            (pending, used)
        {
            self.put(item);
            values.defined().for_each(|(_, value)| self.put(bits(value)));
        }
        self.put(entity.background_swing().map(|BackgroundSwing { serial, due }| {
            (self.rank(Series::Action, serial), until(due, now))
        }));
        self.put(entity.streak().map(|Streak { entry, length, fight: _ }| (entry, length)));
        if self.world.has_particulars {
            self.particulars(entity.facts_toward(entity.target).map(|facts| &**facts));
            self.particulars(entity.action_particulars().map(|given| &**given));
        }
        if let Some(Recollection { was_busy, bearer, toward_bearer, from_bearer, pulse: _ }) =
            *recollection
        {
            self.put((was_busy, self.number(bearer)));
            for Regard { threat, is_targeting } in [toward_bearer, from_bearer] {
                let threat = if self.has(Notices::THREAT_READ) { threat } else { 0.0 };
                self.put((bits(threat), is_targeting));
            }
        }
    }

    fn action(&mut self, actor: &Entity, action: &Pending) {
        let Pending { ability, serial, duration, due, target, direction, at, source, channel } =
            *action;
        let (world, now) = (self.world, self.world.now);
        let target = world.slot_of(target).map(|slot| (slot, world[slot].died_since(serial)));
        let target =
            target.map(|(slot, has_died)| if has_died { 0 } else { self.number(slot) + 1 });
        let source = match source {
            UsedFrom::Creature => (0u8, None),
            UsedFrom::Item(carried) => (1, place_of(actor, carried)),
            UsedFrom::Spent => (2, None),
        };
        self.put((ability, self.rank(Series::Action, serial), duration, until(due, now)));
        self.put((target, direction, point(at), source));
        self.put(channel.map(|Beat { next, every }| (until(next, now), every)));
    }

    fn particulars(&mut self, given: Option<&Particulars>) {
        let (facts, targets) =
            (given.map_or(&[][..], Particulars::facts), given.and_then(Particulars::targets));
        self.put((facts.len(), targets.map(<[_]>::len)));
        facts.iter().for_each(|&(fact, value)| self.put((fact, bits(value))));
        for &target in targets.unwrap_or_default() {
            let target = self.world.slot_of(target).filter(|&slot| self.world[slot].is_present());
            self.put(target.map(|slot| self.number(slot)));
        }
    }

    fn data(&mut self, data: &Data) {
        self.put(std::mem::discriminant(data));
        match data {
            Data::Bool(truth) => self.put(truth),
            Data::Number(number) => self.put(bits(*number)),
            Data::Text(text) => self.put(text),
            Data::Table(entries) => {
                self.put(entries.len());
                entries
                    .iter()
                    .flat_map(|(key, value)| [key, value])
                    .for_each(|data| self.data(data));
            }
        }
    }
}

fn place_of(entity: &Entity, carried: u64) -> Option<usize> {
    entity.items.iter().position(|item| item.serial == carried)
}
