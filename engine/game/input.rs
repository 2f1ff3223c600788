//! Input for each seat, from a keyboard, a gamepad or a program.

use std::rc::Rc;

use super::{Error, Game};
use crate::world::{Point, Seat};

/// The controls of one seat, from [`Game::seat_input`].
#[derive(Debug)]
pub struct SeatInput<'a> {
    game: &'a mut Game,
    seat_index: usize,
}

impl SeatInput<'_> {
    /// Holds an action down until it is released.
    pub fn hold(&mut self, action: &str) -> Result<(), Error> {
        self.apply_action(action, Seat::hold)
    }

    /// Releases an action.
    pub fn release(&mut self, action: &str) -> Result<(), Error> {
        self.apply_action(action, |seat, action| seat.release(action))
    }

    /// Presses and releases an action. It takes effect on the next tick.
    pub fn tap(&mut self, action: &str) -> Result<(), Error> {
        self.apply_action(action, Seat::tap)
    }

    /// Points the mouse or the aiming stick, in radians clockwise from the right.
    pub fn aim(&mut self, angle: f64) {
        self.game.run.world.borrow_mut().seats[self.seat_index].aim = angle.is_finite().then_some(angle);
    }

    /// Tilts the moving stick. A vector longer than 1 is shortened to that.
    pub fn tilt(&mut self, x: f64, y: f64) {
        let tilt = Point::new(x, y);
        let stick = if tilt.length().is_finite() { tilt.at_most(1.0) } else { Point::default() };
        self.game.run.world.borrow_mut().seats[self.seat_index].stick = stick;
    }

    fn apply_action(&mut self, action: &str, apply: impl FnOnce(&mut Seat, &Rc<str>)) -> Result<(), Error> {
        let action = self.game.vm.mode().action(action).map_err(Error::Request)?;
        apply(&mut self.game.run.world.borrow_mut().seats[self.seat_index], action);
        Ok(())
    }
}

impl Game {
    /// Returns the controls of the seat at `seat_index`, counted from 0. A recording includes the input of every seat.
    ///
    /// ```
    /// let script = "define.mode('duel', {
    ///     seats = 2,
    ///     actions = { right = 'right' },
    ///     on_start = function(world) world:load_map('S..G') world:spawn({ seat = 2 }) end,
    /// })";
    /// let mut game = mazewright::Game::setup().mod_script("duel", script).mode("duel").start()?;
    /// game.seat_input(1)?.tap("right")?;
    /// game.play_keys("wait:1")?;
    /// assert_eq!(game.world().seated(1).map(|actor| actor.cell().x), Some(1));
    /// # Ok::<(), mazewright::Error>(())
    /// ```
    pub fn seat_input(&mut self, seat_index: usize) -> Result<SeatInput<'_>, Error> {
        let seat_count = self.world().seats.len();
        if seat_index >= seat_count {
            return Err(Error::SeatOutOfRange { seat_index, seat_count });
        }
        Ok(SeatInput { game: self, seat_index })
    }

    /// Every mode has at least one seat.
    fn get_first_seat_input(&mut self) -> SeatInput<'_> {
        SeatInput { game: self, seat_index: 0 }
    }

    /// Holds an action down for the first seat, until it is released.
    pub fn hold(&mut self, action: &str) -> Result<(), Error> {
        self.get_first_seat_input().hold(action)
    }

    /// Releases an action of the first seat.
    pub fn release(&mut self, action: &str) -> Result<(), Error> {
        self.get_first_seat_input().release(action)
    }

    /// Presses and releases an action of the first seat. It takes effect on the next tick.
    pub fn tap(&mut self, action: &str) -> Result<(), Error> {
        self.get_first_seat_input().tap(action)
    }

    /// Points the first seat's mouse or aiming stick, in radians clockwise from the right.
    pub fn aim(&mut self, angle: f64) {
        self.get_first_seat_input().aim(angle);
    }

    /// Tilts the first seat's moving stick. A vector longer than 1 is shortened to that.
    pub fn tilt(&mut self, x: f64, y: f64) {
        self.get_first_seat_input().tilt(x, y);
    }
}
