-- What a built-in bot has learnt from its frames, and the maze's size, which a bot's author knows too.
local chart = {}

local ROW = 2 ^ 15 -- wider than any maze; a cell's number is x + ROW * y

local STEPS = { 1, ROW, -1, -ROW }

---@class Chart
---@field x number
---@field y number
---@field vx number Cells a tick, like `vy`.
---@field vy number
---@field tick integer
---@field home integer
---@field flag integer? Where its flag was seen.
---@field walls table<integer, number> The tick until which each is taken to stand.
---@field coins table<integer, integer> The tick on which each was last seen, by cell.
---@field width integer
---@field height integer
---@field news boolean Whether this frame showed a new wall.
---@field [string] any

---@param x number
---@param y number
---@return integer
function chart.cell(x, y)
  return math.floor(x) + ROW * math.floor(y)
end

---@param cell integer
---@return number x, number y
function chart.middle(cell)
  return cell % ROW + 0.5, math.floor(cell / ROW) + 0.5
end

---@param cell integer
---@return string
function chart.toward(cell)
  return string.format("toward %.1f %.1f", chart.middle(cell))
end

---@param known Chart
---@param frame string
---@param width integer
---@param height integer
function chart.read(known, frame, width, height)
  local x, y = frame:match("^bot (%S+) (%S+)")
  x, y = tonumber(x) or 0, tonumber(y) or 0
  if not known.home then
    known.home, known.walls, known.coins, known.tick, known.x, known.y = chart.cell(x, y), {}, {}, 0, x, y
    known.width, known.height = width, height
  end
  known.vx, known.vy, known.x, known.y = x - known.x, y - known.y, x, y
  known.tick, known.news = known.tick + 1, false
  for word, a, b, rest in frame:gmatch("\n(%l+) (%d+)%.%d+ (%d+)%.%d+ ?([^\n]*)") do
    local cell = chart.cell(tonumber(a) or 0, tonumber(b) or 0)
    if word == "wall" or word == "twall" then
      local wall = 2 * cell + (rest:sub(1, #a + 1) == a .. "." and 1 or 0)
      known.news = known.news or (known.walls[wall] or 0) < known.tick
      known.walls[wall] = word == "wall" and 1e9 or known.tick + 18 * (tonumber(rest:match("%d+$")) or 0)
    elseif word == "coin" then
      known.coins[cell] = known.tick
    elseif word ~= "opponent" and cell ~= known.home then
      known.flag = cell
    end
  end
  known.coins[chart.cell(x, y)] = nil
end

--- Whether no known wall stands between two neighbours. A wall's number is twice the cell's that it is above, or one
--- more than that of the cell that it is left of.
---@param known Chart
---@param a integer
---@param b integer
---@return boolean
function chart.is_open(known, a, b)
  return (known.walls[2 * math.max(a, b) + (a - b) % 2] or 0) < known.tick
end

--- The neighbours that no known wall shuts off.
---@param known Chart
---@param cell integer
---@return integer[]
function chart.ways_out(known, cell)
  local ways = {}
  for _, step in ipairs(STEPS) do
    local other = cell + step
    if
      other >= 0
      and other % ROW < known.width
      and other < ROW * known.height
      and chart.is_open(known, cell, other)
    then
      table.insert(ways, other)
    end
  end
  return ways
end

--- Home for a carrier. Otherwise where the flag should be: opposite home, unless it has been seen.
---@param known Chart
---@return integer
function chart.goal(known)
  if known.carrying then
    return known.home
  end
  return known.flag or known.home ~= 0 and 0 or chart.cell(known.width - 1, known.height - 1)
end

---@param a integer
---@param b integer
---@return number
function chart.distance(a, b)
  return math.abs(a % ROW - b % ROW) + math.abs(math.floor(a / ROW) - math.floor(b / ROW))
end

--- Whether it is within `reach` of a cell's middle.
---@param known Chart
---@param cell integer
---@param reach number
---@return boolean
function chart.is_at(known, cell, reach)
  local x, y = chart.middle(cell)
  return (known.x - x) ^ 2 + (known.y - y) ^ 2 < reach ^ 2
end

return chart
