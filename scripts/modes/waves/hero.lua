-- The player's body: where it points, and what a hit does to it.
local arena = require("modes.waves.arena")
local run = require("modes.waves.run")

local hero = {}

local PACE = 5.2 -- tiles a second
local SIZE, RADIUS, HIT_RADIUS = 0.76, 0.3, 0.22 -- a graze does nothing
local HELP_REACH = 10
local HELP_CONE = math.rad(28) -- a little over half of the angle between two of the eight ways that keys can point

hero.SAFE_SECONDS = 1

--- The factor on enemies' blows.
---@type table<string, number>
local CHALLENGES = { relaxed = 0.6, normal = 1, hard = 1.5 }

---@class Hero
---@field safe_until number
---@field latched boolean? Whether fire has been toggled on.
---@field keyed boolean Whether the keys were the last thing to aim.

---@return Hero
function hero.new()
  return { safe_until = 0, keyed = false }
end

---@param world World
---@param cell Cell
function hero.spawn(world, cell)
  world:spawn({
    at = cell,
    seat = 1,
    team = run.PLAYERS,
    pace = PACE,
    health = world.settings.health,
    radius = RADIUS,
    hit_radius = HIT_RADIUS,
    size = SIZE,
    color = theme.player,
    image = "assets/player.svg",
  })
end

---@param world World
---@param player Actor
---@param angle number
---@return number
local function helped(world, player, angle)
  for index, enemy in ipairs(world.preferences.aim_help and world:bodies_near(player, HELP_REACH, run.ENEMIES) or {}) do
    local bearing = player:towards(enemy)
    if index > 30 then
      break
    elseif math.cos(bearing - angle) > math.cos(HELP_CONE) and world:can_see(player, enemy) then
      return bearing
    end
  end
  return angle
end

---@param world World
---@param less string
---@param more string
---@return integer
local function keyed_axis(world, less, more)
  return (world:is_down(more) and 1 or 0) - (world:is_down(less) and 1 or 0)
end

--- Turns the player, and returns whether they are pulling the trigger.
---@param world World
---@param player Actor
---@return boolean
function hero.aim(world, player)
  local pointed, firing = world:aim(), world:is_down("fire")
  if world.preferences.toggle_fire then
    firing = run.current().hero.latched == true
  end
  if pointed and not run.current().hero.keyed then
    player.facing = pointed
    return firing
  end
  local across, down = keyed_axis(world, "aim_left", "aim_right"), keyed_axis(world, "aim_up", "aim_down")
  if across ~= 0 or down ~= 0 then
    player.facing = helped(world, player, math.atan2(down, across))
    return true
  elseif firing then
    player.facing = helped(world, player, player.facing)
  end
  return firing
end

---@param terrain Terrain
---@return boolean
local function is_cover(terrain)
  return terrain.id == "base:crate"
end

--- The share of a blow that gets through, which is less beside a crate.
---@param world World
---@return number
function hero.exposure(world)
  local share = run.current().rules.cover
  return share < 1 and arena.count_around(world, run.player(world).cell, is_cover) > 0 and share or 1
end

--- An enemy's blow, which does nothing during the safety that the last one bought. Returns whether it landed.
---@param world World
---@param damage number
---@param angle number
---@return boolean
function hero.strike(world, damage, angle)
  local current, player = run.current(), run.player(world)
  if world.time < current.hero.safe_until or damage <= 0 then
    return false
  end
  current.hero.safe_until, current.streak = world.time + hero.SAFE_SECONDS, 0
  player:hurt(damage * hero.exposure(world) * CHALLENGES[world.preferences.challenge])
  player:shove(angle, 9)
  world:burst(player, { color = theme.bad, count = 14, reach = 1.2, angle = angle, spread = 2.4 })
  world:play_sound("base:hurt")
  run.shake(world, math.min(0.3, 0.1 + damage / 150))
  return true
end

return hero
