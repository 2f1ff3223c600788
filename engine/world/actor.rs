//! Anything that lives in the maze: it has a place, health, and a way of moving.

use std::rc::Rc;

use super::modifiers::Modifiers;
use super::{ActorId, Body, Point, Walker, WorldEvent};
use crate::maze::Cell;

/// A player, or anything else that a mode has spawned.
#[derive(Debug, Clone)]
pub struct Actor {
    pub(crate) id: ActorId,
    pub(crate) position: Point,
    /// Where it was a tick ago, so that it can be drawn between ticks.
    pub(crate) previous: Point,
    pub(crate) cell: Cell,
    pub(crate) facing: Point,
    /// A script's own word for what it is, such as the id of a definition.
    pub(crate) kind: Option<Rc<str>>,
    /// Shots pass through their own team.
    pub(crate) team: u8,
    /// Tiles a second on a path.
    pub(crate) pace: f64,
    pub(crate) health: f64,
    pub(crate) max_health: f64,
    pub(crate) damage_taken: f64,
    /// The tick of its last loss of health.
    pub(crate) hurt_at: Option<u64>,
    /// The seat that steers it, counted from 0.
    pub(crate) seat: Option<usize>,
    /// Stands for the mod that spawned it.
    pub(crate) account: u64,
    pub(crate) modifiers: Modifiers,
    pub(crate) look: Look,
    pub(crate) motion: Motion,
}

/// How an actor is drawn. The world only keeps it.
#[derive(Debug, Clone)]
pub struct Look {
    pub image: Option<Rc<str>>,
    pub color: [u8; 4],
    /// Its width in tiles.
    pub size: f64,
}

#[derive(Debug, Clone)]
pub enum Motion {
    Walker(Box<Walker>),
    Body(Body),
}

impl Actor {
    pub(crate) fn new(position: Point, pace: f64, health: f64, look: Look, motion: Motion) -> Self {
        Self {
            id: ActorId(0),
            position,
            previous: position,
            cell: position.cell(),
            facing: Point::new(1.0, 0.0),
            kind: None,
            team: 0,
            damage_taken: 0.0,
            pace,
            health,
            max_health: health,
            hurt_at: None,
            seat: None,
            account: 0,
            modifiers: Modifiers::default(),
            look,
            motion,
        }
    }

    /// The id that finds it again.
    pub fn id(&self) -> ActorId {
        self.id
    }

    /// Where its centre is.
    pub fn position(&self) -> Point {
        self.position
    }

    /// What the script that spawned it calls it, such as `base:dart`.
    pub fn kind(&self) -> Option<&str> {
        self.kind.as_deref()
    }

    /// The tile under its centre.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// Its health, which is 0 once it has died.
    pub fn health(&self) -> f64 {
        self.health
    }

    /// The sum of the costs of the tiles that it has walked onto.
    pub fn cost(&self) -> u64 {
        self.walker().map_or(0, |walker| walker.cost)
    }

    /// Whether it is in motion, or has presses waiting.
    pub fn is_moving(&self) -> bool {
        self.walker().map_or(self.position != self.previous, Walker::is_busy)
    }

    pub(crate) fn walker(&self) -> Option<&Walker> {
        if let Motion::Walker(walker) = &self.motion { Some(walker) } else { None }
    }

    #[inline]
    pub(crate) fn body(&self) -> Option<&Body> {
        if let Motion::Body(body) = &self.motion { Some(body) } else { None }
    }

    pub(crate) fn is_alive(&self) -> bool {
        self.health > 0.0
    }

    /// Tiles a second on a path, with its modifiers.
    #[inline]
    pub fn current_pace(&self) -> f64 {
        self.pace * self.modifiers.factor("speed")
    }

    pub(crate) fn hurt(&mut self, amount: f64, tick: u64, pending_events: &mut Vec<WorldEvent>) {
        if amount > 0.0 && self.is_alive() {
            self.damage_taken += amount.min(self.health);
            self.health = (self.health - amount).max(0.0);
            self.hurt_at = Some(tick);
            if !self.is_alive() {
                pending_events.push(WorldEvent::Died { actor: self.id });
            }
        }
    }

    pub(crate) fn heal(&mut self, amount: f64) {
        if self.is_alive() {
            self.health = (self.health + amount).min(self.max_health);
        }
    }

    /// Puts it at rest on `position`, with no movement drawn in between.
    pub(crate) fn place(&mut self, position: Point) {
        (self.position, self.previous, self.cell) = (position, position, position.cell());
        match &mut self.motion {
            Motion::Walker(walker) => walker.halt_at(self.cell),
            Motion::Body(body) => body.velocity = Point::default(),
        }
    }
}
