//! Turning other people's identifiers into names that a pack may use.

use std::collections::HashMap;

use crate::pattern;

/// The nearest legal name.
pub fn legal(text: &str) -> String {
    // An accent may be a mark of its own, after its letter.
    let words = pattern!(r"[\p{L}\p{N}_][\p{L}\p{N}_\p{Mn}\p{Mc}]*").find_iter(text);
    let mut name = words.map(|word| word.as_str()).collect::<Vec<_>>().join("_");
    if name.is_empty() {
        return "unnamed".to_owned();
    }
    if name.starts_with(char::is_numeric) {
        name.insert(0, '_');
    }
    if pattern!(r"^(and|or|not|true|false|(?i:d([0-9]+|f)(ro[0-9]+)?([kd][hl][0-9]*)?))$")
        .is_match(&name)
    {
        name.push('_');
    }
    name
}

/// The names in use in one namespace, each with the last number that was put after it.
#[derive(Default)]
pub struct Taken(HashMap<String, usize>);

impl Taken {
    /// `name`, or else `name_2`, `name_3` and so on.
    pub fn claim(&mut self, name: &str) -> String {
        let mut free = name.to_owned();
        while self.0.contains_key(&free) {
            let number = self.0.entry(name.to_owned()).or_default();
            *number += 1;
            free = format!("{name}_{number}");
        }
        self.0.insert(free.clone(), 1);
        free
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_becomes_a_legal_name() {
        let cases = [
            ("goblin-chief", "goblin_chief"),
            ("Will-o'-Wisp ", "Will_o_Wisp"),
            ("дракон", "дракон"),
            ("fe\u{301}e-noire", "fe\u{301}e_noire"),
            ("3-headed", "_3_headed"),
            ("d20", "d20_"),
            ("dF", "dF_"),
            ("not", "not_"),
            ("???", "unnamed"),
        ];
        for (text, name) in cases {
            assert_eq!(legal(text), name);
        }
    }

    #[test]
    fn a_name_is_given_out_once() {
        let mut taken = Taken::default();
        assert_eq!(
            ["orc", "orc", "orc_2"].map(|name| taken.claim(name)),
            ["orc", "orc_2", "orc_2_2"]
        );
    }
}
