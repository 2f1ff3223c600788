//! The one typeface: the width of each character, and its picture.

use ab_glyph::{Font, FontRef, PxScale, ScaleFont};
use rustc_hash::FxHashMap;
use tiny_skia::{Pixmap, PremultipliedColorU8};

use super::Rect;
use super::atlas::{Atlas, Sprite};

#[derive(Debug, Clone, Copy)]
pub struct Glyph {
    pub advance: f32,
    /// Its picture's top left corner, from the pen on the baseline.
    pub offset: [f32; 2],
    pub source: Rect,
}

pub struct Glyphs {
    font: FontRef<'static>,
    known: FxHashMap<(char, u32), Glyph>,
}

impl Default for Glyphs {
    fn default() -> Self {
        let font = FontRef::try_from_slice(ttf_inter::REGULAR).expect("the built-in font is valid");
        Self { font, known: FxHashMap::default() }
    }
}

impl Glyphs {
    pub fn forget(&mut self) {
        self.known.clear();
    }

    /// A character at `size` pixels to the em.
    pub fn get(&mut self, character: char, size: u32, atlas: &mut Atlas) -> Glyph {
        let font = &self.font;
        *self.known.entry((character, size)).or_insert_with(|| {
            let scale = PxScale::from(size as f32 * font.height_unscaled() / font.units_per_em().unwrap_or(1000.0));
            let id = font.glyph_id(if character.is_whitespace() { ' ' } else { character });
            // Digits share a width, so that a running clock does not jitter.
            let own_width = font.as_scaled(scale).h_advance(id);
            let advance = if character.is_ascii_digit() {
                font.as_scaled(scale).h_advance(font.glyph_id('0')) * 0.97
            } else {
                own_width
            };
            let Some(outline) = font.outline_glyph(id.with_scale(scale)) else {
                return Glyph { advance, offset: [0.0; 2], source: Rect::default() };
            };
            let bounds = outline.px_bounds();
            let source = atlas.sprite(Sprite::Glyph(character), size, || {
                let width = bounds.width() as u32;
                let mut pixmap = Pixmap::new(width, bounds.height() as u32)?;
                outline.draw(|x, y, cover| {
                    let level = (cover.min(1.0) * 255.0) as u8;
                    if let Some(pixel) = PremultipliedColorU8::from_rgba(level, level, level, level) {
                        pixmap.pixels_mut()[(y * width + x) as usize] = pixel;
                    }
                });
                Some(pixmap)
            });
            Glyph { advance, offset: [bounds.min.x + (advance - own_width) / 2.0, bounds.min.y], source }
        })
    }
}
