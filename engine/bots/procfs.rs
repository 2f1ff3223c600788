//! Asks Linux whether a bot is blocked on its input.

use std::fs::{self, File};
use std::os::fd::RawFd;
use std::os::unix::fs::{FileExt, MetadataExt};
use std::path::PathBuf;

/// The files of one process in `/proc`. They stay open, since they are read on every tick.
struct ProcessFiles {
    process_id: libc::pid_t,
    threads: File,
    /// The number of the main thread's system call in progress, then its arguments in hexadecimal.
    system_call: File,
    children: File,
}

impl ProcessFiles {
    fn open(process_id: libc::pid_t) -> Option<Self> {
        let open = |name: &str| File::open(format!("/proc/{process_id}/task/{name}")).ok();
        Some(Self {
            process_id,
            threads: open("")?,
            system_call: open(&format!("{process_id}/syscall"))?,
            children: open(&format!("{process_id}/children"))?,
        })
    }
}

/// Returns the start of a file's present text.
fn read_prefix(file: &File) -> Option<String> {
    let mut buffer = [0; 64];
    let length = file.read_at(&mut buffer, 0).ok()?;
    String::from_utf8(buffer[..length].into()).ok()
}

pub struct BlockDetector {
    /// The bot's process, and below it each child that a launcher was last seen waiting for. It is empty where the
    /// system does not have these files.
    processes: Vec<ProcessFiles>,
    /// The name of the pipe that is the bot's stdin.
    input_pipe: Option<PathBuf>,
}

impl BlockDetector {
    /// `input` is this process's end of the bot's stdin.
    pub fn new(process_id: libc::pid_t, input: RawFd) -> Self {
        let input_pipe = fs::read_link(format!("/proc/self/fd/{input}")).ok();
        Self { processes: Vec::from_iter(ProcessFiles::open(process_id)), input_pipe }
    }

    /// Whether the bot is blocked reading its stdin, with no other thread or child that could still write a reply.
    /// A launcher that waits for its only child is judged by that child.
    pub fn is_blocked_on_stdin(&mut self) -> bool {
        self.inspect_process(0) == Some(true)
    }

    fn inspect_process(&mut self, depth: usize) -> Option<bool> {
        let process = self.processes.get(depth)?;
        let system_call = read_prefix(&process.system_call)?;
        let (number, arguments) = system_call.split_once(' ')?;
        match number.parse().ok()? {
            libc::SYS_read if arguments.starts_with("0x0 ") => {
                // A directory has a link from its parent, from itself, and from each subdirectory.
                let has_one_thread = process.threads.metadata().ok()?.nlink() == 3;
                let reads_input_pipe = || {
                    depth == 0 || fs::read_link(format!("/proc/{}/fd/0", process.process_id)).ok() == self.input_pipe
                };
                Some(has_one_thread && read_prefix(&process.children)?.is_empty() && reads_input_pipe())
            }
            libc::SYS_wait4 | libc::SYS_waitid => {
                let child_id = read_prefix(&process.children)?.trim().parse().ok()?;
                if self.processes.get(depth + 1).is_none_or(|child| child.process_id != child_id) {
                    self.processes.truncate(depth + 1);
                    self.processes.push(ProcessFiles::open(child_id)?);
                }
                self.inspect_process(depth + 1)
            }
            _ => Some(false),
        }
    }
}
