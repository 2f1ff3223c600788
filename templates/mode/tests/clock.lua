-- `mazewright mod test` runs this against the real engine.
test(
  "mazes count until time is up",
  { mode = "my_mod:my_mod", map = "S.G", settings = { seconds = 2 } },
  function(world, game)
    game.keys("right*4 wait:2")
    expect({ world.paused, state.best }, { true, 2 })
  end
)
