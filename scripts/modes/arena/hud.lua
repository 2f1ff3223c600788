-- The screen and the film: the maze in the middle, and each robot's name, score, close-up and log at its side.
local match = require("modes.arena.match")
local motion = require("modes.arena.motion")
local screen = require("lib.screen")
local widgets = require("lib.widgets")

local hud = {}

local COIN, CLOSE_UP_CELLS = "#f5b800", 5

--- A seat's colour on a panel.
---@param seat integer
---@return Color
local function light(seat)
  return seat == 1 and theme.good or theme.bad
end

--- And on the floor.
---@param ui Ui
---@param seat integer
---@return Color
local function dark(ui, seat)
  return seat == 1 and ui:mix(theme.good, theme.ink, 0.25) or theme.alert
end

--- A program has been stopped by then, so only a match without one can be played again.
---@return boolean
function hud.can_play_again()
  local green, red = unpack(match.current().robots)
  return green.bot ~= "base:program" and not (red and red.bot == "base:program")
end

---@param world World
---@param ui Ui
---@param robot Robot
---@return Point
local function position(world, ui, robot)
  local along = world.paused and 1 or ui.between_ticks
  return {
    x = robot.before.x + (robot.x - robot.before.x) * along,
    y = robot.before.y + (robot.y - robot.before.y) * along,
  }
end

---@param world World
---@param ui Ui
---@param number integer
---@param width number
---@param color Color
local function draw_wall(world, ui, number, width, color)
  local x0, y0, x1, y1 = match.ends_of(world, number)
  ui:rect(x0 - width / 2, y0 - width / 2, x1 - x0 + width, y1 - y0 + width, color)
end

---@param ui Ui
---@param x number
---@param y number
---@param size number
---@param color Color
local function draw_flag(ui, x, y, size, color)
  ui:image("assets/arena_flag.svg", x - size / 2, y - size / 2, size, size, { color = color })
end

