---@meta
-- What mods can add to the mode `waves`. Times are in seconds, lengths in tiles and angles in radians.

--- Weapons take the keys 1 to 9 in the order in which they are defined.
---@class WeaponFields
---@field title? string Its name on screen.
---@field image? string Its picture in the HUD.
---@field color? Color The colour of its shots.
---@field sound? string
---@field damage? number Of each pellet.
---@field interval? number The time between shots.
---@field pellets? integer How many fly at each shot.
---@field spread? number The angle that they cover.
---@field speed? number Of its shots, in tiles a second.
---@field range? number
---@field pierce? integer How many enemies a shot goes through.
---@field clip? integer Shots between reloads.
---@field reserve? integer Shots carried besides.
---@field reload? number The time that a reload takes.
---@field recoil? number The speed at which a shot pushes the player back. It also shakes the view.
---@field knockback? number The speed at which a pellet pushes an enemy of mass 1.
---@field on_fire? fun(world: World, player: Actor)
---@field on_hit? fun(world: World, enemy: Actor, hit: Hit) Called after the damage.

---@class Weapon: WeaponFields
---@field id string
---@field name string

--- An enemy stops and shows its attack, makes it, and then chases again.
---@class EnemyAttack
---@field kind? "lunge" | "shot" A lunge hurts by touch.
---@field range? number It attacks from this near, up to 9.
---@field warning? number The time for which it shows the attack; 0.4 at least.
---@field lead? number It aims at where the player will be after this time.
---@field damage? number
---@field speed? number Of the lunge or the shots, in tiles a second.
---@field seconds? number How long it lunges, or stands after shooting.
---@field count? integer Shots at once.
---@field spread? number The angle that they cover.
---@field rest? number The time before it can attack again.

---@class EnemyFields
---@field image? string Its picture, facing right. White takes its colour.
---@field color? Color
---@field radius? number From 0.05 to 0.49.
---@field health? number A grunt has 30.
---@field pace? number Tiles a second; the player's is 5.2.
---@field mass? number How well it stands up to knockback.
---@field keep? number It comes no nearer than this while it can see the player.
---@field points? integer For killing it.
---@field spawn? { from_wave: integer?, weight: number? } When and how often waves bring it. Without this, only a countermeasure does.
---@field attack? EnemyAttack
---@field splits? { into: string, count: integer? } What it becomes when it dies.
---@field on_spawn? fun(world: World, enemy: Actor)
---@field on_death? fun(world: World, enemy: Actor)

---@class Enemy: EnemyFields
---@field id string

--- A timed factor on one of the player's stats: "speed", which hurries reloads too, "damage", or "switching", which is locked at 0.
---@class Boost
---@field stat string
---@field factor? number
---@field seconds? number

---@class PickupFields
---@field title? string Shown when it is taken.
---@field image? string White takes its colour.
---@field color? Color
---@field drop? number The chance that a dead enemy leaves one.
---@field seconds? number How long it lies there.
---@field heal? number
---@field ammo? number The share of every reserve that it refills.
---@field boost? Boost
---@field on_take? fun(world: World, player: Actor)

---@class Pickup: PickupFields
---@field id string
---@field name string

--- What countermeasures can tune. The rules start afresh each time, so nothing needs putting back.
---@class WaveRules
---@field spawn_interval number A factor on the time between groups of enemies.
---@field spacing number Two enemies that are closer than this push apart.
---@field arrival_distance number A factor on how far from the player enemies arrive.
---@field cover number The share of a blow that reaches a player beside a crate.
---@field ammo table<string, number> A factor on each weapon's clip and reserve, by id.

--- A countermeasure's handle. Its modifiers, pickups, enemies and obstacles go when it stops.
---@class Effect
---@field strength number From 0 to 1.
---@field memory table Plain data that lasts until it stops.
---@field wave integer
---@field wave_size integer How many enemies the wave has of its own.
---@field scale fun(factor: number): number The factor at this strength: 1 at none, and `factor` at full.
---@field modify fun(stat: string, factor: number, seconds: number) Puts a factor on the player, or refreshes it.
---@field drop fun(pickup: string, boost: Boost?) Leaves a pickup near the player.
---@field send fun(enemy: string, changes?: { health: number?, pace: number? }) Adds an enemy to the wave.
---@field obstacle fun(terrain: string, cell: Cell?): boolean Places one, by default near the player, without sealing a route. Its latest eight stay.
---@field refill fun(reserve: number, clip: number?) Adds these shares of every weapon's reserve and clip.
---@field favourite_weapon fun(): string? The id of the weapon that has been held longest.

--- Of several that answer the same axis, style and skill, the one defined last is used.
---@class CountermeasureFields
---@field title? string Its name in the director's reasons.
---@field badge? string Shown while it is in force. Give one to whatever acts on the player.
---@field axis? string The axis that it answers. Without one, only `--set countermeasures` starts it.
---@field style? "high" | "low" The side of that axis.
---@field skill? "high" | "low" An assist is for low skill, and a disruption for high.
---@field every? number The time between calls of `on_timer`.
---@field tune? fun(world: World, effect: Effect, rules: WaveRules) Changes the rules.
---@field on_wave? fun(world: World, effect: Effect) A wave begins.
---@field on_timer? fun(world: World, effect: Effect) Called as it first comes into a fight, and then regularly.
---@field on_spawn? fun(world: World, effect: Effect, enemy: Actor)
---@field on_kill? fun(world: World, effect: Effect, enemy: Actor)
---@field on_hurt? fun(world: World, effect: Effect, damage: number) An enemy has hit the player.
---@field on_switch? fun(world: World, effect: Effect, weapon: string) The player has chosen another weapon.
---@field on_stop? fun(world: World, effect: Effect) For undoing what was not done through `effect`.

---@class Countermeasure: CountermeasureFields
---@field id string
---@field name string

--- A figure of the telemetry, or a counter of your own, added up over the waves being judged.
---@alias Sum fun(name: string): number

---@class AxisFields
---@field title? string Its name in the overlay.
---@field high? string What finishes the sentence "You ..." for a player above the cut-point.
---@field low? string Likewise, below it.
---@field cut? number Its cut-point, until a calibration gives it one.
---@field deviation? number How much players differ in log(1 + measure), likewise.
---@field measure? fun(world: World, sum: Sum): number Required. A number that is not negative.

---@class Axis: AxisFields
---@field id string

--- What is usual in wave n: `first + per_wave * (n - 1)`.
---@class Usual
---@field first number
---@field per_wave number

---@class Norm
---@field mean number
---@field deviation number
---@field weight number

---@class Cut
---@field cut number
---@field deviation number

--- `mazewright calibrate` writes these.
---@class CalibrationFields
---@field usual? table<string, Usual> For `seconds` and `distance`.
---@field measures? table<string, Norm> For `accuracy`, `time`, `rolling_time` and `distance`. The last three are shares of what is usual.
---@field skill? Cut
---@field axes? table<string, Cut> By the axis's id.
