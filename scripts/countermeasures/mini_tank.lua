-- For a good player who is never touched: one enemy a wave that lives long enough to try.
define.countermeasure("mini_tank", {
  title = "Mini-tank",
  axis = "base:damage",
  style = "low",
  skill = "high",

  on_wave = function(world, effect)
    effect.send("base:mini_tank", { health = world:definition("enemy", "base:grunt").health * effect.scale(6) })
  end,
})
