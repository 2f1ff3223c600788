-- The expert knows the whole maze and follows par, with the same keys as anyone else.

---@class ExpertMemory
---@field actor_id integer?
---@field revision integer? The state of the maze when it last planned.
---@field surprises integer? How often this level has put it somewhere unplanned.

-- A script can move a player in ways that no route foresees, such as back to the start, for ever.
local MAX_REPLAN_COUNT = 200

---@param world World
---@param controls Controls
---@param memory ExpertMemory
---@return integer
local function play(world, controls, memory)
  local actor = world:seated()
  if world.paused or not actor or actor.pace == 0 then
    controls:tap("next")
    return 1
  elseif memory.actor_id ~= actor.id then
    memory.actor_id, memory.surprises = actor.id, 0
  elseif memory.revision == world.revision and not actor.moving then
    memory.surprises = memory.surprises + 1
  end
  memory.revision = world.revision

  local route = world.goal and world:route((actor:next_stop()), world.goal)
  if route and memory.surprises < MAX_REPLAN_COUNT then
    controls:walk(route.ways)
  elseif not actor.moving then
    controls:stuck(route and "it kept being moved off its route" or "there was no way on to the goal")
    controls:tap("give_up")
  end
  return 1
end

define.player("expert", { mode = "base:adaptive", play = play })
define.player("classic_expert", { mode = "base:classic", play = play })
