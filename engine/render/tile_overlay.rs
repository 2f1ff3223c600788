//! Layers of paint on the floor, at a cost that follows the screen and not the maze.

use super::scene::Quad;
use super::tilemap::block_side;
use super::{Color, Rect, SceneBuilder};
use crate::maze::Grid;
use crate::world::Paint;

impl SceneBuilder {
    /// From afar, a block of tiles is painted if any of them is.
    pub fn paint(&mut self, paint: &Paint, grid: &Grid, color: Color) {
        let bounds = Rect::new(0.0, 0.0, grid.width() as f32, grid.height() as f32);
        let (seen, transform) = (self.visible().within(bounds), self.space.transform);
        let (block, solid) = (block_side(transform.scale * 1.5).min(64) as usize, self.stage.atlas.solid());
        let blocks = |from: f32, to: f32| from as usize / block..(to.ceil() as usize).div_ceil(block);
        let (columns, mask) = (blocks(seen.x, seen.right()), u64::MAX >> (64 - block));
        let mut merged = vec![0; grid.width().div_ceil(64) as usize];
        for row in blocks(seen.y, seen.bottom()) {
            merged.fill(0);
            for words in paint.rows().skip(row * block).take(block) {
                merged.iter_mut().zip(words).for_each(|(merged, word)| *merged |= word);
            }
            let is_painted = |column: usize| merged[column * block / 64] >> (column * block % 64) & mask != 0;
            let mut column = columns.start;
            while let Some(first) = (column..columns.end).find(|&column| is_painted(column)) {
                column = (first..columns.end).find(|&column| !is_painted(column)).unwrap_or(columns.end);
                let [x, y, width, height] = [first, row, column - first, 1].map(|count| (count * block) as f32);
                self.push(Quad::new(
                    transform.rect(Rect::new(x, y, width, height).within(bounds)).rounded(),
                    solid,
                    color,
                ));
            }
        }
    }
}
