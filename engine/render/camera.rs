//! Viewports onto the maze, and the easing that keeps them and the HUD from jumping.

use super::resources::{Animation, Name};
use super::scene::Transform;
use super::scene_builder::DrawState;
use super::{Rect, SceneBuilder};

/// The seconds in which a camera covers about two thirds of the way to its target.
const CAMERA_LAG: f64 = 0.14;

/// Walls stand a little above their tiles, so a maze shown whole gets this much room above and below, in tiles.
const HEADROOM: f32 = 0.2;

/// What a viewport shows.
#[derive(Debug, Clone)]
pub struct CameraParams {
    /// Cameras with the same name are the same camera from frame to frame.
    pub name: Name,
    pub area: Rect,
    /// The size of the maze, in tiles.
    pub extent: [f32; 2],
    /// The point to keep in the middle, as far as the maze's edges allow.
    pub follow: [f32; 2],
    /// The least width of a tile. A maze that fits the area at a larger size is shown whole.
    pub tile: f32,
    /// The greatest width of a tile.
    pub max_tile: f32,
    /// From 0 to 1, how far to pull back from `tile` towards showing the whole maze.
    pub overview: f32,
    /// The tiles of room to leave round a maze that is shown whole.
    pub margin: f32,
    /// An offset in tiles that is neither eased nor seen by the mouse.
    pub shake: [f32; 2],
}

impl SceneBuilder {
    /// A value that follows `target`, covering about two thirds of the way in `lag` seconds at any frame rate.
    pub fn ease(&mut self, name: Name, target: [f64; 2], lag: f64) -> [f64; 2] {
        let frame = self.frame;
        let eased = self.stage.animation(name, Animation { values: target, time: frame.time });
        let left = if frame.still || lag <= 0.0 { 0.0 } else { ((eased.time - frame.time).min(0.0) / lag).exp() };
        let approach = |axis: usize| {
            let gap = (eased.values[axis] - target[axis]) * left;
            if gap.abs() < 1e-4 { target[axis] } else { target[axis] + gap }
        };
        *eased = Animation { values: [approach(0), approach(1)], time: frame.time };
        eased.values
    }

    /// The seconds for which every frame has asked about `name`.
    pub fn age(&mut self, name: Name) -> f64 {
        let frame = self.frame;
        let born = self.stage.animation(name, Animation { values: [0.0; 2], time: frame.time }).time;
        if frame.still { 1e6 } else { frame.time - born }
    }

    /// The point in the maze that is under a pixel, by the first view of the latest frame.
    #[cfg(feature = "window")]
    pub fn point_under(&self, pixel: [f32; 2]) -> Option<[f32; 2]> {
        self.first_view.map(|view| view.transform.inverse().point(pixel))
    }

    /// Measures and clips as this frame's first view did, until the space returned is given to [`SceneBuilder::leave`].
    #[cfg(feature = "window")]
    pub fn enter_first_view(&mut self) -> Option<DrawState> {
        self.first_view.map(|view| self.enter(view))
    }

    /// Measures in tiles and clips to the viewport, until the space returned is given to [`SceneBuilder::leave`].
    pub fn enter_view(&mut self, framing: &CameraParams) -> DrawState {
        let (outer, accessibility) = (self.space.transform, self.viewer.accessibility);
        let tile_scale = outer.scale / self.magnification();
        let area = outer.rect(framing.area).rounded();
        let room = [area.width, area.height];
        let whole = (room[0] / (framing.extent[0] + 2.0 * framing.margin))
            .min(room[1] / (framing.extent[1] + 2.0 * framing.margin.max(HEADROOM)))
            .min(framing.max_tile * tile_scale);
        // Tiles of whole pixels keep their edges from shimmering as the camera moves.
        let snap = |pixels: f32| if pixels > 3.0 { pixels.floor() } else { pixels.max(1e-3) };
        let (near, far) = (snap(whole.max(framing.tile * tile_scale)), snap(whole));
        let scale = near * (far / near).powf(framing.overview.clamp(0.0, 1.0));
        // Thin walls are a pixel or two wide, and must all be the same.
        let scale = if scale < 12.0 { snap(scale + 1e-4) } else { scale };

        let within_edges = |centre: [f64; 2], scale: f32| -> [f64; 2] {
            std::array::from_fn(|axis| {
                let half_seen = f64::from(room[axis] / scale / 2.0 - framing.margin);
                let extent = f64::from(framing.extent[axis]);
                if extent > half_seen * 2.0 { centre[axis].clamp(half_seen, extent - half_seen) } else { extent / 2.0 }
            })
        };
        let target = within_edges(framing.follow.map(f64::from), near);
        let centre = within_edges(self.ease(framing.name, target, CAMERA_LAG), scale);
        let steady = std::array::from_fn(|axis| (area.centre()[axis] - centre[axis] as f32 * scale).round());
        let view = DrawState {
            transform: Transform { scale, shift: steady },
            clip: area.within(self.space.clip),
            ..self.space
        };
        self.first_view.get_or_insert(view);
        let shake = if accessibility.reduced_motion { 0.0 } else { accessibility.shake * scale };
        let shift = std::array::from_fn(|axis| steady[axis] + (framing.shake[axis] * shake).round());
        self.enter(DrawState { transform: Transform { scale, shift }, ..view })
    }
}
