use std::io::{Cursor, Write};

use mazewright::{Event, Game};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::{TestDirectory, assert_has, faults_of};

const MANIFEST: &[u8] = b"name: dunes\nversion: 1.0\napi: 1\n";
const PACK: &[u8] = b"sand:\n  cost: 2\n";

fn zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        match name.strip_prefix("link ") {
            Some(name) => zip.add_symlink(name, "../secret.lua", SimpleFileOptions::DEFAULT).unwrap(),
            None => zip.start_file(name, SimpleFileOptions::DEFAULT).and_then(|()| Ok(zip.write_all(bytes)?)).unwrap(),
        }
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_zip_loads_the_same_however_it_was_made() {
    let junk: &[u8] = b"\0\x05\x16\x07";
    for entries in [
        &[("mod.yaml", MANIFEST), ("terrain.yaml", PACK)][..],
        &[
            ("dünen v1/mod.yml", MANIFEST),
            ("dünen v1/terrain.yaml", PACK),
            ("__MACOSX/dünen v1/._mod.yml", junk),
            ("__MACOSX/mod.yaml", junk),
        ],
        &[
            ("a\\dunes\\Mod.YAML", MANIFEST),
            ("a\\dunes\\Terrain.yaml", PACK),
            ("a\\readme.txt", junk),
            ("a\\dunes\\Thumbs.db", junk),
        ],
        &[("./mod.yaml", MANIFEST), ("./terrain.yaml", PACK)],
    ] {
        let test_directory = TestDirectory::new();
        let game =
            Game::setup().mod_folder(test_directory.write("mes mods/Dunes é.ZIP", zip(entries))).start().unwrap();
        assert_eq!(game.field("terrain", "sand", "cost").unwrap(), (2.into(), "dunes/terrain.yaml:2".into()));
    }
}

#[test]
#[cfg_attr(not(feature = "cli"), ignore = "needs the binary")]
fn a_harmful_or_broken_zip_is_refused_and_installs_nothing() {
    let with = |name: &str, bytes: &[u8]| zip(&[("mod.yaml", MANIFEST), ("terrain.yaml", PACK), (name, bytes)]);
    let mut lying = with("big.lua", &[b' '; 5000]);
    for at in 0..lying.len() - 4 {
        if lying[at..at + 4] == 5000u32.to_le_bytes() {
            lying[at..at + 4].copy_from_slice(&10u32.to_le_bytes());
        }
    }
    for (bytes, cause) in [
        (with("../out.lua", b""), "leads outside"),
        (with("a/..\\..\\out.lua", b""), "leads outside"),
        (with("/out.lua", b""), "leads outside"),
        (with("C:/out.lua", b""), "leads outside"),
        (with("link init.lua", b""), "is a link"),
        (with("big.txt", &vec![b' '; 65 << 20]), "64 MB"),
        (lying, "big.lua"),
        (with("init.lua", b"")[..60].to_vec(), "not a readable zip"),
        (zip(&[("a/mod.yaml", MANIFEST), ("b/mod.yaml", MANIFEST)]), "mods in both a/ and b/"),
    ] {
        let test_directory = TestDirectory::new();
        test_directory.write("bad.zip", bytes);
        let outcome = test_directory.run("mod install bad.zip", "");
        assert_has(outcome.errors, &["bad.zip", cause]);
        assert!(outcome.status == 1 && !test_directory.path("home").exists());
    }
}

fn wav(rate: u32) -> Vec<u8> {
    let format =
        [&16u32.to_le_bytes()[..], &[1, 0, 1, 0], &rate.to_le_bytes(), &(rate * 2).to_le_bytes(), &[2, 0, 16, 0]]
            .concat();
    [&b"RIFF"[..], &236u32.to_le_bytes(), b"WAVEfmt ", &format, b"data", &200u32.to_le_bytes(), &[9; 200]].concat()
}

#[test]
fn a_pack_can_name_a_sound_file() {
    let test_directory = TestDirectory::new();
    let path = test_directory.write_mod("dunes", "terrain.yaml", "sand:\n  symbol: ':'\n  sound: sounds/foot step.WAV");
    test_directory.write("dunes/sounds/foot step.WAV", wav(8000));
    let mut game = Game::setup().mod_folder(&path).map("S:G").start().unwrap();
    game.play_keys("right").unwrap();
    assert!(game.take_events().contains(&Event::Sound { id: "dunes:foot_step".into(), at: None }));
    for broken in [b"not a sound".to_vec(), wav(0)] {
        test_directory.write("dunes/sounds/foot step.WAV", broken);
        assert_has(&faults_of(game.reload())[0], &["foot step.WAV: it is not a readable WAV"]);
    }
    test_directory.write("dunes/sounds/foot step.WAV", wav(2));
    assert_has(&faults_of(game.reload())[0], &["foot step.WAV: a sound may last 30 s, and this lasts 50"]);
}

#[test]
#[cfg_attr(not(feature = "cli"), ignore = "needs the binary")]
fn a_mods_maps_are_played_in_order_reload_and_name_their_bad_lines() {
    let test_directory = TestDirectory::new();
    let path = test_directory.write_mod("walks", "maps/level 10.txt", "S...G");
    test_directory.write("walks/maps/level 2.txt", "\u{feff}S~G\r\n");
    let pars: Vec<_> = test_directory
        .run("sim --mod walks --map walks --levels 3 --json", "")
        .lines()
        .iter()
        .map(|it| it["par"].clone())
        .collect();
    assert_eq!(pars, [6, 4, 6]);
    let mut game = Game::setup().mod_folder(&path).map_named("walks:level_10").start().unwrap();
    test_directory.write("walks/maps/level 10.txt", "S.......G");
    game.reload().unwrap();
    assert_eq!(game.world().map().grid.width(), 9);
    test_directory.write("walks/maps/level 10.txt", "S..\n.?G");
    assert_has(&faults_of(game.reload())[0], &["maps/level 10.txt:2: no terrain has the symbol '?'"]);
}

#[test]
#[cfg_attr(not(feature = "cli"), ignore = "needs the binary")]
fn a_map_with_a_difficulty_is_met_once_in_the_ordinary_game() {
    let test_directory = TestDirectory::new();
    let path = test_directory.write_mod("walks", "map.yaml", "short: { from_difficulty: 0.31 }");
    test_directory.write("walks/maps/short.txt", "S..G");
    let sizes: Vec<_> = test_directory
        .run(&format!("sim --mod {} --levels 3 --json", path.display()), "")
        .lines()
        .iter()
        .map(|it| it["size"] == 4)
        .collect();
    assert_eq!(sizes, [false, true, false]);
}

#[test]
fn a_pack_with_the_wrong_name_is_not_passed_over_in_silence() {
    for (file, cause) in [
        ("terrains.yaml", "did you mean terrain.yaml?"),
        ("sound.yaml.txt", "did you mean sound.yaml?"),
        ("map.yml", "map.yaml is here too"),
    ] {
        let test_directory = TestDirectory::new();
        let path = test_directory.write_mod("dunes", file, "");
        test_directory.write("dunes/map.yaml", "");
        assert_has(&faults_of(Game::setup().mod_folder(path).start())[0], &[file, cause]);
    }
}

#[test]
fn a_mod_may_be_nothing_but_sounds() {
    let test_directory = TestDirectory::new();
    let chimes = test_directory.write_mod("chimes", "notes.txt", "");
    test_directory.write("chimes/bell.wav", wav(8000));
    assert!(Game::setup().mod_folder(chimes).start().unwrap().field("sound", "chimes:bell", "volume").is_ok());
}
