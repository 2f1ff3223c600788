local house = require("modes.rooms.house")
local race = require("modes.rooms.race")
local randys = require("modes.rooms.randys")

local ALONE = { mode = "rooms", settings = { randys = 0, countdown = false } }

local function open(world, game, door)
  world:seated():move_to(door)
  game.keys("enter")
end

local function door_that_looks(look)
  for _, door in ipairs(race.room().doors) do
    if door.look == look then
      return door
    end
  end
  return nil
end

local function jump(level, room)
  race.current().level, race.current().room = level, room
end

test("levels grow to 25 rooms, run along a diameter, and have doors that can be told apart", ALONE, function(world)
  for _ = 1, 30 do
    local floors = house.build(world, 4, 9, 25)
    expect({ #floors[1].rooms, #floors[2].rooms, #floors[3].rooms, #floors[4].rooms }, { 9, 17, 25, 25 })
    for _, floor in ipairs(floors) do
      expect(floor.depth[floor.entry], #world:tree(floor.tree):diameter() - 1)
      for _, room in ipairs(floor.rooms) do
        local seen = {}
        for _, door in ipairs(room.doors) do
          assert(#room.doors <= 8 and not seen[door.look] and not seen["at " .. house.place(door)])
          seen[door.look], seen["at " .. house.place(door)] = true, true
        end
      end
    end
  end
end)

test("Backspace undoes door after door, and a mark stays in its room", ALONE, function(world, game)
  local current, first = race.current(), race.room().doors[1]
  local entry = current.room
  game.keys("left space enter")
  expect({ current.room, race.room().marks }, { entry, { [11] = true } })
  open(world, game, first)
  expect({ current.room, world:seated().cell, race.room().marks }, { first.room, house.WELCOME, {} })
  expect(door_that_looks(first.look).room, entry)
  open(world, game, race.room().doors[1])
  game.keys("backspace*3")
  expect(
    { current.room, world:seated().cell, race.room().marks },
    { entry, { x = first.x, y = first.y }, { [11] = true } }
  )
end)

test("the golden door says what is missing, and earlier levels can be walked back into", ALONE, function(world, game)
  local floors = race.current().floors
  floors[2].stone.taken = true
  jump(3, floors[3].exit)
  open(world, game, door_that_looks("golden"))
  expect(world.messages, { "The golden door stays shut. You still need the stones of levels 1, 3." })
  jump(3, floors[3].entry)
  open(world, game, door_that_looks("down"))
  expect({ race.current().level, race.current().room }, { 2, floors[2].exit })

  for _, level in ipairs({ 1, 3 }) do
    jump(level, floors[level].stone.room)
    world:seated():move_to(floors[level].stone)
    game.wait(0.1)
  end
  jump(3, floors[3].exit)
  open(world, game, door_that_looks("golden"))
  expect({ game.reports()[1].outcome, type(race.current().line) }, { "won", "string" })
end)

test("the clock gives 60 s a level", { mode = "rooms", settings = { randys = 0, levels = 2 } }, function(_, game)
  local result = game.play_level()
  expect({ result.ending, result.time }, { "clock", 120 })
end)

test(
  "a Randy walks a cell every 200 ms and gets out with no stone",
  { mode = "rooms", settings = { countdown = false, levels = 12, rooms = 4 } },
  function(_, game)
    local randy = race.current().randys[1]
    game.wait(0.2)
    expect(math.abs(randy.x - 2) + math.abs(randy.y - 2), 1)
    expect(game.play_level().ending, "randy")
  end
)

test("the Randys' mean number of doors is the exact expectation", ALONE, function(world, game)
  local floors, expected = race.current().floors, 0
  for _, floor in ipairs(floors) do
    -- The way out is one more room, beyond the exit.
    local tree = { unpack(floor.tree) }
    tree[floor.exit] = { #tree + 1, unpack(tree[floor.exit]) }
    table.insert(tree, { floor.exit })
    expected = expected + world:tree(tree):expected_steps(floor.entry, #tree)
  end
  local count, sum, squares = 1500, 0, 0
  for _ = 1, count do
    local randy = randys.new(floors)
    while randy.level <= #floors do
      local level = randy.level
      randys.step(randy, floors)
      assert(randy.level >= level)
    end
    sum, squares = sum + randy.doors, squares + randy.doors ^ 2
    game.wait(0)
  end
  local standard_error = math.sqrt((squares / count - (sum / count) ^ 2) / count)
  assert(standard_error < 0.02 * expected)
  expect(sum / count, expected, 3.5 * standard_error)
end)

for player, range in pairs({ expert = { 32, 40 }, novice = { 15, 32 } }) do
  test(
    "the simulated " .. player .. " wins its share of 40 games",
    { mode = "rooms", player = player },
    function(_, game)
      for _ = 1, 40 do
        game.play_level()
      end
      expect(race.game().totals.won, (range[1] + range[2]) / 2, (range[2] - range[1]) / 2)
    end
  )
end
