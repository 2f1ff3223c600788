-- What the director believes of a player: a chance for each mix of skill, steepness, steadiness and pace of learning.
--
-- Skill here is the difficulty at which the player's expected score is 0.7, and that score falls off logistically.
local belief = {}

local LOWEST, STEP, POINTS = -0.2, 0.025, 57
local SLOPES, NOISES = { 2, 4, 7, 11.5 }, { 0.07, 0.17, 0.13 }
local SLOPE_CHANCES, NOISE_CHANCES = { 0.08, 0.24, 0.36, 0.32 }, { 0.35, 0.53, 0.12 }
-- The last kind of player mostly does well or loses outright, as on levels with lava: losses make up this much of
-- what they fall short by.
local BY_LOSSES = 0.75
--- Steady, improving, and improving fast: the rise a level, its first chance, and the chance of keeping to it.
---@type { rise: number, chance: number, lasts: number }[]
local PACES = {
  { rise = 0, chance = 0.64, lasts = 0.995 },
  { rise = 0.01, chance = 0.2, lasts = 0.97 },
  { rise = 0.025, chance = 0.16, lasts = 0.92 },
}
local WANDER = 0.008 -- the chance, each level, that skill slips one point either way
local NEWCOMER = 0.012 -- the chance that someone else has taken the keyboard
local THROWN, FLUKE = 0.05, 0.01 -- the chances that a score is near 0, or anything, whoever is playing
local AT_SKILL = math.log(0.7 / 0.3)

local KINDS = #SLOPES * #NOISES
local BLOCK = KINDS * POINTS -- the chances for one pace

---@alias Belief number[] By pace, then slope, then noise, then skill.

---@class Estimate
---@field skill number
---@field spread number Half of the range that skill is in two times out of three.
---@field trend number The rise in skill a level.
---@field slope number

---@type number[]
local PRIOR = {}
for pace = 1, #PACES do
  for kind = 0, KINDS - 1 do
    local chance = PACES[pace].chance
      * SLOPE_CHANCES[math.floor(kind / #NOISES) + 1]
      * NOISE_CHANCES[kind % #NOISES + 1]
    for point = 0, POINTS - 1 do
      -- Few players are off either end of the game's range.
      local beyond = math.max(0, -LOWEST - point * STEP - 0.05, LOWEST + point * STEP - 0.9)
      table.insert(PRIOR, chance * math.exp(-beyond * 10) / 46)
    end
  end
end

--- Two letters for each chance, on a scale of logarithms, which keeps a save small and quick.
---@param chances Belief
---@return string
function belief.pack(chances)
  local codes = {}
  for index, chance in ipairs(chances) do
    local code = math.min(4095, math.floor(-100 * math.log(chance) + 0.5))
    codes[2 * index - 1], codes[2 * index] = 48 + math.floor(code / 64), 48 + code % 64
  end
  return string.char(unpack(codes))
end

---@param text string?
---@return Belief
function belief.unpack(text)
  if not text or #text ~= 2 * #PRIOR then
    return { unpack(PRIOR) }
  end
  local chances, codes = {}, { text:byte(1, -1) }
  for index = 1, #PRIOR do
    chances[index] = math.exp(((codes[2 * index - 1] - 48) * 64 + codes[2 * index] - 48) / -100)
  end
  return chances
end

--- How well each slope, noise and skill explains a score, if the player was trying.
---@param difficulty number
---@param score number
---@return number[]
local function likelihoods(difficulty, score)
  local fits, end_of_scale = {}, score <= 0 and -1 or score >= 1 and 1 or 0
  for slope_index, slope in ipairs(SLOPES) do
    for point = 1, POINTS do
      local expected = 1 / (1 + math.exp(-AT_SKILL - slope * (LOWEST + (point - 1) * STEP - difficulty)))
      for noise_index, noise in ipairs(NOISES) do
        local losses = noise_index == #NOISES and BY_LOSSES * (1 - expected) or 0
        local z = (score - expected / (1 - losses)) / noise
        -- A score at either end stands for everything beyond that end.
        local fit = end_of_scale == 0 and 0.4 * math.exp(-z * z / 2) / noise
          or 8 / (1 + math.exp(1.7 * end_of_scale * z))
        fit = (1 - losses) * fit + (end_of_scale < 0 and 8 * losses or 0)
        fits[((slope_index - 1) * #NOISES + noise_index - 1) * POINTS + point] = fit
      end
    end
  end
  return fits
end

--- Takes a result in. Returns the chance that the level says nothing about the player.
---@param chances Belief
---@param difficulty number
---@param score number
---@return number
function belief.observe(chances, difficulty, score)
  local fits, total = likelihoods(difficulty, score), 0
  local untrue = FLUKE + THROWN * 10 * math.exp(-12 * score)
  for first = 0, #chances - 1, BLOCK do
    for index = 1, BLOCK do
      local chance = chances[first + index] * (fits[index] + untrue)
      chances[first + index], total = chance, total + chance
    end
  end
  for index = 1, #chances do
    chances[index] = chances[index] / total
  end
  return untrue / total
end

--- Lets one level's time pass: the player may learn, slow in learning, or be someone else.
---@param chances Belief
---@return Belief
function belief.age(chances)
  local aged = {}
  for pace, kind in ipairs(PACES) do
    local first, rise = (pace - 1) * BLOCK, kind.rise / STEP
    -- Learning slows by stages, and a steady player now and then starts to learn.
    local feeder = pace % #PACES + 1
    local fed, from = 1 - PACES[feeder].lasts, (feeder - 1) * BLOCK
    local up, down = math.min(1 - WANDER, rise + WANDER), WANDER
    local stay = 1 - up - down
    for row = 0, BLOCK - 1, POINTS do
      local below, here = 0, chances[first + row + 1]
      for point = 1, POINTS do
        local index = first + row + point
        local above = point < POINTS and chances[index + 1] or 0
        local moved = below * up + here * (point < POINTS and stay or stay + up) + above * down
        aged[index] = (1 - NEWCOMER) * (moved * kind.lasts + chances[from + row + point] * fed)
          + NEWCOMER * PRIOR[index]
        below, here = here, above
      end
    end
  end
  return aged
end

--- Skill is the median, which a small chance of a different player does not drag.
---@param chances Belief
---@return Estimate
function belief.estimate(chances)
  local by_skill, total, trend, slope = {}, 0, 0, 0
  for row = 0, #PACES * KINDS - 1 do
    local sum = 0
    for point = 1, POINTS do
      local chance = chances[row * POINTS + point]
      by_skill[point], sum = (by_skill[point] or 0) + chance, sum + chance
    end
    total, trend = total + sum, trend + sum * PACES[math.floor(row / KINDS) + 1].rise
    slope = slope + sum * SLOPES[math.floor(row % KINDS / #NOISES) + 1]
  end
  ---@param share number
  ---@return number
  local function quantile(share)
    local left, point = share * total, 1
    while point < POINTS and left > by_skill[point] do
      left, point = left - by_skill[point], point + 1
    end
    return LOWEST + (point - 1.5 + left / by_skill[point]) * STEP
  end
  return {
    skill = quantile(0.5),
    spread = (quantile(0.84) - quantile(0.16)) / 2,
    trend = trend / total,
    slope = slope / total,
  }
end

--- The difficulty at which the expected score is `target`.
---@param estimate Estimate
---@param target number
---@return number
function belief.difficulty_for(estimate, target)
  return estimate.skill + (AT_SKILL - math.log(target / (1 - target))) / estimate.slope
end

return belief
