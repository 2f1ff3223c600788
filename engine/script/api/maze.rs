//! `maze`: the walled cells that a generator carves.

use std::cell::RefCell;

use mlua::{Error, Lua, Result};

use super::UserDataBuilder;
use super::arguments::{DirectionArgument, Finite};
use crate::maze::{self, Algorithm, Carving, Cell, Grid, Stroke};
use crate::script::context::ScriptContext;
use crate::script::{BudgetKind, Phase};
use crate::world::Point;

pub struct MazeHandle {
    grid: RefCell<Grid>,
    /// Kept if the carving is to be watched.
    strokes: Option<RefCell<Vec<Stroke>>>,
}

/// A blank grid, and the strokes that carve it.
type Recording = (Grid, Vec<Stroke>);

impl MazeHandle {
    fn set(
        &self,
        host: &ScriptContext,
        (x, y, DirectionArgument(side)): (Finite, Finite, DirectionArgument),
        wall: bool,
    ) -> Result<()> {
        self.grid.borrow_mut().set_wall(cell(x, y), side, wall);
        self.strokes.iter().for_each(|strokes| strokes.borrow_mut().push(Stroke { cell: cell(x, y), side, wall }));
        host.meter.charge(4)
    }
}

fn cell(x: Finite, y: Finite) -> Cell {
    Point::new(x.0, y.0).cell()
}

pub fn bind(class: &mut UserDataBuilder<'_, MazeHandle>) {
    class.field("width", |_, _, this| Ok(this.grid.borrow().width()));
    class.field("height", |_, _, this| Ok(this.grid.borrow().height()));
    class.method("open", |host, _, this, wall| this.set(host, wall, false));
    class.method("close", |host, _, this, wall| this.set(host, wall, true));
    class.method("is_open", |_, _, this, (x, y, DirectionArgument(side))| {
        Ok(!this.grid.borrow().has_wall(cell(x, y), side))
    });
}

/// A thin-walled maze by the generator `name`. Whatever its script leaves apart, or undone by failing, is joined up.
pub fn generate(
    host: &ScriptContext,
    lua: &Lua,
    name: Option<&str>,
    [width, height]: [u32; 2],
    watch: bool,
) -> Result<(Grid, Option<Recording>)> {
    let random = &mut host.run.level_stream("carve");
    let generator = name.map(|name| host.find("generator", name)).transpose()?;
    let Some(carve) = generator.as_ref().and_then(|found| found.callback("carve")) else {
        let algorithm = generator
            .and_then(|found| Algorithm::named(found.data["algorithm"].as_str()?))
            .unwrap_or(Algorithm::Backtracker);
        let made = match watch {
            true => algorithm
                .watch(width, height, random)
                .map(|Carving { blank, strokes, finished }| (finished, Some((blank, strokes)))),
            false => algorithm.generate(width, height, random).map(|grid| (grid, None)),
        };
        return made.map_err(Error::runtime);
    };

    host.meter.charge(width as usize * height as usize * 4)?;
    let blank = Grid::walled(width, height).map_err(Error::runtime)?;
    let handle =
        lua.create_any_userdata(MazeHandle { grid: blank.clone().into(), strokes: watch.then(RefCell::default) })?;
    let stream = format!("carving {}", host.mods[carve.owner].name());
    host.run.streams.borrow_mut().insert(stream, host.run.level_stream("script"));
    host.run.during(Phase::Carving, || host.call::<()>(lua, &carve, BudgetKind::Large, &handle)).ok();
    let MazeHandle { mut grid, strokes } = handle.take()?;
    maze::join(grid.get_mut(), random);
    Ok((grid.into_inner(), strokes.map(|strokes| (blank, strokes.into_inner()))))
}
