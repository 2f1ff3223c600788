//! Who gets each key, click and tilt: the tools, the top menu, or the game.

use super::menu::{Screen, WidgetInput};
use super::{Frontend, WindowCommand};
use crate::maze::Dir;
use crate::script::keys;
use crate::world::Point;

/// A key that is held in a menu repeats after the first of these, in seconds, and then at the second.
const REPEAT: [f64; 2] = [0.35, 0.08];
/// The tilts at which a stick presses a direction, and lets go of it.
const STICK_PRESS: [f64; 2] = [0.45, 0.3];
/// A walker heads for the mouse until it is within this many tiles.
const ARRIVED: f64 = 0.55;
/// Stands for the mouse's button among the held keys while it steers.
const STEERING: &str = "steering";

impl Frontend {
    /// Takes a key or a button by its name, with any text that it types.
    pub fn press(&mut self, key: &str, text: Option<&str>) {
        self.wake();
        self.prefers_pad = keys::is_on_pad(key);
        self.mouse_aims |= key.starts_with("mouse");
        self.is_away = false;
        let is_playing = self.is_playing();
        match key {
            "f11" => self.change(&["fullscreen".into()], (!self.is_fullscreen()).into()),
            "f2" => self.inspector.is_open ^= true,
            // With shift it types the tilde that Lua needs.
            "backquote" if is_playing && text != Some("~") => {
                self.console.is_open ^= true;
                self.held.release_all(&mut self.session.game);
            }
            "escape" if self.console.is_open => self.console.is_open = false,
            _ if self.console.is_open => self.console.press(key, text, &mut self.session.game),
            _ if !self.menus.is_empty() => self.press_in_menu(key, text),
            "escape" | "pad_east" if !is_playing => self.window_commands.push(WindowCommand::Quit),
            _ if !is_playing => self.session.driver.iter_mut().for_each(|it| it.press(key, &mut self.session.game)),
            _ => self.press_in_play(key),
        }
    }

    /// The system has repeated a key that is down, which matters only for typing.
    pub fn repeat(&mut self, key: &str, text: Option<&str>) {
        let is_typing = self.menus.last().is_some_and(|menu| menu.screen.takes_text()) && key == "backspace";
        if is_typing || (self.console.is_open && !["backquote", "escape", "f2", "f11"].contains(&key)) {
            self.press(key, text);
        }
    }

    pub fn release(&mut self, key: &str) {
        self.held.release(key, &mut self.session.game);
        if key == self.steering_button() {
            self.held.release(STEERING, &mut self.session.game);
        }
    }

    /// Whether the game itself takes input, and not a menu or a replay.
    fn is_playing(&self) -> bool {
        self.menus.is_empty() && !self.session.is_sealed()
    }

