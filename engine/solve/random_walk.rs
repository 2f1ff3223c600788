//! How long a walker takes who picks any open way with equal chance.
//!
//! The expected steps `h` satisfy `ways(v) * h(v) - sum of h(neighbours) = ways(v)`, with 0 on goals. A dead end can be
//! folded into its neighbour exactly, which solves a tree outright. The nodes of the loops that are left are then taken out
//! one by one, those with the fewest links first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::maze::Tree;

/// Past either of these it gives up: nodes on loops, and links worked on, which take a few seconds.
const MAX_LOOP_TILE_COUNT: usize = 1_000_000;
const EFFORT: usize = 1_500_000_000;

/// One node's equation. Its weights are those of its links, in the order of their nodes, and of its ways to a goal.
#[derive(Default)]
struct Equation {
    links: Vec<(u32, f64)>,
    to_goal: f64,
    load: f64,
}

/// Nodes are numbered below `count`, and every link is mutual. `None` means no route, or too many loops to solve.
pub(super) fn expected_steps<I: Iterator<Item = usize>>(
    count: usize,
    neighbours: impl Fn(usize) -> I,
    mut start: usize,
    goals: &[usize],
) -> Option<f64> {
    let mut is_goal = vec![false; count];
    goals.iter().for_each(|&goal| is_goal[goal] = true);
    // The ways out of each node that is still in the problem, and the right side of its equation.
    let (mut ways, mut load) = (vec![0u32; count], vec![0u32; count]);
    let (mut waiting, mut dead_ends, mut has_route) = (vec![start], Vec::new(), false);
    while let Some(node) = waiting.pop() {
        has_route |= is_goal[node];
        if ways[node] == 0 && !is_goal[node] {
            ways[node] =
                neighbours(node).inspect(|&next| waiting.extend((ways[next] == 0).then_some(next))).count() as u32;
            load[node] = ways[node];
            dead_ends.extend((ways[node] == 1).then_some(node));
        }
    }
    has_route.then_some(())?;

    let mut steps = 0.0;
    while let Some(node) = dead_ends.pop() {
        let next = neighbours(node).find(|&next| ways[next] > 0 || is_goal[next])?;
        ways[node] = 0;
        if node == start {
            (steps, start) = (steps + f64::from(load[node]), next);
        }
        if !is_goal[next] {
            (ways[next], load[next]) = (ways[next] - 1, load[next] + load[node]);
            dead_ends.extend((ways[next] == 1).then_some(next));
        }
    }
    if is_goal[start] {
        return Some(steps);
    }

    let core: Vec<usize> = (0..count).filter(|&node| ways[node] > 0).collect();
    (core.len() <= MAX_LOOP_TILE_COUNT).then_some(())?;
    let place = |node: usize| core.binary_search(&node).ok().map(|place| place as u32);
    let junction = |&node: &usize| {
        let mut links: Vec<_> = neighbours(node).filter_map(place).map(|other| (other, 1.0)).collect();
        links.sort_unstable_by_key(|link| link.0);
        Equation { to_goal: f64::from(ways[node]) - links.len() as f64, load: load[node].into(), links }
    };
    let last = reduce_to(place(start)?, core.iter().map(junction).collect())?;
    Some(steps + last.load / last.to_goal)
}

/// Gaussian elimination, in the form that never subtracts and so loses no precision.
fn reduce_to(kept: u32, mut junctions: Vec<Equation>) -> Option<Equation> {
    let mut queue: BinaryHeap<_> =
        junctions.iter().zip(0..).map(|(it, node)| Reverse((it.links.len(), node))).collect();
    let (mut effort, mut merged) = (EFFORT, Vec::new());
    while let Some(Reverse((count, node))) = queue.pop() {
        if node == kept || count != junctions[node as usize].links.len() {
            continue;
        }
        let gone = std::mem::take(&mut junctions[node as usize]);
        let total = gone.to_goal + gone.links.iter().map(|link| link.1).sum::<f64>();
        for &(heir, weight) in &gone.links {
            let (share, own) = (weight / total, &mut junctions[heir as usize]);
            effort = effort.checked_sub(own.links.len() + count)?;
            (own.to_goal, own.load) = (own.to_goal + share * gone.to_goal, own.load + share * gone.load);
            let mut old = own.links.iter().copied().filter(|link| link.0 != node).peekable();
            for &(other, weight) in gone.links.iter().filter(|link| link.0 != heir) {
                merged.extend(std::iter::from_fn(|| old.next_if(|link| link.0 < other)));
                merged.push((other, share * weight + old.next_if(|link| link.0 == other).map_or(0.0, |link| link.1)));
            }
            merged.extend(old);
            own.links.clear();
            own.links.append(&mut merged);
            queue.push(Reverse((own.links.len(), heir)));
        }
    }
    Some(junctions.swap_remove(kept as usize))
}

/// A random walker's exact expected steps from one node of a tree to another, if both are in it.
pub fn expected_steps_in_tree(tree: &Tree, from: usize, to: usize) -> Option<f64> {
    (from.max(to) < tree.nodes()).then(|| expected_steps(tree.nodes(), |node| tree.neighbours(node), from, &[to]))?
}
