-- Mud: slow and costly enough that the long way round is often the better one.
define.terrain("mud", {
  symbol = "~",
  color = "#8b5a2b",
  pattern = "bubbles",
  cost = 5,
  speed = 0.3, -- share of normal speed
  tags = { "wet" },
  hint = "Reach the green flag. Mud is slow and costly, so a detour can be cheaper.",
  spawn = { weight = 1 }, -- half of the level's terrain, with ice
  sound = "base:squelch",
})
