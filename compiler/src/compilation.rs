//! Runs the passes in order, and holds what came of them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fracas_ir::{DebugInfo, FormulaId, Pack};

use crate::codes::Code;
use crate::index::Index;
use crate::load::{Loaded, load};
use crate::lower::{Limits, Lowerer, Notes};
use crate::model::Text;
use crate::report::{Problem, Report};
use crate::scenario::Scenario;
use crate::span::Span;
use crate::stack::with_deep_stack;
use crate::{Diagnostic, Options, SourceFile, Sources, analyse, keep_going};

/// Everything that came of compiling a pack.
pub struct Compilation {
    diagnostics: Vec<Diagnostic>,
    program: Option<(Pack, DebugInfo)>,
    strip: bool,
    pub(crate) loaded: Loaded,
    pub(crate) index: Index,
}

/// Compiles a folder, a YAML file or, where no such path exists, the built-in pack of that name.
pub fn compile(sources: &dyn Sources, pack: impl AsRef<Path>, options: Options) -> Compilation {
    let mut report = Report::default();
    let loaded = load(sources, pack.as_ref(), &mut report);
    with_deep_stack(|| finish(loaded, report, options))
}

fn finish(mut loaded: Loaded, mut report: Report, options: Options) -> Compilation {
    let (whole, notes) = check(&loaded, &mut report);
    let index = Index::new(&loaded, &notes);
    report.settle_doubts(&loaded.files);
    // An empty program must not take the place of a server's last good one.
    let is_unread = report.incomplete && loaded.layers.last().is_none_or(|top| top.name.is_empty());
    let mut program = match report.has_errors() {
        false => Some(whole),
        true => (options.keep_going && !is_unread).then(|| salvage(&mut loaded, notes)),
    };
    if let Some((pack, _)) = &mut program {
        analyse::classify(&loaded.model, pack);
    }
    if let Some(Err(error)) = program.as_ref().map(|(pack, _)| fracas_ir::verify(pack)) {
        let problem = Problem::new(
            Code::OverLimit,
            Span::default(),
            format!("no engine would load this pack: {error}"),
        );
        report.add(
            problem.help(
                "this should have been reported at its place: please tell the makers of fracas",
            ),
        );
        program = None;
    }
    Compilation {
        diagnostics: report.into_diagnostics(&loaded.files),
        program,
        strip: options.strip,
        loaded,
        index,
    }
}

/// Lowers and analyses everything. The program is as it stood before the scenarios were added.
fn check(loaded: &Loaded, report: &mut Report) -> ((Pack, DebugInfo), Notes) {
    let mut lowerer = Lowerer::new(loaded, None, report);
    lowerer.definitions();
    let debug = lowerer.debug_info();
    let Pack { words, formulas, ops, checks, attacks, scripts, .. } = &lowerer.pack;
    let sizes =
        (words.len(), formulas.len(), ops.len(), checks.len(), attacks.len(), scripts.len());
    for index in 0..loaded.model.scenario_defs.len() {
        lowerer.scenario(index);
    }
    let Lowerer { mut pack, mut notes, .. } = lowerer;
    let spoiled = analyse::check(&loaded.model, &pack, &notes, report);
    notes.spoiled.extend(spoiled);
    pack.words.truncate(sizes.0);
    pack.formulas.truncate(sizes.1);
    pack.ops.truncate(sizes.2);
    pack.checks.truncate(sizes.3);
    pack.attacks.truncate(sizes.4);
    pack.scripts.truncate(sizes.5);
    ((pack, debug), notes)
}

/// The program without what is bad. A knot of cycles is told once, so it may take several rounds to
/// cut out; each removes something.
fn salvage(loaded: &mut Loaded, mut notes: Notes) -> (Pack, DebugInfo) {
    let mut bad_parts = HashSet::new();
    loop {
        bad_parts.extend(keep_going::prune(&mut loaded.model, &notes));
        let mut unheard = Report::default();
        let mut lowerer = Lowerer::new(loaded, None, &mut unheard).leaving_out(bad_parts.clone());
        lowerer.definitions();
        let debug = lowerer.debug_info();
        let pack;
        Lowerer { pack, notes, .. } = lowerer;
        let spoiled = analyse::check_structure(&loaded.model, &pack, &notes, &mut unheard);
        notes.spoiled.extend(spoiled);
        if notes.spoiled.is_empty() {
            return (pack, debug);
        }
    }
}

