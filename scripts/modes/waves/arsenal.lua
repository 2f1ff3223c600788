-- The player's weapons: firing, reloading, switching and ammunition.
local run = require("modes.waves.run")

local arsenal = {}

local DRAW_SECONDS = 0.15 -- between a switch and the first shot
local MUZZLE = 0.55 -- tiles from the player's centre

---@class Gun
---@field id string
---@field clip number Rounds. It may hold a part of one, which cannot be fired.
---@field reserve number
---@field clip_size integer As the rules now have it.
---@field reserve_size integer
---@field filled_at number? When it will have reloaded itself, while it is put away.

---@class Arsenal
---@field guns Gun[]
---@field slot integer
---@field ready_at number
---@field reloaded_at number?
---@field reload_seconds number?
---@field fired_at number
---@field pulls integer Every pull of the trigger has a number, which its pellets carry.
---@field unanswered table<integer, boolean> This wave's latest pulls that have not hit yet.

---@return Arsenal
function arsenal.new()
  return { guns = {}, slot = 1, ready_at = 0, fired_at = -1, pulls = 0, unanswered = {} }
end

---@return Gun?
function arsenal.in_hand()
  local own = run.current().arsenal
  return own.guns[own.slot]
end

--- Matches the guns to the weapons that are defined and to the rules. Each stays as full as it was.
---@param world World
function arsenal.refit(world)
  local current, before = run.current(), {}
  local own, held = current.arsenal, arsenal.in_hand()
  for _, gun in ipairs(own.guns) do
    before[gun.id] = gun
  end
  own.guns, own.slot = {}, 1
  for slot, weapon in ipairs(world:definitions("weapon")) do
    local share, old = current.rules.ammo[weapon.id] or 1, before[weapon.id]
    local clip, reserve = math.max(1, math.floor(weapon.clip * share + 0.5)), math.floor(weapon.reserve * share + 0.5)
    own.guns[slot] = {
      id = weapon.id,
      clip_size = clip,
      reserve_size = reserve,
      filled_at = old and old.filled_at,
      clip = old and old.clip * clip / old.clip_size or clip,
      reserve = old and old.reserve_size > 0 and old.reserve * reserve / old.reserve_size or reserve,
    }
    own.slot = held and held.id == weapon.id and slot or own.slot
  end
end

--- Adds a share of every reserve's size, and optionally of every clip's.
---@param reserve_share number
---@param clip_share number?
function arsenal.refill(reserve_share, clip_share)
  for _, gun in ipairs(run.current().arsenal.guns) do
    gun.reserve = math.min(gun.reserve_size, gun.reserve + gun.reserve_size * reserve_share)
    gun.clip = math.min(gun.clip_size, gun.clip + gun.clip_size * (clip_share or 0))
  end
end

---@param gun Gun
---@return boolean
function arsenal.is_empty(gun)
  return gun.clip + gun.reserve < 1
end

--- Whether every gun is down to its last clip.
---@return boolean
function arsenal.is_running_out()
  for _, gun in ipairs(run.current().arsenal.guns) do
    if gun.clip + gun.reserve > gun.clip_size then
      return false
    end
  end
  return true
end

---@param world World
function arsenal.reload(world)
  local own, gun = run.current().arsenal, arsenal.in_hand()
  if gun and not own.reloaded_at and gun.clip < gun.clip_size and gun.reserve > 0 and not arsenal.is_empty(gun) then
    -- Speed is in the hands as well as the feet, or a player who stands still would gain nothing by it.
    own.reload_seconds = run.definition(world, "weapon", gun.id).reload
      / math.max(0.25, run.player(world):factor("speed"))
    own.reloaded_at = world.time + own.reload_seconds
    world:play_sound("base:reload")
  end
end

--- Takes up another gun. Returns whether it did.
---@param world World
---@param slot integer
---@return boolean
function arsenal.switch(world, slot)
  local own = run.current().arsenal
  if slot == own.slot or not own.guns[slot] then
    return false
  elseif run.player(world):factor("switching") == 0 then
    world:play_sound("base:refuse")
    return false
  end
  -- A gun that is put away reloads itself, which is what makes switching worth its while.
  local old = own.guns[own.slot]
  old.filled_at, own.guns[slot].filled_at = world.time + run.definition(world, "weapon", old.id).reload, nil
  own.slot, own.reloaded_at, own.ready_at = slot, nil, math.max(own.ready_at, world.time + DRAW_SECONDS)
  world:play_sound("base:switch")
  return true
