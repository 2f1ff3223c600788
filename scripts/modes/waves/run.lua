-- What every part of the mode shares: the run in play, the teams, and the definitions.
local run = {}

run.PLAYERS, run.ENEMIES, run.PICKUPS = 1, 2, 3

--- One life, from the first wave until death.
---@class WavesRun
---@field number integer Counted from the start of the program.
---@field wave integer
---@field phase "break" | "fight" | "over"
---@field since number The `world.time` at which this phase began.
---@field score integer
---@field streak integer Kills since the player was last hit.
---@field is_best boolean?
---@field moving_on boolean? This break will bring a new maze.
---@field hero Hero
---@field arsenal Arsenal
---@field horde Horde
---@field pickups table<integer, Dropped> By actor id.
---@field active Active[] The countermeasures in force.
---@field rules WaveRules
---@field telemetry Telemetry
---@field judgements PlaystyleDecision[] The latest, oldest first.
---@field cover string What the maze was asked to be covered with.
---@field shake { size: number, at: number }

---@class WavesGame
---@field best { score: integer, wave: integer }
---@field overlay boolean
---@field runs integer
---@field mazes integer
---@field run WavesRun

---@return WavesGame
function run.game()
  return state.waves
end

---@return WavesRun
function run.current()
  return state.waves.run
end

---@param world World
---@return Actor
function run.player(world)
  return world:seated() --[[@as Actor]]
end

-- A reload empties this, along with every other local.
---@type table<string, table<string, any>>
local known = { enemy = {}, weapon = {}, pickup = {}, countermeasure = {} }

--- `world:definition`, for what is looked up many times a tick.
---@param world World
---@param kind "enemy" | "weapon" | "pickup" | "countermeasure"
---@param id string
---@return any
function run.definition(world, kind, id)
  local found = known[kind][id] or world:definition(kind, id)
  known[kind][id] = found
  return found
end

--- An enemy's definition. One that a mod spawned by hand may have none.
---@param world World
---@param enemy Actor
---@return Enemy?
function run.enemy_of(world, enemy)
  local id = enemy.kind
  return id and (known.enemy[id] or world:is_defined("enemy", id) and run.definition(world, "enemy", id)) or nil
end

--- From 0 to 1. It follows the wave's number and not the player; it sets the terrain and how fast enemies come.
---@param world World
---@param wave integer
---@return number
function run.difficulty(world, wave)
  return math.min(1, (world.options.difficulty or 0.3) + 0.035 * (wave - 1))
end

run.SHAKE_SECONDS = 0.28

--- Shakes the view by `size` tiles, unless it is already shaking harder.
---@param world World
---@param size number
function run.shake(world, size)
  local shake = run.current().shake
  if size >= shake.size * (1 - (world.time - shake.at) / run.SHAKE_SECONDS) then
    shake.size, shake.at = size, world.time
  end
end

---@return integer
function run.multiplier()
  return math.min(5, 1 + math.floor(run.current().streak / 8))
end

return run
