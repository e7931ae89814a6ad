//! What the rules would otherwise work out again and again, worked out once at load.

use std::sync::{Arc, OnceLock};

use fracas_ir::{
    AttackId, AttrId, BusEvent, Check, Checkpoint, CreatureId, DamageType, DamageTypeId, DebugInfo,
    Def, FormulaId, Handler, Instr, OpId, OpKind, Pack, PoolId, Profile, ProfileId, Query, Regen,
    Scope, Word, find,
};

use super::{
    Barred, Form,
    names::{Known, Names},
    plan::Plan,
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
    /// For each op, the values that must be set for it to run.
    pub values_read: Vec<Box<[Word]>>,
    pub checks: Vec<CheckLink>,
    strikes: Vec<Strike>,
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
    /// The values of one who is missing.
    pub zeros: Arc<[f64]>,

    no_profile: Profile,
    bare_hands: Strike,
    plans: Vec<OnceLock<Plan>>,
}

pub(crate) struct CheckLink {
    pub name: Option<Name>,
    pub label: Name,
    /// With no bands, `fail` and `success`.
    pub band_labels: Vec<Name>,
    pub tested_faces: Vec<i32>,
}

/// An attack whose keys can be laid over another's with no allocation.
#[derive(Clone, Copy, Default)]
pub(crate) struct Strike {
    pub attack: Option<AttackId>,
    pub dice: Option<FormulaId>,
    pub damage_type: Option<DamageTypeId>,
    pub bonus: Option<FormulaId>,
    pub hit_bonus: Option<FormulaId>,
    pub mult: Option<FormulaId>,
    pub reach: Option<FormulaId>,
    /// The attacks that give these keys.
    pub name: Option<AttackId>,
    pub tags: Option<AttackId>,
    pub on_hit: Option<AttackId>,
}

pub(crate) struct DamageTypeLink {
    pub pool: Option<PoolId>,
    pub soak: Option<AttrId>,
    pub tag: Option<Word>,
    /// The whole of `resist`, where it is the same for everyone.
    pub flat_resist: Option<f64>,
}

pub(crate) struct AffectLink {
    pub listens: u32,
    pub barred: Barred,
    /// Whether it may read its source after that one is dead or gone.
    pub remembers_source: bool,
}

pub(crate) struct RegenLink {
    pub pool: PoolId,
    pub regen: Regen,
    /// Its amount changes only with the entity's own attributes and pools.
    pub steady: bool,
}

pub(crate) const fn bus_bit(event: BusEvent) -> u32 {
    1 << event as u32
}

pub(crate) const fn checkpoint_bit(checkpoint: Checkpoint) -> u32 {
    1 << (24 + checkpoint as u32)
}

pub(crate) fn handler_bit(handler: &Handler) -> u32 {
    match *handler {
        Handler::Ops(event, _) | Handler::Script(event, _) => bus_bit(event),
        Handler::Reaction(checkpoint, _) => checkpoint_bit(checkpoint),
    }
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
        let mut checks: Vec<CheckLink> = pack.checks.iter().map(check_link).collect();
        for named in &pack.named_checks {
            checks[named.body.index()].name = Some(Name::from(&named.name));
        }
        let pools_listen = pack.pools.iter().fold(0, |all, def| all | listens(&def.handlers));
        let handlers = (pack.creatures.iter().flat_map(|def| &def.handlers))
            .chain(pack.pools.iter().flat_map(|def| &def.handlers))
            .chain(pack.affects.iter().flat_map(|def| &def.handlers));

        Self {
            known: Known::new(&pack, &names),
            forms: pack.formulas.iter().map(Form::of).collect(),
            values_read: pack
                .ops
                .iter()
                .map(|op| values_read(&pack, &op.formulas(&pack)))
                .collect(),
            checks,
            strikes: (0..pack.attacks.len())
                .map(|attack| Strike::of(&pack, attack.into()))
                .collect(),
            damage_types: pack
                .damage_types
                .iter()
                .map(|def| type_link(&pack, &names, def))
                .collect(),
            affects: affect_links(&pack),
            caps_a_pool,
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
            no_profile: Profile::default(),
            bare_hands: Strike::default(),
            plans: pack.creatures.iter().map(|_| OnceLock::new()).collect(),
            names,
            pack,
            debug,
            hash,
        }
    }

    pub fn plan(&self, creature: CreatureId) -> &Plan {
        self.plans[creature.index()].get_or_init(|| Plan::new(&self.pack, creature))
    }

    /// With no profile, every swing hits and nothing is avoided.
    #[inline]
    pub fn profile(&self, profile: Option<ProfileId>) -> &Profile {
        profile.map_or(&self.no_profile, |profile| &self.pack[profile])
    }

    #[inline]
    pub fn strike(&self, attack: Option<AttackId>) -> &Strike {
        attack.map_or(&self.bare_hands, |attack| &self.strikes[attack.index()])
    }
}

impl Strike {
    fn of(pack: &Pack, id: AttackId) -> Self {
        let attack = &pack[id];
        Self {
            attack: Some(id),
            dice: attack.dice,
            damage_type: attack.damage_type,
            bonus: attack.bonus,
            hit_bonus: attack.hit_bonus,
            mult: attack.mult,
            reach: attack.reach,
            name: attack.name.as_ref().map(|_| id),
            tags: attack.tags.as_ref().map(|_| id),
            on_hit: attack.on_hit.as_ref().map(|_| id),
        }
    }

