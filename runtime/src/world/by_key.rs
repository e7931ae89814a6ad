//! Short lists of numbers, kept in order of their keys. Most have one or two, which are looked at first.

use fracas_ir::cold_path;

/// Up to this length, going through a list is quicker than halving it.
const SHORT: usize = 8;

#[inline(always)]
pub(crate) fn find<K: Ord + Copy>(sorted: &[(K, f64)], key: K) -> Result<usize, usize> {
    if sorted.len() > SHORT {
        return search(sorted, key);
    }
    for (index, entry) in sorted.iter().enumerate() {
        if entry.0 >= key {
            return if entry.0 == key { Ok(index) } else { Err(index) };
        }
    }
    Err(sorted.len())
}

#[cold]
#[inline(never)]
fn search<K: Ord + Copy>(sorted: &[(K, f64)], key: K) -> Result<usize, usize> {
    sorted.binary_search_by_key(&key, |entry| entry.0)
}

#[inline(always)]
pub(crate) fn get<K: Ord + Copy>(sorted: &[(K, f64)], key: K) -> Option<f64> {
    place_of(sorted, key).map(|index| sorted[index].1)
}

#[inline(always)]
pub(crate) fn get_mut<K: Ord + Copy>(sorted: &mut [(K, f64)], key: K) -> Option<&mut f64> {
    place_of(sorted, key).map(|index| &mut sorted[index].1)
}

#[inline(always)]
fn place_of<K: Ord + Copy>(sorted: &[(K, f64)], key: K) -> Option<usize> {
    if sorted.first()?.0 == key {
        return Some(0);
    }
    if sorted.get(1)?.0 == key {
        return Some(1);
    }
    cold_path();
    find(sorted, key).ok()
}

#[inline]
pub(crate) fn set<K: Ord + Copy>(sorted: &mut Vec<(K, f64)>, key: K, value: f64) {
    match find(sorted, key) {
        Ok(index) => sorted[index].1 = value,
        Err(index) => sorted.insert(index, (key, value)),
    }
}
