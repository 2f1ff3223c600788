-- What every maze is carved from.
define.terrain("path", { symbol = ".", color = "#e4dfd0", pattern = "none" })

-- Not much darker than the path: a dense maze in black and white shimmers as it scrolls.
define.terrain("wall", { symbol = "#", color = "#5b6690", pattern = "none", solid = true })
