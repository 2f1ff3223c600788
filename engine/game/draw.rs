//! Building a frame: the mode draws, and the engine adds the fades and the error reports.

use super::overlay::{self, Notification};
use super::tick::HookCall;
use super::{Error, Game};
use crate::render::{CameraParams, Color, Frame, Name, Part, Scene, SceneBuilder, paint};
use crate::script::{BudgetKind, Phase};
use crate::world::Point;

const FADE_OUT: f64 = 0.1;
const FADE_IN: f64 = 0.22;
const MAX_IMAGE_SIDE: u32 = 8192;

/// One maze gives way to the next through the background, in every mode.
#[derive(Default)]
pub(super) struct Fade {
    map_number: Option<u64>,
    last_scene: Option<Scene>,
    began: f64,
}

impl Game {
    /// The frame that the window would show now, as a PNG file. It needs no display.
    pub fn screenshot(&mut self, width: u32, height: u32) -> Result<Vec<u8>, Error> {
        let frame = Frame::still(picture_size(width, height)?, self.world().time());
        let scene = self.scene(frame, &[], |_, _| ());
        self.to_png(&scene)
    }

    /// The maze alone, as a PNG file.
    pub(crate) fn map_picture(&self) -> Result<Vec<u8>, Error> {
        let [columns, rows] = [self.world().map.grid.width() + 1, self.world().map.grid.height() + 1];
        let tile = (2048 / columns.max(rows)).clamp(1, 32);
        self.run.scene_builder.borrow_mut().begin(Frame::still(picture_size(columns * tile, rows * tile)?, 0.0));
        self.draw_plainly();
        let scene = self.run.scene_builder.borrow_mut().finish();
        self.to_png(&scene)
    }

    fn to_png(&self, scene: &Scene) -> Result<Vec<u8>, Error> {
        let painted = paint(scene, self.run.scene_builder.borrow_mut().atlas());
        painted
            .and_then(|pixmap| pixmap.encode_png().ok())
            .ok_or_else(|| Error::Request("the picture could not be made".into()))
    }

    #[cfg(feature = "window")]
    pub(crate) fn scene_builder(&self) -> std::cell::RefMut<'_, SceneBuilder> {
        self.run.scene_builder.borrow_mut()
    }

    /// The way from what the player steers to a pixel of the latest frame, in tiles.
    #[cfg(feature = "window")]
    pub(crate) fn way_to_pixel(&self, pixel: [f32; 2]) -> Option<Point> {
        let scene_builder = self.run.scene_builder.borrow();
        let from =
            scene_builder.steered.or_else(|| self.world().seated(0).map(|actor| scene_builder.position_of(actor)))?;
        scene_builder.point_under(pixel).map(|to| Point::new((to[0] - from[0]).into(), (to[1] - from[1]).into()))
    }

    /// `tools` draws over the game, and under any errors.
    pub(crate) fn scene(
        &mut self,
        frame: Frame,
        notices: &[Notification],
        tools: impl FnOnce(&Self, &mut SceneBuilder),
    ) -> Scene {
        let mut scene_builder = self.run.scene_builder.borrow_mut();
        scene_builder.begin(frame);
        let reserved = overlay::strip(&mut scene_builder, &self.faults())
            .max((scene_builder.viewer.footer * scene_builder.scale()) as u32);
        scene_builder.lay_out(self.vm.mode().rules.least_room, reserved);
        scene_builder.background = self.vm.theme().background;
        drop(scene_builder);
        self.vm.host.meter.next_tick();
        let draw = self.vm.mode().definition.callback("draw").filter(|_| self.stalled != Some(HookCall::Start));
        let drawn = draw
            .map(|draw| self.run.during(Phase::Drawing, || self.vm.call::<()>(&draw, BudgetKind::Tick, &self.vm.ui)));
        if !matches!(drawn, Some(Ok(()))) {
            self.draw_plainly();
        }
        if matches!(drawn, Some(Err(_))) {
            self.stalled.get_or_insert(HookCall::Reload);
        }
        if !frame.still {
            self.fade_between_maps(frame);
        }
        let mut scene_builder = self.run.scene_builder.borrow_mut();
        tools(self, &mut scene_builder);
        overlay::draw(&mut scene_builder, self.vm.theme(), &self.faults(), self.is_stalled(), notices);
        scene_builder.finish()
    }

    /// The whole maze and its actors, for a mode that draws nothing itself, or can no longer.
    fn draw_plainly(&self) {
        let (mut scene_builder, world) = (self.run.scene_builder.borrow_mut(), self.world());
        scene_builder.wipe();
        let extent = [world.map.grid.width() as f32, world.map.grid.height() as f32];
        let area = scene_builder.screen().grown(-0.5 * scene_builder.screen().width / (extent[0] + 1.0));
        let framing = CameraParams {
            name: Name::of("plain view"),
            area: scene_builder.screen(),
            extent,
            follow: [0.0; 2],
            tile: 0.0,
            max_tile: area.width / extent[0],
            overview: 0.0,
            margin: 0.0,
            shake: [0.0; 2],
        };
        let outer = scene_builder.enter_view(&framing);
        scene_builder.ground(&world, &self.vm.terrains().looks, false, Part::Both);
        for Point { x, y } in world.map.goals.iter().copied().map(Point::centre_of) {
            scene_builder.ring([x as f32, y as f32], 0.4, 0.18, Color([30, 170, 90, 255]));
        }
        scene_builder.actors(&world, &|id| self.vm.host.pictures.get(id).ok());
        scene_builder.shots(&world);
        scene_builder.leave(outer);
    }

    fn fade_between_maps(&mut self, frame: Frame) {
        let (mut scene_builder, fade) = (self.run.scene_builder.borrow_mut(), &mut self.fade);
        let map_number = self.run.world.borrow().map_number;
        match fade.map_number.replace(map_number) {
            None => fade.began = frame.time - FADE_OUT,
            // A change in mid-fade does not start another, so that hammering a key cannot make the screen strobe.
            Some(shown) if shown != map_number && frame.time - fade.began > FADE_OUT + FADE_IN => {
                fade.began = frame.time
            }
            Some(_) => {}
        }
        let age = frame.time - fade.began;
        let darkness = match fade.last_scene.as_ref().filter(|scene| age < FADE_OUT && scene.size == frame.size) {
            Some(leaving) => {
                scene_builder.show_again(leaving);
                age / FADE_OUT
            }
            None => {
                fade.last_scene = Some(scene_builder.so_far());
                1.0 - (age - FADE_OUT) / FADE_IN
            }
        };
        let (screen, background) = (scene_builder.screen(), scene_builder.background);
        scene_builder.rect(screen, 0.0, background.faded(darkness as f32));
    }
}

fn picture_size(width: u32, height: u32) -> Result<[u32; 2], Error> {
    let fits = [width, height].iter().all(|side| (1..=MAX_IMAGE_SIDE).contains(side));
    fits.then_some([width, height]).ok_or_else(|| {
        Error::Request(format!("a picture is 1 to {MAX_IMAGE_SIDE} pixels a side, not {width} x {height}"))
    })
}
