-- How a level is scored.
local score = {}

local PAR_SECONDS_PER_COST = 0.2
local PRECISION_WEIGHT, SPEED_WEIGHT = 0.6, 0.4

---@alias Ending "goal" | "died" | "gave_up" | "unfinished"

--- What a director of this mode judges. A result that did not come from play has only the first four.
---@class AdaptiveResult
---@field precision number Par / cost, at most 1.
---@field speed number Par time / time, at most 1.
---@field score number
---@field difficulty number The level's.
---@field level integer?
---@field outcome? "won" | "lost" | "unfinished"
---@field ending Ending?
---@field size integer?
---@field cost integer?
---@field par integer?
---@field time number? In seconds.
---@field health number?
---@field position integer[]?
---@field next_difficulty number?
---@field reason string?
---@field note string?
---@field code string?
---@field daily string?
---@field practice boolean?
---@field rating number? How hard the level is by its structure.
---@field skill number? The director's estimate, if it makes one.

---@type table<Ending, string>
local OUTCOMES = { goal = "won", died = "lost", gave_up = "lost", unfinished = "unfinished" }

---@param precision number
---@param speed number
---@param difficulty number
---@return AdaptiveResult
function score.from_figures(precision, speed, difficulty)
  precision, speed = math.min(1, precision), math.min(1, speed)
  local total = PRECISION_WEIGHT * precision + SPEED_WEIGHT * speed
  return { precision = precision, speed = speed, score = total, difficulty = difficulty }
end

---@param par number
---@param cost number
---@param seconds number
---@param difficulty number
---@return AdaptiveResult
function score.of_walk(par, cost, seconds, difficulty)
  return score.from_figures(
    cost > 0 and par / cost or 1,
    seconds > 0 and PAR_SECONDS_PER_COST * par / seconds or 1,
    difficulty
  )
end

--- The level's clock, which starts at the first move.
---@param world World
---@param player Actor
---@return number
function score.seconds(world, player)
  return math.floor((world.time - (player.set_out_at or world.time)) * 1e6 + 0.5) / 1e6
end

---@param world World
---@param level AdaptiveLevel
---@param ending Ending
---@return AdaptiveResult
function score.level(world, level, ending)
  local player = assert(world:seated())
  local seconds, par = score.seconds(world, player), level.par or player.cost
  local result = ending == "goal" and score.of_walk(par, player.cost, seconds, level.difficulty)
    or score.from_figures(0, 0, level.difficulty)
  result.level, result.outcome, result.ending = level.number, OUTCOMES[ending], ending
  result.size, result.cost, result.par, result.time = world.width, player.cost, level.par, seconds
  result.health, result.position = math.floor(player.health * 1e6 + 0.5) / 1e6, { player.cell.x, player.cell.y }
  result.rating, result.code, result.daily, result.practice =
    level.rating, level.code, world.options.daily, level.is_race
  if not level.par then
    result.note = "this map has no route to a goal"
  end
  return result
end

return score
