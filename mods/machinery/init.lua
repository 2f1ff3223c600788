-- Both are plain fields, so the solver and the fairness check know them with no script.

---@type table<Direction, string>
local ARROWS = { up = "A", right = ">", down = "V", left = "<" }

for way, symbol in pairs(ARROWS) do
  define.terrain("belt_" .. way, {
    symbol = symbol,
    color = "#8d94a3",
    push = way,
    speed = 1.5,
    tags = { "machine" },
    hint = "A belt carries you its own way.",
    spawn = { share = settings.belts / 4 },
  })
end

--- Adds a pair of teleporters to every level from a difficulty on.
---@param name string
---@param fields { color: Color, from_difficulty: number, symbol: string?, pattern: string? }
local function define_portal(name, fields)
  define.terrain(name, {
    symbol = fields.symbol,
    color = fields.color,
    pattern = fields.pattern,
    teleport = true,
    sound = "machinery:warp",
    tags = { "machine" },
    hint = "A portal sends you to its twin. Step off and on again to come back.",
    spawn = { from_difficulty = fields.from_difficulty },
  })
end

define.sound("warp", { wave = "sine", pitch = { 200, 1600, 400 }, seconds = 0.25 })
define_portal("violet_portal", { symbol = "@", color = "#9b4dff", from_difficulty = 0 })
define_portal("teal_portal", { symbol = "$", color = "#0e9c94", pattern = "diamonds", from_difficulty = 0.6 })

-- A mod that depends on this one can add a colour: import("machinery").define_portal(...)
return { define_portal = define_portal }
