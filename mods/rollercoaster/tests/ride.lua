test("it climbs to a peak and then drops", function(_, game)
  local ride = {}
  for stage = 1, 5 do
    ride[stage] = game.ask_director({ precision = 0.7, speed = 0.7 }).difficulty
  end
  expect({ ride[1] < ride[2], ride[2] < ride[3], ride[3] < ride[4], ride[5] < ride[1] }, { true, true, true, true })
end)
