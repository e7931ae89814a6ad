//! Checks: one mechanism for attacks, saves, skills and contests.

use fracas_ir::{
    Band, BusEvent, Check, CheckId, FormulaId, Roll, Versus, limits::CRIT_COUNT, math,
};

use crate::{
    EventKind, EventMask, Faces, Visibility,
    eval::{CheckFacts, Crit, Frame, Rolling, Upshot},
    link::{BandTest, Marks},
    rules::Exec,
    world::{NOBODY, Slot, TagChain},
};

/// What a swing adds to a check.
#[derive(Clone, Copy, Default)]
pub(crate) struct Stakes {
    pub hit_bonus: Option<FormulaId>,
    pub extra_dc: f64,
    /// The tags of the ability or the attack that caused it.
    pub tags: TagChain,
}

/// How a check came out. Its facts are in the frame.
#[derive(Clone, Copy)]
pub(crate) struct Rolled<'a> {
    pub success: bool,
    pub critical: bool,
    pub band: Option<&'a Band>,
    /// Where its label is in the check's list.
    pub index: usize,
}

impl<'a> Exec<'a> {
    /// The `check` op and command: a critical band makes the damage under it critical, and a save
    /// keeps any critical from its bands.
    #[inline(never)]
    pub fn check(&mut self, id: CheckId, frame: &mut Frame) -> bool {
        let rolled = self.roll_check(id, frame, Stakes { tags: frame.tags, ..Stakes::default() });
        let outer = (frame.crit, frame.marks);
        if rolled.critical {
            self.make_critical(frame);
        }
        let is_a_save = self.program.pack[id].target_rolls;
        if is_a_save {
            frame.drop_critical();
        }
        let saw_a_save = frame.saw_a_save || is_a_save;
        self.run_band(rolled, frame);
        ((frame.crit, frame.marks), frame.saw_a_save) = (outer, saw_a_save);
        rolled.success
    }

    pub fn make_critical(&self, frame: &mut Frame) {
        let (known, roller) = (&self.program.known, &self.world[frame.actor]);
        let dice = math::small_count(roller.known_attr(known.crit_dice)).clamp(1, CRIT_COUNT);
        frame.crit = Crit { dice, mult: roller.known_attr(known.crit_mult).max(1.0) };
        frame.marks = frame.marks.with(Marks::CRIT);
    }

    /// Runs a band's ops. A check among them does not outlast them as `$check`.
    #[inline(always)]
    pub fn run_band(&mut self, rolled: Rolled<'a>, frame: &mut Frame) {
        if let Some(band) = rolled.band.filter(|band| !band.ops.is_empty()) {
            let facts = frame.check;
            self.run(&band.ops, frame);
            frame.check = facts;
        }
    }

    /// Everything up to the band's ops: the roll, reactions, the band, the event and `OnCheck`.
    #[inline]
    pub fn roll_check(&mut self, id: CheckId, frame: &mut Frame, stakes: Stakes) -> Rolled<'a> {
        let (check, link): (&'a Check, _) =
            (&self.program.pack[id], &self.program.checks[id.index()]);
        let (roller, party) = if check.target_rolls {
            (frame.target, frame.actor)
        } else {
            (frame.actor, frame.target)
        };
        let party = if party == roller { NOBODY } else { party };
        let first_face = self.draws.kept.len();
        frame.bare = roller;
        let other = frame.other;
        if check.target_rolls && other == NOBODY {
            frame.other = party;
        }
        frame.check.tags = self.world.stage.extend(stakes.tags, &check.tags);

        self.begin_upshot();
        let dice = self.roll_dice(&check.roll, frame, Some(&link.tested_faces));
        let mut total = dice + self.key(check.roll.bonus, frame, 0.0);
        total += self.key(stakes.hit_bonus, frame, 0.0);
        let mut dc = stakes.extra_dc
            + match &check.versus {
                Versus::Nothing => 0.0,
                Versus::Dc(dc) => self.value(*dc, frame),
                Versus::Contest(roll) => self.contest(roll, frame),
            };
        if self.program.reacts {
            (total, dc) = self.after_roll(id, frame.check.tags, roller, party, total, dc);
        }

        frame.check =
            CheckFacts { total, margin: total - dc, success: false, seal: None, ..frame.check };
        let rolled = self.choose_band(check, &link.tests, frame, first_face);
        frame.check.success = rolled.success;
        frame.check.seal = self.end_upshot(Upshot::Band(id, rolled.index));
        (frame.bare, frame.other) = (frame.actor, other);

        if self.wants(EventMask::CHECK) {
            self.tell_check(id, [roller, party], [dice, total, dc], rolled, first_face);
        }
        self.draws.kept.truncate(first_face);
        self.fire(BusEvent::OnCheck, roller, party, |handler| {
            (handler.check, handler.swing) = (frame.check, frame.swing);
        });
        rolled
    }

