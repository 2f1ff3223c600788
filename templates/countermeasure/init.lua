-- It answers one quadrant, in place of the countermeasure that did. An edit takes effect in mid-wave.
define.countermeasure("my_mod", {
  title = "Second wind",
  badge = "Kills heal you", -- whatever acts on the player must be visible
  axis = "base:damage",
  style = "high", -- takes much damage
  skill = "low", -- so this is an assist

  on_kill = function(world, effect)
    world:seated():heal(4 * effect.strength)
  end,
})
