//! A swing, in its five steps.

use fracas_ir::{AttackId, CheckId, DamageTypeId, FormulaId, OpId, Profile, limits, math};

use super::{Rolled, Stakes};
use crate::{
    EventKind, EventMask, Outcome, Refusal,
    eval::{Crit, Frame, Rolling, SwingFacts, View},
    link::{AttackLink, Barred, Linked, Marks},
    rules::Exec,
    rules::damage::Blow,
    world::Slot,
};

/// What the defender's ladder made of a swing.
#[derive(Clone, Copy, Default)]
struct Defence {
    /// The check and the band that ended the ladder.
    by: Option<(CheckId, usize)>,
    reduce: Option<f64>,
}

impl View<'_> {
    /// Step 1: why a swing cannot be made, if it cannot.
    #[inline(always)]
    pub fn swing_gates(
        &self,
        attacker: Slot,
        defender: Slot,
        strike: &AttackLink,
    ) -> Result<(), Refusal> {
        let (this, that) = (&self.world[attacker], &self.world[defender]);
        let broken = |style| self.program.has_broken_profiles && self.program.profile(style).broken;
        if !this.is_alive() {
            Err(Refusal::Dead)
        } else if this.barred.any_of(Barred::ACT.with(Barred::ATTACK))
            || this.downed
            || broken(this.style)
        {
            Err(Refusal::Prevented)
        } else if attacker == defender || !self.is_at_hand(attacker, defender) || broken(that.style)
        {
            Err(Refusal::TargetInvalid)
        } else if strike.reach.is_some_and(|reach| self.is_beyond(reach, attacker, defender)) {
            Err(Refusal::OutOfRange)
        } else if !self.may_harm(attacker, defender) {
            Err(Refusal::Protected)
        } else {
            Ok(())
        }
    }

    #[inline(never)]
    pub fn is_beyond(&self, range: FormulaId, actor: Slot, target: Slot) -> bool {
        math::above(self.distance(actor, target), self.read(range, actor, target))
    }
}

