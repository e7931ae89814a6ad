//! What a pack defines and where each definition is used, for `inspect` and for editors.

use serde_json::Value;

use crate::codes::Code;
use crate::load::{Loaded, MergedDef};
use crate::lower::Notes;
use crate::model::{DefId, Section};
use crate::span::Span;
use crate::{Compilation, Location};

/// Every place that names a definition, in file order.
pub(crate) struct Index(Vec<(Span, DefId)>);

impl Index {
    pub(crate) fn new(loaded: &Loaded, notes: &Notes) -> Self {
        let referred =
            notes.references.iter().map(|reference| (reference.origin.span, reference.to));
        let mut uses: Vec<_> = referred.chain(loaded.merged.extended.iter().copied()).collect();
        uses.sort_unstable();
        uses.dedup();
        Self(uses)
    }
}

/// A definition with its layers and `extends` merged.
#[derive(Clone, Debug)]
pub struct Definition {
    /// Such as `creature_defs`.
    pub section: &'static str,
    pub name: String,
    /// Lowest layer first.
    pub history: Vec<Contribution>,
    /// In the shape that an author writes.
    pub resolved: Value,
}

/// What one layer did to a definition.
#[derive(Clone, Debug)]
pub struct Contribution {
    pub layer: String,
    /// `defined`, `patched` or `replaced`.
    pub action: &'static str,
    /// The other definition that it starts from.
    pub extends: Option<String>,
    pub location: Location,
}

/// A place where a definition's name is written.
#[derive(Clone, Debug)]
pub struct Mention<'a> {
    /// Such as `creature_defs`.
    pub section: &'static str,
    pub name: &'a str,
    pub location: Location,
}

/// All of these work when there are errors too.
#[doc(hidden)]
impl Compilation {
    /// Whether no error of syntax hides a part of the pack.
    pub fn is_whole(&self) -> bool {
        let hiding = [Code::BadYaml, Code::TabIndentation].map(Code::text);
        !self.diagnostics().iter().any(|found| hiding.contains(&found.code))
    }

    /// Whether it has no `pack` key, and so can only be a part of a pack.
    pub fn is_unnamed(&self) -> bool {
        self.loaded.naming.is_missing
    }

    /// Whether a folder's files are packs of one file each: they give different names, or they are
    /// variants that keep the name and define the same things.
    pub fn holds_several_packs(&self) -> bool {
        let names = &self.loaded.naming.names;
        let is_a_variant = |file: &std::path::Path| {
            let names_it = |(_, at): &(_, Span)| self.loaded.files.get(at.file).path() == file;
            !crate::load::is_manifest(file) && names.iter().any(names_it)
        };
        let mut twice = self.diagnostics().iter().filter(|d| d.code == Code::DefinedTwice.text());
        names.windows(2).any(|pair| pair[0].0 != pair[1].0 && pair[0].1.file != pair[1].1.file)
            || twice.any(|found| is_a_variant(found.label.location.file.path()))
    }

    /// The definitions with this name, one for each section that has it.
    pub fn definitions(&self, name: &str) -> Vec<Definition> {
        let name = &*fracas_ir::composed(name);
        let found = Section::ALL.into_iter().filter_map(|section| {
            let defs = self.loaded.merged.section(section);
            let at = defs.binary_search_by(|def| def.name.as_str().cmp(name)).ok()?;
            Some(self.describe(section, &defs[at]))
        });
        found.collect()
    }

    /// Where each layer defines, patches or replaces something, by section and name.
    pub fn declarations(&self) -> impl Iterator<Item = Mention<'_>> {
        Section::ALL.into_iter().flat_map(move |section| {
            let defs = self.loaded.merged.section(section).iter();
            defs.flat_map(move |def| {
                def.history.iter().map(move |change| self.mention(section, def, change.span))
            })
        })
    }

    /// Every use of a definition, inside formulas too, in file order.
    pub fn uses(&self) -> impl Iterator<Item = Mention<'_>> {
        self.index.0.iter().map(|&(span, DefId { section, index })| {
            self.mention(section, &self.loaded.merged.section(section)[index as usize], span)
        })
    }

    fn mention<'a>(&self, section: Section, def: &'a MergedDef, span: Span) -> Mention<'a> {
        Mention {
            section: section.key(),
            name: &def.name,
            location: self.loaded.files.locate(span),
        }
    }

    fn describe(&self, section: Section, def: &MergedDef) -> Definition {
        let mut resolved = def.node.to_json();
        if let Value::Object(keys) = &mut resolved {
            keys.retain(|key, _| key != "extends" && key != "override");
        }
        let history = def.history.iter().map(|change| Contribution {
            layer: self.loaded.layers[change.layer].name.clone(),
            action: change.action,
            extends: change.extends.clone(),
            location: self.loaded.files.locate(change.span),
        });
        Definition {
            section: section.key(),
            name: def.name.clone(),
            history: history.collect(),
            resolved,
        }
    }
}
