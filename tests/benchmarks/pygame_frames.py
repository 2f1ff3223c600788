"""Prints the milliseconds that it takes pygame to draw a frame of Adaptive's largest level, less those to show it.

With SDL's dummy driver the frames follow one another at once, which keeps the caches warm as no game does.
"""

import random
import statistics
import time

import pygame

SIDE, TILE, FRAMES = 45, 30, 300
COLORS = ["#e4dfd0"] * 4 + ["#5b6690"] * 5 + ["#8b5a2b", "#a5dcf5"]
STAGE = pygame.Rect(12, 86, 708, 652)
HINTS = ["move", "hold: whole maze", "minimap", "turn terrain off", "give up", "the director", "pause"]

pygame.init()
screen, font = pygame.display.set_mode((1000, 800)), pygame.font.Font(None, 22)
# The maze is drawn once, as a careful author would, so that a frame only copies the part in view.
maze = pygame.Surface((SIDE * TILE, SIDE * TILE)).convert()
for tile in range(SIDE * SIDE):
    maze.fill(random.choice(COLORS), (tile % SIDE * TILE, tile // SIDE * TILE, TILE, TILE))
minimap = pygame.transform.scale(maze, (224, 224))

times, clock = [], pygame.time.Clock()
for frame in range(FRAMES):
    began = time.perf_counter()
    screen.fill("#11141f")
    screen.blit(maze, STAGE, (frame, frame, *STAGE.size))
    pygame.draw.circle(screen, "#ffd21f", STAGE.center, 13)
    for panel in [(12, 12, 976, 62), (732, 86, 256, 702), (12, 750, 708, 38)]:
        pygame.draw.rect(screen, "#1c2133", panel, border_radius=10)
    screen.blit(minimap, (748, 102))
    for row, text in enumerate([f"Cost {frame}", f"Time {frame / 60:.1f}", "Level 1", "Difficulty 1.00", *HINTS]):
        screen.blit(font.render(text, True, "#f2f0e8"), (748, 340 + 28 * row))
    times.append(time.perf_counter() - began)
    if pygame.display.get_driver() != "dummy":
        pygame.display.flip()
        clock.tick(60)
print(statistics.median(times) * 1000)
