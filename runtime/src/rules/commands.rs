//! Commands: each is checked against the world as it is, and only then carried out.

use std::collections::BTreeMap;

use fracas_ir::{Def, Targeting, find, limits::ITEM_INSTANCES};

use super::{
    BlowTags, Exec, Frame, View, affects::Application, funnel::Blow, movement::Destination,
    pools::points,
};
use crate::{
    Cancellation, Command, Name, Refusal, Who,
    command::{self, Flee, Move, Teleport},
    program::Barred,
    time::pulse_nanos,
    world::{Entity, Life, NOBODY, Origin, Slot},
};

type Obeyed = Result<(), Refusal>;

impl View<'_> {
    /// One who is alive to act.
    pub fn actor(&self, who: &Who) -> Result<Slot, Refusal> {
        self.world.present(who).filter(|&slot| self.world[slot].is_alive()).ok_or(Refusal::Dead)
    }

    /// One who is alive and, if there is an actor, in its room.
    fn target(&self, actor: Slot, who: &Who) -> Result<Slot, Refusal> {
        let at_hand =
            |&target: &Slot| self.is_at_hand(if actor == NOBODY { target } else { actor }, target);
        self.world.present(who).filter(at_hand).ok_or(Refusal::TargetInvalid)
    }

    fn optional_actor(&self, who: Option<&Who>) -> Result<Slot, Refusal> {
        who.map_or(Ok(NOBODY), |who| self.actor(who))
    }
}

fn named<T, Id: From<usize>>(
    section: &[Def<T>],
    kind: &'static str,
    name: &Name,
) -> Result<Id, Refusal> {
    find(section, name).ok_or_else(|| Refusal::UnknownName { kind, name: name.clone() })
}

fn finite(number: f64) -> Result<f64, Refusal> {
    if number.is_finite() {
        Ok(number)
    } else {
        Err(Refusal::Invalid { why: "a number must be finite" })
    }
}

fn numbers<T, Id: From<usize>>(
    section: &[Def<T>],
    kind: &'static str,
    given: Option<&BTreeMap<Name, f64>>,
) -> Result<Vec<(Id, f64)>, Refusal> {
    given
        .into_iter()
        .flatten()
        .map(|(name, value)| Ok((named(section, kind, name)?, finite(*value)?)))
        .collect()
}

pub(crate) fn coordinates(at: Option<[f64; 2]>) -> Result<Option<[f64; 2]>, Refusal> {
    at.map(|[x, y]| Ok([finite(x)?, finite(y)?])).transpose()
}

