-- One game: the player's way through the house, against the Randys and the clock.
local house = require("modes.rooms.house")
local lines = require("modes.rooms.lines")
local randys = require("modes.rooms.randys")

local race = {}

race.WARNING_SECONDS = 5
local FLOOR = ".....\n.....\n..S..\n.....\n....."
local MAX_UNDO_COUNT = 5000

--- Factors on the clock and on the number of Randys.
---@type table<string, { time: number, randys: number }>
local CHALLENGES =
  { relaxed = { time = 1.5, randys = 0.4 }, normal = { time = 1, randys = 1 }, hard = { time = 0.75, randys = 2 } }

---@alias RoomsEnding "golden_door" | "randy" | "clock"

---@class Race
---@field floors Floor[]
---@field randys Randy[]
---@field level integer The player's, like `room`.
---@field room integer
---@field behind { level: integer, room: integer, x: integer, y: integer }[] The doors that can be undone.
---@field doors integer How many the player has been through, either way.
---@field began number
---@field stepped_at number When the Randys last moved.
---@field ends_at number?
---@field mine table<integer, integer>[] For each level, how often the player used each door, by `house.link`.
---@field theirs table<integer, integer>[] Likewise for all the Randys.
---@field ending RoomsEnding?
---@field line string? What a win is told.
---@field shown integer The first of the levels that the ending shows.

---@class RoomsGame
---@field totals { games: integer, won: integer }
---@field reported integer How many games this run has reported.
---@field race Race

---@return RoomsGame
function race.game()
  return state.rooms
end

---@return Race
function race.current()
  return state.rooms.race
end

--- The player's room, and its stone if that is still there.
---@return Room room, Cell? stone
function race.room()
  local current = race.current()
  local floor = current.floors[current.level]
  local stone = floor.stone
  return floor.rooms[current.room],
    stone.room == current.room and not stone.taken and { x = stone.x, y = stone.y } or nil
end

