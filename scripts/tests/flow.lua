--- A player with no noise, whose score is 0.7 at the difficulty `skill`.
local function play(game, skill, levels, difficulty)
  local decision = { difficulty = difficulty or 0.3 }
  for _ = 1, levels do
    local score = 1 / (1 + 3 / 7 * math.exp(6 * (decision.difficulty - skill)))
    decision = game.ask_director({ precision = score, speed = score, difficulty = decision.difficulty })
  end
  return decision
end

test("it is the default, and finds a level in five mazes", function(_, game)
  local decision = play(game, 0.75, 5)
  expect({ decision.skill, decision.difficulty }, { 0.75, 0.75 }, 0.04)
  assert(play(game, 0.75, 10, decision.difficulty).uncertainty < decision.uncertainty)
end)

for challenge, offset in pairs({ relaxed = -0.09, normal = 0, hard = 0.074 }) do
  test("the challenge " .. challenge .. " moves the target", { settings = { challenge = challenge } }, function(_, game)
    expect(play(game, 0.5, 20).difficulty, 0.5 + offset, 0.025)
  end)
end

test("it shrugs off a thrown level, and says so", function(_, game)
  local before = play(game, 0.6, 12)
  local after = game.ask_director({ precision = 0, speed = 0 })
  expect(after.difficulty, before.difficulty, 0.02)
  assert(after.reason:find("one-off", 1, true), after.reason)
end)

test("it notices someone else at the keyboard", function(_, game)
  local decision, reasons = play(game, 0.8, 15), ""
  for _ = 1, 7 do
    decision = play(game, 0.25, 1, decision.difficulty)
    reasons = reasons .. decision.reason
  end
  expect(decision.skill, 0.25, 0.05)
  assert(reasons:find("someone else"), reasons)
end)

test("a breather is one easier level, and leaves the estimate alone", function(_, game)
  local decision = play(game, 0.6, 12)
  for _ = 1, 3 do
    decision = play(game, 0.6, 1, 0.73)
  end
  assert(decision.breather and decision.reason:find("breather"), decision.reason)
  decision = play(game, 0.6, 1, 0.52)
  expect({ decision.breather, decision.skill, decision.difficulty }, { false, 0.6, 0.6 }, 0.02)
end)

test("F3 and the result screen draw its history", { player = "regular" }, function(_, game)
  game.keys("f3")
  for _ = 1, 3 do
    game.play_level()
  end
  expect({ #state.adaptive.history, type(state.adaptive.history[3].skill) }, { 3, "number" })
end)
