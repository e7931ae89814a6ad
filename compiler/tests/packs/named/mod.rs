//! Named formulas: what a call compiles to, and where its mistakes are told.

mod written_out;

use fracas_compiler::Options;
use fracas_ir::listing;

use crate::support::{BASICS, build, build_files, check, findings, names, program, rendered};

const FORMULAS: &str = "formula_defs:
  half: {params: [n], value: floor(n / 2)}
  square: {params: [n], value: n * n}
  brawn: half(might) + 1
  share: {params: [pool], value: pool / pool.max}
  doses: {params: [venom], value: stacks(venom)}
  near: {params: [whom, side], value: 'count_of(side, distance(whom) < 3)'}
  above: {params: [mark], value: 'count_of(enemies, might > mark)'}
  dagger: 1d4
  edge: might - $target.might
affect_defs: {hex: }
creature_defs: {imp: {affects: [hex]}}
";

fn healing(amount: &str) -> String {
    format!("{FORMULAS}ability_defs: {{a: {{on_resolve: {{op: heal, amount: '{amount}'}}}}}}")
}

#[track_caller]
fn same(sections: impl Fn(&str) -> String, call: &str, written_out: &str) {
    assert_eq!(program(build(&sections(call))), program(build(&sections(written_out))), "{call}");
}

/// Each diagnostic's other labels, as the text under them.
fn related(sections: &str) -> Vec<String> {
    let compilation = build(sections);
    let labels = compilation.diagnostics().iter().flat_map(|found| &found.related);
    labels.map(|label| label.location.text().to_owned()).collect()
}

#[test]
fn an_argument_may_be_a_pool_a_scope_or_a_group() {
    same(healing, "share($target.hp)", "$target.hp / $target.hp.max");
    same(
        healing,
        "$source.near($target, allies)",
        "$source.count_of(allies, distance($target) < 3)",
    );
    check(&healing("share(might)"), &["E0402 might"]);
    check(&healing("near(might, foes)"), &["E0402 might", "E0204 foes"]);
}

#[test]
fn an_argument_inside_count_of_reads_whom_it_reads_at_the_call() {
    let inside = |scope: &str| format!("count_of(enemies, might > {scope}.might)");
    same(healing, "above(might)", &inside("$actor"));
    for (keys, scope) in [
        ("subject: target, bonus: 'F'", "$target"),
        ("subject: target, bands: [{when: 'F'}, {}]", "$target"),
        ("subject: target, bands: [{ops: {op: heal, amount: 'F'}}]", "$actor"),
        ("vs: {contested: {dice: 'F'}}", "$target"),
        ("vs: {contested: {}}, bands: [{min: 'F'}, {}]", "$actor"),
    ] {
        let roll = |formula: &str| {
            format!("{FORMULAS}check_defs: {{c: {{{}}}}}", keys.replace('F', formula))
        };
        same(roll, "above(might)", &inside(scope));
    }
    check(&healing("count_of(allies, above(might + 1))"), &["E0404 might"]);
    check(&healing("count_of(allies, above($actor.might))"), &[]);
}

#[test]
fn a_rule_may_call_a_formula_that_is_a_number() {
    let pack =
        program(build("formula_defs: {a_round: 6s}\nrules: {pulse: 500ms, round: a_round()}"));
    assert_eq!(pack.rules.round, 12);
    check("formula_defs: {beat: 2 rounds}\nrules: {round: beat()}", &["E0205 beat()"]);
}

#[test]
fn a_mistake_in_a_body_is_told_there_once_with_a_call() {
    for (body, wrong) in [("migth + 1", "E0302 migth"), ("1 +", "E0401 +"), ("1-6", "E0802 1-6")] {
        let sections =
            format!("formula_defs: {{f: {body}}}\nattribute_defs: {{a: f(), b: 2 * f()}}");
        check(&sections, &[wrong]);
        assert_eq!(related(&sections), ["f()"]);
    }
    check("formula_defs: {never_called: nope}", &["E0302 nope"]);
    check("formula_defs: {f: {parms: [n], value: n}}\nattribute_defs: {a: f(1)}", &["E0202 parms"]);
    check("formula_defs: {f: {params: [n, n], value: n}}", &["E0303 n"]);
    check("formula_defs: {f: {params: [n]}}", &["E0203 f"]);
    check("formula_defs: {f: chance(25)}\ncheck_defs: {c: {dice: f()}}", &["W0110 25"]);
}

#[test]
fn a_mistake_in_an_argument_is_told_there_once() {
    check(&healing("square(square(migth))"), &["E0302 migth"]);
    check(&healing("doses(hexx)"), &["E0302 hexx"]);
    check(&healing("doses(1 + 2)"), &["E0402 1 + 2"]);
    check(&format!("{FORMULAS}---\nformula_defs: {{f: doses(hexx)}}"), &["E0302 hexx"]);
    check(&format!("{FORMULAS}attribute_defs: {{a: half(hp)}}"), &["E0404 hp"]);
}

