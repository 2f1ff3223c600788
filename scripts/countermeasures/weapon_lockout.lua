-- For a good player who always has the right weapon: a choice has to be lived with.
define.countermeasure("weapon_lockout", {
  title = "Weapon lockout",
  badge = "Switching locks your weapon",
  axis = "base:switching",
  style = "high",
  skill = "high",

  on_switch = function(_, effect)
    effect.modify("switching", 0, 9 * effect.strength)
  end,
})
