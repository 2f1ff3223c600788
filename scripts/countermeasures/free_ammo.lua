-- For a struggling player who sticks to one weapon: it keeps on firing.
define.countermeasure("free_ammo", {
  title = "Free ammo",
  badge = "Ammo refills",
  axis = "base:switching",
  style = "low",
  skill = "low",
  every = 0.5, -- seconds

  on_timer = function(_, effect)
    effect.refill(0.05 * effect.strength, 0.08 * effect.strength) -- shares of each reserve, and of each clip
  end,
})
