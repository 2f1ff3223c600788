-- After each level, `judge` picks the next one's difficulty. `memory` is saved with the player's progress.
define.director("my_mod", {
  mode = "base:adaptive",
  settings = { step = { default = 0.04, min = 0, max = 1, about = "The rise for each good level in a row." } },

  judge = function(result, memory, settings)
    memory.streak = result.score > 0.7 and (memory.streak or 0) + 1 or 0
    local change = memory.streak > 0 and memory.streak * settings.step or -settings.step
    return {
      difficulty = math.max(0, math.min(1, result.difficulty + change)),
      reason = memory.streak > 0 and "Your streak is " .. memory.streak .. ", so it gets harder." or "Take a breather.",
    }
  end,
})
