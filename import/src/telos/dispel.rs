//! The `dispel` op, which there goes by level and then by age, and may roll for each affect.

use serde_json::{Value, json};

use super::Importer;
use super::catalogue::Affect;
use super::checks::Purpose;
use super::ops::{Translated, guarded};
use super::scene::Scene;
use crate::fields::Fields;
use crate::shape::{number, together};
use crate::{Result, names};

/// The most affects that a dispel may name one by one.
const MOST_NAMED: usize = 200;

impl Importer<'_> {
    /// telosMUD takes the category from the op's text.
    pub(super) fn dispel(
        &mut self,
        scene: &Scene,
        op: &Fields,
        category: Option<&str>,
    ) -> Result<Translated> {
        let (count, check) = (self.count(op, "amount"), op.child("check")?);
        let is_reached = |affect: &&Affect| {
            affect.dispellable
                && !affect.on_room
                && category.is_none_or(|_| affect.category == category)
        };
        let mut reached: Vec<_> = self.catalogue.affects.iter().filter(is_reached).collect();
        reached.sort_by(|a, b| b.level.total_cmp(&a.level));
        let levels_differ = reached.windows(2).any(|pair| pair[0].level != pair[1].level);
        if check.is_none() && !(count.is_some() && levels_differ) {
            return Ok(json!({
                "op": "dispel",
                "category": category.map(names::legal),
                "count": count.map(number),
                "oldest_first": count.map(|_| true),
            })
            .into());
        } else if reached.is_empty() {
            return Ok(Translated::Idle("no affect that it reaches can be dispelled"));
        } else if reached.len() > MOST_NAMED {
            return Ok(Translated::Lost("it goes by level or by a roll, among too many affects"));
        }
        if count.is_some() && reached.windows(2).any(|pair| pair[0].level == pair[1].level) {
            let reason = "here they go in the order of their definitions";
            self.leave_out("that the oldest of one level is dispelled first", reason);
        }
        if reached.iter().any(|affect| affect.per_source) {
            let reason = "here those of one affect go together";
            self.leave_out("that each source's instance is dispelled by itself", reason);
        }
        let left = |value: Value| json!({"op": "read", "value": value, "as": "dispels_left"});
        let mut ops = Vec::from_iter(count.map(|count| left(number(count))));
        for affect in reached {
            let name = self.affect_name(affect);
            let mut when = format!("$target.has_affect({name})");
            let mut removal = json!({"op": "remove_affect", "affect": name});
            if count.is_some() {
                when += " and $dispels_left > 0";
                removal = json!([removal, left("$dispels_left - 1".into())]);
            }
            if let Some(check) = &check {
                let scene = Scene { affect_level: affect.level, ..scene.clone() };
                let roll = self.check(&scene, check, Purpose::Dispel)?;
                removal =
                    json!({"op": "either", "if": {"op": "check", "check": roll}, "then": removal});
            }
            ops.push(guarded(&when, removal));
        }
        Ok(together(ops).into())
    }
}
