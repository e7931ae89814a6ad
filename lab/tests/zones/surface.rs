//! An engine written against the whole of the runtime's first release, with every type spelt out.
//!
//! It must go on compiling as it is: a change that needs an edit here breaks real engines.

use std::{collections::BTreeMap, error::Error, fmt::Debug, hash::Hash, time::Duration};

use fracas_runtime::{
    ActionKind, ActionState, ActionStateError, AffectInfo, Audience, BaseOrigin, Cancellation,
    Change, Checkpoint, Command, Credit, Definition, EntityView, Event, EventKind, EventMask,
    Explanation, Faces, Handle, ItemInfo, ItemModifier, Line, LoadError, Missing, ModifierInfo,
    ModifierOp, Name, Narrator, Outcome, ParseTimeError, Party, PoolInfo, Program, Refusal,
    ReloadReport, Replay, ReplayError, RoomSettings, SaveError, ScriptLimits, Settings, Time, Tone,
    Visibility, Who, Zone, command::*,
};
use serde::{Serialize, de::DeserializeOwned};

use crate::support::{MENAGERIE, compiled};

/// Compiles only if the struct or the variant has these fields, of these types.
macro_rules! fields {
    ($owner:ty: $($shape:path { $($field:ident: $kind:ty),* })*) => {
        let _ = |value: $owner| {
            $(#[allow(irrefutable_let_patterns)]
            if let $shape { $($field,)* .. } = value.clone() {
                $(let _: $kind = $field;)*
            })*
        };
    };
}

/// Compiles only if each of the types has the traits.
macro_rules! traits {
    ($([$($bounds:tt)*] $($kind:ty),*;)*) => {$({
        fn has<T: $($bounds)*>() {}
        $(has::<$kind>();)*
    })*};
}

type Maybe = Option<Name>;

