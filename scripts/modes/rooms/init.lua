-- Rooms: a memory game and a race, through a house in which you see one room at a time.
local hud = require("modes.rooms.hud")
local race = require("modes.rooms.race")
local screen = require("lib.screen")

-- Enter also opens doors, so it must not dismiss an ending that has only just come.
local ENDING_KEY = "again"

---@param world World
---@param action string
local function on_action(world, action)
  local current = race.current()
  if current.ending then
    local step = action == "right" and 1 or action == "left" and -1 or 0
    current.shown = math.max(1, math.min(#current.floors - 2, current.shown + step))
    if action == ENDING_KEY then
      race.begin(world)
    end
  elseif action == "open" then
    race.open_door(world)
  elseif action == "undo" then
    race.undo(world)
  elseif action == "mark" then
    race.mark(world)
  end
end

define.mode("rooms", {
  about = "A house of doors, seen one room at a time. Remember the way, and beat the Randys out.",
  icon = "assets/cards/rooms.svg",
  least_room = screen.LEAST_ROOM,
  player = "base:rooms_expert",

  actions = {
    up = "up",
    down = "down",
    left = "left",
    right = "right",
    open = { "enter", "numpadenter" },
    undo = { "backspace", "mouseright", "pad_east" },
    mark = "space",
    [ENDING_KEY] = { "r", "pad_north" },
  },
  labels = { open = "Open a door", undo = "Undo a door", mark = "Mark a cell", [ENDING_KEY] = "Play again" },
  menu = { "open", "undo", "mark" },
  bests = {
    { figure = "time", title = "Fewest seconds", lowest = true, won = true },
    { figure = "doors", title = "Fewest doors", lowest = true, won = true },
  },
  plots = { { figure = "stones", title = "Stones found" }, { figure = "doors", title = "Doors opened" } },

  settings = {
    levels = { type = "integer", default = 3, min = 1, max = 12, about = "How many levels the house has." },
    rooms = { type = "integer", default = 25, min = 2, max = 200, about = "The rooms of a full level." },
    first_share = { default = 0.6, min = 0, max = 1, about = "The first level's rooms, as a share of those." },
    randys = { type = "integer", default = 5, min = 0, max = 50, about = "How many Randys you race." },
    countdown = { default = true, about = "Whether there is a clock to beat." },
    seconds = { default = 60, min = 1, max = 3600, about = "What each level adds to the clock." },
  },

  on_start = function(world)
    state.rooms = { totals = state.rooms and state.rooms.totals or { games = 0, won = 0 }, reported = 0 }
    race.begin(world)
  end,
  on_tick = race.tick,
  on_action = on_action,

  on_stop = function(world)
    if not race.current().ending then
      race.report(world, "unfinished")
    end
  end,

  draw = hud.draw,
})
