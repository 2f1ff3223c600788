//! Free bodies and shots: `actor`'s members for steering, and `world`'s for finding, seeing and shooting.

use mlua::{Error, FromLua, IntoLua, Lua, Result, Value};

use super::arguments::{CellArgument, Finite, Named, cell_table, figures};
use super::{ActorHandle, UserDataBuilder, WorldHandle};
use crate::maze::{Cell, TerrainId};
use crate::render::Color;
use crate::script::context::ScriptContext;
use crate::solve::spread;
use crate::world::{Body, Hit, Load, Motion, Point, Shot, Steering, TOP_SPEED};

const MAX_PROJECTILE_COUNT: usize = 20_000;

/// An actor, or a point.
pub enum Place {
    Actor(ActorHandle),
    Point(Point),
}

impl FromLua for Place {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        if value.is_userdata() {
            ActorHandle::from_lua(value, lua).map(Self::Actor)
        } else {
            Point::from_lua(value, lua).map(Self::Point)
        }
    }
}

impl Place {
    pub fn point(&self, host: &ScriptContext) -> Result<Point> {
        match self {
            Self::Actor(handle) => handle.read(host, |actor| actor.position),
            Self::Point(point) => Ok(*point),
        }
    }
}

impl IntoLua for &Hit {
    fn into_lua(self, lua: &Lua) -> Result<Value> {
        let Hit { target, at, angle, load } = self;
        let hit = lua.create_table_with_capacity(0, 7)?;
        for (name, number) in [("x", at.x), ("y", at.y), ("angle", *angle), ("damage", load.damage), ("tag", load.tag)]
        {
            hit.raw_set(name, number)?;
        }
        hit.raw_set("kind", &*load.kind)?;
        hit.raw_set("target", target.map(ActorHandle))?;
        Ok(Value::Table(hit))
    }
}

impl ActorHandle {
    fn body<R: Default>(self, host: &ScriptContext, read: impl FnOnce(&Body) -> R) -> Result<R> {
        self.read(host, |actor| actor.body().map(read).unwrap_or_default())
    }

    fn change_body(self, host: &ScriptContext, change: impl FnOnce(&mut Body)) -> Result<()> {
        self.change(host, |actor| match &mut actor.motion {
            Motion::Body(body) => {
                change(body);
                Ok(())
            }
            Motion::Walker(_) => {
                Err(Error::runtime("this actor walks on the grid; give it a radius to make it a free body"))
            }
        })?
    }
}

pub fn bind_actor(class: &mut UserDataBuilder<'_, ActorHandle>) {
    class.field("velocity", |host, _, this| this.body(host, |body| body.velocity));
    class.field("distance", |host, _, this| this.body(host, |body| body.distance));
    class.field("moving_time", |host, _, this| this.body(host, |body| body.moving_time));
    class.field("spacing", |host, _, this| this.body(host, |body| body.spacing));
    class.setter("spacing", |host, this, spacing: Finite| {
        let spacing = spacing.within("spacing", 0.0..=8.0)?;
        this.change_body(host, |body| body.spacing = spacing)
    });
    class.method("chase", |host, _, this, (target, keep): (ActorHandle, Option<Finite>)| {
        target.read(host, |_| ())?;
        this.change_body(host, |body| {
            body.steering = Steering::Chase { target: target.0, keep: keep.map_or(0.0, |keep| keep.0) }
        })
    });
    class.method("head", |host, _, this, (angle, share): (Finite, Option<Finite>)| {
        let heading = Point::at_angle(angle.0)
            * share.map_or(Ok(1.0), |share| share.within("the share of its pace", 0.0..=100.0))?;
        this.change_body(host, |body| body.steering = Steering::Heading(heading))
    });
    class.method("stop", |host, _, this, ()| this.change_body(host, |body| body.steering = Steering::Own));
    class.method("shove", |host, _, this, (angle, speed): (Finite, Finite)| {
        this.change_body(host, |body| {
            body.velocity = (body.velocity + Point::at_angle(angle.0) * speed.0).at_most(TOP_SPEED)
        })
    });
    class.method("towards", |host, _, this, other: Place| {
        let gap = other.point(host)? - this.read(host, |actor| actor.position)?;
        Ok((gap.angle(), gap.length()))
    });
}

