//! Whom an action is aimed at, and whom a part of it spares.

use super::{Clause, HELD, Rule, Whom};
use crate::names;
use crate::srd5e::prose::{Found, phrase};

const CHARMED: &str = "$target.has_affect(charmed, $actor)";

pub const CLAUSES: &[Clause] = &[
    (
        "(?:@|the [a-z]+(?: head)?|[a-z]+ dust and sand) (?:magically )?\
         (?:exhales|breathes|spits|sprays|spews|emits|sings|hurls|utters|unleashes|beats|explodes|swirls|spreads?|lets out) \
         (?:[a-z]+, )?[^,]*",
        flourish,
    ),
    ("an? <feet>[ -]radius (?:cloud )?of [a-z ]+ extends out from @", flourish),
    ("@ uses one of the following [a-z ]+", |_, _| Some(())),
    ("provided that it has no creature grappled", |rule, _| {
        rule.requires.push("count_of(enemies, has_affect(d20_held, $actor)) == 0".into());
        Some(())
    }),
    // Areas.
    (
        "(?:each|every|any) (?:non-undead |living )?creature|each of those creatures|each target\
         |every (?<kinds>[a-z]+ and [a-z]+)|creatures",
        |rule, found| {
            aiming(rule)?.aim.at = Whom::Area;
            if found.says("non-undead") || found.says("living") {
                rule.limit("not $target.has_tag(undead)".into())?;
            }
            if found.says("living") {
                rule.limit("not $target.has_tag(construct)".into())?;
            }
            found.group("kinds").map_or(Some(()), |kinds| rule.limit(one_of(&kinds.text)))
        },
    ),
    ("@ targets one or more creatures|of (?:@'s|its) choice|in @'s space", |rule, found| {
        let aim = &mut aiming(rule)?.aim;
        aim.spares_friends = true;
        aim.at = if found.says("one or more") { Whom::Area } else { aim.at };
        aim.size = found.says("space").then_some(1).or(aim.size);
        Some(())
    }),
    (
        "(?:that is )?within <feet>(?: of (?:@|it|(?<point>that point|the flash)))?|in an? <feet>[ -]radius",
        |rule, found| {
            let aim = &mut aiming(rule)?.aim;
            aim.round_a_point |= found.group("point").is_some();
            *(if aim.at == Whom::Area { &mut aim.size } else { &mut aim.range }) = found.squares();
            Some(())
        },
    ),
    ("in an? <feet>(?:-long, <feet>-?wide)? (?:cone|line)", |rule, found| {
        let aim = &mut aiming(rule)?.aim;
        (aim.size, aim.spares_friends) = (found.squares(), true);
        Some(())
    }),
    (
        "in (?:that|the) (?:area|line|cone)|aware of it|(?:that )?(?:it|@) can see\
         |including ones behind barriers and around corners",
        |rule, _| aiming(rule).map(drop),
    ),
    (
        "(?:that can|able to|if the target can) (?:see|hear) (?:it|@|(?:its|the)(?: magical)? [a-z]+)",
        |rule, found| {
            let lack = if found.says("see") { "blinded" } else { "deafened" };
            rule.limit(format!("not $target.has_tag({lack})"))
        },
    ),
    ("that isn't an? (?<kind>[a-z]+)", |rule, found| {
        rule.limit(format!("not {}", one_of(&found.group("kind")?.text)))
    }),
    // One target.
    (
        "(?:one|@ (?:targets|fixes its gaze on|kisses|engulfs) (?:one|an?)) (?:<size> or smaller )?\
         (?:(?<state>prone|frightened) )?(?:target|creature|(?<kinds>humanoid(?: or beast)?))",
        |rule, found| {
            let state = found.group("state").or(found.group("kinds")).map(|it| one_of(&it.text));
            aiming(rule)?.aim.limits.extend(size_limit(found).into_iter().chain(state));
            if found.says("engulfs") { super::holds::engulf(rule) } else { Some(()) }
        },
    ),
    ("grappled by (?:@|it)", |rule, _| {
        rule.aim.limits.push(HELD.into());
        rule.hit.is_none().then_some(())
    }),
    ("not grappled by @", |rule, _| rule.limit(format!("not {HELD}"))),
    ("charmed by (?:@|it)(?: or a willing creature)?", |rule, _| rule.limit(CHARMED.into())),
    ("that is charmed or grappled by @", |rule, _| rule.limit(format!("({CHARMED} or {HELD})"))),
    (
        "one willing creature, or a creature that is grappled by @, incapacitated, or restrained",
        |rule, _| {
            let helpless = "$target.prevented(act) or $target.has_tag(restrained)";
            rule.limit(format!("({HELD} or {CHARMED} or {helpless})"))
        },
    ),
    ("@ slams creatures grappled by it into each other or a solid surface", |rule, _| {
        rule.aim.spares_friends = true;
        rule.limit(HELD.into())
    }),
    // Conditions on a part.
    ("if (?:the target|it) is a creature(?: or a flammable object)?", |_, _| Some(())),
    (
        "if (?:the target|it) is (?:an? )?<size> or smaller(?: creature)?(?: grappled by @)?,?",
        |rule, found| {
            let held = found.says("grappled").then(|| HELD.to_owned());
            size_limit(found).into_iter().chain(held).try_for_each(|test| rule.gate(found, test))
        },
    ),
    ("if the target is an? (?<kind>humanoid|beast|giant|fiend|undead),", |rule, found| {
        rule.gate(found, one_of(&found.group("kind")?.text))
    }),
    (
        "if the target is a creature other than (?<kinds>an? [a-z]+(?: or (?:an? )?[a-z]+)?),",
        |rule, found| rule.gate(found, format!("not {}", one_of(&found.group("kinds")?.text))),
    ),
    (
        "if the target is a creature that has (?<most>[0-9]{1,6}) hit points or fewer,",
        |rule, found| rule.gate(found, format!("$target.hp <= {}", found.group("most")?.number()?)),
    ),
    ("if the target is wearing nonmagical metal armor,", |rule, found| {
        rule.gate(found, one_of("metal_armoured"))
    }),
];

