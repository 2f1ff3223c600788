-- The champion takes unseen walls to be open, plans again when one is in its way, and steers against its own drift.
local chart = require("bots.chart")
local motion = require("modes.arena.motion")

local TOP_SPEED, PUSH = motion.TOP_SPEED, motion.PUSH
local AHEAD, LEAD = 1, 4.5 -- how many cells along the path it aims, and ticks of drift to allow for

--- The shortest way, with its first step last. If the goal is shut off, it leads as near as it can.
---@param known Chart
---@param from integer
---@param goal integer
---@return integer[]
local function plan(known, from, goal)
  local order, came_from, best = { from }, { [from] = from }, from
  for _, cell in ipairs(order) do
    best = chart.distance(cell, goal) < chart.distance(best, goal) and cell or best
    if cell == goal then
      break
    end
    for _, other in ipairs(chart.ways_out(known, cell)) do
      if not came_from[other] then
        -- Of two equal ways, the one with a coin is tried first.
        came_from[other] = cell
        table.insert(
          order,
          known.coins[other] and order[#order] ~= cell and came_from[order[#order]] == cell and #order or #order + 1,
          other
        )
      end
    end
  end
  local path = {}
  while best ~= from do
    table.insert(path, best)
    best = came_from[best]
  end
  return path
end

--- A wall anywhere else leaves the path the shortest, and planning takes in most of the maze.
---@param known Chart
---@return boolean
local function is_blocked(known)
  for index, cell in ipairs(known.path) do
    if not chart.is_open(known, known.path[index + 1] or known.from, cell) then
      return true
    end
  end
  return false
end

--- Where it will be, and how fast, once the two commands on their way have had their effect.
---@param known Chart
---@return number x, number y, number vx, number vy
local function foresee(known)
  local x, y, vx, vy = known.x, known.y, known.vx, known.vy
  for _, bearing in ipairs(known.bearings) do
    vx, vy = vx + PUSH * math.cos(bearing), vy + PUSH * math.sin(bearing)
    local excess = math.max(1, math.sqrt(vx * vx + vy * vy) / TOP_SPEED)
    vx, vy = vx / excess, vy / excess
    x, y = x + vx, y + vy
  end
  return x, y, vx, vy
end

--- A point a little farther along the middle of the path, which keeps the robot off the walls' tips.
---@param path integer[]
---@param here integer
---@param x number
---@param y number
---@return number x, number y
local function aim_along(path, here, x, y)
  local from_x, from_y = chart.middle(here)
  local to_x, to_y = chart.middle(path[#path] or here)
  local dx, dy = to_x - from_x, to_y - from_y
  local along =
    math.max(0, AHEAD + (x - from_x) * dx + (y - from_y) * dy - math.abs((x - from_x) * dy - (y - from_y) * dx))
  if along > 1 and #path > 1 then
    local next_x, next_y = chart.middle(path[#path - 1])
    return to_x + (next_x - to_x) * (along - 1), to_y + (next_y - to_y) * (along - 1)
  end
  return from_x + dx * along, from_y + dy * along
end

define.bot("champion", {
  title = "Champion",

  ---@param known Chart
  answer = function(world, frame, known)
    chart.read(known, frame, world.width, world.height)
    known.bearings = known.bearings or { 0, 0 }
    local here, goal = chart.cell(known.x, known.y), chart.goal(known)
    if chart.is_at(known, goal, known.carrying and 0.36 or 0.49) then
      known.carrying, known.path = not known.carrying, nil
      goal = chart.goal(known)
    end
    if known.path and known.path[#known.path] == here then
      known.from = table.remove(known.path)
    end
    if not known.path or not known.path[1] or known.from ~= here or known.news and is_blocked(known) then
      known.from, known.path = here, plan(known, here, goal)
    end

    local x, y, vx, vy = foresee(known)
    local aim_x, aim_y = aim_along(known.path, here, x, y)
    local bearing = math.atan2(aim_y - y - LEAD * vy, aim_x - x - LEAD * vx)
    known.bearings = { known.bearings[2], bearing }
    -- A far target keeps the robot from braking for it.
    return string.format("toward %.2f %.2f", x + 50 * math.cos(bearing), y + 50 * math.sin(bearing))
  end,
})
