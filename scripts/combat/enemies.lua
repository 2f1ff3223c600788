-- The enemies. Each has an outline of its own, so none is known by colour alone.

-- Walks up and lunges. Easy alone, and it is never alone.
define.enemy("grunt", {
  image = "assets/enemies/grunt.svg",
  color = "#f0503f",
  health = 30,
  pace = 2.6,
  spawn = { weight = 5 },
})

-- Keeps its distance and spits, so standing still is not safe.
define.enemy("spitter", {
  image = "assets/enemies/spitter.svg",
  color = "#c55cf5",
  health = 24,
  pace = 2.2,
  keep = 5,
  points = 20,
  spawn = { from_wave = 2, weight = 2 },
  attack = { kind = "shot", range = 7.5, warning = 0.5, lead = 0.5, speed = 8, damage = 10, rest = 1.4 },
})

-- Crosses a room in one rush. Step aside, and it is left with its back to you.
define.enemy("charger", {
  image = "assets/enemies/charger.svg",
  color = "#ff9430",
  radius = 0.38,
  health = 60,
  pace = 2.1,
  mass = 2.5,
  points = 30,
  spawn = { from_wave = 4, weight = 1.2 },
  attack = { range = 5.5, warning = 0.6, lead = 0.3, speed = 13, seconds = 0.55, damage = 20, rest = 1.6 },
})

-- Kill it far away: it bursts into mites.
define.enemy("splitter", {
  image = "assets/enemies/splitter.svg",
  color = "#55c24a",
  radius = 0.4,
  health = 45,
  pace = 2,
  mass = 2,
  points = 20,
  spawn = { from_wave = 6, weight = 1 },
  splits = { into = "base:mite", count = 3 },
})

define.enemy("mite", {
  image = "assets/enemies/mite.svg",
  color = "#8ade52",
  radius = 0.2,
  health = 8,
  pace = 3.9,
  mass = 0.6,
  points = 5,
  attack = { range = 1.3, damage = 6 },
})

-- The last two have no `spawn`: only the director sends them.

-- Twice a grunt's pace, which is as fast as the player.
define.enemy("dart", {
  image = "assets/enemies/dart.svg",
  color = "#17c3d4",
  radius = 0.26,
  health = 15,
  pace = 5.2,
  mass = 0.7,
  points = 20,
  attack = { range = 2.4, speed = 13, damage = 10 },
})

-- Six times a grunt's health, behind a fan of shots.
define.enemy("mini_tank", {
  image = "assets/enemies/mini_tank.svg",
  color = "#93a0b8",
  radius = 0.46,
  health = 180,
  pace = 1.9,
  mass = 7,
  keep = 3,
  points = 100,
  attack = { kind = "shot", range = 7, warning = 0.6, count = 3, spread = 0.7, speed = 7, damage = 15, rest = 1.3 },
})
