test("its three maps can be won in turn", { map_named = "garden", player = "expert" }, function(_, game)
  for _, size in ipairs({ 15, 15, 19 }) do
    local level = game.play_level()
    expect({ level.outcome, level.size }, { "won", size })
  end
end)
