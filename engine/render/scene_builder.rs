//! Builds a scene out of rectangles, circles, lines and pictures.

use std::rc::Rc;

use super::accessibility::{DEFAULT_VIEWPORT_SIZE, Viewer};
use super::atlas::{Atlas, sprite_side};
use super::resources::RenderResources;
use super::scene::{Batch, Mesh, Quad, Transform};
use super::shapes::Shape;
use super::{Color, Frame, Picture, Rect, Scene};

/// What is drawn beyond this many quads in a frame is dropped.
pub(super) const MAX_QUAD_COUNT: usize = 400_000;

/// The units, the clip and the opacity that drawing calls are in.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct DrawState {
    pub(super) transform: Transform,
    pub(super) clip: Rect,
    pub(super) opacity: f32,
}

pub struct SceneBuilder {
    pub(super) stage: RenderResources,
    pub frame: Frame,
    pub viewer: Viewer,
    pub background: Color,
    /// The fewest units that what is being drawn can be laid out in.
    pub(super) room: [f32; 2],
    /// Pixels that press an action when they are clicked.
    pub(super) buttons: Vec<(Rect, Rc<str>)>,
    /// What the mouse steers, in the first view's tiles, if that is not the first seat's actor.
    pub steered: Option<[f32; 2]>,
    /// While this is some, text is listed in place of being drawn: its pixels, its size, its colour and itself.
    #[cfg(test)]
    pub written: Option<Vec<(Rect, u32, Color, String)>>,
    /// The pixels at the bottom of the frame that drawing must keep out of.
    reserved: u32,
    pub(super) space: DrawState,
    pub(super) first_view: Option<DrawState>,
    pub(super) batches: Vec<Batch>,
    /// Quads in pixels that are not in a batch yet.
    pub(super) loose: Vec<Quad>,
    pub(super) drawn: usize,
}

impl Default for SceneBuilder {
    fn default() -> Self {
        Self {
            stage: RenderResources::default(),
            frame: Frame::still([1, 1], 0.0),
            viewer: Viewer::default(),
            background: Color::BLACK,
            room: DEFAULT_VIEWPORT_SIZE,
            buttons: Vec::new(),
            steered: None,
            #[cfg(test)]
            written: None,
            reserved: 0,
            space: DrawState { transform: Transform::NONE, clip: Rect::default(), opacity: 1.0 },
            batches: Vec::new(),
            loose: Vec::new(),
            drawn: 0,
            first_view: None,
        }
    }
}

impl SceneBuilder {
    pub fn begin(&mut self, frame: Frame) {
        self.stage.next_frame();
        self.stage.kept.next_frame(&self.viewer, frame.size);
        (self.frame, self.reserved, self.room) = (frame, 0, DEFAULT_VIEWPORT_SIZE);
        self.wipe();
    }

    /// Forgets what this frame has drawn.
    pub fn wipe(&mut self) {
        self.batches.clear();
        self.loose.clear();
        self.buttons.clear();
        (self.drawn, self.first_view, self.steered) = (0, None, None);
        self.background = Color([17, 20, 33, 255]);
        self.lay_out(self.room, self.reserved);
    }

    /// Gives what follows at least `room` units, as if the frame were `reserved` pixels shorter.
    pub fn lay_out(&mut self, room: [f32; 2], reserved: u32) {
        (self.room, self.reserved) = (room, reserved.min(self.frame.size[1] / 2));
        let [width, height] = self.usable_pixels();
        let transform = Transform { scale: self.scale(), shift: [0.0; 2] };
        self.enter(DrawState { transform, clip: Rect::new(0.0, 0.0, width, height), opacity: 1.0 });
    }

    /// The pixels that the frame is taken to be shorter by.
    #[cfg(feature = "window")]
    pub fn reserved(&self) -> u32 {
        self.reserved
    }

    pub(super) fn usable_pixels(&self) -> [f32; 2] {
        [self.frame.size[0] as f32, (self.frame.size[1] - self.reserved) as f32]
    }

    pub fn finish(&mut self) -> Scene {
        self.close_batch();
        Scene { size: self.frame.size, background: self.background, batches: std::mem::take(&mut self.batches) }
    }

