//! Playing a replay again, and checking it tick by tick.

use std::collections::{BTreeMap, BTreeSet};

use super::replay::{Change, Input, Replay, file_hashes};
use super::{Error, Game, Progress, Setup};
use crate::mods::{DiscoveredMod, ModResolver, ModSource, ON_BY_DEFAULT};
use crate::world::{Point, Seat};

/// A place in a [`Replay`].
///
/// ```
/// use mazewright::{Game, Playback};
///
/// let mut game = Game::setup().seed(3).record().start()?;
/// game.play_keys("right down right")?;
/// let replay = game.replay().cloned().ok_or("it was recorded")?;
///
/// let (mut playback, mut again) = Playback::start(replay, Game::setup())?;
/// while playback.tick(&mut again) {}
/// assert_eq!((playback.first_difference(), again.hash()), (None, game.hash()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Playback {
    replay: Replay,
    setup: Setup,
    changed: Vec<String>,
    next_input: usize,
    ticks: usize,
    /// The recorded input of each seat that has had any, by its index.
    seats: BTreeMap<usize, Seat>,
    selected_seat_index: usize,
    first_difference: Option<usize>,
}

/// Adds each of the `recorded_mods` that `mod_resolver` does not name. Where one is both installed and bundled, the bundled
/// copy is used only if it is the one that was recorded.
fn select_recorded_mods(mod_resolver: &mut ModResolver, recorded_mods: &BTreeMap<String, BTreeMap<String, u32>>) {
    let named_mods: Vec<DiscoveredMod> = mod_resolver.wanted.iter().map(|wanted| mod_resolver.find(wanted)).collect();
    for (name, recorded_hashes) in recorded_mods {
        if name == "base" || named_mods.iter().any(|found| found.name() == name) {
            continue;
        }
        let bundled = ModSource::Bundled(name.clone());
        let installed = ModSource::Named(name.clone());
        if mod_resolver.find(&bundled).read.is_ok_and(|source| file_hashes(&source) == *recorded_hashes) {
            mod_resolver.wanted.push(bundled);
        } else if mod_resolver.find(&installed).read.is_ok() {
            mod_resolver.wanted.push(installed);
        }
    }
}

impl Playback {
    /// Starts the recorded game. `setup` says only where mods are to be found; they are never read from the replay.
    pub fn start(replay: Replay, setup: Setup) -> Result<(Self, Game), Error> {
        let (start, mut mod_resolver) = (replay.start.clone(), setup.mod_resolver);
        select_recorded_mods(&mut mod_resolver, &start.mods);
        mod_resolver
            .without
            .extend(ON_BY_DEFAULT.map(String::from).into_iter().filter(|name| !start.mods.contains_key(name)));
        let present: BTreeMap<String, _> = mod_resolver
            .read()
            .iter()
            .filter_map(|found| found.read.as_ref().ok())
            .map(|it| (it.name().into(), file_hashes(it)))
            .collect();
        let mut changed = Vec::new();
        for name in BTreeSet::from_iter(start.mods.keys().chain(present.keys())) {
            match (start.mods.get(name), present.get(name)) {
                (Some(then), Some(now)) => {
                    let files = BTreeSet::from_iter(then.keys().chain(now.keys()))
                        .into_iter()
                        .filter(|file| then.get(*file) != now.get(*file));
                    changed.extend(files.map(|file| format!("{name}/{file}")));
                }
                (then, _) => changed.push(format!("{name} ({})", if then.is_some() { "missing" } else { "added" })),
            }
        }

        let mut setup =
            Setup { mod_resolver, ..Setup::default() }.seed(start.seed).mode(&start.mode).sandbox(start.sandbox);
        setup = start.director.iter().fold(setup, |setup, id| setup.director(id));
        setup = start.player.iter().fold(setup, |setup, id| setup.player(Some(id)));
        setup = start.map.iter().fold(setup, |setup, text| setup.map(text));
        setup = start.map_name.iter().fold(setup, |setup, name| setup.map_named(name));
        setup = start.difficulty.into_iter().fold(setup, Setup::difficulty);
        setup.replays_format_1 = start.is_format_1;
        setup.choice.allows_unused_map = true;
        setup.choice.daily = start.daily;
        setup.choice.level = start.level.and_then(|code| code.parse().ok());
        setup = start.settings.iter().take(200).fold(setup, |setup, (key, value)| setup.set(key, value));
        // A setting that the mods no longer have is one more change, and no reason not to open.
        if !changed.is_empty() && setup.clone().load().is_err() {
            let mut settings = std::mem::take(&mut setup.choice.settings);
            settings.retain(|(key, value)| setup.clone().set(key, value).load().is_ok());
            setup.choice.settings = settings;
        }
        let setup = setup.progress(Progress { memory: start.state }).record();

        let mut playback = Self {
            replay,
            setup,
            changed,
            next_input: 0,
            ticks: 0,
            seats: BTreeMap::new(),
            selected_seat_index: 0,
            first_difference: None,
        };
        match playback.rewind() {
            Ok(game) => Ok((playback, game)),
            Err(error) if playback.changed.is_empty() => Err(error),
            Err(error) => {
                Err(Error::Request(format!("{error}; changed since it was recorded: {}", playback.changed.join(", "))))
            }
        }
    }

