//! What is wrong, and the fixes that "did you mean" gives.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::PathBuf;

use fracas_compiler::Diagnostic;
use lsp_types::notification::PublishDiagnostics;
use lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, DiagnosticRelatedInformation, DiagnosticSeverity,
    NumberOrString, PublishDiagnosticsParams, Range, TextEdit, WorkspaceEdit,
};

use super::places::Places;
use super::wire;
use super::workspace::Workspace;

/// What the editor shows now, by URI.
#[derive(Default)]
pub struct Published(BTreeMap<String, Vec<lsp_types::Diagnostic>>);

impl Published {
    /// Tells of each file that was edited, and of each whose diagnostics have changed.
    pub fn update(&mut self, workspace: &Workspace, edited: &BTreeSet<PathBuf>) {
        let mut now: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for Found { uri, shown, .. } in everything(workspace) {
            now.entry(uri).or_default().push(shown);
        }
        let known = self.0.keys().chain(now.keys());
        let changed = known.filter(|uri| self.0.get(*uri) != now.get(*uri)).map(String::as_str);
        let edited = edited.iter().filter_map(|file| workspace.documents.get(file));
        let edited = edited.map(|document| document.uri.as_str());
        // Clearing comes first: an editor may spell a file's URI in its own way while it is open.
        let in_order = changed.chain(edited).map(|name| (now.contains_key(name), name));
        for (_, name) in in_order.collect::<BTreeSet<_>>() {
            let Ok(uri) = name.parse() else { continue };
            let open = workspace.documents.values().find(|document| document.uri == uri);
            wire::notify::<PublishDiagnostics>(PublishDiagnosticsParams {
                uri,
                diagnostics: now.get(name).cloned().unwrap_or_default(),
                version: open.map(|document| document.version),
            });
        }
        self.0 = now;
    }
}

struct Found<'a> {
    uri: String,
    shown: lsp_types::Diagnostic,
    replacement: Option<&'a str>,
}

/// Once each, though several packs may read the same file.
fn everything(workspace: &Workspace) -> Vec<Found<'_>> {
    let (mut places, mut seen) = (Places::new(workspace), HashSet::new());
    let diagnostics = workspace.compilations().flat_map(|compilation| compilation.diagnostics());
    let found = diagnostics.filter_map(|diagnostic| {
        let place = places.locate(&diagnostic.label.location)?;
        let uri = place.uri.as_str().to_owned();
        let is_new = seen.insert((uri.clone(), place.range, &diagnostic.message));
        is_new.then(|| Found {
            uri,
            shown: show(diagnostic, place.range, &mut places),
            replacement: diagnostic.replacement.as_deref(),
        })
    });
    found.collect()
}

fn show(diagnostic: &Diagnostic, range: Range, places: &mut Places) -> lsp_types::Diagnostic {
    let help = diagnostic.help.as_deref().unwrap_or_default();
    let mut lines = vec![diagnostic.message.as_str(), diagnostic.label.text.as_str(), help];
    lines.retain(|line| !line.is_empty());
    let related = diagnostic.related.iter().filter_map(|label| {
        let location = places.locate(&label.location)?;
        Some(DiagnosticRelatedInformation { location, message: label.text.clone() })
    });
    let severity =
        if diagnostic.is_error() { DiagnosticSeverity::ERROR } else { DiagnosticSeverity::WARNING };
    lsp_types::Diagnostic {
        range,
        severity: Some(severity),
        code: Some(NumberOrString::String(diagnostic.code.into())),
        source: Some("fracas".into()),
        message: lines.join("\n"),
        related_information: Some(related.collect::<Vec<_>>()).filter(|all| !all.is_empty()),
        ..Default::default()
    }
}

/// For the mistakes that the range touches or, if it touches none, for those on its lines.
pub fn quick_fixes(workspace: &Workspace, params: CodeActionParams) -> Vec<CodeAction> {
    let (uri, asked) = (params.text_document.uri, params.range);
    let touches = |at: Range| at.start <= asked.end && asked.start <= at.end;
    let shares_a_line =
        |at: Range| at.start.line <= asked.end.line && asked.start.line <= at.end.line;
    let mut near = everything(workspace);
    near.retain(|found| found.uri == uri.as_str() && shares_a_line(found.shown.range));
    if near.iter().any(|found| touches(found.shown.range)) {
        near.retain(|found| touches(found.shown.range));
    }
    let fixes = near.into_iter().filter_map(|Found { shown, replacement, .. }| {
        let edit = TextEdit::new(shown.range, replacement?.to_owned());
        Some(CodeAction {
            title: format!("Change to `{}`", edit.new_text),
            kind: Some(CodeActionKind::QUICKFIX),
            diagnostics: Some(vec![shown]),
            edit: Some(WorkspaceEdit::new(HashMap::from([(uri.clone(), vec![edit])]))),
            is_preferred: Some(true),
            ..Default::default()
        })
    });
    fixes.collect()
}
