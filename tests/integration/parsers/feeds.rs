//! One way in for each parser that is written here, with what must hold for any input. `tests/fuzz` uses these too.

use std::cell::RefCell;
use std::io::Write;

use mazewright::maze::{Board, Format, LevelCode, Map, Palette, Terrain};
use mazewright::solve::cheapest_route;
use mazewright::{Game, Playback, Replay};

type Feed = fn(&[u8]);

pub const FEEDS: [(&str, Feed); 5] =
    [("mazes", maze), ("codes", code), ("bot_lines", bot_lines), ("replays", replay), ("scripts", rewrite_script)];

// The engine keeps its Lua lexer private, and the module depends on nothing else in it.
#[path = "../../../engine/script/dialect/mod.rs"]
mod dialect;

/// Rewriting loops must not change whether a script compiles.
fn rewrite_script(bytes: &[u8]) {
    let source = String::from_utf8_lossy(bytes);
    let tokens = dialect::lexer::tokenize(&source);
    assert!(tokens.is_sorted_by(|first, second| first.offset < second.offset));
    let is_valid = dialect::create_compiler().compile(&*source).is_ok();
    assert_eq!(dialect::compile_source(&source).is_ok(), is_valid, "{source}");
}

fn maze(bytes: &[u8]) {
    let mut palette = Palette::default();
    palette.add(Terrain { slide: true, ..Terrain::plain("ice", '*') });
    palette.add(Terrain { teleport: true, ..Terrain::plain("gate", 'é') });
    let text = String::from_utf8_lossy(bytes);
    let map = match Map::parse(&text, &palette) {
        Ok(map) if map.grid.area() < 100_000 => map,
        Ok(_) => return,
        Err(error) => return assert!(error.line <= text.split(['\n', '\r']).count() + 1 && !error.cause.is_empty()),
    };
    let cost = |map: &Map| Some(cheapest_route(Board::new(&map.grid, &palette), map.start, map.goal()?)?.cost);
    let (format, mut written) = (Format::of(&text), Vec::new());
    if map.write(format, &palette, &mut written).is_ok() {
        let again = Map::parse_as(format, &String::from_utf8(written).unwrap(), &palette).unwrap();
        assert_eq!((again.start, cost(&again)), (map.start, cost(&map)));
    }
}

fn code(bytes: &[u8]) {
    if let Ok(code) = String::from_utf8_lossy(bytes).parse::<LevelCode>() {
        assert_eq!(code.to_string().parse(), Ok(code));
        // Classic's larger mazes would only be slow.
        if code.to_string().starts_with('A') {
            let started = Game::setup().level(code).start();
            assert!(!matches!(started, Err(mazewright::Error::Mods(_))), "{started:?}");
        }
    }
}

fn bot_lines(bytes: &[u8]) {
    fn start() -> Game {
        let setup = Game::setup().mode("arena").set("green", "program").set("solo", true).set("wall_cost", 0);
        setup.set("size", "3x3").set("ticks", 648_000).start().unwrap()
    }
    thread_local!(static MATCH: RefCell<Game> = RefCell::new(start()));
    MATCH.with_borrow_mut(|game| {
        if game.world().time() > 3000.0 {
            *game = start();
        }
        for line in String::from_utf8_lossy(bytes).lines().take(8) {
            game.hear(0, line.chars().take(500).collect());
            (0..4).for_each(|_| game.tick());
            let frame = String::from_utf8(game.sent_to(0)).unwrap();
            let is_inside = |word: &str| word.parse().is_ok_and(|tiles: f64| (0.0..=3.0).contains(&tiles));
            assert!(
                game.faults().is_empty() && frame.split(' ').skip(1).take(2).all(is_inside),
                "{:?} {frame}",
                game.faults()
            );
        }
        game.take_events();
    });
}

/// It takes the JSON, since hardly any change to the packed file would get past gzip's checksum.
fn replay(json: &[u8]) {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
    let Ok(replay) = Replay::from_bytes(&packer.write_all(json).and_then(|()| packer.finish()).unwrap()) else {
        return;
    };
    assert_eq!(Replay::from_bytes(&replay.to_bytes()).as_ref(), Ok(&replay));
    if let Ok((mut playback, mut game)) = Playback::start(replay, Game::setup()) {
        while playback.tick(&mut game) {}
        game.screenshot(8, 8).unwrap();
    }
}
