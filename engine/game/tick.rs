//! One tick: input, then movement, then the scripts that answer what happened.

use std::rc::Rc;

use mlua::{AnyUserData, IntoLuaMulti, Table};

use super::Game;
use super::replay::Change;
use crate::maze::{Cell, TerrainId};
use crate::script::{
    ActorHandle, BudgetKind, Callback, Controls, Event, Finite, Phase, Stopped, TerrainScripts, cell_table,
};
use crate::world::{ActorId, Hit, Next, WorldEvent};

/// Scripts' answers can make more happen. What is left after this many rounds waits for the next tick.
const ROUNDS: usize = 8;

/// A call of one of the mode's own hooks, as data, so that one that failed can be made again.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum HookCall {
    Start,
    Tick,
    Action(Rc<str>, usize),
    Goal(ActorId),
    Death(ActorId),
    Hit(Box<Hit>),
    Touch(ActorId, ActorId),
    Reload,
    Blur,
    Stop,
}

#[derive(Default)]
pub(super) struct SimulatedPlayer {
    /// Its controls and its memory, which last until a reload.
    kit: Option<(AnyUserData, Table)>,
    ticks_to_wait: u64,
    is_benched: bool,
}

impl Game {
    /// Gives a seat, counted from 0, a line of text, which the mode can take with `world:receive`.
    pub fn hear(&mut self, seat: usize, line: String) {
        self.record(Change::Line(seat, line.clone()));
        self.run.world.borrow_mut().seats.get_mut(seat).into_iter().for_each(|seat| seat.lines.push_back(line.clone()));
    }

    /// What the mode sent to a seat in the latest tick.
    pub fn sent_to(&self, seat: usize) -> Vec<u8> {
        self.world().seats.get(seat).map(|seat| seat.sent.clone()).unwrap_or_default()
    }

    /// A replay supplies what the simulated player did.
    pub(super) fn without_its_player(mut self) -> Self {
        self.player.is_benched = true;
        self
    }

    /// Tells the mode that the player has gone elsewhere, and lets go of everything.
    pub fn blur(&mut self) {
        self.run.world.borrow_mut().seats[0].release_all();
        self.record(Change::Blur);
        self.call_hook(HookCall::Blur);
        self.flush_events_and_reports();
    }

    /// Tells the mode that the run is being cut short, so that it can report where things stand.
    pub(crate) fn stop(&mut self) {
        self.record(Change::Stop);
        self.call_hook(HookCall::Stop);
        self.flush_events_and_reports();
    }

    /// Advances the game by one tick. While the game [`is_stalled`](Game::is_stalled), it only drops the input.
    pub fn tick(&mut self) {
        if !self.is_stalled() {
            self.vm.host.meter.next_tick();
            self.ticks_since_report += 1;
            self.run.world.borrow_mut().seats.iter_mut().for_each(|seat| seat.sent.clear());
            self.let_player_play();
            self.record_input();
            self.pass_on_presses();
        }
        if !self.is_stalled() {
            self.run.world.borrow_mut().advance();
            self.dispatch_world_events();
            if self.vm.mode().on_tick.is_some() && !self.world().paused {
                self.call_hook(HookCall::Tick);
            }
            self.flush_events_and_reports();
        }
        self.run.world.borrow_mut().seats.iter_mut().for_each(|seat| seat.pressed.clear());
        self.record_outcome();
    }

    /// Ticks until a level ends, a script fails or prints, or the mode's tick limit passes. Returns the events of that
    /// last tick, and drops the others.
    pub fn tick_until_news(&mut self) -> Vec<Event> {
        let is_news = |event: &Event| matches!(event, Event::Report(_) | Event::Fault(_) | Event::Printed { .. });
        while !self.run.events.borrow().iter().any(is_news) && !self.is_stalled() && !self.is_overdue() {
            self.run.events.borrow_mut().clear();
            self.tick();
        }
        self.take_events()
    }

