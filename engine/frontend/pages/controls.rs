//! Each mode's actions, with a key and a gamepad's button for each.

use super::{label_of, titled};
use crate::frontend::Frontend;
use crate::frontend::menu::{Command, Item, Look, Menu, Page};
use crate::maze::Dir;
use crate::script::keys;

impl Frontend {
    pub(super) fn controls_page(&self, menu: &Menu) -> Page {
        let mode = self.game().definitions().find("mode", &menu.mode).ok().cloned();
        let mut actions: Vec<_> = self.bound_keys(&menu.mode).into_iter().collect();
        actions.sort_by_key(|(action, _)| {
            Dir::ALL.iter().position(|way| way.name() == &**action).unwrap_or(Dir::ALL.len())
        });
        let headings = ["", "Keyboard and mouse", "Gamepad"].into_iter().zip([1.2, 1.2, 0.8]);
        let mut rows = vec![
            self.mode_row(menu),
            headings.map(|(text, weight)| Item::new(Look::Heading, text).weighing(weight)).collect(),
        ];
        for (action, bound) in actions {
            let slot = |on_pad: bool| {
                let own: Vec<_> =
                    bound.iter().filter(|key| keys::is_on_pad(key) == on_pad).map(|key| keys::label(key)).collect();
                let (label, about) = match menu.listening == Some((action.to_string(), on_pad)) {
                    true if on_pad => {
                        ("Press it…".into(), "Press a button on the gamepad, or Start to leave it as it is.")
                    }
                    true => ("Press a key…".into(), "Press a key or a mouse button, or Esc to leave it as it is."),
                    false => (
                        if own.is_empty() { "–".into() } else { own.join("   ") },
                        "Choose this, and then press what you want it on.",
                    ),
                };
                Item::button(label, Command::Rebind { action: action.to_string(), on_pad }).about(about)
            };
            let label = mode.as_ref().map(|mode| label_of(mode, &action)).unwrap_or_default();
            rows.push(vec![
                Item::new(Look::Label, label).weighing(1.2),
                slot(false).weighing(1.2),
                slot(true).weighing(0.8),
            ]);
        }
        let is_aimed = mode.is_some_and(|mode| mode.data["pointer"] == true);
        let button = if is_aimed { "right" } else { "left" };
        rows.push(vec![Item::new(
            Look::Text,
            format!("The left stick moves too, and so does holding the mouse's {button} button."),
        )]);
        rows.push(vec![Item::button("Back to the usual controls", Command::ResetKeys).about("For this mode only.")]);
        titled("Controls", 640.0, rows)
    }
}
