//! The world itself: a map, and whatever is on it.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use super::cache::WorldCache;
use super::effects::Effects;
use super::repairs::EditRepairs;
use super::timers::Timers;
use super::{Actor, ActorId, ActorStore, Point, Seat, Shot, Visualization, WorldEvent};
use crate::maze::{Board, Cell, Fingerprint, Grid, Map, Palette, Terrain, TerrainId};
use crate::solve::{Search, Solver};

/// The state of play that is not a script's own.
#[derive(Debug, Clone)]
pub struct World {
    pub(crate) map: Map,
    pub(crate) palette: Palette,
    /// Counts changes to the map and to the rules of its terrain, so that what is derived from them can be cached.
    pub(crate) revision: u64,
    /// Counts maps, so that a camera knows not to glide from one to the next.
    pub(crate) map_number: u64,
    pub(crate) actors: ActorStore,
    pub(crate) shots: Vec<Shot>,
    pub(crate) effects: Effects,
    pub(crate) visualization: Visualization,
    /// The id of the terrain under each obstacle.
    pub(super) covered: BTreeMap<Cell, String>,
    pub(crate) edit_repairs: EditRepairs,
    pub(super) survey: WorldCache,
    /// Sums that scripts keep by name, each with the account of the mod that began it. They outlast a map.
    pub(crate) counters: BTreeMap<String, (f64, u64)>,
    pub(crate) seats: Vec<Seat>,
    pub(crate) timers: Timers,
    /// Lines for the player, each with the tick on which it goes.
    pub(crate) messages: VecDeque<(Rc<str>, u64)>,
    pub(crate) pending_events: Vec<WorldEvent>,
    /// The terrains for which `WorldEvent::Stayed` is reported.
    pub(crate) watched_ground: Vec<TerrainId>,
    /// The terrains whose scripts want to hear of free bodies entering and leaving.
    pub(crate) scripted_ground: Vec<TerrainId>,
    pub(crate) paused: bool,
    /// Ticks run while not paused.
    pub(crate) tick: u64,
    pub(crate) tick_rate: f64,
}

impl Default for World {
    fn default() -> Self {
        let grid = Grid::filled(1, 1, TerrainId::PATH).expect("one tile is a valid size");
        Self {
            map: Map { grid, start: Cell::default(), goals: Vec::new(), thin: false },
            palette: Palette::default(),
            revision: 0,
            map_number: 0,
            actors: ActorStore::default(),
            seats: vec![Seat::default()],
            timers: Timers::default(),
            messages: VecDeque::new(),
            pending_events: Vec::new(),
            watched_ground: Vec::new(),
            shots: Vec::new(),
            effects: Effects::default(),
            visualization: Visualization::default(),
            covered: BTreeMap::new(),
            edit_repairs: EditRepairs::default(),
            survey: WorldCache::default(),
            counters: BTreeMap::new(),
            scripted_ground: Vec::new(),
            paused: false,
            tick: 0,
            tick_rate: 60.0,
        }
    }
}