    /// A copy of what this frame has drawn until now.
    pub fn so_far(&mut self) -> Scene {
        let scene = self.finish();
        self.show_again(&scene);
        scene
    }

    /// Replaces what this frame has drawn with an earlier scene.
    pub fn show_again(&mut self, scene: &Scene) {
        self.loose.clear();
        (self.batches, self.background) = (scene.batches.clone(), scene.background);
    }

    pub fn atlas(&mut self) -> &mut Atlas {
        &mut self.stage.atlas
    }

    /// The whole frame, in units of layout.
    pub fn screen(&self) -> Rect {
        let [width, height] = self.usable_pixels().map(|pixels| pixels / self.scale());
        Rect::new(0.0, 0.0, width, height)
    }

    /// The part of the present space that can be seen.
    pub fn visible(&self) -> Rect {
        self.space.transform.inverse().rect(self.space.clip)
    }

    pub(super) fn enter(&mut self, space: DrawState) -> DrawState {
        if space.clip != self.space.clip {
            self.close_batch();
        }
        std::mem::replace(&mut self.space, space)
    }

    /// Fades what follows, until the space returned is given to [`SceneBuilder::leave`].
    pub fn enter_fade(&mut self, opacity: f32) -> DrawState {
        self.enter(DrawState { opacity: self.space.opacity * opacity.clamp(0.0, 1.0), ..self.space })
    }

    /// Clips what follows to `area`, and measures from its top left corner in units `factor` times as large.
    pub fn enter_box(&mut self, area: Rect, factor: f32) -> DrawState {
        let (pixels, scale) = (self.space.transform.rect(area).rounded(), self.space.transform.scale * factor);
        let transform = Transform { scale, shift: [pixels.x, pixels.y] };
        self.enter(DrawState { transform, clip: pixels.within(self.space.clip), ..self.space })
    }

    pub fn leave(&mut self, outer: DrawState) {
        self.enter(outer);
    }

    /// A rectangle whose corners have the given radius.
    pub fn rect(&mut self, area: Rect, radius: f32, color: Color) {
        let area = self.space.transform.rect(area).rounded();
        let radius = (radius * self.space.transform.scale).min(area.width.min(area.height) / 2.0).min(64.0).floor();
        let solid = self.stage.atlas.solid();
        #[cfg(test)]
        if f32::from(color.0[3]) * self.space.opacity > 160.0 {
            self.written
                .iter_mut()
                .for_each(|all| all.retain(|(place, ..)| place.within(area).within(self.space.clip).is_empty()));
        }
        if radius < 1.0 {
            return self.push(Quad::new(area, solid, color));
        }
        let disc = self.stage.atlas.shape(Shape::Disc, radius as u32 * 2);
        let between = area.width - 2.0 * radius;
        for (y, down) in [(area.y, 0.0), (area.bottom() - radius, radius)] {
            for (x, across) in [(area.x, 0.0), (area.right() - radius, radius)] {
                let quarter = Rect::new(disc.x + across, disc.y + down, radius, radius);
                self.push(Quad::new(Rect::new(x, y, radius, radius), quarter, color));
            }
            self.push(Quad::new(Rect::new(area.x + radius, y, between, radius), solid, color));
        }
        self.push(Quad::new(Rect::new(area.x, area.y + radius, area.width, area.height - 2.0 * radius), solid, color));
    }

    pub fn disc(&mut self, centre: [f32; 2], radius: f32, color: Color) {
        self.round(centre, radius, color, |_| Shape::Disc);
    }

    pub fn ring(&mut self, centre: [f32; 2], radius: f32, width: f32, color: Color) {
        self.round(centre, radius, color, |side| {
            Shape::Ring((side as f32 * width / (2.0 * radius)).clamp(1.0, 128.0) as u16)
        });
    }

    /// A disc that fades towards its rim.
    pub fn glow(&mut self, centre: [f32; 2], radius: f32, color: Color) {
        self.round(centre, radius, color, |_| Shape::Glow);
    }

