//! The white shapes that everything without a picture is made of. Each is a function of distance, so it is smooth
//! at any size.

use tiny_skia::{Pixmap, PremultipliedColorU8};

/// The radius of the corners of walls and patches, in tiles.
const CORNER: f32 = 0.24;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Shape {
    Solid,
    Disc,
    /// A circle's outline, this many pixels thick.
    Ring(u16),
    /// A disc that fades from the middle.
    Glow,
    /// A square that is clear in the middle, and whole from the rim of its disc outwards.
    Shade,
    /// A band from left to right with soft edges, for lines at any angle.
    Band,
    /// A piece of an outline, centred where four tiles meet. The bits say which are inside: top left, top right,
    /// bottom left, bottom right. The outline is moved inwards by `inset` and blurred over `blur`, both in
    /// hundredths of a tile.
    Joint {
        inside: u8,
        inset: u8,
        blur: u8,
    },
}

impl Shape {
    pub fn draw(self, side: u32) -> Option<Pixmap> {
        let mut pixmap = Pixmap::new(side, side)?;
        let size = side as f32;
        for (index, pixel) in (0..).zip(pixmap.pixels_mut()) {
            let (x, y) = ((index % side) as f32 + 0.5 - size / 2.0, (index / side) as f32 + 0.5 - size / 2.0);
            let depth_in_disc = || size / 2.0 - x.hypot(y);
            let cover = match self {
                Shape::Solid => 1.0,
                Shape::Disc => depth_in_disc() + 0.5,
                Shape::Ring(width) => (depth_in_disc() + 0.5).min(f32::from(width) - depth_in_disc() + 0.5),
                Shape::Glow => smooth(depth_in_disc() * 2.0 / size).powi(2),
                Shape::Shade => 1.0 - smooth(depth_in_disc() * 4.0 / size),
                Shape::Band => size / 2.0 - y.abs() - 0.5,
                Shape::Joint { inside, inset, blur } => {
                    let depth = depth_in_joint(inside, x / size, y / size) - f32::from(inset) / 100.0;
                    if blur == 0 { depth * size + 0.5 } else { smooth(depth * 100.0 / f32::from(blur) + 0.5) }
                }
            };
            let level = (cover.clamp(0.0, 1.0) * 255.0 + 0.5) as u8;
            *pixel = PremultipliedColorU8::from_rgba(level, level, level, level)?;
        }
        Some(pixmap)
    }
}

fn smooth(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// How far a point is inside the rounded outline of the tiles in `inside`; outside it, the result is negative.
fn depth_in_joint(inside: u8, x: f32, y: f32) -> f32 {
    let in_tile = |tile: u32| {
        let outward = |along: f32, far_side: bool| CORNER - if far_side { along } else { -along };
        let (across, down) = (outward(x, tile & 1 == 1), outward(y, tile & 2 == 2));
        CORNER - across.max(0.0).hypot(down.max(0.0)) - across.max(down).min(0.0)
    };
    match inside {
        0b1111 => 1.0,
        0b0011 => -y,
        0b1100 => y,
        0b0101 => -x,
        0b1010 => x,
        _ if inside.count_ones() == 3 => -in_tile(inside.trailing_ones()),
        _ => (0..4).filter(|tile| inside >> tile & 1 == 1).map(in_tile).fold(-1.0, f32::max),
    }
}