impl<'a> Exec<'a> {
    /// The wielded weapon, else the natural attack, else bare hands.
    #[inline(always)]
    pub fn weapon(&self, slot: Slot) -> &'a AttackLink {
        self.program.strike(self.world[slot].weapon)
    }

    /// What a turn opens with: the first entry of a routine, else the weapon.
    pub fn first_strike(&self, slot: Slot) -> &'a AttackLink {
        let entry = self.program.profile(self.world[slot].style).multiattack.first();
        entry.map_or(self.weapon(slot), |entry| self.program.strike(Some(entry.attack)))
    }

    /// The gates, for a swing that is really tried.
    #[inline(always)]
    pub fn try_gates(&mut self, frame: &Frame, strike: &AttackLink) -> Result<(), Refusal> {
        let verdict = self.view().swing_gates(frame.actor, frame.target, strike);
        if frame.deliberate && matches!(verdict, Ok(()) | Err(Refusal::Protected)) {
            self.forfeit_protection(frame.actor, frame.target);
        }
        verdict
    }

    /// The `attack` op: its keys over the weapon, in a swing that shares the run's values.
    #[inline(never)]
    pub fn attack_op(&mut self, outer: &Frame, keys: Option<AttackId>, op: Option<OpId>) -> bool {
        let strike = self.program.strike(keys).over(self.weapon(outer.actor));
        let mut frame = Frame {
            agent: outer.actor,
            agent_at_actor: outer.actor,
            magnitude: 1.0,
            stacks: 1,
            crit: Crit::NONE,
            marks: outer.marks.without(Marks::CRIT),
            swing: SwingFacts::default(),
            ..*outer
        };
        if self.try_gates(&frame, &strike).is_err() {
            return false;
        }
        let landed = self.nested(
            frame.actor,
            |exec| exec.place_of(op?),
            |exec| {
                exec.draw_into_fight(frame.actor, frame.target);
                !exec.either_died(&frame) && exec.swing(&mut frame, &strike)
            },
        );
        landed == Some(true)
    }

    /// Steps 2 to 5, past the gates. Says whether it landed.
    pub fn swing(&mut self, frame: &mut Frame, strike: &AttackLink) -> bool {
        let (attacker, profile) =
            (frame.actor, self.program.profile(self.world[frame.actor].style));
        let [made, met] =
            [attacker, frame.target].map(|slot| self.program.style(self.world[slot].style));
        if !self.afford_on_credit(
            strike.price.saturating_add(made.prices[0]).saturating_add(met.prices[1]),
        ) {
            return false;
        }
        self.add_attack_tags(frame, strike);
        let Some((outcome, defence)) = self.rolls(profile, frame, strike) else { return false };
        self.score(|scorekeeper, view| scorekeeper.swing(view.world[attacker].seat(), outcome));
        self.tell_swing(attacker, frame.target, strike, outcome, defence.by);
        let landed = matches!(outcome, Outcome::Hit | Outcome::Crit);
        if landed {
            self.land(profile, frame, strike, defence.reduce.unwrap_or(0.0));
        }
        landed
    }

    #[inline(always)]
    pub fn add_attack_tags(&mut self, frame: &mut Frame, strike: &AttackLink) {
        let program: &'a Linked = self.program;
        if let Some(tags) = strike.tags.and_then(|attack| program.pack[attack].tags.as_ref()) {
            frame.tags = self.world.stage.extend(frame.tags, tags);
        }
    }

    /// Steps 2 to 4: reactions, `to_hit` and avoidance. `None` if a death cut the swing short.
    #[inline(always)]
    fn rolls(
        &mut self,
        profile: &Profile,
        frame: &mut Frame,
        strike: &AttackLink,
    ) -> Option<(Outcome, Defence)> {
        let extra_dc = if self.program.reacts { self.defender_reactions(frame) } else { 0.0 };
        if self.either_died(frame) {
            return None;
        }
        let stakes = Stakes { hit_bonus: strike.hit_bonus, extra_dc, tags: frame.tags };
        let outcome = self.roll_to_hit(profile, frame, stakes);
        if outcome == Outcome::Miss {
            return Some((outcome, Defence::default()));
        }
        frame.swing.crit = outcome == Outcome::Crit;
        let unstoppable = frame.swing.crit && profile.crit_skips_avoidance;
        let defence = if unstoppable { Defence::default() } else { self.avoidance(frame) };
        if defence.by.is_some() && defence.reduce.is_none() {
            return Some((Outcome::Avoided, defence));
        }
        (!self.either_died(frame)).then_some((outcome, defence))
    }

    #[inline(always)]
    fn roll_to_hit(&mut self, profile: &Profile, frame: &mut Frame, stakes: Stakes) -> Outcome {
        if let Some(check) = profile.to_hit {
            let rolled = self.roll_check(check, frame, stakes);
            self.run_band(rolled, frame);
            match rolled {
                Rolled { success: false, .. } => return Outcome::Miss,
                Rolled { critical: true, .. } => return Outcome::Crit,
                _ => {}
            }
        }
        match profile.crit_check {
            Some(check) if self.confirm_critical(check, frame) => Outcome::Crit,
            _ => Outcome::Hit,
        }
    }

    #[inline(never)]
    fn confirm_critical(&mut self, check: CheckId, frame: &mut Frame) -> bool {
        if self.either_died(frame) {
            return false;
        }
        let to_hit = frame.check;
        let rolled =
            self.roll_check(check, frame, Stakes { tags: frame.tags, ..Stakes::default() });
        self.run_band(rolled, frame);
        frame.check = to_hit;
        rolled.success
    }

    #[inline(always)]
    fn avoidance(&mut self, swing: &Frame) -> Defence {
        for &check in &self.program.profile(self.world[swing.target].style).avoidance {
            if self.either_died(swing) {
                break;
            }
            let mut frame = Frame::new(self.world, swing.target, swing.actor);
            frame.swing = swing.swing;
            let rolled = self.roll_check(
                check,
                &mut frame,
                Stakes { tags: swing.tags, ..Stakes::default() },
            );
            let reduce = rolled.band.and_then(|band| band.reduce).filter(|_| rolled.success);
            let reduce = reduce.map(|reduce| self.value(reduce, &frame));
            self.run_band(rolled, &mut frame);
            self.world.stage.end(frame.values);
            if rolled.success {
                return Defence { by: Some((check, rolled.index)), reduce };
            }
        }
        Defence::default()
    }

    /// Step 5: the damage, then `on_hit`.
    pub fn land(&mut self, profile: &Profile, frame: &mut Frame, strike: &AttackLink, reduce: f64) {
        let mut strikes = 1;
        if frame.swing.crit {
            self.make_critical(frame);
            let asked = self.world[frame.actor].known_attr(self.program.known.crit_strikes);
            strikes = math::small_count(asked).clamp(1, limits::CRIT_COUNT);
        }
        let (dice, damage_type) = match strike.dice {
            Some(dice) => (Some(dice), strike.damage_type),
            None => self.next_in_line(profile, frame.actor, strike),
        };

        let rolling = Rolling::times(frame.crit.dice);
        loop {
            let mut amount = match dice {
                Some(dice) => self.roll(dice, frame, rolling),
                None => 0.0,
            };
            if let Some(bonus) = strike.bonus.or(profile.damage_bonus) {
                amount += self.roll(bonus, frame, rolling);
            }
            amount = amount * self.key(strike.mult, frame, 1.0) * frame.crit.mult - reduce;
            self.deal(
                frame,
                frame.target,
                &Blow { amount, pool: None, tags: frame.swing_tags(damage_type) },
            );
            strikes -= 1;
            let price = || {
                strike
                    .price
                    .saturating_add(self.program.style(self.world[frame.actor].style).prices[0])
            };
            if strikes == 0 || self.either_died(frame) || !self.afford_on_credit(price()) {
                break;
            }
        }
        self.run_on_hit(frame, strike);
    }

    #[inline(always)]
    pub fn run_on_hit(&mut self, frame: &mut Frame, strike: &AttackLink) {
        if let Some(ops) =
            strike.on_hit.and_then(|attack| self.program.pack[attack].on_hit.as_ref())
        {
            frame.marks = frame.marks.only(Marks::PROC.with(Marks::CRIT));
            self.run(ops, frame);
        }
    }

    /// The dice, and the type if it has none, of an attack that has no dice of its own.
    #[inline(never)]
    fn next_in_line(
        &self,
        profile: &Profile,
        attacker: Slot,
        strike: &AttackLink,
    ) -> (Option<FormulaId>, Option<DamageTypeId>) {
        let natural = self.program.strike(self.program.pack[self.world[attacker].creature].weapon);
        let line = strike.over(self.weapon(attacker));
        let line = if line.dice.is_some() { line } else { line.over(natural) };
        (line.dice.or(profile.unarmed_dice), line.damage_type)
    }

    #[inline(always)]
    pub fn tell_swing(
        &mut self,
        attacker: Slot,
        defender: Slot,
        strike: &AttackLink,
        outcome: Outcome,
        defence: Option<(CheckId, usize)>,
    ) {
        self.tell(EventMask::SWING, attacker, defender, move |view| {
            let (program, names) = (view.program, &view.program.names);
            let wielded = view
                .wielded(attacker)
                .filter(|worn| program.pack[worn.item].weapon == strike.attack);
            EventKind::Swing {
                outcome,
                attack: strike.name.and_then(|attack| names.attacks[attack.index()].clone()),
                item: wielded.map(|worn| names.items[worn.item.index()].clone()),
                defence: defence.map(|(check, band)| {
                    let link = &program.checks[check.index()];
                    let has_bands = !program.pack[check].bands.is_empty();
                    if has_bands { link.band_labels[band].clone() } else { link.label.clone() }
                }),
            }
        });
    }
}