---@param world World
---@param ui Ui
---@param seats integer[] Those whose sight is shown.
local function draw_field(world, ui, seats)
  local current = match.current()
  ui:ground(false, "floor")
  for seat, robot in ipairs(current.robots) do
    ui:ring(robot.home.x, robot.home.y, 0.42, 0.06, dark(ui, seat))
    draw_flag(ui, robot.prize.x, robot.prize.y, 0.6, dark(ui, #current.robots + 1 - seat))
  end
  for _, coin in ipairs(current.coins) do
    ui:image(
      "assets/coin.svg",
      coin.x - 0.17,
      coin.y - 0.17,
      0.34,
      0.34,
      { color = current.tick >= coin.ready_at and COIN or COIN .. "50" }
    )
  end
  ui:ground(false, "walls")
  for order, seat in ipairs(seats) do
    for _, number in ipairs(current.robots[seat].seen) do
      draw_wall(world, ui, number, order == 1 and 0.18 or 0.1, dark(ui, seat))
    end
  end
  for number, wall in pairs(current.walls) do
    local x0, y0, x1, y1 = match.ends_of(world, number)
    ui:line(x0, y0, x1, y1, 0.24, theme.ink)
    local left = 1 - wall.age / (current.wall_seconds * match.TICK_RATE + 1)
    ui:line(x0, y0, x0 + (x1 - x0) * left, y0 + (y1 - y0) * left, 0.12, light(wall.owner))
  end
  for seat, robot in ipairs(current.robots) do
    local at, size = position(world, ui, robot), 2.3 * motion.RADIUS
    local picture = seat == 1 and "assets/player.svg" or "assets/enemies/grunt.svg"
    ui:image(picture, at.x - size / 2, at.y - size / 2, size, size, { color = light(seat), angle = robot.heading })
    if robot.carrying then
      draw_flag(ui, at.x + 0.22, at.y - 0.3, 0.45, dark(ui, #current.robots + 1 - seat))
    end
  end
end

---@param world World
---@param ui Ui
---@param seat integer
---@param x number
---@param y number
---@param size number
local function draw_close_up(world, ui, seat, x, y, size)
  local view = { name = "close-up " .. seat, x = x, y = y, width = size, height = size, margin = 0.3 }
  view.centre, view.tile = position(world, ui, match.current().robots[seat]), size / CLOSE_UP_CELLS
  ui:view(view, function()
    draw_field(world, ui, { seat })
  end)
end

---@param world World
---@param ui Ui
---@param seat integer
---@param box Box
local function draw_side(world, ui, seat, box)
  local robot, x, width = match.current().robots[seat], box.x + 14, box.width - 28
  local title = { size = 24, color = light(seat) }
  widgets.panel(ui, box)
  ui:text(ui:shorten(robot.name, width, 24), x, box.y + 10, title)
  widgets.figure(ui, "Flags", tostring(robot.flags), x, box.y + 50)
  widgets.figure(ui, "Coins", tostring(robot.coins), x + width / 3, box.y + 50)
  widgets.figure(ui, "Purse", tostring(robot.purse), x + 2 * width / 3, box.y + 50)
  draw_close_up(world, ui, seat, x, box.y + 108, width)
  local top, bottom, style =
    box.y + 118 + width, box.y + box.height - 10, { size = 14, color = theme.faint, width = width }
  for index = #robot.log, 1, -1 do
    bottom = bottom - select(2, ui:measure(robot.log[index], style)) - 3
    if bottom >= top then
      ui:text(robot.log[index], x, bottom, style)
    end
  end
end

---@param world World
---@param ui Ui
---@param box Box
---@param own integer? The seat of the person who is playing.
local function draw_winner(world, ui, box, own)
  local robots, winner, flags, coins, won = match.current().robots, match.winner(), {}, {}, nil
  for seat, robot in ipairs(robots) do
    flags[seat], coins[seat] = robot.flags, robot.coins
  end
  if own and winner then
    won = own == winner
  end
  widgets.result(world, ui, box, {
    title = won and "You win" or winner and robots[winner].name .. " wins" or robots[2] and "A draw" or "Time",
    won = won,
    figures = { { "Flags", table.concat(flags, " – ") }, { "Coins", table.concat(coins, " – ") } },
    hints = own and hud.can_play_again() and { { "next", "play again" }, { "menu", "menu" } } or {},
  })
end

---@param world World
---@param ui Ui
function hud.draw(world, ui)
  local current, margin, own = match.current(), theme.margin, nil
  local clock = widgets.clock((current.length - current.tick) / match.TICK_RATE)
  local readings = { { label = "Time left", value = clock, width = 100 } }
  for seat, robot in ipairs(current.robots) do
    own = robot.bot == "base:me" and seat or own
    readings[seat + 1] =
      { label = ui:shorten(robot.name, 72, 14) .. ": flags", value = tostring(robot.flags), width = 122 }
  end

  -- A film, or someone who only watches, has more use for the robots' logs than for a large maze.
  local is_broadcast = not own and not screen.is_tight(ui)
  local field, panel
  if not is_broadcast then
    for _, robot in ipairs(current.robots) do
      local label = ui:shorten(robot.name, 72, 14) .. ": coins"
      table.insert(readings, { label = label, value = tostring(robot.coins), width = 122, lesser = true })
    end
    local purse = own and { label = "To spend", value = tostring(current.robots[own].purse), width = 80, lesser = true }
    readings[#readings + 1] = purse
    field, panel = screen.divide(ui, screen.top(ui, readings))
  else
    local side = math.max(216, (ui.width - ui.height + 70) / 2 - 2 * margin)
    field = { x = side + 2 * margin, y = 52, width = ui.width - 2 * side - 4 * margin, height = ui.height - 114 }
    ui:text(clock, ui.width / 2, 10, { size = 28, align = "center" })
  end
  local view = { x = field.x, y = field.y, width = field.width, height = field.height, margin = 0.15, max_tile = 200 }
  view.steered = own and position(world, ui, current.robots[own])
  ui:view(view, function()
    draw_field(world, ui, current.robots[2] and { 1, 2 } or { 1 })
  end)
  if own and panel then
    widgets.panel(ui, panel)
    draw_close_up(world, ui, own, panel.x + 16, panel.y + 16, panel.width - 32)
    local rules = "Your robot sees the walls that are in its colour. Flags decide the match, and then coins."
    ui:text(rules, panel.x + 16, panel.y + panel.width, { size = 16, color = theme.faint, width = panel.width - 32 })
    local walls = { "wall_up", "wall_left", "wall_down", "wall_right" }
    widgets.keys(world, ui, { { widgets.MOVES, "move" }, { walls, "build a wall" }, { "menu", "pause" } }, panel)
  end
  for seat in ipairs(is_broadcast and current.robots or {}) do
    local side = field.x - 2 * margin
    local left = seat == 1 and margin or ui.width - side - margin
    draw_side(world, ui, seat, { x = left, y = margin, width = side, height = ui.height - 2 * margin })
  end
  screen.news(
    ui,
    field,
    own and string.format("Bring the far flag home. A wall costs %d coins.", current.wall_cost)
      or "Coloured walls are those that each robot can see."
  )
  if current.is_over then
    draw_winner(world, ui, field, own)
  end
end

return hud
