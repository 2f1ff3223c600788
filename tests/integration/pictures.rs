use mazewright::Game;
use tiny_skia::{Color, Pixmap};

use crate::support::{TestDirectory, assert_has, count_pixels, faults_of, game_on, printed};

const MUD: [u8; 3] = [0x8b, 0x5a, 0x2b];
const PLAYER: [u8; 3] = [0xff, 0xd2, 0x1f];
const GOAL: [u8; 3] = [0x27, 0xc4, 0x63];

fn pixels(game: &mut Game, color: [u8; 3]) -> usize {
    count_pixels(&game.screenshot(1000, 800).unwrap(), color)
}

fn square(color: &str) -> String {
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 1'><rect width='1' height='1' fill='{color}'/></svg>"
    )
}

#[test]
fn every_screen_draws_at_every_size_without_a_fault() {
    let mut game = Game::setup().difficulty(0.9).start().unwrap();
    for keys in ["", "right down n", "f3", "r", "t", "r enter m"] {
        game.play_keys(keys).unwrap();
        for (width, height) in [(1, 1), (480, 360), (1720, 720)] {
            game.screenshot(width, height).unwrap();
        }
        assert_eq!(game.faults(), [], "{keys}");
    }
}

#[test]
fn the_camera_follows_and_tab_shows_the_whole_maze() {
    let mut game = game_on(&format!("S{}G", ".".repeat(60)), "");
    game.play_keys("n right*30").unwrap();
    assert!(pixels(&mut game, PLAYER) > 100);
    assert_eq!(pixels(&mut game, GOAL), 0);
    game.hold("overview").unwrap();
    assert!(pixels(&mut game, GOAL) > 10);
}

#[test]
fn an_edited_colour_shows_at_once() {
    let mut game = game_on("S~~~G", "");
    let mud = pixels(&mut game, MUD);
    game.reload_script("test", "patch.terrain('mud', { color = 'magenta' })").unwrap();
    assert!(mud > 5000 && pixels(&mut game, MUD) == 0 && pixels(&mut game, [255, 0, 255]) > mud * 9 / 10);
}

#[test]
fn pictures_reload_and_a_broken_one_leaves_the_old() {
    let test_directory = TestDirectory::new();
    test_directory.write("art/tile.svg", square("#00f"));
    let path = test_directory.write_mod("art", "terrain.yaml", "base:mud:\n  image: tile.svg");
    let mut game = Game::setup().mod_folder(path).map("S~G").start().unwrap();
    assert!(pixels(&mut game, [0, 0, 255]) > 2000);

    test_directory.write("art/tile.svg", "<svg");
    assert_has(&faults_of(game.reload())[0], &["tile.svg", "not a readable SVG"]);
    assert!(pixels(&mut game, [0, 0, 255]) > 2000);

    let mut png = Pixmap::new(300, 300).unwrap();
    png.fill(Color::from_rgba8(0, 255, 255, 255));
    test_directory.write("art/tile.png", png.encode_png().unwrap());
    test_directory.write("art/tile.svg", square("#00f"));
    test_directory.write("art/terrain.yaml", "base:mud:\n  image: tile.png");
    game.reload().unwrap();
    assert!(pixels(&mut game, [0, 255, 255]) > 2000);
}

#[test]
fn an_svg_cannot_show_a_file_from_outside_its_mod() {
    let test_directory = TestDirectory::new();
    let outside = test_directory.write("private.svg", square("#00f"));
    let link = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 1'><image width='1' height='1' href='{}'/></svg>",
        outside.display()
    );
    test_directory.write("art/tile.svg", link);
    let path = test_directory.write_mod("art", "terrain.yaml", "base:mud:\n  image: tile.svg");
    assert_eq!(pixels(&mut Game::setup().mod_folder(path).map("S~G").start().unwrap(), [0, 0, 255]), 0);
}

#[test]
fn ground_has_no_seams_at_any_zoom() {
    let rows = vec!["~".repeat(60); 60].join("\n").replacen('~', "S", 1);
    for tile in [5.3, 13.0, 27.0, 50.0] {
        let script = format!(
            "patch.terrain('mud', {{ pattern = 'none' }})
            patch.mode('adaptive', {{ draw = function(_, ui) ui:view({{ tile = {tile} * 5 }}, function() ui:ground() end) end }})"
        );
        assert_eq!(
            count_pixels(&game_on(&rows, &script).screenshot(200, 150).unwrap(), MUD),
            200 * 150,
            "{tile} pixels a tile"
        );
    }
}

#[test]
fn liquids_drift_while_nothing_else_happens() {
    let mut game = game_on("S~~~~~\n~~~~~~", "");
    let before = game.screenshot(500, 400).unwrap();
    game.play_keys("wait:1").unwrap();
    assert_ne!(game.screenshot(500, 400).unwrap(), before);
}

#[test]
fn what_is_kept_from_frame_to_frame_is_what_would_be_drawn_afresh() {
    for (mode, player) in [("adaptive", "novice"), ("classic", "expert"), ("waves", "regular"), ("arena", "regular")] {
        let start = || Game::setup().mode(mode).seed(4).difficulty(0.9).player(Some(player)).start().unwrap();
        let mut watched = start();
        for ticks in (97..600).step_by(97) {
            let mut fresh = start();
            (0..97).for_each(|_| watched.tick());
            (0..ticks).for_each(|_| fresh.tick());
            let [kept, fresh] =
                [&mut watched, &mut fresh].map(|game| Pixmap::decode_png(&game.screenshot(900, 630).unwrap()).unwrap());
            // A sprite's place in the atlas can change how a sample of it is rounded.
            assert!(kept.data().iter().zip(fresh.data()).all(|(a, b)| a.abs_diff(*b) <= 2), "{mode} at {ticks}");
        }
    }
}

#[test]
fn a_kept_part_is_drawn_again_when_a_value_changes() {
    let script = "local shown, frame = { { 1, 'a' }, { 1, 'a' }, { 1, 'b' }, { '1', 'b' }, { '1', 'b' }, { '1b' } }, 0
        patch.mode('adaptive', { draw = function(_, ui)
            frame = frame + 1
            ui:keep('part', function() print(frame) end, unpack(shown[frame]))
        end })";
    let mut game = game_on("SG", script);
    (0..6).for_each(|_| drop(game.screenshot(10, 10).unwrap()));
    assert_eq!(printed(&mut game), ["1", "3", "4", "6"]);
}
