//! An action with an attack roll.

use serde_json::{Value, json};

use super::deed::title;
use super::predicate::guarded;
use super::rule::{Appeal, Rule};
use crate::fields::Fields;
use crate::section::Section;
use crate::shape::{number, one_or_list, without_blanks};
use crate::srd5e::Monster;
use crate::srd5e::dice::Dice;
use crate::srd5e::entry::bare_name;
use crate::srd5e::prose::{Found, Prose, compiled_once, phrase, sentence};
use crate::srd5e::saves::Damage;
use crate::srd5e::usage::Usage;
use crate::{Result, names};

/// Within the limit for a blow, with room for what traits add.
const MOST_PARTS: usize = 24;
/// Tags that mean something to the rules, so an attack cannot go by them.
const TAKEN_TAGS: [&str; 12] = [
    "attack",
    "action",
    "crit",
    "magic",
    "proc",
    "ranged",
    "save",
    "silvered",
    "adamantine",
    "spell",
    "swing",
    "tick",
];

#[derive(Clone)]
pub struct Attack {
    pub name: String,
    pub ranged: bool,
    /// Of a hit, with every part.
    pub mean: f64,
    /// In the shape of a weapon.
    pub body: Value,
    pub(super) usage: Usage,
    pub(super) manner: Manner,
    /// What must hold of its target.
    pub(super) needs: Vec<String>,
    pub(super) appeal: Appeal,
    /// Whom it hits with no roll.
    pub(super) sure_of: Option<String>,
}

/// One entry of a stat block may be several attacks.
#[derive(Clone, Copy, PartialEq)]
pub enum Manner {
    Plain,
    Thrown,
    Other,
}

/// What the text gives as a hit's damage.
#[derive(Default)]
struct Hit {
    parts: Vec<Damage>,
    /// Other dice for the first part, each with the words that say when.
    instead: Vec<(Dice, Found)>,
}

impl Attack {
    /// Its rolls and blows carry this.
    pub fn tag(&self) -> &str {
        self.body["tags"][0].as_str().unwrap_or_default()
    }

    fn with_dice(&self, suffix: &str, manner: Manner, dice: Option<&Dice>) -> Self {
        let mut attack = Self { name: format!("{} ({suffix})", self.name), manner, ..self.clone() };
        if let Some(dice) = dice {
            attack.mean +=
                dice.mean - Dice::from_json(&self.body["dice"]).unwrap_or(dice.clone()).mean;
            attack.body["dice"] = dice.to_json();
        }
        attack
    }

    pub fn add_tag(&mut self, tag: &str) {
        self.body["tags"].as_array_mut().into_iter().for_each(|tags| tags.push(tag.into()));
    }
}

