//! Bots on Windows. Its pipes cannot be polled, so each has a thread, and a job ends all that a bot started.

use std::io::{self, Read, Write};
use std::os::windows::io::AsRawHandle;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel, sync_channel};
use std::thread;
use std::time::Duration;

use win32job::{ExtendedLimitInfo, Job};

/// Python's `select` does not take pipes here, and the virtual clock is built on it.
pub const HAS_VIRTUAL_CLOCK: bool = false;
/// A bot that floods is held up once this many reads are waiting.
const MAX_CHUNK_COUNT: usize = 16;

/// The ends of a child's streams. Its job is killed when they are dropped, or when this process ends in any way.
pub struct Pipes {
    _job: Job,
    input: Sender<Vec<u8>>,
    unsent: Arc<AtomicUsize>,
    output: Receiver<Vec<u8>>,
    errors: Receiver<Vec<u8>>,
}

fn listen(source: Option<impl Read + Send + 'static>) -> Receiver<Vec<u8>> {
    let ((sender, chunks), waiting) = (sync_channel(MAX_CHUNK_COUNT), thread::current());
    thread::spawn(move || -> Option<()> {
        let (mut source, mut buffer) = (source?, [0; 8192]);
        loop {
            let count = source.read(&mut buffer).ok().filter(|&count| count > 0)?;
            sender.send(buffer[..count].to_vec()).ok()?;
            waiting.unpark();
        }
    });
    chunks
}

impl Pipes {
    pub fn spawn(mut command: Command, _clock_module: Option<&Path>) -> io::Result<(Child, Self)> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        // This fails only for a child that has already ended.
        job.assign_process(child.as_raw_handle() as isize).ok();
        let ((input, frames), unsent) = (channel::<Vec<u8>>(), Arc::new(AtomicUsize::new(0)));
        let (stdin, left) = (child.stdin.take(), unsent.clone());
        thread::spawn(move || {
            let mut stdin = stdin?;
            frames.into_iter().try_for_each(|frame| {
                stdin.write_all(&frame).ok().map(|()| _ = left.fetch_sub(frame.len(), Ordering::Relaxed))
            })
        });
        let (output, errors) = (listen(child.stdout.take()), listen(child.stderr.take()));
        Ok((child, Self { _job: job, input, unsent, output, errors }))
    }

    pub fn take_signals(&mut self) -> Vec<u8> {
        Vec::new()
    }

    pub fn say_go(&mut self) {}

    pub fn send(&mut self, bytes: &[u8]) {
        self.unsent.fetch_add(bytes.len(), Ordering::Relaxed);
        self.input.send(bytes.into()).ok();
    }

    /// Adds what has come to `output` and `errors`.
    pub fn exchange(&mut self, output: &mut Vec<u8>, errors: &mut Vec<u8>) {
        errors.extend(self.errors.try_iter().take(MAX_CHUNK_COUNT).flatten());
        output.extend(self.output.try_iter().take(MAX_CHUNK_COUNT).flatten());
    }

    pub fn is_blocked_on_input(&mut self) -> bool {
        false
    }

    /// The bytes that have not fitted into its pipe yet.
    pub fn unread(&self) -> usize {
        self.unsent.load(Ordering::Relaxed)
    }
}

pub fn wait_for_any<'a>(_: impl Iterator<Item = &'a Pipes>, longest: Duration) {
    thread::park_timeout(longest);
}

/// Once one has been made, Ctrl-C only asks the command to end. The jobs end what the bots have started.
pub struct ChildReaper(());

impl ChildReaper {
    pub fn new() -> Self {
        crate::signals::install_handlers();
        Self(())
    }
}