pub fn bind_world(class: &mut UserDataBuilder<'_, WorldHandle>) {
    class.method("shoot", |host, lua, _, options| shoot(host, lua, options));
    class.method("clear_shots", |host, _, _, ()| host.world_mut().map(|mut world| world.shots.clear()));
    class.method("shots_near", |host, lua, _, (place, reach, team): (Place, Finite, Option<u8>)| {
        let (centre, world) = (place.point(host)?, host.world());
        host.meter.charge(world.shots.len() / 8)?;
        let near = world
            .shots
            .iter()
            .filter(|shot| (shot.position - centre).length() <= reach.0 && team.is_none_or(|team| team == shot.team));
        let describe = |shot: &Shot| {
            host.meter.charge(10)?;
            figures(lua, [(c"x", shot.position.x), (c"y", shot.position.y), (c"angle", shot.velocity.angle())])
        };
        near.map(describe).collect::<Result<Vec<_>>>()
    });
    class.method("bodies_near", |host, _, _, (place, reach, team): (Place, Finite, Option<u8>)| {
        let (centre, world) = (place.point(host)?, host.world());
        let found = world.bodies_near(centre, reach.amount("the reach")?);
        host.meter.charge(found.len() * 4 + world.actors.len() / 16)?;
        let on_team = |&id: &_| team.is_none_or(|team| world.actor(id).is_some_and(|actor| actor.team == team));
        Ok(found.into_iter().filter(on_team).map(ActorHandle).collect::<Vec<_>>())
    });
    class.method("can_see", |host, _, _, (from, to): (Place, Place)| {
        let (from, to) = (from.point(host)?, to.point(host)?);
        host.meter.charge(((to - from).length() as usize).min(40_000) / 4)?;
        Ok(host.world().can_see(from, to))
    });
    class.method("way_to", |host, _, _, (from, to): (Place, Place)| {
        let (from, to, world) = (from.point(host)?, to.point(host)?, host.world());
        // Everyone who heads for one tile shares a field.
        host.meter.charge_once((to.cell(), world.revision), world.map.grid.area() / 4)?;
        Ok(world.way_to(from, to).map(Point::angle))
    });
    class.method("random_path_tile", |host, _, _, (place, min, max): (Place, Finite, Finite)| {
        random_path_tile(host, place.point(host)?.cell(), min.0 as u32, max.0 as u32)
    });
    class.method("place_obstacle", |host, _, _, (CellArgument(cell), name): (CellArgument, String)| {
        host.meter.charge(host.world().map.grid.area() + host.world().actors.len())?;
        let terrain = host.terrain_id(&name)?;
        Ok(host.world_mut()?.place_obstacle(cell, terrain))
    });
    class.method("remove_obstacle", |host, _, _, CellArgument(cell)| Ok(host.world_mut()?.remove_obstacle(cell)));
}

fn random_path_tile(host: &ScriptContext, from: Cell, min: u32, max: u32) -> Result<Option<Point>> {
    let world = host.world();
    let grid = &world.map.grid;
    let around = grid.contains(from).then(|| spread(world.board(), grid.index(from))).into_iter().flatten();
    let mut tiles: Vec<_> = around.take_while(|&(_, steps)| steps <= max).collect();
    host.meter.charge(tiles.len() + grid.area() / 512)?;
    tiles.retain(|&(tile, steps)| steps >= min && grid.at(tile) == TerrainId::PATH);
    let chosen = host.random().below(tiles.len() as u64) as usize;
    Ok((chosen < tiles.len()).then(|| cell_table(grid.cell(tiles.select_nth_unstable(chosen).1.0))))
}

fn shoot(host: &ScriptContext, lua: &Lua, options: Named) -> Result<()> {
    let options = options.only(
        lua,
        &["from", "angle", "speed", "range", "radius", "team", "pierce", "color", "kind", "damage", "tag"],
    )?;
    host.meter.charge(20)?;
    let position = options.need::<Place>("from")?.point(host)?;
    let number = |name| Ok::<_, Error>(options.get::<Finite>(name)?.map_or(0.0, |number| number.0));
    let shot = Shot {
        position,
        previous: position,
        velocity: Point::at_angle(options.need::<Finite>("angle")?.0) * options.number("speed", 20.0, 0.01..=1000.0)?,
        radius: options.number("radius", 0.08, 0.0..=2.0)?,
        range: options.number("range", 30.0, 0.0..=1e5)?,
        team: options.get("team")?.unwrap_or(0),
        pierce: options.number("pierce", 0.0, 0.0..=100.0)? as usize,
        pierced: Vec::new(),
        account: host.account(),
        color: options.get("color")?.unwrap_or(Color::WHITE).0,
        load: Load { kind: options.label("kind")?.unwrap_or_default(), damage: number("damage")?, tag: number("tag")? },
    };
    let shots = &mut host.world_mut()?.shots;
    host.require_room("shots", MAX_PROJECTILE_COUNT, shots.iter().map(|shot| shot.account))?;
    shots.push(shot);
    Ok(())
}
