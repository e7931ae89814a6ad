use crate::Diagnostic;

pub(crate) fn render(diagnostic: &Diagnostic, _colour: bool) -> String {
    format!("{}: {diagnostic}\n", diagnostic.label.location)
}