    #[inline(always)]
    fn roll_dice(&mut self, roll: &Roll, frame: &Frame, tested: Option<&[i32]>) -> f64 {
        let dice = if roll.boon.is_some() || roll.bane.is_some() {
            self.weigh_sides(roll, frame)
        } else {
            roll.dice
        };
        match dice {
            Some(dice) => self.roll(dice, frame, Rolling { times: 1, tested }),
            None => 0.0,
        }
    }

    /// Which dice boon and bane call for.
    fn weigh_sides(&mut self, roll: &Roll, frame: &Frame) -> Option<FormulaId> {
        let [boon, bane] = [roll.boon, roll.bane]
            .map(|side| side.map_or(0.0, |side| self.value_or(side, frame, f64::NAN)));
        // Neither test holds for a side that is not a number.
        let alternative = if math::above(boon, 0.0) && math::at_least(0.0, bane) {
            roll.boon_dice
        } else if math::above(bane, 0.0) && math::at_least(0.0, boon) {
            roll.bane_dice
        } else {
            None
        };
        alternative.or(roll.dice)
    }

    #[inline(never)]
    fn contest(&mut self, roll: &Roll, frame: &Frame) -> f64 {
        let frame = Frame { bare: frame.target, ..*frame };
        self.roll_dice(roll, &frame, None) + self.key(roll.bonus, &frame, 0.0)
    }

    #[inline(always)]
    fn choose_band(
        &mut self,
        check: &'a Check,
        tests: &[BandTest],
        frame: &Frame,
        first_face: usize,
    ) -> Rolled<'a> {
        for (index, (band, test)) in check.bands.iter().zip(tests).enumerate() {
            let holds = match *test {
                BandTest::Always => true,
                BandTest::Shows(face) => {
                    self.draws.kept.iter().skip(first_face).any(|&kept| kept == face)
                }
                BandTest::MarginAtLeast(min) => math::at_least(frame.check.margin, min),
                BandTest::TotalAtLeast(min) => {
                    math::at_least(frame.check.total, self.value(min, frame))
                }
                BandTest::TotalAtMost(max) => {
                    math::at_least(self.value(max, frame), frame.check.total)
                }
                BandTest::Several => self.band_holds(band, frame, first_face),
            };
            if holds {
                let critical = band.critical && !check.target_rolls;
                return Rolled { success: band.success, critical, band: Some(band), index };
            }
        }
        let success = match check.versus {
            Versus::Nothing => math::truth(frame.check.total),
            _ => math::at_least(frame.check.margin, 0.0),
        };
        Rolled { success, critical: false, band: None, index: success.into() }
    }

    #[inline(never)]
    fn band_holds(&mut self, band: &Band, frame: &Frame, first_face: usize) -> bool {
        let CheckFacts { total, margin, .. } = frame.check;
        band.min.is_none_or(|min| math::at_least(total, self.value(min, frame)))
            && band.max.is_none_or(|max| math::at_least(self.value(max, frame), total))
            && band.margin_min.is_none_or(|min| math::at_least(margin, self.value(min, frame)))
            && band.margin_max.is_none_or(|max| math::at_least(self.value(max, frame), margin))
            && band.faces.is_none_or(|wanted| {
                let showing =
                    self.draws.kept[first_face..].iter().filter(|&&face| face == wanted.face);
                showing.count() >= wanted.count as usize
            })
            && band.when.is_none_or(|when| self.holds(when, frame))
    }

    #[cold]
    fn tell_check(
        &mut self,
        id: CheckId,
        [roller, party]: [Slot; 2],
        [dice, total, dc]: [f64; 3],
        rolled: Rolled<'_>,
        first_face: usize,
    ) {
        let (check, link) = (&self.program.pack[id], &self.program.checks[id.index()]);
        let faces = Faces(self.draws.kept[first_face..].into());
        self.tell(EventMask::CHECK, roller, party, |view| EventKind::Check {
            check: link.name.clone(),
            label: link.label.clone(),
            dice,
            faces,
            total,
            dc,
            opposed: check.versus != Versus::Nothing,
            band: link.band_labels[rolled.index].clone(),
            success: rolled.success,
            visibility: match check.visibility {
                Some(fracas_ir::Visibility::Show) => Visibility::Show,
                Some(fracas_ir::Visibility::Summary) => Visibility::Summary,
                None if view.world[roller].show_rolls => Visibility::Show,
                Some(fracas_ir::Visibility::Hide) | None => Visibility::Hide,
            },
        });
    }
}
