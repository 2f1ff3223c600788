//! From a world to pixels. A [`Scene`] is a list of tinted rectangles cut from one atlas, and that is all that a
//! painter has to know, so the window's and the one here cannot drift apart.

mod accessibility;
mod actors;
mod atlas;
mod camera;
mod color;
mod draw_cache;
mod effects;
mod glyphs;
mod image;
mod resources;
mod scene;
mod scene_builder;
mod shapes;
mod software;
mod text;
mod tile_overlay;
mod tilemap;

pub use accessibility::DEFAULT_VIEWPORT_SIZE;
#[cfg(feature = "window")]
pub use accessibility::{AccessibilitySettings, Ghost, Viewer};
#[cfg(feature = "window")]
pub use atlas::Atlas;
pub use camera::CameraParams;
pub use color::Color;
pub use image::Picture;
pub use resources::{Frame, Name};
#[cfg(feature = "window")]
pub use scene::Quad;
pub use scene::{Rect, Scene};
pub use scene_builder::SceneBuilder;
pub use software::paint;
pub use text::{Align, TextStyle};
pub use tilemap::{Part, TerrainStyle};
