//! What a mode shows of a maze's making and solving: paint on the floor, a search's visits, a carving in progress.

use std::collections::BTreeMap;

use super::World;
use crate::maze::{Cell, Grid, Stroke};

/// A bit for each tile, with each row starting on a new word.
#[derive(Debug, Clone)]
pub struct Paint {
    words: Vec<u64>,
    stride: usize,
}

impl Paint {
    pub fn new(grid: &Grid) -> Self {
        let stride = grid.width().div_ceil(64) as usize;
        Self { words: vec![0; stride * grid.height() as usize], stride }
    }

    /// `cell` is on the grid.
    #[inline]
    pub fn add(&mut self, cell: Cell) {
        self.words[cell.y as usize * self.stride + cell.x as usize / 64] |= 1 << (cell.x % 64);
    }

    pub fn rows(&self) -> std::slice::ChunksExact<'_, u64> {
        self.words.chunks_exact(self.stride)
    }
}

#[derive(Debug, Clone, Default)]
pub struct Visualization {
    /// By the name of its layer. No rule can read it back.
    pub paint: BTreeMap<String, Paint>,
    /// Of the latest search.
    pub visits: Vec<Cell>,
    pub route: Vec<Cell>,
    /// The strokes that are still to be shown, and the maze that they lead to.
    pub carving: Option<(std::vec::IntoIter<Stroke>, Grid)>,
}

impl World {
    /// Shows more of a carving. Returns the cell last worked on, or `None` once the maze is finished.
    pub(crate) fn carve_on(&mut self, count: usize) -> Option<Cell> {
        let (strokes, _) = self.visualization.carving.as_mut()?;
        self.revision += 1;
        let shown = strokes.take(count.max(1)).inspect(|it| self.map.grid.set_wall(it.cell, it.side, it.wall)).last();
        if strokes.len() == 0 {
            self.map.grid = self.visualization.carving.take()?.1;
            return None;
        }
        shown.map(|stroke| stroke.cell)
    }
}
