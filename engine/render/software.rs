//! The painter that needs no GPU and no display. It samples and blends as the window's does.

use rayon::prelude::*;
use tiny_skia::Pixmap;

use super::atlas::Atlas;
use super::scene::Quad;
use super::{Rect, Scene};

/// The rows that one thread paints at a time.
const BAND: usize = 64;

/// Paints `scene`, or returns `None` if it has no pixels.
pub fn paint(scene: &Scene, atlas: &Atlas) -> Option<Pixmap> {
    let [width, height] = scene.size;
    let mut pixmap = Pixmap::new(width, height)?;
    let quads: Vec<(Quad, Rect)> = (scene.batches.iter())
        .flat_map(|batch| {
            batch.quads.iter().map(|quad| (Quad { place: batch.transform.rect(quad.place), ..*quad }, batch.clip))
        })
        .map(|(quad, clip)| (quad, bounds(&quad).within(clip)))
        .filter(|(_, covered)| !covered.is_empty())
        .collect();
    let (texels, [red, green, blue, _]) = (atlas.pixels().as_chunks().0, scene.background.0);
    let pixels: &mut [[u8; 4]] = pixmap.data_mut().as_chunks_mut().0;
    pixels.par_chunks_mut(BAND * width as usize).enumerate().for_each(|(number, pixels)| {
        pixels.fill([red, green, blue, 255]);
        let area = Rect::new(0.0, (number * BAND) as f32, width as f32, (pixels.len() / width as usize) as f32);
        let mut band = Band { pixels, area, texels };
        quads.iter().for_each(|(quad, covered)| band.draw(quad, covered.within(area)));
    });
    Some(pixmap)
}

/// The pixels whose centres a quad may cover.
fn bounds(quad: &Quad) -> Rect {
    let edge = |axis: usize, pick: fn(f32, f32) -> f32| {
        (quad.corners().into_iter().map(|corner| corner[axis]).reduce(pick).unwrap_or_default() - 0.501).ceil()
    };
    let (left, top) = (edge(0, f32::min), edge(1, f32::min));
    Rect::new(left, top, edge(0, f32::max) - left, edge(1, f32::max) - top)
}

struct Band<'a> {
    pixels: &'a mut [[u8; 4]],
    area: Rect,
    texels: &'a [[u8; 4]],
}

impl Band<'_> {
    fn draw(&mut self, quad: &Quad, covered: Rect) {
        if covered.is_empty() || quad.source.is_empty() {
            return;
        }
        let Quad { place, source, .. } = *quad;
        let tint = quad.color.premultiplied().map(|channel| (channel * 256.0 + 0.5) as u32);
        // Most of a frame is plain rectangles, which need no sampling.
        let corner = source.y as usize * Atlas::SIDE as usize + source.x as usize;
        let is_white = |at: usize| self.texels[at..at + 2] == [[255; 4]; 2];
        if quad.angle == 0.0
            && [source.width, source.height] == [2.0; 2]
            && is_white(corner)
            && is_white(corner + Atlas::SIDE as usize)
        {
            let rows = self.pixels.chunks_exact_mut(self.area.width as usize).skip((covered.y - self.area.y) as usize);
            for span in
                rows.take(covered.height as usize).map(|row| &mut row[covered.x as usize..covered.right() as usize])
            {
                match quad.color.0 {
                    opaque @ [.., 255] => span.fill(opaque),
                    _ => span.iter_mut().for_each(|pixel| blend(pixel, [255; 4], tint)),
                }
            }
            return;
        }
        let ((sin, cos), [centre_x, centre_y]) = (quad.angle.sin_cos(), place.centre());
        let stretch = [source.width / place.width, source.height / place.height];
        for y in covered.y as usize..covered.bottom() as usize {
            let row = &mut self.pixels[(y - self.area.y as usize) * self.area.width as usize..];
            for (x, pixel) in row.iter_mut().enumerate().take(covered.right() as usize).skip(covered.x as usize) {
                let (dx, dy) = (x as f32 + 0.5 - centre_x, y as f32 + 0.5 - centre_y);
                let (across, down) =
                    (dx * cos + dy * sin + place.width / 2.0, dy * cos - dx * sin + place.height / 2.0);
                if quad.angle != 0.0 && !((0.0..place.width).contains(&across) && (0.0..place.height).contains(&down)) {
                    continue;
                }
                let u = source.x + (across * stretch[0]).max(0.0).min(source.width);
                let v = source.y + (down * stretch[1]).max(0.0).min(source.height);
                blend(pixel, sample(self.texels, u, v), tint);
            }
        }
    }
}

/// The atlas at `(u, v)`, filtered between the four nearest texels.
#[inline]
fn sample(texels: &[[u8; 4]], u: f32, v: f32) -> [u32; 4] {
    let side = Atlas::SIDE as usize;
    let (u, v) = ((u * 256.0 - 127.5) as u32, (v * 256.0 - 127.5) as u32);
    let at = (v >> 8) as usize * side + (u >> 8) as usize;
    let (upper, lower) = (&texels[at..at + 2], &texels[at + side..at + side + 2]);
    if upper[0] == upper[1] && upper == lower {
        return upper[0].map(u32::from);
    }
    let (right, down) = (u & 255, v & 255);
    let across = |pair: &[[u8; 4]], channel: usize| {
        u32::from(pair[0][channel]) * (256 - right) + u32::from(pair[1][channel]) * right
    };
    std::array::from_fn(|channel| {
        (across(upper, channel) * (256 - down) + across(lower, channel) * down + 0x8000) >> 16
    })
}

#[inline]
fn blend(pixel: &mut [u8; 4], texel: [u32; 4], tint: [u32; 4]) {
    let alpha = (texel[3] * tint[3] + 128) >> 8;
    if alpha > 0 {
        let kept = 256 - alpha - (alpha >> 7);
        for channel in 0..3 {
            pixel[channel] =
                ((texel[channel] * tint[channel] + u32::from(pixel[channel]) * kept + 128) >> 8).min(255) as u8;
        }
    }
}
