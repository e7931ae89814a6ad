//! What the rules would otherwise work out again and again, worked out once at load.

mod affect;
mod attack;
#[allow(missing_docs)]
mod cause;
mod check;
mod clock;
mod creature;
mod damage_type;
mod dependence;
mod dice_roles;
mod fold;
mod formulas;
mod items;
mod kind;
mod listening;
mod marks;
mod names;
mod number;
mod op;
mod planned;
pub(crate) mod price;
mod reaction;
mod read;
mod stats;
mod tactic;
mod text;
mod tighten;
mod unseen;
mod winner;
mod words;

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use fracas_ir::{
    AutoAttack, BusEvent, CreatureId, DebugInfo, FormulaId, Pack, PoolId, Profile, Ties,
};

pub use self::cause::Cause;
pub(crate) use self::{
    affect::*, attack::*, cause::CauseWord, check::*, creature::*, damage_type::*, dependence::*,
    dice_roles::*, fold::*, formulas::*, items::*, kind::*, listening::*, marks::*, names::*,
    number::*, op::*, reaction::*, read::*, stats::*, tactic::*, text::*, unseen::Unseen,
    winner::*, words::*,
};
use crate::Name;

/// A verified pack. Each list that is named for one of the pack's tables runs beside it.
pub(crate) struct Linked {
    pub pack: Pack,
    pub debug: DebugInfo,
    pub hash: String,
    /// No other in this process has it. Only caches may go by it.
    pub serial: u64,
    pub names: Names,
    pub known: Known,

    pub formulas: Formulas,
    /// By formula.
    pub reads_the_clock: Vec<bool>,
    pub words: Vec<WordLink>,
    pub ops: Vec<OpLink>,
    pub checks: Vec<CheckLink>,
    pub attributes: Vec<AttrLink>,
    pub pools: Vec<PoolLink>,
    pub damage_types: Vec<DamageTypeLink>,
    pub affects: Vec<AffectLink>,
    pub items: ItemLinks,
    pub creatures: Vec<CreatureLink>,
    pub reactions: Vec<ReactionLink>,
    /// By pool, the absorb pools that front it.
    pub buffers: Vec<Vec<PoolId>>,
    /// By op.
    pub reads_check: Vec<bool>,
    /// By ability.
    pub commits_as_cleared: Vec<bool>,
    profiles: Vec<ProfileLink>,

    /// The handlers of all pools, and beside them whose each is.
    pub pool_handlers: Handlers,
    pub handled_pools: Vec<PoolId>,
    pub per_round_pools: Vec<PoolId>,
    pub regenerating_pools: Vec<RegenLink>,
    /// Whether any pool regenerates out of a fight, and in one.
    pub regenerates: [bool; 2],
    /// Of the whole pack, and of each pool that has reactions.
    pub hearing: Hearing,
    pub reacting_pools: Vec<(PoolId, Hearing)>,
    /// By creature: whether a player who is one may come to be asked. Empty if no reaction asks.
    pub askable: Vec<bool>,
    pub has_auras: bool,
    /// Whether anything listens for `OnRoundStart`.
    pub hears_rounds: bool,
    /// Whether a round begins with more than its event: refills, handlers or draws for ties.
    pub prepares_rounds: bool,
    /// The values of one who is missing.
    pub zeros: Arc<[f64]>,
}

