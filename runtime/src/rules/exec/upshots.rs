//! Rolls made behind a screen: an oracle is told where only the upshot of some draws goes on to
//! matter, so that exact odds can follow a d100 by its two bands and not by its hundred throws.

use fracas_ir::{AttrId, FormulaId};

use crate::{
    eval::{Frame, Upshot},
    rules::Exec,
    world::Seal,
};

impl Exec<'_> {
    #[inline(always)]
    pub fn raise_screen(&mut self) {
        if let Some(oracle) = &mut self.draws.oracle {
            oracle.screen_rises();
        }
    }

    /// A script has changed something, and may have gone by what was drawn.
    pub fn breach_screen(&mut self) {
        if let Some(oracle) = &mut self.draws.oracle {
            oracle.screen_is_breached();
        }
    }

    #[inline(always)]
    pub fn lower_screen(&mut self, upshot: Upshot) -> Option<Seal> {
        self.draws.oracle.as_mut()?.screen_falls(upshot)
    }

    /// The amount of a `set_attribute` or a `modify_attribute`.
    #[inline(always)]
    pub fn amount_for(&mut self, attr: AttrId, amount: FormulaId, frame: &Frame) -> f64 {
        self.raise_screen();
        let amount = self.value(amount, frame);
        self.lower_screen(Upshot::Base(attr, self.world.handle(frame.target)));
        amount
    }
}