    fn let_player_play(&mut self) {
        let Some((play, settings)) = self.vm.mode().player.as_ref().filter(|_| !self.player.is_benched) else { return };
        self.player.ticks_to_wait = self.player.ticks_to_wait.saturating_sub(1);
        if self.player.ticks_to_wait > 0 {
            return;
        }
        if let Some(ticks) = self.advance_path_follower() {
            self.player.ticks_to_wait = ticks;
            return;
        }
        if self.player.kit.is_none() {
            self.player.kit = self.vm.lua.create_any_userdata(Controls(0)).ok().zip(self.vm.lua.create_table().ok());
        }
        let Some((controls, memory)) = &self.player.kit else { return };
        let wait: Result<Option<Finite>, _> =
            self.run.during(Phase::Watching, || self.vm.call(play, BudgetKind::Large, (controls, memory, settings)));
        self.player.ticks_to_wait =
            self.advance_path_follower().unwrap_or(wait.ok().flatten().map_or(0, |ticks| ticks.0 as u64));
    }

    /// Carries on with the presses that the simulated player asked for. Returns the ticks to wait, unless they are over.
    fn advance_path_follower(&self) -> Option<u64> {
        let (mut path_follower, mut world) = (self.run.path_follower.borrow_mut(), self.run.world.borrow_mut());
        let Next::Wait(way, ticks) = path_follower.as_mut()?.next(&world, 0) else {
            return path_follower.take().and(None);
        };
        way.and_then(|way| self.vm.mode().action(way.name()).ok())
            .into_iter()
            .for_each(|action| world.seats[0].tap(action));
        Some(ticks)
    }

    fn pass_on_presses(&mut self) {
        for seat in 0..self.vm.mode().rules.seats {
            let pressed = self.world().seats[seat].pressed.clone();
            pressed.into_iter().for_each(|action| self.call_hook(HookCall::Action(action, seat)));
        }
    }

    /// Calls one of the mode's hooks, if it has it. A failure stalls the game.
    pub(super) fn call_hook(&mut self, hook_call: HookCall) {
        if self.is_stalled() {
            return;
        }
        let called = match &hook_call {
            HookCall::Start => self.call_mode("on_start", ()),
            HookCall::Tick => {
                self.vm.mode().on_tick.as_ref().map_or(Ok(()), |hook| self.vm.call(hook, BudgetKind::Large, ()))
            }
            HookCall::Action(action, seat) => self.call_mode("on_action", (&**action, seat + 1)),
            HookCall::Goal(actor) => self.call_mode("on_goal", ActorHandle(*actor)),
            HookCall::Death(actor) => self.call_mode("on_death", ActorHandle(*actor)),
            HookCall::Hit(hit) => self.call_mode("on_hit", &**hit),
            HookCall::Touch(actor, other) => self.call_mode("on_touch", (ActorHandle(*actor), ActorHandle(*other))),
            HookCall::Reload => self.call_mode("on_reload", ()),
            HookCall::Blur => self.call_mode("on_blur", ()),
            HookCall::Stop => self.call_mode("on_stop", ()),
        };
        self.stalled = called.err().map(|Stopped| hook_call);
    }

    fn call_mode(&self, hook: &str, arguments: impl IntoLuaMulti) -> Result<(), Stopped> {
        self.vm
            .mode()
            .definition
            .callback(hook)
            .map_or(Ok(()), |hook| self.vm.call(&hook, BudgetKind::Large, arguments))
    }

    /// Answers what scripts have just caused, and sends out the reports and saves that they asked for.
    pub(super) fn flush_events_and_reports(&mut self) {
        self.dispatch_world_events();
        for mut report in self.run.reports.take() {
            report.insert("ticks".into(), std::mem::take(&mut self.ticks_since_report).into());
            report.extend(self.run.player_traits.borrow().clone().map(|traits| ("player".into(), traits)));
            report.extend(self.run.stuck.take().map(|why| ("stuck".into(), why.into())));
            report.insert("hash".into(), format!("{:016x}", self.hash()).into());
            self.run.emit(Event::Report(report));
        }
        // A mode that failed halfway may have left its state in pieces, which must not replace a good save.
        if !self.is_stalled() && self.run.wants_save.take() {
            self.run.emit(Event::Checkpoint);
        }
    }

