-- Reads terrains' `spawn` rules, and works out how much of a level each one covers.
local cover = {}

-- In the sandbox, the claim of a terrain that has no spawn rule.
local SANDBOX_SHARE = 0.15

--- Every terrain but the path and the wall.
---@param world World
---@return Terrain[]
function cover.special(world)
  local found = {}
  for _, terrain in ipairs(world:definitions("terrain")) do
    if terrain.id ~= "base:path" and terrain.id ~= "base:wall" then
      table.insert(found, terrain)
    end
  end
  return found
end

---@param terrain Terrain
---@return boolean
local function has_claim(terrain)
  return terrain.spawn ~= nil and (terrain.spawn.share or terrain.spawn.weight or 1) > 0
end

--- The terrain that may appear at a difficulty, in the order in which it was defined.
---@param world World
---@param difficulty number
---@return Terrain[]
function cover.eligible(world, difficulty)
  local found = {}
  for _, terrain in ipairs(cover.special(world)) do
    local spawn = terrain.spawn
    if spawn and has_claim(terrain) and spawn.from_difficulty <= difficulty and difficulty <= spawn.to_difficulty then
      table.insert(found, terrain)
    end
  end
  return found
end

--- Splits `density` of the open tiles. Shares are served first, and weights divide what is left.
---@param all { id: string, spawn: Spawn, teleport: boolean? }[]
---@param density number
---@param reserve number? What the weights get even if the shares ask for everything.
---@return table<string, number>
function cover.divide(all, density, reserve)
  local result, terrains = {}, {}
  for _, terrain in ipairs(all) do
    -- Teleporters come as one pair, whatever their share, so they leave the others theirs.
    if terrain.teleport then
      result[terrain.id] = 1
    else
      table.insert(terrains, terrain)
    end
  end
  local shares, weights = 0, 0
  for _, terrain in ipairs(terrains) do
    shares = shares + (terrain.spawn.share or 0)
    weights = weights + (terrain.spawn.share and 0 or terrain.spawn.weight or 1)
  end
  local granted = math.min(shares, 1 - (reserve or 0))
  for _, terrain in ipairs(terrains) do
    local share = terrain.spawn.share
    result[terrain.id] = density
      * (share and share / shares * granted or (1 - granted) * (terrain.spawn.weight or 1) / weights)
  end
  return result
end

--- Some of every terrain, whatever its rules say.
---@param world World
---@param density number
---@return table<string, number>
function cover.everything(world, density)
  local terrains = {}
  for index, terrain in ipairs(cover.special(world)) do
    local spawn = has_claim(terrain) and terrain.spawn or { share = SANDBOX_SHARE }
    terrains[index] = { id = terrain.id, spawn = spawn, teleport = terrain.teleport }
  end
  return cover.divide(terrains, density, SANDBOX_SHARE)
end

--- The same text for the same shares, to tell whether an edit changed them.
---@param shares table<string, number>
---@return string
function cover.summary(shares)
  local parts = {}
  for id, share in pairs(shares) do
    table.insert(parts, id .. " " .. share)
  end
  return table.concat(parts, ",")
end

return cover
