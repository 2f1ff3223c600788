-- `mazewright mod test` runs this against the real engine.
test("a streak climbs faster, and a poor level eases off", { director = "my_mod:my_mod" }, function(_, game)
  expect(game.ask_director({ precision = 1, speed = 1 }).difficulty, 0.34)
  expect(game.ask_director({ precision = 1, speed = 1 }).difficulty, 0.42)
  expect(game.ask_director({ precision = 0.2, speed = 0.2 }).difficulty, 0.38)
end)
