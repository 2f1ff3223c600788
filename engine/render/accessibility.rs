//! What the player has asked of the picture, and what they can click in it. None of it can affect the rules.

use std::rc::Rc;

use super::scene::Quad;
use super::shapes::Shape;
use super::{Color, Rect, SceneBuilder};

/// The units of layout that a mode has room for, unless it says that it can do with fewer.
pub const DEFAULT_VIEWPORT_SIZE: [f32; 2] = [1000.0, 750.0];
/// In a small window, text stops shrinking here for as long as the layout can give way.
const MIN_SCALE: f32 = 0.8;

#[derive(Debug, Clone, Copy, PartialEq, serde::Deserialize)]
pub struct AccessibilitySettings {
    pub text_size: f32,
    pub shake: f32,
    pub flash: f32,
    pub reduced_motion: bool,
}

impl Default for AccessibilitySettings {
    fn default() -> Self {
        Self { text_size: 1.0, shake: 1.0, flash: 1.0, reduced_motion: false }
    }
}

/// The player's best run of this level.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ghost {
    /// Where it was at this moment of its run, in tiles.
    pub at: [f32; 2],
    pub seconds: f64,
}

/// What the window tells a frame, beside the world.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Viewer {
    pub accessibility: AccessibilitySettings,
    /// The pixel under the mouse.
    pub pointer: Option<[f32; 2]>,
    pub is_paused: bool,
    /// Whether a gamepad was the last thing to be touched.
    pub prefers_pad: bool,
    pub ghost: Option<Ghost>,
    /// The height at the bottom that the mode must leave free.
    pub footer: f32,
}

impl SceneBuilder {
    fn fit(&self, [width, height]: [f32; 2]) -> f32 {
        let size = self.usable_pixels();
        (size[0] / width).min(size[1] / height)
    }

    /// Pixels to a unit of layout.
    pub fn scale(&self) -> f32 {
        (self.fit(DEFAULT_VIEWPORT_SIZE).max(MIN_SCALE) * self.viewer.accessibility.text_size)
            .min(self.fit(self.room))
            .max(0.05)
    }

    /// How much larger the text has been made, which tiles are not.
    pub(super) fn magnification(&self) -> f32 {
        (self.scale() / self.fit(DEFAULT_VIEWPORT_SIZE).max(MIN_SCALE)).max(1.0)
    }

    /// The clock of whatever sways and pulses.
    pub fn decoration_time(&self) -> f64 {
        if self.viewer.accessibility.reduced_motion { 0.0 } else { self.frame.time }
    }

    /// The pixels of an area that can be seen.
    pub fn pixels_of(&self, area: Rect) -> Rect {
        self.space.transform.rect(area).within(self.space.clip)
    }

    /// Makes a click in `area` press `action`. Returns whether the mouse is over it.
    pub fn button(&mut self, action: Rc<str>, area: Rect) -> bool {
        let pixels = self.pixels_of(area);
        if self.space.opacity > 0.5 {
            self.buttons.push((pixels, action));
        }
        self.viewer.pointer.is_some_and(|pixel| pixels.contains(pixel))
    }

    /// The action of the topmost button at a pixel of the latest frame.
    #[cfg(feature = "window")]
    pub fn button_at(&self, pixel: [f32; 2]) -> Option<Rc<str>> {
        self.buttons.iter().rfind(|(area, _)| area.contains(pixel)).map(|(_, action)| action.clone())
    }

    /// Leaves a round pool of light, and lays `color` ever more thickly from half its radius outwards.
    pub fn light(&mut self, centre: [f32; 2], radius: f32, color: Color) {
        let pool = self.space.transform.rect(Rect::around(centre, 2.0 * radius, 2.0 * radius)).rounded();
        let (shade, solid, all) =
            (self.stage.atlas.shape(Shape::Shade, 256), self.stage.atlas.solid(), self.space.clip);
        self.push(Quad::new(pool, shade, color));
        for rest in [
            Rect::new(all.x, all.y, all.width, pool.y - all.y),
            Rect::new(all.x, pool.bottom(), all.width, all.bottom() - pool.bottom()),
            Rect::new(all.x, pool.y, pool.x - all.x, pool.height),
            Rect::new(pool.right(), pool.y, all.right() - pool.right(), pool.height),
        ] {
            self.push(Quad::new(rest, solid, color));
        }
    }
}
