local countermeasures = require("modes.waves.countermeasures")
local run = require("modes.waves.run")

local PACE = 5.2
local ROW = string.rep(".", 25) .. "\n"
local HALL = ROW:rep(9) .. "............S............\n" .. ROW:rep(9)
-- Enemies stay where they arrive and drop nothing, so a wave lasts until the test ends it.
local DUMMIES = [[
  for _, id in ipairs({ "grunt", "spitter", "dart", "mini_tank" }) do
    patch.enemy(id, { keep = 100, attack = { range = 0 } })
  end
  for _, id in ipairs({ "ammo", "health", "nova" }) do
    patch.pickup(id, { drop = 0 })
  end
]]

local function await_fight(game)
  while run.current().phase ~= "fight" do
    game.wait(0.1)
  end
end

local function next_wave(world, game)
  while run.current().phase == "fight" do
    for _, enemy in ipairs(world:actors(run.ENEMIES)) do
      enemy:hurt(1e6)
    end
    game.wait(0.1)
  end
  await_fight(game)
end

--- A test that begins as the first wave does, with `id` in force.
local function with(id, name, body, changes)
  local setup = { mode = "waves", map = changes and changes.map or HALL, script = DUMMIES }
  setup.settings = { countermeasures = id, strength = changes and changes.strength }
  test((id == "" and "a plain wave" or id) .. " " .. name, setup, function(world, game)
    await_fight(game)
    body(world, game, run.player(world))
  end)
end

