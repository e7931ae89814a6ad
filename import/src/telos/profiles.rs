//! Combat profiles.

use serde_json::{Value, json};

use super::checks::Purpose;
use super::formula::as_value;
use super::scene::Scene;
use super::values::positive;
use super::{Importer, dice};
use crate::Result;
use crate::fields::Fields;
use crate::section::Section;
use crate::shape::{number, without_blanks};

const MOST_SWINGS: f64 = 50.0;

impl Importer<'_> {
    pub(super) fn profile(&mut self, profile: &Fields) -> Result<Value> {
        let defending = Scene { in_swing: true, ..Scene::default() };
        let attacking = Scene { harmful: true, ..defending.clone() };
        let to_hit = profile.child("to_hit")?;
        let to_hit = to_hit.map(|check| self.check(&attacking, &check, Purpose::ToHit));
        let mut avoidance = Vec::new();
        for check in profile.children("avoidance")? {
            avoidance.push(self.check(&defending, &check, Purpose::Avoidance)?);
        }
        Ok(json!({
            "to_hit": to_hit.transpose()?,
            "avoidance": avoidance,
            "damage_bonus": self.formula_value(&attacking, profile, "damage_bonus")?,
            "unarmed_dice": self.unarmed_dice()?,
            "multiattack": self.routine(&attacking, profile)?,
        }))
    }

    fn routine(&mut self, scene: &Scene, profile: &Fields) -> Result<Vec<Value>> {
        let (mut routine, mut swings_left) = (Vec::new(), MOST_SWINGS);
        for entry in profile.children("multiattack")? {
            let count = positive(&entry, "count")?.unwrap_or(1.0).min(swings_left);
            let (dice, sides) = dice::count_and_size(&entry)?;
            let attack = without_blanks(json!({
                "count": (count > 1.0).then(|| number(count)),
                "dice": dice::plain(dice, sides).map_or(0.into(), as_value),
                "type": self.type_name(entry.text("type")?),
                "bonus": self.formula_value(scene, &entry, "bonus")?,
            }));
            routine.extend((count > 0.0).then_some(attack));
            swings_left -= count;
        }
        Ok(routine)
    }

    /// For those who have no profile: they always hit and never avoid, but do have fists.
    pub(super) fn bare_profile(&mut self) -> Result<String> {
        let body = json!({"unarmed_dice": self.unarmed_dice()?});
        Ok(self.supply(Section::Profile, "always_hits", body))
    }

    /// 1d3, unless two attributes both say otherwise.
    fn unarmed_dice(&self) -> Result<String> {
        let mut tests = Vec::new();
        for name in ["unarmed_dice_num", "unarmed_dice_size"] {
            let Some(attribute) = self.world.entry(Section::Attribute, name) else {
                return Ok("1d3".to_owned());
            };
            tests.extend(positive(attribute, "min")?.is_none().then(|| format!("{name} >= 1")));
        }
        let dice = "(unarmed_dice_num)d(unarmed_dice_size)";
        Ok(match tests.join(" and ").as_str() {
            "" => dice.to_owned(),
            test => format!("if({test}, {dice}, 1d3)"),
        })
    }
}
