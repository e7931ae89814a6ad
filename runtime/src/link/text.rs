//! The text of `act` and `send`, cut at its names.

use crate::Name;

#[derive(Default)]
pub(crate) struct Text {
    /// Words come first, last, and after each name.
    pieces: Vec<Piece>,
    /// The bytes of its words, and how often it names the actor and the target.
    size: [usize; 3],
    /// As it was written, if it holds a name.
    pub template: Option<Name>,
}

pub(crate) enum Piece {
    Words(String),
    Actor,
    Target,
}

impl Text {
    pub fn new(whole: &str) -> Self {
        let mut written = whole;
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
        let mut size = [0; 3];
        for piece in &pieces {
            match piece {
                Piece::Words(words) => size[0] += words.len(),
                Piece::Actor => size[1] += 1,
                Piece::Target => size[2] += 1,
            }
        }
        Self { template: (pieces.len() > 1).then(|| whole.into()), pieces, size }
    }

    /// The length of [`with_names`](Self::with_names), without making it.
    #[inline]
    pub fn bytes(&self, actor: &str, target: &str) -> usize {
        let [words, actors, targets] = self.size;
        let names =
            actors.saturating_mul(actor.len()).saturating_add(targets.saturating_mul(target.len()));
        names.saturating_add(words)
    }

    pub fn pieces(&self) -> impl Iterator<Item = &Piece> + Clone {
        self.pieces.iter()
    }

    pub fn with_names(&self, actor: &str, target: &str) -> String {
        let pieces = self.pieces().map(|piece| match piece {
            Piece::Words(words) => words.as_str(),
            Piece::Actor => actor,
            Piece::Target => target,
        });
        pieces.collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn its_size_is_known_before_it_is_made() {
        let text = Text::new("$n pays $N $$5, and $n’s purse is $empty");
        let made = text.with_names("Éa", "the troll");
        assert_eq!(made, "Éa pays the troll $5, and Éa’s purse is $empty");
        assert_eq!(text.bytes("Éa", "the troll"), made.len());
    }
}
