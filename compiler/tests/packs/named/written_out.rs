//! A pack that calls named formulas is the same program as one with the calls written out.

use proptest::prelude::*;

use crate::support::{build, program};

const FORMULAS: usize = 4;
const SCOPES: [&str; 3] = ["", "$target.", "$source."];
const TAGS: [&str; 3] = ["red", "blue", "kind"];

/// Every generated formula has the parameters `might`, which hides an attribute, and `kind`, a tag.
#[derive(Clone, Debug)]
enum Part {
    Number(u8),
    Might,
    Read(&'static str, &'static str),
    HasTag(&'static str, &'static str),
    Operation(Box<Part>, &'static str, Box<Part>),
    Count(&'static str, Box<Part>),
    Call(&'static str, usize, Box<Part>, &'static str),
}

fn part() -> impl Strategy<Value = Part> {
    let (scope, tag) = (|| prop::sample::select(&SCOPES[..]), || prop::sample::select(&TAGS[..]));
    let leaf = prop_oneof![
        (0..5u8).prop_map(Part::Number),
        Just(Part::Might),
        (scope(), prop::sample::select(&["hp", "hp.max", "max_hp"][..]))
            .prop_map(|(scope, name)| Part::Read(scope, name)),
        Just(Part::Read("$target.", "might")),
        (scope(), tag()).prop_map(|(scope, tag)| Part::HasTag(scope, tag)),
    ];
    leaf.prop_recursive(3, 12, 2, move |inner| {
        let inner = inner.prop_map(Box::new);
        let operator = prop::sample::select(&["+", "*", "-", "^", "<", "and", "or"][..]);
        prop_oneof![
            2 => (inner.clone(), operator, inner.clone()).prop_map(|(a, operator, b)| Part::Operation(a, operator, b)),
            1 => (scope(), inner.clone()).prop_map(|(scope, predicate)| Part::Count(scope, predicate)),
            3 => (scope(), 0..FORMULAS, inner, tag()).prop_map(|(scope, callee, argument, tag)| Part::Call(scope, callee, argument, tag)),
        ]
    })
}

/// Where a part stands. A formula calls only those before it.
#[derive(Clone, Copy)]
struct Context<'a> {
    callable: usize,
    /// A scope, or else the number of `count_of` around the place whose entity is meant.
    bare: Result<&'a str, usize>,
    arguments: Option<(&'a Part, &'a str, &'a Context<'a>)>,
}

impl Context<'_> {
    fn tag<'t>(&'t self, tag: &'t str) -> &'t str {
        self.arguments.filter(|_| tag == "kind").map_or(tag, |(_, tag, caller)| caller.tag(tag))
    }
}

/// With no `bodies` calls stay as they are. None if no scope can say whom a name reads.
fn write(part: &Part, at: Context, counts: usize, bodies: Option<&[Part]>) -> Option<String> {
    let whose = |scope: &'static str| match at.bare {
        _ if !scope.is_empty() => Some(scope),
        Ok(moved) => Some(moved),
        Err(level) if level == counts => Some(""),
        Err(level) => (level == 0).then_some("$actor."),
    };
    Some(match part {
        Part::Number(number) => format!("({number})"),
        Part::Might => match at.arguments {
            Some((argument, _, caller)) => write(argument, *caller, counts, bodies)?,
            None => format!("{}might", whose("")?),
        },
        Part::Read(scope, name) => format!("{}{name}", whose(scope)?),
        Part::HasTag(scope, tag) => format!("{}has_tag({})", whose(scope)?, at.tag(tag)),
        Part::Operation(a, operator, b) => {
            format!(
                "({} {operator} {})",
                write(a, at, counts, bodies)?,
                write(b, at, counts, bodies)?
            )
        }
        Part::Count(scope, predicate) => {
            let inside = Context { bare: Err(counts + 1), ..at };
            format!(
                "{}count_of(allies, {})",
                whose(scope)?,
                write(predicate, inside, counts + 1, bodies)?
            )
        }
        Part::Call(_, _, argument, _) if at.callable == 0 => write(argument, at, counts, bodies)?,
        Part::Call(scope, callee, argument, tag) => {
            let callee = callee % at.callable;
            let Some(all) = bodies else {
                return Some(format!(
                    "{scope}f{callee}({}, {tag})",
                    write(argument, at, counts, None)?
                ));
            };
            let bare = if scope.is_empty() { at.bare } else { Ok(*scope) };
            let inside = Context { callable: callee, bare, arguments: Some((argument, tag, &at)) };
            write(&all[callee], inside, counts, bodies)?
        }
    })
}

fn text(part: &Part, callable: usize, bodies: Option<&[Part]>) -> Option<String> {
    write(part, Context { callable, bare: Err(0), arguments: None }, 0, bodies)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn it_has_the_same_hash(bodies in prop::collection::vec(part(), FORMULAS), amount in part()) {
        let healing = |amount| format!("ability_defs: {{a: {{on_resolve: {{op: heal, amount: '{amount}'}}}}}}");
        let define = |(at, body)| format!("  f{at}: {{params: [might, kind], value: '{}'}}\n", text(body, at, None).unwrap());
        let formulas: String = bodies.iter().enumerate().map(define).collect();
        let named = build(&format!("formula_defs:\n{formulas}{}", healing(text(&amount, FORMULAS, None).unwrap())));
        let each_can_be_written = bodies.iter().enumerate().all(|(at, body)| text(body, at, Some(&bodies)).is_some());
        match text(&amount, FORMULAS, Some(&bodies)).filter(|_| each_can_be_written) {
            Some(plain) => {
                prop_assert_eq!(fracas_ir::hash(&program(named)), fracas_ir::hash(&program(build(&healing(plain)))));
            }
            None => {
                let mut errors = named.diagnostics().iter().filter(|found| found.is_error());
                prop_assert!(errors.all(|found| found.code == "E0404"));
            }
        }
    }
}
