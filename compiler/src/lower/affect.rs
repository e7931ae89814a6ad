//! Affects, and the handlers that they share with pools and creatures.

use fracas_ir::{self as ir, AffectId, BusEvent, Checkpoint, Handler};
use fracas_luau::api::Site;

use super::{Limits, Lowerer, WordKind, WordRole};
use crate::codes::Code;
use crate::model::{self, Def, Map, Ops, Script, Section, Spanned, StackScope};

impl<'a> Lowerer<'a> {
    /// Its class is left for the analysis.
    pub(super) fn affect(&mut self, def: &'a Def<model::Affect>) -> ir::Affect {
        let affect = &def.body;
        if def.faults == 0 {
            self.idle_affect_keys(affect);
        }
        self.give(&def.name, def.name.span, WordKind::Affect);
        let (immune_to_affects, immune_to_categories) = self.immunities(&affect.grants_immunity);
        let factor = |(name, factor): &(model::Name, model::Formula)| ir::TakenFactor {
            damage_type: (name.value != "all").then(|| self.id(Section::DamageType, name)),
            factor: self.limited(factor, Limits::Steady("damage_taken_mult")),
        };
        ir::Affect {
            damage_taken_mult: affect.damage_taken_mult.iter().map(factor).collect(),
            duration: self.maybe(&affect.duration),
            turns: self.maybe(&affect.turns),
            stacking: affect.stacking.map(Into::into).unwrap_or_default(),
            max_stacks: self.maybe(&affect.max_stacks),
            per_source: affect.stack_scope == Some(StackScope::Source),
            modifiers: self.modifiers(&affect.modifiers),
            prevents: affect
                .prevents
                .iter()
                .map(|tag| {
                    self.give(tag, tag.span, WordKind::Prevented);
                    self.wanted_word(tag, WordRole::Prevents)
                })
                .collect(),
            tags: self.given_words(&affect.tags, WordKind::EntityTag),
            category: affect
                .category
                .as_ref()
                .map(|name| self.given_word(name, WordKind::Category)),
            dispellable: affect.dispellable.unwrap_or(true),
            immune_to_affects,
            immune_to_categories,
            suspends_death: affect.suspends_death.as_ref().is_some_and(|says| says.value),
            concentration: affect.concentration,
            tick_every: self.maybe(&affect.tick_every),
            reset_tick: affect.reset_tick,
            on_tick: self.ops(&affect.on_tick),
            on_apply: self.ops(&affect.on_apply),
            on_expire: self.ops(&affect.on_expire),
            handlers: self.handlers(
                &affect.on_event,
                &affect.on_event_lua,
                &affect.on_reaction_lua,
            ),
            ..ir::Affect::default()
        }
    }

    fn idle_affect_keys(&mut self, affect: &model::Affect) {
        if let (Some(tick), None) = (affect.on_tick.first(), &affect.tick_every) {
            let message = "without `tick_every`, `on_tick` never runs";
            self.complain(Code::NoEffect, tick.span, message, "add `tick_every: 1 round`, say");
        }
        if let (Some(most), None) = (&affect.max_stacks, affect.stacking) {
            let message = "`max_stacks` does nothing unless the affect stacks";
            self.complain(Code::NoEffect, most.span, message, "add `stacking: stack`");
        }
    }

    /// Any of the names may be a category, whether or not it is an affect's.
    fn immunities(&mut self, names: &[model::Name]) -> (Vec<AffectId>, Vec<ir::Word>) {
        let (mut affects, mut categories) = (Vec::new(), Vec::new());
        for name in names {
            categories.push(match self.find(Section::Affect, name) {
                Some(affect) => {
                    self.refer(affect, name.span, false);
                    affects.push(AffectId(affect.index));
                    self.intern(name)
                }
                None => self.wanted_word(name, WordRole::Immunity),
            });
        }
        (affects, categories)
    }

    pub(super) fn handlers(
        &mut self,
        on_event: &'a Map<Spanned<BusEvent>, Ops>,
        on_event_lua: &Map<Spanned<BusEvent>, Script>,
        on_reaction_lua: &Map<Spanned<Checkpoint>, Script>,
    ) -> ir::Handlers {
        let mut handlers = Vec::new();
        for (event, ops) in on_event.iter() {
            // Under an unknown event, the ops' names are still worth checking.
            let ops = self.ops(ops);
            handlers.extend(
                event.sound().filter(|_| !ops.is_empty()).map(|&event| Handler::Ops(event, ops)),
            );
        }
        for (event, script) in on_event_lua.iter().filter(|(event, _)| event.faults == 0) {
            handlers.push(Handler::Script(event.value, self.script(script, Site::Event)));
        }
        for (checkpoint, script) in on_reaction_lua.iter().filter(|(point, _)| point.faults == 0) {
            let checkpoint = checkpoint.value;
            handlers.push(Handler::Reaction(
                checkpoint,
                self.script(script, Site::Reaction(checkpoint)),
            ));
        }
        handlers
    }
}