    fn steering_button(&self) -> &'static str {
        if self.game().uses_pointer() { "mouseright" } else { "mouseleft" }
    }

    fn press_in_play(&mut self, key: &str) {
        let clicked =
            self.pointer.filter(|_| key == "mouseleft").and_then(|pixel| self.game().scene_builder().button_at(pixel));
        let actions = clicked.map_or_else(|| self.game().actions_for_key(key), |action| vec![action.to_string()]);
        let wants_menu = actions == [keys::MENU] && self.game().vm.mode().action(keys::MENU).is_err();
        if wants_menu || (actions.is_empty() && ["escape", "pad_start", "p"].contains(&key)) {
            self.open(Screen::Pause);
        } else {
            let name = if actions.is_empty() && key == self.steering_button() { STEERING } else { key };
            self.held.press(name, actions, &mut self.session.game);
        }
    }

    fn press_in_menu(&mut self, key: &str, text: Option<&str>) {
        if self.take_binding(key) {
            return;
        }
        let screen = self.menus.last().map(|menu| menu.screen.clone());
        let is_typing = screen.as_ref().is_some_and(Screen::takes_text);
        let way = match key {
            _ if is_typing && text.is_some_and(|text| !text.contains(char::is_control)) => {
                return self.type_text(text.unwrap_or_default());
            }
            "up" | "w" | "pad_dpadup" | "wheelup" => Dir::Up,
            "down" | "s" | "pad_dpaddown" | "wheeldown" => Dir::Down,
            "left" | "a" | "pad_dpadleft" => Dir::Left,
            "right" | "d" | "pad_dpadright" => Dir::Right,
            "backspace" | "pad_west" if is_typing => return self.erase(),
            "enter" | "numpadenter" | "space" | "pad_south" => return self.choose(WidgetInput::Press),
            "mouseleft" => return self.click(),
            "p" | "pad_start" if screen == Some(Screen::Pause) => return self.back(),
            "q" if screen == Some(Screen::Pause) => return self.window_commands.push(WindowCommand::Quit),
            "escape" | "backspace" | "pad_east" | "mouseright" => return self.back(),
            _ => return,
        };
        let delay = REPEAT[usize::from(self.held.repeating.as_ref().is_some_and(|(own, _)| own == key))];
        self.held.repeating = Some((key.into(), self.now + delay));
        self.navigate(way, !key.starts_with("wheel") && delay == REPEAT[0]);
    }

    pub fn move_pointer(&mut self, pixel: [f32; 2]) {
        // A window that opens under the mouse hears of it, and that is no reason to move the focus.
        let has_moved = self.pointer.replace(pixel).is_some_and(|before| before != pixel);
        self.mouse_aims = true;
        self.wake();
        if has_moved {
            self.hover(self.held.has("mouseleft"));
        }
    }

    /// The left stick's tilt, and the right stick's angle if it is being pushed.
    pub fn move_sticks(&mut self, tilt: Point, aim: Option<f64>) {
        let (before, is_free) = (self.held.stick, self.menus.is_empty() && self.steers_a_body());
        let is_pushed = |way: &Dir| {
            let along = tilt.x * Point::from(*way).x + tilt.y * Point::from(*way).y;
            along > STICK_PRESS[usize::from(before & way.bit() != 0)]
                && (self.menus.is_empty() || along > 0.71 * tilt.length())
        };
        self.held.stick = Dir::ALL.into_iter().filter(is_pushed).fold(0, |ways, way| ways | way.bit());
        if self.held.stick != before || aim.is_some() {
            self.wake();
            (self.prefers_pad, self.mouse_aims, self.is_away) = (true, false, false);
        }
        for way in Dir::each_in(self.held.stick ^ before) {
            let (is_down, button) = (self.held.stick & way.bit() != 0, format!("pad_dpad{}", way.name()));
            if !is_down {
                self.held.repeating = None;
            } else if !self.menus.is_empty() && !self.is_listening() {
                self.press_in_menu(&button, None);
            }
            self.hold_way("stick", way, is_down && self.menus.is_empty() && !is_free);
        }
        if self.is_playing() {
            self.session.game.tilt(tilt.x, tilt.y);
            aim.into_iter().for_each(|angle| self.session.game.aim(angle));
        }
    }

    fn steers_a_body(&self) -> bool {
        self.game().world().seated(0).is_some_and(|actor| actor.body().is_some())
    }

    fn hold_way(&mut self, source: &str, way: Dir, is_down: bool) {
        let key = [source, way.name()].join(" ");
        if !is_down {
            self.held.release(&key, &mut self.session.game);
        } else if !self.held.has(&key) && !self.session.is_sealed() {
            self.held.press(&key, vec![way.name().into()], &mut self.session.game);
        }
    }

    /// What goes on for as long as something is held. The player moves under a mouse that does not, so that is each frame.
    pub(super) fn repeat_and_steer(&mut self) {
        if let Some((key, _)) =
            self.held.repeating.clone().filter(|(_, due)| *due <= self.now && !self.menus.is_empty())
        {
            self.wake();
            self.press_in_menu(&key, None);
        }
        let is_playing = self.is_playing();
        let way = self.pointer.filter(|_| is_playing && self.mouse_aims).and_then(|it| self.game().way_to_pixel(it));
        if let Some(way) = way.filter(|_| self.game().uses_pointer()) {
            self.session.game.aim(way.y.atan2(way.x));
        }
        if self.held.is_empty() {
            return;
        }
        let way = way.filter(|_| self.held.has(STEERING)).unwrap_or_default();
        if self.held.has(STEERING) && self.steers_a_body() {
            return self.session.game.tilt(way.x, way.y);
        }
        for dir in Dir::ALL {
            self.hold_way(STEERING, dir, way.x * Point::from(dir).x + way.y * Point::from(dir).y > ARRIVED);
        }
    }

    pub fn set_focus(&mut self, has_focus: bool) {
        // A new window hears that it lacks the focus before it is given it.
        if std::mem::replace(&mut self.has_focus, has_focus) && !has_focus {
            self.look_away();
        } else if has_focus {
            self.is_away &= self.menus.is_empty();
            if self.session_factory.preferences.look_again() {
                self.session_factory.take_in_preferences();
                self.apply_preferences(true);
                self.session_factory.report_mistakes(&self.session.game);
            }
        }
        self.wake();
    }

    /// The window or the gamepad has been lost.
    pub fn look_away(&mut self) {
        self.held.release_all(&mut self.session.game);
        // What is only being watched goes on.
        let is_played =
            self.session.driver.as_ref().is_none_or(|it| it.is_played()) && self.game().player_id().is_none();
        if is_played {
            self.is_away = self.session.is_backdrop || (self.menus.is_empty() && self.session.is_lively());
            self.session.game.blur();
            self.wake();
        }
    }
}
