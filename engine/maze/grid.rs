//! The one grid type. A tile has a terrain, which may be solid, and each of its sides may have a thin wall.

use super::{Cell, Dir, Fingerprint, TerrainId};

/// A rectangle of tiles, at two bytes each.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Grid {
    width: u32,
    height: u32,
    pub(super) tiles: Vec<u8>,
    /// The sides of each tile that have no thin wall. The border is always walled, which spares every bounds check.
    pub(super) exits: Vec<u8>,
}

/// A width or height that no grid can have.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("a maze is 1 to {most} a side, not {width} x {height}")]
pub struct SizeError {
    most: u32,
    width: u32,
    height: u32,
}

impl Grid {
    /// The most tiles a side: 10,000 cells with solid walls between them.
    pub const MAX_SIDE: u32 = 20_001;

    /// A grid of one terrain, with no thin walls inside it.
    pub fn filled(width: u32, height: u32, terrain: TerrainId) -> Result<Self, SizeError> {
        Self::check_size(width, height, Self::MAX_SIDE)?;
        let (columns, count) = (width as usize, width as usize * height as usize);
        let mut exits = vec![0b1111; count];
        exits[..columns].iter_mut().for_each(|sides| *sides &= !Dir::Up.bit());
        exits[count - columns..].iter_mut().for_each(|sides| *sides &= !Dir::Down.bit());
        for row in exits.chunks_exact_mut(columns) {
            row[0] &= !Dir::Left.bit();
            row[columns - 1] &= !Dir::Right.bit();
        }
        Ok(Self { width, height, tiles: vec![terrain.0; count], exits })
    }

    /// A grid of path with a thin wall on every side of every cell.
    pub fn walled(width: u32, height: u32) -> Result<Self, SizeError> {
        Self::check_size(width, height, Self::MAX_SIDE)
            .map(|()| Self::from_exits(width, height, vec![0; width as usize * height as usize]))
    }

    pub(super) fn check_size(width: u32, height: u32, most: u32) -> Result<(), SizeError> {
        let allowed = 1..=most;
        if allowed.contains(&width) && allowed.contains(&height) {
            Ok(())
        } else {
            Err(SizeError { most, width, height })
        }
    }

    pub(super) fn from_exits(width: u32, height: u32, exits: Vec<u8>) -> Self {
        Self { width, height, tiles: vec![TerrainId::PATH.0; exits.len()], exits }
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The number of tiles.
    pub fn area(&self) -> usize {
        self.tiles.len()
    }

    /// Whether `cell` is on the grid.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        cell.x < self.width && cell.y < self.height
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
    }

    /// The terrain at `cell`. Everything off the grid is wall.
    #[inline]
    pub fn get(&self, cell: Cell) -> TerrainId {
        if self.contains(cell) { self.at(self.index(cell)) } else { TerrainId::WALL }
    }

    /// Changes the terrain at `cell`. Off the grid it does nothing.
    pub fn set(&mut self, cell: Cell, terrain: TerrainId) {
        if self.contains(cell) {
            let index = self.index(cell);
            self.tiles[index] = terrain.0;
        }
    }

    /// Whether a thin wall, or the border, closes that side of `cell`.
    #[inline]
    pub fn has_wall(&self, cell: Cell, side: Dir) -> bool {
        !self.contains(cell) || self.exits[self.index(cell)] & side.bit() == 0
    }

    /// Builds or removes the thin wall on one side of `cell`. The border cannot be opened.
    pub fn set_wall(&mut self, cell: Cell, side: Dir, wall: bool) {
        let Some(other) = self.neighbour(cell, side) else { return };
        for (index, bit) in [(self.index(cell), side.bit()), (self.index(other), side.opposite().bit())] {
            self.exits[index] = if wall { self.exits[index] & !bit } else { self.exits[index] | bit };
        }
    }

    /// The cell on that side of `cell`, walls or not, if both are on the grid.
    #[inline]
    pub fn neighbour(&self, cell: Cell, side: Dir) -> Option<Cell> {
        let (dx, dy) = side.delta();
        let other = Cell::new(cell.x.wrapping_add_signed(dx), cell.y.wrapping_add_signed(dy));
        (self.contains(cell) && self.contains(other)).then_some(other)
    }

    /// The same maze with a solid tile for each thin wall: `2w + 1` by `2h + 1` tiles.
    pub fn with_solid_walls(&self) -> Result<Grid, SizeError> {
        let mut solid = Grid::filled(self.width * 2 + 1, self.height * 2 + 1, TerrainId::WALL)?;
        solid
            .tiles
            .chunks_exact_mut(solid.width as usize)
            .zip(self.tile_rows(true))
            .for_each(|(to, row)| to.copy_from_slice(&row));
        Ok(solid)
    }

    /// Each row of terrains, with a tile for each side of each cell if `spread`.
    pub(super) fn tile_rows(&self, spread: bool) -> impl Iterator<Item = Vec<u8>> {
        let width = self.width as usize;
        let wall = |sides: u8, side: Dir| if sides & side.bit() == 0 { TerrainId::WALL.0 } else { TerrainId::PATH.0 };
        let border = move || vec![TerrainId::WALL.0; 2 * width + 1];
        let expand = move |(tiles, exits): (&[u8], &[u8])| {
            if !spread {
                return [Some(tiles.to_vec()), None];
            }
            let (mut level, mut below) = (border(), border());
            for (x, (&tile, &sides)) in tiles.iter().zip(exits).enumerate() {
                (level[2 * x + 1], level[2 * x + 2], below[2 * x + 1]) =
                    (tile, wall(sides, Dir::Right), wall(sides, Dir::Down));
            }
            [Some(level), Some(below)]
        };
        let rows = self.tiles.chunks_exact(width).zip(self.exits.chunks_exact(width));
        spread.then(border).into_iter().chain(rows.flat_map(expand).flatten())
    }

    pub(crate) fn clear_terrain(&mut self) {
        let (wall, path) = (TerrainId::WALL.0, TerrainId::PATH.0);
        self.tiles.iter_mut().for_each(|tile| *tile = if *tile == wall { wall } else { path });
    }

    pub(crate) fn fingerprint(&self, hash: Fingerprint) -> Fingerprint {
        hash.word(self.width.into()).bytes(&self.tiles).bytes(&self.exits)
    }

    #[inline]
    pub(crate) fn index(&self, cell: Cell) -> usize {
        cell.y as usize * self.width as usize + cell.x as usize
    }

    #[inline]
    pub(crate) fn cell(&self, index: usize) -> Cell {
        Cell::new(index as u32 % self.width, index as u32 / self.width)
    }

    #[inline]
    pub(crate) fn at(&self, index: usize) -> TerrainId {
        TerrainId(self.tiles[index])
    }

    #[inline]
    pub(crate) fn tiles(&self) -> &[u8] {
        &self.tiles
    }

    /// The sides of a tile that have no thin wall.
    #[inline]
    pub(crate) fn exits(&self, index: usize) -> u8 {
        self.exits[index]
    }

    /// The index beside `index`, which means something only through an exit.
    #[inline]
    pub(crate) fn beside(&self, index: usize, side: Dir) -> usize {
        let width = self.width as isize;
        index.wrapping_add_signed([-width, 1, width, -1][side as usize])
    }
}
