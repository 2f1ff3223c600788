-- For a struggling player who is hit a lot: fewer enemies at once.
define.countermeasure("slower_spawns", {
  title = "Slower spawns",
  axis = "base:damage",
  style = "high",
  skill = "low",

  tune = function(_, effect, rules)
    rules.spawn_interval = rules.spawn_interval * effect.scale(1.75)
  end,
})
