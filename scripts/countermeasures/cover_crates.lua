-- For a struggling player who runs about: something to run behind.
define.countermeasure("cover_crates", {
  title = "Cover crates",
  badge = "Beside a crate, hits hurt less",
  axis = "base:movement",
  style = "high",
  skill = "low",
  every = 15, -- seconds

  -- Crates alone get in a runner's way as often as they stop a shot.
  tune = function(_, effect, rules)
    rules.cover = effect.scale(0.4)
  end,

  on_timer = function(_, effect)
    for _ = 1, math.ceil(2 * effect.strength) do
      effect.obstacle("base:crate")
    end
  end,
})
