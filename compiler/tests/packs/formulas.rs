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
        ("2d6k3", "2d6k3"),
        ("5 min", "5 min"),
        ("d1!", "d1!"),
    ] {
        let errors = compile_formula(text).expect_err(text);
        assert_eq!(errors[0].label.location.text(), token, "{text}");
    }
}
