-- Waves: a twin-stick shooter in the maze, whose director answers how you play.
require("modes.waves.kinds")

local arena = require("modes.waves.arena")
local arsenal = require("modes.waves.arsenal")
local countermeasures = require("modes.waves.countermeasures")
local course = require("modes.waves.course")
local hero = require("modes.waves.hero")
local horde = require("modes.waves.horde")
local hud = require("modes.waves.hud")
local loot = require("modes.waves.loot")
local run = require("modes.waves.run")
local screen = require("lib.screen")
local telemetry = require("modes.waves.telemetry")

local THINK_TICKS = 6 -- enemies decide, and waves move on, ten times a second
local DEATH_SECONDS = 0.8 -- the world runs on for this long, so that the end is seen

---@param world World
---@param enemies Actor[]
local function announce(world, enemies)
  for _, enemy in ipairs(enemies) do
    countermeasures.notify(world, "on_spawn", enemy)
  end
end

---@param world World
local function on_tick(world)
  local current, player, tick = run.current(), run.player(world), world.tick
  if current.phase == "over" then
    world.paused = world.time - current.since > DEATH_SECONDS
    return
  end
  arsenal.tick(world, player, hero.aim(world, player))
  telemetry.watch_weapon(world)
  if tick % THINK_TICKS ~= 0 then
    return
  end
  arsenal.reload_stowed(world)
  if current.phase == "fight" then
    countermeasures.ring_timers(world)
    announce(world, horde.reinforce(world))
    horde.threaten(world, player)
  end
  if tick % 60 == 0 then
    loot.sweep(world)
    loot.relieve(world)
  end
  if tick % 300 == 0 then
    horde.recall_strays(world)
  end
  course.advance(world)
end

---@param world World
---@param action string
local function choose_weapon(world, action)
  local own = run.current().arsenal
  local step = action == "next_weapon" and 1 or action == "previous_weapon" and -1
  local slot = step and (own.slot + step - 1) % #own.guns + 1 or tonumber(action:match("^weapon_(%d)$"))
  if slot and #own.guns > 0 and arsenal.switch(world, slot) then
    world:count("weapon_switches")
    countermeasures.notify(world, "on_switch", own.guns[slot].id)
  end
end

---@param world World
---@param action string
local function on_action(world, action)
  local game, current = run.game(), run.current()
  if action == "overlay" then
    game.overlay = not game.overlay
  elseif current.phase == "over" then
    if action == "next" then
      course.begin_run(world)
    end
  elseif action == "reload" then
    arsenal.reload(world)
  elseif action == "fire" or action:find("^aim_") then
    current.hero.keyed = action ~= "fire"
    current.hero.latched = action == "fire" and not current.hero.latched
  elseif action:find("weapon") then
    choose_weapon(world, action)
  end
end

---@param world World
---@param damage number
---@param angle number
local function strike_player(world, damage, angle)
  if hero.strike(world, damage, angle) then
    countermeasures.notify(world, "on_hurt", damage)
  end
end

---@param world World
---@param hit Hit
local function on_hit(world, hit)
  local target = hit.target
  if not target then
    world:burst(
      hit,
      { color = "#7a7466", count = 3, reach = 0.4, angle = hit.angle + math.pi, spread = 2, size = 0.12 }
    )
  elseif target.seat then
    strike_player(world, hit.damage, hit.angle)
  elseif target.team == run.ENEMIES then
    world:burst(hit, { color = target.color, count = 5, reach = 0.8, angle = hit.angle, spread = 1.4 })
    arsenal.land(world, hit, target)
  end
end

---@param world World
---@param actor Actor
local function on_death(world, actor)
  local current = run.current()
  if actor.seat then
    course.lose(world)
  elseif actor.team == run.ENEMIES then
    local kind = run.enemy_of(world, actor)
    if current.phase ~= "over" then
      current.score, current.streak = current.score + (kind and kind.points or 0) * run.multiplier(), current.streak + 1
    end
    world:count("kills")
    loot.roll(world, actor)
    countermeasures.notify(world, "on_kill", actor)
    announce(world, actor.exists and horde.bury(world, actor) or {})
  end
end

