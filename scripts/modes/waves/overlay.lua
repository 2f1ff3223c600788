-- F3: what the director made of the last two waves, and what it did about it.
local run = require("modes.waves.run")
local screen = require("lib.screen")

local overlay = {}

local WIDTH, ROW, GAUGE = 372, 22, 110

---@type { name: string, label: string }[]
local PARTS = {
  { name = "accuracy", label = "Accuracy" },
  { name = "time", label = "Time, two waves" },
  { name = "rolling_time", label = "Time, rolling" },
  { name = "distance", label = "Distance" },
}

--- A row with a bar that grows either way from the middle, which is the mean or the cut-point.
---@param ui Ui
---@param at Point
---@param label string
---@param value string
---@param z number
local function gauge(ui, at, label, value, z)
  local middle, reach = at.x + 146 + GAUGE / 2, math.max(-1, math.min(1, z / 2.5)) * GAUGE / 2
  ui:text(ui:shorten(label, 142, 14), at.x, at.y, theme.label)
  ui:rect(middle - GAUGE / 2, at.y + 5, GAUGE, 8, theme.well, 4)
  ui:rect(middle + math.min(0, reach), at.y + 5, math.abs(reach), 8, z > 0 and theme.info or theme.fair)
  ui:rect(middle - 1, at.y + 1, 2, 16, theme.text)
  ui:text(value, at.x + WIDTH - 32, at.y, { size = 14, color = theme.text, align = "right" })
  at.y = at.y + ROW
end

---@param ui Ui
---@param at Point
---@param text string
local function heading(ui, at, text)
  ui:text(text, at.x, at.y + 8, theme.body)
  at.y = at.y + 34
end

---@param ui Ui
---@param at Point
---@param text string
local function paragraph(ui, at, text)
  at.y = at.y
    + 4
    + select(2, ui:text(text:sub(1, 400), at.x, at.y, { size = 14, color = theme.faint, width = WIDTH - 32 }))
end

---@param world World
---@param ui Ui
---@param at Point
---@param decision PlaystyleDecision
local function draw_standings(world, ui, at, decision)
  local skill = assert(decision.skill)
  heading(ui, at, string.format("Skill after wave %d: %s", decision.wave, skill.side))
  for _, part in ipairs(PARTS) do
    gauge(ui, at, part.label, string.format("z %+.2f", decision.scores[part.name]), decision.scores[part.name])
  end
  gauge(ui, at, "Trend", string.format("%+.2f", decision.trend), decision.trend)
  gauge(ui, at, "Sum / cut-point", string.format("%.2f / %.2f", skill.value, skill.cut), skill.z)
  heading(ui, at, "Style / cut-point")
  for _, standing in ipairs(decision.axes) do
    local axis = world:is_defined("axis", standing.id) and world:definition("axis", standing.id)
    local value = string.format("%.1f / %.1f", standing.value, standing.cut)
    gauge(ui, at, axis and (axis.title or axis.name) or tostring(standing.id), value, standing.z)
  end
end

---@param world World
---@param ui Ui
---@param at Point
local function draw_contents(world, ui, at)
  local current = run.current()
  local latest = current.judgements[#current.judgements]
  if latest and latest.scores then
    draw_standings(world, ui, at, latest)
  end
  heading(ui, at, world.settings.countermeasures and "Countermeasures, set by you" or "Countermeasures")
  for _, active in ipairs(current.active) do
    local definition = run.definition(world, "countermeasure", active.id)
    local helps = definition.skill == "low"
    local detail = string.format("%s, %d%%", helps and "assists" or "disrupts", active.strength * 100 + 0.5)
    ui:text(definition.title or definition.name, at.x, at.y, theme.label)
    ui:text(detail, at.x + WIDTH - 32, at.y, { size = 14, color = helps and theme.good or theme.bad, align = "right" })
    at.y = at.y + ROW
  end
  if #current.active == 0 then
    paragraph(ui, at, "None.")
  end
  heading(ui, at, "Reasons")
  paragraph(ui, at, latest and latest.reason or "The first judgement comes after two waves.")
  local before = current.judgements[#current.judgements - 1]
  if before then
    paragraph(ui, at, "Before that: " .. before.reason)
  end
end

---@param world World
---@param ui Ui
---@param box Box
function overlay.draw(world, ui, box)
  -- A first, unseen pass finds how tall the plate must be.
  local probe = { x = -2 * WIDTH, y = 10 }
  draw_contents(world, ui, probe)
  screen.inset(ui, box, WIDTH, probe.y, function()
    ui:rect(0, 0, WIDTH, probe.y, theme.panel .. "f2", theme.radius)
    draw_contents(world, ui, { x = 16, y = 0 })
  end)
end

return overlay
