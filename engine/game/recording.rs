//! Recording a run. Input is taken at the seat, so a person, a script and a bot are all alike.

use std::rc::Rc;

use serde::Serialize;

use super::Game;
use super::replay::{Change, Input, MAX_UNPACKED_SIZE, Replay, Start};
use crate::maze::Fingerprint;
use crate::script::Event;
use crate::world::Seat;

/// Nearly five hours at 60 ticks a second.
const MAX_TICK_COUNT: usize = 1_000_000;
/// The limit on `Recorder::json_size`. It leaves room for the digests, and for the tick that passes it.
const MAX_JSON_SIZE: usize = MAX_UNPACKED_SIZE as usize - (16 << 20);

fn measure_json(value: &impl Serialize) -> usize {
    serde_json::to_vec(value).map_or(0, |json| json.len() + ",".len())
}

pub(super) struct Recorder {
    pub replay: Replay,
    is_over: bool,
    /// The bytes that the start, the inputs and the hashes will take in the file, before compression.
    json_size: usize,
    /// Each seat as last recorded.
    seats: Vec<Seat>,
    /// From the latest `Change::Seat`.
    selected_seat_index: usize,
    /// The grid's hash, with the revision that it is of.
    grid: (u64, Fingerprint),
}

impl Recorder {
    pub fn new(start: Start) -> Self {
        let json_size = measure_json(&start);
        let replay = Replay { start, inputs: Vec::new(), digests: Vec::new(), hashes: Default::default() };
        Self {
            replay,
            is_over: false,
            json_size,
            seats: Vec::new(),
            selected_seat_index: 0,
            grid: (0, Fingerprint::default()),
        }
    }

    fn add_seat_changes(&mut self, seat_index: usize, seat: &Seat) {
        let previous = &mut self.seats[seat_index];
        let list_names = |actions: &[Rc<str>]| actions.iter().map(|action| action.to_string()).collect();
        let changes = [
            (seat.held != previous.held).then(|| Change::Held(list_names(&seat.held))),
            (!seat.pressed.is_empty()).then(|| Change::Pressed(list_names(&seat.pressed))),
            (seat.stick != previous.stick).then_some(Change::Stick([seat.stick.x, seat.stick.y])),
            (seat.aim != previous.aim).then_some(Change::Aim(seat.aim)),
        ];
        previous.take_input_of(seat);
        for change in changes.into_iter().flatten() {
            if self.selected_seat_index != seat_index {
                self.selected_seat_index = seat_index;
                self.add(Change::Seat(seat_index));
            }
            self.add(change);
        }
    }

    fn add(&mut self, change: Change) {
        let input = Input(self.replay.digests.len(), change);
        self.json_size += measure_json(&input);
        self.replay.inputs.push(input);
    }
}

impl Game {
    /// The run so far, if [`Setup::record`](crate::Setup::record) asked for it.
    pub fn replay(&self) -> Option<&Replay> {
        self.recorder.as_ref().map(|recorder| &recorder.replay)
    }

    fn open_recorder(&mut self) -> Option<&mut Recorder> {
        self.recorder.as_mut().filter(|recorder| !recorder.is_over)
    }

    pub(super) fn record(&mut self, change: Change) {
        if let Some(recorder) = self.open_recorder() {
            recorder.add(change);
        }
        self.end_recording_if_full();
    }

    fn end_recording_if_full(&mut self) {
        let is_full =
            |recorder: &mut Recorder| recorder.replay.ticks() == MAX_TICK_COUNT || recorder.json_size > MAX_JSON_SIZE;
        if self.open_recorder().is_some_and(is_full) {
            self.end_recording("it is as long as a replay can be");
        }
    }

    /// The rules may now be other than they were.
    pub(super) fn note_edit(&mut self, why: &str) {
        self.edited_map = Some(self.run.world.borrow().map_number);
        self.end_recording(why);
    }

    /// Ends the recording, because of something that a replay could not repeat.
    pub(super) fn end_recording(&mut self, why: &str) {
        if self.open_recorder().map(|recorder| recorder.is_over = true).is_some() {
            self.run.emit(Event::RecordingEnded(why.into()));
        }
    }

    /// Records how each seat differs from the last tick's.
    pub(super) fn record_input(&mut self) {
        let Some(recorder) = self.recorder.as_mut().filter(|recorder| !recorder.is_over) else { return };
        let seats = &self.run.world.borrow().seats;
        recorder.seats.resize_with(seats.len(), Seat::default);
        for (seat_index, seat) in seats.iter().enumerate() {
            recorder.add_seat_changes(seat_index, seat);
        }
    }

    /// Hashing every script's state each tick would be slow, so this takes what that state acts through: the world,
    /// the random streams, and what was sent to the seats.
    pub(super) fn record_outcome(&mut self) {
        let hash =
            (self.ticks_since_report == 0 && self.open_recorder().is_some()).then(|| format!("{:016x}", self.hash()));
        let Some(recorder) = self.recorder.as_mut().filter(|recorder| !recorder.is_over) else { return };
        let world = self.run.world.borrow();
        if recorder.grid.0 != world.revision {
            recorder.grid = (world.revision, world.map.grid.fingerprint(Fingerprint::default()));
        }
        let digest =
            world.seats.iter().fold(world.fingerprint_of_motion(recorder.grid.1), |hash, seat| hash.bytes(&seat.sent));
        let streams = self.run.streams.borrow();
        let rules = streams.iter().filter(|(name, _)| name.starts_with("rules "));
        let digest = rules.fold(digest, |hash, (_, stream)| hash.word(stream.clone().word())).finish();
        recorder.replay.digests.push((digest.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as u16);
        if let Some(hash) = hash {
            recorder.json_size += measure_json(&(recorder.replay.ticks(), &hash));
            recorder.replay.hashes.insert(recorder.replay.ticks(), hash);
        }
        drop((world, streams));
        self.end_recording_if_full();
    }
}
