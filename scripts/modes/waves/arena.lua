-- The maze that waves are fought in: wide passages, rooms, and no dead ends to be cornered in.
local cover = require("lib.cover")
local run = require("modes.waves.run")

local arena = {}

local PATCH = 7 -- the most tiles in one patch of terrain
local CELLS_PER_ROOM = 9

---@param world World
---@return table<string, number>
local function choose_cover(world)
  local difficulty = run.difficulty(world, run.current().wave)
  local density = 0.05 + 0.1 * difficulty
  return world.options.sandbox and cover.everything(world, 2 * density)
    or cover.divide(cover.eligible(world, difficulty), density)
end

---@param world World
---@param shares table<string, number>
local function spread_terrain(world, shares)
  world:scatter({ cover = shares, patch = PATCH })
  -- It keeps the far corners joined, whatever solid terrain mods bring.
  world:make_fair()
  run.current().cover = cover.summary(shares)
end

--- Replaces the maze, and returns where the player should stand.
---@param world World
---@return Cell
function arena.build(world)
  if world.options.map then
    world:load_map()
    return world.start
  end
  local game, width, height = run.game(), world.settings.width, world.settings.height
  local rooms = math.ceil(width * height / CELLS_PER_ROOM)
  game.mazes = game.mazes + 1
  world:carve({ width = width, height = height, braid = 1, rooms = rooms, passage = 2, variant = game.mazes })
  spread_terrain(world, choose_cover(world))

  local best, least = world.start, math.huge
  for _ = 1, 12 do
    local cell = world:random_path_tile(world.start, 0, 1e6) or world.start
    local off_centre = math.abs(cell.x - world.width / 2) + math.abs(cell.y - world.height / 2)
    if off_centre < least then
      best, least = cell, off_centre
    end
  end
  return best
end

--- A path tile that is `min` to `max` steps from the player, or as near to that as the maze allows.
---@param world World
---@param min integer
---@param max integer
---@return Cell
function arena.tile_near_player(world, min, max)
  local player = run.player(world)
  return world:random_path_tile(player, min, max)
    or world:random_path_tile(player, math.ceil(min / 2), 2 * max)
    or world:random_path_tile(player, 1, 1e6)
    or player.cell
end

--- How many of the nine tiles on and around a cell pass a test.
---@param world World
---@param cell Cell
---@param test fun(terrain: Terrain): boolean
---@return integer
function arena.count_around(world, cell, test)
  local count = 0
  for y = cell.y - 1, cell.y + 1 do
    for x = cell.x - 1, cell.x + 1 do
      count = count + (test(world:terrain_at({ x = x, y = y })) and 1 or 0)
    end
  end
  return count
end

---@param terrain Terrain
---@return boolean
local function is_solid(terrain)
  return terrain.solid == true
end

--- The least hemmed in of a few such tiles, so that an obstacle there chokes no corridor.
---@param world World
---@param min integer
---@param max integer
---@return Cell
function arena.open_tile_near_player(world, min, max)
  local best, fewest = world.start, math.huge
  for _ = 1, 6 do
    local cell = arena.tile_near_player(world, min, max)
    local walls = arena.count_around(world, cell, is_solid)
    if walls < fewest then
      best, fewest = cell, walls
    end
  end
  return best
end

--- In the sandbox, spreads the terrain again if an edit has changed its spawn rules.
---@param world World
function arena.refit(world)
  local shares = world.options.sandbox and not world.options.map and choose_cover(world)
  if shares and cover.summary(shares) ~= run.current().cover then
    spread_terrain(world, shares)
  end
end

return arena
