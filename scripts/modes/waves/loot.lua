-- Pickups: dropping, taking and expiring.
local arena = require("modes.waves.arena")
local arsenal = require("modes.waves.arsenal")
local run = require("modes.waves.run")

local loot = {}

local REACH = 0.5 -- generous, since missing a pickup by a hair is no fun

---@class Dropped
---@field gone_at number
---@field boost Boost? In place of its definition's.
---@field owner string? The countermeasure that dropped it.

---@param world World
---@param id string
---@param at Cell | Point
---@return Dropped
function loot.drop(world, id, at)
  ---@type Pickup
  local kind = world:definition("pickup", id)
  local actor = world:spawn({
    at = at,
    kind = kind.id,
    team = run.PICKUPS,
    radius = 0.2,
    hit_radius = REACH,
    ghost = true,
    size = 0.62,
    color = kind.color,
    image = kind.image,
  })
  local dropped = { gone_at = world.time + kind.seconds }
  run.current().pickups[actor.id] = dropped
  return dropped
end

--- Gives each pickup its chance of being left by a dead enemy. At most one is.
---@param world World
---@param enemy Actor
function loot.roll(world, enemy)
  local lot = math.random()
  for _, kind in ipairs(world:definitions("pickup")) do
    lot = lot - kind.drop
    if lot < 0 then
      loot.drop(world, kind.id, { x = enemy.x, y = enemy.y })
      return
    end
  end
end

---@param world World
---@param player Actor
---@param actor Actor
function loot.take(world, player, actor)
  local pickups = run.current().pickups
  ---@type Pickup
  local kind, dropped = run.definition(world, "pickup", actor.kind), pickups[actor.id]
  local boost = dropped.boost or kind.boost
  player:heal(kind.heal)
  arsenal.refill(kind.ammo)
  if boost then
    player:modify(boost.stat, boost.factor, boost.seconds, dropped.owner or kind.id)
  end
  world:burst(actor, { color = kind.color, count = 10, reach = 0.9 })
  world:play_sound("base:pickup")
  world:message(kind.title or kind.name, 1.2)
  pickups[actor.id] = nil
  actor:remove()
  world:call("pickup", kind.id, "on_take", player)
end

--- Removes the pickups whose time is up, those that are no longer defined, and any that `owner` dropped.
---@param world World
---@param owner string?
function loot.sweep(world, owner)
  local pickups = run.current().pickups
  for id, dropped in pairs(pickups) do
    local actor = world:actor(id)
    local is_over = world.time >= dropped.gone_at or (owner and dropped.owner == owner)
    if not actor or is_over or not world:is_defined("pickup", actor.kind) then
      pickups[id] = nil
      if actor then
        actor:remove()
      end
    end
  end
end

--- Leaves ammunition nearby for a player who is about to have none, so that a wave can always be finished.
---@param world World
function loot.relieve(world)
  if not arsenal.is_running_out() or not world:is_defined("pickup", "base:ammo") then
    return
  end
  for _, actor in ipairs(world:bodies_near(run.player(world), 8, run.PICKUPS)) do
    if actor.kind == "base:ammo" then
      return
    end
  end
  loot.drop(world, "base:ammo", arena.tile_near_player(world, 3, 6))
end

return loot
