-- Ice: as cheap as a path, but it decides where you stop.
define.terrain("ice", {
  symbol = "*",
  color = "#a5dcf5",
  pattern = "streaks",
  cost = 1,
  slide = true,
  tags = { "cold" },
  hint = "On ice you slide, and cannot turn until firm ground or a wall stops you.",
  spawn = { weight = 1 }, -- half of the level's terrain, with mud
  sound = "base:glide",
})
