-- Flow: estimates your skill, and picks the difficulty at which you should score the target.
local belief = require("directors.flow.belief")

---@type table<string, number>
local TARGETS = { relaxed = 0.8, normal = 0.7, hard = 0.6 }
local HARD_BY = 0.15 -- a level is hard if its score is this far below the target
local SURE_WITHIN, NEWCOMER_JUMP = 0.07, 0.12

---@class FlowMemory
---@field belief string?
---@field skill number?
---@field settled number? The last skill that it was sure of.
---@field hard_run integer? Hard levels in a row.

---@class FlowDecision: Decision
---@field skill number? The difficulty at which the player should score 0.7.
---@field uncertainty number? Skill is within this of that, two times out of three.
---@field trend number? The rise in skill a level.
---@field breather boolean?

---@param change number
---@return string
local function next_maze(change)
  local size = math.abs(change) < 0.05 and "a little " or ""
  return math.abs(change) < 0.015 and "the next maze is much the same"
    or "the next maze is " .. size .. (change > 0 and "harder" or "easier")
end

---@param estimate Estimate
---@param memory FlowMemory
---@param doubt number The chance that the level said nothing about the player.
---@param gap number The score less the target.
---@return string
local function observation(estimate, memory, doubt, gap)
  if memory.settled and math.abs(estimate.skill - memory.settled) > NEWCOMER_JUMP then
    memory.settled = nil
    return "That is not how you have been playing, as if someone else had the keys"
  elseif doubt > 0.5 and math.abs(estimate.skill - (memory.skill or 0)) < 0.04 then
    return "That looked like a one-off"
  elseif estimate.spread > SURE_WITHIN then
    return "Still finding your level: that one was "
      .. (gap > 0.1 and "easy for you" or gap < -0.1 and "tough" or "close")
  elseif estimate.trend > 0.01 then
    return "You are getting better"
  end
  return gap > 0.1 and "That went well" or gap < -0.1 and "That was a struggle" or "That was about right for you"
end

define.director("flow", {
  mode = "base:adaptive",

  settings = {
    max_step = { default = 0.15, min = 0, max = 1, about = "The most that difficulty moves at once." },
    breather_after = { type = "integer", default = 3, min = 1, about = "Hard levels that earn an easier one." },
    breather = { default = 0.08, min = 0, max = 1, about = "How much easier that one is." },
  },

  ---@param result AdaptiveResult
  ---@param memory FlowMemory
  judge = function(result, memory, settings, world)
    local chances, target = belief.unpack(memory.belief), TARGETS[world.preferences.challenge]
    local doubt = belief.observe(chances, result.difficulty, result.score)
    chances = belief.age(chances)
    local estimate = belief.estimate(chances)
    local wanted, said =
      belief.difficulty_for(estimate, target), observation(estimate, memory, doubt, result.score - target)

    -- A result comes with its difficulty, so the easy one is judged as easy and spoils nothing.
    memory.hard_run = result.score < target - HARD_BY and (memory.hard_run or 0) + 1 or 0
    local breather = memory.hard_run >= settings.breather_after and result.difficulty > 0
    if breather then
      wanted, memory.hard_run = math.min(wanted, result.difficulty) - settings.breather, 0
      said = "After a run of hard ones you have earned a breather"
    end
    local step = math.max(-settings.max_step, math.min(settings.max_step, wanted - result.difficulty))
    local difficulty = math.max(0, math.min(1, result.difficulty + step))
    -- Earlier levels can outweigh this one.
    local is_contrary = not breather and (result.score - target) * step < 0 and math.abs(result.score - target) > 0.1
    local outcome = (is_contrary and ", but going by all your levels " or ", so ")
      .. next_maze(difficulty - result.difficulty)
    if math.abs(difficulty - result.difficulty) < 0.015 and math.abs(step) >= 0.015 then
      outcome = step > 0 and ", and the mazes get no harder than this" or ", and the mazes get no easier than this"
    end

    memory.skill = estimate.skill
    memory.belief = belief.pack(chances)
    memory.settled = estimate.spread <= SURE_WITHIN and estimate.skill or memory.settled
    return {
      difficulty = difficulty,
      reason = said .. outcome .. ".",
      skill = estimate.skill,
      uncertainty = estimate.spread,
      trend = estimate.trend,
      breather = breather,
    }
  end,
})
