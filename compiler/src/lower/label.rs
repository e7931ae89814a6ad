//! What the words of a band's label say.

const FAILURE: [&str; 10] = [
    "miss", "missed", "misses", "fail", "failed", "fails", "failure", "fumble", "fumbled", "botch",
];

/// What a band is, going by its label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    /// It fails, unless it has a `success` key.
    Failure,
    /// It succeeds, and makes a swing critical.
    Critical,
    /// It succeeds.
    Plain,
}

impl Label {
    /// Words end at `_`, `-` and spaces, and their letter case does not count.
    pub fn of(label: &str) -> Self {
        let label = label.to_lowercase();
        let words = label.split(|c: char| matches!(c, '_' | '-') || c.is_whitespace());
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        match words[..] {
            _ if words.iter().any(|word| FAILURE.contains(word)) => Self::Failure,
            ["crit" | "critical"] | ["crit" | "critical", "hit"] => Self::Critical,
            _ => Self::Plain,
        }
    }
}

/// With its words as a person reads them: `NearMiss!` is `Near Miss`.
pub(super) fn spaced(label: &str) -> String {
    let mut spaced = String::new();
    for character in label.chars() {
        if character.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if character.is_alphanumeric() { character } else { ' ' });
    }
    spaced.split_whitespace().collect::<Vec<_>>().join(" ")
}
