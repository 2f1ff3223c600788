-- Enemies: who comes in a wave, how they arrive, and how they attack. The engine does their chasing.
local arena = require("modes.waves.arena")
local run = require("modes.waves.run")

local horde = {}

local MIN_SPAWN_DISTANCE, MAX_SPAWN_DISTANCE = 7, 14 -- steps from the player
local MAX_ATTACKER_COUNT = 16 -- only the nearest are asked, so a crowd costs no more than a few
local MAX_INSERTION_DEPTH = 500 -- a recruit moves no more of the line than this, so a huge wave lines up in linear time
local MAX_ATTACK_RADIUS = 9
local SHOT_COLOR = "#ff35d3"

horde.ARRIVAL_SECONDS = 0.8

--- An enemy that is still to come.
---@class Recruit
---@field enemy string
---@field health number? In place of its definition's.
---@field pace number? Likewise.
---@field owner string? The countermeasure that sent it.
---@field cell Cell? Set once it has been announced.
---@field due number?

---@class Attack
---@field angle number
---@field stage "warning" | "striking" | "resting"
---@field strikes_at number

---@class Horde
---@field size integer How many the wave began with.
---@field waiting Recruit[] The last comes first.
---@field arriving Recruit[]
---@field next_at number
---@field attacks table<integer, Attack> By actor id.
---@field owners table<integer, string> The countermeasure that sent each, by actor id.

---@return Horde
function horde.new()
  return { size = 0, waiting = {}, arriving = {}, next_at = 0, attacks = {}, owners = {} }
end

---@param kinds Enemy[]
---@return string
local function draw_lots(kinds)
  local total = 0
  for _, kind in ipairs(kinds) do
    total = total + kind.spawn.weight
  end
  local lot = math.random() * total
  for _, kind in ipairs(kinds) do
    lot = lot - kind.spawn.weight
    if lot < 0 then
      return kind.id
    end
  end
  return kinds[1].id
end

