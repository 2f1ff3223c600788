//! What is on each screen. A page is built afresh whenever it is needed, so it cannot be out of date.

mod controls;
mod mods;
mod settings;
mod statistics;
mod text_input;
mod title;

use std::rc::Rc;

pub use mods::{ModEntry, list_mods};
pub use settings::{nudged, turned};

use super::Frontend;
use super::menu::{Command, Item, Look, Menu, Page, Screen};
use crate::Game;
use crate::script::{Definition, keys};

/// The modes that a player can choose.
pub fn modes(game: &Game) -> Vec<Rc<Definition>> {
    game.definitions().all("mode").iter().filter(|mode| mode.data["listed"] == true).cloned().collect()
}

fn label_of(mode: &Definition, action: &str) -> String {
    mode.data["labels"][action].as_str().map_or_else(|| keys::capitalised(action), String::from)
}

/// Rows of equal length, as few as fit in `width` with each item at least `least` wide.
fn wrapped(items: Vec<Item>, least: f32, width: f32) -> Vec<Vec<Item>> {
    let rows = items.len().div_ceil((width / least).max(1.0) as usize).max(1);
    let length = items.len().div_ceil(rows).max(1);
    let padded = |row: &[Item]| {
        let gap =
            || (row.len() < length).then(|| Item::new(Look::Label, "").weighing((length - row.len()) as f32 / 2.0));
        gap().into_iter().chain(row.iter().cloned()).chain(gap()).collect()
    };
    items.chunks(length).map(padded).collect()
}

fn titled(title: impl Into<String>, width: f32, rows: Vec<Vec<Item>>) -> Page {
    Page { title: Some(title.into()), width, rows }
}

impl Frontend {
    pub(super) fn page(&self) -> Option<Page> {
        let menu = self.menus.last()?;
        Some(match &menu.screen {
            Screen::Title => self.title_page(),
            Screen::Pause => self.pause_page(),
            Screen::Settings => self.settings_page(),
            Screen::Controls => self.controls_page(menu),
            Screen::Mods => self.mods_page(menu),
            Screen::Mod(name) => self.mod_page(menu, name),
            Screen::ConfirmReset(name) => mods::build_reset_page(name),
            Screen::Statistics => self.statistics_page(menu),
            Screen::Code | Screen::Typing(_) => text_input::page(menu),
        })
    }

    /// The row that picks which mode a screen is about.
    fn mode_row(&self, menu: &Menu) -> Vec<Item> {
        let title = self.game().definitions().find("mode", &menu.mode).map(|mode| mode.title());
        vec![Item::new(Look::Choice(title.unwrap_or_default()), "Mode").doing(Command::Turn)]
    }
}
