-- What a mod's test files get. A test is a coroutine, which yields whatever it wants the engine to do.

---@type table<string, any>
local globals = ...

local cases = {}

---@param value any
---@param depth integer
---@return string
local function show(value, depth)
  if type(value) ~= "table" or depth > 4 then
    return type(value) == "string" and string.format("%q", value) or tostring(value)
  end
  local parts = {}
  for key, item in pairs(value) do
    table.insert(parts, (key == #parts + 1 and "" or tostring(key) .. " = ") .. show(item, depth + 1))
  end
  return "{ " .. table.concat(parts, ", ") .. " }"
end

---@param a any
---@param b any
---@param tolerance number
---@return boolean
local function same(a, b, tolerance)
  if type(a) == "number" and type(b) == "number" then
    return a == b or math.abs(a - b) <= tolerance
  elseif type(a) ~= "table" or type(b) ~= "table" or a == b then
    return a == b
  end
  for key in pairs(b) do
    if a[key] == nil then
      return false
    end
  end
  for key, item in pairs(a) do
    if not same(item, b[key], tolerance) then
      return false
    end
  end
  return true
end

---@param actual any
---@param expected any
---@param tolerance number?
function globals.expect(actual, expected, tolerance)
  if not same(actual, expected, tolerance or 1e-6) then
    error(string.format("expected %s, but got %s", show(expected, 1), show(actual, 1)), 2)
  end
end

local game = {}
for _, request in ipairs({ "keys", "wait", "aim", "play_level", "reports", "ask_director" }) do
  game[request] = function(first, second)
    -- A colon is as good as a dot.
    if first == game then
      first = second
    end
    local _, answer, refusal = coroutine.yield({ [request] = first or {} })
    if refusal then
      error(refusal, 2)
    end
    return answer
  end
end

---@param name string
---@param setup table | function
---@param body function?
function globals.test(name, setup, body)
  if body == nil then
    setup, body = {}, setup --[[@as function]]
  end
  if type(name) ~= "string" or type(setup) ~= "table" or type(body) ~= "function" then
    error('write test("what it shows", { map = "S.G" }, function(world, game) ... end)', 2)
  end
  local function run(world)
    body(world, game)
  end
  table.insert(cases, { name = name, setup = setup, body = body, run = run })
end

return cases
