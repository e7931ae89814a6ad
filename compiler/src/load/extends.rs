//! `extends`: follows each definition to what it starts from, filling in templates on the way.

use std::collections::BTreeSet;

use fracas_ir::composed;
use fracas_ir::limits::{EXPANDED_NODES, EXPANSION_FACTOR};

use super::edits::{edit_lists, has_edits};
use super::lay_over::{lay_over, long_form, merge_arguments};
use super::template::{Filling, PARAMS, WITH, has_templates};
use super::{Change, Merged, MergedDef, Reading};
use crate::codes::Code;
use crate::expand::{Expander, FOR_EACH, Scope, Use, holds_for_each};
use crate::model::{DefId, Section};
use crate::report::Problem;
use crate::span::Span;
use crate::wording::{cycle, quote};
use crate::yaml::{Entry, Kind, Node};

/// What says where a definition comes from is its own, and is not handed down. But a template is in no
/// program, so its heir takes its `extends`.
const NOT_INHERITED: &[&str] = &["extends", "override", "renamed_from", WITH, "add", "remove"];

pub struct Resolver<'m, 'r, 'a> {
    pub merged: &'m mut Merged,
    pub(super) expander: &'m mut Expander<'r, 'a>,
    /// How many more nodes merging may make.
    allowance: usize,
    expands: bool,
    progress: [Vec<Progress>; Section::ALL.len()],
    /// The templates that have been filled in.
    pub(super) reached: BTreeSet<(Section, usize)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Waiting,
    OnTheWay,
    Done,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Def(usize),
    Template(usize),
}

/// One definition in a line of `extends`.
struct Link {
    place: Place,
    /// What each layer says of it, filled in.
    parts: Vec<Node>,
    parent: Parent,
}

#[derive(Clone, Copy)]
enum Parent {
    None,
    Missing,
    /// With where it is named.
    Found(Place, Span),
}

impl<'m, 'r, 'a> Resolver<'m, 'r, 'a> {
    /// `written` is how many nodes the pack holds.
    pub fn new(
        merged: &'m mut Merged,
        expander: &'m mut Expander<'r, 'a>,
        written: usize,
        expands: bool,
    ) -> Self {
        let progress =
            Section::ALL.map(|section| vec![Progress::Waiting; merged.section(section).len()]);
        let allowance = EXPANDED_NODES + written * EXPANSION_FACTOR;
        Self { merged, expander, allowance, expands, progress, reached: BTreeSet::new() }
    }

    /// Merges each definition over the one that it extends.
    pub fn follow_extends(&mut self) {
        for section in Section::ALL {
            for index in 0..self.merged.section(section).len() {
                let is_waiting = self.progress[section as usize][index] == Progress::Waiting;
                if is_waiting && !self.expander.is_abandoned() {
                    self.expander.cause =
                        self.merged.section(section)[index].latest().written.key.span;
                    self.resolve(section, Place::Def(index), None);
                }
            }
        }
    }

    fn def(&self, section: Section, place: Place) -> &MergedDef {
        match place {
            Place::Def(index) => &self.merged.section(section)[index],
            Place::Template(index) => &self.merged.templates(section)[index].def,
        }
    }

