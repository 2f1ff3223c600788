"""Makes threads take turns on the virtual clock."""

from __future__ import annotations

import _thread
import atexit
import os
import signal
import sys
import threading
import time
from typing import Any

from .clock import FRAME, SECOND, Clock, Waiter, real_sleep

# A main thread that stays on this many lines for this many samples, each of so much processor time, is spinning.
SPINNING_LINES, SPINNING_SAMPLES, SAMPLE = 6, 250, 0.004
# On lines where it has been found spinning before, this many are enough.
REPEATED_SPINNING_SAMPLES = 5
PACKAGE_DIRECTORY = os.path.dirname(__file__)
# A thread may compute for this many seconds, or for half of the server's timeout, while another waits for its turn.
MAX_STARVATION_TIME = 5.0
STARVATION_CHECK_COUNT = 10


def monitor_starvation(clock: Clock, server_timeout: float) -> None:
    """Hands back to real time if a thread may be computing until a waiting one stops it. Runs on a real thread."""
    interval = min(MAX_STARVATION_TIME, server_timeout / 2) / STARVATION_CHECK_COUNT
    starved_check_count = 0
    while clock.lead is None:
        progress = (clock.waits, clock.frames)
        real_sleep(interval)
        is_starved = clock.waiters and progress == (clock.waits, clock.frames) and not clock.is_waiting_for_server
        starved_check_count = starved_check_count + 1 if is_starved else 0
        if starved_check_count == STARVATION_CHECK_COUNT:
            clock.hand_back()


def replace_threads(clock: Clock, server_timeout: float) -> None:
    """Events, queues, conditions and timers are all built on the lock, so they follow it."""

    class Lock:
        def __init__(self) -> None:
            self.real = _thread.allocate_lock()
            self.locked = self.real.locked

        def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
            if clock.lead is None and blocking:
                clock.until(lambda: not self.locked(), None if timeout < 0 else timeout)
            return self.real.acquire(False) if clock.lead is None else self.real.acquire(blocking, timeout)

        def release(self, *_: Any) -> None:
            if self.locked():
                self.real.release()

        __enter__, __exit__, _at_fork_reinit = acquire, release, __init__

    # Its SimpleQueue has a lock of its own; without it, `queue` falls back to one in Python.
    vars(sys)["modules"]["_queue"] = None
    module = vars(threading)
    thread_class = module["Thread"]
    real_start, real_body, real_shutdown = thread_class.start, thread_class._bootstrap_inner, module["_shutdown"]
    running: dict[threading.Thread, Waiter] = {}

    is_monitored = False

    def start(thread: threading.Thread) -> None:
        nonlocal is_monitored
        if not is_monitored:
            is_monitored = True
            _thread.start_new_thread(monitor_starvation, (clock, server_timeout))
        if thread.ident is None:
            signal.setitimer(signal.ITIMER_VIRTUAL, SAMPLE, SAMPLE)
            running[thread] = Waiter(clock.now, lambda: True)
            if clock.lead is None:
                clock.waiters.append(running[thread])
            else:
                running[thread].turn.release()
        real_start(thread)

    def body(thread: threading.Thread) -> None:
        running[thread].turn.acquire()
        try:
            real_body(thread)
        finally:
            del running[thread]
            clock.pass_turn()

    def shutdown() -> None:
        clock.until(lambda: all(thread.daemon for thread in list(running)), None)
        real_shutdown()

    os.register_at_fork(after_in_child=running.clear)
    thread_class.start, thread_class._bootstrap_inner = start, body
    thread_class.join = lambda thread, timeout=None: clock.until(lambda: thread not in running, timeout)
    thread_class.is_alive = lambda thread: thread in running or thread is threading.main_thread()
    module.update(Lock=Lock, _allocate_lock=Lock, RLock=module["_PyRLock"], _time=time.monotonic, _shutdown=shutdown)


def watch_for_spinning(clock: Clock) -> None:
    """A main thread that loops on a few lines, waiting for its other threads, is taken to sleep."""
    places: set[tuple[str, int]] = set()
    spinning_lines: set[tuple[str, int]] = set()
    samples = waits = 0

    def sample(_: int, frame: Any) -> None:
        nonlocal samples, waits
        if frame is None or frame.f_code.co_filename.startswith(PACKAGE_DIRECTORY) or not clock.waiters:
            return
        places.add((frame.f_code.co_filename, frame.f_lineno))
        samples += 1
        if waits != clock.waits or len(places) > SPINNING_LINES:
            places.clear()
            samples = 0
        elif samples > (REPEATED_SPINNING_SAMPLES if places & spinning_lines else SPINNING_SAMPLES):
            spinning_lines.update(places)
            clock.sleep(FRAME / SECOND / 2)
        waits = clock.waits

    signal.signal(signal.SIGVTALRM, sample)
    atexit.register(signal.setitimer, signal.ITIMER_VIRTUAL, 0)
