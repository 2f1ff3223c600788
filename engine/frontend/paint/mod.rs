//! Drawing a page in the theme's colours. What does not fit scrolls, so any text size and window will do.

mod items;
mod plot;

use items::WidgetRenderer;
pub use plot::figure;

use super::menu::{Menu, Page};
use crate::Game;
use crate::mods::plain_text;
use crate::render::{Align, Color, Name, Rect, SceneBuilder, TextStyle};

pub const MIN_VIEWPORT_SIZE: [f32; 2] = [500.0, 375.0];
const MARGIN: f32 = 12.0;
const GAP: f32 = 6.0;
const HEADER: f32 = 52.0;
/// Two lines about the item that has the focus.
const FOOTER: f32 = 52.0;
const FADE_SECONDS: f64 = 0.14;

/// Dims whatever is behind a menu.
pub fn veil(scene_builder: &mut SceneBuilder, game: &Game, is_wanted: bool) {
    let opacity = scene_builder.ease(Name::of("veil"), [f64::from(u8::from(is_wanted)), 0.0], 0.06)[0] as f32;
    let color = game.vm.theme().background.faded(opacity * 0.72);
    scene_builder.rect(scene_builder.screen(), 0.0, color);
}

/// A strip that says why nothing moves. It leaves the maze in view, for a modder who is in their editor.
pub fn away(scene_builder: &mut SceneBuilder, game: &Game, is_away: bool, prefers_pad: bool) {
    let opacity = scene_builder.ease(Name::of("away"), [f64::from(u8::from(is_away)), 0.0], 0.06)[0] as f32;
    if opacity > 0.0 {
        let (theme, screen, outer) = (game.vm.theme(), scene_builder.screen(), scene_builder.enter_fade(opacity));
        let plate = Rect::around([screen.width / 2.0, screen.height - 96.0], 330.0, 40.0);
        scene_builder.rect(plate.grown(2.0), theme.radius + 2.0, theme.player);
        scene_builder.rect(plate, theme.radius, theme.panel);
        let text = if prefers_pad { "Paused. Press a button to play on." } else { "Paused. Press a key to play on." };
        scene_builder.text(text, [screen.width / 2.0, plate.y + 9.0], &centred(17.0, theme.text));
        scene_builder.leave(outer);
    }
}

fn centred(size: f32, color: Color) -> TextStyle {
    TextStyle { align: Align::Center, ..TextStyle::new(size, color) }
}

pub fn page(scene_builder: &mut SceneBuilder, game: &Game, page: &Page, menu: &mut Menu, prefers_pad: bool) {
    let (screen, name) = (scene_builder.screen(), Name::of(("page", &page.title)));
    let shown = (scene_builder.age(name) / FADE_SECONDS) as f32;
    let outer = scene_builder.enter_fade(shown);
    let mut brush = WidgetRenderer {
        scene_builder,
        theme: game.vm.theme(),
        game,
        is_roomy: screen.height >= 560.0,
        is_title: page.title.is_none(),
    };
    let width = page.width.min(screen.width - 4.0 * MARGIN);
    let heights: Vec<f32> = page.rows.iter().map(|row| brush.height_of(row, width)).collect();
    let gap = if brush.is_title && brush.is_roomy { 2.5 * GAP } else { GAP };
    let content = heights.iter().map(|height| height + gap).sum::<f32>() + gap;
    let header = if brush.is_title && brush.is_roomy { 150.0 } else { HEADER };
    let height = (header + content + FOOTER).min(screen.height - if brush.is_title { 0.0 } else { 2.0 * MARGIN });
    let area = Rect::around(screen.centre(), width + 2.0 * MARGIN, height);
    let window = Rect::new(area.x, area.y + header, area.width, height - header - FOOTER);
    menu.way_back = match &page.title {
        Some(title) => brush.header(title, area, prefers_pad),
        None => brush.logo(Rect { height: header, ..area }),
    };

    let focus = page.settled(menu.focus);
    let top = heights.iter().take(focus.0).map(|height| height + gap).sum::<f32>();
    let bottom = top + heights.get(focus.0).unwrap_or(&0.0) + 2.0 * gap;
    // A little of the next row shows, so that it is plain that there is more.
    let peek = (window.height - (bottom - top)).clamp(0.0, 68.0) / 2.0;
    let is_last = page.next(focus, crate::maze::Dir::Down, false) == focus;
    let lowest = if is_last { content } else { bottom + peek } - window.height;
    menu.scroll = menu.scroll.max(lowest).min(top - peek).clamp(0.0, (content - window.height).max(0.0));
    let lag = if brush.scene_builder.viewer.accessibility.reduced_motion { 0.0 } else { 0.06 };
    let scroll = brush.scene_builder.ease(Name::of((name, "scroll")), [menu.scroll.into(), 0.0], lag)[0] as f32;

    let unclipped = brush.scene_builder.enter_box(window, 1.0);
    let mut y = gap - scroll;
    menu.places.clear();
    for (row, (items, &height)) in page.rows.iter().zip(&heights).enumerate() {
        let (mut x, unit) = (MARGIN, (width + gap) / items.iter().map(|item| item.weight).sum::<f32>());
        for (column, item) in items.iter().enumerate().filter(|_| y < window.height && y + height > 0.0) {
            let place = Rect::new(x, y, unit * item.weight - gap, height);
            let control = brush.item(item, place, (row, column) == focus);
            menu.places.push((
                (row, column),
                brush.scene_builder.pixels_of(place),
                brush.scene_builder.pixels_of(control),
            ));
            x += unit * item.weight;
        }
        y += height + gap;
    }
    if content > window.height + 0.5 {
        let share = window.height / content;
        brush.scene_builder.rect(
            Rect::new(window.width - 7.0, scroll * share, 4.0, window.height * share),
            2.0,
            brush.theme.faint,
        );
    }
    brush.scene_builder.leave(unclipped);
    let about = page.item(focus).map(|item| plain_text(&item.about)).unwrap_or_default();
    brush.footer(&about, Rect::new(area.x + MARGIN, window.bottom(), width, FOOTER));
    scene_builder.leave(outer);
}

