//! `controls`: the keys of a simulated player. They feed the same seat that a keyboard does.

use std::rc::Rc;

use mlua::{Error, Result, Value};

use super::{Finite, UserDataBuilder};
use crate::maze::Dir;
use crate::script::codec;
use crate::script::context::ScriptContext;
use crate::world::{PathFollower, Seat};

/// The controls of one seat, counted from 0.
pub struct Controls(pub usize);

impl Controls {
    fn act(&self, host: &ScriptContext, action: &str, act: impl FnOnce(&mut Seat, &Rc<str>)) -> Result<()> {
        let action = host.ready().mode.action(action).map_err(Error::runtime)?;
        host.run
            .world
            .borrow_mut()
            .seats
            .get_mut(self.0)
            .map(|seat| act(seat, action))
            .ok_or_else(|| Error::runtime("this seat is gone"))
    }
}

pub fn bind(class: &mut UserDataBuilder<'_, Controls>) {
    class.method("aim", |host, _, this, angle: Finite| {
        host.run.world.borrow_mut().seats.get_mut(this.0).into_iter().for_each(|seat| seat.aim = Some(angle.0));
        Ok(())
    });
    class.method("describe", |host, _, _, traits: Value| {
        host.run.player_traits.replace(Some(codec::encode(&traits, "the traits").map_err(Error::runtime)?));
        Ok(())
    });
    class.method("walk", |host, _, _, (letters, hesitation): (String, Option<Finite>)| {
        host.meter.charge(letters.len() / 8)?;
        let way = |letter: char| {
            let dir = Dir::ALL.into_iter().find(|dir| dir.name().starts_with(letter));
            dir.ok_or_else(|| Error::runtime(format!("ways are written with u, r, d and l, not {letter:?}")))
        };
        let (ways, world) = (letters.chars().map(way).collect::<Result<_>>()?, host.world());
        let seconds = hesitation.map_or(Ok(0.0), |seconds| seconds.amount("the hesitation"))?;
        host.run.path_follower.replace(Some(PathFollower::new(
            ways,
            (seconds * world.tick_rate).round() as u64,
            &world,
        )));
        Ok(())
    });
    class.method("stuck", |host, _, _, why: String| {
        host.run.stuck.replace(Some(why.chars().take(200).collect()));
        Ok(())
    });
    class.method("tap", |host, _, this, action: String| this.act(host, &action, Seat::tap));
    class.method("hold", |host, _, this, action: String| this.act(host, &action, Seat::hold));
    class.method("release", |host, _, this, action: String| {
        this.act(host, &action, |seat, action| seat.release(action))
    });
}
