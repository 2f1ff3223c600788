-- The screen in play: the room, the race beside it, and a line of news.
local ending = require("modes.rooms.ending")
local house = require("modes.rooms.house")
local race = require("modes.rooms.race")
local randys = require("modes.rooms.randys")
local screen = require("lib.screen")
local widgets = require("lib.widgets")

local hud = {}

---@type table<integer | string, { color: string, symbol: string }>
local LOOKS = {
  { color = "#e5484d", symbol = "heart" },
  { color = "#f08a24", symbol = "triangle" },
  { color = "#2f9e55", symbol = "cross" },
  { color = "#14a3b8", symbol = "circle" },
  { color = "#3563e0", symbol = "square" },
  { color = "#8b4fe0", symbol = "moon" },
  { color = "#dd4fb0", symbol = "diamond" },
  { color = "#8a5a33", symbol = "star" },
  up = { color = "#39415f", symbol = "up" },
  down = { color = "#7c849e", symbol = "down" },
  golden = { color = "#e0a800", symbol = "key" },
}

---@param ui Ui
---@param door Door
local function draw_door(ui, door)
  local look, x, y = LOOKS[door.look], door.x, door.y
  if door.look == "golden" then
    ui:glow(x + 0.5, y + 0.5, 1 + 0.08 * math.sin(ui.time * 3), theme.player)
  end
  for _, part in ipairs({ { 0.12, theme.ink }, { 0.16, look.color } }) do
    local inset, color = part[1], part[2]
    ui:disc(x + 0.5, y + 0.45, 0.5 - inset, color)
    ui:rect(x + inset, y + 0.45, 1 - 2 * inset, 0.6 - inset, color)
  end
  ui:image("assets/rooms/" .. look.symbol .. ".svg", x + 0.28, y + 0.29, 0.44, 0.44)
end

---@param world World
---@param ui Ui
local function draw_randys(world, ui)
  local current = race.current()
  local along = math.min(1, (world.time - current.stepped_at) / randys.STEP_SECONDS)
  for index, randy in ipairs(current.randys) do
    if randy.level == current.level and randy.room == current.room then
      -- Each keeps to his own part of a cell, so a crowd can be counted.
      local x = randy.from.x + (randy.x - randy.from.x) * along + 0.5 + 0.28 * math.cos(index * 2.4)
      local y = randy.from.y + (randy.y - randy.from.y) * along + 0.5 + 0.28 * math.sin(index * 2.4)
      ui:image("assets/rooms/randy.svg", x - 0.2, y - 0.2, 0.4, 0.4, { color = theme.rival })
    end
  end
end

---@param world World
---@param ui Ui
---@param box Box
local function draw_room(world, ui, box)
  local current, room, stone = race.current(), race.room()
  ui:view({ x = box.x, y = box.y, width = box.width, height = box.height, max_tile = 200, margin = 0.2 }, function()
    ui:ground()
    for line = 1, house.SIDE - 1 do
      ui:line(line, 0.1, line, house.SIDE - 0.1, 0.015, "#c9c3b0")
      ui:line(0.1, line, house.SIDE - 0.1, line, 0.015, "#c9c3b0")
    end
    ui:rect(house.WELCOME.x + 0.08, house.WELCOME.y + 0.08, 0.84, 0.84, "#cdbf98", 0.12)
    ui:image("assets/logo.svg", house.WELCOME.x + 0.25, house.WELCOME.y + 0.25, 0.5, 0.5, { color = "#ffffff50" })
    -- A paused game shows no doors, or pausing would be time to learn them.
    ui:fade(ui.paused and 0 or ui:age("room " .. current.doors) / 0.12, function()
      for _, door in ipairs(room.doors) do
        draw_door(ui, door)
      end
      for place in pairs(room.marks) do
        local x, y = place % house.SIDE + 0.82, math.floor(place / house.SIDE) + 0.18
        ui:disc(x, y, 0.15, theme.ink)
        ui:line(x - 0.06, y - 0.06, x + 0.06, y + 0.06, 0.04, theme.text)
        ui:line(x - 0.06, y + 0.06, x + 0.06, y - 0.06, 0.04, theme.text)
      end
      if stone then
        ui:glow(stone.x + 0.5, stone.y + 0.5, 0.7, theme.info)
        ui:image(
          "assets/rooms/stone.svg",
          stone.x + 0.22,
          stone.y + 0.22 + 0.03 * math.sin(ui.time * 3),
          0.56,
          0.56,
          { color = theme.info }
        )
      end
      draw_randys(world, ui)
    end)
    local x, y = ui:position(assert(world:seated()))
    screen.lamplight(ui, x, y, 4.5)
    ui:actors()
    ui:particles()
  end)
