-- Evenly hard is dull. This follows your level as usual, and rides above and below it.

---@type { offset: number, reason: string }[]
local RIDE = {
  { offset = -0.05, reason = "Climbing." },
  { offset = 0.03, reason = "Still climbing." },
  { offset = 0.1, reason = "Nearly at the top." },
  { offset = 0.3, reason = "The big one. Hold on." },
  { offset = -0.25, reason = "Coast through this one." },
}

---@param value number
---@return number
local function clamped(value)
  return math.max(0, math.min(1, value))
end

define.director("rollercoaster", {
  judge = function(result, memory)
    -- A hard level is allowed a lower score, and an easy one must earn a higher.
    local level = memory.level or result.difficulty
    local expected = 0.7 - 0.6 * (result.difficulty - level)
    memory.level = clamped(level + 0.2 * (result.score - expected))
    memory.stage = (memory.stage or 0) % #RIDE + 1
    return { difficulty = clamped(memory.level + RIDE[memory.stage].offset), reason = RIDE[memory.stage].reason }
  end,
})

patch.mode("base:adaptive", { director = "rollercoaster" })
