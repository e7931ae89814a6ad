//! Which rolls may be followed by their upshot alone.

use fracas_ir::{AttrId, CheckId, Instr, Pack};
use fracas_runtime::probe::Upshot;

#[derive(Clone, Default)]
pub struct Upshots {
    /// Checks whose totals matter.
    exposed: Vec<CheckId>,
    /// `combat_order`, if nothing reads it but rounds, of which a question has none.
    initiative: Option<AttrId>,
}

impl Upshots {
    pub fn new(pack: &Pack) -> Self {
        let order = fracas_ir::find(&pack.attributes, "combat_order");
        Self { exposed: Vec::new(), initiative: order.filter(|&order| !may_be_read(pack, order)) }
    }

    pub fn expose(&mut self, check: CheckId) {
        self.exposed.push(check);
    }

    /// Throws of one roll that are of the same kind go on alike. `None` if each is its own.
    pub fn kind(&self, upshot: Upshot) -> Option<usize> {
        match upshot {
            Upshot::Band(check, band) => (!self.exposed.contains(&check)).then_some(band),
            Upshot::Base(attr, _) => (self.initiative == Some(attr)).then_some(0),
        }
    }
}

fn may_be_read(pack: &Pack, attr: AttrId) -> bool {
    // A script may work a name out, so only a call such as `attr("ac")` is known to read another.
    let names_another = |call: &str| {
        let argument = call.strip_prefix('(').and_then(|rest| rest.split_once(')'));
        let name = argument.and_then(|(text, _)| {
            ['"', '\''].iter().find_map(|&quote| text.strip_prefix(quote)?.strip_suffix(quote))
        });
        name.and_then(|name| fracas_ir::find(&pack.attributes, name))
            .is_some_and(|named: AttrId| named != attr)
    };
    let mut code = pack.formulas.iter().flat_map(|formula| &formula.code);
    let mut calls = pack.scripts.iter().flat_map(|script| script.source.split("attr").skip(1));
    code.any(|instr| matches!(*instr, Instr::Attr(_, read) if read == attr))
        || pack.pools.iter().any(|pool| pool.max_attr == Some(attr))
        || !calls.all(names_another)
}
