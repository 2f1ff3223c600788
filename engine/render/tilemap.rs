//! The tiles of a maze as cached meshes, one set for each chunk on screen, so a frame costs the same in any maze.
//!
//! Walls and patches of terrain are drawn from pieces centred where four tiles meet, which joins them into smooth
//! outlines.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::atlas::{Atlas, sprite_side};
use super::scene::{Mesh, Quad};
use super::shapes::Shape;
use super::{Color, Picture, Rect, SceneBuilder};
use crate::maze::{Board, Cell, Dir, TerrainId};
use crate::world::{Point, World};

const CHUNK: u32 = 24;
/// Below this many pixels a tile, outlines and patterns would be noise.
const PLAIN_BELOW: f32 = 7.0;
/// Below this, tiles are drawn together in blocks of their mean colour. Walls that fine would only shimmer.
const BLOCKS_BELOW: f32 = 3.0;
/// How tall a wall looks, in tiles.
const WALL_HEIGHT: f32 = 0.16;
const THIN_WALL: f32 = 0.16;
/// A chunk is kept for this many frames after it was last seen.
const MAX_IDLE_FRAME_COUNT: u64 = 300;

/// How one terrain is drawn.
#[derive(Clone)]
pub struct TerrainStyle {
    pub color: Color,
    /// A white mark that tells it apart when colour cannot.
    pub pattern: Option<Rc<Picture>>,
    /// A picture of the whole tile, which takes the pattern's place.
    pub image: Option<Rc<Picture>>,
}

impl TerrainStyle {
    /// The colour of its pattern: dark on light ground, and light on dark.
    fn ink(&self) -> Color {
        self.color.mix(
            if self.color.lightness() > 0.6 { Color([20, 50, 110, 255]) } else { Color([255, 240, 190, 255]) },
            0.45,
        )
    }
}

/// The meshes of a chunk. Each layer is drawn for all chunks before the next, since pieces cross their edges.
#[derive(Debug, Clone, Copy)]
enum Layer {
    Floor,
    Marks,
    /// Two sets of patterns that drift out of step.
    Drift,
    CounterDrift,
    Walls,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Floor,
    Walls,
    Both,
}

/// The tiles along a side of a block, when a tile is `pixels` wide.
pub(super) fn block_side(pixels: f32) -> u32 {
    ((BLOCKS_BELOW / pixels).ceil().min(4096.0) as u32).next_power_of_two()
}

const LAYERS: usize = Layer::Walls as usize + 1;

#[derive(Default)]
pub struct ChunkCache {
    /// By column, row, the side of its sprites, which is 0 for plain squares, and the side of its blocks.
    chunks: FxHashMap<(u32, u32, u32, u32), Chunk>,
}

struct Chunk {
    layers: [Mesh; LAYERS],
    revision: u64,
    /// The tiles and looks that it was made from, so that a change elsewhere does not rebuild it.
    made_from: Vec<u8>,
    looks: Rc<[TerrainStyle]>,
    last_seen: u64,
}

impl ChunkCache {
    pub fn drop_unused(&mut self, frame: u64) {
        self.chunks.retain(|_, chunk| chunk.last_seen + MAX_IDLE_FRAME_COUNT > frame);
    }
}

impl SceneBuilder {
    /// One tile on its own, for a legend.
    pub fn swatch(&mut self, look: &TerrainStyle, push: Option<Dir>, area: Rect) {
        let angle = push.map_or(0.0, |dir| Point::from(dir).angle() as f32);
        self.rect(area, area.width * 0.2, look.color);
        match (&look.image, &look.pattern) {
            (Some(image), _) => self.picture(image, area, angle, Color::WHITE),
            (None, Some(pattern)) => self.picture(pattern, area.grown(area.width * -0.12), angle, look.ink()),
            (None, None) => {}
        }
    }

