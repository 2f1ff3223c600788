"""The scheduler. Threads run one at a time, and time moves only when all of them are waiting.

When the next frame is due, it sends `DONE` on the server's channel and blocks until the server answers.
"""

from __future__ import annotations

import _thread
import os
import time
from collections.abc import Callable
from typing import Any

SECOND = 10**9
FRAME = 600_000_000
NEVER = float("inf")
HELLO, DONE, LOCKSTEP = b"h", b"d", b"b"
# A bot that spins, on its input or on the clock, is taken to sleep for a moment after this many tries.
EMPTY_POLLS, CLOCK_READS, MOMENT = 20, 2000, 0.05
POLL_INTERVAL = 0.0005

real_read, real_write = os.read, os.write
real_sleep, real_nanoseconds = time.sleep, time.monotonic_ns


class Waiter:
    def __init__(self, wake: float, is_ready: Callable[[], Any] | None) -> None:
        self.wake, self.is_ready, self.turn = wake, is_ready, _thread.allocate_lock()
        self.turn.acquire()


class Clock:
    def __init__(self, channel: int) -> None:
        self.channel, self.now, self.frames, self.polls, self.reads = channel, 0, 0, 0, 0
        self.waiters: list[Waiter] = []
        self.waits = 0
        self.lead: int | None = None  # over the real clock, once that has taken over
        self.is_waiting_for_server = False
        self.has_used_stdin = False
        # Nanoseconds that the bot sees on its clocks, and that cost it no game time.
        self.free_time = 0

    def request_lockstep(self) -> None:
        """Lets the server go on in lockstep until this clock next finishes a frame."""
        real_write(self.channel, LOCKSTEP)

    def hand_back(self) -> None:
        """From here on threads run freely, and the server goes back to lockstep."""
        if self.lead is None:
            self.lead = self.now - real_nanoseconds()
            self.request_lockstep()
            while self.waiters:
                self.waiters.pop().turn.release()

    def pass_turn(self) -> None:
        """Lets the next thread run, after as many frames as that takes."""
        while self.lead is None:
            chosen = next((it for it in self.waiters if it.is_ready and it.is_ready()), None)
            if not chosen:
                chosen = min(self.waiters, key=lambda it: it.wake)
                if chosen.wake >= self.frames * FRAME:
                    self.wait_for_next_frame()
                    continue
                self.now = max(self.now, int(chosen.wake))
            self.waiters.remove(chosen)
            return chosen.turn.release()

    def wait_for_next_frame(self) -> None:
        self.is_waiting_for_server = True
        real_write(self.channel, DONE)
        if not real_read(self.channel, 1):
            os._exit(1)
        self.is_waiting_for_server = False
        frame_time = self.frames * FRAME
        # With no timeout pending, the frames can catch up with the bot's clocks unnoticed.
        if self.free_time and all(waiter.wake == NEVER for waiter in self.waiters):
            self.free_time = max(0, self.free_time - (frame_time - self.now))
        self.now = frame_time
        self.frames += 1

    def wait(self, is_ready: Callable[[], Any] | None, seconds: float | None) -> None:
        now = self.now if self.lead is None else self.nanoseconds()
        waiter = Waiter(NEVER if seconds is None else now + round(seconds * SECOND), is_ready)
        if self.lead is None:
            self.polls, self.reads, self.waits = 0, 0, self.waits + 1
            self.waiters.append(waiter)
            self.pass_turn()
            waiter.turn.acquire()
        while self.lead is not None and self.nanoseconds() < waiter.wake and not (is_ready and is_ready()):
            real_sleep(POLL_INTERVAL)

    def sleep(self, seconds: float) -> None:
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        self.wait(None, max(seconds, 0.001))

    def until(self, look: Callable[[], Any], seconds: float | None) -> None:
        """Waits, as a poll with that timeout would."""
        if look():
            return
        if seconds is None or seconds > 0:
            return self.wait(look, seconds)
        self.polls += 1
        if self.polls >= EMPTY_POLLS and self.lead is None:
            self.sleep(MOMENT)

    def nanoseconds(self) -> int:
        if self.lead is not None:
            return real_nanoseconds() + self.lead
        self.reads += 1
        if self.reads >= CLOCK_READS:
            self.sleep(MOMENT)
        return self.now
