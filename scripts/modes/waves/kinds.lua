-- The kinds of definition that this mode reads. What the fields mean is in types/waves.lua.

---@type Spec
local FUNCTION = { type = "function" }

---@param default number
---@param min number
---@param max number
---@return Spec
local function number(default, min, max)
  return { default = default, min = min, max = max }
end

---@param default integer
---@param min integer
---@param max integer
---@return Spec
local function whole(default, min, max)
  return { type = "integer", default = default, min = min, max = max }
end

define.kind("weapon", {
  title = { type = "text" },
  image = { type = "picture" },
  color = { type = "color", default = "#ffd21f" },
  sound = { type = "text", names = "sound" },
  damage = number(10, 0, 1e6),
  interval = number(0.25, 0.01, 60),
  pellets = whole(1, 1, 100),
  spread = number(0, 0, 6.3),
  speed = number(22, 0.1, 1000),
  range = number(12, 0.1, 1000),
  pierce = whole(0, 0, 100),
  clip = whole(10, 1, 10000),
  reserve = whole(60, 0, 1e6),
  reload = number(1, 0, 60),
  recoil = number(1, 0, 50),
  knockback = number(4, 0, 100),
  on_fire = FUNCTION,
  on_hit = FUNCTION,
})

define.kind("enemy", {
  image = { type = "picture" },
  color = { type = "color", default = "#e0483c" },
  radius = number(0.32, 0.05, 0.49),
  health = number(30, 0.01, 1e9),
  pace = number(2.6, 0.1, 50),
  mass = number(1, 0.1, 1000),
  keep = number(0.9, 0, 100),
  points = whole(10, 0, 1e6),
  spawn = { type = "record", fields = { from_wave = whole(1, 1, 1e6), weight = number(1, 0, 1000) } },
  attack = {
    type = "record",
    default = {},
    fields = {
      kind = { default = "lunge", options = { "lunge", "shot" } },
      range = number(1.6, 0, 9),
      warning = number(0.4, 0.4, 10),
      lead = number(0.25, 0, 5),
      damage = number(10, 0, 1e6),
      speed = number(9, 0.1, 100),
      seconds = number(0.25, 0.02, 60),
      count = whole(1, 1, 100),
      spread = number(0, 0, 6.3),
      rest = number(0.8, 0, 60),
    },
  },
  splits = {
    type = "record",
    fields = { into = { type = "text", names = "enemy", required = true }, count = whole(2, 1, 20) },
  },
  on_spawn = FUNCTION,
  on_death = FUNCTION,
})

define.kind("pickup", {
  title = { type = "text" },
  image = { type = "picture" },
  color = { type = "color", default = "#ffffff" },
  drop = number(0, 0, 1),
  seconds = number(20, 1, 3600),
  heal = number(0, 0, 1e6),
  ammo = number(0, 0, 1),
  boost = {
    type = "record",
    fields = { stat = { type = "text", required = true }, factor = number(1.5, 0, 100), seconds = number(10, 0, 3600) },
  },
  on_take = FUNCTION,
})

define.kind("axis", {
  title = { type = "text" },
  high = { default = "are high on this axis" },
  low = { default = "are low on this axis" },
  cut = number(1, 0, 1e9),
  deviation = number(1, 0.001, 1000),
  measure = { type = "function", required = true },
})

define.kind("countermeasure", {
  title = { type = "text" },
  badge = { type = "text" },
  axis = { type = "text", names = "axis" },
  style = { default = "high", options = { "high", "low" } },
  skill = { default = "high", options = { "high", "low" } },
  every = { type = "number", min = 0.05, max = 3600 },
  tune = FUNCTION,
  on_wave = FUNCTION,
  on_timer = FUNCTION,
  on_spawn = FUNCTION,
  on_kill = FUNCTION,
  on_hurt = FUNCTION,
  on_switch = FUNCTION,
  on_stop = FUNCTION,
})

---@type Spec
local USUAL = { type = "record", required = true, fields = { first = number(1, 0, 1e9), per_wave = number(0, 0, 1e9) } }
---@type Spec
local MEASURE = {
  type = "record",
  required = true,
  fields = { mean = number(1, 0, 1e9), deviation = number(1, 0.001, 1e9), weight = number(0, 0, 100) },
}
---@type table<string, Spec>
local CUT = { cut = number(0, -1e9, 1e9), deviation = number(1, 0.001, 1e9) }

define.kind("calibration", {
  usual = { type = "record", required = true, fields = { seconds = USUAL, distance = USUAL } },
  measures = {
    type = "record",
    required = true,
    fields = { accuracy = MEASURE, time = MEASURE, rolling_time = MEASURE, distance = MEASURE },
  },
  skill = { type = "record", required = true, fields = CUT },
  axes = { type = "map", default = {}, of = { type = "record", fields = CUT } },
})
