-- For a struggling player who keeps out of trouble: the firepower to finish it.
define.countermeasure("damage_pickups", {
  title = "Damage pickups",
  axis = "base:damage",
  style = "low",
  skill = "low",
  every = 20, -- seconds

  on_timer = function(_, effect)
    effect.drop("base:damage", { stat = "damage", factor = effect.scale(1.75), seconds = 10 })
  end,
})
