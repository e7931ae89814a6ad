//! Affects, with their wards and auras.

use fracas_ir::{self as ir, AffectId};

use super::{Limits, Lowerer, WordKind, WordRole};
use crate::codes::Code;
use crate::model::{self, Def, Section, StackScope};
use crate::report::Problem;
use crate::span::Span;
use crate::wording::quote;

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
            spares_source: affect.spares_source,
            quiet: affect.quiet,
            tick_every: self.maybe(&affect.tick_every),
            reset_tick: affect.reset_tick,
            on_tick: self.ops(&affect.on_tick),
            on_apply: self.ops(&affect.on_apply),
            on_expire: self.ops(&affect.on_expire),
            handlers: self.handlers(
                &affect.on_event,
                &affect.on_event_lua,
                &affect.on_reaction,
                &affect.on_reaction_lua,
            ),
            absorbs: self.maybe(&affect.absorbs),
            absorbs_when: self.steady(&affect.absorbs_when, "absorbs_when"),
            aura: affect.aura.as_ref().map(|aura| ir::Aura {
                affect: self.held_affect(&aura.affect, "an aura"),
                reaches: aura.reaches.value.into(),
                radius: self.maybe(&aura.radius),
            }),
            ..ir::Affect::default()
        }
    }

    fn idle_affect_keys(&mut self, affect: &model::Affect) {
        if let (Some(tick), None) = (affect.on_tick.first(), &affect.tick_every) {
            let message = "without `tick_every`, `on_tick` never runs";
            self.complain(Code::NoEffect, tick.span, message, "add `tick_every: 1 round`, say");
        }
        if let (Some(test), None) = (&affect.absorbs_when, &affect.absorbs) {
            let message = "`absorbs_when` needs `absorbs`";
            self.complain(
                Code::MissingKey,
                test.span,
                message,
                "add `absorbs` with the ward's size",
            );
        }
        if let (Some(most), None | Some(model::Stacking::Strongest)) =
            (&affect.max_stacks, affect.stacking)
        {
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

    /// The affect that an aura or a field gives.
    pub(super) fn held_affect(&mut self, name: &model::Name, giver: &str) -> AffectId {
        if let Some(aura) = self.sound_affect(name).and_then(|def| def.body.aura.as_ref()) {
            let message = format!("{giver} cannot give {}, which has an aura itself", quote(name));
            self.add(
                Problem::new(Code::AuraOfAnAura, name.span, message)
                    .related(aura.span, "its aura")
                    .help("give an affect that has none; to spread further, have it apply the other with an op"),
            );
        }
        self.id(Section::Affect, name)
    }

    pub(super) fn stacks_of(
        &mut self,
        name: &model::Name,
        stacks: &model::Formula,
    ) -> ir::FormulaId {
        let stacks_up =
            |def: &&Def<model::Affect>| def.body.stacking == Some(model::Stacking::Stack);
        if let Some(def) =
            self.sound_affect(name).filter(|def| !stacks_up(def) && stacks.faults == 0)
        {
            self.add(
                Problem::new(
                    Code::DoesNotStack,
                    stacks.span,
                    format!("{} does not stack", quote(name)),
                )
                .related(def.name.span, "defined here")
                .help("give the affect `stacking: stack`, or make it stronger with `magnitude`"),
            );
        }
        self.formula(stacks)
    }

    pub(super) fn expect_ward(&mut self, name: &str, span: Span) {
        if self.sound_affect(name).is_some_and(|def| def.body.absorbs.is_none()) {
            let message = format!("{} absorbs nothing, so this is always 0", quote(name));
            self.complain(Code::NoEffect, span, message, "give the affect `absorbs`");
        }
    }

    /// One whose keys are all known.
    fn sound_affect(&self, name: &str) -> Option<&'a Def<model::Affect>> {
        let def = &self.loaded.model.affect_defs[self.find(Section::Affect, name)?.index as usize];
        (def.faults == 0 && !def.orphan).then_some(def)
    }
}
