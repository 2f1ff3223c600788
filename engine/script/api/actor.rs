//! `actor`, and the members of `world` that make and find actors.

use mlua::{AnyUserData, Error, FromLua, IntoLua, Lua, Result, Table, Value};

use super::arguments::{CellArgument, Finite, MAX_LABEL_BYTES, Named, cell_table};
use super::{UserDataBuilder, WorldHandle};
use crate::render::Color;
use crate::script::context::ScriptContext;
use crate::script::{creation_order, weak_tables};
use crate::world::{Actor, ActorId, Body, Look, Modifier, Motion, Point, Walker};

const MAX_SPEED: f64 = 100.0;
const MAX_ACTOR_COUNT: usize = 20_000;
const MAX_MODIFIER_COUNT: usize = 64;

/// An actor as scripts hold it. It can outlive the actor, and then says so.
#[derive(Debug, Clone, Copy)]
pub struct ActorHandle(pub ActorId);

/// The handles that scripts may still hold, by id, so that two handles to one actor are equal.
struct Handles(Table);

pub fn forget_handles(lua: &Lua) -> Result<()> {
    let handles = weak_tables::create_weak_value_table(lua)?;
    lua.set_app_data(Handles(handles));
    Ok(())
}

impl IntoLua for ActorHandle {
    fn into_lua(self, lua: &Lua) -> Result<Value> {
        let handles = lua.app_data_ref::<Handles>().ok_or_else(|| Error::runtime("there are no actors yet"))?;
        if let known @ Value::UserData(_) = handles.0.raw_get(self.0.0)? {
            return Ok(known);
        }
        let handle = lua.create_any_userdata(self)?;
        creation_order::number_actor(&handle, self.0.0);
        handles.0.raw_set(self.0.0, &handle)?;
        Ok(Value::UserData(handle))
    }
}

impl FromLua for ActorHandle {
    fn from_lua(value: Value, _: &Lua) -> Result<Self> {
        let handle = value.as_userdata().map(AnyUserData::borrow::<Self>).and_then(Result::ok);
        handle
            .map(|handle| *handle)
            .ok_or_else(|| Error::runtime(format!("expected an actor, not {}", value.type_name())))
    }
}

fn gone() -> Error {
    Error::runtime("this actor has been removed; actor.exists tells")
}

impl ActorHandle {
    pub fn read<R>(self, host: &ScriptContext, read: impl FnOnce(&Actor) -> R) -> Result<R> {
        host.world().actors.get(self.0).map(read).ok_or_else(gone)
    }

    pub fn change<R>(self, host: &ScriptContext, change: impl FnOnce(&mut Actor) -> R) -> Result<R> {
        host.world_mut()?.actors.get_mut(self.0).map(change).ok_or_else(gone)
    }
}

pub fn bind_world(class: &mut UserDataBuilder<'_, WorldHandle>) {
    class.method("spawn", |host, lua, _, options| spawn(host, lua, options));
    class.method("actor", |host, _, _, id: Finite| {
        Ok(host.world().actor(ActorId(id.0 as u64)).map(|actor| ActorHandle(actor.id)))
    });
    class.method("actors", |host, _, _, team: Option<u8>| {
        host.meter.charge(host.world().actors.len())?;
        let on_team = |actor: &&Actor| team.is_none_or(|team| actor.team == team);
        Ok(host.world().actors().filter(on_team).map(|actor| ActorHandle(actor.id)).collect::<Vec<_>>())
    });
    class.method("count_actors", |host, _, _, team: u8| {
        host.meter.charge(host.world().actors.len() / 16)?;
        Ok(host.world().actors().filter(|actor| actor.team == team).count())
    });
    class.method("seated", |host, _, _, seat: Option<usize>| {
        Ok(host.world().seated(seat.unwrap_or(1).wrapping_sub(1)).map(|actor| ActorHandle(actor.id)))
    });
}

/// A cell's whole numbers mean the middle of that tile; any other point means itself.
fn on_tile(place: Point) -> Point {
    if place.x.fract() == 0.0 && place.y.fract() == 0.0 { place + Point::new(0.5, 0.5) } else { place }
}

