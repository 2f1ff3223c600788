//! The tiles that live edits have turned into path, so that each edit is repaired from the level as it was built.

use super::World;
use crate::maze::{Cell, Grid, Palette, Terrain, TerrainId};

#[derive(Debug, Clone, Default)]
pub(crate) struct EditRepairs {
    /// Whether a reload is in progress on the map that was in play before it.
    pub is_recording: bool,
    /// Each repaired tile, with the id of its terrain before the repair.
    pub original_tiles: std::collections::BTreeMap<Cell, String>,
}

impl World {
    /// Runs `repair`, which may only turn tiles into path. During a reload, it records what those tiles were.
    pub(crate) fn repair_tiles<R>(&mut self, repair: impl FnOnce(&mut Grid, &Palette) -> R) -> R {
        let original_grid = self.edit_repairs.is_recording.then(|| self.map.grid.clone());
        let result = repair(&mut self.map.grid, &self.palette);
        self.revision += 1;
        if let Some(original_grid) = original_grid {
            for cell in original_grid.cells().filter(|&cell| original_grid.get(cell) != self.map.grid.get(cell)) {
                self.edit_repairs.original_tiles.insert(cell, self.palette.get(original_grid.get(cell)).id.clone());
            }
        }
        result
    }

    /// After a change to many tiles, turns any that became solid under an actor into path.
    pub(crate) fn dig_out_actors(&mut self) {
        let occupied_cells: Vec<Cell> = self.actors.iter().map(|actor| actor.cell).collect();
        self.repair_tiles(|grid, palette| {
            for cell in occupied_cells {
                if palette.get(grid.get(cell)).solid {
                    grid.set(cell, TerrainId::PATH);
                }
            }
        });
    }

    /// Restores the repaired tiles if `new_palette` changes how any terrain moves a walker. The mode then checks the
    /// level again, as it does after any such edit.
    pub(super) fn undo_edit_repairs(&mut self, new_palette: &Palette) {
        let has_same_rules = |(_, terrain): (TerrainId, &Terrain)| {
            let old_terrain = self.palette.find(&terrain.id).map(|id| self.palette.get(id));
            old_terrain.is_some_and(|old| *old == Terrain { symbol: old.symbol, ..terrain.clone() })
        };
        let is_removed = |id: &String| new_palette.find(id).is_none();
        let original_tiles = &self.edit_repairs.original_tiles;
        if original_tiles.is_empty()
            || (new_palette.iter().all(has_same_rules) && !original_tiles.values().any(is_removed))
        {
            return;
        }
        for (cell, id) in std::mem::take(&mut self.edit_repairs.original_tiles) {
            if let Some(terrain) = self.palette.find(&id).filter(|_| self.map.grid.get(cell) == TerrainId::PATH) {
                self.map.grid.set(cell, terrain);
            }
        }
    }
}
