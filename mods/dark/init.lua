-- A chase through the dark: gather the embers and get out. Your lantern burns down, and only its light slows them.
local widgets = import("base").widgets

local HUNTERS, EMBERS = 2, 3 -- teams
local BRIGHTEST, DIMMEST, BURN = 6, 1.8, 0.12 -- the lantern's reach in tiles, and what it loses a second

---@param world World
---@return Actor
local function player(world)
  return assert(world:seated())
end

--- From 0 to 1. A wall is lit if its nearest point is.
---@param world World
---@param from Point
---@param x integer
---@param y integer
---@return number
local function light_on(world, from, x, y)
  local share = 1 - math.sqrt((x + 0.5 - from.x) ^ 2 + (y + 0.5 - from.y) ^ 2) / (state.lantern + 0.5)
  local near =
    { x = math.max(x - 0.02, math.min(x + 1.02, from.x)), y = math.max(y - 0.02, math.min(y + 1.02, from.y)) }
  return share > 0 and world:can_see(from, near) and math.min(1, share * 2) or 0
end

---@param world World
---@param level integer
local function begin(world, level)
  if world.options.map then
    world:load_map()
  else
    world:carve({ width = math.min(30, 7 + level), height = math.min(24, 5 + level), braid = 0.9 })
  end
  state.level, state.lantern, state.seen, state.outcome, world.paused = level, BRIGHTEST, {}, nil, false
  local hero =
    world:spawn({ seat = 1, team = 1, radius = 0.3, pace = 5, color = theme.player, image = "base:assets/player.svg" })
  for _ = 1, 3 + level do
    local at = world:random_path_tile(hero, 2, 1e6)
    world:spawn({ at = at, team = EMBERS, radius = 0.3, ghost = true, size = 0.4, color = "#ff9d2e" })
  end
  for index = 1, math.ceil(level / 2) do
    local at = world:random_path_tile(hero, 18, 1e6) or world.goal
    local pace = math.min(4.6, 2.4 + 0.15 * level + 0.3 * index)
    world
      :spawn({ at = at, team = HUNTERS, radius = 0.25, pace = pace, color = "#7b5cb8", image = "hunter.svg" })
      :chase(hero)
  end
  world:message("Gather the embers, then find the flag. They are slow in your light.", 5)
end

---@param world World
---@param outcome "won" | "lost"
local function finish(world, outcome)
  state.outcome, world.paused = outcome, true
  state.best = math.max(state.best or 0, outcome == "won" and state.level or 0)
  world:play_sound(outcome == "won" and "base:win" or "base:lose")
  world:report({ level = state.level, outcome = outcome, difficulty = math.min(1, state.level / 15) })
  world:save()
end

---@param world World
local function on_tick(world)
  state.lantern = math.max(DIMMEST, state.lantern - BURN / world.tick_rate)
  if world.tick % 6 ~= 0 then
    return
  end
  local hero = player(world)
  local from, cell = { x = hero.x, y = hero.y }, hero.cell
  for y = math.max(0, cell.y - BRIGHTEST), math.min(world.height - 1, cell.y + BRIGHTEST) do
    for x = math.max(0, cell.x - BRIGHTEST), math.min(world.width - 1, cell.x + BRIGHTEST) do
      local place = y * world.width + x
      state.seen[place] = state.seen[place] or light_on(world, from, x, y) > 0.2 or nil
    end
  end
  for _, hunter in ipairs(world:bodies_near(hero, state.lantern, HUNTERS)) do
    hunter:slow(world:can_see(hero, hunter) and 0.5 or 1, 0.2)
  end
end

---@param world World
---@param ui Ui
local function draw_maze(world, ui)
  local seen, x, y = ui.visible, ui:position(player(world))
  ui:ground()
  ui:actors()
  for row = math.floor(seen.y), seen.y + seen.height do
    for column = math.floor(seen.x), seen.x + seen.width do
      local dark = column >= 0 and column < world.width and state.seen[row * world.width + column] and 200 or 255
      ui:rect(column, row, 1, 1, { 6, 8, 22, math.floor(dark * (1 - light_on(world, { x = x, y = y }, column, row))) })
    end
  end
  -- Embers, eyes and the open way out show through the dark.
  for _, ember in ipairs(world:actors(EMBERS)) do
    ui:glow(ember.x, ember.y, 0.7 + 0.1 * math.sin(ui.time * 3 + ember.id), "#ff9d2ed0")
  end
  for _, hunter in ipairs(world:actors(HUNTERS)) do
    local at_x, at_y = ui:position(hunter)
    for _, angle in ipairs({ hunter.facing - 0.7, hunter.facing + 0.7 }) do
      ui:disc(at_x + 0.2 * math.cos(angle), at_y + 0.2 * math.sin(angle), 0.07, "#ff3b3b")
    end
  end
  if world.goal and world:count_actors(EMBERS) == 0 then
    ui:image("base:assets/goal.svg", world.goal.x, world.goal.y, 1, 1)
  end
end

define.mode("dark", {
  title = "The dark",
  about = "Gather the embers and get out, before your lantern burns down.",
  icon = "hunter.svg",
  bests = { { figure = "level", title = "Deepest level", won = true } },
  actions = {
    up = { "up", "w" },
    down = { "down", "s" },
    left = { "left", "a" },
    right = { "right", "d" },
    next = "enter",
  },

  on_start = function(world)
    begin(world, 1)
  end,
  on_tick = on_tick,
  on_action = function(world, action)
    if action == "next" and state.outcome then
      begin(world, state.outcome == "won" and state.level + 1 or 1)
    end
  end,
  on_touch = function(world, _, other)
    if other.team == EMBERS then
      state.lantern = math.min(BRIGHTEST, state.lantern + 2)
      world:play_sound("base:pickup")
      other:remove()
    elseif other.team == HUNTERS and not state.outcome then
      finish(world, "lost")
    end
  end,
  on_goal = function(world, actor)
    if actor.seat and world:count_actors(EMBERS) == 0 then
      finish(world, "won")
    end
  end,

  draw = function(world, ui)
    ui:background({ 6, 8, 22 })
    ui:view({ y = 50, height = ui.height - 100, follow = player(world), tile = 34 }, function()
      draw_maze(world, ui)
    end)
    local figures = "Level %d      Embers left %d      Best %d"
    ui:text(figures:format(state.level, world:count_actors(EMBERS), state.best or 0), 20, 12, theme.figure)
    ui:text(world.messages[1] or widgets.keys_of(world, widgets.MOVES) .. " moves.", 20, ui.height - 36, theme.body)
    if state.outcome then
      local won, box = state.outcome == "won", { x = 0, y = 0, width = ui.width, height = ui.height }
      widgets.result(
        world,
        ui,
        box,
        { title = won and "You got out" or "Caught", won = won, hints = { { "next", "go on" } } }
      )
    end
  end,
})
