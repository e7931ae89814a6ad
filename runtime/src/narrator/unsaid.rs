//! What a story is better without.

use fracas_ir::{AffectId, find};
use fracas_messages::Kind;

use super::{teller::Teller, voice::called};
use crate::{Event, EventKind};

impl<'a> Teller<'a> {
    /// Whether it is the coming or going of another's `quiet` affect, or the next sentence says as much.
    pub(super) fn goes_without_saying(&self, event: &'a Event) -> bool {
        use EventKind::*;
        if self.narrator.rolls {
            return false;
        }
        let pack = self.voice.pack;
        match &event.kind {
            AffectApplied { affect, .. }
            | AffectExpired { affect, .. }
            | AuraEntered { affect }
            | AuraLeft { affect } => {
                find::<_, AffectId>(&pack.affects, affect).is_some_and(|id| pack[id].quiet)
                    && !self.person(event.target.as_ref()).is_viewer()
            }
            Turn {} => matches!(
                self.next_deed(event),
                Some(Swing { .. } | ActionBegan { .. } | ActionCommitted { .. })
            ),
            ActionCommitted { ability: Some(used), channel: false, .. } => {
                match self.next_deed(event) {
                    Some(Swing { attack: Some(attack), .. }) => {
                        called(pack, Kind::Attack, attack) == called(pack, Kind::Ability, used)
                    }
                    Some(ActionBegan { ability: Some(begun), channel: true, .. }) => begun == used,
                    _ => false,
                }
            }
            _ => false,
        }
    }

    /// The next event but for bookkeeping, if it has the same actor and comes at once.
    fn next_deed(&self, event: &Event) -> Option<&EventKind> {
        use EventKind::*;
        let is_bookkeeping = |next: &&Event| {
            matches!(
                next.kind,
                Check { .. }
                    | FightStarted {}
                    | PoolChanged { .. }
                    | Cooldown { .. }
                    | Uses { .. }
                    | Lag { .. }
                    | StopMovement {}
            )
        };
        let next = self.events[self.next..].iter().find(|next| !is_bookkeeping(next))?;
        (next.actor == event.actor && next.pulse == event.pulse).then_some(&next.kind)
    }
}
