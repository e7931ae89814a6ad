//! Each page of `explain` shows a pack that has its problem and one that has none.

use fracas_compiler::explain;
use fracas_compiler::internal::codes;

use crate::support::{build_alone, rendered};

/// A scenario fails when it is played, not when it is compiled.
const FOUND_BY_PLAYING: &str = "E0601";

fn examples(code: &str) -> [String; 2] {
    let page = explain(code).expect("a page");
    let blocks = page.split("```yaml\n").skip(1).filter_map(|rest| rest.split("```").next());
    blocks.map(str::to_owned).collect::<Vec<_>>().try_into().expect("a wrong and a right example")
}

#[test]
fn the_wrong_example_has_that_one_problem_and_the_right_one_none() {
    for code in codes() {
        let [wrong, right] = examples(code).map(|sections| build_alone(&sections));
        let found: Vec<_> = wrong.diagnostics().iter().map(|found| found.code).collect();
        let wanted = if code == FOUND_BY_PLAYING { vec![] } else { vec![code] };
        assert_eq!(found, wanted, "{}", rendered(&wrong));
        assert!(wrong.diagnostics().iter().all(|found| found.help.is_some()), "{code} has no help");
        assert_eq!(rendered(&right), "", "{code}");
    }
}

#[test]
fn each_problem_is_drawn_as_before() {
    for code in codes().filter(|&code| code != FOUND_BY_PLAYING) {
        let [wrong, _] = examples(code);
        insta::assert_snapshot!(code, format!("{wrong}\n{}", rendered(&build_alone(&wrong))));
    }
}
