-- The screen: figures along the top, the fight, the weapons below it, and banners over it.
local arsenal = require("modes.waves.arsenal")
local course = require("modes.waves.course")
local horde = require("modes.waves.horde")
local overlay = require("modes.waves.overlay")
local run = require("modes.waves.run")
local scene = require("modes.waves.scene")
local screen = require("lib.screen")
local widgets = require("lib.widgets")

local hud = {}

local BOTTOM, SLOT, KEYS = 62, 163, 290

---@param world World
---@param ui Ui
---@return Reading[]
local function readings(world, ui)
  local current, player = run.current(), run.player(world)
  local best = course.is_practice(world) and "practice" or tostring(math.max(current.score, run.game().best.score))
  local health = ui:ease("health", player.health / player.max_health, 0.08)
  return {
    { label = "Wave", value = tostring(current.wave), width = 64 },
    { label = "Enemies", value = tostring(horde.left(world)), width = 84 },
    { label = "Score", value = tostring(math.floor(ui:ease("score", current.score, 0.1) + 0.5)), width = 110 },
    {
      label = "Streak",
      value = string.format("%d  × %d", current.streak, run.multiplier()),
      width = 120,
      lesser = true,
    },
    { label = "Best", value = best, width = 110, lesser = true },
    {
      label = "Health",
      value = tostring(math.ceil(player.health)),
      share = health,
      color = widgets.heat(ui, 1 - health),
      width = 270,
    },
  }
end

---@param world World
---@param ui Ui
---@param slot integer
---@param box Box
local function draw_slot(world, ui, slot, box)
  local current = run.current()
  local gun, in_hand = current.arsenal.guns[slot], slot == current.arsenal.slot
  local locked = not in_hand and run.player(world):factor("switching") == 0
  ---@type Weapon
  local weapon = run.definition(world, "weapon", gun.id)
  if in_hand then
    ui:rect(box.x - 2, box.y - 2, box.width + 4, box.height + 4, weapon.color, theme.radius + 2)
  end
  ui:rect(box.x, box.y, box.width, box.height, in_hand and theme.well or theme.panel, theme.radius)

  local x, rounds = box.x + 12, math.floor(gun.clip)
  local limited = (current.rules.ammo[gun.id] or 1) < 1
  local key = slot <= 9 and not ui.gamepad and world:key_name("weapon_" .. slot) .. "  " or ""
  local title = ui:shorten(key .. (weapon.title or weapon.name), box.width - 16, 14)
  if slot <= 9 then
    ui:button("weapon_" .. slot, box.x, box.y, box.width, box.height)
  end
  local ammo = arsenal.is_empty(gun) and "empty" or string.format("%d / %d", rounds, math.floor(gun.reserve))
  ui:fade(locked and 0.4 or 1, function()
    ui:text(title, x, box.y + 6, theme.label)
    ui:text(
      ui:shorten(ammo, box.width - 14, 18),
      x,
      box.y + 23,
      { size = 18, color = (limited or rounds == 0) and theme.bad or theme.text }
    )
    local full = (box.width - 24) * math.min(1, gun.clip_size / weapon.clip)
    ui:rect(x, box.y + 50, full, 5, theme.background, 2)
    ui:rect(x, box.y + 50, full * rounds / gun.clip_size, 5, weapon.color, 2)
  end)
  local picture = locked and "assets/pickups/lock.svg" or box.width >= SLOT and weapon.image
  if picture then
    local size = locked and 34 or 48
    ui:image(picture, box.x + box.width - size - 10, box.y + 27 - size / 2, size, size, {
      color = locked and theme.bad or weapon.color,
    })
  end
end

---@param world World
---@param ui Ui
---@param box Box
local function draw_weapons(world, ui, box)
  local count, room = #run.current().arsenal.guns, box.width - (screen.is_tight(ui) and -4 or KEYS)
  local width = math.min(SLOT, room / math.max(1, count) - 8)
  for slot = 1, count do
    draw_slot(
      world,
      ui,
      slot,
      { x = box.x + 2 + (slot - 1) * (width + 8), y = box.y, width = width, height = box.height }
    )
  end
  if not screen.is_tight(ui) then
    local x = box.x + room
    widgets.panel(ui, { x = x, y = box.y, width = KEYS, height = box.height })
    widgets.key(world, ui, { "reload", "reload" }, x + 10, box.y + 6)
    widgets.key(world, ui, { "menu", "pause" }, x + 10, box.y + 33)
    widgets.key(world, ui, { { "previous_weapon", "next_weapon" }, "switch" }, x + 150, box.y + 6)
    widgets.key(world, ui, { "overlay", "director" }, x + 150, box.y + 33)
  end
