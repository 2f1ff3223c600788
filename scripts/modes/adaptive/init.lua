-- Adaptive: walk from the top left to the bottom right, while a director fits the next maze to how you did.
local hud = require("modes.adaptive.hud")
local level = require("modes.adaptive.level")
local progress = require("modes.adaptive.progress")
local recipe = require("modes.adaptive.recipe")
local score = require("modes.adaptive.score")
local screen = require("lib.screen")

--- Whether the run is of one level that others play too.
---@param world World
---@return boolean
local function is_shared(world)
  return (world.options.level or world.options.daily) ~= nil
end

---@param world World
---@param ending Ending
local function finish(world, ending)
  local game = progress.current()
  local result = score.level(world, game.level, ending)
  game.level.result, world.paused = result, true
  world:play_sound(ending == "goal" and "base:win" or "base:lose")
  if not game.level.is_race then
    local decision = progress.record(world, result)
    result.next_difficulty = game.difficulty
    result.reason = decision and decision.reason or "The director is not working, so the difficulty stays."
    result.skill, game.reason = decision and decision.skill, result.reason
  end
  if not is_shared(world) then
    world:save()
  end
  world:report(result)
end

---@param world World
local function toggle_terrain(world)
  local game = progress.current()
  local abandoned = not game.level.result and not game.level.is_race and level.player(world).set_out_at
  game.terrain = not game.terrain
  if abandoned then
    finish(world, "gave_up")
  end
  level.begin(world)
  local news = game.terrain and "Terrain is on." or "Terrain is off."
  world:message(abandoned and news .. " The maze that you left counts as a loss." or news)
  world:save()
end

---@param world World
---@param action string
local function on_action(world, action)
  local game = progress.current()
  local current = game.level
  if action == "minimap" then
    game.minimap = not game.minimap
  elseif action == "overlay" then
    game.overlay = not game.overlay
  elseif action == "terrain" and not is_shared(world) then
    toggle_terrain(world)
  elseif
    action == "race" and (current.result or current.is_race)
    or action == "next" and current.result and is_shared(world)
  then
    if current.plan then
      level.race(world, current.plan)
    end
  elseif action == "next" and current.result then
    level.begin(world)
  elseif action == "give_up" and not current.result then
    finish(world, "gave_up")
  end
end

--- Ends the level that way, if it is the player that this happened to.
---@param ending Ending
---@return fun(world: World, actor: Actor)
local function ends_in(ending)
  return function(world, actor)
    if actor.seat and not progress.current().level.result then
      finish(world, ending)
    end
  end
end

define.mode("adaptive", {
  about = "Reach the flag, cheaply and quickly. Each maze is fitted to how you did in the last.",
  icon = "assets/cards/adaptive.svg",
  least_room = screen.LEAST_ROOM,
  code_letter = "A",
  daily = true,
  director = "base:flow",
  player = "base:expert",
  actions = {
    up = { "up", "w" },
    down = { "down", "s" },
    left = { "left", "a" },
    right = { "right", "d" },
    terrain = { "m" },
    minimap = { "n", "pad_lefttrigger" },
    overlay = { "f3", "pad_select" },
    overview = { "tab", "mouseright", "pad_righttrigger" },
    give_up = { "r", "pad_north" },
    race = { "t", "pad_west" },
    next = { "enter", "space", "numpadenter" },
  },
  labels = {
    terrain = "Terrain on or off",
    overlay = "Show the director",
    overview = "Whole maze",
    race = "Race this maze again",
    next = "Next level",
  },
  menu = { "give_up", "minimap", "terrain", "overlay" },
  bests = {
    { figure = "difficulty", title = "Hardest win", won = true },
    { figure = "score", title = "Best score" },
    { figure = "skill", title = "Highest skill" },
  },
  plots = {
    { figure = "skill", title = "Your skill" },
    { figure = "difficulty", title = "Difficulty" },
    { figure = "precision", title = "Precision" },
    { figure = "speed", title = "Speed" },
  },
  settings = {
    start_difficulty = { default = 0.3, min = 0, max = 1, about = "A new player's difficulty." },
    generator = { type = "text", names = "generator", about = "What carves the mazes; by default, any with a weight." },
    candidates = {
      type = "integer",
      default = 8,
      min = 1,
      max = 100,
      about = "The mazes that it picks each level from.",
    },
    min_size = {
      type = "integer",
      default = recipe.MIN_SIZE,
      min = 5,
      at_most = "max_size",
      about = "Tiles a side at difficulty 0.",
    },
    max_size = {
      type = "integer",
      default = recipe.MAX_SIZE,
      min = 5,
      max = 501,
      about = "Tiles a side at difficulty 1.",
    },
  },
  results = {
    precision = { type = "number", min = 0, required = true, about = "Par / cost; above 1 counts as 1." },
    speed = { type = "number", min = 0, required = true, about = "Par time / time; above 1 counts as 1." },
    difficulty = { type = "number", min = 0, max = 1, about = "The level's; by default, the last one decided on." },
  },

  on_start = function(world)
    local options = world.options
    local plan = options.level and recipe.from_number(world, options.level.number)
      or options.daily and recipe.daily(world)
    progress.resume(world)
    if plan then
      progress.current().difficulty = plan.percent / 100
      level.race(world, plan)
    else
      level.begin(world)
    end
  end,
  on_action = on_action,
  on_goal = ends_in("goal"),
  on_death = ends_in("died"),
  on_reload = level.refit,

  on_stop = function(world)
    local current = progress.current().level
    if not current.result then
      world:report(score.level(world, current, "unfinished"))
    end
  end,

  consult = function(world, given)
    local difficulty = given.difficulty or progress.current().difficulty
    return progress.consult(world, score.from_figures(given.precision, given.speed, difficulty))
  end,

  draw = hud.draw,
})
