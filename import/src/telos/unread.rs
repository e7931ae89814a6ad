//! Lists whatever the importer did not read, with the reason.

use serde_json::Value;

use super::Importer;
use crate::Result;
use crate::fields::{Fields, inside};

/// Keys for what a MUD shows and parses, which no fight depends on.
const OUTSIDE_COMBAT: [&str; 23] = [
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
    "scope",
    "skill",
    "requires_grant",
    "start_room",
    "reset_secs",
    "instanceable",
    "name",
    "rooms",
    "salvage_table",
    "no_salvage",
];

impl Importer<'_> {
    pub(super) fn list_unread(&mut self, entry: &Fields) {
        let last_key = |path: &str| path.rsplit('.').next().unwrap_or_default().to_owned();
        let (harmless, lacking): (Vec<_>, Vec<_>) = entry
            .unread_paths()
            .into_iter()
            .partition(|path| OUTSIDE_COMBAT.contains(&last_key(path).as_str()));
        for path in &harmless {
            self.draft.report.leave_out(&self.current, path, "no part of combat");
        }
        for path in &lacking {
            self.leave_out(path, why_not(&last_key(path)));
        }
    }

    /// What lies outside every definition, in zones and at the top of files.
    pub(super) fn list_the_rest(&mut self) -> Result<()> {
        for (reference, zone) in &self.world.zones {
            self.current = format!("zone {reference}");
            for key in zone.unread_keys() {
                let reason = if OUTSIDE_COMBAT.contains(&key) {
                    "the engine owns the map"
                } else {
                    why_not(key)
                };
                self.leave_out(&with_refs(key, zone.get(key)), reason);
            }
            if !zone.children("resets")?.is_empty() {
                self.leave_out(
                    "resets",
                    "the engine spawns things; only what a mob carries is kept",
                );
            }
        }
        self.current = "the pack".to_owned();
        for document in &self.world.documents {
            for key in document.unread_keys() {
                self.leave_out(&with_refs(key, document.get(key)), why_not(key));
            }
        }
        Ok(())
    }
}

fn why_not(key: &str) -> &'static str {
    match key {
        "default_combat" => "it is for players only; name it in the creature that your players use",
        "quality" | "affixes" => "items here have no levels or affixes",
        "tracks" => "advancement is the engine's work",
        "rarity_tiers" => "only their weights are kept, in loot tables",
        "wear_slots" => "slots need no definition here",
        _ if key.contains("lua") || key.contains("script") => {
            "it is written for telosMUD's own Lua interface"
        }
        _ => "fracas has nothing like it",
    }
}

/// Such as `tracks (hero, leatherworking)`.
fn with_refs(key: &str, value: Option<&Value>) -> String {
    let refs: Vec<_> =
        value.into_iter().flat_map(inside).filter_map(|entry| entry["ref"].as_str()).collect();
    if refs.is_empty() { key.to_owned() } else { format!("{key} ({})", refs.join(", ")) }
}
