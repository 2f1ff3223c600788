//! Typing a level code or a setting, with keys on screen for a gamepad or a mouse.

use super::titled;
use crate::frontend::menu::{Command, Item, Look, Menu, Page, Screen};
use crate::script::keys;

const CODE_KEYS: [&str; 3] = ["0123456789-", "ABCDEFGHJKM", "NPQRSTVWXYZ"];
const TEXT_KEYS: [&str; 4] = ["0123456789.", "abcdefghijk", "lmnopqrstuv", "wxyz-_#,:/ "];

pub fn page(menu: &Menu) -> Page {
    let (title, verb, about, letters) = match &menu.screen {
        Screen::Typing(setting) => {
            let title = setting.spec.title.clone().or(setting.names.last().map(|name| keys::capitalised(name)));
            (title.unwrap_or_default(), "Done", setting.spec.about.as_str(), &TEXT_KEYS[..])
        }
        _ => (
            "Level code".into(),
            "Play",
            "Type or paste a code. The pause menu has the one for your level.",
            &CODE_KEYS[..],
        ),
    };
    let typed = if menu.screen == Screen::Code { menu.typed.to_uppercase() } else { menu.typed.clone() };
    let mut rows = vec![vec![Item::new(Look::Field, typed).doing(Command::Submit).about(about)]];
    rows.extend(menu.refusal.as_ref().map(|cause| vec![Item::new(Look::Alarm, keys::capitalised_sentence(cause))]));
    let key = |letter: char| Item::button(if letter == ' ' { '␣' } else { letter }, Command::Type(letter));
    rows.extend(letters.iter().map(|row| row.chars().map(key).collect()));
    rows.push(vec![
        Item::button("Erase", Command::Erase),
        Item::button("Paste", Command::Paste),
        Item::button(verb, Command::Submit),
    ]);
    titled(title, 560.0, rows)
}
