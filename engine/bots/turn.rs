//! Decides when a bot in lockstep has finished with a frame. It reads no clock and no pipe: the caller supplies both.
//!
//! Ending a turn early makes a bot's next line race with the tick, so that a deterministic bot's score varies. Where
//! the system shows that the bot is blocked on its input, that is exact. Otherwise its last line decides.

use std::time::Duration;

/// The longest turn. It is the pace that bots were written for.
pub const TICK_INTERVAL: Duration = Duration::from_millis(600);
/// How long to wait for an empty line, or a second command, after a command.
const COMMAND_TIMEOUT: Duration = Duration::from_millis(50);
/// The resolution of a wait for output.
const OUTPUT_WAIT: Duration = Duration::from_millis(1);
/// Once this many waits in a row have brought nothing, that kind of line ends the bot's turn at once.
const MAX_FRUITLESS_WAIT_COUNT: u8 = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LineKind {
    /// It acts on the game.
    Command,
    /// Any other text, such as a comment.
    Remark,
    Empty,
}

/// All times are measured from the moment that the latest frame was sent.
#[derive(Default)]
pub struct TurnTracker {
    has_sent_frame: bool,
    /// The kind and the time of the last line of the reply to this frame.
    reply: Option<(LineKind, Duration)>,
    /// The kind of the last line, in any turn.
    last_kind: Option<LineKind>,
    /// For `Command` and for `Remark`.
    fruitless_wait_counts: [u8; 2],
    /// Whether the bot has been seen blocked on its input, so that this can be waited for.
    blocks_on_input: bool,
    /// Whether the previous turn had a reply.
    usually_replies: bool,
    is_complete: bool,
}

impl TurnTracker {
    /// Starts the turn of a new frame.
    pub fn start_turn(&mut self) {
        self.has_sent_frame = true;
        self.usually_replies = self.reply.take().is_some();
        self.is_complete = false;
    }

    /// Records output whose last line is of `kind`. Output from before the bot began to read this frame is the end of
    /// its previous reply.
    pub fn record_output(&mut self, kind: LineKind, has_begun_frame: bool, time: Duration) {
        let continues_reply = self.reply.is_some() || !has_begun_frame;
        if continues_reply && let Some(previous @ (LineKind::Command | LineKind::Remark)) = self.last_kind {
            self.fruitless_wait_counts[previous as usize] = 0;
        }
        // A greeting gets the short wait, whatever its last line is.
        let kind = if self.has_sent_frame { kind } else { LineKind::Command };
        self.last_kind = Some(kind);
        if has_begun_frame {
            self.reply = Some((kind, time));
        }
    }

    /// Records that the bot has read all of its input and is blocked on more.
    pub fn record_block(&mut self) {
        self.blocks_on_input = true;
        self.is_complete = true;
    }

    /// Ends the turn if it is over at `time`.
    pub fn update(&mut self, has_read_frame: bool, time: Duration) {
        if self.is_complete {
            return;
        }
        let is_late = time >= TICK_INTERVAL;
        match self.reply {
            Some(_) if self.blocks_on_input => self.blocks_on_input = !is_late,
            Some((LineKind::Empty, _)) => self.is_complete = has_read_frame,
            Some((kind, reply_time)) if has_read_frame => {
                let has_timed_out = is_late || (kind == LineKind::Command && time >= reply_time + COMMAND_TIMEOUT);
                let wait_count = &mut self.fruitless_wait_counts[kind as usize];
                self.is_complete = has_timed_out || *wait_count == MAX_FRUITLESS_WAIT_COUNT;
                *wait_count = MAX_FRUITLESS_WAIT_COUNT.min(*wait_count + u8::from(has_timed_out));
            }
            _ => {}
        }
        self.is_complete |= is_late;
    }

    /// Whether output is expected at `time`, so that waiting for it is cheaper than looking for a block.
    pub fn expects_output(&self, time: Duration) -> bool {
        self.usually_replies && self.reply.is_none() && time < OUTPUT_WAIT
    }

    pub fn is_complete(&self) -> bool {
        self.is_complete
    }
}

#[cfg(test)]
mod tests {
    use super::LineKind::{Command, Empty, Remark};
    use super::*;

    /// Plays a turn in which the bot writes `lines` at the given milliseconds, and has read the whole frame from
    /// `read_ms` on. Returns the millisecond at which the turn ends.
    fn play_turn(tracker: &mut TurnTracker, lines: &[(LineKind, u64)], read_ms: u64) -> u64 {
        tracker.start_turn();
        for millisecond in 0.. {
            let time = Duration::from_millis(millisecond);
            for &(kind, _) in lines.iter().filter(|(_, line_ms)| *line_ms == millisecond) {
                tracker.record_output(kind, true, time);
            }
            tracker.update(millisecond >= read_ms, time);
            if tracker.is_complete() {
                return millisecond;
            }
        }
        unreachable!()
    }

    fn play_turns(lines: &[(LineKind, u64)], read_ms: u64) -> [u64; 5] {
        let mut tracker = TurnTracker::default();
        [(); 5].map(|()| play_turn(&mut tracker, lines, read_ms))
    }

    #[test]
    fn a_reply_before_the_end_of_the_frame_counts_once_the_frame_is_read() {
        assert_eq!(play_turns(&[(Empty, 1)], 4), [4; 5]);
    }

    #[test]
    fn a_comment_does_not_end_a_turn_that_goes_on() {
        assert_eq!(play_turns(&[(Remark, 1), (Command, 300), (Empty, 310)], 0), [310; 5]);
    }

    #[test]
    fn a_bot_that_writes_one_line_for_each_frame_soon_runs_at_full_speed() {
        assert_eq!(play_turns(&[(Command, 1)], 0), [51, 51, 51, 1, 1]);
        assert_eq!(play_turns(&[(Remark, 1)], 0), [600, 600, 600, 1, 1]);
    }

    #[test]
    fn a_silent_bot_gets_the_whole_interval() {
        assert_eq!(play_turns(&[], 0), [600; 5]);
    }

    #[test]
    fn the_end_of_an_earlier_reply_does_not_end_the_turn() {
        let mut tracker = TurnTracker::default();
        tracker.start_turn();
        tracker.record_output(Empty, false, Duration::ZERO);
        tracker.update(true, Duration::from_millis(599));
        assert!(!tracker.is_complete());
    }

    #[test]
    fn a_bot_that_stops_blocking_on_its_input_is_waited_for_only_once() {
        let mut tracker = TurnTracker::default();
        tracker.record_block();
        assert_eq!([(); 2].map(|()| play_turn(&mut tracker, &[(Empty, 1)], 0)), [600, 1]);
    }
}
