use mazewright::{Game, json};

use crate::support::{TestDirectory, assert_has, faults_of, printed};

const PACK: &str = "sand:\n  symbol: ':'\n  color: '#F50'\n  cost: 2 # café\n  tags: [dry]\nbase:mud:\n  cost: 7\n";

#[test]
fn a_pack_loads_the_same_however_it_was_saved() {
    let utf16: Vec<u8> = format!("\u{feff}{PACK}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (file, bytes) in [
        ("terrain.yaml", PACK.as_bytes().to_vec()),
        ("terrain.yml", format!("\u{feff}{}", PACK.replace('\n', "\r\n")).into_bytes()),
        ("terrain.yaml", utf16),
        ("terrain.yaml", PACK.replace("'#F50'", "[255, 85, 0]").replace("[dry]", "dry").into_bytes()),
    ] {
        let test_directory = TestDirectory::new();
        let game =
            Game::setup().mod_folder(test_directory.write_mod("mes cartes é/dunes", file, bytes)).start().unwrap();
        let field = |name, field| game.field("terrain", name, field).unwrap();
        assert_eq!(field("sand", "color"), (json!([255, 85, 0, 255]), format!("dunes/{file}:3")));
        assert_eq!((field("dunes:sand", "tags").0, field("mud", "cost").0), (json!(["dry"]), json!(7)));
    }
}

#[test]
fn an_ambiguous_pack_gets_its_line_and_the_cause() {
    for (line, cause) in [
        ("  color: #ff4500", "needs quotes"),
        ("\tcost: 2", "has a tab"),
        ("  speed: 0,5", "decimal point"),
        ("  cots: 2", "did you mean 'cost'?"),
        ("  cost: 0", "from 1 to 255"),
        ("  slide: true", "given twice"),
        ("  image: sand.png", "unknown picture"),
        ("  on_enter: hurt", "a Lua function"),
    ] {
        let test_directory = TestDirectory::new();
        let pack = test_directory.write_mod("dunes", "terrain.yaml", format!("sand:\n  slide: false\n{line}\n"));
        assert_has(&faults_of(Game::setup().mod_folder(pack).start())[0], &["mod dunes: terrain.yaml:3:", cause]);
    }
}

#[test]
fn a_bad_manifest_says_what_is_wrong() {
    for (manifest, message) in [
        ("name: my mod\nversion: 1\napi: 1", "mod.yaml:1: \"my mod\" is not a mod's name"),
        ("name: a\napi: 1", "version is missing"),
        ("name: a\nversion: 1.0\napi: 2", "mod.yaml:3: api is 2, but this game offers api 1"),
        ("name: a\nversion: 1\napi: 1\ndepend: [b]", "mod.yaml:4: unknown field 'depend'; did you mean 'depends'?"),
        (
            "name: a\nversion: 1\napi: 1\ndepends:\n  - lava\n  - ghost",
            "mod.yaml:6: it depends on 'ghost', which is not loaded",
        ),
        ("name: a\nversion: 1\napi: 1\ndepends: a", "depend on each other: a -> a"),
    ] {
        let test_directory = TestDirectory::new();
        let path = test_directory.write_mod("a", "init.lua", "");
        test_directory.write("a/mod.yaml", manifest);
        assert_has(&faults_of(Game::setup().mod_folder(path).start())[0], &[message]);
    }
}

#[test]
fn mods_load_by_name_after_those_that_they_depend_on() {
    let test_directory = TestDirectory::new();
    let paths = ["c", "a", "b"].map(|name| test_directory.write_mod(name, "init.lua", format!("print('{name}')")));
    test_directory.write("a/mod.yaml", "name: a\nversion: 1.0\napi: 1\ndepends: [c]");
    let mut game = paths.into_iter().fold(Game::setup(), |setup, path| setup.mod_folder(path)).start().unwrap();
    assert_eq!(printed(&mut game), ["b", "c", "a"]);
}

#[test]
fn a_named_mod_replaces_a_bundled_one_and_lava_can_be_left_out() {
    let game = Game::setup().mod_script("lava", "define.terrain('lava', { cost = 2 })").start().unwrap();
    assert_eq!(game.field("terrain", "lava", "cost").unwrap().0, 2);
    assert!(Game::setup().without_mod("lava").start().unwrap().field("terrain", "lava", "cost").is_err());
    assert_has(&faults_of(Game::setup().mod_named("lavva").start())[0], &["did you mean 'lava'?"]);
}
