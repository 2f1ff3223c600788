//! What a kind of ground does to movement. How it looks and what scripts it runs are kept elsewhere.

use super::Dir;

/// A terrain's place in a [`Palette`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TerrainId(pub u8);

impl TerrainId {
    /// Plain ground: what generators carve, and what repairs are made of.
    pub const PATH: Self = Self(0);
    /// The solid tiles of a maze, which no repair removes.
    pub const WALL: Self = Self(1);
}

/// The movement rules of one kind of ground.
#[derive(Debug, Clone, PartialEq)]
pub struct Terrain {
    /// The id that scripts know it by, `mod:name`.
    pub id: String,
    /// Its character in text maps.
    pub symbol: char,
    /// The price of entering a tile, 1 to 255.
    pub cost: u8,
    /// The share of normal speed.
    pub speed: f64,
    /// Health lost a second.
    pub damage: f64,
    /// Whether it cannot be entered.
    pub solid: bool,
    /// Whether a walker carries straight on.
    pub slide: bool,
    /// The way that it carries a walker. This wins over `slide`.
    pub push: Option<Dir>,
    /// Whether it sends a walker to rest on the next tile of this terrain in reading order, round and round. This wins
    /// over `push`, unless the tile is the only one.
    pub teleport: bool,
}

impl Terrain {
    /// The health lost in crossing one tile, at a pace of one tile a second.
    #[inline]
    pub fn harm(&self) -> f64 {
        if self.damage == 0.0 { 0.0 } else { self.damage / self.speed }
    }

    /// Ground that behaves like a path, to be adjusted with `..`.
    pub fn plain(id: &str, symbol: char) -> Self {
        Self {
            id: id.into(),
            symbol,
            cost: 1,
            speed: 1.0,
            damage: 0.0,
            solid: false,
            slide: false,
            push: None,
            teleport: false,
        }
    }
}

/// Every terrain that a grid can hold.
#[derive(Debug, Clone, PartialEq)]
pub struct Palette {
    terrains: Vec<Terrain>,
    /// Each terrain's cost, or 0 if it may carry a walker on: all that a search reads of most tiles.
    pub(crate) firm_costs: [u8; 256],
    /// The sides from which each terrain can be entered: all four, or none.
    pub(crate) entrances: [u8; 256],
}

impl Default for Palette {
    /// Just a path (`.`) and a wall (`#`).
    fn default() -> Self {
        Self::new(Terrain::plain("path", '.'), Terrain::plain("wall", '#'))
    }
}

impl Palette {
    /// How many terrains a palette can hold.
    pub const CAPACITY: usize = 256;

    /// Starts a palette. Repairs rely on it, so `path` is made harmless and firm, and `wall` solid.
    pub fn new(path: Terrain, wall: Terrain) -> Self {
        let mut palette = Self { terrains: Vec::new(), firm_costs: [0; 256], entrances: [0; 256] };
        palette.add(Terrain { solid: false, slide: false, push: None, teleport: false, damage: 0.0, ..path });
        palette.add(Terrain { solid: true, ..wall });
        palette
    }

    /// Adds a terrain, or returns `None` if the palette is full. A cost of 0 counts as 1.
    pub fn add(&mut self, mut terrain: Terrain) -> Option<TerrainId> {
        terrain.cost = terrain.cost.max(1);
        let index = u8::try_from(self.terrains.len()).ok()?;
        self.firm_costs[usize::from(index)] =
            if terrain.slide || terrain.push.is_some() || terrain.teleport { 0 } else { terrain.cost };
        self.entrances[usize::from(index)] = if terrain.solid { 0 } else { 0b1111 };
        self.terrains.push(terrain);
        Some(TerrainId(index))
    }

    /// The rules of `id`. An id from some other palette reads as a wall.
    #[inline]
    pub fn get(&self, id: TerrainId) -> &Terrain {
        self.terrains.get(usize::from(id.0)).unwrap_or(&self.terrains[1])
    }

    /// The terrain whose id is `name`.
    pub fn find(&self, name: &str) -> Option<TerrainId> {
        self.iter().find(|(_, terrain)| terrain.id == name).map(|(id, _)| id)
    }

    /// All terrains, in the order in which they were added.
    pub fn iter(&self) -> impl Iterator<Item = (TerrainId, &Terrain)> {
        self.terrains.iter().enumerate().map(|(index, terrain)| (TerrainId(index as u8), terrain))
    }
}