end

---@param modifier Modifier
---@return string text, boolean is_good
local function describe(modifier)
  local seconds = math.ceil(modifier.seconds)
  if modifier.stat == "switching" then
    return string.format("Weapon locked, %d s", seconds), false
  end
  return string.format("%s × %.3g, %d s", widgets.capitalised(modifier.stat), modifier.factor, seconds),
    modifier.factor >= 1
end

--- A line for everything that acts on the player, and for the latest message.
---@param world World
---@param ui Ui
---@param box Box
local function draw_effects(world, ui, box)
  local y = box.y + box.height - 36
  ---@param text string
  ---@param color Color
  local function chip(text, color)
    if y < box.y then
      return
    end
    text = ui:shorten(text, box.width - 50, 16)
    ui:rect(box.x + 8, y, ui:measure(text, theme.body) + 34, 28, theme.panel, 8)
    ui:disc(box.x + 21, y + 14, 5, color)
    ui:text(text, box.x + 33, y + 4, theme.body)
    y = y - 32
  end
  for _, active in ipairs(run.current().active) do
    local definition = run.definition(world, "countermeasure", active.id)
    if definition.badge then
      chip(definition.badge, definition.skill == "low" and theme.good or theme.bad)
    end
  end
  for _, modifier in ipairs(run.player(world):modifiers()) do
    local text, is_good = describe(modifier)
    chip(text, is_good and theme.good or theme.bad)
  end
  local messages = world.messages
  if #messages > 0 then
    chip(messages[#messages], theme.fair)
  end
end

---@param world World
---@param ui Ui
---@return string
local function advice(world, ui)
  local current = run.current()
  if current.wave == world.settings.wave then
    local aims = widgets.keys_of(world, { "aim_left", "aim_up", "aim_down", "aim_right" })
    return ui.gamepad and "The sticks move and aim, and " .. world:key_name("fire") .. " fires."
      or widgets.keys_of(world, { "up", "left", "down", "right" })
        .. " moves. Aim and fire with the mouse, or "
        .. aims
  elseif current.moving_on then
    return "On to a new maze, with full health."
  end
  local figures = current.telemetry.sums
  return string.format(
    "%d kills, and %d%% of shots on target.",
    figures.kills,
    100 * figures.hits / math.max(1, figures.shots)
  )
end

---@param world World
---@param ui Ui
---@param box Box
local function draw_banners(world, ui, box)
  local current, best = run.current(), run.game().best
  if current.phase == "over" then
    local is_practice = course.is_practice(world)
    -- The blow that ended it is seen first.
    return world.paused
      and widgets.result(world, ui, box, {
        title = current.is_best and "Your best yet" or "Wave " .. current.wave .. " got you",
        won = current.is_best or false,
        figures = {
          { "Score", widgets.grouped(current.score) },
          { "Wave", tostring(current.wave) },
          { "Best score", widgets.grouped(best.score) },
        },
        line = is_practice and "A practice run sets no record." or nil,
        hints = { { "next", "play again" }, { "menu", "menu" } },
      })
  end
  ui:fade(ui:ease("break", current.phase == "break" and 1 or 0, 0.1), function()
    local x, text, style =
      box.x + box.width / 2,
      advice(world, ui),
      { size = 16, color = theme.faint, align = "center", width = box.width - 40 }
    local width, height = ui:measure(text, style)
    local title = screen.is_tight(ui) and 0 or 40
    ui:rect(x - width / 2 - 16, box.y + 8, width + 32, title + 16 + height, theme.panel, theme.radius)
    ui:text(title > 0 and "Wave " .. current.wave or "", x, box.y + 14, { size = 30, align = "center" })
    ui:text(text, x, box.y + 16 + title, style)
  end)
end

---@param world World
---@param ui Ui
function hud.draw(world, ui)
  local fight = screen.top(ui, readings(world, ui))
  fight.height = fight.height - BOTTOM - theme.margin
  scene.draw(world, ui, fight)
  draw_weapons(world, ui, { x = fight.x, y = ui.height - BOTTOM - theme.margin, width = fight.width, height = BOTTOM })
  draw_effects(world, ui, fight)
  draw_banners(world, ui, fight)
  ui:fade(ui:ease("overlay", run.game().overlay and 1 or 0, 0.05), function()
    overlay.draw(world, ui, fight)
  end)
end

return hud
