//! The text of `act` and `send`.

use super::Lowerer;
use crate::codes::Code;
use crate::formula::{continues_name, starts_name};
use crate::model::Text;
use crate::wording::quote;

impl Lowerer<'_> {
    /// Reports each `$` that looks as if something would be put in its place, and would not be.
    pub(super) fn message(&mut self, text: &Text) -> String {
        let offsets = self.offsets(text);
        let mut dollars = text.match_indices('$');
        while let Some((at, _)) = dollars.next() {
            let rest = &text[at + 1..];
            // Some scripts put no space after a name, so only a Latin letter lengthens `$n`.
            let goes_on = |c: char| c.is_ascii_alphabetic() || c == '_';
            if rest.starts_with('$') {
                dollars.next();
            } else if rest.starts_with(|c| starts_name(c) || c == '{')
                && rest.strip_prefix(['n', 'N']).is_none_or(|after| after.starts_with(goes_on))
            {
                let braced = usize::from(rest.starts_with('{'));
                let name = rest[braced..].find(|c| !continues_name(c));
                let end = name.map_or(text.len(), |length| at + 1 + braced + length);
                let end = end + usize::from(braced == 1 && text[end..].starts_with('}'));
                self.complain(
                    Code::UnknownInText,
                    offsets.span(at..end),
                    format!("text has nothing to put in place of {}", quote(&text[at..end])),
                    "write `$n` for the actor's name, `$N` for the target's, or `$$` for a dollar sign; to tell a number, use `emit`",
                );
            }
        }
        text.value.clone()
    }
}