impl Rule {
    fn limit(&mut self, test: String) -> Option<()> {
        aiming(self)?.aim.limits.push(test);
        Some(())
    }

    /// With a comma it is about what follows, and else about what came before.
    fn gate(&mut self, found: &Found, test: String) -> Option<()> {
        match found.text.ends_with(',') {
            true => self.scope.gates.push(test),
            false => self.steps.last_mut()?.outcomes.last_mut()?.gates.push(test),
        }
        Some(())
    }
}

/// The aim comes before any effect, and a hit has none of its own.
fn aiming(rule: &mut Rule) -> Option<&mut Rule> {
    (rule.hit.is_none() && rule.does_nothing()).then_some(rule)
}

/// A description of the action, which may give the size of its area but nothing else.
fn flourish(rule: &mut Rule, found: &Found) -> Option<()> {
    let rules = phrase!(
        "damage|saving|dc|must|can't|if|unless|until|while|points|advantage|disadvantage|attacks?\
         |prone|speed|darkness|obscured|pushe[sd]|pull(?:s|ed)|<condition>"
    );
    let aim = &mut aiming(rule).filter(|_| found.find(rules).is_none())?.aim;
    aim.spares_friends |= found.find(phrase!("cone|line")).is_some();
    let place = if found.says("at a point") { &mut aim.range } else { &mut aim.size };
    *place = found.squares().or(*place);
    Some(())
}

pub fn size_limit(found: &Found) -> Option<String> {
    let size = found.find(phrase!("<size> or smaller"))?;
    let sizes = ["tiny", "small ", "medium", "large", "huge", "gargantuan"];
    let rank = sizes.iter().position(|name| size.text.starts_with(name))?;
    Some(format!("$target.size <= {}", rank + 1))
}

/// That the target has one of the tags in such as `an elf or undead`.
fn one_of(kinds: &str) -> String {
    let kinds = kinds.split(' ').filter(|word| !matches!(*word, "a" | "an" | "or" | "and"));
    let tests: Vec<_> = kinds.map(|it| format!("$target.has_tag({})", names::legal(it))).collect();
    if tests.len() == 1 { tests.concat() } else { format!("({})", tests.join(" or ")) }
}
