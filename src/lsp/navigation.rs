//! Where a name is defined, and where it is used.

use fracas_compiler::Compilation;
use fracas_compiler::internal::Mention;
use lsp_types::{GotoDefinitionParams, Location, ReferenceParams};

use super::document::lines;
use super::places::Places;
use super::uri::real;
use super::workspace::{Cursor, Workspace};

/// The name of a definition that the cursor is on or just after.
pub fn mention_at<'a>(cursor: Cursor<'a>) -> Option<(&'a Compilation, Mention<'a>)> {
    // Mending keeps lines and columns, but not offsets.
    let before = &cursor.document.text[..cursor.offset];
    let (line, bytes) = (1..).zip(lines(before)).last()?;
    let at = (line, before[bytes].chars().count() as u32 + 1);
    cursor.compilations().find_map(|compilation| {
        let here = compilation.uses().chain(compilation.declarations()).filter(|mention| {
            let fracas_compiler::Location { file, bytes, .. } = &mention.location;
            let place = |offset| file.line_and_column(file.text().floor_char_boundary(offset));
            (place(bytes.start)..=place(bytes.end)).contains(&at)
                && real(file.path()) == cursor.file
        });
        Some((compilation, here.min_by_key(|mention| mention.location.bytes.len())?))
    })
}

/// Each layer that defines or patches it, the highest first.
pub fn definition(workspace: &Workspace, params: GotoDefinitionParams) -> Option<Vec<Location>> {
    let (compilation, wanted) =
        mention_at(workspace.cursor(&params.text_document_position_params)?)?;
    let mut found = locate(workspace, compilation.declarations(), &wanted);
    found.reverse();
    Some(found)
}

/// In every open pack that reads this file.
pub fn references(workspace: &Workspace, params: ReferenceParams) -> Option<Vec<Location>> {
    let cursor = workspace.cursor(&params.text_document_position)?;
    let (_, wanted) = mention_at(cursor)?;
    let with_declarations = params.context.include_declaration;
    let mentions = cursor.compilations().flat_map(|compilation| {
        compilation.declarations().filter(move |_| with_declarations).chain(compilation.uses())
    });
    let mut found = locate(workspace, mentions, &wanted);
    found.sort_by(|a, b| (&a.uri, a.range.start).cmp(&(&b.uri, b.range.start)));
    found.dedup();
    Some(found)
}

fn locate<'a>(
    workspace: &Workspace,
    mentions: impl Iterator<Item = Mention<'a>>,
    wanted: &Mention,
) -> Vec<Location> {
    let mut places = Places::new(workspace);
    let same =
        mentions.filter(|other| other.section == wanted.section && other.name == wanted.name);
    same.filter_map(|mention| places.locate(&mention.location)).collect()
}