    /// Draws the visible tiles. `looks` is in the order of the world's palette, and `plain` makes them flat squares.
    pub fn ground(&mut self, world: &World, looks: &Rc<[TerrainStyle]>, plain: bool, part: Part) {
        let board = world.board();
        let pixels = self.space.transform.scale;
        let side = if plain || pixels < PLAIN_BELOW { 0 } else { sprite_side(pixels) };
        let block = block_side(pixels);
        let bounds = Rect::new(0.0, 0.0, board.grid.width() as f32, board.grid.height() as f32);
        let seen = self.visible().grown(1.0).within(bounds);
        let chunks = |from: f32, to: f32| from as u32 / (CHUNK * block)..(to.ceil() as u32).div_ceil(CHUNK * block);

        let mut shown = Vec::new();
        for (row, column) in
            chunks(seen.y, seen.bottom()).flat_map(|row| chunks(seen.x, seen.right()).map(move |column| (row, column)))
        {
            let mut builder = Builder {
                board,
                looks,
                side,
                block,
                column,
                row,
                atlas: &mut self.stage.atlas,
                layers: Default::default(),
            };
            let chunk = self
                .stage
                .ground
                .chunks
                .entry((column, row, side, block))
                .or_insert_with(|| builder.build(world.revision));
            if !Rc::ptr_eq(&chunk.looks, looks)
                || (chunk.revision != world.revision && chunk.made_from != builder.contents())
            {
                *chunk = builder.build(world.revision);
            }
            (chunk.revision, chunk.last_seen) = (world.revision, self.stage.frames);
            shown.push(chunk.layers.clone());
        }

        let phase = (self.decoration_time() * 0.9 % std::f64::consts::TAU) as f32;
        let sway = [phase.sin() * 0.05, (phase * 2.0).cos() * 0.03];
        let mut shifts = [[0.0; 2]; LAYERS];
        (shifts[Layer::Drift as usize], shifts[Layer::CounterDrift as usize]) = (sway, sway.map(|along| -along));
        let is_wanted =
            |&(layer, _): &(usize, _)| part == Part::Both || (part == Part::Walls) == (layer == Layer::Walls as usize);
        for (layer, shift) in shifts.into_iter().enumerate().filter(is_wanted) {
            shown.iter().for_each(|layers| self.push_mesh(&layers[layer], shift));
        }
    }
}

struct Builder<'a> {
    board: Board<'a>,
    looks: &'a Rc<[TerrainStyle]>,
    side: u32,
    block: u32,
    column: u32,
    row: u32,
    atlas: &'a mut Atlas,
    layers: [Vec<Quad>; LAYERS],
}

impl<'a> Builder<'a> {
    /// The first cell of each of the chunk's blocks. With a `margin` of 1 they name its joints: each is the top left corner of that cell.
    fn cells(&self, margin: u32) -> impl Iterator<Item = Cell> + use<> {
        let (block, tiles) = (self.block as usize, CHUNK * self.block);
        let span = |chunk: u32, length: u32| {
            (chunk * tiles..if (chunk + 1) * tiles < length { (chunk + 1) * tiles } else { length + margin })
                .step_by(block)
        };
        let columns = span(self.column, self.board.grid.width());
        span(self.row, self.board.grid.height()).flat_map(move |y| columns.clone().map(move |x| Cell::new(x, y)))
    }

    /// The terrains of the four tiles that meet at a joint; `None` is off the grid.
    fn meeting_at(&self, joint: Cell) -> [Option<TerrainId>; 4] {
        let grid = self.board.grid;
        [(1, 1), (0, 1), (1, 0), (0, 0)]
            .map(|(left, up)| Cell::new(joint.x.wrapping_sub(left), joint.y.wrapping_sub(up)))
            .map(|cell| grid.contains(cell).then(|| grid.get(cell)))
    }

    fn contents(&self) -> Vec<u8> {
        let grid = self.board.grid;
        if self.side == 0 {
            return self.cells(0).flat_map(|cell| [grid.get(cell).0, grid.exits(grid.index(cell))]).collect();
        }
        let joints = self.cells(1).flat_map(|joint| self.meeting_at(joint)).map(|tile| tile.map_or(u8::MAX, |id| id.0));
        joints.chain(self.cells(0).map(|cell| grid.exits(grid.index(cell)))).collect()
    }

