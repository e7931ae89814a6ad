//! Fifth-edition monsters in the JSON of the 5e-bits database, as a pack over `d20`.

mod actions;
mod attack;
mod d20;
mod defences;
mod dice;
mod riders;
mod routine;
mod saves;
mod traits;

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::{Map, Value, json};

use crate::draft::{Draft, Section};
use crate::fields::{Fields, as_number, entry_name, inside};
use crate::names::{self, Taken};
use crate::yaml::number;
use crate::{Error, Imported, Result, source};
use d20::Library;
use dice::Dice;

const SCORES: [&str; 6] =
    ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"];

/// Fields that no rule of `d20` reads. The report names them once, for every monster.
const OUTSIDE_COMBAT: [&str; 12] = [
    "speed",
    "senses",
    "languages",
    "xp",
    "hit_dice",
    "hit_points_roll",
    "proficiency_bonus",
    "forms",
    "desc",
    "image",
    "url",
    "updated_at",
];

const ATTRIBUTION: &str = "Converted from the JSON of the 5e-bits database (github.com/5e-bits/5e-database, MIT, \
    by Adrian Padua and Christopher Ward). Its game material is from the System Reference Document of Wizards of \
    the Coast, under the Open Gaming License 1.0a.";

/// Imports a file that holds a list of monsters, one monster, or either under `results`.
pub fn srd5e(source: &Path) -> Result<Imported> {
    let document: Value = serde_json::from_str(&source::read(source)?)
        .map_err(|cause| Error::in_file(source, format!("it is not JSON: {cause}")))?;
    let entries = inside(document.get("results").unwrap_or(&document));
    if entries.is_empty() {
        return Err(Error::in_file(source, "it holds no monsters"));
    }
    let mut draft = Draft::default();
    let header = [
        ("pack", json!("srd")),
        ("depends", json!(["d20"])),
        ("license", json!("OGL-1.0a")),
        ("attribution", json!(ATTRIBUTION)),
    ];
    draft.header.extend(header.map(|(key, value)| (key.to_owned(), value)));
    for part in OUTSIDE_COMBAT.iter().chain(&["skills", "long ranges", "the sizes of areas"]) {
        draft.report.leave_out("every monster", part, "no rule of d20 reads it");
    }

    let mut library = Library::load();
    let mut taken = Taken::default();
    for (index, entry) in entries.iter().enumerate() {
        let fields =
            Fields::new(format!("{}: {}", source.display(), entry_name(index, entry)), entry)?;
        let key = match fields.text("index")? {
            Some(key) => key.to_owned(),
            None => fields.required_text("name")?.to_lowercase(),
        };
        let name = taken.claim(&names::legal(&key));
        if name != key.replace('-', "_") {
            draft.report.choose(
                &Section::Creature.label(&name),
                &key,
                "renamed, to be a legal name of its own",
            );
        }
        let (attributes, affects, recharges, lacking) = Default::default();
        Monster {
            name,
            fields,
            draft: &mut draft,
            library: &mut library,
            attributes,
            affects,
            recharges,
            lacking,
        }
        .import()?;
    }
    draft.finish(source)
}

/// One monster on its way over.
struct Monster<'a> {
    name: String,
    fields: Fields<'a>,
    draft: &'a mut Draft,
    library: &'a mut Library,
    attributes: Map<String, Value>,
    affects: Vec<String>,
    /// The recharge rolls that its abilities have so far.
    recharges: BTreeSet<u8>,
    /// What `sim` warns of.
    lacking: Vec<String>,
}

