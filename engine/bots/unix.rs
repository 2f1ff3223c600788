//! Bots on Linux and macOS: pipes that never block, and seeing to it that nothing a bot started outlives the command.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::time::Duration;
use std::{env, fs, iter};

pub const HAS_VIRTUAL_CLOCK: bool = true;
/// The most that is taken from a pipe at once. It is more than a pipe holds.
const MAX_READ_BYTES: usize = 1 << 17;
const READ_BUFFER_SIZE: usize = 2048;

/// The ends of a child's streams. Its whole group is killed when they are dropped.
pub struct Pipes {
    group: libc::pid_t,
    input: PipeWriter,
    /// The child's end of that, since only Linux counts a pipe's bytes from the end that writes.
    waiting: PipeReader,
    /// Its stdout, its stderr, and the channel of the virtual clock, each until it closes.
    output: Option<PipeReader>,
    errors: Option<PipeReader>,
    channel: Option<UnixStream>,
    unsent: Vec<u8>,
    #[cfg(target_os = "linux")]
    block_detector: super::procfs::BlockDetector,
}

fn never_block(end: &impl AsRawFd) {
    // SAFETY: the descriptor is open, and this only sets a flag on it.
    unsafe { libc::fcntl(end.as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK) };
}

/// Appends the available bytes to `into`, and drops a `source` that has closed.
fn drain(source: &mut Option<impl Read>, into: &mut Vec<u8>) {
    let Some(reader) = source else { return };
    let mut buffer = [0; READ_BUFFER_SIZE];
    for _ in 0..MAX_READ_BYTES / READ_BUFFER_SIZE {
        let Ok(length) = reader.read(&mut buffer) else { return };
        into.extend_from_slice(&buffer[..length]);
        if length == 0 {
            *source = None;
            return;
        }
        // A short read has emptied the source, so another would only cost a system call.
        if length < READ_BUFFER_SIZE {
            return;
        }
    }
}

impl Pipes {
    /// With a `clock_module`, a Python that it runs will load that folder's `sitecustomize`.
    pub fn spawn(mut command: Command, clock_module: Option<&Path>) -> io::Result<(Child, Self)> {
        let ((stdin, input), (output, stdout), (errors, stderr), (channel, far_end)) =
            (io::pipe()?, io::pipe()?, io::pipe()?, UnixStream::pair()?);
        let waiting = stdin.try_clone()?;
        command.stdin(stdin).stdout(stdout).stderr(stderr).process_group(0);
        let inherited = clock_module.map(|_| far_end.as_raw_fd());
        if let Some(folder) = clock_module {
            let users = env::var_os("PYTHONPATH").unwrap_or_default();
            let paths =
                iter::once(folder.into()).chain(env::split_paths(&users).filter(|path| !path.as_os_str().is_empty()));
            command.env("PYTHONPATH", env::join_paths(paths).map_err(io::Error::other)?);
            command.env("MAZEWRIGHT_CLOCK", far_end.as_raw_fd().to_string());
        }
        // SAFETY: between fork and exec this makes only system calls, and allocates nothing.
        unsafe {
            command.pre_exec(move || {
                inherited.map(|end| libc::fcntl(end, libc::F_SETFD, 0));
                #[cfg(target_os = "linux")]
                libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
                Ok(())
            })
        };
        let child = command.spawn()?;
        [input.as_raw_fd(), output.as_raw_fd(), errors.as_raw_fd(), channel.as_raw_fd()].iter().for_each(never_block);
        let (group, output, errors, channel) = (child.id() as libc::pid_t, Some(output), Some(errors), Some(channel));
        let pipes = Self {
            #[cfg(target_os = "linux")]
            block_detector: super::procfs::BlockDetector::new(group, input.as_raw_fd()),
            group,
            input,
            waiting,
            output,
            errors,
            channel,
            unsent: Vec::new(),
        };
        Ok((child, pipes))
    }

    pub fn take_signals(&mut self) -> Vec<u8> {
        let mut signals = Vec::new();
        drain(&mut self.channel, &mut signals);
        signals
    }

