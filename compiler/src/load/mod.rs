//! From files to definitions: finds the layers, reads them, and merges what they define.

mod depends;
mod extends;
mod layer;
mod merge;
mod meta;
mod meta_refs;
mod reading;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::Sources;
use crate::decode::Decoder;
use crate::model::{Model, Rules};
use crate::report::Report;
use crate::span::{Files, Span};
use crate::stack::with_deep_stack;
use layer::Naming;
pub use merge::{Merged, MergedDef};
use reading::Reading;
pub use reading::is_manifest;

/// A pack and its dependencies, read and merged.
#[derive(Default)]
pub struct Loaded {
    pub files: Files,
    pub paths_read: Vec<PathBuf>,
    /// Lowest first.
    pub layers: Vec<fracas_ir::Layer>,
    /// Of the highest layer.
    pub naming: Naming,
    /// Each layer's, lowest first.
    pub rules: Vec<Rules>,
    /// By the layer that [`Files`] gives.
    pack_names: HashMap<usize, String>,
    pub merged: Merged,
    pub model: Model,
    /// The file behind each `{file: ...}` that could be read, by the span of its path.
    pub script_files: HashMap<Span, u32>,
}

impl Loaded {
    /// The name of a span's file that is the same wherever the pack is built.
    pub fn portable_name(&self, span: Span) -> String {
        let name = self.files.get(span.file).portable_name();
        match self.files.layer(span) {
            0 => name.to_owned(),
            layer => format!("{}/{name}", self.pack_names[&layer]),
        }
    }
}

pub fn load(sources: &dyn Sources, pack: &Path, report: &mut Report) -> Loaded {
    let mut reading = Reading::new(sources, report);
    let mut layers = reading.layers(pack);
    let mut merged = Merged::new(&layers, reading.report);
    if reading.report.abandoned {
        merged = Merged::default();
        reading.report.incomplete = true;
    }
    let report = &mut *reading.report;
    let (model, script_paths) = with_deep_stack(|| {
        meta::check(&layers, &merged, report);
        let decoder = Decoder::new(report);
        (Model::decode(&merged, &decoder), decoder.into_script_files())
    });
    let mut script_files = HashMap::new();
    for path in script_paths {
        script_files.entry(path.span).or_insert_with(|| reading.script(&path));
    }

    let naming = layers.last_mut().map(|top| std::mem::take(&mut top.naming)).unwrap_or_default();
    let pack_names = layers.iter().map(|layer| (layer.home, layer.credits.name.clone())).collect();
    let (layers, rules) = layers.into_iter().map(|layer| (layer.credits, layer.rules)).unzip();
    Loaded {
        script_files: script_files.into_iter().filter_map(|(at, file)| Some((at, file?))).collect(),
        files: reading.files,
        paths_read: reading.paths_read,
        layers,
        naming,
        rules,
        pack_names,
        merged,
        model,
    }
}