end

---@param world World
---@param ui Ui
---@param box Box
local function draw_panel(world, ui, box)
  local current, leader, x, y, width = race.current(), race.leader(), box.x + 16, box.y + 16, box.width - 32
  widgets.panel(ui, box)
  -- Only the player's level is shown, since more would tell which doors lead on.
  local mine = ui:ease("mine", (current.level - 1) / #current.floors)
  widgets.bar(ui, { label = "You", value = "level " .. current.level, share = mine, color = theme.player }, x, y, width)
  if leader then
    local share = ui:ease("leader", randys.progress(current.floors, leader), 0.4)
    local value = string.format("level %d, %d%%", math.min(#current.floors, leader.level), share * 100)
    widgets.bar(ui, { label = "Leading Randy", value = value, share = share, color = theme.rival }, x, y + 56, width)
  end
  ui:text("Stones", x, y + 120, theme.label)
  for level, floor in ipairs(current.floors) do
    local left, top = x + (level - 1) % 6 * 38, y + 142 + math.floor((level - 1) / 6) * 38
    ui:rect(left, top, 34, 34, theme.well, 8)
    if floor.stone.taken then
      ui:image("assets/rooms/stone.svg", left + 2, top + 2, 30, 30, { color = theme.info })
    else
      ui:text(tostring(level), left + 17, top + 8, { size = 14, color = theme.faint, align = "center" })
    end
  end
  local rules = "Find each level's stone, climb the stairs, and open the golden door before a Randy blunders out."
  ui:text(rules, x, y + 226, { size = 16, color = theme.faint, width = width })
  widgets.keys(world, ui, {
    { widgets.MOVES, "move" },
    { "open", "open a door" },
    { "undo", "undo a door" },
    { "mark", "mark a cell" },
    { "menu", "pause" },
  }, box)
end

---@param world World
---@return string
local function news(world)
  local current, door = race.current(), house.door_at((race.room()), assert(world:seated()).cell)
  local meanings = { up = "The stairs to the next level.", down = "The stairs back down.", golden = "The golden door." }
  return world.messages[#world.messages]
    or door and meanings[door.look]
    or current.doors == 0 and "Walk onto a door and press " .. world:key_name("open") .. "."
    or "A door looks the same from both sides."
end

---@param world World
---@param ui Ui
function hud.draw(world, ui)
  local current, totals = race.current(), race.game().totals
  if current.ending then
    return ui:fade(ui:age("ending") / 0.3, function()
      ending.draw(world, ui)
    end)
  end

  local left = current.ends_at and math.max(0, current.ends_at - world.time)
  local is_urgent, floors = left and left <= race.WARNING_SECONDS, #current.floors
  local room = screen.top(ui, {
    { label = "Level", value = string.format("%d of %d", current.level, floors), width = 116 },
    { label = "Stones", value = string.format("%d of %d", floors - #race.missing_stones(), floors), width = 116 },
    { label = "Doors", value = tostring(current.doors), width = 90, lesser = true },
    {
      label = is_urgent and "Hurry!" or left and "Time left" or "Time",
      value = widgets.clock(left or world.time - current.began),
      width = 120,
    },
    { label = "Games won", value = string.format("%d of %d", totals.won, totals.games), width = 160, lesser = true },
  }, ui:mix(theme.panel, "#6b1219", ui:ease("urgent", is_urgent and 1 or 0)))
  local stage, side = screen.divide(ui, room)
  draw_room(world, ui, stage)
  if side then
    draw_panel(world, ui, side)
  end
  screen.news(ui, stage, news(world))
  ui:button("open", stage.x, stage.y + stage.height, stage.width, ui.height)
end

return hud
