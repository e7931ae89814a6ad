//! Named formulas: each is read, measured and checked once, before anything calls it.

mod call;
mod constants;
mod listing;
mod size;

use std::cell::Cell;
use std::collections::HashMap;
use std::rc::Rc;

use fracas_ir::composed;
use fracas_ir::limits::EXPANDED_NODES;

use super::coder::Coder;
use super::{FUNCTIONS, Limits, Lowerer};
use crate::analyse::graph::search;
use crate::codes::Code;
use crate::formula::{Expr, ExprKind, Path, Word};
use crate::model::{self, Def, DefId, Section};
use crate::report::{Mark, Problem};
use crate::span::Span;
use crate::wording::{cycle, quote};
use crate::yaml::OffsetMap;
pub(super) use call::{Calls, Place};
pub use constants::Constants;
use size::Size;

/// How many terms may be made just to check the arguments that one named formula gives another. Past
/// it, such an argument is checked where a call comes from outside `formula_defs`.
const TERMS_FOR_CHECKING: u64 = 500_000;

pub(super) struct Named<'a> {
    def: &'a Def<model::NamedFormula>,
    /// The place of each parameter.
    parameters: HashMap<&'a str, usize>,
    /// None if it cannot be read.
    body: Option<Body<'a>>,
    /// None if it is too large, or is in a cycle, or calls such a one.
    size: Option<Size>,
    /// It has been checked, and has no error.
    is_sound: Cell<bool>,
    /// What checking it reported, until a call of it is found.
    uncalled: Cell<Option<(Mark, Mark)>>,
}

struct Body<'a> {
    text: &'a str,
    offsets: OffsetMap,
    formula: Expr<'a>,
}

impl Named<'_> {
    /// Such as `modifier(score)`.
    fn usage(&self) -> String {
        let names: Vec<_> = self.def.body.params.iter().map(|name| name.as_str()).collect();
        format!("{}({})", self.def.name.value, names.join(", "))
    }

    /// The parameter that a path in its body begins with.
    fn parameter(&self, path: &Path) -> Option<usize> {
        let Path { scope: None, names, arguments: None } = path else { return None };
        self.parameters.get(&*composed(names.first()?.text)).copied()
    }
}

impl<'a> Lowerer<'a> {
    /// It comes before all other lowering, and leaves no trace in the program.
    pub(super) fn named_formulas(&mut self, constants: &Constants) {
        let defs = &self.loaded.model.formula_defs;
        let mut marks = Vec::new();
        let mut named = Vec::new();
        for (index, def) in defs.iter().enumerate() {
            self.enter_named(index);
            self.refuse_taken_name(def);
            let before = self.report.mark();
            named.push(self.read_named(def).replaced_from(constants));
            marks.push((before, self.report.mark()));
        }
        let calls: Vec<_> = named.iter().map(|formula| self.calls_in(formula)).collect();
        let found = search(0..defs.len(), |at| calls[at].iter().map(|call| call.0).collect());
        found.cycles.iter().for_each(|members| self.refuse_cycle(members, &calls));
        for &index in &found.order {
            if calls[index].iter().all(|&(callee, _)| named[callee].size.is_some()) {
                self.enter_named(index);
                named[index].size = self.measure_named(&named, index);
            }
        }
        self.named = named.into();
        let mut allowance = TERMS_FOR_CHECKING;
        for index in found.order {
            self.check_named(index, marks[index], &mut allowance);
        }
        self.owner = None;
        self.words.clear();
        self.pack.words.clear();
        self.pack.formulas.clear();
        self.notes.formulas.clear();
    }

    fn enter_named(&mut self, index: usize) {
        let def = DefId { section: Section::Formula, index: index as u32 };
        self.enter(def, &self.loaded.model.formula_defs[index]);
    }

    fn refuse_taken_name(&mut self, def: &Def<model::NamedFormula>) {
        if let Some(function) = FUNCTIONS.iter().find(|known| known.name == def.name.value) {
            self.names[Section::Formula as usize].remove(function.name);
            let message = format!("`{}` is built in, and cannot be defined", function.usage());
            self.complain(Code::BadName, def.name.span, message, "give the formula another name");
        }
    }

    fn read_named(&mut self, def: &'a Def<model::NamedFormula>) -> Named<'a> {
        let mut parameters = HashMap::new();
        for (place, name) in def.body.params.iter().enumerate().filter(|(_, name)| name.faults == 0)
        {
            self.check_name(name, name.span);
            if let Some(first) = parameters.insert(name.as_str(), place) {
                let message = format!("there are two parameters called {}", quote(name));
                let problem = Problem::new(Code::DefinedTwice, name.span, message);
                self.add(
                    problem
                        .related(def.body.params[first].span, "the first")
                        .help("rename one of them"),
                );
            }
        }
        if def.body.value.is_none() && def.faults == 0 {
            let message = format!("the formula {} has no `value`", quote(&def.name));
            self.complain(Code::MissingKey, def.name.span, message, "add `value: ...`");
        }
        // With its parameters in doubt, any name in the body might be one.
        let is_clear = def.faults == 0 && !self.is_spoiled();
        let body = def.body.value.as_ref().and_then(|value| {
            let offsets = self.offsets(value);
            let formula = self.parsed(value, &offsets).filter(|_| is_clear)?;
            Some(Body { text: value.as_str(), offsets, formula })
        });
        Named { def, parameters, body, size: None, is_sound: false.into(), uncalled: None.into() }
    }

    fn is_spoiled(&self) -> bool {
        self.owner.is_some_and(|owner| self.notes.spoiled.contains(&owner))
    }

    /// The named formula that a path calls, with the name and the arguments.
    pub(super) fn callee<'p, 't>(
        &self,
        path: &'p Path<'t>,
    ) -> Option<(usize, &'p Word<'t>, &'p [Expr<'t>])> {
        let ([name], Some(arguments)) = (&path.names[..], &path.arguments) else { return None };
        Some((self.find(Section::Formula, name.text)?.index as usize, name, arguments))
    }