    pub fn say_go(&mut self) {
        self.channel.as_mut().map(|channel| channel.write(b"g"));
    }

    pub fn send(&mut self, bytes: &[u8]) {
        self.unsent.extend_from_slice(bytes);
        if let Ok(count) = self.input.write(&self.unsent) {
            self.unsent.drain(..count);
        }
    }

    /// Sends what is waiting, and adds what has come to `output` and `errors`.
    pub fn exchange(&mut self, output: &mut Vec<u8>, errors: &mut Vec<u8>) {
        if !self.unsent.is_empty() {
            self.send(&[]);
        }
        drain(&mut self.errors, errors);
        drain(&mut self.output, output);
    }

    /// The bytes that it has been sent and has not taken.
    pub fn unread(&self) -> usize {
        let mut in_pipe: libc::c_int = 0;
        // SAFETY: the descriptor is open, and FIONREAD writes one int.
        unsafe { libc::ioctl(self.waiting.as_raw_fd(), libc::FIONREAD, &mut in_pipe) };
        self.unsent.len() + in_pipe as usize
    }

    /// Whether it is known to have read all of its input, and to be blocked on more.
    pub fn is_blocked_on_input(&mut self) -> bool {
        cfg_select! {
            target_os = "linux" => self.unread() == 0 && self.block_detector.is_blocked_on_stdin(),
            _ => false,
        }
    }

    fn sources(&self) -> impl Iterator<Item = RawFd> {
        let pipes = [&self.output, &self.errors].map(|pipe| pipe.as_ref().map(AsRawFd::as_raw_fd));
        pipes.into_iter().flatten().chain(self.channel.as_ref().map(AsRawFd::as_raw_fd))
    }
}

impl Drop for Pipes {
    fn drop(&mut self) {
        // SAFETY: this only sends a signal, to the group that the child was started in.
        unsafe { libc::killpg(self.group, libc::SIGKILL) };
    }
}

pub fn wait_for_any<'a>(all: impl Iterator<Item = &'a Pipes>, longest: Duration) {
    let mut watched: Vec<_> =
        all.flat_map(Pipes::sources).map(|fd| libc::pollfd { fd, events: libc::POLLIN, revents: 0 }).collect();
    // SAFETY: the pointer and the length are those of a live vector.
    unsafe { libc::poll(watched.as_mut_ptr(), watched.len() as libc::nfds_t, longest.as_millis() as libc::c_int + 1) };
}

/// While one lives, Ctrl-C only asks the command to end. When it is dropped, every child of the process is killed.
pub struct ChildReaper(());

impl ChildReaper {
    pub fn new() -> Self {
        crate::signals::install_handlers();
        // A grandchild that has left its bot's group then becomes a child here, and not of init.
        // SAFETY: this only sets a flag of this process.
        #[cfg(target_os = "linux")]
        unsafe {
            libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1)
        };
        Self(())
    }
}

fn children() -> Vec<libc::pid_t> {
    let child = |entry: fs::DirEntry| {
        let id = entry.file_name().to_str()?.parse().ok()?;
        let status = fs::read(entry.path().join("stat")).ok()?;
        // After the name in brackets come the state and the parent.
        let parent: u32 =
            String::from_utf8_lossy(&status).rsplit(')').next()?.split_whitespace().nth(1)?.parse().ok()?;
        (parent == std::process::id()).then_some(id)
    };
    fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child).collect()
}

impl Drop for ChildReaper {
    fn drop(&mut self) {
        // Each round orphans the next generation.
        for generation in std::iter::repeat_with(children).take(100).take_while(|generation| !generation.is_empty()) {
            // SAFETY: these are children that have not been waited for, so their ids cannot have been reused.
            generation.into_iter().for_each(|id| unsafe {
                if libc::kill(id, libc::SIGKILL) == 0 {
                    libc::waitpid(id, std::ptr::null_mut(), 0);
                }
            });
        }
    }
}
