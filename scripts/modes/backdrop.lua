-- The maze behind the title: a runner who is for ever after the flag, and a few who are for ever after the runner.
local cover = require("lib.cover")

local RUNNER, FLAG, CHASERS = 1, 2, 3 -- teams
local PURSUIT = { "grunt", "dart", "spitter", "charger" }

---@param world World
---@param from Actor | Cell
---@return Cell
local function somewhere(world, from)
  return world:random_path_tile(from, 12, 40) or world.start
end

---@param world World
local function on_start(world)
  world:carve({ width = 16, height = 10, braid = 0.7 })
  world:scatter({ cover = cover.divide(cover.eligible(world, 0.4), 0.1), patch = 3 })
  local runner = world:spawn({
    at = world:random_path_tile({ x = 11, y = 3 }, 0, 6) or world.start,
    team = RUNNER,
    radius = 0.25,
    pace = 4.5,
    health = 1e9,
    color = theme.player,
    image = "assets/player.svg",
  })
  local flag = world:spawn({ at = somewhere(world, runner), team = FLAG, radius = 0.3, ghost = true, size = 0 })
  runner:chase(flag)
  for index = 1, 9 do
    local name = PURSUIT[index % #PURSUIT + 1]
    local enemy = world:is_defined("enemy", "base:" .. name) and world:definition("enemy", "base:" .. name) or {}
    local at, pace = somewhere(world, runner), 1.2 + 0.15 * index
    local chaser = { at = at, team = CHASERS, radius = 0.25, pace = pace, health = 1e9, color = enemy.color }
    chaser.image = enemy.image
    world:spawn(chaser):chase(runner)
  end
  state.backdrop = { runner = runner.id, flag = flag.id, moved_at = 0 }
end

---@param world World
local function on_tick(world)
  local runner, flag = world:actor(state.backdrop.runner), world:actor(state.backdrop.flag)
  if world.tick % 6 ~= 0 or not runner or not flag then
    return
  end
  for _, other in ipairs(world:bodies_near(runner, 0.9, CHASERS)) do
    world:burst(other, { color = other.color, count = 14, reach = 1.4, seconds = 0.5 })
    other:move_to(somewhere(world, runner))
  end
  -- A mod's terrain may have cut the runner off.
  if select(2, runner:towards(flag)) < 0.7 or world.time > state.backdrop.moved_at + 30 then
    world:burst(flag, { color = theme.good, count = 24, reach = 2, size = 0.22, seconds = 0.7 })
    flag:move_to(somewhere(world, runner))
    state.backdrop.moved_at = world.time
  end
end

---@param world World
---@param ui Ui
local function draw(world, ui)
  local runner, flag = world:actor(state.backdrop.runner), world:actor(state.backdrop.flag)
  local x, y = world.width / 2, world.height / 2
  if runner then
    x, y = ui:position(runner)
  end
  -- It fills the window and does not scroll, since that would be a screen of moving stripes.
  local tile = math.max(ui.width / world.width, ui.height / world.height)
  ui:view({ tile = tile, max_tile = 1000 }, function()
    ui:ground()
    ui:light(x, y, 6, theme.background .. "60")
    ui:rect(-1, -1, world.width + 2, world.height + 2, theme.background .. "a8")
    ui:fade(0.75, function()
      if flag then
        ui:glow(flag.x, flag.y, 1.6, theme.good)
        ui:image("assets/goal.svg", flag.x - 0.46, flag.y - 0.46, 0.92, 0.92)
      end
      ui:actors()
      ui:particles()
    end)
  end)
end

define.mode("backdrop", { listed = false, on_start = on_start, on_tick = on_tick, draw = draw })