    fn round(&mut self, centre: [f32; 2], radius: f32, color: Color, shape: impl FnOnce(u32) -> Shape) {
        let place = self.space.transform.rect(Rect::around(centre, radius * 2.0, radius * 2.0));
        let side = sprite_side(place.width);
        let source = self.stage.atlas.shape(shape(side), side);
        self.push(Quad::new(place, source, color));
    }

    /// A line with round ends.
    pub fn line(&mut self, from: [f32; 2], to: [f32; 2], width: f32, color: Color) {
        let ([x0, y0], [x1, y1]) = (self.space.transform.point(from), self.space.transform.point(to));
        // The band's soft edges take up a pixel on each side.
        let thickness = width * self.space.transform.scale + 2.0;
        let bounds = Rect::new(x0.min(x1), y0.min(y1), (x1 - x0).abs(), (y1 - y0).abs());
        if bounds.grown(thickness).within(self.space.clip).is_empty() {
            return;
        }
        let source = self.stage.atlas.shape(Shape::Band, thickness.clamp(3.0, 64.0) as u32);
        let place = Rect::around([(x0 + x1) / 2.0, (y0 + y1) / 2.0], (x1 - x0).hypot(y1 - y0), thickness);
        self.push(Quad { place, source, color, angle: (y1 - y0).atan2(x1 - x0) });
        self.disc(from, width / 2.0, color);
        self.disc(to, width / 2.0, color);
    }

    /// Lines through `points`. Runs that go straight on become one line.
    pub fn path(&mut self, points: impl IntoIterator<Item = [f32; 2]>, width: f32, color: Color) {
        let mut points = points.into_iter();
        let Some(mut from) = points.next() else { return };
        let mut to = from;
        for next in points {
            let (run, more) = ([to[0] - from[0], to[1] - from[1]], [next[0] - to[0], next[1] - to[1]]);
            if run[0] * more[1] != run[1] * more[0] || run[0] * more[0] + run[1] * more[1] < 0.0 {
                self.line(from, to, width, color);
                from = to;
            }
            to = next;
        }
        self.line(from, to, width, color);
    }

    /// A picture multiplied by `tint`, and turned by `angle` radians.
    pub fn picture(&mut self, picture: &Picture, area: Rect, angle: f32, tint: Color) {
        let place = self.space.transform.rect(area);
        let source = self.stage.atlas.picture(picture, sprite_side(place.width.max(place.height)));
        self.push(Quad { place, source, color: tint, angle });
    }

    /// Adds a quad that is already in pixels.
    pub(super) fn push(&mut self, mut quad: Quad) {
        let reach = if quad.angle == 0.0 { 0.0 } else { quad.place.width.max(quad.place.height) };
        let hidden = quad.place.is_empty() || quad.place.grown(reach).within(self.space.clip).is_empty();
        quad.color = quad.color.faded(self.space.opacity);
        if !hidden && !quad.source.is_empty() && quad.color.0[3] > 0 && self.drawn < MAX_QUAD_COUNT {
            self.drawn += 1;
            self.loose.push(quad);
        }
    }

    /// Adds cached quads, which are in the present space's units, moved by `shift` of them.
    pub(super) fn push_mesh(&mut self, quads: &Mesh, shift: [f32; 2]) {
        let transform = Transform { shift: self.space.transform.point(shift), ..self.space.transform };
        if self.space.opacity < 1.0 {
            quads.iter().for_each(|quad| self.push(Quad { place: transform.rect(quad.place), ..*quad }));
        } else if !quads.is_empty() && !self.space.clip.is_empty() {
            self.push_batch(quads.clone(), transform);
        }
    }

    pub(super) fn push_batch(&mut self, quads: Mesh, transform: Transform) {
        self.close_batch();
        self.batches.push(Batch { clip: self.space.clip, transform, quads });
    }

    fn close_batch(&mut self) {
        if !self.loose.is_empty() {
            #[expect(clippy::drain_collect, reason = "`loose` keeps its capacity for the next layer")]
            let quads = Rc::new(self.loose.drain(..).collect());
            self.batches.push(Batch { clip: self.space.clip, transform: Transform::NONE, quads });
        }
    }
}
