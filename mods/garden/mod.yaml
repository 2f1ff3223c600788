name: garden
version: 1.0.0
api: 1
description: Lawns, ponds, brambles and three handmade mazes, in YAML and SVG alone.
