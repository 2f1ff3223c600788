//! The step rule: where one press of a direction takes a walker, and at what price.
//!
//! Play and the solvers both read it, so they cannot disagree about what can be done or what it costs.

use super::{Cell, Dir, Grid, Palette, Terrain};

/// A grid together with the rules of its terrain.
#[derive(Debug, Clone, Copy)]
pub struct Board<'a> {
    /// The tiles and thin walls.
    pub grid: &'a Grid,
    /// What the tiles do.
    pub palette: &'a Palette,
}

/// One press of a direction, followed until the walker can steer again.
#[derive(Debug, Clone, PartialEq)]
pub struct Move {
    /// The direction pressed.
    pub dir: Dir,
    /// Where the walker comes to rest. Ice, a conveyor or a teleporter can make that far away, or the tile that it left.
    pub to: Cell,
    /// Every tile entered, in order, ending with `to`. The far end of a teleporter is free.
    pub tiles: Vec<Cell>,
    /// The sum of those tiles' costs.
    pub cost: u32,
    /// The seconds spent on those tiles by a walker whose pace is one tile a second.
    pub time: f64,
    /// The health lost in that time.
    pub damage: f64,
}

impl<'a> Board<'a> {
    /// Reads `grid` by the rules in `palette`.
    pub fn new(grid: &'a Grid, palette: &'a Palette) -> Self {
        Self { grid, palette }
    }

    /// The rules of the tile at `cell`.
    #[inline]
    pub fn terrain(&self, cell: Cell) -> &'a Terrain {
        self.palette.get(self.grid.get(cell))
    }

    /// The move that pressing `dir` makes from `from`.
    ///
    /// There is none into a wall, and none onto a ring of conveyors that would never let go.
    pub fn step(&self, from: Cell, dir: Dir) -> Option<Move> {
        if !self.can_leave(from, dir) {
            return None;
        }
        let (mut tiles, mut time, mut damage) = (Vec::new(), 0.0, 0.0);
        let (to, cost) = self.travel(self.grid.index(from), dir, |tile| {
            let terrain = self.palette.get(self.grid.at(tile));
            tiles.push(self.grid.cell(tile));
            time += 1.0 / terrain.speed;
            damage += terrain.harm();
        })?;
        tiles.extend(Some(self.grid.cell(to)).filter(|to| tiles.last() != Some(to)));
        Some(Move { dir, to: self.grid.cell(to), tiles, cost, time, damage })
    }

    /// Where [`step`](Self::step) would end, without its details.
    pub(crate) fn destination(&self, from: Cell, dir: Dir) -> Option<Cell> {
        let (to, _) = self.can_leave(from, dir).then(|| self.travel(self.grid.index(from), dir, |_| ()))??;
        Some(self.grid.cell(to))
    }

    /// Whether the tile on that side of `from` can be entered.
    #[inline]
    pub fn can_leave(&self, from: Cell, dir: Dir) -> bool {
        self.grid.contains(from) && self.open_sides(self.grid.index(from)) & dir.bit() != 0
    }

    /// The sides of a tile with neither a thin wall nor a solid neighbour.
    #[inline]
    pub(crate) fn open_sides(&self, tile: usize) -> u8 {
        // All four are read without a branch: in a maze no processor can guess which are open.
        let open = |side: Dir| {
            let terrain = self.grid.tiles.get(self.grid.beside(tile, side)).copied().unwrap_or_default();
            self.palette.entrances[usize::from(terrain)] & side.bit()
        };
        self.grid.exits[tile] & (open(Dir::Up) | open(Dir::Right) | open(Dir::Down) | open(Dir::Left))
    }

    /// [`open_sides`](Self::open_sides) of every tile, in passes that the compiler can vectorise, which a lookup is not.
    pub(crate) fn all_open_sides(&self) -> Vec<u8> {
        let width = self.grid.width() as usize;
        let mut open = vec![0; self.grid.area() + 2 * width + 1];
        let (inner, last) = (&mut open[width..], self.palette.iter().last().map_or(0, |(id, _)| id.0));
        inner
            .iter_mut()
            .zip(&self.grid.tiles)
            .for_each(|(open, &terrain)| *open = if terrain <= last { 0b1111 } else { 0 });
        for (solid, _) in self.palette.iter().filter(|(_, terrain)| terrain.solid) {
            inner
                .iter_mut()
                .zip(&self.grid.tiles)
                .for_each(|(open, &terrain)| *open &= if terrain == solid.0 { 0 } else { 0b1111 });
        }
        let around = open.iter().zip(&open[width + 1..]).zip(&open[2 * width..]).zip(&open[width - 1..]);
        let tiles = self.grid.exits.iter().zip(around);
        tiles.map(|(exits, (((up, right), down), left))| exits & (up & 1 | right & 2 | down & 4 | left & 8)).collect()
    }

    /// The cost of stepping onto a tile and stopping there, unless it may carry a walker on.
    #[inline]
    pub(crate) fn firm_cost(&self, tile: usize) -> Option<u32> {
        Some(self.palette.firm_costs[usize::from(self.grid.tiles[tile])].into()).filter(|&cost| cost > 0)
    }

    /// The tile that a teleporter sends a walker to. Each search ends at the next, so together they read the grid once.
    #[inline]
    pub(crate) fn far_end(&self, tile: usize) -> Option<usize> {
        let (tiles, terrain) = (&self.grid.tiles, self.grid.at(tile));
        let find = |part: &[u8]| part.iter().position(|&other| other == terrain.0);
        let next = || find(&tiles[tile + 1..]).map(|gap| tile + 1 + gap).or_else(|| find(&tiles[..tile]));
        self.palette.get(terrain).teleport.then(next)?
    }

    /// The way that a tile carries a walker who came in going `heading`, or `None` if the walker may stop.
    #[inline]
    pub(crate) fn carries(&self, tile: usize, heading: Dir) -> Option<Dir> {
        let terrain = self.palette.get(self.grid.at(tile));
        let onward = terrain.push.or(terrain.slide.then_some(heading))?;
        (self.open_sides(tile) & onward.bit() != 0 && self.far_end(tile).is_none()).then_some(onward)
    }

    /// Follows a move through an open side, naming each tile entered. Returns where it ends and the total cost.
    #[inline]
    pub(crate) fn travel(&self, from: usize, dir: Dir, mut enter: impl FnMut(usize)) -> Option<(usize, u32)> {
        let tile = self.grid.beside(from, dir);
        enter(tile);
        self.firm_cost(tile).map_or_else(|| self.ride(tile, dir, enter), |cost| Some((tile, cost)))
    }

    #[inline(never)]
    fn ride(&self, mut tile: usize, mut dir: Dir, mut enter: impl FnMut(usize)) -> Option<(usize, u32)> {
        let mut cost = u32::from(self.palette.get(self.grid.at(tile)).cost);
        // Brent's cycle test: meeting a landmark again, going the same way, means that the ride never ends.
        let (mut landmark, mut length) = ((tile, dir), 0u64);
        while let Some(onward) = self.carries(tile, dir) {
            (tile, dir) = (self.grid.beside(tile, onward), onward);
            if (tile, dir) == landmark {
                return None;
            }
            length += 1;
            if length.is_power_of_two() {
                landmark = (tile, dir);
            }
            cost = cost.saturating_add(self.palette.get(self.grid.at(tile)).cost.into());
            enter(tile);
        }
        Some((self.far_end(tile).unwrap_or(tile), cost))
    }
}