const _: fn() = || {
    traits! {
        [Send + Debug] Zone;
        [Send + Sync + Clone + Debug] Program, Narrator, Replay;
        [Send + Sync + Clone + Eq + Error] Refusal, LoadError, SaveError, ReplayError;
        [Send + Sync + Clone + Eq + Error] ActionStateError, ParseTimeError;
        [Send + Sync + Clone + Debug + PartialEq + Serialize + DeserializeOwned] Command, Time, Who;
        [Send + Sync + Clone + Debug + Ord + Hash + Serialize + DeserializeOwned] Name, Handle;
        [Send + Sync + Clone + Debug + PartialEq + Serialize] Event, EventKind, Party, Cancellation;
        [Clone + Debug + PartialEq + Serialize] Faces, Line, Missing, PoolInfo, AffectInfo, ItemInfo;
        [Send + Sync + Clone + Debug + PartialEq + Serialize] Change;
        [Clone + Debug + PartialEq + Serialize] Explanation, ModifierInfo, ActionState, Credit<'_>;
        [Copy + Debug + Eq + Hash + Serialize] ActionKind, Audience, BaseOrigin, Checkpoint;
        [Copy + Debug + Eq + Hash + Serialize] ModifierOp, Outcome, Tone, Visibility;
        [Copy + Debug + Eq] Handle, EventMask, ScriptLimits, ActionState, Definition<'_>;
        [Copy + Debug] EntityView<'_>, Time;
    }

    fields! { Event: Event { pulse: u64, actor: Option<Party>, target: Option<Party>, room: Option<Name>, kind: EventKind } }
    fields! { Party: Party { handle: Handle, name: Name, creature: Name } }
    fields! { Line: Line { pulse: u64, text: String, tone: Tone } }
    fields! { Missing: Missing { entity: Name, section: &str, name: Name } }
    fields! { Change:
        Change { entity: Name, section: &str, name: Name, what: Name, before: Option<f64>, after: Option<f64> }
    }
    fields! { PoolInfo: PoolInfo { value: i64, max: i64 } }
    fields! { ItemInfo: ItemInfo { item: Name, count: u64, worn: bool, charges: Option<u32>, durability: Option<u32> } }
    fields! { ItemInfo:
        ItemInfo { id: Option<u64>, values: BTreeMap<Name, f64>, slot: Maybe, owner: Maybe }
        ItemInfo { modifiers: Vec<ItemModifier> }
    }
    fields! { ItemModifier: ItemModifier { attribute: Name, op: ModifierOp, value: Option<f64>, group: Maybe } }
    fields! { Settings: Settings { pvp: bool, show_rolls: bool, team: Name, respawn_room: Maybe } }
    fields! { RoomSettings: RoomSettings { safe: bool, prevents: Vec<Name> } }
    fields! { ReloadReport: ReloadReport { missing: Vec<Missing>, changes: Vec<Change> } }
    fields! { ModifierInfo: ModifierInfo { op: ModifierOp, value: f64, item: Maybe, affect: Maybe } }
    fields! { AffectInfo:
        AffectInfo { affect: Name, source: Option<Party>, stacks: u32, magnitude: f64 }
        AffectInfo { remaining: Option<u64>, turns: Option<u32>, innate: bool }
    }
    fields! { Explanation:
        Explanation { base: f64, base_from: BaseOrigin, modifiers: Vec<ModifierInfo> }
        Explanation { min: Option<f64>, max: Option<f64>, value: f64 }
    }
    fields! { Definition<'_>:
        Definition { name: &str, display_name: &str, description: Option<&str>, meta: Option<&str> }
    }
    fields! { Credit<'_>:
        Credit { pack: &str, version: Option<&str>, license: Option<&str>, attribution: Option<&str> }
    }
    fields! { Refusal: Refusal::UnknownName { kind: &str, name: Name } Refusal::Invalid { why: &str } }
    fields! { ReplayError: ReplayError::OtherPack { recorded: String } ReplayError::Diverged {} }
    fields! { LoadError:
        LoadError::NotAPack {} LoadError::NeedsLua {}
        LoadError::Damaged { why: String } LoadError::TooNew { version: u32 }
    }
    fields! { SaveError:
        SaveError::WrongKind { kind: &str } SaveError::Damaged { why: String }
        SaveError::TooNew { version: u32 } SaveError::IdTaken { entity: Name }
        SaveError::NoCreature { entity: Name, creature: Name }
    }
    {
        use EventKind::*;
        use EventKind::{Check, Damage, Loot, Swing};
        fields! { EventKind:
            FightStarted {} FightEnded {} Round { number: u64 } Turn {}
            Check { check: Maybe, label: Name, dice: f64, faces: Faces, total: f64, dc: f64 }
            Check { opposed: bool, band: Name, success: bool, visibility: Visibility }
            Swing { outcome: Outcome, attack: Maybe, item: Maybe, defence: Maybe }
            Reaction { checkpoint: Checkpoint, definition: Name }
            Reaction { cancelled: bool, redirected_to: Option<Party> }
            Damage { damage_type: Maybe, pool: Name, ability: Maybe, affect: Maybe, raw: f64 }
            Damage { resisted: f64, soaked: f64, absorbed: i64, applied: i64, overflow: i64 }
            PoolChanged { pool: Name, from: i64, to: i64, max: i64 }
            Hurt { pool: Name, amount: i64 } Healed { pool: Name, amount: i64 }
            Depleted { pool: Name } Downed {} Died {} Corpse {} Loot { item: Name, count: u64 }
            Respawned { room: Name } Summoned { creature: Name } Vanished {}
            AffectApplied { affect: Name, stacks: u32, magnitude: f64, duration: Option<u64> }
            AffectExpired { affect: Name, used_up: bool }
            ActionBegan { ability: Maybe, sequence: u32, kind: ActionKind }
            ActionBegan { duration: u64, direction: Option<u8> }
            ActionCommitted { ability: Maybe, sequence: u32, direction: Option<u8> }
            ActionCancelled { ability: Maybe, sequence: u32, reason: Cancellation }
            StopMovement {} Cooldown { ability: Maybe, group: Maybe, duration: u64 }
            Lag { duration: u64 } Moved { from: Name, room: Name, at: Option<[f64; 2]> }
            Message { text: String, to: Audience } Custom { name: Name, values: Vec<(Name, f64)> }
            Log { text: String } Fault { message: String, file: Maybe, line: Option<u32> }
        }
    }

    let _: fn(&Faces) -> &[i32] = |faces| faces;
    let _: fn(&Party) -> Who = |party| party.into();
    let _ = [Outcome::Miss, Outcome::Avoided, Outcome::Hit, Outcome::Crit];
    let _ = [Visibility::Hide, Visibility::Summary, Visibility::Show];
    let _ = [Audience::Actor, Audience::Victim, Audience::Room];
    let _ = [Tone::Heading, Tone::Plain, Tone::Dramatic, Tone::Aside, Tone::Fault];
    let _ = [BaseOrigin::Attribute, BaseOrigin::Creature, BaseOrigin::Written];
    let _ = [ModifierOp::Add, ModifierOp::Mul, ModifierOp::AtLeast, ModifierOp::AtMost];
    use {ActionKind::*, ActionStateError::*, Checkpoint::*};
    let _ = [Melee, Cast, Ranged, Device, Skill];
    let _ = [Short, TrailingBytes, UnknownKind, ImpossibleDuration];
    let _ = [ToHit, AfterRoll, OnDamageTaken, BeforeCastCommit];
};

