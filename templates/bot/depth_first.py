"""A bot to start from. Run it with: mazewright arena 'python3 depth_first.py' builtin:explorer

It searches depth first for the far corner of an 11 by 11 maze, and then runs back and forth along the way it found.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator

SIZE = 11
Cell = tuple[int, int]
# Each is (x0, y0, x1, y1), with the top or left end first.
walls: set[tuple[int, ...]] = set()


def positions() -> Iterator[tuple[float, float]]:
    """Reads the server's lines, noting walls. Each `bot` line starts a frame, and gives our position."""
    for line in sys.stdin:
        word, *numbers = line.split() or [""]
        if word == "wall":
            walls.add(tuple(int(float(number)) for number in numbers))
        elif word == "bot":
            yield float(numbers[0]), float(numbers[1])
            print(flush=True)  # an empty line says that we are done with this frame


def ways_out(cell: Cell) -> list[Cell]:
    x, y = cell
    sides = {
        (x + 1, y): (x + 1, y, x + 1, y + 1),
        (x, y + 1): (x, y + 1, x + 1, y + 1),
        (x - 1, y): (x, y, x, y + 1),
        (x, y - 1): (x, y, x + 1, y),
    }
    return [other for other, wall in sides.items() if wall not in walls]


def walk_to(cell: Cell, frames: Iterator[tuple[float, float]]) -> None:
    """The robot steers straight at its target, so we go one cell at a time."""
    middle = cell[0] + 0.5, cell[1] + 0.5
    print("toward", *middle)
    for x, y in frames:
        if abs(x - middle[0]) + abs(y - middle[1]) < 0.2:
            return
    sys.exit()


def main() -> None:
    print("himynameis Depth first", flush=True)
    frames = positions()
    x, y = next(frames)
    next(frames)  # by now the first frame's walls are known
    home = int(x), int(y)
    flag = SIZE - 1 - home[0], SIZE - 1 - home[1]

    path, seen = [home], {home}
    while path[-1] != flag:
        fresh = [cell for cell in ways_out(path[-1]) if cell not in seen]
        if fresh:
            path.append(min(fresh, key=lambda cell: abs(cell[0] - flag[0]) + abs(cell[1] - flag[1])))
            seen.add(path[-1])
        elif len(path) > 1:
            path.pop()
        walk_to(path[-1], frames)

    print("comment found the flag after", len(seen), "cells")
    while True:
        path.reverse()
        for cell in path[1:]:
            walk_to(cell, frames)


main()
