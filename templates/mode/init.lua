-- A whole mode. Whatever must outlast a reload lives in `state`.

---@param world World
local function next_maze(world)
  if world.options.map then
    world:load_map()
  else
    world:carve({ width = 5 + state.mazes, height = 4 + state.mazes, braid = 0.2 })
  end
  world:spawn({ seat = 1, color = theme.player, image = "base:assets/player.svg" })
end

---@param world World
local function begin(world)
  state.mazes, state.ends_at, world.paused = 0, world.time + world.settings.seconds, false
  next_maze(world)
end

define.mode("my_mod", {
  title = "Against the clock",
  about = "As many mazes as you can, before the time is up.",
  actions = {
    up = { "up", "w" },
    down = { "down", "s" },
    left = { "left", "a" },
    right = { "right", "d" },
    again = "enter",
  },
  settings = { seconds = { default = 45, min = 1, about = "How long a game lasts." } },

  on_start = begin,
  on_action = function(world, action)
    if action == "again" and world.paused then
      begin(world)
    end
  end,
  on_goal = function(world)
    state.mazes = state.mazes + 1
    world:play_sound("base:win")
    world:report({ level = state.mazes, outcome = "won" })
    next_maze(world)
  end,
  on_tick = function(world)
    if world.time >= state.ends_at then
      world.paused, state.best = true, math.max(state.best or 0, state.mazes)
      world:report({ level = state.mazes + 1, outcome = "lost" })
      world:save()
    end
  end,

  draw = function(world, ui)
    ui:view({ x = 20, y = 64, width = ui.width - 40, height = ui.height - 84 }, function()
      ui:ground()
      if world.goal then
        ui:image("base:assets/goal.svg", world.goal.x, world.goal.y, 1, 1)
      end
      ui:actors()
    end)
    local clock = world.paused and world:key_name("again") .. " plays again."
      or math.ceil(state.ends_at - world.time) .. " s left"
    ui:text(string.format("Mazes %d     Best %d     %s", state.mazes, state.best or 0, clock), 20, 20, theme.figure)
  end,
})
