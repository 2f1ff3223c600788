-- For a good player who sticks to one weapon: it runs dry, and the others get a turn.
define.countermeasure("ammo_limits", {
  title = "Ammo limits",
  badge = "Your favourite holds less",
  axis = "base:switching",
  style = "low",
  skill = "high",

  tune = function(_, effect, rules)
    local favourite = effect.favourite_weapon()
    if favourite then
      rules.ammo[favourite] = effect.scale(0.5)
    end
  end,
})
