-- The pickups. `drop` is the chance that a dead enemy leaves one.
local run = require("modes.waves.run")

define.pickup(
  "ammo",
  { title = "Ammo", image = "assets/pickups/ammo.svg", color = "#ffd21f", drop = 0.12, ammo = 0.25 }
)

define.pickup("health", {
  title = "Health",
  image = "assets/pickups/health.svg",
  color = "#3ed47a",
  drop = 0.05,
  heal = 20,
})

-- Worth leaving on the floor until they have you surrounded.
define.pickup("nova", {
  title = "Nova",
  image = "assets/pickups/nova.svg",
  color = "#ffffff",
  drop = 0.02,
  seconds = 30,
  on_take = function(world, player)
    world:burst(player, { color = "#4fd8ff", count = 90, reach = 5, size = 0.35, seconds = 0.5 })
    world:play_sound("base:nova")
    run.shake(world, 0.25)
    for _, enemy in ipairs(world:bodies_near(player, 5, run.ENEMIES)) do
      enemy:hurt(50)
      enemy:shove((player:towards(enemy)), 20)
    end
  end,
})

-- Countermeasures drop these two, each with a boost graded to its strength.
define.pickup("speed", {
  title = "Speed boost",
  image = "assets/pickups/speed.svg",
  color = "#4fd8ff",
  boost = { stat = "speed", factor = 1.6, seconds = 10 },
})

define.pickup("damage", {
  title = "Damage boost",
  image = "assets/pickups/damage.svg",
  color = "#ff9d2e",
  boost = { stat = "damage", factor = 1.75, seconds = 10 },
})
