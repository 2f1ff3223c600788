---@meta
-- What a mod can define. Point lua-language-server at this folder for completion and checks.

---@alias Direction "up" | "right" | "down" | "left"
---@alias Color string | integer[] A CSS colour, or red, green, blue and optionally alpha from 0 to 255.

--- A tile, counted from 0 at the top left.
---@class Cell
---@field x integer
---@field y integer

--- A place in tiles. The centre of the tile (3, 4) is (3.5, 4.5).
---@class Point
---@field x number
---@field y number

--- What a setting or a field may be.
---@class Spec
---@field type? "boolean" | "number" | "integer" | "text" | "color" | "size" | "picture" | "list" | "map" | "record" | "function" | "data" It may be left out if `default` makes it plain.
---@field title? string Its name on the settings and mods screens.
---@field about? string
---@field default? any
---@field required? boolean
---@field min? number
---@field max? number
---@field step? number What its slider moves by.
---@field at_most? string Another number in the same table, which this one may not exceed.
---@field options? string[] The choices, for text.
---@field names? string The kind of definition that its text names. It is checked, and becomes the full id.
---@field of? Spec The items of a list or a map.
---@field fields? table<string, Spec> The fields of a record.

--- How much of a terrain generated levels get.
---@class Spawn
---@field share? number Its share of a level's terrain, from 0 to 1.
---@field weight? number Its claim on whatever the shares leave over.
---@field from_difficulty? number The lowest difficulty at which it appears.
---@field to_difficulty? number The highest difficulty at which it appears.

---@class TerrainFields
---@field symbol? string One character, for text maps. Without it, a free letter is chosen.
---@field color? Color The colour of its tiles.
---@field pattern? "none" | "bubbles" | "streaks" | "waves" | "dots" | "arrows" | "grass" | "cracks" | "crosses" | "rings" | "diamonds" | "bricks" | "spikes" The mark that tells it apart when colour cannot.
---@field image? string A PNG or SVG of the whole tile, in place of the pattern. It is turned to match `push`.
---@field cost? integer The price of entering a tile, from 1 to 255.
---@field speed? number The share of normal speed, from 0.01 to 5.
---@field damage? number Health lost a second.
---@field solid? boolean Whether it blocks the way.
---@field slide? boolean Whether a walker carries straight on until other ground or a wall.
---@field push? Direction The way that it carries a walker.
---@field teleport? boolean Whether it sends whoever enters to its next tile, in reading order. Generated levels get one pair.
---@field sound? string What plays as the player enters: a sound, or a WAV or Ogg file in the mod.
---@field tags? string[] Words by which other mods can find it.
---@field hint? string The line that introduces it to a player.
---@field spawn? Spawn How much of it generated levels get. Without it they get none.
---@field on_enter? fun(world: World, actor: Actor, cell: Cell) An actor has come onto a tile.
---@field on_stay? fun(world: World, actor: Actor, cell: Cell) An actor is on a tile; called each tick.
---@field on_leave? fun(world: World, actor: Actor, cell: Cell) An actor has left a tile.

--- A terrain as scripts read it: frozen, with defaults filled in and without its functions.
---@class Terrain: TerrainFields
---@field id string
---@field name string
---@field cost integer
---@field speed number
---@field damage number
---@field tags string[]

--- A director may add fields of its own.
---@class Decision
---@field difficulty? number From 0 to 1.
---@field countermeasures? string[]
---@field reason? string A sentence for the player.

---@class DirectorFields
---@field mode? string The mode whose results it judges; `base:adaptive` by default.
---@field settings? table<string, Spec> What `--set` can change.
---@field judge? fun(result: any, memory: table, settings: table<string, any>, world: World): Decision Required. `memory` is saved, and `world` can only be read.
---@field fit? fun(world: World, reports: table[], options: { weights: boolean }): table?, string? For `calibrate`: returns the contents of a `calibration.yaml`, or nil and the reason.

