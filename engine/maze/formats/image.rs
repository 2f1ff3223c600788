//! Flat pictures of a maze of any size. They are written a row at a time.

use std::io::{self, Write};

use crate::maze::{Cell, Map, TerrainId};

const PLAIN: [[u8; 3]; 2] = [[250, 248, 240], [38, 44, 70]];
/// The colours of the route, the start and the goals.
const MARKS: [[u8; 3]; 3] = [[255, 176, 46], [30, 170, 90], [240, 70, 150]];
/// A picture is about this many pixels along its longer side, unless its tiles would be too large or too small.
const DEFAULT_IMAGE_SIDE: usize = 1600;

/// A maze as a PNG or an SVG, with its start green, its goals pink and a route in amber.
#[derive(Debug, Clone, Copy)]
pub struct Diagram<'a> {
    /// The maze.
    pub map: &'a Map,
    /// The cells of a route, or none.
    pub route: &'a [Cell],
    /// Each terrain's colour, in the order of its palette. Without any, paths are white and walls dark.
    pub colors: &'a [[u8; 3]],
}

impl Diagram<'_> {
    /// The terrains' colours, and then the marks'.
    fn palette(&self) -> Vec<[u8; 3]> {
        let terrains = if self.colors.len() < 2 { &PLAIN } else { self.colors };
        terrains.iter().take(256 - MARKS.len()).chain(&MARKS).copied().collect()
    }

    /// The rows of tiles, as places in the palette.
    fn rows(&self) -> impl Iterator<Item = Vec<u8>> {
        let (map, first_mark) = (self.map, (self.palette().len() - MARKS.len()) as u8);
        let mut marks: Vec<(Cell, u8)> = self.route.iter().map(|&cell| (map.tile_of(cell), 0)).collect();
        let steps = self
            .route
            .windows(2)
            .filter(|pair| map.thin && pair[0].x.abs_diff(pair[1].x) + pair[0].y.abs_diff(pair[1].y) == 1);
        marks.extend(steps.map(|pair| (Cell::new(pair[0].x + pair[1].x + 1, pair[0].y + pair[1].y + 1), 0)));
        marks.extend(map.goals.iter().map(|&goal| (map.tile_of(goal), 2)).chain([(map.tile_of(map.start), 1)]));
        marks.sort_by_key(|(tile, _)| tile.y);
        let mut marks = marks.into_iter().peekable();
        (0..).zip(map.tile_rows()).map(move |(y, mut row)| {
            row.iter_mut().for_each(|tile| *tile = if *tile < first_mark { *tile } else { TerrainId::PATH.0 });
            while let Some((tile, mark)) = marks.next_if(|(tile, _)| tile.y == y) {
                row.get_mut(tile.x as usize).into_iter().for_each(|place| *place = first_mark + mark);
            }
            row
        })
    }

    /// The pixel at which each column of tiles starts, and each row, with the end of the last.
    fn edges(&self) -> [Vec<usize>; 2] {
        let cells = [self.map.grid.width(), self.map.grid.height()].map(|side| side as usize);
        let pitch = (DEFAULT_IMAGE_SIDE / cells[0].max(cells[1])).clamp(1 + usize::from(self.map.thin), 24);
        let wall = (pitch / 6).max(1);
        cells.map(|count| match self.map.thin {
            true => (0..=2 * count + 1).map(|tile| tile / 2 * pitch + tile % 2 * wall).collect(),
            false => (0..=count).map(|tile| tile * pitch).collect(),
        })
    }

    /// Writes a PNG.
    pub fn write_png(&self, out: impl Write) -> io::Result<()> {
        let [across, down] = self.edges();
        let mut encoder = png::Encoder::new(out, across[across.len() - 1] as u32, down[down.len() - 1] as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(self.palette().concat());
        encoder.set_compression(png::Compression::Fast);
        let mut file = encoder.write_header()?;
        let (mut stream, mut pixels) = (file.stream_writer()?, Vec::new());
        for (row, span) in self.rows().zip(down.windows(2)) {
            pixels.clear();
            row.into_iter().zip(&across[1..]).for_each(|(color, &end)| pixels.resize(end, color));
            (span[0]..span[1]).try_for_each(|_| stream.write_all(&pixels))?;
        }
        stream.finish()?;
        Ok(file.finish()?)
    }

    /// Writes an SVG.
    pub fn write_svg(&self, mut out: impl Write) -> io::Result<()> {
        let [across, down] = self.edges();
        let (width, height) = (across[across.len() - 1], down[down.len() - 1]);
        let fills: Vec<String> =
            self.palette().iter().map(|[red, green, blue]| format!("#{red:02x}{green:02x}{blue:02x}")).collect();
        write!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" "#
        )?;
        writeln!(out, r#"shape-rendering="crispEdges"><rect width="{width}" height="{height}" fill="{}"/>"#, fills[0])?;
        for (row, span) in self.rows().zip(down.windows(2)) {
            let (mut paths, mut x) = (std::collections::BTreeMap::<u8, Vec<u8>>::new(), 0);
            for run in row.chunk_by(|a, b| a == b) {
                let (left, right) = (across[x], across[x + run.len()]);
                x += run.len();
                if run[0] != TerrainId::PATH.0 {
                    write!(paths.entry(run[0]).or_default(), "M{left} {}H{right}V{}H{left}", span[0], span[1])?;
                }
            }
            for (color, path) in paths {
                writeln!(
                    out,
                    r#"<path fill="{}" d="{}"/>"#,
                    fills[usize::from(color)],
                    String::from_utf8_lossy(&path)
                )?;
            }
        }
        writeln!(out, "</svg>")
    }
}
