-- Simulated players for Rooms. They know what the screen shows: their room, their level, and their stones.
local house = require("modes.rooms.house")
local race = require("modes.rooms.race")

---@class Sight
---@field doors { x: integer, y: integer, look: integer | string }[]
---@field stone Cell?
---@field has_stone boolean
---@field level integer

--- What to do next: walk to a cell, and then perhaps press a key.
---@class Errand
---@field cell Cell?
---@field action string?

--- A room as the expert remembers it.
---@class Known
---@field parent Known?
---@field came_by? integer | string
---@field beyond table<integer | string, Known>
---@field way_out? integer | string The door that leads towards the stairs, once they have been found.

---@return Sight
local function look()
  local current, room, stone = race.current(), race.room()
  local doors = {}
  for index, door in ipairs(room.doors) do
    doors[index] = { x = door.x, y = door.y, look = door.look }
  end
  -- The order in which they were hung would tell which leads on.
  table.sort(doors, function(a, b)
    return house.place(a) < house.place(b)
  end)
  return { doors = doors, stone = stone, has_stone = current.floors[current.level].stone.taken, level = current.level }
end

---@param door { look: integer | string }
---@return boolean
local function leads_on(door)
  return door.look == "up" or door.look == "golden"
end

--- A depth-first search that undoes its way out of dead ends.
---@param sight Sight
---@param memory { level: integer?, here: Known, found_stairs: boolean }
---@return Errand
local function expert(sight, memory)
  if memory.level ~= sight.level then
    memory.level, memory.here, memory.found_stairs = sight.level, { beyond = {} }, false
  end
  local here, chosen = memory.here, nil
  for _, door in ipairs(sight.doors) do
    if leads_on(door) then
      memory.found_stairs = true
      ---@type Known?, (integer | string)?
      local room, way = here, door.look
      while room do
        room.way_out, way, room = way, room.came_by, room.parent
      end
    end
  end
  local is_leaving = sight.has_stone and memory.found_stairs
  for _, door in ipairs(sight.doors) do
    local is_new = type(door.look) == "number" and door.look ~= here.came_by and not here.beyond[door.look]
    chosen = chosen or (is_leaving and door.look == here.way_out or not is_leaving and is_new) and door or nil
  end
  if not chosen then
    memory.here = here.parent or { beyond = {} }
    return { action = "undo" }
  end
  here.beyond[chosen.look] = here.beyond[chosen.look] or { parent = here, came_by = chosen.look, beyond = {} }
  memory.here = here.beyond[chosen.look]
  return { cell = chosen, action = "open" }
end

--- Takes the door that it has left alone for longest, as far as it remembers. It never undoes or marks.
---@param sight Sight
---@param memory { used: table<string, table>?, doors: integer?, came_by: any }
---@param settings table<string, number>
---@return Errand
local function novice(sight, memory, settings)
  local face = tostring(sight.level)
  for _, door in ipairs(sight.doors) do
    face = face .. " " .. house.place(door) .. door.look
  end
  memory.used, memory.doors = memory.used or {}, (memory.doors or 0) + 1
  local used = math.random() >= settings.forgetting and memory.used[face] or {}
  local chosen, oldest = nil, math.huge
  for _, door in ipairs(sight.doors) do
    local age = (used[door.look] or door.look == memory.came_by and 0.5 or 0) + 0.4 * math.random()
    age = type(door.look) == "number" and age or leads_on(door) and sight.has_stone and -1 or math.huge
    if age < oldest then
      chosen, oldest = door, age
    end
  end
  assert(chosen)
  used[chosen.look], memory.used[face], memory.came_by = memory.doors, used, chosen.look
  return { cell = chosen, action = "open" }
end

---@param name string
---@param choose fun(sight: Sight, memory: table, settings: table<string, number>): Errand
---@param settings table<string, Spec>
local function guest(name, choose, settings)
  define.player("rooms_" .. name, {
    mode = "base:rooms",
    settings = settings,
    play = function(world, controls, memory, traits)
      local current, player = race.current(), assert(world:seated())
      if world.paused then
        controls:tap("again")
        memory.errand, memory.mind = nil, not current.ending and memory.mind or nil
        return 1
      elseif player.moving then
        return 1
      elseif not memory.errand then
        local sight = look()
        memory.mind = memory.mind or {}
        memory.errand = sight.stone and { cell = sight.stone } or choose(sight, memory.mind, traits)
        return math.floor(traits.thinking * world.tick_rate)
      end
      local from, to = player.cell, memory.errand.cell or player.cell
      local way = to.x ~= from.x and (to.x > from.x and "right" or "left")
        or to.y ~= from.y and (to.y > from.y and "down" or "up")
      local action = way or memory.errand.action
      if action then
        controls:tap(action)
      end
      memory.errand = way and memory.errand or nil
      return way and math.floor(traits.tapping * world.tick_rate) or 1
    end,
  })
end

---@param thinking number
---@param tapping number
---@param forgetting number?
---@return table<string, Spec>
local function traits(thinking, tapping, forgetting)
  return {
    thinking = { default = thinking, min = 0, max = 10, about = "Seconds to take a room in." },
    tapping = { default = tapping, min = 0, max = 10, about = "Seconds between two steps." },
    forgetting = forgetting
      and { default = forgetting, min = 0, max = 1, about = "The chance of not knowing a room again." },
  }
end

guest("expert", expert, traits(0.25, 0.12))
guest("novice", novice, traits(0.45, 0.15, 0.1))
