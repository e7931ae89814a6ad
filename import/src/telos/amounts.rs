//! The ops that write to pools and attributes.

use serde_json::{Value, json};

use super::Importer;
use super::dice::{self, MOST_DICE};
use super::formula::{as_value, product};
use super::ops::Translated;
use super::scene::{Scale, Scene};
use super::values::first_text;
use crate::Result;
use crate::fields::Fields;
use crate::section::Section;
use crate::shape::number;

impl Importer<'_> {
    pub(super) fn deal_damage(&mut self, scene: &Scene, op: &Fields) -> Result<Translated> {
        let pool = first_text(op, &["resource"]);
        if pool.is_some_and(|pool| !self.takes_blows(pool)) {
            return Ok(Translated::Idle("its pool has no maximum, so telosMUD discards the blow"));
        }
        let (amount, fixed) = self.scaled_amount(scene, op)?;
        Ok(json!({
            "op": "deal_damage",
            "resource": pool.map(|pool| self.name(Section::Pool, pool)),
            "amount": as_value(amount),
            "type": self.type_name(first_text(op, &["type", "damage_type"])),
            "fixed": fixed.then_some(true),
            "critical": scene.under_critical.then_some(false),
        })
        .into())
    }

    pub(super) fn takes_blows(&self, pool: &str) -> bool {
        self.catalogue.pools.get(pool).is_some_and(|pool| pool.has_maximum)
    }

    /// `heal`, `restore`, `modify_resource` or `set_resource`.
    pub(super) fn write_pool(
        &mut self,
        scene: &Scene,
        kind: &str,
        op: &Fields,
    ) -> Result<Translated> {
        let reference = first_text(op, &["resource"]);
        let Some(pool) = reference.filter(|pool| self.defines(Section::Pool, pool)) else {
            return Ok(Translated::Idle("it names no resource that the world defines"));
        };
        let mut body = json!({"op": kind, "resource": self.name(Section::Pool, pool)});
        let may_empty = match kind {
            "modify_resource" => {
                let amount = self.scalar(op, "amount").unwrap_or(0.0).trunc();
                body["amount"] = number(amount);
                amount < 0.0
            }
            "set_resource" => {
                let amount = match self.scaled_amount(scene, op)? {
                    (amount, false) if scene.scale == Scale::Blow => product(&amount, "$magnitude"),
                    (amount, _) => amount,
                };
                body["amount"] = as_value(amount);
                let raises = matches!(first_text(op, &["mode"]), Some("take_higher" | "higher"));
                body["mode"] = raises.then_some("take_higher").into();
                !raises && body["amount"].as_f64().is_none_or(|amount| amount < 1.0)
            }
            _ => {
                let (amount, fixed) = self.scaled_amount(scene, op)?;
                body["op"] = "heal".into();
                body["amount"] = as_value(amount);
                body["fixed"] = fixed.then_some(true).into();
                false
            }
        };
        // Only a blow kills there.
        body["lethal"] = (may_empty && self.is_vital(pool)).then_some(false).into();
        Ok(body.into())
    }

    pub(super) fn is_vital(&self, pool: &str) -> bool {
        self.catalogue.pools.get(pool).is_some_and(|pool| pool.vital)
    }

    pub(super) fn modify_base(&mut self, op: &Fields) -> Translated {
        let Some(attribute) = first_text(op, &["attr", "attribute"]) else {
            return Translated::Idle("it names no attribute");
        };
        let amount = number(self.scalar(op, "amount").unwrap_or(0.0));
        json!({"op": "modify_attribute", "attr": self.attribute_name(attribute), "amount": amount})
            .into()
    }

    /// With whether `$magnitude` must be kept out of it.
    fn scaled_amount(&mut self, scene: &Scene, op: &Fields) -> Result<(String, bool)> {
        let amount = self.rolled_amount(scene, op)?;
        let is_fixed = op.get("fixed") == Some(&Value::Bool(true));
        Ok(match &scene.scale {
            Scale::One => (amount, false),
            Scale::Blow => (amount, is_fixed),
            Scale::By(factor) if !is_fixed => (product(&amount, factor), true),
            Scale::By(_) | Scale::Fixed => (amount, true),
        })
    }

    /// The sum of the dice, `amount` and `bonus`.
    fn rolled_amount(&mut self, scene: &Scene, op: &Fields) -> Result<String> {
        let terms = [
            self.dice_of_op(scene, op)?,
            self.scalar(op, "amount").map(|amount| amount.to_string()),
            self.formula(Some(scene), op, "bonus")?,
        ];
        let terms: Vec<_> = terms.into_iter().flatten().filter(|term| term != "0").collect();
        Ok(if terms.is_empty() { "0".to_owned() } else { terms.join(" + ").replace("+ -", "- ") })
    }

    fn dice_of_op(&mut self, scene: &Scene, op: &Fields) -> Result<Option<String>> {
        let mut given = ["dice", "dice_num", "dice_count"].to_vec();
        given.retain(|key| op.get(key).is_some());
        let (count, size) = match given[..] {
            [] => return Ok(None),
            ["dice"] => dice::count_and_size(op).map(|(count, size)| (count.to_string(), size))?,
            [key] => {
                let count = self.formula(Some(scene), op, key)?.unwrap_or_default();
                (count, self.count(op, "dice_size").unwrap_or(0.0))
            }
            _ => return Err(op.error("only one of `dice`, `dice_num` and `dice_count` may be set")),
        };
        let count = match (count.parse::<f64>().map(f64::trunc), &scene.crit_dice) {
            (Ok(count), None) => return Ok(dice::plain(count, size)),
            (Ok(count), Some(times)) => format!("{count} * {times}"),
            (Err(_), None) => count,
            (Err(_), Some(times)) => format!("floor({count}) * {times}"),
        };
        Ok((size >= 1.0).then(|| format!("({count})d{}", size.min(MOST_DICE))))
    }
}
