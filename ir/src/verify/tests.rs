use crate::{Instr::*, *};

fn def<T: Default>(name: &str, body: T) -> Def<T> {
    Def { name: name.to_owned(), body, ..Def::default() }
}

fn attribute(name: &str, base: usize) -> Def<Attribute> {
    def(name, Attribute { base: base.into(), ..Attribute::default() })
}

fn reading(attr: usize) -> Formula {
    Formula { code: vec![Attr(Scope::Bare, attr.into())] }
}

fn op(kind: OpKind) -> Op {
    Op { kind, ..Op::default() }
}

fn d(count: u32, sides: u32) -> crate::Dice {
    crate::Dice { count: Some(count), die: Die::Sides(sides), ..Default::default() }
}

/// `a` is 1 and `b` reads `a`. Formula 2 reads `b`, and formula 3 rolls a die.
fn sound() -> Pack {
    let roll = Formula { code: vec![Dice(d(1, 6))] };
    Pack {
        formulas: vec![Formula::constant(1.0), reading(0), reading(1), roll],
        attributes: vec![attribute("a", 0), attribute("b", 1)],
        pools: vec![def("hp", Pool { max_attr: Some(AttrId(1)), vital: true, ..Pool::default() })],
        primary_pool: Some(PoolId(0)),
        items: vec![def("wand", Item { charges: Some(1), ..Item::default() })],
        abilities: vec![def("zap", Ability::default())],
        creatures: vec![def("orc", Creature::default())],
        ..Pack::default()
    }
}

/// An empty `expected` means that the pack passes.
#[track_caller]
fn check(change: impl FnOnce(&mut Pack), expected: &str) {
    let mut pack = sound();
    change(&mut pack);
    match verify(&pack) {
        Ok(()) => assert_eq!(expected, "", "it passed"),
        Err(error) => {
            assert!(!expected.is_empty() && error.to_string().contains(expected), "{error}");
        }
    }
}

#[track_caller]
fn check_code(code: &[Instr], expected: &str) {
    check(|pack| pack.formulas.push(Formula { code: code.to_vec() }), expected);
}

#[test]
fn indices_are_in_range_wherever_they_stand() {
    check(|_| {}, "");
    check(|pack| pack.primary_pool = Some(PoolId(1)), "end of `pools`");
    check(|pack| pack.creatures[0].inventory = vec![(ItemId(1), 1)], "end of `items`");
    let reaction = Handler::Reaction(Checkpoint::ToHit, ScriptId(0));
    check(|pack| pack.pools[0].handlers = vec![reaction], "end of `scripts`");
    let case = Case { ops: vec![OpId(1)], ..Case::default() };
    let switch = OpKind::Switch { value: FormulaId(0), cases: vec![case], otherwise: None };
    check(|pack| pack.ops = vec![op(switch)], "end of `ops`");
    check_code(&[Query(Scope::Target, crate::Query::HasTag(Word(0)))], "end of `words`");
}

#[test]
fn code_keeps_its_stack() {
    const ONE: Instr = Const(1.0);
    check_code(&[ONE, SkipUnless(2), ONE, Skip(1), Const(f64::NAN)], "");
    check_code(&[], "exactly one");
    check_code(&[ONE, ONE], "exactly one");
    check_code(&[ONE, Range], "empty stack");
    check_code(&[ONE, Lookup(0)], "empty list");
    check_code(&[ONE, Lookup(u32::MAX)], "empty stack");
    check_code(&[ONE, Skip(1)], "past its end");
    check_code(&[ONE, Skip(1), ONE], "never runs");
    check_code(&[ONE, SkipUnless(1), ONE], "different stacks");
    check_code(&[Const(f64::INFINITY)], "infinite");
}

#[test]
fn dice_keep_their_limits() {
    check_code(&[Dice(d(1_000, 1_000_000))], "");
    check_code(&[Dice(d(1_001, 6))], "too many dice");
    check_code(&[Dice(d(1, 0))], "at least one side");
    check_code(&[Dice(d(1, 1_000_001))], "too many sides");
    check_code(&[Dice(crate::Dice { explode: true, ..d(1, 1) })], "explodes");
}

