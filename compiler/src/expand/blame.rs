//! Tells each mistake in an expansion once, where it can be mended.
//!
//! A mistake within an argument is the argument's, and one in a template's own text is the
//! template's. One that covers a whole placeholder could be either. It is the argument's, unless many
//! uses all have it, or the "did you mean" keeps the argument and changes the text around it. Reading what
//! is not bound is the fault of the use, if another use has it bound.

use std::collections::{HashMap, HashSet};

use super::Use;
use super::joined::{Joined, Piece};
use super::strays::{out_of_reach, stray_at};
use super::term::starts_with_unit;
use super::views::{Blank, TemplateUse, View};
use crate::codes::Code;
use crate::model::Section;
use crate::report::Problem;
use crate::span::{Files, Span};
use crate::wording::quote;

/// How many uses, all wrong, show that the fault is with a placeholder that is a whole value.
const CONVINCING_USES: usize = 10;
/// The nearest uses get a label, and so does the outermost.
const NEAREST_USES: usize = 2;

/// The problems at places in files, with the uses that lead there as further labels.
pub fn retell(problems: Vec<Problem>, files: &Files) -> Vec<Problem> {
    let evidence = Evidence::gather(&problems, files);
    let (mut first_views, mut told) = (HashMap::new(), HashSet::new());
    let mut explained = HashSet::new();
    let mut retold = Vec::new();
    for problem in problems {
        let view = problem.span.file;
        let (mut problem, trail) = evidence.blame(evidence.at_its_use(problem));
        if let Some((at, stray)) = stray_at(&problem, files) {
            if explained.insert(at) {
                retold.push(stray.problem(Code::BadPlaceholder, at, files));
            }
            continue;
        }
        if let Some(unbound) =
            out_of_reach(&problem, files).filter(|_| !files.views.is_view(trail.file))
        {
            retold.extend(explained.insert(unbound.span).then_some(unbound));
            continue;
        }
        // One use may have several mistakes at a place, such as two missing keys.
        let is_first_use =
            *first_views.entry((problem.span, problem.is_error())).or_insert(view) == view;
        if is_first_use && told.insert((problem.code, problem.span, problem.message.clone())) {
            problem.related.extend(labels(trail, files));
            retold.push(problem);
        }
    }
    let strays = files.views.strays.iter();
    let suspects = strays.filter(|(at, stray)| stray.is_suspect && !explained.contains(at));
    retold.extend(suspects.map(|(&at, stray)| stray.problem(Code::NoEffect, at, files)));
    retold
}

/// How many times each placeholder or pattern was filled in, and how many of those went wrong.
struct Evidence<'f> {
    files: &'f Files,
    uses: HashMap<Span, usize>,
    failures: HashMap<(Span, Code), HashSet<u32>>,
    /// Where each template is named, and which of those leave something that it reads unbound.
    template_uses: HashMap<(Section, &'f str), HashSet<Span>>,
    unfit_uses: HashMap<Span, HashSet<Span>>,
}

impl<'f> Evidence<'f> {
    fn gather(problems: &[Problem], files: &'f Files) -> Self {
        let (uses, failures, template_uses, unfit_uses) = Default::default();
        let mut evidence = Self { files, uses, failures, template_uses, unfit_uses };
        for problem in problems {
            if let Some(used) = unfit_use(problem, files) {
                evidence.unfit_uses.entry(files.written(problem.span)).or_default().insert(used.at);
            }
        }
        for view in files.views.all().filter(|_| !evidence.unfit_uses.is_empty()) {
            if let View::Copy { made_by: Use::Template(used), .. } = view {
                evidence
                    .template_uses
                    .entry((used.section, &used.name))
                    .or_default()
                    .insert(used.at);
            }
        }
        for Problem { code, span, .. } in problems {
            if let Some(site) = files.views.get(span.file).and_then(|view| site(view, files)) {
                evidence.failures.entry((site, *code)).or_default().insert(span.file);
            }
        }
        if !evidence.failures.is_empty() {
            let is_a_use =
                |view: &&View| !matches!(view, View::Joined(joined) if joined.is_formula);
            for site in files.views.all().filter(is_a_use).filter_map(|view| site(view, files)) {
                *evidence.uses.entry(site).or_default() += 1;
            }
        }
        evidence
    }

