-- Threshold: nudges difficulty up after a high score and down after a low one.

---@class ThresholdMemory
---@field scores number[]? The latest scores, oldest first.

---@param value number
---@param about string
---@param at_most string?
---@return Spec
local function share(value, about, at_most)
  return { default = value, min = 0, max = 1, about = about, at_most = at_most }
end

---@param score number
---@param settings table<string, number>
---@return number change, string verdict
local function weigh(score, settings)
  if score > settings.great_above then
    return settings.great_step, "is excellent"
  elseif score > settings.good_above then
    return settings.good_step, "is good"
  elseif score < settings.poor_below then
    return -settings.poor_step, "is very low"
  elseif score < settings.weak_below then
    return -settings.weak_step, "is a little low"
  end
  return 0, "is about right"
end

---@param scores number[]
---@param count integer
---@return number
local function mean_of_last(scores, count)
  local sum = 0
  for index = #scores - count + 1, #scores do
    sum = sum + scores[index]
  end
  -- Rounded, so that a score of exactly 0.8 is not taken for one a hair above it.
  return math.floor(sum / count * 1e9 + 0.5) / 1e9
end

---@param change number What was asked for.
---@param moved number What the limits allowed.
---@return string
local function consequence(change, moved)
  if moved ~= 0 and moved * change <= 0 then
    return "but this maze was outside the director's range, so the next is " .. (moved > 0 and "harder" or "easier")
  elseif moved > 0 then
    return "so the next maze is harder"
  elseif moved < 0 then
    return "so the next maze is easier"
  elseif change ~= 0 then
    return "but the mazes get no " .. (change > 0 and "harder" or "easier")
  end
  return "so the difficulty stays"
end

define.director("threshold", {
  mode = "base:adaptive",
  settings = {
    great_above = share(0.8, "A score above this asks for great_step more."),
    great_step = share(0.08, "The rise that a great score asks for."),
    good_above = share(0.6, "A score above this asks for good_step more."),
    good_step = share(0.04, "The rise that a good score asks for."),
    weak_below = share(0.5, "A score below this asks for weak_step less."),
    weak_step = share(0.05, "The fall that a weak score asks for."),
    poor_below = share(0.3, "A score below this asks for poor_step less."),
    poor_step = share(0.1, "The fall that a poor score asks for."),
    smoothing = share(0.3, "How much of what is asked for is granted."),
    min_difficulty = share(0.1, "The lowest difficulty that it picks.", "max_difficulty"),
    max_difficulty = share(0.95, "The highest difficulty that it picks."),
    history = { type = "integer", default = 5, min = 1, max = 1000, about = "How many results it keeps." },
    window = { type = "integer", default = 1, min = 1, at_most = "history", about = "How many of them it averages." },
  },

  ---@param result AdaptiveResult
  ---@param memory ThresholdMemory
  judge = function(result, memory, settings)
    local scores = memory.scores or {}
    memory.scores = scores
    table.insert(scores, result.score)
    while #scores > settings.history do
      table.remove(scores, 1)
    end

    local count = math.min(settings.window, #scores)
    local score = mean_of_last(scores, count)
    local change, verdict = weigh(score, settings)
    local wanted = result.difficulty + change * settings.smoothing
    local difficulty = math.max(settings.min_difficulty, math.min(settings.max_difficulty, wanted))

    local subject = count == 1 and "A score of" or string.format("Over %d levels, a score of", count)
    local outcome = consequence(change, difficulty - result.difficulty)
    return { difficulty = difficulty, reason = string.format("%s %.2f %s, %s.", subject, score, verdict, outcome) }
  end,
})
