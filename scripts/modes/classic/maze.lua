-- The maze in play: choosing it, carving it in view or at once, and the player's walk through it.
local maze = {}

---@type integer[][]
local SIZES = { { 10, 20 }, { 25, 20 }, { 50, 80 }, { 100, 100 }, { 300, 300 }, { 1000, 1000 } }
local PACE, COLOR = 12, "#1fb851" -- the player's
local HEALTH = 1e9 -- none is shown, so harmful ground in a map is only dear
local MIN_SPEED_LEVEL, MAX_SPEED_LEVEL = -3, 5
local SEEDS, MAX_SIZE_COUNT = 2 ^ 24, 16 -- what a level code has room for

---@class ClassicGame
---@field size integer[]
---@field generator string?
---@field speed integer Each step doubles the pace of animations.
---@field totals { won: integer }
---@field seed integer
---@field code string?
---@field mazes integer How many this run has made.
---@field levels integer How many this run has reported.
---@field zoom number From 0, the whole maze, to 1.
---@field phase "carving" | "walking" | "won"
---@field owed number Strokes that are due but not yet shown.
---@field head Cell? Where the carving has got to.
---@field par integer?
---@field seconds number? The time that the win took.
---@field search ClassicSearch?
---@field searches table<string, SearchResult> Those that have finished on this maze, by solver.

---@return ClassicGame
function maze.game()
  return state.classic
end

--- The cells that an animation covers in a tick. It follows the maze's size, so solvers can be compared by eye.
---@param world World
---@return number
function maze.cells_a_tick(world)
  return math.max(40, world.width * world.height / 8) * 2 ^ maze.game().speed / world.tick_rate
end

---@param step integer
function maze.change_speed(step)
  maze.game().speed = math.max(MIN_SPEED_LEVEL, math.min(MAX_SPEED_LEVEL, maze.game().speed + step))
end

--- The number of the maze's level code, if it has one of the usual sizes.
---@param world World
---@return integer?
local function code_number(world)
  local game, generator, size = maze.game(), nil, nil
  for index, other in ipairs(world:definitions("generator")) do
    generator = other.id == game.generator and index - 1 or generator
  end
  for index, other in ipairs(SIZES) do
    size = other[1] == game.size[1] and other[2] == game.size[2] and index - 1 or size
  end
  local is_usual = generator and size and world.settings.braid == 0 and not world.options.map
  return is_usual and (generator * MAX_SIZE_COUNT + size) * SEEDS + game.seed or nil
end

---@param world World
local function let_player_in(world)
  local game = maze.game()
  local route = world.goal and world:route(world.start, world.goal)
  game.phase, game.head, game.par = "walking", nil, route and route.cost
  world:spawn({ seat = 1, pace = PACE, health = HEALTH, color = COLOR, size = 0.72, image = "assets/player.svg" })
  world:paint("trail", world.start)
  local number = code_number(world)
  game.code = number and world:level_code(number)
end

--- Builds the present maze again from its seed.
---@param world World
---@param watch boolean?
function maze.build(world, watch)
  local game = maze.game()
  game.search, game.searches, game.seconds, game.owed, world.paused = nil, {}, nil, 0, false
  if world.options.maps then
    world:load_map(world:definition("map", world.options.maps[(game.mazes - 1) % #world.options.maps + 1]).text)
  elseif world.options.map then
    world:load_map()
  else
    game.generator = game.generator and world:is_defined("generator", game.generator) and game.generator or nil
    local width, height, braid = game.size[1], game.size[2], world.settings.braid
    world:carve({
      width = width,
      height = height,
      braid = braid,
      thin = true,
      generator = game.generator,
      seed = game.seed,
      watch = watch,
    })
  end
  if watch and not world.options.map then
    game.phase = "carving"
  else
    let_player_in(world)
  end
end

---@param world World
function maze.next(world)
  local game, shared = maze.game(), world.options.level
  game.mazes, game.seed = game.mazes + 1, math.random(0, SEEDS - 1)
  if shared and game.mazes == 1 then
    local rest = math.floor(shared.number / SEEDS)
    local size, generator =
      SIZES[rest % MAX_SIZE_COUNT + 1], world:definitions("generator")[math.floor(rest / MAX_SIZE_COUNT) + 1]
    game.seed, game.size, game.generator = shared.number % SEEDS, size or game.size, generator and generator.id
  end
  maze.build(world)
  -- Walls show from about seven pixels a cell, so a larger maze starts close up.
  game.zoom = math.max(world.width, world.height) > 100 and 0.8 or 0
end

---@param world World
---@param all boolean? Finish it now.
function maze.carve_on(world, all)
  local game = maze.game()
  game.owed = game.owed + (all and 1e12 or maze.cells_a_tick(world))
  if game.owed >= 1 then
    game.head, game.owed = world:carve_on(math.floor(game.owed)), game.owed % 1
    if not game.head then
      let_player_in(world)
    end
  end
end

--- The next larger of the usual sizes, or with a `step` of -1 the next smaller, round and round.
---@param step integer
function maze.change_size(step)
  local game = maze.game()
  local area, first, last = game.size[1] * game.size[2], step > 0 and 1 or #SIZES, step > 0 and #SIZES or 1
  for index = first, last, step do
    if (SIZES[index][1] * SIZES[index][2] - area) * step > 0 then
      first = index
      break
    end
  end
  game.size = { SIZES[first][1], SIZES[first][2] }
end

---@param world World
function maze.change_generator(world)
  local game, all, place = maze.game(), world:definitions("generator"), 0
  for index, generator in ipairs(all) do
    place = generator.id == game.generator and index or place
  end
  game.generator = all[1] and all[place % #all + 1].id
end

---@param world World
---@return number
function maze.seconds(world)
  local player = world:seated()
  return maze.game().seconds or player and player.set_out_at and world.time - player.set_out_at or 0
end

---@param world World
---@param outcome "won" | "lost" | "unfinished"
function maze.report(world, outcome)
  local game, player = maze.game(), world:seated()
  local cell = player and player.cell or world.start
  game.levels = game.levels + 1
  world:report({
    level = game.levels,
    outcome = outcome,
    difficulty = math.floor(math.log(world.width * world.height) / math.log(1e6) * 100 + 0.5) / 100,
    size = { world.width, world.height },
    algorithm = not world.options.map and game.generator or nil,
    cost = player and player.cost or 0,
    par = game.par,
    cells = world.width * world.height,
    precision = outcome == "won" and player and game.par and (player.cost > 0 and game.par / player.cost or 1) or nil,
    code = game.code,
    time = math.floor(maze.seconds(world) * 1e3 + 0.5) / 1e3,
    position = { cell.x, cell.y },
    searches = next(game.searches) and game.searches or nil,
  })
end

return maze
