//! What the rules would otherwise work out again and again, worked out once at load.

use std::{
    collections::BTreeSet,
    sync::{Arc, OnceLock},
};

use fracas_ir::{
    AttackId, Checkpoint, CreatureId, DebugInfo, Def, Handler, Instr, Pack, PoolId, Profile, Query,
    Regen,
};

use super::{
    Barred, CheckLink, DamageTypeLink, Form, Step, Strike, Style, StyleId, checkpoint_bit,
    handler_bit,
    listening::{listens, listens_twice},
    names::{Known, Names},
    plan::Plan,
    reads::SourceReaders,
    sizing::sizing_terms,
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
    pub sizing_terms: BTreeSet<(usize, usize)>,
    pub steps: Vec<Step>,
    pub checks: Vec<CheckLink>,
    strikes: Vec<Strike>,
    pub damage_types: Vec<DamageTypeLink>,
    pub affects: Vec<AffectLink>,
    /// For each attribute, whether it is some pool's maximum.
    pub caps_a_pool: Vec<bool>,
    /// For each attribute, whether an aim rests on it other than through a damage bonus.
    pub steers_an_aim: Vec<bool>,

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

    styles: Vec<Style>,
    bare_hands: Strike,
    plans: Vec<OnceLock<Plan>>,
}

pub(crate) struct AffectLink {
    pub listens: u32,
    pub listens_twice: u32,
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
        let mut checks: Vec<CheckLink> =
            pack.checks.iter().map(|check| CheckLink::new(&pack, check)).collect();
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
            steps: pack.ops.iter().map(|op| Step::new(&pack, op, &forms, &known)).collect(),
            forms,
            sizing_terms: sizing_terms(&pack),
            checks,
            strikes: (0..pack.attacks.len())
                .map(|attack| Strike::of(&pack, attack.into()))
                .collect(),
            damage_types: pack
                .damage_types
                .iter()
                .map(|def| DamageTypeLink::new(&pack, &names, &known, &buffers, def))
                .collect(),
            affects: affect_links(&pack),
            caps_a_pool,
            steers_an_aim: steering_attributes(&pack),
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
            styles: Style::all(&pack),
            bare_hands: Strike::default(),
            plans: pack.creatures.iter().map(|_| OnceLock::new()).collect(),
            known,
            names,
            pack,
            debug,
            hash,
        }
    }

    pub fn plan(&self, creature: CreatureId) -> &Plan {
        self.plans[creature.index()].get_or_init(|| Plan::new(&self.pack, creature))
    }

    #[inline(always)]
    pub fn style(&self, style: StyleId) -> &Style {
        &self.styles[style.0 as usize]
    }

    #[inline(always)]
    pub fn profile(&self, style: StyleId) -> &Profile {
        &self.style(style).profile
    }

    #[inline(always)]
    pub fn strike(&self, attack: Option<AttackId>) -> &Strike {
        attack.map_or(&self.bare_hands, |attack| &self.strikes[attack.index()])
    }
}

fn steering_attributes(pack: &Pack) -> Vec<bool> {
    let is_known = |name: &str| name == "attacks" || name.starts_with("soak_");
    let mut steers: Vec<bool> = pack.attributes.iter().map(|def| is_known(&def.name)).collect();
    for cap in pack.pools.iter().filter_map(|def| def.max_attr) {
        steers[cap.index()] = true;
    }
    let formulas = pack.checks.iter().flat_map(|check| check.formulas());
    for instr in formulas.flat_map(|formula| pack[formula].code.first()) {
        if let Instr::Attr(_, attr) = instr {
            steers[attr.index()] = true;
        }
    }
    steers
}

fn regen_link(pack: &Pack, pool: PoolId, regen: Regen) -> RegenLink {
    let steady = pack[regen.amount].code.iter().all(|instr| match instr {
        Instr::Query(_, query) => matches!(query, Query::Pool(_) | Query::PoolMax(_)),
        other => !matches!(other, Instr::Context(_)) && !other.is_random(),
    });
    RegenLink { pool, regen, steady }
}

fn affect_links(pack: &Pack) -> Vec<AffectLink> {
    let mut readers = SourceReaders::new(pack);
    let link = |def: &Def<fracas_ir::Affect>| {
        let handlers = def.handlers.iter().flat_map(|handler| match handler {
            Handler::Ops(_, ops) => ops.as_slice(),
            _ => &[],
        });
        let mut later = def.on_tick.iter().chain(&def.on_expire).chain(handlers);
        AffectLink {
            listens: listens(&def.handlers),
            listens_twice: listens_twice(&def.handlers),
            barred: Barred::of(def.prevents.iter().map(|&tag| pack[tag].as_str())),
            remembers_source: later.any(|&op| readers.may_read(op)),
        }
    };
    pack.affects.iter().map(link).collect()
}
