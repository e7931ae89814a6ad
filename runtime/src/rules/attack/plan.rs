//! A plan: one attacker's swing at one defender, with all that is stable between them worked in.
//!
//! Binding never refuses. What does not fold stays as code, and one [`swing`](super::swing) runs every plan.

use std::{
    cell::Cell,
    hash::{Hash, Hasher},
};

use fracas_ir::{
    AttackId, CheckId, Checkpoint, DamagePart, DamageTypeId, FormulaId, OpId, Query, Scope, Word,
    limits::SWINGS_IN_A_TURN, math,
};

use super::check::LISTENS_TO_ROLLS;
use crate::{
    eval::{Frame, View},
    link::{
        Arms, Basis, CauseWord, CheckOptions, CheckPlan, Critical, Marks, Number, Read, Recall,
        Side, Sifting, checkpoint_bit, fold, price, reads_check,
    },
    rules::damage::Ready,
    world::Slot,
};

pub(crate) struct Plan {
    pub key: PlanKey,
    pub place: u8,
    pub arms: Arms,
    pub cause: CauseWord,
    /// How many a turn has, with no routine.
    pub swings: usize,
    pub reach: Option<Number>,
    /// Either party may have a handler or a reaction for its checks, which their winners do not tell of.
    pub may_be_heard: bool,
    pub price: u32,
    /// Of each blow of a critical after the first.
    pub blow_price: u32,
    /// The attack that gives it.
    pub name: Option<AttackId>,
    pub tags: Box<[Word]>,
    pub on_hit: Box<[OpId]>,
    /// An `attack` op's own, and not the weapon's.
    pub on_hit_is_the_ops: bool,

    pub to_hit: Option<CheckPlan>,
    pub critical: Critical,
    pub crit_check: Option<Box<CheckPlan>>,
    pub crit_skips_avoidance: bool,
    pub avoidance: Box<[CheckPlan]>,

    pub dice: Number,
    pub bonus: Number,
    pub mult: Number,
    pub damage_type: Option<DamageTypeId>,
    pub plus: Box<[(DamagePart, Number)]>,
    /// Against the main part, and then each of those.
    pub armour: Box<[Ready]>,
    /// Its blow is sorted into parts. So is every blow of an unfolded plan, for tests to compare.
    pub is_in_parts: bool,
    /// Roughly how many instructions it keeps in memory.
    pub size: usize,
}

/// All that a plan rests on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct PlanKey {
    /// The attacker's, and the defender's.
    pub stances: [u64; 2],
    /// Its arms or its check, with the bits of [`Run`].
    pub arms: u64,
}

/// What a plan must allow for in the run that it is part of.
#[derive(Clone, Copy, Default)]
pub(crate) struct Run(u64);

impl Run {
    /// It has tags, which may be any.
    const TAGGED: u64 = 1;
    /// `stacks` may read the instance whose hook this is.
    const OWN_STACKS: u64 = 1 << 63;

    #[inline(always)]
    pub fn of(frame: &Frame) -> Self {
        Self(
            Self::TAGGED * u64::from(!frame.tags.is_empty())
                + Self::OWN_STACKS * u64::from(frame.own_stacks.is_some()),
        )
    }
}

impl PlanKey {
    pub const PLACES: usize = 256;

    #[inline(always)]
    pub fn new(stances: [u64; 2], what: u64, run: Run) -> Self {
        Self { stances, arms: what | run.0 }
    }

    /// Among the latest plans. Stances and attacks that meet tend to be neighbours.
    #[inline(always)]
    pub fn place(&self) -> u8 {
        let [attacker, defender] = self.stances.map(|stance| stance as u8);
        let arms = (self.arms >> 1) as u8 ^ (self.arms >> 33 << 1) as u8;
        attacker.wrapping_mul(45).wrapping_add(defender.wrapping_mul(5)).wrapping_add(arms)
    }

    pub fn is_tagged(&self) -> bool {
        self.arms & Run::TAGGED != 0
    }

    fn has_own_stacks(&self) -> bool {
        self.arms & Run::OWN_STACKS != 0
    }

    pub fn arms(&self) -> Arms {
        Arms::from_word(self.arms & !Run::OWN_STACKS)
    }
}

impl Hash for PlanKey {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        [self.stances[0], self.stances[1], self.arms]
            .into_iter()
            .for_each(|word| state.write_u64(word));
    }
}

struct Binder<'a> {
    view: View<'a>,
    folds: bool,
    key: PlanKey,
    sifting: Option<Sifting>,
    attack_tags: &'a [Word],
    /// Facts are given for what the attacker is doing.
    is_informed: bool,
    size: Cell<usize>,
}

/// Where in a swing a formula is.
#[derive(Clone, Copy)]
enum Place<'a> {
    /// Among those of a check with these tags.
    Check(&'a [Word]),
    Damage,
    Mitigation(Option<DamageTypeId>),
}

