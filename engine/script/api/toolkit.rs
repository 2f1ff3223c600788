//! `world`'s members for studying mazes: searches and their visits, paint, figures and files.

use mlua::{Error, IntoLua, Lua, Result, Value};
use serde_json::json;

use super::arguments::{CellArgument, Finite, MAX_LABEL_BYTES, Named, cell_table};
use super::{UserDataBuilder, WorldHandle};
use crate::maze::{Cell, Format};
use crate::mods::unknown_name;
use crate::script::codec;
use crate::script::context::ScriptContext;
use crate::solve::{Figures, Search, Solver};
use crate::world::{Paint, Visualization};

const MAX_LAYER_COUNT: usize = 16;

pub fn bind(class: &mut UserDataBuilder<'_, WorldHandle>) {
    class.method("search", |host, lua, _, options| search(host, lua, options));
    class.method("visit", |host, _, _, number: usize| {
        Ok(host.world().visualization.visits.get(number.wrapping_sub(1)).copied().map(cell_table))
    });
    class.method("paint", |host, _, _, (layer, CellArgument(cell)): (String, CellArgument)| {
        let is_on_grid = host.world().map.grid.contains(cell);
        paint(host, layer, |paint, _, _| if is_on_grid { paint.add(cell) } else { Default::default() })
    });
    class.method("paint_visits", |host, _, _, (layer, first, last): (String, usize, usize)| {
        host.meter.charge(last.min(host.world().visualization.visits.len()).saturating_sub(first) / 8)?;
        paint(host, layer, |paint, visits, _| {
            visits.iter().take(last).skip(first.saturating_sub(1)).for_each(|&cell| paint.add(cell))
        })
    });
    class.method("paint_route", |host, _, _, layer: String| {
        host.meter.charge(host.world().visualization.route.len() / 8)?;
        paint(host, layer, |paint, _, route| route.iter().for_each(|&cell| paint.add(cell)))
    });
    class.method("wipe", |host, _, _, layer: String| {
        host.require_mode("paint the floor")?;
        host.world_mut().map(|mut world| drop(world.visualization.paint.remove(&layer)))
    });
    class.method("carve_on", |host, _, _, count: Finite| {
        host.require_mode("carve the maze")?;
        host.meter.charge((count.0 as usize).min(host.world().map.grid.area()) / 8)?;
        Ok(host.world_mut()?.carve_on(count.0 as usize).map(cell_table))
    });
    class.method("figures", |host, lua, _, ()| {
        let world = host.world();
        host.meter.charge(world.map.grid.area() * 4)?;
        codec::decode(lua, &json!(Figures::of(world.board(), world.map.start, &world.map.goals)))
    });
    class.method("map_text", |host, lua, _, name: Option<String>| {
        let (name, world, mut text) = (name.as_deref().unwrap_or("text"), host.world(), Vec::new());
        let format = Format::ALL.into_iter().find(|format| format.name() == name);
        let format =
            format.ok_or_else(|| Error::runtime(unknown_name("format", name, Format::ALL.map(Format::name))))?;
        host.meter.charge(world.map.grid.area() * 8)?;
        world.map.write(format, &world.palette, &mut text).map_err(Error::runtime)?;
        lua.create_string(text)
    });
}

/// Hands `work` a layer, and the latest search's visits and route.
fn paint(host: &ScriptContext, layer: String, work: impl FnOnce(&mut Paint, &[Cell], &[Cell])) -> Result<()> {
    host.require_mode("paint the floor")?;
    let world = &mut *host.world_mut()?;
    let Visualization { paint, visits, route, .. } = &mut world.visualization;
    if !paint.contains_key(&layer) {
        host.meter.charge(world.map.grid.area() / 512)?;
        if paint.len() == MAX_LAYER_COUNT || layer.len() > MAX_LABEL_BYTES {
            return Err(Error::runtime(format!(
                "there can be {MAX_LAYER_COUNT} layers of paint, with names of {MAX_LABEL_BYTES} bytes"
            )));
        }
    }
    work(paint.entry(layer).or_insert_with(|| Paint::new(&world.map.grid)), visits, route);
    Ok(())
}

fn search(host: &ScriptContext, lua: &Lua, options: Named) -> Result<Value> {
    let options = options.only(lua, &["algorithm", "from", "to"])?;
    let name = options.get::<String>("algorithm")?.unwrap_or(Solver::default().name().into());
    let solver = Solver::named(&name)
        .ok_or_else(|| Error::runtime(unknown_name("solver", &name, Solver::ALL.map(Solver::name))))?;
    let (from, to) = (options.get::<CellArgument>("from")?, options.get::<CellArgument>("to")?);
    let world = &mut *host.world_mut()?;
    host.meter.charge(world.map.grid.area())?;
    let goals = to.map_or(world.map.goals.clone(), |to| vec![to.0]);
    let mut search = Search::new(world.board(), from.map_or(world.map.start, |from| from.0), &goals, solver);
    let (visits, route): (Vec<Cell>, _) = (search.by_ref().collect(), search.route());
    let found = json!({ "visited": visits.len(), "cost": route.as_ref().map(|it| it.cost), "length": route.as_ref().map(|it| it.cells.len() - 1) });
    (world.visualization.visits, world.visualization.route) =
        (visits, route.map(|route| route.cells).unwrap_or_default());
    codec::decode(lua, &found)?.into_lua(lua)
}
