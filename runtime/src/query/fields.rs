//! A zone's fields, as queries give them.

use serde::Serialize;

use crate::{
    Name, Party, Zone,
    world::{Aura, NEVER, RoomId, WHOLE_ROOM},
};

/// A field: an affect that is given round a fixed point.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct FieldInfo {
    /// What it gives.
    pub affect: Name,
    /// Who laid it, and may since have died or gone.
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub owner: Party,
    /// The owner's team, which `reaches` goes by.
    pub team: Name,
    /// Whom it is for.
    pub reaches: Reaches,
    /// The room that it is in.
    pub room: Name,
    /// Its centre, if it has coordinates.
    pub at: Option<[f64; 2]>,
    /// How far it reaches, unless that is the whole room.
    pub radius: Option<f64>,
    /// Pulses, if time ends it.
    pub remaining: Option<u64>,
    /// A new field of this group in the room replaces it.
    pub group: Option<Name>,
}

/// Whom a field gives its affect to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reaches {
    /// The owner's team, the owner too.
    Allies,
    /// The other teams.
    Enemies,
    /// Everyone.
    All,
}

impl Zone {
    /// Every field, oldest first.
    pub fn fields(&self) -> impl Iterator<Item = FieldInfo> {
        let rooms = self.world().auras();
        let mut all: Vec<_> =
            rooms.flat_map(|(room, auras)| auras.iter().map(move |aura| (room, aura))).collect();
        all.sort_by_key(|(_, aura)| aura.serial);
        all.into_iter().filter_map(|(room, aura)| self.field_info(room, aura))
    }

    fn field_info(&self, room: RoomId, aura: &Aura) -> Option<FieldInfo> {
        let (field, view) = (aura.field.as_ref()?, self.view());
        Some(FieldInfo {
            affect: view.program.names.affects[aura.affect.index()].clone(),
            owner: view.party(aura.owner)?,
            team: self.world()[aura.owner].team.clone(),
            reaches: match aura.reaches {
                fracas_ir::Reaches::Allies => Reaches::Allies,
                fracas_ir::Reaches::Enemies => Reaches::Enemies,
                fracas_ir::Reaches::All => Reaches::All,
            },
            room: self.world().room(room).name.clone(),
            at: field.at,
            radius: (aura.radius != WHOLE_ROOM).then_some(aura.radius),
            remaining: (field.expires != NEVER).then(|| self.world().until(field.expires)),
            group: field.group.clone(),
        })
    }
}
