//! `world`'s members for decoration, which no rule can read back.

use std::f64::consts::TAU;

use mlua::Error;

use super::arguments::{Finite, Named};
use super::bodies::Place;
use super::{UserDataBuilder, WorldHandle};
use crate::render::Color;
use crate::script::Event;
use crate::world::{Burst, Mark, add_effect};

pub fn bind(class: &mut UserDataBuilder<'_, WorldHandle>) {
    class.method("play_sound", |host, _, _, (name, at): (String, Option<Place>)| {
        host.require_play()?;
        host.meter.charge(20)?;
        if host.definitions.borrow().removal("sound", &name).is_some() {
            return Ok(());
        }
        host.run.emit(Event::Sound {
            id: host.find("sound", &name)?.id.clone(),
            at: at.map(|at| at.point(host)).transpose()?,
        });
        Ok(())
    });
    class.method("burst", |host, lua, _, (at, options): (Place, Named)| {
        let options = options.only(lua, &["color", "count", "reach", "size", "angle", "spread", "seconds"])?;
        let burst = Burst {
            at: at.point(host)?,
            color: options.get("color")?.unwrap_or(Color::WHITE).0,
            count: options.number("count", 8.0, 0.0..=100.0)? as u32,
            reach: options.number("reach", 1.0, 0.0..=100.0)?,
            size: options.number("size", 0.16, 0.0..=10.0)?,
            angle: options.get::<Finite>("angle")?.map_or(0.0, |angle| angle.0),
            spread: options.number("spread", TAU, 0.0..=7.0)?,
            seconds: options.number("seconds", 0.3, 0.01..=60.0)?,
            born: host.world().time(),
        };
        host.world_mut().map(|mut world| add_effect(&mut world.effects.bursts, burst))
    });
    class.method("mark", |host, _, _, (at, size, color): (Place, Finite, Color)| {
        let mark = Mark { at: at.point(host)?, color: color.0, size: size.within("the size", 0.0..=10.0)? };
        add_effect(&mut host.world_mut()?.effects.marks, mark);
        Ok::<_, Error>(())
    });
}
