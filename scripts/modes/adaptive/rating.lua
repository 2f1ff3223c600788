-- Rates a level on the scale of difficulty, by what its route, decisions, wrong turnings and terrain would cost.
local score = require("modes.adaptive.score")

local rating = {}

-- The player that it has in mind: near-sighted or fairly far-sighted, and of middling speed.
local SIGHTS, WALKS = { 4, 8 }, 12
local CORNER_SECONDS, DECISION_SECONDS = 0.2, 0.05 -- the second is for each tile of the maze's width
-- That player's expected score at difficulty 0 and at 1.
local EASIEST, HARDEST = 0.92, 0.36

--- Nil if the level has no route.
---@param world World
---@param pace number
---@param health number
---@return number?
function rating.of(world, pace, health)
  local route, sum = world.goal and world:route(world.start, world.goal), 0
  if not route or route.cost == 0 then
    return nil
  end
  local thinking = DECISION_SECONDS * world.width
  for _, sight in ipairs(SIGHTS) do
    -- A walk that dies or gives up is left out, and so scores 0.
    local walks = world:trials({ sight = sight, count = WALKS, cost = 8 * route.cost, damage = health * pace })
    for _, walk in ipairs(walks) do
      local seconds = walk.time / pace + walk.corners * CORNER_SECONDS + walk.decisions * thinking
      sum = sum + score.of_walk(route.cost, walk.cost, seconds, 0).score
    end
  end
  return (EASIEST - sum / (#SIGHTS * WALKS)) / (EASIEST - HARDEST)
end

return rating
