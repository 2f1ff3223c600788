---@meta
-- The handles that callbacks are given.

---@class Route
---@field cost integer
---@field damage number The health lost at a pace of one tile a second; divide it by the real pace.
---@field ways string The presses, as the letters u, r, d and l.
---@field cells Cell[]? If asked for: the first cell, and every tile entered.

--- One way on, as it looks from where a walker stands.
---@class Prospect
---@field ways string The presses to the next choice, or as many as there is sight.
---@field estimate integer? The likely cost to the goal, or nil if it can be seen to lead nowhere.

--- A walk to the goal by someone who cannot see the way.
---@class Trial
---@field cost integer
---@field time number At a pace of one tile a second, like `damage`.
---@field damage number
---@field decisions integer The places with no way on, or more than one, that might lead somewhere.
---@field corners integer

---@class SearchResult
---@field visited integer
---@field cost integer? Nil without a route, like `length`.
---@field length integer? The tiles that the route enters.

---@class Figures
---@field dead_ends integer
---@field junctions integer
---@field route_length integer?
---@field random_walk number? A random walker's expected steps to a goal.

---@alias Place Actor | Point | Cell

--- A shot's arrival.
---@class Hit: Point
---@field target Actor? Nil for a wall.
---@field angle number The way that it was flying.
---@field kind string As given to `world:shoot`, like the next two.
---@field damage number
---@field tag number

---@class Modifier
---@field stat string
---@field source string
---@field factor number
---@field seconds number How long it has left.

---@class SpawnOptions
---@field at? Cell | Point The start by default. Whole numbers mean the middle of that tile.
---@field seat? integer The seat that steers it. Only the mode's mods may give one.
---@field pace? number Tiles a second; 10 by default.
---@field health? number 100 by default.
---@field color? Color
---@field image? string Its picture, facing right. White takes its colour.
---@field size? number Its drawn width in tiles.
---@field kind? string Your own word for what it is.
---@field team? integer From 0 to 255. Shots pass through their own team.
---@field radius? number From 0.05 to 0.49. With one it is a free body, and without one it walks from tile to tile.
---@field hit_radius? number Against shots, and for touching; its radius by default.
---@field ghost? boolean Shots, bodies and terrain pass it by, but it can be touched.

---@class ShotOptions
---@field from Place
---@field angle number Radians clockwise from the right, like every angle.
---@field speed? number Tiles a second; 20 by default.
---@field range? number Tiles; 30 by default.
---@field radius? number
---@field team? integer It passes through this team.
---@field pierce? integer How many bodies it goes through.
---@field color? Color
---@field kind? string Handed to the mode's `on_hit`, like the next two.
---@field damage? number
---@field tag? number

---@class World
---@field width integer In tiles.
---@field height integer In tiles.
---@field start Cell
---@field goal Cell? The one nearest to the start.
---@field goals Cell[]
---@field revision integer Changes whenever a tile or a terrain's rules do.
---@field time number Seconds of play, not counting pauses.
---@field tick integer Ticks of play, not counting pauses.
---@field tick_rate integer Ticks a second.
---@field paused boolean Set it to stop actors, timers and time. Actions still arrive.
---@field settings table<string, any> The mode's settings.
---@field options { difficulty: number?, sandbox: boolean, map: boolean, maps: string[]?, level: { number: integer, version: integer }?, daily: string? } What the player asked for. `maps` has the ids, if `--map` named a mod's maps. `level` is from a code, and `daily` is a date, which the seed then follows.
---@field preferences table<string, any> The player's `challenge`, `aim_help` and `toggle_fire`.
---@field messages string[] The lines now showing, oldest first.
local World = {}

--- Replaces the maze, its actors and its timers with a new maze of `width` by `height` cells. Walls are solid tiles
--- between the cells unless `thin`. The run's seed and `variant` decide the maze; by default it is the next one.
--- With a `seed` of its own, it and its terrain are the same in any run.
--- `rooms` opens that many rooms, and `passage` is a cell's width in tiles. With `watch`, a thin maze starts blank and
--- `carve_on` shows its making. Only the mode's own mods may call it.
---@param options { width: integer, height: integer, braid: number?, rooms: integer?, passage: integer?, thin: boolean?, variant: integer?, seed: integer?, generator: string?, watch: boolean? }
function World:carve(options) end

--- Replaces the maze, its actors and its timers with a maze in any format: the one given, or else the one from `--map`.
---@param text string?
---@param thin boolean? Makes a text map's walls thin, if they lie only between cells.
function World:load_map(text, thin) end

