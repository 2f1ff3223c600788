//! A run as a film: the CPU painter's frames, piped to ffmpeg or made into a GIF.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread::JoinHandle;

use super::{AtomicFile, Game};
use crate::render::{Frame, paint};

const MAX_FRAME_RATE: f64 = 30.0;
/// A GIF is large and slow to make, so it gets fewer frames and fewer pixels.
const GIF_FRAME_RATE: f64 = 10.0;
const GIF_WIDTH: u32 = 768;
const CLOSING_SECONDS: f64 = 3.0;

pub struct VideoEncoder {
    size: [u32; 2],
    ticks_a_frame: u64,
    frames_a_second: f64,
    ticks: u64,
    /// Before `file`, so that it has stopped writing when the draft is removed.
    encoder: Encoder,
    file: AtomicFile,
}

/// A thread that encodes one frame while the next is painted.
struct Encoder {
    frames: Option<SyncSender<Vec<u8>>>,
    thread: Option<JoinHandle<io::Result<()>>>,
}

impl Encoder {
    /// Ends the stream of frames, and waits until the file is complete.
    fn close(&mut self) -> io::Result<()> {
        self.frames = None;
        let Some(thread) = self.thread.take() else { return Ok(()) };
        thread.join().unwrap_or_else(|_| Err(io::Error::other("the encoder failed")))
    }
}

impl Drop for Encoder {
    fn drop(&mut self) {
        self.close().ok();
    }
}

impl VideoEncoder {
    /// Fails at once if the file cannot be written, or if it needs ffmpeg and that is missing.
    pub fn open(path: &Path, is_gif: bool, game: &Game) -> io::Result<Self> {
        let size: [u32; 2] = serde_json::from_value(game.vm.mode().definition.data["film_size"].clone())?;
        let shrink = if is_gif { f64::from(GIF_WIDTH.min(size[0])) / f64::from(size[0]) } else { 1.0 };
        // H.264 needs even sides.
        let size = size.map(|side| ((f64::from(side) * shrink) as u32).next_multiple_of(2));
        let tick_rate = game.world().tick_rate;
        let ticks_a_frame = (tick_rate / if is_gif { GIF_FRAME_RATE } else { MAX_FRAME_RATE }).ceil();
        let ((frames, queue), frames_a_second) = (sync_channel(1), tick_rate / ticks_a_frame);
        let file = AtomicFile::create(path)?;
        let start_writer = if is_gif { gif_writer } else { ffmpeg_writer };
        let thread = start_writer(file.get_write_path(), size, frames_a_second, queue)?;
        let encoder = Encoder { frames: Some(frames), thread: Some(thread) };
        Ok(Self { size, ticks_a_frame: ticks_a_frame as u64, frames_a_second, ticks: 0, encoder, file })
    }

    /// To be called after every tick.
    pub fn add_tick(&mut self, game: &mut Game) {
        if self.ticks.is_multiple_of(self.ticks_a_frame) {
            let time = (self.ticks / self.ticks_a_frame) as f64 / self.frames_a_second;
            let scene = game.scene(Frame { size: self.size, time, between_ticks: 1.0, still: false }, &[], |_, _| ());
            if let Some(frames) = &self.encoder.frames
                && let Some(pixmap) = paint(&scene, game.run.scene_builder.borrow_mut().atlas())
            {
                // If the encoder has failed, `finish` says why.
                frames.send(pixmap.take()).ok();
            }
        }
        self.ticks += 1;
    }

    /// Holds the last moment for long enough to read it, and replaces the file.
    pub fn finish(mut self, game: &mut Game) -> io::Result<()> {
        (0..(CLOSING_SECONDS * self.frames_a_second) as u64 * self.ticks_a_frame).for_each(|_| self.add_tick(game));
        self.encoder.close()?;
        self.file.commit()
    }
}

fn gif_writer(
    path: &Path,
    size: [u32; 2],
    rate: f64,
    queue: Receiver<Vec<u8>>,
) -> io::Result<JoinHandle<io::Result<()>>> {
    let [width, height] = size.map(|side| side as u16);
    let mut encoder =
        gif::Encoder::new(BufWriter::new(File::create(path)?), width, height, &[]).map_err(io::Error::other)?;
    Ok(std::thread::spawn(move || {
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        for mut pixels in queue {
            let frame = gif::Frame {
                delay: (100.0 / rate).round() as u16,
                ..gif::Frame::from_rgba_speed(width, height, &mut pixels, 30)
            };
            encoder.write_frame(&frame).map_err(io::Error::other)?;
        }
        encoder.into_inner().map_err(io::Error::other)?.flush()
    }))
}

fn ffmpeg_writer(
    path: &Path,
    [width, height]: [u32; 2],
    rate: f64,
    queue: Receiver<Vec<u8>>,
) -> io::Result<JoinHandle<io::Result<()>>> {
    let options = format!(
        "-loglevel error -y -f rawvideo -pixel_format rgba -video_size {width}x{height} -framerate {rate} -i - \
        -c:v libx264 -preset ultrafast -pix_fmt yuv420p -movflags +faststart -f mp4"
    );
    let (mut command, mut complaints) = (Command::new("ffmpeg"), tempfile::tempfile()?);
    // An absolute path can be taken neither for an option nor for a protocol.
    command.args(options.split_whitespace()).arg(path);
    // Ctrl-C makes ffmpeg finish a partial file, which must not be mistaken for the whole.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let started = command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(complaints.try_clone()?).spawn();
    let mut ffmpeg = started.map_err(|error| {
        io::Error::other(format!("ffmpeg could not be started ({error}); install it, or write a .gif"))
    })?;
    Ok(std::thread::spawn(move || {
        let fed = ffmpeg
            .stdin
            .take()
            .map_or(Ok(()), |mut input| queue.into_iter().try_for_each(|pixels| input.write_all(&pixels)));
        if ffmpeg.wait()?.success() {
            return fed;
        }
        let mut said = String::new();
        complaints.rewind().and_then(|()| complaints.take(2000).read_to_string(&mut said))?;
        Err(io::Error::other(format!("ffmpeg failed: {}", said.trim())))
    }))
}
