-- How a robot moves and bounces. Bots depend on every digit of this, oddities included.
local motion = {}

motion.RADIUS = 0.26
local CLEARANCE = 0.01 -- the nearest that a second bounce takes its centre to a wall
local TOP_SPEED = 2.75 / 18 -- cells a tick
motion.TOP_SPEED, motion.PUSH = TOP_SPEED, TOP_SPEED / 5.5

--- The corners whose walls can be hit, from a robot's cell. The tips of other walls cannot.
---@type integer[][]
local ANCHORS = { { 0, 0 }, { 1, 0 }, { 0, 1 } }

---@param robot Robot
function motion.move(robot)
  local dx, dy = robot.target_x - robot.x, robot.target_y - robot.y
  local bearing, distance = math.atan2(dy, dx), math.sqrt(dx * dx + dy * dy)
  local push = motion.PUSH * math.max(0.1, 1 - math.abs(robot.speed - TOP_SPEED / 2) / 49.5)
  local across = robot.speed * math.cos(robot.heading) + push * math.cos(bearing)
  local down = robot.speed * math.sin(robot.heading) + push * math.sin(bearing)
  local speed = math.sqrt(across * across + down * down)
  robot.heading = speed > 0 and math.atan2(down, across) or robot.heading
  if distance < speed then
    speed = speed > TOP_SPEED / 32 and speed / 4 or 0
  elseif distance < 0.2 and speed > TOP_SPEED / 16 then
    speed = math.max(speed - 0.35 * TOP_SPEED, TOP_SPEED / 16)
  end
  robot.speed = speed > TOP_SPEED and speed + 0.95 * (TOP_SPEED - speed) or speed
  robot.x, robot.y = robot.x + robot.speed * math.cos(robot.heading), robot.y + robot.speed * math.sin(robot.heading)
end

--- From the nearest point of a wall to the robot.
---@param robot Robot
---@param x0 number
---@param y0 number
---@param x1 number
---@param y1 number
---@return number, number
local function from_wall(robot, x0, y0, x1, y1)
  return robot.x - math.max(x0, math.min(x1, robot.x)), robot.y - math.max(y0, math.min(y1, robot.y))
end

--- Takes back the robot's step, and turns it away. A wall built over it can make it bounce twice, and the second step
--- back would then be into the first wall, so that one is not taken if it would go through.
---@param world World
---@param robot Robot
---@param has_bounced boolean
---@param x0 number
---@param y0 number
---@param x1 number
---@param y1 number
---@return boolean has_bounced
local function bounce_off(world, robot, has_bounced, x0, y0, x1, y1)
  local dx, dy = from_wall(robot, x0, y0, x1, y1)
  if math.sqrt(dx * dx + dy * dy) > motion.RADIUS then
    return has_bounced
  end
  local across, down, reach = math.cos(robot.heading), math.sin(robot.heading), robot.speed + CLEARANCE
  if not has_bounced or world:can_see(robot, { x = robot.x - reach * across, y = robot.y - reach * down }) then
    robot.x, robot.y = robot.x - robot.speed * across, robot.y - robot.speed * down
  end
  dx, dy = from_wall(robot, x0, y0, x1, y1)
  robot.heading, robot.speed = math.atan2(dy, dx), 1.35 * robot.speed
  return true
end

---@param world World
---@param robot Robot
function motion.bounce(world, robot)
  local column, row, has_bounced = math.floor(robot.x), math.floor(robot.y), false
  for _, anchor in ipairs(ANCHORS) do
    local x, y = column + anchor[1], row + anchor[2]
    local across, down = world:walls_from(x, y)
    if across then
      has_bounced = bounce_off(world, robot, has_bounced, x, y, x + 1, y)
    end
    if down then
      has_bounced = bounce_off(world, robot, has_bounced, x, y, x, y + 1)
    end
  end
end

return motion
