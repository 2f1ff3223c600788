//! Watches how much a bot writes, for floods and for output that is stuck in a buffer.

const MAX_LINE_LENGTH: usize = 1 << 16;
const MAX_LINES_PER_TICK: usize = 5000;
/// In a whole match. A chatty bot writes a few megabytes.
const MAX_BYTE_COUNT: usize = 24 << 20;
/// A replay stores every line that is not empty. A match may have this many, and `LINE_ALLOWANCE_PER_TICK` more for
/// each tick.
const MAX_LINE_COUNT: usize = 500_000;
const LINE_ALLOWANCE_PER_TICK: usize = 2;

/// This many bytes at once, after this many ticks with none, are a full buffer of the C library or of Python.
const MIN_BUFFER_SIZE: usize = 4000;
const MIN_SILENT_TICK_COUNT: usize = 10;
/// A bot may reasonably send no command in a shorter match.
const MIN_TICKS_FOR_COMMAND: usize = 50;

#[derive(Debug, Clone, Copy, thiserror::Error)]
pub enum Flood {
    #[error("over {MAX_LINES_PER_TICK} lines in a tick")]
    LinesInTick,
    #[error("a line of over {} kB", MAX_LINE_LENGTH >> 10)]
    LineLength,
    #[error("over {} MB", MAX_BYTE_COUNT >> 20)]
    Bytes,
    #[error("over {MAX_LINE_COUNT} lines")]
    Lines,
}

/// A sign that a bot does not flush its output.
#[derive(Debug, Clone, Copy, thiserror::Error)]
pub enum BufferingSymptom {
    #[error("wrote no output")]
    NoOutput,
    #[error("sent no command")]
    NoCommand,
    #[error("wrote its output late, a full buffer at a time")]
    Bursts,
}

#[derive(Default)]
pub struct OutputMonitor {
    byte_count: usize,
    line_count: usize,
    has_command: bool,
    last_output_tick: usize,
    has_burst: bool,
}

impl OutputMonitor {
    /// Records one read of `byte_count` bytes, with `line_count` lines that are not empty.
    pub fn record_output(&mut self, byte_count: usize, line_count: usize, has_command: bool, tick: usize) {
        self.has_burst |= byte_count >= MIN_BUFFER_SIZE && tick - self.last_output_tick >= MIN_SILENT_TICK_COUNT;
        self.byte_count += byte_count;
        self.line_count += line_count;
        self.has_command |= has_command;
        self.last_output_tick = tick;
    }

    pub fn find_flood(&self, lines_in_tick: usize, unfinished_line_length: usize, tick: usize) -> Option<Flood> {
        if lines_in_tick > MAX_LINES_PER_TICK {
            Some(Flood::LinesInTick)
        } else if unfinished_line_length > MAX_LINE_LENGTH {
            Some(Flood::LineLength)
        } else if self.byte_count > MAX_BYTE_COUNT {
            Some(Flood::Bytes)
        } else if self.line_count > MAX_LINE_COUNT + LINE_ALLOWANCE_PER_TICK * tick {
            Some(Flood::Lines)
        } else {
            None
        }
    }

    /// Judges a whole match of `tick_count` ticks.
    pub fn find_buffering_symptom(&self, tick_count: usize) -> Option<BufferingSymptom> {
        if self.byte_count == 0 && tick_count >= MIN_SILENT_TICK_COUNT {
            Some(BufferingSymptom::NoOutput)
        } else if self.has_burst {
            Some(BufferingSymptom::Bursts)
        } else if !self.has_command && tick_count > MIN_TICKS_FOR_COMMAND {
            Some(BufferingSymptom::NoCommand)
        } else {
            None
        }
    }
}
