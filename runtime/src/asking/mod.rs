//! A zone that waits for a player's answer.
//!
//! The command that came to the question is unfinished. The zone keeps the world from before it, shows the
//! one at the question, and on each answer plays the command again with the answers so far.

mod deed;
mod trail;

use std::sync::Arc;

use fracas_ir::find;

pub(crate) use self::deed::{Deed, ScenarioOps, Unfinished};
use self::trail::Trail;
use crate::{
    Command, Event, EventMask, Refusal, ScriptLimits, Zone,
    eval::{StreamPosition, Tape},
    link::Linked,
    rules::{
        Exec, Inquiry,
        exec::{Reply, Sitting},
    },
    world::World,
};

/// Whether a scenario's ops succeeded, or why a command was refused.
type Done = Result<bool, Refusal>;

/// Only a zone whose pack has a reaction that asks has one.
pub(crate) struct Asking {
    /// Whether a player who may be asked is present, if that is known.
    has_audience: Option<bool>,
    /// While the zone waits, it starts just before the unfinished command.
    trail: Trail,
    /// Copies of the zone share it.
    wait: Option<Arc<Wait>>,
    /// Kept for its memory.
    spare: Option<World>,
}

#[derive(Clone)]
struct Wait {
    unfinished: Unfinished,
    /// Those that the command began under.
    limits: ScriptLimits,
    /// How many of its events are behind it, whether or not the engine had subscribed to them.
    told: usize,
    question: Event,
}

impl Zone {
    /// The `question` event that the zone is waiting on, whatever the subscription.
    ///
    /// Until an [`Answer`](crate::command::Answer) comes, queries show the zone as it stood at the question.
    pub fn question(&self) -> Option<&Event> {
        Some(&self.asking.as_ref()?.wait.as_ref()?.question)
    }

    pub(crate) fn unless_waiting<E>(&self, error: E) -> Result<(), E> {
        self.question().map_or(Ok(()), |_| Err(error))
    }
}

impl Asking {
    pub fn new(program: &Linked) -> Option<Box<Self>> {
        (!program.askable.is_empty()).then(|| {
            Box::new(Self {
                has_audience: None,
                trail: Trail::new(program),
                wait: None,
                spare: None,
            })
        })
    }

    /// Call when the world has changed other than through this.
    pub fn lose_track(&mut self) {
        self.has_audience = None;
        self.trail.end();
    }

    /// Call when the world has become a copy of the other's.
    pub fn follow(&mut self, other: &Self) {
        self.wait.clone_from(&other.wait);
        if self.wait.is_some() {
            self.trail.start_as(&other.trail);
        }
    }

    /// The command that waits, and the world and the dice from before it.
    pub fn unfinished(&self) -> Option<(&Unfinished, &World, StreamPosition)> {
        Some((&self.wait.as_ref()?.unfinished, &self.trail.world, self.trail.stream))
    }

    pub fn obey(&mut self, exec: &mut Exec<'_>, command: &Command) -> Done {
        if let Some(wait) = &mut self.wait {
            return match command {
                Command::Answer(answer) => self.answer(exec, answer.yes),
                Command::Reseed(reseed) => {
                    Arc::make_mut(wait).unfinished.seed = Some(reseed.seed);
                    Ok(true)
                }
                _ => Err(Refusal::Waiting),
            };
        }
        match command {
            _ if !self.may_ask(exec, Some(command)) => {
                exec.carry_out_command(command).map(|()| true)
            }
            Command::Advance(time) => {
                let pulses = exec.wind_clock(*time)?;
                self.advance(exec, exec.world.now + pulses)
            }
            _ => self.undertake(exec, Deed::Command(command.clone())),
        }
    }

    pub fn run_ops(&mut self, exec: &mut Exec<'_>, ops: ScenarioOps) -> Done {
        if self.may_ask(exec, None) { self.undertake(exec, Deed::Ops(ops)) } else { ops.run(exec) }
    }

    /// Takes up a snapshot's command, in the world from before it. If it does not come to the same questions,
    /// this leaves that world as it is and says no.
    pub fn resume(&mut self, exec: &mut Exec<'_>, unfinished: Unfinished) -> bool {
        let (asked, oracle) = (unfinished.asked.clone(), exec.draws.oracle.take());
        let mask = std::mem::replace(&mut exec.outbox.mask, EventMask::NONE);
        self.trail.start(exec);
        _ = self.sit(exec, unfinished, exec.script_limits, 0);
        (exec.outbox.mask, exec.draws.oracle) = (mask, oracle);
        self.wait.take_if(|wait| wait.unfinished.asked != asked);
        if self.wait.is_none() {
            self.trail.rewind(exec);
        }
        self.wait.is_some()
    }

