//! The inspector: what is under the mouse, who made it so, and what each mod costs.

use std::time::Duration;

use crate::Game;
use crate::mods::plain_text;
use crate::render::{Color, Rect, SceneBuilder, TextStyle};
use crate::script::{Definition, account_of};
use crate::world::{Actor, Point};

const WIDTH: f32 = 440.0;
const ROW: f32 = 19.0;
const PADDING: f32 = 12.0;
/// Times are averaged over this many ticks, so that they can be read.
const SAMPLE_TICKS: u32 = 30;
const MAX_MOD_COUNT: usize = 8;
const PLATE: Color = Color([14, 30, 44, 255]);
const ACCENT: Color = Color([79, 216, 255, 255]);
const FAINT: Color = Color([169, 178, 208, 255]);

/// Its text on the left, its text on the right, and whether it is a heading.
type Row = (String, String, bool);

#[derive(Default)]
pub struct Inspector {
    pub is_open: bool,
    /// Each mod's time in ticks and in frames, and how many of each that was.
    sums: [(Vec<Duration>, u32); 2],
    times: Vec<Row>,
}

impl Inspector {
    /// Books the scripts' time since the last call to so many ticks or, with `None`, to a frame.
    pub fn book_time(&mut self, game: &Game, ticks: Option<u32>) {
        let (taken, (sums, count)) = (game.vm.host.meter.take_times(), &mut self.sums[usize::from(ticks.is_none())]);
        sums.resize(taken.len(), Duration::ZERO);
        sums.iter_mut().zip(taken).for_each(|(sum, time)| *sum += time);
        *count += ticks.unwrap_or(1);
        if self.sums[0].1 >= SAMPLE_TICKS {
            let sums = std::mem::take(&mut self.sums);
            let means = |index: usize| {
                sums.each_ref().map(|(sums, count)| {
                    sums.get(index).map_or(0.0, Duration::as_secs_f64) * 1e3 / f64::from(*count).max(1.0)
                })
            };
            let mut mods: Vec<_> =
                game.vm.host.mods.iter().enumerate().map(|(index, source)| (source.name(), means(index))).collect();
            mods.sort_by(|a, b| b.1[0].total_cmp(&a.1[0]));
            let row =
                |(name, [tick, frame]): (&str, [f64; 2])| (name.into(), format!("{tick:.3}        {frame:.3}"), false);
            self.times = mods.into_iter().take(MAX_MOD_COUNT).map(row).collect();
        }
    }

    /// Inspects what is at the pixel `mouse`, or else the player's tile.
    pub fn draw(&self, game: &Game, scene_builder: &mut SceneBuilder, mouse: Option<[f32; 2]>) {
        let world = game.world();
        let pointed =
            mouse.and_then(|pixel| scene_builder.point_under(pixel)).map(|[x, y]| Point::new(x.into(), y.into()));
        let point =
            pointed.filter(|point| world.map().grid.contains(point.cell())).or(world.seated(0).map(Actor::position));
        let (point, definitions) = (point.unwrap_or_default(), game.definitions());
        let gap = |actor: &&Actor| (actor.position() - point).length();
        let body =
            world.actors().filter(|actor| gap(actor) <= actor.look.size / 2.0).min_by(|a, b| gap(a).total_cmp(&gap(b)));

        let mut rows = body.map(|actor| body_rows(game, actor)).unwrap_or_default();
        for kind in definitions.kinds().iter().filter(|kind| !["sound", "countermeasure"].contains(&kind.as_str())) {
            let definition = body.and_then(Actor::kind).and_then(|id| definitions.find(kind, id).ok());
            rows.extend(definition.map(|it| definition_rows(game, kind, it)).unwrap_or_default());
        }
        let cell = point.cell();
        rows.push((format!("Tile {}, {}", cell.x, cell.y), String::new(), true));
        rows.extend(definition_rows(
            game,
            "terrain",
            &game.vm.terrains().scripts_of(world.map().grid.get(cell)).definition,
        ));

        if let Some(outer) = scene_builder.enter_first_view() {
            let ([x, y], corners) =
                ([cell.x as f32, cell.y as f32], [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0], [0.0, 0.0]]);
            for (width, color) in [(0.14, PLATE), (0.07, ACCENT)] {
                scene_builder.path(corners.map(|[across, down]| [x + across, y + down]), width, color);
            }
            scene_builder.leave(outer);
        }
        let screen = scene_builder.screen();
        rows.truncate((((screen.height - 4.0 * PADDING) / ROW) as usize).saturating_sub(self.times.len() + 1));
        rows.push(("Milliseconds".into(), "a tick       a frame".into(), true));
        rows.extend(self.times.iter().cloned());
        let is_in_the_way = mouse.is_some_and(|[x, _]| x > scene_builder.frame.size[0] as f32 / 2.0);
        draw_rows(scene_builder, if is_in_the_way { PADDING } else { screen.width - WIDTH - PADDING }, &rows);
    }
}