#[test]
fn count_of_ends() {
    let count = |by: usize| Query(Scope::Bare, crate::Query::CountOf(Group::Allies, by.into()));
    let nest = |levels: usize| {
        move |pack: &mut Pack| {
            pack.formulas.extend((3..3 + levels).map(|by| Formula { code: vec![count(by)] }));
        }
    };
    check_code(&[count(4)], "later formula");
    check(nest(64), "");
    check(nest(65), "too deeply");
    let requiring_the_last = |pack: &mut Pack| {
        nest(2)(pack);
        pack.abilities[0].requires = Some(FormulaId(5));
    };
    check(requiring_the_last, "randomness");
}

#[test]
fn attributes_are_pure_and_acyclic_for_every_creature() {
    let replacing = |bases: &[(u32, u32)]| {
        let bases = bases.iter().map(|&(attr, base)| (AttrId(attr), FormulaId(base))).collect();
        |pack: &mut Pack| pack.creatures[0].attributes = bases
    };
    check(|pack| pack.attributes[0].max = Some(FormulaId(2)), "depends on itself");
    check(|pack| pack.attributes[0].min = Some(FormulaId(3)), "reads more");
    check(replacing(&[(0, 2)]), "in creature `orc`");
    check(replacing(&[(1, 2)]), "in creature `orc`");
    check(replacing(&[(0, 2), (1, 0)]), "");
    check(replacing(&[(0, 3)]), "reads more");
    check(replacing(&[(1, 0), (0, 0)]), "out of order");
}

#[test]
fn long_chains_are_refused_without_recursing() {
    let attributes = |links: usize| {
        move |pack: &mut Pack| {
            pack.formulas = (1..=links).map(reading).chain([Formula::constant(1.0)]).collect();
            pack.attributes = (0..=links).map(|at| attribute(&format!("a{at:06}"), at)).collect();
        }
    };
    check(attributes(256), "");
    check(attributes(257), "too long a chain");
    check(attributes(50_000), "too long a chain");
    let ops = |levels: usize| {
        let nest = (1..=levels).map(|next| op(OpKind::Sequence(vec![next.into(), next.into()])));
        |pack: &mut Pack| pack.ops = nest.chain([op(OpKind::Fail)]).collect()
    };
    check(ops(64), "");
    check(ops(65), "too deeply");
    check(ops(50_000), "too deeply");
}

#[test]
fn no_op_leads_back_to_itself() {
    let through_a_call = |pack: &mut Pack| {
        pack.ops = vec![op(OpKind::Call(AbilityId(0))); 2];
        pack.abilities[0].on_resolve = vec![OpId(1)];
    };
    check(through_a_call, "back to itself");
    let through_a_band = |pack: &mut Pack| {
        pack.ops = vec![op(OpKind::Check(CheckId(0)))];
        let band = Band { ops: vec![OpId(0)], ..Band::default() };
        pack.checks = vec![Check { bands: vec![band], ..Check::default() }];
    };
    check(through_a_band, "back to itself");
}

#[test]
fn definitions_keep_their_invariants() {
    check(|pack| pack.rules.round = 0, "`round`");
    check(|pack| pack.rules.min_damage = f64::NAN, "`min_damage`");
    check(|pack| pack.attributes[1].name = "a".into(), "name order");
    check(|pack| pack.words = vec!["x".into(), "y".into(), "x".into()], "twice");
    check(|pack| pack.pools[0].vital = false, "not vital");
    check(|pack| pack.pools[0].regen = Some(Regen::default()), "regen period");
    let ward = def("ward", Pool { fronts: Some(PoolId(1)), ..Pool::default() });
    check(|pack| pack.pools.push(ward), "fronts an absorb pool");
    check(|pack| pack.creatures[0].equipment = vec![ItemId(0)], "no slot");
    check(|pack| pack.creatures[0].inventory = vec![(ItemId(0), 6_000); 2], "too much");
    let bands = vec![Band { min: Some(FormulaId(0)), ..Band::default() }];
    check(|pack| pack.checks = vec![Check { bands, ..Check::default() }], "last band");
    let script = Script { source: " ".repeat(limits::SCRIPT_BYTES + 1), ..Script::default() };
    check(|pack| pack.scripts = vec![script], "too long");
}

