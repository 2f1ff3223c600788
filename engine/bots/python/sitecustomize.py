"""Python loads this as it starts. It gives a bot a virtual clock, so that its sleeps cost no real time."""

import os
import sys


def run_users_own() -> None:
    sys.path[:] = [folder for folder in sys.path if folder != os.path.dirname(__file__)]
    this = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ModuleNotFoundError as error:
        if error.name != __name__:
            raise
    finally:
        sys.modules.setdefault(__name__, this)


# A Python that the bot starts keeps real time.
if "MAZEWRIGHT_CLOCK" in os.environ:
    import mazewright_clock

    mazewright_clock.install(int(os.environ.pop("MAZEWRIGHT_CLOCK")), float(os.environ["MAZEWRIGHT_TIMEOUT"]))
run_users_own()
