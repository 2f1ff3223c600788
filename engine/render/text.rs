//! Setting text: measuring, wrapping and aligning.

use super::scene::Quad;
use super::{Color, Rect, SceneBuilder};

const LINE_HEIGHT: f32 = 1.3;
/// From the top of a line to its baseline, in ems. It puts capitals in the middle of the line.
const BASELINE: f32 = 1.01;
const MAX_FONT_SIZE: f32 = 256.0;

#[derive(Debug, Clone, Copy, PartialEq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Align {
    Left,
    Center,
    Right,
}

#[derive(Debug, Clone, Copy)]
pub struct TextStyle {
    /// The size of an em.
    pub size: f32,
    pub color: Color,
    /// Which part of each line lies at the given `x`.
    pub align: Align,
    /// Lines wrap at this width.
    pub width: f32,
}

impl TextStyle {
    pub fn new(size: f32, color: Color) -> Self {
        Self { size, color, align: Align::Left, width: f32::INFINITY }
    }
}

impl SceneBuilder {
    /// The width and height that `text` would take.
    pub fn measure(&mut self, text: &str, style: &TextStyle) -> [f32; 2] {
        let lines = self.break_lines(text, style);
        self.extent(&lines, style)
    }

    /// Writes `text` below `top`, and returns its width and height.
    pub fn text(&mut self, text: &str, [x, top]: [f32; 2], style: &TextStyle) -> [f32; 2] {
        let lines = self.break_lines(text, style);
        let ([x, mut top], size) = (self.space.transform.point([x, top]), self.em_pixels(style));
        for &(line, width) in &lines {
            let mut pen = x - width * [0.0, 0.5, 1.0][style.align as usize];
            #[cfg(test)]
            if let Some(written) = self.written.as_mut() {
                let (place, color) = (Rect::new(pen, top + 0.2 * size as f32, width, size as f32), style.color);
                let is_meant = self.space.opacity > 0.9 && !place.within(self.space.clip).is_empty();
                // What scrolls is meant to be cut off.
                let place = if self.space.clip.y > 0.0 { place.within(self.space.clip) } else { place };
                written.extend(is_meant.then(|| (place, size, color, line.into())));
                top += size as f32 * LINE_HEIGHT;
                continue;
            }
            for character in line.chars() {
                let glyph = self.stage.glyphs.get(character, size, &mut self.stage.atlas);
                // On whole pixels, letters stay sharp.
                let (left, up) =
                    ((pen + glyph.offset[0]).round(), (top + size as f32 * BASELINE).round() + glyph.offset[1]);
                self.push(Quad::new(
                    Rect::new(left, up, glyph.source.width, glyph.source.height),
                    glyph.source,
                    style.color,
                ));
                pen += glyph.advance;
            }
            top += size as f32 * LINE_HEIGHT;
        }
        self.extent(&lines, style)
    }

    /// As much of the first line of `text` as fits in `width`.
    pub fn shortened(&mut self, text: &str, size: f32, width: f32) -> String {
        let style = TextStyle::new(size, Color::WHITE);
        let (line, size) = (text.lines().next().unwrap_or_default(), self.em_pixels(&style));
        let mut advance = |character| self.stage.glyphs.get(character, size, &mut self.stage.atlas).advance;
        let (room, dots) = (width * self.space.transform.scale + 0.01, advance('…'));
        let (mut used, mut kept) = (0.0, 0);
        for (at, character) in line.char_indices() {
            kept = if used + dots <= room { at } else { kept };
            used += advance(character);
            if used > room {
                return format!("{}…", line[..kept].trim_end());
            }
        }
        line.into()
    }

    fn em_pixels(&self, style: &TextStyle) -> u32 {
        (style.size * self.space.transform.scale).round().clamp(1.0, MAX_FONT_SIZE) as u32
    }

    fn extent(&self, lines: &[(&str, f32)], style: &TextStyle) -> [f32; 2] {
        let width = lines.iter().map(|line| line.1).fold(0.0, f32::max);
        [width, lines.len() as f32 * self.em_pixels(style) as f32 * LINE_HEIGHT]
            .map(|pixels| pixels / self.space.transform.scale)
    }

    /// Each line with its width in pixels. A word wider than a line, such as a long path, is cut where it must be.
    fn break_lines<'t>(&mut self, text: &'t str, style: &TextStyle) -> Vec<(&'t str, f32)> {
        // The allowance keeps text that was measured and then given that width from wrapping.
        let (size, room) = (self.em_pixels(style), style.width * self.space.transform.scale + 0.01);
        let mut lines = Vec::new();
        for paragraph in text.lines() {
            let (mut start, mut width, mut last_space) = (0, 0.0, None);
            for (at, character) in paragraph.char_indices() {
                let advance = self.stage.glyphs.get(character, size, &mut self.stage.atlas).advance;
                if character == ' ' {
                    last_space = Some((at, width, at + 1, width + advance));
                } else if width + advance > room && at > start {
                    let (end, line_width, next, used) = last_space.take().unwrap_or((at, width, at, width));
                    lines.push((&paragraph[start..end], line_width));
                    (start, width) = (next, width - used);
                }
                width += advance;
            }
            lines.push((&paragraph[start..], width));
        }
        lines
    }
}
