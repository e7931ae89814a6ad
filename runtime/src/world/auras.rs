//! Auras and fields: who is inside each, room by room.

use fracas_ir::{AffectId, Reaches};

use super::{Member, RoomId, Slot, World, reusable};
use crate::Name;

/// The radius of an aura or a field that has none.
pub(crate) const WHOLE_ROOM: f64 = f64::MAX;

reusable! {
    /// The aura of one instance on a living bearer, or a field.
    pub(crate) struct Aura {
        /// Of the instance, or of the field's laying.
        pub serial: u64,
        pub owner: Slot,
        /// What it gives.
        pub affect: AffectId,
        pub reaches: Reaches,
        pub radius: f64,
        pub field: Option<Field>,
        /// The living whom it covers, in spawn order.
        pub inside: Vec<(Member, Standing)>,
    }
}

/// What fixes an aura to the ground. It pins its owner.
#[derive(Clone)]
pub(crate) struct Field {
    pub at: Option<[f64; 2]>,
    pub expires: u64,
    pub group: Option<Name>,
    /// Its owner as it was then, pinned.
    pub memory: Slot,
}

/// Where to find one of an entity's fields.
#[derive(Clone, Copy)]
pub(crate) struct Laid {
    pub serial: u64,
    pub affect: AffectId,
    pub room: RoomId,
}

/// What an aura does for one who is inside it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Standing {
    /// By immunity or the gate, until it leaves and comes in again.
    KeptOut,
    /// It would give its affect, but an older one does.
    Admitted,
    Giving,
}

reusable! {
    #[derive(Default)]
    pub(crate) struct Auras {
        /// Each room's, oldest first.
        by_room: Vec<Vec<Aura>>,
    }
}

impl Aura {
    pub fn find(&self, member: Member) -> Result<usize, usize> {
        self.inside.binary_search_by_key(&member, |insider| insider.0)
    }

    pub fn standing(&self, member: Member) -> Option<Standing> {
        self.find(member).ok().map(|index| self.inside[index].1)
    }

    pub fn standing_mut(&mut self, member: Member) -> Option<&mut Standing> {
        self.find(member).ok().map(|index| &mut self.inside[index].1)
    }

    pub fn is_borne_by(&self, slot: Slot) -> bool {
        self.owner == slot && self.field.is_none()
    }
}

impl World {
    /// False until a field is laid, under a pack with no aura.
    #[inline(always)]
    pub fn may_have_auras(&self) -> bool {
        self.auras.get().is_some()
    }

    /// Those of each room that has ever had one.
    pub fn auras(&self) -> impl Iterator<Item = (RoomId, &[Aura])> {
        let rooms = self.auras.get().into_iter().flat_map(|auras| &auras.by_room);
        (0..).map(RoomId).zip(rooms.map(Vec::as_slice))
    }

    pub fn auras_in(&self, room: RoomId) -> &[Aura] {
        let auras = self.auras.get().and_then(|auras| auras.by_room.get(room.0 as usize));
        auras.map_or(&[], Vec::as_slice)
    }

    pub fn auras_in_mut(&mut self, room: RoomId) -> &mut Vec<Aura> {
        let by_room = &mut self.auras.get_or_insert(&Auras::default()).by_room;
        if by_room.len() <= room.0 as usize {
            by_room.resize_with(room.0 as usize + 1, Vec::new);
        }
        &mut by_room[room.0 as usize]
    }

    /// Gives its index among the room's.
    pub fn place_aura(&mut self, room: RoomId, aura: Aura) -> usize {
        let auras = self.auras_in_mut(room);
        let index = auras.partition_point(|older| older.serial <= aura.serial);
        auras.insert(index, aura);
        index
    }

    /// The index of one of an entity's fields among its room's auras.
    pub fn find_field(&self, owner: Slot, laid: Laid) -> Option<usize> {
        let is_it =
            |aura: &Aura| aura.serial == laid.serial && aura.owner == owner && aura.field.is_some();
        self.auras_in(laid.room).iter().position(is_it)
    }
}