impl World {
    /// The grid, its start and its goal.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The grid with the rules of its terrain, ready for [`solve`](crate::solve).
    pub fn board(&self) -> Board<'_> {
        Board::new(&self.map.grid, &self.palette)
    }

    /// The actor called `id`, unless it has been removed.
    pub fn actor(&self, id: ActorId) -> Option<&Actor> {
        self.actors.get(id)
    }

    /// Every actor.
    pub fn actors(&self) -> impl Iterator<Item = &Actor> {
        self.actors.iter()
    }

    /// The actor that a seat steers. Seats are counted from 0.
    pub fn seated(&self, seat: usize) -> Option<&Actor> {
        self.actors.iter().find(|actor| actor.seat == Some(seat))
    }

    /// Where each shot in flight is.
    pub fn shots(&self) -> impl Iterator<Item = Point> {
        self.shots.iter().map(|shot| shot.position)
    }

    /// Seconds of play, not counting pauses.
    pub fn time(&self) -> f64 {
        self.tick as f64 / self.tick_rate
    }

    /// Whether the mode has stopped the world, as it does for a pause or a result screen.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// The number of ticks in `seconds`, at least one.
    pub(crate) fn ticks_in(&self, seconds: f64) -> u64 {
        ((seconds * self.tick_rate).round() as u64).clamp(1, 1 << 52)
    }

    /// Starts afresh on `map`: whatever belonged to the old one goes with it.
    pub(crate) fn set_map(&mut self, map: Map) {
        self.map = map;
        if self.map.goals.len() > 1 {
            let nearest = Search::new(self.board(), self.map.start, &self.map.goals, Solver::Dijkstra).last();
            self.map.goals.sort_by_key(|&goal| Some(goal) != nearest);
        }
        self.visualization = Visualization::default();
        self.revision += 1;
        self.map_number += 1;
        self.actors.clear();
        self.shots.clear();
        self.effects = Effects::default();
        self.covered.clear();
        self.edit_repairs = EditRepairs::default();
        self.timers.clear();
        self.messages.clear();
        self.pending_events.clear();
    }

    /// Changes one tile. Returns false, changing nothing, off the grid or if that would bury an actor.
    pub(crate) fn set_tile(&mut self, cell: Cell, terrain: TerrainId) -> bool {
        let buries = self.palette.get(terrain).solid && self.actors.iter().any(|actor| actor.cell == cell);
        let allowed = self.map.grid.contains(cell) && !buries;
        if allowed {
            self.edit_repairs.original_tiles.remove(&cell);
        }
        if allowed && self.map.grid.get(cell) != terrain {
            self.map.grid.set(cell, terrain);
            self.revision += 1;
        }
        allowed
    }

    /// Takes new terrain rules, matching the tiles to them by id.
    ///
    /// Tiles of a terrain that is gone act as path but keep their name, so that undoing the edit brings them back.
    pub(crate) fn set_palette(&mut self, mut palette: Palette) {
        self.undo_edit_repairs(&palette);
        let mut renumbered = [None; Palette::CAPACITY];
        let path = palette.get(TerrainId::PATH).clone();
        for cell in self.map.grid.cells() {
            let old = self.map.grid.get(cell);
            let new = *renumbered[usize::from(old.0)].get_or_insert_with(|| {
                let id = &self.palette.get(old).id;
                let known = if old <= TerrainId::WALL { Some(old) } else { palette.find(id) };
                known.or_else(|| palette.add(Terrain { id: id.clone(), ..path.clone() })).unwrap_or(TerrainId::PATH)
            });
            self.map.grid.set(cell, new);
        }
        self.palette = palette;
        self.dig_out_actors();
    }

    /// Moves an actor at once. It leaves its tile but does not enter the new one, so two portals cannot juggle it.
    pub(crate) fn teleport(&mut self, id: ActorId, to: Point) -> bool {
        let open = !self.board().terrain(to.cell()).solid;
        let Some(actor) = self.actors.get_mut(id).filter(|_| open) else { return false };
        self.pending_events.push(WorldEvent::Left {
            actor: id,
            cell: actor.cell,
            terrain: self.map.grid.get(actor.cell),
        });
        actor.place(to);
        if self.map.goals.contains(&actor.cell) {
            self.pending_events.push(WorldEvent::ReachedGoal { actor: id });
        }
        self.actors.changes += 1;
        true
    }

    pub(crate) fn show_message(&mut self, text: &str, seconds: f64) {
        const MAX_MESSAGE_COUNT: usize = 4;
        self.messages.retain(|(shown, _)| &**shown != text);
        self.messages.push_back((text.into(), self.tick + self.ticks_in(seconds)));
        if self.messages.len() > MAX_MESSAGE_COUNT {
            self.messages.pop_front();
        }
    }

    pub(crate) fn fingerprint(&self, hash: Fingerprint) -> Fingerprint {
        self.fingerprint_of_motion(self.map.grid.fingerprint(hash))
    }

    /// All but the grid.
    pub(crate) fn fingerprint_of_motion(&self, hash: Fingerprint) -> Fingerprint {
        let hash = hash.word(self.tick).word(self.paused.into()).word(self.timers.len() as u64);
        let hash = self.shots.iter().fold(hash, |hash, shot| hash.number(shot.position.x).number(shot.position.y));
        let hash = self.counters.values().fold(hash, |hash, &(sum, _)| hash.number(sum));
        self.actors.iter().fold(hash, |hash, actor| {
            hash.word(actor.id.0)
                .number(actor.position.x)
                .number(actor.position.y)
                .number(actor.health)
                .word(actor.cost())
        })
    }
}
