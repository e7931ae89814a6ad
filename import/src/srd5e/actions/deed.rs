//! An action with no attack roll of its own, as an ability.

use serde_json::{Value, json};

use super::predicate::{formula, guarded};
use super::rationing::Rationing;
use super::repertoire::{Crowd, Making, Move};
use super::rule::{Effect, Rule, Whom, why_harmless};
use crate::fields::Fields;
use crate::section::Section;
use crate::shape::{one_or_list, together, without_blanks};
use crate::srd5e::Monster;
use crate::srd5e::entry::options;
use crate::srd5e::prose::{Found, Prose, phrase};
use crate::srd5e::saves::Save;
use crate::srd5e::usage::Usage;
use crate::{Result, pattern};

const MOST_OPTIONS: usize = 20;

impl Monster<'_> {
    /// An entry such as Breath Weapons is several, which share their uses.
    pub(super) fn read_deeds(&mut self, action: &Fields, is_legendary: bool) -> Result<Vec<Move>> {
        let (name, usage) =
            (action.required_text("name")?, self.usage(action.required_text("name")?, action)?);
        let written = action.text("desc")?.unwrap_or_default();
        let text =
            self.prose_of(&pattern!(r":\s+([A-Z][a-z]+ [A-Z][a-z]+\. )").replace(written, ". $1"));
        if let Some(why) = why_harmless(&text) {
            self.pass_over(name, why);
            return Ok(Vec::new());
        }
        let mut in_data =
            action.child("options")?.map_or(Ok(Vec::new()), |choice| options(&choice))?;
        in_data.extend(action.children("attacks")?);
        if in_data.len() > MOST_OPTIONS {
            return Err(action.error(format!("it may have at most {MOST_OPTIONS} options")));
        }
        let mut kinds = split(&text);
        if kinds.is_empty() {
            for option in &in_data {
                kinds.push((option.text("name")?.unwrap_or(name).to_owned(), Prose::default()));
            }
            match kinds.is_empty() {
                true => kinds.push((name.to_owned(), text)),
                false => self.leave_out_rest(name, &text),
            }
        }
        let (mut moves, mut rationing) = (Vec::new(), None);
        for (place, (title, text)) in kinds.iter().enumerate() {
            let is_named = |option: &&Fields| option.text("name").ok().flatten() == Some(title);
            let data = in_data.iter().find(is_named).unwrap_or(action);
            let Some(rule) = self.read_rule(title, data, text.clone())? else { continue };
            let mut rationing =
                rationing.get_or_insert_with(|| self.ration(name, usage, kinds.len() > 1)).clone();
            if rule.in_order
                && let Some(affect) = &rationing.affect
            {
                rationing.requires = Some(format!("stacks({affect}) == {place}"));
            } else if rule.once_a_round && is_legendary && usage == Usage::AtWill {
                rationing = self.once_a_round(title);
            }
            let deed = self.write_deed(title, &rule, usage, rationing, is_legendary);
            moves.extend(deed.map(|deed| Move { family: name.to_owned(), ..deed }));
        }
        Ok(moves)
    }

    /// The data stands in only where the text gives nothing.
    fn read_rule(&mut self, name: &str, data: &Fields, mut text: Prose) -> Result<Option<Rule>> {
        let (mut rule, whole, in_data) = (Rule::default(), text.clone(), self.read_damage(data)?);
        rule.read(&mut text);
        let save = Save::read(data)?.or(in_data.iter().find_map(|(_, save)| *save));
        if !rule.does_nothing() {
            self.compare(name, data, &in_data, &[], &rule, &whole)?;
        } else if save.is_some() && !in_data.is_empty() {
            let spreads = phrase!("each creature|breath|cone|line");
            let is_area = whole.find(spreads).or(Found::of(&name.to_lowercase()).find(spreads));
            rule = Rule::default();
            (rule.aim.at, rule.aim.spares_friends) =
                (is_area.map_or(Whom::Enemy, |_| Whom::Area), true);
            rule.open_step(save).damage = in_data.into_iter().map(|(damage, _)| damage).collect();
        } else {
            let rest = if text.is_empty() { whole.rest() } else { text.rest() };
            match rest.is_empty() {
                true => {
                    self.leave_out(name, "it has no text, and its data does not say what it does")
                }
                false => self.leave_out(name, &format!("this was not understood: {rest}")),
            }
            return Ok(None);
        }
        self.leave_out_rest(name, &text);
        Ok(Some(rule))
    }

    fn write_deed(
        &mut self,
        name: &str,
        rule: &Rule,
        usage: Usage,
        rationing: Rationing,
        is_legendary: bool,
    ) -> Option<Move> {
        let opening = rule.attack.as_ref().map(|attack| self.attack_named(attack));
        if opening == Some(None) {
            self.leave_out(name, "it names no attack of its own");
            return None;
        }
        let (part, aim) = (title(name), &rule.aim);
        let mut effect = self.write_rule(part, rule, false, usage != Usage::AtWill);
        if effect.ops.is_empty() && opening.is_none() {
            return None;
        }
        let is_area = aim.at == Whom::Area;
        let centre = if aim.round_a_point { "$target" } else { "$actor" };
        let within = aim
            .size
            .filter(|_| is_area)
            .map(|size| format!("$target.distance({centre}) <= {size}"));
        let crowd =
            is_area.then(|| Crowd { within: within.clone(), hurts_friends: !aim.spares_friends });
        let mut ops = self.spread(part, rule, &mut effect, within);
        if let Some(attack) = opening.flatten() {
            // A hit is needed for what it does to the target, but not for what it does to the user.
            ops = match ops.iter().all(|op| op["target"] == "self") {
                true => [vec![self.attack_op(attack)], ops].concat(),
                false => vec![
                    json!({"op": "either", "if": self.attack_op(attack), "then": one_or_list(ops)}),
                ],
            };
            effect.harm = 0.65 * self.attacks[attack].mean;
        }
        let when: Vec<_> = rationing.requires.iter().chain(&rule.requires).cloned().collect();
        let requires: Vec<_> =
            when.iter().chain(aim.limits.iter().filter(|_| !is_area)).cloned().collect();
        let spend = rationing
            .affect
            .iter()
            .map(|it| json!({"op": "apply_affect", "target": "self", "affect": it}));
        let tags: Vec<_> = ["action"].into_iter().chain(rule.magical.then_some("magic")).collect();
        let body = as_breath(name, rule, &rationing).unwrap_or_else(|| {
            json!({
                "name": title(name),
                "target": match aim.at {
                    Whom::Enemy | Whom::Area => Some("enemy"),
                    Whom::Friend => Some("ally"),
                    Whom::Itself => None,
                },
                "range": aim.range.or(aim.size.filter(|_| is_area)),
                "kind": "skill",
                "tags": tags,
                "uses": rationing.uses,
                "requires": formula(&requires),
                "on_resolve": one_or_list(spend.chain(ops).collect()),
            })
        });
        let ability = self.define_own(Section::Ability, part, |_| body);
        if !is_legendary {
            self.grant(&ability);
        }
        let is_open = |kind: &String| format!("not $target.has_affect(immune_to_{kind})");
        let has_immunity =
            |kind: &&String| self.library.has(Section::Affect, &format!("immune_to_{kind}"));
        let reach = aim
            .range
            .filter(|_| !is_area)
            .map(|range| format!("$target.distance($actor) <= {range}"));
        Some(Move {
            name: name.to_owned(),
            family: String::new(),
            making: Making::Deed { ability, uses: rationing.uses },
            usage,
            at: aim.at,
            crowd,
            needs: aim.limits.clone(),
            reach,
            requires: when,
            harm: effect.harm * f64::from(rule.times.unwrap_or(1)),
            hurts: match effect.types.as_slice() {
                [only] => Some(only).filter(has_immunity).map(is_open),
                _ => None,
            },
            appeal: effect.appeal,
            accuracy: 1.0,
        })
    }

    /// The ops of the whole action, from those for one target.
    fn spread(
        &mut self,
        part: &str,
        rule: &Rule,
        effect: &mut Effect,
        within: Option<String>,
    ) -> Vec<Value> {
        let (aim, mut ops) = (&rule.aim, std::mem::take(&mut effect.ops));
        if let Some(duration) = &rule.lingers {
            let each_turn = guarded(&aim.limits, [effect.rolls.clone(), ops].concat());
            let body = json!({"name": part, "harmful": true, "on_event": {"OnTurn": one_or_list(each_turn)}});
            let affect = self.define_own(Section::Affect, part, |_| body);
            let field = json!({"op": "field", "target": "self", "affect": affect, "reaches": "all", "radius": aim.size, "duration": duration});
            effect.appeal.potency += 1.0;
            return vec![without_blanks(field)];
        }
        if let Some(times) = rule.times {
            ops = vec![json!({"op": "repeat", "times": times, "ops": one_or_list(ops)})];
        }
        if aim.at != Whom::Area {
            return ops;
        }
        let mut tests: Vec<_> =
            within.into_iter().filter(|_| !aim.round_a_point).chain(aim.limits.clone()).collect();
        // A gate round all of it narrows the area just as well.
        if let [gate] = ops.as_slice()
            && gate["op"] == "if"
            && gate.get("else").is_none()
        {
            tests.extend(gate["when"].as_str().map(str::to_owned));
            ops = crate::fields::inside(&gate["then"]).to_vec();
        }
        let inner = together(ops);
        let mut op = without_blanks(json!({
            "op": inner["op"],
            "area": if aim.spares_friends { "enemies" } else { "everyone" },
            "radius": aim.size.filter(|_| aim.round_a_point),
            "where": formula(&tests),
        }));
        for (key, value) in inner.as_object().into_iter().flatten() {
            op[key] = value.clone();
        }
        [effect.rolls.clone(), vec![op]].concat()
    }
}

