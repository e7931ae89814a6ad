//! Predicates, as lists of terms that must all hold. Each name in a term has `$target` or `$actor` before it.

use serde_json::{Value, json};

use crate::shape::one_or_list;

pub fn all(terms: &[String]) -> String {
    let firsts = terms.iter().enumerate().filter(|(at, term)| !terms[..*at].contains(term));
    firsts.map(|(_, term)| term.as_str()).collect::<Vec<_>>().join(" and ")
}

/// None if there is nothing to test.
pub fn formula(terms: &[String]) -> Option<String> {
    (!terms.is_empty()).then(|| all(terms))
}

pub fn guarded(terms: &[String], ops: Vec<Value>) -> Vec<Value> {
    match formula(terms).filter(|_| !ops.is_empty()) {
        Some(when) => vec![json!({"op": "if", "when": when, "then": one_or_list(ops)})],
        None => ops,
    }
}

/// How many of a group would pass as `$target`.
pub fn count(group: &str, terms: &[String]) -> String {
    let each = formula(terms).map_or("true".to_owned(), |test| test.replace("$target.", ""));
    format!("count_of({group}, {each})")
}

/// Runs ops on the weakest enemy that passes.
pub fn at_an_enemy(terms: &[String], ops: Vec<Value>) -> Value {
    let mut op = match ops.as_slice() {
        [only] if ["area", "target", "where"].iter().all(|key| only.get(key).is_none()) => {
            only.clone()
        }
        _ => json!({"op": "combined", "ops": ops}),
    };
    op["area"] = "enemies".into();
    if let Some(test) = formula(terms) {
        op["where"] = test.into();
    }
    (op["order"], op["limit"]) = ("weakest".into(), 1.into());
    op
}