--- The levels whose stone has not been taken.
---@return integer[]
function race.missing_stones()
  local levels = {}
  for level, floor in ipairs(race.current().floors) do
    levels[#levels + 1] = not floor.stone.taken and level or nil
  end
  return levels
end

---@param world World
function race.begin(world)
  local settings, difficulty, challenge =
    world.settings, world.options.difficulty, CHALLENGES[world.preferences.challenge]
  local last = difficulty and math.floor(10 + 30 * difficulty + 0.5) or settings.rooms
  local floors = house.build(world, settings.levels, math.max(2, last * settings.first_share), last)
  local current = { floors = floors, randys = {}, level = 1, room = floors[1].entry, behind = {}, doors = 0 }
  current.began, current.stepped_at, current.mine, current.theirs, current.shown = world.time, world.time, {}, {}, 1
  current.ends_at = settings.countdown and world.time + settings.seconds * settings.levels * challenge.time or nil
  for index = 1, math.ceil(settings.randys * challenge.randys) do
    current.randys[index] = randys.new(floors)
  end
  for level = 1, settings.levels do
    current.mine[level], current.theirs[level] = {}, {}
  end
  race.game().race, world.paused = current, false
  world:load_map(FLOOR)
  world:spawn({ seat = 1, color = theme.player, size = 0.5, image = "assets/player.svg" })
  world:every(randys.STEP_SECONDS, "base:randys_step")
end

---@param world World
---@param outcome "won" | "lost" | "unfinished"
function race.report(world, outcome)
  local game, current, leader = race.game(), race.current(), race.leader()
  game.reported = game.reported + 1
  world:report({
    level = game.reported,
    outcome = outcome,
    ending = current.ending,
    difficulty = world.options.difficulty or math.max(0, math.min(1, (world.settings.rooms - 10) / 30)),
    time = math.floor((world.time - current.began) * 1e3 + 0.5) / 1e3,
    doors = current.doors,
    reached = current.level,
    stones = #current.floors - #race.missing_stones(),
    leader = leader and math.floor(randys.progress(current.floors, leader) * 1e3 + 0.5) / 1e3,
  })
end

---@param world World
---@param ending RoomsEnding
local function finish(world, ending)
  local game, current, won = race.game(), race.current(), ending == "golden_door"
  current.ending, current.shown, world.paused = ending, math.max(1, current.level - 2), true
  local totals = game.totals
  totals.games, totals.won = totals.games + 1, totals.won + (won and 1 or 0)
  -- In turn, so that none comes twice before all have come once.
  current.line = won and lines[(totals.won - 1) % #lines + 1] or nil
  world:play_sound(won and "base:win" or "base:lose")
  race.report(world, won and "won" or "lost")
  world:save()
end

--- The Randy who has come farthest.
---@return Randy?
function race.leader()
  local current, leader, farthest = race.current(), nil, -1
  for _, randy in ipairs(current.randys) do
    local progress = randys.progress(current.floors, randy)
    if progress > farthest then
      leader, farthest = randy, progress
    end
  end
  return leader
end

---@param uses table<integer, integer>[]
---@param level integer
---@param room integer
---@param to { level: integer, room: integer }
local function count_use(uses, level, room, to)
  if to.level == level then
    local link = house.link(room, to.room)
    uses[level][link] = (uses[level][link] or 0) + 1
  end
end

---@param world World
---@param to { level: integer, room: integer }
---@param cell Cell
local function go(world, to, cell)
  local current = race.current()
  count_use(current.mine, current.level, current.room, to)
  current.level, current.room, current.doors = to.level, to.room, current.doors + 1
  assert(world:seated()):move_to(cell)
end

---@param world World
function race.open_door(world)
  local current = race.current()
  -- A press that comes just before the step ends counts for where the step is going.
  local door, missing = house.door_at((race.room()), (assert(world:seated()):next_stop())), race.missing_stones()
  if not door then
    world:message("Stand on a door to open it.", 1.5)
  elseif door.look ~= "golden" then
    table.insert(current.behind, { level = current.level, room = current.room, x = door.x, y = door.y })
    if #current.behind > MAX_UNDO_COUNT then
      table.remove(current.behind, 1)
    end
    go(world, door, house.WELCOME)
    world:play_sound("base:door")
  elseif #missing > 0 then
    local stones = #missing == 1 and "the stone of level " or "the stones of levels "
    world:message("The golden door stays shut. You still need " .. stones .. table.concat(missing, ", ") .. ".", 5)
    world:play_sound("base:refuse")
  else
    finish(world, "golden_door")
  end
end

---@param world World
function race.undo(world)
  local back = table.remove(race.current().behind)
  if back then
    go(world, back, back)
  end
  world:play_sound(back and "base:undo" or "base:refuse")
end

---@param world World
function race.mark(world)
  local marks, place = race.room().marks, house.place((assert(world:seated()):next_stop()))
  marks[place] = not marks[place] or nil
  world:play_sound("base:switch")
end

--- Takes the stone if the player is on it, and keeps the clock.
---@param world World
function race.tick(world)
  local current, _, stone = race.current(), race.room()
  if stone and house.place(assert(world:seated()).cell) == house.place(stone) then
    current.floors[current.level].stone.taken = true
    world:message("You have the stone of level " .. current.level .. ".")
    world:play_sound("base:pickup")
    world:burst({ x = stone.x + 0.5, y = stone.y + 0.5 }, { color = theme.info, count = 18, size = 0.1, seconds = 0.6 })
  end
  local left = current.ends_at and math.floor((current.ends_at - world.time) * world.tick_rate + 0.5)
  if left and left <= 0 then
    finish(world, "clock")
  elseif left and left <= race.WARNING_SECONDS * world.tick_rate and left % world.tick_rate == 0 then
    world:play_sound("base:tick")
  end
end

define.hook("randys_step", {
  run = function(world)
    local current = race.current()
    current.stepped_at = world.time
    for _, randy in ipairs(current.randys) do
      local level, room = randy.level, randy.room
      local door = randys.step(randy, current.floors)
      if door and door.look == "golden" then
        return finish(world, "randy")
      elseif door then
        count_use(current.theirs, level, room, door)
      end
    end
  end,
})

return race
