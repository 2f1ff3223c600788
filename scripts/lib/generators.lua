-- Choosing among the maze generators that mods define.
local generators = {}

--- A generator's id, with chances in proportion to their weights.
---@param world World
---@return string?
function generators.pick(world)
  local chosen, total = nil, 0
  for _, generator in ipairs(world:definitions("generator")) do
    total = total + generator.weight
    if generator.weight > 0 and (not chosen or math.random() * total < generator.weight) then
      chosen = generator.id
    end
  end
  return chosen
end

return generators
