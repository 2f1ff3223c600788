//! `world`'s members for the maze: building it, reading and changing tiles, and finding routes.

use mlua::{Error, Lua, Result, Table};

use super::arguments::{CellArgument, DirectionArgument, Finite, Named, cell_table, figures};
use super::{ActorHandle, UserDataBuilder, WorldHandle};
use crate::maze::{self, Cell, Dir, Grid, LevelCode, Map};
use crate::script::context::ScriptContext;
use crate::solve::{self, Demands};

const MAX_SIGHT_RADIUS: f64 = 50.0;

pub fn bind(class: &mut UserDataBuilder<'_, WorldHandle>) {
    class.field("width", |host, _, _| Ok(host.world().map.grid.width()));
    class.field("height", |host, _, _| Ok(host.world().map.grid.height()));
    class.field("start", |host, _, _| Ok(cell_table(host.world().map.start)));
    class.field("goal", |host, _, _| Ok(host.world().map.goal().map(cell_table)));
    class.field("goals", |host, lua, _| {
        lua.create_sequence_from(host.world().map.goals.iter().copied().map(cell_table))
    });
    class.field("revision", |host, _, _| Ok(host.world().revision));

    class.method("carve", |host, lua, _, options| carve(host, lua, options));
    class.method("load_map", |host, _, _, (text, thin): (Option<String>, bool)| {
        let named = host.ready().maps.first().map(|id| host.find("map", id)).transpose()?;
        let named = named.as_ref().and_then(|map| map.data["text"].as_str());
        if text.as_deref().is_none_or(|text| is_requested_map(host, text)) {
            host.run.has_loaded_requested_map.set(true);
        }
        let text = text
            .as_deref()
            .or(host.run.map.as_deref())
            .or(named)
            .ok_or_else(|| Error::runtime("there is no --map to load"))?;
        host.meter.charge(text.len() / 16)?;
        host.require_mode("replace the maze")?;
        let map = Map::parse(text, &host.ready().terrains.palette)
            .map_err(|error| Error::runtime(format!("in the map, {error}")))?;
        host.meter.charge(map.grid.area() / 16)?;
        host.world_mut()?.set_map(thin.then(|| map.with_thin_walls()).flatten().unwrap_or(map));
        Ok(())
    });
    class.method("level_code", |host, _, _, number: Finite| {
        host.require_mode("name a level")?;
        let (rules, world) = (&host.ready().mode.rules, host.world());
        host.meter.charge(world.map.grid.area() / 16)?;
        let letter = rules.code_letter.ok_or_else(|| Error::runtime("the mode needs a code_letter"))?;
        let version = host.run.level.map_or(rules.code_version, |given| given.version);
        let number = number.within("the number", 0.0..=LevelCode::MAX_NUMBER as f64)? as u64;
        let code = LevelCode::new(letter, version, number, world.board());
        host.run.code.set(Some((code, world.map_number)));
        Ok(code.to_string())
    });
    class.method("scatter", |host, lua, _, options| scatter(host, lua, options));
    class.method("make_fair", |host, lua, _, options| make_fair(host, lua, options));

    class.method("terrain_at", |host, lua, _, CellArgument(cell)| {
        let terrain = host.world().map.grid.get(cell);
        host.ready().terrains.scripts_of(terrain).definition.table(lua)
    });
    class.method("set_tile", |host, _, _, (CellArgument(cell), name): (CellArgument, String)| {
        let terrain = host.terrain_id(&name)?;
        Ok(host.world_mut()?.set_tile(cell, terrain))
    });
    class.method("count_tiles", |host, _, _, name: String| {
        let (terrain, grid) = (host.terrain_id(&name)?, &host.world().map.grid);
        host.meter.charge(grid.area() / 16)?;
        Ok(grid.cells().filter(|&cell| grid.get(cell) == terrain).count())
    });
    class.method("step", |host, _, _, (CellArgument(from), DirectionArgument(dir))| {
        Ok(host.world().board().destination(from, dir).map(cell_table))
    });
    class.method("route", |host, lua, _, (CellArgument(from), CellArgument(to), with_cells)| {
        route(host, lua, from, to, with_cells)
    });
    class.method("prospects", |host, lua, _, (CellArgument(from), sight): (CellArgument, Finite)| {
        let (world, sight) = (host.world(), sight.within("the sight", 1.0..=MAX_SIGHT_RADIUS)? as u32);
        host.meter.charge((sight * sight) as usize * 2)?;
        let Some(goal) = world.map.goal() else { return Ok(Vec::new()) };
        let mut eye = solve::Lookahead::new(world.board(), goal, sight);
        let sides = Dir::each_in(eye.ways_on(from));
        let describe = |side: Dir| {
            let (table, mut ways) = (lua.create_table_with_capacity(0, 2)?, String::new());
            eye.corridor(from, side, |way| ways.push_str(letter(way)));
            table.raw_set("ways", ways)?;
            table.raw_set("estimate", eye.estimate(from, side)).map(|()| table)
        };
        sides.map(describe).collect::<Result<Vec<_>>>()
    });
    class.method("trials", |host, lua, _, options| trials(host, lua, options));
}

