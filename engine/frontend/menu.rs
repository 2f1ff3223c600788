//! What a screen is made of, and moving the focus through it. Keys, pads and the mouse all work on this one model.

use serde_json::Value;

use super::pages::ModEntry;
use crate::maze::Dir;
use crate::render::Rect;
use crate::script::Spec;
use crate::storage::{Series, Statistics};

#[derive(Debug, Clone, PartialEq)]
pub enum Screen {
    Title,
    Pause,
    Settings,
    Controls,
    Mods,
    /// One mod's settings and errors, by its name.
    Mod(String),
    /// Asks before resetting the saved data of a mod, by its name.
    ConfirmReset(String),
    Statistics,
    Code,
    /// Typing a setting that has no list of choices.
    Typing(Box<Setting>),
}

impl Screen {
    pub fn takes_text(&self) -> bool {
        matches!(self, Self::Code | Self::Typing(_))
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Setting {
    /// Where it is in `settings.yaml`.
    pub names: Vec<String>,
    pub spec: Spec,
    pub value: Value,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Command {
    /// The item only takes the focus, so that it can be scrolled to.
    Nothing,
    Open(Screen),
    Back,
    Play(String),
    Continue,
    Daily,
    Restart,
    Title,
    Quit,
    /// Presses one of the mode's actions.
    Act(String),
    CopyCode,
    Change(Box<Setting>),
    /// Goes to another mode's part of the screen.
    Turn,
    Rebind {
        action: String,
        on_pad: bool,
    },
    ResetKeys,
    ResetModData(String),
    Type(char),
    Erase,
    Paste,
    Submit,
}

/// How an item was worked.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum WidgetInput {
    Press,
    Step(i32),
    /// A slider was taken to this share of its length.
    To(f32),
}

#[derive(Debug, Clone)]
pub enum Look {
    Heading,
    Text,
    Alarm,
    /// The left end of a row of buttons.
    Label,
    Button,
    /// A mode, with its picture.
    Card(Option<String>),
    Switch(bool),
    Choice(String),
    Slider(f32, String),
    /// What has been typed.
    Field,
    Figure(String),
    Plot(Series),
}

#[derive(Debug, Clone)]
pub struct Item {
    pub look: Look,
    pub label: String,
    /// Shown at the foot of the screen while it has the focus.
    pub about: String,
    /// Without one, the focus passes it by.
    pub command: Option<Command>,
    /// Its share of the row's width.
    pub weight: f32,
}

impl Item {
    pub fn new(look: Look, label: impl Into<String>) -> Self {
        Self { look, label: label.into(), about: String::new(), command: None, weight: 1.0 }
    }

    pub fn button(label: impl Into<String>, command: Command) -> Self {
        Self::new(Look::Button, label).doing(command)
    }

    pub fn doing(self, command: Command) -> Self {
        Self { command: Some(command), ..self }
    }

    pub fn about(self, about: impl Into<String>) -> Self {
        Self { about: about.into(), ..self }
    }

    pub fn weighing(self, weight: f32) -> Self {
        Self { weight, ..self }
    }
}

pub struct Page {
    /// The title screen has none, and no panel either.
    pub title: Option<String>,
    pub width: f32,
    pub rows: Vec<Vec<Item>>,
}

/// A row and a place in it.
pub type FocusIndex = (usize, usize);

impl Page {
    pub fn item(&self, (row, column): FocusIndex) -> Option<&Item> {
        self.rows.get(row)?.get(column)
    }

    fn stops(&self, row: usize) -> Vec<FocusIndex> {
        let items = self.rows[row].iter().enumerate();
        items.filter(|(_, item)| item.command.is_some()).map(|(column, _)| (row, column)).collect()
    }

    /// `place` itself, or the first that can take the focus if that cannot.
    pub fn settled(&self, place: FocusIndex) -> FocusIndex {
        let all = || (0..self.rows.len()).flat_map(|row| self.stops(row));
        all().find(|&stop| stop >= place).or_else(|| all().next_back()).unwrap_or_default()
    }

    /// The middle of an item, from 0 at the left of its row to 1.
    fn middle(&self, (row, column): FocusIndex) -> f32 {
        let weights = || self.rows[row].iter().map(|item| item.weight);
        (weights().take(column).sum::<f32>() + self.rows[row][column].weight / 2.0) / weights().sum::<f32>()
    }

    /// Where the focus goes from `place`. With `wraps` it goes round at the ends.
    pub fn next(&self, place: FocusIndex, way: Dir, wraps: bool) -> FocusIndex {
        if self.item(place).is_none() {
            return place;
        }
        let is_across = matches!(way, Dir::Left | Dir::Right);
        let gap = |other: &FocusIndex| (self.middle(*other) - self.middle(place)).abs();
        let nearest =
            |row: usize| self.stops(row).into_iter().min_by(|a, b| (gap(a) + 1e-3).total_cmp(&(gap(b) + 1e-3)));
        let mut line = if is_across { self.stops(place.0) } else { (0..self.rows.len()).filter_map(nearest).collect() };
        if matches!(way, Dir::Left | Dir::Up) {
            line.reverse();
        }
        let after = line.iter().position(|&stop| stop == place).and_then(|own| line.get(own + 1));
        after.or(line.first().filter(|_| wraps)).copied().unwrap_or(place)
    }
}

/// A screen that is open.
pub struct Menu {
    pub screen: Screen,
    pub focus: FocusIndex,
    /// The id of the mode that Controls or Statistics shows.
    pub mode: String,
    pub typed: String,
    /// Why what was typed will not do.
    pub refusal: Option<String>,
    /// The action that the next key or button is for, and whether that is to be on a gamepad.
    pub listening: Option<(String, bool)>,
    /// What has been read from the disk for it.
    pub mods: Vec<ModEntry>,
    pub statistics: Statistics,
    pub scroll: f32,
    /// As of the latest frame: the pixels of each item and of its control, and of the way back.
    pub places: Vec<(FocusIndex, Rect, Rect)>,
    pub way_back: Rect,
}

impl Menu {
    pub fn new(screen: Screen) -> Self {
        Self {
            screen,
            focus: (0, 0),
            mode: String::new(),
            typed: String::new(),
            refusal: None,
            listening: None,
            mods: Vec::new(),
            statistics: Statistics::default(),
            scroll: 0.0,
            places: Vec::new(),
            way_back: Rect::default(),
        }
    }
}
