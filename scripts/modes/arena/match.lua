-- A match: its robots, coins, flags and temporary walls, and who wins.
local motion = require("modes.arena.motion")

local match = {}

---@type table<string, string>
local OPPONENTS = { relaxed = "base:random", normal = "base:explorer", hard = "base:champion" }

match.TICK_RATE, match.PRIZE_RADIUS = 18, 0.42
local COINS, COIN_WAIT = 20, 91
local PRIZE_REACH, HOME_REACH = match.PRIZE_RADIUS ^ 2 + motion.RADIUS ^ 2, 2 * motion.RADIUS ^ 2 -- squared
local MAX_LOG_LINE_COUNT, MAX_LINE_LENGTH = 12, 200

---@class Robot: Point
---@field bot string The id of what steers it.
---@field name string
---@field before Point Where it was a tick ago.
---@field home Point
---@field prize Point Where the flag that it fetches stands.
---@field target_x number
---@field target_y number
---@field speed number
---@field heading number
---@field purse integer
---@field coins integer All that it has ever had.
---@field flags integer
---@field carrying boolean
---@field seen integer[] The walls in its latest frame.
---@field log string[]
---@field ignored integer How many of its lines meant nothing.
---@field first_ignored string?
---@field first_truncated_number string? The first coordinate that was read only in part.
---@field replies string[] A built-in bot's lines that are still to be taken.
---@field memory table A built-in bot's own.

---@class TemporaryWall
---@field cell Cell
---@field side Direction
---@field age integer
---@field owner integer
---@field was_seen boolean?

---@class Match
---@field number integer
---@field tick integer
---@field length integer
---@field wall_cost integer
---@field wall_seconds integer
---@field is_course boolean Whether walls age only while they are seen.
---@field robots Robot[]
---@field coins { x: number, y: number, ready_at: integer }[]
---@field walls table<integer, TemporaryWall> By the number that `world:visible_walls` gives.
---@field is_over boolean?

---@return Match
function match.current()
  return state.arena
end

--- The ends of a wall, from its number.
---@param world World
---@param number integer
---@return integer x0, integer y0, integer x1, integer y1
function match.ends_of(world, number)
  local corner, down = math.floor(number / 2), number % 2
  local x, y = corner % (world.width + 1), math.floor(corner / (world.width + 1))
  return x, y, x + 1 - down, y + down
end

