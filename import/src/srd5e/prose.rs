//! The reader of rule text. What is understood is taken out, and what is left gets reported.
//!
//! Patterns see a sentence in lower case, with no full stop, with `feet` for `ft.`, and with `@`
//! for the monster: "The dragon's bite reaches 5 ft." is `@'s bite reaches 5 feet`.

use regex::Regex;

use super::dice::Dice;
use super::entry::tidy;
use super::saves::{Damage, Save};
use super::stat_block::score;
use crate::pattern;

/// What `<name>` stands for in a pattern. An entry may use those after it.
const TERMS: [(&str, &str); 11] = [
    ("<damage>", r"<dice> [a-z]+ damage(?:,? (?:plus|and) <dice> [a-z]+ damage)*"),
    ("<time>", r"(?:<dice>|<n>) (?:round|minute|hour|day)s?"),
    ("<dice>", r"[0-9]{1,6} ?\([0-9d +-]+\)|[0-9]{1,3}d[0-9]{1,4}(?: ?[+-] ?[0-9]+)?|[0-9]{1,6}"),
    ("<save>", r"dc [0-9]{1,3} <score> saving throw"),
    ("<score>", "strength|dexterity|constitution|intelligence|wisdom|charisma"),
    ("<feet>", r"[0-9]{1,5}[ -]?f(?:ee|oo)t"),
    ("<n>", "[0-9]{1,6}|an?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"),
    ("<size>", "tiny|small|medium|large|huge|gargantuan"),
    (
        "<who>",
        r"(?:the|an?|that|each) (?:(?:<condition>|cursed|diseased|swallowed|engulfed) )?(?:target|creature)|it",
    ),
    (
        "<condition>",
        "blinded|charmed|deafened|frightened|incapacitated|paralyzed|petrified|poisoned|restrained|stunned|unconscious",
    ),
    ("<words>", "[a-z][a-z' -]*?"),
];

/// The most sentences that one pattern may span.
const LONGEST_RUN: usize = 8;

pub fn compile(pattern: &str, before: &str, after: &str) -> Regex {
    let spell_out = |text: String, (term, meaning): &(&str, &str)| {
        // `(?<n>` opens a group of that name.
        let kept = text.replace(&format!("(?{term}"), "\0");
        kept.replace(term, &format!("(?:{meaning})")).replace('\0', &format!("(?{term}"))
    };
    let pattern = TERMS.iter().fold(pattern.to_owned(), spell_out);
    Regex::new(&format!("{before}(?<all>{pattern}){after}")).expect("the pattern is valid")
}

macro_rules! compiled_once {
    ($text:expr, $before:expr, $after:expr) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| $crate::srd5e::prose::compile($text, $before, $after));
        &*PATTERN
    }};
}

/// A pattern for whole sentences: one, or several with `\. ` between.
macro_rules! sentence {
    ($text:expr) => {
        $crate::srd5e::prose::compiled_once!($text, "^", r"(?:\. |$)")
    };
}

/// A pattern for whole words anywhere in a text.
macro_rules! phrase {
    ($text:expr) => {
        $crate::srd5e::prose::compiled_once!($text, "(?:^|[^a-z0-9])", "(?:$|[^a-z0-9])")
    };
}
pub(super) use {compiled_once, phrase, sentence};

#[derive(Clone)]
pub struct Sentence {
    pub written: String,
    pub plain: String,
}

/// The sentences of a text that nothing has taken yet.
#[derive(Clone, Default)]
pub struct Prose {
    pub sentences: Vec<Sentence>,
}

impl Prose {
    /// `nouns` are what the text may call the monster after "the" or "this", longest first.
    pub fn new(text: &str, nouns: &[String]) -> Self {
        let text = tidy(text);
        let stops = pattern!(r"\. [^a-z]").find_iter(&text).map(|stop| stop.start() + 1);
        let (mut sentences, mut start) = (Vec::new(), 0);
        for end in stops.chain([text.len()]) {
            let written = text[start..end].trim();
            start = end;
            if written.contains(char::is_alphanumeric) {
                sentences
                    .push(Sentence { written: written.to_owned(), plain: plain(written, nouns) });
            }
        }
        Self { sentences }
    }

    /// Takes out the first run of sentences that a `sentence!` matches.
    pub fn take(&mut self, pattern: &Regex) -> Option<Found> {
        (0..self.sentences.len()).find_map(|start| self.take_at(start, pattern))
    }

    pub fn take_at(&mut self, start: usize, pattern: &Regex) -> Option<Found> {
        let run = self.sentences.iter().skip(start).take(LONGEST_RUN);
        let run: Vec<_> = run.map(|sentence| sentence.plain.as_str()).collect();
        let found = Found::search(&run.join(". "), pattern).filter(|_| !run.is_empty())?;
        let length = found.text.matches(". ").count() + 1;
        self.sentences.drain(start..start + length.min(run.len()));
        Some(found)
    }

    /// Looks for a `phrase!`, and takes nothing.
    pub fn find(&self, pattern: &Regex) -> Option<Found> {
        self.sentences.iter().find_map(|sentence| Found::search(&sentence.plain, pattern))
    }

