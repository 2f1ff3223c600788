-- The side panel during play: the minimap, a legend of the level's terrain, and the keys.
local progress = require("modes.adaptive.progress")
local widgets = require("lib.widgets")

local sidebar = {}

local PADDING, LEGEND_ROW = 16, 42

--- What a terrain does, in a few words.
---@param terrain Terrain
---@return string
function sidebar.describe(terrain)
  if terrain.solid then
    return "blocks the way"
  end
  local traits = { "costs " .. terrain.cost }
  if terrain.damage > 0 then
    table.insert(traits, "hurts")
  end
  if terrain.teleport then
    table.insert(traits, "teleports")
  elseif terrain.push or terrain.slide then
    table.insert(traits, terrain.push and "carries you" or "slippery")
  elseif terrain.speed ~= 1 then
    table.insert(traits, terrain.speed < 1 and "slow" or "fast")
  end
  return table.concat(traits, ", ")
end

---@param world World
---@param ui Ui
---@param player Actor
---@param x number
---@param y number
---@param size number
local function draw_minimap(world, ui, player, x, y, size)
  local mark = math.max(world.width, world.height) / size * 6
  ui:view({ name = "minimap", x = x, y = y, width = size, height = size }, function()
    ui:ground(true)
    ui:keep("minimap's goal", function()
      local goal = world.goal
      if goal then
        ui:rect(goal.x + 0.5 - mark, goal.y + 0.5 - mark, 2 * mark, 2 * mark, theme.background, mark / 3)
        ui:rect(goal.x + 0.5 - 0.75 * mark, goal.y + 0.5 - 0.75 * mark, 1.5 * mark, 1.5 * mark, theme.good, mark / 4)
      end
    end, world.revision)
    local player_x, player_y = ui:position(player)
    ui:disc(player_x, player_y, 1.15 * mark, theme.background)
    ui:disc(player_x, player_y, 0.85 * mark, theme.player)
  end)
end

---@param world World
---@param ui Ui
---@param box Box
local function draw_legend(world, ui, box)
  local ids = progress.current().level.terrains
  -- With many terrains there is room only for their names, in two columns.
  local roomy = #ids * LEGEND_ROW <= box.height
  local columns, row = roomy and 1 or 2, roomy and LEGEND_ROW or 24
  for index = 1, math.min(#ids, columns * math.floor(box.height / row)) do
    local terrain = world:definition("terrain", ids[index])
    local x, y = box.x + (index - 1) % columns * box.width / 2, box.y + math.floor((index - 1) / columns) * row
    local name = widgets.capitalised(terrain.name)
    if roomy then
      ui:swatch(terrain.id, x, y + 3, 32)
      ui:text(ui:shorten(name, box.width - 44, 16), x + 44, y, theme.body)
      ui:text(sidebar.describe(terrain), x + 44, y + 19, theme.label)
    else
      ui:swatch(terrain.id, x, y, 20)
      ui:text(ui:shorten(name, box.width / 2 - 30, 14), x + 26, y + 1, theme.label)
    end
  end
end

--- Without a `box` there is only the minimap, in a corner of the stage.
---@param world World
---@param ui Ui
---@param player Actor
---@param stage Box
---@param box Box?
function sidebar.draw(world, ui, player, stage, box)
  local game = progress.current()
  local shown, size =
    ui:ease("minimap", game.minimap and 1 or 0, 0.06), box and box.width - 2 * PADDING or stage.height * 0.4
  ui:fade(shown * shown, function()
    -- It keeps out of the player's way.
    local across = box and 0 or ui:ease("minimap's corner", player.x > world.width / 2 and 0 or 1)
    local x, y =
      box and box.x + PADDING or stage.x + 6 + across * (stage.width - size - 12), stage.y + (box and PADDING or 6)
    if not box then
      ui:rect(x - 3, y - 3, size + 6, size + 6, theme.panel, 4)
    end
    draw_minimap(world, ui, player, x, y, size)
  end)
  if not box then
    return
  end
  local top, is_race = math.floor(box.y + PADDING + shown * (size + 12)), game.level.is_race
  ui:keep("side", function()
    local terrain = { "terrain", game.terrain and "turn terrain off" or "turn terrain on" }
    local bottom = widgets.keys(world, ui, {
      { widgets.MOVES, "move" },
      { "overview", "hold: whole maze" },
      { "minimap", "minimap" },
      is_race and { "race", "start again" } or terrain,
      { "give_up", "give up" },
      { "overlay", "the director" },
      { "menu", "pause" },
    }, box)
    draw_legend(world, ui, { x = box.x + PADDING, y = top, width = size, height = bottom - top })
  end, top, game.terrain, is_race, unpack(game.level.terrains))
end

return sidebar
