"""Child processes, which cannot follow virtual time.

A wait for one takes real time and, like thinking, no game time. If it goes on for long, the child may itself be the
bot, and be waiting for frames, so the server is told to go on in lockstep.
"""

from __future__ import annotations

import _posixsubprocess
import _thread
import os
import signal
import stat
import sys
import time
from collections.abc import Callable
from typing import Any

from .clock import SECOND, Clock, real_sleep

# The bot has stalled once it has finished no frame, and has used almost no CPU time, for this many checks.
STALL_CHECK_COUNT = 5
CHECK_INTERVAL = 0.2
MAX_IDLE_CPU_SHARE = 0.1


def is_running(process_id: int) -> bool:
    try:
        os.kill(process_id, 0)
    except OSError:
        return False
    return True


def is_socket(descriptor: int) -> bool:
    return stat.S_ISSOCK(os.fstat(descriptor).st_mode)


class ChildProcesses:
    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self.process_ids: list[int] = []
        self.is_in_system_call = False
        self.has_started_any = False
        self.replace_process_functions()

    def exist(self) -> bool:
        return self.is_in_system_call or any(map(is_running, self.process_ids))

    def is_awaited(self, descriptors: list[int], timeout: float | None) -> bool:
        """Whether a poll of `descriptors` waits for a child, and so must take real time."""
        if timeout == 0 or not self.exist():
            return False
        # A thread that only listens to a child must not hold the other threads up.
        if timeout is None and self.clock.waiters:
            return False
        # asyncio always polls a socket of its own.
        return not self.clock.has_used_stdin or any(number != 0 and not is_socket(number) for number in descriptors)

    def is_awaited_by_sleep(self, caller_module: str) -> bool:
        """Whether a sleep is that of `Popen.wait`, or of a launcher that leaves its stdin to a child."""
        return caller_module == "subprocess" or (not self.clock.has_used_stdin and self.exist())

    def add_free_time(self, seconds: float) -> None:
        """Advances the bot's clocks after a real wait of `seconds`."""
        if self.clock.lead is None:
            self.clock.free_time += round(seconds * SECOND)
            self.clock.waits += 1

    def start_stall_monitor(self) -> None:
        if not self.has_started_any:
            self.has_started_any = True
            self.clock.waits += 1
            _thread.start_new_thread(self.monitor_stalls, ())

    def monitor_stalls(self) -> None:
        """Runs on a real thread, which does not take turns."""
        clock = self.clock
        stalled_check_count = 0
        while clock.lead is None:
            frame_count = clock.frames
            cpu_time = time.process_time()
            real_sleep(CHECK_INTERVAL)
            is_idle = time.process_time() - cpu_time < CHECK_INTERVAL * MAX_IDLE_CPU_SHARE
            is_stalled = is_idle and clock.frames == frame_count and not clock.is_waiting_for_server and self.exist()
            stalled_check_count = stalled_check_count + 1 if is_stalled else 0
            if stalled_check_count == STALL_CHECK_COUNT and clock.waiters:
                clock.hand_back()
            elif stalled_check_count == STALL_CHECK_COUNT:
                clock.request_lockstep()

    def wrap_spawn(self, real_spawn: Callable[..., int]) -> Callable[..., int]:
        def spawn(*arguments: Any, **keywords: Any) -> int:
            # `multiprocessing` starts copies of the bot, which cannot take turns.
            if sys._getframe(1).f_globals.get("__name__", "").startswith("multiprocessing"):
                self.clock.hand_back()
            process_id = real_spawn(*arguments, **keywords)
            self.process_ids = [*filter(is_running, self.process_ids), process_id]
            self.start_stall_monitor()
            return process_id

        return spawn

    def wrap_system(self, real_system: Callable[[Any], int]) -> Callable[[Any], int]:
        def system(command: Any) -> int:
            self.is_in_system_call = True
            self.start_stall_monitor()
            try:
                return real_system(command)
            finally:
                self.is_in_system_call = False

        return system

    def wrap_exec(self, real_exec: Callable[..., None]) -> Callable[..., None]:
        def execute(*arguments: Any, **keywords: Any) -> None:
            # The timer would outlive its handler, and its signal would kill the new program.
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            if self.clock.lead is None:
                self.clock.request_lockstep()
            real_exec(*arguments, **keywords)

        return execute

    def replace_process_functions(self) -> None:
        vars(_posixsubprocess)["fork_exec"] = self.wrap_spawn(_posixsubprocess.fork_exec)
        vars(os).update(
            posix_spawn=self.wrap_spawn(os.posix_spawn),
            posix_spawnp=self.wrap_spawn(os.posix_spawnp),
            system=self.wrap_system(os.system),
            execv=self.wrap_exec(os.execv),
            execve=self.wrap_exec(os.execve),
        )
        os.register_at_fork(before=self.clock.hand_back)
