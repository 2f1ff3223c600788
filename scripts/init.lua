require("assets.sounds")
require("themes.dusk")
require("themes.colour_blind")

require("terrain.maze")
require("terrain.mud")
require("terrain.ice")

require("generators")

require("modes.adaptive")
require("directors.flow")
require("directors.threshold")
require("players.explorers")

require("modes.waves")
require("terrain.crate")
require("combat.weapons")
require("combat.enemies")
require("combat.pickups")
require("directors.playstyle")
require("players.shooter")

require("countermeasures.cover_crates")
require("countermeasures.spread_enemies")
require("countermeasures.speed_pickups")
require("countermeasures.dart_enemies")
require("countermeasures.slower_spawns")
require("countermeasures.slow_on_hit")
require("countermeasures.damage_pickups")
require("countermeasures.mini_tank")
require("countermeasures.swap_bonus")
require("countermeasures.weapon_lockout")
require("countermeasures.free_ammo")
require("countermeasures.ammo_limits")

require("modes.classic")
require("players.expert")
require("modes.rooms")
require("players.guests")

require("modes.arena")
require("bots")
require("players.driver")

require("modes.backdrop")

-- What other mods can import.
return { screen = require("lib.screen"), widgets = require("lib.widgets") }
