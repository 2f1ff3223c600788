//! A mod's PNG or SVG file, checked when it loads and drawn later at whatever size is needed.

use resvg::usvg;
use tiny_skia::{FilterQuality, Pixmap, PixmapPaint, Transform};

use crate::maze::Fingerprint;

const MAX_IMAGE_SIDE: u32 = 2048;
const MAX_SVG_BYTES: usize = 1 << 20;
const MAX_SHAPE_COUNT: usize = 5000;

pub struct Picture {
    hash: u64,
    art: ImageData,
}

enum ImageData {
    Pixels(Pixmap),
    Vectors(Box<usvg::Tree>),
}

impl Picture {
    pub fn from_png(bytes: &[u8]) -> Result<Self, String> {
        // The header is read first, so that a small file cannot ask for gigabytes.
        let side =
            |at: usize| bytes.get(at..at + 4).and_then(|side| side.try_into().ok()).map_or(0, u32::from_be_bytes);
        let (width, height) = (side(16), side(20));
        if bytes.starts_with(b"\x89PNG") && width.max(height) > MAX_IMAGE_SIDE {
            return Err(format!("it is {width} x {height} pixels, and the limit is {MAX_IMAGE_SIDE} a side"));
        }
        let pixmap = Pixmap::decode_png(bytes).map_err(|error| format!("it is not a readable PNG: {error}"))?;
        Ok(Self { hash: Fingerprint::default().bytes(bytes).finish(), art: ImageData::Pixels(pixmap) })
    }

    pub fn from_svg(text: &str) -> Result<Self, String> {
        if text.len() > MAX_SVG_BYTES {
            return Err(format!("it is larger than the limit of {} MB for an SVG", MAX_SVG_BYTES >> 20));
        }
        let mut resolvers = usvg::Resolvers::default();
        // By default an SVG may name any file on the disk.
        resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
        resolvers.image_href.resolve_data = Box::new(|_, _, _, _| None);
        let tree = usvg::Tree::from_str(text, &usvg::Options { max_depth: 64, ..Default::default() }, &resolvers)
            .map_err(|error| format!("it is not a readable SVG: {error}"))?;
        // Either could take minutes to draw from a few hundred bytes.
        if !tree.filters().is_empty() || !tree.patterns().is_empty() {
            return Err("it uses filters or patterns, which the game does not draw; export it as a PNG".into());
        } else if count_shapes(tree.root()) > MAX_SHAPE_COUNT {
            return Err(format!("it has more than {MAX_SHAPE_COUNT} shapes; export it as a PNG"));
        }
        Ok(Self {
            hash: Fingerprint::default().bytes(text.as_bytes()).finish(),
            art: ImageData::Vectors(Box::new(tree)),
        })
    }

    /// Roughly the memory that it holds.
    pub fn bytes(&self) -> usize {
        match &self.art {
            ImageData::Pixels(pixels) => pixels.data().len(),
            ImageData::Vectors(tree) => 500 * count_shapes(tree.root()),
        }
    }

    pub(super) fn hash(&self) -> u64 {
        self.hash
    }

    /// The picture stretched over a square.
    pub fn draw(&self, side: u32) -> Option<Pixmap> {
        match &self.art {
            ImageData::Pixels(pixels) => resample(pixels, side),
            ImageData::Vectors(tree) => {
                let mut pixmap = Pixmap::new(side, side)?;
                let fit = Transform::from_scale(side as f32 / tree.size().width(), side as f32 / tree.size().height());
                resvg::render(tree, fit, &mut pixmap.as_mut());
                Some(pixmap)
            }
        }
    }
}

/// Counts each use of a clip or a mask, and gives up a little past the limit.
fn count_shapes(group: &usvg::Group) -> usize {
    let mut count = 0;
    for node in group.children() {
        count += 1 + if let usvg::Node::Group(inner) = node { count_shapes(inner) } else { 0 };
        node.subroots(|root| count += count_shapes(root));
        if count > MAX_SHAPE_COUNT {
            break;
        }
    }
    count
}

fn resample(source: &Pixmap, side: u32) -> Option<Pixmap> {
    let longest = source.width().max(source.height());
    // Filtering reads only neighbours, so a large picture is halved step by step. Small ones are pixel art.
    let step = side.max(longest.div_ceil(2));
    let quality = if longest * 2 <= side { FilterQuality::Nearest } else { FilterQuality::Bilinear };
    let mut pixmap = Pixmap::new(step, step)?;
    let fit = Transform::from_scale(step as f32 / source.width() as f32, step as f32 / source.height() as f32);
    pixmap.draw_pixmap(0, 0, source.as_ref(), &PixmapPaint { quality, ..PixmapPaint::default() }, fit, None);
    if step == side { Some(pixmap) } else { resample(&pixmap, side) }
}
