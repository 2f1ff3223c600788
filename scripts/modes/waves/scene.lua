-- The fight as it is seen: the maze, everyone in it, and the warnings of what is about to happen.
local arsenal = require("modes.waves.arsenal")
local hero = require("modes.waves.hero")
local horde = require("modes.waves.horde")
local run = require("modes.waves.run")
local screen = require("lib.screen")

local scene = {}

local TILE = 46
local LEAD = 1.1 -- tiles that the camera looks ahead of the aim
local MAX_POINTER_COUNT = 12

---@param world World
---@return Point
local function shake_now(world)
  local shake = run.current().shake
  local left = world.paused and 0 or math.max(0, 1 - (world.time - shake.at) / run.SHAKE_SECONDS)
  local size = shake.size * left * left
  return { x = size * math.sin(world.time * 95), y = size * math.cos(world.time * 73) }
end

---@param world World
---@param ui Ui
local function draw_arrivals(world, ui)
  for _, recruit in ipairs(run.current().horde.arriving) do
    local x, y = recruit.cell.x + 0.5, recruit.cell.y + 0.5
    local left = math.max(0, (recruit.due - world.time) / horde.ARRIVAL_SECONDS)
    ui:disc(x, y, 0.42 * (1 - left), theme.alert .. "70")
    ui:ring(x, y, 0.45 + 0.35 * left, 0.08, theme.alert)
    ui:line(x - 0.16, y - 0.16, x + 0.16, y + 0.16, 0.07, theme.ink)
    ui:line(x - 0.16, y + 0.16, x + 0.16, y - 0.16, 0.07, theme.ink)
  end
end

--- A lunge shows the ground that it will cover, and a shot the way that it will go. Both fill as the moment nears.
---@param world World
---@param ui Ui
local function draw_warnings(world, ui)
  for id, attack in pairs(run.current().horde.attacks) do
    local enemy = attack.stage == "warning" and world:actor(id)
    local kind = enemy and run.enemy_of(world, enemy)
    if enemy and kind then
      local x, y = ui:position(enemy)
      local lunges, across, down = kind.attack.kind == "lunge", math.cos(attack.angle), math.sin(attack.angle)
      local ready = math.max(0, math.min(1, 1 - (attack.strikes_at - world.time) / kind.attack.warning))
      local length = lunges and kind.attack.speed * kind.attack.seconds or 2.2
      for step = 1, math.floor(length / 0.45) do
        local along = 0.2 + step * 0.45
        local tip = { x = x + across * along, y = y + down * along }
        if not world:can_see(enemy, tip) then
          break
        end
        local color = along <= 0.65 + ready * length and theme.alert or theme.alert .. "60"
        if lunges then
          ui:image(
            "assets/chevron.svg",
            tip.x - 0.26,
            tip.y - 0.26,
            0.52,
            0.52,
            { color = color, angle = attack.angle }
          )
        else
          ui:disc(tip.x, tip.y, 0.07, color)
        end
      end
      ui:ring(x, y, kind.radius + 0.42 - 0.22 * ready, 0.07, theme.alert)
    end
  end
end

---@param world World
---@param ui Ui
local function draw_pickup_glows(world, ui)
  for id, dropped in pairs(run.current().pickups) do
    local actor = world:actor(id)
    if actor then
      -- The ring closes in over its last five seconds.
      local left = math.max(0, math.min(1, (dropped.gone_at - world.time) / 5))
      ui:ring(actor.x, actor.y, 0.3 + left * (0.2 + 0.04 * math.sin(ui.time * 4)), 0.05, theme.ink .. "90")
    end
  end
end

---@param world World
---@param ui Ui
---@param player Actor
local function draw_gun(world, ui, player)
  local own, gun, x, y = run.current().arsenal, arsenal.in_hand(), ui:position(player)
  local across, down, since = math.cos(player.facing), math.sin(player.facing), world.time - own.fired_at
  local reach = 0.6 - 0.14 * math.max(0, 1 - since / 0.12)
  if gun then
    local color = run.definition(world, "weapon", gun.id).color
    ui:line(x, y, x + across * reach, y + down * reach, 0.24, theme.ink)
    ui:line(x, y, x + across * reach, y + down * reach, 0.12, color)
  end
  ui:fade(since < 0.06 and ui.flash or 0, function()
    ui:glow(x + across * 0.8, y + down * 0.8, 0.6, "#ff9d2e")
    ui:disc(x + across * 0.75, y + down * 0.75, 0.15, "#fffbe0")
  end)
