//! The ops that choose, repeat and store values.

use fracas_ir::{self as ir, Instr, OpKind as Lowered};

use super::context::reserved_names;
use super::{Limits, Lowerer};
use crate::codes::Code;
use crate::model::{self, Name, OpKind, Ops};
use crate::report::Problem;
use crate::span::Span;

impl<'a> Lowerer<'a> {
    /// None for an op of any other kind.
    pub(super) fn skill_tree(&mut self, kind: &'a OpKind, span: Span) -> Option<Lowered> {
        Some(match kind {
            OpKind::Sequence { ops } => Lowered::Sequence(self.ops(ops)),
            OpKind::Combined { ops } => Lowered::Combined(self.ops(ops)),
            OpKind::Either { test, then, otherwise } => Lowered::Either {
                test: self.ops(test),
                then: self.branch(then),
                otherwise: self.branch(otherwise),
            },
            OpKind::If { when, then, otherwise } => Lowered::If {
                when: self.formula(when),
                then: self.branch(then),
                otherwise: self.branch(otherwise),
            },
            OpKind::Chance { p, then, otherwise } => Lowered::If {
                when: self.combined(&[p], Limits::None, Some(Instr::Chance)),
                then: self.branch(then),
                otherwise: self.branch(otherwise),
            },
            OpKind::Read { value, into } => {
                Lowered::Read { value: self.formula(value), into: self.value_name(into) }
            }
            OpKind::Constant { value, into } => Lowered::Read {
                value: self.limited(value, Limits::Number),
                into: self.value_name(into),
            },
            OpKind::Range { min, max, into } => Lowered::Read {
                value: self.combined(&[min, max], Limits::None, Some(Instr::Range)),
                into: self.value_name(into),
            },
            OpKind::Switch { value, cases, otherwise } => {
                self.switch(span, value, cases, otherwise)
            }
            OpKind::Random { options } => {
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
            OpKind::Repeat { times, ops } => {
                Lowered::Repeat { times: self.formula(times), ops: self.ops(ops) }
            }
            OpKind::Fail {} => Lowered::Fail,
            _ => return None,
        })
    }

    pub(super) fn branch(&mut self, ops: &'a Option<Ops>) -> Option<ir::Ops> {
        ops.as_ref().map(|ops| self.ops(ops))
    }

    fn value_name(&mut self, name: &Option<Name>) -> ir::Word {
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
