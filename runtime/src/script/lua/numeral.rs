//! What arithmetic on a string may take, in ticks. Luau first reads it as a number, with the C library,
//! and that goes on for as long as the text looks like one.

#[inline]
pub fn price(text: &[u8]) -> u64 {
    match text.first().map(u8::to_ascii_lowercase) {
        Some(letter @ b'a'..=b'z') if letter != b'i' && letter != b'n' => 0,
        _ => price_of_reading(text),
    }
}

fn price_of_reading(text: &[u8]) -> u64 {
    let is_space = |byte: &&u8| byte.is_ascii_whitespace() || **byte == b'\x0b';
    let before = text.iter().take_while(is_space).count();
    let start = &text[before..];
    let unsigned = start.strip_prefix(b"-").or(start.strip_prefix(b"+")).unwrap_or(start);
    match unsigned {
        [b'0'..=b'9' | b'.', ..] => {}
        // Any letters may follow `nan(`, and any space `inf`.
        [b'n' | b'N', b'a' | b'A', b'n' | b'N', ..]
        | [b'i' | b'I', b'n' | b'N', b'f' | b'F', ..] => {
            return 4 * text.len() as u64;
        }
        _ => return 4 * before as u64,
    }
    let is_in_numeral = |byte: &&u8| byte.is_ascii_hexdigit() || b".xXpP+-".contains(byte);
    let (numeral, rest) = start.split_at(start.iter().take_while(is_in_numeral).count());
    let spaces = before + rest.iter().take_while(is_space).count();
    let is_easy = numeral.len() <= 8 && !numeral.iter().any(|byte| b"eEpP".contains(byte));
    4 * spaces as u64 + if is_easy { 250 } else { hard(numeral.len()) }
}

/// Escapes could spell a numeral that the source does not show.
pub fn price_of_literal(written: &str) -> u64 {
    let may_hide_one = written.contains('\\') && written.contains(|c: char| c.is_ascii_digit());
    if may_hide_one || written.starts_with('\\') && written.len() > 16 {
        hard(written.len())
    } else {
        price(written.as_bytes())
    }
}

/// Only the first few hundred digits can change the result, and the rest are skipped.
fn hard(digits: usize) -> u64 {
    1_000 + 20 * digits.min(800) as u64 + 4 * digits as u64
}