    pub fn over(&self, weapon: &Self) -> Self {
        Self {
            attack: weapon.attack,
            dice: self.dice.or(weapon.dice),
            damage_type: self.damage_type.or(weapon.damage_type),
            bonus: self.bonus.or(weapon.bonus),
            hit_bonus: self.hit_bonus.or(weapon.hit_bonus),
            mult: self.mult.or(weapon.mult),
            reach: self.reach.or(weapon.reach),
            name: self.name.or(weapon.name),
            tags: self.tags.or(weapon.tags),
            on_hit: self.on_hit.or(weapon.on_hit),
        }
    }
}

fn listens(handlers: &[Handler]) -> u32 {
    handlers.iter().fold(0, |all, handler| all | handler_bit(handler))
}

fn check_link(check: &Check) -> CheckLink {
    let mut tested_faces: Vec<i32> =
        check.bands.iter().filter_map(|band| Some(band.faces?.face)).collect();
    tested_faces.sort_unstable();
    tested_faces.dedup();
    let band_labels = match check.bands.as_slice() {
        [] => vec!["fail".into(), "success".into()],
        bands => bands.iter().map(|band| Name::from(&band.label)).collect(),
    };
    CheckLink { name: None, label: Name::from(&check.label), band_labels, tested_faces }
}

fn type_link(pack: &Pack, names: &Names, def: &Def<DamageType>) -> DamageTypeLink {
    let flat_resist = def.resist.iter().try_fold(1.0, |product, entry| {
        let factor = pack[entry.factor].as_constant()?;
        (entry.tag.is_none() && factor.is_finite()).then_some(product * factor)
    });
    DamageTypeLink {
        pool: def.target_resource.or(pack.primary_pool),
        soak: find(&pack.attributes, &format!("soak_{}", def.name)),
        tag: names.word(&def.name),
        flat_resist,
    }
}

fn regen_link(pack: &Pack, pool: PoolId, regen: Regen) -> RegenLink {
    let steady = pack[regen.amount].code.iter().all(|instr| match instr {
        Instr::Query(_, query) => matches!(query, Query::Pool(_) | Query::PoolMax(_)),
        other => !matches!(other, Instr::Context(_)) && !other.is_random(),
    });
    RegenLink { pool, regen, steady }
}

/// The code of these formulas, and of the predicates that they count by.
fn all_code<'a>(pack: &'a Pack, formulas: &[FormulaId]) -> Vec<&'a Instr> {
    let mut waiting: std::collections::BTreeSet<FormulaId> = formulas.iter().copied().collect();
    let mut code = Vec::new();
    // A predicate's index is below its user's, so taking the highest first meets each once.
    while let Some(formula) = waiting.pop_last() {
        for instr in &pack[formula].code {
            if let Instr::Query(_, Query::CountOf(_, predicate)) = instr {
                waiting.insert(*predicate);
            }
            code.push(instr);
        }
    }
    code
}

fn values_read(pack: &Pack, formulas: &[FormulaId]) -> Box<[Word]> {
    let read = all_code(pack, formulas).into_iter().filter_map(|instr| match instr {
        Instr::Value(word) => Some(*word),
        _ => None,
    });
    read.collect()
}

fn reads_source(pack: &Pack, formulas: &[FormulaId]) -> bool {
    let is_read = |instr: &&Instr| {
        matches!(instr, Instr::Attr(Scope::Source, _) | Instr::Query(Scope::Source, _))
    };
    all_code(pack, formulas).iter().any(is_read)
}

fn affect_links(pack: &Pack) -> Vec<AffectLink> {
    let resists = pack.damage_types.iter().flat_map(|def| &def.resist).map(|entry| entry.factor);
    let taken =
        pack.affects.iter().flat_map(|def| &def.damage_taken_mult).map(|entry| entry.factor);
    let mut readers = SourceReaders {
        pack,
        mitigation: reads_source(pack, &resists.chain(taken).collect::<Vec<_>>()),
        known: vec![None; pack.ops.len()],
    };
    let link = |def: &Def<fracas_ir::Affect>| {
        let handlers = def.handlers.iter().flat_map(|handler| match handler {
            Handler::Ops(_, ops) => ops.as_slice(),
            _ => &[],
        });
        let mut later = def.on_tick.iter().chain(&def.on_expire).chain(handlers);
        AffectLink {
            listens: listens(&def.handlers),
            barred: Barred::of(def.prevents.iter().map(|&tag| pack[tag].as_str())),
            remembers_source: later.any(|&op| readers.may_read(op)),
        }
    };
    pack.affects.iter().map(link).collect()
}

/// Finds the ops that may read `$source`, themselves or through what they set off.
struct SourceReaders<'a> {
    pack: &'a Pack,
    mitigation: bool,
    known: Vec<Option<bool>>,
}

impl SourceReaders<'_> {
    fn may_read(&mut self, id: OpId) -> bool {
        if let Some(known) = self.known[id.index()] {
            return known;
        }
        let op = &self.pack[id];
        let reads = match op.kind {
            OpKind::ApplyAffect { .. } | OpKind::Lua(_) => true,
            OpKind::DealDamage { .. } if self.mitigation => true,
            _ => {
                reads_source(self.pack, &op.formulas(self.pack))
                    || op.nested(self.pack).into_iter().any(|nested| self.may_read(nested))
            }
        };
        self.known[id.index()] = Some(reads);
        reads
    }
}
