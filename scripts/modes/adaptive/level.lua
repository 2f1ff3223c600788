-- Building a level, and keeping it fair while its scripts are edited.
local cover = require("lib.cover")
local generators = require("lib.generators")
local progress = require("modes.adaptive.progress")
local rating = require("modes.adaptive.rating")
local recipe = require("modes.adaptive.recipe")

local level = {}

local PACE = 10 -- tiles a second
local HEALTH = 100
local CANDIDATE_TILES = 50000 -- huge levels get fewer candidates, so that they are not slow to come

---@class AdaptiveLevel
---@field number integer
---@field heading string What the number counts.
---@field difficulty number
---@field par integer? A handmade map may have no route.
---@field rating number?
---@field terrains string[] The ids of the terrain in it.
---@field introducing string? The id of the terrain that is new to the player.
---@field cover string What it was asked to be covered with, to tell whether an edit changed that.
---@field rules string The terrain's movement rules, likewise.
---@field map string? The id of the handmade map that it is.
---@field plan Recipe? Or what it was generated from.
---@field revision string? Of the map or the generator, to tell whether an edit was to that.
---@field code string?
---@field is_race boolean? It is being played again, or was shared, so the director hears nothing of it.
---@field result AdaptiveResult?

---@param world World
---@return Actor
function level.player(world)
  return assert(world:seated(), "the player's actor has been removed")
end

--- The terrain to leave out of a level, so that a player meets at most one that is new.
---@param world World
---@param difficulty number
---@return table<string, boolean> left_out, string? introducing
local function choose_terrain(world, difficulty)
  local game, options, left_out, introducing = progress.current(), world.options, {}, nil
  for _, terrain in ipairs(cover.eligible(world, difficulty)) do
    local is_new = not (options.difficulty or options.sandbox or game.met[terrain.id])
    introducing = introducing or game.terrain and is_new and terrain.id or nil
    left_out[terrain.id] = not game.terrain or is_new and terrain.id ~= introducing or nil
  end
  return left_out, introducing
end

---@param world World
---@return string
local function summary_of_rules(world)
  local parts = {}
  for index, it in ipairs(world:definitions("terrain")) do
    local motion = string.format("%s %s %s %s", it.solid, it.slide, it.push, it.teleport)
    parts[index] = string.format("%s %s %s %s %s", it.id, it.cost, it.speed, it.damage, motion)
  end
  return table.concat(parts, ",")
end

--- Works out par, and what the legend should show.
---@param world World
---@param current AdaptiveLevel
local function survey(world, current)
  local route = world.goal and world:route(world.start, world.goal)
  current.par, current.rating = route and route.cost, rating.of(world, PACE, HEALTH)
  current.rules, current.terrains = summary_of_rules(world), {}
  for _, terrain in ipairs(cover.special(world)) do
    if world:count_tiles(terrain.id) > 0 then
      table.insert(current.terrains, terrain.id)
    end
  end
end

--- Of several recipes, the one whose maze is rated nearest to the difficulty.
---@param world World
---@param current AdaptiveLevel
---@param generator string?
---@return Recipe
local function choose_recipe(world, current, generator)
  local game, settings, difficulty = progress.current(), world.settings, current.difficulty
  local size, percent =
    recipe.size_at(settings.min_size, settings.max_size, difficulty), math.floor(difficulty * 100 + 1e-9)
  game.first_seed = game.first_seed or math.random(0, recipe.SEEDS - 1)
  local first = game.first_seed + game.mazes * 100
  local plan = { seed = first % recipe.SEEDS, percent = percent, size = size, left_out = {} }
  plan.generator = generator or settings.generator or generators.pick(world)
  plan.left_out, current.introducing = choose_terrain(world, percent / 100)

  -- The sandbox keeps to one maze, so that an edit shows by itself.
  local count = world.options.sandbox and 1 or math.min(settings.candidates, CANDIDATE_TILES / size ^ 2)
  local shares, best, nearest = recipe.shares(world, plan), plan.seed, math.huge
  for candidate = 0, count >= 2 and count - 1 or -1 do
    plan.seed = (first + candidate) % recipe.SEEDS
    recipe.build(world, plan, shares)
    world:make_fair({ pace = PACE, health = HEALTH, rough = true })
    local gap = math.abs((rating.of(world, PACE, HEALTH) or math.huge) - difficulty)
    if gap < nearest then
      best, nearest = plan.seed, gap
    end
  end
  plan.seed = best
  return plan
end

