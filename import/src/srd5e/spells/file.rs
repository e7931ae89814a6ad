//! The file that `--spells` names. It gives the plain spells that `d20` has no template for.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value, json};

use super::book::{Page, plain_name};
use crate::fields::{Fields, as_number, entry_name, inside};
use crate::srd5e::dice::Dice;
use crate::srd5e::entry::{reference, tidy};
use crate::srd5e::stat_block::score;
use crate::{Error, Result, pattern, source};

pub type SpellFile = BTreeMap<String, Written>;

/// A spell as the file has it. Texts are in lower case.
#[derive(Clone)]
pub struct Written {
    pub title: String,
    pub level: u32,
    text: String,
    higher: String,
    range: String,
    duration: String,
    casting_time: String,
    /// What the data says that it deals at its own level.
    pub dice_in_data: Option<Dice>,
}

pub fn read(path: &Path) -> Result<SpellFile> {
    let document: Value = serde_json::from_str(&source::read(path)?)
        .map_err(|cause| Error::in_file(path, format!("it is not JSON: {cause}")))?;
    let entries = inside(document.get("results").unwrap_or(&document));
    let mut spells = SpellFile::new();
    for (index, entry) in entries.iter().enumerate() {
        let fields =
            Fields::new(format!("{}: {}", path.display(), entry_name(index, entry)), entry)?;
        if entry.get("hit_points").is_some() {
            return Err(Error::in_file(path, "it holds monsters, not spells"));
        }
        let level = as_number(&entry["level"]).filter(|level| (0.0..=9.0).contains(level));
        let level = level
            .ok_or_else(|| fields.error("it is no spell: it needs a `level` from 0 to 9"))?
            as u32;
        let words = |key: &str| {
            let paragraphs: Vec<_> = inside(&entry[key]).iter().filter_map(reference).collect();
            paragraphs.join(" ")
        };
        let damage = &entry["damage"];
        let by_level = [
            &damage["damage_at_slot_level"][level.to_string()],
            &damage["damage_at_character_level"]["1"],
        ];
        let title = tidy(fields.required_text("name")?);
        let written = Written {
            level,
            text: words("desc"),
            higher: words("higher_level"),
            range: words("range"),
            duration: words("duration"),
            casting_time: words("casting_time"),
            dice_in_data: by_level.into_iter().filter_map(Value::as_str).find_map(Dice::parse),
            title,
        };
        spells.insert(plain_name(&written.title), written);
    }
    if spells.is_empty() {
        return Err(Error::in_file(path, "it holds no spells"));
    }
    Ok(spells)
}

/// A spell that is one roll of damage or healing.
pub struct Plain {
    pub page: Page,
    /// Whether its text has rules besides.
    pub does_more: bool,
    title: String,
    range: u32,
    dice: Dice,
    /// The dice that each level of a higher slot adds, as a count and a size.
    growth: Option<(u32, u32)>,
    manner: Manner,
}

enum Manner {
    Attack { ranged: bool },
    Save { stat: &'static str, halves: bool },
    Healing { adds_modifier: bool },
}

impl Written {
    pub fn is_slow(&self) -> bool {
        pattern!("minute|hour").is_match(&self.casting_time)
    }

    /// The first damage that its text names, with its type.
    pub fn damage(&self) -> Option<(Dice, String)> {
        let found = pattern!(r"([0-9]{1,3}d[0-9]{1,3}(?: ?\+ ?[0-9]{1,4})?) ([a-z]+) damage")
            .captures(&self.text)?;
        Some((Dice::parse(&found[1])?, found[2].to_owned()))
    }

