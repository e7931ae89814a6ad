//! The small parts that messages are made of.

/// The most of an author's text that a message repeats.
const QUOTED_CHARACTERS: usize = 60;
/// The most members of a list that a message names, which is enough for every op or step.
pub const LISTED: usize = 48;
const LISTED_IN_A_CYCLE: usize = 12;
/// Pairs of characters compared in one compilation. Past it there are no more guesses, which keeps
/// a pack with many names and many mistakes from taking quadratic time.
const SPELLING_EFFORT: usize = 20_000_000;
/// What looking at a candidate costs, however short it is.
const EFFORT_OF_A_CANDIDATE: usize = 64;
/// What other games call things, or what fracas calls them in another place.
const OTHER_WORDS: &[(&str, &str)] = &[
    ("ac", "dc"),
    ("actor", "self"),
    ("advantage", "boon"),
    ("allies", "ally"),
    ("ally", "allies"),
    ("amount", "value"),
    ("args", "with"),
    ("arguments", "with"),
    ("condition", "when"),
    ("damage", "amount"),
    ("damage", "deal_damage"),
    ("damage", "dice"),
    ("dc", "vs"),
    ("dice", "amount"),
    ("disadvantage", "bane"),
    ("enemies", "enemy"),
    ("enemy", "enemies"),
    ("everyone", "all"),
    ("foes", "enemies"),
    ("if", "when"),
    ("parameters", "params"),
    ("pool", "resource"),
    ("self", "actor"),
    ("target", "victim"),
    ("value", "amount"),
    ("value", "base"),
];

pub fn shorten(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.to_owned(),
    }
}

pub fn quote(text: &str) -> String {
    format!("`{}`", shorten(text, QUOTED_CHARACTERS))
}

/// "`a`, `b` or `c`".
pub fn list<'a>(names: impl IntoIterator<Item = &'a str>, conjunction: &str) -> String {
    let mut names: Vec<_> = names.into_iter().take(LISTED + 1).map(quote).collect();
    if let Some(excess) = names.get_mut(LISTED) {
        *excess = "others".to_owned();
    }
    match names.pop() {
        Some(last) if names.is_empty() => last,
        Some(last) => format!("{} {conjunction} {last}", names.join(", ")),
        None => "nothing".to_owned(),
    }
}

/// "`a` → `b` → `a`".
pub fn cycle<'a>(members: impl ExactSizeIterator<Item = &'a str>) -> String {
    let count = members.len();
    let mut names: Vec<_> = members.take(LISTED_IN_A_CYCLE).map(quote).collect();
    if count > LISTED_IN_A_CYCLE {
        names.push(format!("({} more)", count - LISTED_IN_A_CYCLE));
    }
    names.extend(names.first().cloned());
    names.join(" → ")
}

/// The runs of characters that names are made of.
pub fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c| !crate::formula::continues_name(c)).filter(|word| !word.is_empty())
}

/// "an affect", "a pool".
pub fn a(noun: &str) -> String {
    let article = if noun.starts_with(['a', 'e', 'i', 'o']) { "an" } else { "a" };
    format!("{article} {noun}")
}

/// Guesses what a misspelt word was meant to be.
#[derive(Default)]
pub struct Speller {
    effort: usize,
}

impl Speller {
    /// Counts the work of gathering candidates, and says whether there is none left for it.
    pub fn is_spent(&mut self, work: usize) -> bool {
        self.effort += work;
        self.effort > SPELLING_EFFORT
    }

    /// Of equally close words, the first in alphabetical order.
    pub fn closest<'a>(
        &mut self,
        word: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Option<&'a str> {
        if word.len() > QUOTED_CHARACTERS * 4 {
            return None;
        }
        let plain = simplify(word);
        let allowed = (plain.chars().count() / 3).max(1);
        let mut best = None;
        for candidate in known {
            if self.is_spent(word.len() * candidate.len() + EFFORT_OF_A_CANDIDATE) {
                return None;
            }
            let other = simplify(candidate);
            let is_another_word = OTHER_WORDS.contains(&(word, candidate));
            let distance = if is_another_word { 1 } else { strsim::osa_distance(&plain, &other) };
            let shorter = plain.len().min(other.len());
            let abridged = shorter >= 3 && (other.starts_with(&plain) || plain.starts_with(&other));
            let close = (distance <= allowed && distance < shorter)
                || abridged
                || candidate.rsplit_once('_').is_some_and(|(_, last)| last == word)
                || is_another_word;
            if close && candidate != word && best.is_none_or(|best| (distance, candidate) < best) {
                best = Some((distance, candidate));
            }
        }
        best.map(|(_, candidate)| candidate)
    }
}

/// `on_hit`, `On-Hit` and `OnHit` are the same guess.
pub fn simplify(word: &str) -> String {
    word.chars().filter(|c| !matches!(c, '_' | '-' | ' ')).flat_map(char::to_lowercase).collect()
}
