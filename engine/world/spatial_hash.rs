//! The spatial index: bodies sorted by tile, in a table whose size follows their number and not the maze's.

use super::{ActorId, ActorStore, Point};

/// What a search needs of a body, copied so that neighbours lie together in memory.
#[derive(Debug, Clone, Copy, Default)]
pub struct SpatialEntry {
    pub id: ActorId,
    pub position: Point,
    pub radius: f32,
    pub hit_radius: f32,
    row: u32,
    pub team: u8,
    pub ghost: bool,
}

#[derive(Debug, Clone, Default)]
pub struct SpatialHash {
    spots: Vec<SpatialEntry>,
    unsorted: Vec<(u32, SpatialEntry)>,
    /// Where each bucket starts in `spots`. A tile's bucket is its index, wrapped round.
    starts: Vec<u32>,
    width: usize,
    height: u32,
    /// The largest radius of either kind.
    pub widest: f64,
}

impl SpatialHash {
    pub fn rebuild(&mut self, actors: &ActorStore, width: u32, height: u32) {
        (self.width, self.height, self.widest) = (width as usize, height, 0.0);
        let buckets = (actors.len() * 4).next_power_of_two().max(32);
        self.starts.clear();
        self.starts.resize(buckets + 2, 0);
        self.unsorted.clear();
        for (actor, body) in
            actors.iter().filter(|actor| actor.is_alive()).filter_map(|actor| Some((actor, actor.body()?)))
        {
            let bucket = (actor.cell.y as usize * self.width + actor.cell.x as usize) & (buckets - 1);
            self.starts[bucket + 2] += 1;
            self.widest = self.widest.max(body.radius).max(body.hit_radius);
            let (radius, hit_radius) = (body.radius as f32, body.hit_radius as f32);
            let spot = SpatialEntry {
                id: actor.id,
                position: actor.position,
                radius,
                hit_radius,
                row: actor.cell.y,
                team: actor.team,
                ghost: body.ghost,
            };
            self.unsorted.push((bucket as u32, spot));
        }
        for bucket in 2..self.starts.len() {
            self.starts[bucket] += self.starts[bucket - 1];
        }
        self.spots.resize(self.unsorted.len(), SpatialEntry::default());
        for &(bucket, spot) in &self.unsorted {
            let next = &mut self.starts[bucket as usize + 1];
            self.spots[*next as usize] = spot;
            *next += 1;
        }
    }

    /// Visits every living body whose centre is within `reach` of `centre`, until `visit` returns false.
    #[inline]
    pub fn near(&self, centre: Point, reach: f64, mut visit: impl FnMut(&SpatialEntry) -> bool) {
        if self.spots.is_empty() {
            return;
        }
        let buckets = self.starts.len() - 2;
        let (left, right) = ((centre.x - reach) as usize, ((centre.x + reach) as usize).min(self.width - 1));
        let columns = (right + 1).saturating_sub(left).min(buckets);
        for row in (centre.y - reach) as u32..=((centre.y + reach) as u32).min(self.height - 1) {
            let first = (row as usize * self.width).wrapping_add(left) & (buckets - 1);
            let span = |from: usize, to: usize| &self.spots[self.starts[from] as usize..self.starts[to] as usize];
            for spots in
                [span(first, (first + columns).min(buckets)), span(0, (first + columns).saturating_sub(buckets))]
            {
                for spot in spots {
                    let gap = spot.position - centre;
                    if gap.dot(gap) <= reach * reach && spot.row == row && !visit(spot) {
                        return;
                    }
                }
            }
        }
    }
}