    /// The merged definition, and whether it lacks something that it extends. A line of any length
    /// takes no stack: it is walked to its top, then merged on the way back.
    pub(super) fn resolve(
        &mut self,
        section: Section,
        mut place: Place,
        mut filling: Option<Filling>,
    ) -> (Node, bool) {
        self.expander.section = section;
        let is_a_trial = filling.as_ref().is_some_and(|filling| filling.used.is_none());
        // A template may come twice in a line, but not without a definition between.
        let (mut line, mut templates) = (Vec::<Link>::new(), BTreeSet::new());
        let mut below = loop {
            match place {
                Place::Def(index) => {
                    self.progress[section as usize][index] = Progress::OnTheWay;
                    templates.clear();
                }
                Place::Template(index) => {
                    self.reached.insert((section, index));
                    templates.insert(index);
                }
            }
            let parts = self.parts(section, place, filling.as_ref());
            let parent;
            (parent, filling) = self.parent(section, place, &parts);
            line.push(Link { place, parts, parent });
            let Parent::Found(next, _) = parent else { break None };
            let progress = match next {
                Place::Def(index) => self.progress[section as usize][index],
                Place::Template(index) if templates.contains(&index) => Progress::OnTheWay,
                Place::Template(index)
                    if is_a_trial && self.reached.contains(&(section, index)) =>
                {
                    break None;
                }
                Place::Template(_) => Progress::Waiting,
            };
            match progress {
                Progress::Waiting => place = next,
                Progress::Done => {
                    let def = self.def(section, next);
                    break Some((def.node.clone(), def.orphan));
                }
                Progress::OnTheWay => {
                    let first = line.iter().rposition(|link| link.place == next).unwrap_or(0);
                    self.report_cycle(section, &line[first..]);
                    break None;
                }
            }
        };
        while let Some(link) = line.pop() {
            let (node, orphan) = self.merge(&link, below);
            if let Place::Def(index) = link.place {
                self.progress[section as usize][index] = Progress::Done;
                let def = &mut self.merged.sections[section as usize][index];
                (def.node, def.orphan) = (node.clone(), orphan);
            }
            below = Some((node, orphan));
        }
        below.unwrap_or((Node::new(self.expander.cause, Kind::Bad), true))
    }

    fn parts(&mut self, section: Section, place: Place, filling: Option<&Filling>) -> Vec<Node> {
        let def = match place {
            Place::Def(index) => &self.merged.section(section)[index],
            Place::Template(index) => &self.merged.templates(section)[index].def,
        };
        let left_out: &[_] = if has_templates(section) { &[FOR_EACH, PARAMS] } else { &[FOR_EACH] };
        let part = |change: &Change| {
            let (written, outer) = (&change.written.value, Scope::of(change.file));
            let by_row = change.row.as_ref().map_or(outer, |row| outer.with_row(row, change.file));
            let scope = filling.map_or(by_row, |Filling { arguments, used, .. }| {
                let view = |used| self.expander.views().copy(change.file, Use::Template(used));
                by_row.with_arguments(arguments, used.clone().map_or(change.file, view))
            });
            let mut part = match !scope.is_empty() || (self.expands && holds_for_each(written)) {
                true => {
                    long_form(section, &self.expander.fill_definition(written, left_out, &scope))
                }
                false => long_form(section, written),
            };
            part.mended |= filling.is_some_and(|filling| filling.is_flawed);
            part
        };
        def.in_force().iter().map(part).collect()
    }

    /// What a definition extends, and the arguments for it if that is a template.
    fn parent(
        &mut self,
        section: Section,
        place: Place,
        parts: &[Node],
    ) -> (Parent, Option<Filling>) {
        let given =
            parts.iter().filter_map(|part| part.entry(WITH)).filter(|with| !with.value.is_null());
        let with = given.cloned().reduce(|below, above| Entry {
            value: merge_arguments(&below.value, &above.value),
            ..above
        });
        let written = parts.first().and_then(|first| first.entry("extends"));
        let parent = written
            .map_or(Parent::None, |written| self.find_parent(section, place, &written.value));
        match (parent, written) {
            (Parent::Found(Place::Template(index), _), Some(written)) => {
                let heir = matches!(place, Place::Def(_)).then(|| {
                    let name = self.def(section, place).name.as_str();
                    Node::new(written.value.span, Kind::Quoted(name.into()))
                });
                let filling = self.bind(section, index, written, with.as_ref(), heir);
                if let Place::Def(heir) = place {
                    let template = &self.merged.templates(section)[index];
                    for change in self.merged.section(section)[heir].in_force() {
                        self.expander.note_unfilled(&change.written.value, &|name| {
                            template.has_parameter(name)
                        });
                    }
                    let template = Box::new((index, filling.arguments.clone()));
                    self.merged.sections[section as usize][heir].template = Some(template);
                }
                return (parent, Some(filling));
            }
            (Parent::Found(Place::Def(index), span), _) if section != Section::Scenario => {
                self.merged.extended.push((span, DefId { section, index: index as u32 }));
            }
            _ => {}
        }
        if let Some(with) = with.filter(|_| !matches!(parent, Parent::Missing))
            && self.refuse_arguments(&with, written.map(|written| &written.value))
            && let Place::Def(index) = place
        {
            self.merged.sections[section as usize][index].disputed = true;
        }
        (parent, None)
    }

