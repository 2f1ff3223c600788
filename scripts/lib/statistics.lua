-- The little statistics that directors need. No list may be empty.
local statistics = {}

---@param values number[]
---@return number
function statistics.mean(values)
  local sum = 0
  for _, value in ipairs(values) do
    sum = sum + value
  end
  return sum / #values
end

---@param values number[]
---@return number
function statistics.deviation(values)
  local mean, squares = statistics.mean(values), 0
  for _, value in ipairs(values) do
    squares = squares + (value - mean) ^ 2
  end
  return math.sqrt(squares / math.max(1, #values - 1))
end

--- It sorts `values`.
---@param values number[]
---@return number
function statistics.median(values)
  table.sort(values)
  return (values[math.floor((#values + 1) / 2)] + values[math.ceil((#values + 1) / 2)]) / 2
end

--- The line of least squares. Without `xs`, they are 1, 2, 3 and so on.
---@param xs number[]?
---@param ys number[]
---@return number intercept, number slope
function statistics.line(xs, ys)
  local mean_x, mean_y = xs and statistics.mean(xs) or (#ys + 1) / 2, statistics.mean(ys)
  local products, squares = 0, 0
  for index, y in ipairs(ys) do
    local dx = (xs and xs[index] or index) - mean_x
    products, squares = products + dx * (y - mean_y), squares + dx * dx
  end
  local slope = squares > 0 and products / squares or 0
  return mean_y - slope * mean_x, slope
end

--- The least squares weights, none below zero, of columns whose means are zero.
---@param rows number[][]
---@param targets number[]
---@return number[]
function statistics.positive_weights(rows, targets)
  local columns, mean, products, pulls, weights = #rows[1], statistics.mean(targets), {}, {}, {}
  for a = 1, columns do
    products[a], pulls[a], weights[a] = {}, 0, 0
    for index, row in ipairs(rows) do
      pulls[a] = pulls[a] + row[a] * (targets[index] - mean)
      for b = 1, columns do
        products[a][b] = (products[a][b] or 0) + row[a] * row[b]
      end
    end
  end
  -- Each weight in turn is set to its best, given the others.
  for _ = 1, 500 do
    for a = 1, columns do
      local left = pulls[a]
      for b = 1, columns do
        left = left - products[a][b] * weights[b]
      end
      weights[a] = products[a][a] > 0 and math.max(0, weights[a] + left / products[a][a]) or 0
    end
  end
  return weights
end

return statistics
