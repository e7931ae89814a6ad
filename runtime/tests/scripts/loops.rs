//! Going through a table while it changes, and what that costs.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::check;

/// The same loop written each way, with `k` and `v` in scope.
fn loops(body: &str) -> [String; 4] {
    [
        format!("for k, v in t do {body} end"),
        format!("for k, v in pairs(t) do {body} end"),
        format!("for k, v in next, t do {body} end"),
        format!("local k, v = next(t) while k ~= nil do {body} k, v = next(t, k) end"),
    ]
}

#[track_caller]
fn check_visits(table: &str, body: &str, expected: &str) {
    for written in loops(&format!("seen ..= v {body}")) {
        check(&format!("local t, seen = {table}, '' {written} print(seen)"), expected);
    }
}

#[test]
fn a_loop_sees_what_it_appends() {
    let append = "if type(v) == 'number' and v < 5 then table.insert(t, v + 1) end";
    check_visits("{1}", append, "12345");
    check_visits("{1, name = 'x', [9] = 9, [1.5] = 'h'}", append, "1h23459x");
    check_visits("{1}", "t[k] = nil if v < 5 then t[k + 1] = v + 1 end", "12345");
    check_visits("{1, 2, 3}", "if v == 1 then t[4] = 4 t[3] = nil end", "124");
    check_visits("{1, 2}", "if v == 2 then t[3], t[4], t[5] = 3, 4, 5 t[3] = nil end", "1245");
    check_visits("{1, 2, 3}", "if v == 1 then table.remove(t) end", "12");
}

#[test]
fn a_loop_costs_by_its_length() {
    for key in ["i", "'k' .. i", "-i / 2"] {
        let fill = format!("local t, sum = {{}}, 0 for i = 1, 3000 do t[{key}] = i end");
        let drain = "while next(t) do local k, v = next(t) sum += v t[k] = nil end".to_owned();
        let bodies = ["sum += v", "sum += v t[k] = v + 1", "sum += v t[k] = nil"];
        for written in bodies.into_iter().flat_map(loops).chain([drain]) {
            check(&format!("{fill} {written} print(sum)"), "4501500");
        }
    }
}

#[test]
fn loops_over_one_table_nest() {
    check(
        "local t, pairings = {}, 0 for i = 1, 100 do t['k' .. i] = i end
         local a = next(t)
         while a do
           local b = next(t, a)
           while b do pairings += 1 b = next(t, b) end
           a = next(t, a)
         end
         print(pairings)",
        "4950",
    );
}

#[test]
fn a_walk_that_was_left_hides_no_later_key() {
    let left = "local t = {a = 1, b = 1, d = 1} next(t, 'a') t.a = nil t.c = 1";
    check(&format!("{left} print(next(t, (next(t))))"), "c 1");
    check(&format!("{left} for k in t do print(next(t, k)) break end"), "c 1");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 100, ..<_>::default() })]

    /// Each step stores a key, erases one, or takes so many turns of a new `next` loop.
    #[test]
    fn next_goes_in_order_whatever_came_before(steps in prop::collection::vec((0..3, 0..8usize), 1..40)) {
        let keys = ["-1", "1", "2", "2.5", "3", "'a'", "'b'", "true"];
        let mut script = "local t, seen = {}, '' ".to_owned();
        let (mut present, mut expected) = ([false; 8], String::new());
        for (action, n) in steps {
            if action < 2 {
                present[n] = action == 0;
                script += &format!("t[{}] = {} ", keys[n], if present[n] { "1" } else { "nil" });
            } else {
                script += &format!(
                    "do local k for _ = 1, {n} do k = next(t, k) if not k then break end seen ..= `{{k}},` end end "
                );
                let visited = (0..8).filter(|key| present[*key]).take(n);
                expected.extend(visited.map(|key| format!("{},", keys[key].trim_matches('\''))));
            }
        }
        check(&format!("{script} print(seen)"), &expected);
    }
}
