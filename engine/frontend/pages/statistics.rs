//! A mode's totals, bests and plots.

use super::{titled, wrapped};
use crate::frontend::Frontend;
use crate::frontend::menu::{Command, Item, Look, Menu, Page};
use crate::frontend::paint::figure;

const WIDTH: f32 = 860.0;

impl Frontend {
    pub(super) fn statistics_page(&self, menu: &Menu) -> Page {
        let (sums, room, mut rows) = (&menu.statistics, WIDTH.min(self.menu_width - 48.0), vec![self.mode_row(menu)]);
        if sums.played == 0 {
            rows.push(vec![Item::new(Look::Text, "Nothing yet. Finish a level of this mode, and it will show here.")]);
            return titled("Statistics", WIDTH, rows);
        }
        let shown = |title: &str, value: String| Item::new(Look::Figure(value), title).doing(Command::Nothing);
        let (seconds, minutes) = (sums.seconds as u64, sums.seconds as u64 / 60);
        let time = if minutes < 60 {
            format!("{minutes} min {} s", seconds % 60)
        } else {
            format!("{} h {} min", minutes / 60, minutes % 60)
        };
        let mut figures = vec![
            shown("Played", sums.played.to_string()),
            shown("Won", sums.won.to_string()),
            shown("Time played", time),
        ];
        figures.extend((!sums.dailies.is_empty()).then(|| shown("Dailies won", sums.dailies.len().to_string())));
        rows.extend(wrapped(figures, 145.0, room));

        let best = |(title, value): &(String, Option<f64>)| {
            shown(title, value.map_or("–".into(), figure)).about("Practice, and runs with changed rules, set no bests.")
        };
        rows.extend((!sums.bests.is_empty()).then(|| vec![Item::new(Look::Heading, "Bests")]));
        rows.extend(wrapped(sums.bests.iter().map(best).collect(), 145.0, room));

        let plots = sums.plots.iter().filter(|series| !series.values.is_empty()).map(|series| {
            let about = format!("The latest {}, oldest first. A cross is a loss.", series.values.len());
            Item::new(Look::Plot(series.clone()), &series.title).doing(Command::Nothing).about(about)
        });
        let plots: Vec<_> = plots.collect();
        rows.extend((!plots.is_empty()).then(|| vec![Item::new(Look::Heading, "Over time")]));
        rows.extend(plots.chunks(if room > 700.0 { 2 } else { 1 }).map(<[Item]>::to_vec));
        titled("Statistics", WIDTH, rows)
    }
}
