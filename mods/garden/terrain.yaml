lawn:
  symbol: ","
  color: "#a6d97a"
  image: art/lawn.svg
  speed: 1.6
  hint: The lawn is quick underfoot.
  spawn: { share: 0.25 }

pond:
  symbol: o
  color: "#4aa3d8"
  image: art/pond.svg
  sound: splash
  cost: 3
  speed: 0.5
  tags: [wet, liquid]
  hint: You can wade through a pond, slowly.
  spawn: { share: 0.15 }

brambles:
  symbol: '&'
  color: "#7d9a52"
  image: art/brambles.svg
  sound: rustle
  cost: 2
  speed: 0.7
  damage: 40
  hint: Brambles are a cheap way through, but they scratch.
  spawn: { share: 0.1, from_difficulty: 0.35 }

base:wall:
  color: "#3f7d4b"
  image: art/hedge.svg