--- Whether a wall runs right from a corner, and whether one runs down. The border and solid tiles' faces count.
---@param x integer
---@param y integer
---@return boolean across, boolean down
function World:walls_from(x, y) end

--- Raises or removes a thin wall.
---@param cell Cell
---@param side Direction
---@param wall boolean
function World:set_wall(cell, side, wall) end

--- The walls in sight, once for each visible arc, and those arcs' lowest and highest bearings, anticlockwise. A wall's
--- number is twice that of its top or left corner, `y * (width + 1) + x`, plus 1 if it runs down.
---@param from Point
---@param reach integer
---@return integer[] walls, number[] arcs
function World:visible_walls(from, reach) end

--- Sends text to the program in a seat, if the command line put one there.
---@param seat integer
---@param text string
function World:send(seat, text) end

--- The oldest line from the program in a seat that has not been taken.
---@param seat integer
---@return string?
function World:receive(seat) end

--- Gives the maze a code that carries `number`, from which the mode must be able to build it again. The window then
--- keeps the fastest win of it as a ghost.
---@param number integer From 0 to 2^53. Below 2^35 the code is as short as it gets.
---@return string
function World:level_code(number) end

--- Replaces all terrain. `cover` gives each terrain's share of the open tiles, and `patch` the most tiles in a clump.
---@param options { cover: table<string, number>, patch: integer? }
function World:scatter(options) end

--- Turns as few tiles as it can into path, so that the level is fair from the start, and from where `actor` is.
--- `rough` is quicker, and may turn a few more.
---@param options? { pace: number?, health: number?, max_damage: number?, actor: Actor?, rough: boolean? }
---@return integer? paved How many, or nil if walls part the start from the goal.
function World:make_fair(options) end

--- Off the grid, it is the wall.
---@param cell Cell | Point
---@return Terrain
function World:terrain_at(cell) end

---@param cell Cell | Point
---@param terrain string
---@return boolean changed False off the grid, or if it would bury an actor.
function World:set_tile(cell, terrain) end

---@param terrain string
---@return integer
function World:count_tiles(terrain) end

--- Where one press takes a walker, or nil if that way is shut.
---@param from Cell
---@param direction Direction
---@return Cell?
function World:step(from, direction) end

--- The cheapest route for a walker, or nil if there is none.
---@param from Cell
---@param to Cell
---@param with_cells boolean?
---@return Route?
function World:route(from, to, with_cells) end

--- The ways on from a cell, for someone who sees `sight` tiles each way and knows where the goal is.
---@param from Cell
---@param sight integer
---@return Prospect[]
function World:prospects(from, sight) end

--- Walks `count` times by such prospects, each a little misjudged, and returns the walks that reached the goal before
--- paying `cost` or taking `damage`. The same maze always gives the same walks.
---@param options? { sight: integer?, count: integer?, cost: number?, damage: number? }
---@return Trial[]
function World:trials(options) end

--- Searches from the start to the nearest goal, with `dijkstra` unless told `dfs`, `bfs` or `astar`. The world keeps its
--- visits and its route until the next search.
---@param options? { algorithm: string?, from: Cell?, to: Cell? }
---@return SearchResult
function World:search(options) end

--- The latest search's nth visit.
---@param number integer
---@return Cell?
function World:visit(number) end

--- Adds a tile to a layer of paint, which `ui:paint` draws and no rule can read. Only the mode's mods may paint.
---@param layer string
---@param cell Cell
function World:paint(layer, cell) end

--- Paints some of the latest search's visits, counted from 1.
---@param layer string
---@param first integer
---@param last integer
function World:paint_visits(layer, first, last) end

--- Paints the latest search's route.
---@param layer string
function World:paint_route(layer) end

--- Empties a layer of paint.
---@param layer string
function World:wipe(layer) end

--- Shows that many more walls of a carving that is watched. Returns where it has got to, or nil once it is finished.
---@param count integer
---@return Cell?
function World:carve_on(count) end

---@return Figures
function World:figures() end

--- The maze as a file's text.
---@param format? "text" | "maze" | "micromouse"
---@return string
function World:map_text(format) end

--- Joins each node to a random earlier one, up to 100,000 nodes.
---@param nodes integer
---@param most_neighbours integer?
---@return Tree
function World:random_tree(nodes, most_neighbours) end

--- The tree that a list of each node's neighbours describes.
---@param neighbours integer[][]
---@return Tree
function World:tree(neighbours) end

--- Puts solid terrain on a tile, unless that has an actor on it or is the only way to somewhere.
---@param cell Cell
---@param terrain string
---@return boolean placed
function World:place_obstacle(cell, terrain) end

