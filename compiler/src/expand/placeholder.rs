//! Finds each `<name>` in a text, bound or not.

use std::collections::HashSet;
use std::ops::Range;

use crate::formula::continues_name;
use crate::yaml::Node;

/// Each with its bytes, brackets included.
pub fn placeholders(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    text.match_indices('<').filter_map(|(start, _)| {
        let rest = &text[start + 1..];
        let name = &rest[..rest.find(|next| !continues_name(next))?];
        let is_closed = !name.is_empty() && rest[name.len()..].starts_with('>');
        is_closed.then(|| (start..start + name.len() + 2, name))
    })
}

/// The name, if the text is one placeholder and nothing else.
pub fn whole_placeholder(text: &str) -> Option<&str> {
    let name = text.strip_prefix('<')?.strip_suffix('>')?;
    (!name.is_empty() && name.chars().all(continues_name)).then_some(name)
}

pub fn all_placeholders<'n>(node: &'n Node, names: &mut HashSet<&'n str>) {
    names.extend(placeholders(node.text().unwrap_or_default()).map(|(_, name)| name));
    let in_entries = node.entries().iter().flat_map(|entry| [&entry.key, &entry.value]);
    in_entries.chain(node.items()).for_each(|inner| all_placeholders(inner, names));
}