end

--- An empty gun gives way to the next that is not. That is no choice of the player's, so it is not counted.
---@param world World
local function fall_back(world)
  local own = run.current().arsenal
  for step = 1, #own.guns - 1 do
    local slot = (own.slot + step - 1) % #own.guns + 1
    if not arsenal.is_empty(own.guns[slot]) and arsenal.switch(world, slot) then
      return
    end
  end
  own.ready_at = world.time + 0.4
  world:play_sound("base:refuse")
end

---@param world World
---@param player Actor
---@param gun Gun
local function fire(world, player, gun)
  local own, angle, now = run.current().arsenal, player.facing, world.time
  ---@type Weapon
  local weapon = run.definition(world, "weapon", gun.id)
  gun.clip, own.pulls, own.fired_at, own.ready_at = gun.clip - 1, own.pulls + 1, now, now + weapon.interval - 1e-6
  own.unanswered[own.pulls], own.unanswered[own.pulls - 200] = true, nil
  world:count("shots")
  world:count("uses " .. gun.id)

  for pellet = 1, weapon.pellets do
    world:shoot({
      from = player,
      angle = angle + ((pellet - math.random()) / weapon.pellets - 0.5) * weapon.spread,
      speed = weapon.speed,
      range = weapon.range,
      pierce = weapon.pierce,
      radius = weapon.pierce > 0 and 0.1 or 0.06,
      team = run.PLAYERS,
      color = weapon.color,
      kind = weapon.id,
      damage = weapon.damage * player:factor("damage"),
      tag = own.pulls,
    })
  end
  local muzzle = { x = player.x + MUZZLE * math.cos(angle), y = player.y + MUZZLE * math.sin(angle) }
  world:burst(muzzle, { color = "#ff9d2e", count = 4, reach = 0.6, angle = angle, spread = 0.8, seconds = 0.12 })
  player:shove(angle, -weapon.recoil)
  run.shake(world, weapon.recoil * 0.015)
  world:play_sound(weapon.sound or "base:pistol")
  world:call("weapon", weapon.id, "on_fire", player)
end

---@param gun Gun
local function fill_clip(gun)
  local rounds = math.min(gun.reserve, gun.clip_size - gun.clip)
  gun.clip, gun.reserve, gun.filled_at = gun.clip + rounds, gun.reserve - rounds, nil
end

---@param world World
function arsenal.reload_stowed(world)
  for _, gun in ipairs(run.current().arsenal.guns) do
    if gun.filled_at and world.time >= gun.filled_at then
      fill_clip(gun)
    end
  end
end

---@param world World
---@param player Actor
---@param firing boolean
function arsenal.tick(world, player, firing)
  local own, gun = run.current().arsenal, arsenal.in_hand()
  if not gun then
    return
  elseif own.reloaded_at then
    if world.time >= own.reloaded_at then
      fill_clip(gun)
      own.reloaded_at = nil
    end
  elseif gun.clip < 1 and not arsenal.is_empty(gun) then
    arsenal.reload(world)
  elseif firing and world.time >= own.ready_at then
    if gun.clip >= 1 then
      fire(world, player, gun)
    else
      fall_back(world)
    end
  end
end

--- One of the player's shots has met an enemy.
---@param world World
---@param hit Hit
---@param enemy Actor
function arsenal.land(world, hit, enemy)
  local unanswered = run.current().arsenal.unanswered
  if unanswered[hit.tag] then
    unanswered[hit.tag] = nil
    world:count("hits")
  end
  enemy:hurt(math.max(0, hit.damage))
  world:play_sound("base:hit", enemy)
  -- A mod's own shots, and those of a weapon that an edit has removed, have no definition.
  if world:is_defined("weapon", hit.kind) then
    local weapon, kind = run.definition(world, "weapon", hit.kind), run.enemy_of(world, enemy)
    enemy:shove(hit.angle, weapon.knockback / (kind and kind.mass or 1))
    world:call("weapon", hit.kind, "on_hit", enemy, hit)
  end
end

return arsenal
