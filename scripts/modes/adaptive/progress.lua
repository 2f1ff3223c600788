-- What lasts from level to level, and from one start of the game to the next.
local progress = {}

local MAX_HISTORY_LENGTH = 100

---@class PastLevel
---@field difficulty number
---@field score number
---@field won boolean
---@field skill number? The director's estimate after it, like the next two.
---@field uncertainty number?
---@field trend number?

---@class AdaptiveGame
---@field difficulty number The next level's.
---@field terrain boolean
---@field minimap boolean
---@field met table<string, boolean> The terrain that has been introduced, by id, and the maps played, as "map ID".
---@field totals { levels: integer, won: integer, seconds: number, score: number }
---@field overlay boolean?
---@field reason string? The director's latest.
---@field history PastLevel[] The latest levels, oldest first.
---@field mazes integer How many mazes this run has built.
---@field first_seed integer?
---@field level AdaptiveLevel The one in play.

---@return AdaptiveGame
function progress.current()
  return state.adaptive
end

--- Takes up the saved game, or begins one.
---@param world World
function progress.resume(world)
  state.adaptive = state.adaptive
    or {
      difficulty = world.settings.start_difficulty,
      terrain = true,
      minimap = true,
      met = {},
      totals = { levels = 0, won = 0, seconds = 0, score = 0 },
      history = {},
    }
  local game = progress.current()
  game.difficulty = world.options.difficulty or game.difficulty
  game.mazes, game.first_seed = 0, nil
end

--- Asks the director, and takes its advice. There is no decision if it has failed.
---@param world World
---@param result AdaptiveResult
---@return Decision?
function progress.consult(world, result)
  local game, decision = progress.current(), world:ask_director(result)
  if decision then
    decision.difficulty = decision.difficulty or game.difficulty
    game.difficulty = decision.difficulty
  end
  return decision
end

---@param world World
---@param result AdaptiveResult
---@return FlowDecision?
function progress.record(world, result)
  local game, won = progress.current(), result.outcome == "won"
  local totals = game.totals
  totals.levels, totals.won = totals.levels + 1, totals.won + (won and 1 or 0)
  totals.seconds, totals.score = totals.seconds + result.time, totals.score + result.score

  local decision = progress.consult(world, result) --[[@as FlowDecision?]]
  local past = { difficulty = result.difficulty, score = result.score, won = won }
  for _, name in ipairs({ "skill", "uncertainty", "trend" }) do
    past[name] = decision and tonumber(decision[name])
  end
  table.insert(game.history, past)
  while #game.history > MAX_HISTORY_LENGTH do
    table.remove(game.history, 1)
  end
  if game.level.introducing then
    game.met[game.level.introducing] = true
  end
  if game.level.map then
    game.met["map " .. game.level.map] = true
  end
  return decision
end

return progress
