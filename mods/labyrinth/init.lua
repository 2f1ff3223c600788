-- Rings that are broken here and there. The engine joins up whatever a generator leaves apart, so it adds the doors.

local BREAK_CHANCE = 0.1

--- How many cells lie between a cell and the maze's edge.
---@param maze Maze
---@param x integer
---@param y integer
---@return integer
local function ring_of(maze, x, y)
  return math.min(x, y, maze.width - 1 - x, maze.height - 1 - y)
end

define.generator("rings", {
  weight = 1, -- the backtracker's is 1 too

  carve = function(maze)
    for y = 0, maze.height - 1 do
      for x = 0, maze.width - 1 do
        local ring = ring_of(maze, x, y)
        -- The outermost joins the start to the goal, so it is broken more often.
        local chance = ring == 0 and 3 * BREAK_CHANCE or BREAK_CHANCE
        if ring_of(maze, x + 1, y) == ring and math.random() > chance then
          maze:open(x, y, "right")
        end
        if ring_of(maze, x, y + 1) == ring and math.random() > chance then
          maze:open(x, y, "down")
        end
      end
    end
  end,
})
