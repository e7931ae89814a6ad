//! What scripts are told, what they may pass back, and `state`.

use fracas_ir::Checkpoint;
use fracas_luau::api::Site;
use fracas_runtime::command::{Damage, Spawn, Swing};

use crate::support::{WHEN_HURT, check, hurt, said, zone};

const FIELDS: &str = "local s = '' for k, v in ev do s ..= `{k}={v} ` end print(s)";

#[test]
fn ev_has_the_fields_of_its_place() {
    let at = |checkpoint| (Site::Reaction(checkpoint), FIELDS);
    let tags = (Site::Reaction(Checkpoint::OnDamageTaken), "print(next(ev.tags))");
    let mut zone = zone(&[
        at(Checkpoint::ToHit),
        at(Checkpoint::AfterRoll),
        at(Checkpoint::OnDamageTaken),
        tags,
        (WHEN_HURT, FIELDS),
    ]);
    zone.send(Swing::new("orc", "hero")).unwrap();
    assert_eq!(
        said(&mut zone),
        "attacker=orc \nband=fail dc=1000000000000 label=hit roller=orc success=false tags=table \
         target=hero total=10 "
    );
    assert_eq!(
        hurt(&mut zone),
        "amount=10 parts=table resource=hp source=orc tags=table target=hero type=fire \nfire true\n\
         magnitude=10 other=orc "
    );
}

#[test]
fn later_reads_see_calls_on_rx() {
    let script = "
        rx:modify('amount', -2.5) rx:modify('amount', 5) print(ev.amount)
        rx:modify('amount', -1e300) print(ev.amount)
        local all = self:resource('hp')
        print(rx:consume_resource('hp', all), rx:consume_resource('hp', all - 1), self:resource('hp'))";
    let mut zone = zone(&[(Site::Reaction(Checkpoint::OnDamageTaken), script)]);
    assert_eq!(hurt(&mut zone), "7\n0\nfalse true 1");
}

#[test]
fn ev_shows_the_run_in_hand_however_it_is_read() {
    let at = Site::Reaction(Checkpoint::AfterRoll);
    for read in ["ev.dc", "ev['dc']", "(function(told) return told.dc end)(ev)"] {
        let script = format!("rx:modify('ac', -2) print(1e12 - {read})");
        let mut zone = zone(&[(at, &script), (at, &script)]);
        zone.send(Swing::new("orc", "hero")).unwrap();
        assert_eq!(said(&mut zone), "2\n4", "{read}");
    }
    let script = "print(ev.source, ev.type, next(ev.tags), select('#', ...))";
    let mut zone = zone(&[(Site::Reaction(Checkpoint::OnDamageTaken), script)]);
    for _ in 0..2 {
        assert_eq!(hurt(&mut zone), "orc fire fire 0");
        zone.send(Damage::new("hero", 1.0)).unwrap();
        assert_eq!(said(&mut zone), "nil nil nil 0");
    }
}

#[test]
fn only_the_record_itself_is_read_as_one() {
    check(
        "local t = {ev = {other = 1}} print(t.ev.other, ev\n.other, `{ev.magnitude}`)",
        "1 orc 10",
    );
    check(
        "local n: typeof(ev.magnitude) = ev.magnitude print(n .. ev.magnitude, ev.luck)",
        "1010 nil",
    );
    check("local function f(ev) return ev.other end print(f{other = 2}, ev.other)", "2 orc");
}

#[test]
fn handles_compare_and_read() {
    check(
        "print(ev.other == ev.other, ev.other == self, self:id(), ev.other:is_enemy())",
        "true false hero false",
    );
}

