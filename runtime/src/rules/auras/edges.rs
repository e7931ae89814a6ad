//! Who is inside which aura. One who changes is tested against its room's auras, and the room only
//! against that one's own.

use fracas_ir::{Reaches, math};
use smallvec::SmallVec;

use super::{Crossing, Crossings};
use crate::{
    eval::View,
    link::price,
    rules::Exec,
    world::{Aura, Instance, RoomId, Slot, Standing},
};

impl View<'_> {
    /// Whether it reaches one who is alive in its room.
    fn covers(&self, aura: &Aura, slot: Slot) -> bool {
        let (owner, entity) = (&self.world[aura.owner], &self.world[slot]);
        let centre = aura.field.as_ref().map_or(owner.at, |field| field.at);
        math::at_least(aura.radius, self.distance_from(centre, slot))
            && match aura.reaches {
                Reaches::Allies => entity.team == owner.team,
                Reaches::Enemies => entity.team != owner.team,
                Reaches::All => true,
            }
    }
}

impl Exec<'_> {
    /// Follows an entity's coming, its dying or going, or a change to its own auras.
    #[inline(always)]
    pub fn follow_auras(&mut self, slot: Slot) {
        self.follow_auras_from(slot, self.world[slot].room);
    }

    /// Follows a move from a room, which may be the one that it is still in.
    #[inline(always)]
    pub fn follow_auras_from(&mut self, slot: Slot, from: RoomId) {
        if self.world.may_have_auras() {
            self.follow_one(slot, from, true);
        }
    }

    /// Gives a newcomer what it should hold, and leaves the others for [`follow_auras`](Self::follow_auras).
    pub fn enter_auras(&mut self, slot: Slot) {
        if self.world.may_have_auras() {
            self.follow_one(slot, self.world[slot].room, false);
        }
    }

    /// Its fields change sides with it, wherever they are.
    pub fn follow_team(&mut self, slot: Slot) {
        let mut crossings = Crossings::new();
        for laid in self.world[slot].rare().fields.clone() {
            if let Some(index) = self.world.find_field(slot, laid) {
                self.test_room(laid.room, index, &mut crossings);
            }
        }
        self.cross(crossings);
        self.follow_auras(slot);
        self.heed_auras();
    }

    #[inline(never)]
    fn follow_one(&mut self, slot: Slot, from: RoomId, with_others: bool) {
        let (mut crossings, room) = (Crossings::new(), self.world[slot].room);
        let (member, is_alive) = (self.world.member(slot), self.world[slot].is_alive());
        self.carry_auras(slot, from, &mut crossings);
        if room != from || !is_alive {
            for aura in self.world.auras_in_mut(from) {
                if let Ok(place) = aura.find(member) {
                    aura.inside.remove(place);
                    crossings.push(Crossing::out(member, aura.affect));
                }
            }
        }
        let count = self.world.auras_in(room).len();
        self.spend_work(price::each(count + self.world.auras_in(from).len()));
        for index in (0..count).filter(|_| is_alive) {
            if with_others && self.world.auras_in(room)[index].is_borne_by(slot) {
                self.test_room(room, index, &mut crossings);
            } else {
                self.test_one(slot, index, &mut crossings);
            }
        }
        self.cross(crossings);
    }

    /// Has an entity's room list the auras that it now bears, which `from` listed before.
    pub(super) fn carry_auras(&mut self, slot: Slot, from: RoomId, crossings: &mut Crossings) {
        let (room, bearer) = (self.world[slot].room, self.world.member(slot));
        let listed = self.world.auras_in_mut(from).extract_if(.., |aura| aura.is_borne_by(slot));
        let mut listed: SmallVec<[Aura; 2]> = listed.collect();
        let count = if self.world[slot].is_alive() { self.world[slot].affects().len() } else { 0 };
        for index in 0..count {
            let Instance { affect, serial, radius, .. } = self.world[slot].affects()[index];
            let Some(fracas_ir::Aura { affect, reaches, .. }) = self.program.pack[affect].aura
            else {
                continue;
            };
            let before = listed.iter_mut().find(|aura| aura.serial == serial);
            let mut inside = before.map_or_else(Vec::new, |aura| std::mem::take(&mut aura.inside));
            if room != from {
                let left_behind = inside.extract_if(.., |insider| insider.0 != bearer);
                crossings.extend(left_behind.map(|insider| Crossing::out(insider.0, affect)));
            }
            let aura = Aura { serial, owner: slot, affect, reaches, radius, field: None, inside };
            self.world.place_aura(room, aura);
        }
        for aura in &listed {
            let_all_out(aura, crossings);
        }
    }

    /// Tests one entity against one aura of its room.
    fn test_one(&mut self, slot: Slot, index: usize, crossings: &mut Crossings) {
        let (member, room) = (self.world.member(slot), self.world[slot].room);
        let aura = &self.world.auras_in(room)[index];
        let came_into = match (aura.find(member), self.view().covers(aura, slot)) {
            (Ok(_), true) | (Err(_), false) => return,
            (Err(place), true) => {
                self.world.auras_in_mut(room)[index]
                    .inside
                    .insert(place, (member, Standing::KeptOut));
                Some(index)
            }
            (Ok(place), false) => {
                self.world.auras_in_mut(room)[index].inside.remove(place);
                None
            }
        };
        let affect = self.world.auras_in(room)[index].affect;
        crossings.push(Crossing { member, affect, came_into });
    }

    /// Tests all the living of a room against one of its auras.
    pub(super) fn test_room(&mut self, room: RoomId, index: usize, crossings: &mut Crossings) {
        let (aura, living) = (&self.world.auras_in(room)[index], &self.world.room(room).living);
        self.spend_work(price::each(living.len()));
        let mut before = aura.inside.iter().copied().peekable();
        let mut inside = Vec::with_capacity(aura.inside.len());
        for &member in living.as_slice() {
            let was = before.next_if(|insider| insider.0 == member);
            let is_covered = self.view().covers(aura, member.slot);
            if is_covered {
                inside.push(was.unwrap_or((member, Standing::KeptOut)));
            }
            if is_covered != was.is_some() {
                let came_into = is_covered.then_some(index);
                crossings.push(Crossing { member, affect: aura.affect, came_into });
            }
        }
        self.world.auras_in_mut(room)[index].inside = inside;
    }
}

/// As it ends.
pub(super) fn let_all_out(aura: &Aura, crossings: &mut Crossings) {
    crossings.extend(aura.inside.iter().map(|insider| Crossing::out(insider.0, aura.affect)));
}
