//! Union-find: which cells are joined so far.

/// Disjoint sets of numbers.
pub struct UnionFind {
    parents: Vec<u32>,
    weights: Vec<u32>,
}

impl UnionFind {
    /// The first `anchors` numbers outweigh all the others together, so a set that has one has one as its root.
    pub fn new(count: usize, anchors: usize) -> Self {
        let mut weights = vec![1; count];
        weights[..anchors].fill(count as u32);
        Self { parents: (0..count as u32).collect(), weights }
    }

    #[inline]
    fn root(&mut self, member: usize) -> usize {
        // Three steps without a branch reach nearly every root, and no processor can guess how far one is.
        let up = |member: u32| self.parents[member as usize];
        let mut root = up(up(up(member as u32)));
        while up(root) != root {
            root = up(root);
        }
        self.parents[member] = root;
        root as usize
    }

    /// Joins two sets. Returns the root that is kept and the one that is not, which are equal if it was one set already.
    #[inline]
    pub fn unite(&mut self, a: usize, b: usize) -> (usize, usize) {
        let (a, b) = (self.root(a), self.root(b));
        let (weight_a, weight_b) = (self.weights[a], self.weights[b]);
        let (kept, lost) = std::hint::select_unpredictable(weight_a >= weight_b, (a, b), (b, a));
        self.parents[lost] = kept as u32;
        self.weights[kept] = weight_a + weight_b * u32::from(a != b);
        (kept, lost)
    }
}
