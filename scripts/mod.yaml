name: base
version: 0.1.0
api: 1
description: The game itself. It uses the same API as any other mod.
# Every mode finds these in `world.preferences`.
settings:
  challenge:
    default: normal
    options: [relaxed, normal, hard]
    about: How hard the mazes, enemies, Randys and bots push you.
  aim_help: { default: true, about: Aiming with keys snaps to an enemy that is nearly in line. }
  toggle_fire: { default: false, about: One press starts firing and the next stops it. }
