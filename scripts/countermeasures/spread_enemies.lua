-- For a good player who runs about: the enemies stop following in one easy line.
define.countermeasure("spread_enemies", {
  title = "Spread enemies",
  axis = "base:movement",
  style = "high",
  skill = "high",

  tune = function(_, effect, rules)
    rules.spacing = 3 * effect.strength -- any two that are closer than this many tiles push apart
    rules.arrival_distance = effect.scale(0.55) -- from afar, corridors would put them back in a line
  end,
})
