//! The priority queue of every search here. Costs are small whole numbers, so buckets beat a heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

const BUCKETS: u32 = u64::BITS;
const NONE: u32 = u32::MAX;

/// Gives back nodes in order of cost. No cost may be pushed that is below the last one popped.
pub struct BucketQueue {
    /// The cost last popped. The buckets are a ring that covers the next `BUCKETS` costs from here.
    floor: u32,
    /// Bit `n` is set when the bucket for `floor + n` holds something.
    occupied: u64,
    heads: [u32; BUCKETS as usize],
    /// Every bucket's list, and the list of spare links, as (node, next link).
    links: Vec<(u32, u32)>,
    spare: u32,
    /// What lies beyond the ring: long slides, and very costly tiles.
    distant: BinaryHeap<Reverse<(u32, u32)>>,
}

impl BucketQueue {
    pub fn new() -> Self {
        let links = Vec::with_capacity(64);
        Self { floor: 0, occupied: 0, heads: [NONE; BUCKETS as usize], links, spare: NONE, distant: BinaryHeap::new() }
    }

    #[inline]
    pub fn push(&mut self, cost: u32, node: u32) {
        let ahead = cost - self.floor;
        if ahead >= BUCKETS {
            return self.distant.push(Reverse((cost, node)));
        }
        let head = &mut self.heads[(cost % BUCKETS) as usize];
        let link = (node, *head);
        if let Some(spare) = self.links.get_mut(self.spare as usize) {
            *head = std::mem::replace(&mut self.spare, spare.1);
            *spare = link;
        } else {
            *head = self.links.len() as u32;
            self.links.push(link);
        }
        self.occupied |= 1 << ahead;
    }

    /// The cheapest entry, as (cost, node).
    #[inline]
    pub fn pop(&mut self) -> Option<(u32, u32)> {
        let ahead = self.occupied.trailing_zeros();
        if let Some(&Reverse((cost, node))) = self.distant.peek()
            && (self.occupied == 0 || cost - self.floor < ahead)
        {
            self.distant.pop();
            self.occupied = self.occupied.unbounded_shr(cost - self.floor);
            self.floor = cost;
            return Some((cost, node));
        }
        if self.occupied == 0 {
            return None;
        }
        self.floor += ahead;
        let head = &mut self.heads[(self.floor % BUCKETS) as usize];
        let link = &mut self.links[*head as usize];
        let (node, next) = *link;
        link.1 = std::mem::replace(&mut self.spare, *head);
        *head = next;
        self.occupied = (self.occupied >> ahead) ^ u64::from(next == NONE);
        Some((self.floor, node))
    }
}
