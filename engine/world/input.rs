//! One player's input: named actions, whether a keyboard, a script or a test supplies them.

use std::collections::VecDeque;
use std::rc::Rc;

use super::Point;
use crate::maze::Dir;

/// The actions that a seat holds, and those that it pressed since the last tick.
#[derive(Debug, Clone, Default)]
pub struct Seat {
    /// Oldest first.
    pub held: Vec<Rc<str>>,
    /// Kept apart from `held`, so that a tap between two ticks still counts.
    pub pressed: Vec<Rc<str>>,
    /// A stick's tilt, at most one long.
    pub stick: Point,
    /// Where a mouse or a stick last pointed, in radians clockwise from the right.
    pub aim: Option<f64>,
    /// Text from a program that the mode has not taken yet, and what the mode has sent it in this tick.
    pub lines: VecDeque<String>,
    pub sent: Vec<u8>,
}

impl Seat {
    /// More presses in one tick than this are no person's.
    const MAX_PRESS_COUNT: usize = 32;

    pub fn hold(&mut self, action: &Rc<str>) {
        if !self.held.contains(action) {
            self.held.push(action.clone());
            if self.pressed.len() < Self::MAX_PRESS_COUNT {
                self.pressed.push(action.clone());
            }
        }
    }

    pub fn release(&mut self, action: &str) {
        self.held.retain(|held| &**held != action);
    }

    pub fn tap(&mut self, action: &Rc<str>) {
        self.release(action);
        self.hold(action);
        self.release(action);
    }

    pub fn take_input_of(&mut self, other: &Self) {
        self.held.clone_from(&other.held);
        self.pressed.clone_from(&other.pressed);
        (self.stick, self.aim) = (other.stick, other.aim);
    }

    pub fn release_all(&mut self) {
        self.held.clear();
        self.stick = Point::default();
    }

    pub fn is_down(&self, action: &str) -> bool {
        self.held.iter().chain(&self.pressed).any(|down| &**down == action)
    }

    /// The directions being held, newest first.
    pub fn held_directions(&self) -> impl Iterator<Item = Dir> {
        self.held.iter().rev().filter_map(direction)
    }

    /// The way that a free body is steered. A diagonal is no faster than a straight line.
    pub fn heading(&self) -> Point {
        let down = self.held_directions().chain(self.pressed_directions()).fold(0, |sides, dir| sides | dir.bit());
        Dir::each_in(down).fold(Point::default(), |sum, dir| sum + dir.into()).unit().unwrap_or(self.stick)
    }

    /// The directions pressed since the last tick, oldest first.
    pub fn pressed_directions(&self) -> impl Iterator<Item = Dir> {
        self.pressed.iter().filter_map(direction)
    }
}

fn direction(action: &Rc<str>) -> Option<Dir> {
    Dir::ALL.into_iter().find(|dir| dir.name() == &**action)
}
