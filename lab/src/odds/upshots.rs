//! Which rolls may be followed by their upshot alone.

use fracas_ir::{AttrId, CheckId, Pack};
use fracas_runtime::probe::Upshot;

#[derive(Clone, Default)]
pub struct Upshots {
    /// Checks whose totals matter.
    exposed: Vec<CheckId>,
    /// `combat_order`, while nothing has read it but rounds, of which a question has none.
    initiative: Option<AttrId>,
}

impl Upshots {
    pub fn new(pack: &Pack) -> Self {
        let order = fracas_ir::find(&pack.attributes, "combat_order");
        Self { exposed: Vec::new(), initiative: order.filter(|&order| !caps_a_pool(pack, order)) }
    }

    pub fn expose(&mut self, check: CheckId) {
        self.exposed.push(check);
    }

    pub fn expose_initiative(&mut self) {
        self.initiative = None;
    }

    pub fn hides_initiative(&self) -> bool {
        self.initiative.is_some()
    }

    /// Throws of one roll that are of the same kind go on alike. `None` if each is its own.
    pub fn kind(&self, upshot: Upshot) -> Option<usize> {
        match upshot {
            Upshot::Band(check, band) => (!self.exposed.contains(&check)).then_some(band),
            Upshot::Base(attr, _) => (self.initiative == Some(attr)).then_some(0),
        }
    }
}

/// Such a read of `combat_order` gives no notice.
pub fn caps_a_pool(pack: &Pack, attr: AttrId) -> bool {
    pack.pools.iter().any(|pool| pool.max_attr == Some(attr))
}
