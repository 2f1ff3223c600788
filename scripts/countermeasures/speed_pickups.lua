-- For a struggling player who stands still: a reason to move, and the legs to get away.
define.countermeasure("speed_pickups", {
  title = "Speed pickups",
  axis = "base:movement",
  style = "low",
  skill = "low",
  every = 20, -- seconds

  on_timer = function(_, effect)
    effect.drop("base:speed", { stat = "speed", factor = effect.scale(1.6), seconds = 10 })
  end,
})
