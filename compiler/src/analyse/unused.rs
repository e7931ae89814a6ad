//! Affects that nothing names or ends, and tags that nothing carries.

use std::collections::HashSet;

use fracas_ir::{AffectId, Instr, OpKind, Pack, Query, Word};

use super::Analysis;
use super::classify::all_ops;
use super::reach::Reach;
use crate::codes::Code;
use crate::lower::WordRole;
use crate::model::{DefId, Section};
use crate::report::Problem;
use crate::wording::{quote, words};

/// Tags that the rules themselves heed when they are prevented.
const RULE_TAGS: [&str; 5] = ["act", "attack", "react", "move", "aim"];

impl Analysis<'_> {
    pub(super) fn unused(&mut self) {
        let pack = self.pack;
        let in_scripts: HashSet<_> = pack
            .scripts
            .iter()
            .flat_map(|script| string_literals(&script.source))
            .flat_map(words)
            .collect();
        self.unnamed_affects(&in_scripts);
        self.endless_holds(&in_scripts);
        for role in [WordRole::Prevented, WordRole::Resisted, WordRole::Immunity] {
            self.uncarried_words(role, &in_scripts);
        }
    }

    fn unnamed_affects(&mut self, in_scripts: &HashSet<&str>) {
        let referred = self
            .notes
            .references
            .iter()
            .filter(|reference| reference.needed)
            .map(|reference| reference.to);
        let named: HashSet<_> = referred.chain(self.notes.guessed.iter().copied()).collect();
        let defs = &self.model.affect_defs;
        let extended: HashSet<_> = defs
            .iter()
            .filter_map(|def| def.header.extends.as_ref())
            .map(|name| name.as_str())
            .collect();
        for (index, def) in (0..).zip(defs) {
            let name = def.name.as_str();
            if !named.contains(&DefId { section: Section::Affect, index })
                && !in_scripts.contains(name)
                && !extended.contains(name)
            {
                let problem = Problem::new(Code::UnusedAffect, def.name.span, format!("the affect {} is never used", quote(name)))
                    .label("nothing names this")
                    .help("apply it with an op, a creature or an item, or remove it; if only the engine applies it, give it a scenario");
                self.report.add_unless_skipped(name, problem);
            }
        }
    }

    fn endless_holds(&mut self, in_scripts: &HashSet<&str>) {
        let pack = self.pack;
        let (mut ended, mut dispelled) = (HashSet::new(), HashSet::new());
        for op in &pack.ops {
            match op.kind {
                OpKind::RemoveAffect { affect, .. } => _ = ended.insert(affect),
                OpKind::ApplyAffect { affect, duration, turns, .. }
                    if duration.or(turns).is_some() =>
                {
                    ended.insert(affect);
                }
                OpKind::Dispel { category, .. } => _ = dispelled.insert(category),
                _ => {}
            }
        }
        let mut reach = Reach::new(pack, pack.affects.iter().map(all_ops), |_, _| true);
        for (op, _) in std::mem::take(&mut reach.ops) {
            if pack[op].kind == OpKind::Kill {
                ended.extend(reach.take_roots(op, true).into_iter().map(AffectId::from));
            }
        }
        for (index, (affect, def)) in pack.affects.iter().zip(&self.model.affect_defs).enumerate() {
            let Some(says) =
                def.body.suspends_death.as_ref().filter(|says| says.value && def.faults == 0)
            else {
                continue;
            };
            let can_end = affect.duration.or(affect.turns).is_some()
                || affect.concentration
                || ended.contains(&AffectId::from(index))
                || (affect.dispellable
                    && (dispelled.contains(&affect.category) || dispelled.contains(&None)))
                || in_scripts.contains(affect.name.as_str());
            if !can_end {
                let message = format!(
                    "{} has `suspends_death` and no way to end, so its bearer can never die",
                    quote(&affect.name)
                );
                let help =
                    "give it a `duration` or `turns`, or have an op remove it or `kill` its bearer";
                self.report.add(Problem::new(Code::EndlessHold, says.span, message).help(help));
            }
        }
    }

    fn uncarried_words(&mut self, role: WordRole, in_scripts: &HashSet<&str>) {
        let pack = self.pack;
        let (carried, complaint, help): (HashSet<&str>, _, _) = match role {
            WordRole::Prevented => (
                preventable(pack).map(|word| pack[word].as_str()).chain(RULE_TAGS).collect(),
                "no ability carries the tag",
                "add it to an ability's `tags`, or prevent `act`, `attack`, `react`, `move` or `aim`",
            ),
            WordRole::Resisted => {
                let of_creatures = pack.creatures.iter().flat_map(|creature| &creature.tags);
                let tags = of_creatures.chain(pack.affects.iter().flat_map(|affect| &affect.tags));
                let help = "`resist` goes by the victim's tags: add it to a creature's or an affect's `tags`, or write `all`";
                (
                    tags.map(|&word| pack[word].as_str()).chain(["all"]).collect(),
                    "no creature or affect carries the tag",
                    help,
                )
            }
            WordRole::Immunity => {
                let categories = pack
                    .affects
                    .iter()
                    .filter_map(|affect| affect.category)
                    .map(|word| pack[word].as_str());
                let names =
                    categories.chain(pack.affects.iter().map(|affect| affect.name.as_str()));
                (
                    names.collect(),
                    "no affect has the name or the category",
                    "name an affect, or give one this `category`",
                )
            }
        };
        for &(word, _, span) in
            self.notes.wanted_words.iter().filter(|(_, wanted_as, _)| *wanted_as == role)
        {
            let name = pack[word].as_str();
            if !carried.contains(name) && !in_scripts.contains(name) {
                let problem = Problem::new(
                    Code::TagNeverCarried,
                    span,
                    format!("{complaint} {}", quote(name)),
                )
                .help(help)
                .did_you_mean(self.report.speller.closest(name, carried.iter().copied()));
                self.report.add_unless_skipped(name, problem);
            }
        }
    }
}

/// The tags of abilities, and those that a formula asks about with `prevented`.
fn preventable(pack: &Pack) -> impl Iterator<Item = Word> {
    let asked =
        pack.formulas.iter().flat_map(|formula| &formula.code).filter_map(|instr| match instr {
            Instr::Query(_, Query::Prevented(tag)) => Some(*tag),
            _ => None,
        });
    pack.abilities.iter().flat_map(|ability| ability.tags.iter().copied()).chain(asked)
}

/// What stands between quotes, line by line, so that an apostrophe in a comment spoils little.
fn string_literals(source: &str) -> impl Iterator<Item = &str> {
    source.lines().flat_map(|line| line.split(['"', '\'', '`']).skip(1).step_by(2))
}
