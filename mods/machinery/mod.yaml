name: machinery
version: 1.0.0
api: 1
description: Conveyor belts and pairs of teleporters, which par knows how to use.
settings:
  belts: { default: 0.3, min: 0, max: 1, about: The share of a level's terrain that is belts. }
