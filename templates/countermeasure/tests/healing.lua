-- `mazewright mod test` runs this against the real engine.
test("a kill heals", { mode = "waves", settings = { countermeasures = "my_mod:my_mod" } }, function(world, game)
  game.wait(4.5)
  world:seated():hurt(50)
  world:actors(2)[1]:hurt(1000)
  game.wait(0.1)
  expect(world:seated().health, 54)
end)
