//! Short lists of numbers, kept in order of their keys.

#[inline(always)]
pub(crate) fn find<K: Ord + Copy>(sorted: &[(K, f64)], key: K) -> Result<usize, usize> {
    if sorted.len() > 8 {
        return search(sorted, key);
    }
    for (index, entry) in sorted.iter().enumerate() {
        if entry.0 >= key {
            return if entry.0 == key { Ok(index) } else { Err(index) };
        }
    }
    Err(sorted.len())
}

#[inline(never)]
fn search<K: Ord + Copy>(sorted: &[(K, f64)], key: K) -> Result<usize, usize> {
    sorted.binary_search_by_key(&key, |entry| entry.0)
}

#[inline]
pub(crate) fn get<K: Ord + Copy>(sorted: &[(K, f64)], key: K) -> Option<f64> {
    find(sorted, key).ok().map(|index| sorted[index].1)
}

#[inline]
pub(crate) fn set<K: Ord + Copy>(sorted: &mut Vec<(K, f64)>, key: K, value: f64) {
    match find(sorted, key) {
        Ok(index) => sorted[index].1 = value,
        Err(index) => sorted.insert(index, (key, value)),
    }
}
