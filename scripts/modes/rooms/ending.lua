-- The ending: what happened, and each level's tree with your path and the Randys'.
local house = require("modes.rooms.house")
local race = require("modes.rooms.race")
local screen = require("lib.screen")
local widgets = require("lib.widgets")

local ending = {}

---@type table<RoomsEnding, string[]>
local WORDS = {
  golden_door = { "The golden door opens" },
  randy = { "A Randy got out first", "He had no idea where he was going, and he got there." },
  clock = { "Time ran out", "The house keeps its secret for now." },
}

--- Places a level's rooms from 0 to 1 each way, with the exit at the top and each dead end in a column of its own.
---@param floor Floor
---@return Point[]
local function lay_out(floor)
  local places, columns = {}, 0
  ---@param room integer
  ---@return number
  local function place(room)
    local sum, count = 0, 0
    for _, other in ipairs(floor.tree[room]) do
      if floor.depth[other] > floor.depth[room] then
        sum, count = sum + place(other), count + 1
      end
    end
    columns = columns + (count == 0 and 1 or 0)
    places[room] = { x = count == 0 and columns - 0.5 or sum / count, y = floor.depth[room] / floor.depth[floor.entry] }
    return places[room].x
  end
  place(floor.exit)
  for _, point in ipairs(places) do
    point.x = point.x / columns
  end
  return places
end

---@param ui Ui
---@param level integer
---@param box Box
local function draw_level(ui, level, box)
  local current = race.current()
  local floor, places = current.floors[level], lay_out(current.floors[level])
  widgets.panel(ui, box)
  ui:text("Level " .. level, box.x + 16, box.y + 10, theme.body)
  for _, point in ipairs(places) do
    point.x, point.y = box.x + 16 + point.x * (box.width - 32), box.y + 70 + point.y * (box.height - 112)
  end
  for room, neighbours in ipairs(floor.tree) do
    for _, other in ipairs(neighbours) do
      local a, b, link = places[room], places[other], house.link(room, other)
      local theirs = other > room and current.theirs[level][link]
      if theirs then
        ui:line(a.x, a.y, b.x, b.y, math.min(15, 6 + 1.8 * math.log(theirs)), ui:mix(theme.panel, theme.rival, 0.7))
      end
      if other > room then
        local is_mine = current.mine[level][link]
        ui:line(a.x, a.y, b.x, b.y, is_mine and 3.5 or 1.2, is_mine and theme.player or theme.faint)
      end
    end
  end
  for room, point in ipairs(places) do
    local is_here = current.level == level and current.room == room
    ui:disc(point.x, point.y, is_here and 11 or 6.5, theme.background)
    ui:disc(point.x, point.y, is_here and 9 or 4.5, is_here and theme.player or theme.text)
  end
  local stone, entry, exit = places[floor.stone.room], places[floor.entry], places[floor.exit]
  ui:image("assets/rooms/stone.svg", stone.x + 8, stone.y - 12, 24, 24, { color = theme.info })
  ui:text("in", entry.x, entry.y + 12, { size = 14, color = theme.faint, align = "center" })
  ui:text("out", exit.x, exit.y - 32, { size = 14, color = theme.faint, align = "center" })
end

---@param world World
---@param ui Ui
function ending.draw(world, ui)
  local current, margin, middle, is_tight = race.current(), theme.margin, ui.width / 2, screen.is_tight(ui)
  local words, count, y = WORDS[current.ending], math.min(3, #current.floors), is_tight and 6 or 20
  local figures = string.format("%s, through %d doors", widgets.clock(world.time - current.began), current.doors)
  for _, line in ipairs({
    { words[1], is_tight and 26 or 34, current.line and theme.good or theme.bad },
    { current.line or words[2], is_tight and 16 or 20, theme.text },
    { figures, 16, theme.faint },
  }) do
    local style = { size = line[2], color = line[3], align = "center", width = ui.width - 2 * margin }
    y = y + select(2, ui:text(line[1], middle, y, style)) + (is_tight and 1 or 7)
  end

  local width, bottom = (ui.width - margin) / count - margin, ui.height - (is_tight and 42 or 76)
  for index = 0, count - 1 do
    local box = { x = margin + index * (width + margin), y = y + 6, width = width, height = bottom - y - 6 }
    draw_level(ui, current.shown + index, box)
  end
  if not is_tight then
    y = bottom + 8
    ui:line(middle - 200, y + 10, middle - 172, y + 10, 3.5, theme.player)
    ui:text("Your path", middle - 160, y, theme.label)
    ui:line(middle - 60, y + 10, middle - 38, y + 10, 12, ui:mix(theme.panel, theme.rival, 0.7))
    ui:text("The Randys', wider for more trips", middle - 22, y, theme.label)
  end
  local hints = { { "again", "play again" }, { "menu", "menu" } }
  hints[3] = #current.floors > count and { { "left", "right" }, "other levels" } or nil
  widgets.key_row(world, ui, hints, middle, ui.height - 34)
  if current.line then
    widgets.confetti(ui, { x = 0, y = 0, width = ui.width, height = ui.height })
  end
end

return ending
