-- The weapons, in the order of their keys. Times are in seconds, lengths in tiles and angles in radians.

-- True and frugal: never the best, never wrong.
define.weapon("pistol", {
  title = "Pistol",
  image = "assets/weapons/pistol.svg",
  sound = "base:pistol",
  color = "#ffd21f",
  damage = 15,
  interval = 0.24,
  spread = 0.03,
  clip = 12,
  reserve = 96,
  reload = 1,
})

-- A hose: it forgives a poor aim, and drinks ammunition.
define.weapon("smg", {
  title = "SMG",
  image = "assets/weapons/smg.svg",
  sound = "base:smg",
  color = "#8cf25a",
  damage = 8,
  interval = 0.08,
  spread = 0.22,
  range = 9,
  clip = 32,
  reserve = 192,
  reload = 1.5,
  recoil = 0.5,
  knockback = 2.5,
})

-- Clears a doorway, and is no use across a room.
define.weapon("shotgun", {
  title = "Shotgun",
  image = "assets/weapons/shotgun.svg",
  sound = "base:shotgun",
  color = "#ff9d2e",
  damage = 9,
  pellets = 8,
  interval = 0.65,
  spread = 0.6,
  range = 4.5,
  clip = 5,
  reserve = 30,
  reload = 1.6,
  recoil = 7,
  knockback = 3.5,
})

-- Goes through everything in a line, so it pays to let them queue.
define.weapon("rail", {
  title = "Rail",
  image = "assets/weapons/rail.svg",
  sound = "base:rail",
  color = "#4fd8ff",
  damage = 65,
  interval = 0.9,
  speed = 60,
  range = 24,
  pierce = 8,
  clip = 4,
  reserve = 16,
  reload = 1.9,
  recoil = 5,
  knockback = 10,
})
