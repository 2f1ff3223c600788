"""Prints minigrid's steps a second on one core, with random actions, for `make bench`."""

import random
import time

from minigrid.envs import FourRoomsEnv

SECONDS = 2.0


def steps_a_second() -> float:
    game = FourRoomsEnv()
    game.reset(seed=1)
    began, steps = time.perf_counter(), 0
    while time.perf_counter() - began < SECONDS:
        _, _, ended, cut_short, _ = game.step(random.randrange(3))
        steps += 1
        if ended or cut_short:
            game.reset()
    return steps / (time.perf_counter() - began)


print(steps_a_second())
