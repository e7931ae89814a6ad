//! What a client needs to draw a pending action.

use fracas_ir::limits::WIND_UP_MILLIS;
use serde::Serialize;

/// Which animation an action plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ActionKind {
    /// A blow at close quarters.
    Melee,
    /// A spell.
    Cast,
    /// A shot or a throw.
    Ranged,
    /// The use of a wand, a scroll or the like.
    Device,
    /// Any other feat.
    Skill,
}

impl ActionKind {
    pub(crate) fn of(kind: fracas_ir::ActionKind) -> Self {
        match kind {
            fracas_ir::ActionKind::Melee => Self::Melee,
            fracas_ir::ActionKind::Cast => Self::Cast,
            fracas_ir::ActionKind::Ranged => Self::Ranged,
            fracas_ir::ActionKind::Device => Self::Device,
            fracas_ir::ActionKind::Skill => Self::Skill,
        }
    }
}

/// An entity's pending action, or that it has none.
///
/// ```
/// # use fracas_runtime::{ActionKind, ActionState};
/// let received = [0, 0, 0, 7, 2, 0, 0, 0x03, 0xe8, 0, 0, 0x02, 0xee];
/// let state = ActionState::from_bytes(&received)?;
/// assert_eq!((state.kind(), state.progress()), (Some(ActionKind::Cast), 0.25));
/// assert_eq!(state.after(500).frame(4), 3);
/// # Ok::<(), fracas_runtime::ActionStateError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ActionState {
    sequence_id: u32,
    kind: Option<ActionKind>,
    total_ms: u32,
    remaining_ms: u32,
}

/// Why bytes are not an [`ActionState`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ActionStateError {
    /// There are fewer than 13.
    #[error("an action state has 13 bytes, and this has fewer")]
    Short,
    /// There are more than 13.
    #[error("an action state has 13 bytes, and this has more")]
    TrailingBytes,
    /// The kind is above 5.
    #[error("the kind of action is unknown")]
    UnknownKind,
    /// The total is out of range, or less than what remains.
    #[error("no action has these durations")]
    ImpossibleDuration,
}

/// By their number on the wire.
const KINDS: [Option<ActionKind>; 6] = {
    use ActionKind::*;
    [None, Some(Melee), Some(Cast), Some(Ranged), Some(Device), Some(Skill)]
};

/// A sheet's rows come in blocks of one for each direction, after a row 0 that faces nowhere.
const DIRECTIONS: u32 = 8;
const IDLE: u32 = 0;
const MOVING: u32 = DIRECTIONS;
const PHYSICAL: u32 = 2 * DIRECTIONS;
const CASTING: u32 = 3 * DIRECTIONS;

impl ActionState {
    /// Its size on the wire.
    pub const BYTES: usize = 13;

    /// Holds the durations within what the wire allows.
    pub(crate) fn new(
        sequence_id: u32,
        kind: Option<ActionKind>,
        total_ms: u32,
        remaining_ms: u32,
    ) -> Self {
        let total_ms = kind.map_or(0, |_| total_ms.clamp(1, WIND_UP_MILLIS));
        Self { sequence_id, kind, total_ms, remaining_ms: remaining_ms.min(total_ms) }
    }

    /// Numbers the entity's actions, and wraps: see [`is_newer_than`](Self::is_newer_than).
    pub fn sequence_id(self) -> u32 {
        self.sequence_id
    }

    /// `None` when no action is pending.
    pub fn kind(self) -> Option<ActionKind> {
        self.kind
    }

    /// The whole wind-up: from 1 to 3,600,000, or 0 with no action.
    pub fn total_ms(self) -> u32 {
        self.total_ms
    }

    /// What is left of the wind-up.
    pub fn remaining_ms(self) -> u32 {
        self.remaining_ms
    }

    /// The sequence number, the kind, the total and the remaining time, big-endian.
    pub fn to_bytes(self) -> [u8; Self::BYTES] {
        let mut bytes = [0; Self::BYTES];
        bytes[..4].copy_from_slice(&self.sequence_id.to_be_bytes());
        bytes[4] = KINDS.iter().take_while(|&&kind| kind != self.kind).count() as u8;
        bytes[5..9].copy_from_slice(&self.total_ms.to_be_bytes());
        bytes[9..].copy_from_slice(&self.remaining_ms.to_be_bytes());
        bytes
    }