    pub fn is_empty(&self) -> bool {
        self.sentences.is_empty()
    }

    /// What is left, as it was written.
    pub fn rest(&self) -> String {
        let written: Vec<_> = self.sentences.iter().map(|left| left.written.as_str()).collect();
        written.join(" ")
    }
}

fn plain(written: &str, nouns: &[String]) -> String {
    let lower = written.trim_end_matches(['.', ' ']).to_lowercase().replace(['−', '–'], "-");
    let text = pattern!(r"([0-9]) ?ft(?:\.|(?-u:\b))").replace_all(&lower, "$1 feet");
    let (mut plain, mut rest) = (String::new(), &*text);
    while let Some(article) = pattern!(r"(?-u:\b)(?:the|this) ").find(rest) {
        let after = &rest[article.end()..];
        let mut tails = nouns.iter().filter_map(|noun| after.strip_prefix(noun.as_str()));
        let tail = tails.find(|tail| !tail.starts_with(char::is_alphanumeric));
        plain += &rest[..article.start()];
        plain += tail.map_or(article.as_str(), |_| "@");
        rest = tail.unwrap_or(after);
    }
    (plain + rest).replace(". ", " ")
}

/// Words that a pattern matched. Each question is answered by the first such term in them.
#[derive(Clone, Debug, Default)]
pub struct Found {
    pub text: String,
    groups: Vec<(String, String)>,
}

impl Found {
    pub fn of(text: &str) -> Self {
        Self { text: text.to_owned(), groups: Vec::new() }
    }

    pub fn search(text: &str, pattern: &Regex) -> Option<Self> {
        Some(Self::from_captures(&pattern.captures(text)?, pattern))
    }

    fn from_captures(captures: &regex::Captures, pattern: &Regex) -> Self {
        let names = pattern.capture_names().flatten();
        let groups = names
            .filter_map(|name| Some((name.to_owned(), captures.name(name)?.as_str().to_owned())));
        Self { text: captures["all"].to_owned(), groups: groups.collect() }
    }

    /// What `(?<name>...)` matched, if it took part.
    pub fn group(&self, name: &str) -> Option<Self> {
        self.groups.iter().find(|(group, _)| group == name).map(|(_, text)| Self::of(text))
    }

    pub fn says(&self, words: &str) -> bool {
        self.text.contains(words)
    }

    pub fn find(&self, pattern: &Regex) -> Option<Self> {
        Self::search(&self.text, pattern)
    }

    /// Every match of a `phrase!`.
    pub fn all(&self, pattern: &Regex) -> Vec<Self> {
        let (mut all, mut rest) = (Vec::new(), self.text.as_str());
        while let Some(found) = pattern.captures(rest)
            && let Some(whole) = found.name("all")
        {
            all.push(Self::from_captures(&found, pattern));
            rest = &rest[whole.end()..];
        }
        all
    }

    /// In digits or in words.
    pub fn number(&self) -> Option<u32> {
        const WORDS: &str = "one two three four five six seven eight nine ten eleven twelve";
        let word = self.find(phrase!("<n>|once|twice"))?.text;
        match word.as_str() {
            "a" | "an" | "once" => Some(1),
            "twice" => Some(2),
            _ => WORDS.split(' ').zip(1..).find(|(known, _)| *known == word).map(|(_, n)| n),
        }
        .or_else(|| word.parse().ok())
    }

    /// `7 (2d6)` is its dice.
    pub fn dice(&self) -> Option<Dice> {
        let text = self.find(phrase!("<dice>"))?.text;
        Dice::parse(text.split_once('(').map_or(&text, |(_, dice)| dice.trim_end_matches(')')))
    }

    /// Every amount of damage. Pass the types through `Monster::damage_type`.
    pub fn damage(&self) -> Vec<Damage> {
        let part = |found: &Self| {
            Some(Damage { dice: found.dice()?, kind: Some(found.group("type")?.text) })
        };
        self.all(phrase!("<dice> (?<type>[a-z]+) damage")).iter().filter_map(part).collect()
    }

    pub fn save(&self) -> Option<Save> {
        let found = self.find(phrase!("dc [0-9]{1,3} (?<score><score>)"))?;
        let score = score(&found.group("score")?.text)?;
        Some(Save { score, dc: found.number()?, halves: self.says("half as much") })
    }

    /// A distance, in squares of five feet.
    pub fn squares(&self) -> Option<u32> {
        let feet = self.find(phrase!("(?<feet>[0-9]{1,5})[ -]?f(?:ee|oo)t"))?.group("feet")?;
        Some(feet.number()?.div_ceil(5).max(1))
    }

    /// A time, as a formula.
    pub fn duration(&self) -> Option<String> {
        let found = self.find(phrase!("<time>"))?;
        let units = [("round", 1), ("minute", 10), ("hour", 600), ("day", 14_400)];
        let (_, rounds) = units.into_iter().find(|(unit, _)| found.says(unit))?;
        Some(match found.dice().filter(|dice| dice.text.contains('d')) {
            Some(dice) => format!("({}) * {rounds} rounds", dice.text),
            None => format!("{} rounds", u64::from(found.number()?) * rounds),
        })
    }
}
