//! Each kind of item. The focus is a ring as well as a colour.

use super::centred;
use crate::Game;
use crate::frontend::menu::{Item, Look};
use crate::mods::plain_text;
use crate::render::{Align, Color, Rect, SceneBuilder, TextStyle};
use crate::script::Theme;

const PADDING: f32 = 12.0;
const SIZE: f32 = 17.0;
const SMALL: f32 = 15.0;

pub struct WidgetRenderer<'a> {
    pub scene_builder: &'a mut SceneBuilder,
    pub theme: &'a Theme,
    pub game: &'a Game,
    pub is_roomy: bool,
    pub is_title: bool,
}

impl WidgetRenderer<'_> {
    fn paragraph(&self, width: f32) -> TextStyle {
        TextStyle { width: width - 2.0 * PADDING, ..TextStyle::new(SMALL, self.theme.text) }
    }

    pub fn height_of(&mut self, row: &[Item], width: f32) -> f32 {
        let share = width / row.iter().map(|item| item.weight).sum::<f32>();
        let of_item = |item: &Item| match item.look {
            Look::Heading => 26.0,
            Look::Text | Look::Alarm => {
                self.scene_builder.measure(&plain_text(&item.label), &self.paragraph(width))[1] + 16.0
            }
            Look::Card(_) if self.is_roomy => share.min(200.0) + 24.0,
            Look::Card(_) => 100.0,
            Look::Button if self.is_title && self.is_roomy => 50.0,
            Look::Field => 52.0,
            Look::Figure(_) => 64.0,
            Look::Plot(_) => 170.0,
            _ => 36.0,
        };
        row.iter().map(of_item).fold(0.0, f32::max)
    }

    /// One line in the middle of `area`'s height, cut to its width.
    pub fn line(&mut self, text: &str, area: Rect, style: TextStyle) {
        let text = self.scene_builder.shortened(&plain_text(text), style.size, area.width);
        let x = area.x + area.width * [0.0, 0.5, 1.0][style.align as usize];
        self.scene_builder.text(&text, [x, area.centre()[1] - 0.65 * style.size], &style);
    }

    /// Returns the area of its control.
    pub fn item(&mut self, item: &Item, area: Rect, has_focus: bool) -> Rect {
        let theme = self.theme;
        let plate = match item.look {
            Look::Heading | Look::Label => None,
            Look::Text => Some(theme.panel),
            Look::Alarm => Some(theme.background.mix(theme.bad, 0.22)),
            Look::Field | Look::Figure(_) | Look::Plot(_) => Some(theme.background),
            Look::Button if has_focus => Some(theme.player),
            Look::Card(_) | Look::Button if self.is_title => Some(if has_focus { theme.well } else { theme.panel }),
            _ => Some(if has_focus { theme.well } else { theme.panel.mix(theme.well, 0.55) }),
        };
        if has_focus || (self.is_title && plate.is_some()) {
            let (rim, color) = if has_focus { (3.0, theme.player) } else { (1.5, theme.well) };
            self.scene_builder.rect(area.grown(rim), theme.radius + rim, color);
        }
        plate.into_iter().for_each(|color| self.scene_builder.rect(area, theme.radius, color));

        let inner = Rect::new(area.x + PADDING, area.y, area.width - 2.0 * PADDING, area.height);
        let wanted = if matches!(item.look, Look::Switch(_)) { 90.0 } else { inner.width * 0.55 };
        let control = Rect { x: inner.right() - wanted, width: wanted, ..inner };
        let (text, label) = (TextStyle::new(SIZE, theme.text), Rect { width: inner.width - wanted - 4.0, ..inner });
        match &item.look {
            Look::Heading => self.line(
                &item.label,
                Rect { x: area.x + 4.0, y: area.y + 2.0, ..area },
                TextStyle::new(SMALL, theme.faint),
            ),
            Look::Label => self.line(&item.label, Rect { x: area.x + 4.0, ..area }, text),
            Look::Text | Look::Alarm => {
                self.scene_builder.text(&plain_text(&item.label), [inner.x, area.y + 8.0], &self.paragraph(area.width));
            }
            Look::Button => {
                let size = if area.height > 40.0 { 19.0 } else { SIZE };
                self.line(
                    &item.label,
                    area.grown(-3.0),
                    centred(size, if has_focus { theme.background } else { theme.text }),
                );
            }
            Look::Card(picture) => self.card(&item.label, picture.as_deref(), area, has_focus),
            Look::Field => self.field(&item.label, inner),
            Look::Figure(value) => {
                self.line(
                    &item.label,
                    Rect { y: area.y + 6.0, height: 20.0, ..inner },
                    TextStyle::new(14.0, theme.faint),
                );
                self.line(value, Rect { y: area.y + 26.0, height: 32.0, ..inner }, TextStyle::new(22.0, theme.text));
            }
            Look::Plot(series) => self.plot(series, inner),
            Look::Switch(is_on) => self.switch(*is_on, control),
            Look::Choice(value) => self.choice(value, control),
            Look::Slider(share, value) => {
                self.line(&item.label, label, text);
                return self.slider(*share, value, control);
            }
        }
        if matches!(item.look, Look::Switch(_) | Look::Choice(_)) {
            self.line(&item.label, label, text);
        }
        control
    }

    fn card(&mut self, title: &str, picture: Option<&str>, area: Rect, has_focus: bool) {
        let caption = if self.is_roomy { 40.0 } else { 28.0 };
        let side = (area.width.min(area.height - caption + 8.0) - 20.0).max(1.0);
        let place = Rect::around([area.centre()[0], area.y + 10.0 + side / 2.0], side, side);
        let picture = picture.or(self.theme.logo.as_deref()).and_then(|id| self.game.vm.host.pictures.get(id).ok());
        let tint = Color::WHITE.mix(self.theme.panel, if has_focus { 0.0 } else { 0.14 });
        picture.iter().for_each(|picture| self.scene_builder.picture(picture, place, 0.0, tint));
        let below = Rect::new(area.x + 3.0, area.bottom() - caption, area.width - 6.0, caption - 3.0);
        self.line(title, below, centred(if self.is_roomy { 20.0 } else { SMALL }, self.theme.text));
    }

    /// Long text loses its start, so that the end is in view.
    fn field(&mut self, typed: &str, area: Rect) {
        let (style, mut shown) = (centred(26.0, self.theme.text), typed.chars());
        while self.scene_builder.measure(shown.as_str(), &style)[0] > area.width - 8.0 && shown.next().is_some() {}
        let end = area.centre()[0] + self.scene_builder.measure(shown.as_str(), &style)[0] / 2.0;
        self.line(shown.as_str(), area, style);
        self.scene_builder.rect(Rect::around([end + 3.0, area.centre()[1]], 2.0, 28.0), 0.0, self.theme.player);
    }

    fn switch(&mut self, is_on: bool, area: Rect) {
        let (theme, track) = (self.theme, Rect::around([area.right() - 22.0, area.centre()[1]], 44.0, 22.0));
        let word =
            TextStyle { align: Align::Right, ..TextStyle::new(SMALL, if is_on { theme.text } else { theme.faint }) };
        self.line(if is_on { "On" } else { "Off" }, Rect { width: area.width - 54.0, ..area }, word);
        self.scene_builder.rect(track, 11.0, if is_on { theme.good } else { theme.background });
        let knob = [track.x + if is_on { 33.0 } else { 11.0 }, track.centre()[1]];
        self.scene_builder.disc(knob, 8.0, if is_on { theme.background } else { theme.faint });
    }

    fn choice(&mut self, value: &str, area: Rect) {
        let middle = area.centre()[1];
        for (tip, back) in [(area.x + 6.0, 6.0), (area.right() - 6.0, -6.0)] {
            self.scene_builder.path(
                [[tip + back, middle - 6.0], [tip, middle], [tip + back, middle + 6.0]],
                2.0,
                self.theme.faint,
            );
        }
        self.line(value, Rect { x: area.x + 18.0, width: area.width - 36.0, ..area }, centred(SIZE, self.theme.text));
    }

    fn slider(&mut self, share: f32, value: &str, area: Rect) -> Rect {
        let (theme, track) = (self.theme, Rect::new(area.x + 8.0, area.centre()[1] - 3.0, area.width - 74.0, 6.0));
        self.scene_builder.rect(track, 3.0, theme.background);
        self.scene_builder.rect(Rect { width: track.width * share, ..track }, 3.0, theme.info);
        self.scene_builder.disc([track.x + track.width * share, area.centre()[1]], 8.0, theme.text);
        let figure = TextStyle { align: Align::Right, ..TextStyle::new(SMALL, theme.text) };
        self.line(value, Rect { x: area.right() - 54.0, width: 54.0, ..area }, figure);
        track
    }
}
