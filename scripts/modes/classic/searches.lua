-- Showing a solver at work: its visits one by one, and then its route.
local maze = require("modes.classic.maze")

local searches = {}

--- Each is an action too.
---@type { name: string, title: string }[]
searches.SOLVERS = {
  { name = "dfs", title = "Depth first" },
  { name = "bfs", title = "Breadth first" },
  { name = "dijkstra", title = "Dijkstra" },
  { name = "astar", title = "A*" },
}

---@class ClassicSearch
---@field solver string
---@field result SearchResult
---@field shown number How many of its visits have been painted.

---@param world World
function searches.clear(world)
  maze.game().search = nil
  world:wipe("visits")
  world:wipe("route")
end

---@param world World
---@param solver string
function searches.begin(world, solver)
  searches.clear(world)
  maze.game().search = { solver = solver, result = world:search({ algorithm = solver }), shown = 0 }
end

---@return boolean
function searches.is_running()
  local search = maze.game().search
  return search ~= nil and search.shown < search.result.visited
end

---@param world World
---@param all boolean? Finish it now.
function searches.advance(world, all)
  local game = maze.game()
  local search = assert(game.search)
  local before = math.floor(search.shown)
  search.shown = math.min(search.result.visited, search.shown + (all and math.huge or maze.cells_a_tick(world)))
  world:paint_visits("visits", before + 1, math.floor(search.shown))
  if not searches.is_running() then
    game.searches[search.solver] = search.result
    world:paint_route("route")
    world:play_sound("base:pickup")
  end
end

return searches