#[test]
fn reasons_keep_their_words() {
    use {Cancellation::*, Refusal::*};
    let preflight = [Dead, Busy, Lag, UnknownAbility, Prevented, Cooldown, TargetInvalid];
    let more = [OutOfRange, Protected, Requirement, CannotAfford, Fighting, NotFighting, Blocked];
    let refusals = [&preflight[..], &more, &[NotOwner, NotCarried, NotDead, IdTaken]].concat();
    let own = [Moved, Displaced, SourceLost, Interrupted, Countered, Cancelled, Refused(Busy)];
    let words = refusals.iter().map(Refusal::reason).chain(own.iter().map(Cancellation::reason));
    assert_eq!(
        words.collect::<Vec<_>>().join(" "),
        "dead busy lag unknown_ability prevented cooldown target_invalid out_of_range protected \
         requirement cannot_afford fighting not_fighting blocked not_owner not_carried not_dead \
         id_taken moved displaced source_lost interrupted countered cancelled busy"
    );
}

#[test]
fn commands_keep_their_constructors_and_their_json() {
    let numbers = BTreeMap::from([(Name::from("n"), 1.0)]);
    let spawn = Spawn::new("a", "c").player(true).id("i").team("t").room("r").at([1.0, 2.0]);
    let commands: Vec<Command> = vec![
        spawn.attributes(numbers.clone()).into(),
        Despawn::new("a").into(),
        Respawn::new("a").into(),
        Disengage::new("a").into(),
        Cancel::new("a").into(),
        Attack::new("a", "b").into(),
        Swing::new("a", "b").into(),
        Resolve::new("a", "x").target("b").into(),
        Use::new("a", "x").target("b").direction(1).into(),
        Check::new("a", "x").target("b").into(),
        Damage::new("b", 1.0).actor("a").damage_type("x").resource("n").into(),
        Write::new("a").pools(numbers.clone()).attributes(numbers).into(),
        Affect::new("b", "x").actor("a").duration(Time::Rounds(2.0)).magnitude(2.0).into(),
        RemoveAffect::new("b", "x").into(),
        Move::new("a").room("r").at([1.0, 2.0]).into(),
        Flee::new("a").room("r").at([1.0, 2.0]).into(),
        Teleport::new("a").room("r").at([1.0, 2.0]).into(),
        Give::new("a", "x").count(2u32).into(),
        Take::new("a", "x").count(2u32).into(),
        Equip::new("a", "x").count(1u32).into(),
        Unequip::new("a", "x").count(1u32).into(),
        Grant::new("a", "x").into(),
        Revoke::new("a", "x").into(),
        Loot::new("a", "b").into(),
        Set::new("a").pvp(true).show_rolls(true).team("t").respawn_room("r").into(),
        SetRoom::new("r").safe(true).prevents(vec![Name::from("x")]).into(),
        Command::Advance(Time::Pulses(1.0)),
        Command::Advance(Time::Millis(16.0)),
        Command::NextTurn,
        Command::Auto,
    ];
    let published = include_str!("version_1/commands.jsonl").lines();
    let read: Vec<Command> = published.map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(read, commands);
}

