//! Walks a script, and knows at each point which names are its own.

use fracas_luau::api::Site;
use full_moon::ast::luau::{ConstAssignment, ConstFunction};
use full_moon::ast::{self, Block, Expression, Parameter, Prefix, Suffix, Var};
use full_moon::tokenizer::TokenReference;
use full_moon::visitors::Visitor;

use super::{Findings, text};

pub struct Walk<'a> {
    pub site: Site,
    pub findings: &'a mut Findings,
    /// It has put a function in a table or required a module, so a method call may be one of its own.
    pub has_own_methods: bool,
    locals: Vec<String>,
    /// How many locals there were as each open scope began.
    scopes: Vec<usize>,
    /// Names that come into scope when a block that is still ahead begins.
    waiting: Vec<(*const Block, String)>,
    /// The bodies of the open `repeat` loops, whose locals last through `until`.
    repeats: Vec<*const Block>,
}

impl<'a> Walk<'a> {
    pub fn new(site: Site, findings: &'a mut Findings) -> Self {
        let (locals, scopes, waiting, repeats) = Default::default();
        Self { site, findings, has_own_methods: false, locals, scopes, waiting, repeats }
    }

    /// The name, unless it is a local's.
    pub fn global(&self, name: &TokenReference) -> Option<String> {
        Some(text(name)).filter(|name| !self.locals.contains(name))
    }

    fn bind_in<'n>(&mut self, block: &Block, names: impl IntoIterator<Item = &'n TokenReference>) {
        self.waiting.extend(names.into_iter().map(|name| (&raw const *block, text(name))));
    }

    fn close_scope(&mut self) {
        self.locals.truncate(self.scopes.pop().unwrap_or(0));
    }

    fn chain<'s>(&mut self, prefix: &Prefix, suffixes: impl Iterator<Item = &'s Suffix>) {
        if let Prefix::Name(name) = prefix {
            let suffixes: Vec<_> = suffixes.collect();
            if self.read(name, &suffixes) {
                self.call(name, &suffixes);
            }
        }
    }
}

impl Visitor for Walk<'_> {
    fn visit_block(&mut self, block: &Block) {
        self.scopes.push(self.locals.len());
        let arrived = self.waiting.extract_if(.., |(owner, _)| std::ptr::eq(*owner, block));
        self.locals.extend(arrived.map(|(_, name)| name));
    }

    fn visit_block_end(&mut self, block: &Block) {
        if self.repeats.last() != Some(&(&raw const *block)) {
            self.close_scope();
        }
    }

    fn visit_repeat(&mut self, repeat: &ast::Repeat) {
        self.repeats.push(repeat.block());
    }

    fn visit_repeat_end(&mut self, _: &ast::Repeat) {
        self.repeats.pop();
        self.close_scope();
    }

    fn visit_local_assignment_end(&mut self, local: &ast::LocalAssignment) {
        self.locals.extend(local.names().iter().map(text));
    }

    fn visit_const_assignment_end(&mut self, local: &ConstAssignment) {
        self.locals.extend(local.names().iter().map(text));
    }

    fn visit_local_function(&mut self, function: &ast::LocalFunction) {
        self.locals.push(text(function.name()));
    }

    fn visit_const_function(&mut self, function: &ConstFunction) {
        self.locals.push(text(function.name()));
    }

    fn visit_numeric_for(&mut self, turns: &ast::NumericFor) {
        self.bind_in(turns.block(), [turns.index_variable()]);
    }

    fn visit_generic_for(&mut self, turns: &ast::GenericFor) {
        self.bind_in(turns.block(), turns.names());
    }

    fn visit_function_body(&mut self, body: &ast::FunctionBody) {
        let names = body.parameters().iter().filter_map(|parameter| match parameter {
            Parameter::Name(name) => Some(name),
            _ => None,
        });
        self.bind_in(body.block(), names);
    }

    fn visit_function_declaration(&mut self, function: &ast::FunctionDeclaration) {
        let (path, is_method) = (function.name().names(), function.name().method_name().is_some());
        self.has_own_methods |= is_method || path.len() > 1;
        if is_method {
            self.waiting.push((function.body().block(), "self".into()));
        }
        match path.iter().next() {
            Some(name) if path.len() == 1 && !is_method => self.assign(name),
            Some(name) if self.read(name, &[]) => self.assign_field(name),
            _ => {}
        }
    }

    fn visit_field(&mut self, field: &ast::Field) {
        self.has_own_methods |=
            matches!(field, ast::Field::NameKey { value, .. } if is_function(value));
    }

    fn visit_assignment(&mut self, assignment: &ast::Assignment) {
        self.has_own_methods |= assignment.expressions().iter().any(is_function);
        assignment.variables().iter().for_each(|target| self.assign_to(target));
    }

    fn visit_compound_assignment(&mut self, assignment: &ast::CompoundAssignment) {
        self.assign_to(assignment.lhs());
    }

    fn visit_expression(&mut self, expression: &Expression) {
        if let Expression::Var(Var::Name(name)) = expression {
            self.read(name, &[]);
        }
    }

    fn visit_var_expression(&mut self, chain: &ast::VarExpression) {
        self.chain(chain.prefix(), chain.suffixes());
    }

    fn visit_function_call(&mut self, chain: &ast::FunctionCall) {
        self.chain(chain.prefix(), chain.suffixes());
    }
}

fn is_function(expression: &Expression) -> bool {
    matches!(expression, Expression::Function(_))
}
