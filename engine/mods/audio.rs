//! A mod's WAV and Ogg Vorbis files.

use std::io::Cursor;
use std::sync::Arc;

use rodio::{Decoder, Source};

const MAX_DURATION_SECONDS: u64 = 30;

pub type Recording = Decoder<Cursor<Arc<[u8]>>>;

pub fn is_recording(file: &str) -> bool {
    [".wav", ".ogg"].iter().any(|extension| file.to_lowercase().ends_with(extension))
}

/// Reads the header. Samples are decoded as they are taken.
pub fn open_recording(bytes: &Arc<[u8]>) -> Result<Recording, String> {
    // The decoder panics on some damaged headers, such as one whose rate is zero.
    let open =
        || Decoder::builder().with_data(Cursor::new(bytes.clone())).with_byte_len(bytes.len() as u64).build().ok();
    let recording =
        std::panic::catch_unwind(open).ok().flatten().ok_or("it is not a readable WAV or Ogg Vorbis file")?;
    match recording.total_duration().unwrap_or_default().as_secs() {
        seconds if seconds > MAX_DURATION_SECONDS => {
            Err(format!("a sound may last {MAX_DURATION_SECONDS} s, and this lasts {seconds}"))
        }
        _ => Ok(recording),
    }
}

#[cfg(feature = "window")]
pub fn decode_recording(bytes: &Arc<[u8]>, volume: f32) -> Option<rodio::buffer::SamplesBuffer> {
    // A header can lie about the length. This is the longest sound in stereo at 192 kHz.
    const MAX_SAMPLE_COUNT: usize = (MAX_DURATION_SECONDS as usize + 1) * 2 * 192_000;
    let decode = || {
        let recording = open_recording(bytes).ok()?;
        let (channels, rate) = (recording.channels(), recording.sample_rate());
        // A file of floats can hold NaN, or anything up to deafening.
        let tame = |sample: f32| if sample.is_nan() { 0.0 } else { sample.clamp(-1.0, 1.0) * volume };
        Some(rodio::buffer::SamplesBuffer::new(
            channels,
            rate,
            recording.take(MAX_SAMPLE_COUNT).map(tame).collect::<Vec<_>>(),
        ))
    };
    std::panic::catch_unwind(decode).ok().flatten()
}
