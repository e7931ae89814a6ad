//! Named formulas.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Formula, Name};

/// A formula that others call by its name.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct NamedFormula {
    /// What its arguments are called in `value`. Each hides an attribute of the same name.
    pub params: Vec<Name>,
    /// What a call stands for.
    pub value: Option<Formula>,
}
