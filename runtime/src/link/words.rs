//! Tags as bits, so that asking for one searches nothing.

use fracas_ir::{Affect, Pack, Query, Word};
use smallvec::SmallVec;

use super::{Marks, Read};

/// What a word is to the rules.
#[derive(Clone, Copy, Default)]
pub(crate) struct WordLink {
    /// If some affect gives it as a tag or some rule asks for it, and if some affect prevents it.
    pub given: Option<Bit>,
    pub prevented: Option<Bit>,
    pub mark: Marks,
}

#[derive(Clone, Copy)]
pub(crate) struct Bit(u32);

/// What some affects give and prevent.
#[derive(Default)]
pub(crate) struct Bits(SmallVec<[u64; 2]>);

pub(super) fn word_links(pack: &Pack) -> Vec<WordLink> {
    let link = |word: &String| WordLink { mark: Marks::named(word), ..WordLink::default() };
    let (mut links, mut bits): (Vec<_>, _) =
        (pack.words.iter().map(link).collect(), (0..).map(Bit));
    for affect in &pack.affects {
        for tag in &affect.tags {
            let given = &mut links[tag.index()].given;
            *given = given.or_else(|| bits.next());
        }
        for tag in &affect.prevents {
            let prevented = &mut links[tag.index()].prevented;
            *prevented = prevented.or_else(|| bits.next());
        }
    }
    // Only those that something asks for, or many creatures with a tag each would make every entity large.
    let asked =
        pack.formulas.iter().flat_map(|formula| Read::all(&formula.code)).filter_map(|read| {
            match read {
                Read::Query(_, Query::HasTag(tag)) => Some(tag),
                _ => None,
            }
        });
    for tag in asked
        .chain(pack.damage_types.iter().flat_map(|def| &def.resist).filter_map(|entry| entry.tag))
    {
        let given = &mut links[tag.index()].given;
        *given = given.or_else(|| bits.next());
    }
    links
}

impl Bit {
    pub(super) fn all_of(affect: &Affect, words: &[WordLink]) -> Box<[Self]> {
        let link = |word: &Word| words[word.index()];
        let given = affect.tags.iter().filter_map(|tag| link(tag).given);
        given.chain(affect.prevents.iter().filter_map(|tag| link(tag).prevented)).collect()
    }
}

impl Bits {
    #[inline(always)]
    pub fn has(&self, bit: Option<Bit>) -> bool {
        bit.is_some_and(|Bit(bit)| {
            self.0.get(bit as usize / 64).is_some_and(|word| word >> (bit % 64) & 1 == 1)
        })
    }

    pub fn insert(&mut self, Bit(bit): Bit) {
        let index = bit as usize / 64;
        if self.0.len() <= index {
            self.0.resize(index + 1, 0);
        }
        self.0[index] |= 1 << (bit % 64);
    }

    #[inline]
    pub fn clear(&mut self) {
        self.0.fill(0);
    }
}

impl FromIterator<Bit> for Bits {
    fn from_iter<T: IntoIterator<Item = Bit>>(all: T) -> Self {
        let mut bits = Self::default();
        all.into_iter().for_each(|bit| bits.insert(bit));
        bits
    }
}

impl Clone for Bits {
    #[inline]
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(&self.0))
    }

    #[inline(always)]
    fn clone_from(&mut self, source: &Self) {
        if !self.0.iter().eq(&source.0) {
            *self = source.clone();
        }
    }
}
