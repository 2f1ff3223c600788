-- Simulated players for Adaptive, who see only so far, forget where they have been, and need time to think.
local progress = require("modes.adaptive.progress")

local MAX_COST_RATIO = 8 -- times par, after which it gives up
local MISJUDGEMENT = 1 -- the most by which it overrates a way's cost, as a share
local REFERENCE_WIDTH = 12 -- of a maze that takes just `reaction` to look over

---@type table<string, string>
local OPPOSITES = { u = "d", d = "u", l = "r", r = "l" }

---@class ExplorerMemory
---@field actor_id integer?
---@field passed table<string, { times: integer, at: integer }> By place and way.
---@field choices integer How many it has made in this level.
---@field back string? The way that it has just come by.
---@field plan string? What it will do once it has finished thinking.
---@field has_reseeded boolean?

---@param memory ExplorerMemory
---@param passage string
---@param span number
---@return integer
local function times_through(memory, passage, span)
  local known = memory.passed[passage]
  return known and memory.choices - known.at <= span and known.times or 0
end

---@param memory ExplorerMemory
---@param passage string
---@param span number
local function note(memory, passage, span)
  memory.passed[passage] = { times = times_through(memory, passage, span) + 1, at = memory.choices }
end

--- The least trodden way that is not plainly a dead end, and of those the one that looks best.
---@param world World
---@param cell Cell
---@param memory ExplorerMemory
---@param traits table<string, number>
---@return string? ways, number seconds The time that it took to decide.
local function choose(world, cell, memory, traits)
  local place, ways, least, live = cell.y * world.width + cell.x, nil, math.huge, 0
  if memory.back then
    note(memory, place .. memory.back, traits.memory)
  end
  for _, prospect in ipairs(world:prospects(cell, traits.sight)) do
    local way = prospect.ways:sub(1, 1)
    local guess = (prospect.estimate or 1e7) * (1 + MISJUDGEMENT * math.random())
    local doubt = guess + 1e4 * times_through(memory, place .. way, traits.memory)
    live = live + (prospect.estimate and way ~= memory.back and 1 or 0)
    if doubt < least then
      ways, least = prospect.ways, doubt
    end
  end
  if ways then
    note(memory, place .. ways:sub(1, 1), traits.memory)
    memory.back, memory.choices = OPPOSITES[ways:sub(-1)], memory.choices + (live > 1 and 1 or 0)
  end
  -- A larger maze takes longer to look over.
  return ways, live == 1 and 0 or traits.reaction * world.width / REFERENCE_WIDTH
end

---@param world World
---@param controls Controls
---@param memory ExplorerMemory
---@param traits table<string, number>
---@return integer
local function play(world, controls, memory, traits)
  local actor = world:seated()
  if world.paused or not actor then
    controls:tap("next")
    return 1
  elseif memory.actor_id ~= actor.id then
    memory.actor_id, memory.passed, memory.choices, memory.back, memory.plan = actor.id, {}, 0, nil, nil
    if traits.luck and not memory.has_reseeded then
      memory.has_reseeded = true
      math.randomseed(traits.luck)
    end
  end
  if actor.moving then
    return 1
  elseif not memory.plan then
    local ways, seconds = choose(world, actor.cell, memory, traits)
    -- Par is on the screen.
    if not ways or actor.cost > MAX_COST_RATIO * (progress.current().level.par or 0) then
      if not (world.goal and world:route(actor.cell, world.goal)) then
        controls:stuck("there was no way on to the goal")
      end
      controls:tap("give_up")
      return 1
    end
    memory.plan = ways
    if seconds > 0 and world:terrain_at(actor.cell).damage == 0 then
      return math.floor(seconds * world.tick_rate)
    end
  end
  controls:walk(memory.plan, traits.reaction / 3)
  memory.plan = nil
  return 1
end

---@param name string
---@param sight integer
---@param span integer
---@param reaction number
local function explorer(name, sight, span, reaction)
  define.player(name, {
    mode = "base:adaptive",
    settings = {
      sight = { type = "integer", default = sight, min = 1, max = 50, about = "The tiles that it takes in each way." },
      memory = { type = "integer", default = span, min = 0, about = "The choices after which it forgets a turning." },
      reaction = {
        default = reaction,
        min = 0,
        max = 10,
        about = "Seconds for a choice, and a third of that for a corner.",
      },
      luck = { type = "integer", min = 0, max = 1e9, about = "Reseeds its guesses, so that it can replay one level." },
    },
    play = play,
  })
end

explorer("novice", 3, 25, 0.9)
explorer("casual", 5, 40, 0.7)
explorer("regular", 7, 70, 0.5)
explorer("veteran", 11, 150, 0.3)
