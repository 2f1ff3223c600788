//! Turns terrain definitions into the three tables that the engine reads: rules, looks and callbacks.

use std::rc::Rc;

use serde::Deserialize;

use super::Theme;
use super::definitions::{Callback, Definition, DefinitionRegistry};
use super::image_cache::ImageCache;
use crate::maze::{Dir, Map, Palette, Terrain, TerrainId};
use crate::mods::{Fault, SourceLocation};
use crate::render::{Color, TerrainStyle};

/// The definitions behind [`TerrainId::PATH`] and [`TerrainId::WALL`].
pub const REQUIRED_TERRAIN_IDS: [&str; 2] = ["base:path", "base:wall"];
/// Given in turn to terrain that names no pattern.
const SPARE_PATTERNS: [&str; 8] = ["dots", "crosses", "rings", "diamonds", "cracks", "spikes", "grass", "waves"];

#[derive(Deserialize)]
struct Fields {
    symbol: Option<String>,
    color: Color,
    pattern: Option<String>,
    image: Option<String>,
    cost: u8,
    speed: f64,
    damage: f64,
    solid: bool,
    slide: bool,
    push: Option<Dir>,
    teleport: bool,
    sound: Option<String>,
}

pub struct TerrainScripts {
    pub definition: Rc<Definition>,
    pub sound: Option<String>,
    pub on_enter: Option<Rc<Callback>>,
    pub on_stay: Option<Rc<Callback>>,
    pub on_leave: Option<Rc<Callback>>,
}

/// All three are in the same order.
pub struct TerrainRegistry {
    pub palette: Palette,
    pub looks: Rc<[TerrainStyle]>,
    pub scripts: Vec<TerrainScripts>,
}

impl TerrainRegistry {
    pub fn new(definitions: &DefinitionRegistry, pictures: &ImageCache, theme: &Theme) -> Result<Self, Fault> {
        let mut ordered = Vec::new();
        for id in REQUIRED_TERRAIN_IDS {
            ordered.push(
                definitions
                    .find("terrain", id)
                    .map_err(|cause| SourceLocation::new("base", "init.lua", 0).fault(cause))?,
            );
        }
        ordered
            .extend(definitions.all("terrain").iter().filter(|terrain| !REQUIRED_TERRAIN_IDS.contains(&&*terrain.id)));
        if let Some(extra) = ordered.get(Palette::CAPACITY) {
            return Err(extra.origin.fault(format!(
                "there can be {} terrains, and {} is one more",
                Palette::CAPACITY,
                extra.id
            )));
        }
        let fields = ordered.iter().map(|terrain| terrain.read()).collect::<Result<Vec<Fields>, _>>()?;
        check_foundations(&ordered, &fields)?;

        let mut rules =
            symbols(&ordered, &fields)?.into_iter().zip(&ordered).zip(&fields).map(|((symbol, terrain), fields)| {
                let Fields { cost, speed, damage, solid, slide, push, teleport, .. } = *fields;
                Terrain { id: terrain.id.clone(), symbol, cost, speed, damage, solid, slide, push, teleport }
            });
        let mut palette =
            rules.next().zip(rules.next()).map(|(path, wall)| Palette::new(path, wall)).unwrap_or_default();
        for terrain in rules {
            palette.add(terrain);
        }

        let is_unused = |pattern: &&str| fields.iter().all(|other| other.pattern.as_deref() != Some(pattern));
        let mut spare = SPARE_PATTERNS.into_iter().filter(is_unused).chain(SPARE_PATTERNS.into_iter().cycle());
        let mut looks = Vec::new();
        for (terrain, fields) in ordered.iter().zip(&fields) {
            let load = |id: &str| pictures.get(id).map_err(|cause| terrain.origin.fault(cause));
            let pattern = fields
                .pattern
                .as_deref()
                .or(fields.teleport.then_some("rings"))
                .or(fields.push.map(|_| "arrows"))
                .or_else(|| spare.next());
            let pattern =
                pattern.filter(|&name| name != "none").map(|name| load(&format!("base:assets/patterns/{name}.svg")));
            looks.push(TerrainStyle {
                color: theme.terrain.get(&terrain.id).copied().unwrap_or(fields.color),
                pattern: pattern.transpose()?,
                image: fields.image.as_deref().map(load).transpose()?,
            });
        }

        let scripts = ordered.into_iter().zip(fields).map(|(terrain, fields)| TerrainScripts {
            sound: fields.sound,
            definition: terrain.clone(),
            on_enter: terrain.callback("on_enter"),
            on_stay: terrain.callback("on_stay"),
            on_leave: terrain.callback("on_leave"),
        });
        Ok(Self { palette, looks: looks.into(), scripts: scripts.collect() })
    }

