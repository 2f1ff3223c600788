//! The Lua console. It runs lines as one of the mods, while the game holds still.

use std::collections::VecDeque;

use crate::Game;
use crate::mods::{ON_BY_DEFAULT, plain_text};
use crate::render::{Color, Rect, SceneBuilder, TextStyle};
use crate::script::Vm;

const MAX_LINE_COUNT: usize = 200;
const MAX_LINE_LENGTH: usize = 2000;
const MARGIN: f32 = 14.0;
const PLATE: Color = Color([9, 11, 20, 255]);
const TYPED: Color = Color([169, 178, 208, 255]);
const ANSWER: Color = Color([140, 242, 160, 255]);
const ERROR: Color = Color([255, 130, 120, 255]);
const HELP: &str =
    "Type Lua, such as world:seated().cell. Up and Down recall lines, @name changes the mod, and Esc closes.";

#[derive(Default)]
pub struct Console {
    pub is_open: bool,
    /// The line being typed, on each side of the cursor.
    before: String,
    after: String,
    history: Vec<String>,
    /// How many lines back in `history` the line came from.
    recalled: usize,
    output: VecDeque<(String, Color)>,
    mod_name: Option<String>,
}

impl Console {
    pub fn print(&mut self, text: &str) {
        self.add(text, Color::WHITE);
    }

    fn add(&mut self, text: &str, color: Color) {
        self.output.push_front((plain_text(text).chars().take(MAX_LINE_LENGTH).collect(), color));
        self.output.truncate(MAX_LINE_COUNT);
    }

    /// The one chosen, or else the last that the user brought, which is likely the one being written.
    fn mod_name(&self, game: &Game) -> String {
        let names = || game.running.iter().map(|found| found.name());
        let chosen = names().find(|name| Some(*name) == self.mod_name.as_deref());
        chosen.or(names().rfind(|name| !ON_BY_DEFAULT.contains(name))).unwrap_or("base").into()
    }

    /// Takes a key by its name, with any text that it types.
    pub fn press(&mut self, key: &str, text: Option<&str>, game: &mut Game) {
        match key {
            "enter" | "numpadenter" => self.run(game),
            "backspace" => _ = self.before.pop(),
            "left" => self.after = self.before.pop().into_iter().chain(self.after.chars()).collect(),
            "right" if !self.after.is_empty() => self.before.push(self.after.remove(0)),
            "delete" if !self.after.is_empty() => _ = self.after.remove(0),
            "home" => self.after = std::mem::take(&mut self.before) + &self.after,
            "end" => self.before += &std::mem::take(&mut self.after),
            "up" => self.recall(self.history.len().min(self.recalled + 1)),
            "down" => self.recall(self.recalled.saturating_sub(1)),
            _ if self.before.len() + self.after.len() >= MAX_LINE_LENGTH => {}
            _ => self.before.extend(text.unwrap_or_default().chars().filter(|letter| !letter.is_control())),
        }
    }

    fn recall(&mut self, back: usize) {
        self.before = self.history.get(self.history.len() - back).cloned().unwrap_or_default();
        (self.recalled, self.after) = (back, String::new());
    }

    fn run(&mut self, game: &mut Game) {
        let (line, name) = (format!("{}{}", self.before, self.after).trim().to_owned(), self.mod_name(game));
        self.recall(0);
        if line.is_empty() {
            return;
        }
        self.history.retain(|earlier| *earlier != line);
        self.history.push(line.clone());
        self.add(&format!("{name}> {line}"), TYPED);
        let answer = match line.strip_prefix('@') {
            Some(name) => game.vm.find_mod_index(name).map(|_| self.mod_name = Some(name.into())).map(|()| Vec::new()),
            None => game.run_line(&name, &line).map(|values| values.iter().map(Vm::show).collect()),
        };
        match answer {
            Ok(values) if values.is_empty() => {}
            Ok(values) => self.add(&values.join("   "), ANSWER),
            Err(cause) => self.add(&cause, ERROR),
        }
    }

    pub fn draw(&self, game: &Game, scene_builder: &mut SceneBuilder) {
        let screen = scene_builder.screen();
        let style = |color| TextStyle { width: screen.width - 2.0 * MARGIN, ..TextStyle::new(16.0, color) };
        let mut bottom = (screen.height * 0.4).round();
        scene_builder.rect(Rect::new(0.0, 0.0, screen.width, bottom), 0.0, PLATE);
        scene_builder.rect(Rect::new(0.0, bottom, screen.width, 2.0), 0.0, TYPED);

        // A long line slides left, to keep the cursor in view.
        let (typed, line) = (format!("{}> {}", self.mod_name(game), self.before), TextStyle::new(16.0, Color::WHITE));
        let [width, height] = scene_builder.measure(&typed, &line);
        let left = MARGIN.min(screen.width - 4.0 * MARGIN - width);
        bottom -= height + 10.0;
        scene_builder.text(&(typed + &self.after), [left, bottom], &line);
        scene_builder.rect(Rect::new(left + width, bottom, 2.0, height), 0.0, ANSWER);

        let help = (HELP.to_owned(), TYPED);
        for (text, color) in self.output.iter().chain([&help]) {
            if bottom < 0.0 {
                break;
            }
            bottom -= scene_builder.measure(text, &style(*color))[1] + 4.0;
            scene_builder.text(text, [MARGIN, bottom], &style(*color));
        }
    }
}
