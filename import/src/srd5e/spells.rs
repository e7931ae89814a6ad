//! Spellcasting.

use serde_json::Value;

use super::Monster;
use super::entry::reference;
use crate::Result;
use crate::fields::inside;

/// A spell that a legendary action or a Multiattack may cast.
pub struct Spell {
    /// In lower case, as text has it: `acid arrow`.
    pub name: String,
    /// 0 for a cantrip.
    pub level: u32,
    /// Casts it at `$target`, and pays for it.
    pub ops: Vec<Value>,
    /// Whether it can be paid for and is worth casting. Every name has `$actor` or `$target` before it.
    pub when: Option<String>,
    pub worth: f64,
}

impl Monster<'_> {
    pub(super) fn read_spells(&mut self) -> Result<()> {
        for key in ["special_abilities", "actions"] {
            for entry in self.fields.children(key)? {
                let Some(casting) = entry.get("spellcasting") else { continue };
                let spells: Vec<_> =
                    inside(&casting["spells"]).iter().filter_map(reference).collect();
                let reason = format!("spells are not imported: {}", spells.join(", "));
                self.leave_out(entry.required_text("name")?, &reason);
            }
        }
        Ok(())
    }
}
