-- Save this file while the game runs to see it change.
define.terrain("tar", {
  color = "#2b2433",
  pattern = "bubbles",
  cost = 4, -- to enter; a path costs 1
  speed = 0.45, -- share of normal speed
  spawn = { share = 0.2 }, -- of each level's terrain
  hint = "Tar slows you, and clings for a moment after.",

  on_leave = function(_, actor)
    actor:slow(0.6, settings.cling)
  end,
})
