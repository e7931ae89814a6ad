//! The longest path down from each node of a graph, without recursion.

/// A node that leads back to itself.
pub(super) struct Cycle(pub usize);

#[derive(Clone, Copy)]
enum Mark {
    New,
    Open,
    Height(usize),
}

enum Step {
    Enter(usize),
    /// With where its children start in the list of those that are waiting.
    Leave(usize, usize),
}

pub(super) struct Heights {
    marks: Vec<Mark>,
    visited: Vec<usize>,
    steps: Vec<Step>,
    waiting: Vec<usize>,
}

impl Heights {
    pub fn new(nodes: usize) -> Self {
        let marks = vec![Mark::New; nodes];
        Self { marks, visited: Vec::new(), steps: Vec::new(), waiting: Vec::new() }
    }

    /// Costs as much as the visits since the last time, not as much as the graph.
    pub fn forget(&mut self) {
        for node in self.visited.drain(..) {
            self.marks[node] = Mark::New;
        }
    }

    /// 0 for a leaf, and for a node that has not been measured.
    pub fn known(&self, node: usize) -> usize {
        match self.marks[node] {
            Mark::Height(height) => height,
            Mark::New | Mark::Open => 0,
        }
    }

    /// `children` appends a node's children to the list that it is given.
    pub fn measure(
        &mut self,
        root: usize,
        children: impl Fn(usize, &mut Vec<usize>),
    ) -> Result<usize, Cycle> {
        self.steps.push(Step::Enter(root));
        while let Some(step) = self.steps.pop() {
            match step {
                Step::Enter(node) => match self.marks[node] {
                    Mark::Height(_) => {}
                    Mark::Open => return Err(Cycle(node)),
                    Mark::New => {
                        self.marks[node] = Mark::Open;
                        self.visited.push(node);
                        let first = self.waiting.len();
                        children(node, &mut self.waiting);
                        self.steps.push(Step::Leave(node, first));
                        self.steps.extend(self.waiting[first..].iter().copied().map(Step::Enter));
                    }
                },
                Step::Leave(node, first) => {
                    let below = self.waiting[first..].iter().map(|&child| self.known(child) + 1);
                    self.marks[node] = Mark::Height(below.max().unwrap_or(0));
                    self.waiting.truncate(first);
                }
            }
        }
        Ok(self.known(root))
    }
}
