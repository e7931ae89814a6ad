//! Reads a Multiattack as the routines that it allows.

use super::repertoire::Repertoire;
use super::routine::{Routine, Slot};
use super::rule::{Rule, neuter};
use crate::fields::Fields;
use crate::srd5e::Monster;
use crate::srd5e::dice::Dice;
use crate::srd5e::entry::{bare_name, options};
use crate::srd5e::prose::{Found, compiled_once, phrase};
use crate::{Result, pattern};

/// The runtime's limit for a turn.
const MOST_ATTACKS: u32 = 50;
const MOST_ROUTINES: usize = 64;
const LONGEST_TEXT: usize = 1500;

/// A pattern for the whole of a text.
macro_rules! whole {
    ($text:expr, $pattern:expr) => {
        Found::search($text, compiled_once!($pattern, "^", "$"))
    };
}

struct Reader<'r> {
    repertoire: &'r Repertoire,
    routines: Vec<Routine>,
    /// What comes before each routine.
    opening: Vec<Slot>,
    /// The text names attacks of forms that this stat block is not of.
    has_forms: bool,
    heads: Option<Slot>,
    choices: Vec<&'static str>,
}

impl Monster<'_> {
    pub(super) fn read_multiattack(
        &mut self,
        action: &Fields,
        repertoire: &Repertoire,
    ) -> Result<Vec<Routine>> {
        let (mut text, heads) = (self.prose(action)?, self.heads()?);
        let has_forms = text.find(phrase!("form")).is_some();
        let (routines, opening, choices) = Default::default();
        let mut reader = Reader { repertoire, routines, opening, has_forms, heads, choices };
        let is_short = text.rest().len() <= LONGEST_TEXT;
        text.sentences.retain(|it| !is_short || reader.read_sentence(&it.plain).is_none());
        let in_data = reader.read_data(action)?;
        for choice in &reader.choices {
            self.choose("Multiattack", choice);
        }
        if reader.routines.is_empty() && in_data.is_empty() {
            self.leave_out(
                "Multiattack",
                &format!("it names no attack that is imported. {}", text.rest()),
            );
            return Ok(Vec::new());
        }
        self.leave_out_rest("Multiattack", &text);
        if reader.routines.is_empty() {
            return Ok(in_data);
        }
        for routine in &mut reader.routines {
            routine.slots.splice(0..0, reader.opening.iter().cloned());
        }
        let is_allowed =
            |listed: &&Routine| reader.routines.iter().any(|it| it.allows(listed, repertoire));
        if let Some(odd) = in_data.iter().find(|listed| !is_allowed(listed))
            && reader.choices.is_empty()
        {
            let said: Vec<_> = reader.routines.iter().map(|it| it.describe(repertoire)).collect();
            self.prefer_text(
                "Multiattack",
                "the attacks",
                &odd.describe(repertoire),
                &said.join("; or "),
            );
        }
        Ok(reader.routines)
    }

    /// How many it has, as the count of a slot.
    fn heads(&mut self) -> Result<Option<Slot>> {
        for entry in self.fields.children("special_abilities")? {
            let found = self.prose(&entry)?.find(phrase!("has <n> heads"));
            if let Some(heads) = found.and_then(|found| found.number()) {
                let times =
                    if self.has_attribute("heads") { "heads".into() } else { heads.to_string() };
                return Ok(Some(Slot {
                    times: Some(Dice { text: times, mean: heads.into() }),
                    ..Slot::default()
                }));
            }
        }
        Ok(None)
    }
}