#[test]
fn an_engine_plays_reads_and_saves() -> Result<(), Box<dyn Error>> {
    let program: Program = Program::load(&compiled(MENAGERIE).to_bytes().unwrap())?;
    let _: (&str, Duration, u64) = (program.name(), program.pulse(), program.round());
    let _: Option<Credit> = program.credits().next();
    let creatures: Vec<Definition> = program.definitions("creature_defs");
    assert_eq!(program.definition("creature_defs", creatures[0].name), Some(creatures[0]));

    let mut zone: Zone = Zone::new_recording(&program, 1u64);
    zone.subscribe((EventMask::ALL - EventMask::CHECK) | EventMask::NONE);
    zone.set_script_limits(ScriptLimits::default().steps(50_000u64).memory(1usize << 21));
    zone.send(Spawn::new("ann", "witch").player(true))?;
    zone.send(Spawn::new(String::from("sir"), Name::from("knight")))?;
    let ignite = Use::new(Who::Name("ann".into()), "ignite").target("sir");
    let wind_up: u64 = zone.preflight(&ignite)?;
    zone.send(ignite)?;

    let ann: EntityView = zone.entity("ann").ok_or("no ann")?;
    let handle: Handle = ann.handle();
    let _: [&Name; 5] = [ann.name(), ann.id(), ann.creature(), ann.team(), ann.room()];
    let _: (Option<[f64; 2]>, bool, bool) = (ann.at(), ann.is_player(), ann.is_dead());
    let _: (u32, Option<Party>, u64) = (ann.deaths(), ann.target(), ann.lag());
    let _: (Option<f64>, Option<Explanation>) = (ann.attribute("might"), ann.explain("might"));
    let _: (Option<(&str, f64)>, Option<PoolInfo>) = (ann.attributes().next(), ann.pool("hp"));
    let _: (Option<(&str, PoolInfo)>, Option<&Name>) = (ann.pools().next(), ann.abilities().next());
    let _: (Option<AffectInfo>, Option<ItemInfo>) = (ann.affects().next(), ann.items().next());
    let _: (Option<u64>, u64) = (ann.cooldown("ignite"), ann.shared_cooldown("gcd"));
    let _: Option<(Party, f64)> = ann.threat().next();
    let _: (Option<&Name>, bool, bool) = (ann.tags().next(), ann.has_tag("giant"), ann.is_downed());
    let _: (Settings, Option<serde_json::Value>) = (ann.settings(), ann.data());
    let _: (RoomSettings, ReloadReport) = (zone.room_settings("inn"), zone.try_reload(&program)?);

    let bytes: [u8; ActionState::BYTES] = ann.action_state().to_bytes();
    let state: ActionState = ActionState::from_bytes(&bytes)?.after(0u32);
    let _: [u32; 4] = [state.sequence_id(), state.total_ms(), state.remaining_ms(), state.frame(4)];
    let _: [u32; 2] = [state.facing(33u32, 1u8), state.facing_while_moving(33, 1)];
    let _: (Option<ActionKind>, f64) = (state.kind(), state.progress());
    assert!(!state.is_newer_than(state) && state.kind().is_some() == (wind_up > 0));

    zone.send(Command::Advance("2 rounds".parse()?))?;
    zone.send(Command::Advance(Duration::from_millis(16).into()))?;
    let _: (u64, bool, Option<Handle>) = (zone.now(), zone.is_fighting(), zone.turn());
    assert!(zone.entities().any(|one| Who::Handle(one.handle()) == handle.into()));
    let events: Vec<Event> = zone.drain_events().collect();
    let first = &events[0].kind;
    assert!(EventMask::named(first.name()).is_some_and(|mask| mask.intersects(first.mask())));

    let mut narrator = Narrator::new(zone.program()).with_rolls(false);
    narrator.set_name("sir", "Kay");
    let mentions_kay = |story: Vec<Line>| story.iter().any(|line| line.text.contains("Kay"));
    assert!(mentions_kay(narrator.story(&events, Some(handle))));
    narrator.forget_name("sir");
    assert!(!mentions_kay(narrator.story(&events, None)));
    let _: Option<String> = narrator.tell(&events[0], Audience::Room);

    let replay: Replay = Replay::load(&zone.save_replay().ok_or("not recorded")?)?;
    assert_eq!((replay.pack_hash(), replay.commands().count()), (program.hash(), 5));
    replay.play(&program, |_: Event| {})?;
    let mut other = Zone::new(&program, 2);
    let _: (Handle, Vec<Missing>) = other.load_character(&zone.save_character(handle)?)?;
    let _: [Vec<Missing>; 2] = [other.restore(&zone.snapshot())?, other.reload(&program)?];
    let _: &[Change] = other.load_changes();
    assert_eq!(other.now(), zone.now());
    Ok(())
}
