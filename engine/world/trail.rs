//! The tiles that a walker has entered, kept so that those in view can be found without reading the rest.

use std::ops::Range;

use crate::maze::Cell;

const MAX_TRAIL_LENGTH: usize = 100_000;
const BLOCK: usize = 64;

#[derive(Debug, Clone, Default)]
pub struct Trail {
    cells: Vec<Cell>,
    /// The top left and the bottom right of each block of cells.
    bounds: Vec<[Cell; 2]>,
}

impl Trail {
    pub fn add(&mut self, cell: Cell) {
        match self.bounds.get_mut(self.cells.len() / BLOCK) {
            _ if self.cells.len() == MAX_TRAIL_LENGTH => return,
            Some([least, most]) => {
                *least = Cell::new(least.x.min(cell.x), least.y.min(cell.y));
                *most = Cell::new(most.x.max(cell.x), most.y.max(cell.y));
            }
            None => self.bounds.push([cell; 2]),
        }
        self.cells.push(cell);
    }

    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Parts of [`cells`](Self::cells) that hold every one between these corners.
    pub fn parts_within(&self, [from, to]: [Cell; 2]) -> Vec<Range<usize>> {
        let mut parts: Vec<Range<usize>> = Vec::new();
        for (start, [least, most]) in (0..).step_by(BLOCK).zip(&self.bounds) {
            if least.x <= to.x && least.y <= to.y && most.x >= from.x && most.y >= from.y {
                let end = self.cells.len().min(start + BLOCK);
                let joined = parts.pop_if(|last| last.end == start);
                parts.push(joined.map_or(start, |last| last.start)..end);
            }
        }
        parts
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_parts_within_a_box_hold_all_its_cells_and_few_others() {
        let mut trail = Trail::default();
        (0..5000).chain((0..5000).rev()).for_each(|x| trail.add(Cell::new(x, 7)));
        let parts = trail.parts_within([Cell::new(1000, 0), Cell::new(1099, 9)]);
        let found: Vec<_> = parts.iter().flat_map(|part| &trail.cells()[part.clone()]).collect();
        assert_eq!((parts.len(), found.iter().filter(|cell| (1000..1100).contains(&cell.x)).count()), (2, 200));
        assert!(found.len() <= 200 + 4 * BLOCK);
        assert!(trail.parts_within([Cell::new(0, 8), Cell::new(5000, 9)]).is_empty());
    }
}
