//! Trees over plain nodes, for mazes that are not grids.

use super::Random;

/// Nodes numbered from 0, with exactly one way between any two.
///
/// ```
/// use mazewright::maze::{Random, Tree};
///
/// let tree = Tree::random(25, 8, &mut Random::new(1, "rooms"));
/// let longest = tree.diameter();
/// assert_eq!(tree.neighbours(longest[0]).len(), 1);
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tree {
    /// Every node's neighbours, one node after another.
    neighbours: Vec<u32>,
    /// Where each node's begin, and where the last one's end.
    starts: Vec<u32>,
}

impl Tree {
    /// [`random`](Self::random) makes no more nodes than this.
    pub const MOST_NODES: usize = 1 << 30;

    /// Joins each of `nodes` to a random earlier one that has room. It has one node at least, and allows two neighbours.
    pub fn random(nodes: usize, most_neighbours: usize, random: &mut Random) -> Self {
        let nodes = nodes.clamp(1, Self::MOST_NODES);
        let (mut parents, mut counts, mut with_room) = (vec![0; nodes], vec![0u32; nodes + 1], vec![0u32]);
        for node in 1..nodes {
            let index = random.below(with_room.len() as u64) as usize;
            let parent = with_room[index] as usize;
            (parents[node], counts[parent], counts[node]) = (parent as u32, counts[parent] + 1, 1);
            if counts[parent] as usize >= most_neighbours.max(2) {
                with_room.swap_remove(index);
            }
            with_room.push(node as u32);
        }
        // Each list is filled from its end, which leaves its start.
        let (mut starts, mut neighbours) = (counts, vec![0; 2 * (nodes - 1)]);
        (1..starts.len()).for_each(|node| starts[node] += starts[node - 1]);
        for (node, &parent) in parents.iter().enumerate().skip(1).rev() {
            for (from, to) in [(node, parent), (parent as usize, node as u32)] {
                starts[from] -= 1;
                neighbours[starts[from] as usize] = to;
            }
        }
        Self { neighbours, starts }
    }

    /// The tree with these neighbours for each node, or `None` if they do not make one.
    pub fn new(neighbours: Vec<Vec<usize>>) -> Option<Self> {
        let mut links: Vec<_> =
            neighbours.iter().enumerate().flat_map(|(a, others)| others.iter().map(move |&b| (a, b))).collect();
        links.sort_unstable();
        let is_mutual = links.iter().all(|&(a, b)| links.binary_search(&(b, a)).is_ok());
        let starts = (0..=neighbours.len()).map(|node| links.partition_point(|link| link.0 < node) as u32).collect();
        let tree = Self { neighbours: neighbours.iter().flatten().map(|&node| node as u32).collect(), starts };
        (is_mutual && links.len() + 2 == 2 * tree.nodes() && tree.search_from(0).0.len() == tree.nodes())
            .then_some(tree)
    }

    /// How many nodes it has.
    pub fn nodes(&self) -> usize {
        self.starts.len() - 1
    }

    /// The nodes next to `node`. One that is not in the tree has none.
    pub fn neighbours(&self, node: usize) -> impl ExactSizeIterator<Item = usize> {
        let own = if node < self.nodes() { self.starts[node] as usize..self.starts[node + 1] as usize } else { 0..0 };
        self.neighbours[own].iter().map(|&next| next as usize)
    }

    /// The memory that it takes.
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&*self.neighbours) + size_of_val(&*self.starts)
    }

    /// A longest path. The farthest node from anywhere is one of its ends, and the farthest from there is the other.
    pub fn diameter(&self) -> Vec<usize> {
        let farthest = |order: Vec<usize>| order.last().copied().unwrap_or(0);
        let end = farthest(self.search_from(0).0);
        let (order, parents) = self.search_from(end);
        std::iter::successors(Some(farthest(order)), |&node| (node != end).then(|| parents[node])).collect()
    }

    /// A breadth-first search: the nodes in its order, and each one's parent.
    fn search_from(&self, root: usize) -> (Vec<usize>, Vec<usize>) {
        let (mut order, mut parents, mut done) = (vec![root], vec![usize::MAX; self.nodes()], 0);
        parents[root] = root;
        while let Some(&node) = order.get(done) {
            done += 1;
            for next in self.neighbours(node) {
                if parents[next] == usize::MAX {
                    parents[next] = node;
                    order.push(next);
                }
            }
        }
        (order, parents)
    }
}
