//! Repeating over a section: what each layer sees in it, and which sections must wait for which.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::{Expander, FOR_EACH};
use crate::codes::Code;
use crate::model::Section;
use crate::report::Problem;
use crate::span::Span;
use crate::wording::quote;
use crate::yaml::{Entry, Node};

type Names = Arc<[Arc<str>]>;

pub struct Roster {
    /// How high the pack at each home is stacked.
    layers: HashMap<usize, usize>,
    enrolled: [Vec<Enrolled>; Section::ALL.len()],
    /// An error may hide some of a section's definitions.
    flawed: [bool; Section::ALL.len()],
    seen: HashMap<(usize, Section), Names>,
    /// For each layer, each section with one that it repeats over. A dependency's own repeats bind
    /// nobody else, so it is free to change them.
    needs: HashMap<usize, Vec<(Section, Section)>>,
}

struct Enrolled {
    name: Arc<str>,
    layer: usize,
    is_template: bool,
}

impl Roster {
    pub(super) fn new(homes: impl Iterator<Item = usize>) -> Self {
        let (enrolled, flawed, seen, needs) = Default::default();
        Self { layers: homes.zip(0..).collect(), enrolled, flawed, seen, needs }
    }

    /// Notes what a layer defines, patches or replaces.
    pub fn enrol(&mut self, section: Section, name: Arc<str>, layer: usize, is_template: bool) {
        self.enrolled[section as usize].push(Enrolled { name, layer, is_template });
    }

    pub(super) fn spoil(&mut self, section: Section) {
        self.flawed[section as usize] = true;
    }

    pub(super) fn is_flawed(&self, section: Section) -> bool {
        self.flawed[section as usize]
    }

    fn names(&mut self, section: Section, layer: usize) -> Names {
        let below = self.enrolled[section as usize].iter().filter(|def| def.layer <= layer);
        let names = self.seen.entry((layer, section)).or_insert_with(|| {
            let latest: BTreeMap<_, _> = below.map(|def| (&def.name, def.is_template)).collect();
            latest
                .into_iter()
                .filter(|(_, is_template)| !is_template)
                .map(|(name, _)| name.clone())
                .collect()
        });
        names.clone()
    }

    /// The section, and all that it depends on in a layer.
    fn reach(&self, section: Section, layer: usize) -> Vec<Section> {
        let (mut reached, mut next) = (vec![section], 0);
        while let Some(&from) = reached.get(next) {
            for &(needy, needed) in self.needs.get(&layer).into_iter().flatten() {
                if needy == from && !reached.contains(&needed) {
                    reached.push(needed);
                }
            }
            next += 1;
        }
        reached
    }
}

impl Expander<'_, '_> {
    /// The sections of a layer, each after those that its definitions are repeated over.
    pub fn order_sections(
        &mut self,
        layer: usize,
        definitions: &[(Section, Entry)],
    ) -> Vec<Section> {
        // Backwards, so that a cycle is told at its first place.
        for (section, definition) in definitions.iter().rev() {
            self.section = *section;
            if let Some(written) = definition.value.get(FOR_EACH) {
                self.note_needs(written, true);
            }
        }
        let mut order = Section::ALL.to_vec();
        order.sort_by_cached_key(|&section| self.roster.reach(section, layer).len());
        order
    }

    fn note_needs(&mut self, node: &Node, is_for_each: bool) {
        for entry in node.entries() {
            match entry.value.text().and_then(Section::with_key).filter(|_| is_for_each) {
                Some(section) => _ = self.need(section, entry.value.span),
                None => self.note_needs(&entry.value, entry.name() == FOR_EACH),
            }
        }
        node.items().iter().for_each(|item| self.note_needs(item, false));
    }

    /// The definitions of a section, templates aside, as the layer that names it at `span` has them.
    pub(super) fn names_in(&mut self, section: Section, span: Span) -> Option<Names> {
        let layer = self.need(section, span)?;
        Some(self.roster.names(section, layer))
    }

    /// Gives the layer that names the section, unless that closes a cycle.
    fn need(&mut self, needed: Section, span: Span) -> Option<usize> {
        let (needy, layer) =
            (self.section, *self.roster.layers.get(&self.reading.files.layer(span))?);
        if !self.roster.reach(needed, layer).contains(&needy) {
            let needs = self.roster.needs.entry(layer).or_default();
            needs.extend(Some((needy, needed)).filter(|need| !needs.contains(need)));
            return Some(layer);
        }
        let (own, other) = (quote(needy.key()), quote(needed.key()));
        let message = match needy == needed {
            true => format!("{own} cannot be repeated over itself: that is a cycle"),
            false => format!("{own} and {other} are repeated over each other, in a cycle"),
        };
        let problem = Problem::new(Code::Cycle, span, message);
        self.report().add(problem.help("list the names in place of the section"));
        None
    }
}