---@type table<string, string[]>
local actions = {
  up = { "w", "pad_dpadup" },
  down = { "s", "pad_dpaddown" },
  left = { "a", "pad_dpadleft" },
  right = { "d", "pad_dpadright" },
  aim_up = { "up" },
  aim_down = { "down" },
  aim_left = { "left" },
  aim_right = { "right" },
  fire = { "mouseleft", "space", "pad_righttrigger2" },
  reload = { "r", "mousemiddle", "pad_west" },
  next_weapon = { "e", "wheeldown", "pad_righttrigger" },
  previous_weapon = { "q", "wheelup", "pad_lefttrigger" },
  overlay = { "f3", "pad_select" },
  next = { "enter", "numpadenter", "pad_south" },
}
for slot = 1, 9 do
  actions["weapon_" .. slot] = { tostring(slot) }
end

---@param default integer
---@param min integer
---@param max integer
---@param about string
---@return Spec
local function whole(default, min, max, about)
  return { type = "integer", default = default, min = min, max = max, about = about }
end

---@type Spec
local FIGURE = { type = "number", min = 0, max = 1e12, required = true }

define.mode("waves", {
  about = "A shooter in the maze, whose director helps or hinders you to match how you fight.",
  icon = "assets/cards/waves.svg",
  least_room = screen.LEAST_ROOM,
  director = "base:playstyle",
  player = "base:waves_regular",
  pointer = true,
  tick_limit = 60 * 60 * 20,
  actions = actions,
  labels = { overlay = "Show the director", next = "Play again" },
  menu = { "overlay" },
  bests = {
    { figure = "score", title = "Best score" },
    { figure = "wave", title = "Farthest wave" },
    { figure = "kills", title = "Kills in a wave" },
  },
  plots = {
    { figure = "judgement.skill.value", title = "Your skill" },
    { figure = "accuracy", title = "Accuracy" },
    { figure = "wave", title = "Wave" },
    { figure = "damage_taken", title = "Damage taken" },
  },
  settings = {
    wave = whole(1, 1, 1000, "The wave to start at."),
    countermeasures = {
      type = "list",
      of = { type = "text", names = "countermeasure" },
      about = "These are in force throughout, whatever the director decides. It may be empty.",
    },
    strength = { default = 1, min = 0, max = 1, about = "The strength of those countermeasures." },
    health = whole(100, 1, 1000000, "The player's full health."),
    enemies = whole(8, 1, 10000, "How many enemies the first wave has."),
    growth = whole(3, 0, 100, "How many more each wave has than the last."),
    crowd = whole(40, 1, 1000, "No more enemies are announced while this many are about."),
    waves_per_maze = whole(3, 1, 1000, "How many waves are fought in each maze."),
    width = whole(10, 2, 150, "The maze's width in cells, each three tiles wide."),
    height = whole(8, 2, 150, "The maze's height in cells."),
  },
  results = {
    shots = FIGURE,
    hits = { type = "number", min = 0, required = true },
    seconds = FIGURE,
    distance = FIGURE,
    moving_seconds = FIGURE,
    damage_taken = FIGURE,
    weapon_switches = FIGURE,
    wave = { type = "integer", min = 1, max = 1e9, about = "By default, the one after the last." },
    outcome = {
      type = "text",
      options = { "won", "lost", "unfinished" },
      about = "A wave that was not won ends its run.",
    },
  },

  on_start = function(world)
    state.waves = state.waves or { best = { score = 0, wave = 0 }, overlay = false }
    state.waves.runs, state.waves.mazes = 0, 0
    course.begin_run(world)
  end,
  on_tick = on_tick,
  on_action = on_action,
  on_hit = on_hit,
  on_death = on_death,

  on_touch = function(world, player, other)
    if run.current().pickups[other.id] then
      loot.take(world, player, other)
    elseif other.team == run.ENEMIES then
      strike_player(world, horde.blow(world, other))
    end
  end,

  on_reload = function(world)
    arena.refit(world)
    loot.sweep(world)
    countermeasures.refit(world)
  end,

  on_stop = function(world)
    if run.current().phase ~= "over" then
      course.report(world, "unfinished")
    end
  end,

  consult = function(world, figures)
    local decision = world:ask_director(figures) --[[@as PlaystyleDecision?]]
    if decision then
      decision.difficulty = decision.difficulty or run.difficulty(world, (decision.wave or figures.wave or 1) + 1)
    end
    return decision
  end,

  draw = hud.draw,
})
