//! What a `for_each` repeats for.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::scope::Value;
use super::table::Table;
use super::{Expander, FOR_EACH, Scope};
use crate::codes::Code;
use crate::model::Section;
use crate::report::Problem;
use crate::span::Span;
use crate::wording::{list, quote};
use crate::yaml::{Entry, Kind, Node};

#[derive(Clone)]
pub struct Row {
    pub(super) rows: Arc<Rows>,
    pub(super) index: usize,
}

pub(super) enum Rows {
    /// The first changes slowest.
    Combinations(Vec<Axis>),
    Maps {
        rows: Vec<(Span, BTreeMap<Arc<str>, Node>)>,
        names: BTreeSet<Arc<str>>,
    },
    Table(Arc<Table>),
}

pub(super) struct Axis {
    name: Arc<str>,
    values: Values,
    /// How many rows in a row have the same value of it.
    stride: usize,
}

enum Values {
    Listed(Arc<Vec<Node>>),
    /// A section's definitions, and where the section is named.
    Names(Arc<[Arc<str>]>, Span),
}

/// The rows of a `for_each`.
pub(super) struct Repeats {
    pub rows: Arc<Rows>,
    pub count: usize,
    /// An error may hide others.
    pub is_flawed: bool,
}

impl Repeats {
    pub fn none(is_flawed: bool) -> Self {
        Self { rows: Arc::new(Rows::Combinations(Vec::new())), count: 0, is_flawed }
    }
}

impl Values {
    fn len(&self) -> usize {
        match self {
            Self::Listed(values) => values.len(),
            Self::Names(names, _) => names.len(),
        }
    }
}

impl Axis {
    fn value(&self, row: usize) -> (Value, Span) {
        let index = row / self.stride % self.values.len();
        match &self.values {
            Values::Listed(values) => (Value::Given(values[index].clone()), values[index].span),
            Values::Names(names, span) => (Value::Name(names[index].clone()), *span),
        }
    }
}

impl Row {
    /// A combination stands at the value that changes fastest.
    pub fn span(&self) -> Span {
        match &*self.rows {
            Rows::Combinations(axes) => {
                axes.last().map(|axis| axis.value(self.index).1).unwrap_or_default()
            }
            Rows::Maps { rows, .. } => rows[self.index].0,
            Rows::Table(table) => table.row_span(self.index),
        }
    }

    pub fn index(&self) -> usize {
        self.index
    }

    pub fn is_combination(&self) -> bool {
        matches!(*self.rows, Rows::Combinations(_))
    }

    pub(super) fn is_in_a_table(&self) -> bool {
        matches!(*self.rows, Rows::Table(_))
    }

    /// For a combination, which is written nowhere whole: "`type` as `fire`, `rank` as `1`".
    pub fn combination(&self) -> Option<String> {
        let Rows::Combinations(axes) = &*self.rows else { return None };
        let each = axes.iter().map(|axis| {
            let value = match axis.value(self.index).0 {
                Value::Given(node) => node.text().map_or(node.describe().to_owned(), quote),
                Value::Name(name) => quote(&name),
                Value::Blank(_) => "nothing".to_owned(),
            };
            format!("{} as {value}", quote(&axis.name))
        });
        Some(each.take(crate::wording::LISTED).collect::<Vec<_>>().join(", "))
    }

    /// For a label: "this row", or the combination.
    pub fn describe(&self) -> String {
        self.combination().unwrap_or_else(|| "this row".to_owned())
    }

    pub(super) fn names(&self) -> Vec<&str> {
        match &*self.rows {
            Rows::Combinations(axes) => axes.iter().map(|axis| &*axis.name).collect(),
            Rows::Maps { names, .. } => names.iter().map(|name| &**name).collect(),
            Rows::Table(table) => table.names(),
        }
    }

    pub(super) fn binds(&self, name: &str) -> bool {
        match &*self.rows {
            Rows::Table(table) => table.column(name).is_some(),
            _ => self.names().contains(&&*fracas_ir::composed(name)),
        }
    }
}

impl Expander<'_, '_> {
    pub(super) fn in_row(&mut self, row: &Row, name: &str, depth: usize) -> Option<Value> {
        match &*row.rows {
            Rows::Combinations(axes) => {
                axes.iter().find(|axis| &*axis.name == name).map(|axis| axis.value(row.index).0)
            }
            Rows::Maps { rows, names } => {
                let (span, values) = &rows[row.index];
                let given = values.get(name).cloned().map(Value::Given);
                given.or_else(|| names.contains(name).then_some(Value::Blank(*span)))
            }
            Rows::Table(table) => Some(self.cell(table, row.index, table.column(name)?, depth)),
        }
    }

