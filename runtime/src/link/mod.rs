//! What the rules would otherwise work out again and again, worked out once at load.

mod attack;
#[allow(missing_docs)]
mod cause;
mod check;
mod damage_type;
mod dice_roles;
mod form;
mod kind;
mod listening;
pub(crate) mod machine;
mod marks;
mod names;
mod op;
pub(crate) mod price;
mod profile;
mod reads;
mod text;

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use fracas_ir::{
    AttackId, Checkpoint, CreatureId, DebugInfo, Def, Handler, Instr, Pack, PoolId, Profile, Query,
    Regen,
};

pub use self::cause::Cause;
use self::price::FormulaPrices;
pub(crate) use self::{
    attack::*, check::*, damage_type::*, dice_roles::*, form::*, kind::*, listening::*, marks::*,
    names::*, op::*, profile::*, reads::*, text::*,
};
use crate::Name;

/// A verified pack. Each list that is named for one of the pack's tables runs beside it.
pub(crate) struct Linked {
    pub pack: Pack,
    pub debug: DebugInfo,
    pub hash: String,
    pub names: Names,
    pub known: Known,

    pub forms: Vec<Form>,
    pub prices: FormulaPrices,
    /// For each formula with dice that are not simply added, the role of each place in its code.
    pub dice_roles: BTreeMap<usize, Vec<DiceRole>>,
    pub ops: Vec<OpLink>,
    pub checks: Vec<CheckLink>,
    strikes: Vec<AttackLink>,
    pub damage_types: Vec<DamageTypeLink>,
    pub affects: Vec<AffectLink>,
    /// For each attribute, whether it is some pool's maximum.
    pub caps_a_pool: Vec<bool>,

    /// For each pool, the absorb pools that front it.
    pub buffers: Vec<Vec<PoolId>>,

    /// For each creature, what it and the pools may listen for.
    pub creature_listens: Vec<u32>,
    /// The pools that have handlers, with what they listen for.
    pub listening_pools: Vec<(PoolId, u32)>,
    pub per_round_pools: Vec<PoolId>,
    pub regenerating_pools: Vec<RegenLink>,
    /// Whether any pool regenerates out of a fight, and in one.
    pub regenerates: [bool; 2],
    /// Whether anything has a reaction at all, and one at `BeforeCastCommit`.
    pub reacts: bool,
    pub counters: bool,
    pub has_broken_profiles: bool,
    pub has_buffers: bool,
    /// The values of one who is missing.
    pub zeros: Arc<[f64]>,

    styles: Vec<ProfileLink>,
    bare_hands: AttackLink,
    kinds: Vec<OnceLock<Kind>>,
}

pub(crate) struct AffectLink {
    pub listens: u32,
    pub listens_twice: u32,
    pub barred: Barred,
    /// Whether it may read its source after that one is dead or gone.
    pub remembers_source: bool,
    /// Beside its modifiers.
    pub modifiers: Box<[ModifierLink]>,
    /// Of applying it, and of its `damage_taken_mult`.
    pub price: u32,
    pub factors_price: u32,
}

/// What a modifier's value names, and so is not multiplied by again.
#[derive(Clone, Copy)]
pub(crate) struct ModifierLink {
    pub names_magnitude: bool,
    pub names_own_stacks: bool,
}

pub(crate) struct RegenLink {
    pub pool: PoolId,
    pub regen: Regen,
    /// Its amount changes only with the entity's own attributes and pools.
    pub steady: bool,
}

impl Linked {
    pub fn new(pack: Pack, debug: DebugInfo, hash: String) -> Self {
        let names = Names::new(&pack, &debug.files);
        let pools = || pack.pools.iter().zip((0..).map(PoolId));

        let mut caps_a_pool = vec![false; pack.attributes.len()];
        let mut buffers = vec![Vec::new(); pack.pools.len()];
        for (def, pool) in pools() {
            match (def.max_attr, def.fronts) {
                (Some(attr), _) => caps_a_pool[attr.index()] = true,
                (None, Some(fronted)) => buffers[fronted.index()].push(pool),
                (None, None) => {}
            }
        }
        let regenerating_pools: Vec<RegenLink> =
            pools().filter_map(|(def, pool)| Some(regen_link(&pack, pool, def.regen?))).collect();
        let prices = FormulaPrices::new(&pack);
        let mut checks: Vec<CheckLink> =
            pack.checks.iter().map(|check| CheckLink::new(&pack, &prices, check)).collect();
        for named in &pack.named_checks {
            checks[named.body.index()].name = Some(Name::from(&named.name));
        }
        let pools_listen = pack.pools.iter().fold(0, |all, def| all | listens(&def.handlers));
        let handlers = (pack.creatures.iter().flat_map(|def| &def.handlers))
            .chain(pack.pools.iter().flat_map(|def| &def.handlers))
            .chain(pack.affects.iter().flat_map(|def| &def.handlers));

        let known = Known::new(&pack, &names);
        let forms: Vec<Form> = pack.formulas.iter().map(Form::of).collect();
        Self {
            ops: pack
                .ops
                .iter()
                .map(|op| OpLink::new(&pack, op, &forms, &known, &prices))
                .collect(),
            forms,
            dice_roles: unusual_dice(&pack),
            strikes: (0..pack.attacks.len())
                .map(|attack| AttackLink::of(&pack, &prices, attack.into()))
                .collect(),
            damage_types: pack
                .damage_types
                .iter()
                .map(|def| DamageTypeLink::new(&pack, &names, &prices, def))
                .collect(),
            affects: affect_links(&pack, &prices),
            caps_a_pool,
            has_buffers: pack.pools.iter().any(|def| def.max_attr.is_none()),
            buffers,
            creature_listens: pack
                .creatures
                .iter()
                .map(|def| listens(&def.handlers) | pools_listen)
                .collect(),
            listening_pools: pools()
                .map(|(def, pool)| (pool, listens(&def.handlers)))
                .filter(|&(_, listens)| listens != 0)
                .collect(),
            per_round_pools: pools()
                .filter(|(def, _)| def.per_round)
                .map(|(_, pool)| pool)
                .collect(),
            regenerates: [
                !regenerating_pools.is_empty(),
                regenerating_pools.iter().any(|link| link.regen.in_combat),
            ],
            regenerating_pools,
            reacts: handlers.clone().any(|handler| matches!(handler, Handler::Reaction(..))),
            counters: (handlers.map(handler_bit))
                .any(|bit| bit == checkpoint_bit(Checkpoint::BeforeCastCommit)),
            has_broken_profiles: pack.profiles.iter().any(|def| def.broken),
            zeros: vec![0.0; pack.attributes.len()].into(),
            styles: ProfileLink::all(&pack, &prices, &checks),
            checks,
            prices,
            bare_hands: AttackLink::default(),
            kinds: pack.creatures.iter().map(|_| OnceLock::new()).collect(),
            known,
            names,
            pack,
            debug,
            hash,
        }
    }