impl Plan {
    pub(super) fn bind(
        view: View<'_>,
        [attacker, defender]: [Slot; 2],
        arms: Arms,
        key: PlanKey,
        folds: bool,
    ) -> Self {
        let (program, pack) = (view.program, &view.program.pack);
        let [own, foes] =
            [attacker, defender].map(|slot| program.profile_link(view.world[slot].profile));
        let attack_tags = arms.key(pack, |attack| attack.tags.as_deref()).unwrap_or_default();
        let listens =
            (view.world[attacker].listens | view.world[defender].listens) & LISTENS_TO_ROLLS;
        let sifts = folds
            && listens == checkpoint_bit(Checkpoint::AfterRoll)
            && view.can_be_sifted([attacker, defender]);
        let is_tagged = key.is_tagged();
        let sifting =
            sifts.then_some(if is_tagged { Sifting::ButForTags } else { Sifting::Wholly });
        let is_informed = view.world[attacker].rare().is_informed;
        let binder =
            Binder { view, folds, key, sifting, attack_tags, is_informed, size: Cell::new(0) };

        let (dice, damage_type, plus) = damage_keys(view, attacker, arms);
        let bonus = arms.key(pack, |attack| attack.bonus).or(own.def.damage_bonus);
        let (swing, struck) = (
            Frame::new(view.world, attacker, defender),
            Frame::new(view.world, defender, defender),
        );
        let damage = |formula| binder.number(formula, &swing, Place::Damage);
        let armour = |damage_type| {
            let (frame, place) =
                (Frame { source: attacker, ..struck }, Place::Mitigation(damage_type));
            view.ready(defender, damage_type, |formula| binder.number(formula, &frame, place))
        };
        let types = plus.iter().map(|part| part.damage_type.or(damage_type));
        let on_hit = arms.key(pack, |attack| attack.on_hit.as_deref()).unwrap_or_default();
        let (hit_bonus, avoiding) =
            (arms.key(pack, |attack| attack.hit_bonus), Frame::new(view.world, defender, attacker));
        let mut to_hit = own.def.to_hit.map(|check| binder.check(check, hit_bonus, &swing));
        if let Some(to_hit) = &mut to_hit {
            let mult = arms.key(pack, |attack| attack.mult);
            let later: Vec<_> = [dice, bonus, mult]
                .into_iter()
                .flatten()
                .chain(plus.iter().map(|part| part.amount))
                .collect();
            if reads_check(pack, &later) || on_hit.iter().any(|op| program.reads_check[op.index()])
            {
                to_hit.recall = Recall::Never;
            }
        }
        let blow_price = [
            program
                .formulas
                .price(arms.formulas(pack).chain(dice).chain(plus.iter().map(|part| part.amount))),
            price::PART * plus.len() as u32,
            price::each(attack_tags.len()),
            own.attack_price,
        ];
        let blow_price = blow_price.into_iter().fold(0, u32::saturating_add);
        Self {
            key,
            place: key.place(),
            arms,
            cause: arms.cause(),
            may_be_heard: listens != 0 && !sifts,
            swings: math::small_count(view.world[attacker].known_attr(program.known.attacks))
                .clamp(1, SWINGS_IN_A_TURN) as usize,
            reach: arms.key(pack, |attack| attack.reach).map(damage),
            price: blow_price.saturating_add(foes.defence_price),
            blow_price,
            name: arms.giver(pack, |attack| attack.name.is_some()),
            tags: attack_tags.into(),
            on_hit: on_hit.into(),
            on_hit_is_the_ops: arms.keys.is_some_and(|keys| pack[keys].on_hit.is_some()),
            to_hit,
            critical: own.def.crit_check.map_or(Critical::ByItsBand, |_| Critical::ByACheckToo),
            crit_check: own.def.crit_check.map(|check| binder.check(check, None, &swing).into()),
            crit_skips_avoidance: own.def.crit_skips_avoidance,
            avoidance: foes
                .def
                .avoidance
                .iter()
                .map(|&check| binder.check(check, None, &avoiding))
                .collect(),
            dice: dice.map_or(Number::ZERO, damage),
            bonus: bonus.map_or(Number::ZERO, damage),
            mult: arms.key(pack, |attack| attack.mult).map_or(Number::ONE, damage),
            damage_type,
            plus: plus.iter().map(|part| (*part, damage(part.amount))).collect(),
            armour: [damage_type].into_iter().chain(types).map(armour).collect(),
            is_in_parts: !plus.is_empty() || !folds,
            size: binder.size.get() + price::scan(attack_tags.len() + on_hit.len()) as usize,
        }
    }
}

