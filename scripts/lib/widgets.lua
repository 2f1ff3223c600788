-- The pieces that HUDs are made of.
local widgets = {}

---@class Box
---@field x number
---@field y number
---@field width number
---@field height number

--- One action or several, and what they do.
---@alias Hint { [1]: string | string[], [2]: string }

widgets.KEY_ROW = 28
--- How far the value of a figure is below its label.
widgets.FIGURE_DROP = 17
widgets.MOVES = { "left", "up", "down", "right" }

---@param text string
---@return string
function widgets.capitalised(text)
  return text:sub(1, 1):upper() .. text:sub(2):gsub("_", " ")
end

--- All that `widgets.clock` shows of a time.
---@param seconds number
---@return integer
function widgets.tenths(seconds)
  return math.floor(seconds * 10 + 1e-6)
end

---@param seconds number
---@return string
function widgets.clock(seconds)
  local tenths = widgets.tenths(seconds)
  local whole = math.floor(tenths / 10) % 60
  return math.floor(tenths / 600) .. (whole < 10 and ":0" or ":") .. whole .. "." .. tenths % 10
end

--- A whole number with commas between its thousands.
---@param number number
---@return string
function widgets.grouped(number)
  return (string.format("%d", number):reverse():gsub("(%d%d%d)", "%1,"):reverse():gsub("^,", ""))
end

--- The theme's `good` at 0, through `fair`, to `bad` at 1.
---@param ui Ui
---@param share number
---@return Color
function widgets.heat(ui, share)
  if share < 0.5 then
    return ui:mix(theme.good, theme.fair, share * 2)
  end
  return ui:mix(theme.fair, theme.bad, share * 2 - 1)
end

---@param ui Ui
---@param box Box
function widgets.panel(ui, box)
  ui:rect(box.x, box.y, box.width, box.height, theme.panel, theme.radius)
end

--- A small label with a large value below it.
---@param ui Ui
---@param label string
---@param value string
---@param x number
---@param y number
function widgets.figure(ui, label, value, x, y)
  ui:text(label, x, y, theme.label)
  ui:text(value, x, y + widgets.FIGURE_DROP, theme.figure)
end

--- A labelled bar, 40 high, that is `share` full.
---@param ui Ui
---@param bar { label: string, value: string, share: number, color: Color }
---@param x number
---@param y number
---@param width number
function widgets.bar(ui, bar, x, y, width)
  ui:text(bar.label, x, y, theme.label)
  ui:text(bar.value, x + width, y - 1, { size = 16, align = "right" })
  ui:rect(x, y + 25, width, 12, theme.well, 6)
  if bar.share > 0.001 then
    ui:rect(x, y + 25, math.max(12, width * math.min(1, bar.share)), 12, bar.color, 6)
  end
end

--- The keys that some actions have now, as text.
---@param world World
---@param actions string[]
---@return string
function widgets.keys_of(world, actions)
  local names = {}
  for index, action in ipairs(actions) do
    names[index] = world:key_name(action)
  end
  local joined = table.concat(names)
  return utf8.len(joined) == #names and joined or table.concat(names, " ")
end

local CAP = { size = 14, align = "center" }