/// A name without a remark such as `(Recharge 6)`.
pub fn title(name: &str) -> &str {
    name.split('(').next().unwrap_or(name).trim_end_matches([' ', '.'])
}

/// The options under headings such as "Sleep Breath.", each with the sentences that come before them all.
fn split(text: &Prose) -> Vec<(String, Prose)> {
    let (mut opening, mut kinds) = (Prose::default(), Vec::<(String, Prose)>::new());
    for sentence in &text.sentences {
        if kinds.len() < MOST_OPTIONS
            && pattern!(r"^[A-Z][a-z]+( [A-Z][a-z]+){1,2}\.$").is_match(&sentence.written)
        {
            kinds.push((title(&sentence.written).to_owned(), opening.clone()));
        } else {
            kinds
                .last_mut()
                .map_or(&mut opening, |(_, text)| text)
                .sentences
                .push(sentence.clone());
        }
    }
    kinds
}

/// The template of `d20`, for the commonest action of all.
fn as_breath(name: &str, rule: &Rule, rationing: &Rationing) -> Option<Value> {
    let (save, damage) = rule.only_halved_damage()?;
    let recharge = rationing
        .affect
        .as_ref()
        .filter(|it| rationing.requires == Some(format!("not has_affect({it})")))?;
    let aim = &rule.aim;
    let is_plain =
        aim.at == Whom::Area && aim.spares_friends && !aim.round_a_point && aim.limits.is_empty();
    let arguments = json!({
        "dice": damage.dice.to_json(), "type": crate::names::legal(damage.kind.as_ref()?), "stat": save.score, "dc": save.dc,
        "length": aim.size.filter(|_| is_plain)?, "recharge": Some(recharge).filter(|it| *it != "recharge_5"),
    });
    Some(json!({"name": title(name), "extends": "d20_breath", "with": without_blanks(arguments)}))
}
