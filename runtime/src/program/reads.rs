//! What ops read that may not be there when they run: stored values, and a source that has died.

use fracas_ir::{FormulaId, Instr, OpId, OpKind, Pack, Query, Scope, Word};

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

fn reads_source(pack: &Pack, formulas: &[FormulaId]) -> bool {
    let is_read = |instr: &&Instr| {
        matches!(instr, Instr::Attr(Scope::Source, _) | Instr::Query(Scope::Source, _))
    };
    all_code(pack, formulas).iter().any(is_read)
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
            OpKind::ApplyAffect { .. } | OpKind::Lua(_) => true,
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