/// Whether `text` is that of a map that the user named.
fn is_requested_map(host: &ScriptContext, text: &str) -> bool {
    host.ready().maps.iter().any(|id| host.find("map", id).is_ok_and(|map| map.data["text"] == text))
}

fn carve(host: &ScriptContext, lua: &Lua, options: Named) -> Result<()> {
    let options = options.only(
        lua,
        &["width", "height", "braid", "rooms", "passage", "thin", "variant", "seed", "generator", "watch"],
    )?;
    let side =
        |name| Ok::<_, Error>(options.need::<Finite>(name)?.within(name, 1.0..=f64::from(Grid::MAX_SIDE / 2))? as u32);
    let (width, height, braid) = (side("width")?, side("height")?, options.number("braid", 0.0, 0.0..=1.0)?);
    let variant = options.number("variant", (host.run.variant.get() + 1) as f64, 0.0..=1e15)?;
    let thin = options.get("thin")?.unwrap_or(false);
    let (rooms, passage) =
        (options.number("rooms", 0.0, 0.0..=1e6)? as u32, options.number("passage", 1.0, 1.0..=16.0)? as u32);
    host.meter.charge(width as usize * height as usize * passage.pow(3) as usize / 4 + rooms as usize * 10)?;
    host.require_mode("replace the maze")?;
    host.run.variant.set(variant as u64);
    host.run.level_seed.set(options.get::<Finite>("seed")?.map(|seed| seed.0.abs() as u64));
    let watch = options.get("watch")?.unwrap_or(false);
    if watch && !thin {
        return Err(Error::runtime("only a thin maze can be watched"));
    }
    host.meter.charge(usize::from(watch) * width as usize * height as usize)?;
    let (mut grid, carving) =
        super::maze::generate(host, lua, options.get::<String>("generator")?.as_deref(), [width, height], watch)?;
    maze::braid(&mut grid, braid, &mut host.run.level_stream("braid"));
    maze::open_rooms(&mut grid, rooms, &mut host.run.level_stream("rooms"));
    let grid = match (thin, passage, rooms) {
        (true, ..) => Ok(grid),
        (_, 1, 0) => grid.with_solid_walls(),
        _ => grid.with_wide_passages(passage),
    };
    let (grid, border) = (grid.map_err(Error::runtime)?, u32::from(!thin));
    let goal = Cell::new(grid.width() - 1 - border, grid.height() - 1 - border);
    let world = &mut *host.world_mut()?;
    world.set_map(Map { grid, start: Cell::new(border, border), goals: vec![goal], thin });
    if let Some((blank, strokes)) = carving {
        world.visualization.carving = Some((strokes.into_iter(), std::mem::replace(&mut world.map.grid, blank)));
    }
    Ok(())
}

fn scatter(host: &ScriptContext, lua: &Lua, options: Named) -> Result<()> {
    let options = options.only(lua, &["cover", "patch"])?;
    let mut cover = Vec::new();
    options.need::<Table>("cover")?.for_each(|name: String, share: Finite| {
        cover.push((host.terrain_id(&name)?, share.within("a share of the cover", 0.0..=1.0)?));
        Ok(())
    })?;
    // A terrain that a later mod adds then leaves the earlier ones where they were.
    cover.sort_by_key(|&(terrain, _)| terrain);
    let patch = options.number("patch", 1.0, 1.0..=1000.0)? as u32;

    let world = &mut *host.world_mut()?;
    // New terrain makes it a new level, whose own repair is not an edit's.
    world.edit_repairs = Default::default();
    let Map { grid, start, goals, .. } = &mut world.map;
    host.meter.charge(grid.area())?;
    grid.clear_terrain();
    let keep = [&[*start], &goals[..]].concat();
    for (terrain, _) in cover.extract_if(.., |&mut (terrain, share)| world.palette.get(terrain).teleport && share > 0.0)
    {
        host.meter.charge(grid.area())?;
        maze::scatter_pair(grid, terrain, &keep, &mut host.run.level_stream(&world.palette.get(terrain).id));
    }
    maze::scatter(grid, &cover, patch, &keep, &mut host.run.level_stream("scatter"));
    world.dig_out_actors();
    Ok(())
}

