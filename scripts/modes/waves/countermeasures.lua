-- Runs the countermeasures in force. What one does through its `effect` is undone when it stops.
local arena = require("modes.waves.arena")
local arsenal = require("modes.waves.arsenal")
local horde = require("modes.waves.horde")
local loot = require("modes.waves.loot")
local run = require("modes.waves.run")
local telemetry = require("modes.waves.telemetry")

local countermeasures = {}

local MAX_OBSTACLE_COUNT = 8 -- of one countermeasure; the oldest makes way

---@class Active
---@field id string
---@field strength number
---@field revision string Of its files, to tell whether an edit was to this one.
---@field memory table
---@field obstacles Cell[]
---@field rang_at number? When its `on_timer` last ran.

---@return WaveRules
function countermeasures.plain_rules()
  return { spawn_interval = 1, spacing = 0, arrival_distance = 1, cover = 1, ammo = {} }
end

---@param world World
---@param active Active
---@param terrain string
---@param cell Cell?
---@return boolean
local function place_obstacle(world, active, terrain, cell)
  for _ = 1, cell and 1 or 10 do
    local at = cell or arena.open_tile_near_player(world, 2, 4)
    if world:place_obstacle(at, terrain) then
      table.insert(active.obstacles, { x = at.x, y = at.y })
      world:burst({ x = at.x + 0.5, y = at.y + 0.5 }, { color = world:terrain_at(at).color, count = 12 })
      if #active.obstacles > MAX_OBSTACLE_COUNT then
        world:remove_obstacle(table.remove(active.obstacles, 1))
      end
      return true
    end
  end
  return false
end

---@param world World
---@param active Active
---@return Effect
local function effect_of(world, active)
  return {
    strength = active.strength,
    memory = active.memory,
    wave = run.current().wave,
    wave_size = run.current().horde.size,
    favourite_weapon = telemetry.favourite_weapon,
    refill = arsenal.refill,
    scale = function(factor)
      return 1 + (factor - 1) * active.strength
    end,
    modify = function(stat, factor, seconds)
      run.player(world):modify(stat, factor, seconds, active.id)
    end,
    drop = function(pickup, boost)
      local dropped = loot.drop(world, pickup, arena.tile_near_player(world, 1, 2))
      dropped.owner, dropped.boost = active.id, boost
    end,
    send = function(enemy, changes)
      local id, health, pace = world:definition("enemy", enemy).id, changes and changes.health, changes and changes.pace
      horde.enlist({ enemy = id, owner = active.id, health = health, pace = pace })
    end,
    obstacle = function(terrain, cell)
      return place_obstacle(world, active, terrain, cell)
    end,
  }
end

---@param world World
---@param active Active
---@param hook string
---@param subject any
local function call(world, active, hook, subject)
  world:call("countermeasure", active.id, hook, effect_of(world, active), subject)
end

--- Calls a hook of every countermeasure in force.
---@param world World
---@param hook "on_spawn" | "on_kill" | "on_hurt" | "on_switch"
---@param subject any
function countermeasures.notify(world, hook, subject)
  for _, active in ipairs(run.current().active) do
    call(world, active, hook, subject)
  end
end

--- A rule that a script has set out of range counts as the nearest in range, and one that is no number as unset.
---@param value any
---@param default number
---@param min number
---@param max number
---@return number
local function within(value, default, min, max)
  return type(value) == "number" and value == value and math.max(min, math.min(max, value)) or default
end

--- Works the rules out afresh, so that one that is no longer asked for is gone.
---@param world World
local function retune(world)
  local current, asked, rules = run.current(), countermeasures.plain_rules(), countermeasures.plain_rules()
  local ammo = asked.ammo
  for _, active in ipairs(current.active) do
    call(world, active, "tune", asked)
  end
  rules.spawn_interval, rules.spacing = within(asked.spawn_interval, 1, 0.01, 100), within(asked.spacing, 0, 0, 8)
  rules.arrival_distance, rules.cover = within(asked.arrival_distance, 1, 0.3, 10), within(asked.cover, 1, 0, 1)
  for _, weapon in ipairs(world:definitions("weapon")) do
    rules.ammo[weapon.id] = ammo[weapon.id] and within(ammo[weapon.id], 1, 0.01, 100)
  end
  current.rules = rules
  arsenal.refit(world)
  horde.refit(world)
end

---@param world World
---@param active Active
local function undo(world, active)
  local player = run.player(world)
  if world:is_defined("countermeasure", active.id) then
    call(world, active, "on_stop")
  end
  for _, modifier in ipairs(player:modifiers()) do
    if modifier.source == active.id then
      player:modify(modifier.stat, 1, 0, active.id)
    end
  end
  for _, cell in ipairs(active.obstacles) do
    world:remove_obstacle(cell)
  end
  loot.sweep(world, active.id)
  horde.dismiss(world, function(_, owner)
    return owner == active.id
  end)
end

---@param world World
---@param id string
---@param strength any
---@return Active
local function fresh(world, id, strength)
  local revision = world:revision_of("countermeasure", id)
  return { id = id, strength = within(strength, 1, 0, 1), revision = revision, memory = {}, obstacles = {} }
end

--- Stops those in force, and puts these in their place. They act from the start of the next wave.
---@param world World
---@param ids string[]
---@param strengths table<string, number>?
function countermeasures.replace(world, ids, strengths)
  local current, taken = run.current(), {}
  for _, active in ipairs(current.active) do
    undo(world, active)
  end
  current.active = {}
  for _, name in ipairs(ids) do
    local id = world:is_defined("countermeasure", name) and world:definition("countermeasure", name).id
    if not id then
      print("the director chose '" .. name .. "', which names no one countermeasure")
    elseif not taken[id] then
      taken[id] = true
      table.insert(current.active, fresh(world, id, type(strengths) == "table" and strengths[name]))
    end
  end
  retune(world)
end

---@return string[] ids, table<string, number> strengths
function countermeasures.in_force()
  local ids, strengths = {}, {}
  for index, active in ipairs(run.current().active) do
    ids[index], strengths[active.id] = active.id, active.strength
  end
  return ids, strengths
end

---@param world World
function countermeasures.begin_wave(world)
  retune(world)
  for _, active in ipairs(run.current().active) do
    call(world, active, "on_wave")
  end
end

---@param world World
function countermeasures.ring_timers(world)
  for _, active in ipairs(run.current().active) do
    local every = run.definition(world, "countermeasure", active.id).every
    if every and (not active.rang_at or world.time >= active.rang_at + every - 1e-6) then
      active.rang_at = world.time
      call(world, active, "on_timer")
    end
  end
end

--- After a reload, starts again each countermeasure whose files were edited, so that the edit shows at once.
---@param world World
function countermeasures.refit(world)
  local current = run.current()
  for index = #current.active, 1, -1 do
    local active = current.active[index]
    if not world:is_defined("countermeasure", active.id) then
      undo(world, table.remove(current.active, index))
    elseif active.revision ~= world:revision_of("countermeasure", active.id) then
      undo(world, active)
      current.active[index] = fresh(world, active.id, active.strength)
      if current.phase == "fight" then
        call(world, current.active[index], "on_wave")
      end
    end
  end
  retune(world)
end

return countermeasures
