-- From waves' figures to the numbers that are judged. Judging and fitting both use these.

local measures = {}

measures.WAVES_JUDGED, measures.ROLLING_WAVES = 2, 6

--- Each part of skill, and whether more of it is better.
---@type { name: string, sign: integer }[]
measures.PARTS = {
  { name = "accuracy", sign = 1 },
  { name = "time", sign = -1 },
  { name = "rolling_time", sign = -1 },
  { name = "distance", sign = 1 },
}

-- One wild figure must not outvote all the others.
local MAX_Z_SCORE = 2.5

--- Adds a wave to a run's latest.
---@param waves WaveFigures[]
---@param figures WaveFigures
function measures.remember(waves, figures)
  table.insert(waves, figures)
  if #waves > measures.ROLLING_WAVES then
    table.remove(waves, 1)
  end
end

---@param waves WaveFigures[]
---@return Sum
function measures.sum_of_judged(waves)
  return function(name)
    local sum = 0
    for index = math.max(1, #waves - measures.WAVES_JUDGED + 1), #waves do
      sum = sum + (tonumber(waves[index][name]) or 0)
    end
    return sum
  end
end

--- A figure over the last `count` waves, as a share of what is usual for waves with those numbers.
---@param waves WaveFigures[]
---@param count integer
---@param name "seconds" | "distance"
---@param usual table<string, Usual>
---@return number
local function against_usual(waves, count, name, usual)
  local sum, expected = 0, 0
  for index = math.max(1, #waves - count + 1), #waves do
    sum = sum + waves[index][name]
    expected = expected + math.max(1, usual[name].first + usual[name].per_wave * (waves[index].wave - 1))
  end
  return sum / expected
end

--- The parts of skill. Without a shot there is no accuracy.
---@param waves WaveFigures[]
---@param usual table<string, Usual>
---@return table<string, number?>
function measures.of(waves, usual)
  local sum = measures.sum_of_judged(waves)
  return {
    accuracy = sum("shots") > 0 and math.min(1, sum("hits") / sum("shots")) or nil,
    time = against_usual(waves, measures.WAVES_JUDGED, "seconds", usual),
    rolling_time = against_usual(waves, #waves, "seconds", usual),
    distance = against_usual(waves, measures.WAVES_JUDGED, "distance", usual),
  }
end

--- Z-scores, signed so that higher is better, and their weighted sum. What is unknown counts as average.
---@param values table<string, number?>
---@param norms table<string, Norm>
---@return table<string, number> scores, number skill
function measures.score(values, norms)
  local scores, skill = {}, 0
  for _, part in ipairs(measures.PARTS) do
    local norm = norms[part.name]
    local z = part.sign * ((values[part.name] or norm.mean) - norm.mean) / norm.deviation
    scores[part.name] = math.max(-MAX_Z_SCORE, math.min(MAX_Z_SCORE, z))
    skill = skill + norm.weight * scores[part.name]
  end
  return scores, skill
end

--- An axis's value for the judged waves, unless its script gave no number.
---@param world World
---@param axis Axis
---@param waves WaveFigures[]
---@return number?
function measures.on_axis(world, axis, waves)
  local value = world:call("axis", axis.id, "measure", measures.sum_of_judged(waves))
  return type(value) == "number" and value == value and math.max(0, math.min(1e9, value)) or nil
end

--- Rates and ratios have a long tail, so axes are compared on this scale.
---@param value number
---@return number
function measures.evened(value)
  return math.log(1 + math.max(0, value))
end

return measures
