//! Items: carried, worn and looted.

mod carry;
mod gear;
mod loot;
