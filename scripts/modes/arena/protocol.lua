-- The words that pass between the server and a bot.
local match = require("modes.arena.match")
local motion = require("modes.arena.motion")

local protocol = {}

local SIGHT, MAX_NAME_LENGTH = 5, 40
local MAX_LINE_COUNT = 20000 -- in one tick; any more wait

---@type table<string, Direction>
protocol.SIDES = { u = "up", d = "down", l = "left", r = "right" }

-- A wall's four numbers, by its own, for a maze of one width.
---@type { width: integer?, [integer]: string }
local spelt = {}

--- A thing is hidden if any wall lies in its direction, even one behind it.
---@param robot Robot
---@param thing Point
---@param radius number
---@param arcs number[]
---@return boolean
local function is_in_sight(robot, thing, radius, arcs)
  if match.squared_distance(robot, thing) > SIGHT ^ 2 + radius ^ 2 then
    return false
  end
  local bearing = math.atan2(robot.y - thing.y, thing.x - robot.x)
  for index = 1, #arcs, 2 do
    if arcs[index] <= bearing and bearing <= arcs[index + 1] then
      return false
    end
  end
  return true
end

--- What a robot is told in this tick.
---@param world World
---@param robot Robot
---@return string
function protocol.frame(world, robot)
  local current, walls, arcs = match.current(), world:visible_walls(robot, SIGHT)
  local lines = { string.format("bot %.6f %.6f %d", robot.x, robot.y, robot.purse) }
  ---@param word string?
  ---@param thing Point
  ---@param radius number
  local function tell(word, thing, radius)
    if is_in_sight(robot, thing, radius, arcs) then
      table.insert(lines, word and string.format("%s %.6f %.6f", word, thing.x, thing.y) or "")
    end
  end
  for _, coin in ipairs(current.coins) do
    tell("coin", coin, match.PRIZE_RADIUS)
  end
  for seat, other in ipairs(current.robots) do
    if other ~= robot then
      tell("opponent", other, motion.RADIUS)
    end
    tell(seat == 1 and #current.robots > 1 and "redflag" or "greenflag", other.prize, match.PRIZE_RADIUS)
    tell(nil, other.home, motion.RADIUS)
  end

  local width = world.width
  spelt, robot.seen = spelt.width == width and spelt or { width = width }, walls
  for _, number in ipairs(walls) do
    local temporary = current.walls[number]
    spelt[number] = spelt[number] or string.format("wall %.6f %.6f %.6f %.6f", match.ends_of(world, number))
    if temporary then
      temporary.was_seen = true
      table.insert(
        lines,
        string.format("t%s %d", spelt[number], current.wall_seconds - math.floor(temporary.age / match.TICK_RATE))
      )
    else
      table.insert(lines, spelt[number])
    end
  end
  return table.concat(lines, "\n") .. "\n\n"
end

--- The number that a word starts with.
---@param word string?
---@return number?
local function leading_number(word)
  local digits = word and (word:match("^[-+]?%d*%.?%d*[eE][-+]?%d+") or word:match("^[-+]?%d*%.?%d*"))
  local number = digits and tonumber(digits)
  return number and math.abs(number) < math.huge and number or nil
end

--- Returns the first of two words that has digits which `leading_number` drops, such as `3,9`.
---@param first string
---@param second string
---@return string?
local function find_truncated_number(first, second)
  if not tonumber(first) and first:find("%d[^%d.].-%d") then
    return match.cut(first, 60)
  elseif not tonumber(second) and second:find("%d[^%d.].-%d") then
    return match.cut(second, 60)
  end
  return nil
end

--- Acts on one line. Returns whether it used up the tick's command.
---@param world World
---@param seat integer
---@param line string
---@return boolean
local function obey(world, seat, line)
  local robot, keyword, rest = match.current().robots[seat], line:match("^(%l+) ?(.*)$")
  local first, second, third = (rest or ""):match("^%s*(%S*)%s*(%S*)%s*(%S?)")
  if keyword == "toward" and line:sub(7, 7) == " " then
    local x, y = leading_number(first), leading_number(second ~= "" and second or first)
    if x and y then
      robot.target_x, robot.target_y = x, y
      -- The course's server reads 3,9 as 3, and so does this one, but the author is told.
      robot.first_truncated_number = robot.first_truncated_number or find_truncated_number(first, second)
      return true
    end
  elseif keyword == "block" and line:sub(6, 6) == " " then
    local x, y = tonumber(first:match("^%-?%d+") or ""), tonumber(second:match("^%-?%d+") or "")
    if x and y and protocol.SIDES[third] then
      local refusal = match.block(world, seat, { x = x, y = y }, protocol.SIDES[third])
      match.log(robot, refusal and (line .. ": refused, as " .. refusal) or line)
      return true
    end
  elseif keyword == "himynameis" then
    robot.name = rest ~= "" and match.cut(rest, MAX_NAME_LENGTH) or robot.name
    return false
  elseif keyword == "comment" then
    match.log(robot, rest)
    return false
  end
  robot.ignored, robot.first_ignored = robot.ignored + 1, robot.first_ignored or match.cut(line, 60)
  match.log(robot, "ignored: " .. line)
  return false
end

--- Takes a robot's lines until one is a command.
---@param world World
---@param seat integer
function protocol.take_lines(world, seat)
  local replies = match.current().robots[seat].replies
  for _ = 1, MAX_LINE_COUNT do
    local line = table.remove(replies, 1) or world:receive(seat)
    if not line or obey(world, seat, line) then
      return
    end
  end
end

return protocol