/// The plan of a `check` op or command, and its size.
pub(super) fn bind_check(
    view: View<'_>,
    [actor, target]: [Slot; 2],
    id: CheckId,
    key: PlanKey,
) -> (CheckPlan, usize) {
    let is_informed = view.world[actor].rare().is_informed;
    let binder = Binder {
        view,
        folds: true,
        key,
        sifting: None,
        attack_tags: &[],
        is_informed,
        size: Cell::new(0),
    };
    (binder.check(id, None, &Frame::new(view.world, actor, target)), binder.size.get())
}

/// An attack with no dice takes them, and a type and parts if it has none, from the next in line: the
/// weapon, the natural attack, bare hands.
fn damage_keys<'a>(
    view: View<'a>,
    attacker: Slot,
    arms: Arms,
) -> (Option<FormulaId>, Option<DamageTypeId>, &'a [DamagePart]) {
    let (pack, entity) = (&view.program.pack, &view.world[attacker]);
    let mut damage_type = arms.key(pack, |attack| attack.damage_type);
    let mut plus = arms.key(pack, |attack| attack.plus.as_deref());
    for attack in arms.layers().chain(entity.weapon()).chain(pack[entity.creature()].weapon) {
        damage_type = damage_type.or(pack[attack].damage_type);
        plus = plus.or(pack[attack].plus.as_deref());
        if pack[attack].dice.is_some() {
            return (pack[attack].dice, damage_type, plus.unwrap_or_default());
        }
    }
    (view.program.profile(entity.profile).unarmed_dice, damage_type, plus.unwrap_or_default())
}

impl Binder<'_> {
    fn check(&self, id: CheckId, hit_bonus: Option<FormulaId>, frame: &Frame) -> CheckPlan {
        let (pack, check) = (&self.view.program.pack, &self.view.program.pack[id]);
        let notes_face = self.view.program.checks[id.index()].plan.notes_face;
        let options = CheckOptions { hit_bonus, notes_face, chooses_dice: true };
        let mut plan = CheckPlan::new(pack, id, options, &|formula, side| {
            let bare = if check.target_rolls || side == Side::Opponent {
                frame.target
            } else {
                frame.actor
            };
            self.number(formula, &Frame { bare, ..*frame }, Place::Check(&check.tags))
        });
        plan.sifting = self.sifting;
        if !self.folds {
            plan.recall = Recall::Never;
        }
        self.size.set(self.size.get() + 8 + 4 * check.bands.len() + plan.roll.dice.settled.size());
        plan
    }

    fn number(&self, formula: FormulaId, frame: &Frame, place: Place<'_>) -> Number {
        let program = self.view.program;
        let number = if self.folds {
            fold(&program.pack, formula, |read| self.known(read, frame, place))
        } else {
            program.formulas.written(formula)
        };
        self.size.set(self.size.get() + number.size());
        number
    }

    /// What a read will give for as long as both stances last, if that is one thing.
    fn known(&self, read: Read, frame: &Frame, place: Place<'_>) -> Option<f64> {
        let program = self.view.program;
        let is_a_party = |scope| match scope {
            Scope::Bare | Scope::Actor | Scope::Target => true,
            Scope::Source => matches!(place, Place::Mitigation(_)),
            Scope::Other | Scope::Cast(_) => false,
        };
        let is_stable = match (read.basis(), place) {
            (Basis::Attribute(scope, attr), _) => {
                is_a_party(scope) && program.attributes[attr.index()].shapes_plans
            }
            (Basis::Affects(scope), _) => {
                is_a_party(scope)
                    && !(self.key.has_own_stacks()
                        && matches!(read, Read::Query(_, Query::Stacks(_))))
            }
            (Basis::Weapon, _) => true,
            (Basis::Fact(fact), _) => return (!self.is_informed).then(|| program.pack[fact].body),
            (Basis::CheckTag(tag), Place::Check(own)) => {
                return self.has_tag(tag, own.contains(&tag));
            }
            (Basis::BlowTag(tag), Place::Mitigation(damage_type)) => {
                let mark = program.words[tag.index()].mark;
                let is_its_type =
                    damage_type.is_some_and(|id| program.damage_types[id.index()].tag == tag);
                let has_tag = self.has_tag(tag, is_its_type || mark == Marks::SWING);
                // Whether it is critical, or a proc, differs from swing to swing.
                return has_tag.filter(|&has_tag| has_tag == 1.0 || mark == Marks::default());
            }
            (Basis::CheckTag(_) | Basis::BlowTag(_) | Basis::Pools | Basis::Live, _) => false,
        };
        is_stable.then(|| self.view.read_once(&read, frame))
    }

    fn has_tag(&self, tag: Word, is_its_own: bool) -> Option<f64> {
        let has_tag = is_its_own || self.attack_tags.contains(&tag);
        (has_tag || !self.key.is_tagged()).then_some(math::number(has_tag))
    }
}