---@param world World
---@param current AdaptiveLevel
---@param plan Recipe
local function generate(world, current, plan)
  -- An edit may have removed it since the recipe was written.
  plan.generator = plan.generator and world:is_defined("generator", plan.generator) and plan.generator or nil
  local shares, number = recipe.shares(world, plan), recipe.to_number(world, plan)
  recipe.build(world, plan, shares)
  world:make_fair({ pace = PACE, health = HEALTH })
  current.plan, current.cover, current.code = plan, cover.summary(shares), number and world:level_code(number)
  current.revision = plan.generator and world:revision_of("generator", plan.generator)
end

---@param world World
---@param current AdaptiveLevel
local function let_player_in(world, current)
  survey(world, current)
  world:spawn({ seat = 1, pace = PACE, health = HEALTH, color = theme.player, image = "assets/player.svg" })
  world.paused = false
end

--- Plays a recipe for its own sake.
---@param world World
---@param plan Recipe
function level.race(world, plan)
  local game = progress.current()
  local before = game.mazes > 0 and game.level
  local number, difficulty = before and before.is_race and before.number + 1 or 1, plan.percent / 100
  local heading = world.options.daily and "Daily" or "Race"
  game.mazes = game.mazes + 1
  game.level = { number = number, heading = heading, difficulty = difficulty, terrains = {}, cover = "", rules = "" }
  game.level.is_race = true
  generate(world, game.level, plan)
  let_player_in(world, game.level)
end

--- The handmade map to play now: the next of those named, or one that the player has come far enough for.
---@param world World
---@return string?
local function choose_map(world)
  local game, options = progress.current(), world.options
  if options.maps then
    return options.maps[game.totals.won % #options.maps + 1]
  elseif options.map or options.sandbox or options.difficulty or not game.terrain then
    return nil
  end
  for _, map in ipairs(world:definitions("map")) do
    if map.from_difficulty and map.from_difficulty <= game.difficulty and not game.met["map " .. map.id] then
      return map.id
    end
  end
  return nil
end

--- Builds the next level, and puts the player at its start.
---@param world World
---@param generator string? In place of the usual choice.
function level.begin(world, generator)
  local game, map = progress.current(), choose_map(world)
  local number = game.totals.levels + 1
  game.mazes = game.mazes + 1
  game.level = {
    number = number,
    heading = world.options.sandbox and "Sandbox" or "Level",
    difficulty = game.difficulty,
    terrains = {},
    cover = "",
    rules = "",
  }
  game.level.map = map
  if map then
    world:load_map(world:definition("map", map).text)
    game.level.revision = world:revision_of("map", map)
    -- One that takes the place of a generated level must be as fair as that.
    if not world.options.map and not (world.goal and world:make_fair({ pace = PACE, health = HEALTH })) then
      game.met["map " .. map] = true
      return level.begin(world)
    end
  elseif world.options.map then
    world:load_map()
  else
    generate(world, game.level, choose_recipe(world, game.level, generator))
  end
  let_player_in(world, game.level)
end

--- Brings the level in play into line with edited scripts. The player, the clock and the cost so far are kept.
---@param world World
function level.refit(world)
  local current, player = progress.current().level, level.player(world)
  if current.result then
    return
  end
  local generator = current.plan and current.plan.generator
  local kind, id = current.map and "map" or "generator", current.map or generator
  if id and world:is_defined(kind, id) and world:revision_of(kind, id) ~= current.revision then
    if current.map or world.options.sandbox then
      -- The same seed again, so that only the edit shows.
      progress.current().mazes = progress.current().mazes - 1
      return level.begin(world, generator)
    end
  end
  player.pace, player.color = PACE, theme.player

  local changed = current.rules ~= summary_of_rules(world)
  if world.options.map then
    -- A handmade map is the author's, unless the edit has cut the player off.
    changed = changed and current.par ~= nil and not world:route((player:next_stop()), world.goal)
  elseif world.options.sandbox and current.plan then
    local shares = recipe.shares(world, current.plan)
    if cover.summary(shares) ~= current.cover then
      world:scatter({ cover = shares, patch = recipe.PATCH })
      current.cover, changed = cover.summary(shares), true
    end
  end
  if changed then
    local paved = world:make_fair({ pace = PACE, health = HEALTH, actor = player }) or 0
    if paved > 0 then
      world:message(
        string.format("To keep the level fair, %d %s became path.", paved, paved == 1 and "tile" or "tiles")
      )
    end
  end
  survey(world, current)
end

return level
