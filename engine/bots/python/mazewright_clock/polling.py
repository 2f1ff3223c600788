"""Makes `select`, `poll` and reads of stdin wait in virtual time."""

from __future__ import annotations

import builtins
import io
import os
import select
import sys
from collections.abc import Callable, Iterable
from typing import Any

from .clock import Clock, real_read
from .processes import ChildProcesses

real_select, real_poll, real_open = select.select, select.poll, io.open


def get_descriptor(file: Any) -> int:
    return file if isinstance(file, int) else int(file.fileno())


def replace_input(clock: Clock, children: ChildProcesses) -> None:
    def await_input() -> None:
        clock.has_used_stdin = True
        clock.until(lambda: real_select([0], [], [], 0)[0], None if os.get_blocking(0) else 0)

    def needs_descriptors() -> bool:
        """Most bots poll many times a frame and start no process, so they skip `wait_for_files`."""
        return children.has_started_any or not clock.has_used_stdin

    def wait_for_files(files: Iterable[Any], poll: Callable[[float | None], Any], timeout: float | None) -> None:
        """`poll` takes a real timeout in seconds, and returns a true value if one of `files` is ready."""
        descriptors = [get_descriptor(file) for file in files]
        clock.has_used_stdin |= 0 in descriptors
        if not children.is_awaited(descriptors, timeout):
            clock.until(lambda: poll(0), timeout)
        elif not poll(timeout) and timeout:
            children.add_free_time(timeout)

    def virtual_select(readers: Any, writers: Any, failers: Any, timeout: float | None = None) -> Any:
        if needs_descriptors():
            files = [*readers, *writers, *failers]
            wait_for_files(files, lambda seconds: any(real_select(readers, writers, failers, seconds)), timeout)
        else:
            clock.until(lambda: any(real_select(readers, writers, failers, 0)), timeout)
        return real_select(readers, writers, failers, 0)

    def virtual_read(descriptor: int, size: int) -> bytes:
        if descriptor == 0:
            await_input()
        return real_read(descriptor, size)

    class Poll:
        def __init__(self) -> None:
            self.real = real_poll()
            self.modify = self.real.modify
            self.descriptors: set[int] = set()

        def register(self, file: Any, *event_mask: int) -> None:
            self.real.register(file, *event_mask)
            self.descriptors.add(get_descriptor(file))

        def unregister(self, file: Any) -> None:
            self.real.unregister(file)
            self.descriptors.discard(get_descriptor(file))

        def poll(self, timeout: float | None = None) -> Any:
            def poll_in_seconds(seconds: float | None) -> Any:
                return self.real.poll(None if seconds is None else seconds * 1000)

            wait_for_files(
                self.descriptors, poll_in_seconds, None if timeout is None or timeout < 0 else timeout / 1000
            )
            return self.real.poll(0)

    class Input(io.FileIO):
        def readinto(self, buffer: Any) -> Any:
            await_input()
            return super().readinto(buffer)

        def read(self, size: Any = -1) -> Any:
            await_input()
            return super().read(size)

    def virtual_open(file: Any, mode: str = "r", buffering: int = -1, *rest: Any, **named: Any) -> Any:
        if file not in (0, "/dev/stdin"):
            return real_open(file, mode, buffering, *rest, **named)
        raw = Input(0, closefd=False)
        binary = raw if buffering == 0 else io.BufferedReader(raw)
        return binary if "b" in mode else io.TextIOWrapper(binary, encoding="utf-8")

    vars(select).update(select=virtual_select, poll=Poll)
    # Without these, `selectors` and `asyncio` use poll.
    for name in ("epoll", "kqueue", "devpoll"):
        vars(select).pop(name, None)
    vars(os).update(read=virtual_read)
    vars(io)["open"] = vars(builtins)["open"] = virtual_open
    vars(sys)["stdin"] = vars(sys)["__stdin__"] = virtual_open(0)
