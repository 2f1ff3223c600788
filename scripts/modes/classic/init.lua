-- Classic: a thin-walled maze to walk, with its carving and its solvers on show.
local hud = require("modes.classic.hud")
local maze = require("modes.classic.maze")
local screen = require("lib.screen")
local searches = require("modes.classic.searches")

local ZOOM_STEP = 0.2

--- Leaves the maze, which is a loss once the player has set out in it.
---@param world World
local function abandon(world)
  local game, player = maze.game(), world:seated()
  if game.phase == "walking" and (player and player.set_out_at or not game.par) then
    maze.report(world, "lost")
    world:save()
  end
end

---@param world World
---@param action string
local function on_action(world, action)
  local game = maze.game()
  if action == "zoom_in" or action == "zoom_out" then
    game.zoom = math.max(0, math.min(1, game.zoom + (action == "zoom_in" and ZOOM_STEP or -ZOOM_STEP)))
  elseif action == "faster" or action == "slower" then
    maze.change_speed(action == "faster" and 1 or -1)
  elseif action == "clear" then
    searches.clear(world)
  elseif action == "race" then
    abandon(world)
    maze.build(world)
  elseif action == "watch" then
    abandon(world)
    maze.build(world, true)
    game.zoom = 0
  elseif action == "next" and game.phase == "carving" then
    maze.carve_on(world, true)
  elseif action == "next" and searches.is_running() then
    searches.advance(world, true)
  elseif
    action == "give_up"
    or action == "larger"
    or action == "smaller"
    or action == "generator"
    or (action == "next" and game.phase == "won")
  then
    abandon(world)
    if action == "generator" then
      maze.change_generator(world)
    elseif action == "larger" or action == "smaller" then
      maze.change_size(action == "larger" and 1 or -1)
    end
    maze.next(world)
    world:save()
  end
  for _, solver in ipairs(searches.SOLVERS) do
    if action == solver.name then
      if game.phase == "carving" then
        maze.carve_on(world, true)
      end
      searches.begin(world, solver.name)
      game.zoom = 0
    end
  end
end

---@param world World
local function win(world)
  local game = maze.game()
  if game.phase == "walking" then
    game.seconds, game.phase, game.totals.won = maze.seconds(world), "won", game.totals.won + 1
    -- The world runs on, so that the solvers can still be watched.
    assert(world:seated()).pace = 0
    world:play_sound("base:win")
    maze.report(world, "won")
    world:save()
  end
end

---@param world World
local function on_tick(world)
  local game, player = maze.game(), world:seated()
  if game.phase == "carving" then
    maze.carve_on(world)
  elseif game.par == 0 then
    win(world)
  elseif player and player.set_out_at then
    world:paint("trail", player.cell)
  end
  if searches.is_running() then
    searches.advance(world)
  end
end

define.mode("classic", {
  about = "A plain maze of any size. Walk it, watch it being carved, or set four solvers on it.",
  icon = "assets/cards/classic.svg",
  least_room = screen.LEAST_ROOM,
  code_letter = "C",
  player = "base:classic_expert",
  tick_limit = 100000000,

  actions = {
    up = "up",
    down = "down",
    left = "left",
    right = "right",
    give_up = { "r", "pad_north" },
    race = { "t", "pad_west" },
    dfs = "d",
    bfs = "b",
    dijkstra = "k",
    astar = { "a", "pad_east" },
    clear = "c",
    watch = { "w", "pad_select" },
    generator = "g",
    larger = { "s", "pad_righttrigger" },
    smaller = { "x", "pad_lefttrigger" },
    slower = "bracketleft",
    faster = "bracketright",
    zoom_in = { "equal", "wheelup", "numpadadd", "pad_righttrigger2" },
    zoom_out = { "minus", "wheeldown", "numpadsubtract", "pad_lefttrigger2" },
    next = { "enter", "space", "numpadenter" },
  },

  labels = {
    give_up = "New maze",
    race = "Race this maze again",
    dfs = "Depth first",
    bfs = "Breadth first",
    astar = "A*",
    clear = "Clear the search",
    watch = "Watch it being carved",
    generator = "Next algorithm",
    larger = "Larger maze",
    smaller = "Smaller maze",
    slower = "Slower animation",
    faster = "Faster animation",
    next = "Skip, or next maze",
  },
  menu = {
    "give_up",
    "race",
    "smaller",
    "larger",
    "generator",
    "watch",
    "dfs",
    "bfs",
    "dijkstra",
    "astar",
    "slower",
    "faster",
    "clear",
  },
  bests = {
    { figure = "cells", title = "Most cells", won = true },
    { figure = "par", title = "Longest route", won = true },
  },
  plots = { { figure = "precision", title = "Shortest route / yours" }, { figure = "time", title = "Seconds" } },

  settings = {
    size = {
      type = "size",
      min = 1,
      max = 2000,
      about = "Cells across and down; by default the last chosen, or 25x20.",
    },
    algorithm = { type = "text", names = "generator", about = "By default the last chosen, or kruskal." },
    braid = { default = 0, min = 0, max = 1, about = "The chance that each dead end is opened." },
  },

  on_start = function(world)
    state.classic = state.classic or { size = { 25, 20 }, generator = "base:kruskal", speed = 0, totals = { won = 0 } }
    local game, size, difficulty = maze.game(), world.settings.size, world.options.difficulty
    local side = difficulty and math.max(2, math.floor(1000 ^ difficulty + 0.5))
    game.size = size and { size[1], size[2] } or side and { side, side } or game.size
    game.generator, game.mazes, game.levels = world.settings.algorithm or game.generator, 0, 0
    maze.next(world)
  end,
  on_tick = on_tick,
  on_action = on_action,
  on_goal = win,

  on_death = function(world, actor)
    if actor.seat then
      on_action(world, "give_up")
    end
  end,

  on_stop = function(world)
    if maze.game().phase ~= "won" then
      maze.report(world, "unfinished")
    end
  end,

  draw = hud.draw,
})
