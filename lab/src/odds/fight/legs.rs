//! The draws that lead from one state to the next. Few lists of them differ, so each is kept once.

use rustc_hash::FxHashMap;

use crate::odds::throws::Throw;

/// The default has no draws.
#[derive(Clone, Copy, Default)]
pub struct LegId(u32);

pub struct Legs {
    all: Vec<Box<[Throw]>>,
    ids: FxHashMap<Box<[i64]>, LegId>,
    spelling: Vec<i64>,
}

impl Legs {
    pub fn new() -> Self {
        Self { all: vec![[].into()], ids: FxHashMap::default(), spelling: Vec::new() }
    }

    pub fn id(&mut self, draws: &[Throw]) -> LegId {
        self.spelling.clear();
        for Throw { total, faces, .. } in draws {
            self.spelling.extend([*total, faces.len() as i64]);
            self.spelling.extend(faces.iter().map(|&face| i64::from(face)));
        }
        self.ids.get(&self.spelling[..]).copied().unwrap_or_else(|| {
            let id = LegId(self.all.len() as u32);
            self.all.push(draws.into());
            self.ids.insert(self.spelling[..].into(), id);
            id
        })
    }

    pub fn draws(&self, id: LegId) -> &[Throw] {
        &self.all[id.0 as usize]
    }
}