#[test]
fn a_body_that_is_wrong_for_one_call_is_told_at_that_call() {
    for (keys, wrong, inside) in [
        ("attribute_defs: {a: 1 + dagger()}", "E0404 dagger()", "1d4"),
        ("attribute_defs: {a: half(edge())}", "E0404 edge()", "$target.might"),
        ("pool_defs: {mana: {max_attr: might, start: edge()}}", "E0405 edge()", "$target"),
    ] {
        check(&format!("{FORMULAS}{keys}"), &[wrong]);
        assert_eq!(related(&format!("{FORMULAS}{keys}")), [inside]);
    }
    check(
        &format!("{FORMULAS}check_defs: {{c: {{subject: target, vs: brawn()}}}}"),
        &["W0107 brawn()"],
    );
}

#[test]
fn what_is_random_is_not_named_twice() {
    for argument in ["1d6", "1 + half(dagger())", "chance(50%)", "count_of(allies, range(0, 1))"] {
        check(&healing(&format!("square({argument})")), &[&format!("E0407 {argument}")]);
    }
    check(&healing("half(1d6) + dagger() * dagger()"), &[]);
    let passed_on = "formula_defs: {f: {params: [x], value: square(x)}}\n---\n";
    check(&format!("{passed_on}{}", healing("f(1d6)")), &["E0407 1d6"]);
}

#[test]
fn calls_and_names_that_cannot_work_are_refused() {
    check(
        &healing("half(1, 2) + brawn + brwan()"),
        &["E0402 half(1, 2)", "E0302 brawn", "E0402 brwan"],
    );
    check("formula_defs: {a: b(), b: 1 + a(), c: a()}\nattribute_defs: {x: c()}", &["E0304 b"]);
    check("formula_defs: {floor: 1}\nattribute_defs: {x: floor(1.5)}", &["E0301 floor"]);
}

#[test]
fn what_does_nothing_is_pointed_out() {
    check(&healing("$target.half(might) + $target.brawn()"), &["W0110 $target"]);
    check("formula_defs: {f: {params: [might], value: $target.might}}", &["W0110 might"]);
}

#[test]
fn a_later_layer_changes_every_caller() {
    let base = format!(
        "pack: base\nformula_defs: {{f: {{params: [n], value: n}}}}\nattribute_defs: {{a: f(2)}}\n{BASICS}"
    );
    let top = "pack: top\ndepends: [base.yaml]\nformula_defs: {f: {extends: f, value: n * 10}}";
    let pack = program(build_files(&[("top.yaml", top), ("base.yaml", &base)], Options::default()));
    assert_eq!(listing::formula(&pack, pack.attributes[0].base), "20");
}

#[test]
fn keeping_going_leaves_out_a_bad_formula_and_its_callers() {
    let pack = "pack: p\nformula_defs: {bad: nope, worse: bad(), via: b, good: 1}
attribute_defs: {a: worse(), b: bad(), c: via(), e: good()}";
    let options = Options::default().keep_going(true);
    assert_eq!(names(&program(build_files(&[("p.yaml", pack)], options)).attributes), ["e"]);
}

#[test]
fn an_expansion_is_listed_with_its_parameters() {
    let more = "formula_defs: {f: {params: [n, ill, kind], value: '$target.brawn() * square(n + 1) + doses(ill) + has_tag(kind)'}}";
    let compilation = build(&format!("{FORMULAS}---\n{more}"));
    let listed = "f(n, ill, kind) = (floor($target.might / 2) + 1) * ((n + 1) * (n + 1)) + stacks(ill) + has_tag(kind)";
    assert_eq!(compilation.expansion("f").as_deref(), Some(listed));
    assert_eq!(compilation.expansion("share").as_deref(), Some("share(pool) = pool / pool.max"));
}

#[test]
fn formulas_that_grow_without_measure_are_refused_once() {
    let ladder = |rungs: usize, first: &str, next: &str, call: &str| {
        let rung = |at: usize| format!("  f{at}: {}\n", next.replace('F', &format!("f{}", at - 1)));
        let rungs_above: String = (1..=rungs).map(rung).collect();
        let call = call.replace('F', &format!("f{rungs}"));
        format!("formula_defs:\n  f0: {first}\n{rungs_above}check_defs:\n  c:\n    dice: {call}")
    };
    let doubling = "{params: [n], value: n + n}";
    for sections in [
        ladder(80, "might", "F() + F()", "F()"),
        ladder(12, doubling, "{params: [n], value: F(F(n))}", "F(might)"),
        ladder(0, doubling, "", &format!("{}might{}", "F(".repeat(40), ")".repeat(40))),
        ladder(5_000, "might", "F() + 1", "F()"),
        ladder(12, "{params: [n], value: abs(n)}", "{params: [n], value: F(F(n))}", "F(might)"),
        ladder(70, "1", "'count_of(allies, F())'", "F()"),
    ] {
        let compilation = build(&sections);
        let found = findings(&compilation);
        assert!(
            matches!(&found[..], [only] if only.starts_with("E0106")),
            "{}",
            rendered(&compilation)
        );
    }
}
