//! What the items of the menus do.

use std::path::Path;

use serde_json::Value;

use super::menu::{Command, Menu, Screen, Setting, WidgetInput};
use super::{Frontend, WindowCommand, pages};
use crate::game;
use crate::mods::{DiscoveredMod, ModSource, plain_text};

const MAX_INPUT_LENGTH: usize = 200;

impl Frontend {
    pub(super) fn choose(&mut self, nudge: WidgetInput) {
        let Some((page, menu)) = self.page().zip(self.menus.last_mut()) else { return };
        menu.focus = page.settled(menu.focus);
        let Some(command) = page.item(menu.focus).and_then(|item| item.command.clone()) else { return };
        let mode = menu.mode.clone();
        match command {
            Command::Nothing => return,
            Command::Change(setting) => match pages::nudged(&setting, nudge) {
                Some(value) if value == setting.value => return,
                Some(value) => self.change(&setting.names, value),
                None => self.open(Screen::Typing(setting)),
            },
            Command::Turn => {
                let all: Vec<_> = pages::modes(&self.session.game).iter().map(|mode| mode.id.clone()).collect();
                menu.mode = pages::turned(&all, &mode, nudge).cloned().unwrap_or_default();
                self.refresh_menus();
            }
            Command::Rebind { action, on_pad } => menu.listening = Some((action, on_pad)),
            Command::ResetKeys => self.change(&self.names_of_keys(&mode), Value::Null),
            Command::ResetModData(name) => self.reset_mod_data(&name),
            Command::Open(screen) => self.open(screen),
            Command::Back => return self.back(),
            Command::Play(mode) => self.launch(self.session_factory.base.clone().mode(&mode)),
            Command::Daily => self.launch(self.session_factory.base.clone().daily(&game::today())),
            Command::Restart => self.session.wanted.clone().into_iter().for_each(|wanted| self.launch(wanted)),
            Command::Continue => self.carry_on(),
            Command::Title => self.show_title(),
            Command::Quit => self.window_commands.push(WindowCommand::Quit),
            Command::Act(action) => {
                self.menus.clear();
                self.session.game.tap(&action).ok();
            }
            Command::CopyCode => {
                self.window_commands.extend(self.game().level_code().map(|code| WindowCommand::Copy(code.to_string())));
            }
            Command::Type(character) => menu.typed.extend((menu.typed.len() < MAX_INPUT_LENGTH).then_some(character)),
            Command::Erase => self.erase(),
            Command::Paste => self.window_commands.push(WindowCommand::Paste),
            Command::Submit => self.submit(),
        }
        self.chime(true);
    }

    fn reset_mod_data(&mut self, name: &str) {
        // A run that is waiting behind the title would save the old data again.
        self.suspended.take_if(|session| session.game.vm.find_mod_index(name).is_ok());
        self.session_factory.io_worker.wait();
        match self.session_factory.home.as_ref().map_or(Ok(()), |home| home.reset_mod_data(name)) {
            Ok(()) => self.session_factory.notices.mention_slowly(&format!("The saved data of {name} was reset.")),
            Err(error) => {
                self.session_factory.notices.warn(format!("The saved data of {name} could not be reset: {error}."))
            }
        }
        self.menus.pop();
    }

    /// A passing word from the window, as when the clipboard has been written.
    pub fn mention(&mut self, text: &str) {
        self.session_factory.notices.mention_slowly(text);
    }

    /// Takes text from the keyboard or the clipboard.
    pub fn type_text(&mut self, text: &str) {
        self.wake();
        if self.console.is_open {
            self.console.press("", Some(text), &mut self.session.game);
        } else if let Some(menu) = self.menus.last_mut().filter(|menu| menu.screen.takes_text()) {
            let room = MAX_INPUT_LENGTH.saturating_sub(menu.typed.len());
            menu.typed.extend(text.chars().filter(|it| !it.is_control()).take(room));
            (menu.focus, menu.refusal) = ((0, 0), None);
        }
    }

    pub(super) fn erase(&mut self) {
        if let Some(menu) = self.menus.last_mut() {
            (_, menu.refusal) = (menu.typed.pop(), None);
        }
    }

    fn submit(&mut self) {
        let Some(Menu { screen, typed, .. }) = self.menus.last() else { return };
        let done = match screen.clone() {
            Screen::Typing(setting) => {
                let Setting { names, spec, .. } = *setting;
                spec.parse("it", typed).map(|value| {
                    self.menus.pop();
                    self.change(&names, value);
                })
            }
            _ => typed.parse().map_err(|error: crate::maze::CodeError| error.to_string()).and_then(|code| {
                let session = self
                    .session_factory
                    .play(self.session_factory.base.clone().level(code))
                    .map_err(|error| error.to_string())?;
                self.show(session);
                Ok(())
            }),
        };
        if let Some((cause, menu)) = done.err().zip(self.menus.last_mut()) {
            menu.refusal = Some(cause);
        }
    }

    pub(super) fn change(&mut self, names: &[String], value: Value) {
        // The player's word is later than the command line's.
        let sessions = self.suspended.iter_mut().chain([&mut self.session]);
        for setup in sessions.filter_map(|session| session.wanted.as_mut()).chain([&mut self.session_factory.base]) {
            setup.choice.settings.retain(|(key, _)| key.rsplit('.').next() != names.last().map(String::as_str));
            setup.choice.theme.take_if(|_| names == ["theme"]);
            setup.mod_resolver.without.retain(|name| names != ["mods", name]);
        }
        self.session_factory.change(names, value);
        self.apply_preferences(["theme", "mods", "mod_settings"].contains(&names[0].as_str()));
    }

    pub(super) fn apply_preferences(&mut self, needs_new_backdrop: bool) {
        if self.session.is_backdrop && needs_new_backdrop {
            self.show_title();
        }
        self.session_factory.refresh(&mut self.session);
        self.refresh_menus();
    }

    /// Installs the mod in a zip or a folder that was dropped on the window.
    pub fn take_file(&mut self, path: &Path) {
        self.wake();
        let mut setup = self.session_factory.base.clone();
        setup.mod_resolver.wanted.push(ModSource::Folder(path.into()));
        let installed = DiscoveredMod::at(path).read.map_err(|fault| fault.to_string()).and_then(|source| {
            let home = self.session_factory.home.as_ref().ok_or("there is no user's folder")?;
            home.install(&source, &setup).map(|replaced| (source, replaced))
        });
        match installed {
            Ok((source, replaced)) => {
                let moved = replaced.first().map(|it| format!(" The copy that was there is now in {}.", it.display()));
                let news =
                    format!("Installed {} {}.{}", source.name(), source.manifest.version, moved.unwrap_or_default());
                self.session_factory.notices.mention_slowly(&plain_text(&news));
                self.change(&["mods".into(), source.name().into()], true.into());
                if self.menus.last().is_some_and(|menu| menu.screen == Screen::Title) {
                    self.open(Screen::Mods);
                }
            }
            Err(cause) => self.session_factory.notices.warn(format!("That was not installed. {cause}")),
        }
    }
}
