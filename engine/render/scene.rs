//! One frame, as the painters receive it.

use std::rc::Rc;

use super::Color;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Rect {
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { x, y, width, height }
    }

    pub fn around([x, y]: [f32; 2], width: f32, height: f32) -> Self {
        Self::new(x - width / 2.0, y - height / 2.0, width, height)
    }

    pub fn right(self) -> f32 {
        self.x + self.width
    }

    pub fn bottom(self) -> f32 {
        self.y + self.height
    }

    pub fn centre(self) -> [f32; 2] {
        [self.x + self.width / 2.0, self.y + self.height / 2.0]
    }

    pub fn grown(self, by: f32) -> Self {
        Self::new(self.x - by, self.y - by, self.width + 2.0 * by, self.height + 2.0 * by)
    }

    /// The part that both cover, which may have no area.
    pub fn within(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        Self::new(x, y, (right - x).max(0.0), (bottom - y).max(0.0))
    }

    pub fn contains(self, [x, y]: [f32; 2]) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    pub fn is_empty(self) -> bool {
        !(self.width > 0.0 && self.height > 0.0)
    }

    /// With its edges on whole pixels.
    pub fn rounded(self) -> Self {
        let (x, y) = (self.x.round(), self.y.round());
        Self::new(x, y, self.right().round() - x, self.bottom().round() - y)
    }
}

/// A scale and then a shift.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Transform {
    pub scale: f32,
    pub shift: [f32; 2],
}

impl Transform {
    pub const NONE: Self = Self { scale: 1.0, shift: [0.0; 2] };

    pub fn point(self, [x, y]: [f32; 2]) -> [f32; 2] {
        [x * self.scale + self.shift[0], y * self.scale + self.shift[1]]
    }

    pub fn rect(self, rect: Rect) -> Rect {
        let [x, y] = self.point([rect.x, rect.y]);
        Rect::new(x, y, rect.width * self.scale, rect.height * self.scale)
    }

    pub fn inverse(self) -> Self {
        Self { scale: 1.0 / self.scale, shift: self.shift.map(|shift| -shift / self.scale) }
    }
}

/// A part of the atlas, stretched over a rectangle and multiplied by a colour.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Quad {
    pub place: Rect,
    /// In the atlas's pixels.
    pub source: Rect,
    pub color: Color,
    /// Radians clockwise about its centre.
    pub angle: f32,
}

impl Quad {
    pub fn new(place: Rect, source: Rect, color: Color) -> Self {
        Self { place, source, color, angle: 0.0 }
    }

    /// Top left, top right, bottom left and bottom right, after turning.
    pub fn corners(&self) -> [[f32; 2]; 4] {
        let place = self.place;
        let upright =
            [[place.x, place.y], [place.right(), place.y], [place.x, place.bottom()], [place.right(), place.bottom()]];
        if self.angle == 0.0 {
            return upright;
        }
        let ((sin, cos), [cx, cy]) = (self.angle.sin_cos(), place.centre());
        upright.map(|[x, y]| [cx + (x - cx) * cos - (y - cy) * sin, cy + (x - cx) * sin + (y - cy) * cos])
    }
}

/// Quads that outlive a frame. A painter may keep its own copy for as long as the `Rc` lives.
pub type Mesh = Rc<Vec<Quad>>;

/// Quads that share a clip and a transform.
#[derive(Debug, Clone)]
pub struct Batch {
    /// In whole pixels, on the screen and never empty.
    pub clip: Rect,
    pub transform: Transform,
    pub quads: Mesh,
}

#[derive(Debug, Clone)]
pub struct Scene {
    /// In pixels.
    pub size: [u32; 2],
    pub background: Color,
    /// From back to front.
    pub batches: Vec<Batch>,
}