    fn calls_in(&self, named: &Named) -> Vec<(usize, Span)> {
        let Some(body) = &named.body else { return Vec::new() };
        let (mut calls, mut waiting) = (Vec::new(), vec![&body.formula]);
        while let Some(part) = waiting.pop() {
            waiting.extend(part.parts());
            if let ExprKind::Path(path) = &part.kind
                && let Some((index, name, _)) = self.callee(path)
            {
                calls.push((index, body.offsets.span(name.bytes.clone())));
            }
        }
        calls
    }

    fn refuse_cycle(&mut self, members: &[usize], calls: &[Vec<(usize, Span)>]) {
        let defs = &self.loaded.model.formula_defs;
        let member = |at: usize| members[at % members.len()];
        let link = |at| calls[member(at)].iter().find(|call| call.0 == member(at + 1));
        let links = (0..members.len()).filter_map(|at| Some((link(at)?.1, at)));
        let Some((span, first)) = links.min() else { return };
        let names = (0..members.len()).map(|at| defs[member(first + at)].name.as_str());
        let message = format!("formulas call each other in a cycle: {}", cycle(names));
        self.enter_named(member(first));
        let help = "a call is written out in its place, so none can lead back to itself";
        self.complain(Code::Cycle, span, message, help);
    }

    fn measure_named(&mut self, all: &[Named], index: usize) -> Option<Size> {
        let (named, body) = (&all[index], all[index].body.as_ref()?);
        let size = self.measure(all, Some(named), &body.formula, &body.offsets);
        let name = &named.def.name;
        if size.terms > EXPANDED_NODES as u64 {
            self.refuse_terms(name.span, &format!("{} expands", quote(name)));
            return None;
        }
        Some(size)
    }

    fn refuse_terms(&mut self, span: Span, what_expands: &str) {
        let message = format!("{what_expands} past the limit of {EXPANDED_NODES} terms");
        let help = "each call is written out in its place: keep what is used often in an attribute, or store it with `read`";
        self.complain(Code::OverLimit, span, message, help);
    }

    /// Finds what is wrong whoever calls it. Reading it has reported what is between the `read` marks.
    fn check_named(&mut self, index: usize, read: (Mark, Mark), allowance: &mut u64) {
        let all = Rc::clone(&self.named);
        let named = &all[index];
        self.enter_named(index);
        let Some(body) = &named.body else {
            named.uncalled.set(Some(read));
            return self.spoil();
        };
        let left = named.size.as_ref().and_then(|size| allowance.checked_sub(size.terms));
        *allowance = left.unwrap_or(*allowance);
        let before = self.report.mark();
        let mut coder = Coder::new(self, &all, Limits::Amount, body.text, &body.offsets);
        coder.stand_in_for(named, left.is_some());
        coder.check_reading(&body.formula);
        coder.expression(&body.formula);
        if coder.note.broken || named.size.is_none() || self.is_spoiled() {
            named.uncalled.set(Some((before, self.report.mark())));
            return self.spoil();
        }
        named.is_sound.set(true);
        let uses = named.size.iter().flat_map(|size| &size.uses);
        for (name, _) in named.def.body.params.iter().zip(uses).filter(|(_, uses)| **uses == 0) {
            let message = format!("the parameter {} is never used", quote(name));
            self.complain(Code::NoEffect, name.span, message, "name it in `value`, or remove it");
        }
    }

    /// Counts what the calls in a formula will make, and says whether they may.
    pub(super) fn may_expand(&mut self, formula: &Expr, offsets: &OffsetMap) -> bool {
        if self.named.is_empty() {
            return true;
        }
        let size = self.measure(&Rc::clone(&self.named), None, formula, offsets);
        let Some(call) = size.first_call else { return true };
        let left = self.terms_left.map(|left| left.checked_sub(size.terms));
        if left == Some(None) {
            self.refuse_terms(offsets.span(call), "named formulas expand this pack");
        }
        self.terms_left = left.flatten();
        self.terms_left.is_some()
    }

    /// A body has been checked by itself, so what goes wrong in it is the fault of the call. A warning
    /// that it has had already is not given again.
    pub(super) fn blame(&mut self, mut problem: Problem) -> Option<Problem> {
        let key = (problem.code, problem.span);
        let is_told = self.call_site.is_some() && self.warned_in_formulas.contains(&key);
        if !problem.is_error()
            && self.owner.is_some_and(|owner| owner.def.section == Section::Formula)
        {
            self.warned_in_formulas.insert(key);
        }
        if let Some(call) = self.call_site {
            let inside = std::mem::replace(&mut problem.span, call);
            problem.replacement = None;
            problem = problem.label("in this call").related(inside, "in the formula");
        }
        (!is_told).then_some(problem)
    }
}
