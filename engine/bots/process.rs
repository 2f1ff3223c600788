//! A child process that is read by the line and never waited for, and that takes all that it started with it.

use std::path::Path;
use std::process::{Child, Command};
use std::time::Duration;
use std::{env, io};

use super::system::Pipes;
use crate::mods::plain_text;

const MAX_STDERR_BYTES: usize = 1500;

pub struct Process {
    /// Before the child, so that its group is killed while its id is still taken.
    pub pipes: Pipes,
    child: KillOnDrop,
    pub written: usize,
    unfinished: Vec<u8>,
    last_errors: Vec<u8>,
}

struct KillOnDrop(Child);

impl Drop for KillOnDrop {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

impl Process {
    pub fn start(words: &[String], clock_module: Option<&Path>, timeout: Duration) -> io::Result<Self> {
        let (program, arguments) = words.split_first().ok_or_else(|| io::Error::other("its command is empty"))?;
        let mut command = Command::new(program);
        command.args(arguments).env("PYTHONHASHSEED", env::var_os("PYTHONHASHSEED").unwrap_or("0".into()));
        command.env("MAZEWRIGHT_TIMEOUT", timeout.as_secs_f64().to_string());
        let (child, pipes) =
            Pipes::spawn(command, clock_module).map_err(|error| io::Error::other(format!("{program}: {error}")))?;
        Ok(Self { pipes, child: KillOnDrop(child), written: 0, unfinished: Vec::new(), last_errors: Vec::new() })
    }

    /// How it ended, if it has.
    pub fn ending(&mut self) -> Option<String> {
        let status = self.child.0.try_wait().ok()??;
        Some(if status.success() { "exited".into() } else { format!("crashed ({status})") })
    }

    pub fn send(&mut self, bytes: &[u8]) {
        self.written += bytes.len();
        self.pipes.send(bytes);
    }

    /// Sends what is waiting, and returns the whole lines that have come.
    pub fn exchange(&mut self) -> Vec<u8> {
        self.pipes.exchange(&mut self.unfinished, &mut self.last_errors);
        self.last_errors.drain(..self.last_errors.len().saturating_sub(MAX_STDERR_BYTES));
        let whole = self.unfinished.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
        self.unfinished.drain(..whole).collect()
    }

    pub fn unfinished_line(&self) -> usize {
        self.unfinished.len()
    }

    /// Returns the end of its stderr.
    pub fn kill(mut self) -> String {
        self.exchange();
        plain_text(String::from_utf8_lossy(&self.last_errors).trim())
    }
}
