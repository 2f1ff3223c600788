local function decisions(game, scores)
  local difficulties = {}
  for index, score in ipairs(scores) do
    difficulties[index] = game.ask_director({ precision = score, speed = score }).difficulty
  end
  return difficulties
end

local function repeated(score, count)
  local scores = {}
  for index = 1, count do
    scores[index] = score
  end
  return scores
end

local STEPS = {
  [1] = 0.08,
  [0.81] = 0.08,
  [0.8] = 0.04,
  [0.61] = 0.04,
  [0.6] = 0,
  [0.5] = 0,
  [0.49] = -0.05,
  [0.3] = -0.05,
  [0.29] = -0.1,
}

for score, step in pairs(STEPS) do
  test("a score of " .. score .. " asks for " .. step, { director = "threshold" }, function(_, game)
    expect(decisions(game, { score }), { 0.3 + 0.3 * step })
  end)
end

test("difficulty stays within its limits", { director = "threshold" }, function(_, game)
  local rising = decisions(game, repeated(1, 40))
  expect({ rising[25], rising[40], decisions(game, repeated(0, 40))[40] }, { 0.9, 0.95, 0.1 })
end)

test("the window averages the last results", { director = "threshold", settings = { window = 2 } }, function(_, game)
  expect(decisions(game, { 1, 0.1, 0.1 }), { 0.324, 0.324, 0.294 })
end)

test("it keeps five results", { director = "threshold", settings = { window = 5, smoothing = 1 } }, function(_, game)
  local steps = decisions(game, { 0, 0, 0.85, 0.85, 0.85, 0.85, 0.85 })
  expect(steps[7] - steps[6], 0.08)
end)
