//! The one texture that every quad is cut from. Sprites are drawn into it when first needed, at the size needed.

use std::ops::Range;

use etagere::{BucketedAtlasAllocator, size2};
use rustc_hash::FxHashMap;
use tiny_skia::Pixmap;

use super::shapes::Shape;
use super::{Picture, Rect};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Sprite {
    Shape(Shape),
    /// By the hash of its file, so an edited picture is a new sprite.
    Picture(u64),
    Glyph(char),
}

pub struct Atlas {
    /// Premultiplied RGBA, and empty until something is drawn.
    pixels: Vec<u8>,
    space: BucketedAtlasAllocator,
    placed: FxHashMap<(Sprite, u32), Rect>,
    changed_rows: Option<Range<u32>>,
    /// The rows that have ever been drawn on.
    used_rows: u32,
    overflowed: bool,
}

impl Default for Atlas {
    fn default() -> Self {
        let space = BucketedAtlasAllocator::new(size2(Self::SIDE as i32, Self::SIDE as i32));
        Self {
            pixels: Vec::new(),
            space,
            placed: FxHashMap::default(),
            changed_rows: None,
            used_rows: 0,
            overflowed: false,
        }
    }
}

impl Atlas {
    pub const SIDE: u32 = 2048;

    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    /// The rows drawn on since the last call.
    #[cfg(feature = "window")]
    pub fn take_changed_rows(&mut self) -> Option<Range<u32>> {
        self.changed_rows.take()
    }

    /// Counts every row as changed, for a painter that has been showing another atlas.
    #[cfg(feature = "window")]
    pub fn touch(&mut self) {
        self.changed_rows = (self.used_rows > 0).then_some(0..self.used_rows);
    }

    /// Empties an atlas that ran out of room, and says whether it did: every quad made before then is void.
    pub(super) fn recycle_if_full(&mut self) -> bool {
        let full = std::mem::take(&mut self.overflowed);
        if full {
            self.space.clear();
            self.placed.clear();
        }
        full
    }

    pub(super) fn shape(&mut self, shape: Shape, side: u32) -> Rect {
        self.sprite(Sprite::Shape(shape), side, || shape.draw(side))
    }

    pub(super) fn solid(&mut self) -> Rect {
        self.shape(Shape::Solid, 2)
    }

    pub(super) fn picture(&mut self, picture: &Picture, side: u32) -> Rect {
        self.sprite(Sprite::Picture(picture.hash()), side, || picture.draw(side))
    }

    /// Where a sprite is, after drawing it if need be. It is empty if there was nothing to draw, or no room.
    pub(super) fn sprite(&mut self, sprite: Sprite, size: u32, draw: impl FnOnce() -> Option<Pixmap>) -> Rect {
        if let Some(&place) = self.placed.get(&(sprite, size)) {
            return place;
        }
        let place = draw().and_then(|pixmap| self.insert(&pixmap)).unwrap_or_default();
        self.placed.insert((sprite, size), place);
        place
    }

    fn insert(&mut self, pixmap: &Pixmap) -> Option<Rect> {
        let (width, height) = (pixmap.width() as usize, pixmap.height() as usize);
        let Some(room) = self.space.allocate(size2(width as i32 + 2, height as i32 + 2)) else {
            self.overflowed = true;
            return None;
        };
        let (left, top) = (room.rectangle.min.x as usize, room.rectangle.min.y as usize);
        let side = Self::SIDE as usize;
        if self.pixels.is_empty() {
            self.pixels = vec![0; side * side * 4];
        }
        // The outermost pixels are repeated around it, so that filtering shows no seam between tiles.
        for y in 0..height + 2 {
            let from = &pixmap.data()[(y.clamp(1, height) - 1) * width * 4..][..width * 4];
            let to = &mut self.pixels[((top + y) * side + left) * 4..][..(width + 2) * 4];
            to[..4].copy_from_slice(&from[..4]);
            to[4..][..width * 4].copy_from_slice(from);
            to[(width + 1) * 4..].copy_from_slice(&from[(width - 1) * 4..]);
        }
        let rows = top as u32..(top + height + 2) as u32;
        self.used_rows = self.used_rows.max(rows.end);
        let before = self.changed_rows.take().unwrap_or(rows.clone());
        self.changed_rows = Some(before.start.min(rows.start)..before.end.max(rows.end));
        Some(Rect::new(left as f32 + 1.0, top as f32 + 1.0, width as f32, height as f32))
    }
}

/// The side at which to draw a sprite that will be shown `pixels` wide. Few sizes keep a zoom from filling the atlas.
pub(super) fn sprite_side(pixels: f32) -> u32 {
    [8, 12, 16, 24, 32, 48, 64, 96, 128, 192].into_iter().find(|&side| side as f32 >= pixels).unwrap_or(256)
}