impl Compilation {
    /// In file order.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// The compiled file: there when there is no error, or with [`Options::keep_going`].
    pub fn to_bytes(&self) -> Option<Vec<u8>> {
        let (pack, debug) = self.program()?;
        Some(fracas_ir::encode(pack, Some(debug).filter(|_| !self.strip)))
    }

    /// The files and folders that were read or looked for, built-ins aside: what to watch.
    pub fn paths_read(&self) -> &[PathBuf] {
        &self.loaded.paths_read
    }

    #[doc(hidden)]
    pub fn program(&self) -> Option<(&Pack, &DebugInfo)> {
        self.program.as_ref().map(|(pack, debug)| (pack, debug))
    }

    #[doc(hidden)]
    pub fn into_program(self) -> Option<(Pack, DebugInfo)> {
        self.program
    }

    /// The top pack's scenarios in file order; none if there are errors.
    #[doc(hidden)]
    pub fn scenarios(&self) -> Vec<Scenario> {
        if self.has_errors() { Vec::new() } else { with_deep_stack(|| self.lower_scenarios()) }
    }

    /// The pack is lowered again for each set of rules, since time literals depend on them.
    fn lower_scenarios(&self) -> Vec<Scenario> {
        let (loaded, defs) = (&self.loaded, &self.loaded.model.scenario_defs);
        let mut unheard = Report::default();
        let mut groups: Vec<(_, Vec<usize>)> = Vec::new();
        let mut probe = Lowerer::new(loaded, None, &mut unheard);
        for (index, def) in defs.iter().enumerate() {
            let (rules, profile) = probe.rules(def.body.rules.as_ref());
            let rules = (rules, profile.map(|(profile, _)| profile));
            match groups.iter_mut().find(|(known, _)| *known == rules) {
                Some((_, members)) => members.push(index),
                None => groups.push((rules, vec![index])),
            }
        }
        let mut scenarios = Vec::new();
        for (_, members) in groups {
            let mut lowerer =
                Lowerer::new(loaded, defs[members[0]].body.rules.as_ref(), &mut unheard);
            lowerer.definitions();
            analyse::classify(&loaded.model, &mut lowerer.pack);
            let played: Vec<_> =
                members.into_iter().map(|index| (&defs[index], lowerer.scenario(index))).collect();
            let (debug, pack) = (Arc::new(lowerer.debug_info()), Arc::new(lowerer.pack));
            scenarios.extend(played.into_iter().map(|(def, (cast, steps))| {
                let scenario = Scenario {
                    name: def.name.value.clone(),
                    location: loaded.files.locate(def.name.span),
                    seed: def.body.seed.unwrap_or(0),
                    pack: pack.clone(),
                    debug: debug.clone(),
                    cast,
                    steps,
                    cast_steps: def.body.cast.len(),
                };
                (def.name.span, scenario)
            }));
        }
        scenarios.sort_by_key(|(span, _)| *span);
        scenarios.into_iter().map(|(_, scenario)| scenario).collect()
    }
}

/// Compiles one formula that names nothing, such as `4d6kh3 + 2`.
#[doc(hidden)]
pub fn compile_formula(text: &str) -> Result<(Pack, FormulaId), Vec<Diagnostic>> {
    let (mut loaded, mut report) = (Loaded::default(), Report::default());
    let file =
        loaded.files.add(SourceFile::new("formula".into(), String::new(), text.to_owned()), 0);
    let mut lowerer = Lowerer::new(&loaded, None, &mut report);
    let formula =
        lowerer.limited(&Text::new(text.to_owned(), Span::new(file, 0..text.len())), Limits::Alone);
    let pack = lowerer.pack;
    if report.has_errors() {
        Err(report.into_diagnostics(&loaded.files))
    } else {
        Ok((pack, formula))
    }
}
