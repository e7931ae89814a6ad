//! The terms that the monsters come under, which differ between the editions of the rules.

use std::path::Path;

use serde_json::Value;

use crate::draft::Draft;

const DATABASE: &str = "Converted from the JSON of the 5e-bits database \
    (github.com/5e-bits/5e-database, MIT, by Adrian Padua and Christopher Ward).";

const OPEN_GAME_CONTENT: &str = "Its material from the System Reference Document 5.1 is Open Game \
    Content, under the Open Game License 1.0a.";

/// The statement that SRD 5.2 prescribes.
const SRD_5_2: &str = "This work includes material from the System Reference Document 5.2 \
    (“SRD 5.2”) by Wizards of the Coast LLC, available at https://www.dndbeyond.com/srd. The SRD 5.2 \
    is licensed under the Creative Commons Attribution 4.0 International License, available at \
    https://creativecommons.org/licenses/by/4.0/legalcode.";

struct Terms {
    licence: &'static str,
    attribution: &'static str,
    notice: &'static str,
}

const OF_2014: Terms = Terms {
    licence: "OGL-1.0a",
    attribution: OPEN_GAME_CONTENT,
    notice: include_str!("notices/open-game-license.txt"),
};
const OF_2024: Terms = Terms { licence: "CC-BY-4.0", attribution: SRD_5_2, notice: SRD_5_2 };

/// Gives the pack the terms of each edition that a monster is from.
pub fn credit(draft: &mut Draft, source: &Path, monsters: &[Value]) {
    let is_of_2024 = |monster: &Value| match monster["url"].as_str() {
        Some(url) => url.contains("/2024/"),
        None => source.iter().rev().take(3).any(|part| part.to_string_lossy().starts_with("2024")),
    };
    let editions = [(false, OF_2014), (true, OF_2024)];
    let editions =
        editions.iter().filter(|(new, _)| monsters.iter().any(|m| is_of_2024(m) == *new));
    let (mut licences, mut attribution) = (Vec::new(), vec![DATABASE]);
    draft.notices.push(include_str!("notices/database.txt").to_owned());
    for (_, terms) in editions {
        licences.push(terms.licence);
        attribution.push(terms.attribution);
        draft.notices.push(terms.notice.to_owned());
    }
    draft.header.insert("license".into(), licences.join(" AND ").into());
    draft.header.insert("attribution".into(), attribution.join(" ").into());
}
