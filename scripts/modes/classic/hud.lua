-- The screen: figures along the top, the maze, and a panel of solvers and keys.
local maze = require("modes.classic.maze")
local screen = require("lib.screen")
local searches = require("modes.classic.searches")
local widgets = require("lib.widgets")

local hud = {}

local CLOSEST_TILE = 44
local TRAIL, VISITS, ROUTE, GOAL = "#9be8a0", "#9fd4f7", "#ffb02e", "#ff5fae"

--- A mark that stays large enough to find however far out the view is.
---@param ui Ui
---@param x number
---@param y number
---@param radius number
---@param color Color
local function beacon(ui, x, y, radius, color)
  ui:disc(x, y, radius * 1.3, theme.ink)
  ui:disc(x, y, radius, color)
end

---@param world World
---@param ui Ui
---@param box Box
local function draw_maze(world, ui, box)
  local game, player = maze.game(), world:seated()
  local is_showing = game.search ~= nil or game.phase == "carving"
  local overview = ui:ease("overview " .. game.mazes, 1 - game.zoom, 0.08)
  local view = { x = box.x, y = box.y, width = box.width, height = box.height, follow = player, overview = overview }
  view.tile, view.margin = CLOSEST_TILE, 0.3 + 0.012 * overview * math.max(world.width, world.height)
  ui:view(view, function()
    local least = ui.visible.width / box.width * 5
    ui:ground(false, "floor")
    ui:paint("visits", VISITS)
    ui:paint("trail", is_showing and TRAIL .. "b0" or TRAIL)
    ui:paint("route", ROUTE)
    ui:ground(false, "walls")
    for _, goal in ipairs(world.goals) do
      local size = math.max(0.32, least)
      ui:rect(goal.x + 0.5 - 1.2 * size, goal.y + 0.5 - 1.2 * size, 2.4 * size, 2.4 * size, theme.ink, size / 2)
      ui:rect(goal.x + 0.5 - size, goal.y + 0.5 - size, 2 * size, 2 * size, GOAL, size / 3)
    end
    local head = game.head or searches.is_running() and world:visit(math.floor(assert(game.search).shown))
    if head then
      beacon(ui, head.x + 0.5, head.y + 0.5, math.max(0.22, least * 0.7), "#2f8fe6")
    end
    widgets.ghost(ui, math.max(0.72, 2 * least))
    if player and least > 0.36 then
      local x, y = ui:position(player)
      beacon(ui, x, y, least, player.color)
    else
      ui:actors()
    end
  end)
end

---@param world World
---@return string
local function news(world)
  local game = maze.game()
  local search, skip = game.search, "  " .. world:key_name("next") .. " skips to the end."
  if game.phase == "carving" then
    return "Carving." .. skip
  elseif search and searches.is_running() then
    return widgets.grouped(search.shown) .. " cells visited." .. skip
  elseif game.phase == "won" and not search then
    return "The solvers can still be set on it."
  elseif search then
    local route = search.result.length and "a route of " .. widgets.grouped(search.result.length) .. " steps"
      or "no route"
    return string.format(
      "It visited %s of %s cells, and found %s.",
      widgets.grouped(search.result.visited),
      widgets.grouped(world.width * world.height),
      route
    )
  end
  return world.messages[#world.messages]
    or game.par and "Walk to the pink square: " .. widgets.keys_of(world, widgets.MOVES)
    or "This maze has no route to a goal."
end

---@param world World
---@param ui Ui
---@param box Box
local function draw_panel(world, ui, box)
  local game, x, y, right = maze.game(), box.x + 16, box.y + 14, box.x + box.width - 16
  widgets.panel(ui, box)
  ui:text("Solvers", x, y, theme.body)
  ui:text("cells visited", right, y + 2, { size = 14, color = theme.faint, align = "right" })
  for index, solver in ipairs(searches.SOLVERS) do
    local result, is_shown = game.searches[solver.name], game.search and game.search.solver == solver.name
    local count = is_shown and game.search.shown or result and result.visited
    widgets.key(world, ui, { solver.name, solver.title }, x, y + 30 * index)
    local style = { size = 14, color = is_shown and VISITS or theme.text, align = "right" }
    ui:text(count and widgets.grouped(count) or "", right, y + 30 * index + 2.5, style)
  end

  ---@type { title: string, [integer]: Hint }[]
  local groups = {
    {
      title = "Animation",
      { { "slower", "faster" }, string.format("speed × %g", 2 ^ game.speed) },
      { "watch", "watch the carving" },
      { "clear", "clear the search" },
    },
    {
      title = "Maze",
      { "give_up", "new maze" },
      { { "smaller", "larger" }, "smaller, larger" },
      { "generator", "next algorithm" },
      { { "zoom_out", "zoom_in" }, "zoom" },
    },
  }
  y = y + 140
  for _, group in ipairs(groups) do
    ui:text(group.title, x, y + 22, theme.body)
    for index, hint in ipairs(group) do
      widgets.key(world, ui, hint, x, y + 22 + 30 * index)
    end
    y = y + 42 + 30 * #group
  end
  widgets.keys(world, ui, { { "menu", "pause" } }, box)
end

---@param world World
---@param ui Ui
function hud.draw(world, ui)
  local game, player = maze.game(), world:seated()
  local algorithm = not world.options.map and game.generator and game.generator:match(":(.+)") or "from a file"
  local steps, time = widgets.grouped(player and player.cost or 0), widgets.clock(maze.seconds(world))
  local stage, side = screen.divide(
    ui,
    screen.top(ui, {
      { label = "Size", value = string.format("%d × %d", world.width, world.height), width = 160 },
      { label = "Algorithm", value = widgets.capitalised(algorithm), width = 190, lesser = true },
      { label = "Steps", value = steps, width = 116 },
      { label = "Time", value = time, width = 120 },
      { label = "Mazes solved", value = widgets.grouped(game.totals.won), width = 120, lesser = true },
    })
  )
  draw_maze(world, ui, stage)
  if side then
    local search = game.search
    ui:keep("side", function()
      draw_panel(world, ui, side)
    end, game.mazes, game.speed, search and search.solver, search and search.shown)
  end
  screen.news(ui, stage, news(world))
  if game.phase == "won" and not game.search then
    widgets.result(world, ui, stage, {
      title = "Solved",
      won = true,
      figures = { { "Time", time }, { "Steps", steps }, { "Shortest", widgets.grouped(game.par or 0) } },
      line = widgets.against_ghost(ui, maze.seconds(world)) or game.code and "Level code " .. game.code,
      hints = { { "next", "new maze" }, { "race", "race this one" } },
    })
  end
end

return hud
