//! Checks and their bands.

use fracas_compiler::internal::BandLabel;
use serde_json::{Value, json};

use super::formula::as_value;
use super::scene::{Scene, Target};
use super::{Importer, dice};
use crate::Result;
use crate::fields::Fields;
use crate::section::Section;
use crate::shape::{number, without_blanks};

const BAND_EDGES: [&str; 4] = ["min", "max", "margin_min", "margin_max"];

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    ToHit,
    Avoidance,
    Dispel,
    Other,
}

impl Purpose {
    /// Whether telosMUD takes a band with this label for a success, where it asks.
    fn succeeds(self, label: &str) -> Option<bool> {
        match self {
            Self::ToHit => Some(!matches!(label, "miss" | "fumble")),
            Self::Avoidance => {
                Some(matches!(label, "success" | "dodge" | "parry" | "block" | "avoid" | "evade"))
            }
            Self::Dispel => Some(!matches!(label, "resist" | "fail" | "miss")),
            Self::Other => None,
        }
    }
}

impl Importer<'_> {
    pub(super) fn check(
        &mut self,
        scene: &Scene,
        check: &Fields,
        purpose: Purpose,
    ) -> Result<Value> {
        let target_rolls = match check.text("subject")? {
            None | Some("actor") => false,
            Some("target") => true,
            Some(_) => return Err(check.error("`subject` should be actor or target")),
        };
        let in_save = target_rolls && scene.target != Target::Nobody;
        let rolling = Scene { in_save, reads_target: target_rolls, ..scene.clone() };
        let head = json!({"label": check.text("label")?, "subject": in_save.then_some("target")});
        let mut body = self.roll(&rolling, check, head)?;
        body["vs"] = self.versus(&rolling, check)?;
        let mut bands = Vec::new();
        for band in check.children("bands")? {
            bands.push(self.band([scene, &rolling], &band, purpose)?);
        }
        if bands.last().map_or(purpose != Purpose::Other, |last| {
            BAND_EDGES.iter().chain(&["face_eq", "when"]).any(|test| last.get(test).is_some())
        }) {
            // There, a roll may match no band at all; it then runs nothing, and is no miss.
            bands.push(json!({"label": if purpose == Purpose::ToHit { "hit" } else { "fail" }}));
        }
        let succeeds = |band: &Value| {
            purpose.succeeds(band["label"].as_str().unwrap_or_default()) == Some(true)
        };
        let cannot_fail = match purpose {
            Purpose::ToHit => !body["vs"].is_null() && bands.iter().all(succeeds),
            _ => bands.last().is_some_and(succeeds),
        };
        if let Some(last) = bands.last_mut().filter(|_| cannot_fail) {
            last["success"] = true.into();
        }
        body["bands"] = bands.into();
        let visibility = check.text("visibility")?.map(str::to_lowercase);
        body["visibility"] =
            visibility.filter(|word| matches!(word.as_str(), "hide" | "summary" | "show")).into();
        Ok(without_blanks(body))
    }

    fn roll(&mut self, scene: &Scene, check: &Fields, mut body: Value) -> Result<Value> {
        body["dice"] = as_value(dice::of_check(check, "dice")?);
        for key in ["bonus", "boon", "bane"] {
            body[key] = self.formula_value(scene, check, key)?;
        }
        for (key, side) in [("boon_dice", "boon"), ("bane_dice", "bane")] {
            if check.get(key).is_some() {
                check.get(side).ok_or_else(|| check.error(format!("`{key}` needs `{side}`")))?;
                body[key] = as_value(dice::of_check(check, key)?);
            }
        }
        Ok(body)
    }

    fn versus(&mut self, scene: &Scene, check: &Fields) -> Result<Value> {
        if check.get("vs").is_none_or(|vs| vs.get("contested").is_none()) {
            return self.formula_value(scene, check, "vs");
        } else if scene.reads_target {
            return Err(check.error("a contest cannot have `subject: target`"));
        }
        let contest = check.child("vs")?.map(|vs| vs.child("contested")).transpose()?.flatten();
        let contest = contest.ok_or_else(|| check.error("`contested` is empty"))?;
        // telosMUD asks for these, and never looks at them.
        contest.skip(&["bands", "label"]);
        let scene = Scene { in_save: true, ..scene.reading_target() };
        Ok(json!({"contested": without_blanks(self.roll(&scene, &contest, json!({}))?)}))
    }

    fn band(
        &mut self,
        [outer, rolling]: [&Scene; 2],
        band: &Fields,
        purpose: Purpose,
    ) -> Result<Value> {
        let mut body = json!({});
        if let Some(face) = self.scalar(band, "face_eq") {
            body["face_eq"] = number(face);
            body["face_count"] = self.count(band, "face_count").map(number).into();
        }
        for key in BAND_EDGES {
            body[key] = self.formula_value(rolling, band, key)?;
        }
        body["when"] = self.formula(Some(rolling), band, "when")?.map(|it| it + " > 0").into();
        let label = band.text("label")?.unwrap_or("unlabelled");
        let is_critical = matches!(label, "crit" | "critical");
        let meaning = BandLabel::of(label);
        body["label"] = match meaning {
            // Such as `Crit`, which is an ordinary band there.
            BandLabel::Critical if !is_critical => format!("plain {label}"),
            _ => label.to_owned(),
        }
        .into();
        let differs = |&succeeds: &bool| succeeds == (meaning == BandLabel::Failure);
        body["success"] = purpose.succeeds(label).filter(differs).into();
        if purpose != Purpose::Dispel {
            let scene =
                if is_critical { self.critical(outer, rolling, purpose) } else { outer.clone() };
            body["ops"] = self.branch(&scene, band, "ops")?;
        }
        Ok(without_blanks(body))
    }

    /// Only the roller's `crit_dice` reaches a band's ops there, and only in a `check` op.
    fn critical(&mut self, outer: &Scene, rolling: &Scene, purpose: Purpose) -> Scene {
        let mut scene = Scene { under_critical: self.has_criticals(), ..outer.clone() };
        if purpose == Purpose::Other && self.defines(Section::Attribute, "crit_dice") {
            let roller = if rolling.in_save { "$target.".to_owned() } else { outer.of_actor() };
            scene.crit_dice = Some(format!("max(floor({roller}crit_dice), 1)"));
        }
        scene
    }

    pub(super) fn has_criticals(&self) -> bool {
        ["crit_dice", "crit_mult"].iter().any(|name| self.defines(Section::Attribute, name))
    }
}
