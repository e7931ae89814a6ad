//! Lists whatever the importer did not read, with the reason.

use serde_json::Value;

use super::Importer;
use crate::Result;
use crate::fields::{Fields, inside};

/// Keys for what a MUD shows and parses, which no fight depends on.
const OUTSIDE_COMBAT: [&str; 27] = [
    "keywords",
    "physical",
    "material",
    "container",
    "bind",
    "tier",
    "tags",
    "class",
    "color",
    "stat",
    "gauge",
    "words",
    "invocation",
    "skill",
    "salvage_table",
    "no_salvage",
    "commands",
    "channels",
    "toggle_defs",
    "regions",
    "recipes",
    "chargens",
    "trust_tiers",
    "display_defs",
    "help_defs",
    "spawn_schedules",
    "world_script",
];

const OF_THE_MAP: [&str; 5] = ["name", "rooms", "start_room", "reset_secs", "instanceable"];

/// Rules of telosMUD itself that no pack can ask for.
const ENGINE_RULES: [(&str, &str); 4] = [
    (
        "that a mob keeps its target",
        "here it turns to the foe with the most threat before each turn",
    ),
    ("that an untouched pool follows its maximum up", "here a pool keeps its value"),
    ("that a base may go past its attribute's limits", "here an op holds it within them"),
    (
        "the order of handlers and reactions",
        "here a creature's come first, then pools', then affects'",
    ),
];

impl Importer<'_> {
    pub(super) fn list_unread(&mut self, entry: &Fields) {
        let mut paths = entry.unread_paths();
        paths.sort_by_key(|path| why_not(path));
        for path in &paths {
            self.list_path(path, path);
        }
    }

    fn list_path(&mut self, path: &str, part: &str) {
        match why_not(path) {
            Why::Harmless(reason) => _ = self.list(part, reason),
            Why::Lost(reason) => self.leave_out(part, reason),
        }
    }

    /// What lies outside every definition, in zones and at the top of files.
    pub(super) fn list_the_rest(&mut self) -> Result<()> {
        for document in &self.world.documents {
            for key in document.unread_keys() {
                self.list_path(key, &with_refs(key, document.get(key)));
            }
        }
        for (part, reason) in ENGINE_RULES {
            self.list(part, reason);
        }
        for (reference, zone) in &self.world.zones {
            self.begin(format!("zone {reference}"));
            for key in zone.unread_keys() {
                let part = with_refs(key, zone.get(key));
                if OF_THE_MAP.contains(&key) {
                    self.list(&part, "the engine owns the map");
                } else {
                    self.list_path(key, &part);
                }
            }
            if !zone.children("resets")?.is_empty() {
                self.list("resets", "the engine spawns things; only what a mob carries is kept");
            }
        }
        Ok(())
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Why {
    Harmless(&'static str),
    /// A fight may depend on it.
    Lost(&'static str),
}

fn why_not(path: &str) -> Why {
    let key = path.rsplit('.').next().unwrap_or(path);
    match key {
        _ if OUTSIDE_COMBAT.contains(&key) => Why::Harmless("no part of combat"),
        "rarity_tiers" => Why::Harmless("only their weights and order are kept, in loot tables"),
        "wear_slots" => Why::Harmless("slots need no definition here"),
        "quality" | "affix_defs" => Why::Lost("items here have no levels or affixes"),
        "pity" => Why::Lost("a table here remembers no misses, so the chance stays at its first"),
        "tracks" | "bundles" | "requires_grant" | "profession" => {
            Why::Lost("advancement is the engine's work")
        }
        "on_dispel_lua" => Why::Lost("nothing here tells a dispel from any other end"),
        "on_roll" | "pvp_lua" | "formulas" | "lua" => Why::Lost("no script runs there in fracas"),
        "on_event_lua" | "on_reaction_lua" if path == key => {
            Why::Lost("it needs a pool with a maximum here")
        }
        "BeforeCastCommit" | "OnAffectTick" | "OnAffectBlocked" | "OnEnter" | "OnRest"
        | "OnShortRest" | "OnLongRest" | "OnTrackStep" | "OnLevel" | "OnSkillUse"
            if path.contains("on_event") =>
        {
            Why::Lost("fracas has no such event")
        }
        _ => Why::Harmless("telosMUD does nothing with it"),
    }
}

/// Such as `tracks (hero, leatherworking)`.
fn with_refs(key: &str, value: Option<&Value>) -> String {
    let refs: Vec<_> =
        value.into_iter().flat_map(inside).filter_map(|entry| entry["ref"].as_str()).collect();
    if refs.is_empty() { key.to_owned() } else { format!("{key} ({})", refs.join(", ")) }
}
