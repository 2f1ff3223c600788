-- The Randys: true random walkers, who remember nothing and so can never be confused.
local house = require("modes.rooms.house")

local randys = {}

randys.STEP_SECONDS = 0.2

---@class Randy
---@field level integer One past the last, once he is out.
---@field room integer
---@field x integer
---@field y integer
---@field from Cell Where he was a step ago.
---@field door integer? Which of his room's doors he is walking to.
---@field doors integer How many he has been through.

---@param floors Floor[]
---@return Randy
function randys.new(floors)
  local x, y = house.WELCOME.x, house.WELCOME.y
  return { level = 1, room = floors[1].entry, x = x, y = y, from = { x = x, y = y }, doors = 0 }
end

---@param from integer
---@param to integer
---@return integer
local function towards(from, to)
  return from < to and from + 1 or from - 1
end

--- Takes one step. The one onto his door's cell takes him through it.
---@param randy Randy
---@param floors Floor[]
---@return Door? passed
function randys.step(randy, floors)
  local doors = floors[randy.level].rooms[randy.room].doors
  while not randy.door or doors[randy.door].look == "down" do
    randy.door = math.random(#doors)
  end
  local door = doors[randy.door]
  randy.from.x, randy.from.y = randy.x, randy.y
  if math.abs(door.x - randy.x) > math.abs(door.y - randy.y) then
    randy.x = towards(randy.x, door.x)
  else
    randy.y = towards(randy.y, door.y)
  end
  if randy.x ~= door.x or randy.y ~= door.y then
    return nil
  end
  randy.level, randy.room, randy.door, randy.doors = door.level, door.room, nil, randy.doors + 1
  randy.x, randy.y = house.WELCOME.x, house.WELCOME.y
  randy.from.x, randy.from.y = randy.x, randy.y
  return door
end

--- How far someone has come, from 0 at the first room to 1 once out.
---@param floors Floor[]
---@param who { level: integer, room: integer }
---@return number
function randys.progress(floors, who)
  local floor = floors[who.level]
  local within = floor and 1 - (floor.depth[who.room] + 1) / (floor.depth[floor.entry] + 1) or 0
  return (who.level - 1 + within) / #floors
end

return randys
