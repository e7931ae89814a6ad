//! An action with an attack roll.

use serde_json::{Value, json};

use super::Monster;
use super::dice::Dice;
use super::entry::{bare_name, prose};
use super::saves::Damage;
use crate::fields::Fields;
use crate::shape::{number, one_or_list, without_blanks};
use crate::{Result, pattern};

pub struct Attack {
    pub name: String,
    pub ranged: bool,
    /// Of a hit, with every part.
    pub mean: f64,
    /// In the shape of a weapon.
    pub body: Value,
}

impl Monster<'_> {
    /// None if it deals no damage, even on a failed save.
    pub(super) fn read_attack(
        &mut self,
        name: &str,
        bonus: f64,
        action: &Fields,
    ) -> Result<Option<Attack>> {
        let text = prose(action)?;
        let mut hit = Hit::read(&text);
        let (mut parts, mut saved_parts) = (Vec::new(), Vec::new());
        for (damage, save) in self.read_damage(name, action)? {
            match save {
                Some(save) => saved_parts.push((damage, save)),
                // The database also lists damage that comes later, such as that of a disease.
                None if !parts.is_empty() && hit.only_later(&damage) => {}
                None => parts.push(damage),
            }
        }
        // It also lacks a part now and then.
        if parts.len() == 1 && !pattern!(" or ").is_match(hit.damage) {
            for (dice, kind) in hit.extras() {
                parts.push(Damage { dice, kind: Some(self.damage_type(kind)) });
            }
        }

        let mut mean: f64 = parts.iter().map(|part| part.dice.mean).sum();
        let mut on_hit: Vec<_> = parts.iter().skip(1).map(Damage::op).collect();
        for (damage, save) in &saved_parts {
            mean += damage.dice.mean;
            on_hit.extend(self.damage_with_save(std::slice::from_ref(damage), *save, None));
        }
        // Where the text opens with the save, any plain part in the data is that same damage.
        let is_counted = hit.damage.is_empty() && !parts.is_empty();
        if !is_counted && let Some(rider) = self.read_rider(&mut hit.rest, !saved_parts.is_empty())
        {
            mean += rider.mean;
            on_hit.extend(rider.ops);
        }
        if parts.is_empty() && mean == 0.0 {
            return Ok(None);
        }
        if hit.rest.contains(char::is_alphanumeric) {
            let rest = hit.rest.trim_start_matches([' ', '.', ',']);
            self.leave_out(
                &format!("{name} (in part)"),
                &format!("its damage is imported, but not: {rest}"),
            );
        }
        let dice = parts.first().map_or(0.into(), |first| self.hit_dice(name, &first.dice, &hit));

        let ranged = text.to_lowercase().starts_with("ranged");
        let spell = text.to_lowercase().contains("spell attack");
        let tags = [("ranged", ranged), ("spell", spell), ("magic", spell)];
        let feet = pattern!("(?:reach|range) ([0-9]{1,5})")
            .captures(&text)
            .and_then(|found| found[1].parse::<u32>().ok());
        let body = without_blanks(json!({
            "name": bare_name(name),
            "dice": dice,
            "type": parts.first().map(|first| &first.kind),
            "hit_bonus": number(bonus),
            "reach": feet.map(|feet| feet.div_ceil(5).max(1)),
            "tags": tags.iter().filter(|(_, holds)| *holds).map(|(tag, _)| tag).collect::<Vec<_>>(),
            "on_hit": one_or_list(on_hit),
        }));
        Ok(Some(Attack { name: name.to_owned(), ranged, mean, body }))
    }

    /// The first part's dice, or a formula if the text has other dice for a weakened swarm.
    fn hit_dice(&mut self, name: &str, first: &Dice, hit: &Hit) -> Value {
        if let Some(less) = hit.when_halved() {
            return format!("if(hp > hp.max / 2, {}, {})", first.text, less.text).into();
        }
        if pattern!("damage,? (in melee )?or ").is_match(hit.damage)
            && !hit.damage.contains("two hands")
        {
            self.choose(name, "of the amounts in its text, the first is used");
        }
        first.to_json()
    }
}

/// What an attack's text says after "Hit:".
struct Hit<'a> {
    /// Such as `7 (1d8 + 3) slashing damage plus 3 (1d6) fire damage`, with any alternatives.
    damage: &'a str,
    rest: &'a str,
}

impl<'a> Hit<'a> {
    fn read(text: &'a str) -> Self {
        let said = text.split_once("Hit:").map_or("", |(_, said)| said.trim());
        let clause = pattern!(
            r"(?x) ^ (?:
                (?:,?\ (?:or\ |plus\ )?)? [0-9]+ \ ?(?:\([^)]*\))? \ ?\w+ (?:\ or\ \w+)? \ damage
                (?:\ \([^)]*choice\) | \ (?:if|in|at|while|with)\ (?:melee\b|[^,.]*))?
            )*"
        );
        let (damage, rest) = said.split_at(clause.find(said).map_or(0, |found| found.end()));
        Self { damage, rest }
    }

    fn only_later(&self, part: &Damage) -> bool {
        let mentions = |text: &str| text.contains(&format!("({})", part.dice.text));
        mentions(self.rest) && !mentions(self.damage)
    }

    fn extras(&self) -> Vec<(Dice, &'a str)> {
        let found = pattern!(r"plus [0-9]+ \(([^)]*)\) (\w+) damage").captures_iter(self.damage);
        found.filter_map(|found| Some((Dice::parse(&found[1])?, found.get(2)?.as_str()))).collect()
    }

    /// What a swarm deals at half its hit points or fewer.
    fn when_halved(&self) -> Option<Dice> {
        Dice::parse(
            &pattern!(r"\(([^)]*)\) \w+ damage if the swarm has half").captures(self.damage)?[1],
        )
    }
}
