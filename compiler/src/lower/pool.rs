//! Pools, and which of them is primary.

use fracas_ir::{self as ir, PoolId, math};

use super::Lowerer;
use crate::codes::Code;
use crate::model::{self, Def, DefId, Section};
use crate::report::Problem;
use crate::wording::{list, quote};

impl<'a> Lowerer<'a> {
    pub(super) fn primary_pool(&mut self) -> Option<PoolId> {
        let pools = &self.loaded.model.pool_defs;
        let mut vital: Vec<_> =
            (0..).zip(pools).filter(|(_, pool)| pool.body.vital && !pool.body.absorb).collect();
        vital.sort_by_key(|(_, pool)| pool.name.span);
        let claim = |pool: &Def<model::Pool>| {
            pool.body.primary.as_ref().filter(|says| says.value).map(|says| says.span)
        };
        let claims: Vec<_> =
            vital.iter().filter_map(|&(index, pool)| Some((index, claim(pool)?))).collect();
        let may_be_meant = pools.iter().any(|pool| {
            pool.orphan
                || pool
                    .body
                    .primary
                    .as_ref()
                    .is_some_and(|says| says.faults > 0 || (says.value && !pool.body.vital))
        });
        match (&claims[..], &vital[..]) {
            ([(_, first), others @ ..], _) => {
                for &(index, span) in others {
                    self.enter(DefId { section: Section::Pool, index }, &pools[index as usize]);
                    let problem =
                        Problem::new(Code::NoPrimaryPool, span, "more than one pool is `primary`");
                    self.add(
                        problem
                            .related(*first, "so is this")
                            .help("keep `primary: true` on one of them"),
                    );
                }
            }
            ([], [(_, first), (_, second), ..]) if !may_be_meant => {
                let names = list(vital.iter().map(|(_, pool)| pool.name.as_str()), "and");
                self.add(
                    Problem::new(
                        Code::NoPrimaryPool,
                        second.name.span,
                        format!("the pools {names} are vital, and none is `primary`"),
                    )
                    .label("a second vital pool")
                    .related(first.name.span, "the first")
                    .help("add `primary: true` to the one that blows and heals go to"),
                );
            }
            _ => {}
        }
        claims
            .first()
            .map(|(index, _)| *index)
            .or(vital.first().map(|(index, _)| *index))
            .map(PoolId)
    }

    pub(super) fn pool(&mut self, def: &'a Def<model::Pool>) -> ir::Pool {
        let pool = &def.body;
        if def.faults == 0 {
            self.check_pool_keys(def);
        }
        let every = pool.regen_every.as_ref().and_then(|every| self.at_least_zero(every));
        let every = every.map_or(self.pack.rules.round, |every| math::pulses(every).max(1));
        ir::Pool {
            max_attr: self.maybe_id(Section::Attribute, &pool.max_attr),
            fronts: match &pool.fronts {
                Some(name) => self.fronted(name),
                None => self.pack.primary_pool.filter(|_| pool.absorb),
            },
            on_max_change: pool.on_max_change.map(Into::into).unwrap_or_default(),
            start: self.maybe(&pool.start),
            vital: pool.vital,
            regen: self.steady(&pool.regen, "regen").map(|amount| ir::Regen {
                amount,
                every,
                in_combat: pool.regen_in_combat,
            }),
            per_round: pool.per_round,
            on_depleted: self.ops(&pool.on_depleted),
            handlers: self.handlers(
                &pool.on_event,
                &pool.on_event_lua,
                &pool.on_reaction,
                &pool.on_reaction_lua,
            ),
            absorbs_when: self.steady(&pool.absorbs_when, "absorbs_when"),
        }
    }

    fn check_pool_keys(&mut self, def: &Def<model::Pool>) {
        let (pool, conflict) = (&def.body, Code::ConflictingKeys);
        match (&pool.max_attr, &pool.fronts, pool.absorb) {
            (Some(max), _, true) => {
                let help = "it holds whatever is written to it: remove `max_attr`, or `absorb`";
                self.complain(conflict, max.span, "an absorb pool has no `max_attr`", help);
            }
            (_, _, true) if pool.vital => {
                let help = "it starts empty: remove `vital`, or `absorb`";
                self.complain(conflict, def.name.span, "an absorb pool cannot be `vital`", help);
            }
            (_, Some(fronts), false) => {
                let help = "write `absorb: true` in place of `max_attr`, or remove `fronts`";
                self.complain(conflict, fronts.span, "only an absorb pool `fronts` another", help);
            }
            (None, _, false) => {
                let message = format!("the pool {} has no `max_attr`", quote(&def.name));
                let help = "name the attribute that gives its maximum, or make it a buffer with `absorb: true`";
                self.complain(Code::MissingKey, def.name.span, message, help);
            }
            _ => {}
        }
        if let Some(test) =
            pool.absorbs_when.as_ref().filter(|_| !pool.absorb && pool.max_attr.is_some())
        {
            let help = "write `absorb: true` in place of `max_attr`, or remove `absorbs_when`";
            self.complain(conflict, test.span, "only an absorb pool has `absorbs_when`", help);
        }
        if let Some(primary) = pool.primary.as_ref().filter(|says| says.value && !pool.vital) {
            self.complain(
                conflict,
                primary.span,
                "only a vital pool can be `primary`",
                "add `vital: true`, or remove `primary`",
            );
        }
    }

    fn fronted(&mut self, name: &model::Name) -> Option<PoolId> {
        let id: PoolId = self.lookup(Section::Pool, name)?;
        let fronted = &self.loaded.model.pool_defs[id.index()];
        if fronted.body.absorb {
            let message = format!("`fronts` names {}, which is an absorb pool too", quote(name));
            self.add(
                Problem::new(Code::FrontsAbsorbPool, name.span, message)
                    .related(fronted.name.span, "an absorb pool")
                    .help("have both front the same pool: they absorb in name order"),
            );
        }
        Some(id)
    }
}