--- A figure of a mode's reports, for the statistics screen.
---@class Measure
---@field figure string Its name, with dots leading into tables: `bots.0.coins`.
---@field title string
---@field lowest? boolean Whether less is better.
---@field won? boolean Whether only levels that were won count.

---@class ModeFields
---@field title? string Its name on screen.
---@field about? string A line for its card on the title screen.
---@field icon? string The square picture on that card.
---@field listed? boolean Whether it has a card.
---@field least_room? string The fewest units that its `draw` can do with, such as "500x375". Text grows only that far.
---@field labels? table<string, string> Actions' names on screen.
---@field menu? string[] The actions that the pause menu offers, for whoever has no key for them.
---@field bests? Measure[] Its bests. A report with `practice = true` sets none.
---@field plots? Measure[] What is plotted over time; by default, `difficulty`.
---@field code_letter? string The capital letter that starts its level codes.
---@field code_version? integer Raise this when a code's number comes to make another maze.
---@field daily? boolean Whether it can play a daily maze. The first such mode does.
---@field tick_rate? integer Ticks a second; 60 by default.
---@field tick_limit? integer The ticks without a report after which `sim` gives up.
---@field seats? integer How many players take part.
---@field actions? table<string, string | string[]> Each action's default keys. `up`, `down`, `left` and `right` steer.
---@field settings? table<string, Spec> What `--set` can change.
---@field results? table<string, Spec> The figures that `consult` takes.
---@field director? string Its default director.
---@field player? string Its default simulated player.
---@field film_size? string The pixels of its films, such as "1920x1080".
---@field pointer? boolean Whether it is aimed with the mouse, which then shows as a cross.
---@field on_start? fun(world: World) Required. The run begins.
---@field on_tick? fun(world: World) Each tick that is not paused.
---@field on_action? fun(world: World, action: string, seat: integer) An action was pressed, paused or not.
---@field on_goal? fun(world: World, actor: Actor) An actor came to the goal.
---@field on_death? fun(world: World, actor: Actor) An actor's health ran out.
---@field on_hit? fun(world: World, hit: Hit) A shot met a body or a wall. It has done no damage yet.
---@field on_touch? fun(world: World, player: Actor, other: Actor) A seat's body overlaps another; called each tick.
---@field on_reload? fun(world: World) Edited mods have been swapped in.
---@field on_blur? fun(world: World) The window lost the keyboard or the gamepad, and will wait for a press.
---@field on_stop? fun(world: World) `sim` ran out of keys.
---@field consult? fun(world: World, result: table): Decision? Puts a result to the director, for `mazewright director`.
---@field draw? fun(world: World, ui: Ui) Draws a frame. It must leave `state` alone.

---@class PlayerFields
---@field mode? string The mode that it plays; `base:adaptive` by default.
---@field settings? table<string, Spec> What `--set` can change.
---@field play? fun(world: World, controls: Controls, memory: table, settings: table<string, any>): integer? Required. Returns the ticks until its next call.

---@class GeneratorFields
---@field weight? number Its claim on Adaptive's levels; the backtracker has 1.
---@field algorithm? "backtracker" | "kruskal" | "prim" | "wilson" | "eller" | "hunt-and-kill" | "growing-tree" | "division" The engine's own, used if there is no `carve`.
---@field carve? fun(maze: Maze) Opens walls. Whatever it leaves apart is then joined at random.

--- Each `maps/NAME.txt` in a mod defines a map. `map.yaml` or a script can add the other fields.
---@class MapFields
---@field text? string Required. A text map, an arena maze or a micromouse maze.
---@field hint? string The line shown while it is played.
---@field from_difficulty? number With this, it takes the place of one generated level, once the player has come that far.

--- An opponent for the arena, which `builtin:NAME` enters.
---@class BotFields
---@field title? string Its name in a match.
---@field answer? fun(world: World, frame: string, memory: table): string? Returns its lines. A fair bot reads only the frame.

