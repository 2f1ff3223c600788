-- A crate: cover that stops shots and bodies alike. No maze starts with any; `cover_crates` brings them.
define.terrain("crate", { color = "#b9854a", pattern = "crosses", solid = true })
