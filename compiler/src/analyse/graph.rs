//! A depth-first search that keeps its own stack, since a pack may chain a million things.

use std::collections::HashMap;

#[derive(Default)]
pub struct Search {
    /// Each node after all that it leads to, cycles aside.
    pub order: Vec<usize>,
    /// For each node that is done, the most edges on a path from it.
    pub heights: HashMap<usize, usize>,
    /// No two share a node, so a knot is told once.
    pub cycles: Vec<Vec<usize>>,
}

struct Visit {
    node: usize,
    next: std::vec::IntoIter<usize>,
    height: usize,
    /// How much of the path, up to here, lies in or before a cycle that was told.
    told: usize,
}

pub fn search(
    starts: impl IntoIterator<Item = usize>,
    edges: impl Fn(usize) -> Vec<usize>,
) -> Search {
    let mut found = Search::default();
    let mut on_path: HashMap<usize, usize> = HashMap::new();
    let mut path: Vec<Visit> = Vec::new();
    let mut starts = starts.into_iter();
    loop {
        let depth = path.len();
        let next = match path.last_mut() {
            Some(visit) => visit.next.next(),
            None => starts.next(),
        };
        let Some(node) = next else {
            let Some(done) = path.pop() else { return found };
            on_path.remove(&done.node);
            found.heights.insert(done.node, done.height);
            found.order.push(done.node);
            if let Some(parent) = path.last_mut() {
                parent.height = parent.height.max(done.height + 1);
                parent.told = done.told.min(depth - 1);
            }
            continue;
        };
        let told = path.last().map_or(0, |visit| visit.told);
        match (found.heights.get(&node), on_path.get(&node)) {
            (Some(height), _) => path
                .last_mut()
                .into_iter()
                .for_each(|visit| visit.height = visit.height.max(height + 1)),
            (_, Some(&first)) if first >= told => {
                found.cycles.push(path[first..].iter().map(|visit| visit.node).collect());
                path[depth - 1].told = depth;
            }
            (_, Some(_)) => {}
            (None, None) => {
                on_path.insert(node, depth);
                path.push(Visit { node, next: edges(node).into_iter(), height: 0, told });
            }
        }
    }
}