impl Monster<'_> {
    pub(super) fn read_attack(&mut self, name: &str, action: &Fields) -> Result<()> {
        let (mut text, usage) = (self.prose(action)?, self.usage(name, action)?);
        let heading = text.take_at(0, sentence!(
            r"(?<kind>melee or ranged|melee|ranged)(?: weapon| spell)? attack(?: roll)?: ?(?<bonus>[+-] ?[0-9]{1,3})(?: to hit)?(?: \((?<staff>\+[0-9]{1,3}) to hit with shillelagh\))?,(?: reach (?<reach><feet>))?(?: or| and)?(?: ranged? (?<range>[0-9]{1,5})(?: feet)?(?:/[0-9]{1,5})? feet)?(?:, (?<whom>[^.]*))?"
        ));
        let heading = heading.unwrap_or_default();
        let signed = |group| heading.group(group)?.text.replace(' ', "").parse::<f64>().ok();
        let in_data = action.number("attack_bonus")?;
        let Some(bonus) = signed("bonus").or(in_data) else {
            self.leave_out(name, &format!("this was not understood: {}", text.rest()));
            return Ok(());
        };
        self.prefer_text(
            name,
            "the attack bonus",
            &in_data.unwrap_or(bonus).to_string(),
            &bonus.to_string(),
        );

        let tag = self.tag_for(name);
        let (hit, rule) = self.read_hit(name, action, &tag, &mut text)?;
        let effect =
            self.write_rule(title(name), &rule, !hit.parts.is_empty(), usage != Usage::AtWill);
        self.leave_out_rest(name, &text);
        if hit.parts.is_empty() && rule.does_nothing() {
            if text.is_empty() {
                self.leave_out(name, "an attack that does nothing when it hits");
            }
            return Ok(());
        }
        if rule.triple_critical {
            self.triple_criticals(&tag, &hit.parts);
        }

        let (ranged, spell) = (heading.text.starts_with("ranged"), heading.says("spell"));
        let range = heading.group("range").and_then(|feet| Some(feet.number()?.div_ceil(5).max(1)));
        let kinds = [("ranged", ranged), ("spell", spell), ("magic", spell)];
        let kinds = kinds.into_iter().filter(|(_, holds)| *holds).map(|(kind, _)| kind);
        let tags: Vec<_> = [tag.as_str()].into_iter().chain(kinds).collect();
        let plus: Vec<_> = hit.parts.iter().skip(1).map(Damage::part).collect();
        let attack = Attack {
            name: name.to_owned(),
            ranged,
            mean: Damage::mean(&hit.parts) + effect.harm,
            body: without_blanks(json!({
                "name": bare_name(name),
                "dice": self.first_dice(name, &hit),
                "type": hit.parts.first().map(|first| &first.kind),
                "plus": plus,
                "hit_bonus": number(bonus),
                "reach": heading.group("reach").and_then(|reach| reach.squares()).or(range),
                "tags": tags,
                "on_hit": one_or_list(effect.ops),
            })),
            usage,
            manner: Manner::Plain,
            needs: self.read_whom(name, heading.group("whom")),
            appeal: effect.appeal,
            sure_of: effect.sure_of,
        };
        let dice_when =
            |words| hit.instead.iter().find(|(_, when)| when.says(words)).map(|(dice, _)| dice);
        let mut others = Vec::new();
        if let Some(range) = range.filter(|_| !ranged) {
            let mut thrown = attack.with_dice("thrown", Manner::Thrown, dice_when("at range"));
            (thrown.ranged, thrown.body["reach"]) = (true, range.into());
            thrown.add_tag("ranged");
            others.push(thrown);
        }
        if let Some(dice) = dice_when("shillelagh") {
            let mut staff = attack.with_dice("shillelagh", Manner::Other, Some(dice));
            staff.body["hit_bonus"] = number(signed("staff").unwrap_or(bonus));
            staff.add_tag("magic");
            self.choose(name, "it keeps shillelagh up, and strikes with that in its turn");
            others.push(staff);
        }
        if let Some(dc) = rule.grapples_instead {
            let mut grab = attack.with_dice("grapple", Manner::Other, Dice::parse("0").as_ref());
            let effect = self.write_rule(title(name), &Rule::grapple(&tag, dc), false, false);
            (grab.body["on_hit"], grab.appeal) = (one_or_list(effect.ops), effect.appeal);
            grab.body["plus"].take();
            (grab.mean, grab.body) = (0.0, without_blanks(grab.body));
            others.push(grab);
        }
        self.attacks.extend([attack].into_iter().chain(others));
        Ok(())
    }

    fn tag_for(&self, name: &str) -> String {
        let tag = names::legal(&bare_name(name));
        let is_taken =
            TAKEN_TAGS.contains(&tag.as_str()) || self.library.has(Section::DamageType, &tag);
        if is_taken { tag + "_attack" } else { tag }
    }

    fn read_whom(&mut self, name: &str, whom: Option<Found>) -> Vec<String> {
        let (mut rule, whom) = (Rule::default(), whom.unwrap_or_default());
        if rule.read_sentence(&whom.text).is_none() || !rule.does_nothing() {
            self.leave_out(
                &format!("{name} (in part)"),
                &format!("this was not understood: {}", whom.text),
            );
        }
        rule.aim.limits
    }

    /// The damage, and what rides on it. The data stands in only where the text gives nothing.
    fn read_hit(
        &mut self,
        name: &str,
        action: &Fields,
        tag: &str,
        text: &mut Prose,
    ) -> Result<(Hit, Rule)> {
        let (in_data, whole) = (self.read_damage(action)?, text.clone());
        let (mut hit, mut rule) = (Hit::default(), Rule::on_hit(tag));
        if let Some(first) = text.sentences.iter_mut().find(|it| it.plain.starts_with("hit:")) {
            first.plain = hit.read(first.plain["hit:".len()..].trim_start()).to_owned();
        }
        rule.read(text);
        if hit.parts.is_empty() && rule.does_nothing() {
            for (damage, save) in in_data {
                match save {
                    Some(save) => rule.open_step(Some(save)).damage.push(damage),
                    None => hit.parts.push(damage),
                }
            }
        } else {
            self.compare(name, action, &in_data, &hit.parts, &rule, &whole)?;
        }
        for part in &mut hit.parts {
            part.kind = part.kind.as_deref().map(|kind| self.damage_type(kind));
        }
        Ok((hit, rule))
    }

    /// The first part's dice, or a formula if the monster's state decides them.
    fn first_dice(&mut self, name: &str, hit: &Hit) -> Value {
        let Some(first) = hit.parts.first() else { return 0.into() };
        for (dice, when) in &hit.instead {
            if when.says("half of its hit points") {
                return format!("if(hp > hp.max / 2, {}, {})", first.dice.text, dice.text).into();
            } else if when.says("enlarged") {
                return format!("if(has_tag(enlarged), {}, {})", dice.text, first.dice.text).into();
            } else if !when.says("at range") && !when.says("shillelagh") {
                self.choose(name, "of the amounts in its text, the first is used");
            }
        }
        first.dice.to_json()
    }

    fn triple_criticals(&mut self, tag: &str, parts: &[Damage]) {
        let again = |part: &Damage| {
            let dice = part.dice.text.split(' ').next().filter(|dice| dice.contains('d'))?;
            Some(json!({"op": "add_damage", "amount": dice, "type": part.kind, "critical": false}))
        };
        let ops = one_or_list(parts.iter().filter_map(again).collect());
        let when = format!("$blow.has_tag(crit) and $blow.has_tag({tag})");
        let reaction = json!({"by": "self", "passive": true, "when": when, "ops": ops});
        self.add_handler("on_reaction", "BeforeDamage", reaction);
    }

    /// It also makes opportunity attacks. One that any target will do for comes first, then melee.
    pub(super) fn weapon(&self) -> Option<usize> {
        let is_at_hand =
            |(_, it): &(usize, &Attack)| it.manner == Manner::Plain && it.usage == Usage::AtWill;
        let rank = |attack: &Attack| (attack.needs.is_empty(), !attack.ranged, attack.mean);
        let candidates = self.attacks.iter().enumerate().filter(is_at_hand);
        candidates
            .reduce(|best, it| if rank(it.1) > rank(best.1) { it } else { best })
            .map(|(index, _)| index)
    }

    pub(super) fn choose_weapon(&mut self) {
        // With none, this is in place of the unarmed strike that others have.
        self.body["weapon"] =
            self.weapon().map_or(json!({"dice": 0}), |it| self.attacks[it].body.clone());
    }

    /// The op that makes an attack.
    pub fn attack_op(&self, index: usize) -> Value {
        let Attack { body, sure_of, .. } = &self.attacks[index];
        let mut op = json!({"op": "attack"});
        for (key, value) in body.as_object().into_iter().flatten() {
            op[key] = value.clone();
        }
        // The op is laid over the weapon, and must take nothing from it.
        for key in ["plus", "on_hit"] {
            let weapon_has_it =
                self.weapon().is_some_and(|it| self.attacks[it].body.get(key).is_some());
            if weapon_has_it && op.get(key).is_none() {
                op[key] = json!([]);
            }
        }
        let Some(is_sure) = sure_of else { return op };
        let tags = json!(["attack", self.attacks[index].tag()]);
        let blow = json!({"op": "deal_damage", "amount": body["dice"], "type": body["type"], "plus": body["plus"], "tags": tags});
        let blow = guarded(&["not prevented(attack)".to_owned()], vec![without_blanks(blow)]);
        json!({"op": "if", "when": is_sure, "then": one_or_list(blow), "else": op})
    }
}

