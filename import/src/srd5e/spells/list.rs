//! A stat block's Spellcasting entry: its numbers and its spells, by the text where the data differs.

use std::collections::BTreeMap;
use std::fmt;

use regex::Regex;
use serde_json::Value;

use super::book::plain_name;
use crate::fields::{Fields, as_number, inside};
use crate::srd5e::Monster;
use crate::srd5e::entry::{reference, tidy};
use crate::srd5e::stat_block::score;
use crate::srd5e::usage::Usage;
use crate::{Result, pattern};

/// What casting a spell spends.
#[derive(Clone, Copy, PartialEq)]
pub enum Supply {
    Slots,
    AtWill,
    Daily(u32),
}

impl fmt::Display for Supply {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Slots => write!(out, "with slots"),
            Self::AtWill => write!(out, "at will"),
            Self::Daily(times) => write!(out, "{times} a day"),
        }
    }
}

pub struct Known {
    pub name: String,
    pub supply: Supply,
    /// The level that it is cast at with no slot, if that is given.
    pub level: Option<u32>,
    /// Such as `self only`, in lower case.
    pub remark: String,
}

pub struct Casting {
    /// Such as `int`.
    pub score: Option<&'static str>,
    pub level: Option<f64>,
    pub dc: Option<f64>,
    pub attack: Option<f64>,
    pub slots: BTreeMap<u32, u32>,
    pub spells: Vec<Known>,
}

impl Monster<'_> {
    pub(super) fn read_casting(&mut self, entry: &Fields, data: &Value) -> Result<Casting> {
        let part = entry.required_text("name")?;
        // Lines are kept, since one ends a list.
        let lines = entry.text("desc")?.unwrap_or_default().lines().map(tidy);
        let text = lines.collect::<Vec<_>>().join("\n").to_lowercase().replace(['−', '–'], "-");
        let said = |pattern: &Regex| Some(pattern.captures(&text)?[1].to_owned());
        let mut number = |what: &str, key: &str, pattern: &Regex| {
            let (given, said) = (as_number(&data[key]), said(pattern).and_then(|n| n.parse().ok()));
            self.settle(part, what, given, said)
        };
        let level = number(
            "the caster's level",
            "level",
            pattern!("([0-9]{1,2})(?:st|nd|rd|th)[ -]level spellcaster"),
        );
        let dc = number("the spell save DC", "dc", pattern!("save dc ([0-9]{1,3})"));
        let mut attack = number(
            "the spell attack bonus",
            "modifier",
            pattern!("([+-][0-9]{1,3}) to hit with spell"),
        );
        // The data then holds the ability's modifier, or 0.
        if text.contains("save dc ") && !text.contains("to hit with spell") {
            let implied = dc.map(|dc| dc - 8.0);
            attack = self.settle(part, "the spell attack bonus, by its DC", attack, implied);
        }
        let named = said(pattern!("casting ability is ([a-z]+)"))
            .or_else(|| said(pattern!("using ([a-z]+) as the spellcasting")));
        let given = reference(&data["ability"]).and_then(|name| score(&name));
        let score = self.settle(part, "the ability", given, named.and_then(|name| score(&name)));

        let (mut written, slots_written) = lists(&text);
        let mut slots = BTreeMap::new();
        for level in 1..=9 {
            let given = as_number(&data["slots"][level.to_string()]).map(|count| count as u32);
            let what = format!("slots of level {level}");
            let count = self.settle(part, &what, given, slots_written.get(&level).copied());
            slots.extend(count.filter(|&count| count > 0).map(|count| (level, count)));
        }

        let usual = match Usage::read(part, entry)? {
            Usage::Limited(times) => Supply::Daily(times),
            _ if slots.is_empty() => Supply::AtWill,
            Usage::AtWill | Usage::Recharge(_) => Supply::Slots,
        };
        let has_lists = !written.is_empty();
        let mut spells = Vec::new();
        for given in inside(&data["spells"]).iter().filter_map(|spell| from_data(spell, usual)) {
            match written.iter().position(|known| known.name == given.name) {
                Some(index) => {
                    let mut known = written.remove(index);
                    let (data, text) = (given.supply.to_string(), known.supply.to_string());
                    self.prefer_text(part, &known.name, &data, &text);
                    known.remark = format!("{} {}", known.remark, given.remark);
                    spells.push(known);
                }
                None if has_lists && !text.contains(&given.name) => {
                    self.prefer_text(part, &given.name, "that it is known", "nothing of it");
                }
                None => spells.push(given),
            }
        }
        for known in written {
            self.prefer_text(part, &known.name, "nothing of it", "that it is known");
            spells.push(known);
        }
        Ok(Casting { score, level, dc, attack, slots, spells })
    }

    /// What the text says, or else the data.
    fn settle<T: ToString>(
        &mut self,
        part: &str,
        what: &str,
        data: Option<T>,
        text: Option<T>,
    ) -> Option<T> {
        if let (Some(data), Some(text)) = (&data, &text) {
            self.prefer_text(part, what, &data.to_string(), &text.to_string());
        }
        text.or(data)
    }
}

