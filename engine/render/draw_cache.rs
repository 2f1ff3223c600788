//! Parts of a HUD that are drawn once and then repeated, for as long as nothing that they show has changed.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::accessibility::Viewer;
use super::scene::{Mesh, Transform};
use super::scene_builder::DrawState;
use super::{Rect, SceneBuilder};

/// A part of this many quads is worth a batch of its own, which a painter need not be sent again.
const LARGE: usize = 48;

#[derive(Default)]
pub struct DrawCache {
    parts: FxHashMap<u64, Part>,
    /// All that they may depend on, beside their keys and their spaces.
    surroundings: Option<(Viewer, [u32; 2])>,
    /// How many parts are being drawn, one inside another.
    open: usize,
}

struct Part {
    space: DrawState,
    quads: Mesh,
    buttons: Vec<(Rect, Rc<str>)>,
    /// Where the mouse was, which a button may show.
    pointer: Option<[f32; 2]>,
    is_in_use: bool,
}

/// How much had been drawn when a part began.
pub struct Mark([usize; 3]);

impl DrawCache {
    pub(super) fn next_frame(&mut self, viewer: &Viewer, size: [u32; 2]) {
        let surroundings = Some((Viewer { pointer: None, ghost: None, ..*viewer }, size));
        let is_same = std::mem::replace(&mut self.surroundings, surroundings) == surroundings;
        self.open = 0;
        self.parts.retain(|_, part| std::mem::take(&mut part.is_in_use) && is_same);
    }
}

impl SceneBuilder {
    /// Draws the part called `key` again if it can. Otherwise it is to be drawn now, and the mark given to [`Self::keep`].
    pub fn repeat(&mut self, key: u64) -> Result<(), Mark> {
        let fits = |part: &&mut Part| {
            part.space == self.space && (part.buttons.is_empty() || part.pointer == self.viewer.pointer)
        };
        let DrawCache { parts, open, .. } = &mut self.stage.kept;
        let Some(part) = parts.get_mut(&key).filter(fits).filter(|_| self.drawn < super::scene_builder::MAX_QUAD_COUNT)
        else {
            *open += 1;
            return Err(Mark([self.batches.len(), self.loose.len(), self.buttons.len()]));
        };
        part.is_in_use = true;
        self.drawn += part.quads.len();
        self.buttons.extend_from_slice(&part.buttons);
        if *open > 0 || part.quads.len() < LARGE {
            self.loose.extend_from_slice(&part.quads);
        } else {
            let quads = part.quads.clone();
            self.push_batch(quads, Transform::NONE);
        }
        Ok(())
    }

    /// What has opened a view or a box is not kept.
    pub fn keep(&mut self, key: u64, Mark([batches, quads, buttons]): Mark) {
        self.stage.kept.open = self.stage.kept.open.saturating_sub(1);
        if let (true, Some(quads), Some(buttons)) =
            (batches == self.batches.len(), self.loose.get(quads..), self.buttons.get(buttons..))
        {
            let (space, pointer, quads) = (self.space, self.viewer.pointer, Rc::new(quads.into()));
            self.stage.kept.parts.insert(key, Part { space, quads, buttons: buttons.into(), pointer, is_in_use: true });
        }
    }

    /// For when the scripts, the theme or the keys have changed.
    pub fn forget_kept(&mut self) {
        self.stage.kept = DrawCache::default();
    }
}
