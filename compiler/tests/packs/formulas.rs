use fracas_compiler::internal::compile_formula;
use fracas_ir::{Dice, Die, FaceTest, Instr, Keep};

fn code(text: &str) -> Vec<Instr> {
    let (pack, formula) =
        compile_formula(text).unwrap_or_else(|errors| panic!("{text}: {errors:?}"));
    pack[formula].code.clone()
}

#[test]
fn constants_fold_in_the_order_that_operators_bind() {
    for (text, value) in [
        ("2 + 3 * 4", 14.0),
        ("10 - 4 - 3", 3.0),
        ("-2 ^ 2", -4.0),
        ("2 ^ 3 ^ 2", 512.0),
        ("2 ^ -1", 0.5),
        ("not 1 == 2 and 5", 1.0),
        ("1 or 0 and 0", 1.0),
        ("25% * 8", 2.0),
        ("0.5 + 1.75", 2.25),
        (".5 + 1e2", 100.5),
        ("1.5s + 2 rounds + 500ms", 28.0),
        ("if(1 / 0, 1d6, max(1, 7, 3))", 7.0),
        ("lookup(9, 10, 20) + mod(-1, 3)", 22.0),
    ] {
        assert_eq!(code(text), [Instr::Const(value)], "{text}");
    }
}

#[test]
fn dice_take_their_suffixes_in_either_case() {
    let all = Dice {
        count: Some(4),
        die: Die::Sides(6),
        reroll: Some(FaceTest::AtMost(2)),
        explode: true,
        keep: Some(Keep::Highest(3)),
        successes: Some(FaceTest::AtLeast(5)),
        ..Dice::default()
    };
    for text in ["4d6ro<=2!kh3>=5", "4D6RO<3!KH3>4", "(2 + 2)d(6)ro<=2!kh3>=5"] {
        assert_eq!(code(text), [Instr::Dice(all)], "{text}");
    }
    assert_eq!(code("d%"), code("1d100"));
    assert_eq!(code("2d6 >= 7").len(), 3);
}

#[test]
fn a_syntax_error_points_at_its_token() {
    for (text, token) in [
        ("1 && 2", "&&"),
        ("(1 + 2", "("),
        ("1 < 2 < 3", "<"),
        ("1 +", "+"),
        ("2d6q3", "2d6q3"),
        ("5 min", "5 min"),
        ("d1!", "d1!"),
    ] {
        let errors = compile_formula(text).expect_err(text);
        assert_eq!(errors[0].label.location.text(), token, "{text}");
    }
}

#[test]
fn dice_from_other_tables_are_read_and_listed_in_one_spelling() {
    for (text, listed) in [
        ("4d6k3", "4d6kh3"),
        ("1d6!!", "1d6!"),
        ("1d6!!=7", "1d6! != 7"),
        ("5d10CS>7", "5d10>=8"),
        ("2d6r=1", "2d6r1"),
        ("4dFmax0min-1", "4dFmin-1max0"),
        ("4d6r<3xmin2max5dlcs=5", "4d6r<=2xmin2max5dl1cs=5"),
        ("3d6x >= 7", "3d6x >= 7"),
    ] {
        let (pack, formula) = compile_formula(text).expect(text);
        assert_eq!(fracas_ir::listing::formula(&pack, formula), listed);
        assert_eq!(code(listed), code(text));
    }
}

#[test]
fn dice_that_are_not_read_are_told_how_to_spell_it() {
    for (text, advice) in [
        ("4d6d1", "`4d6dl1`"),
        ("1d20adv", "`2d20kh1`"),
        ("2d20dis", "`2d20kl1`"),
        ("1d20 adv", "`2d20kh1`"),
        ("3d6x10", "`3d6 * 10`"),
        ("1d6[fire]", "`type`"),
        ("1d6 + 2 fire", "`type`"),
        ("5d10x>=8", "`cs`"),
        ("4d6kh3min2", "in this order"),
        ("1d6!x", "in this order"),
        ("1d6!!!", "in this order"),
        ("2d6r<=6", "`ro`"),
        ("2d(3 + 3)r<=6", "larger"),
        ("2d6min5max2", "swap"),
        ("2d6max4cs>=5", "`2d6max4 >= 5`"),
    ] {
        let errors = compile_formula(text).expect_err(text);
        assert!(
            errors[0].help.as_ref().is_some_and(|help| help.contains(advice)),
            "{text}: {errors:?}"
        );
    }
}
