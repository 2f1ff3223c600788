//! The frontend as a player meets it, with no window: presses go in by name, and scenes come out.

mod accessibility;
mod navigation;
mod persistence;
mod progress;
mod random_input;

use std::fs;
use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

use super::menu::Screen;
use super::{Frontend, SessionFactory};
use crate::maze::Dir;
use crate::render::Scene;
use crate::solve::cheapest_route;
use crate::storage::DataDirectory;
use crate::{Game, Setup};

const MODES: [&str; 5] = ["adaptive", "waves", "classic", "rooms", "arena"];
const KEYBOARD: [&str; 6] = ["up", "right", "down", "left", "enter", "escape"];
const PAD: [&str; 6] = ["pad_dpadup", "pad_dpadright", "pad_dpaddown", "pad_dpadleft", "pad_south", "pad_east"];

struct Player {
    shell: Frontend,
    size: [u32; 2],
    /// The four ways, choose and back.
    keys: [&'static str; 6],
}

impl Player {
    /// At the title, or else in what `wanted` makes of the usual set-up.
    fn arrive(home: &TempDir, wanted: Option<&dyn Fn(Setup) -> Setup>) -> Self {
        let (home, mut base) = (DataDirectory(home.path().into()), Game::setup());
        base.mod_resolver.installed = Some(home.mods());
        let mut session_factory = SessionFactory::new(base.clone(), Some(3), Some(home), Arc::new(|_, _| ()));
        let session = wanted.map_or(Ok(None), |wanted| session_factory.play(wanted(base)).map(Some)).unwrap();
        let session = session.unwrap_or_else(|| session_factory.backdrop().unwrap());
        let mut player = Self { shell: Frontend::new(session_factory, session), size: [1000, 800], keys: KEYBOARD };
        player.shell.set_focus(true);
        player.wait(0.4);
        player
    }

    fn frame(&mut self) -> Scene {
        self.shell.update(Duration::from_secs_f64(1.0 / 60.0));
        self.shell.scene(self.size)
    }

    fn wait(&mut self, seconds: f64) {
        (0..(seconds * 60.0) as u32).for_each(|_| drop(self.frame()));
    }

    fn tap(&mut self, key: &str) {
        self.shell.press(key, None);
        self.shell.release(key);
        self.wait(0.05);
    }

    fn screen(&self) -> Option<Screen> {
        self.shell.menus.last().map(|menu| menu.screen.clone())
    }

    fn labels(&self) -> Vec<String> {
        self.shell.page().unwrap().rows.into_iter().flatten().map(|item| item.label).collect()
    }

    fn place_of(&self, label: &str) -> (usize, usize) {
        let rows = self.shell.page().unwrap().rows;
        let column = |row: &Vec<super::menu::Item>| {
            row.iter().position(|it| {
                it.command.is_some() && (it.label == label || label.len() > 1 && it.label.starts_with(label))
            })
        };
        let found = rows.iter().enumerate().find_map(|(row, items)| Some((row, column(items)?)));
        found.unwrap_or_else(|| panic!("no {label} among {:?}", self.labels()))
    }

    /// Moves the focus there with the four ways alone, and checks that it is then in view.
    fn go_to(&mut self, label: &str) {
        let wanted = self.place_of(label);
        for _ in 0..60 {
            let at = self.shell.page().unwrap().settled(self.shell.menus.last().unwrap().focus);
            if at == wanted {
                self.wait(0.4);
                let places = &self.shell.menus.last().unwrap().places;
                return assert!(
                    places.iter().any(|(place, pixels, _)| *place == at && pixels.height > 20.0),
                    "{label}"
                );
            }
            self.tap(self.keys[if at.0 == wanted.0 { Dir::Right } else { Dir::Down } as usize]);
        }
        panic!("{label} cannot be reached");
    }

    fn choose(&mut self, label: &str) {
        self.go_to(label);
        self.tap(self.keys[4]);
    }

    fn back(&mut self) {
        self.tap(self.keys[5]);
    }

    fn click_at(&mut self, pixel: [f32; 2]) {
        self.shell.move_pointer(pixel);
        self.tap("mouseleft");
    }

    fn click(&mut self, label: &str) {
        self.wait(0.3);
        let (wanted, places) = (self.place_of(label), &self.shell.menus.last().unwrap().places);
        let pixels = places.iter().find(|(place, ..)| *place == wanted).unwrap().1;
        self.click_at(pixels.centre());
    }

    /// Walks par's route, standing still for `dawdle` seconds after the first step.
    fn win(&mut self, dawdle: f64) {
        let world = self.shell.game().world().clone();
        let route = cheapest_route(world.board(), world.map().start, world.map().goal().unwrap()).unwrap();
        for (step, (_, way)) in route.presses.into_iter().enumerate() {
            self.tap(self.keys[way as usize]);
            let is_walking =
                |game: &Game| !game.world().is_paused() && game.world().seated(0).unwrap().walker().unwrap().is_busy();
            while is_walking(self.shell.game()) {
                self.frame();
            }
            self.wait(if step == 0 { dawdle } else { 0.0 });
        }
        self.wait(0.1);
        self.shell.session_factory.io_worker.wait();
        self.frame();
    }

    fn state(&self) -> Value {
        self.shell.game().state("base")
    }

    fn notices(&self) -> String {
        self.shell.session_factory.notices.showing().into_iter().map(|notice| notice.text + "\n").collect()
    }
}

fn write(home: &TempDir, name: &str, text: &str) {
    let path = home.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, text)).unwrap();
}

fn read(home: &TempDir, name: &str) -> String {
    fs::read_to_string(home.path().join(name)).unwrap()
}