--- Takes an obstacle away, and puts back the ground that it covered.
---@param cell Cell
---@return boolean removed
function World:remove_obstacle(cell) end

--- A path tile that is `min` to `max` steps away, if there is one.
---@param from Place
---@param min integer
---@param max integer
---@return Cell?
function World:random_path_tile(from, min, max) end

--- Whether no wall lies between two places.
---@param from Place
---@param to Place
---@return boolean
function World:can_see(from, to) end

--- The angle at which a free body should head to get somewhere, or nil if it cannot.
---@param from Place
---@param to Place
---@return number?
function World:way_to(from, to) end

--- Adds an actor.
---@param options SpawnOptions
---@return Actor
function World:spawn(options) end

--- The actor with that id, unless it has been removed.
---@param id integer
---@return Actor?
function World:actor(id) end

--- Every actor, or those of one team.
---@param team integer?
---@return Actor[]
function World:actors(team) end

---@param team integer
---@return integer
function World:count_actors(team) end

--- The living free bodies within `reach`, nearest first.
---@param place Place
---@param reach number
---@param team integer?
---@return Actor[]
function World:bodies_near(place, reach, team) end

--- Fires a shot, which the mode's `on_hit` hears of when it meets a body or a wall.
---@param options ShotOptions
function World:shoot(options) end

---@param place Place
---@param reach number
---@param team integer?
---@return { x: number, y: number, angle: number }[]
function World:shots_near(place, reach, team) end

function World:clear_shots() end

--- Throws particles, which are only decoration. They fly up to `reach` tiles, within `spread` radians around `angle`.
---@param place Place
---@param options? { color: Color?, count: integer?, reach: number?, size: number?, angle: number?, spread: number?, seconds: number? }
function World:burst(place, options) end

--- Leaves a blot on the floor. The latest 400 stay.
---@param place Place
---@param size number
---@param color Color
function World:mark(place, size, color) end

--- Adds to a named sum.
---@param name string
---@param amount number? 1 by default.
function World:count(name, amount) end

--- Returns every sum, and starts them all again. Only the mode's mods may call it.
---@return table<string, number>
function World:take_counters() end

--- Where a seat's mouse or stick points, if it has ever pointed.
---@param seat integer? The first by default.
---@return number?
function World:aim(seat) end

--- The actor that a seat steers.
---@param seat integer? The first by default.
---@return Actor?
function World:seated(seat) end

---@param action string
---@param seat integer? The first by default.
---@return boolean
function World:is_down(action, seat) end

--- An action's key as the player knows it. While drawing, that is the one that they have chosen, on the device in use.
---@param action string Or `menu`.
---@return string
function World:key_name(action) end

--- Shows the player a line.
---@param text string
---@param seconds number? 3 by default.
function World:message(text, seconds) end

---@param sound string
---@param at Place? Far sounds are quieter.
function World:play_sound(sound, at) end

--- Runs one of the mod's hooks once, later, with a copy of `data`.
---@param seconds number
---@param hook string
---@param data any
---@return integer timer
function World:after(seconds, hook, data) end

--- Runs a hook again and again, with a copy of `data`.
---@param seconds number
---@param hook string
---@param data any
---@return integer timer
function World:every(seconds, hook, data) end

---@param timer integer
function World:cancel(timer) end

--- A definition's fields, with its `id` and `name`.
---@param kind string
---@param name string
---@return any
function World:definition(kind, name) end

--- Every definition of a kind, in the order in which they were made.
---@param kind string
---@return any[]
function World:definitions(kind) end

---@param kind string
---@param name string
---@return boolean
function World:is_defined(kind, name) end

--- A text that changes whenever a file that defines or patches a definition does.
---@param kind string
---@param name string
---@return string
function World:revision_of(kind, name) end

--- Calls a definition's function with `world` and these arguments, on its own mod's budget. If it has none, or that
--- fails, nothing is returned and the caller goes on. Only the mode's mods and the definition's own may call it.
---@param kind string
---@param name string
---@param field string
---@param ... any
---@return any ...
function World:call(kind, name, field, ...) end

--- The error that has switched a definition's function off, with its mod, file and line; nil while it works.
---@param kind string
---@param name string
---@param field string
---@return string?
function World:get_error(kind, name, field) end

--- Nil if the mode has no director, or it has failed. Only the mode's mods may call it.
---@param result table
---@return Decision?
function World:ask_director(result) end

--- Ends a level as far as `sim` is concerned, which prints these figures. Only the mode's mods may call it.
---@param figures table
function World:report(figures) end

--- Asks for every mod's `state` to be saved once this tick is over.
function World:save() end

