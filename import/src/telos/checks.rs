//! Checks, and the combat profiles that are made of them.

use fracas_compiler::internal::BandLabel;
use serde_json::{Value, json};

use super::Importer;
use super::formula::Bare;
use crate::Result;
use crate::fields::Fields;
use crate::section::Section;
use crate::shape::{number, one_or_list, without_blanks};

const BAND_TESTS: [&str; 5] = ["min", "max", "margin_min", "margin_max", "when"];

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    ToHit,
    Avoidance,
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
            Self::Other => None,
        }
    }
}

impl Importer<'_> {
    pub(super) fn profile(&mut self, profile: &Fields) -> Result<Value> {
        let to_hit =
            profile.child("to_hit")?.map(|check| self.check(&check, Purpose::ToHit)).transpose()?;
        let ladder = profile.children("avoidance")?;
        let avoidance: Vec<_> = ladder
            .iter()
            .map(|check| self.check(check, Purpose::Avoidance))
            .collect::<Result<_>>()?;
        Ok(json!({
            "to_hit": to_hit,
            "avoidance": avoidance,
            "damage_bonus": self.formula(profile, "damage_bonus")?,
            "unarmed_dice": self.unarmed_dice(),
        }))
    }

    pub(super) fn unarmed_dice(&self) -> Option<&'static str> {
        let defined = |name| self.world.entry(Section::Attribute, name).is_some();
        (defined("unarmed_dice_num") && defined("unarmed_dice_size"))
            .then_some("(unarmed_dice_num)d(unarmed_dice_size)")
    }

    pub(super) fn check(&mut self, check: &Fields, purpose: Purpose) -> Result<Value> {
        let subject = check.text("subject")?.filter(|subject| *subject != "actor");
        let bare = if subject.is_some() { Bare::Target } else { Bare::Actor };
        let mut body =
            self.roll(check, bare, json!({"label": check.text("label")?, "subject": subject}))?;
        body["vs"] = match check.get("vs").and_then(|vs| vs.get("contested")) {
            Some(_) => {
                let contest =
                    check.child("vs")?.map(|vs| vs.child("contested")).transpose()?.flatten();
                let roll = contest
                    .map(|contest| self.roll(&contest, Bare::Target, json!({})))
                    .transpose()?;
                json!({"contested": roll.map(without_blanks)})
            }
            None => self.formula_for(bare, check, "vs")?.into(),
        };
        let mut bands = Vec::new();
        for band in check.children("bands")? {
            bands.push(self.band(&band, bare, purpose)?);
        }
        if bands.last().map_or(purpose != Purpose::Other, |last| {
            BAND_TESTS.iter().chain(&["face_eq"]).any(|test| last.get(test).is_some())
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
        body["visibility"] = check.text("visibility")?.into();
        Ok(without_blanks(body))
    }

    fn roll(&mut self, check: &Fields, bare: Bare, mut body: Value) -> Result<Value> {
        body["dice"] = check.get("dice").cloned().unwrap_or(0.into());
        for key in ["bonus", "boon", "bane"] {
            body[key] = self.formula_for(bare, check, key)?.into();
        }
        for key in ["boon_dice", "bane_dice"] {
            body[key] = check.text(key)?.into();
        }
        Ok(body)
    }

    fn band(&mut self, band: &Fields, bare: Bare, purpose: Purpose) -> Result<Value> {
        let mut body = json!({});
        for key in ["face_eq", "face_count"] {
            body[key] = band.number(key)?.map(number).into();
        }
        for key in BAND_TESTS {
            body[key] = self.formula_for(bare, band, key)?.into();
        }
        let label = band.text("label")?.unwrap_or("unlabelled");
        body["label"] = label.into();
        let meaning = BandLabel::of(label);
        let differs = |&succeeds: &bool| succeeds == (meaning == BandLabel::Failure);
        body["success"] = purpose.succeeds(label).filter(differs).into();
        if meaning == BandLabel::Critical && !matches!(label, "crit" | "critical") {
            self.leave_out(
                &format!("that the band {label} is no critical"),
                "here its label makes it one",
            );
        }
        body["ops"] = one_or_list(self.ops(band, "ops")?);
        Ok(without_blanks(body))
    }
}
