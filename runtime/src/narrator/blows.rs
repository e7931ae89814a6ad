//! Rolls, swings, damage and healing: the events that are told together.

use fracas_ir::{PoolId, find};
use fracas_messages::Kind;

use super::Tone;
use super::teller::{Teller, Told};
use super::voice::{NONE, Noun, values};
use crate::{Checkpoint, Event, EventKind, Name, Outcome, Question, Visibility};

/// What a blow did, in all its parts.
struct Harm<'a> {
    harm: String,
    amount: i64,
    /// Of its pool's maximum, in hundredths.
    share: Option<f64>,
    /// Of its first part.
    damage_type: Noun<'a>,
    /// On what softened it and what it left.
    notes: Vec<Option<String>>,
}

impl<'a> Teller<'a> {
    pub(super) fn roll(&self, event: &'a Event) -> Told {
        let &EventKind::Check {
            ref label,
            dice,
            ref faces,
            total,
            dc,
            opposed,
            ref band,
            visibility,
            ..
        } = &event.kind
        else {
            return None;
        };
        let (check, band) = (Noun::Named(Kind::Check, label), Noun::Named(Kind::Band, band));
        match visibility {
            _ if self.narrator.rolls => {}
            _ if !self.actor(event).is_viewer() => return None,
            Visibility::Hide => return None,
            Visibility::Summary => {
                return self.say(Tone::Aside, "check_summary", event, values![check, band]);
            }
            Visibility::Show => {}
        }
        let faces =
            (faces.len() > 1).then(|| Vec::from_iter(faces.iter().map(i32::to_string)).join(", "));
        let sign = (total != dice).then_some(if total < dice { "minus" } else { "plus" });
        let (bonus, dc) = ((total - dice).abs(), opposed.then_some(dc));
        let values = values![check, band, dice, faces, sign, bonus, total, dc];
        self.say(Tone::Aside, "check", event, values)
    }

    pub(super) fn swing(&mut self, event: &'a Event) -> Told {
        let EventKind::Swing { outcome, attack, item, defence } = &event.kind else { return None };
        let (voice, item) = (self.voice, Noun::maybe(Kind::Item, item.as_deref()));
        let attack = attack.as_deref().map_or(item, |name| Noun::Named(Kind::Attack, name));
        let subject = match attack {
            // A name such as `a rusty sword` cannot follow `the troll's`.
            Noun::Named(..) if voice.word(attack, Some("article")) == NONE => "attack",
            _ if self.actor(event).is_viewer() => "you",
            _ => "actor",
        };
        let (is_defended, defence) =
            (defence.is_some(), Noun::maybe(Kind::Band, defence.as_deref()));
        let (tone, outcome) = match outcome {
            Outcome::Miss => {
                return self.say(Tone::Plain, "swing_missed", event, values![attack, subject]);
            }
            Outcome::Avoided => {
                let values = values![attack, subject, defence];
                return self.say(Tone::Plain, "swing_avoided", event, values);
            }
            Outcome::Hit => (Tone::Plain, "hit"),
            Outcome::Crit => (Tone::Dramatic, "crit"),
        };
        let lessened = is_defended.then(|| voice.say("note_lessened", values![defence]));
        if self.is_reacted_to(event) {
            let values = values![attack, subject, outcome, notes = voice.notes([lessened])];
            return self.say(tone, "swing_struck", event, values);
        }
        let its_damage = self.take_if(|next| {
            matches!(next.kind, EventKind::Damage { .. }) && are_between_the_same(next, event)
        });
        let (harm, amount, share, damage_type, notes) =
            match its_damage.and_then(|blow| self.harm(blow)) {
                Some(it) => (it.harm, Some(it.amount), it.share, it.damage_type, it.notes),
                None => (String::new(), None, None, Noun::Absent, Vec::new()),
            };
        let notes = voice.notes([lessened].into_iter().chain(notes));
        let values = values![attack, subject, outcome, harm, amount, share, damage_type, notes];
        self.say(tone, "swing_hit", event, values)
    }

    /// Whether someone has a say in a swing's blow before its damage, which may then never come.
    fn is_reacted_to(&self, swing: &Event) -> bool {
        let is_over = |next: &Event| match next.kind {
            EventKind::Damage { .. } => are_between_the_same(next, swing),
            EventKind::Swing { .. } | EventKind::Turn {} => true,
            _ => next.pulse != swing.pulse,
        };
        self.events[self.next..].iter().take_while(|next| !is_over(next)).any(|next| {
            let checkpoint = match &next.kind {
                EventKind::Reaction { checkpoint, .. } => *checkpoint,
                EventKind::Question { asked } => asked.checkpoint,
                _ => return false,
            };
            checkpoint == Checkpoint::OnDamageTaken
                && [&next.actor, &next.target].contains(&&swing.actor)
        })
    }

    pub(super) fn question(&self, event: &'a Event) -> Told {
        let EventKind::Question { asked } = &event.kind else { return None };
        let Question { ref name, ref definition, amount, total, dc, visibility, .. } = **asked;
        let is_shown = self.narrator.rolls
            || (visibility == Some(Visibility::Show) && self.actor(event).is_viewer());
        let [total, dc] = [total, dc].map(|number| number.filter(|_| is_shown));
        let reaction = reaction_called(name, definition);
        self.say(Tone::Plain, "question", event, values![reaction, amount, total, dc])
    }