fn from_data(spell: &Value, usual: Supply) -> Option<Known> {
    let name = spell["name"].as_str().map(str::to_owned);
    let name = plain_name(&name.or_else(|| Some(reference(spell)?.replace('-', " ")))?);
    let level = as_number(&spell["level"]).map(|level| level as u32);
    let supply = match as_number(&spell["usage"]["times"]) {
        Some(times) => Supply::Daily(times as u32),
        None if spell["usage"]["type"] == "at will" => Supply::AtWill,
        None if level == Some(0) && usual == Supply::Slots => Supply::AtWill,
        None => usual,
    };
    let remark = spell["notes"].as_str().unwrap_or_default().to_lowercase();
    Some(Known { name, supply, level, remark })
}

/// The spells under headings such as `3/day each:` and `2nd level (3 slots):`, and the slots.
fn lists(text: &str) -> (Vec<Known>, BTreeMap<u32, u32>) {
    let heading = pattern!(
        r"(?:cantrips \(at will\)|at will|(?<times>[0-9]{1,3})/day(?: each)?|(?<level>[1-9])(?:st|nd|rd|th)[ -]level \((?<slots>[0-9]{1,3}) slots?\)):"
    );
    let (mut spells, mut slots) = (Vec::new(), BTreeMap::new());
    for (found, after) in heading.captures_iter(text).zip(heading.split(text).skip(1)) {
        let number = |name: &str| found.name(name)?.as_str().parse::<u32>().ok();
        slots.extend(number("level").zip(number("slots")));
        let supply = match (number("times"), number("level")) {
            (Some(times), _) => Supply::Daily(times),
            (None, Some(_)) => Supply::Slots,
            (None, None) => Supply::AtWill,
        };
        let line = after.trim_start().lines().next().unwrap_or_default();
        // A footnote may follow on the same line.
        let line = line.split(" * ").next().unwrap_or(line);
        let item = pattern!(r"(?<name>[a-z][a-z'/ -]*)(?<star>\*)? ?(?:\((?<remark>[^)]*)\))?");
        for item in item.captures_iter(line) {
            let mut remark = item.name("remark").map_or("", |it| it.as_str()).to_owned();
            if item.name("star").is_some() && text.contains("before combat") {
                remark += " before combat";
            }
            let level =
                pattern!("level ([1-9]) version|([1-9])(?:st|nd|rd|th)[ -]level").find(&remark);
            let level =
                level.and_then(|it| it.as_str().chars().find_map(|digit| digit.to_digit(10)));
            let name = plain_name(item["name"].trim_end_matches([' ', '-']));
            spells.push(Known { name, supply, level, remark });
        }
    }
    (spells, slots)
}
