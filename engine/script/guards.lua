-- Replaces the library functions that would let a script differ from run to run, or do much work in one step.
-- It is given the VM's own globals and changes them in place, before they are frozen and shared.

---@class GuardSupport
---@field charge fun(steps: number)
---@field quota integer The memory of one mod, in bytes.
---@field is_created_before fun(first: any, second: any): boolean
---@field has_iteration_metamethod fun(subject: table): boolean
---@field walks table<table, table> An empty table with weak keys.

---@type table<string, any>, GuardSupport
local library, engine = ...
local charge, quota = engine.charge, engine.quota

local raw_next, raw_tostring = next, tostring
local string_library, table_library = library.string, library.table
local find, format, rep, split = string.find, string.format, string.rep, string_library.split
local concat, sort = table.concat, table.sort

-- Work on fewer bytes or items than this is not worth the call that charges for it.
local SMALL = 256

-- Keys sort by type first. Tables, functions, coroutines and handles come last.
local RANKS = { boolean = 1, number = 2, string = 3 }
local OBJECT_RANK = 4

---@param a any
---@param b any
---@return boolean
local function before(a, b)
  local rank_a, rank_b = RANKS[type(a)] or OBJECT_RANK, RANKS[type(b)] or OBJECT_RANK
  if rank_a ~= rank_b then
    return rank_a < rank_b
  elseif rank_a == RANKS.boolean then
    return b and not a
  elseif rank_a == OBJECT_RANK then
    return engine.is_created_before(a, b)
  end
  return a < b
end

---@param name string
---@param value any
local function expect_table(name, value)
  if type(value) ~= "table" then
    error(format("bad argument #1 to %s: expected a table, not %s", name, type(value)), 0)
  end
end

---@param subject table
---@return any[]
local function sorted_keys(subject)
  local keys, count, in_order = {}, 0, true
  for key in raw_next, subject do
    count = count + 1
    keys[count] = key
    in_order = in_order and key == count
  end
  if not in_order then
    sort(keys, before)
  end
  return keys
end

---@param subject table
---@return fun(): any, any
function library.pairs(subject)
  expect_table("pairs", subject)
  local keys, index = sorted_keys(subject), 0
  return function()
    while index < #keys do
      index = index + 1
      local value = rawget(subject, keys[index])
      if value ~= nil then
        return keys[index], value
      end
    end
  end
end

--- Receives the expression list of a generic `for` loop, and replaces a plain table with its `pairs`.
---@param iterator any
---@param invariant any
---@param control any
---@return any iterator, any invariant, any control
function library.__make_iterator(iterator, invariant, control)
  if type(iterator) == "table" and not engine.has_iteration_metamethod(iterator) then
    return library.pairs(iterator), nil, nil
  end
  return iterator, invariant, control
end

-- The order in which `next` is walking each table, so that a whole walk sorts once.
local walks = engine.walks

---@param subject table
---@param previous any
---@return any key, any value
function library.next(subject, previous)
  expect_table("next", subject)
  if previous == nil then
    walks[subject] = nil
    local first = raw_next(subject)
    if first == nil then
      return nil
    end
    for key in raw_next, subject do
      if before(key, first) then
        first = key
      end
    end
    return first, rawget(subject, first)
  end
  local walk = walks[subject]
  if not walk or walk.keys[walk.index] ~= previous then
    walk = { keys = sorted_keys(subject), index = 0 }
    while walk.index < #walk.keys and not before(previous, walk.keys[walk.index + 1]) do
      walk.index = walk.index + 1
    end
    walks[subject] = walk
  end
  while walk.index < #walk.keys do
    walk.index = walk.index + 1
    local value = rawget(subject, walk.keys[walk.index])
    if value ~= nil then
      return walk.keys[walk.index], value
    end
  end
  return nil
end

---@param value any
---@return string
local function without_address(value)
  local text = raw_tostring(value)
  return not RANKS[type(value)] and find(text, "^%a+: 0x%x+$") and type(value) or text
end
library.tostring = without_address

---@param pattern string
---@param ... any
---@return string
function string_library.format(pattern, ...)
  local count, values = select("#", ...), nil
  for index = 1, count do
    local kind = type((select(index, ...)))
    if kind ~= "number" and kind ~= "string" then
      values = values or { ... }
      values[index] = without_address(values[index])
    end
  end
  if values then
    return format(pattern, unpack(values, 1, count))
  end
  return format(pattern, ...)
end

-- A plain search can compare the whole needle at every byte, without a step in between.
---@param search function
---@return function
local function charged_search(search)
  return function(text, needle, ...)
    if type(text) == "string" and #text > SMALL then
      charge(#text / 16 * (1 + (type(needle) == "string" and #needle or 0) / 64))
    end
    return search(text, needle, ...)
  end
end
string_library.find, string_library.split = charged_search(find), charged_search(split)

---@param text string
---@param count integer
---@param separator string?
---@return string
function string_library.rep(text, count, separator)
  local piece = text .. (separator or "")
  if #piece * count > quota then
    error("that string would be larger than the mod's memory", 0)
  elseif #piece * count > SMALL then
    charge(#piece * count / 64)
  end
  return separator and count >= 1 and rep(piece, count - 1) .. text or rep(text, count)
end

---@param list any[]
---@param ... any
---@return string
function table_library.concat(list, ...)
  local text = concat(list, ...)
  if #text + #list > SMALL then
    charge(#text / 64 + #list / 4)
  end
  return text
end

---@param a any
---@param b any
---@return boolean
local function less(a, b)
  return a < b
end

-- A comparison in Lua is a step, which the built-in one is not.
---@param list any[]
---@param order? fun(a: any, b: any): boolean
function table_library.sort(list, order)
  sort(list, order or less)
end

-- These two hand out keys in the VM's own order.
table_library.foreach, table_library.foreachi = nil, nil