    fn may_ask(&mut self, exec: &Exec<'_>, command: Option<&Command>) -> bool {
        let Linked { askable, pack, .. } = exec.program;
        let has_audience = self.has_audience.get_or_insert_with(|| {
            let mut players = exec.world.entities.iter().filter(|it| it.player && it.is_present());
            players.any(|player| askable[player.creature().index()])
        });
        if let Some(Command::Spawn(spawn)) = command
            && spawn.player == Some(true)
        {
            *has_audience |=
                find(&pack.creatures, &spawn.creature).is_some_and(|at: usize| askable[at]);
        }
        // The simulator has nobody to answer, and would count what is played twice.
        let may_ask = *has_audience && exec.outbox.scorekeeper.is_none();
        if !may_ask {
            self.trail.end();
        }
        may_ask
    }

    /// Each pulse is a deed of its own, so that an answer plays only one again.
    fn advance(&mut self, exec: &mut Exec<'_>, end: u64) -> Done {
        while self.wait.is_none() && exec.world.now < end {
            self.undertake(exec, Deed::Pulse { left: end - exec.world.now })?;
        }
        Ok(true)
    }

    fn undertake(&mut self, exec: &mut Exec<'_>, mut deed: Deed) -> Done {
        // A trail holds only commands, and not what an oracle decided.
        let can_be_trailed = exec.draws.oracle.is_none() && !matches!(deed, Deed::Ops(_));
        if !can_be_trailed || self.trail.is_due(exec) {
            self.trail.start(exec);
            self.has_audience = None;
        }
        if can_be_trailed {
            let (told, began) = (exec.outbox.events.len(), exec.world.now);
            exec.inquiry = Inquiry::Watching { asked_at: None };
            let done = deed.carry_out(exec);
            let inquiry = std::mem::replace(&mut exec.inquiry, Inquiry::Closed);
            let Inquiry::Watching { asked_at: Some(asked_at) } = inquiry else {
                match deed {
                    Deed::Command(command) => self.trail.extend(command),
                    Deed::Pulse { .. } => self.trail.extend_by(exec.world.now - began),
                    Deed::Ops(_) => self.trail.end(),
                }
                return done;
            };
            // How far the clock leaps goes by timers that have lapsed, which a snapshot must not show.
            if let Deed::Pulse { left } = &mut deed {
                let quiet = asked_at.saturating_sub(began + 1);
                *left -= quiet;
                self.trail.extend_by(quiet);
            }
            exec.outbox.events.truncate(told);
            self.trail.retrace(exec);
        }
        self.sit(exec, Unfinished::new(deed), exec.script_limits, 0)
    }

    fn answer(&mut self, exec: &mut Exec<'_>, yes: bool) -> Done {
        let wait = self.wait.take().ok_or(Refusal::NotWaiting)?;
        let Wait { mut unfinished, limits, told, .. } = Arc::unwrap_or_clone(wait);
        unfinished.replies.push(Reply { yes, seed: unfinished.seed.take() });
        self.trail.rewind(exec);
        let left = if let Deed::Pulse { left } = unfinished.deed { left } else { 0 };
        let end = exec.world.now + left;
        let done = self.sit(exec, unfinished, limits, told)?;
        self.advance(exec, end).map(|_| done)
    }

    /// Plays a command from the start of the trail, to its end or to a new question, and tells the events
    /// after the first `told`.
    fn sit(
        &mut self,
        exec: &mut Exec<'_>,
        unfinished: Unfinished,
        limits: ScriptLimits,
        told: usize,
    ) -> Done {
        let Unfinished { deed, replies, decided, seed, .. } = unfinished;
        // With every event made, a count of them means the same under any subscription.
        let mask = std::mem::replace(&mut exec.outbox.mask, EventMask::ALL);
        let undrained = std::mem::take(&mut exec.outbox.events);
        let present_limits = std::mem::replace(&mut exec.script_limits, limits);
        Tape::insert(&mut exec.draws, decided, replies.is_empty());
        let world = self.spare.take().unwrap_or_else(|| World::new(exec.program));
        let sitting =
            Sitting { replies, asked: Vec::new(), undecided: Vec::new(), stop: None, world };
        (exec.inquiry, exec.outbox.took) = (Inquiry::Sitting(Box::new(sitting)), None);

        let mut done = deed.carry_out(exec);

        let decided = Tape::eject(&mut exec.draws);
        let mut events = std::mem::replace(&mut exec.outbox.events, undrained);
        (exec.outbox.mask, exec.script_limits) = (mask, present_limits);
        if let Inquiry::Sitting(sitting) = std::mem::replace(&mut exec.inquiry, Inquiry::Closed) {
            let Sitting { replies, asked, stop, mut world, .. } = *sitting;
            if let Some((question, told)) = stop {
                std::mem::swap(&mut exec.world, &mut world);
                events.truncate(told);
                events.push(question.clone());
                let unfinished = Unfinished { deed, replies, asked, decided, seed };
                self.wait = Some(Arc::new(Wait { unfinished, limits, told, question }));
                (done, exec.outbox.took) = (Ok(true), None);
            }
            self.spare = Some(world);
        }
        let news = events.into_iter().skip(told);
        exec.outbox.events.extend(news.filter(|event| event.kind.mask().intersects(mask)));
        self.trail.end();
        done
    }
}
