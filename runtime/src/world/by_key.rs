//! Short lists of numbers, kept in order of their keys.

#[inline]
pub(crate) fn find<K: Ord + Copy>(sorted: &[(K, f64)], key: K) -> Result<usize, usize> {
    if sorted.len() > 8 {
        return sorted.binary_search_by_key(&key, |entry| entry.0);
    }
    match sorted.iter().position(|entry| entry.0 >= key) {
        Some(index) if sorted[index].0 == key => Ok(index),
        after => Err(after.unwrap_or(sorted.len())),
    }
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