    /// Goes back to the start, with a new game.
    pub fn rewind(&mut self) -> Result<Game, Error> {
        self.next_input = 0;
        self.ticks = 0;
        self.seats.clear();
        self.selected_seat_index = 0;
        self.setup.clone().start().map(Game::without_its_player)
    }

    /// Runs the next tick. It returns false at the end, and from the first tick that differs.
    pub fn tick(&mut self, game: &mut Game) -> bool {
        for seat in self.seats.values_mut() {
            seat.pressed.clear();
        }
        while let Some(Input(_, change)) = self.replay.inputs.get(self.next_input).filter(|input| input.0 <= self.ticks)
        {
            self.next_input += 1;
            let seat = self.seats.entry(self.selected_seat_index).or_default();
            match change.clone() {
                Change::Seat(seat_index) => self.selected_seat_index = seat_index,
                Change::Held(actions) => seat.held = actions.into_iter().map(Into::into).collect(),
                Change::Pressed(actions) => seat.pressed = actions.into_iter().map(Into::into).collect(),
                Change::Stick([x, y]) => seat.stick = Point::new(x, y).at_most(1.0 + 1e-9),
                Change::Aim(angle) => seat.aim = angle,
                Change::Line(seat_index, line) => game.hear(seat_index, line),
                Change::Blur => game.blur(),
                Change::Stop => game.stop(),
            }
        }
        if self.ticks >= self.length() {
            return false;
        }
        for (seat_index, seat) in game.run.world.borrow_mut().seats.iter_mut().enumerate() {
            seat.take_input_of(self.seats.get(&seat_index).unwrap_or(&Seat::default()));
        }
        game.tick();
        self.ticks += 1;
        // Scripts that have changed may keep other things in their state, and yet play the same.
        let agrees = |now: &Replay| {
            now.digests.last() == self.replay.digests.get(self.ticks - 1)
                && (!self.changed.is_empty() || now.hashes.get(&self.ticks) == self.replay.hashes.get(&self.ticks))
        };
        if !game.replay().is_some_and(agrees) {
            self.first_difference = Some(self.ticks - 1);
        }
        self.first_difference != Some(self.ticks - 1)
    }

    /// The ticks played so far.
    pub fn position(&self) -> usize {
        self.ticks
    }

    /// The ticks that can be played, as far as is known.
    pub fn length(&self) -> usize {
        self.first_difference.unwrap_or(self.replay.ticks())
    }

    /// The first tick, counted from 0, that did not go as it was recorded.
    pub fn first_difference(&self) -> Option<usize> {
        self.first_difference
    }

    /// The scripts and mods that are not as they were.
    pub fn changed(&self) -> &[String] {
        &self.changed
    }
}
