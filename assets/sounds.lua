-- The recipes of the game's sounds. Pitches are in hertz.
define.sound("squelch", { wave = "sine", pitch = { 190, 70, 120 }, seconds = 0.16, volume = 0.6 })
define.sound("glide", { wave = "triangle", pitch = { 1300, 1900 }, seconds = 0.12, volume = 0.15 })
define.sound("win", { wave = "triangle", pitch = { 523, 659, 784, 1047, 1047 }, glide = false, seconds = 0.6 })
define.sound("lose", { wave = "triangle", pitch = { 330, 262, 196, 196 }, glide = false, seconds = 0.6 })
