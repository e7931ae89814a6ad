//! What formulas read that changes how they are run: stored values, a source that has died, and the
//! numbers that would multiply them.

use fracas_ir::{AffectId, Context, FormulaId, Instr, OpId, OpKind, Pack, Query, Scope, Word};

/// The code of these formulas, and of the predicates that they count by.
fn all_code<'a>(pack: &'a Pack, formulas: &[FormulaId]) -> Vec<&'a Instr> {
    let mut waiting: std::collections::BTreeSet<FormulaId> = formulas.iter().copied().collect();
    let mut code = Vec::new();
    // A predicate's index is below its user's, so taking the highest first meets each once.
    while let Some(formula) = waiting.pop_last() {
        for instr in &pack[formula].code {
            if let Instr::Query(_, Query::CountOf(_, predicate)) = instr {
                waiting.insert(*predicate);
            }
            code.push(instr);
        }
    }
    code
}

pub(super) fn values_read(pack: &Pack, formulas: &[FormulaId]) -> Box<[Word]> {
    let read = all_code(pack, formulas).into_iter().filter_map(|instr| match instr {
        Instr::Value(word) => Some(*word),
        _ => None,
    });
    read.collect()
}

pub(super) fn reads_source(pack: &Pack, formulas: &[FormulaId]) -> bool {
    let is_read = |instr: &&Instr| match **instr {
        Instr::Query(_, Query::Threat(Scope::Source))
        | Instr::Query(_, Query::Distance(Scope::Source))
        | Instr::Query(_, Query::IsTargeting(Scope::Source)) => true,
        Instr::Attr(scope, _) | Instr::Query(scope, _) => scope == Scope::Source,
        _ => false,
    };
    all_code(pack, formulas).iter().any(is_read)
}

/// What an amount or a modifier names, and so is not multiplied by again.
#[derive(Default)]
pub(crate) struct Named {
    pub magnitude: bool,
    /// Each `stacks(...)` that may be the bearer's, with whom it reads.
    pub stacks: Box<[(Scope, AffectId)]>,
}

impl Named {
    pub(super) fn by(pack: &Pack, formula: FormulaId) -> Self {
        let code = all_code(pack, &[formula]);
        // In a predicate, which comes after the formula's own code, a bare name reads the one counted.
        let own = pack[formula].code.len();
        let stacks = code.iter().enumerate().filter_map(|(at, instr)| match **instr {
            Instr::Query(scope, Query::Stacks(affect)) => match scope {
                Scope::Bare if at < own => Some((scope, affect)),
                Scope::Actor | Scope::Target => Some((scope, affect)),
                _ => None,
            },
            _ => None,
        });
        let magnitude = code.iter().any(|instr| **instr == Instr::Context(Context::Magnitude));
        Self { magnitude, stacks: stacks.collect() }
    }
}

/// Finds the ops that may read `$source`, themselves or through what they set off.
pub(super) struct SourceReaders<'a> {
    pack: &'a Pack,
    mitigation: bool,
    known: Vec<Option<bool>>,
}

impl<'a> SourceReaders<'a> {
    pub fn new(pack: &'a Pack) -> Self {
        let resists =
            pack.damage_types.iter().flat_map(|def| &def.resist).map(|entry| entry.factor);
        let taken =
            pack.affects.iter().flat_map(|def| &def.damage_taken_mult).map(|entry| entry.factor);
        let mitigation = reads_source(pack, &resists.chain(taken).collect::<Vec<_>>());
        Self { pack, mitigation, known: vec![None; pack.ops.len()] }
    }

    pub fn may_read(&mut self, id: OpId) -> bool {
        if let Some(known) = self.known[id.index()] {
            return known;
        }
        let op = &self.pack[id];
        let reads = match op.kind {
            OpKind::ApplyAffect { .. } | OpKind::Attack(_) | OpKind::Lua(_) => true,
            OpKind::DealDamage { .. } if self.mitigation => true,
            _ => {
                reads_source(self.pack, &op.formulas(self.pack))
                    || op.nested(self.pack).into_iter().any(|nested| self.may_read(nested))
            }
        };
        self.known[id.index()] = Some(reads);
        reads
    }
}
