//! What is worked out from the map and the bodies on it: open sides, the spatial index and distance fields.
//!
//! All of it is a pure function of the world and is refreshed on demand, so it does not matter who asks, or when.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use super::collision::CollisionMap;
use super::spatial_hash::SpatialHash;
use super::{ActorId, Point, World};
use crate::maze::Cell;
use crate::solve::FlowField;

const MAX_FLOW_FIELD_COUNT: usize = 8;

#[derive(Debug, Clone, Default)]
pub struct WorldCache {
    ground: RefCell<NavigationCache>,
    /// With the count of changes to the actors at which it was built.
    crowd: RefCell<(SpatialHash, Option<u64>)>,
}

#[derive(Debug, Clone, Default)]
struct NavigationCache {
    revision: Option<u64>,
    open_sides: Rc<[u8]>,
    /// The latest used comes first.
    flows: Vec<Rc<FlowField>>,
}

impl World {
    pub(crate) fn open_sides(&self) -> Rc<[u8]> {
        let mut ground = self.survey.ground.borrow_mut();
        if ground.revision != Some(self.revision) {
            *ground = NavigationCache {
                revision: Some(self.revision),
                open_sides: self.board().all_open_sides().into(),
                flows: Vec::new(),
            };
        }
        ground.open_sides.clone()
    }

    pub(super) fn crowd(&self) -> Ref<'_, SpatialHash> {
        if self.survey.crowd.borrow().1 != Some(self.actors.changes) {
            let (crowd, built_at) = &mut *self.survey.crowd.borrow_mut();
            crowd.rebuild(&self.actors, self.map.grid.width(), self.map.grid.height());
            *built_at = Some(self.actors.changes);
        }
        Ref::map(self.survey.crowd.borrow(), |(crowd, _)| crowd)
    }

    /// Lends the index out, so that actors can be changed while it is read.
    pub(super) fn with_crowd(&mut self, work: impl FnOnce(&mut Self, &SpatialHash)) {
        drop(self.crowd());
        let built = self.survey.crowd.take();
        work(self, &built.0);
        self.survey.crowd.replace(built);
    }

    /// The field that leads to `target`, which is on the grid.
    pub(super) fn flow_to(&self, target: Cell) -> Rc<FlowField> {
        let open_sides = self.open_sides();
        let flows = &mut self.survey.ground.borrow_mut().flows;
        let known = flows.iter().position(|flow| flow.target == target).map(|index| flows.remove(index));
        flows.insert(0, known.unwrap_or_else(|| Rc::new(FlowField::new(self.board(), &open_sides, target))));
        flows.truncate(MAX_FLOW_FIELD_COUNT);
        flows[0].clone()
    }

    /// Whether no wall lies between two points.
    pub fn can_see(&self, from: Point, to: Point) -> bool {
        CollisionMap { grid: &self.map.grid, open_sides: &self.open_sides() }.can_see(from, to)
    }

    /// The way that a free body at `from` should head to get to `to`, as a vector one tile long.
    pub(crate) fn way_to(&self, from: Point, to: Point) -> Option<Point> {
        let walls = CollisionMap { grid: &self.map.grid, open_sides: &self.open_sides() };
        (walls.grid.contains(from.cell()) && walls.grid.contains(to.cell()))
            .then(|| follow(&self.flow_to(to.cell()), walls, from, to))?
    }

    /// The living bodies within `reach` of a point, nearest first.
    pub fn bodies_near(&self, centre: Point, reach: f64) -> Vec<ActorId> {
        let mut found = Vec::new();
        self.crowd().near(centre, reach, |spot| {
            found.push(((spot.position - centre).length(), spot.id));
            true
        });
        found.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        found.into_iter().map(|(_, id)| id).filter(|&id| self.actor(id).is_some_and(|actor| actor.is_alive())).collect()
    }
}

/// Heads for the middle of the field's next tile, or straight at `to` once that is on it.
#[inline]
pub(super) fn follow(flow: &FlowField, walls: CollisionMap<'_>, from: Point, to: Point) -> Option<Point> {
    let cell = from.cell();
    if cell == flow.target {
        return (to - from).unit();
    }
    let (across, down) = flow.step(walls.grid, walls.open_sides, walls.grid.index(cell))?;
    let next = Point::centre_of(cell) + Point::new(across.into(), down.into());
    (if next.cell() == flow.target { to } else { next } - from).unit()
}
