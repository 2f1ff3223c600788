-- How a simulated shooter aims, fires and picks its weapon.
local arsenal = require("modes.waves.arsenal")
local run = require("modes.waves.run")

local hands = {}

local TARGET_WIDTH = 0.8 -- tiles

--- Roughly the damage a second that a gun would do at a distance, with nothing wasted on overkill.
---@param world World
---@param gun Gun
---@param distance number
---@param crowd integer
---@return number
local function worth(world, gun, distance, crowd)
  ---@type Weapon
  local weapon = run.definition(world, "weapon", gun.id)
  if arsenal.is_empty(gun) or distance > weapon.range then
    return 0
  end
  local landing = math.min(1, TARGET_WIDTH / math.max(1e-3, weapon.spread * distance))
  local damage = math.min(25 + 10 * crowd, weapon.damage * weapon.pellets * landing)
  return damage / weapon.interval * (gun.clip < 1 and 0 or 1)
end

--- At each look: takes a new aim, and now and then thinks of a better weapon.
---@param world World
---@param controls Controls
---@param memory ShooterMemory
function hands.choose(world, controls, memory)
  local traits, own, target = memory.traits, run.current().arsenal, memory.seen[1]
  local wobble = (math.random() + math.random() + math.random() - 1.5) * 2 -- about one deviation
  memory.error = wobble * (0.03 + 0.26 * (1 - traits.aim))
  if not target then
    local gun = arsenal.in_hand()
    if gun and gun.clip < gun.clip_size * traits.caution * 0.7 then
      controls:tap("reload")
    end
    return
  end

  -- It thinks of weapons only with an enemy in sight, and far sooner when the one in hand is of no use.
  local held, distance = arsenal.in_hand(), select(2, run.player(world):towards(target))
  local urgency = held and (held.clip < 1 or worth(world, held, distance, #memory.seen) == 0) and 5 or 1
  if math.random() < urgency * traits.switching * traits.reaction / 60 then
    local best, most = own.slot, 0
    for slot = 1, math.min(9, #own.guns) do
      local value = worth(world, own.guns[slot], distance, #memory.seen) * (0.85 + 0.3 * math.random())
      if value > most then
        best, most = slot, value
      end
    end
    controls:tap("weapon_" .. best)
  end
end

---@param world World
---@param controls Controls
---@param player Actor
---@param memory ShooterMemory
function hands.shoot(world, controls, player, memory)
  local target, gun = memory.seen[1], arsenal.in_hand()
  local firing = false
  if target and gun and target.exists then
    local angle, distance = player:towards(target)
    controls:aim(angle + memory.error)
    firing = distance <= run.definition(world, "weapon", gun.id).range + 0.5
  end
  if firing ~= memory.firing then
    memory.firing = firing
    if firing then
      controls:hold("fire")
    else
      controls:release("fire")
    end
  end
end

return hands
