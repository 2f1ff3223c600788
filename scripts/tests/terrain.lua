test("mud costs five and takes longer", { map = "S~~~G" }, function(_, game)
  game.keys("right:3")
  local level = game.reports()[1]
  expect({ level.cost, level.time }, { 16, 0.1 + 3 * 0.1 / 0.3 })
end)

test("ice carries to firm ground", { map = "S***..G" }, function(world, game)
  game.keys("right")
  expect(world:seated().cell, { x = 4, y = 0 })
end)

test("ice lets go at a wall", { map = "S**#\n##.G" }, function(world, game)
  game.keys("right down")
  expect(world:seated().cell, { x = 2, y = 1 })
end)

test("ice cannot be steered", { map = "S*****..\n#.#####G" }, function(world, game)
  game.keys("right:0.05 down:0.4")
  expect({ world:seated().cell, world:seated().cost }, { { x = 6, y = 0 }, 6 })
end)