    /// `written` is the value of the `for_each`, and `body` what it repeats.
    pub(super) fn rows(
        &mut self,
        written: &Node,
        body: &[&Node],
        scope: &Scope,
        depth: usize,
    ) -> Repeats {
        let Ok(given) = self.fill(written, scope, depth + 1) else { return Repeats::none(false) };
        let repeats = match &given.kind {
            Kind::Bad => None,
            // A list that was left out has nothing in it.
            Kind::Map(lists) if lists.len() < written.entries().len() => Some(Repeats::none(false)),
            Kind::Map(lists) if !lists.is_empty() => self.combinations(lists),
            Kind::List(maps) => Some(self.maps(maps)),
            Kind::Plain(key) | Kind::Quoted(key) if Section::with_key(key).is_some() => {
                let help = format!("give each of its definitions a name: `{{name: {key}}}`");
                self.misshapen(&given, "a section alone binds no placeholder".to_owned(), &help)
            }
            Kind::Plain(_) | Kind::Quoted(_) => self.table(&given, body).map(|table| Repeats {
                count: table.rows(),
                is_flawed: table.is_flawed,
                rows: Arc::new(Rows::Table(table)),
            }),
            _ => self.misshapen(
                &given,
                format!("this `{FOR_EACH}` names nothing to repeat for"),
                "write a map of lists, a list of maps, or the path of a CSV file",
            ),
        };
        let repeats = repeats.unwrap_or_else(|| Repeats::none(true));
        Repeats { is_flawed: repeats.is_flawed || given.mended, ..repeats }
    }

    fn combinations(&mut self, lists: &[Entry]) -> Option<Repeats> {
        let mut is_flawed = false;
        let values: Vec<_> = lists.iter().map(|list| self.axis(list, &mut is_flawed)).collect();
        let (mut axes, mut count) = (Vec::new(), 1usize);
        for (list, values) in lists.iter().zip(values).rev() {
            let (stride, values) = (count, values?);
            count = count.saturating_mul(values.len());
            axes.push(Axis { name: list.name().into(), values, stride });
        }
        axes.reverse();
        Some(Repeats { rows: Arc::new(Rows::Combinations(axes)), count, is_flawed })
    }

    fn axis(&mut self, Entry { key, value }: &Entry, is_flawed: &mut bool) -> Option<Values> {
        self.check_placeholder_name(key)?;
        if let Some(section) = value.text().and_then(Section::with_key) {
            *is_flawed |= self.roster.is_flawed(section);
            return Some(Values::Names(self.names_in(section, value.span)?, value.span));
        }
        let help = "write a list such as `[fire, cold]`, or a section such as `damage_type_defs`";
        match &value.kind {
            Kind::List(values) => return Some(Values::Listed(values.clone())),
            Kind::Bad => {}
            _ => {
                let found = value.text().map_or(value.describe().to_owned(), quote);
                let message = format!("expected a list or a section, found {found}");
                let sections = Section::KEYS.iter().copied();
                let guess =
                    self.report().speller.closest(value.text().unwrap_or_default(), sections);
                let problem = Problem::new(Code::BadRepeat, value.span, message);
                self.report().add(problem.help(help).did_you_mean(guess));
            }
        }
        None
    }

    fn maps(&mut self, maps: &[Node]) -> Repeats {
        let (mut rows, mut names) = (Vec::new(), BTreeSet::<Arc<str>>::new());
        let misshapen = maps.iter().find(|map| !map.is_map());
        if let Some(other) = misshapen.filter(|other| !other.is_flawed()) {
            let values = list(maps.iter().filter_map(Node::text).take(2), "and");
            self.misshapen::<()>(
                other,
                format!("expected a map for a row, found {}", other.describe()),
                &format!("to repeat for values such as {values}, name them: `{{name: [...]}}`"),
            );
        }
        for map in maps.iter().filter(|map| map.is_map()) {
            let mut values = BTreeMap::new();
            for entry in map.entries() {
                let name: Arc<str> = entry.name().into();
                if names.insert(name.clone()) {
                    self.check_placeholder_name(&entry.key);
                }
                if !entry.is_bare_key() {
                    values.insert(name, entry.value.clone());
                }
            }
            rows.push((map.span, values));
        }
        let (count, is_flawed) = (rows.len(), misshapen.is_some());
        Repeats { rows: Arc::new(Rows::Maps { rows, names }), count, is_flawed }
    }

    /// Nothing, once it has been reported that no placeholder could have this name.
    pub fn check_placeholder_name(&mut self, key: &Node) -> Option<()> {
        let name = key.text().unwrap_or_default();
        if !name.is_empty() && name.chars().all(crate::formula::continues_name) {
            return Some(());
        }
        let message = format!("{} cannot be the name of a placeholder", quote(name));
        let problem = Problem::new(Code::BadPlaceholder, key.span, message);
        self.report().add(problem.help("write letters, digits and `_`, without the `<` and `>`"));
        None
    }

    fn misshapen<T>(&mut self, node: &Node, message: String, help: &str) -> Option<T> {
        self.report().add(Problem::new(Code::BadRepeat, node.span, message).help(help));
        None
    }
}