    fn find_parent(&mut self, section: Section, heir: Place, written: &Node) -> Parent {
        let Some(name) = written.text().map(composed) else {
            return if written.is_flawed() { Parent::Missing } else { Parent::None };
        };
        let found = (self.merged.find(section, &name).map(Place::Def))
            .or_else(|| self.merged.find_template(section, &name).map(Place::Template));
        let problem = match found {
            Some(found) if found != heir => return Parent::Found(found, written.span),
            Some(_) => {
                let message =
                    format!("{} extends itself, but no dependency defines it", quote(&name));
                let guess =
                    self.expander.report().speller.closest(&name, self.merged.names(section));
                let advice = guess.map_or("check `depends`".to_owned(), |guess| {
                    format!("did you mean {}?", quote(guess))
                });
                Problem::new(Code::Cycle, written.span, message).help(format!(
                    "extending its own name patches a dependency's definition: {advice}"
                ))
            }
            None => {
                let own = self.def(section, heir).name.clone();
                let others = self.merged.names(section).filter(|other| *other != own);
                let message = format!("unknown {} {}", section.noun(), quote(&name));
                Problem::new(Code::UnknownName, written.span, message)
                    .help(format!("`extends` names another definition of `{}`", section.key()))
                    .did_you_mean(self.expander.report().speller.closest(&name, others))
            }
        };
        self.expander.report().add_unless_skipped(&name, problem);
        Parent::Missing
    }

    fn report_cycle(&mut self, section: Section, circle: &[Link]) {
        let named = circle.iter().filter_map(|link| match link.parent {
            Parent::Found(_, span) => Some(span),
            _ => None,
        });
        let Some(span) = named.min_by_key(|&span| self.expander.reading.files.written(span)) else {
            return;
        };
        let members = cycle(circle.iter().map(|link| &*self.def(section, link.place).name));
        let problem =
            Problem::new(Code::Cycle, span, format!("`extends` goes round in a cycle: {members}"));
        self.expander.report().add(problem.help("one of them must stand on its own"));
    }

    /// Layers are merged with each other first, but one that edits a list needs all that is below it.
    fn merge(&mut self, link: &Link, below: Option<(Node, bool)>) -> (Node, bool) {
        let orphan = match (link.parent, &below) {
            (Parent::None, _) => false,
            (_, below) => below.as_ref().is_none_or(|(_, orphan)| *orphan),
        };
        let (extends, others) = NOT_INHERITED.split_at(1);
        let mut left_out = match link.parent {
            Parent::Found(Place::Template(_), _) => (others, extends),
            _ => (NOT_INHERITED, &[][..]),
        };
        let mut merged = below.map(|(node, _)| node);
        for run in link.parts.split_inclusive(has_edits) {
            let patch = |below, above| lay_over(&below, &[], above, extends);
            let mut node = run[1..].iter().fold(run[0].clone(), patch);
            if let Some(below) = merged.filter(|_| !self.expander.is_abandoned()) {
                node = lay_over(&below, left_out.0, &node, left_out.1);
                if let Parent::Found(_, span) = link.parent {
                    self.count(&node, span);
                }
            }
            if let Some(editor) =
                run.last().filter(|last| has_edits(last) && !self.expander.is_abandoned())
            {
                let Reading { files, report, .. } = &mut *self.expander.reading;
                node = edit_lists(&node, editor, orphan, &files.views, report);
            }
            (merged, left_out) = (Some(node), (&[][..], extends));
        }
        (merged.unwrap_or(Node::new(self.expander.cause, Kind::Bad)), orphan)
    }

    fn count(&mut self, node: &Node, extends: Span) {
        self.allowance = self.allowance.saturating_sub(node.weight());
        if self.allowance == 0 {
            let message = format!(
                "`extends` expands this pack past the limit of {EXPANDED_NODES} nodes and \
                 {EXPANSION_FACTOR} times its size"
            );
            let help = "move the large part that is shared to a definition of its own, and name it";
            self.expander.give_up(Problem::new(Code::OverLimit, extends, message).help(help));
        }
    }
}
