//! Tells whether a text says what a known rule says, and no more.
//!
//! An outline is the rule's key words, in order. The text may have other words between them, but
//! none that bears on a rule, so a changed number, condition or exception does not pass.
//!
//! | In an outline | Matches |
//! |---|---|
//! | `a\|b` | either word |
//! | `#name`, `#` | a number or dice, kept under that name |
//! | `<type>`, `<types>`, `<stat>` | a damage type or a score, kept under that name |
//! | `<name>` | the very next word that is no article, kept under that name |
//! | `[ ... ]` | that, if it is there |
//! | `..` | up to the next key word, anything but the words of fighting itself |

use crate::pattern;
use crate::srd5e::prose::Prose;

const FIGHTING: &str = "damage attack attacks saving save ac class hit hits advantage disadvantage \
    immune immunity resistance resistant vulnerable regain regains dies die blinded charmed deafened \
    exhaustion frightened grappled incapacitated invisible paralyzed petrified poisoned prone \
    restrained stunned unconscious";
const QUALIFIERS: &str = "if when whenever while unless until only except not no never can't cannot \
    doesn't isn't hasn't melee ranged spell spells magic magical nonmagical action reaction start \
    starts end ends ally allies allied hostile half double twice once more less fewer round rounds \
    minute minutes hour hours day days speed sunlight darkness underwater tiny small medium large \
    huge gargantuan larger smaller aberration beast celestial construct dragon elemental fey fiend \
    giant humanoid monstrosity ooze plant undead";
const TYPES: &str = "acid bludgeoning cold fire force lightning necrotic piercing poison psychic \
    radiant slashing thunder";
const SCORES: &str = "strength dexterity constitution intelligence wisdom charisma";
const NUMBERS: &str = "one two three four five six seven eight nine ten eleven twelve";

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// In digits. Of `7 (2d6)`, the dice.
fn amount(word: &str) -> Option<String> {
    if let Some((_, dice)) = word.split_once('(') {
        return Some(dice.trim_end_matches(')').to_owned());
    }
    let spelt = NUMBERS.split(' ').position(|number| number == word);
    let in_digits = word.starts_with(|letter: char| letter.is_ascii_digit());
    spelt.map(|index| (index + 1).to_string()).or_else(|| in_digits.then(|| word.to_owned()))
}

fn is_of_fighting(word: &str) -> bool {
    is_among(FIGHTING, word) || amount(word).is_some_and(|amount| amount.contains('d'))
}

fn bears_on_a_rule(word: &str) -> bool {
    [FIGHTING, QUALIFIERS, TYPES, SCORES].iter().any(|list| is_among(list, word))
        || amount(word).is_some()
}

/// What the named places of an outline held, in order.
pub type Blanks = Vec<(&'static str, String)>;

pub struct Words(Vec<String>);

impl Words {
    pub fn of(text: &Prose) -> Self {
        let word = pattern!(r"[0-9]+ ?\([0-9d +-]+\)|[a-z0-9'@]+");
        let words = text.sentences.iter().flat_map(|sentence| word.find_iter(&sentence.plain));
        Self(words.map(|word| word.as_str().to_owned()).collect())
    }

    /// A trait with no text at all goes by its name, if it takes nothing from one.
    pub fn fit(&self, outline: &'static str) -> Option<Blanks> {
        if self.0.is_empty() {
            let mut keys = outline.split_whitespace();
            return keys.all(|key| blank_of(key).is_none()).then(Blanks::new);
        }
        let mut place = Place { rest: &self.0, is_loose: false, blanks: Blanks::new() };
        // Parts in brackets come at the odd places.
        for (index, part) in outline.split(['[', ']']).enumerate() {
            let before = place.clone();
            if !part.split_whitespace().all(|key| place.pass(key)) {
                place = (index % 2 == 1).then_some(before)?;
            }
        }
        place.rest.iter().all(|word| place.may_skip(word)).then_some(place.blanks)
    }
}

#[derive(Clone)]
struct Place<'a> {
    rest: &'a [String],
    is_loose: bool,
    blanks: Blanks,
}

impl Place<'_> {
    fn may_skip(&self, word: &str) -> bool {
        !if self.is_loose { is_of_fighting(word) } else { bears_on_a_rule(word) }
    }

    /// Goes on to just after the next word that fits the key.
    fn pass(&mut self, key: &'static str) -> bool {
        if key == ".." {
            self.is_loose = true;
            return true;
        }
        while let Some((word, rest)) = self.rest.split_first() {
            self.rest = rest;
            if let Some(held) = fill(key, word) {
                self.blanks.extend(blank_of(key).map(|name| (name, held)));
                self.is_loose = false;
                return true;
            }
            if !self.may_skip(word) {
                break;
            }
        }
        false
    }
}

fn blank_of(key: &str) -> Option<&str> {
    let name = key.strip_prefix(['#', '<'])?.trim_end_matches('>');
    (!name.is_empty()).then_some(name)
}

fn fill(key: &str, word: &str) -> Option<String> {
    let fits = match key {
        _ if key.starts_with('#') => return amount(word),
        "<stat>" => return word.get(..3).filter(|_| is_among(SCORES, word)).map(str::to_owned),
        "<type>" | "<types>" => is_among(TYPES, word),
        _ if key.starts_with('<') => !is_among("a an its the", word),
        _ => key.split('|').any(|known| known == word),
    };
    fits.then(|| word.to_owned())
}
