//! The strings and sets of tags that the host hands to scripts, kept from one run to the next.
//!
//! Making a Lua value under a memory limit takes a protected call, which costs far more than finding
//! one. A run pays the same either way, and cannot change what it is handed.

use mlua::{Lua, LuaString, Result, Table, Value};
use smallvec::SmallVec;

use super::run::Host;

/// Each value has one shelf, by its text, and replaces whatever was there.
const SHELVES: usize = 256;
/// A longer string is seldom a name, and would take the memory of later runs.
const LONGEST: usize = 64;

pub struct Stock {
    strings: Vec<Option<Stocked>>,
    sets: Vec<Option<TagSet>>,
}

struct Stocked {
    text: Box<[u8]>,
    string: LuaString,
    /// Of Luau's copy of the text.
    address: usize,
}

struct TagSet {
    tags: Vec<Stocked>,
    table: Table,
}

impl Stock {
    pub fn new() -> Self {
        let (strings, sets) = ((0..SHELVES).map(|_| None), (0..SHELVES).map(|_| None));
        Self { strings: strings.collect(), sets: sets.collect() }
    }
}

impl Stocked {
    fn new(lua: &Lua, text: &[u8]) -> Result<Self> {
        let string = lua.create_string(text)?;
        let address = string.as_bytes().as_ptr().addr();
        Ok(Self { text: text.into(), string, address })
    }
}

impl Host<'_> {
    /// Hands the script a string.
    pub fn string(&mut self, lua: &Lua, text: impl AsRef<[u8]>) -> Result<Value> {
        let text = text.as_ref();
        let mut unshelved = None;
        let shelf = match text.len() {
            ..=LONGEST => &mut self.stock.strings[shelf_of_string(text)],
            _ => &mut unshelved,
        };
        let stocked = match shelf {
            Some(stocked) if *stocked.text == *text => stocked,
            _ => shelf.insert(Stocked::new(lua, text)?),
        };
        self.run.meter.hold_string(text, stocked.address);
        Ok(Value::String(stocked.string.clone()))
    }

    /// Hands the script a read-only set.
    pub fn tags<'a>(&mut self, lua: &Lua, tags: impl Iterator<Item = &'a str>) -> Result<Value> {
        let mut wanted = SmallVec::<[&[u8]; 8]>::new();
        tags.for_each(|tag| wanted.push(tag.as_bytes()));
        self.run.meter.charge_each(1 + wanted.len() as u64, 400);
        self.run.heed_limits()?;
        let shelf = &mut self.stock.sets[shelf_of_set(&wanted)];
        let set = match shelf {
            Some(set) if set.tags.iter().map(|tag| &*tag.text).eq(wanted.iter().copied()) => set,
            _ => shelf.insert(TagSet::new(lua, &wanted)?),
        };
        set.tags.iter().for_each(|tag| self.run.meter.hold_string(&tag.text, tag.address));
        Ok(Value::Table(set.table.clone()))
    }
}

impl TagSet {
    #[cold]
    fn new(lua: &Lua, tags: &[&[u8]]) -> Result<Self> {
        let tags = tags.iter().map(|tag| Stocked::new(lua, tag)).collect::<Result<Vec<_>>>()?;
        let table = lua.create_table_from(tags.iter().map(|tag| (&tag.string, true)))?;
        table.set_readonly(true);
        Ok(Self { tags, table })
    }
}

/// Names that are alike, such as `goblin_1` and `goblin_2`, differ at their ends.
fn shelf_of_string(text: &[u8]) -> usize {
    text.iter().rev().take(4).fold(text.len(), |hash, &byte| mix(hash, byte.into())) % SHELVES
}

fn shelf_of_set(tags: &[&[u8]]) -> usize {
    let sketch = |tag: &&[u8]| mix(tag.len(), tag.last().map_or(0, |&byte| byte.into()));
    tags.iter().map(sketch).fold(0, mix) % SHELVES
}

fn mix(hash: usize, more: usize) -> usize {
    hash.wrapping_mul(33).wrapping_add(more)
}
