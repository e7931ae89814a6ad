//! What affects and items do to attributes.

use serde_json::{Value, json};

use super::Importer;
use super::catalogue::{Affect, Stacking};
use crate::Result;
use crate::fields::Fields;
use crate::shape::{number, without_blanks};

/// All that one list does to one attribute in one way.
struct Modifier<'a> {
    attribute: &'a str,
    multiplies: bool,
    /// One for each rung, or just one.
    values: Vec<f64>,
}

/// Sums the modifiers of each holder, which is a rung if there are several.
fn read<'a>(holders: &[Fields<'a>]) -> Result<Vec<Modifier<'a>>> {
    let (mut all, mut places) = (Vec::new(), std::collections::HashMap::new());
    for (rung, holder) in holders.iter().enumerate() {
        for written in holder.children("modifiers")? {
            // Any other `op` adds.
            let multiplies = written.text("op")? == Some("mul");
            let value = written.number("value")?.unwrap_or(0.0);
            let Some(attribute) = written.text("attr")? else { continue };
            let place = *places.entry((attribute, multiplies)).or_insert_with(|| {
                let values = vec![f64::from(multiplies); holders.len()];
                all.push(Modifier { attribute, multiplies, values });
                all.len() - 1
            });
            let total = &mut all[place].values[rung];
            *total = if multiplies { *total * value } else { *total + value };
        }
    }
    Ok(all)
}

impl Importer<'_> {
    pub(super) fn item_modifiers(&mut self, wearable: &Fields) -> Result<Value> {
        let all = read(std::slice::from_ref(wearable))?;
        Ok(all.iter().map(|one| self.modifier(one, number(one.values[0]), None)).collect())
    }

    /// Rungs replace the affect's own modifiers.
    pub(super) fn affect_modifiers(&mut self, affect: &Affect, body: &Fields) -> Result<Value> {
        let name = self.affect_name(affect);
        let holders = if affect.rungs > 0 { body.children("rungs")? } else { vec![body.clone()] };
        // Of several sources' instances, only the strongest counts.
        let group = (affect.stacking == Stacking::Highest && affect.per_source).then_some(&*name);
        let modifier = |modifier: &Modifier| {
            let values: Vec<_> = modifier.values.iter().map(f64::to_string).collect();
            let value = match &values[..] {
                _ if affect.rungs > 1 => {
                    format!("lookup(stacks({name}), {})", values.join(", ")).into()
                }
                // A factor counts once there. So it does here, if it names the stacks.
                [factor] if modifier.multiplies && affect.stacks_up() => {
                    format!("if(stacks({name}), {factor}, 1)").into()
                }
                _ => number(modifier.values[0]),
            };
            self.modifier(modifier, value, group)
        };
        Ok(read(&holders)?.iter().map(modifier).collect())
    }

    fn modifier(&mut self, modifier: &Modifier, value: Value, group: Option<&str>) -> Value {
        without_blanks(json!({
            "attr": self.attribute_name(modifier.attribute),
            "op": modifier.multiplies.then_some("mul"),
            "value": value,
            "group": group,
        }))
    }
}