/// The orc reacts with the last of these ops.
fn reacting(checkpoint: Checkpoint, ops: Vec<OpKind>) -> impl FnOnce(&mut Pack) {
    move |pack| {
        let (by, last) = (Parties::only(Relation::Enemy), OpId::from(ops.len() - 1));
        pack.ops = ops.into_iter().map(op).collect();
        pack.abilities[0].on_resolve = vec![OpId(0)];
        pack.reactions = vec![Reaction { by, ops: vec![last], ..Reaction::default() }];
        pack.creatures[0].handlers = vec![Handler::ReactionOps(checkpoint, ReactionId(0))];
    }
}

#[test]
fn a_reaction_holds_only_what_its_checkpoint_heeds() {
    use Checkpoint::*;
    let call = OpKind::Call(AbilityId(0));
    let cancelling =
        || vec![OpKind::Cancel, call.clone(), call.clone(), OpKind::Sequence(vec![OpId(2)])];
    check(reacting(OnDamageTaken, cancelling()), "");
    check(reacting(AfterDamage, cancelling()), "under `AfterDamage`");
    check(reacting(ToHit, vec![OpKind::Fail]), "under `ToHit`");
    let boon =
        || vec![OpKind::Adjust(vec![(Quantity::Dc, FormulaId(3)), (Quantity::Boon, FormulaId(0))])];
    check(reacting(BeforeRoll, boon()), "");
    check(reacting(AfterRoll, boon()), "under `AfterRoll`");
}

#[test]
fn a_reaction_is_tested_without_a_draw_and_paid_from_pools() {
    let changed = |change: fn(&mut Reaction)| {
        move |pack: &mut Pack| {
            reacting(Checkpoint::AfterTurn, vec![OpKind::Fail])(pack);
            change(&mut pack.reactions[0]);
        }
    };
    check(changed(|reaction| reaction.when = Some(FormulaId(3))), "randomness");
    check(changed(|reaction| reaction.by = Parties::default()), "no party");
    check(changed(|reaction| reaction.costs = vec![Cost::default()]), "other than pools");
}

#[test]
fn nothing_that_is_worked_out_on_demand_leads_back_to_itself() {
    let resisting = |asked: [u32; 2]| {
        move |pack: &mut Pack| {
            let ask = |kind| Formula { code: vec![Query(Scope::Bare, crate::Query::Resist(kind))] };
            pack.formulas.extend([DamageTypeId(0), DamageTypeId(1)].map(ask));
            let kind = |name, factor| {
                let resist = vec![Resist { tag: None, factor: FormulaId(factor) }];
                def(name, DamageType { resist, ..DamageType::default() })
            };
            pack.damage_types = vec![kind("cold", asked[0]), kind("fire", asked[1])];
        }
    };
    check(resisting([5, 0]), "");
    check(resisting([4, 0]), "nests `resist()`");
    check(resisting([5, 4]), "nests `resist()`");
    let counting_its_own_uses = |pack: &mut Pack| {
        pack.formulas[3].code = vec![Query(Scope::Bare, crate::Query::Uses(AbilityId(0)))];
        pack.abilities[0].uses = Some(FormulaId(3));
    };
    check(counting_its_own_uses, "read more");
    let aura = Some(Aura { affect: AffectId(0), reaches: Reaches::All, radius: None });
    check(
        |pack| pack.affects = vec![def("glow", Affect { aura, ..Affect::default() })],
        "has an aura",
    );
}

#[test]
fn modules_form_no_cycle_and_no_long_chain() {
    let chain = |length: usize, last_requires: Vec<ModuleId>| {
        move |pack: &mut Pack| {
            let requires = (1..length).map(|next| vec![next.into()]).chain([last_requires]);
            pack.scripts =
                requires.map(|requires| Script { requires, ..Script::default() }).collect();
            pack.modules = (0..length).map(|at| def(&format!("m{at:02}"), at.into())).collect();
        }
    };
    check(chain(limits::MODULE_NESTING, vec![]), "");
    check(chain(limits::MODULE_NESTING + 1, vec![]), "too deeply");
    check(chain(2, vec![ModuleId(0)]), "requires itself");
    check(chain(1, vec![ModuleId(1)]), "end of `modules`");
}