#[test]
fn a_method_heeds_what_it_is_called_on() {
    check("ev.other:attack(self)", "11: only `self` can attack, as in `self:attack(target)`");
    check("local me = self me:attack(ev.other) print('asked')", "asked");
    let reaction = |script| {
        let mut zone = zone(&[(Site::Reaction(Checkpoint::OnDamageTaken), script)]);
        zone.send(Spawn::new("foe", "orc").team("red")).unwrap();
        zone.send(Damage::new("hero", 1.0).actor("foe")).unwrap();
        said(&mut zone)
    };
    assert_eq!(reaction("rx.cancel(ev)"), "11: call `cancel` with a colon, as in `rx:cancel(...)`");
    assert_eq!(reaction("print(self:is_enemy(), self:is_enemy(ev.source))"), "false true");
}

#[test]
fn a_wrong_argument_is_named() {
    check("self.attr('most')", "11: call `attr` with a colon, as in `self:attr(...)`");
    check(
        "self:heal('hp', 0/0)",
        "11: the amount must be a number, not a number that is not finite",
    );
    check(
        "self:damage{amount = 1, typ = 'fire'}",
        "11: `typ` is not one of `amount`, `type`, `resource`",
    );
    check("self:attack('orc')", "11: the target must be an entity, not a string");
    check("self:emit('hit', {by = 'me'})", "11: `by` must be a number, not a string");
    check("roll('d6 d6')", "11: `roll` takes one dice term and a constant, such as \"2d6+1\"");
    check("self:call('rest')", "11: the target must be an entity, not nil");
    check("self:call('hp', self)", "11: there is no ability `hp`");
    check(
        "ev.other:call('rest', self)",
        "11: only `self` can call, as in `self:call(ability, target)`",
    );
    check("self:resource('hp') self:attr('hp')", "11: there is no attribute `hp`");
    check("math.random(3, 2)", "11: there is no number from 3 to 2");
}

#[test]
fn state_refuses_what_is_not_plain_data() {
    check("state.foe = ev.other", "11: `state` cannot hold an entity; keep its `:id()`");
    check("state.f = print", "11: `state` holds only plain data, not a function");
    check("state.me = state", "11: `state` nests at most 32 deep, and cannot hold itself");
    check(
        "setmetatable(state, {})",
        "11: `state` holds only plain data, not a table with a metatable",
    );
    check("for i = 1, 4000 do state[i] = i end", "");
    check("for i = 1, 4100 do state[i] = i end", "11: `state` holds at most 64 KiB");
}

#[test]
fn a_wrong_argument_to_rx_is_named() {
    for (script, fault) in [
        ("rx:reroll('best')", "a reroll keeps `new`, `higher` or `lower`, not `best`"),
        ("rx:add_damage{}", "`amount` must be a number, not nil"),
        ("rx:add_damage{amount = 1, critical = 0}", "`critical` must be a boolean, not a number"),
        ("ev.parts[1].amount = 1", "attempt to modify a readonly table"),
    ] {
        let mut zone = zone(&[(Site::Reaction(Checkpoint::BeforeDamage), script)]);
        assert_eq!(hurt(&mut zone), format!("11: {fault}"));
    }
}

#[test]
fn a_lua_op_of_a_reaction_fails_away_from_its_checkpoint() {
    let script =
        "print(ev.amount) rx:cancel() if not state.n then state.n = 1 self:call('rest', self) end";
    let op = (Site::ReactionOp(Checkpoint::OnDamageTaken), script);
    let caller = |at| (Site::Reaction(at), "self:call('rest', self)");
    assert_eq!(hurt(&mut zone(&[op, (WHEN_HURT, "self:call('rest', self)")])), "");
    assert_eq!(hurt(&mut zone(&[op, caller(Checkpoint::BeforeDamage)])), "");
    assert_eq!(hurt(&mut zone(&[op, caller(Checkpoint::OnDamageTaken)])), "10\n10");
}

#[test]
fn a_run_that_faults_prints_and_draws_once() {
    let next_roll = |ending| {
        let script = format!("print(roll('1d1000')) {ending}");
        let mut zone = zone(&[(WHEN_HURT, &script), (WHEN_HURT, "print(roll('1d1000'))")]);
        hurt(&mut zone).replace("11: the script raised a table\n", "")
    };
    assert_eq!(next_roll("error({})"), next_roll(""));
}
