-- For a good player who holds one spot: enemies that are there before the reload is done.
define.countermeasure("dart_enemies", {
  title = "Dart enemies",
  axis = "base:movement",
  style = "low",
  skill = "high",

  on_wave = function(world, effect)
    local pace = world:definition("enemy", "base:grunt").pace * effect.scale(2)
    for _ = 1, math.ceil(effect.wave_size * 0.3 * effect.strength) do
      effect.send("base:dart", { pace = pace })
    end
  end,
})
