//! Opening and closing menus, and moving about in them.

use super::menu::{Look, Menu, Screen, WidgetInput};
use super::{Frontend, WindowCommand, pages};
use crate::maze::Dir;
use crate::script::as_typed;
use crate::storage::Statistics;

impl Frontend {
    pub(super) fn open(&mut self, screen: Screen) {
        self.held.release_all(&mut self.session.game);
        let mut menu = Menu::new(screen);
        let first = || pages::modes(self.game()).first().map(|mode| mode.id.clone());
        menu.mode = self.latest_mode().or_else(first).unwrap_or_default();
        if let Screen::Typing(setting) = &menu.screen {
            menu.typed = as_typed(&setting.value);
        }
        if self.menus.is_empty() {
            self.menu_due = self.veiled_until;
        }
        self.menus.push(menu);
        self.refresh_menus();
    }

    /// Reads again what the open screens show of the disk.
    pub(super) fn refresh_menus(&mut self) {
        for menu in &mut self.menus {
            match (&menu.screen, &self.session_factory.home) {
                (Screen::Mods | Screen::Mod(_), _) => {
                    menu.mods = pages::list_mods(&self.session_factory.personal(&self.session_factory.base))
                }
                (Screen::Statistics, Some(home)) => {
                    self.session_factory.io_worker.wait();
                    let mode = self.session.game.definitions().find("mode", &menu.mode).ok().cloned();
                    menu.statistics = mode.map(|mode| Statistics::read(&home.log(&mode.id), &mode)).unwrap_or_default();
                }
                _ => {}
            }
        }
    }

    pub(super) fn back(&mut self) {
        self.menus.pop_if(|menu| menu.screen != Screen::Title);
        self.held.repeating = None;
        self.chime(false);
    }

    pub(super) fn chime(&mut self, is_choice: bool) {
        let (theme, chosen) = (self.session.game.vm.theme(), &self.session_factory.chosen);
        let id = if is_choice { &theme.choose_sound } else { &theme.move_sound }.clone();
        self.window_commands.extend(id.map(|id| WindowCommand::Sound {
            id,
            at: None,
            volume: chosen.volume * chosen.menu_volume,
        }));
    }

    pub(super) fn navigate(&mut self, way: Dir, wraps: bool) {
        let Some((page, menu)) = self.page().zip(self.menus.last_mut()) else { return };
        let from = page.settled(menu.focus);
        let is_adjustable = page.rows.get(from.0).is_some_and(|row| {
            matches!(&row[..], [only] if matches!(only.look, Look::Choice(_) | Look::Slider(..) | Look::Switch(_)))
        });
        match way {
            Dir::Left | Dir::Right if is_adjustable => {
                self.choose(WidgetInput::Step(if way == Dir::Left { -1 } else { 1 }))
            }
            _ => {
                menu.focus = page.next(from, way, wraps);
                if menu.focus != from {
                    self.chime(false);
                }
            }
        }
    }

    /// How a click would work the item under the mouse, which it gives the focus.
    fn point(&mut self) -> Option<WidgetInput> {
        let (page, pixel, menu) =
            (self.page()?, self.pointer?, self.menus.last_mut().filter(|it| it.listening.is_none())?);
        let &(place, _, control) = menu.places.iter().find(|(_, pixels, _)| pixels.contains(pixel))?;
        let item = page.item(place).filter(|item| item.command.is_some())?;
        if std::mem::replace(&mut menu.focus, place) != place {
            self.chime(false);
        }
        let along = (pixel[0] - control.x) / control.width;
        match item.look {
            Look::Slider(..) => (along > -0.15).then_some(WidgetInput::To(along.clamp(0.0, 1.0))),
            Look::Choice(_) if (0.0..0.3).contains(&along) => Some(WidgetInput::Step(-1)),
            _ => Some(WidgetInput::Press),
        }
    }

    pub(super) fn hover(&mut self, is_dragging: bool) {
        let before = self.menus.last().map(|menu| menu.focus);
        let nudge = self.point().filter(|_| is_dragging && before == self.menus.last().map(|menu| menu.focus));
        if let Some(nudge @ WidgetInput::To(_)) = nudge {
            self.choose(nudge);
        }
    }

    pub(super) fn click(&mut self) {
        if self.menus.last().zip(self.pointer).is_some_and(|(menu, pixel)| menu.way_back.contains(pixel)) {
            self.back();
        } else if let Some(nudge) = self.point() {
            self.choose(nudge);
            // The text's size moves the slider from under the mouse.
            let moves = self.session_factory.accessibility != self.game().scene_builder().viewer.accessibility;
            if matches!(nudge, WidgetInput::To(_)) && !moves {
                self.held.press("mouseleft", Vec::new(), &mut self.session.game);
            }
        }
    }
}
