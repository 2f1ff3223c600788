-- The layout that the modes share: figures along the top, the stage, a line of news below it, and a panel at the side.
-- With large text there is room for less, so the panel and the lesser figures go.
local widgets = require("lib.widgets")

local screen = {}

--- What a mode that uses this can give as its `least_room`.
screen.LEAST_ROOM = "500x375"
screen.SIDE = 256
local TOP, NEWS, MENU, ABOVE_LABEL = 62, 38, 44, 8

---@class Reading
---@field label string
---@field value string? Without one, it is left to `screen.fill`.
---@field width number
---@field lesser boolean? It is left out when there is little room.
---@field share number? With this and `color` it is a bar, and stands on the right.
---@field color Color?
---@field x number? Where `screen.top` has put it.

---@param ui Ui
---@return boolean
function screen.is_tight(ui)
  return ui.width < 900 or ui.height < 630
end

---@param ui Ui
---@param box Box
local function draw_menu_button(ui, box)
  local x, y = box.x + box.width - MENU - 2, box.y + 13
  ui:rect(x, y, 36, 36, ui:button("menu", x, y, 36, 36) and theme.background or theme.well, theme.radius)
  ui:rect(x + 11, y + 10, 5, 16, theme.text, 1)
  ui:rect(x + 20, y + 10, 5, 16, theme.text, 1)
end

--- Writes the value of a reading that `screen.top` has placed.
---@param ui Ui
---@param reading Reading
---@param value string
function screen.fill(ui, reading, value)
  local y = theme.margin + ABOVE_LABEL + widgets.FIGURE_DROP
  ui:text(ui:shorten(value, reading.width - 8, 22), reading.x, y, theme.figure)
end

--- The bar along the top. Returns the room below it.
---@param ui Ui
---@param readings Reading[]
---@param color Color?
---@return Box
function screen.top(ui, readings, color)
  local margin = theme.margin
  local box = { x = margin, y = margin, width = ui.width - 2 * margin, height = TOP }
  if color then
    ui:rect(box.x, box.y, box.width, box.height, color, theme.radius)
  end
  ui:keep(color and "menu button" or "top", function()
    if not color then
      widgets.panel(ui, box)
    end
    draw_menu_button(ui, box)
  end)

  local left, right = box.x + 16, box.x + box.width - MENU
  local spare = right - left
  for _, reading in ipairs(readings) do
    spare = spare - (reading.lesser and 0 or reading.width)
  end
  for _, reading in ipairs(readings) do
    if not reading.lesser or reading.width <= spare then
      spare = spare - (reading.lesser and reading.width or 0)
      if reading.share then
        local width, fill = reading.width + math.min(0, spare), reading.color
        right = right - width
        ui:keep(
          reading.label,
          function()
            widgets.bar(ui, reading --[[@as any]], right, box.y + 10, width - 18)
          end,
          reading.value,
          right,
          width,
          reading.share,
          type(fill) == "table" and table.concat(fill, " ") or fill --[[@as string]]
        )
      else
        reading.x, left = left, left + reading.width
        ui:keep(reading.label, function()
          ui:text(reading.label, reading.x, box.y + ABOVE_LABEL, theme.label)
          screen.fill(ui, reading, reading.value or "")
        end, reading.value, left)
      end
    end
  end
  return { x = margin, y = TOP + 2 * margin, width = box.width, height = ui.height - TOP - 3 * margin }
end

--- Parts the room below the top into the stage and, if there is room, the side.
---@param ui Ui
---@param room Box
---@return Box stage, Box? side
function screen.divide(ui, room)
  local margin = theme.margin
  local stage = { x = room.x, y = room.y, width = room.width, height = room.height - NEWS - margin }
  if screen.is_tight(ui) then
    return stage, nil
  end
  stage.width = room.width - screen.SIDE - margin
  return stage, { x = room.x + room.width - screen.SIDE, y = room.y, width = screen.SIDE, height = room.height }
end

---@param ui Ui
---@param stage Box
---@param text string
---@return number top, string shown, TextOptions
local function lay_out_news(ui, stage, text)
  local style = { size = 16, width = stage.width - 24, align = "center" }
  local shown = ui:shorten(text, 2.6 * style.width, 16)
  return ui.height - theme.margin - math.max(NEWS, select(2, ui:measure(shown, style)) + 16), shown, style
end

--- Where the news begins, since a long line grows its plate upwards over the stage.
---@param ui Ui
---@param stage Box
---@param text string
---@return number
function screen.top_of_news(ui, stage, text)
  return (lay_out_news(ui, stage, text))
end

---@param ui Ui
---@param stage Box
---@param text string
function screen.news(ui, stage, text)
  ui:keep("news", function()
    local top, shown, style = lay_out_news(ui, stage, text)
    ui:rect(stage.x, top, stage.width, ui.height - theme.margin - top, theme.panel, theme.radius)
    ui:text(shown, stage.x + stage.width / 2, top + 8.5, style)
  end, text)
end

--- Draws something `width` by `height` at the top right of `box`, smaller if it would not fit.
---@param ui Ui
---@param box Box
---@param width number
---@param height number
---@param draw fun()
function screen.inset(ui, box, width, height, draw)
  local factor = math.max(0.01, math.min(1, (box.width - 16) / width, (ui.height - box.y - 16) / height))
  ui:box(box.x + box.width - 8 - width * factor, box.y + 8, width * factor, height * factor, factor, draw)
end

--- A pool of light round a point in a view, which leaves what is near as it is.
---@param ui Ui
---@param x number
---@param y number
---@param radius number
function screen.lamplight(ui, x, y, radius)
  ui:light(x, y, radius, theme.background .. "48")
end

return screen
