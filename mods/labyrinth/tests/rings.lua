test(
  "its mazes can be won",
  { difficulty = 0.8, player = "expert", settings = { generator = "rings" } },
  function(_, game)
    for _ = 1, 5 do
      expect(game.play_level().outcome, "won")
    end
  end
)
