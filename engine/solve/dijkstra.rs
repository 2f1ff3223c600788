//! Dijkstra's search, written once for any graph whose nodes are numbered.

use super::bucket_queue::BucketQueue;

/// The cost of a node that the search did not reach.
pub const UNREACHED: u32 = u32::MAX;

pub trait Graph {
    fn node_count(&self) -> usize;

    /// Offers `frontier` each way on from `node`, whose least cost is `cost`.
    fn expand(&self, node: usize, cost: u32, frontier: &mut Frontier<impl FnMut(usize, usize)>);
}

pub struct Frontier<F> {
    /// A graph may lower a cost itself, and then either enqueues that node or sees to its ways on.
    pub costs: Vec<u32>,
    queue: BucketQueue,
    reached: F,
    pub target: Option<usize>,
}

impl<F: FnMut(usize, usize)> Frontier<F> {
    /// Has a node that was just improved expanded in its turn.
    #[inline]
    pub fn enqueue(&mut self, node: usize, cost: u32) {
        self.queue.push(cost, node as u32);
    }

    /// Records a way to `node`, if it is the best so far.
    #[inline]
    pub fn offer(&mut self, node: usize, from: usize, cost: u32) {
        if cost < self.costs[node] {
            self.costs[node] = cost;
            (self.reached)(node, from);
            self.enqueue(node, cost);
        }
    }
}

/// The least cost from `source` to each node. With a `target` it stops there, and dearer costs are not final.
///
/// `reached(node, from)` is told of each offer that is taken.
#[inline]
pub fn search(graph: &impl Graph, source: usize, target: Option<usize>, reached: impl FnMut(usize, usize)) -> Vec<u32> {
    let mut costs = vec![UNREACHED; graph.node_count()];
    costs[source] = 0;
    resume(graph, costs, [source], target, reached)
}

/// Carries on with an earlier search, once the ways on from `nodes` have become cheaper.
#[inline]
pub fn resume(
    graph: &impl Graph,
    costs: Vec<u32>,
    nodes: impl IntoIterator<Item = usize>,
    target: Option<usize>,
    reached: impl FnMut(usize, usize),
) -> Vec<u32> {
    let mut frontier = Frontier { costs, queue: BucketQueue::new(), reached, target };
    for node in nodes {
        if frontier.costs[node] != UNREACHED {
            frontier.enqueue(node, frontier.costs[node]);
        }
    }
    while let Some((cost, node)) = frontier.queue.pop().filter(|&(_, node)| Some(node as usize) != target) {
        if cost == frontier.costs[node as usize] {
            graph.expand(node as usize, cost, &mut frontier);
        }
    }
    frontier.costs
}