    /// The maps that do not fit this terrain.
    pub fn check_maps(&self, definitions: &DefinitionRegistry) -> Vec<Fault> {
        let check = |map: &Rc<Definition>| {
            let (error, origin) =
                (Map::parse(map.data.get("text")?.as_str()?, &self.palette).err()?, map.origin_of("text"));
            Some(origin.at_line(origin.line.max(1) + error.line - 1).fault(error.cause))
        };
        definitions.all("map").iter().filter_map(check).collect()
    }

    /// A terrain that an edit has removed acts as path.
    pub fn scripts_of(&self, terrain: TerrainId) -> &TerrainScripts {
        self.scripts.get(usize::from(terrain.0)).unwrap_or(&self.scripts[0])
    }
}

fn check_foundations(ordered: &[&Rc<Definition>], fields: &[Fields]) -> Result<(), Fault> {
    let (path, wall) = (&fields[0], &fields[1]);
    let risks = [
        ("solid", path.solid),
        ("slide", path.slide),
        ("push", path.push.is_some()),
        ("teleport", path.teleport),
        ("damage", path.damage > 0.0),
    ];
    if let Some((field, _)) = risks.into_iter().find(|&(_, set)| set) {
        let cause =
            format!("base:path cannot have {field}, since unfair levels are repaired with it; define a new terrain");
        return Err(ordered[0].origin_of(field).fault(cause));
    }
    if wall.solid { Ok(()) } else { Err(ordered[1].origin_of("solid").fault("base:wall must stay solid")) }
}

/// Each terrain's symbol: the one that it names, or else a letter that nothing has taken, from its name if possible.
fn symbols(ordered: &[&Rc<Definition>], fields: &[Fields]) -> Result<Vec<char>, Fault> {
    let mut symbols: Vec<Option<char>> = Vec::new();
    for (terrain, fields) in ordered.iter().zip(fields) {
        let fault = |cause: String| terrain.origin_of("symbol").fault(format!("terrain {}: {cause}", terrain.id));
        let symbol = match fields.symbol.as_ref().map(|symbol| symbol.chars().collect::<Vec<char>>()).as_deref() {
            None => None,
            Some(&[symbol]) if !"SG".contains(symbol) && !symbol.is_whitespace() && !symbol.is_control() => {
                Some(symbol)
            }
            Some(_) => return Err(fault("symbol must be one visible character other than S and G".into())),
        };
        if let Some((symbol, rival)) = symbol.zip(symbols.iter().position(|&taken| taken == symbol)) {
            let rival = ordered[rival];
            return Err(fault(format!(
                "the symbol '{symbol}' is taken by {} at {}; pick another, or leave it out to be given one",
                rival.id,
                rival.origin_of("symbol")
            )));
        }
        symbols.push(symbol);
    }
    for (index, terrain) in ordered.iter().enumerate() {
        let mut candidates = terrain.name().chars().filter(char::is_ascii_lowercase).chain('a'..='z').chain('À'..);
        symbols[index] = symbols[index].or_else(|| candidates.find(|&letter| !symbols.contains(&Some(letter))));
    }
    Ok(symbols.into_iter().flatten().collect())
}