impl Exec<'_> {
    pub fn obey(&mut self, command: &Command) -> Obeyed {
        let (view, pack) = (self.view(), &self.program.pack);
        let item = |name| named::<_, fracas_ir::ItemId>(&pack.items, "item", name);
        match command {
            Command::Advance(time) => self.advance_by(*time)?,
            Command::NextTurn => self.next_turn()?,
            Command::Auto => self.auto()?,
            Command::Spawn(spawn) => self.obey_spawn(spawn)?,
            Command::Despawn(despawn) => {
                self.despawn(view.world.present(&despawn.actor).ok_or(Refusal::Dead)?)
            }
            Command::Respawn(respawn) => {
                let slot = view.world.present(&respawn.actor).ok_or(Refusal::Dead)?;
                if self.world[slot].life != Life::Dead || !self.world[slot].player {
                    return Err(Refusal::NotDead);
                }
                self.respawn(slot);
            }
            Command::Disengage(disengage) => {
                let actor = view.actor(&disengage.actor)?;
                if !self.world[actor].is_fighting() {
                    return Err(Refusal::NotFighting);
                }
                self.disengage(actor);
            }
            Command::Cancel(cancel) => {
                _ = self.cancel_action(view.actor(&cancel.actor)?, Cancellation::Cancelled)
            }
            Command::Attack(attack) => self.obey_attack(attack)?,
            Command::Swing(swing) => self.obey_swing(swing)?,
            Command::Resolve(resolve) => _ = self.obey_resolve(resolve)?,
            Command::Use(command) => self.use_ability(view.intent(command)?)?,
            Command::Check(check) => self.obey_check(check)?,
            Command::Damage(damage) => self.obey_damage(damage)?,
            Command::Write(write) => self.obey_write(write)?,
            Command::Affect(affect) => self.obey_affect(affect)?,
            Command::RemoveAffect(remove) => {
                let bearer = view.target(NOBODY, &remove.target)?;
                let affect = named(&pack.affects, "affect", &remove.affect)?;
                for serial in
                    self.serials(bearer, |on| on.affect == affect && on.origin == Origin::Applied)
                {
                    self.expire(bearer, serial);
                }
            }
            Command::Move(Move { actor, room, at })
            | Command::Flee(Flee { actor, room, at })
            | Command::Teleport(Teleport { actor, room, at }) => {
                let actor = view.actor(actor)?;
                let to = Destination { room: room.as_ref(), at: coordinates(*at)? };
                match command {
                    Command::Move(_) => self.walk(actor, to)?,
                    Command::Flee(_) => self.flee(actor, to)?,
                    _ => self.teleport(actor, to),
                }
            }
            Command::Give(give) => {
                let (actor, item, count) =
                    (view.actor(&give.actor)?, item(&give.item)?, give.count.unwrap_or(1));
                if pack[item].has_instances() && count > ITEM_INSTANCES {
                    return Err(Refusal::Invalid {
                        why: "at most 10,000 items with charges or durability are given at once",
                    });
                }
                self.give(actor, item, count.into());
            }
            Command::Take(take) => {
                let (actor, item, count) =
                    (view.actor(&take.actor)?, item(&take.item)?, take.count.unwrap_or(1).into());
                if view.item_count(actor, item) < count {
                    return Err(Refusal::NotCarried);
                }
                self.take(actor, item, count);
                self.items_changed(actor);
            }
            Command::Equip(equip) => {
                let actor = view.actor(&equip.actor)?;
                self.equip(actor, item(&equip.item)?)?;
                self.items_changed(actor);
            }
            Command::Unequip(unequip) => {
                let actor = view.actor(&unequip.actor)?;
                self.unequip(actor, item(&unequip.item)?)?;
                self.items_changed(actor);
            }
            Command::Grant(grant) => self.obey_grant(&grant.actor, &grant.ability, true)?,
            Command::Revoke(revoke) => self.obey_grant(&revoke.actor, &revoke.ability, false)?,
            Command::Loot(loot) => {
                let looter = view.actor(&loot.actor)?;
                self.loot(looter, view.world.present(&loot.corpse).ok_or(Refusal::TargetInvalid)?)?;
            }
            Command::Set(set) => self.obey_set(set)?,
            Command::SetRoom(set) => self.obey_set_room(set),
        }
        Ok(())
    }

    fn obey_spawn(&mut self, spawn: &command::Spawn) -> Obeyed {
        let (pack, names) = (&self.program.pack, &self.program.names);
        let creature = named(&pack.creatures, "creature", &spawn.creature)?;
        let bases = numbers(&pack.attributes, "attribute", spawn.attributes.as_ref())?;
        let (at, id) = (coordinates(spawn.at)?, spawn.id.as_ref().unwrap_or(&spawn.name));
        if self.world.is_taken(&spawn.name, id) {
            return Err(Refusal::IdTaken);
        }
        let mut entity = Entity::bare(self.program, creature);
        (entity.name, entity.id, entity.at) = (spawn.name.clone(), id.clone(), at);
        entity.player = spawn.player == Some(true);
        entity.team = spawn
            .team
            .as_ref()
            .unwrap_or(if entity.player { &names.players } else { &names.mobs })
            .clone();
        let room = self
            .world
            .room_named(self.program, spawn.room.as_deref().unwrap_or(&pack.rules.start_room));
        self.spawn(entity, room, &bases);
        Ok(())
    }

    /// The gate, as a command meets it.
    fn unless_protected(&mut self, frame: &Frame) -> Obeyed {
        if self.gate(frame, frame.target) { Ok(()) } else { Err(Refusal::Protected) }
    }

    fn obey_attack(&mut self, attack: &command::Attack) -> Obeyed {
        let actor = self.view().actor(&attack.actor)?;
        let target = self.view().target(actor, &attack.target)?;
        if actor == target {
            return Err(Refusal::TargetInvalid);
        }
        self.forfeit_protection(actor, target);
        if !self.view().may_harm(actor, target) {
            return Err(Refusal::Protected);
        }
        self.start_fight(actor, target);
        self.act_when_idle(actor, !self.world[actor].player);
        Ok(())
    }

    fn obey_swing(&mut self, swing: &command::Swing) -> Obeyed {
        let actor = self.view().actor(&swing.actor)?;
        let (target, strike) =
            (self.world.present(&swing.target).unwrap_or(NOBODY), self.first_strike(actor));
        let mut frame = Frame { cause: strike.cause(), ..self.command_frame(actor, target) };
        self.try_gates(&frame, strike)?;
        self.swing(&mut frame, strike);
        Ok(())
    }

    /// Says whether the ability's ops succeeded.
    pub fn obey_resolve(&mut self, resolve: &command::Resolve) -> Result<bool, Refusal> {
        let (view, pack) = (self.view(), &self.program.pack);
        let actor = view.actor(&resolve.actor)?;
        let ability: fracas_ir::AbilityId =
            find(&pack.abilities, &resolve.ability).ok_or(Refusal::UnknownAbility)?;
        let target = match (pack[ability].target, &resolve.target) {
            (Targeting::Oneself, _) | (Targeting::Direction, None) => actor,
            (_, Some(target)) => view.target(actor, target)?,
            (_, None) => return Err(Refusal::TargetInvalid),
        };
        let mut frame = self.command_frame(actor, target);
        Ok(self.resolve(ability, &mut frame))
    }

    fn obey_check(&mut self, check: &command::Check) -> Obeyed {
        let (view, checks) = (self.view(), &self.program.pack.named_checks);
        let actor = view.actor(&check.actor)?;
        let index: usize = named(checks, "check", &check.check)?;
        let target =
            check.target.as_ref().map_or(Ok(actor), |target| view.target(actor, target))?;
        let mut frame = self.command_frame(actor, target);
        self.check(checks[index].body, &mut frame);
        Ok(())
    }

    fn obey_damage(&mut self, damage: &command::Damage) -> Obeyed {
        let (view, pack) = (self.view(), &self.program.pack);
        let actor = view.optional_actor(damage.actor.as_ref())?;
        let damage_type =
            damage.damage_type.as_ref().map(|name| named(&pack.damage_types, "damage type", name));
        let pool = damage.resource.as_ref().map(|name| named(&pack.pools, "pool", name));
        let tags = BlowTags { damage_type: damage_type.transpose()?, ..BlowTags::default() };
        let blow = Blow { amount: finite(damage.amount)?, pool: pool.transpose()?, tags };
        let frame = self.command_frame(actor, view.target(actor, &damage.target)?);
        self.unless_protected(&frame)?;
        self.deal(&frame, frame.target, &blow);
        Ok(())
    }

    fn obey_write(&mut self, write: &command::Write) -> Obeyed {
        let (slot, pack) = (self.view().actor(&write.actor)?, &self.program.pack);
        let bases = numbers(&pack.attributes, "attribute", write.attributes.as_ref())?;
        let pools = numbers(&pack.pools, "pool", write.pools.as_ref())?;
        for (attr, base) in bases {
            self.write_base(slot, attr, base);
        }
        self.recompute(slot);
        let frame = self.frame(NOBODY, slot);
        for (pool, value) in pools {
            if !self.world[slot].died_since(frame.began) {
                self.write_pool(&frame, pool, points(value));
            }
        }
        Ok(())
    }

    fn obey_affect(&mut self, command: &command::Affect) -> Obeyed {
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
        self.apply_affect(&frame, Application { affect, duration, turns: None, magnitude });
        Ok(())
    }

    fn obey_grant(&mut self, actor: &Who, ability: &Name, granted: bool) -> Obeyed {
        let actor = self.view().actor(actor)?;
        let ability = named(&self.program.pack.abilities, "ability", ability)?;
        let grants = &mut self.world[actor].rare_mut().grants;
        grants.retain(|grant| grant.0 != ability);
        grants.push((ability, granted));
        Ok(())
    }

    fn obey_set(&mut self, set: &command::Set) -> Obeyed {
        let actor = self.view().actor(&set.actor)?;
        let entity = &mut self.world[actor];
        entity.pvp = set.pvp.unwrap_or(entity.pvp);
        entity.show_rolls = set.show_rolls.unwrap_or(entity.show_rolls);
        if let Some(team) = &set.team {
            entity.team = team.clone();
        }
        if let Some(room) = &set.respawn_room {
            entity.rare_mut().respawn_room = Some(room.clone());
        }
        Ok(())
    }

    pub(crate) fn obey_set_room(&mut self, set: &command::SetRoom) {
        let id = self.world.room_named(self.program, &set.room);
        let room = self.world.room_mut(id);
        room.safe = set.safe.unwrap_or(room.safe);
        if let Some(prevents) = &set.prevents {
            room.prevents.clone_from(prevents);
            room.barred = Barred::of(prevents.iter().map(Name::as_str));
            let members: Vec<Slot> = room.living.slots().collect();
            for &member in &members {
                self.summarise_affects(member);
            }
            for member in members {
                self.heed_prevention(member);
            }
        }
    }
}