---@class HookFields
---@field run? fun(world: World, data: any) Required. A timer that names this hook has fired.

--- Converts the `state` that an older version of the mod saved. It runs once for each save, before the mod loads with it.
---@class MigrationFields
---@field version? string Required. It runs for a save from any version of the mod below this one.
---@field run? fun(saved: table) Required. Changes `saved`, which is also the global `state` meanwhile. New starting values are added afterwards.

--- Each WAV or Ogg file in a mod defines a sound named for the file, to which only `volume` applies.
---@class SoundFields
---@field wave? "sine" | "triangle" | "square" | "saw" | "noise"
---@field pitch? number[] Hertz, spread evenly over its length.
---@field glide? boolean Whether it slides from one pitch to the next, rather than stepping.
---@field seconds? number Its length.
---@field volume? number How loud it starts, from 0 to 1; it dies away to nothing.

--- A look. What it leaves out comes from the first theme that gives every colour and number.
---@class ThemeFields
---@field title? string Its name in the settings.
---@field background? Color Behind everything.
---@field panel? Color Plates and menus.
---@field well? Color Key caps, and the empty part of a bar.
---@field text? Color Most writing.
---@field faint? Color Labels.
---@field ink? Color Outlines on the floor.
---@field player? Color The player, and the focus in menus.
---@field rival? Color Whoever is raced.
---@field good? Color A win, health, the goal.
---@field fair? Color Between good and bad.
---@field bad? Color A loss, on a panel.
---@field info? Color Plots, stones and ghosts.
---@field alert? Color Danger, on the floor.
---@field margin? number The gap between panels.
---@field radius? number Of their corners.
---@field terrain? table<string, Color> Other colours for terrain, by its id.
---@field pictures? table<string, string> The mod's own files to show for other pictures, such as `base:assets/player.svg`.
---@field logo? string The picture beside the title, and the window's icon.
---@field backdrop? string The mode that plays itself behind the title.
---@field move_sound? string For moving through a menu.
---@field choose_sound? string For choosing from one.

--- The global `theme`.
---@class Theme
---@field background string
---@field panel string
---@field well string
---@field text string
---@field faint string
---@field ink string
---@field player string
---@field rival string
---@field good string
---@field fair string
---@field bad string
---@field info string
---@field alert string
---@field margin number
---@field radius number
---@field label TextOptions Small and faint.
---@field body TextOptions
---@field figure TextOptions Large.

---@class Declarations
---@field terrain fun(name: string, fields: TerrainFields)
---@field director fun(name: string, fields: DirectorFields)
---@field mode fun(name: string, fields: ModeFields)
---@field player fun(name: string, fields: PlayerFields)
---@field generator fun(name: string, fields: GeneratorFields)
---@field map fun(name: string, fields: MapFields)
---@field bot fun(name: string, fields: BotFields)
---@field hook fun(name: string, fields: HookFields)
---@field migration fun(name: string, fields: MigrationFields)
---@field sound fun(name: string, fields: SoundFields)
---@field theme fun(name: string, fields: ThemeFields)
---@field weapon fun(name: string, fields: WeaponFields)
---@field enemy fun(name: string, fields: EnemyFields)
---@field pickup fun(name: string, fields: PickupFields)
---@field countermeasure fun(name: string, fields: CountermeasureFields)
---@field axis fun(name: string, fields: AxisFields)
---@field calibration fun(name: string, fields: CalibrationFields)

---@class Define: Declarations
---@field kind fun(name: string, fields: table<string, Spec>) Adds a kind of definition, for a mode of your own to read.

--- Adds a definition, whose id is `mod:name`.
---@type Define
define = nil

--- Sets fields of a definition, which may be another mod's. `false` takes away a field that has no default, and
--- `remove = true` the whole definition.
---@type Declarations
patch = nil

--- Defines something again from nothing, under its old id.
---@type Declarations
replace = nil