    /// Accepts exactly what [`to_bytes`](Self::to_bytes) can write.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ActionStateError> {
        let (bytes, rest) =
            bytes.split_first_chunk::<{ Self::BYTES }>().ok_or(ActionStateError::Short)?;
        if !rest.is_empty() {
            return Err(ActionStateError::TrailingBytes);
        }
        let word = |at: usize| u32::from_be_bytes(std::array::from_fn(|byte| bytes[at + byte]));
        let kind = *KINDS.get(usize::from(bytes[4])).ok_or(ActionStateError::UnknownKind)?;
        let state = Self::new(word(0), kind, word(5), word(9));
        let possible = (state.total_ms, state.remaining_ms) == (word(5), word(9));
        possible.then_some(state).ok_or(ActionStateError::ImpossibleDuration)
    }

    /// Whether this is a later action than `other`, even where the numbers have wrapped.
    pub fn is_newer_than(self, other: Self) -> bool {
        self.sequence_id.wrapping_sub(other.sequence_id).cast_signed() > 0
    }

    /// The same action this much later, for a client that counts down between messages.
    #[must_use]
    pub fn after(self, elapsed_ms: u32) -> Self {
        Self { remaining_ms: self.remaining_ms.saturating_sub(elapsed_ms), ..self }
    }

    /// From 0 as the wind-up begins to 1 as it ends; 0 with no action.
    pub fn progress(self) -> f64 {
        f64::from(self.total_ms - self.remaining_ms) / f64::from(self.total_ms.max(1))
    }

    /// Which of `frames` to show, from 0: they are spread once over the wind-up, and the last holds.
    pub fn frame(self, frames: u32) -> u32 {
        let elapsed = u64::from(self.total_ms - self.remaining_ms);
        let frame = elapsed * u64::from(frames) / u64::from(self.total_ms.max(1));
        (frame as u32).min(frames.saturating_sub(1))
    }

    /// The sprite row of an entity that stands still, facing a `direction` from 1 to 8.
    ///
    /// Rows 1-8 are idle, 9-16 moving, 17-24 physical and 25-32 casting. `facings` counts the
    /// sheet's rows with row 0, so it is 9, 17, 25 or 33. A cast or a device falls back to the
    /// physical rows, and those to idle. Any other direction, or a smaller sheet, gives row 0.
    pub fn facing(self, facings: u32, direction: u8) -> u32 {
        self.row(facings, direction, IDLE)
    }

    /// [`facing`](Self::facing) for an entity on the move. An action's row wins over the moving one.
    pub fn facing_while_moving(self, facings: u32, direction: u8) -> u32 {
        self.row(facings, direction, MOVING)
    }

    fn row(self, facings: u32, direction: u8, at_ease: u32) -> u32 {
        let acting: &[u32] = match self.kind {
            Some(ActionKind::Cast | ActionKind::Device) => &[CASTING, PHYSICAL],
            Some(ActionKind::Melee | ActionKind::Ranged | ActionKind::Skill) => &[PHYSICAL],
            None => &[],
        };
        let direction = u32::from(direction);
        let mut blocks = acting.iter().copied().chain([at_ease, IDLE]);
        match blocks.find(|block| block + DIRECTIONS < facings) {
            Some(block) if (1..=DIRECTIONS).contains(&direction) => block + direction,
            _ => 0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{ActionKind::*, *};

    fn at(kind: ActionKind, remaining_ms: u32) -> ActionState {
        ActionState::new(1, Some(kind), 1_000, remaining_ms)
    }

    #[test]
    fn frames_are_spread_once_and_the_last_holds() {
        let frames = [1_000, 751, 750, 251, 250, 0].map(|left| at(Melee, left).frame(4));
        assert_eq!(frames, [0, 0, 1, 2, 3, 3]);
        assert_eq!([0, 1, u32::MAX].map(|n| at(Melee, 0).frame(n)), [0, 0, u32::MAX - 1]);
        assert_eq!(at(Melee, 400).after(5_000).progress(), 1.0);
        let idle = ActionState::new(1, None, 0, 0);
        assert_eq!((idle.progress(), idle.frame(4)), (0.0, 0));
    }

    #[test]
    fn a_smaller_sheet_falls_back() {
        let sheets = [33, 25, 17, 9, 1];
        let (idle, cast, bow) = (ActionState::new(1, None, 0, 0), at(Cast, 5), at(Ranged, 5));
        assert_eq!(sheets.map(|rows| cast.facing(rows, 8)), [32, 24, 8, 8, 0]);
        assert_eq!(sheets.map(|rows| bow.facing_while_moving(rows, 1)), [17, 17, 9, 1, 0]);
        assert_eq!(sheets.map(|rows| idle.facing(rows, 3)), [3, 3, 3, 3, 0]);
        assert_eq!(sheets.map(|rows| idle.facing_while_moving(rows, 3)), [11, 11, 11, 3, 0]);
        assert_eq!([0, 9].map(|direction| cast.facing(33, direction)), [0, 0]);
    }

    #[test]
    fn sequence_numbers_wrap() {
        let [last, first] = [u32::MAX, 0].map(|id| ActionState::new(id, None, 0, 0));
        assert!(first.is_newer_than(last) && !last.is_newer_than(first));
        assert!(!last.is_newer_than(last));
    }
}