--- A key cap for each action, which can be clicked, and what they do. Returns its width.
---@param world World
---@param ui Ui
---@param hint Hint
---@param x number
---@param y number
---@return number
function widgets.key(world, ui, hint, x, y)
  local actions, left, previous = type(hint[1]) == "table" and hint[1] or { hint[1] }, x, nil
  ---@cast actions string[]
  for _, action in ipairs(actions) do
    local name = world:key_name(action)
    if name ~= previous then
      local width = math.max(#actions > 1 and 22 or 44, ui:measure(name, CAP) + (#actions > 1 and 8 or 16))
      ui:rect(left, y, width, 23, ui:button(action, left, y, width, 23) and theme.background or theme.well, 5)
      ui:text(name, left + width / 2, y + 2.5, CAP)
      left, previous = left + width + 3, name
    end
  end
  local width = 7 + ui:text(hint[2], left + 7, y + 2.5, theme.label)
  if #actions == 1 then
    ui:button(actions[1], left, y, width, 23)
  end
  return left + width - x
end

--- Hints in a column that ends at the foot of `box`. Returns where it begins.
---@param world World
---@param ui Ui
---@param hints Hint[]
---@param box Box
---@return number
function widgets.keys(world, ui, hints, box)
  local top = box.y + box.height - 10 - #hints * widgets.KEY_ROW
  local labels = {}
  for index, hint in ipairs(hints) do
    labels[index] = hint[2]
  end
  ui:keep("keys", function()
    for index, hint in ipairs(hints) do
      widgets.key(world, ui, hint, box.x + 16, top + (index - 1) * widgets.KEY_ROW)
    end
  end, box.x, top, unpack(labels))
  return top
end

--- Hints side by side, centred on `x`.
---@param world World
---@param ui Ui
---@param hints Hint[]
---@param x number
---@param y number
function widgets.key_row(world, ui, hints, x, y)
  local widths, total = {}, -18
  for index, hint in ipairs(hints) do
    widths[index] = widgets.key(world, ui, hint, -1e4, y) + 18
    total = total + widths[index]
  end
  local left = x - total / 2
  for index, hint in ipairs(hints) do
    widgets.key(world, ui, hint, left, y)
    left = left + widths[index]
  end
end

--- Paper that falls through `box`, from the first frame that asks for it.
---@param ui Ui
---@param box Box
function widgets.confetti(ui, box)
  local age, colors = ui:age("confetti"), { theme.player, theme.good, theme.info, theme.rival }
  ui:fade(ui.reduced_motion and 0 or (1.6 - age) * 3, function()
    for index = 1, 48 do
      local angle, speed = index * 2.4, (1 - math.exp(-4 * age)) * (0.15 + index * 0.618 % 0.35)
      local x = box.x + box.width * (0.5 + math.cos(angle) * speed)
      local y = box.y + box.height * (0.35 + 0.7 * math.sin(angle) * speed + 0.12 * age * age)
      local turn = index + age * 7
      ui:line(x, y, x + 9 * math.cos(turn), y + 9 * math.sin(turn), 5, colors[index % #colors + 1])
    end
  end)
end

--- How a game ended, on a card in the middle of `box`.
---@param world World
---@param ui Ui
---@param box Box
---@param card { title: string, won: boolean?, figures: string[][]?, line: string?, hints: Hint[] }
function widgets.result(world, ui, box, card)
  local width, figures = math.min(460, box.width - 8), card.figures or {}
  local style = { size = 16, color = theme.faint, align = "center", width = width - 32 }
  local line = card.line and select(2, ui:measure(card.line, style)) + 10 or 0
  local height, x = 104 + (#figures > 0 and 58 or 0) + line, box.x + box.width / 2
  local y = math.max(box.y, box.y + (box.height - height) / 2)
  ui:fade(ui:age("result") / 0.25, function()
    ui:rect(box.x, box.y, box.width, box.height, theme.background .. "80")
    if card.won then
      widgets.confetti(ui, box)
    end
    ui:rect(x - width / 2, y, width, height, theme.panel, theme.radius + 4)
    local color = card.won and theme.good or card.won == false and theme.bad or theme.text
    ui:text(ui:shorten(card.title, width - 32, 30), x, y + 14, { size = 30, color = color, align = "center" })
    for index, figure in ipairs(figures) do
      local middle = x + (index - (#figures + 1) / 2) * (width - 32) / #figures
      ui:text(figure[1], middle, y + 62, { size = 14, color = theme.faint, align = "center" })
      ui:text(figure[2], middle, y + 79, { size = 22, align = "center" })
    end
    ui:text(card.line or "", x, y + height - 42 - line, style)
    widgets.key_row(world, ui, card.hints, x, y + height - 38)
  end)
end

--- The player's best run, if this level has one, in a view.
---@param ui Ui
---@param size number
function widgets.ghost(ui, size)
  local ghost = ui.ghost
  if ghost then
    ui:image(
      "base:assets/ghost.svg",
      ghost.x - size / 2,
      ghost.y - size / 2,
      size,
      size,
      { color = theme.info .. "c8" }
    )
  end
end

--- How a winning time stands to the best one before it.
---@param ui Ui
---@param seconds number
---@return string?
function widgets.against_ghost(ui, seconds)
  local gap = ui.ghost and seconds - ui.ghost.seconds
  return gap
    and (
      math.abs(gap) < 0.05 and "Level with your ghost."
      or string.format("%.1f s %s your ghost.", math.abs(gap), gap < 0 and "ahead of" or "behind")
    )
end

return widgets
