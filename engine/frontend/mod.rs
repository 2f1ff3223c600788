//! All that surrounds a game in the window: the title, the menus, the player's keys and settings, and the tools for
//! modders. It takes keys by name and gives scenes, so it runs with no window too.

mod commands;
mod console;
mod fixed_timestep;
mod ghost_tracker;
mod input;
mod inspector;
mod key_state;
mod menu;
mod navigation;
mod notifications;
mod pages;
mod paint;
mod rebinding;
mod session;
mod session_factory;
#[cfg(test)]
mod tests;
mod tick_driver;
mod transitions;

use std::time::Duration;

use console::Console;
use inspector::Inspector;
use key_state::KeyState;
use menu::{Menu, Screen};
pub use session::Session;
pub use session_factory::{Listener, SessionFactory};
pub use tick_driver::{TickDriver, Viewer};

use crate::render::{DEFAULT_VIEWPORT_SIZE, Frame, Scene};
use crate::world::Point;
use crate::{Event, Game};

/// Once nothing has moved for this many seconds, every fade is over and there is no need to draw.
const SETTLED_AFTER: f64 = 2.0;

/// The seconds for which the game stays dim after a menu, and shows no new one, so that hammering Escape cannot
/// make it flash.
const VEIL_LINGERS: f64 = 0.25;

/// What only the window can do.
#[derive(Debug, Clone, PartialEq)]
pub enum WindowCommand {
    Sound {
        id: String,
        at: Option<Point>,
        volume: f64,
    },
    /// Another game, or other mods, are on show, with their own title, sounds and pictures.
    InvalidateAssets,
    Copy(String),
    Paste,
    Quit,
}

pub struct Frontend {
    session_factory: SessionFactory,
    /// What is on show: a run, or the title's backdrop.
    session: Session,
    /// The run that was left for the title.
    suspended: Option<Session>,
    /// The screens that are open, the top one last. A run holds still under any.
    menus: Vec<Menu>,
    held: KeyState,
    console: Console,
    inspector: Inspector,
    window_commands: Vec<WindowCommand>,
    pointer: Option<[f32; 2]>,
    /// Whether the mouse, and not a stick, is doing the aiming.
    mouse_aims: bool,
    prefers_pad: bool,
    has_focus: bool,
    /// The run holds still until the next press, since the player has gone elsewhere.
    is_away: bool,
    /// The width of the latest frame's menus, which decides how many things fit in a row.
    menu_width: f32,
    /// Seconds since the window opened.
    now: f64,
    last_activity: f64,
    veiled_until: f64,
    menu_due: f64,
}

impl Frontend {
    pub fn new(session_factory: SessionFactory, session: Session) -> Self {
        let mut shell = Self {
            menus: Vec::from_iter(session.is_backdrop.then(|| Menu::new(Screen::Title))),
            session_factory,
            session,
            suspended: None,
            held: KeyState::default(),
            console: Console::default(),
            inspector: Inspector::default(),
            window_commands: Vec::new(),
            pointer: None,
            mouse_aims: false,
            prefers_pad: false,
            has_focus: false,
            is_away: false,
            menu_width: DEFAULT_VIEWPORT_SIZE[0],
            now: 0.0,
            last_activity: 0.0,
            veiled_until: 0.0,
            menu_due: 0.0,
        };
        shell.session_factory.report_mistakes(&shell.session.game);
        shell
    }

    pub fn game(&self) -> &Game {
        &self.session.game
    }

    pub fn title(&self) -> String {
        match self.session.is_backdrop {
            true => "Mazewright".into(),
            false => format!("Mazewright: {}", self.game().vm.mode().definition.title()),
        }
    }

    pub fn is_fullscreen(&self) -> bool {
        self.session_factory.chosen.fullscreen
    }

    pub fn shows_crosshair(&self) -> bool {
        self.menus.is_empty() && self.game().uses_pointer()
    }

    pub fn take_window_commands(&mut self) -> Vec<WindowCommand> {
        std::mem::take(&mut self.window_commands)
    }

    fn is_held_still(&self) -> bool {
        match self.session.is_backdrop {
            true => self.session_factory.accessibility.reduced_motion || self.is_away,
            false => !self.menus.is_empty() || self.is_away || self.console.is_open,
        }
    }

    /// Whether a new frame would be the same as the last, but for decoration.
    pub fn is_settled(&self) -> bool {
        self.now - self.last_activity > SETTLED_AFTER
    }

