//! No module requires itself, or heads too long a chain of others.

use super::{
    Verdict, VerifyError,
    graph::{Cycle, Heights},
    require,
};
use crate::{Pack, limits};

pub(super) fn verify(pack: &Pack) -> Verdict {
    for script in &pack.scripts {
        let ascending = script.requires.is_sorted_by(|a, b| a < b);
        require!(ascending, "the modules of a script of `{}` are out of order", script.owner);
    }
    let required = |script: usize, scripts: &mut Vec<usize>| {
        scripts.extend(pack.scripts[script].requires.iter().map(|&id| pack[id].body.index()));
    };
    let mut heights = Heights::new(pack.scripts.len());
    for module in &pack.modules {
        let below = heights.measure(module.body.index(), required).map_err(|Cycle(_)| {
            VerifyError(format!("module `{}` leads to one that requires itself", module.name))
        })?;
        require!(below < limits::MODULE_NESTING, "module `{}` nests too deeply", module.name);
    }
    Ok(())
}