    pub(super) fn reaction(&self, event: &'a Event) -> Told {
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
        let reaction = reaction_called(name, definition);
        let id = match redirected_to {
            Some(_) if *redirected_to == event.actor => "reaction_guards",
            Some(victim) => {
                let values = values![reaction, victim = self.person(Some(victim))];
                return self.say(Tone::Plain, "reaction_passes", event, values);
            }
            None if *cancelled && *checkpoint == Checkpoint::OnDamageTaken => "reaction_stops",
            None if *rerolled => "reaction_rerolls",
            None => "reaction",
        };
        self.say(Tone::Plain, id, event, values![reaction])
    }

    pub(super) fn damage(&mut self, event: &'a Event) -> Told {
        let EventKind::Damage { ability, affect, .. } = &event.kind else { return None };
        let cause = match (affect, ability) {
            (Some(affect), _) => Noun::Named(Kind::Affect, affect),
            (_, Some(ability)) => Noun::Named(Kind::Ability, ability),
            _ => self.other(event).unwrap_or(Noun::Absent),
        };
        let Harm { harm, amount, share, damage_type, notes } = self.harm(event)?;
        let notes = self.voice.notes(notes);
        let values = values![cause, harm, amount, share, damage_type, notes];
        self.say(Tone::Plain, "damage", event, values)
    }

    fn harm(&mut self, blow: &'a Event) -> Option<Harm<'a>> {
        let EventKind::Damage { pool, .. } = &blow.kind else { return None };
        let (voice, pack, mut parts) = (self.voice, self.voice.pack, vec![blow]);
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
            let damage_type = Noun::maybe(Kind::DamageType, damage_type.as_deref());
            sizes.push((applied.saturating_add(overflow), damage_type));
            // Less than a point is only rounding.
            for (sum, points) in
                softened.iter_mut().zip([resisted, -resisted, soaked, absorbed as f64])
            {
                *sum += points.floor().max(0.0);
            }
            was_applied |= applied > 0;
        }
        let felt = sizes.iter().filter(|(amount, _)| *amount > 0);
        let amount = felt.clone().map(|(amount, _)| *amount).fold(0, i64::saturating_add);
        let damage_type = sizes.first()?.1;
        let part = |&(amount, damage_type): &(i64, Noun)| {
            voice.say("harm_part", values![amount, damage_type])
        };
        let harm = |parts: String| voice.say("harm", values![parts]);
        // In "4 and 3 fire damage", both would seem to be fire.
        let harm = if felt.clone().any(|(_, damage_type)| matches!(damage_type, Noun::Absent)) {
            voice.list(felt.map(part).map(harm).collect())
        } else {
            voice.list(felt.map(part).collect()).map(harm)
        };
        let harm = match harm {
            Some(harm) => harm,
            None if sizes.len() == 1 => voice.say("harm_none", values![damage_type]),
            None => voice.say("harm_none", values![damage_type = Noun::Absent]),
        };
        let notes = ["note_resisted", "note_extra", "note_soaked", "note_absorbed"];
        let mut notes: Vec<_> = (notes.into_iter().zip(softened))
            .map(|(id, amount)| (amount > 0.0).then(|| voice.say(id, values![amount])))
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
        let change = self.take_if(|next| was_applied && changed_pool(next, blow) == Some(&**pool));
        notes.push(change.and_then(|change| self.level("note_left", change)));
        let share = match change.map(|change| &change.kind) {
            Some(&EventKind::PoolChanged { max, .. }) => {
                Some((amount as f64 * 100.0 / max.max(1) as f64).ceil().min(100.0))
            }
            _ => (amount == 0).then_some(0.0),
        };
        Some(Harm { harm, amount, share, damage_type, notes })
    }

    /// A heal is told right after the change that it made.
    pub(super) fn pool_change(&mut self, event: &'a Event) -> Told {
        let &EventKind::PoolChanged { ref pool, from, to, max } = &event.kind else { return None };
        let is_its_heal = |next: &Event| {
            matches!(next.kind, EventKind::Healed { .. }) && next.target == event.target
        };
        if let Some(heal) = self.take_if(is_its_heal) {
            return self.heal(heal, self.level("note_now", event));
        }
        if !self.narrator.rolls {
            return None;
        }
        let (pool, before) = (Noun::Named(Kind::Pool, pool), (from != to).then_some(from));
        self.say(Tone::Aside, "pool_changed", event, values![pool, value = to, max, before])
    }

    pub(super) fn heal(&self, event: &'a Event, level: Option<String>) -> Told {
        let &EventKind::Healed { ref pool, amount } = &event.kind else { return None };
        let id = if self.other(event).is_some() { "healed_by" } else { "healed" };
        let (pool, notes) = (Noun::Named(Kind::Pool, pool), self.voice.notes([level]));
        self.say(Tone::Plain, id, event, values![pool, amount, notes])
    }

    /// A note on how full a change left its pool.
    fn level(&self, id: &str, change: &Event) -> Option<String> {
        let &EventKind::PoolChanged { ref pool, to, max, .. } = &change.kind else { return None };
        Some(self.voice.say(id, values![pool = Noun::Named(Kind::Pool, pool), value = to, max]))
    }
}

/// By its own name, else by that of the affect that holds it.
fn reaction_called<'a>(name: &'a Option<Name>, definition: &'a str) -> Noun<'a> {
    let affect = Noun::maybe(Kind::Affect, definition.strip_prefix("affect_defs."));
    name.as_deref().map_or(affect, |name| Noun::Named(Kind::Reaction, name))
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
