-- The house: its levels, each a tree of rooms, and their doors and stones.
local house = {}

house.SIDE = 5
house.WELCOME = { x = 2, y = 2 }
local MAX_DOOR_COUNT = 8

---@class Door
---@field x integer
---@field y integer
---@field look integer | "up" | "down" | "golden" A number is one of eight looks, the same from both sides.
---@field level integer Where it leads, like `room`. The golden door leads to one level past the last.
---@field room integer

---@class Room
---@field doors Door[]
---@field marks table<integer, boolean> By `house.place`.

---@class Floor
---@field tree integer[][] Each room's neighbours.
---@field rooms Room[]
---@field entry integer
---@field exit integer
---@field stone { room: integer, x: integer, y: integer, taken: boolean }
---@field depth integer[] How many doors each room is from the exit.

---@param cell Cell | Door
---@return integer
function house.place(cell)
  return cell.y * house.SIDE + cell.x
end

---@param list any[]
---@return any
local function draw_from(list)
  return table.remove(list, math.random(#list))
end

--- The cells along the walls, or those between them and the welcome cell.
---@param distance integer
---@return Cell[]
local function ring(distance)
  local cells = {}
  for y = 0, house.SIDE - 1 do
    for x = 0, house.SIDE - 1 do
      if math.max(math.abs(x - house.WELCOME.x), math.abs(y - house.WELCOME.y)) == distance then
        table.insert(cells, { x = x, y = y })
      end
    end
  end
  return cells
end

---@param room Room
---@param look integer | string
---@param level integer
---@param to integer
local function add_door(room, look, level, to)
  local free = ring(2)
  local cell = draw_from(free)
  while house.door_at(room, cell) do
    cell = draw_from(free)
  end
  table.insert(room.doors, { x = cell.x, y = cell.y, look = look, level = level, room = to })
end

---@param room Room
---@param cell Cell
---@return Door?
function house.door_at(room, cell)
  for _, door in ipairs(room.doors) do
    if door.x == cell.x and door.y == cell.y then
      return door
    end
  end
  return nil
end

--- Works outwards from the exit, giving each door a look that no other in either of its rooms has.
---@param floor Floor
---@param level integer
local function hang_doors(floor, level)
  local order = { floor.exit }
  for _, number in ipairs(order) do
    local room, looks = floor.rooms[number], {}
    for look = 1, MAX_DOOR_COUNT do
      looks[#looks + 1] = not (room.doors[1] and room.doors[1].look == look) and look or nil
    end
    for _, other in ipairs(floor.tree[number]) do
      if not floor.depth[other] then
        local look = draw_from(looks)
        floor.depth[other] = floor.depth[number] + 1
        add_door(room, look, level, other)
        add_door(floor.rooms[other], look, level, number)
        table.insert(order, other)
      end
    end
  end
end

---@param world World
---@param level integer
---@param count integer
---@return Floor
local function build_floor(world, level, count)
  local drawn, tree, rooms = world:random_tree(count, MAX_DOOR_COUNT), {}, {}
  local longest = drawn:diameter()
  for number = 1, count do
    tree[number], rooms[number] = drawn:neighbours(number), { doors = {}, marks = {} }
  end
  local entry, exit, cell = longest[1], longest[#longest], draw_from(ring(1))
  local stone = { room = (entry + math.random(count - 1) - 1) % count + 1, x = cell.x, y = cell.y, taken = false }
  local floor = { tree = tree, rooms = rooms, entry = entry, exit = exit, stone = stone, depth = { [exit] = 0 } }
  hang_doors(floor, level)
  return floor
end

--- The levels grow evenly from `first` rooms to `last`, which the third and all later ones have.
---@param world World
---@param levels integer
---@param first integer
---@param last integer
---@return Floor[]
function house.build(world, levels, first, last)
  local floors = {}
  for level = 1, levels do
    local share = levels == 1 and 1 or math.min(1, (level - 1) / math.min(2, levels - 1))
    floors[level] = build_floor(world, level, math.floor(first + (last - first) * share + 0.5))
  end
  for level, floor in ipairs(floors) do
    local above, below = floors[level + 1], floors[level - 1]
    add_door(floor.rooms[floor.exit], above and "up" or "golden", level + 1, above and above.entry or 1)
    if below then
      add_door(floor.rooms[floor.entry], "down", level - 1, below.exit)
    end
  end
  return floors
end

--- Names the door between two rooms of a level.
---@param a integer
---@param b integer
---@return integer
function house.link(a, b)
  return math.min(a, b) * 1000 + math.max(a, b)
end

return house
