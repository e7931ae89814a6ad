//! Abilities.

use serde_json::{Value, json};

use super::Importer;
use super::catalogue::tags_of;
use super::lua::{self, Place};
use super::scene::{Scene, Target};
use super::values::{if_positive, positive};
use super::words::{narration, tag};
use crate::Result;
use crate::fields::Fields;
use crate::section::Section;
use crate::shape::{number, one_or_list};

impl Importer<'_> {
    pub(super) fn ability(&mut self, ability: &Fields) -> Result<Option<Value>> {
        let mut body = json!({"name": ability.text("name")?});
        let (scene, area) = aim(ability, &mut body)?;
        let mut effects = self.ops(&scene, ability, "on_resolve", area.as_deref())?;
        if let Some(source) = ability.text("on_resolve_lua")? {
            let place = Place::Ability { has_target: scene.target != Target::Nobody };
            effects.extend(self.script("on_resolve_lua", source, place).map(lua::op));
        }
        if effects.is_empty() && !self.current.lacking.is_empty() {
            self.leave_out("all of it", "it does nothing that fracas can do");
            return Ok(None);
        }
        let tags = tags_of(ability)?;
        body["tags"] = tags.iter().map(|word| tag(word)).collect();
        body["requires"] = self.requirement(ability, &tags, &scene)?.into();
        let mut costs = Vec::new();
        for cost in ability.children("costs")? {
            let pool = cost.required_text("resource")?;
            let Some(amount) = positive(&cost, "amount")? else { continue };
            match self.existing(Section::Pool, pool) {
                Some(pool) => costs.push(json!({"resource": pool, "amount": number(amount)})),
                None => body["requires"] = false.into(),
            }
            if self.is_vital(pool) {
                self.leave_out(&format!("paying the last of {pool}"), "no cost here may empty it");
            }
        }
        body["costs"] = costs.into();
        body["cast_time"] = if_positive(ability, "cast_time")?;
        body["movement"] = (!body["cast_time"].is_null()).then_some("allowed").into();
        body["cooldown"] = if_positive(ability, "cooldown")?;
        if positive(ability, "lag")?.is_some() {
            self.list("lag", "telosMUD does not enforce it");
        }

        let mut ops = Vec::new();
        if let Some(messages) = ability.child("messages")? {
            for to in ["actor", "room"] {
                ops.extend(messages.text(to)?.map(|text| narration(&scene, text, Some(to))));
            }
        }
        ops.append(&mut effects);
        body["on_resolve"] = one_or_list(ops);
        Ok(Some(body))
    }

    fn requirement(
        &mut self,
        ability: &Fields,
        tags: &[&str],
        scene: &Scene,
    ) -> Result<Option<String>> {
        let mut tests = Vec::new();
        let requires = ability.child("requires")?;
        if let Some(least) = requires.map(|requires| requires.child("attr")).transpose()?.flatten()
        {
            for key in least.keys() {
                let value = least.number(key)?.unwrap_or(0.0);
                tests.push(format!("{} >= {value}", self.attribute_name(key)));
            }
        }
        let barring = &self.catalogue.barring;
        for affect in tags.iter().filter_map(|tag| barring.get(tag)).flatten() {
            let test = format!("not has_affect({}, $target)", self.name(Section::Affect, affect));
            tests
                .extend((scene.target != Target::Nobody && !tests.contains(&test)).then_some(test));
        }
        Ok((!tests.is_empty()).then(|| tests.join(" and ")))
    }
}

/// Gives where its ops stand, and its area. telosMUD has no teams, and no ability there starts a fight.
fn aim(ability: &Fields, body: &mut Value) -> Result<(Scene, Option<String>)> {
    let mut scene = Scene { target: Target::Nobody, ..Scene::default() };
    let Some(targeting) = ability.child("targeting")? else { return Ok((scene, None)) };
    scene.harmful = targeting.text("disposition")? == Some("harmful");
    match targeting.text("mode")? {
        Some("self") => scene.target = Target::Someone,
        Some("enemy" | "ally") => {
            scene.target = Target::Someone;
            body["target"] = "any".into();
        }
        _ => {}
    }
    if scene.harmful {
        body["harmful"] = true.into();
        body["starts_fight"] = false.into();
    }
    // Whatever these say, it reaches the room and no further.
    targeting.skip(&["scope", "range"]);
    let area = targeting.text("area")?.map(str::to_lowercase);
    Ok((scene, area.filter(|area| matches!(area.as_str(), "room" | "room_and_adjacent"))))
}
