//! Named formulas that come to a plain number, which an experiment may replace.

use std::collections::BTreeMap;
use std::rc::Rc;

use fracas_ir as ir;

use super::Named;
use crate::formula::ExprKind;
use crate::lower::coder::Coder;
use crate::lower::{Limits, Lowerer};
use crate::model::Section;

/// Numbers that stand in place of named formulas.
pub type Constants = BTreeMap<String, f64>;

impl Named<'_> {
    pub(super) fn replaced_from(mut self, constants: &Constants) -> Self {
        if let (Some(body), Some(&value)) = (&mut self.body, constants.get(&self.def.name.value)) {
            body.formula.kind = ExprKind::Number(value);
        }
        self
    }
}

impl Lowerer<'_> {
    /// None unless the named formula reads nothing and rolls nothing.
    pub fn named_constant(mut self, name: &str) -> Option<f64> {
        let all = Rc::clone(&self.named);
        let named = &all[self.find(Section::Formula, name)?.index as usize];
        let body = named.body.as_ref().filter(|_| named.parameters.is_empty())?;
        let mut coder = Coder::new(&mut self, &all, Limits::None, body.text, &body.offsets);
        coder.open_body(named);
        coder.expression(&body.formula);
        ir::Formula { code: coder.code }.as_constant().filter(|value| value.is_finite())
    }
}
