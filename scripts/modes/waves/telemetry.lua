-- The figures of each wave and of the whole run.
local arsenal = require("modes.waves.arsenal")
local measures = require("directors.playstyle.measures")
local run = require("modes.waves.run")

local telemetry = {}

---@type string[]
local ALWAYS = { "shots", "hits", "kills", "weapon_switches" }

--- A mod's own counters are here too, under their names. One pull of the trigger is one shot, whatever its pellets.
---@class WaveFigures
---@field shots integer
---@field hits integer
---@field accuracy number
---@field kills integer
---@field seconds number
---@field rolling_seconds number The mean time of the latest six waves.
---@field distance number In tiles.
---@field moving_seconds number
---@field idle_seconds number
---@field damage_taken number
---@field damage_per_minute number
---@field weapon_switches integer
---@field switches_per_minute number
---@field weapons table<string, { uses: integer, seconds: number }>
---@field [string] any

---@class Telemetry
---@field before { distance: number, moving_seconds: number, damage_taken: number }? The player's at the wave's start.
---@field held { id: string?, since: number }
---@field sums table<string, number> The whole run's counters.
---@field times number[] Of the latest waves.

---@return Telemetry
function telemetry.new()
  return { held = { since = 0 }, sums = {}, times = {} }
end

--- Books the time with the last weapon, if the one in hand is another or `closing`.
---@param world World
---@param closing boolean?
function telemetry.watch_weapon(world, closing)
  local held, gun = run.current().telemetry.held, arsenal.in_hand()
  local id = gun and gun.id
  if closing or id ~= held.id then
    if held.id then
      world:count("seconds " .. held.id, world.time - held.since)
    end
    held.id, held.since = id, world.time
  end
end

---@param world World
function telemetry.begin_wave(world)
  local current, player = run.current(), run.player(world)
  telemetry.watch_weapon(world, true)
  world:take_counters()
  current.arsenal.unanswered = {}
  current.telemetry.before =
    { distance = player.distance, moving_seconds = player.moving_time, damage_taken = player.damage_taken }
end

---@param value number
---@return number
local function rounded(value)
  return math.floor(value * 1e4 + 0.5) / 1e4
end

---@param counters table<string, number>
---@param times number[]
---@return WaveFigures
local function figures_of(counters, times)
  local figures, weapons, total = {}, {}, 0
  for name, sum in pairs(counters) do
    local figure, weapon = name:match("^(%a+) (.+:.+)$")
    if figure == "uses" or figure == "seconds" then
      weapons[weapon] = weapons[weapon] or { uses = 0, seconds = 0 }
      weapons[weapon][figure] = rounded(sum)
    else
      figures[name] = rounded(sum)
    end
  end
  for _, seconds in ipairs(times) do
    total = total + seconds
  end
  local minutes = math.max(figures.seconds, 1) / 60
  figures.weapons, figures.rolling_seconds = weapons, rounded(total / #times)
  figures.accuracy = rounded(figures.hits / math.max(1, figures.shots))
  figures.idle_seconds = rounded(math.max(0, figures.seconds - figures.moving_seconds))
  figures.damage_per_minute = rounded(figures.damage_taken / minutes)
  figures.switches_per_minute = rounded(figures.weapon_switches / minutes)
  return figures
end

--- Closes the wave's books. A run that is cut short between waves has a wave of nothing.
---@param world World
---@return WaveFigures wave, WaveFigures overall
function telemetry.end_wave(world)
  local current, player = run.current(), run.player(world)
  local own, fought = current.telemetry, current.phase == "fight"
  if not fought then
    telemetry.begin_wave(world)
  end
  telemetry.watch_weapon(world, true)
  local counters, before = world:take_counters(), assert(own.before)
  for _, name in ipairs(ALWAYS) do
    counters[name] = counters[name] or 0
  end
  counters.seconds = fought and world.time - current.since or 0
  counters.distance = player.distance - before.distance
  counters.moving_seconds = player.moving_time - before.moving_seconds
  counters.damage_taken = player.damage_taken - before.damage_taken

  for name, sum in pairs(counters) do
    own.sums[name] = (own.sums[name] or 0) + sum
  end
  table.insert(own.times, counters.seconds)
  if #own.times > measures.ROLLING_WAVES then
    table.remove(own.times, 1)
  end
  return figures_of(counters, own.times), figures_of(own.sums, own.times)
end

--- The id of the weapon that has been in hand for longest, or of the one in hand before that is known.
---@return string?
function telemetry.favourite_weapon()
  local current, gun = run.current(), arsenal.in_hand()
  local favourite, longest = gun and gun.id, 0
  for _, other in ipairs(current.arsenal.guns) do
    local seconds = current.telemetry.sums["seconds " .. other.id] or 0
    if seconds > longest then
      favourite, longest = other.id, seconds
    end
  end
  return favourite
end

return telemetry