impl WidgetRenderer<'_> {
    /// The panel and its title. Returns the pixels of the way back.
    fn header(&mut self, title: &str, area: Rect, prefers_pad: bool) -> Rect {
        let (theme, button) = (self.theme, Rect::new(area.right() - 116.0, area.y + MARGIN, 104.0, 30.0));
        self.scene_builder.rect(
            Rect { y: area.y + 5.0, ..area.grown(3.0) },
            theme.radius + 7.0,
            Color::BLACK.faded(0.25),
        );
        self.scene_builder.rect(area, theme.radius + 4.0, theme.panel);
        let heading = Rect::new(area.x + MARGIN + 4.0, area.y + 4.0, area.width - 150.0, HEADER - 6.0);
        self.line(title, heading, TextStyle::new(26.0, theme.text));
        self.scene_builder.rect(button, theme.radius, theme.well);
        self.line(if prefers_pad { "(B)  Back" } else { "Esc  Back" }, button, centred(15.0, theme.text));
        self.scene_builder.pixels_of(button)
    }

    fn logo(&mut self, area: Rect) -> Rect {
        let (size, name) = (if self.is_roomy { 76.0 } else { 34.0 }, "Mazewright");
        let logo = self.theme.logo.as_ref().and_then(|id| self.game.vm.host.pictures.get(id).ok());
        let (style, mark) = (TextStyle::new(size, self.theme.text), if logo.is_some() { 1.45 * size } else { 0.0 });
        let width = self.scene_builder.measure(name, &style)[0] + mark;
        let left = area.centre()[0] - width / 2.0;
        // Bright things pass behind it.
        let plate = Rect::around(area.centre(), width + 0.6 * size, 1.5 * size);
        self.scene_builder.rect(plate, self.theme.radius + 0.2 * size, self.theme.panel);
        let place = Rect::around([left + 0.6 * size, area.centre()[1]], 1.2 * size, 1.2 * size);
        logo.iter().for_each(|logo| self.scene_builder.picture(logo, place, 0.0, Color::WHITE));
        self.line(name, Rect { x: left + mark, ..area }, style);
        Rect::default()
    }

    fn footer(&mut self, about: &str, area: Rect) {
        let style = TextStyle {
            width: area.width - 2.0 * MARGIN,
            ..centred(if self.is_roomy { 16.0 } else { 14.0 }, self.theme.faint)
        };
        let about = self.scene_builder.shortened(about, style.size, 1.8 * style.width);
        let [width, height] = self.scene_builder.measure(&about, &style);
        if self.is_title && !about.is_empty() {
            self.scene_builder.rect(
                Rect::around(area.centre(), width + 2.0 * MARGIN, height + 10.0),
                self.theme.radius,
                self.theme.background,
            );
        }
        self.scene_builder.text(&about, [area.centre()[0], area.centre()[1] - height / 2.0], &style);
    }
}
