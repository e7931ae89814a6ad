//! Writes YAML as a person would: small things on one line, and quotes only where they are needed.

use std::fmt::Write;

use serde_json::{Map, Value};

use crate::pattern;

const WIDTH: usize = 110;

/// `key: value`, with the line break after it.
pub fn entry(indent: usize, key: &str, value: &Value) -> String {
    let mut text = " ".repeat(indent);
    write_entry(&mut text, indent, key, value);
    text
}

/// The same, but a map of several things takes a line for each, however small it is.
pub fn spread_entry(indent: usize, key: &str, value: &Value) -> String {
    match value.as_object().filter(|map| map.values().any(is_collection)) {
        Some(map) => {
            let mut text = format!("{:indent$}{}:\n{:indent$}  ", "", scalar(key, true), "");
            write_map(&mut text, indent + 2, map);
            text
        }
        None => entry(indent, key, value),
    }
}

fn write_entry(text: &mut String, indent: usize, key: &str, value: &Value) {
    let key = scalar(key, true);
    let inner = indent + 2;
    _ = match (one_line(value, inner + key.chars().count()), value) {
        (_, Value::String(lines)) if suits_a_block(lines) => {
            _ = writeln!(text, "{key}: |");
            lines.lines().try_for_each(|line| match line {
                "" => writeln!(text),
                _ => writeln!(text, "{:inner$}{line}", ""),
            })
        }
        (Some(line), _) => writeln!(text, "{key}: {line}"),
        (None, _) => {
            _ = write!(text, "{key}:\n{:inner$}", "");
            write_block(text, inner, value);
            Ok(())
        }
    };
}

/// Writes a collection that did not fit beside its key. The first line is already indented.
fn write_block(text: &mut String, indent: usize, value: &Value) {
    match value {
        Value::Array(items) if !items.iter().any(is_collection) => {
            write_wrapped(text, indent, ['[', ']'], items.iter().map(flow));
        }
        Value::Object(map) if map.values().all(Value::is_number) => {
            write_wrapped(text, indent, ['{', '}'], map.iter().map(flow_entry));
        }
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                _ = write!(text, "{:1$}- ", "", if index == 0 { 0 } else { indent });
                match one_line(item, indent + 2) {
                    Some(line) => _ = writeln!(text, "{line}"),
                    None => write_block(text, indent + 2, item),
                }
            }
        }
        Value::Object(map) => write_map(text, indent, map),
        scalar => _ = writeln!(text, "{}", flow(scalar)),
    }
}

fn write_map(text: &mut String, indent: usize, map: &Map<String, Value>) {
    for (index, (key, value)) in map.iter().enumerate() {
        text.push_str(&" ".repeat(if index == 0 { 0 } else { indent }));
        write_entry(text, indent, key, value);
    }
}

fn write_wrapped(
    text: &mut String,
    indent: usize,
    [open, close]: [char; 2],
    parts: impl Iterator<Item = String>,
) {
    text.push(open);
    let mut column = indent + 1;
    for (index, part) in parts.enumerate() {
        let width = part.chars().count();
        if index > 0 && column + width + 3 > WIDTH {
            _ = write!(text, ",\n{:indent$} ", "");
            column = indent + 1;
        } else if index > 0 {
            text.push_str(", ");
            column += 2;
        }
        text.push_str(&part);
        column += width;
    }
    _ = writeln!(text, "{close}");
}

/// A scalar, or a collection that is shallow and fits after `column`.
fn one_line(value: &Value, column: usize) -> Option<String> {
    if let Value::String(text) = value {
        return Some(scalar(text, false));
    }
    let several_maps =
        value.as_array().is_some_and(|items| items.len() > 1 && items.iter().any(is_collection));
    let line = (depth(value) <= 2 && !several_maps && !holds_lines(value)).then(|| flow(value))?;
    (line.len() <= 2 || !is_collection(value) || column + line.chars().count() <= WIDTH)
        .then_some(line)
}

fn holds_lines(value: &Value) -> bool {
    value.as_object().is_some_and(|map| map.values().filter_map(Value::as_str).any(suits_a_block))
}

fn is_collection(value: &Value) -> bool {
    value.is_array() || value.is_object()
}

fn depth(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(map) => 1 + map.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}

fn flow(value: &Value) -> String {
    match value {
        Value::Array(items) => {
            format!("[{}]", items.iter().map(flow).collect::<Vec<_>>().join(", "))
        }
        Value::Object(map) => {
            format!("{{{}}}", map.iter().map(flow_entry).collect::<Vec<_>>().join(", "))
        }
        Value::String(text) => scalar(text, true),
        other => other.to_string(),
    }
}

fn flow_entry((key, value): (&String, &Value)) -> String {
    format!("{}: {}", scalar(key, true), flow(value))
}

/// Bare only if every reader of YAML, old or new, takes it for the same text.
fn scalar(text: &str, in_flow: bool) -> String {
    let starts_safely = pattern!(r"^([\p{L}_$(]|[0-9]+(d[0-9]| [-+*/a-z]))").is_match(text);
    let is_special =
        pattern!(r"(?i)^(null|true|false|yes|no|on|off|y|n|nan|inf|infinity)$| #|[ :]$|: ")
            .is_match(text);
    let breaks_flow = in_flow && text.contains([',', '[', ']', '{', '}', ':', '?']);
    if starts_safely && !is_special && !breaks_flow && !text.contains(is_unseen) {
        return text.to_owned();
    }
    let mut quoted = String::from('"');
    for letter in text.chars() {
        match letter {
            '"' | '\\' => quoted.extend(['\\', letter]),
            '\n' => quoted.push_str("\\n"),
            _ if is_unseen(letter) => _ = write!(quoted, "\\u{:04x}", u32::from(letter)),
            _ => quoted.push(letter),
        }
    }
    quoted + "\""
}

/// Whether `|` gives back exactly this text.
fn suits_a_block(text: &str) -> bool {
    text.ends_with('\n')
        && !text.starts_with(char::is_whitespace)
        && text.lines().last().is_some_and(|last| !last.trim().is_empty())
        && !text.contains(|letter| is_unseen(letter) && !matches!(letter, '\n' | '\t'))
}

pub fn is_unseen(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use serde_json::json;

    use super::*;

    fn any_text() -> impl Strategy<Value = String> {
        prop_oneof![
            r#"[a1d :#,\[\]{}'"\\&*!|>%@?\n\t\r\x1b\u{85}\u{2028}é-]{0,8}"#,
            "no|~|1e3|0x1f|1d6|.inf|[a ]{100}"
        ]
    }

    fn any_value() -> impl Strategy<Value = Value> {
        let leaf = prop_oneof![any_text().prop_map(Value::from), any::<i8>().prop_map(Value::from)];
        leaf.prop_recursive(4, 30, 5, |inner| {
            prop_oneof![
                prop::collection::vec(inner.clone(), 0..5).prop_map(Value::from),
                prop::collection::vec((any_text(), inner), 0..5).prop_map(Value::from_iter),
            ]
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(500) })]

        #[test]
        fn what_is_written_reads_back_the_same(value in any_value()) {
            for text in [entry(0, "key", &value), spread_entry(0, "key", &value)] {
                prop_assert!(!text.contains(|letter| is_unseen(letter) && !"\n\t".contains(letter)));
                prop_assert_eq!(&serde_yaml::from_str::<Value>(&text)?, &json!({"key": value}), "{}", text);
            }
        }
    }
}
