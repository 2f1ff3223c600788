-- For a good player who shrugs off hits: each one now makes the next more likely.
define.countermeasure("slow_on_hit", {
  title = "Slow on hit",
  badge = "Hits slow you",
  axis = "base:damage",
  style = "high",
  skill = "high",

  on_hurt = function(_, effect)
    effect.modify("speed", effect.scale(0.6), 3)
  end,
})
