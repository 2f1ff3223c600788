-- `mazewright mod test` runs this against the real engine.
test("tar clings after you leave it", { map = "S...G" }, function(world, game)
  world:set_tile({ x = 1, y = 0 }, "tar")
  game.keys("right right")
  expect(world:seated():factor("speed"), 0.6)
  game.wait(settings.cling)
  expect(world:seated():factor("speed"), 1)
end)