impl Reader<'_> {
    /// It changes nothing unless it understands all of the sentence.
    fn read_sentence(&mut self, sentence: &str) -> Option<()> {
        let sentence =
            pattern!(r" \([a-z0-9 ]+ (form|version)\)|^(in [a-z ]+ form|alternatively), |^or ")
                .replace_all(sentence, "");
        let sentence = neuter(&sentence).replace('—', "--");
        if let Some(found) = whole!(&sentence, "@ (?:can use|uses) (?<what><words>)(?: if it can)?")
            && let Some(options) = self.choice(&found.group("what")?.text, false)
            && !self.repertoire.moves[options[0]].is_attack()
        {
            self.opening.push(Slot::of(options));
            return Some(());
        }
        self.read_swap(&sentence)
            .or_else(|| self.read_addition(&sentence))
            .or_else(|| self.read_routines(&sentence))
    }

    /// "It can make one tail attack in place of its two claw attacks."
    fn read_swap(&mut self, sentence: &str) -> Option<()> {
        if whole!(sentence, "while flying, it can use its <words> in place of one other attack")
            .is_some()
        {
            self.choices.push("it fights on the ground");
            return Some(());
        }
        let found = whole!(
            sentence,
            "(?:when its <words> is available, )?it can (?:use|make(?: one| an?)?) (?<new><words>)(?: attack)? (?:in place|instead) of (?<old>[a-z ]+)"
        )
        .or_else(|| whole!(sentence, "it can replace (?<old>one(?: of those)? attacks?|any attack) with (?:an? |one )?(?:use of )?(?<new><words>)(?: attack)?"))?;
        let new = found.group("new")?.text;
        let new = match new.strip_prefix("spellcasting to cast ") {
            // One that is not imported is reported with the other spells.
            Some(spells) => self
                .repertoire
                .those(|it| it.is_spell() && spells.split(" or ").any(|name| name == it.name)),
            None => self.choice(&new, false)?,
        };
        let old = whole!(
            &found.group("old")?.text,
            "(?:its )?(?:(?<count>any|<n>) ?)?(?:of those|melee|other|(?<what><words>))??(?: ?attacks?)?"
        )?;
        let replaced = old.group("what").map(|what| self.choice(&what.text, false));
        let replaced = replaced.map_or(Some(None), |named| named.map(Some))?;
        let count = old.group("count").map_or(Some(1), |count| count.number());
        let swap =
            |routine: &Routine| routine.swapped(replaced.as_deref(), count, &new, self.repertoire);
        let swapped: Vec<_> = self.routines.iter().flat_map(swap).collect();
        (!swapped.is_empty() && swapped.len() <= MOST_ROUTINES).then(|| self.routines = swapped)
    }

    /// What a later sentence adds to the routines so far.
    fn read_addition(&mut self, sentence: &str) -> Option<()> {
        let mut routines = Some(self.routines.clone()).filter(|routines| !routines.is_empty())?;
        let also = whole!(
            sentence,
            "if (?:it has an? <words> drawn|@ is grappling a creature|(?<hit>that attack hits)), (?:it|@) can (?:also )?\
             (?:make (?:an?|one) |use )(?<what><words>) (?:attack(?: against the same target)?|once)"
        );
        if let Some(found) = also {
            let slot = Slot {
                follows_a_hit: found.group("hit").is_some(),
                ..Slot::of(self.choice(&found.group("what")?.text, false)?)
            };
            routines.iter_mut().for_each(|routine| routine.slots.push(slot.clone()));
        } else if sentence == "it can't make both attacks against the same target" {
            for routine in &mut routines {
                let [_, second] = routine.slots.as_mut_slice() else { return None };
                second.is_at_another = true;
            }
        } else if whole!(sentence, "it can attack like an? [a-z]+(?: or an? [a-z]+)?").is_none() {
            let found = whole!(
                sentence,
                "if both attacks hit an? (?<size><size>) or smaller target, (?<effect>.*), and @ uses (?<what><words>) on it"
            )?;
            let mut rule = Rule::on_hit("attack");
            rule.read_sentence(&format!(
                "if the target is {} or smaller, {}",
                found.group("size")?.text,
                found.group("effect")?.text
            ))?;
            let sequel = *self.choice(&found.group("what")?.text, false)?.first()?;
            for routine in &mut routines {
                routine.if_both_hit =
                    Some((rule.clone(), sequel)).filter(|_| routine.slots.len() == 2);
                routine.if_both_hit.as_ref()?;
            }
        }
        self.routines = routines;
        Some(())
    }

    fn read_routines(&mut self, sentence: &str) -> Option<()> {
        let sentence = sentence.replace("can attack like a humanoid or make", "makes");
        let found = whole!(&sentence, "(?:@|it)(?: then)? (?:can )?(?<body>(?:makes?|uses?) .*)")?;
        let body = found.group("body")?.text.replacen("makes either", "makes", 1);
        // "Or" before a number, or before a verb, starts another routine.
        let body = pattern!(
            r"(?:--| |, )or ((?:an?|one|two|three|four|five|six|seven|eight|uses|makes) )"
        )
        .replace_all(&body, "|$1");
        let mut routines = Vec::new();
        for text in body.split('|') {
            match self.routine(text) {
                Some(slots) if slots.len() <= MOST_ATTACKS as usize => {
                    routines.push(Routine { slots, if_both_hit: None })
                }
                None if self.has_forms => {}
                _ => return None,
            }
        }
        self.routines.extend(routines);
        Some(())
    }

    fn routine(&self, text: &str) -> Option<Vec<Slot>> {
        let at_range =
            Found::of(text).find(phrase!("melee|ranged")).map(|kind| kind.text == "ranged");
        let anything = self.repertoire.attacks(at_range);
        if let Some(found) = whole!(text, "makes as many (?<what><words>) attacks as it has heads")
        {
            return Some(vec![Slot {
                options: self.choice(&found.group("what")?.text, false)?,
                ..self.heads.clone()?
            }]);
        }
        if let Some(found) = whole!(
            text,
            "(?<routine>.*), each of which it can replace with one use of (?<what><words>)"
        ) {
            let (mut slots, other) = (
                self.routine(&found.group("routine")?.text)?,
                self.choice(&found.group("what")?.text, false)?,
            );
            slots.iter_mut().for_each(|slot| slot.options.extend(&other));
            return Some(slots);
        }
        let Some(found) = whole!(
            text,
            "(?:makes? )?(?<count><n>) (?:melee |ranged |weapon )*attacks?(?:(?:: |--|, )(?<rest>.*))?"
        ) else {
            return self.items(text, at_range == Some(true));
        };
        let count =
            found.group("count")?.number().filter(|count| (1..=MOST_ATTACKS).contains(count))?
                as usize;
        let Some(rest) = found.group("rest").map(|rest| rest.text) else {
            return (!anything.is_empty()).then(|| vec![Slot::of(anything); count]);
        };
        if rest == "each one with a different weapon" {
            let mut best = anything;
            best.sort_by(|a, b| {
                self.repertoire.moves[*b].harm.total_cmp(&self.repertoire.moves[*a].harm)
            });
            let others = best.split_off(count.min(best.len()));
            return Some(
                best.into_iter().map(|it| Slot::of([vec![it], others.clone()].concat())).collect(),
            );
        }
        if let Some(found) =
            whole!(&rest, "only one of which can be (?:with |an? )(?<what><words>)(?: attack)?")
        {
            let once = self.choice(&found.group("what")?.text, false).unwrap_or_default();
            let others: Vec<_> = anything.iter().copied().filter(|it| !once.contains(it)).collect();
            let slots =
                std::iter::repeat_n(Slot::of(others), count - 1).chain([Slot::of(anything)]);
            return Some(slots.filter(|slot| !slot.options.is_empty()).collect());
        }
        match rest.strip_prefix("either with ") {
            Some(either) => Some(vec![Slot::of(self.choice(either, false)?); count]),
            None => self.items(&rest, false),
        }
    }

    /// "One with its bite and two with its claws", or "two slam attacks and uses Roar".
    fn items(&self, text: &str, is_thrown: bool) -> Option<Vec<Slot>> {
        let (mut slots, text) = (Vec::new(), text.replace("and, if it can,", "and"));
        for item in pattern!(",? and |, ").split(&text) {
            if whole!(item, "casts (?:a|one) spell|uses spellcasting").is_some() {
                slots.push(Slot::of(self.repertoire.those(|it| it.is_spell())));
                continue;
            }
            let found = whole!(item, "(?:makes? )?(?<count>[0-9]{1,2}d[0-9]{1,2}|<n>) (?:(?:melee |ranged )?attacks? )?(?:with |to )(?<what><words>)")
                .or_else(|| whole!(item, "(?:makes? )?(?<count>[0-9]{1,2}d[0-9]{1,2}|<n>) (?<what><words>)(?: attacks?)?"))
                .or_else(|| whole!(item, "uses? (?:either )?(?<what><words>)(?: (?<count>once|twice|<n> times)| if available| if it can)?"))?;
            let slot = Slot::of(self.choice(&found.group("what")?.text, is_thrown)?);
            let count = found.group("count").unwrap_or(Found::of("1"));
            match count.dice().filter(|dice| dice.text.contains('d')) {
                Some(dice) => slots.push(Slot { times: Some(dice), ..slot }),
                None => slots.extend(vec![
                    slot;
                    count.number().filter(|count| *count <= MOST_ATTACKS)?
                        as usize
                ]),
            }
        }
        Some(slots)
    }

    /// "Its claws or harpoon".
    fn choice(&self, text: &str, is_thrown: bool) -> Option<Vec<usize>> {
        let named =
            |words| Some(self.repertoire.named(words, is_thrown)).filter(|all| !all.is_empty());
        Some(text.split(" or ").map(named).collect::<Option<Vec<_>>>()?.concat())
    }

    /// The routines of the data. Its `actions` are made as well as one of its options.
    fn read_data(&self, action: &Fields) -> Result<Vec<Routine>> {
        let (always, mut lists) = (action.children("actions")?, Vec::new());
        for option in
            action.child("action_options")?.map_or(Ok(Vec::new()), |choice| options(&choice))?
        {
            lists.push(if option.get("items").is_some() {
                option.children("items")?
            } else {
                vec![option]
            });
        }
        lists.truncate(MOST_ROUTINES);
        if lists.is_empty() {
            lists.push(Vec::new());
        }
        let mut routines = Vec::new();
        for list in lists {
            let mut slots = Some(Vec::new());
            for step in always.iter().chain(&list).take(MOST_ATTACKS as usize) {
                let named = self.repertoire.named(
                    &bare_name(step.required_text("action_name")?),
                    step.text("type")? == Some("ranged"),
                );
                let slot = Slot::of(named);
                let more = match step.get("count").map_or(Dice::parse("1"), Dice::from_json) {
                    _ if slot.options.is_empty() => None,
                    Some(dice) if dice.text.contains('d') => {
                        Some(vec![Slot { times: Some(dice), ..slot }])
                    }
                    Some(count) => Some(vec![slot; count.mean.min(MOST_ATTACKS.into()) as usize]),
                    None => self
                        .heads
                        .clone()
                        .map(|heads| vec![Slot { options: slot.options, ..heads }]),
                };
                slots = slots.zip(more).map(|(slots, more)| [slots, more].concat());
            }
            let slots = slots.filter(|slots| (1..=MOST_ATTACKS as usize).contains(&slots.len()));
            routines.extend(slots.map(|slots| Routine { slots, if_both_hit: None }));
        }
        Ok(routines)
    }
}
