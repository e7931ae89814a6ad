//! The text of `act` and `send`, cut at its names.

#[derive(Default)]
pub(crate) struct Text {
    pieces: Vec<Piece>,
}

enum Piece {
    Words(String),
    Actor,
    Target,
}

impl Text {
    pub(super) fn new(mut written: &str) -> Self {
        let (mut pieces, mut words) = (Vec::new(), String::new());
        while let Some((before, after)) = written.split_once('$') {
            words.push_str(before);
            written = after.strip_prefix(['n', 'N', '$']).unwrap_or(after);
            let name = match after.chars().next() {
                Some('n') => Piece::Actor,
                Some('N') => Piece::Target,
                _ => {
                    words.push('$');
                    continue;
                }
            };
            pieces.extend([Piece::Words(std::mem::take(&mut words)), name]);
        }
        pieces.push(Piece::Words(words + written));
        Self { pieces }
    }

    /// What it says, in pieces, so that it can be measured before it is made.
    pub fn with_names<'a>(
        &'a self,
        actor: &'a str,
        target: &'a str,
    ) -> impl Iterator<Item = &'a str> + Clone {
        self.pieces.iter().map(move |piece| match piece {
            Piece::Words(words) => words,
            Piece::Actor => actor,
            Piece::Target => target,
        })
    }
}
