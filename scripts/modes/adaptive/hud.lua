-- The screen: the maze, with the figures above it and the minimap or the result beside it.
local chart = require("modes.adaptive.chart")
local level = require("modes.adaptive.level")
local progress = require("modes.adaptive.progress")
local results = require("modes.adaptive.results")
local score = require("modes.adaptive.score")
local screen = require("lib.screen")
local sidebar = require("modes.adaptive.sidebar")
local view = require("modes.adaptive.view")
local widgets = require("lib.widgets")

local hud = {}

-- These two change many times a second, so they are filled in on a bar that is kept.
---@type Reading, Reading
local COST, TIME = { label = "Cost / par", width = 150 }, { label = "Time", width = 100 }
-- These are worked out by parts that are kept, and so last for as long as those do.
---@type Box, Box?, string
local stage, side, line

---@param world World
---@param ui Ui
---@param player Actor
local function draw_top(world, ui, player)
  local game = progress.current()
  local current, difficulty = game.level, ui:ease("difficulty", game.difficulty, 0.4)
  local health = player.hurt_at and player.health
  local share = ui:ease("health", health and health / player.max_health or 1, 0.08)
  ui:keep("readings", function()
    local room = screen.top(ui, {
      { label = current.heading, value = tostring(current.number), width = 76, lesser = health ~= nil },
      { label = "Size", value = string.format("%d × %d", world.width, world.height), width = 124, lesser = true },
      COST,
      TIME,
      {
        label = "Difficulty",
        value = string.format("%.2f", difficulty),
        share = difficulty,
        color = widgets.heat(ui, difficulty),
        width = 196,
        lesser = true,
      },
      health and {
        label = "Health",
        value = string.format("%d", math.ceil(health - 1e-6)),
        share = share,
        color = widgets.heat(ui, 1 - share),
        width = 160,
      },
    })
    stage, side = screen.divide(ui, room)
    if side then
      widgets.panel(ui, side)
    end
  end, game.mazes, world.revision, difficulty, health, share)
  local cost, seconds = player.cost, score.seconds(world, player)
  ui:keep("cost", function()
    screen.fill(ui, COST, cost .. " / " .. (current.par or "none"))
  end, cost, current.par, COST.x)
  ui:keep("time", function()
    screen.fill(ui, TIME, widgets.clock(seconds))
  end, widgets.tenths(seconds), TIME.x)
end

---@param world World
---@param ui Ui
---@param player Actor
---@param message string?
---@return string
local function news(world, ui, player, message)
  local game = progress.current()
  local current, totals = game.level, game.totals
  local result = current.result
  if result and current.is_race then
    return result.outcome ~= "won" and "That does not count against you."
      or widgets.against_ghost(ui, result.time)
      or "That run is now your ghost. Race it!"
  elseif result then
    return screen.is_tight(ui) and result.reason
      or string.format("Won %d of %d. Mean score %.2f.", totals.won, totals.levels, totals.score / totals.levels)
  elseif message then
    return message
  elseif not current.par then
    return "This map has no route to a goal."
  elseif current.map and world:is_defined("map", current.map) then
    return world:definition("map", current.map).hint or ("A handmade maze: " .. current.map)
  elseif ui.ghost then
    return "Your ghost took " .. widgets.clock(ui.ghost.seconds) .. ", and sets out when you do."
  elseif current.introducing and world:is_defined("terrain", current.introducing) then
    local terrain = world:definition("terrain", current.introducing)
    return terrain.hint or string.format("New ground: %s (%s).", terrain.name, sidebar.describe(terrain))
  end
  return player.set_out_at and "Par is the cost of the cheapest route."
    or "The clock starts when you move: " .. widgets.keys_of(world, widgets.MOVES)
end

---@param world World
---@param ui Ui
---@param player Actor
local function draw_news(world, ui, player)
  local game, messages = progress.current(), world.messages
  local message, current = messages[#messages], game.level
  ui:keep("level's news", function()
    line = news(world, ui, player, message)
    screen.news(ui, stage, line)
  end, message, game.mazes, current.par, current.result ~= nil, player.set_out_at, ui.ghost ~= nil)
end

--- The result takes over from the side panel or, where there is none, pushes the maze aside.
---@param world World
---@param ui Ui
---@param player Actor
---@param result AdaptiveResult
local function draw_review(world, ui, player, result)
  local reviewing = math.min(1, ui:age("result") / 0.3)
  local maze = { x = stage.x, y = stage.y, width = stage.width, height = stage.height }
  maze.width = stage.width - (side and 0 or reviewing * (screen.SIDE + theme.margin))
  view.draw(world, ui, maze, player, reviewing)
  if result.outcome == "won" then
    widgets.confetti(ui, maze)
  end
  draw_news(world, ui, player)
  ui:fade(1 - 2 * reviewing, function()
    sidebar.draw(world, ui, player, stage, side)
  end)
  ui:fade(2 * reviewing - 1, function()
    local height = screen.top_of_news(ui, stage, line) - theme.margin - stage.y
    local corner = { x = stage.x + stage.width - screen.SIDE, y = stage.y, width = screen.SIDE, height = height }
    results.draw_panel(world, ui, side or corner, result)
  end)
end

---@param world World
---@param ui Ui
function hud.draw(world, ui)
  local game, player = progress.current(), level.player(world)
  draw_top(world, ui, player)
  if game.level.result then
    draw_review(world, ui, player, game.level.result)
  else
    view.draw(world, ui, stage, player)
    draw_news(world, ui, player)
    sidebar.draw(world, ui, player, stage, side)
  end
  ui:fade(ui:ease("overlay", game.overlay and 1 or 0, 0.05), function()
    screen.inset(ui, stage, 500, 340, function()
      chart.draw_overlay(ui, { x = 0, y = 0, width = 500, height = 340 })
    end)
  end)
end

return hud
