//! A generated pack, and the same pack as the test writes it out, have one hash.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::support::{BASICS, build_files, program};

const FORMULAS: &[&str] =
    &["3", "-2", "might", "might + 1", "1d6 + 3", "2d4", "hp or might", "max(1, might)", "50%"];
const PATTERNS: &[&str] =
    &["<x>", "2 * <x>", "<x> ^ 2", "1 - <x> - <x>", "<x>d6", "1d<x>", "not <x>", "min(<x>, 9)"];
const TITLES: &[&str] = &["Pip", "a, b; c", "the \"old\" one", "no. #2: <x>", "é 力"];

#[derive(Clone, Debug)]
struct Row {
    argument: Option<&'static str>,
    title: Option<&'static str>,
    tags: Vec<u8>,
}

#[derive(Clone, Debug)]
struct Design {
    /// From the innermost template outwards; each passes its own on to the one before.
    patterns: Vec<&'static str>,
    default: &'static str,
    rows: Vec<Row>,
    /// Of the table. With none, the rows are a list of maps.
    separator: Option<&'static str>,
    is_called: bool,
    lags: Vec<u8>,
}

fn designs() -> impl Strategy<Value = Design> {
    let maybe = |texts| proptest::option::weighted(0.8, select(texts));
    let row = (maybe(FORMULAS), maybe(TITLES), prop::collection::vec(0..4u8, 0..3))
        .prop_map(|(argument, title, tags)| Row { argument, title, tags });
    let parts = (
        prop::collection::vec(select(PATTERNS), 1..4),
        select(FORMULAS),
        prop::collection::vec(row, 1..5),
        proptest::option::of(select(&[",", ";", "\t"][..])),
        any::<bool>(),
        prop::collection::vec(1..9u8, 0..3),
    );
    parts.prop_map(|(patterns, default, rows, separator, is_called, lags)| Design {
        patterns,
        default,
        rows,
        separator,
        is_called,
        lags,
    })
}

fn tags(row: &Row) -> String {
    row.tags.iter().map(|tag| format!("t{tag}, ")).collect()
}

impl Design {
    fn table(&self) -> String {
        let line = |cells: [&str; 4]| {
            cells
                .map(|cell| format!("\"{}\"", cell.replace('"', "\"\"")))
                .join(self.separator.unwrap_or(","))
                + "\r\n"
        };
        let rows = self.rows.iter().enumerate().map(|(at, row)| {
            let (id, tags) = (at.to_string(), format!("[{}]", tags(row)));
            line([&id, row.argument.unwrap_or(""), row.title.unwrap_or(""), &tags])
        });
        line(["Id", "X", "Title", "Tags"]) + &rows.collect::<String>()
    }

    fn short(&self) -> String {
        let Self { patterns, default, lags, .. } = self;
        let mut text = format!(
            "  p0: {{params: {{x: '{default}'}}, on_resolve: [{{op: heal, amount: '{}'}}, \
             {{for_each: {{n: {lags:?}}}, op: lag, duration: <n>}}]}}\n",
            patterns[0]
        );
        for (below, pattern) in patterns[1..].iter().enumerate() {
            let own = below + 1;
            text += &format!(
                "  p{own}: {{params: {{x: '{default}'}}, extends: p{below}, with: {{x: '{pattern}'}}}}\n"
            );
        }
        let maps = self.rows.iter().enumerate().map(|(at, row)| {
            let [x, title] = [row.argument, row.title]
                .map(|cell| cell.map(|text| format!("'{text}'")).unwrap_or_default());
            format!("{{id: {at}, x: {x}, title: {title}, tags: [{}]}}, ", tags(row))
        });
        let rows = self
            .separator
            .map_or_else(|| format!("[{}]", maps.collect::<String>()), |_| "rows.csv".to_owned());
        let top = patterns.len() - 1;
        let body = match self.is_called {
            true => format!("on_resolve: {{op: call, ability: p{top}, with: {{x: <x>}}}}"),
            false => format!("extends: p{top}, with: {{x: <x>}}"),
        };
        text + &format!(
            "  a<id>: {{for_each: {rows}, {body}, name: <title>, tags: [old, <tags>], remove: {{tags: [old]}}, add: {{tags: [new]}}}}"
        )
    }

    fn long(&self) -> String {
        let written = self.rows.iter().enumerate().map(|(at, row)| {
            let fill = |argument: String, pattern: &&str| match argument.parse::<u32>() {
                Ok(_) => pattern.replace("<x>", &argument),
                Err(_) => pattern.replace("<x>", &format!("({argument})")),
            };
            let amount = self
                .patterns
                .iter()
                .rev()
                .fold(row.argument.unwrap_or(self.default).to_owned(), fill);
            let lags: String =
                self.lags.iter().map(|lag| format!(", {{op: lag, duration: {lag}}}")).collect();
            let ops = format!("[{{op: heal, amount: '{amount}'}}{lags}]");
            let ops = if self.is_called { format!("{{op: combined, ops: {ops}}}") } else { ops };
            let name = row.title.map(|title| format!("'{title}'")).unwrap_or_default();
            format!("  a{at}: {{name: {name}, tags: [{}new], on_resolve: {ops}}}\n", tags(row))
        });
        written.collect()
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_pack_compiles_as_it_does_written_out(design in designs()) {
        let [short, long] = [design.short(), design.long()].map(|abilities| {
            let pack = format!("pack: p\nability_defs:\n{abilities}\n{BASICS}");
            fracas_ir::hash(&program(build_files(&[("p.yaml", &pack), ("rows.csv", &design.table())], Default::default())))
        });
        prop_assert_eq!(short, long, "{}\n{}", design.short(), design.long());
    }
}
