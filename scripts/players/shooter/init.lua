-- Simulated players for waves. They see what the screen shows, late, and use the same keys and mouse as a person.
local feet = require("players.shooter.feet")
local hands = require("players.shooter.hands")
local run = require("modes.waves.run")

local DECISION_INTERVAL_TICKS = 4
local SIGHT = 9 -- tiles; about half of the window

---@class Traits
---@field aim number From 0, wild, to 1, true.
---@field reaction number Seconds.
---@field restlessness number The share of the time that it wants to be moving.
---@field caution number From 0 to 1: how far it keeps from enemies, and how often it dodges.
---@field switching number How many times a minute it thinks of another weapon.
---@field skill number? From 0 to 1, by its aim and reaction; `calibrate --fit-weights` reads it.

---@class ShooterMemory
---@field traits Traits
---@field run integer?
---@field seen Actor[] The enemies that it has noticed, nearest first.
---@field looked_at number
---@field [string] any

---@type table<string, { min: number, max: number, about: string }>
local RANGES = {
  aim = { min = 0, max = 1, about = "From 0, wild, to 1, true." },
  reaction = { min = 0.15, max = 0.7, about = "Seconds between its looks at the screen." },
  restlessness = { min = 0, max = 1, about = "The share of the time that it wants to be moving." },
  caution = { min = 0, max = 1, about = "How far it keeps from enemies, and how often it dodges." },
  switching = { min = 0, max = 60, about = "How many times a minute it thinks of another weapon." },
}

--- What is not set is drawn afresh for each run.
---@param settings table<string, number>
---@return Traits
local function draw_traits(settings)
  local talent, quick, slow = math.random(), RANGES.reaction.min, RANGES.reaction.max
  local traits = {
    aim = settings.aim or 0.7 * talent + 0.3 * math.random(),
    reaction = settings.reaction or slow - (slow - quick) * (0.7 * talent + 0.3 * math.random()),
    restlessness = settings.restlessness or math.random(),
    caution = settings.caution or math.random(),
    switching = settings.switching or (30 * math.random() ^ 2),
  }
  traits.skill = (traits.aim + (slow - traits.reaction) / (slow - quick)) / 2
  return traits
end

---@param world World
---@param player Actor
---@return Actor[]
local function look(world, player)
  local seen = {}
  for _, enemy in ipairs(world:bodies_near(player, SIGHT, run.ENEMIES)) do
    if #seen < 5 and world:can_see(player, enemy) then
      table.insert(seen, enemy)
    end
  end
  return seen
end

---@param world World
---@param controls Controls
---@param memory ShooterMemory
---@param settings table<string, number>
---@return integer
local function play(world, controls, memory, settings)
  local current, player = run.current(), run.player(world)
  if current.phase == "over" or world.paused then
    controls:tap("next")
    return 1
  elseif memory.run ~= current.number then
    memory.run, memory.traits, memory.seen, memory.looked_at = current.number, draw_traits(settings), {}, -1
    controls:describe(memory.traits)
  end

  if world.time >= memory.looked_at + memory.traits.reaction then
    memory.seen, memory.looked_at = look(world, player), world.time
    hands.choose(world, controls, memory)
    feet.plan(world, player, memory)
  end
  hands.shoot(world, controls, player, memory)
  feet.step(world, controls, player, memory)
  return DECISION_INTERVAL_TICKS
end

---@param name string
---@param traits table<string, number>
local function shooter(name, traits)
  local settings = {}
  for trait, range in pairs(RANGES) do
    settings[trait] =
      { type = "number", default = traits[trait], min = range.min, max = range.max, about = range.about }
  end
  define.player("waves_" .. name, { mode = "base:waves", settings = settings, play = play })
end

shooter("novice", { aim = 0.15, reaction = 0.6, restlessness = 0.4, caution = 0.3, switching = 1 })
shooter("regular", { aim = 0.6, reaction = 0.35, restlessness = 0.6, caution = 0.6, switching = 8 })
shooter("expert", { aim = 0.95, reaction = 0.18, restlessness = 0.8, caution = 0.9, switching = 25 })
shooter("anyone", {})