fn spawn(host: &ScriptContext, lua: &Lua, options: Named) -> Result<ActorHandle> {
    let options = options.only(
        lua,
        &["at", "seat", "pace", "health", "color", "image", "size", "kind", "team", "radius", "hit_radius", "ghost"],
    )?;
    host.meter.charge(50)?;
    let at = options.get("at")?.map_or(Point::centre_of(host.world().map.start), on_tile);
    let cell = at.cell();
    if host.world().board().terrain(cell).solid {
        return Err(Error::runtime("an actor cannot be spawned in a wall"));
    }
    let image =
        options.get::<String>("image")?.map(|name| host.pictures.resolve(&name, host.running_mod())).transpose();
    let look = Look {
        image: image.map_err(Error::runtime)?.map(Into::into),
        color: options.get("color")?.unwrap_or(Color::WHITE).0,
        size: options.number("size", 0.8, 0.0..=100.0)?,
    };
    let (pace, health) = (options.number("pace", 10.0, 0.0..=MAX_SPEED)?, options.number("health", 100.0, 0.01..=1e9)?);
    let mut actor =
        match options.get::<Finite>("radius")?.map(|radius| radius.within("radius", 0.05..=0.49)).transpose()? {
            None => Actor::new(Point::centre_of(cell), pace, health, look, Motion::Walker(Box::new(Walker::new(cell)))),
            Some(radius) => {
                let (hit_radius, ghost) =
                    (options.number("hit_radius", radius, 0.0..=2.0)?, options.get("ghost")?.unwrap_or(false));
                Actor::new(at, pace, health, look, Motion::Body(Body { radius, hit_radius, ghost, ..Body::default() }))
            }
        };
    (actor.kind, actor.team) = (options.label("kind")?, options.get("team")?.unwrap_or(0));
    let seats = 1.0..=host.world().seats.len() as f64;
    actor.seat = options
        .get::<Finite>("seat")?
        .map(|seat| seat.within("seat", seats))
        .transpose()?
        .map(|seat| seat as usize - 1);
    actor.seat.map(|_| host.require_mode("give an actor a seat")).transpose()?;
    host.require_room("actors", MAX_ACTOR_COUNT, host.world().actors.accounts())?;
    actor.account = host.account();
    Ok(ActorHandle(host.world_mut()?.actors.add(actor)))
}

