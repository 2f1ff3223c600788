//! Actors and their trails, drawn between one tick and the next.

use std::rc::Rc;

use super::{Color, Picture, Rect, SceneBuilder};
use crate::maze::Cell;
use crate::world::{Actor, World};

/// The seconds for which a hit shows.
const FLINCH: f64 = 0.16;

impl SceneBuilder {
    /// Where an actor is at this frame's moment, in tiles.
    pub fn position_of(&self, actor: &Actor) -> [f32; 2] {
        let position = actor.previous.towards(actor.position, self.frame.between_ticks);
        [position.x as f32, position.y as f32]
    }

    /// Draws every visible actor, with ghosts lowest and players on top. One whose picture is gone is a disc.
    pub fn actors(&mut self, world: &World, find_picture: &dyn Fn(&str) -> Option<Rc<Picture>>) {
        let seen = self.visible();
        let layer = |actor: &Actor| {
            if actor.seat.is_some() { 2 } else { u8::from(!actor.body().is_some_and(|body| body.ghost)) }
        };
        for actor in (0..3).flat_map(|wanted| world.actors().filter(move |actor| layer(actor) == wanted)) {
            let (centre, size) = (self.position_of(actor), actor.look.size as f32);
            let place = Rect::around(centre, size, size);
            if place.grown(size).within(seen).is_empty() {
                continue;
            }
            let since_hurt = actor.hurt_at.map_or(FLINCH, |tick| (world.tick - tick) as f64 / world.tick_rate);
            let (color, flash) = (Color(actor.look.color), (1.0 - since_hurt / FLINCH) as f32);
            self.glow([centre[0], centre[1] + size * 0.16], size * 0.8, Color([8, 8, 24, 190]));
            match actor.look.image.as_deref().and_then(find_picture) {
                Some(picture) => self.picture(&picture, place, actor.facing.angle() as f32, color),
                None => {
                    self.disc(centre, size / 2.0, color.mix(Color::BLACK, 0.75));
                    self.disc(centre, size * 0.42, color);
                }
            }
            self.disc(centre, size * 0.42, Color::WHITE.faded(0.7 * flash * self.viewer.accessibility.flash));
        }
    }

    /// Draws a line along every tile that a walker has entered, with a gap wherever it was teleported.
    pub fn trail(&mut self, actor: &Actor, width: f32, color: Color) {
        let Some(walker) = actor.walker() else { return };
        let centre = |cell: &Cell| [cell.x as f32 + 0.5, cell.y as f32 + 0.5];
        let (seen, all) = (self.visible().grown(2.0 + width.abs()), walker.trail.cells());
        let corners = [Cell::new(seen.x as u32, seen.y as u32), Cell::new(seen.right() as u32, seen.bottom() as u32)];
        for part in walker.trail.parts_within(corners) {
            let is_latest = part.end == all.len();
            let mut stretches = all[part].chunk_by(|a, b| a.x.abs_diff(b.x) + a.y.abs_diff(b.y) <= 1).peekable();
            while let Some(stretch) = stretches.next() {
                // The line ends under the walker, not ahead of it at the centre of the tile that it is entering.
                let end = (is_latest && stretches.peek().is_none()).then(|| self.position_of(actor));
                let cells = &stretch[..stretch.len() - usize::from(end.is_some() && !walker.is_past_centre())];
                self.path(cells.iter().map(centre).chain(end), width, color);
            }
        }
    }
}
