//! One run of one mode: starting it, ticking it, reloading its mods, drawing it and saving its progress.

mod atomic_file;
mod builder;
mod draw;
mod error;
mod hot_reload;
mod input;
mod input_script;
mod loading;
mod overlay;
mod playback;
mod query;
mod recording;
mod replay;
mod save_file;
mod save_merge;
mod test_runner;
mod tick;
#[cfg(feature = "window")]
mod variant;
#[cfg(feature = "cli")]
mod video;

use std::cell::Ref;
use std::rc::Rc;

pub(crate) use atomic_file::AtomicFile;
#[cfg(feature = "window")]
pub(crate) use atomic_file::{Lock, store};
pub use builder::Setup;
pub(crate) use builder::today;
pub use error::Error;
pub use hot_reload::LiveReload;
pub use input::SeatInput;
pub(crate) use input_script::InputScript;
#[cfg(feature = "window")]
pub(crate) use overlay::Notification;
pub use playback::Playback;
pub use replay::Replay;
pub use save_file::{Progress, SaveFile};
pub use test_runner::TestResult;
#[cfg(feature = "cli")]
pub(crate) use video::VideoEncoder;

use crate::mods::{DiscoveredMod, Fault, ModResolver};
use crate::script::{Choice, Event, Run, Vm};
use crate::world::World;

/// A running game. The window, `sim` and tests all drive it through [`Game::tick`].
///
/// A run depends only on its seed, its mods and its input.
pub struct Game {
    run: Rc<Run>,
    pub(crate) vm: Vm,
    mod_resolver: ModResolver,
    choice: Choice,
    /// The mods in `vm`. Where the newest version of one is broken, this is its last good one.
    pub(crate) running: Vec<DiscoveredMod>,
    /// The mods as they were last read, so that an unchanged set is not loaded again.
    last_read: Vec<DiscoveredMod>,
    load_faults: Vec<Fault>,
    /// The call of the mode's that failed. Nothing moves until a reload lets it be made again.
    stalled: Option<tick::HookCall>,
    player: tick::SimulatedPlayer,
    ticks_since_report: u64,
    fade: draw::Fade,
    recorder: Option<recording::Recorder>,
    /// The number of the latest map on which a mod was edited, or a line of Lua was run.
    edited_map: Option<u64>,
}

impl Game {
    /// Begins to describe a game: the mode `adaptive`, seed 0 and the default mods, until told otherwise.
    pub fn setup() -> Setup {
        Setup::default()
    }

    /// The maze and whoever is in it.
    pub fn world(&self) -> Ref<'_, World> {
        self.run.world.borrow()
    }

    /// Takes what has happened since the last call, oldest first. The latest 100,000 events are kept.
    pub fn take_events(&mut self) -> Vec<Event> {
        self.run.events.borrow_mut().drain(..).collect()
    }

    /// What is wrong at present: mods that did not load, and callbacks that have been stopped.
    pub fn faults(&self) -> Vec<Fault> {
        self.load_faults.iter().chain(&*self.vm.host.faults.borrow()).cloned().collect()
    }

    /// Whether the mode's own script has failed, which stops the game until a [`reload`](Game::reload) fixes it.
    pub fn is_stalled(&self) -> bool {
        self.stalled.is_some()
    }
}

impl std::fmt::Debug for Game {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Game").field("mode", &self.mode_id()).field("seed", &self.run.seed).finish_non_exhaustive()
    }
}
