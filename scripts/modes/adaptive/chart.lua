-- Skill and difficulty over the latest levels.
local progress = require("modes.adaptive.progress")
local widgets = require("lib.widgets")

local chart = {}

local MAX_LEVEL_COUNT = 30

--- Difficulty is a line of dots, and skill a line with a bar for its uncertainty.
---@param ui Ui
---@param box Box
function chart.draw(ui, box)
  local history = progress.current().history
  local first, top, height = math.max(1, #history - MAX_LEVEL_COUNT + 1), box.y + 28, box.height - 28
  local pitch = (box.width - 16) / math.max(5, #history - first)
  ui:disc(box.x + 5, box.y + 9, 4, theme.fair)
  ui:text("Difficulty", box.x + 16, box.y, theme.label)
  if history[1] and history[#history].skill then
    ui:line(box.x + 100, box.y + 9, box.x + 116, box.y + 9, 3, theme.info)
    ui:text("Your skill", box.x + 124, box.y, theme.label)
  end
  ui:rect(box.x, top, box.width, height, theme.background, 6)

  ---@param value number
  ---@return number
  local function y_of(value)
    return top + 6 + (height - 12) * (1 - math.max(0, math.min(1, value)))
  end
  for quarter = 1, 3 do
    ui:rect(box.x, y_of(quarter / 4), box.width, 1, theme.well)
  end
  for index = first, #history do
    local x, level, before = box.x + 8 + (index - first) * pitch, history[index], index > first and history[index - 1]
    if level.skill and level.uncertainty then
      local high, low = y_of(level.skill + level.uncertainty), y_of(level.skill - level.uncertainty)
      ui:rect(x - 3, high, 6, low - high, theme.info .. "50", 3)
      ui:line(
        before and before.skill and x - pitch or x,
        y_of(before and before.skill or level.skill or 0),
        x,
        y_of(level.skill),
        2.5,
        theme.info
      )
    end
    if before then
      ui:line(x - pitch, y_of(before.difficulty), x, y_of(level.difficulty), 1, theme.fair)
    end
    ui:disc(x, y_of(level.difficulty), 3, theme.fair)
  end
end

--- F3: the chart, larger, with the director's latest figures and its reason.
---@param ui Ui
---@param box Box
function chart.draw_overlay(ui, box)
  local game, x, width = progress.current(), box.x + 16, box.width - 32
  local latest, rated = game.history[#game.history] or {}, game.level.rating
  widgets.panel(ui, box)
  widgets.figure(
    ui,
    "Skill",
    latest.skill and string.format("%.2f ± %.2f", latest.skill, latest.uncertainty or 0) or "unknown",
    x,
    box.y + 12
  )
  widgets.figure(
    ui,
    "Trend a level",
    latest.trend and string.format("%+.3f", latest.trend) or "unknown",
    x + 170,
    box.y + 12
  )
  widgets.figure(ui, "This maze rates", rated and string.format("%.2f", rated) or "unrated", x + 320, box.y + 12)
  chart.draw(ui, { x = x, y = box.y + 72, width = width, height = box.height - 140 })
  local reason = game.reason or "The director has nothing to go on until you finish a level."
  ui:text(reason:sub(1, 140), x, box.y + box.height - 56, { size = 16, color = theme.text, width = width })
end

return chart
