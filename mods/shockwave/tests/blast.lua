local SETUP = { mode = "waves", map = "S........", settings = { countermeasures = "shockwave" } }

test("a hit throws a near enemy back", SETUP, function(world, game)
  local enemy = world:spawn({ at = { x = 2, y = 0 }, team = 2, radius = 0.3 })
  world:shoot({ from = { x = 0.5, y = 0.5 }, angle = math.pi, team = 2, damage = 5 })
  game.wait(0.5)
  expect({ enemy.x > 4, enemy.health }, { true, 85 })
end)