    pub fn plain(&self) -> Option<Plain> {
        let text = self.text.as_str();
        let is_instant = matches!(self.duration.as_str(), "" | "instantaneous" | "1 round");
        if !is_instant || !matches!(self.casting_time.as_str(), "" | "1 action" | "action") {
            return None;
        }
        let squares = |pattern: &regex::Regex, text: &str| {
            Some(pattern.captures(text)?[1].parse::<u32>().ok()?.div_ceil(5))
        };
        let mut page = Page { level: self.level, ..Page::default() };
        let healing = pattern!(
            r"regains? (?:a number of )?hit points equal to ([0-9]{1,3}d[0-9]{1,3})( \+ your)?"
        );
        let (dice, manner, share) = if let Some((dice, kind)) = self.damage() {
            page.deals = Some(kind);
            page.sphere = squares(pattern!("([0-9]{1,4})[ -]foot[ -]radius"), text);
            page.cone =
                squares(pattern!("([0-9]{1,4})(?:-foot (?:cone|line|cube)| feet long)"), text);
            if let Some(attack) = pattern!("(melee|ranged) spell attack").captures(text) {
                (page.sphere, page.cone) = (None, None);
                (dice, Manner::Attack { ranged: &attack[1] == "ranged" }, 0.65)
            } else {
                let stat = score(&pattern!("([a-z]+) saving throw").captures(text)?[1])?;
                let halves = text.contains("half");
                (dice, Manner::Save { stat, halves }, if halves { 0.75 } else { 0.5 })
            }
        } else {
            let found = healing.captures(text)?;
            page.on = Some("weakest_ally".into());
            page.when = vec!["$target.hp < $target.hp.max / 3".into()];
            (
                Dice::parse(&found[1])?,
                Manner::Healing { adds_modifier: found.get(2).is_some() },
                1.0,
            )
        };
        let growth =
            pattern!("increases by ([0-9]{1,2})d([0-9]{1,3}) for each (?:spell )?slot level")
                .captures(&self.higher)
                .and_then(|found| Some((found[1].parse().ok()?, found[2].parse().ok()?)));
        page.worth = share * dice.mean;
        page.more = growth.map_or(0.0, |(count, size)| share * f64::from(count * (size + 1)) / 2.0);
        let riders = pattern!(
            "advantage|can't|until|speed|push|prone|blinded|charmed|deafened|frightened|paralyzed|poisoned|restrained|stunned|\
             rays|beams|bolts|cubes|creatures within|up to [a-z]+ creatures|points you|scores|regains? hit points equal to half"
        );
        let rolls = pattern!("[0-9]d[0-9]+ [a-z]+ damage").find_iter(text).count();
        let range = squares(pattern!("([0-9]{1,5}) feet"), &self.range).or(page.cone);
        let reach = if self.range.contains("touch") { 1 } else { 1000 };
        Some(Plain {
            does_more: riders.is_match(text) || rolls > 1,
            title: self.title.clone(),
            range: range.unwrap_or(reach),
            page,
            dice,
            growth,
            manner,
        })
    }
}

impl Plain {
    /// Its ability, as cast from a slot of this level.
    pub fn body(&self, slot: u32) -> Value {
        let Self { page, range, .. } = self;
        let dice = match (page.level, self.growth, self.dice.text.strip_prefix("1d")) {
            (0, _, Some(size)) => format!("(d20_cantrip_dice())d{size}"),
            (level, Some((count, size)), _) if slot > level => {
                format!("{} + {}d{size}", self.dice.text, count * (slot - level))
            }
            _ => self.dice.text.clone(),
        };
        let call =
            |ability: &str, with: Value| json!({"op": "call", "ability": ability, "with": with});
        let (kind, mut tags) = (&page.deals, Vec::new());
        let on_resolve = match self.manner {
            Manner::Healing { adds_modifier } => {
                let amount = if adds_modifier { format!("{dice} + spell_mod") } else { dice };
                json!({"op": "if", "when": "$target.d20_is_living()", "then": {"op": "heal", "amount": amount}})
            }
            Manner::Attack { ranged } => {
                let (name, tags) =
                    (self.title.to_lowercase(), Vec::from_iter(ranged.then_some("ranged")));
                call(
                    "d20_spell_attack",
                    json!({"name": name, "dice": dice, "type": kind, "reach": range, "tags": tags}),
                )
            }
            Manner::Save { stat, halves } => {
                let mut ops = if halves {
                    call("d20_half_on_save", json!({"type": kind, "stat": stat}))
                } else {
                    let harm = json!({"op": "deal_damage", "amount": "$value", "type": kind});
                    call("d20_unless_saved", json!({"stat": stat, "against": [kind], "ops": harm}))
                };
                let sphere = page.sphere.map(|size| ("d20_in_sphere", size));
                if let Some((shape, size)) = sphere.or(page.cone.map(|size| ("d20_in_cone", size)))
                {
                    ops = call(shape, json!({"size": size, "ops": ops}));
                    tags.push("area");
                }
                json!([{"op": "read", "value": dice}, ops])
            }
        };
        let (extends, with) = match page.level {
            0 => ("d20_cantrip", json!({"range": range})),
            level => ("d20_spell", json!({"level": level, "slot": slot})),
        };
        json!({
            "name": self.title,
            "extends": extends,
            "with": with,
            "add": (!tags.is_empty()).then(|| json!({"tags": tags})),
            "target": if page.deals.is_some() { "enemy" } else { "ally" },
            "range": range,
            "on_resolve": on_resolve,
        })
    }
}
