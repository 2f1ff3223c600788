//! Sound effects, synthesised from their recipes. Without a sound device the game is simply silent.

use std::collections::HashMap;
use std::f32::consts::TAU;
use std::num::NonZero;
use std::time::{Duration, Instant};

use rodio::buffer::SamplesBuffer;
use rodio::{DeviceSinkBuilder, MixerDeviceSink, Source};
use serde::Deserialize;

use crate::Game;
use crate::maze::Random;
use crate::mods::decode_recording;
use crate::world::Point;

const RATE: NonZero<u32> = NonZero::new(44_100).unwrap();
/// A sound does not start again this soon, so twenty hits at once are one hit.
const MIN_REPEAT_INTERVAL: Duration = Duration::from_millis(45);
const MAX_VOICE_COUNT: usize = 8;
/// The distance in tiles at which a sound is half as loud.
const HALF_VOLUME_AT: f64 = 12.0;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Wave {
    Sine,
    Triangle,
    Square,
    Saw,
    Noise,
}

#[derive(Deserialize)]
struct SynthParams {
    wave: Wave,
    pitch: Vec<f32>,
    glide: bool,
    seconds: f32,
    volume: f32,
}

impl SynthParams {
    /// Samples that start and end at zero, so that they never click.
    fn synthesise(&self) -> Vec<f32> {
        let (rate, mut noise) = (RATE.get() as f32, Random::new(0, "noise"));
        let count = (self.seconds * rate) as usize;
        let (mut phase, mut grain) = (0.0f32, 0.0);
        let sample = |index: usize| {
            let progress = index as f32 / (count - 1) as f32;
            phase += self.pitch_at(progress) / rate;
            if phase >= 1.0 {
                (phase, grain) = (phase.fract(), noise.unit() as f32 * 2.0 - 1.0);
            }
            let level = match self.wave {
                Wave::Sine => (phase * TAU).sin(),
                Wave::Triangle => 4.0 * (phase - 0.5).abs() - 1.0,
                Wave::Square => 0.6f32.copysign(0.5 - phase),
                Wave::Saw => 1.4 * (phase - 0.5),
                Wave::Noise => grain,
            };
            level * self.volume * (index as f32 / (0.004 * rate)).min(1.0) * (1.0 - progress).powf(1.5)
        };
        (0..count).map(sample).collect()
    }

    fn pitch_at(&self, progress: f32) -> f32 {
        let note = |index: usize| self.pitch.get(index).or(self.pitch.last()).copied().unwrap_or(440.0);
        let along = progress * self.pitch.len().saturating_sub(self.glide.into()) as f32;
        let (from, to) = (note(along as usize), note(along as usize + 1));
        if self.glide { from * (to / from).powf(along.fract()) } else { from }
    }
}

fn clip_of(game: &Game, id: &str) -> SamplesBuffer {
    let recipe: Option<SynthParams> = game.sound(id);
    let volume = recipe.as_ref().map_or(0.0, |recipe| recipe.volume);
    let recorded = game.recording(id).and_then(|bytes| decode_recording(&bytes, volume));
    recorded.unwrap_or_else(|| {
        SamplesBuffer::new(NonZero::<u16>::MIN, RATE, recipe.map_or(vec![0.0], |recipe| recipe.synthesise()))
    })
}

pub struct AudioPlayer {
    device: Option<MixerDeviceSink>,
    /// Each sound's samples, and when it last began.
    clips: HashMap<String, (SamplesBuffer, Option<Instant>)>,
    voices_end: Vec<Instant>,
    variety: Random,
}

impl AudioPlayer {
    pub fn open() -> Self {
        let mut device = DeviceSinkBuilder::open_default_sink().ok();
        device.iter_mut().for_each(|device| device.log_on_drop(false));
        Self { device, clips: HashMap::new(), voices_end: Vec::new(), variety: Random::new(0, "pitch") }
    }

    pub fn forget_sounds(&mut self) {
        self.clips.clear();
    }

    pub fn play(&mut self, game: &Game, id: &str, at: Option<Point>, volume: f64) {
        let (Some(device), now) = (&self.device, Instant::now()) else { return };

        let (clip, began) = self.clips.entry(id.into()).or_insert_with(|| (clip_of(game, id), None));
        self.voices_end.retain(|&end| end > now);
        if self.voices_end.len() >= MAX_VOICE_COUNT || began.is_some_and(|began| now - began < MIN_REPEAT_INTERVAL) {
            return;
        }
        *began = Some(now);
        self.voices_end.push(now + clip.total_duration().unwrap_or_default());
        let distance = at.zip(game.world().seated(0)).map_or(0.0, |(at, listener)| (at - listener.position()).length());
        // The nth voice gets 1/n of the first's level, and those of eight voices add up to less than 1.
        let level = 0.36 * volume / self.voices_end.len() as f64 / (1.0 + distance / HALF_VOLUME_AT);
        device.mixer().add(clip.clone().speed(0.96 + 0.08 * self.variety.unit() as f32).amplify(level as f32));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_wave_is_audible_and_starts_and_ends_at_zero() {
        for wave in [Wave::Sine, Wave::Triangle, Wave::Square, Wave::Saw, Wave::Noise] {
            let samples =
                SynthParams { wave, pitch: vec![900.0, 300.0], glide: true, seconds: 0.1, volume: 1.0 }.synthesise();
            let peak = samples.iter().fold(0.0f32, |peak, sample| peak.max(sample.abs()));
            assert!((0.3..=1.0).contains(&peak), "{peak}");
            assert_eq!((samples[0], samples[samples.len() - 1]), (0.0, 0.0));
        }
    }
}
