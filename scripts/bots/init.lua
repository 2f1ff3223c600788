-- What can steer a robot in the arena.
local chart = require("bots.chart")

define.bot("program", { title = "A program" })

-- A person's keys become the same commands that a bot sends.
define.bot("me", {
  title = "You",
  answer = function(world, frame)
    local x, y = frame:match("^bot (%S+) (%S+)")
    for _, side in ipairs({ "up", "down", "left", "right" }) do
      if world:is_down("wall_" .. side) then
        return string.format("block %s %s %s", x, y, side)
      end
    end
    local across = (world:is_down("right") and 1 or 0) - (world:is_down("left") and 1 or 0)
    local down = (world:is_down("down") and 1 or 0) - (world:is_down("up") and 1 or 0)
    -- Along a corridor it keeps to the middle, and with no key it comes to rest there.
    local column, row = chart.middle(chart.cell(tonumber(x) or 0, tonumber(y) or 0))
    return string.format("toward %f %f", column + across, row + down)
  end,
})

--- A bot that walks from the middle of one cell to the middle of the next.
---@param name string
---@param title string
---@param choose fun(known: Chart, here: integer): integer?
local function walker(name, title, choose)
  define.bot(name, {
    title = title,
    ---@param known Chart
    answer = function(world, frame, known)
      chart.read(known, frame, world.width, world.height)
      local here = chart.cell(known.x, known.y)
      if known.step and not chart.is_at(known, known.step, 0.2) and known.tick < known.due then
        return nil
      end
      known.step, known.due = choose(known, here) or here, known.tick + 40
      return chart.toward(known.step)
    end,
  })
end

walker("random", "Random", function(known, here)
  local ways = chart.ways_out(known, here)
  return ways[math.random(math.max(1, #ways))]
end)

-- Depth first, trying the way towards its goal first, and starting afresh for each trip.
walker("explorer", "Explorer", function(known, here)
  local goal = chart.goal(known)
  if here == goal or not known.trail or not known.trail[1] then
    known.carrying, known.trail, known.visited = known.trail ~= nil and not known.carrying, {}, {}
    goal = chart.goal(known)
  end
  local trail, best = known.trail, nil
  trail[#trail + 1], known.visited[here] = trail[#trail] ~= here and here or nil, true
  for _, other in ipairs(chart.ways_out(known, here)) do
    if not known.visited[other] and (not best or chart.distance(other, goal) < chart.distance(best, goal)) then
      best = other
    end
  end
  if not best then
    table.remove(trail)
  end
  return best or trail[#trail]
end)

require("bots.champion")
