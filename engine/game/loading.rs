//! Loading and reloading mods. A broken version of a mod gives way to its last good one, or is left out.

use std::rc::Rc;

use super::builder::script_mod;
use super::tick::HookCall;
use super::{Error, Game};
use crate::maze::TerrainId;
use crate::mods::{DiscoveredMod, Fault, ModSource, SourceLocation, load_order};
use crate::script::{Choice, Event, LoadError, Run, TerrainScripts, Vm};

/// A VM, and the mods that are in it.
type Loaded = (Vm, Vec<DiscoveredMod>);

/// Loads as much of `wanted` as will load, and says what would not.
pub(super) fn load(
    run: &Rc<Run>,
    wanted: &[DiscoveredMod],
    good: &[DiscoveredMod],
    choice: &Choice,
) -> (Result<Loaded, Error>, Vec<Fault>) {
    let last_good = |found: &DiscoveredMod| good.iter().find(|old| old.place == found.place);
    let mut faults: Vec<Fault> = wanted.iter().filter_map(|found| found.read.clone().err()).collect();
    let mut trying: Vec<DiscoveredMod> = wanted
        .iter()
        .filter_map(|found| if found.read.is_ok() { Some(found) } else { last_good(found) })
        .cloned()
        .collect();
    let events_before = run.events.borrow().len();
    loop {
        // What a failed attempt printed would be printed again.
        run.events.borrow_mut().truncate(events_before);
        let mods = load_order(&trying.iter().filter_map(|found| found.read.clone().ok()).collect::<Vec<_>>());
        let failure = match mods.map_err(LoadError::Mods).and_then(|mods| Vm::load(run, mods, choice)) {
            Ok(vm) => return (Ok((vm, trying)), faults),
            Err(LoadError::Mods(failure)) => failure,
            Err(error) => return (Err(error.into()), faults),
        };
        let culprit = trying.iter().position(|found| failure.iter().any(|fault| fault.mod_name == found.name()));
        faults.extend(failure.clone());
        match culprit.map(|culprit| (culprit, last_good(&trying[culprit]))) {
            Some((culprit, Some(old))) if *old != trying[culprit] => trying[culprit] = old.clone(),
            Some((culprit, None)) if trying[culprit].name() != "base" => drop(trying.remove(culprit)),
            // A mod that was running and has not changed was broken by an edit elsewhere, so nothing is swapped.
            _ => return (Err(Error::Mods(failure)), faults),
        }
    }
}

impl Game {
    /// Reads the mods again and swaps in what has changed, keeping the world and every mod's `state`.
    ///
    /// A mod whose edit is broken goes on running as it was, and is the error.
    pub fn reload(&mut self) -> Result<(), Error> {
        let read = self.mod_resolver.read();
        if read != self.last_read {
            self.load_again(read, false);
        }
        if self.load_faults.is_empty() { Ok(()) } else { Err(Error::Mods(self.load_faults.clone())) }
    }

    /// Goes on with the mods, the theme and the settings of `setup`.
    #[cfg(feature = "window")]
    pub(crate) fn follow(&mut self, setup: &super::Setup) {
        let Choice { settings, saved, theme, .. } = setup.choice.clone();
        if (&settings, &saved, &theme) != (&self.choice.settings, &self.choice.saved, &self.choice.theme) {
            self.choice = Choice { settings, saved, theme, ..self.choice.clone() };
            self.end_recording("a setting was changed");
            self.load_again(self.last_read.clone(), true);
        }
        if self.mod_resolver.switches != setup.mod_resolver.switches {
            self.mod_resolver = setup.mod_resolver.clone();
            self.reload().ok();
        }
    }

    fn load_again(&mut self, read: Vec<DiscoveredMod>, has_new_choice: bool) {
        self.vm.serialize_mod_states();
        let (loaded, mut faults) = load(&self.run, &read, &self.running, &self.choice);
        self.last_read = read;
        match loaded {
            Ok((_, mods)) if mods == self.running && !has_new_choice => {}
            Ok((vm, mods)) => match vm.host.pictures.check_those_used_by(&self.vm.host.pictures) {
                Ok(()) => self.swap(vm, mods),
                Err(fault) => faults.push(fault),
            },
            Err(Error::Request(cause)) => {
                faults.push(SourceLocation::new(&self.vm.mode().definition.origin.mod_name, "", 0).fault(cause))
            }
            Err(_) => {}
        }
        let known = std::mem::replace(&mut self.load_faults, faults);
        self.announce(&known);
    }

    /// Replaces or adds a mod whose `init.lua` is `script`, and reloads.
    pub fn reload_script(&mut self, name: &str, script: &str) -> Result<(), Error> {
        self.mod_resolver
            .wanted
            .retain(|wanted| !matches!(wanted, ModSource::InMemory { name: old, .. } if old == name));
        self.mod_resolver.wanted.push(script_mod(name, script));
        self.reload()
    }

    /// Emits the load faults that are not among those already `known`.
    pub(super) fn announce(&self, known: &[Fault]) {
        let new = self.load_faults.iter().filter(|fault| !known.contains(fault));
        new.for_each(|fault| self.run.emit(Event::Fault(fault.clone())));
    }

    fn swap(&mut self, vm: Vm, mods: Vec<DiscoveredMod>) {
        self.player = Default::default();
        self.run.path_follower.take();
        self.run.scene_builder.borrow_mut().forget_kept();
        if mods != self.running {
            self.note_edit("a mod was edited");
        }
        (self.vm, self.running) = (vm, mods);
        self.run.world.borrow_mut().edit_repairs.is_recording = true;
        self.adopt_rules();
        self.run.emit(Event::Reloaded);
        let unfinished = self.stalled.take();
        if unfinished != Some(HookCall::Start) {
            self.call_hook(HookCall::Reload);
        }
        self.run.world.borrow_mut().edit_repairs.is_recording = false;
        if let Some(hook_call) = unfinished {
            self.call_hook(hook_call.clone());
            self.stalled = self.stalled.take().map(|_| hook_call);
        }
        self.flush_events_and_reports();
    }

    /// Gives the world the terrain and the timing that the VM defines.
    pub(super) fn adopt_rules(&mut self) {
        let (mut world, terrains, rules) = (self.run.world.borrow_mut(), self.vm.terrains(), &self.vm.mode().rules);
        world.set_palette(terrains.palette.clone());
        let those_with = |has: fn(&TerrainScripts) -> bool| {
            (0..=u8::MAX)
                .zip(&terrains.scripts)
                .filter(|(_, scripts)| has(scripts))
                .map(|(index, _)| TerrainId(index))
                .collect()
        };
        world.watched_ground = those_with(|scripts| scripts.on_stay.is_some());
        world.scripted_ground = those_with(|scripts| scripts.on_enter.is_some() || scripts.on_leave.is_some());
        world.tick_rate = rules.tick_rate.into();
        world.seats.resize_with(rules.seats, Default::default);
    }
}
