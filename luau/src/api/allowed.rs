//! What `rx` heeds at each checkpoint: what the reaction ops may change there.

use fracas_ir::{Change, Checkpoint, KeptRoll, Quantity};

/// The words of `rx:reroll`.
pub const KEPT_ROLLS: [(&str, KeptRoll); 3] =
    [("new", KeptRoll::New), ("higher", KeptRoll::Higher), ("lower", KeptRoll::Lower)];

/// The words of `rx:modify`.
pub(super) const MODIFIABLE: [(&str, Quantity); 7] = [
    ("boon", Quantity::Boon),
    ("bane", Quantity::Bane),
    ("total", Quantity::Total),
    ("ac", Quantity::Dc),
    ("dc", Quantity::Dc),
    ("amount", Quantity::Amount),
    ("mult", Quantity::Mult),
];

#[derive(Clone, Copy, Debug)]
pub struct Allowed(Checkpoint);

impl Allowed {
    pub fn at(checkpoint: Checkpoint) -> Self {
        Self(checkpoint)
    }

    /// What a word of `rx:modify` changes here, for one party or for both.
    pub fn quantity(self, word: &str) -> Option<Quantity> {
        let &(_, quantity) = MODIFIABLE.iter().find(|entry| entry.0 == word)?;
        let is_heeded = self.0.heeds(Change::Adjust(quantity))
            || (self.0, quantity) == (Checkpoint::ToHit, Quantity::Dc);
        is_heeded.then_some(quantity)
    }

    /// The words of `rx:modify` that change something here.
    pub fn modify(self) -> impl Iterator<Item = &'static str> {
        MODIFIABLE.iter().map(|entry| entry.0).filter(move |word| self.quantity(word).is_some())
    }

    /// Whether a method of `rx` does anything here.
    pub fn heeds(self, method: &str) -> bool {
        self.0.heeds(match method {
            "modify" => return self.modify().next().is_some(),
            "reroll" => Change::Reroll,
            "add_damage" => Change::AddDamage,
            "cancel" => Change::Cancel,
            "replace_target" => Change::Redirect,
            _ => return true,
        })
    }
}