    fn dispatch_world_events(&mut self) {
        for _ in 0..ROUNDS {
            if self.is_stalled() || self.world().pending_events.is_empty() {
                return;
            }
            let map_number = self.world().map_number;
            let mut waiting = std::mem::take(&mut self.run.world.borrow_mut().pending_events).into_iter();
            while !self.is_stalled() && self.world().map_number == map_number {
                let Some(world_event) = waiting.next() else { break };
                self.answer(world_event);
            }
            let mut world = self.run.world.borrow_mut();
            if world.map_number == map_number {
                world.pending_events.splice(..0, waiting);
            }
        }
    }

    fn answer(&mut self, world_event: WorldEvent) {
        match world_event {
            WorldEvent::Entered { actor, cell, terrain } => {
                if self.world().actor(actor).is_some_and(|actor| actor.seat.is_some()) {
                    let scripts = self.vm.terrains().scripts_of(terrain);
                    self.run.emit(Event::Entered { actor, cell, terrain: scripts.definition.id.clone() });
                    scripts.sound.iter().for_each(|id| self.run.emit(Event::Sound { id: id.clone(), at: None }));
                }
                self.call_terrain(terrain, |scripts| &scripts.on_enter, actor, cell);
            }
            WorldEvent::Stayed { actor, cell, terrain } => {
                self.call_terrain(terrain, |scripts| &scripts.on_stay, actor, cell)
            }
            WorldEvent::Left { actor, cell, terrain } => {
                self.call_terrain(terrain, |scripts| &scripts.on_leave, actor, cell)
            }
            WorldEvent::ReachedGoal { actor } if self.is_alive(actor) => {
                self.run.emit(Event::ReachedGoal(actor));
                self.call_hook(HookCall::Goal(actor));
            }
            WorldEvent::Died { actor } if self.world().actor(actor).is_some() => {
                self.run.emit(Event::Died(actor));
                self.call_hook(HookCall::Death(actor));
            }
            WorldEvent::TimerFired(timer) => {
                // An edit may have removed the hook since the timer was set.
                let hook = self
                    .vm
                    .host
                    .definitions
                    .borrow()
                    .find("hook", &timer.hook)
                    .ok()
                    .and_then(|hook| hook.callback("run"));
                hook.map(|hook| self.vm.call::<()>(&hook, BudgetKind::Timers, self.vm.to_lua(&timer.data)));
            }
            WorldEvent::Hit(hit) if hit.target.is_none_or(|target| self.is_alive(target)) => {
                self.call_hook(HookCall::Hit(hit))
            }
            WorldEvent::Touched { actor, other } if self.is_alive(actor) && self.is_alive(other) => {
                self.call_hook(HookCall::Touch(actor, other))
            }
            // It concerns an actor that an earlier answer in this tick has killed or removed.
            WorldEvent::ReachedGoal { .. }
            | WorldEvent::Died { .. }
            | WorldEvent::Hit(_)
            | WorldEvent::Touched { .. } => {}
        }
    }

    fn is_alive(&self, actor: ActorId) -> bool {
        self.world().actor(actor).is_some_and(|actor| actor.is_alive())
    }

    fn call_terrain(
        &self,
        terrain: TerrainId,
        pick: fn(&TerrainScripts) -> &Option<Rc<Callback>>,
        actor: ActorId,
        cell: Cell,
    ) {
        let Some(callback) = pick(self.vm.terrains().scripts_of(terrain)) else { return };
        if self.world().actor(actor).is_some() {
            // A failure has been reported, and play goes on without the callback.
            self.vm.call::<()>(callback, BudgetKind::Tick, (ActorHandle(actor), cell_table(cell))).ok();
        }
    }
}
