-- How a simulated shooter moves: eight ways, on four keys.
local arsenal = require("modes.waves.arsenal")
local run = require("modes.waves.run")

local feet = {}

local EIGHTH = math.pi / 4
local PROBE = 0.9 -- tiles ahead that it checks for walls and bad ground
local IDLE_TIMEOUT_SECONDS = 8 -- seconds without a shot, after which even a sitter goes looking

--- The way out of an attack that has been showing for long enough to be noticed, if it is coming this way.
---@param world World
---@param player Actor
---@param memory ShooterMemory
---@return number?
local function way_to_dodge(world, player, memory)
  local threats, attacks = world:shots_near(player, 5, run.ENEMIES), run.current().horde.attacks
  for _, enemy in ipairs(memory.seen) do
    local attack = attacks[enemy.id]
    if attack and attack.stage ~= "resting" then
      table.insert(threats, { x = enemy.x, y = enemy.y, angle = attack.angle })
    end
  end
  for _, threat in ipairs(threats) do
    local bearing, distance = player:towards(threat)
    local ahead, aside = -math.cos(bearing - threat.angle), -math.sin(bearing - threat.angle) * distance
    if ahead > 0 and math.abs(aside) < 0.9 then
      return threat.angle + (aside >= 0 and 1 or -1) * (distance < 2.5 and 1.1 or math.pi / 2)
    end
  end
  return nil
end

---@param world World
---@param player Actor
---@param memory ShooterMemory
---@return Actor?
local function errand(world, player, memory)
  local desperate = arsenal.is_running_out()
  local reach = desperate and 20 or #memory.seen > 0 and 2.5 or 3 + 5 * memory.traits.restlessness
  for _, pickup in ipairs(world:bodies_near(player, reach, run.PICKUPS)) do
    if desperate or world:terrain_at(pickup.cell).damage == 0 then
      return pickup
    end
  end
  return nil
end

--- At each look: decides on a way to go, or on something to go to, or to stand.
---@param world World
---@param player Actor
---@param memory ShooterMemory
function feet.plan(world, player, memory)
  local traits, nearest, now, current = memory.traits, memory.seen[1], world.time, run.current()
  if now >= (memory.mood_until or 0) then
    memory.mood_until, memory.restless = now + 0.6 + math.random(), math.random() < traits.restlessness
    memory.circling = math.random() < 0.5 and 1 or -1
  end
  local dodge = math.random() < 0.15 + 0.85 * traits.caution and way_to_dodge(world, player, memory) or nil
  memory.way, memory.goal = dodge, not dodge and errand(world, player, memory) or nil
  if dodge or memory.goal then
    return
  end

  local bored = now - math.max(current.since, current.arsenal.fired_at) > IDLE_TIMEOUT_SECONDS
  if nearest then
    local gun, bearing, distance = arsenal.in_hand(), player:towards(nearest)
    local range = gun and run.definition(world, "weapon", gun.id).range or 0
    if distance > range and (memory.restless or bored or distance < range + 1.5) then
      memory.goal = nearest
    elseif distance < 1 + 3 * traits.caution and (memory.restless or math.random() < 0.5 * traits.caution) then
      memory.way = bearing + math.pi + 0.4 * memory.circling
    elseif memory.restless then
      memory.way = bearing + 1.5 * memory.circling
    end
  elseif (memory.restless or bored) and current.phase == "fight" then
    -- Arrows at the edge of the screen point to every enemy.
    memory.goal = world:bodies_near(player, 500, run.ENEMIES)[1]
    memory.way = not memory.goal and math.random() * 2 * math.pi or nil
  end
  if not memory.way and not memory.goal and world:terrain_at(player.cell).damage > 0 then
    memory.way = player.facing + math.pi
  end
end

--- The nearest of the eight ways that leads neither into a wall nor onto ground that hurts.
---@param world World
---@param player Actor
---@param wanted number
---@return number
local function open_way(world, player, wanted)
  local nearest = math.floor(wanted / EIGHTH + 0.5)
  local side = wanted >= nearest * EIGHTH and 1 or -1
  for _, turn in ipairs({ 0, 1, -1, 2, -2, 3, -3 }) do
    local angle = (nearest + turn * side) * EIGHTH
    local ahead = { x = player.x + PROBE * math.cos(angle), y = player.y + PROBE * math.sin(angle) }
    if world:can_see(player, ahead) and world:terrain_at(ahead).damage == 0 then
      return angle
    end
  end
  return wanted
end

---@param world World
---@param controls Controls
---@param player Actor
---@param memory ShooterMemory
function feet.step(world, controls, player, memory)
  ---@type number?
  local angle = memory.way and open_way(world, player, memory.way)
  if memory.goal and memory.goal.exists then
    angle = world:way_to(player, memory.goal)
  end
  local across, down = angle and math.cos(angle) or 0, angle and math.sin(angle) or 0
  local wanted =
    { across > 0.38 and "right" or across < -0.38 and "left", down > 0.38 and "down" or down < -0.38 and "up" }
  local held = memory.held or {}
  for axis = 1, 2 do
    if held[axis] and held[axis] ~= wanted[axis] then
      controls:release(held[axis])
    end
    if wanted[axis] and held[axis] ~= wanted[axis] then
      controls:hold(wanted[axis] --[[@as string]])
    end
  end
  memory.held = wanted
end

return feet
