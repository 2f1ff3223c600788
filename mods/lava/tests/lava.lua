test("a tile of lava takes 15 health to cross", { map = "S^.G" }, function(world, game)
  game.keys("right right")
  expect({ world:seated().health, world:seated().cost }, { 85, 11 })
end)