--- The first so many letters.
---@param text string
---@param count integer
---@return string
function match.cut(text, count)
  return text:sub(1, (utf8.offset(text, count + 1) or #text + 1) - 1)
end

---@param robot Robot
---@param line string
function match.log(robot, line)
  table.insert(robot.log, match.cut(line, MAX_LINE_LENGTH))
  if #robot.log > MAX_LOG_LINE_COUNT then
    table.remove(robot.log, 1)
  end
end

---@param world World
---@param ready_at integer
---@return { x: number, y: number, ready_at: integer }
local function new_coin(world, ready_at)
  return { x = math.random(world.width) - 0.5, y = math.random(world.height) - 0.5, ready_at = ready_at }
end

---@param world World
---@param bot string
---@param home Cell
---@param prize Cell
---@return Robot
local function new_robot(world, bot, home, prize)
  local x, y, definition = home.x + 0.5, home.y + 0.5, world:definition("bot", bot)
  return {
    bot = definition.id,
    name = definition.title or definition.name,
    x = x,
    y = y,
    before = { x = x, y = y },
    home = { x = x, y = y },
    prize = { x = prize.x + 0.5, y = prize.y + 0.5 },
    target_x = x,
    target_y = y,
    speed = 0,
    heading = 0,
    purse = 0,
    coins = 0,
    flags = 0,
    carrying = false,
    seen = {},
    log = {},
    ignored = 0,
    replies = {},
    memory = {},
  }
end

---@param world World
---@param number integer
function match.begin(world, number)
  local settings = world.settings
  if world.options.map then
    world:load_map(nil, true)
  else
    local generator = world:is_defined("generator", "base:kruskal") and "base:kruskal" or nil
    local width, height = unpack(settings.size)
    world:carve({ width = width, height = height, thin = true, braid = 0.5, generator = generator })
  end
  local is_course, start, goal =
    settings.rules == "course", world.start, world.goal or { x = world.width - 1, y = world.height - 1 }
  local robots, coins = { new_robot(world, settings.green, start, goal) }, {}
  robots[2] = not settings.solo
      and new_robot(world, settings.red or OPPONENTS[world.preferences.challenge], goal, start)
    or nil
  for index = 1, COINS do
    coins[index] = new_coin(world, 0)
  end
  world.paused = false
  state.arena = {
    number = number,
    tick = 0,
    length = settings.ticks or (settings.seconds or is_course and 240 or 99) * match.TICK_RATE,
    wall_cost = settings.wall_cost or is_course and 6 or 3,
    wall_seconds = settings.wall_seconds,
    is_course = is_course,
    robots = robots,
    coins = coins,
    walls = {},
  }
end

--- Raises a temporary wall, or says why not.
---@param world World
---@param seat integer
---@param cell Cell
---@param side Direction
---@return string? refusal
function match.block(world, seat, cell, side)
  local current = match.current()
  local robot, is_upright = current.robots[seat], side == "left" or side == "right"
  if robot.purse < current.wall_cost then
    return string.format("a wall costs %d coins, and it has %d", current.wall_cost, robot.purse)
  elseif math.floor(robot.x) ~= cell.x or math.floor(robot.y) ~= cell.y then
    return "it is not in that cell"
  end
  local x, y = cell.x + (side == "right" and 1 or 0), cell.y + (side == "down" and 1 or 0)
  if select(is_upright and 2 or 1, world:walls_from(x, y)) then
    return "there is a wall there already"
  end
  robot.purse = robot.purse - current.wall_cost
  current.walls[(y * (world.width + 1) + x) * 2 + (is_upright and 1 or 0)] =
    { cell = cell, side = side, age = 0, owner = seat }
  world:set_wall(cell, side, true)
  world:play_sound("base:door")
  return nil
end

---@param a Point
---@param b Point
---@return number
function match.squared_distance(a, b)
  return (a.x - b.x) ^ 2 + (a.y - b.y) ^ 2
end

---@param world World
---@param robot Robot
function match.touch(world, robot)
  local current = match.current()
  for index, coin in ipairs(current.coins) do
    if current.tick >= coin.ready_at and match.squared_distance(robot, coin) <= PRIZE_REACH then
      robot.purse, robot.coins, current.coins[index] =
        robot.purse + 1, robot.coins + 1, new_coin(world, current.tick + COIN_WAIT)
      world:play_sound("base:switch")
    end
  end
  robot.carrying = robot.carrying or match.squared_distance(robot, robot.prize) <= PRIZE_REACH
  if robot.carrying and match.squared_distance(robot, robot.home) <= HOME_REACH then
    robot.carrying, robot.flags = false, robot.flags + 1
    world:play_sound("base:pickup")
  end
end

---@param world World
function match.age_walls(world)
  local current = match.current()
  for number, wall in pairs(current.walls) do
    wall.age, wall.was_seen = wall.age + ((wall.was_seen or not current.is_course) and 1 or 0), nil
    if wall.age >= current.wall_seconds * match.TICK_RATE + (current.is_course and 1 or 0) then
      current.walls[number] = nil
      world:set_wall(wall.cell, wall.side, false)
    end
  end
end

--- By flags, and then by coins. There is none in a draw, or alone.
---@return integer? seat
function match.winner()
  local green, red = unpack(match.current().robots)
  local lead = red and (green.flags ~= red.flags and green.flags - red.flags or green.coins - red.coins) or 0
  return lead > 0 and 1 or lead < 0 and 2 or nil
end

return match