--- Lines up the present wave. An enemy always shows in the wave that brings it in.
---@param world World
function horde.muster(world)
  local current, kinds, own = run.current(), {}, horde.new()
  own.size = world.settings.enemies + world.settings.growth * (current.wave - 1)
  for _, kind in ipairs(world:definitions("enemy")) do
    if kind.spawn and kind.spawn.weight > 0 and (kind.spawn.from_wave <= current.wave or world.options.sandbox) then
      table.insert(kinds, kind)
      if kind.spawn.from_wave == current.wave or world.options.sandbox then
        table.insert(own.waiting, { enemy = kind.id })
      end
    end
  end
  while #kinds > 0 and #own.waiting < own.size do
    local index = math.random(math.max(1, #own.waiting - MAX_INSERTION_DEPTH), #own.waiting + 1)
    table.insert(own.waiting, index, { enemy = draw_lots(kinds) })
  end
  current.horde = own
end

--- Adds an enemy to the wave, somewhere among those still to come, but not last.
---@param recruit Recruit
function horde.enlist(recruit)
  local waiting = run.current().horde.waiting
  table.insert(waiting, math.random(math.floor(#waiting / 4) + 1, #waiting + 1), recruit)
end

---@param world World
---@return integer
function horde.left(world)
  local own = run.current().horde
  return #own.waiting + #own.arriving + world:count_actors(run.ENEMIES)
end

---@param world World
---@param recruit Recruit
---@param at Cell | Point
---@return Actor
local function spawn(world, recruit, at)
  local current = run.current()
  ---@type Enemy
  local kind = run.definition(world, "enemy", recruit.enemy)
  local enemy = world:spawn({
    at = world:terrain_at(at).solid and arena.tile_near_player(world, MIN_SPAWN_DISTANCE, MAX_SPAWN_DISTANCE) or at,
    kind = kind.id,
    team = run.ENEMIES,
    pace = recruit.pace or kind.pace,
    health = recruit.health or kind.health,
    radius = kind.radius,
    hit_radius = kind.radius + 0.06,
    size = kind.radius * 2.6,
    color = kind.color,
    image = kind.image,
  })
  enemy.spacing, current.horde.owners[enemy.id] = current.rules.spacing, recruit.owner
  enemy:chase(run.player(world), kind.keep)
  world:call("enemy", kind.id, "on_spawn", enemy)
  return enemy
end

--- Announces the next group if it is time, and brings in those announced earlier. Returns who has arrived.
---@param world World
---@return Actor[]
function horde.reinforce(world)
  local current, now, arrived = run.current(), world.time, {}
  local own = current.horde
  if #own.waiting > 0 and now >= own.next_at and world:count_actors(run.ENEMIES) < world.settings.crowd then
    local places = 2 + math.floor(current.wave / 3)
    while places > 0 and #own.waiting > 0 do
      local recruit = table.remove(own.waiting)
      -- What a countermeasure sends comes on top of a group, and does not thin it out.
      places = places - (recruit.owner and 0 or 1)
      local share = current.rules.arrival_distance
      recruit.cell =
        arena.tile_near_player(world, math.ceil(MIN_SPAWN_DISTANCE * share), math.ceil(MAX_SPAWN_DISTANCE * share))
      recruit.due = now + horde.ARRIVAL_SECONDS
      table.insert(own.arriving, recruit)
    end
    own.next_at = now + (3.4 - 1.2 * run.difficulty(world, current.wave)) * current.rules.spawn_interval
  end
  while own.arriving[1] and now >= own.arriving[1].due do
    local recruit = table.remove(own.arriving, 1)
    table.insert(arrived, spawn(world, recruit, recruit.cell))
    world:play_sound("base:arrive", recruit.cell)
  end
  return arrived
end

--- Has the nearest enemies that can attack begin their warning.
---@param world World
---@param player Actor
function horde.threaten(world, player)
  local attacks = run.current().horde.attacks
  for index, enemy in ipairs(world:bodies_near(player, MAX_ATTACK_RADIUS, run.ENEMIES)) do
    if index > MAX_ATTACKER_COUNT then
      break
    end
    local kind = not attacks[enemy.id] and run.enemy_of(world, enemy)
    if kind and select(2, enemy:towards(player)) <= kind.attack.range and world:can_see(enemy, player) then
      local attack, velocity = kind.attack, player.velocity
      local angle = enemy:towards({ x = player.x + velocity.x * attack.lead, y = player.y + velocity.y * attack.lead })
      attacks[enemy.id] = { angle = angle, stage = "warning", strikes_at = world.time + attack.warning }
      enemy.facing = angle
      enemy:stop()
      world:after(attack.warning, "base:next_stage", enemy.id)
    end
  end
end

---@param world World
---@param enemy Actor
---@param kind Enemy
---@param angle number
local function strike(world, enemy, kind, angle)
  local attack = kind.attack --[[@as EnemyAttack]]
  if attack.kind == "lunge" then
    enemy:head(angle, math.min(100, attack.speed / math.max(0.1, enemy.pace)))
    world:play_sound("base:lunge", enemy)
    return
  end
  for index = 1, attack.count do
    world:shoot({
      from = enemy,
      angle = angle + ((index - 0.5) / attack.count - 0.5) * attack.spread,
      speed = attack.speed,
      range = attack.range * 1.5,
      radius = 0.13,
      team = run.ENEMIES,
      color = SHOT_COLOR,
      kind = kind.id,
      damage = attack.damage,
    })
  end
  world:play_sound("base:spit", enemy)
end

define.hook("next_stage", {
  run = function(world, id)
    local attacks, enemy = run.current().horde.attacks, world:actor(id)
    local attack, kind = attacks[id], enemy and run.enemy_of(world, enemy)
    if not (enemy and kind and attack) or attack.stage == "resting" then
      attacks[id] = nil
    elseif attack.stage == "warning" then
      attack.stage = "striking"
      strike(world, enemy, kind, attack.angle)
      world:after(kind.attack.seconds, "base:next_stage", id)
    else
      attack.stage = "resting"
      enemy:chase(run.player(world), kind.keep)
      world:after(kind.attack.rest, "base:next_stage", id)
    end
  end,
})

--- The damage of touching an enemy. Only a lunge, which was warned of, does any.
---@param world World
---@param enemy Actor
---@return number damage, number angle
function horde.blow(world, enemy)
  local attack = run.current().horde.attacks[enemy.id]
  local kind = attack and attack.stage == "striking" and run.enemy_of(world, enemy)
  if kind and kind.attack.kind == "lunge" then
    return kind.attack.damage, attack.angle
  end
  return 0, 0
end

--- Clears a dead enemy away, and returns any that it split into.
---@param world World
---@param enemy Actor
---@return Actor[]
function horde.bury(world, enemy)
  local own, kind, color, born = run.current().horde, run.enemy_of(world, enemy), enemy.color, {}
  local size = kind and kind.radius * 3 or 1
  world:burst(enemy, { color = color, count = 14, reach = 1.2 * size, size = 0.24, seconds = 0.4 })
  world:mark(enemy, size, { color[1], color[2], color[3], 56 })
  world:play_sound("base:kill", enemy)
  if kind then
    run.shake(world, math.min(0.25, 0.035 * kind.mass))
    for index = 1, kind.splits and kind.splits.count or 0 do
      local recruit = { enemy = kind.splits.into, owner = own.owners[enemy.id] }
      born[index] = spawn(world, recruit, { x = enemy.x, y = enemy.y })
    end
    world:call("enemy", kind.id, "on_death", enemy)
  end
  own.owners[enemy.id] = nil
  enemy:remove()
  return born
end

--- Moves enemies that changed terrain has cut off from the player, or the wave could never end.
---@param world World
function horde.recall_strays(world)
  local player = run.player(world)
  for _, enemy in ipairs(world:count_actors(run.ENEMIES) <= world.settings.crowd and world:actors(run.ENEMIES) or {}) do
    if not world:way_to(enemy, player) and not world:can_see(enemy, player) then
      enemy:move_to(arena.tile_near_player(world, MIN_SPAWN_DISTANCE, MAX_SPAWN_DISTANCE))
    end
  end
end

--- Removes enemies, present or to come, for which `is_unwanted` holds.
---@param world World
---@param is_unwanted fun(enemy: string?, owner: string?): boolean
function horde.dismiss(world, is_unwanted)
  local own = run.current().horde
  for _, list in ipairs({ own.waiting, own.arriving }) do
    for index = #list, 1, -1 do
      if is_unwanted(list[index].enemy, list[index].owner) then
        table.remove(list, index)
      end
    end
  end
  for _, enemy in ipairs(world:actors(run.ENEMIES)) do
    if is_unwanted(enemy.kind, own.owners[enemy.id]) then
      own.owners[enemy.id] = nil
      enemy:remove()
    end
  end
end

--- Brings the enemies into line with their definitions and the rules.
---@param world World
function horde.refit(world)
  local current = run.current()
  horde.dismiss(world, function(id)
    return id ~= nil and not world:is_defined("enemy", id)
  end)
  for _, enemy in ipairs(world:actors(run.ENEMIES)) do
    local kind = run.enemy_of(world, enemy)
    if kind then
      enemy.color, enemy.spacing = kind.color, current.rules.spacing
      enemy.pace = current.horde.owners[enemy.id] and enemy.pace or kind.pace
    end
  end
end

return horde