end

--- What is true of the player is shown on the player, since that is where the eyes are.
---@param world World
---@param ui Ui
---@param player Actor
local function draw_condition(world, ui, player)
  local current, x, y = run.current(), ui:position(player)
  local safe = (current.hero.safe_until - world.time) / hero.SAFE_SECONDS
  ui:fade(safe > 0 and 0.45 + safe or 0, function()
    ui:disc(x, y, 0.6, "#ffffff60")
    ui:ring(x, y, 0.62, 0.08, "#1f6fff")
  end)

  if hero.exposure(world) < 1 then
    ui:ring(x, y, 0.52, 0.1, "#b9854a")
  end

  local badges = {}
  for _, modifier in ipairs(player:modifiers()) do
    local picture = modifier.stat == "switching" and "lock"
      or modifier.stat == "speed" and (modifier.factor < 1 and "slow" or "speed")
      or modifier.stat == "damage" and "damage"
    badges[#badges + 1] = picture or nil
  end
  for index, picture in ipairs(badges) do
    local color = (picture == "lock" or picture == "slow") and theme.bad or theme.info
    ui:image("assets/pickups/" .. picture .. ".svg", x + (index - 1 - #badges / 2) * 0.44, y - 0.95, 0.44, 0.44, {
      color = color,
    })
  end

  local reloaded_at = current.arsenal.reloaded_at
  if reloaded_at then
    local left = (reloaded_at - world.time) / math.max(0.01, current.arsenal.reload_seconds)
    ui:rect(x - 0.48, y + 0.54, 0.96, 0.2, theme.ink, 0.1)
    ui:rect(x - 0.43, y + 0.59, 0.86 * math.max(0, math.min(1, 1 - left)), 0.1, theme.text, 0.05)
  end
end

--- Health bars for the wounded, and pointers at the edge to the nearest of those out of view.
---@param world World
---@param ui Ui
---@param player Actor
local function draw_enemy_marks(world, ui, player)
  local seen, pointers = ui.visible, 0
  for index, enemy in ipairs(world:bodies_near(player, 1000, run.ENEMIES)) do
    local x, y = ui:position(enemy)
    local edge_x = math.max(seen.x + 0.35, math.min(seen.x + seen.width - 0.35, x))
    local edge_y = math.max(seen.y + 0.35, math.min(seen.y + seen.height - 0.35, y))
    if index > 200 or pointers == MAX_POINTER_COUNT then
      break
    elseif math.abs(edge_x - x) + math.abs(edge_y - y) > 0.7 then
      pointers = pointers + 1
      local options = { color = enemy.color, angle = (player:towards(enemy)) }
      ui:image("assets/pointer.svg", edge_x - 0.26, edge_y - 0.26, 0.52, 0.52, options)
    elseif enemy.health < enemy.max_health and enemy.max_health > 40 then
      ui:rect(x - 0.42, y - 0.78, 0.84, 0.15, theme.ink, 0.07)
      ui:rect(x - 0.38, y - 0.745, 0.76 * enemy.health / enemy.max_health, 0.08, theme.bad, 0.04)
    end
  end
end

---@param world World
---@param ui Ui
---@param box Box
function scene.draw(world, ui, box)
  local player = run.player(world)
  local view = { x = box.x, y = box.y, width = box.width, height = box.height, follow = player, tile = TILE }
  view.lead = { x = LEAD * math.cos(player.facing), y = LEAD * math.sin(player.facing) }
  view.shake = shake_now(world)
  ui:view(view, function()
    ui:ground()
    ui:marks()
    local x, y = ui:position(player)
    screen.lamplight(ui, x, y, 13)
    draw_pickup_glows(world, ui)
    draw_arrivals(world, ui)
    draw_warnings(world, ui)
    draw_gun(world, ui, player)
    ui:actors()
    ui:particles()
    draw_enemy_marks(world, ui, player)
    draw_condition(world, ui, player)
    ui:shots()
  end)
end

return scene