impl Linked {
    pub fn new(mut pack: Pack, debug: DebugInfo, hash: String) -> Self {
        static LINKED: AtomicU64 = AtomicU64::new(0);
        let tags_of_types = tags_of_types(&mut pack);
        let (names, formulas, words) =
            (Names::new(&pack, &debug.files), Formulas::new(&pack), word_links(&pack));
        let reads_faces = reads_faces(&pack);
        let check =
            |index: usize| CheckLink::new(&pack, &names, &formulas, index.into(), reads_faces);
        let mut checks: Vec<CheckLink> = (0..pack.checks.len()).map(check).collect();
        for named in &pack.named_checks {
            checks[named.body.index()].name = Some(Name::from(&named.name));
        }
        let damage_type = |(def, tag)| DamageTypeLink::new(&pack, &formulas, def, tag);
        let damage_types: Vec<_> =
            pack.damage_types.iter().zip(tags_of_types).map(damage_type).collect();
        let regenerating_pools = RegenLink::all(&pack);

        let pools = pack.pools.iter().zip((0..).map(PoolId));
        let of_pools = || pack.pools.iter().flat_map(|def| &def.handlers);
        let pools_listen = Listening::of(of_pools());
        let handled = pools.clone().flat_map(|(def, pool)| def.handlers.iter().map(move |_| pool));
        let creatures: Vec<_> = pack
            .creatures
            .iter()
            .map(|def| CreatureLink::new(&pack, &formulas, &words, def, pools_listen))
            .collect();
        let affects = AffectLink::all(&pack, &formulas, &words);
        let reacting = pools.clone().map(|(def, pool)| (pool, Hearing::of(&pack, &def.handlers)));
        let mut listeners = (creatures.iter().map(|link| link.listening.once))
            .chain(affects.iter().map(|link| link.listening.once));
        let hears_rounds = listeners.any(|listens| listens & bus_bit(BusEvent::OnRoundStart) != 0);
        Self {
            serial: LINKED.fetch_add(1, Ordering::Relaxed),
            has_auras: pack.affects.iter().any(|def| def.aura.is_some()),
            hears_rounds,
            prepares_rounds: hears_rounds
                || pack.rules.ties == Ties::Random
                || pack.pools.iter().any(|def| def.per_round),
            items: ItemLinks::new(&pack),
            known: Known::new(&pack, &names),
            reads_the_clock: clock::clock_readers(&pack),
            ops: pack.ops.iter().map(|op| OpLink::new(&pack, &formulas, op)).collect(),
            attributes: AttrLink::all(&pack, &damage_types),
            pools: PoolLink::all(&pack, &regenerating_pools),
            buffers: buffers(&pack),
            profiles: ProfileLink::all(&pack, &formulas, &checks),
            per_round_pools: pools.filter(|(def, _)| def.per_round).map(|(_, pool)| pool).collect(),
            regenerates: [
                !regenerating_pools.is_empty(),
                regenerating_pools.iter().any(|link| link.regen.in_combat),
            ],
            hearing: Hearing::of(&pack, pack.handlers()),
            reacting_pools: reacting.filter(|pool| pool.1 != Hearing::default()).collect(),
            askable: askable(&pack),
            commits_as_cleared: commits_as_cleared(&pack),
            reads_check: check_readers(&pack),
            reactions: ReactionLink::all(&pack, &formulas),
            zeros: vec![0.0; pack.attributes.len()].into(),
            pool_handlers: with_bits(of_pools()),
            handled_pools: handled.collect(),
            regenerating_pools,
            creatures,
            affects,
            damage_types,
            checks,
            words,
            formulas,
            names,
            pack,
            debug,
            hash,
        }
    }

    pub fn display_name(&self, creature: Option<CreatureId>) -> &str {
        creature.map_or("", |creature| self.pack[creature].display_name())
    }

    #[inline]
    pub fn kind(&self, creature: CreatureId) -> &Kind {
        self.creatures[creature.index()]
            .kind
            .get_or_init(|| Kind::new(&self.pack, &self.formulas, creature))
    }

    #[inline(always)]
    pub fn profile_link(&self, profile: ProfileIndex) -> &ProfileLink {
        &self.profiles[profile.0 as usize]
    }

    #[inline(always)]
    pub fn profile(&self, profile: ProfileIndex) -> &Profile {
        &self.profile_link(profile).def
    }

    pub fn background_swing_time(&self, profile: ProfileIndex) -> Option<FormulaId> {
        let def = self.profile(profile);
        def.swing_time.filter(|_| def.auto_attack == AutoAttack::Background)
    }
}
