//! The names of keys, and which of them do what. A key is named for its place on a US keyboard, so WASD stays under the
//! hand on any layout.

use std::collections::BTreeMap;
use std::rc::Rc;

/// Each name, with what is printed on the key if that is not just the name.
const NAMED: &str = "up=↑ down=↓ left=← right=→ space enter tab backspace delete insert home end pageup=PgUp \
    pagedown=PgDn shiftleft=Shift shiftright=RShift controlleft=Ctrl controlright=RCtrl altleft=Alt altright=RAlt \
    capslock=Caps minus=− equal=+ bracketleft=[ bracketright=] backslash=\\ semicolon=; quote=' comma=, period=. slash=/ \
    numpadenter=NumEnter numpadadd=Num+ numpadsubtract=Num− mouseleft=Click mouseright=Right-click \
    mousemiddle=Middle-click wheelup=Wheel↑ wheeldown=Wheel↓ pad_south=(A) pad_east=(B) pad_north=(Y) pad_west=(X) \
    pad_select=Select pad_lefttrigger=LB pad_righttrigger=RB pad_lefttrigger2=LT pad_righttrigger2=RT \
    pad_leftthumb=L3 pad_rightthumb=R3 pad_dpadup=↑ pad_dpaddown=↓ pad_dpadleft=← pad_dpadright=→";

/// Buttons that follow a key in any mode that has no use of its own for them.
const LIKE_KEYS: [(&str, &str); 2] = [("enter", "pad_south"), ("space", "pad_west")];

/// The action that every mode has without declaring it, which opens the pause menu.
pub const MENU: &str = "menu";

/// The keys of each action.
pub type Actions = BTreeMap<Rc<str>, Vec<String>>;

/// The actions whose keys the player has changed.
pub type Bindings = BTreeMap<String, Vec<String>>;

pub fn keys_of<'a>(action: &str, changed: &'a Bindings, actions: &'a Actions) -> &'a [String] {
    changed.get(action).or(actions.get(action)).map_or(&[], Vec::as_slice)
}

fn named() -> impl Iterator<Item = (&'static str, Option<&'static str>)> {
    NAMED
        .split_whitespace()
        .map(|entry| entry.split_once('=').map_or((entry, None), |(name, label)| (name, Some(label))))
}

/// Every key that a mode may bind. Escape, F2, F11, the backquote and a gamepad's Start are the engine's.
pub fn all() -> impl Iterator<Item = String> {
    let single = ('a'..='z').chain('0'..='9').map(String::from);
    let numbered = (1..=12)
        .filter(|number| ![2, 11].contains(number))
        .map(|number| format!("f{number}"))
        .chain((0..=9).map(|digit| format!("numpad{digit}")));
    named().map(|(name, _)| name.into()).chain(single).chain(numbered)
}

pub fn is_on_pad(key: &str) -> bool {
    key.starts_with("pad_")
}

/// A key as the player knows it.
pub fn label(key: &str) -> String {
    let printed = || named().find(|(name, _)| *name == key)?.1;
    (key.len() > 1).then(printed).flatten().map_or_else(|| capitalised(key), String::from)
}

/// A name such as `give_up` as `Give up`.
pub fn capitalised(name: &str) -> String {
    capitalised_sentence(&name.replace('_', " "))
}

pub fn capitalised_sentence(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Lets a gamepad steer and confirm in a mode whose author has thought only of the keyboard.
pub fn add_usual_buttons(actions: &mut Actions) {
    let mut offer = |button: String, wants: &dyn Fn(&str, &[String]) -> bool| {
        if actions.values().all(|keys| !keys.contains(&button)) {
            let taker =
                actions.iter_mut().find(|(action, keys)| wants(action, keys) && !keys.iter().any(|key| is_on_pad(key)));
            taker.into_iter().for_each(|(_, keys)| keys.push(button.clone()));
        }
    };
    for way in ["up", "down", "left", "right"] {
        offer(format!("pad_dpad{way}"), &|action, _| action == way);
    }
    for (key, button) in LIKE_KEYS {
        offer(button.into(), &|_, keys| keys.iter().any(|own| own == key));
    }
}
