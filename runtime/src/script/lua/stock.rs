//! The strings and sets of tags that the host hands to scripts, and the names that they hand back, kept
//! from one run to the next.
//!
//! Making a Lua value under a memory limit takes a protected call, which costs far more than finding
//! one. A run pays the same either way, and cannot change what it is handed.

use fracas_ir::{Pack, Word};
use fracas_luau::api::Section;
use mlua::{Lua, LuaString, Result, Table, Value};

use super::{meter::Heft, run::Host};
use crate::link::Marks;

/// Each value has one shelf, and replaces whatever was there.
const SHELVES: usize = 256;
/// A longer string is seldom a name, and would take the memory of later runs.
const LONGEST: usize = 64;

type Shelves<T> = Box<[Option<T>; SHELVES]>;

pub struct Stock {
    strings: Shelves<Stocked>,
    sets: Shelves<TagSet>,
    names: Shelves<KnownName>,
    /// The tags being asked for. It is kept for its room.
    wanted: Vec<Tag>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tag {
    Word(Word),
    /// A place in [`Marks::NAMES`].
    Mark(u32),
}

struct Stocked {
    text: Box<[u8]>,
    string: LuaString,
    heft: Heft,
}

struct TagSet {
    program: u64,
    tags: Vec<Tag>,
    names: Vec<Stocked>,
    table: Table,
}

/// A string that has been found to name a definition.
struct KnownName {
    /// The program, the section, and the string's address.
    key: (u64, Section, usize),
    found: Found,
    /// While it is held, no other string has its address.
    _string: Value,
}

#[derive(Clone, Copy)]
pub struct Found {
    pub index: usize,
    pub name_length: usize,
}

impl Stock {
    pub fn new() -> Self {
        fn shelves<T>() -> Shelves<T> {
            Box::new([const { None }; SHELVES])
        }
        Self { strings: shelves(), sets: shelves(), names: shelves(), wanted: Vec::new() }
    }

    /// What a value names in a section of a program. `find` is asked only the first time.
    #[inline]
    pub fn definition(
        &mut self,
        (program, section): (u64, Section),
        name: &Value,
        find: impl FnOnce() -> Result<Found>,
    ) -> Result<Found> {
        let address = name.as_string().map_or(0, |name| name.to_pointer().addr());
        let (key, shelf) = ((program, section, address), &mut self.names[address / 8 % SHELVES]);
        if let Some(known) = shelf.as_ref().filter(|known| known.key == key) {
            return Ok(known.found);
        }
        let found = find()?;
        if found.name_length <= LONGEST {
            *shelf = Some(KnownName { key, found, _string: name.clone() });
        }
        Ok(found)
    }
}

impl Stocked {
    #[cold]
    fn new(lua: &Lua, text: &[u8]) -> Result<Self> {
        let string = lua.create_string(text)?;
        let heft = Heft::of(text, string.as_bytes().as_ptr().addr());
        Ok(Self { text: text.into(), string, heft })
    }
}

impl Host<'_> {
    /// Hands the script a string.
    #[inline]
    pub fn string(&mut self, lua: &Lua, text: impl AsRef<[u8]>) -> Result<Value> {
        self.lua_string(lua, text.as_ref()).map(Value::String)
    }

    #[inline]
    pub fn lua_string(&mut self, lua: &Lua, text: &[u8]) -> Result<LuaString> {
        match &self.stock.strings[shelf_of_string(text)] {
            Some(stocked) if *stocked.text == *text => {
                self.run.meter.hold_string(text, stocked.heft);
                Ok(stocked.string.clone())
            }
            _ => self.new_string(lua, text),
        }
    }

    #[inline(never)]
    fn new_string(&mut self, lua: &Lua, text: &[u8]) -> Result<LuaString> {
        let stocked = Stocked::new(lua, text)?;
        self.run.meter.hold_string(text, stocked.heft);
        if text.len() > LONGEST {
            return Ok(stocked.string);
        }
        Ok(self.stock.strings[shelf_of_string(text)].insert(stocked).string.clone())
    }

    /// Hands the script a read-only set of the tags that `list` puts down.
    #[inline]
    pub fn tags(&mut self, lua: &Lua, list: impl FnOnce(&mut Vec<Tag>)) -> Result<Table> {
        let (program, Stock { sets, wanted, .. }) = (self.view.program, &mut *self.stock);
        wanted.clear();
        list(wanted);
        self.run.meter.charge_each(1 + wanted.len() as u64, 400);
        self.run.heed_limits()?;
        let hash = wanted.iter().fold(program.serial as usize, |hash, tag| mix(hash, tag.index()));
        let shelf = &mut sets[hash % SHELVES];
        let set = match shelf {
            Some(set) if set.program == program.serial && set.tags == *wanted => set,
            _ => shelf.insert(TagSet::new(lua, (program.serial, &program.pack), wanted)?),
        };
        self.run.meter.hold_strings(set.names.iter().map(|name| (&*name.text, name.heft)));
        Ok(set.table.clone())
    }
}

impl Tag {
    fn index(self) -> usize {
        match self {
            Self::Word(word) => word.index(),
            Self::Mark(place) => place as usize,
        }
    }

    fn name(self, pack: &Pack) -> &str {
        match self {
            Self::Word(word) => &pack[word],
            Self::Mark(place) => Marks::NAMES[place as usize],
        }
    }
}

impl TagSet {
    #[cold]
    fn new(lua: &Lua, (program, pack): (u64, &Pack), tags: &[Tag]) -> Result<Self> {
        let names = tags.iter().map(|tag| Stocked::new(lua, tag.name(pack).as_bytes()));
        let names = names.collect::<Result<Vec<_>>>()?;
        let table = lua.create_table_from(names.iter().map(|name| (&name.string, true)))?;
        table.set_readonly(true);
        Ok(Self { program, tags: tags.into(), names, table })
    }
}

/// Names that are alike, such as `goblin_1` and `goblin_2`, differ at their ends.
#[inline]
fn shelf_of_string(text: &[u8]) -> usize {
    let end = match text.last_chunk() {
        Some(&end) => u32::from_le_bytes(end),
        None => text.iter().fold(0, |end, &byte| end << 8 | u32::from(byte)),
    };
    (end.wrapping_add(text.len() as u32).wrapping_mul(0x9e37_79b1) >> 24) as usize % SHELVES
}

fn mix(hash: usize, more: usize) -> usize {
    hash.wrapping_mul(33).wrapping_add(more + 1)
}
