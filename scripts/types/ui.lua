---@meta
-- What a mode's `draw` paints with.

---@class TextOptions
---@field size? number 18 by default.
---@field color? Color The theme's `text` by default.
---@field align? "left" | "center" | "right" Which part of each line lies at `x`.
---@field width? number Lines wrap at this width.

---@class ViewOptions
---@field name? string Tells this camera from others in the same frame.
---@field x? number
---@field y? number
---@field width? number
---@field height? number
---@field follow? Actor Kept in the middle, as far as the maze's edges allow.
---@field centre? Point Likewise, for what is not an actor.
---@field steered? Point What the mouse steers, if that is not the first seat's actor.
---@field lead? Point An offset from `follow`, in tiles.
---@field shake? Point An offset that is neither eased nor seen by the mouse.
---@field tile? number The least width of a tile. A maze that does not fit at that size scrolls.
---@field max_tile? number The greatest width of a tile; 64 by default.
---@field margin? number The tiles of room to leave beyond the maze's edges.
---@field overview? number From 0 to 1, how far to pull back towards the whole maze.

--- Its units grow with the window, and with the player's text size, but there is always room for the mode's `least_room`.
---@class Ui
---@field width number
---@field height number
---@field visible { x: number, y: number, width: number, height: number } What can be seen; in a view, in tiles.
---@field between_ticks number How far this frame is from the tick before last to the last, from 0 to 1.
---@field time number Seconds on a clock that never pauses, for decoration. With reduced motion it stays at 0.
---@field reduced_motion boolean The engine already leaves out shake, lead and particles then.
---@field flash number How bright the player wants flashes, from 0 to 1.
---@field paused boolean Whether the window is holding the game still.
---@field gamepad boolean Whether a gamepad was the last thing to be touched.
---@field ghost { x: number, y: number, seconds: number }? Where the best run of this level's code was by now, and its time.
local Ui = {}

---@param color Color
function Ui:background(color) end

---@param x number
---@param y number
---@param width number
---@param height number
---@param color Color
---@param radius number? Of its corners.
function Ui:rect(x, y, width, height, color, radius) end

---@param x number
---@param y number
---@param radius number
---@param color Color
function Ui:disc(x, y, radius, color) end

--- A disc that fades towards its rim.
---@param x number
---@param y number
---@param radius number
---@param color Color
function Ui:glow(x, y, radius, color) end

---@param x number
---@param y number
---@param radius number
---@param width number
---@param color Color
function Ui:ring(x, y, radius, width, color) end

---@param x0 number
---@param y0 number
---@param x1 number
---@param y1 number
---@param width number
---@param color Color
function Ui:line(x0, y0, x1, y1, width, color) end

--- Leaves a pool of light, and lays `color` over the rest, ever more thickly from half its radius outwards.
---@param x number
---@param y number
---@param radius number
---@param color Color
function Ui:light(x, y, radius, color) end

--- Makes a click here press an action, or with `menu` open the pause menu. Returns whether the mouse is over it.
---@param action string
---@param x number
---@param y number
---@param width number
---@param height number
---@return boolean
function Ui:button(action, x, y, width, height) end

--- One of the mod's pictures, or another's as `mod:path`. It is multiplied by `color`, and turned by `angle` radians.
---@param file string
---@param x number
---@param y number
---@param width number
---@param height number
---@param options? { color: Color?, angle: number? }
function Ui:image(file, x, y, width, height, options) end

--- The colour that is `share` of the way from one to another.
---@param from Color
---@param to Color
---@param share number
---@return Color
function Ui:mix(from, to, share) end

---@param text string
---@param x number
---@param y number Its top.
---@param options TextOptions?
---@return number width, number height
function Ui:text(text, x, y, options) end

---@param text string
---@param options TextOptions?
---@return number width, number height
function Ui:measure(text, options) end

--- As much of the first line of `text` as fits in `width`.
---@param text string
---@param width number
---@param size number
---@return string
function Ui:shorten(text, width, size) end

--- Clips `draw` to an area, and measures from its corner in units `factor` times as large.
---@param x number
---@param y number
---@param width number
---@param height number
---@param factor number
---@param draw fun()
function Ui:box(x, y, width, height, factor, draw) end

--- Opens a viewport onto the maze. Inside `draw`, everything is measured in tiles.
---@param options ViewOptions
---@param draw fun()
function Ui:view(options, draw) end

--- The maze's tiles, in a view.
---@param plain boolean? Flat squares, as for a minimap.
---@param part? "floor" | "walls" Only that, so that paint can go between the two.
function Ui:ground(plain, part) end

--- A layer of `world:paint`, in a view. It costs the same in a maze of any size.
---@param layer string
---@param color Color
function Ui:paint(layer, color) end

--- Every actor, in a view.
function Ui:actors() end

--- What `world:mark` has left on the floor, in a view.
function Ui:marks() end

--- The particles of `world:burst`, in a view.
function Ui:particles() end

--- Every shot in flight, in a view.
function Ui:shots() end

--- One tile of a terrain, as for a legend.
---@param terrain string
---@param x number
---@param y number
---@param size number
function Ui:swatch(terrain, x, y, size) end

--- Where an actor is drawn, which is between where two ticks left it.
---@param actor Actor
---@return number x, number y
function Ui:position(actor) end

--- A line through the centres of cells, in a view.
---@param cells Cell[]
---@param width number
---@param color Color
function Ui:path(cells, width, color) end

--- A line along everywhere that a walker has been, in a view.
---@param actor Actor
---@param width number
---@param color Color
function Ui:trail(actor, width, color) end

--- Fades what `draw` draws. At 0 or less it is not called.
---@param opacity number
---@param draw fun()
function Ui:fade(opacity, draw) end

--- Repeats what `draw` drew in the last frame if that had the same name and values, without calling it. The values must
--- be all that it shows, but for the theme, the keys and the window's size. It should not ease, or open a view.
---@param name string
---@param draw fun()
---@param ... string | number | boolean | nil
function Ui:keep(name, draw, ...) end

--- A number that follows `target`, covering two thirds of the way in `lag` seconds.
---@param name string
---@param target number
---@param lag number? 0.15 by default.
---@return number
function Ui:ease(name, target, lag) end

--- The seconds for which every frame has asked about `name`.
---@param name string
---@return number
function Ui:age(name) end
