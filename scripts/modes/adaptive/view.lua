-- The maze, and all that moves in it.
local progress = require("modes.adaptive.progress")
local results = require("modes.adaptive.results")
local screen = require("lib.screen")
local widgets = require("lib.widgets")

local view = {}

local MIN_TILE_SIZE = 30 -- a maze that does not fit at this size scrolls
local GLOW = 1.7 -- the farthest that a goal shines, in tiles

--- Specks of whatever ground the player is wading through.
---@param world World
---@param ui Ui
---@param player Actor
---@param x number
---@param y number
local function draw_spray(world, ui, player, x, y)
  local terrain = player.moving and world:terrain_at(player.cell)
  if terrain and terrain.id ~= "base:path" and not world.paused and not ui.reduced_motion then
    local color, time, behind = ui:mix(terrain.color, theme.ink, 0.3), world.time, player.facing + math.pi
    for speck = 1, 7 do
      local flown, angle = (time * 3 + speck * 0.37) % 1, behind + math.sin(speck * 2.4) * 1.3
      local reach = 0.35 + 0.5 * flown
      ui:disc(x + math.cos(angle) * reach, y + math.sin(angle) * reach, 0.1 * (1 - flown), color)
    end
  end
end

---@param world World
---@param ui Ui
local function draw_goals(world, ui)
  local seen = ui.visible
  for _, goal in ipairs(world.goals) do
    local across, down = goal.x + 0.5 - seen.x, goal.y + 0.5 - seen.y
    if across > -GLOW and down > -GLOW and across < seen.width + GLOW and down < seen.height + GLOW then
      ui:glow(goal.x + 0.5, goal.y + 0.5, GLOW - 0.2 + 0.2 * math.sin(ui.time * 2.5), theme.good .. "b0")
      ui:image("assets/goal.svg", goal.x + 0.04, goal.y + 0.02, 0.92, 0.92)
    end
  end
end

---@param world World
---@param ui Ui
---@param box Box
---@param player Actor
---@param reviewing number? It rises from 0 to 1 once the level is over.
function view.draw(world, ui, box, player, reviewing)
  local overview =
    ui:ease("overview " .. progress.current().mazes, (reviewing or world:is_down("overview")) and 1 or 0, 0.07)
  local framing = {
    x = box.x,
    y = box.y,
    width = box.width,
    height = box.height,
    follow = player,
    tile = MIN_TILE_SIZE,
    overview = overview,
  }
  ui:view(framing, function()
    local x, y = ui:position(player)
    ui:ground()
    ui:trail(player, 0.12, theme.faint)
    if reviewing then
      ui:fade(reviewing, function()
        results.draw_routes(world, ui, player)
      end)
    end
    ui:fade(1 - overview, function()
      screen.lamplight(ui, x, y, 22)
    end)
    draw_goals(world, ui)
    widgets.ghost(ui, 0.86)
    draw_spray(world, ui, player, x, y)
    ui:actors()
    ui:particles()
  end)
end

return view
