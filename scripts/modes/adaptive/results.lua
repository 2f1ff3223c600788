-- What is shown after a level: your route over par's, the score, and what the director made of it.
local chart = require("modes.adaptive.chart")
local progress = require("modes.adaptive.progress")
local widgets = require("lib.widgets")

local results = {}

-- They differ in width and lightness too, so they can be told apart without colour.
local PAR_COLOR, YOUR_COLOR = "#35c9a0", "#8a1458"

---@type table<Ending, string>
local HEADLINES = { goal = "Level complete", died = "Out of health", gave_up = "Given up" }

-- Only drawing needs par's tiles, so they are kept out of the state.
---@type { revision: integer?, cells: Cell[] }
local par = { cells = {} }

---@param world World
---@param ui Ui
---@param player Actor
function results.draw_routes(world, ui, player)
  if par.revision ~= world.revision then
    local route = world.goal and world:route(world.start, world.goal, true)
    par.revision, par.cells = world.revision, route and route.cells or {}
  end
  ui:path(par.cells, 0.52, PAR_COLOR)
  ui:trail(player, 0.2, YOUR_COLOR)
end

---@param ui Ui
---@param x number
---@param y number
local function draw_route_key(ui, x, y)
  ui:line(x + 8, y + 10, x + 30, y + 10, 14, PAR_COLOR)
  ui:text("Par", x + 46, y, theme.body)
  ui:line(x + 108, y + 10, x + 130, y + 10, 14, "#e4dfd0")
  ui:line(x + 108, y + 10, x + 130, y + 10, 6, YOUR_COLOR)
  ui:text("You", x + 146, y, theme.body)
end

---@param world World
---@param ui Ui
---@param box Box
---@param result AdaptiveResult
function results.draw_panel(world, ui, box, result)
  local x, y, width, options = box.x + 16, box.y + 10, box.width - 32, world.options
  local filled, hints = math.min(1, ui:age("score") / 0.5), { { "next", "race again" } }
  if not (options.level or options.daily) then
    hints[1][2], hints[2] = "next level", progress.current().level.plan and { "race", "race this maze" } or nil
  end
  widgets.panel(ui, box)
  local bottom = widgets.keys(world, ui, hints, box) - 6

  --- The top of the next part, if there is room for it.
  ---@param height number
  ---@return number?
  local function room_for(height)
    local top = y + height <= bottom and y or nil
    y = top and y + height or y
    return top
  end
  local color, is_tall = result.outcome == "won" and theme.good or theme.bad, box.height > 400
  ui:text(HEADLINES[result.ending], x, room_for(32) or y, { size = 26, color = color })
  local top, size = room_for(is_tall and 62 or 40), is_tall and 46 or 30
  if top then
    local figure = ui:text(string.format("%.2f", result.score * filled), x, top, { size = size })
    ui:text("score", x + figure + 12, top + size - 17, theme.label)
  end
  for _, part in ipairs({ { "Precision", result.precision }, { "Speed", result.speed } }) do
    top = room_for(46)
    if top then
      local bar = { label = part[1], value = string.format("%.2f", part[2]), share = part[2] * filled }
      bar.color = widgets.heat(ui, 1 - part[2])
      widgets.bar(ui, bar, x, top, width)
    end
  end
  top = room_for(34)
  if top then
    draw_route_key(ui, x, top + 2)
  end
  top = result.code and room_for(52)
  if top then
    widgets.figure(ui, "Level code", ui:shorten(result.code, width, 22), x, top)
  end

  local reason, style = result.reason and ui:shorten(result.reason, 4.6 * width, 16), { size = 16, width = width }
  top = reason and room_for(60 + select(2, ui:measure(reason, style)))
  if reason and top then
    widgets.figure(
      ui,
      "The director",
      string.format("%.2f → %.2f", result.difficulty, result.next_difficulty),
      x,
      top
    )
    ui:text(reason, x, top + 50, style)
    if bottom - y > 80 then
      chart.draw(ui, { x = x, y = y, width = width, height = math.min(200, bottom - y) })
    end
  end
end

return results
