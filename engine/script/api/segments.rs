//! `world`'s members for walls as segments, and for the lines of text that a seat exchanges with a program.

use mlua::Error;

use super::arguments::{CellArgument, DirectionArgument, Finite};
use super::{UserDataBuilder, WorldHandle};
use crate::world::{Point, Segment, visible_walls};

const MAX_MESSAGE_LENGTH: usize = 1 << 16;

pub fn bind(class: &mut UserDataBuilder<'_, WorldHandle>) {
    class.method("walls_from", |host, _, _, (x, y): (Finite, Finite)| {
        let [across, down] = [false, true].map(|is_upright| {
            Segment { anchor: Point::new(x.0, y.0).cell(), is_upright }.stands_in(host.world().board())
        });
        Ok((across, down))
    });
    class.method(
        "set_wall",
        |host, _, _, (CellArgument(cell), DirectionArgument(side), wall): (CellArgument, DirectionArgument, bool)| {
            let mut world = host.world_mut()?;
            world.map.grid.set_wall(cell, side, wall);
            world.revision += 1;
            Ok(())
        },
    );
    class.method("visible_walls", |host, lua, _, (eye, reach): (Point, Finite)| {
        let reach = reach.within("the reach", 0.0..=100.0)? as u32;
        host.meter.charge((reach * reach) as usize * 20)?;
        let (seen, corners) = (visible_walls(host.world().board(), eye, reach), host.world().map.grid.width() + 1);
        let numbers =
            seen.iter().map(|(wall, _)| (wall.anchor.y * corners + wall.anchor.x) * 2 + u32::from(wall.is_upright));
        Ok((lua.create_sequence_from(numbers)?, lua.create_sequence_from(seen.iter().flat_map(|(_, arc)| *arc))?))
    });
    class.method("send", |host, _, _, (seat, text): (usize, mlua::LuaString)| {
        host.require_mode("talk to a seat")?;
        let mut world = host.world_mut()?;
        let seat = world
            .seats
            .get_mut(seat.wrapping_sub(1))
            .filter(|seat| seat.sent.len() + text.as_bytes().len() <= MAX_MESSAGE_LENGTH);
        let refusal =
            || Error::runtime(format!("a seat of the mode's can be sent {} kB a tick", MAX_MESSAGE_LENGTH >> 10));
        seat.map(|seat| seat.sent.extend_from_slice(&text.as_bytes())).ok_or_else(refusal)
    });
    class.method("receive", |host, _, _, seat: usize| {
        host.require_mode("talk to a seat")?;
        Ok(host.world_mut()?.seats.get_mut(seat.wrapping_sub(1)).and_then(|seat| seat.lines.pop_front()))
    });
}
