-- A simulated person for the arena, who sees the whole maze as a person does and steers with the arrows.
local match = require("modes.arena.match")

local protocol = require("modes.arena.protocol")

define.player("arena_regular", {
  mode = "base:arena",
  play = function(world, controls)
    local robot = match.current().robots[1]
    local ahead = { x = robot.x + (robot.x - robot.before.x), y = robot.y + (robot.y - robot.before.y) }
    local goal = robot.carrying and robot.home or robot.prize
    local route = world:route(ahead, { x = goal.x, y = goal.y })
    local action = world.paused and "next" or route and protocol.SIDES[route.ways:sub(1, 1)]
    if action then
      controls:tap(action)
    end
    return 1
  end,
})
