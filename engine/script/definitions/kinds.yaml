# The kinds of thing that `define` and `patch` know, and the fields of each. Every check at load is made from this.
# What the fields mean is in scripts/types/definitions.lua.

terrain:
  symbol: { type: text }
  color: { type: color, default: "#b9a0d8" }
  pattern:
    type: text
    options: [none, bubbles, streaks, waves, dots, arrows, grass, cracks, crosses, rings, diamonds, bricks, spikes]
  image: { type: picture }
  cost: { type: integer, default: 1, min: 1, max: 255 }
  speed: { default: 1, min: 0.01, max: 5 }
  damage: { default: 0, min: 0, max: 1000000 }
  solid: { default: false }
  slide: { default: false }
  push: { type: text, options: [up, right, down, left] }
  teleport: { default: false }
  sound: { type: text, names: sound }
  tags: { type: list, of: { type: text }, default: [] }
  hint: { type: text }
  spawn:
    type: record
    fields:
      share: { type: number, min: 0, max: 1 }
      weight: { type: number, min: 0, max: 1000 }
      from_difficulty: { default: 0, min: 0, max: 1, at_most: to_difficulty }
      to_difficulty: { default: 1, min: 0, max: 1 }
  on_enter: { type: function }
  on_stay: { type: function }
  on_leave: { type: function }

director:
  mode: { type: text, names: mode, default: "base:adaptive" }
  settings: { type: map, of: { type: spec }, default: {} }
  judge: { type: function, required: true }
  fit: { type: function }

mode:
  title: { type: text }
  about: { type: text }
  icon: { type: picture }
  listed: { default: true }
  least_room: { type: size, default: 1000x750, min: 200, max: 4000 }
  labels: { type: map, of: { type: text }, default: {} }
  menu: { type: list, of: { type: text }, default: [] }
  code_letter: { type: text }
  code_version: { type: integer, default: 1, min: 1, max: 31 }
  daily: { default: false }
  bests: &measures
    type: list
    of:
      type: record
      fields:
        figure: { type: text, required: true }
        title: { type: text, required: true }
        lowest: { default: false }
        won: { default: false }
  plots: *measures
  tick_rate: { type: integer, default: 60, min: 1, max: 240 }
  tick_limit: { type: integer, default: 1000000, min: 1 }
  seats: { type: integer, default: 1, min: 1, max: 8 }
  actions: { type: map, of: { type: list, of: { type: text } }, default: {} }
  settings: { type: map, of: { type: spec }, default: {} }
  results: { type: map, of: { type: spec }, default: {} }
  director: { type: text, names: director }
  player: { type: text, names: player }
  film_size: { type: size, default: 1000x800, min: 16, max: 4096 }
  pointer: { default: false }
  on_start: { type: function, required: true }
  on_tick: { type: function }
  on_action: { type: function }
  on_goal: { type: function }
  on_death: { type: function }
  on_hit: { type: function }
  on_touch: { type: function }
  on_reload: { type: function }
  on_blur: { type: function }
  on_stop: { type: function }
  consult: { type: function }
  draw: { type: function }

player:
  mode: { type: text, names: mode, default: "base:adaptive" }
  settings: { type: map, of: { type: spec }, default: {} }
  play: { type: function, required: true }

generator:
  weight: { default: 0, min: 0, max: 1000 }
  algorithm:
    default: backtracker
    options: [backtracker, kruskal, prim, wilson, eller, hunt-and-kill, growing-tree, division]
  carve: { type: function }

map:
  text: { type: text, required: true }
  hint: { type: text }
  from_difficulty: { type: number, min: 0, max: 1 }

hook:
  run: { type: function, required: true }

migration:
  version: { type: text, required: true }
  run: { type: function, required: true }

sound:
  wave: { default: sine, options: [sine, triangle, square, saw, noise] }
  pitch: { type: list, of: { type: number, min: 20, max: 12000 }, default: [440] }
  glide: { default: true }
  seconds: { default: 0.15, min: 0.01, max: 5 }
  volume: { default: 0.5, min: 0, max: 1 }

theme:
  title: { type: text }
  background: { type: color }
  panel: { type: color }
  well: { type: color }
  text: { type: color }
  faint: { type: color }
  ink: { type: color }
  player: { type: color }
  rival: { type: color }
  good: { type: color }
  fair: { type: color }
  bad: { type: color }
  info: { type: color }
  alert: { type: color }
  margin: { type: number, min: 0, max: 16 }
  radius: { type: number, min: 0, max: 32 }
  terrain: { type: map, of: { type: color } }
  pictures: { type: map, of: { type: text } }
  logo: { type: picture }
  backdrop: { type: text, names: mode }
  move_sound: { type: text, names: sound }
  choose_sound: { type: text, names: sound }
