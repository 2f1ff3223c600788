//! A figure over the latest levels.

use super::items::WidgetRenderer;
use crate::render::{Align, Rect, TextStyle};
use crate::storage::Series;

/// A number with no more digits than are of use.
pub fn figure(value: f64) -> String {
    let decimals = if value.fract() == 0.0 || value.abs() >= 1000.0 { 0 } else { 1 + usize::from(value.abs() < 10.0) };
    format!("{value:.decimals$}")
}

impl WidgetRenderer<'_> {
    pub fn plot(&mut self, Series { title, values }: &Series, area: Rect) {
        let (theme, top) = (self.theme, Rect { y: area.y + 6.0, height: 22.0, ..area });
        let latest = format!("now {}", figure(values.back().map_or(0.0, |last| last.0)));
        self.line(title, Rect { width: top.width - 110.0, ..top }, TextStyle::new(15.0, theme.text));
        self.line(&latest, top, TextStyle { align: Align::Right, ..TextStyle::new(15.0, theme.faint) });

        let (least, most) =
            values.iter().fold((0.0f64, 1e-9f64), |(least, most), it| (least.min(it.0), most.max(it.0)));
        // Round ends, with a round middle.
        let unit = if most - least <= 1.0 { 1.0 } else { 2.0 * libm::exp10(((most - least) / 2.0).log10().floor()) };
        let (low, high) = ((least / unit).floor() * unit, (most / unit).ceil() * unit);
        let field = Rect::new(area.x + 50.0, area.y + 44.0, area.width - 56.0, area.height - 62.0);
        let y_of = |value: f64| field.bottom() - field.height * ((value - low) / (high - low)) as f32;
        for value in [low, (low + high) / 2.0, high] {
            self.scene_builder.rect(Rect::new(field.x, y_of(value), field.width, 1.5), 0.0, theme.well);
            let style = TextStyle { align: Align::Right, ..TextStyle::new(14.0, theme.faint) };
            self.line(&figure(value), Rect::new(area.x - 8.0, y_of(value) - 10.0, 50.0, 20.0), style);
        }
        let pitch = field.width / (values.len().max(6) - 1) as f32;
        let points = || values.iter().enumerate().map(|(place, it)| [field.x + pitch * place as f32, y_of(it.0)]);
        self.scene_builder.path(points(), 2.0, theme.info);
        for ([x, y], &(_, is_won)) in points().zip(values) {
            if is_won {
                self.scene_builder.disc([x, y], (pitch / 2.0).clamp(1.5, 3.5), theme.info);
            } else {
                [3.5, -3.5].into_iter().for_each(|slant| {
                    self.scene_builder.line([x - 3.5, y - slant], [x + 3.5, y + slant], 2.0, theme.bad)
                });
            }
        }
    }
}
