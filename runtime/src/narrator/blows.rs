//! Rolls, swings, damage and healing: the events that are told together.

use fracas_ir::{AffectId, PoolId, find};

use super::{
    Teller, Tone,
    english::{Parties, bracketed, called, listed, maybe, number, spaced, without_article},
};
use crate::{Checkpoint, Event, EventKind, Outcome, Visibility};

/// Avoidance labels that read as verbs.
const DEFENCES: [&str; 5] = ["dodge", "parry", "block", "evade", "deflect"];

type Told = Option<(Tone, String)>;

impl Teller<'_> {
    pub(super) fn roll(&self, event: &Event) -> Told {
        let EventKind::Check { label, dice, faces, total, dc, opposed, band, visibility, .. } =
            &event.kind
        else {
            return None;
        };
        let roller = self.parties(event).actor;
        let numbers = match visibility {
            _ if self.narrator.rolls => true,
            Visibility::Show | Visibility::Summary if roller.is_viewer => {
                *visibility == Visibility::Show
            }
            _ => return None,
        };
        let mut text = format!("{} {}: ", roller.does("roll"), spaced(label));
        if numbers {
            text += &number(*dice);
            if faces.len() > 1 {
                text += &format!(" {:?}", &faces[..]);
            }
            if total != dice {
                let sign = if total < dice { '-' } else { '+' };
                text += &format!(" {sign} {} = {}", number((total - dice).abs()), number(*total));
            }
            text += &maybe(opposed.then_some(*dc), |dc| format!(" against {}", number(dc)));
            text += ", ";
        }
        Some((Tone::Aside, format!("{text}{}.", spaced(band))))
    }

    pub(super) fn swing(&mut self, event: &Event) -> Told {
        let EventKind::Swing { outcome, attack, item, defence } = &event.kind else { return None };
        let Parties { actor, target, .. } = self.parties(event);
        let item = item.as_ref().map(|item| called(&self.pack().items, item));
        // A name such as `a rusty sword` cannot follow `the troll's`.
        let (owned, wielded) = match attack.as_deref().map(spaced).or(item) {
            Some(weapon) if without_article(&weapon).is_some() => (None, format!(" with {weapon}")),
            weapon => (weapon, String::new()),
        };
        let strikes = |verb: &str, verbs: &str| match &owned {
            Some(weapon) => format!("{} {weapon} {verbs} {target}", actor.whose()),
            None => {
                format!("{actor} {} {target}{wielded}", if actor.is_viewer { verb } else { verbs })
            }
        };
        let (tone, hit) = match outcome {
            Outcome::Miss => return Some((Tone::Plain, strikes("miss", "misses") + ".")),
            Outcome::Avoided => {
                let defence = defence.as_deref();
                let verb = DEFENCES
                    .into_iter()
                    .find(|verb| defence.is_some_and(|label| label.eq_ignore_ascii_case(verb)));
                let how = bracketed([defence.filter(|_| verb.is_none()).map(spaced)]);
                let blow = format!("{} {}", actor.whose(), owned.as_deref().unwrap_or("attack"));
                let text = format!("{} {blow}{how}.", target.does(verb.unwrap_or("avoid")));
                return Some((Tone::Plain, text));
            }
            Outcome::Hit if self.is_reacted_to(event) => {
                (Tone::Plain, strikes("strike at", "strikes at"))
            }
            Outcome::Crit if self.is_reacted_to(event) => {
                (Tone::Dramatic, strikes("strike hard at", "strikes hard at"))
            }
            Outcome::Hit => (Tone::Plain, strikes("hit", "hits")),
            Outcome::Crit => (Tone::Dramatic, strikes("critically hit", "critically hits")),
        };
        let lessened = defence.as_ref().map(|defence| format!("less a {}", spaced(defence)));
        let its_damage = self.take_if(|next| {
            matches!(next.kind, EventKind::Damage { .. }) && are_between_the_same(next, event)
        });
        let (harm, mut notes) = its_damage.and_then(|blow| self.harm(blow)).unwrap_or_default();
        notes.insert(0, lessened);
        let harm = maybe(its_damage, |_| format!(" for {harm}"));
        let stop = if tone == Tone::Dramatic { '!' } else { '.' };
        Some((tone, format!("{hit}{harm}{}{stop}", bracketed(notes))))
    }

    /// Whether someone has a say in a swing's blow before its damage, which may then never come.
    fn is_reacted_to(&self, swing: &Event) -> bool {
        let is_over = |next: &Event| match next.kind {
            EventKind::Damage { .. } => are_between_the_same(next, swing),
            EventKind::Swing { .. } | EventKind::Turn {} => true,
            _ => next.pulse != swing.pulse,
        };
        self.events[self.next..].iter().take_while(|next| !is_over(next)).any(|next| {
            matches!(next.kind, EventKind::Reaction { checkpoint: Checkpoint::OnDamageTaken, .. })
                && [&next.actor, &next.target].contains(&&swing.actor)
        })
    }

    pub(super) fn reaction(&self, event: &Event) -> Told {
        let EventKind::Reaction {
            checkpoint,
            definition,
            name,
            cancelled,
            rerolled,
            redirected_to,
        } = &event.kind
        else {
            return None;
        };
        let reactor = self.parties(event).actor;
        let what = match redirected_to {
            Some(_) if *redirected_to == event.actor => {
                reactor.does("step") + " in to take the blow"
            }
            Some(victim) => {
                format!("{} the blow on to {}", reactor.does("pass"), self.person(Some(victim)))
            }
            None if *cancelled && *checkpoint == Checkpoint::OnDamageTaken => {
                reactor.does("stop") + " the blow"
            }
            None if *rerolled => reactor.does("call") + " for a reroll",
            None => reactor.does("react"),
        };
        let affect = definition.strip_prefix("affect_defs.");
        let name = name
            .as_deref()
            .map(spaced)
            .or(affect.map(|affect| called(&self.pack().affects, affect)));
        let with = maybe(name, |name| format!(" with {name}"));
        Some((Tone::Plain, format!("{what}{with}.")))
    }

    pub(super) fn damage(&mut self, event: &Event) -> Told {
        let EventKind::Damage { ability, affect, .. } = &event.kind else { return None };
        let Parties { actor, target, are_two } = self.parties(event);
        let pack = self.pack();
        let cause = match (affect, ability) {
            (Some(affect), _) => Some(called(&pack.affects, affect)),
            (_, Some(ability)) => Some(called(&pack.abilities, ability)),
            _ => are_two.then(|| actor.to_string()),
        };
        let from = maybe(cause, |cause| format!(" from {cause}"));
        let (harm, notes) = self.harm(event)?;
        Some((Tone::Plain, format!("{} {harm}{from}{}.", target.does("take"), bracketed(notes))))
    }

    /// How much a blow did, in all its parts, and notes on what softened it and what it left.
    fn harm(&mut self, blow: &Event) -> Option<(String, Vec<Option<String>>)> {
        let EventKind::Damage { pool, .. } = &blow.kind else { return None };
        let (pack, mut parts) = (self.pack(), vec![blow]);
        while let Some(part) = self.take_if(|next| is_another_part(next, &parts)) {
            parts.push(part);
        }
        let (mut sizes, mut softened, mut was_applied) = (Vec::new(), [0.0; 4], false);
        for part in parts {
            let EventKind::Damage {
                ref damage_type,
                resisted,
                soaked,
                absorbed,
                applied,
                overflow,
                ..
            } = part.kind
            else {
                continue;
            };
            let kind = maybe(damage_type.as_ref(), |kind| {
                format!(" {}", called(&pack.damage_types, kind))
            });
            sizes.push((applied.saturating_add(overflow), kind));
            // Less than a point is only rounding.
            for (sum, points) in
                softened.iter_mut().zip([resisted, -resisted, soaked, absorbed as f64])
            {
                *sum += points.floor().max(0.0);
            }
            was_applied |= applied > 0;
        }
        let harm = if sizes.iter().any(|(size, _)| *size > 0) {
            listed(
                sizes
                    .iter()
                    .filter(|(size, _)| *size > 0)
                    .map(|(size, kind)| format!("{size}{kind}")),
            )
        } else if let [(_, kind)] = &sizes[..] {
            format!("no{kind}")
        } else {
            "no".to_owned()
        };
        let notes = softened.into_iter().zip(["resisted", "extra", "soaked", "absorbed"]);
        let mut notes: Vec<_> = notes
            .map(|(points, what)| (points > 0.0).then(|| format!("{points} {what}")))
            .collect();

        let is_a_buffer = |name: &str| {
            find::<_, PoolId>(&pack.pools, name).is_some_and(|id| pack[id].max_attr.is_none())
        };
        let was_absorbed = softened[3] > 0.0;
        while self
            .take_if(|next| {
                changed_pool(next, blow).is_some_and(|changed| {
                    was_absorbed && changed != &**pool && is_a_buffer(changed)
                })
            })
            .is_some()
        {}
        if let Some(change) =
            self.take_if(|next| was_applied && changed_pool(next, blow) == Some(&**pool))
        {
            notes.push(self.level(change).map(|level| level + " left"));
        }
        Some((format!("{harm} damage"), notes))
    }

    /// Whether the affect that the present event ends is a ward that a blow has just used up.
    pub(super) fn is_a_broken_ward(&self, expiry: &Event, affect: &str) -> bool {
        let pack = self.pack();
        let is_a_ward = |name: &str| {
            find::<_, AffectId>(&pack.affects, name).is_some_and(|id| pack[id].absorbs.is_some())
        };
        let is_of_the_blow = |event: &&Event| {
            event.target == expiry.target
                && event.pulse == expiry.pulse
                && match &event.kind {
                    EventKind::AffectExpired { affect } => is_a_ward(affect),
                    kind => {
                        matches!(kind, EventKind::Damage { .. } | EventKind::PoolChanged { .. })
                    }
                }
        };
        let mut earlier = self.events[..self.next].iter().rev().take_while(is_of_the_blow);
        is_a_ward(affect)
            && earlier.any(|event| matches!(event.kind, EventKind::Damage { absorbed: 1.., .. }))
    }

    /// A heal is told right after the change that it made.
    pub(super) fn pool_change(&mut self, event: &Event) -> Told {
        let EventKind::PoolChanged { from, to, .. } = event.kind else { return None };
        let level = self.level(event);
        let is_its_heal = |next: &Event| {
            matches!(next.kind, EventKind::Healed { .. }) && next.target == event.target
        };
        if let Some(heal) = self.take_if(is_its_heal) {
            return self.heal(heal, level.map(|level| format!("now {level}")));
        }
        let target = self.parties(event).target;
        let change = if from == to { String::new() } else { format!(", from {from}") };
        let text = format!("{} at {}{change}.", target.does("be"), level?);
        self.narrator.rolls.then_some((Tone::Aside, text))
    }

    pub(super) fn heal(&self, event: &Event, level: Option<String>) -> Told {
        let EventKind::Healed { pool, amount } = &event.kind else { return None };
        let Parties { actor, target, are_two } = self.parties(event);
        let gain = format!("{amount} {}", called(&self.pack().pools, pool));
        let text = match are_two {
            true => format!("{} {gain} to {target}", actor.does("restore")),
            false => format!("{} {gain}", target.does("regain")),
        };
        Some((Tone::Plain, format!("{text}{}.", bracketed([level]))))
    }

    /// `12/40 hp`.
    fn level(&self, change: &Event) -> Option<String> {
        let EventKind::PoolChanged { pool, to, max, .. } = &change.kind else { return None };
        Some(format!("{to}/{max} {}", called(&self.pack().pools, pool)))
    }
}

fn are_between_the_same(first: &Event, second: &Event) -> bool {
    (&first.actor, &first.target) == (&second.actor, &second.target)
}

/// The parts of a blow are told in a row, each with a type of its own.
fn is_another_part(next: &Event, parts: &[&Event]) -> bool {
    let EventKind::Damage { damage_type, pool, ability, affect, .. } = &next.kind else {
        return false;
    };
    parts.iter().all(|part| {
        let EventKind::Damage {
            damage_type: its_type,
            pool: its_pool,
            ability: its_ability,
            affect: its_affect,
            ..
        } = &part.kind
        else {
            return false;
        };
        are_between_the_same(next, part)
            && (next.pulse, pool, ability, affect)
                == (part.pulse, its_pool, its_ability, its_affect)
            && damage_type != its_type
    })
}

/// The pool of a blow's victim that an event changes.
fn changed_pool<'a>(event: &'a Event, blow: &Event) -> Option<&'a str> {
    let EventKind::PoolChanged { pool, .. } = &event.kind else { return None };
    (event.target == blow.target).then_some(&**pool)
}