    pub fn display_name(&self, creature: Option<CreatureId>) -> &str {
        creature.map_or("", |creature| self.pack[creature].display_name())
    }

    pub fn kind(&self, creature: CreatureId) -> &Kind {
        self.kinds[creature.index()].get_or_init(|| Kind::new(&self.pack, creature))
    }

    #[inline(always)]
    pub fn style(&self, style: ProfileIndex) -> &ProfileLink {
        &self.styles[style.0 as usize]
    }

    #[inline(always)]
    pub fn profile(&self, style: ProfileIndex) -> &Profile {
        &self.style(style).profile
    }

    #[inline(always)]
    pub fn strike(&self, attack: Option<AttackId>) -> &AttackLink {
        attack.map_or(&self.bare_hands, |attack| &self.strikes[attack.index()])
    }
}

fn unusual_dice(pack: &Pack) -> BTreeMap<usize, Vec<DiceRole>> {
    let unusual = |code: &[Instr]| {
        let is_dice = |instr: &Instr| matches!(instr, Instr::Dice(_));
        let roles = code.iter().any(is_dice).then(|| dice_roles(code))?;
        let mut each = code.iter().zip(&roles);
        each.any(|(instr, &role)| is_dice(instr) && role != DiceRole::Added).then_some(roles)
    };
    let formulas = pack.formulas.iter().enumerate();
    formulas.filter_map(|(index, formula)| Some((index, unusual(&formula.code)?))).collect()
}

fn regen_link(pack: &Pack, pool: PoolId, regen: Regen) -> RegenLink {
    let steady = pack[regen.amount].code.iter().all(|instr| match instr {
        Instr::Query(_, query) => matches!(query, Query::Pool(_) | Query::PoolMax(_)),
        other => !matches!(other, Instr::Context(_)) && !other.is_random(),
    });
    RegenLink { pool, regen, steady }
}

fn affect_links(pack: &Pack, prices: &FormulaPrices) -> Vec<AffectLink> {
    let mut readers = SourceReaders::new(pack);
    let link = |(index, def): (usize, &Def<fracas_ir::Affect>)| {
        let modifier = |modifier: &fracas_ir::Modifier| {
            let named = Named::by(pack, modifier.value);
            let names_own_stacks = named.stacks.iter().any(|stacks| stacks.1.index() == index);
            ModifierLink { names_magnitude: named.magnitude, names_own_stacks }
        };
        let modifiers: Box<[ModifierLink]> = def.modifiers.iter().map(modifier).collect();
        let values = || def.modifiers.iter().map(|modifier| modifier.value);
        let reworked = values().zip(&modifiers).filter(|(_, link)| link.names_own_stacks);
        let reworked: Vec<_> = reworked.map(|(value, _)| value).collect();

        let mut handlers = def.handlers.iter();
        let remembers_source = reads_source(pack, &reworked)
            || def.on_tick.iter().chain(&def.on_expire).any(|&op| readers.may_read(op))
            || handlers.any(|handler| match handler {
                Handler::Ops(_, ops) => ops.iter().any(|&op| readers.may_read(op)),
                Handler::Script(..) | Handler::Reaction(..) => true,
            });
        let keys = [def.duration, def.turns, def.max_stacks, def.tick_every].into_iter().flatten();
        let lists = def.tags.len() + def.prevents.len() + def.handlers.len();
        AffectLink {
            listens: listens(&def.handlers),
            listens_twice: listens_twice(&def.handlers),
            barred: Barred::of(def.prevents.iter().map(|&tag| pack[tag].as_str())),
            remembers_source,
            modifiers,
            price: prices.of(values().chain(keys)).saturating_add(price::scan(lists)),
            factors_price: prices.of(def.damage_taken_mult.iter().map(|entry| entry.factor)),
        }
    };
    pack.affects.iter().enumerate().map(link).collect()
}