fn body_rows(game: &Game, actor: &Actor) -> Vec<Row> {
    let spawner = game.vm.host.mods.iter().find(|source| account_of(source.name()) == actor.account);
    let title = if actor.seat.is_some() { "The player" } else { actor.kind().unwrap_or("A body") };
    let figures = format!(
        "health {:.0} of {:.0}, pace {:.1}, team {}",
        actor.health,
        actor.max_health,
        actor.current_pace(),
        actor.team
    );
    let mut rows = vec![
        (title.into(), format!("spawned by {}", spawner.map_or("a mod that is gone", |source| source.name())), true),
        (figures, format!("id {}", actor.id.0), false),
    ];
    rows.extend(
        actor.modifiers.iter().map(|it| (format!("{} × {:.2}", it.stat, it.factor), it.source.to_string(), false)),
    );
    rows
}

fn definition_rows(game: &Game, kind: &str, definition: &Definition) -> Vec<Row> {
    let definitions = game.definitions();
    let mut touched = vec![definition.origin.mod_name.as_str()];
    touched.extend(
        definitions
            .changes
            .iter()
            .filter(|it| it.kind == kind && it.id == definition.id)
            .map(|it| it.origin.mod_name.as_str()),
    );
    touched.dedup();
    let mut rows = vec![(format!("{kind} {}", definition.id), format!("by {}", touched.join(", then ")), true)];
    for (field, origin) in definition.fields_set() {
        let value = match definition.data.get(field) {
            Some(value) => value.to_string().replace('"', "").replace(',', ", "),
            None => definition.callback(field).map_or("nil", |_| "function").into(),
        };
        rows.push((format!("{field} = {value}"), origin.to_string(), false));
    }
    rows
}

fn draw_rows(scene_builder: &mut SceneBuilder, x: f32, rows: &[Row]) {
    scene_builder.rect(Rect::new(x, PADDING, WIDTH, rows.len() as f32 * ROW + 2.0 * PADDING), 8.0, PLATE);
    for (index, (left, right, is_heading)) in rows.iter().enumerate() {
        let top = 2.0 * PADDING + index as f32 * ROW;
        let right = fitted(scene_builder, right, WIDTH * 0.6);
        let width = scene_builder.measure(&right, &TextStyle::new(14.0, FAINT))[0];
        scene_builder.text(&right, [x + WIDTH - PADDING - width, top], &TextStyle::new(14.0, FAINT));
        let left = fitted(scene_builder, left, WIDTH - 3.0 * PADDING - width);
        scene_builder.text(
            &left,
            [x + PADDING, top],
            &TextStyle::new(14.0, if *is_heading { ACCENT } else { Color::WHITE }),
        );
    }
}

fn fitted(scene_builder: &mut SceneBuilder, text: &str, width: f32) -> String {
    scene_builder.shortened(&plain_text(text).replace('\n', " "), 14.0, width)
}
