//! The top of a stat block: kind, armour class, hit points, scores and saves.

use serde_json::Value;

use super::Monster;
use super::dice::Dice;
use super::entry::{bare_name, index_of, prose, reference, tidy};
use crate::fields::{as_number, as_text, inside};
use crate::{Result, names, pattern};

pub const SCORES: [&str; 6] =
    ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"];

/// The three letters of the score with this name.
pub fn score(name: &str) -> Option<&'static str> {
    let name = name.to_lowercase();
    SCORES.iter().map(|score| &score[..3]).find(|short| name.starts_with(short))
}

impl Monster<'_> {
    /// The line under the name in a stat block.
    pub(super) fn description(&self) -> Result<Option<String>> {
        let kind: Vec<_> =
            [self.fields.text("size")?, self.fields.text("type")?].into_iter().flatten().collect();
        let challenge = self.fields.get("challenge_rating").map(|rating| match as_number(rating) {
            Some(share) if share > 0.0 && share < 1.0 => {
                format!("challenge 1/{}", (1.0 / share).round())
            }
            Some(rating) => format!("challenge {rating}"),
            None => format!("challenge {}", rating.as_str().unwrap_or("unknown")),
        });
        let parts =
            [Some(kind.join(" ")), self.fields.text("alignment")?.map(str::to_owned), challenge];
        let parts: Vec<_> = parts.into_iter().flatten().filter(|part| !part.is_empty()).collect();
        Ok((!parts.is_empty()).then(|| parts.join(", ")))
    }

    /// Each run of words in its name, and its type and subtype: an Adult Red Dragon is "the dragon".
    pub(super) fn read_nouns(&self) -> Result<Vec<String>> {
        const MOST_WORDS: usize = 8;
        let name = tidy(self.fields.text("name")?.unwrap_or(&self.name)).to_lowercase();
        let words = name.split([' ', ',', '/', '(', ')', '_']).filter(|word| !word.is_empty());
        let words: Vec<_> = words.take(MOST_WORDS).collect();
        let runs = (1..=words.len()).flat_map(|length| words.windows(length));
        let mut nouns: Vec<_> = runs.map(|run| run.join(" ")).chain(self.tags.clone()).collect();
        for action in self.fields.children("actions")? {
            let text = prose(&action)?.to_lowercase();
            let subject = pattern!("^the ([a-z' -]{1,30}?) (?:makes|can use) ").captures(&text);
            if bare_name(action.required_text("name")?) == "multiattack" {
                nouns.extend(subject.map(|found| found[1].to_owned()));
            }
        }
        nouns.retain(|noun| !matches!(noun.as_str(), "target" | "creature" | "humanoid"));
        nouns.sort_by_key(|noun| std::cmp::Reverse(noun.len()));
        Ok(nouns)
    }

    pub(super) fn read_tags(&self) -> Result<Vec<String>> {
        let subtypes =
            self.fields.text("subtype")?.into_iter().flat_map(|subtypes| subtypes.split(','));
        let kinds = self
            .fields
            .text("type")?
            .into_iter()
            .chain(subtypes)
            .chain(self.fields.text("size")?.filter(|size| !size.eq_ignore_ascii_case("medium")))
            .map(|kind| kind.trim().to_lowercase());
        let tag = |kind: String| {
            if kind.starts_with("swarm") { "swarm".to_owned() } else { names::legal(&kind) }
        };
        Ok(kinds.filter(|kind| kind != "any race").map(tag).collect())
    }

    pub(super) fn read_numbers(&mut self) -> Result<()> {
        let rolled = self
            .fields
            .text("hit_points_roll")?
            .and_then(Dice::parse)
            .map(|dice| dice.mean.floor());
        let Some(hit_points) = self.fields.number("hit_points")?.or(rolled) else {
            return Err(self.fields.error(
                "`hit_points` is missing; it should be a whole monster, not a link to one",
            ));
        };
        match self.armour_class()? {
            Some(class) => self.set("ac", class),
            None => self.choose("armour class", "it has none, so it gets that of the unarmoured"),
        }
        let sizes = pattern!(r"(?i)^(tiny|small|medium|large|huge|gargantuan)\.?$");
        if let Some(size) = self.fields.text("size")?.filter(|size| !sizes.is_match(size)) {
            self.leave_out(&format!("size {size}"), "it is no size of d20, so it counts as medium");
        }
        self.set("max_hp", hit_points);
        for score in SCORES {
            if let Some(value) = self.fields.number(score)?.filter(|value| *value != 10.0) {
                self.set(score, value);
            }
        }
        for proficiency in self.fields.children("proficiencies")? {
            let name = index_of(&proficiency, "proficiency")?.unwrap_or_default();
            let save =
                name.strip_prefix("saving").and_then(|rest| score(rest.rsplit(['-', ' ']).next()?));
            let skill = ["athletics", "acrobatics"].into_iter().find(|skill| name.ends_with(skill));
            let attribute = save.map(|score| format!("{score}_save")).or(skill.map(str::to_owned));
            if let Some((attribute, bonus)) = attribute.zip(proficiency.number("value")?) {
                self.set(&attribute, bonus);
            }
        }
        let speed =
            self.fields.get("speed").map(|speed| as_text(speed.get("walk").unwrap_or(speed)));
        let feet =
            speed.and_then(|speed| pattern!("^[0-9]{1,4}").find(&speed)?.as_str().parse().ok());
        if let Some(feet) = feet.filter(|feet: &f64| *feet != 30.0) {
            self.set("speed", feet / 5.0);
        }
        Ok(())
    }

    fn armour_class(&mut self) -> Result<Option<f64>> {
        if !self.fields.get("armor_class").is_some_and(Value::is_array) {
            return self.fields.number("armor_class");
        }
        let mut best = None;
        for (place, class) in self.fields.children("armor_class")?.iter().enumerate() {
            // A later entry may be for a spell, or for lying prone.
            if place > 0 && class.text("type")? != Some("armor") {
                continue;
            }
            if place > 0 {
                self.choose("armour class", "the highest that its gear gives is used");
            }
            best = [best, class.number("value")?].into_iter().flatten().reduce(f64::max);
            let worn = class.get("armor").into_iter().flat_map(inside).filter_map(reference);
            for armour in worn.chain(class.text("desc")?.map(str::to_owned)) {
                self.wear(&armour);
            }
        }
        Ok(best)
    }

    /// For what corrodes armour.
    fn wear(&mut self, armour: &str) {
        let is_metal = pattern!("chain|plate|scale|splint|ring").is_match(armour);
        let is_armour = is_metal || pattern!("armor|leather|hide|padded|barding").is_match(armour);
        for (tag, holds) in [("armoured", is_armour), ("metal_armoured", is_metal)] {
            if holds && !self.tags.iter().any(|known| known == tag) {
                self.tags.push(tag.to_owned());
            }
        }
    }
}
