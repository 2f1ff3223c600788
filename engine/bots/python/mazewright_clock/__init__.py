"""A virtual clock for a Python bot, which replaces the standard library's ways of waiting and of reading the time."""

import atexit
import os

from .clock import HELLO, Clock
from .polling import replace_input
from .processes import ChildProcesses
from .threads import replace_threads, watch_for_spinning
from .time_functions import replace_time_functions


def install(channel: int, server_timeout: float) -> None:
    """`channel` is the descriptor of the server's socket, and `server_timeout` the seconds after which a bot is hung."""
    clock = Clock(channel)
    os.write(channel, HELLO)
    os.set_inheritable(channel, False)
    # If this Python was only a helper, the server goes back to lockstep.
    atexit.register(clock.request_lockstep)
    children = ChildProcesses(clock)
    replace_time_functions(clock, children)
    replace_input(clock, children)
    replace_threads(clock, server_timeout)
    watch_for_spinning(clock)