fn make_fair(host: &ScriptContext, lua: &Lua, options: Named) -> Result<Option<usize>> {
    let options = options.only(lua, &["pace", "health", "max_damage", "actor", "rough"])?;
    let (pace, health) = (options.number("pace", 10.0, 0.01..=1000.0)?, options.number("health", 100.0, 0.01..=1e9)?);
    let max_damage = options.number("max_damage", health / 2.0, 0.0..=health)?;
    let rescued: Option<ActorHandle> = options.get("actor")?;
    rescued.iter().try_for_each(|actor| actor.read(host, |_| ()))?;

    let world = &mut *host.world_mut()?;
    host.meter.charge(world.map.grid.area() * 16)?;
    let goal = world.map.goal().ok_or_else(|| Error::runtime("a maze without a goal cannot be made fair"))?;
    let mut demands = vec![Demands { start: world.map.start, goal, pace, health, max_damage }];
    if let Some(actor) = rescued.and_then(|handle| world.actors.get(handle.0)) {
        // A walker in mid-slide must be safe where it lands, and where it is should the repair stop the slide.
        let landing = actor.walker().map(|walker| walker.next_stop(world.board()).0);
        let from = |start| Demands { start, max_damage: max_damage.min(actor.health * 0.9), ..demands[0] };
        let rescues: Vec<Demands> = landing.into_iter().chain([actor.cell]).map(from).collect();
        demands.extend(rescues);
    }
    let repair = if options.get("rough")?.unwrap_or(false) { solve::repair_roughly } else { solve::repair };
    Ok(world.repair_tiles(|grid, palette| repair(grid, palette, &demands)).ok().map(|paved| paved.len()))
}

/// A press as scripts hold it: `u`, `r`, `d` or `l`.
fn letter(way: Dir) -> &'static str {
    &way.name()[..1]
}

fn route(host: &ScriptContext, lua: &Lua, from: Cell, to: Cell, with_cells: bool) -> Result<Option<Table>> {
    host.meter.charge(16 + host.world().map.grid.area() / 4)?;
    let Some(route) = solve::cheapest_route(host.world().board(), from, to) else { return Ok(None) };
    let table = figures(lua, [(c"cost", route.cost.into()), (c"damage", route.damage)])?;
    table.raw_set("ways", route.presses.into_iter().map(|(_, way)| letter(way)).collect::<String>())?;
    if with_cells {
        table.raw_set("cells", lua.create_sequence_from(route.cells.into_iter().map(cell_table))?)?;
    }
    Ok(Some(table))
}

fn trials(host: &ScriptContext, lua: &Lua, options: Named) -> Result<Vec<Table>> {
    let (options, world) = (options.only(lua, &["sight", "count", "cost", "damage"])?, host.world());
    let (sight, count) = (
        options.number("sight", 6.0, 1.0..=MAX_SIGHT_RADIUS)? as u32,
        options.number("count", 8.0, 0.0..=1000.0)? as usize,
    );
    let (most_cost, most_damage) =
        (options.number("cost", 1e5, 0.0..=1e9)?.min(1e6) as u32, options.number("damage", 1e15, 0.0..=1e15)?);
    host.meter.charge(world.map.grid.area() * (sight * sight) as usize / 16 + count * most_cost as usize / 32)?;
    let Some(goal) = world.map.goal() else { return Ok(Vec::new()) };
    let (mut trials, random) =
        (solve::RolloutSimulator::new(world.board(), goal, sight), &mut host.run.level_stream("trials"));
    let describe = |solve::Trial { cost, time, damage, decisions, corners, .. }| {
        let [cost, decisions, corners] = [cost, decisions, corners].map(f64::from);
        figures(
            lua,
            [(c"cost", cost), (c"time", time), (c"damage", damage), (c"decisions", decisions), (c"corners", corners)],
        )
    };
    (0..count)
        .map(|_| trials.walk(world.map.start, most_cost, most_damage, random))
        .filter(|trial| trial.arrived)
        .map(describe)
        .collect()
}
