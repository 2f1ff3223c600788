-- The course of a run: a break, a wave, a judgement, and so on until death.
local arena = require("modes.waves.arena")
local arsenal = require("modes.waves.arsenal")
local countermeasures = require("modes.waves.countermeasures")
local hero = require("modes.waves.hero")
local horde = require("modes.waves.horde")
local run = require("modes.waves.run")
local telemetry = require("modes.waves.telemetry")

local course = {}

course.BREAK_SECONDS = 3
local NEW_MAZE_AFTER = 1.2 -- seconds into the break, so that the last kill is seen
local WAVE_HEALING, WAVE_AMMO = 0.15, 0.25 -- shares given back after each wave
local MAX_JUDGEMENT_COUNT = 5

---@param world World
---@param phase "break" | "fight" | "over"
local function enter(world, phase)
  local current = run.current()
  current.phase, current.since = phase, world.time
end

--- The player arrives in a new maze with full health.
---@param world World
local function move_on(world)
  local current = run.current()
  current.pickups, current.horde, current.moving_on = {}, horde.new(), nil
  hero.spawn(world, arena.build(world))
end

---@param world World
function course.begin_run(world)
  local game, settings = run.game(), world.settings
  game.runs = game.runs + 1
  game.run = {
    number = game.runs,
    wave = settings.wave,
    phase = "break",
    since = world.time,
    score = 0,
    streak = 0,
    hero = hero.new(),
    arsenal = arsenal.new(),
    horde = horde.new(),
    pickups = {},
    active = {},
    rules = countermeasures.plain_rules(),
    telemetry = telemetry.new(),
    judgements = {},
    cover = "",
    shake = { size = 0, at = 0 },
  }
  move_on(world)
  arsenal.refit(world)
  local strengths = {}
  for _, id in ipairs(settings.countermeasures or {}) do
    strengths[id] = settings.strength
  end
  countermeasures.replace(world, settings.countermeasures or {}, strengths)
  world.paused = false
end

--- A run whose rules were changed from the command line sets no record.
---@param world World
---@return boolean
function course.is_practice(world)
  local options, settings = world.options, world.settings
  for name, spec in pairs(world:definition("mode", "base:waves").settings) do
    if settings[name] ~= spec.default then
      return true
    end
  end
  return options.difficulty ~= nil or options.map or options.sandbox
end

---@param world World
local function keep_best(world)
  local current, best = run.current(), run.game().best
  if not course.is_practice(world) then
    current.is_best = current.is_best or current.score > best.score
    best.score, best.wave = math.max(best.score, current.score), math.max(best.wave, current.wave)
  end
  world:save()
end

--- Asks the director. Its decision is for show only while `--set countermeasures` holds.
---@param world World
---@param figures WaveFigures
---@return PlaystyleDecision?
local function consult(world, figures)
  local current = run.current()
  local decision = world:ask_director(figures) --[[@as PlaystyleDecision?]]
  -- A director that does not say when it has judged is taken to judge every wave.
  if decision and decision.judged ~= false then
    table.insert(current.judgements, decision)
    if #current.judgements > MAX_JUDGEMENT_COUNT then
      table.remove(current.judgements, 1)
    end
    if not world.settings.countermeasures then
      countermeasures.replace(world, decision.countermeasures, decision.strengths)
    end
    return decision
  end
  return nil
end

--- Reports the wave, and has the director look at it if it was won.
---@param world World
---@param outcome "won" | "lost" | "unfinished"
function course.report(world, outcome)
  local current = run.current()
  local figures, overall = telemetry.end_wave(world)
  figures.level, figures.wave, figures.run, figures.outcome = current.wave, current.wave, current.number, outcome
  figures.first_of_run = current.wave == world.settings.wave
  figures.difficulty = math.floor(run.difficulty(world, current.wave) * 1e4 + 0.5) / 1e4
  figures.score, figures.health = current.score, math.ceil(run.player(world).health)
  figures.practice = course.is_practice(world) or nil
  figures.countermeasures = countermeasures.in_force()
  local decision = outcome == "won" and consult(world, figures) or nil
  figures.overall, figures.judgement, figures.reason = overall, decision, decision and decision.reason
  world:report(figures)
end

---@param world World
local function win_wave(world)
  local current, player = run.current(), run.player(world)
  current.score = current.score + 25 * current.wave
  course.report(world, "won")
  keep_best(world)
  world:clear_shots()
  world:play_sound("base:win")
  player:heal(WAVE_HEALING * player.max_health)
  arsenal.refill(WAVE_AMMO)
  current.moving_on = current.wave % world.settings.waves_per_maze == 0 or nil
  current.wave = current.wave + 1
  enter(world, "break")
end

---@param world World
function course.lose(world)
  course.report(world, "lost")
  keep_best(world)
  world:burst(run.player(world), { color = run.player(world).color, count = 40, reach = 3, size = 0.3, seconds = 0.7 })
  world:play_sound("base:lose")
  run.shake(world, 0.35)
  enter(world, "over")
end

--- Moves from one phase to the next when it is time.
---@param world World
function course.advance(world)
  local current = run.current()
  local elapsed = world.time - current.since
  if current.phase == "fight" then
    if horde.left(world) == 0 then
      win_wave(world)
    end
  elseif current.moving_on and elapsed >= NEW_MAZE_AFTER then
    -- Whatever they had put in the old maze goes with it, so they start again in the new one.
    countermeasures.replace(world, countermeasures.in_force())
    move_on(world)
    enter(world, "break")
  elseif elapsed >= course.BREAK_SECONDS then
    enter(world, "fight")
    horde.muster(world)
    telemetry.begin_wave(world)
    countermeasures.begin_wave(world)
    world:play_sound("base:wave")
  end
end

return course
