-- Playstyle: every two waves it places you by skill and on each axis of style, and answers with countermeasures.
require("directors.playstyle.axes")

local fit = require("directors.playstyle.fit")
local measures = require("directors.playstyle.measures")
local statistics = require("lib.statistics")

local MAX_HISTORY_LENGTH = 200
local MAX_TREND = 0.4 -- in deviations; the trend can tip a close call, and no more

--- Where a player stands on skill or on an axis.
---@class Standing
---@field id string?
---@field value number
---@field cut number
---@field z number Deviations above the cut-point.
---@field side "high" | "low"
---@field held boolean The player is just across the cut-point, and is kept on their old side.

---@class PlaystyleDecision: Decision
---@field countermeasures string[]
---@field strengths table<string, number>?
---@field judged boolean? False between judgements, when the last one stands.
---@field wave integer?
---@field scores table<string, number>? The z-score of each part of skill.
---@field skill Standing?
---@field trend number? The rise in skill from one judgement to the next, in deviations.
---@field axes Standing[]?

---@class PlaystyleMemory
---@field run { waves: WaveFigures[], count: integer, skills: number[], sides: table, last: PlaystyleDecision? }?

---@param z number
---@param before "high" | "low" | nil
---@param margin number
---@return "high" | "low" side, boolean held
local function side_of(z, before, margin)
  local plain = z > 0 and "high" or "low"
  if before and before ~= plain and math.abs(z) < margin then
    return before, true
  end
  return plain, false
end

--- From 0 on the cut-point to 1 at `full_at` deviations into the side that was chosen.
---@param standing Standing
---@param settings table<string, number>
---@return number
local function depth(standing, settings)
  return standing.held and 0 or math.min(1, math.abs(standing.z) / settings.full_at)
end

--- The countermeasure for a quadrant. Of several, the one defined last wins.
---@param world World
---@param axis Standing
---@param skill Standing
---@return Countermeasure?
local function answer_to(world, axis, skill)
  local found
  for _, candidate in ipairs(world:definitions("countermeasure")) do
    if candidate.axis == axis.id and candidate.style == axis.side and candidate.skill == skill.side then
      found = candidate
    end
  end
  return found
end

---@param decision PlaystyleDecision
---@param remarks string[]
---@return string
local function explain(decision, remarks)
  local skill, trend = assert(decision.skill), decision.trend or 0
  local standing = skill.held and "You are close to the line"
    or skill.side == "high" and "You are playing well"
    or "You are finding it hard"
  local drift = trend > 0.1 and ", and improving" or trend < -0.1 and ", and slipping" or ""
  return string.format("%s%s. %s", standing, drift, table.concat(remarks, " "))
end

---@param world World
---@param run table
---@param settings table<string, number>
---@return PlaystyleDecision
local function decide(world, run, settings)
  ---@type CalibrationFields
  local calibration = world:definition("calibration", "base:playstyle")
  local scores, sum = measures.score(measures.of(run.waves, calibration.usual), calibration.measures)
  table.insert(run.skills, (sum - calibration.skill.cut) / calibration.skill.deviation)
  if #run.skills > MAX_HISTORY_LENGTH then
    table.remove(run.skills, 1)
  end

  -- Two judgements make a line but not a trend.
  local trend = #run.skills >= 3 and select(2, statistics.line(nil, run.skills)) or 0
  local z = run.skills[#run.skills] + math.max(-MAX_TREND, math.min(MAX_TREND, trend * settings.foresight))
  local side, held = side_of(z, run.sides.skill, settings.margin)
  local skill = { value = sum, cut = calibration.skill.cut, z = z, side = side, held = held }
  local decision = { countermeasures = {}, strengths = {}, axes = {}, scores = scores, skill = skill, trend = trend }
  local remarks = {}
  run.sides.skill = side

  for _, axis in ipairs(world:definitions("axis")) do
    local value, line = measures.on_axis(world, axis, run.waves), calibration.axes[axis.id] or axis
    if value then
      local standing = { id = axis.id, value = value, cut = line.cut }
      standing.z = (measures.evened(value) - measures.evened(line.cut)) / line.deviation
      standing.side, standing.held = side_of(standing.z, run.sides[axis.id], settings.margin)
      run.sides[axis.id] = standing.side
      table.insert(decision.axes, standing)

      local answer = answer_to(world, standing, skill)
      if answer then
        local certainty = (depth(skill, settings) + depth(standing, settings)) / 2
        table.insert(decision.countermeasures, answer.id)
        decision.strengths[answer.id] = settings.least_strength + (1 - settings.least_strength) * certainty
        table.insert(remarks, string.format("You %s: %s.", axis[standing.side], (answer.title or answer.name):lower()))
      end
    end
  end
  decision.reason = explain(decision, remarks)
  return decision
end

define.director("playstyle", {
  mode = "base:waves",
  settings = {
    margin = {
      default = 0.25,
      min = 0,
      max = 5,
      about = "How many deviations past a cut-point it takes to change side.",
    },
    full_at = {
      default = 1,
      min = 0.01,
      max = 10,
      about = "The deviations from the cut-points that give full strength.",
    },
    least_strength = { default = 0.4, min = 0, max = 1, about = "The strength on the cut-points." },
    foresight = { default = 1, min = 0, max = 10, about = "How many judgements ahead it carries the trend." },
  },

  ---@param figures WaveFigures
  ---@param memory PlaystyleMemory
  judge = function(figures, memory, settings, world)
    local previous = memory.run and memory.run.waves[#memory.run.waves].wave
    figures.wave, figures.weapons = figures.wave or (previous or 0) + 1, nil
    if (figures.outcome or "won") ~= "won" then
      memory.run = nil
      return { judged = false, wave = 0, reason = "The run is over, so the next starts with no countermeasures." }
    elseif not previous or figures.first_of_run or figures.wave <= previous then
      memory.run = { waves = {}, count = 0, skills = {}, sides = {} }
    end

    local run = assert(memory.run)
    measures.remember(run.waves, figures)
    run.count = run.count + 1
    local judged = run.count % measures.WAVES_JUDGED == 0
    run.last = judged and decide(world, run, settings) or run.last
    local decision = run.last or { countermeasures = {}, reason = "The first judgement comes after two waves." }
    decision.judged, decision.wave = judged, figures.wave
    return decision
  end,

  fit = fit,
})