    /// How many uses a view's placeholder has, if they all have this mistake.
    fn all_fail(&self, view: &View, code: Code) -> Option<usize> {
        let site = site(view, self.files)?;
        let (uses, failures) = (*self.uses.get(&site)?, self.failures.get(&(site, code))?.len());
        (failures >= uses).then_some(uses)
    }

    /// Moves a problem to the use of its template, if the same text is sound in another use.
    fn at_its_use(&self, mut problem: Problem) -> Problem {
        let Some(used) = unfit_use(&problem, self.files) else { return problem };
        let inside = self.files.written(problem.span);
        let unfit = self.unfit_uses.get(&inside).map_or(0, HashSet::len);
        if self.template_uses.get(&(used.section, &*used.name)).is_none_or(|all| all.len() <= unfit)
        {
            return problem;
        }
        problem.span = used.at;
        problem.label("in this use").related(inside, "the template reads it here")
    }

    /// The problem where it was written, and the span in an expansion that it was last seen at.
    fn blame(&self, mut problem: Problem) -> (Problem, Span) {
        if let Some(blank) = self.blank_behind(&problem) {
            let needed_at = std::mem::replace(&mut problem.span, blank.at);
            let help =
                format!("give {} a value in this row", quote(blank.key.text().unwrap_or_default()));
            problem =
                problem.label("this has none").related(needed_at, "it is needed here").help(help);
        }
        let (mut trail, mut landing) = (problem.span, None);
        while let Some(view) = self.files.views.get(problem.span.file) {
            let (span, all_fail) = (problem.span, self.all_fail(view, problem.code));
            match view {
                View::Copy { of, .. } => problem.span.file = *of,
                View::Placed { argument, placeholder } => {
                    let is_templates = span.bytes() == argument.bytes()
                        && problem.replacement.is_none()
                        && all_fail.is_some_and(|uses| uses >= CONVINCING_USES);
                    if let Some(uses) = all_fail.filter(|_| is_templates) {
                        problem = problem.label(format!("all {uses} uses go wrong here"));
                    }
                    problem.span = if is_templates {
                        *placeholder
                    } else {
                        Span { file: argument.file, ..span }
                    };
                    landing = landing.or((!is_templates).then_some(*placeholder));
                    trail = problem.span;
                }
                View::Joined(joined) => match self.in_an_argument(joined, &mut problem, all_fail) {
                    Some((argument, piece)) => {
                        landing =
                            landing.or(Some(joined.in_pattern(piece.bytes.clone(), self.files)));
                        (problem.span, trail) = (argument, argument);
                    }
                    None => problem.span = joined.in_pattern(span.bytes(), self.files),
                },
            }
        }
        // A fix must not write one use's text over a placeholder.
        let written = super::placeholders(self.files.text(problem.span));
        let holes: Vec<_> = written.map(|(_, name)| format!("<{name}>")).collect();
        problem.replacement.take_if(|fix| !holes.iter().all(|hole| fix.contains(hole)));
        problem.related.extend(landing.map(|at| (at, "it is put in here".to_owned())));
        (problem, trail)
    }