local function all_of(world, kind)
  local found = {}
  for _, actor in ipairs(world:actors()) do
    found[#found + 1] = actor.kind == kind and actor or nil
  end
  return found
end

local function hit_player(world)
  world:shoot({ from = run.player(world), angle = 0, team = run.ENEMIES, damage = 10 })
end

local function take_pickups(world, game)
  for _, pickup in ipairs(world:actors(run.PICKUPS)) do
    run.player(world):move_to(pickup.cell)
  end
  game.wait(0.02)
end

--- Fires once at a target, which takes a third of a second.
local function shot_damage(world, game)
  local player = run.player(world)
  local target = world:spawn({ at = { player.x + 1, player.y }, team = run.ENEMIES, radius = 0.4, health = 1000 })
  game.aim(0)
  game.keys("fire wait:0.3")
  local damage = target.damage_taken
  target:remove()
  return damage
end

local function sizes(slot)
  local gun = run.current().arsenal.guns[slot]
  return { gun.clip_size, gun.reserve_size }
end

with("cover_crates", "brings two crates every 15 s, which shield whoever is beside them", function(world, game, player)
  game.wait(14.5)
  expect(world:count_tiles("crate"), 2)
  game.wait(1)
  expect(world:count_tiles("crate"), 4)
  local crate = run.current().active[1].obstacles[1]
  assert(math.abs(crate.x - 12) + math.abs(crate.y - 9) <= 4)
  assert(player:move_to({ crate.x, crate.y + 1 }) or player:move_to({ crate.x, crate.y - 1 }))
  hit_player(world)
  game.wait(0.1)
  expect(player.health, 96)
end)

with("cover_crates", "never seals a route", function(world, game)
  game.wait(40)
  expect(world:count_tiles("crate"), 0)
end, { map = ".......S......." })

with("spread_enemies", "pushes two enemies apart", function(world, game)
  game.wait(1.5)
  local a, b = unpack(world:actors(run.ENEMIES))
  a:move_to({ 4, 4 })
  b:move_to({ 5, 4 })
  game.wait(2)
  expect(select(2, a:towards(b)), 3, 0.2)
end)

with("speed_pickups", "come every 20 s and last 10", function(world, game, player)
  game.wait(1)
  take_pickups(world, game)
  game.wait(9.8)
  expect(player:factor("speed"), 1.6)
  game.wait(9)
  expect({ player:factor("speed"), #all_of(world, "base:speed") }, { 1, 0 })
  game.wait(0.5)
  expect(#all_of(world, "base:speed"), 1)
end)

with("dart_enemies", "are twice as fast", function(world, game)
  game.wait(25)
  expect(all_of(world, "base:dart")[1].pace, 2 * all_of(world, "base:grunt")[1].pace)
end)

for id, seconds in pairs({ [""] = 3.04, slower_spawns = 3.04 * 1.75 }) do
  with(id, "has a spawn interval of " .. seconds, function(world, game)
    local function time_of(count)
      while world:count_actors(run.ENEMIES) < count do
        game.wait(0.1)
      end
      return world.time
    end
    local first = time_of(1)
    expect(time_of(3) - first, seconds, 0.11)
  end)
end

with("slow_on_hit", "lasts 3 s and does not stack", function(world, game, player)
  for _, seconds in ipairs({ 1.5, 2.9 }) do
    hit_player(world)
    game.wait(seconds)
    expect(player:factor("speed"), 0.6)
  end
  game.wait(0.2)
  expect({ player:factor("speed"), player.pace }, { 1, PACE })
end)

with("slow_on_hit", "is graded by its strength", function(world, game, player)
  hit_player(world)
  game.wait(0.1)
  expect(player:factor("speed"), 0.8)
end, { strength = 0.5 })

with("damage_pickups", "come every 20 s and last 10", function(world, game)
  game.wait(0.5)
  local plain = shot_damage(world, game)
  take_pickups(world, game)
  game.wait(9.5)
  expect(shot_damage(world, game), plain * 1.75)
  game.wait(0.4)
  expect({ shot_damage(world, game), #all_of(world, "base:damage") }, { plain, 0 })
  game.wait(9.5)
  expect(#all_of(world, "base:damage"), 1)
end)

with("mini_tank", "comes once a wave, with six times the health", function(world, game)
  for _ = 1, 2 do
    game.wait(25)
    local tanks = all_of(world, "base:mini_tank")
    expect({ #tanks, tanks[1].health }, { 1, 6 * all_of(world, "base:grunt")[1].health })
    next_wave(world, game)
  end
end)

with("swap_bonus", "comes once for each weapon in a wave", function(world, game)
  local plain = shot_damage(world, game)
  for _, step in ipairs({ { "2 1 wait:9.5", 1.75 }, { "wait:0.5", 1 }, { "2 1 wait:0.5", 1 } }) do
    game.keys(step[1])
    expect(shot_damage(world, game), plain * step[2])
  end
  next_wave(world, game)
  game.keys("2 1 wait:0.5")
  expect(shot_damage(world, game), plain * 1.75)
end)

with("weapon_lockout", "holds for 9 s", function(_, game)
  for _, step in ipairs({ { "2", 2 }, { "wait:8.8 3", 2 }, { "wait:0.3 3", 3 } }) do
    game.keys(step[1])
    expect(run.current().arsenal.slot, step[2])
  end
end)

with("free_ammo", "refills", function(_, game)
  game.keys("2 fire:5 wait:12")
  local gun = run.current().arsenal.guns[2]
  expect({ gun.clip, gun.reserve }, sizes(2))
end)

with("ammo_limits", "halves the most used weapon", function(world, game)
  expect({ sizes(1), sizes(2) }, { { 6, 48 }, { 32, 192 } })
  game.keys("2 wait:30 1")
  next_wave(world, game)
  expect({ sizes(1), sizes(2) }, { { 12, 96 }, { 16, 96 } })
end)

--- All that a countermeasure could leave behind.
local function traces(world)
  local kinds = { ["base:grunt 0"] = true }
  for _, actor in ipairs(world:actors()) do
    kinds[(actor.kind or "player") .. " " .. actor.spacing] = true
  end
  for _, recruit in ipairs(run.current().horde.waiting) do
    kinds[recruit.enemy .. " 0"] = true
  end
  return { kinds, sizes(1), run.player(world):modifiers(), world:count_tiles("crate"), run.current().rules }
end

local NO_TRACES = { { ["base:grunt 0"] = true, ["player 0"] = true }, { 12, 96 }, {}, 0, countermeasures.plain_rules() }
local ALL = [[cover_crates spread_enemies speed_pickups dart_enemies slower_spawns slow_on_hit
  damage_pickups mini_tank swap_bonus weapon_lockout free_ammo ammo_limits]]

for id in ALL:gmatch("%S+") do
  with(id, "leaves nothing behind", function(world, game)
    local function provoke()
      game.wait(2)
      take_pickups(world, game)
      hit_player(world)
      game.keys("next_weapon fire:0.5")
    end
    provoke()
    assert(id == "free_ammo" or not pcall(expect, traces(world), NO_TRACES), "it did nothing")
    countermeasures.replace(world, {})
    expect(traces(world), NO_TRACES)
    provoke()
    local gun = run.current().arsenal.guns[run.current().arsenal.slot]
    local rounds = gun.clip + gun.reserve
    game.wait(25)
    expect({ traces(world), gun.clip + gun.reserve }, { NO_TRACES, rounds })
  end)
end