    /// Puts off being settled, as when the window has been uncovered or resized.
    pub fn wake(&mut self) {
        self.last_activity = self.now;
    }

    /// Lets `elapsed` pass.
    pub fn update(&mut self, elapsed: Duration) {
        // The time for which it slept is not to be made up for.
        let elapsed = if self.is_settled() { elapsed.min(Duration::from_millis(17)) } else { elapsed };
        self.now += elapsed.as_secs_f64();
        if self.session.reload_if_edited() {
            self.refresh_menus();
            self.wake();
        }
        self.repeat_and_steer();
        let is_running = !self.is_held_still();
        let speed = if self.session.is_backdrop { 1.0 } else { self.session_factory.chosen.game_speed };
        let ticks =
            if is_running { self.session.advance(elapsed.mul_f64(speed), &self.session_factory) } else { Some(0) };
        self.window_commands.extend(ticks.is_none().then_some(WindowCommand::Quit));
        self.inspector.book_time(&self.session.game, Some(ticks.unwrap_or(0)));
        for event in self.session.take_events(&self.session_factory) {
            self.hear(event);
        }
        self.session_factory.report_write_errors();
        let is_lively = is_running && self.session.is_lively();
        if self.session_factory.notices.age(elapsed) || is_lively {
            self.wake();
        }
    }

    fn hear(&mut self, event: Event) {
        match event {
            Event::Sound { id, at } if !self.session.is_backdrop => self.window_commands.push(WindowCommand::Sound {
                id,
                at,
                volume: self.session_factory.chosen.volume * self.session_factory.chosen.effects_volume,
            }),
            Event::Printed { text, .. } => self.console.print(&text),
            Event::RecordingEnded(why) => {
                self.session_factory.notices.mention_slowly(&format!("The replay of this run ends here: {why}."))
            }
            Event::Reloaded => {
                self.window_commands.push(WindowCommand::InvalidateAssets);
                if self.menus.is_empty() {
                    self.session_factory.notices.mention("Mods reloaded");
                }
            }
            _ => {}
        }
    }

    pub fn scene(&mut self, size: [u32; 2]) -> Scene {
        let (page, is_paused) = (self.page(), !self.session.is_backdrop && (self.is_away || !self.menus.is_empty()));
        let frame = Frame { size, time: self.now, between_ticks: self.session.between_ticks(), still: false };
        if !self.session.is_backdrop && !self.menus.is_empty() {
            self.veiled_until = self.now + VEIL_LINGERS;
        }
        let page = page.filter(|_| self.now >= self.menu_due);
        let is_veiled = self.now < self.veiled_until;
        let Self {
            session_factory, session, menus, console, inspector, pointer, prefers_pad, menu_width, is_away, ..
        } = self;

        session.game.scene_builder().viewer = crate::render::Viewer {
            accessibility: session_factory.accessibility,
            pointer: pointer.filter(|_| menus.is_empty()),
            is_paused,
            prefers_pad: *prefers_pad,
            ghost: session.race.ghost(frame.between_ticks),
            footer: if session.is_sealed() { Viewer::HEIGHT } else { 0.0 },
        };
        let Session { game, driver, .. } = session;
        let scene = game.scene(frame, &session_factory.notices.showing(), |game, scene_builder| {
            let reserved = scene_builder.reserved();
            driver.iter().for_each(|driver| driver.draw(game, scene_builder));
            scene_builder.lay_out(paint::MIN_VIEWPORT_SIZE, reserved);
            *menu_width = scene_builder.screen().width;
            paint::veil(scene_builder, game, is_veiled);
            match menus.last_mut().zip(page) {
                Some((menu, page)) => paint::page(scene_builder, game, &page, menu, *prefers_pad),
                None => paint::away(scene_builder, game, *is_away, *prefers_pad),
            }
            scene_builder.lay_out(DEFAULT_VIEWPORT_SIZE, reserved);
            console.is_open.then(|| console.draw(game, scene_builder));
            inspector.is_open.then(|| inspector.draw(game, scene_builder, *pointer));
        });
        self.inspector.book_time(&self.session.game, None);
        scene
    }

    /// Writes what is still to be written.
    pub fn close(&mut self) {
        self.suspended.iter_mut().chain([&mut self.session]).for_each(|session| session.close(&self.session_factory));
        self.session_factory.io_worker.wait();
        self.session_factory.report_write_errors();
    }
}
