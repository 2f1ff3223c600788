local maze = require("modes.classic.maze")

test("only the arrows move, and the goal wins", { mode = "classic", map = "S.G" }, function(world, game)
  game.keys("d a c")
  expect(world:seated().cost, 0)
  game.keys("right right")
  expect(game.reports()[1].outcome, "won")
end)

test("a key after the win moves nobody", { mode = "classic", map = "SG." }, function(world, game)
  game.keys("right right")
  expect(world:seated().cell, world.goal)
end)

test("harmful ground is only dear", { mode = "classic", map = "S^^G" }, function(_, game)
  game.keys("right*3")
  expect(game.reports()[1].outcome, "won")
end)

test("a player whom a script kills gets a new maze", { mode = "classic", map = "S.G" }, function(world, game)
  game.keys("right")
  world:seated():hurt(world:seated().health)
  game.wait(0.1)
  expect({ game.reports()[1].outcome, world:seated().cell }, { "lost", world.start })
end)

test("each solver is animated, and then gives its count", { mode = "classic", seed = 2 }, function(world, game)
  for key, solver in pairs({ d = "dfs", b = "bfs", k = "dijkstra", a = "astar" }) do
    game.keys(key .. " wait:0.5")
    expect({ maze.game().search.shown > 10, maze.game().searches[solver] }, { true })
    game.wait(9)
    local result = maze.game().searches[solver]
    expect({ result.length, world:visit(1), world:visit(result.visited) }, { maze.game().par, world.start, world.goal })
  end
  assert(maze.game().searches.astar.visited <= maze.game().searches.bfs.visited)
end)

test("a key doubles the speed", { mode = "classic" }, function(_, game)
  game.keys("b wait:0.5")
  local plain = maze.game().search.shown
  game.keys("faster b wait:0.5")
  expect(maze.game().search.shown, 2 * plain)
end)

test("every algorithm is watched carving the very maze that was there", { mode = "classic" }, function(world, game)
  for _ = 1, #world:definitions("generator") do
    game.keys("g")
    local before = world:map_text()
    game.keys("w wait:2")
    assert(world:map_text() ~= before and not world:seated())
    game.wait(7)
    expect({ world:map_text(), world:seated().cost }, { before, 0 })
  end
end)

test("R makes a new maze, and S and X step through the sizes", { mode = "classic" }, function(world, game)
  local before = world:map_text("micromouse")
  game.keys("r")
  assert(world:map_text("micromouse") ~= before)
  for _, step in ipairs({ { "x", 10, 20 }, { "x", 1000, 1000 }, { "s s s", 50, 80 }, { "s", 100, 100 } }) do
    game.keys(step[1])
    expect({ world.width, world.height }, { step[2], step[3] })
  end
end)

local CHOSEN = { mode = "classic", player = "expert", settings = { size = "7x31", algorithm = "eller" } }

test("settings choose the size and the algorithm", CHOSEN, function(world, game)
  local figures, level = world:figures(), game.play_level()
  expect({ level.size, level.algorithm, level.cost }, { { 7, 31 }, "base:eller", figures.route_length })
end)

test(
  "a maze of one cell is already solved",
  { mode = "classic", player = "expert", settings = { size = 1 } },
  function(_, game)
    expect(game.play_level().outcome, "won")
  end
)
