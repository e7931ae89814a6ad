//! Templates: their parameters, and the arguments that a use gives them.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use fracas_ir::composed;

use super::MergedDef;
use super::extends::{Place, Resolver};
use super::lay_over::{lay_over, merge_arguments};
use crate::codes::Code;
use crate::expand::{Arguments, Expander, Scope, TemplateUse, Use, all_placeholders};
use crate::model::{DefId, Section};
use crate::report::{Problem, Report};
use crate::span::Span;
use crate::wording::{list, quote};
use crate::yaml::{Entry, Kind, Node, repeated_key};

pub const PARAMS: &str = "params";
pub const WITH: &str = "with";
/// The parameter that is, unless it is given, the name of the definition that extends the template.
const SELF: &str = "self";

pub struct Template {
    /// Its node is what its layers write, with the placeholders in it.
    pub def: MergedDef,
    pub parameters: Vec<Parameter>,
    places: HashMap<Arc<str>, usize>,
    /// An error may hide some parameters.
    is_flawed: bool,
}

pub struct Parameter {
    pub name: Arc<str>,
    pub span: Span,
    /// What each layer says of its default, by the layer's place among those in force.
    defaults: Vec<(usize, Node)>,
}

/// What a template is filled in with.
pub struct Filling {
    pub arguments: Arguments,
    /// None if it is only tried.
    pub used: Option<TemplateUse>,
    pub is_flawed: bool,
}

/// A named formula's `params` are its own.
pub fn has_templates(section: Section) -> bool {
    section != Section::Formula
}

pub fn is_template(section: Section, definition: &Node) -> bool {
    has_templates(section) && definition.get(PARAMS).is_some_and(|params| !params.is_null())
}

impl Parameter {
    /// As it is written.
    pub fn default(&self) -> Option<&Node> {
        self.defaults.last().map(|(_, default)| default)
    }
}

impl Template {
    pub fn new(section: Section, mut def: MergedDef, expander: &mut Expander) -> Self {
        let written: Vec<_> =
            def.in_force().iter().map(|change| change.written.value.clone()).collect();
        let patch = |below, above: Node| lay_over(&below, &[], &above, &["extends"]);
        def.node = written.iter().cloned().reduce(patch).unwrap_or(def.node);
        let mut template =
            Self { def, parameters: Vec::new(), places: HashMap::new(), is_flawed: false };
        for (layer, part) in written.iter().enumerate() {
            let Some(params) = part.entry(PARAMS) else { continue };
            if section == Section::Scenario {
                let problem = Problem::new(
                    Code::MisplacedTemplate,
                    params.key.span,
                    "a scenario cannot be a template",
                );
                expander.report().add(
                    problem.help("repeat it with `for_each`, which fills in placeholders too"),
                );
            }
            template.declare(layer, &params.value, expander);
        }
        // The copies that a `for_each` makes have one text.
        if !template.is_flawed
            && template.def.latest().row.as_ref().is_none_or(|row| row.index() == 0)
        {
            template.warn_of_idle_parts(&written, expander.report());
        }
        template
    }

    fn warn_of_idle_parts(&self, written: &[Node], report: &mut Report) {
        let mut used = HashSet::new();
        written.iter().for_each(|part| all_placeholders(part, &mut used));
        let used: HashSet<_> = used.into_iter().map(composed).collect();
        for Parameter { name, span, .. } in &self.parameters {
            if !used.contains(&**name) && !written.iter().any(Node::is_flawed) {
                let message = format!("the parameter {} is never used", quote(name));
                let help = format!("write `<{name}>` where its argument belongs, or remove it");
                report.add(Problem::new(Code::NoEffect, *span, message).help(help));
            }
        }
        for former in written.iter().filter_map(|part| part.entry("renamed_from")) {
            let message = "`renamed_from` is not inherited, so it does nothing in a template";
            let problem = Problem::new(Code::NoEffect, former.key.span, message);
            report.add(problem.help("write it in the definition that extends the template"));
        }
    }

    pub(super) fn has_parameter(&self, name: &str) -> bool {
        self.places.contains_key(&*composed(name))
    }