impl Hit {
    /// Gives what follows the damage.
    fn read<'t>(&mut self, text: &'t str) -> &'t str {
        let part = compiled_once!(
            r"(?:,? (?<joint>or|plus|and) |, )?(?<amount><dice> (?<type>[a-z]+)(?: or [a-z]+)? damage)(?: \([^)]* choice\)| in melee)?(?<when> (?:if (?:used|wielded) with two hands(?: to make a melee attack)?|at range|with shillelagh|while enlarged|in <size>(?: or <size>)? form|if @ has half of its hit points or fewer))?",
            "^",
            "(?:$|[ ,;])"
        );
        let mut rest = text;
        while let Some(found) = Found::search(rest, part) {
            let (Some(dice), Some(kind)) = (found.dice(), found.group("type")) else { break };
            let adds =
                self.parts.is_empty() || found.group("joint").is_some_and(|it| it.text != "or");
            let tail = &rest[found.text.len()..];
            let is_qualified = Found::of(tail.split(',').next().unwrap_or(tail))
                .find(phrase!("if|when|while|unless|against"));
            match found.group("when") {
                Some(when) if !adds => self.instead.push((dice, when)),
                None if adds
                    && (self.parts.is_empty() || is_qualified.is_none())
                    && self.parts.len() < MOST_PARTS =>
                {
                    self.parts.push(Damage { dice, kind: Some(kind.text) });
                }
                _ => break,
            }
            rest = tail;
        }
        rest
    }
}
