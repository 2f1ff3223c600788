local ENEMIES, REACH = 2, 3.5

-- It answers the same quadrant as slower_spawns, and so takes its place.
define.countermeasure("shockwave", {
  title = "Shockwave",
  badge = "Hits throw enemies back",
  axis = "base:damage",
  style = "high",
  skill = "low",

  on_hurt = function(world, effect)
    local player = assert(world:seated())
    world:burst(player, { color = "#4fd8ff", count = 60, reach = REACH, size = 0.3 })
    world:play_sound("base:nova")
    for _, enemy in ipairs(world:bodies_near(player, REACH, ENEMIES)) do
      enemy:shove((player:towards(enemy)), 35 * effect.strength)
      enemy:slow(0.3, 1.5)
      enemy:hurt(15 * effect.strength)
    end
  end,
})