    fn declare(&mut self, layer: usize, params: &Node, expander: &mut Expander) {
        let misshapen = params.items().iter().find(|name| name.text().is_none());
        if let Some(other) =
            misshapen.or(params.text().map(|_| params)).filter(|other| !other.is_flawed())
        {
            let message = format!(
                "expected a list of names or a map of defaults for `params`, found {}",
                other.describe()
            );
            let help = "write `[dice, type]`, or `{dice: , type: fire}` to give some a default";
            expander.report().add(Problem::new(Code::WrongShape, other.span, message).help(help));
        }
        self.is_flawed |= misshapen.is_some() || params.text().is_some() || params.is_flawed();
        let with_defaults = params.entries().iter().map(|entry| (&entry.key, Some(&entry.value)));
        let mut first_places = HashMap::new();
        for (key, default) in with_defaults.chain(params.items().iter().map(|name| (name, None))) {
            let Some(name) = key.text().map(composed).map(Arc::<str>::from) else { continue };
            self.is_flawed |= expander.check_placeholder_name(key).is_none();
            if let Some(first) = first_places.insert(name.clone(), key.span) {
                expander
                    .report()
                    .add(repeated_key(&Entry { key: key.clone(), value: key.clone() }, first));
            }
            let place = *self.places.entry(name.clone()).or_insert(self.parameters.len());
            if place == self.parameters.len() {
                self.parameters.push(Parameter { name, span: key.span, defaults: Vec::new() });
            }
            let defaults = &mut self.parameters[place].defaults;
            match default {
                Some(default) if default.is_null() => defaults.clear(),
                default => defaults.extend(default.map(|default| (layer, default.clone()))),
            }
        }
        expander.charge(first_places.len());
    }

    fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.parameters.iter().map(|parameter| &*parameter.name)
    }

    /// Adds the default of each parameter that has no argument, and gives those that have neither. A
    /// default may use the arguments, and the defaults before it.
    fn complete(&self, filling: &mut Filling, expander: &mut Expander) -> Vec<&Parameter> {
        let mut missing = Vec::new();
        expander.charge(self.parameters.len());
        for parameter in &self.parameters {
            let given = filling.arguments.get(&parameter.name);
            if given.is_some_and(|given| !given.is_null() || parameter.defaults.is_empty()) {
                continue;
            }
            let layers = parameter.defaults.iter().filter_map(|(layer, default)| {
                let change = &self.def.in_force()[*layer];
                let outer = Scope::of(change.file);
                let by_row =
                    change.row.as_ref().map_or(outer, |row| outer.with_row(row, change.file));
                let view = |used| expander.views().copy(change.file, Use::Template(used));
                let file = filling.used.clone().map_or(change.file, view);
                expander.fill(default, &by_row.with_arguments(&filling.arguments, file), 2).ok()
            });
            let default = layers.reduce(|below, above| match above.get("op") {
                Some(_) => above,
                None => merge_arguments(&below, &above),
            });
            missing.extend(default.is_none().then_some(parameter));
            let value = default.unwrap_or(Node::new(parameter.span, Kind::Bad));
            filling.arguments.insert(parameter.name.clone(), value);
        }
        missing
    }
}

