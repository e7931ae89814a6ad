//! The keys of the ops that choose and store values.

use fracas_ir::{self as ir, OpKind as Lowered};

use super::Lowerer;
use super::context::reserved_names;
use crate::codes::Code;
use crate::model::{self, Name, Ops, Spanned};
use crate::report::Problem;

impl<'a> Lowerer<'a> {
    pub(super) fn random(&mut self, options: &'a Spanned<Vec<model::RandomOption>>) -> Lowered {
        if options.sound().is_some_and(Vec::is_empty) {
            self.complain(
                Code::BadValue,
                options.span,
                "`random` has no options",
                "list some: `[{weight: 1, ops: ...}]`",
            );
        }
        let option = |option: &'a model::RandomOption| ir::Choice {
            weight: self.maybe(&option.weight),
            ops: self.ops(&option.ops),
        };
        Lowered::Random(options.iter().map(option).collect())
    }

    pub(super) fn branch(&mut self, ops: &'a Option<Ops>) -> Option<ir::Ops> {
        ops.as_ref().map(|ops| self.ops(ops))
    }

    pub(super) fn value_name(&mut self, name: &Option<Name>) -> ir::Word {
        let Some(name) = name else { return self.intern("value") };
        if let Some(meant) = name.strip_prefix('$') {
            let problem =
                Problem::new(Code::BadName, name.span, "`as` takes the name without its `$`");
            self.add(problem.did_you_mean(Some(meant)));
            return self.intern(meant);
        }
        if reserved_names().any(|reserved| reserved == name.value) {
            let message = format!("`${}` already means something else", name.value);
            self.complain(Code::BadName, name.span, message, "store the value under another name");
        }
        self.stored.insert(name.value.clone());
        self.word(name)
    }
}
