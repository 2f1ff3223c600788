-- The three ways in which styles of play differ. The calibration holds their cut-points.

---@param sum Sum
---@return number
local function minutes(sum)
  return math.max(1, sum("seconds")) / 60
end

define.axis("movement", {
  title = "Moving / idle time",
  high = "move a lot",
  low = "move little",
  measure = function(_, sum)
    -- Never stopping counts as stopping for a fiftieth of the time.
    local moving, seconds = sum("moving_seconds"), sum("seconds")
    return moving / math.max(seconds - moving, moving / 50, 0.01)
  end,
})

define.axis("damage", {
  title = "Damage a minute",
  high = "take much damage",
  low = "take little damage",
  measure = function(_, sum)
    return sum("damage_taken") / minutes(sum)
  end,
})

define.axis("switching", {
  title = "Switches a minute",
  high = "switch weapons a lot",
  low = "rarely switch weapons",
  measure = function(_, sum)
    return sum("weapon_switches") / minutes(sum)
  end,
})
