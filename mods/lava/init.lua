-- Lava: a short cut that is paid for in health.
define.terrain("lava", {
  symbol = "^", -- in text maps
  color = "#ff4500",
  pattern = "waves", -- tells it from other ground when colour cannot
  cost = 10, -- to enter; a path costs 1
  speed = 0.1, -- share of normal speed
  damage = 15, -- health a second
  tags = { "liquid", "hot" },
  hint = "Lava burns for as long as you stand in it. Go round if you can.",
  spawn = { share = 0.2, from_difficulty = 0.5 }, -- share of the level's terrain
  sound = "sizzle",
})

define.sound("sizzle", { wave = "noise", pitch = { 9000, 4000 }, seconds = 0.5, volume = 0.3 })
