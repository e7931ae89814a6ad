//! A replay: a pack hash, a seed and the commands, with a hash of the events to check against.

use fracas_ir::Envelope;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{ReplayError, SaveError, open};
use crate::{Command, Event, EventKind, Party, Program, Refusal, ScriptLimits, Zone};

/// It holds whole characters, so its version rises with theirs.
const REPLAY: Envelope = Envelope { kind: "replay", magic: *b"\x89FRP", version: 2 };

/// A recorded zone, to play again.
#[derive(Clone, Debug)]
pub struct Replay(Saved);

/// The file format.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct Saved {
    pack_hash: String,
    seed: u64,
    steps: Vec<Step>,
    events_hash: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Step {
    Command(Box<Command>),
    Character(Vec<u8>),
    ScriptLimits { steps: u64, memory: usize },
}

/// What a zone has been told since it was made.
#[derive(Clone)]
pub(crate) struct Recording {
    seed: u64,
    steps: Vec<Step>,
}

impl Recording {
    /// Of the refusals, only the gate's can change anything, and one that an answer hands back.
    pub fn note(&mut self, command: &Command, result: &Result<(), Refusal>) {
        let answers = matches!(command, Command::Answer(_)) && *result != Err(Refusal::NotWaiting);
        if answers || matches!(result, Ok(()) | Err(Refusal::Protected)) {
            self.steps.push(Step::Command(Box::new(command.clone())));
        }
    }

    pub fn note_script_limits(&mut self, ScriptLimits { steps, memory }: ScriptLimits) {
        self.steps.push(Step::ScriptLimits { steps, memory });
    }

    pub fn note_character(&mut self, bytes: &[u8]) {
        self.steps.push(Step::Character(bytes.to_vec()));
    }
}

impl Zone {
    /// A new zone that keeps what it is told, for [`save_replay`](Self::save_replay).
    pub fn new_recording(program: &Program, seed: u64) -> Self {
        let mut zone = Self::new(program, seed);
        zone.recording = Some(Recording { seed, steps: Vec::new() });
        zone
    }

    /// A replay of the zone so far; `None` unless it began as a [recording](Self::new_recording) and has
    /// not been restored or reloaded since.
    ///
    /// It plays the zone again to hash its events, so the subscription makes no difference.
    pub fn save_replay(&self) -> Option<Vec<u8>> {
        let Recording { seed, steps } = self.recording.clone()?;
        let mut replay = Saved {
            pack_hash: self.program().hash().to_owned(),
            seed,
            steps,
            events_hash: String::new(),
        };
        replay.events_hash = replay.run(self.program(), |_| {});
        Some(REPLAY.seal(&replay))
    }
}

impl Replay {
    /// Reads the bytes that [`Zone::save_replay`] gave.
    pub fn load(bytes: &[u8]) -> Result<Self, SaveError> {
        open(&REPLAY, bytes).map(Self)
    }

    /// The [`Program::hash`] that it was recorded under.
    pub fn pack_hash(&self) -> &str {
        &self.0.pack_hash
    }

    /// The commands that it holds, in order.
    pub fn commands(&self) -> impl Iterator<Item = &Command> {
        self.0.steps.iter().filter_map(|step| match step {
            Step::Command(command) => Some(&**command),
            Step::Character(_) | Step::ScriptLimits { .. } => None,
        })
    }

    /// Plays it in a new zone, passing each event to `tell`, and checks the events against the recording.
    pub fn play(&self, program: &Program, tell: impl FnMut(Event)) -> Result<(), ReplayError> {
        if self.0.pack_hash != program.hash() {
            return Err(ReplayError::OtherPack { recorded: self.0.pack_hash.clone() });
        }
        if self.0.run(program, tell) == self.0.events_hash {
            Ok(())
        } else {
            Err(ReplayError::Diverged)
        }
    }
}

impl Saved {
    /// Gives the hash of the events.
    fn run(&self, program: &Program, mut tell: impl FnMut(Event)) -> String {
        let (mut zone, mut hash) = (Zone::new(program, self.seed), Sha256::new());
        for step in &self.steps {
            // A step that goes otherwise than it did shows in the events.
            match step {
                Step::Command(command) => _ = zone.send(&**command),
                Step::Character(bytes) => _ = zone.load_character(bytes),
                &Step::ScriptLimits { steps, memory } => {
                    zone.set_script_limits(ScriptLimits::default().steps(steps).memory(memory));
                }
            }
            for event in zone.drain_events() {
                hash.update(essence(&event).unwrap_or_default());
                tell(event);
            }
        }
        hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
    }
}

/// The line that an event adds to the hash. This list is frozen, so that a later release may add events
/// and fields, or reword a fault, and still match an old replay.
fn essence(event: &Event) -> Option<String> {
    use EventKind::*;
    let detail = match &event.kind {
        Check { total, dc, band, .. } => format!("{total} {dc} {band}"),
        Swing { outcome, .. } => (*outcome as u8).to_string(),
        Damage { pool, raw, absorbed, applied, .. } => format!("{pool} {raw} {absorbed} {applied}"),
        PoolChanged { pool, to, max, .. } => format!("{pool} {to} {max}"),
        Loot { item, count } | Transferred { item, count } => format!("{item} {count}"),
        AffectApplied { affect: name, .. }
        | AffectExpired { affect: name, .. }
        | Custom { name, .. } => name.to_string(),
        Moved { room, .. } | Respawned { room, .. } => room.to_string(),
        ActionBegan { ability, .. } | ActionCommitted { ability, .. } => {
            ability.as_deref().unwrap_or_default().to_owned()
        }
        ActionCancelled { reason, .. } => reason.reason().to_owned(),
        FightStarted {}
        | FightEnded {}
        | Turn {}
        | Downed {}
        | Died {}
        | Summoned { .. }
        | Vanished {} => String::new(),
        _ => return None,
    };
    fn name(party: &Option<Party>) -> &str {
        party.as_ref().map_or("", |party| &party.name)
    }
    Some(format!(
        "{} {} {} {} {detail}\n",
        event.pulse,
        event.kind.name(),
        name(&event.actor),
        name(&event.target)
    ))
}
