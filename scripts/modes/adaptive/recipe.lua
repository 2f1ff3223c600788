-- All that a generated level is made from, and the number by which a level code carries it.
--
-- Codes outlive releases. If a change here or in the engine makes another maze of a recipe, raise the mode's
-- `code_version`, and go on building the old way when `world.options.level.version` asks for that.
local cover = require("lib.cover")

local recipe = {}

recipe.SEEDS, recipe.MIN_SIZE, recipe.MAX_SIZE = 2 ^ 24, 10, 45
recipe.PATCH = 3 -- the most tiles in one patch of terrain
local MAX_TERRAIN_COUNT = 10 -- that a code can leave out

---@class Recipe
---@field seed integer
---@field percent integer Its difficulty.
---@field size integer Tiles a side, before that is made odd.
---@field generator string?
---@field left_out table<string, boolean> The ids of terrain that the difficulty would have.

---@param least integer
---@param most integer
---@param difficulty number
---@return integer
function recipe.size_at(least, most, difficulty)
  return math.floor(least + (most - least) * difficulty + 1e-9)
end

--- Each terrain's share of the open tiles.
---@param world World
---@param plan Recipe
---@return table<string, number>
function recipe.shares(world, plan)
  local chosen, density = {}, 0.1 + 0.3 * plan.percent / 100
  if world.options.sandbox and not next(plan.left_out) then
    return cover.everything(world, density)
  end
  for _, terrain in ipairs(cover.eligible(world, plan.percent / 100)) do
    chosen[#chosen + 1] = not plan.left_out[terrain.id] and terrain or nil
  end
  return cover.divide(chosen, density)
end

--- Carves and covers the maze, which has then to be made fair.
---@param world World
---@param plan Recipe
---@param shares table<string, number>
function recipe.build(world, plan, shares)
  local cells = math.floor(plan.size / 2) -- walls between and around them make 2 * cells + 1 tiles, which is odd
  local braid = 0.6 * (1 - plan.percent / 100)
  world:carve({ width = cells, height = cells, braid = braid, generator = plan.generator, seed = plan.seed })
  world:scatter({ cover = shares, patch = recipe.PATCH })
end

--- Nil for a level that a code cannot describe.
---@param world World
---@param plan Recipe
---@return integer?
function recipe.to_number(world, plan)
  local larger = plan.size - recipe.size_at(recipe.MIN_SIZE, recipe.MAX_SIZE, plan.percent / 100)
  local generator, mask = 0, 0
  for index, other in ipairs(world:definitions("generator")) do
    generator = other.id == plan.generator and index - 1 or generator
  end
  for index, terrain in ipairs(cover.eligible(world, plan.percent / 100)) do
    mask = mask + (plan.left_out[terrain.id] and 2 ^ (index - 1) or 0)
  end
  local fits = (larger == 0 or larger == 1) and mask < 2 ^ MAX_TERRAIN_COUNT and generator < 1000
  local number = (((generator * 2 ^ MAX_TERRAIN_COUNT + mask) * 101 + plan.percent) * 2 + larger) * recipe.SEEDS
    + plan.seed
  return fits and not world.options.sandbox and number or nil
end

---@param world World
---@param number integer
---@return Recipe
function recipe.from_number(world, number)
  ---@param count number
  ---@return integer
  local function take(count)
    local digit = number % count
    number = (number - digit) / count
    return digit
  end
  local seed, larger, percent, left_out = take(recipe.SEEDS), take(2), take(101), {}
  local eligible = cover.eligible(world, percent / 100)
  for index = 1, MAX_TERRAIN_COUNT do
    if take(2) == 1 and eligible[index] then
      left_out[eligible[index].id] = true
    end
  end
  local size, generator =
    recipe.size_at(recipe.MIN_SIZE, recipe.MAX_SIZE, percent / 100), world:definitions("generator")
  generator = generator[number + 1]
  return {
    seed = seed,
    percent = percent,
    size = size + larger,
    generator = generator and generator.id,
    left_out = left_out,
  }
end

--- The run's seed follows the date, so this is the same for everyone.
---@param world World
---@return Recipe
function recipe.daily(world)
  return recipe.from_number(world, math.random(50, 70) * 2 * recipe.SEEDS + math.random(0, recipe.SEEDS - 1))
end

return recipe