impl Monster<'_> {
    fn import(mut self) -> Result<()> {
        let mut body = json!({
            "override": self.library.has(Section::Creature, &self.name).then_some(true),
            "name": self.fields.text("name")?,
            "description": self.description()?,
            "tags": self.tags()?,
            "attributes": null,
            "affects": null,
        });
        self.read_numbers()?;
        self.read_defences()?;
        self.read_actions(&mut body)?;
        self.read_traits(&mut body)?;

        self.fields.skip(&OUTSIDE_COMBAT);
        for key in self.fields.unread_keys() {
            self.draft.report.leave_out(
                &Section::Creature.label(&self.name),
                key,
                "not a field that the importer knows",
            );
        }
        body["attributes"] = self.attributes.into();
        body["affects"] = self.affects.into();
        if !self.lacking.is_empty() {
            body["meta"] = json!({"not_imported": self.lacking});
        }
        self.draft.define(Section::Creature, &self.name, body);
        Ok(())
    }

    /// The line under the name in a stat block.
    fn description(&self) -> Result<Option<String>> {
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

    fn tags(&self) -> Result<Vec<String>> {
        let subtypes =
            self.fields.text("subtype")?.into_iter().flat_map(|subtypes| subtypes.split(','));
        let kinds = self
            .fields
            .text("type")?
            .into_iter()
            .chain(subtypes)
            .map(|kind| kind.trim().to_lowercase());
        let tag = |kind: String| {
            if kind.starts_with("swarm") { "swarm".to_owned() } else { names::legal(&kind) }
        };
        Ok(kinds.filter(|kind| kind != "any race").map(tag).collect())
    }

    fn read_numbers(&mut self) -> Result<()> {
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
        if let Some(class) = self.armour_class()? {
            self.set("ac", class);
        }
        self.set("max_hp", hit_points);
        for score in SCORES {
            if let Some(value) = self.fields.number(score)?.filter(|value| *value != 10.0) {
                self.set(score, value);
            }
        }
        for proficiency in self.fields.children("proficiencies")? {
            let name = index_of(&proficiency, "proficiency")?.unwrap_or_default();
            let score = name
                .strip_prefix("saving")
                .and_then(|rest| saves::score(rest.rsplit(['-', ' ']).next()?));
            if let Some((score, bonus)) = score.zip(proficiency.number("value")?) {
                self.set(&format!("{score}_save"), bonus);
            }
        }
        Ok(())
    }

    fn armour_class(&mut self) -> Result<Option<f64>> {
        if !self.fields.get("armor_class").is_some_and(Value::is_array) {
            return self.fields.number("armor_class");
        }
        let classes = self.fields.children("armor_class")?;
        if classes.len() > 1 {
            self.choose("armour class", "the first of several is used");
        }
        classes.first().map_or(Ok(None), |class| class.number("value"))
    }

    fn set(&mut self, attribute: &str, value: f64) {
        self.attributes.insert(attribute.to_owned(), number(value));
    }

    fn give(&mut self, affect: &str) {
        if !self.affects.iter().any(|given| given == affect) {
            self.affects.push(affect.to_owned());
        }
    }

    /// Defines something for this monster alone, and gives its name.
    fn define_own(
        &mut self,
        section: Section,
        what: &str,
        body: impl FnOnce(&str) -> Value,
    ) -> String {
        let name = self
            .library
            .claim(section, &names::legal(&format!("{} {}", self.name, what.to_lowercase())));
        self.draft.define(section, &name, body(&name));
        name
    }

    fn leave_out(&mut self, part: &str, reason: &str) {
        self.draft.report.leave_out(&Section::Creature.label(&self.name), part, reason);
        self.lacking.push(part.to_owned());
    }

    fn choose(&mut self, part: &str, choice: &str) {
        self.draft.report.choose(&Section::Creature.label(&self.name), part, choice);
    }
}

/// The database refers to things as `{index, name, url}`; people also write the name alone.
fn reference(value: &Value) -> Option<String> {
    let text = value.as_str().or(value["index"].as_str()).or(value["name"].as_str())?;
    Some(text.trim().to_lowercase())
}

fn index_of(holder: &Fields, key: &str) -> Result<Option<String>> {
    let wrong = || holder.error(format!("`{key}` should be a name, or a map with an `index`"));
    holder.get(key).map(|value| reference(value).ok_or_else(wrong)).transpose()
}

/// An entry's `desc`, on one line.
fn prose(entry: &Fields) -> Result<String> {
    Ok(entry
        .text("desc")?
        .unwrap_or_default()
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
        .replace('’', "'"))
}

/// A name without its case, or a remark such as `(Bat Form Only)`.
fn bare_name(name: &str) -> String {
    name.split('(').next().unwrap_or(name).trim().to_lowercase()
}

/// The options of a `{choose, from}`.
fn options<'a>(choice: &Fields<'a>) -> Result<Vec<Fields<'a>>> {
    if choice.get("from").is_some_and(Value::is_array) {
        return choice.children("from");
    }
    choice.child("from")?.map_or(Ok(Vec::new()), |from| from.children("options"))
}
