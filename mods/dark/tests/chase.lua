test("standing still gets you caught", { mode = "dark" }, function(_, game)
  expect(game.play_level().outcome, "lost")
end)

test("the way out opens only with every ember", { mode = "dark", map = "G.S....." }, function(world, game)
  world:actors(2)[1]:remove()
  for _, ember in ipairs(world:actors(3)) do
    ember:move_to({ x = 6, y = 0 })
  end
  game.keys("left:1")
  expect(game.reports(), {})
  game.keys("right:2 left:2")
  expect(game.reports()[1].outcome, "won")
end)
