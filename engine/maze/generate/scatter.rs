//! Spreading terrain over a maze's paths. It is blind to fairness; `solve::repair` sees to that afterwards.

use crate::maze::{Cell, Dir, Grid, Random, TerrainId};

/// Puts a terrain on two path tiles that are far apart: in dead ends if there are any, where they bar no way.
pub fn scatter_pair(grid: &mut Grid, terrain: TerrainId, keep: &[Cell], random: &mut Random) {
    let is_open = |cell: Cell, side: Dir| {
        !grid.has_wall(cell, side) && grid.neighbour(cell, side).is_some_and(|next| grid.get(next) != TerrainId::WALL)
    };
    let mut sites: Vec<Cell> =
        grid.cells().filter(|cell| grid.get(*cell) == TerrainId::PATH && !keep.contains(cell)).collect();
    random.shuffle(&mut sites);
    sites.sort_by_cached_key(|&cell| Dir::ALL.into_iter().filter(|&side| is_open(cell, side)).count() != 1);
    let Some((&first, others)) = sites.split_first() else { return };
    if let Some(&second) = others.iter().take(3).max_by_key(|cell| cell.x.abs_diff(first.x) + cell.y.abs_diff(first.y))
    {
        [first, second].into_iter().for_each(|cell| grid.set(cell, terrain));
    }
}

/// Covers path tiles with terrain, in patches of up to `patch` tiles, leaving the cells in `keep` alone.
///
/// Each entry of `cover` is a terrain and the share of the open tiles that it gets, to the nearest tile and for as
/// long as path is left. A share above zero gets at least one tile.
pub fn scatter(grid: &mut Grid, cover: &[(TerrainId, f64)], patch: u32, keep: &[Cell], random: &mut Random) {
    let mut sites: Vec<Cell> = grid.cells().filter(|&cell| grid.get(cell) == TerrainId::PATH).collect();
    let open = sites.len() as f64;
    random.shuffle(&mut sites);
    let is_free = |grid: &Grid, cell: Cell| grid.get(cell) == TerrainId::PATH && !keep.contains(&cell);

    for &(terrain, share) in cover.iter().filter(|(_, share)| *share > 0.0) {
        let mut wanted = ((open * share).round() as u64).max(1);
        while wanted > 0 {
            let Some(site) = sites.pop() else { return };
            let mut next = Some(site).filter(|&site| is_free(grid, site));
            for _ in 0..wanted.min(1 + random.below(patch.into())) {
                let Some(cell) = next else { break };
                grid.set(cell, terrain);
                wanted -= 1;
                let mut sides = Dir::ALL;
                random.shuffle(&mut sides);
                next = sides
                    .into_iter()
                    .filter(|&side| !grid.has_wall(cell, side))
                    .filter_map(|side| grid.neighbour(cell, side))
                    .find(|&beside| is_free(grid, beside));
            }
        }
    }
}
