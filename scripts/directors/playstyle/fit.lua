-- Fits the calibration to reports of waves, for `mazewright calibrate`.
local measures = require("directors.playstyle.measures")
local statistics = require("lib.statistics")

local OUTCOMES = { won = true, lost = true, unfinished = true }
local MIN_JUDGEMENT_COUNT = 5
---@type string[]
local NEEDED = { "wave", "shots", "hits", "seconds", "distance", "moving_seconds", "damage_taken", "weapon_switches" }

---@param value number
---@return number
local function rounded(value)
  return math.floor(value * 1e4 + 0.5) / 1e4
end

--- Even a log whose waves are all alike must give a deviation that can be divided by.
---@param values number[]
---@param least number
---@return number
local function deviation(values, least)
  return rounded(math.max(least, statistics.deviation(values)))
end

---@param report table
---@return boolean
local function is_won_wave(report)
  for _, name in ipairs(NEEDED) do
    if type(report[name]) ~= "number" or report[name] < 0 or report[name] > 1e12 then
      return false
    end
  end
  return (report.outcome or "won") == "won"
end

--- The waves that were won, and the waves that each judgement among them would have seen.
---@param reports table[]
---@return WaveFigures[] won, WaveFigures[][] judged
local function split(reports)
  local won, judged, waves, count = {}, {}, {}, 0
  for _, report in ipairs(reports) do
    local last = waves[#waves]
    report.wave = report.wave or report.level or (last and last.wave or 0) + 1
    if not (last and report.wave == last.wave + 1 and report.seed == last.seed and report.run == last.run) then
      waves, count = {}, 0
    end
    if is_won_wave(report) then
      table.insert(won, report)
      measures.remember(waves, report)
      count = count + 1
      if count % measures.WAVES_JUDGED == 0 then
        table.insert(judged, { unpack(waves) })
      end
    end
  end
  return won, judged
end

---@param won WaveFigures[]
---@param name string
---@return Usual
local function usual_for(won, name)
  local numbers, values = {}, {}
  for index, wave in ipairs(won) do
    numbers[index], values[index] = wave.wave - 1, wave[name]
  end
  local first, per_wave = statistics.line(numbers, values)
  if first < 0 or per_wave < 0 then
    first, per_wave = statistics.mean(values), 0
  end
  return { first = rounded(first), per_wave = rounded(per_wave) }
end

--- The weights, none below zero and adding up to one, with which the z-scores best predict the known skills.
---@param judged WaveFigures[][]
---@param values table<string, number?>[]
---@param norms table<string, Norm>
---@return string? refusal
local function fit_weights(judged, values, norms)
  local rows, skills = {}, {}
  for index, waves in ipairs(judged) do
    local player = waves[#waves].player
    if type(player) == "table" and type(player.skill) == "number" then
      local scores, row = measures.score(values[index], norms), {}
      for column, part in ipairs(measures.PARTS) do
        row[column] = scores[part.name]
      end
      table.insert(rows, row)
      table.insert(skills, player.skill)
    end
  end
  if #rows < MIN_JUDGEMENT_COUNT or statistics.deviation(skills) < 1e-9 then
    return "weights need reports from players of different, known skill, given as player.skill"
  end
  local weights, total = statistics.positive_weights(rows, skills), 0
  for _, weight in ipairs(weights) do
    total = total + weight
  end
  if total == 0 then
    return "none of the measures rises with player.skill in these reports, so there are no weights to fit"
  end
  for column, part in ipairs(measures.PARTS) do
    norms[part.name].weight = rounded(weights[column] / total)
  end
  return nil
end

---@param world World
---@param judged WaveFigures[][]
---@return table<string, Cut>
local function fit_axes(world, judged)
  local axes = {}
  for _, axis in ipairs(world:definitions("axis")) do
    local values, evened = {}, {}
    for _, waves in ipairs(judged) do
      local value = measures.on_axis(world, axis, waves)
      if value then
        table.insert(values, value)
        table.insert(evened, measures.evened(value))
      end
    end
    axes[axis.id] = #values > 0 and { cut = rounded(statistics.median(values)), deviation = deviation(evened, 0.1) }
      or nil
  end
  return axes
end

---@param world World
---@param reports table[]
---@param options { weights: boolean }
---@return table? pack, string? refusal
return function(world, reports, options)
  for _, report in ipairs(reports) do
    if not OUTCOMES[report.outcome or "won"] then
      return nil, ("an outcome is won, lost or unfinished, but a report has '%s'"):format(report.outcome)
    end
  end
  local won, judged = split(reports)
  if #judged < MIN_JUDGEMENT_COUNT then
    local refusal = "a fit needs %d pairs of won waves, each with %s; these reports have %d"
    return nil, refusal:format(MIN_JUDGEMENT_COUNT, table.concat(NEEDED, ", "), #judged)
  end
  local usual, values = { seconds = usual_for(won, "seconds"), distance = usual_for(won, "distance") }, {}
  for index, waves in ipairs(judged) do
    values[index] = measures.of(waves, usual)
  end

  local norms, present = {}, world:definition("calibration", "base:playstyle").measures
  for _, part in ipairs(measures.PARTS) do
    local column, old = {}, present[part.name]
    for _, row in ipairs(values) do
      column[#column + 1] = row[part.name]
    end
    norms[part.name] = {
      mean = #column > 0 and rounded(statistics.mean(column)) or old.mean,
      deviation = #column > 0 and deviation(column, 0.02) or old.deviation,
      weight = old.weight,
    }
  end
  local refusal = options.weights and fit_weights(judged, values, norms)
  if refusal then
    return nil, refusal
  end

  local skills = {}
  for index, row in ipairs(values) do
    skills[index] = select(2, measures.score(row, norms))
  end
  local skill = { cut = rounded(statistics.median(skills)), deviation = deviation(skills, 0.1) }
  return { ["base:playstyle"] = { usual = usual, measures = norms, skill = skill, axes = fit_axes(world, judged) } }
end
