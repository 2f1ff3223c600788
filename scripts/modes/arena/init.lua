-- Arena: robots race for flags and coins, steered by programs, by built-in bots or by a person.
require("modes.arena.kinds")
local hud = require("modes.arena.hud")
local match = require("modes.arena.match")
local motion = require("modes.arena.motion")
local protocol = require("modes.arena.protocol")
local screen = require("lib.screen")

local MAX_REPLY_COUNT = 100

--- Returns what was wrong with a robot's bot, as a phrase that follows its name.
---@param world World
---@param robot Robot
---@return string?
local function describe_problem(world, robot)
  local problems = {}
  local script_error = world:is_defined("bot", robot.bot) and world:get_error("bot", robot.bot, "answer")
  if script_error then
    table.insert(problems, "failed: " .. script_error)
  end
  if robot.first_ignored then
    local pattern = "sent %d lines that mean nothing, the first being '%s'"
    table.insert(problems, pattern:format(robot.ignored, robot.first_ignored))
  end
  if robot.first_truncated_number then
    local pattern = "sent '%s', which is not a number, so only its start was read; write a point for decimals"
    table.insert(problems, pattern:format(robot.first_truncated_number))
  end
  return problems[1] and table.concat(problems, "; it also ")
end

---@param world World
---@param outcome string?
local function report(world, outcome)
  local current, bots, winner = match.current(), {}, match.winner()
  for seat, robot in ipairs(current.robots) do
    local problem = describe_problem(world, robot)
    bots[seat] = { name = robot.name, flags = robot.flags, coins = robot.coins, problem = problem }
  end
  outcome = outcome or (winner == 1 or not bots[2] and bots[1].flags > 0) and "won" or "lost"
  world:report({
    level = current.number,
    outcome = outcome,
    difficulty = 0.5,
    winner = winner and winner - 1,
    bots = bots,
  })
end

--- A built-in bot gets the same frame as a program, and its answer waits as long.
---@param world World
---@param robot Robot
---@param frame string
local function ask_built_in(world, robot, frame)
  local answer = world:is_defined("bot", robot.bot) and world:call("bot", robot.bot, "answer", frame, robot.memory)
  for line in
    (type(answer) == "string" and #robot.replies < MAX_REPLY_COUNT and answer:sub(1, 2000) or ""):gmatch("[ -~]+")
  do
    table.insert(robot.replies, line)
  end
end

---@param world World
local function on_tick(world)
  local current = match.current()
  for seat, robot in ipairs(current.robots) do
    local frame = protocol.frame(world, robot)
    world:send(seat, frame)
    robot.before.x, robot.before.y = robot.x, robot.y
    motion.move(robot)
    protocol.take_lines(world, seat)
    motion.bounce(world, robot)
    match.touch(world, robot)
    ask_built_in(world, robot, frame)
  end
  match.age_walls(world)
  current.tick = current.tick + 1
  if current.tick >= current.length then
    current.is_over, world.paused = true, true
    world:play_sound("base:win")
    report(world)
    world:save()
  end
end

---@param world World
---@param action string
local function on_action(world, action)
  local current = match.current()
  if action == "next" and current.is_over and hud.can_play_again() then
    match.begin(world, current.number + 1)
  end
end

define.mode("arena", {
  about = "Race a robot for flags and coins, and wall it in. Or write a robot of your own.",
  icon = "assets/cards/arena.svg",
  least_room = screen.LEAST_ROOM,
  player = "base:arena_regular",
  tick_rate = match.TICK_RATE,
  tick_limit = 2000000,
  seats = 2,
  film_size = "1920x1080",

  actions = {
    up = "up",
    down = "down",
    left = "left",
    right = "right",
    wall_up = { "w", "pad_north" },
    wall_down = { "s", "pad_south" },
    wall_left = { "a", "pad_west" },
    wall_right = { "d", "pad_east" },
    next = { "enter", "numpadenter", "pad_south" },
  },
  labels = { next = "Play again" },
  menu = { "wall_up", "wall_down", "wall_left", "wall_right" },
  bests = { { figure = "bots.0.flags", title = "Most flags" }, { figure = "bots.0.coins", title = "Most coins" } },
  plots = { { figure = "bots.0.flags", title = "Flags" }, { figure = "bots.0.coins", title = "Coins" } },

  settings = {
    green = { default = "base:me", names = "bot", about = "What steers the first robot." },
    red = { type = "text", names = "bot", about = "What steers the second; by default, one that suits the challenge." },
    solo = { default = false, about = "Whether the first robot is alone." },
    rules = {
      default = "standard",
      options = { "standard", "course" },
      about = "The course's are the original server's.",
    },
    seconds = { type = "integer", min = 1, max = 36000, about = "A match's length: 99, or the course's 240." },
    ticks = { type = "integer", min = 1, max = 648000, about = "The same in ticks, which wins over seconds." },
    wall_cost = { type = "integer", min = 0, max = 1000, about = "The coins for a wall: 3, or the course's 6." },
    wall_seconds = { type = "integer", default = 15, min = 1, max = 36000, about = "How long a wall stands." },
    size = { type = "size", default = "11x11", min = 2, max = 200, about = "Of a maze that is generated." },
  },

  on_start = function(world)
    match.begin(world, 1)
  end,
  on_tick = on_tick,
  on_action = on_action,

  on_stop = function(world)
    if not match.current().is_over then
      report(world, "unfinished")
    end
  end,

  draw = hud.draw,
})
