---@meta
-- A mod's own globals, and those of its tests.

--- The mod's own memory. It holds plain values only, survives reloads, and is saved with the player's progress, even
--- while the mod is switched off.
---@type table<string, any>
state = {}

--- The values of the settings in the mod's `mod.yaml`, frozen.
---@type table<string, any>
settings = {}

--- The player's theme, frozen, with each colour as `#rrggbb`. It is empty until every mod has loaded, so read it in
--- callbacks.
---@type Theme
theme = nil

--- A frozen copy of what another mod's `init.lua` returned, or nil for an optional dependency that is absent. The mod
--- must be `base`, which offers `screen` and `widgets`, or be listed in `mod.yaml`.
---@param mod string
---@return any
function import(mod) end

--- The game that a test starts with.
---@class TestSetup
---@field mode? string By default the director's, or `base:adaptive`.
---@field map? string A text map.
---@field map_named? string A map's id, or a mod's name for all of its maps.
---@field seed? integer 0 by default.
---@field difficulty? number As for `--difficulty`.
---@field director? string As for `--director`.
---@field player? string A simulated player to seat.
---@field settings? table<string, any> As for `--set`.
---@field script? string Lua that is loaded after every mod, to patch what is in the test's way.

--- Drives the game in a test. A script that fails meanwhile fails the test.
---@class TestGame
---@field keys fun(text: string) Plays input written as for `sim --keys`, until the player is at rest.
---@field wait fun(seconds: number) Lets time pass.
---@field aim fun(angle: number) Points the mouse.
---@field play_level fun(): table Ticks until a level ends, and returns its report.
---@field reports fun(): table[] The reports since the last call.
---@field ask_director fun(result: table): table As `mazewright director` does.

--- In `tests/*.lua`: declares a test, which gets a new game. The set-up may be left out.
---@param name string
---@param setup TestSetup
---@param body fun(world: World, game: TestGame)
---@overload fun(name: string, body: fun(world: World, game: TestGame))
function test(name, setup, body) end

--- In a test: fails unless two values are equal, tables field by field.
---@param actual any
---@param expected any
---@param tolerance number? For numbers; a millionth by default.
function expect(actual, expected, tolerance) end