pub fn bind(class: &mut UserDataBuilder<'_, ActorHandle>) {
    class.field("id", |_, _, this| Ok(this.0.0));
    class.field("exists", |host, _, this| Ok(host.world().actor(this.0).is_some()));
    class.field("seat", |host, _, this| this.read(host, |actor| actor.seat.map(|seat| seat + 1)));
    class.field("kind", |host, lua, this| this.read(host, |actor| lua.pack(actor.kind()))?);
    class.field("team", |host, _, this| this.read(host, |actor| actor.team));
    class.field("damage_taken", |host, _, this| this.read(host, |actor| actor.damage_taken));
    class.field("facing", |host, _, this| this.read(host, |actor| actor.facing.angle()));
    class.setter("facing", |host, this, angle: Finite| {
        this.change(host, |actor| actor.facing = Point::at_angle(angle.0))
    });
    class.field("x", |host, _, this| this.read(host, |actor| actor.position.x));
    class.field("y", |host, _, this| this.read(host, |actor| actor.position.y));
    class.field("cell", |host, _, this| this.read(host, |actor| cell_table(actor.cell)));
    class.field("health", |host, _, this| this.read(host, |actor| actor.health));
    class.field("max_health", |host, _, this| this.read(host, |actor| actor.max_health));
    class.field("hurt_at", |host, _, this| {
        this.read(host, |actor| actor.hurt_at.map(|tick| tick as f64 / host.world().tick_rate))
    });
    class.field("pace", |host, _, this| this.read(host, |actor| actor.pace));
    class.setter("pace", |host, this, pace: Finite| {
        let pace = pace.within("pace", 0.0..=MAX_SPEED)?;
        this.change(host, |actor| actor.pace = pace)
    });
    class.field("color", |host, _, this| this.read(host, |actor| actor.look.color));
    class.setter("color", |host, this, color: Color| this.change(host, |actor| actor.look.color = color.0));

    class.field("cost", |host, _, this| this.read(host, Actor::cost));
    class.field("moving", |host, _, this| this.read(host, Actor::is_moving));
    class.field("set_out_at", |host, _, this| {
        this.read(host, |actor| actor.walker()?.set_out_at.map(|tick| tick as f64 / host.world().tick_rate))
    });
    class.method("next_stop", |host, _, this, ()| {
        this.read(host, |actor| {
            let (cell, slowness) =
                actor.walker().map_or((actor.cell, 0.0), |walker| walker.next_stop(host.world().board()));
            (cell_table(cell), slowness / actor.current_pace().max(1e-6), actor.walker().is_some_and(Walker::has_taps))
        })
    });

    class.method("hurt", |host, _, this, amount: Finite| {
        let (amount, world) = (amount.amount("the damage")?, &mut *host.world_mut()?);
        world
            .actors
            .get_mut(this.0)
            .ok_or_else(gone)
            .map(|actor| actor.hurt(amount, world.tick, &mut world.pending_events))
    });
    class.method("heal", |host, _, this, amount: Finite| {
        let amount = amount.amount("the healing")?;
        this.change(host, |actor| actor.heal(amount))
    });
    class.method("move_to", |host, _, this, CellArgument(cell)| {
        this.read(host, |_| ())?;
        host.meter.charge(50)?;
        Ok(host.world_mut()?.teleport(this.0, Point::centre_of(cell)))
    });
    class.method("slow", |host, _, this, (factor, seconds)| {
        modify(host, *this, ("speed".into(), factor, seconds, None))
    });
    class.method("modify", |host, _, this, arguments| modify(host, *this, arguments));
    class.method("factor", |host, _, this, stat: String| this.read(host, |actor| actor.modifiers.factor(&stat)));
    class.method("modifiers", |host, lua, this, ()| {
        let describe = |modifier: &Modifier| {
            let seconds = modifier.until.saturating_sub(host.world().tick) as f64 / host.world().tick_rate;
            let table = lua.create_table_from([("factor", modifier.factor), ("seconds", seconds)])?;
            table
                .raw_set("stat", &*modifier.stat)
                .and_then(|()| table.raw_set("source", &*modifier.source))
                .map(|()| table)
        };
        this.read(host, |actor| actor.modifiers.iter().map(describe).collect::<Result<Vec<Table>>>())?
    });
    class.method("remove", |host, _, this, ()| {
        if this.read(host, |actor| actor.seat.is_some())? {
            host.require_mode("remove a player; to end a player's life, use actor:hurt")?;
        }
        host.world_mut().map(|mut world| world.actors.remove(this.0))
    });
}

/// Without a `source`, all of one mod's factors on a stat refresh each other.
fn modify(
    host: &ScriptContext,
    handle: ActorHandle,
    (stat, factor, seconds, source): (String, Finite, Finite, Option<String>),
) -> Result<()> {
    let source = source.as_deref().unwrap_or(host.running_mod());
    if stat.len().max(source.len()) > MAX_LABEL_BYTES {
        return Err(Error::runtime(format!("the name of a stat or a source is at most {MAX_LABEL_BYTES} bytes long")));
    }
    let (factor, seconds) = (factor.within("the factor", 0.0..=100.0)?, seconds.amount("the time")?);
    let until = host.world().tick + if seconds > 0.0 { host.world().ticks_in(seconds) } else { 0 };
    let modifier = Modifier { stat: stat.into(), source: source.into(), factor, until, account: host.account() };
    let now = host.world().tick;
    handle.change(host, |actor| {
        let others = actor.modifiers.iter().filter(|old| !modifier.refreshes(old));
        host.require_room("modifiers on an actor", MAX_MODIFIER_COUNT, others.map(|old| old.account))?;
        actor.modifiers.apply(modifier);
        actor.modifiers.expire(now);
        Ok(())
    })?
}
