-- For a struggling player who tries every weapon: each one hits harder when first drawn.
define.countermeasure("swap_bonus", {
  title = "Swap bonus",
  badge = "Fresh weapons hit harder",
  axis = "base:switching",
  style = "high",
  skill = "low",

  on_wave = function(_, effect)
    effect.memory.drawn = {}
  end,

  on_switch = function(_, effect, weapon)
    local drawn = effect.memory.drawn
    if drawn and not drawn[weapon] then
      drawn[weapon] = true
      effect.modify("damage", effect.scale(1.75), 10)
    end
  end,
})