impl Resolver<'_, '_, '_> {
    /// `named` is the key and value that name the template.
    pub(super) fn bind(
        &mut self,
        section: Section,
        index: usize,
        named: &Entry,
        with: Option<&Entry>,
        heir: Option<Node>,
    ) -> Filling {
        self.merged.template_uses.push((named.value.span, DefId { section, index: index as u32 }));
        self.expander.section = section;
        let (template, report) = (&self.merged.templates(section)[index], self.expander.report());
        let name = template.def.name.as_str();
        let used = TemplateUse {
            section,
            name: name.into(),
            at: named.value.span,
            within: named.key.span.file,
        };
        let mut filling =
            Filling { arguments: Arguments::new(), used: Some(used), is_flawed: false };
        let given = with.map(|with| &with.value);
        let mut is_excused =
            template.is_flawed || given.is_some_and(|given| given.is_flawed() || !given.is_map());
        if let Some(other) = given.filter(|given| !given.is_map() && !given.is_flawed()) {
            let message = format!("expected a map for `with`, found {}", other.describe());
            let help = format!("write `{{name: value}}` for {}", list(template.names(), "and"));
            report.add(Problem::new(Code::WrongShape, other.span, message).help(help));
        }
        let mut guesses = Vec::new();
        for entry in given.map_or(&[][..], Node::entries) {
            match template.places.get_key_value(entry.name()) {
                Some(_) if entry.is_bare_key() => {}
                Some((name, _)) => _ = filling.arguments.insert(name.clone(), entry.value.clone()),
                None if template.is_flawed => {}
                None => {
                    let guess = report.speller.closest(entry.name(), template.names());
                    let message =
                        format!("{} has no parameter {}", quote(name), quote(entry.name()));
                    report.skipped.push(entry.span());
                    report.add(
                        Problem::new(Code::BadArguments, entry.key.span, message)
                            .related(template.def.latest().span, "the template")
                            .help(format!("it takes {}", list(template.names(), "and")))
                            .did_you_mean(guess),
                    );
                    guesses.extend(guess);
                    filling.is_flawed = true;
                }
            }
        }
        let has_no_default = |place: &usize| template.parameters[*place].defaults.is_empty();
        if let Some(heir) = heir.filter(|_| template.places.get(SELF).is_some_and(has_no_default))
            && !filling.arguments.contains_key(SELF)
        {
            filling.arguments.insert(SELF.into(), heir);
        }
        let mut missing = template.complete(&mut filling, self.expander);
        filling.is_flawed |= is_excused || !missing.is_empty() || template.def.disputed;
        is_excused |= self.expander.is_abandoned();
        missing.retain(|parameter| !is_excused && !guesses.contains(&&*parameter.name));
        if let Some(first) = missing.first() {
            let names = list(missing.iter().map(|parameter| &*parameter.name), "and");
            let at = given.map_or(named.value.span, |given| given.span);
            self.expander.report().add(
                Problem::new(Code::BadArguments, at, format!("{} needs {names}", quote(name)))
                    .related(first.span, "this has no default")
                    .help(format!("give it under `with`: `with: {{{}: ...}}`", first.name)),
            );
        }
        filling
    }

    /// For a `with` beside what is no template, or beside nothing. Says whether that was an error:
    /// one whose arguments were all left out by a row is none.
    pub(super) fn refuse_arguments(&mut self, with: &Entry, named: Option<&Node>) -> bool {
        let is_made = self.expander.views().is_view(with.key.span.file);
        if is_made && with.value.is_map() && with.value.entries().is_empty() {
            return false;
        }
        let (message, help) = match named.and_then(Node::text) {
            Some(name) => (
                format!("{} is no template, so it takes no `with`", quote(name)),
                "remove `with`, or give that definition `params`",
            ),
            None => (
                "this `with` is for no template".to_owned(),
                "name one beside it: with `extends`, or as an op's `ability` or `check`",
            ),
        };
        self.expander.report().skipped.push(with.span());
        self.expander
            .report()
            .add(Problem::new(Code::BadArguments, with.key.span, message).help(help));
        true
    }

    /// A template that nothing uses is not compiled, but what it extends and repeats over must be there.
    pub fn try_unused_templates(&mut self) {
        for section in Section::ALL {
            for index in 0..self.merged.templates(section).len() {
                if self.expander.is_abandoned() || self.reached.contains(&(section, index)) {
                    continue;
                }
                let template = &self.merged.templates(section)[index];
                self.expander.cause = template.def.latest().written.key.span;
                let unknown = |parameter: &Parameter| {
                    (parameter.name.clone(), Node::new(parameter.span, Kind::Bad))
                };
                let arguments = template.parameters.iter().map(unknown).collect();
                self.resolve(
                    section,
                    Place::Template(index),
                    Some(Filling { arguments, used: None, is_flawed: false }),
                );
            }
        }
    }
}