    fn look(&self, terrain: TerrainId) -> &'a TerrainStyle {
        self.looks.get(usize::from(terrain.0)).unwrap_or(&self.looks[0])
    }

    fn build(&mut self, revision: u64) -> Chunk {
        if self.side == 0 {
            self.plain_squares();
        } else {
            self.floor();
            self.patches();
            self.walls();
            self.markings();
        }
        if self.block == 1 {
            self.thin_walls();
        }
        let layers = std::mem::take(&mut self.layers).map(Rc::new);
        Chunk { layers, revision, made_from: self.contents(), looks: self.looks.clone(), last_seen: 0 }
    }

    /// The colour of the block that starts at `cell`, judged by its first two tiles each way.
    fn block_color(&self, cell: Cell) -> Color {
        let grid = self.board.grid;
        let color = |x: u32, y: u32| self.look(grid.get(Cell::new(cell.x + x, cell.y + y))).color;
        if self.block == 1 {
            return color(0, 0);
        }
        let mean = color(0, 0).mix(color(1, 0), 0.5).mix(color(0, 1).mix(color(1, 1), 0.5), 0.5);
        let walls = 4 - grid.exits(grid.index(cell)).count_ones();
        mean.mix(self.look(TerrainId::WALL).color, if walls == 0 { 0.0 } else { 0.2 + 0.06 * walls as f32 })
    }

    fn plain_squares(&mut self) {
        let (solid, grid) = (self.atlas.solid(), self.board.grid);
        let bounds = Rect::new(0.0, 0.0, grid.width() as f32, grid.height() as f32);
        for cell in self.cells(0) {
            let place = Rect { width: self.block as f32, height: self.block as f32, ..square(cell) }.within(bounds);
            let quad = Quad::new(place, solid, self.block_color(cell));
            let floor = &mut self.layers[Layer::Floor as usize];
            match floor.last_mut().filter(|run| run.color == quad.color && run.place.y == quad.place.y) {
                Some(run) => run.place.width += place.width,
                None => floor.push(quad),
            }
        }
    }

    fn floor(&mut self) {
        let (solid, path) = (self.atlas.solid(), self.look(TerrainId::PATH).color);
        let grid = self.board.grid;
        // Under an outer wall the floor stops short, or it would show around the maze's rounded corners.
        let inside = Rect::new(0.0, 0.0, grid.width() as f32, grid.height() as f32).grown(-0.5);
        for cell in self.cells(0) {
            let place = if self.board.terrain(cell).solid { square(cell).within(inside) } else { square(cell) };
            let tone = path.mix(Color::BLACK, (scramble(cell) % 6) as f32 * 0.008);
            self.layers[Layer::Floor as usize].push(Quad::new(place, solid, tone));
        }
    }

    fn patches(&mut self) {
        for joint in self.cells(1) {
            let tiles = self.meeting_at(joint);
            for (terrain, inside) in groups(tiles)
                .filter(|&(id, _)| id != TerrainId::PATH && !self.board.palette.get(id).solid)
                .collect::<Vec<_>>()
            {
                let color = self.look(terrain).color;
                self.joint(
                    Layer::Floor,
                    joint,
                    0.0,
                    Shape::Joint { inside, inset: 2, blur: 0 },
                    color.mix(Color::BLACK, 0.2),
                );
                self.joint(Layer::Floor, joint, 0.0, Shape::Joint { inside, inset: 9, blur: 6 }, color);
            }
        }
    }

    fn walls(&mut self) {
        let is_solid = |id: TerrainId| self.board.palette.get(id).solid;
        let pieces: Vec<(Cell, TerrainId, u8)> = (self.cells(1))
            .flat_map(|joint| groups(self.meeting_at(joint)).map(move |(terrain, inside)| (joint, terrain, inside)))
            .filter(|&(_, terrain, _)| is_solid(terrain))
            .collect();
        for &(joint, _, inside) in pieces.iter().filter(|piece| piece.2 != 0b1111) {
            self.joint(Layer::Walls, joint, 0.1, Shape::Joint { inside, inset: 0, blur: 36 }, Color([12, 14, 40, 105]));
        }
        for &(joint, terrain, inside) in &pieces {
            let face = self.look(terrain).color.mix(Color([10, 10, 30, 255]), 0.42);
            self.joint(Layer::Walls, joint, 0.0, Shape::Joint { inside, inset: 0, blur: 0 }, face);
        }
        for &(joint, terrain, inside) in &pieces {
            let top = self.look(terrain).color;
            self.joint(
                Layer::Walls,
                joint,
                -WALL_HEIGHT,
                Shape::Joint { inside, inset: 0, blur: 0 },
                top.mix(Color::WHITE, 0.16),
            );
            self.joint(Layer::Walls, joint, -WALL_HEIGHT, Shape::Joint { inside, inset: 7, blur: 5 }, top);
        }
    }

    fn joint(&mut self, layer: Layer, joint: Cell, drop: f32, shape: Shape, color: Color) {
        let place = Rect::around([joint.x as f32, joint.y as f32 + drop], 1.0, 1.0);
        self.layers[layer as usize].push(Quad::new(place, self.atlas.shape(shape, self.side), color));
    }

    /// Pictures and patterns. Only ground that is soft or hurts drifts; ice and stone hold still.
    fn markings(&mut self) {
        for cell in self.cells(0) {
            let (look, rules) = (self.look(self.board.grid.get(cell)), self.board.terrain(cell));
            let Some(picture) = look.image.as_ref().or(look.pattern.as_ref()) else { continue };
            let mut quad = Quad::new(square(cell), self.atlas.picture(picture, self.side), Color::WHITE);
            quad.angle = rules.push.map_or(0.0, |dir| Point::from(dir).angle() as f32);
            let mut layer = Layer::Marks;
            if look.image.is_none() {
                (quad.place, quad.color) = (quad.place.grown(-0.12), look.ink());
                if rules.speed < 1.0 || rules.damage > 0.0 || rules.push.is_some() {
                    layer = if scramble(cell) & 8 == 0 { Layer::Drift } else { Layer::CounterDrift };
                }
            }
            if rules.solid {
                quad.place.y -= WALL_HEIGHT;
                layer = Layer::Walls;
            }
            self.layers[layer as usize].push(quad);
        }
    }

    fn thin_walls(&mut self) {
        let (grid, solid, color) = (self.board.grid, self.atlas.solid(), self.look(TerrainId::WALL).color);
        // Small tiles need a thicker wall, for it to be a whole pixel.
        let thickness = if self.side == 0 { 1.0 / BLOCKS_BELOW } else { THIN_WALL };
        for cell in self.cells(0).filter(|&cell| !self.board.terrain(cell).solid) {
            let Rect { x, y, .. } = square(cell);
            let sides = [
                (Dir::Up, Rect::new(x, y, 1.0, 0.0), true),
                (Dir::Left, Rect::new(x, y, 0.0, 1.0), true),
                (Dir::Down, Rect::new(x, y + 1.0, 1.0, 0.0), cell.y + 1 == grid.height()),
                (Dir::Right, Rect::new(x + 1.0, y, 0.0, 1.0), cell.x + 1 == grid.width()),
            ];
            for (_, line, _) in sides.into_iter().filter(|&(side, _, ours)| ours && grid.has_wall(cell, side)) {
                let wall = line.grown(thickness / 2.0);
                if self.side > 0 {
                    // Only as long as the tile's side, since shadows that overlapped would show their joints.
                    let (width, height) = (line.width.max(thickness * 0.8), line.height.max(thickness));
                    let shadow = Rect { width, height, ..line };
                    self.layers[Layer::Marks as usize].push(Quad::new(shadow, solid, Color([12, 14, 40, 50])));
                }
                self.layers[Layer::Walls as usize].push(Quad::new(wall, solid, color));
            }
        }
    }
}

/// Each terrain at a joint, once, with the set of tiles that it covers.
fn groups(tiles: [Option<TerrainId>; 4]) -> impl Iterator<Item = (TerrainId, u8)> {
    (0..4).filter_map(move |first| {
        let terrain = tiles[first].filter(|_| !tiles[..first].contains(&tiles[first]))?;
        Some((terrain, (0..4).map(|tile| u8::from(tiles[tile] == Some(terrain)) << tile).sum()))
    })
}

fn square(cell: Cell) -> Rect {
    Rect::new(cell.x as f32, cell.y as f32, 1.0, 1.0)
}

/// A number that looks random but belongs to the cell, so decoration needs no stream.
fn scramble(cell: Cell) -> u32 {
    (cell.x.wrapping_mul(0x9e37_79b9) ^ cell.y.wrapping_mul(0x85eb_ca6b)).wrapping_mul(0xc2b2_ae35) >> 20
}
