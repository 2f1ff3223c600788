//! The names by which keys and mouse buttons are bound.

use ggez::winit::event::MouseButton;
use ggez::winit::keyboard::PhysicalKey;

/// Such as `w`, `up`, `1` and `f3`.
pub fn key_name(key: PhysicalKey) -> String {
    let PhysicalKey::Code(code) = key else { return String::new() };
    let name = format!("{code:?}");
    ["Key", "Digit", "Arrow"].iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(&name).to_lowercase()
}

pub fn mouse_button_name(button: MouseButton) -> String {
    format!("mouse{button:?}").to_lowercase()
}