--- Keep its `id` in `state`, not the actor itself.
---@class Actor
---@field id integer
---@field exists boolean False once it has been removed, when all else about it is an error.
---@field seat integer? The seat that steers it.
---@field kind string? As it was spawned, like `team`.
---@field team integer
---@field facing number It can be set.
---@field damage_taken number All the health that it has ever lost.
---@field velocity Point A free body's, in tiles a second.
---@field distance number The tiles that a free body has covered under its own power.
---@field moving_time number The seconds that took.
---@field spacing number The distance that a free body tries to keep from its own team, up to 8. It can be set.
---@field x number
---@field y number
---@field cell Cell The tile under its centre.
---@field health number
---@field max_health number
---@field hurt_at number? The `world.time` at which it last lost health.
---@field pace number Tiles a second on a path. It can be set.
---@field color Color It can be set.
---@field cost integer The sum of the costs of the tiles that it has walked onto.
---@field moving boolean
---@field set_out_at number? The `world.time` of its first move.
local Actor = {}

--- Where a walker will next be able to steer, how soon, and whether a tap is already waiting.
---@return Cell cell, number seconds, boolean has_tapped
function Actor:next_stop() end

---@param amount number
function Actor:hurt(amount) end

---@param amount number
function Actor:heal(amount) end

--- Moves it at once. The old tile's `on_leave` runs but not the new one's `on_enter`, so portals cannot loop.
---@param cell Cell
---@return boolean moved False if the tile is solid.
function Actor:move_to(cell) end

--- Multiplies its speed for a while. A mod's second call replaces its first.
---@param factor number
---@param seconds number
function Actor:slow(factor, seconds) end

--- Multiplies a stat for a while. The same source refreshes its factor, and 0 seconds ends it.
---@param stat string The engine reads "speed"; any other is the scripts' own.
---@param factor number
---@param seconds number
---@param source string? The calling mod by default.
function Actor:modify(stat, factor, seconds, source) end

--- The product of the factors now on a stat.
---@param stat string
---@return number
function Actor:factor(stat) end

--- The factors now on it.
---@return Modifier[]
function Actor:modifiers() end

--- The angle and the distance to a place.
---@param place Place
---@return number angle, number distance
function Actor:towards(place) end

--- Has a free body follow the cheapest way to an actor, stopping within `keep` tiles if it can see it. Eight actors
--- can be chased at once.
---@param target Actor
---@param keep number?
function Actor:chase(target, keep) end

--- Has a free body go one way, at a multiple of its pace.
---@param angle number
---@param share number? 1 by default.
function Actor:head(angle, share) end

--- Ends `chase` or `head`.
function Actor:stop() end

--- Adds to a free body's velocity.
---@param angle number
---@param speed number
function Actor:shove(angle, speed) end

--- Only the mode's own mods may remove a player.
function Actor:remove() end

--- The cells that a generator carves, counted from 0. It starts with every wall up, and `math.random` follows the level.
---@class Maze
---@field width integer
---@field height integer
local Maze = {}

--- Removes one of a cell's walls. The border stays.
---@param x integer
---@param y integer
---@param side Direction
function Maze:open(x, y, side) end

--- Puts a wall back.
---@param x integer
---@param y integer
---@param side Direction
function Maze:close(x, y, side) end

---@param x integer
---@param y integer
---@param side Direction
---@return boolean
function Maze:is_open(x, y, side) end

--- Nodes counted from 1, with one way between any two. It is a handle: in `state`, keep each node's neighbours.
---@class Tree
---@field nodes integer
local Tree = {}

---@param node integer
---@return integer[]
function Tree:neighbours(node) end

--- The nodes of a longest path.
---@return integer[]
function Tree:diameter() end

--- A random walker's exact expected steps from one node to another.
---@param from integer
---@param to integer
---@return number?
function Tree:expected_steps(from, to) end

--- A simulated player's keys.
---@class Controls
local Controls = {}

---@param action string
function Controls:tap(action) end

---@param action string
function Controls:hold(action) end

---@param action string
function Controls:release(action) end

--- Taps each of the ways in turn, just in time. `play` is next called once they are done, or something has upset them.
---@param ways string The letters u, r, d and l.
---@param hesitation number? Seconds of standing still before each turn.
function Controls:walk(ways, hesitation) end

--- Says that this level cannot be finished. Its report then has `stuck`, and `playtest` names the seed.
---@param why string
function Controls:stuck(why) end

--- Points the mouse.
---@param angle number
function Controls:aim(angle) end

--- Says what kind of player this is. Every report then has it as `player`.
---@param traits table
function Controls:describe(traits) end
