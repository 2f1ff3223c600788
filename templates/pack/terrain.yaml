# Each name is a new terrain. Save this file while the game runs to see it change.
sand:
  color: "#e2c576" # without the quotes, YAML takes a colour for a comment
  image: sand.svg # optional; a PNG does as well
  sound: crunch # from sound.yaml, or the name of a WAV or Ogg file
  cost: 2 # to enter; a path costs 1
  speed: 0.6 # share of normal speed
  spawn: { share: 0.2 } # of each level's terrain
  # symbol: ":" # for handmade maps, which go in maps/

# A name with another mod's prefix changes that mod's terrain:
# base:mud:
#   cost: 3