    fn blank_behind(&self, problem: &Problem) -> Option<&'f Blank> {
        let blanks = self.files.views.blanks.get(&problem.span)?.iter();
        let mut blanks =
            blanks.filter(|_| matches!(problem.code, Code::MissingKey | Code::BadArguments));
        blanks.find(|blank| problem.message.contains(&quote(blank.key.text().unwrap_or_default())))
    }

    /// The argument that is at fault in a joined text, if one is. The fix is made to fit either way.
    fn in_an_argument<'j>(
        &self,
        joined: &'j Joined,
        problem: &mut Problem,
        all_fail: Option<usize>,
    ) -> Option<(Span, &'j Piece)> {
        let bytes = problem.span.bytes();
        let pieces = joined.pieces_in(&bytes);
        let mut given = pieces.iter().filter(|piece| piece.argument.is_some());
        let at =
            |piece: &'j Piece| Some((joined.in_argument(piece, bytes.clone(), self.files)?, piece));
        if let Some(piece) = given.clone().next().filter(|piece| piece.holds(&bytes)) {
            return at(piece);
        }
        if problem.code == Code::FormulaSyntax
            && let Some(piece) = joined.empty_piece_at(&bytes)
        {
            problem.replacement = None;
            return Some((piece.argument?, piece));
        }
        // Only a number takes a unit, so any other argument before one is wrong.
        let (before, after) = joined.text.split_at_checked(bytes.start)?;
        let gap = before.trim_end().len();
        if let [piece] = joined.pieces_in(&(gap.saturating_sub(1)..gap))
            && problem.code == Code::FormulaSyntax
            && starts_with_unit(after)
            && let Some(argument) = piece.argument
        {
            return Some((argument, piece));
        }
        let fix = problem.replacement.take();
        let narrowed = |piece: &'j Piece| {
            let before = joined.text.get(bytes.start..piece.bytes.start)?;
            let after = joined.text.get(piece.bytes.end..bytes.end)?;
            let inner = fix.as_deref()?.strip_prefix(before)?.strip_suffix(after)?;
            let is_new = inner.trim_matches('_') != &joined.text[piece.bytes.clone()];
            (is_new && !inner.is_empty()).then(|| (piece, inner.to_owned()))
        };
        if let Some((piece, inner)) = given.clone().find_map(narrowed) {
            problem.replacement = Some(inner);
            return at(piece);
        }
        let with_placeholders = pieces.iter().fold(fix, |fix, piece| {
            let (value, hole) =
                (&joined.text[piece.bytes.clone()], &joined.pattern_text[piece.hole.clone()]);
            fix.filter(|fix| fix.contains(value)).map(|fix| fix.replacen(value, hole, 1))
        });
        // In more than one word, the argument is only a bystander.
        let is_a_phrase =
            self.files.text(joined.in_pattern(bytes.clone(), self.files)).contains([' ', '(']);
        let is_templates =
            all_fail.is_some_and(|uses| uses > 1 || is_a_phrase || with_placeholders.is_some());
        match given.next().filter(|_| !is_templates) {
            Some(piece) => at(piece),
            None => {
                problem.replacement = with_placeholders;
                None
            }
        }
    }
}

/// The use of a template whose own text reads what is not bound there.
fn unfit_use<'f>(problem: &Problem, files: &'f Files) -> Option<&'f TemplateUse> {
    let Problem { code: Code::NeverBound | Code::ValueNeverSet, span, replacement: None, .. } =
        *problem
    else {
        return None;
    };
    let is_given = match files.views.get(span.file)? {
        View::Copy { .. } => false,
        View::Placed { .. } => true,
        View::Joined(joined) => !joined.pieces_in(&span.bytes()).is_empty(),
    };
    files.views.uses_around(span).filter(|_| !is_given).find_map(|made_by| match made_by {
        Use::Template(used) => Some(used),
        Use::Row(_) => None,
    })
}

/// What a view fills in, as it was written.
fn site(view: &View, files: &Files) -> Option<Span> {
    match view {
        View::Copy { .. } => None,
        View::Placed { placeholder, .. } => Some(files.written(*placeholder)),
        View::Joined(joined) => Some(files.written(joined.pattern)),
    }
}

fn labels(trail: Span, files: &Files) -> Vec<(Span, String)> {
    let mut uses = files.views.uses_around(trail);
    let mut shown: Vec<_> = uses.by_ref().take(NEAREST_USES).collect();
    shown.extend(uses.last());
    let label = |made_by: &Use| match made_by {
        Use::Template(template) => {
            (template.at, format!("in this use of {}", quote(&template.name)))
        }
        Use::Row(row) => (row.span(), format!("for {}", row.describe())),
    };
    shown.into_iter().map(label).collect()
}
