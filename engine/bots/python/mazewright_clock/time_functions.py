"""Makes `time` and `datetime` follow the virtual clock."""

from __future__ import annotations

import datetime
import gc
import sys
import time
from collections.abc import Callable
from types import FrameType
from typing import Any

from .clock import FRAME, SECOND, Clock, real_nanoseconds, real_sleep
from .processes import ChildProcesses

# Where the monotonic clocks start. A fixed value keeps floating-point rounding the same in every match.
UPTIME = 86_400 * SECOND
# A loop is slow once it has taken this long in all, and at least this long for each clock read, in nanoseconds.
MIN_LOOP_TIME, MIN_TIME_PER_READ = 20_000_000, 100_000
# A slow loop lets a frame pass after this long, in case it is the bot's main loop.
MAX_LOOP_TIME = 5 * SECOND


class DeadlineLoopDetector:
    """Lets time pass for a loop such as `while time.time() < deadline: search()`.

    Time stands still while a bot computes, and the count of clock reads is too slow a substitute when `search` is
    costly. The time of such a loop is therefore measured, and shown on the bot's clocks as free time. Any other reads
    of the clock stay repeatable.
    """

    def __init__(self, clock: Clock, children: ChildProcesses) -> None:
        self.clock = clock
        self.children = children
        self.wait_count = -1
        # For each call site since the latest wait: the work time and the count of reads at its first read.
        self.first_reads: dict[object, tuple[int, int]] = {}
        # In a slow loop: the work time at its start, and at the latest read.
        self.loop_start: int | None = None
        self.latest_work_time = 0

    def record_read(self, caller: FrameType) -> None:
        clock = self.clock
        if self.wait_count != clock.waits:
            self.wait_count = clock.waits
            self.first_reads.clear()
            self.loop_start = None
        # The work of a child process is not in the bot's CPU time.
        work_time = real_nanoseconds() if self.children.has_started_any else time.process_time_ns()
        if self.loop_start is None:
            outer = caller.f_back or caller
            call_site = (id(caller.f_code), caller.f_lasti, id(outer.f_code), outer.f_lasti)
            start_time, start_read_count = self.first_reads.setdefault(call_site, (work_time, clock.reads))
            if work_time - start_time < max(MIN_LOOP_TIME, (clock.reads - start_read_count) * MIN_TIME_PER_READ):
                return
            self.loop_start = self.latest_work_time = start_time
        clock.free_time += work_time - self.latest_work_time
        self.latest_work_time = work_time
        if work_time - self.loop_start > MAX_LOOP_TIME:
            clock.sleep(FRAME / SECOND)


def replace_time_functions(clock: Clock, children: ChildProcesses) -> None:
    detector = DeadlineLoopDetector(clock, children)
    # A whole second, so that differences of `time.time()` round alike in every match.
    epoch = int(time.time()) * SECOND

    def read_elapsed() -> int:
        """Must be called directly by the function that the bot called."""
        caller = sys._getframe(1).f_back
        if clock.lead is None and caller and caller.f_globals.get("__name__") != "logging":
            detector.record_read(caller)
        return clock.nanoseconds() + clock.free_time

    def sleep(seconds: float) -> None:
        caller = sys._getframe(0).f_back if children.has_started_any else None
        if caller and children.is_awaited_by_sleep(caller.f_globals.get("__name__", "")):
            real_sleep(seconds)
            children.add_free_time(seconds)
        else:
            clock.sleep(seconds)

    def replace_clock(name: str, origin: int) -> None:
        vars(time)[name] = lambda: (origin + read_elapsed()) / SECOND
        vars(time)[f"{name}_ns"] = lambda: origin + read_elapsed()

    vars(time)["sleep"] = sleep
    replace_clock("time", epoch)
    replace_clock("monotonic", UPTIME)
    replace_clock("perf_counter", UPTIME)
    replace_calendar_functions()


def replace_calendar_functions() -> None:
    """These read the system's clock in C when they are not given a time."""

    def default_to(real_function: Callable[[Any], Any], get_default: Callable[[], Any]) -> Callable[..., Any]:
        return lambda moment=None: real_function(get_default() if moment is None else moment)

    real_strftime = time.strftime
    for name in ("localtime", "gmtime", "ctime"):
        vars(time)[name] = default_to(vars(time)[name], time.time)
    vars(time)["asctime"] = default_to(time.asctime, time.localtime)
    vars(time)["strftime"] = lambda pattern, moment=None: real_strftime(pattern, moment or time.localtime())

    def get_now(cls: type[datetime.datetime], tz: datetime.tzinfo | None = None) -> datetime.datetime:
        return cls.fromtimestamp(time.time(), tz)

    def get_utc_now(cls: type[datetime.datetime]) -> datetime.datetime:
        return get_now(cls, datetime.timezone.utc).replace(tzinfo=None)

    # A subclass would fail `isinstance` for what C extensions return, so this writes to the built-in type's own
    # dictionary, before any lookup has been cached. Other Pythons implement `now` with `time.time`.
    if sys.implementation.name == "cpython":
        attributes = gc.get_referents(vars(datetime.datetime))[0]
        attributes.update(now=classmethod(get_now), utcnow=classmethod(get_utc_now))
